// SPDX-License-Identifier: MIT
/* Both engines give the scalar reference's bytes, and each does its own work. */
#include "hog.h"
#include "kernels/detect.h"

#define SAMPLES_OF_A_KIND 24
#define ELEMENTS 1500
#define BYTES ALIGN(TCV_SAMPLE_BYTES(ELEMENTS), PAGE)

/* The whole buffer is compared, so the gaps between rows count too. */
static void compare_random_jobs(u64 seed)
{
	struct buffer src = buffer_new(rig.node, BYTES);
	struct buffer dst = buffer_new(rig.node, BYTES);
	struct tcv_random random = { .seed = seed };
	static struct tcv_sample sample;
	/* The accelerator takes few random jobs, so it is offered more. */
	bool declines = rig_engine == ACCEL;
	u32 count = SAMPLES_OF_A_KIND * TCV_SAMPLE_KINDS * (declines ? 4 : 1);
	u32 ran = 0;
	static u8 want[BYTES];

	for (u32 i = 0; i < count; i++) {
		struct drm_tinycv_submit args;
		struct drm_tinycv_op op;

		tcv_sample_make(&sample, &random, i % TCV_SAMPLE_KINDS,
				ELEMENTS);
		tcv_sample_fill(&sample, &random, src.map);
		tcv_random_bytes(&random, dst.map, sample.dst_size);
		memcpy(want, dst.map, BYTES);
		reference_run(&sample, src.map, want);

		op = sample_op(&sample, src.handle, dst.handle);
		args = submit_of(&op, 1, declines ? AUTO : rig_engine);
		assert_int_equal(fence_finish(submit(rig.node, &args)), 0);
		ran += args.engine_used == rig_engine;
		if (memcmp(dst.map, want, BYTES))
			fail_msg("job %u: " TCV_OP_FORMAT, i, TCV_OP_ARGS(&op));
	}
	assert_in_range(ran, declines ? count / 8 : count, count);
}

static void random_jobs_equal_the_reference(void **state)
{
	compare_random_jobs(1);
}

static void random_jobs_equal_the_reference_without_simd(void **state)
{
	u64 before = node_counters(rig.node).simd_jobs;

	param_set("simd", false);
	assert_string_equal(node_info(rig.node).cpu_simd, "scalar");
	compare_random_jobs(2);
	assert_int_equal(node_counters(rig.node).simd_jobs, before);
}

static void the_cpu_engine_uses_simd(void **state)
{
	const struct tcv_kernels *best = tcv_best_kernels();
	u64 before = node_counters(rig.node).simd_jobs;

	skip_unless(best != &tcv_scalar_kernels, "this CPU has no SIMD");
	if (!strcmp(best->name, "avx512"))
		best = tcv_kernels_at(1);
	assert_string_equal(node_info(rig.node).cpu_simd, best->name);
	assert_pair_runs(&rig, CPU);
	assert_int_equal(node_counters(rig.node).simd_jobs, before + 1);
}

static void only_accel_jobs_raise_interrupts(void **state)
{
	u64 before = device_interrupts();

	assert_pair_runs(&rig, CPU);
	assert_int_equal(device_interrupts(), before);
	assert_pair_runs(&rig, ACCEL);
	assert_true(device_interrupts() > before);
}

static void auto_takes_the_accelerator_if_the_node_has_one(void **state)
{
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, AUTO);
	struct pair other = pair_new(node_open(CPU_DRIVER));

	assert_int_equal(fence_finish(submit(rig.node, &args)), 0);
	assert_int_equal(args.engine_used, ACCEL);
	assert_pair_done(&rig);

	args = submit_of(&other.op, 1, AUTO);
	assert_int_equal(fence_status(submit(other.node, &args)), 0);
	assert_int_equal(args.engine_used, CPU);
	assert_pair_done(&other);
	assert_int_equal(node_counters(other.node).fallbacks, 0);

	args.engine = ACCEL;
	assert_refused(other.node, &args, -ENODEV, DRM_TINYCV_REASON_NO_ENGINE,
		       "submit.engine");
}

