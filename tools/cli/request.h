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
	COMMAND_WARP,
	COMMAND_BLUR,
	COMMAND_SELFTEST,
	COMMAND_COUNT,
};

/* In the order of --help. Subcommands may each have their own of one name. */
enum option {
	OPT_SIZE,
	OPT_FILTER,
	OPT_CROP,
	OPT_PAD_CROP,
	OPT_COORDS,
	OPT_FIT,
	OPT_SHORT_SIDE,
	OPT_CONTENT,
	OPT_ALIGN,
	OPT_MULTIPLE,
	OPT_SCALE_FIRST,
	OPT_TRANSFORM,
	OPT_INVERSE,
	OPT_BLUR_KERNEL,
	OPT_SIGMA,
	OPT_OP,
	OPT_KERNEL,
	OPT_GLOBAL,
	OPT_STRIDE,
	OPT_PAD,
	OPT_DILATION,
	OPT_CEIL,
	OPT_COUNT_PAD,
	OPT_MODE,
	OPT_WARP_MODE,
	OPT_BLUR_MODE,
	OPT_VALUE,
	OPT_IN_PLACE,
	OPT_FILL,
	OPT_OUT_FORMAT,
	OPT_BGR,
	OPT_PLANAR,
	OPT_TYPE,
	OPT_MEAN,
	OPT_STD,
	OPT_SCALE,
	OPT_ZERO_POINT,
	OPT_ROTATE,
	OPT_FLIP,
	OPT_TRANSPOSE,
	OPT_BITS,
	OPT_LAYOUT,
	OPT_IN_FORMAT,
	OPT_IN_SIZE,
	OPT_IN_STRIDE,
	OPT_IN_ROWS,
	OPT_MATRIX,
	OPT_RANGE,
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

/* As many as a transform has. */
#define MAX_NUMBERS 6

struct size {
	uint32_t width;
	uint32_t height;
};

struct rect {
	uint32_t width;
	uint32_t height;
	int64_t x;
	int64_t y;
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
		int32_t integer;
		struct size size;
		struct rect rect;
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

/* Its last step: fails if options are missing, or do not go together. */
int check_relations(const struct request *request);

/* Warns of options that are valid, but unlikely to do what the user wants. */
void question_request(const struct request *request);

/* Whether @command has an IN and an OUT. */
bool takes_files(enum command command);

/* Whether IN or OUT names standard input or output. */
bool is_stream(const char *path);

/* What @option's argument looks like, or "". Lasts until the next call. */
const char *option_form(const struct option_info *option);

/* The ways in which a request is served. */
void print_help(enum command command);
int show_info(struct tinycv *ctx);
int selftest(struct tinycv *ctx, const struct request *request);
int process(struct tinycv *ctx, const struct request *request);

int parse_text(const char *text, struct value *value);
int parse_number(const char *text, struct value *value);
int parse_count(const char *text, struct value *value);
int parse_integer(const char *text, struct value *value);
int parse_size(const char *text, struct value *value);
int parse_rect(const char *text, struct value *value);
int parse_edges(const char *text, struct value *value);
int parse_constants(const char *text, struct value *value);
int parse_colour(const char *text, struct value *value);
int parse_means(const char *text, struct value *value);
int parse_divisors(const char *text, struct value *value);
int parse_scale(const char *text, struct value *value);
int parse_sigmas(const char *text, struct value *value);
int parse_transform(const char *text, struct value *value);

/* Fails unless each of the value's numbers is a u8. */
int check_bytes(const struct value *value);

#endif /* CLI_REQUEST_H */
