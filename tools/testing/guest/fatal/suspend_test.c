// SPDX-License-Identifier: MIT
/*
 * System suspend, in the test mode that suspends and resumes every device. The
 * 9p transport does not resume, so this is the last test of a boot: afterwards,
 * to read or even close a shared file is to hang.
 */
#include <sys/mman.h>
#include <unistd.h>

#include "hog.h"

/* Makes the rest of a hold take about two seconds. */
#define STEP_MS 8
/* Long enough for a platform device to go to sleep by itself. */
#define IDLE_MS 1000

static void suspend_and_resume(void)
{
	file_write("/sys/module/suspend/parameters/pm_test_delay", "0");
	file_write("/sys/power/pm_test", "devices");
	file_write("/sys/power/state", "freeze");
}

static void jobs_survive_a_suspend(void **state)
{
	int running = hold_device(rig.node);
	int queued = submit_op(rig.node, &rig.op, ACCEL);

	control_set("slow", STEP_MS);
	suspend_and_resume();

	assert_int_equal(fence_wait(running), 0);
	assert_int_equal(fence_wait(queued), 0);
	assert_pair_done(&rig);
	assert_int_equal(node_counters(rig.node).resets, 0);
}

static void a_suspend_does_not_wait_for_a_long_job(void **state)
{
	struct hog hog;

	/* With bounce buffers, nothing shows that a job has begun. */
	skip_unless(!bounce_is_forced(), "all DMA bounces");
	hog = hog_start(&largest_window, NOBODY);
	suspend_and_resume();

	assert_pair_runs(&rig, ACCEL);
	assert_int_equal(fence_status(hog.fence), FENCE_PENDING);
	child_kill(hog.pid);
	assert_int_equal(fence_wait(hog.fence), -EOWNERDEAD);
}

static void an_idle_device_works_after_a_suspend(void **state)
{
	sleep_ms(IDLE_MS);
	suspend_and_resume();
	assert_pair_runs(&rig, ACCEL);
	assert_int_equal(node_counters(rig.node).resets, 0);
}

/* Keeps this program's files open after it has ended. */
static void leave_a_keeper(void)
{
	if (must(fork()))
		return;
	closefrom(0);
	pause();
}

static int prepare(void **state)
{
	machine_reset();
	device_rebind();
	must(mlockall(MCL_CURRENT));
	leave_a_keeper();
	return rig_setup(state);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(jobs_survive_a_suspend),
		cmocka_unit_test(a_suspend_does_not_wait_for_a_long_job),
		cmocka_unit_test(an_idle_device_works_after_a_suspend),
	};

	return cmocka_run_group_tests(tests, prepare, NULL);
}
