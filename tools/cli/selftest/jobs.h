/* SPDX-License-Identifier: MIT */
/* The jobs of the selftest. */
#ifndef CLI_SELFTEST_JOBS_H
#define CLI_SELFTEST_JOBS_H

#include "../request.h"

#define SAMPLE_COUNT 16

/* The sides of a source. By default, a job's memory fits in a small cache. */
#define SAMPLE_MIN_SIDE 16
#define SAMPLE_MAX_SIDE 4096
#define SAMPLE_SIZE ((struct size){ 131, 75 })

enum side {
	SRC,
	DST,
	SIDES,
};

/**
 * struct sample - A kind of job, for a source of any size
 * @name: For the report.
 * @src: The source's format, type and channels.
 * @dst: The destination's format, type and channels.
 * @shape: Gives the size of the destination.
 * @run: Calls the library.
 * @crc: CRC-32 of the destination's memory after the first round, with the
 *	default size and seed.
 */
struct sample {
	const char *name;
	struct tinycv_image src;
	struct tinycv_image dst;
	struct size (*shape)(struct size src);
	int (*run)(struct tinycv *ctx, const struct tinycv_image *src,
		   const struct tinycv_image *dst);
	uint32_t crc;
};

extern const struct sample samples[SAMPLE_COUNT];

/**
 * struct sketch - The images of a sample
 * @images: They have strides and offsets, but name no memory.
 * @bytes: The memory that each lies in, with a margin at both ends.
 */
struct sketch {
	struct tinycv_image images[SIDES];
	size_t bytes[SIDES];
};

int make_sketch(const struct sample *sample, struct size size,
		struct sketch *sketch);

#endif /* CLI_SELFTEST_JOBS_H */
