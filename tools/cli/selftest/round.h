/* SPDX-License-Identifier: MIT */
/* One run of a job on fresh bytes, with the CPU's accesses around it. */
#ifndef CLI_SELFTEST_ROUND_H
#define CLI_SELFTEST_ROUND_H

#include "memory.h"

/* The engine refused the job by its parameters or memory, and wrote nothing. */
#define DECLINED 1

/*
 * The bytes of a round.
 * @before: What the CPU writes to each side.
 * @want: What the destination has to become.
 * @earlier: The @want of the round before, if @number is not 0.
 * @got: Room for a copy of either side.
 */
struct round {
	const struct sample *sample;
	struct sketch sketch;
	uint32_t number;
	uint8_t *before[SIDES];
	uint8_t *want;
	uint8_t *earlier;
	uint8_t *got;
};

/* @bytes is the most that any sketch needs. A failure still needs the free. */
int round_init(struct round *round, const size_t bytes[SIDES]);
void round_free(struct round *round);

/* Makes up the bytes, and runs the job on @reference to learn the result. */
int round_prepare(struct round *round, uint32_t seed, struct tinycv *reference);

/*
 * Runs the job on the context's engine, and gives the time of that call alone.
 * DECLINED comes with a message, as a failure does.
 */
int round_play(const struct round *round, struct tinycv *ctx,
	       const struct memory *memory, double *milliseconds);

#endif /* CLI_SELFTEST_ROUND_H */
