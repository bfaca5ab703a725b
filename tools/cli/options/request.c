// SPDX-License-Identifier: MIT
/*
 * The command line. getopt_long() would take abbreviations, which break in
 * scripts as soon as an option is added.
 */
#include <strings.h>

#include "arrays/map.h"
#include "common/failure.h"
#include "common/shape.h"
#include "files/y4m.h"
#include "request.h"

#define MAX_NAME 64
#define MAX_SETTINGS 96

/* Options of the recipe. They wait for its file, so as to override that. */
struct settings {
	char names[MAX_SETTINGS][MAX_NAME];
	const char *texts[MAX_SETTINGS];
	unsigned int count;
};

/* An option on the command line, and the word after it. */
struct words {
	char name[MAX_NAME];
	const char *attached;
	const char *next;
};

bool is_stream(const char *path)
{
	return !strcmp(path, "-");
}

/* Returns how many words the option and its argument take. */
static int take_argument(const struct words *words, const char *form,
			 const char **text)
{
	*text = words->attached ?: words->next;
	if (!*text)
		return misuse("--%s needs a value: %s", words->name, form);
	return words->attached ? 1 : 2;
}

static int parse_shared(const struct words *words, struct value *value)
{
	const struct tinycv_option *option =
		tinycv_option_find(TINYCV_ANY_OP, words->name);
	struct tinycv_value numbers;
	const char *text;
	int taken = take_argument(words, tinycv_option_form(option), &text);
	int err = taken < 0 ?
			  taken :
			  library(tinycv_option_parse(option, text, &numbers));

	if (err)
		return err;

	value->given = numbers.count;
	value->size.width = (uint32_t)numbers.at[0];
	value->size.height = (uint32_t)numbers.at[1];
	return taken;
}

static int parse_own(const struct option_info *option,
		     const struct words *words, struct value *value)
{
	char subject[2 * MAX_NAME + sizeof("-- ''")];
	const char *text;
	int taken;

	if (value->given)
		return misuse("--%s is given twice", option->name);
	if (!option->form)
		return parse_shared(words, value);

	value->given = true;
	if (!option->parse)
		return words->attached ?
			       misuse("--%s takes no value", option->name) :
			       1;

	taken = take_argument(words, option->form, &text);
	if (taken < 0)
		return taken;
	snprintf(subject, sizeof(subject), "--%s '%.64s'", option->name, text);
	return about(subject, option->parse(text, value)) ?: taken;
}

static int add_setting(const struct tinycv_option *option,
		       const struct words *words, struct settings *settings)
{
	const char **text = settings->texts + settings->count;

	for (unsigned int i = 0; i < settings->count; i++)
		if (!strcasecmp(settings->names[i], words->name))
			return misuse("--%s is given twice", words->name);
	if (settings->count == MAX_SETTINGS)
		return misuse("too many options");

	memcpy(settings->names[settings->count++], words->name, MAX_NAME);
	if (option->kind != TINYCV_OPTION_FLAG)
		return take_argument(words, tinycv_option_form(option), text);
	*text = words->attached ?: "true";
	return 1;
}

/* Returns how many words it took: @word alone, or @next too. */
static int parse_option(const char *word, const char *next,
			struct request *request, struct settings *settings)
{
	int length = strcspn(word, "=");
	struct words words = { "", word[length] ? &word[length + 1] : NULL,
			       next };
	const struct tinycv_option *option;
	bool known;

	if (!strcmp(word, "-h"))
		stpcpy(words.name, "help");
	else if (word[1] == '-')
		snprintf(words.name, MAX_NAME, "%.*s", length - 2, word + 2);

	option = tinycv_option_find(TINYCV_ANY_OP, words.name);
	known = option && !strcmp(option->name, words.name);
	option = tinycv_option_find(request->op, words.name);
	/* That of an earlier step, as in step1.size. */
	if (option && !known && request->command == COMMAND_JOB &&
	    strchr(words.name, '.'))
		known = !strcmp(option->name, strchr(words.name, '.') + 1);
	if (known && option && request->command == COMMAND_JOB)
		return add_setting(option, &words, settings);

