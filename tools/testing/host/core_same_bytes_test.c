// SPDX-License-Identifier: MIT
/* However an operation is run, it gives the same bytes and writes no others. */
#include <stdlib.h>

#include "trial.h"

static struct trial trial;

/* Mostly small images, which have the most edges, and a few large ones. */
static void begin(void **state, u32 seed)
{
	u32 elements = seed % 64 == 0 ? 200000 : seed % 4 == 0 ? 20000 : 1500;

	trial_begin_random(&trial, (uintptr_t)*state, seed, elements);
	reference_run(&trial.sample, trial.src, trial.want);
}

static const struct tcv_kernels *either_kernels(u32 seed)
{
	return tcv_kernels_at(seed % tcv_kernels_count());
}

static void simd_equals_scalar(void **state)
{
	const struct tcv_kernels *simd = trial_simd_kernels();

	for (u32 seed = 0; seed < trial_count(1500); seed++) {
		begin(state, seed);
		trial_run(&trial, seed % 2 ? simd : tcv_kernels_at(1),
			  TCV_PIECE, 0, 1);
		trial_compare(&trial);
		trial_end(&trial);
	}
}

static void any_budget_gives_the_same(void **state)
{
	static const s32 budgets[] = { INT32_MIN, 0, 1, 97, 1000, INT32_MAX };

	for (u32 seed = 0; seed < trial_count(300); seed++) {
		begin(state, ~seed);
		trial_run(&trial, either_kernels(seed),
			  tcv_random_of(&trial.random, budgets), 0, 1);
		trial_compare(&trial);
		trial_end(&trial);
	}
}

/* Backwards, so that a share cannot lean on the one above it. */
static void any_split_gives_the_same(void **state)
{
	for (u32 seed = 0; seed < trial_count(300); seed++) {
		u32 parts;

		begin(state, seed + BIT(30));
		parts = tcv_random_in(&trial.random, 2, 7);
		for (u32 part = parts; part--;)
			trial_run(&trial, either_kernels(seed), TCV_PIECE, part,
				  parts);
		trial_compare(&trial);
		trial_end(&trial);
	}
}

/* The plan is made for other buffers and one image, and its task is gone. */
static void cursors_share_a_kept_plan(void **state)
{
	for (u32 seed = 0; seed < trial_count(200); seed++) {
		struct tcv_cursor *cursors[2];
		const struct tcv_plan *plan;
		struct tcv_task task;
		bool done = false;
		u8 *memory;

		begin(state, seed + BIT(28));
		task = trial.task;
		tcv_sample_bind(&trial.sample, NULL, NULL, &trial.task);
		trial.task.op.src.batch = 1;
		trial.task.op.dst.batch = 1;
		plan = trial_plan(&trial, either_kernels(seed));
		memset(&trial.task, 0xff, sizeof(trial.task));

		memory = malloc(2 * trial.cost.cursor);
		assert_non_null(memory);
		for (u32 i = 0; i < 2; i++)
			cursors[i] =
				tcv_open_share(plan, &task, i, 2,
					       memory + i * trial.cost.cursor);
		while (!done) {
			done = tcv_run(cursors[0], 1);
			done = tcv_run(cursors[1], 1) && done;
		}
		free(memory);
		trial_compare(&trial);
		trial_end(&trial);
	}
}

static void a_seek_forgets_unfinished_work(void **state)
{
	for (u32 seed = 0; seed < trial_count(100); seed++) {
		struct tcv_cursor *cursor;

		begin(state, seed + BIT(27));
		cursor = trial_open(&trial, either_kernels(seed), seed % 2, 2);
		for (u32 i = tcv_random_in(&trial.random, 1, 9); i; i--)
			tcv_run(cursor, 1);

		memcpy(trial.dst, trial.before, trial.sample.dst_size);
		tcv_seek(cursor, 0, tcv_rows(&trial.task));
		while (!tcv_run(cursor, TCV_PIECE))
			;
		trial_compare(&trial);
		trial_end(&trial);
	}
}

static int invert_dst(void *context, u64 offset, u64 bytes)
{
	for (; bytes; bytes--, offset++)
		trial.dst[offset] = ~trial.want[offset];
	return 0;
}

static int undo_want(void *context, u64 offset, u64 bytes)
{
	memcpy(trial.want + offset, trial.before + offset, bytes);
	return 0;
}

static void on_written_spans(tcv_span_fn fn)
{
	const struct drm_tinycv_op *op = &trial.sample.op;

	for (u32 i = 0; i < tcv_planes(&op->dst); i++)
		tcv_walk_written_spans(op, i, fn, NULL);
}

/* The driver copies just these spans back from a bounce buffer. */
static void exactly_the_written_spans_are_written(void **state)
{
	for (u32 seed = 0; seed < trial_count(200); seed++) {
		begin(state, seed + BIT(28));

		on_written_spans(invert_dst);
		trial_run(&trial, either_kernels(seed), TCV_PIECE, 0, 1);
		trial_compare(&trial);

		on_written_spans(undo_want);
		trial_compare(&trial);
		trial_end(&trial);
	}
}

static size_t count_right(void)
{
	size_t right = 0;

	for (size_t at = 0; at < trial.sample.dst_size; at++)
		right += trial.dst[at] == trial.want[at];
	return right;
}

/* Shares run at the same time. */
static void no_two_shares_write_a_byte(void **state)
{
	for (u32 seed = 0; seed < trial_count(100); seed++) {
		size_t untouched, written = 0;

		begin(state, seed + BIT(29));
		on_written_spans(invert_dst);
		untouched = count_right();
		for (u32 part = 0; part < 3; part++) {
			trial_run(&trial, either_kernels(seed), TCV_PIECE, part,
				  3);
			written += count_right() - untouched;
			on_written_spans(invert_dst);
		}
		assert_int_equal(untouched + written, trial.sample.dst_size);
		trial_end(&trial);
	}
}

/* Another process can write the images, so their pixels steer nothing. */
static void pixels_may_change_between_pieces(void **state)
{
	for (u32 seed = 0; seed < trial_count(200); seed++) {
		struct tcv_cursor *cursor;

		trial_begin_random(&trial, (uintptr_t)*state, seed, 600);
		cursor = trial_open(&trial, either_kernels(seed), 0, 1);
		while (!tcv_run(cursor, 1))
			tcv_sample_fill(&trial.sample, &trial.random,
					trial.src);

		memcpy(trial.want, trial.dst, trial.sample.dst_size);
		on_written_spans(undo_want);
		assert_memory_equal(trial.want, trial.before,
				    trial.sample.dst_size);
		trial_end(&trial);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST_EACH_KIND(simd_equals_scalar),
		TEST_EACH_KIND(any_budget_gives_the_same),
		TEST_EACH_KIND(any_split_gives_the_same),
		TEST_EACH_KIND(cursors_share_a_kept_plan),
		TEST_EACH_KIND(a_seek_forgets_unfinished_work),
		TEST_EACH_KIND(no_two_shares_write_a_byte),
		TEST_EACH_KIND(exactly_the_written_spans_are_written),
		TEST_EACH_KIND(pixels_may_change_between_pieces),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
