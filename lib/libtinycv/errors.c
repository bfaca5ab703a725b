// SPDX-License-Identifier: MIT
/* Each thread's last failure, and its message in each spelling. */
#include <stdarg.h>
#include <stdio.h>

#include "errors.h"

#define SET(array, text) snprintf(array, sizeof(array), "%s", (text) ?: "")

static _Thread_local struct tcvl_failure last;
static _Thread_local char message[3 * TCVL_MESSAGE_SIZE];

/* For each member and its parts: its option or, if it has none, a noun. */
static const char *const subjects[][3] = {
	{ "opts.crop", "crop" },
	{ "opts.content", "content" },
	{ "opts.short_side", "short-side" },
	{ "opts.filter", "filter" },
	{ "opts.coords", "coords" },
	{ "opts.rescale", "rescale" },
	{ "opts.mean", "mean" },
	{ "opts.stddev", "std" },
	{ "opts.scale", "scale" },
	{ "opts.zero_point", "zero-point" },
	{ "opts.turns", "rotate" },
	{ "opts.flips", "flip" },
	{ "opts.transform", "transform" },
	{ "opts.value", "value" },
	{ "opts.kernel", "kernel" },
	{ "opts.sigma_x", "sigma" },
	{ "opts.sigma_y", "sigma" },
	{ "opts.stride", "stride" },
	{ "opts.dilation", "dilation" },
	{ "opts.padding", "pad" },
	{ "opts.size", "pad" },
	{ "opts.mode", "mode" },
	{ "opts.threads", "threads" },
	{ "turns", "rotate" },
	{ "multiple", "multiple" },
	{ "stride", "in-stride" },
	{ "rows", "in-rows" },
	{ "crops[]", NULL, "the crop" },
	{ "src", NULL, "the input" },
	{ "dst", NULL, "the output" },
};

/* What may follow a member, and the part that it names. */
static const char *const parts[][2] = {
	{ "_x", "width" },	 { "_y", "height" },
	{ ".width", "width" },	 { ".height", "height" },
	{ ".x", "x" },		 { ".y", "y" },
	{ ".top", "top" },	 { ".right", "right" },
	{ ".bottom", "bottom" }, { ".left", "left" },
	{ ".type", "type" },	 { ".format", "format" },
	{ ".batch", "batch" },	 { ".channels", "number of channels" },
	{ ".matrix", "matrix" }, { ".range", "range" },
	{ "'s reach", "reach" }, { ".batch_stride", "batch stride" },
};

struct tcvl_failure *tcvl_last_failure(void)
{
	return &last;
}

const struct tinycv_refusal *tinycv_last_refusal(void)
{
	return last.refusal.reason ? &last.refusal : NULL;
}

static void __printf(1, 0) record(const char *format, va_list args)
{
	struct tcvl_failure next = { .spelling = TINYCV_SPELL_MEMBERS };

	vsnprintf(next.text, sizeof(next.text), format, args);
	last = next;
}

void tcvl_say(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	record(format, args);
	va_end(args);
}

void tcvl_say_errno(int err, const char *what)
{
	errno = -err;
	tcvl_say("%.180s: %m", what);
}

static const char *after(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) ? NULL :
						     text + strlen(start);
}

static void name_subject(const char *member)
{
	for (size_t i = 0; i < ARRAY_SIZE(subjects); i++) {
		const char *rest = after(member, subjects[i][0]);

		if (!rest)
			continue;
		if (!*last.refusal.option)
			SET(last.refusal.option, subjects[i][1]);
		SET(last.noun, subjects[i][2]);
		for (size_t part = 0; part < ARRAY_SIZE(parts); part++)
			if (!strcmp(rest, parts[part][0]))
				SET(last.refusal.part, parts[part][1]);
		return;
	}
}

void tcvl_say_fault(struct tcvl_fault fault, const char *format, ...)
{
	struct tinycv_refusal *refusal = &last.refusal;
	va_list args;

	va_start(args, format);
	record(format, args);
	va_end(args);

	refusal->reason = fault.reason;
	SET(refusal->member, fault.member);
	SET(refusal->option, fault.option);
	SET(refusal->value, fault.value);
	SET(refusal->limit, fault.limit);
	name_subject(refusal->member);
}

int tcvl_refuse_real(const char *member, double value, const char *complaint)
{
	char text[sizeof(last.refusal.value)];

	snprintf(text, sizeof(text), "%.10g", value);
	return tcvl_refuse(TCVL_FAULT(INVALID, .member = member, .value = text),
			   "%s", complaint);
}

void tcvl_rename_member(const char *name, const char *other)
{
	struct tinycv_refusal before = last.refusal;
	const char *rest = after(before.member, name);

	if (rest)
		snprintf(last.refusal.member, sizeof(before.member), "%s%s",
			 other, rest);
}

void tcvl_say_in(const char *place)
{
	char inner[sizeof(last.where)];

	memcpy(inner, last.where, sizeof(inner));
	snprintf(last.where, sizeof(last.where), "%.180s: %.70s", place, inner);
}

void tcvl_say_where(const char *noun, size_t index)
{
	char place[64];

	snprintf(place, sizeof(place), "%s %zu", noun, index);
	tcvl_say_in(place);
}

/* Paths, files and the environment can hold anything, so controls are replaced. */
static char *put(char *at, const char *text, size_t length, char dash)
{
	for (; length && *text && at < &message[sizeof(message) - 1];
	     length--) {
		char c = *text++;

		*at++ = (unsigned char)c < ' ' ? '?' : c == '-' ? dash : c;
	}
	*at = '\0';
	return at;
}

static char *put_text(char *at, const char *text)
{
	return put(at, text, SIZE_MAX, '-');
}

static char *put_option(char *at, const char *name, size_t length,
			enum tinycv_spelling spelling)
{
	if (spelling == TINYCV_SPELL_FLAGS)
		at = put_text(at, "--");
	return put(at, name, length,
		   spelling >= TINYCV_SPELL_KEYWORDS ? '_' : '-');
}

static char *put_subject(char *at, enum tinycv_spelling spelling)
{
	const struct tinycv_refusal *refusal = &last.refusal;

	if (*refusal->member && (spelling == TINYCV_SPELL_MEMBERS ||
				 (!*refusal->option && !*last.noun)))
		return put_text(at, refusal->member);

	if (*refusal->part)
		at = put_text(put_text(put_text(at, "the "), refusal->part),
			      " of ");
	if (*refusal->option)
		return put_option(at, refusal->option, SIZE_MAX, spelling);
	return put_text(at, last.noun);
}

const char *tinycv_last_error_as(enum tinycv_spelling spelling)
{
	char *start = put_text(message, last.where);
	char *at = put_subject(start, spelling);

	if (at != start)
		at = put_text(at, " ");

	for (const char *text = last.text; *text; text++) {
		const char *end = *text == '{' ? strchr(text, '}') : NULL;

		if (last.refusal.reason && end) {
			at = put_option(at, text + 1, end - text - 1, spelling);
			text = end;
		} else if (last.refusal.reason && *text == '$') {
			at = put_text(at, last.refusal.value);
		} else {
			at = put(at, text, 1, '-');
		}
	}
	return message;
}

const char *tinycv_last_error(void)
{
	return tinycv_last_error_as(last.spelling);
}
