/* SPDX-License-Identifier: MIT */
/* An engine's part of the report: a row for each job, a column for each memory. */
#ifndef CLI_SELFTEST_TABLE_H
#define CLI_SELFTEST_TABLE_H

#include "round.h"

/* Checks so far; a job on one engine and memory is one. */
struct tally {
	unsigned int passed;
	unsigned int declined;
	unsigned int failed;
};

/*
 * What all the tables share.
 * @reference: One with the scalar kernels and no node.
 */
struct selftest {
	struct tinycv *ctx;
	struct tinycv *reference;
	struct size size;
	uint32_t seed;
	uint32_t rounds;
	struct memories memories;
	struct round round;
	struct tally tally;
};

/* Runs and prints it, on the context's engine. Fails only if it cannot go on. */
int run_table(struct selftest *test);

#endif /* CLI_SELFTEST_TABLE_H */