static void auto_takes_the_cpu_for_what_costs_the_core_more(void **state)
{
	size_t bytes = window_src_bytes(&largest_window);
	struct drm_tinycv_op op = window_op(&largest_window,
					    buffer_new(rig.node, bytes).handle,
					    buffer_new(rig.node, bytes).handle);
	struct drm_tinycv_submit args = submit_of(&op, 1, AUTO);

	assert_int_equal(fence_status(submit(rig.node, &args)), 0);
	assert_int_equal(args.engine_used, CPU);

	args.flags = DRM_TINYCV_SUBMIT_NO_CPU | DRM_TINYCV_SUBMIT_NONBLOCK;
	assert_refused(rig.node, &args, -EOPNOTSUPP,
		       DRM_TINYCV_REASON_UNSUPPORTED, "submit.engine");
	args.engine = CPU;
	assert_refused(rig.node, &args, -EINVAL, DRM_TINYCV_REASON_MISMATCH,
		       "submit.engine");

	args = submit_of(&rig.op, 1, AUTO);
	args.flags = DRM_TINYCV_SUBMIT_NO_CPU | DRM_TINYCV_SUBMIT_WAIT;
	submit(rig.node, &args);
	assert_int_equal(args.engine_used, ACCEL);
	assert_pair_done(&rig);
}

/* Each makes a row from the one before, and they outnumber the ring's slots. */
static void operations_see_earlier_results(void **state)
{
	struct buffer rows = buffer_new(rig.node, (TCV_MAX_OPS + 1) * SIDE);
	static struct drm_tinycv_op ops[TCV_MAX_OPS];
	struct drm_tinycv_submit args = submit_of(ops, TCV_MAX_OPS, rig_engine);

	fill_noise(&rows);
	for (u32 i = 0; i < TCV_MAX_OPS; i++) {
		ops[i] = rotation(rows.handle, rows.handle, SIDE);
		ops[i].src.planes[0].offset = i * SIDE;
		ops[i].dst.planes[0].offset = (i + 1) * SIDE;
	}
	assert_int_equal(fence_finish(submit(rig.node, &args)), 0);
	for (u32 i = 1; i <= TCV_MAX_OPS; i++)
		assert_rotated(rows.map + i * SIDE, rows.map, SIDE, i);
}

static void planes_can_lie_in_different_buffers(void **state)
{
	static const u8 black[3 * 3 * 3];
	struct buffer chroma = buffer_new(rig.node, PAGE);
	struct drm_tinycv_op op = {
		.kind = DRM_TINYCV_OP_RESIZE,
		.src = { .planes = { { rig.src.handle, 3, 0 },
				     { chroma.handle, 4, 0 } },
			 .batch = 1,
			 .width = 3,
			 .height = 3,
			 .format = DRM_TINYCV_FORMAT_NV12 },
		.dst = { .planes = { { rig.dst.handle, 9, 0 } },
			 .batch = 1,
			 .width = 3,
			 .height = 3,
			 .format = DRM_TINYCV_FORMAT_RGB },
	};

	memset(rig.src.map, 16, PAGE);
	memset(chroma.map, 128, PAGE);
	assert_int_equal(run_op(rig.node, &op, rig_engine), 0);
	/* Black; the luma plane taken for chroma would give green. */
	assert_memory_equal(rig.dst.map, black, sizeof(black));
	assert_blank(rig.dst.map + sizeof(black), PAGE - sizeof(black));
}

/* Their pages alternate, so that no two make one segment of a scatter list. */
static void a_long_scatter_list_is_followed(void **state)
{
	const size_t size = 3 * MIB;
	struct buffer gaps[600], src, dst;
	struct drm_tinycv_op op;

	for (size_t i = 0; i < ARRAY_SIZE(gaps); i++)
		assert_int_equal(try_create(rig.node, PAGE, &gaps[i].handle),
				 0);
	for (size_t i = 0; i < ARRAY_SIZE(gaps); i += 2)
		buffer_close(rig.node, &gaps[i]);

	src = buffer_new(rig.node, size);
	dst = buffer_new(rig.node, size);
	op = rotation(src.handle, dst.handle, size);
	fill_noise(&src);
	assert_int_equal(run_op(rig.node, &op, ACCEL), 0);
	assert_rotated(dst.map, src.map, size, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST_ON_BOTH(random_jobs_equal_the_reference),
		RIG_TEST_ON(random_jobs_equal_the_reference_without_simd, "cpu",
			    rig_setup_cpu),
		RIG_TEST(the_cpu_engine_uses_simd),
		RIG_TEST(only_accel_jobs_raise_interrupts),
		RIG_TEST(auto_takes_the_accelerator_if_the_node_has_one),
		RIG_TEST(auto_takes_the_cpu_for_what_costs_the_core_more),
		RIG_TEST_ON_BOTH(operations_see_earlier_results),
		RIG_TEST_ON_BOTH(planes_can_lie_in_different_buffers),
		RIG_TEST(a_long_scatter_list_is_followed),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
