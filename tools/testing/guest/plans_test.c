// SPDX-License-Identifier: MIT
/* The cpu engine keeps the plans of jobs that come again. */
#include <unistd.h>

#include "rig.h"

#define SAMPLES 12
#define ELEMENTS 1000
#define ROOM TCV_SAMPLE_BYTES(ELEMENTS)
#define FRAMES 4
#define KEPT_JOBS 8

static struct tcv_random choices = { .seed = 1 };
static struct buffer src[2], dst[2];
static struct tcv_sample sample;

static u64 hits(int node)
{
	return fdinfo_number(node, "tinycv-plans-reused:");
}

static u64 kept_bytes(int node)
{
	return fdinfo_number(node, "tinycv-plan-bytes:");
}

static void make_buffers(void)
{
	for (u32 i = 0; i < ARRAY_SIZE(src); i++) {
		src[i] = buffer_new(rig.node, ROOM + FRAMES);
		dst[i] = buffer_new(rig.node, ROOM + FRAMES);
	}
}

/* Each frame has other pixels, buffers and offsets than the one before. */
static void assert_sample_runs(u32 frame)
{
	struct buffer *from = &src[frame % 2], *to = &dst[frame % 2];
	struct drm_tinycv_op op = sample_op(&sample, from->handle, to->handle);
	static u8 want[ROOM];

	for (u32 i = 0; i < tcv_src_planes(&op); i++)
		op.src.planes[i].offset += frame;
	for (u32 i = 0; i < tcv_planes(&op.dst); i++)
		op.dst.planes[i].offset += frame;

	tcv_sample_fill(&sample, &choices, from->map + frame);
	memcpy(want, to->map + frame, ROOM);
	reference_run(&sample, from->map + frame, want);
	assert_int_equal(run_op(rig.node, &op, CPU), 0);
	assert_memory_equal(to->map + frame, want, ROOM);
}

static void plans_serve_other_buffers_and_offsets(void **state)
{
	make_buffers();
	for (u32 i = 0; i < SAMPLES * TCV_SAMPLE_KINDS; i++) {
		u64 before = hits(rig.node);

		tcv_sample_make(&sample, &choices, i % TCV_SAMPLE_KINDS,
				ELEMENTS);
		for (u32 frame = 0; frame < FRAMES; frame++)
			assert_sample_runs(frame);
		assert_true(hits(rig.node) >= before + FRAMES - 2);
	}
}

static void another_table_or_other_kernels_need_other_plans(void **state)
{
	make_buffers();
	do {
		tcv_sample_make(&sample, &choices, DRM_TINYCV_OP_LETTERBOX,
				ELEMENTS);
	} while (!sample.table_size);

	for (u32 frame = 0; frame < 3; frame++)
		assert_sample_runs(frame);
	tcv_random_bytes(&choices, sample.table, sample.table_size);
	assert_sample_runs(0);
	assert_int_equal(hits(rig.node), 1);

	if (!strcmp(node_info(rig.node).cpu_simd, "scalar"))
		return;
	param_set("simd", false);
	assert_sample_runs(0);
	assert_int_equal(hits(rig.node), 1);
}

/* Runs a job of two operations @times. The second rotates by @bits. */
static void rotate_twice(const struct pair *pair, u32 bits, u32 times)
{
	struct drm_tinycv_op ops[2] = { pair->op, pair->op };

	ops[1].rotl.bits = bits;
	while (times--) {
		struct drm_tinycv_submit args = submit_of(ops, 2, CPU);

		fill_noise(&pair->src);
		assert_int_equal(fence_finish(submit(pair->node, &args)), 0);
		assert_rotated(pair->dst.map, pair->src.map, PAGE, bits % 8);
	}
}

static void a_file_keeps_the_latest_jobs_that_came_again(void **state)
{
	u64 each;

	for (u32 bits = 100; bits < 100 + KEPT_JOBS; bits++)
		rotate_twice(&rig, bits, 1);
	assert_int_equal(kept_bytes(rig.node), 0);

	rotate_twice(&rig, 0, 2);
	each = kept_bytes(rig.node);
	assert_true(each > 0);
	for (u32 bits = 1; bits <= KEPT_JOBS; bits++)
		rotate_twice(&rig, bits, 2);
	assert_int_equal(kept_bytes(rig.node), KEPT_JOBS * each);

	for (u32 bits = 1; bits <= KEPT_JOBS; bits++)
		rotate_twice(&rig, bits, 1);
	rotate_twice(&rig, 0, 1);
	assert_int_equal(hits(rig.node), KEPT_JOBS);
}

static void a_user_has_one_allowance(void **state)
{
	struct pair first = pair_new(node_open(CPU_DRIVER));
	struct pair stranger = pair_new(node_open_as(CPU_DRIVER, NOBODY));
	u64 each;

	rotate_twice(&first, 1, 2);
	each = kept_bytes(first.node);
	param_set("max_plans_kb", DIV_ROUND_UP(each, KIB));
	rotate_twice(&first, 2, 3);
	assert_int_equal(kept_bytes(first.node), each);
	assert_int_equal(hits(first.node), 1);

	rotate_twice(&rig, 1, 3);
	assert_int_equal(kept_bytes(rig.node), 0);
	rotate_twice(&stranger, 1, 2);
	assert_int_equal(kept_bytes(stranger.node), each);

	/* A mapping keeps its file open. */
	unmap_all();
	close(first.node);
	first = pair_new(rig.node);
	rotate_twice(&first, 1, 2);
	assert_int_equal(kept_bytes(rig.node), each);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(plans_serve_other_buffers_and_offsets),
		RIG_TEST(another_table_or_other_kernels_need_other_plans),
		RIG_TEST(a_file_keeps_the_latest_jobs_that_came_again),
		RIG_TEST(a_user_has_one_allowance),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
