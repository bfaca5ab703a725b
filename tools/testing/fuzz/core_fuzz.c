// SPDX-License-Identifier: MIT
/*
 * Fuzzes the checking and running of tasks. Whatever the check accepts has to
 * stay inside its buffers, and give the same bytes with either set of kernels.
 */
#include <stdlib.h>

#include "kernels/detect.h"
#include "fuzzer.h"
#include "mutant.h"

/* Larger tasks are only checked. */
#define MOST_WORK 400000
#define MOST_SCRATCH 1000000

static bool check(const struct tcv_task *task, struct tcv_cost *cost)
{
	struct drm_tinycv_refusal why = {};
	int err = tcv_check(task, cost, &why);
	bool named = *why.field && memchr(why.field, 0, sizeof(why.field));

	if (err) {
		require(why.reason && err == tcv_errno(&why), "wrong errno");
		require(named, "a refusal names no field");
	} else {
		require(cost->work && cost->work <= TCV_MAX_WORK, "wrong work");
		require(cost->scratch <= TCV_MAX_SCRATCH, "too much scratch");
	}
	return !err;
}

/* With buffers of any size, the largest shapes get as far as their costs. */
static void check_unbounded(struct tcv_task task)
{
	struct tcv_cost cost = {};

	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES; i++) {
		task.src[i].size = U64_MAX;
		task.dst[i].size = U64_MAX;
	}
	task.positions.size = U64_MAX;
	check(&task, &cost);
}

static void run(const struct tcv_task *task, const struct tcv_kernels *kernels,
		const struct tcv_cost *cost, s32 budget, u32 parts)
{
	u8 *scratch = allocate(cost->scratch), *memory = allocate(cost->cursor);
	const struct tcv_plan *plan;

	memset(scratch, budget, cost->scratch);
	plan = tcv_plan(task, kernels, scratch);
	for (u32 part = 0; part < parts; part++) {
		struct tcv_cursor *cursor;

		memset(memory, budget + part, cost->cursor);
		cursor = tcv_open_share(plan, task, part, parts, memory);
		while (!tcv_run(cursor, budget))
			;
	}
	free(memory);
	free(scratch);
}

static void compare(struct tcv_random *random, const struct tcv_cost *cost)
{
	u8 *src = allocate(sample.src_size);
	u8 *dst = allocate(sample.dst_size), *want = allocate(sample.dst_size);
	s32 budget = tcv_random_size(random, TCV_PIECE);
	struct tcv_task task;

	tcv_sample_fill(&sample, random, src);
	tcv_random_bytes(random, dst, sample.dst_size);
	memcpy(want, dst, sample.dst_size);

	tcv_sample_bind(&sample, src, want, &task);
	run(&task, &tcv_scalar_kernels, cost, TCV_PIECE, 1);
	tcv_sample_bind(&sample, src, dst, &task);
	run(&task, tcv_best_kernels(), cost, budget,
	    tcv_random_in(random, 1, 3));
	require(!memcmp(dst, want, sample.dst_size), "the kernels disagree");

	free(want);
	free(dst);
	free(src);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct tcv_random random = { size, data, size };
	u32 count = make_mutant(&random);
	struct tcv_cost cost = {};
	struct tcv_task task;

	tcv_sample_bind(&sample, NULL, NULL, &task);
	if (!check(&task, &cost)) {
		require(count, "a valid operation is refused");
		check_unbounded(task);
	} else if (cost.work <= MOST_WORK && cost.scratch <= MOST_SCRATCH) {
		compare(&random, &cost);
	}
	return 0;
}
