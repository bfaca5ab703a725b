/* SPDX-License-Identifier: MIT */
/* The frame of a long, seeded run. */
#ifndef RUN_H
#define RUN_H

#include "harness.h"

extern u64 run_count;
extern u64 run_seed;
/* Only a debug kernel can make allocations fail. */
extern bool run_injects;

/*
 * Takes "COUNT [SEED]" from the command line and runs @test. Then checks that
 * the driver holds nothing, and that kmemleak finds nothing.
 */
int run_main(int argc, char **argv, struct CMUnitTest test);

/* Says so whenever @done has passed another tenth of the count. */
void run_progress(u64 done, const char *what);

#endif /* RUN_H */
