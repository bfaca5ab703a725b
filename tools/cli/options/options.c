// SPDX-License-Identifier: MIT
/* The options that are the command's own. The library lists those of a recipe. */
#include <stdlib.h>

#include "common/failure.h"
#include "common/shape.h"
#include "request.h"

#define INFO (1U << COMMAND_INFO)
#define SELFTEST (1U << COMMAND_SELFTEST)
#define JOBS (1U << COMMAND_JOB)
#define NO_COMMAND (1U << COMMAND_NONE)

static int parse_text(const char *text, struct value *value)
{
	value->text = text;
	return *text ? 0 : misuse("it is empty");
}

static int parse_number(const char *text, struct value *value)
{
	unsigned long long number = strtoull(text, NULL, 10);

	if (!*text || text[strspn(text, "0123456789")] || number > UINT32_MAX)
		return misuse("expected a whole number");
	value->number = number;
	return 0;
}

static int parse_count(const char *text, struct value *value)
{
	int err = parse_number(text, value);

	return err || value->number ? err : misuse("it must be at least 1");
}

const struct option_info option_infos[OPT_COUNT] = {
	[OPT_RECIPE] = { "recipe", JOBS, "FILE",
			 "Take the options above from this file, unless they are given.",
			 parse_text },
	[OPT_LAYOUT] = { .name = "layout", .commands = JOBS },
	[OPT_PAGE] = { "page", JOBS, "N",
		       "Read only this page or frame of a picture file, from 1.",
		       parse_count },
	[OPT_SKIP_BROKEN] = { "skip-broken", JOBS, "",
			      "Skip and count the damaged frames of a stream.",
			      NULL },
	[OPT_IN_FORMAT] = { "in-format", JOBS,
			    .help = "Read IN as raw frames, and convert them to RGB." },
	[OPT_IN_SIZE] = { .name = "in-size", .commands = JOBS },
	[OPT_IN_STRIDE] = { .name = "in-stride", .commands = JOBS },
	[OPT_IN_ROWS] = { .name = "in-rows", .commands = JOBS },
	[OPT_IN_ASPECT] = { .name = "in-aspect", .commands = JOBS },
	[OPT_IN_FIELDS] = { .name = "in-fields", .commands = JOBS },
	[OPT_MATRIX] = { .name = "matrix", .commands = JOBS },
	[OPT_RANGE] = { .name = "range", .commands = JOBS },
	[OPT_ROTATE] = { "rotate", JOBS,
			 .help = "Degrees clockwise, in place of a video's rotation tag." },
	[OPT_TEST_SIZE] = { "size", SELFTEST,
			    .help = "Size of each job's source. Default 131x75." },
	[OPT_ROUNDS] = { "rounds", SELFTEST, "N",
			 "How often each job runs, on other bytes. Default 4.",
			 parse_count },
	[OPT_SEED] = { "seed", SELFTEST, "N", "Decides those bytes. Default 1.",
		       parse_number },
	[OPT_ENGINE] = { .name = "engine", .commands = JOBS | INFO | SELFTEST },
	[OPT_NODE] = { "node", JOBS | INFO | SELFTEST, "PATH",
		       "Use this device node, not the best one.", parse_text },
	[OPT_THREADS] = { .name = "threads", .commands = JOBS },
	[OPT_QUIET] = { "quiet", JOBS, "", "Report failures only.", NULL },
	[OPT_HELP] = { "help", JOBS | INFO | SELFTEST | NO_COMMAND, "",
		       "Show this text.", NULL },
	[OPT_VERSION] = { "version", NO_COMMAND, "", "Show the version.",
			  NULL },
};

double recipe_number(const struct request *request, const char *name)
{
	struct tinycv_value value;

	return tinycv_recipe_get(request->recipe, name, &value) ? 0 :
								  value.at[0];
}

bool writes_yuv(const struct request *request)
{
	return is_yuv((uint32_t)recipe_number(request, "out-format"));
}

const char *choice_name(const char *name, uint32_t value)
{
	const struct tinycv_option *option =
		tinycv_option_find(TINYCV_ANY_OP, name);

	for (uint32_t i = 0;; i++) {
		struct tinycv_choice choice = tinycv_option_choice(option, i);

		if (!choice.name || choice.value == value)
			return choice.name;
	}
}
