/* SPDX-License-Identifier: MIT */
/* What a command line asks for. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include <stdbool.h>
#include <stdio.h>

#include <tinycv.h>

enum command {
	COMMAND_INFO,
	COMMAND_RESIZE,
	COMMAND_POOL,
	COMMAND_BORDER,
	COMMAND_LETTERBOX,
	COMMAND_ORIENT,
	COMMAND_ROTL,
	COMMAND_COUNT,
};

/* In the order of --help. */
enum option {
	OPT_SIZE,
	OPT_FILTER,
	OPT_CROP,
	OPT_COORDS,
	OPT_OP,
	OPT_KERNEL,
	OPT_GLOBAL,
	OPT_STRIDE,
	OPT_PAD,
	OPT_DILATION,
	OPT_CEIL,
	OPT_COUNT_PAD,
	OPT_MODE,
	OPT_VALUE,
	OPT_IN_PLACE,
	OPT_FILL,
	OPT_BGR,
	OPT_PLANAR,
	OPT_TYPE,
	OPT_MEAN,
	OPT_STD,
	OPT_ROTATE,
	OPT_FLIP,
	OPT_TRANSPOSE,
	OPT_BITS,
	OPT_IN_FORMAT,
	OPT_IN_SIZE,
	OPT_MATRIX,
	OPT_RANGE,
	OPT_ENGINE,
	OPT_NODE,
	OPT_THREADS,
	OPT_QUIET,
	OPT_HELP,
	OPT_VERSION,
	OPT_COUNT,
};

#define MAX_NUMBERS 4

struct size {
	uint32_t width;
	uint32_t height;
};

/* A single number is repeated in all entries. */
struct numbers {
	double at[MAX_NUMBERS];
	unsigned int count;
};

/* An option's value. It is all zero if the option was not given. */
struct value {
	bool given;
	union {
		const char *text;
		uint32_t number;
		struct size size;
		struct tinycv_rect rect;
		struct tinycv_edges edges;
		struct numbers numbers;
	};
};

struct request {
	/* COMMAND_COUNT for a bare --help or --version. */
	enum command command;
	const char *in;
	const char *out;
	struct value options[OPT_COUNT];
};

struct choice {
	const char *name;
	uint32_t number;
};

/**
 * struct option_info - How an option is spelled
 * @name: Without its dashes.
 * @help: One line.
 * @commands: Bit n is set if &enum command n takes it.
 * @required: Likewise, if the command cannot do without it.
 * @choices: The words that it takes, up to an entry with no name. Or:
 * @form: What its argument looks like, such as "WxH".
 * @parse: Reads that argument. An option with none of the three is a flag.
 */
struct option_info {
	const char *name;
	const char *help;
	unsigned int commands;
	unsigned int required;
	const struct choice *choices;
	const char *form;
	int (*parse)(const char *text, struct value *value);
};

struct command_info {
	const char *name;
	const char *summary;
	const char *example;
};

extern const struct option_info option_infos[OPT_COUNT];
extern const struct command_info command_infos[COMMAND_COUNT];

/* @words leaves out the program's name. Even a failure sets the command. */
int parse_request(int count, char **words, struct request *request);

/* What @option's argument looks like, or "". Lasts until the next call. */
const char *option_form(const struct option_info *option);

/* The three ways in which a request is served. */
void print_help(enum command command);
int show_info(struct tinycv *ctx);
int process(struct tinycv *ctx, const struct request *request);

int parse_text(const char *text, struct value *value);
int parse_number(const char *text, struct value *value);
int parse_count(const char *text, struct value *value);
int parse_size(const char *text, struct value *value);
int parse_rect(const char *text, struct value *value);
int parse_edges(const char *text, struct value *value);
int parse_numbers(const char *text, struct value *value);
int parse_colour(const char *text, struct value *value);
int parse_means(const char *text, struct value *value);
int parse_divisors(const char *text, struct value *value);

#endif /* CLI_REQUEST_H */
