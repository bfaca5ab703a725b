// SPDX-License-Identifier: MIT
/* A device that misbehaves, or lacks something. */
#include "retirement.h"
#include "rig.h"

#define LONG_JOB_MS (3 * SHORT_TIMEOUT_MS)
#define STEP_MS 10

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

/* The device has two kinds of nonsense, and uses them by turns. */
static void a_nonsense_completion_fails_one_job(void **state)
{
	assert_recovers_from("garbage", -EIO);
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
	struct buffer src = buffer_new(rig.node, 16 * PAGE);
	struct buffer dst = buffer_new(rig.node, 16 * PAGE);
	static struct drm_tinycv_op ops[LONG_JOB_MS / STEP_MS];
	struct drm_tinycv_submit args = submit_of(ops, ARRAY_SIZE(ops), ACCEL);
	s64 start = now_ns();
	int fence;

	for (size_t i = 0; i < ARRAY_SIZE(ops); i++)
		ops[i] = rotation(src.handle, dst.handle, src.size);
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
	const u32 offered = BIT(DRM_TINYCV_OP_ORIENT);
	struct drm_tinycv_submit args;
	struct drm_tinycv_op ops[2];

	skip_unless(!device_is_logic(), "the core's operations are fixed");
	control_set("ops", offered);
	device_rebind();
	rig = pair_new(node_open(ACCEL_DRIVER));
	assert_int_equal(node_info(rig.node).accel_ops, offered);

	ops[0] = rig.op;
	ops[0].kind = DRM_TINYCV_OP_ORIENT;
	ops[1] = rig.op;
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
	assert_pair_done(&rig);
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

/* Were the pages reused, the device might write somebody else's data. */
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
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
