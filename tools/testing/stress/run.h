/* SPDX-License-Identifier: MIT */
/* What the stress test and the ioctl fuzzer share. */
#ifndef RUN_H
#define RUN_H

#include "harness.h"
#include "tests/sample.h"

extern u64 run_count;
extern u64 run_seed;
/* Only a debug kernel can make allocations fail. */
extern bool run_injects;

/*
 * Takes "COUNT [SEED]" from the command line and runs @test. Then checks that
 * the driver holds nothing, and that kmemleak finds nothing.
 */
int run_main(int argc, char **argv, struct CMUnitTest test);

/*
 * Makes a random job of any kind. The accelerator declines most such jobs, so
 * two in three are drawn from those that it takes.
 */
void run_sample(struct tcv_sample *sample, struct tcv_random *dice,
		u32 elements);

/* Prints a line whenever @done has passed another tenth of the count. */
void run_progress(u64 done, const char *what);

#endif /* RUN_H */
