/* SPDX-License-Identifier: MIT */
/* What a command line asks for. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include <stdbool.h>
#include <stdio.h>

#include <tinycv_recipe.h>

#define QUARTER_TURN 90
#define YUV_ONLY "--matrix and --range are for YUV frames only, as IN or OUT"

enum command {
	/* A bare --help or --version. */
	COMMAND_NONE,
	COMMAND_INFO,
	COMMAND_SELFTEST,
	/* One of the library's operations. */
	COMMAND_JOB,
};

/* The options that are not in a recipe, in the order of --help. */
enum option {
	OPT_RECIPE,
	OPT_LAYOUT,
	OPT_PAGE,
	OPT_SKIP_BROKEN,
	OPT_IN_FORMAT,
	OPT_IN_SIZE,
	OPT_IN_STRIDE,
	OPT_IN_ROWS,
	OPT_IN_ASPECT,
	OPT_IN_FIELDS,
	OPT_MATRIX,
	OPT_RANGE,
	OPT_ROTATE,
	OPT_TEST_SIZE,
	OPT_ROUNDS,
	OPT_SEED,
	OPT_ENGINE,
	OPT_NODE,
	OPT_THREADS,
	OPT_QUIET,
	OPT_HELP,
	OPT_VERSION,
	OPT_COUNT,
};

struct size {
	uint32_t width;
	uint32_t height;
};

/* An option's value. It is all zero if the option was not given. */
struct value {
	bool given;
	union {
		const char *text;
		uint32_t number;
		struct size size;
	};
};

/*
 * A command line.
 * @recipe: The options of that operation, for the caller to destroy.
 * @replaces_rotation: A video's rotation tag is not to be applied.
 */
struct request {
	enum command command;
	const char *name;
	enum tinycv_op op;
	const char *in;
	const char *out;
	struct tinycv_recipe *recipe;
	struct tinycv_recipe_info info;
	struct value options[OPT_COUNT];
	bool replaces_rotation;
};

/*
 * An option that is not in a recipe.
 * @commands: Bit n is set if &enum command n takes it.
 * @form: What its argument looks like, or "" for a flag. With NULL, it is the
 *	library's option of that name.
 * @help: One line, or NULL for the library's.
 * @parse: Reads the argument, unless the library does.
 */
struct option_info {
	const char *name;
	unsigned int commands;
	const char *form;
	const char *help;
	int (*parse)(const char *text, struct value *value);
};

extern const struct option_info option_infos[OPT_COUNT];

/* @words leaves out the program's name. Even a failure sets the subcommand. */
int parse_request(int count, char **words, struct request *request);

/* The first number of an option of the recipe; 0 if there is none. */
double recipe_number(const struct request *request, const char *name);

/* If so, --matrix and --range describe the output of an input that is not YUV. */
bool writes_yuv(const struct request *request);

/* The word for @value among the choices of the library's option @name. */
const char *choice_name(const char *name, uint32_t value);

/* Whether IN or OUT names standard input or output. */
bool is_stream(const char *path);

/* The ways in which a request is served. */
void print_help(const struct request *request);
int show_info(struct tinycv *ctx);
int selftest(struct tinycv *ctx, const struct request *request);
int process(struct tinycv *ctx, const struct request *request);

#endif /* CLI_REQUEST_H */
