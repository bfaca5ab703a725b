// SPDX-License-Identifier: MIT
/*
 * Fuzzes the checking and running of tasks. An input first changes some words
 * of an operation, and with the rest of its bytes makes the choices of the
 * valid operation that they are changed in. Whatever the check accepts has to
 * stay inside its buffers, and give the same bytes with either set of kernels.
 */
#include <stdio.h>
#include <stdlib.h>

#include "kernels/detect.h"
#include "fuzzer.h"
#include "tests/sample.h"

#define MOST_CHANGES 4
#define WORDS (sizeof(struct drm_tinycv_op) / sizeof(u32))

/* Larger tasks are only checked. */
#define MOST_WORK 400000
#define MOST_SCRATCH 1000000

static struct tcv_sample sample;

struct change {
	u32 word;
	u32 value;
	bool relative;
};

static void require(bool holds, const char *what)
{
	if (holds)
		return;
	fprintf(stderr, "%s: " TCV_OP_FORMAT "\n", what,
		TCV_OP_ARGS(&sample.op));
	abort();
}

static struct change draw_change(struct tcv_random *random)
{
	struct change change = { .word = tcv_random_in(random, 0, WORDS - 1) };

	change.relative = tcv_random_chance(random, 2);
	change.value = tcv_random_in(random, 0, 4) - 2;
	if (!change.relative)
		change.value += tcv_random_chance(random, 2) ?
					BIT(tcv_random_in(random, 0, 31)) :
					tcv_random_in(random, 0, U32_MAX);
	return change;
}

static void apply(const struct change *change)
{
	u8 *word = (u8 *)&sample.op + change->word * sizeof(u32);

	tcv_store32(word,
		    change->value + (change->relative ? tcv_load32(word) : 0));
}

/* At least a byte, and no more, so that ASan guards both ends. */
static u8 *allocate(size_t size)
{
	u8 *memory = malloc(size ?: 1);

	require(memory, "out of memory");
	return memory;
}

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
		cursor = tcv_open(plan, task, part, parts, memory);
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
	u32 kind = tcv_random_in(&random, 0, TCV_SAMPLE_KINDS - 1);
	u32 elements = tcv_random_size(&random, 2048);
	u32 count = tcv_random_in(&random, 0, MOST_CHANGES);
	struct change changes[MOST_CHANGES];
	struct tcv_cost cost = {};
	struct tcv_task task;

	for (u32 i = 0; i < count; i++)
		changes[i] = draw_change(&random);
	tcv_sample_make(&sample, &random, kind, elements);
	for (u32 i = 0; i < count; i++)
		apply(&changes[i]);

	tcv_sample_bind(&sample, NULL, NULL, &task);
	if (!check(&task, &cost)) {
		require(count, "a valid operation is refused");
		check_unbounded(task);
	} else if (cost.work <= MOST_WORK && cost.scratch <= MOST_SCRATCH) {
		compare(&random, &cost);
	}
	return 0;
}
