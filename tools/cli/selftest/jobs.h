/* SPDX-License-Identifier: MIT */
/* The jobs of the selftest. */
#ifndef CLI_SELFTEST_JOBS_H
#define CLI_SELFTEST_JOBS_H

#include "options/request.h"

#define SAMPLE_COUNT 21

/* The sides of a source. By default, a job's memory fits in a small cache. */
#define SAMPLE_MIN_SIDE 16
#define SAMPLE_MAX_SIDE 4096
#define SAMPLE_SIZE ((struct size){ 131, 75 })

enum side {
	SRC,
	DST,
	SIDES,
};

/*
 * A kind of job, for a source of any size.
 * @shape: Gives the size of the destination; NULL if the options decide that.
 * @crc: CRC-32 of the destination's memory after the first round, with the
 *	default size and seed.
 * @options: The other options, as in a recipe file.
 */
struct sample {
	const char *name;
	struct tinycv_image src;
	enum tinycv_op op;
	struct size (*shape)(struct size src);
	uint32_t crc;
	const char *options;
};

extern const struct sample samples[SAMPLE_COUNT];

/**
 * struct sketch - A sample at one size
 * @recipe: Its options, for the owner to destroy.
 * @images: They have strides and offsets, but name no memory.
 * @bytes: The memory that each lies in, with a margin at both ends.
 */
struct sketch {
	struct tinycv_recipe *recipe;
	struct tinycv_image images[SIDES];
	size_t bytes[SIDES];
};

/* @sketch is zeros, or an earlier one that this replaces. */
int make_sketch(const struct sample *sample, struct size size,
		struct sketch *sketch);

/* Returns what the library does, and gives the time of the job alone. */
int run_sketch(const struct sketch *sketch, struct tinycv *ctx,
	       double *milliseconds);

#endif /* CLI_SELFTEST_JOBS_H */
