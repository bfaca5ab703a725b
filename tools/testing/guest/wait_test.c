// SPDX-License-Identifier: MIT
/* DRM_TINYCV_SUBMIT_WAIT: a submit whose result is its job's. */
#include <signal.h>
#include <sys/resource.h>

#include "rig.h"

/* Enough of them for a call to be interrupted and restarted several times. */
#define SIGNALS 4

static struct drm_tinycv_submit waiting_submit(u32 engine)
{
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, engine);

	args.flags = DRM_TINYCV_SUBMIT_WAIT;
	return args;
}

static void assert_result(struct drm_tinycv_submit *args, int status)
{
	assert_int_equal(try_submit(rig.node, args), status);
	assert_int_equal(args->engine_used, args->engine);
	assert_int_equal(args->fence_fd, -1);
	assert_int_equal(args->refusal.reason, DRM_TINYCV_REASON_NONE);
}

static void the_version_says_that_the_flag_is_there(void **state)
{
	assert_int_equal(node_info(rig.node).version_major, 1);
	assert_true(node_info(rig.node).version_minor >= 1);
}

static void submit_with_no_descriptor_left(void *unused)
{
	struct drm_tinycv_sync signal = { syncobj_new(rig.node, -1), 0, 1 };
	struct drm_tinycv_submit args = waiting_submit(rig_engine);
	const struct rlimit none = {};

	args.signals = array_of(&signal);
	hold_release_soon();
	must(setrlimit(RLIMIT_NOFILE, &none));
	assert_result(&args, 0);
	assert_pair_done(&rig);
	assert_int_equal(syncobj_point(rig.node, signal.handle), 1);
}

static void it_outlasts_the_job_and_needs_no_descriptor(void **state)
{
	hold_device(rig.node);
	child_succeeds(child_start(submit_with_no_descriptor_left, NULL));
}

static void it_goes_with_no_other_flag(void **state)
{
	for (u32 flag = 1; flag < DRM_TINYCV_SUBMIT_WAIT; flag <<= 1) {
		struct drm_tinycv_submit args = waiting_submit(AUTO);

		args.flags |= flag;
		assert_refused(rig.node, &args, -EINVAL,
			       DRM_TINYCV_REASON_MISMATCH, "submit.flags");
	}
	assert_blank(rig.dst.map, PAGE);
}

static void a_fault_or_a_failed_dependency_is_its_result(void **state)
{
	struct drm_tinycv_sync sync = { .handle = syncobj_new(rig.node, -1) };
	struct drm_tinycv_submit args = waiting_submit(ACCEL);

	control_set("fault", 1);
	args.signals = array_of(&sync);
	assert_result(&args, -EIO);

	memset(rig.dst.map, BLANK, PAGE);
	args = waiting_submit(rig_engine);
	args.waits = array_of(&sync);
	assert_result(&args, -ECANCELED);
	assert_blank(rig.dst.map, PAGE);
}

static void (*last_action)(void);
static _Atomic int signals;

/* The signal comes from within the ioctl, so the action may call anything. */
static void count_signal(int number)
{
	if (++signals == SIGNALS)
		last_action();
}

/* The device is held until a handler, without SA_RESTART, calls @action. */
static void assert_interrupted_result(void (*action)(void), int status)
{
	struct sigaction handler = { .sa_handler = count_signal };
	struct drm_tinycv_submit args = waiting_submit(ACCEL);

	hold_device(rig.node);
	signals = 0;
	last_action = action;
	interrupt_calls(true);
	must(sigaction(SIGALRM, &handler, NULL));
	assert_result(&args, status);
	interrupt_calls(false);
	assert_true(signals >= SIGNALS);
}

static void handlers_run_and_the_job_runs_once(void **state)
{
	u64 jobs = node_counters(rig.node).accel_jobs;

	assert_interrupted_result(hold_release, 0);
	assert_pair_done(&rig);
	/* The other is the one that held the device. */
	assert_int_equal(node_counters(rig.node).accel_jobs, jobs + 2);
}

static void an_unbind_is_the_jobs_result_and_no_refusal(void **state)
{
	assert_interrupted_result(device_unbind, -ENODEV);
	assert_blank(rig.dst.map, PAGE);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(the_version_says_that_the_flag_is_there),
		RIG_TEST_ON_BOTH(it_outlasts_the_job_and_needs_no_descriptor),
		RIG_TEST(it_goes_with_no_other_flag),
		RIG_TEST_ON_BOTH(a_fault_or_a_failed_dependency_is_its_result),
		RIG_TEST(handlers_run_and_the_job_runs_once),
		RIG_TEST(an_unbind_is_the_jobs_result_and_no_refusal),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
