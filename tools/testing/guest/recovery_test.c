// SPDX-License-Identifier: MIT
/* A device that misbehaves, or lacks something. */
#include "hog.h"
#include "retirement.h"
#include "tinycv_hw.h"

#define LONG_JOB_MS (4 * SHORT_TIMEOUT_MS)
#define STEP_MS 100

/* The fault ends one job with @status. Those behind it, in any file, run. */
static void assert_recovers_from(const char *fault, int status)
{
	struct pair same = pair_new(rig.node);
	struct pair other = pair_new(node_open(ACCEL_DRIVER));
	struct drm_tinycv_counters before = node_counters(rig.node), after;
	int fences[3];

	control_set(fault, 1);
	fences[0] = submit_op(rig.node, &rig.op, ACCEL);
	fences[1] = submit_op(same.node, &same.op, ACCEL);
	fences[2] = submit_op(other.node, &other.op, ACCEL);

	assert_int_equal(fence_wait(fences[0]), status);
	assert_int_equal(fence_wait(fences[1]), 0);
	assert_int_equal(fence_wait(fences[2]), 0);
	assert_pair_done(&same);
	assert_pair_done(&other);

	after = node_counters(rig.node);
	assert_int_equal(after.resets, before.resets + 1);
	assert_int_equal(after.failed_jobs, before.failed_jobs + 1);
	assert_pair_runs(&rig, ACCEL);
}

static void a_fault_fails_one_job(void **state)
{
	assert_recovers_from("fault", -EIO);
}

static void a_nonsense_completion_fails_one_job(void **state)
{
	assert_recovers_from("garbage", -EIO);
}

static void a_hang_fails_one_job(void **state)
{
	param_set("timeout_ms", SHORT_TIMEOUT_MS);
	assert_recovers_from("hang", -ETIMEDOUT);
}

static void progress_without_end_fails_one_job(void **state)
{
	param_set("timeout_ms", SHORT_TIMEOUT_MS);
	assert_recovers_from("spin", -ETIMEDOUT);
}

static void a_lost_interrupt_costs_only_time(void **state)
{
	struct drm_tinycv_counters before = node_counters(rig.node), after;

	param_set("timeout_ms", SHORT_TIMEOUT_MS);
	control_set("lose-irq", 1);
	assert_pair_runs(&rig, ACCEL);

	after = node_counters(rig.node);
	assert_int_equal(after.lost_interrupts, before.lost_interrupts + 1);
	assert_int_equal(after.resets, before.resets);
}

static void a_long_job_is_not_a_hang(void **state)
{
	static const struct window window = { 254, 1, 127, 1 };
	static struct drm_tinycv_op ops[LONG_JOB_MS / STEP_MS];
	struct drm_tinycv_submit args = submit_of(ops, ARRAY_SIZE(ops), ACCEL);
	s64 start = now_ns();
	int fence;

	/* One row of this is little work for a CPU, but many cycles of the core. */
	for (size_t i = 0; i < ARRAY_SIZE(ops); i++) {
		ops[i] = window_op(&window, rig.src.handle, rig.dst.handle);
		ops[i].src.height = 1;
		ops[i].dst.height = 1;
	}
	param_set("timeout_ms", SHORT_TIMEOUT_MS);
	control_set("slow", STEP_MS);
	fence = submit(rig.node, &args);
	sleep_ms(LONG_JOB_MS);
	hold_release();

	assert_int_equal(fence_wait(fence), 0);
	assert_true(fence_time_ns(fence) - start > LONG_JOB_MS * NS_PER_MS);
}

static void auto_falls_back_for_a_missing_operation(void **state)
{
	u64 all = node_info(rig.node).accel_ops;
	struct drm_tinycv_submit args;
	struct drm_tinycv_op ops[2];

	control_set("modes", BIT(TINYCV_HW_MODE_BLEND));
	device_rebind();
	rig = pair_new(node_open(ACCEL_DRIVER));
	assert_int_equal(node_info(rig.node).accel_ops,
			 all - BIT(DRM_TINYCV_OP_POOL));

	ops[0] = rig.op;
	/* A window of one pixel makes a copy. */
	ops[1] = rig.op;
	ops[1].kind = DRM_TINYCV_OP_POOL;
	ops[1].pool = (struct drm_tinycv_pool){
		.kernel_x = 1,
		.kernel_y = 1,
		.stride_x = 1,
		.stride_y = 1,
		.dilation_x = 1,
		.dilation_y = 1,
	};
	args = submit_of(ops, 2, ACCEL);
	assert_refused(rig.node, &args, -EOPNOTSUPP,
		       DRM_TINYCV_REASON_UNSUPPORTED, "kind");
	assert_int_equal(args.refusal.index, 1);

	args = submit_of(ops, 1, AUTO);
	submit(rig.node, &args);
	assert_int_equal(args.engine_used, ACCEL);

	args = submit_of(ops, 2, AUTO);
	assert_int_equal(fence_status(submit(rig.node, &args)), 0);
	assert_int_equal(args.engine_used, CPU);
	assert_int_equal(args.refusal.reason, DRM_TINYCV_REASON_NONE);
	assert_int_equal(node_counters(rig.node).fallbacks, 1);
	assert_memory_equal(rig.dst.map, rig.src.map, PAGE);
}

static void a_device_that_will_not_reset_is_retired(void **state)
{
	device_refuse_resets();
	assert_retired_by("hang");

	control_clear("no-reset");
	device_rebind();
	rig = pair_new(node_open(ACCEL_DRIVER));
	assert_pair_runs(&rig, ACCEL);
}

/* If the pages were reused, the device might overwrite their next owner's data. */
static void quarantined_buffers_are_not_freed(void **state)
{
	param_set("timeout_ms", SHORT_TIMEOUT_MS);
	device_refuse_resets();
	control_set("fault", 1);
	assert_int_equal(run_op(rig.node, &rig.op, ACCEL), -ENOTRECOVERABLE);
	assert_rig_is_never_freed();
}

static void a_device_that_does_not_reset_is_not_bound(void **state)
{
	device_unbind();
	control_set("no-reset", 1);
	param_set("timeout_ms", 1);
	assert_int_equal(try_bind(), -ETIMEDOUT);
	assert_int_equal(try_open(ACCEL_DRIVER), -ENOENT);
}

static void another_hardware_version_is_not_bound(void **state)
{
	int log = log_open();

	/* It takes effect at the reset of the unbind. */
	control_set("version", 0x20000);
	device_unbind();
	assert_int_equal(try_bind(), -ENODEV);
	assert_logged(log, "hardware version 2.0 is not supported");
	assert_int_equal(try_open(ACCEL_DRIVER), -ENOENT);

	control_clear("version");
	wait_until(try_bind() == 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_fault_fails_one_job),
		RIG_TEST(a_nonsense_completion_fails_one_job),
		RIG_TEST(a_hang_fails_one_job),
		RIG_TEST(progress_without_end_fails_one_job),
		RIG_TEST(a_lost_interrupt_costs_only_time),
		RIG_TEST(a_long_job_is_not_a_hang),
		RIG_TEST(auto_falls_back_for_a_missing_operation),
		RIG_TEST(a_device_that_will_not_reset_is_retired),
		RIG_TEST(quarantined_buffers_are_not_freed),
		RIG_TEST(a_device_that_does_not_reset_is_not_bound),
		RIG_TEST(another_hardware_version_is_not_bound),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
