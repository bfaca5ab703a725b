/* SPDX-License-Identifier: MIT */
/* A sample in guarded memory, for the tests of lib/core. */
#ifndef TRIAL_H
#define TRIAL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "kernels/detect.h"
#include "guarded.h"
#include "reference.h"

/**
 * struct trial - A sample, ready to run
 * @sample: Set by the caller.
 * @random: Seeded by the caller.
 * @task: The sample on @src and @dst.
 * @cost: What its check said.
 * @src: Its source, filled.
 * @dst: Its destination, filled with noise.
 * @want: A copy of that noise, for the caller to make into the right result.
 * @before: Another copy, which stays as it is.
 * @memory: Holds @src, @dst, the plan and a cursor.
 */
struct trial {
	struct tcv_sample sample;
	struct tcv_random random;
	struct tcv_task task;
	struct tcv_cost cost;
	u8 *src;
	u8 *dst;
	u8 *want;
	u8 *before;
	struct guarded memory[4];
};

/* Gives the sample its memory. Fails the test if it is refused. */
void trial_begin(struct trial *trial);

/* Makes a random sample from the arguments alone, and gives it its memory. */
void trial_begin_random(struct trial *trial, u32 kind, u32 seed, u32 elements);

void trial_end(struct trial *trial);

/*
 * Plans into dirty memory of just the size that the check gave, which is then
 * made read-only.
 */
const struct tcv_plan *trial_plan(struct trial *trial,
				  const struct tcv_kernels *kernels);

/* Plans, and opens one of @parts shares in memory that is likewise dirty. */
struct tcv_cursor *trial_open(struct trial *trial,
			      const struct tcv_kernels *kernels, u32 part,
			      u32 parts);

/*
 * Runs one of @parts shares. Under ASan, it is an error to touch the bytes
 * between rows meanwhile.
 */
void trial_run(struct trial *trial, const struct tcv_kernels *kernels,
	       s32 budget, u32 part, u32 parts);

/* Fails the test unless @dst equals @want, then puts the noise back. */
void trial_compare(struct trial *trial);

/* The SIMD kernels. Skips the test if this CPU cannot run them. */
const struct tcv_kernels *trial_simd_kernels(void);

/* How many samples to try: @usual, times $TINYCV_TEST_ROUNDS, such as 0.5. */
u32 trial_count(u32 usual);

/* An element of an interleaved image of a sample. */
u8 *element_at(const struct drm_tinycv_image *image, u8 *buffer, u32 index,
	       u32 x, u32 y, u32 channel);

#define TEST_OF(name, function, value)                                 \
	{                                                              \
		name, function, NULL, NULL, (void *)(uintptr_t)(value) \
	}

#define TEST_EACH_KIND(function)                                               \
	TEST_OF(#function ": resize", function, DRM_TINYCV_OP_RESIZE),         \
		TEST_OF(#function ": pool", function, DRM_TINYCV_OP_POOL),     \
		TEST_OF(#function ": border", function, DRM_TINYCV_OP_BORDER), \
		TEST_OF(#function ": letterbox", function,                     \
			DRM_TINYCV_OP_LETTERBOX),                              \
		TEST_OF(#function ": orient", function, DRM_TINYCV_OP_ORIENT), \
		TEST_OF(#function ": rotl", function, DRM_TINYCV_OP_ROTL),     \
		TEST_OF(#function ": warp", function, DRM_TINYCV_OP_WARP),     \
		TEST_OF(#function ": blur", function, DRM_TINYCV_OP_BLUR)

#endif /* TRIAL_H */
