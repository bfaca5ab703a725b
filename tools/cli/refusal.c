// SPDX-License-Identifier: MIT
#include <ctype.h>

#include "failure.h"
#include "refusal.h"

#define MAX_TEXT 512
#define MEMBER_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_.[]"
#define NO_OPTION OPT_COUNT

/*
 * A row applies to a member and its parts: if its option was given, or if it has
 * none. The first that does is used. With no text, that is the option's name.
 */
static const struct translation {
	const char *member;
	enum option option;
	const char *text;
} translations[] = {
	{ "opts.crop", OPT_CROP, NULL },
	{ "opts.content", OPT_CONTENT, NULL },
	{ "opts.content", OPT_SHORT_SIDE, "the content of --short-side" },
	{ "opts.content", OPT_FIT, "the content of --fit" },
	{ "opts.content", NO_OPTION, "the content" },
	{ "opts.short_side", OPT_SHORT_SIDE, NULL },
	{ "opts.filter", OPT_FILTER, NULL },
	{ "opts.filter", NO_OPTION, "the default of --filter" },
	{ "opts.coords", OPT_COORDS, NULL },
	{ "opts.mean", OPT_MEAN, NULL },
	{ "opts.stddev", OPT_STD, NULL },
	{ "opts.scale", OPT_SCALE, NULL },
	{ "opts.zero_point", OPT_ZERO_POINT, NULL },
	{ "opts.turns", NO_OPTION, "--rotate" },
	{ "opts.flips", NO_OPTION, "--flip" },
	{ "opts.flags with scale-first", OPT_SCALE_FIRST, NULL },
	{ "opts.flags", OPT_SCALE_FIRST, NULL },
	{ "opts.transform", OPT_TRANSFORM, NULL },
	{ "opts.value", OPT_VALUE, NULL },
	{ "opts.kernel", OPT_KERNEL, NULL },
	{ "opts.kernel", OPT_BLUR_KERNEL, NULL },
	{ "opts.kernel", OPT_SIGMA, "the kernel that --sigma needs" },
	{ "opts.kernel", OPT_GLOBAL, "the window of --global" },
	{ "opts.sigma_x", OPT_SIGMA, NULL },
	{ "opts.sigma_y", OPT_SIGMA, NULL },
	{ "opts.stride", OPT_STRIDE, NULL },
	{ "opts.dilation", OPT_DILATION, NULL },
	{ "opts.padding", OPT_PAD, NULL },
	{ "opts.size", OPT_PAD, NULL },
	{ "opts.mode", OPT_OP, NULL },
	{ "opts.mode", NO_OPTION, "--mode" },
	{ "opts.threads", OPT_THREADS, NULL },
	{ "turns", OPT_ROTATE, NULL },
	{ "multiple", OPT_MULTIPLE, NULL },
	{ "stride", OPT_IN_STRIDE, NULL },
	{ "src.width", OPT_IN_SIZE, "the width of --in-size" },
	{ "src.height", OPT_IN_SIZE, "the height of --in-size" },
	{ "src.type", OPT_FILTER, "with this --filter, the type of the input" },
	{ "src.format", OPT_IN_FORMAT, NULL },
	{ "src", NO_OPTION, "the input" },
	{ "dst.width", OPT_SIZE, "the width of --size" },
	{ "dst.height", OPT_SIZE, "the height of --size" },
	{ "dst.type", OPT_TYPE, NULL },
	{ "dst.format", OPT_OUT_FORMAT, NULL },
	{ "dst", NO_OPTION, "the output" },
};

/* What may follow a member, and comes before its translation. */
static const struct {
	const char *ending;
	const char *text;
} parts[] = {
	{ "_x", "the width of " },
	{ "_y", "the height of " },
	{ ".width", "the width of " },
	{ ".height", "the height of " },
	{ ".x", "the X of " },
	{ ".y", "the Y of " },
	{ ".top", "the top of " },
	{ ".right", "the right of " },
	{ ".bottom", "the bottom of " },
	{ ".left", "the left of " },
	{ ".type", "the type of " },
	{ ".format", "the format of " },
	{ ".channels", "the number of channels of " },
	{ ".batch", "the number of images of " },
};

static const struct translation *find(const struct value *options,
				      const char *word)
{
	for (size_t i = 0; i < ARRAY_SIZE(translations); i++) {
		const struct translation *row = &translations[i];
		size_t length = strlen(row->member);

		if (!strncmp(word, row->member, length) &&
		    !isalnum((unsigned char)word[length]) &&
		    (row->option == NO_OPTION || options[row->option].given))
			return row;
	}
	return NULL;
}

static void put_member(FILE *out, const struct translation *row,
		       const char *rest, size_t length)
{
	for (size_t i = 0; i < ARRAY_SIZE(parts); i++)
		if (strlen(parts[i].ending) == length &&
		    !strncmp(rest, parts[i].ending, length))
			fputs(parts[i].text, out);

	if (row->text)
		fputs(row->text, out);
	else
		fprintf(out, "--%s", option_infos[row->option].name);
}

static int translate(const struct value *options, const char *message)
{
	char text[MAX_TEXT] = {};
	FILE *out = fmemopen(text, sizeof(text) - 1, "w");
	size_t length;

	if (!out)
		return fail("%s", message);

	for (const char *at = message; *at; at += length) {
		const struct translation *row = find(options, at);

		if (row) {
			at += strlen(row->member);
			length = strspn(at, MEMBER_CHARACTERS);
			put_member(out, row, at, length);
		} else {
			length = strspn(at, MEMBER_CHARACTERS) ?: 1;
			fwrite(at, 1, length, out);
		}
	}
	fclose(out);
	return fail("%s", text);
}

int refusal(const struct value *options, int err)
{
	return err ? translate(options, tinycv_last_error()) : 0;
}
