// SPDX-License-Identifier: MIT
/*
 * The command line. getopt_long() would take abbreviations, which break in
 * scripts as soon as an option is added.
 */
#include <strings.h>

#include "failure.h"
#include "request.h"

#define MAX_FORM 128

/* What other tools call some of the choices. */
static const char *const aliases[][2] = {
	{ "bilinear", "linear" },
	{ "centre", "center" },
	{ "average", "avg" },
	{ "uint8", "u8" },
	{ "int8", "s8" },
	{ "float16", "f16" },
	{ "float32", "f32" },
	{ "nchw", "chw" },
	{ "nhwc", "hwc" },
	{ "yuv420p", "i420" },
	{ "yu12", "i420" },
	{ "yuyv422", "yuyv" },
	{ "yuy2", "yuyv" },
	{ "uyvy422", "uyvy" },
	{ "p010le", "p010" },
	{ "grey", "gray" },
	{ "gray8", "gray" },
	{ "rgb24", "rgb" },
	{ "bgr24", "bgr" },
	{ "half_pixel", "half-pixel" },
	{ "align_corners", "align-corners" },
	{ "reflect_101", "reflect101" },
};

bool is_stream(const char *path)
{
	return !strcmp(path, "-");
}

const char *option_form(const struct option_info *option)
{
	static char form[MAX_FORM];
	size_t used = 0;

	if (!option->choices)
		return option->form ?: "";

	for (const struct choice *at = option->choices;
	     at->name && used < sizeof(form); at++)
		used += snprintf(form + used, sizeof(form) - used, "%s%s",
				 used ? "|" : "", at->name);
	return form;
}

static int parse_choice(const struct option_info *option, const char *text,
			struct value *value)
{
	for (size_t i = 0; i < ARRAY_SIZE(aliases); i++)
		if (!strcasecmp(text, aliases[i][0]))
			text = aliases[i][1];

	for (const struct choice *at = option->choices; at->name; at++) {
		if (!strcasecmp(text, at->name)) {
			value->number = at->number;
			return 0;
		}
	}
	return misuse("expected %s", option_form(option));
}

static int parse_value(const struct option_info *option, const char *text,
		       struct value *value)
{
	char subject[MAX_FORM];

	snprintf(subject, sizeof(subject), "--%s '%.64s'", option->name, text);
	return about(subject, option->choices ?
				      parse_choice(option, text, value) :
				      option->parse(text, value));
}

static int find_option(const char *word, enum command command)
{
	size_t length = strcspn(word, "=");
	const char *name = NULL;

	if (!strcmp(word, "-h"))
		return OPT_HELP;

	for (int i = 0; word[1] == '-' && i < OPT_COUNT; i++) {
		const struct option_info *option = &option_infos[i];

		if (strlen(option->name) != length - 2 ||
		    strncmp(word + 2, option->name, length - 2) != 0)
			continue;
		if (option->commands & 1U << command)
			return i;
		name = option->name;
	}

	if (!name)
		return misuse("unknown option '%.*s'", (int)length, word);
	if (command == COMMAND_COUNT)
		return misuse("the subcommand comes before --%s", name);
	return misuse("%s takes no option --%s", command_infos[command].name,
		      name);
}

/* Returns how many words it took: @word alone, or @next too. */
static int parse_option(const char *word, const char *next,
			struct request *request)
{
	int index = find_option(word, request->command);
	const char *equals = strchr(word, '=');
	const struct option_info *option;
	struct value *value;

	if (index < 0)
		return index;
	option = &option_infos[index];
	value = &request->options[index];
	if (value->given)
		return misuse("--%s is given twice", option->name);
	value->given = true;

	if (!*option_form(option))
		return equals ? misuse("--%s takes no value", option->name) : 1;
	if (equals)
		return parse_value(option, equals + 1, value) ?: 1;
	if (!next)
		return misuse("--%s needs a value: %s", option->name,
			      option_form(option));
	return parse_value(option, next, value) ?: 2;
}

bool takes_files(enum command command)
{
	return command != COMMAND_INFO && command != COMMAND_SELFTEST &&
	       command != COMMAND_COUNT;
}

static int parse_path(const char *word, struct request *request)
{
	if (!takes_files(request->command) || request->out)
		return misuse("unexpected argument '%s'", word);
	if (!*word)
		return misuse("a file name is empty");

	if (request->in)
		request->out = word;
	else
		request->in = word;
	return 1;
}

static int parse_words(int count, char **words, struct request *request)
{
	bool only_paths = false;
	int taken;

	for (int i = 0; i < count; i += taken) {
		const char *next = i + 1 < count ? words[i + 1] : NULL;

		if (only_paths || words[i][0] != '-' || !words[i][1]) {
			taken = parse_path(words[i], request);
		} else if (!strcmp(words[i], "--")) {
			only_paths = true;
			taken = 1;
		} else {
			taken = parse_option(words[i], next, request);
		}
		if (taken < 0)
			return taken;
	}
	return 0;
}

static int parse_command(const char *word, struct request *request)
{
	for (int i = 0; i < COMMAND_COUNT; i++) {
		if (!strcmp(word, command_infos[i].name)) {
			request->command = i;
			return 0;
		}
	}
	return misuse("unknown subcommand '%s'", word);
}

int parse_request(int count, char **words, struct request *request)
{
	const struct value *options = request->options;
	int err;

	memset(request, 0, sizeof(*request));
	request->command = COMMAND_COUNT;

	if (count > 0 && words[0][0] != '-') {
		if (parse_command(*words++, request))
			return MISUSED;
		count--;
	}
	err = parse_words(count, words, request);
	if (err || options[OPT_HELP].given || options[OPT_VERSION].given)
		return err;

	if (request->command == COMMAND_COUNT)
		return misuse("a subcommand is missing");
	if (takes_files(request->command) && !request->out)
		return misuse("%s is missing", request->in ? "OUT" : "IN");
	return check_relations(request);
}