	for (int i = 0; i < OPT_COUNT; i++) {
		if (strcmp(words.name, option_infos[i].name))
			continue;
		if (option_infos[i].commands & 1U << request->command)
			return parse_own(&option_infos[i], &words,
					 &request->options[i]);
		known = true;
	}

	if (!known)
		return misuse("unknown option '%.*s'", length, word);
	if (!request->name)
		return misuse("the subcommand comes before --%s", words.name);
	return misuse("%s takes no option --%s", request->name, words.name);
}

static int parse_path(const char *word, struct request *request)
{
	if (request->command != COMMAND_JOB || request->out)
		return misuse("unexpected argument '%s'", word);
	if (!*word)
		return misuse("a file name is empty");

	if (request->in)
		request->out = word;
	else
		request->in = word;
	return 1;
}

static int parse_words(int count, char **words, struct request *request,
		       struct settings *settings)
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
			taken = parse_option(words[i], next, request, settings);
		}
		if (taken < 0)
			return taken;
	}
	return 0;
}

static int parse_command(const char *word, struct request *request)
{
	if (!strcmp(word, "info"))
		request->command = COMMAND_INFO;
	if (!strcmp(word, "selftest"))
		request->command = COMMAND_SELFTEST;
	for (enum tinycv_op op = 0; tinycv_op_name(op); op++) {
		if (!strcmp(word, tinycv_op_name(op))) {
			request->command = COMMAND_JOB;
			request->op = op;
		}
	}

	if (!request->command)
		return misuse("unknown subcommand '%s'", word);
	request->name = word;
	return 0;
}

static int set_option(struct request *request, const char *name,
		      const char *text)
{
	if (tinycv_option_find(request->op, name)->kind == TINYCV_OPTION_MAP)
		return load_map(text, request->recipe);
	if (!strcmp(name, "rotate"))
		request->replaces_rotation = strcasecmp(text, "none");
	return library(tinycv_recipe_set(request->recipe, name, text));
}

static int make_recipe(struct request *request, const struct settings *settings)
{
	const char *path = request->options[OPT_RECIPE].text;
	int err;

	if (path ? tinycv_recipe_load(path, request->op, &request->recipe) :
		   tinycv_recipe_create(request->op, &request->recipe))
		return fail_library();

	/* For an operation that has no such option, OUT is refused later. */
	if (is_y4m_name(request->out) && !writes_yuv(request))
		tinycv_recipe_set(request->recipe, "out-format", "i420");

	for (unsigned int i = 0; i < settings->count; i++) {
		err = set_option(request, settings->names[i],
				 settings->texts[i]);
		if (err)
			return err;
	}

	/* A saved recipe states every option, so its rotate = 0 is no choice. */
	request->replaces_rotation |= request->options[OPT_ROTATE].given ||
				      recipe_number(request, "rotate");
	request->info = tinycv_describe_recipe(request->recipe);
	return library(tinycv_recipe_check(request->recipe));
}

static int check_raw_options(const struct request *request)
{
	const struct value *options = request->options;
	const struct value *format = &options[OPT_IN_FORMAT];

	for (int i = OPT_IN_SIZE; i <= OPT_IN_ROWS; i++)
		if (options[i].given && !format->given)
			return misuse("--%s needs --in-format",
				      option_infos[i].name);
	if (format->given && !options[OPT_IN_SIZE].given)
		return misuse("--in-format needs --in-size");
	if ((options[OPT_MATRIX].given || options[OPT_RANGE].given) &&
	    format->given && !is_yuv(format->number) && !writes_yuv(request))
		return misuse(YUV_ONLY);
	return 0;
}

int parse_request(int count, char **words, struct request *request)
{
	const struct value *options = request->options;
	struct settings settings = {};
	int err;

	memset(request, 0, sizeof(*request));
	if (count > 0 && words[0][0] != '-') {
		if (parse_command(*words++, request))
			return MISUSED;
		count--;
	}
	err = parse_words(count, words, request, &settings);
	if (err || options[OPT_HELP].given || options[OPT_VERSION].given)
		return err;

	if (!request->command)
		return misuse("a subcommand is missing");
	if (request->command != COMMAND_JOB)
		return 0;
	if (!request->out)
		return misuse("%s is missing", request->in ? "OUT" : "IN");
	return make_recipe(request, &settings) ?: check_raw_options(request);
}
