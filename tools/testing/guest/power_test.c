// SPDX-License-Identifier: MIT
/* Runtime power management of the platform device. */
#include <sys/mman.h>

#include "rig.h"

#define CLOCK_USERS DEBUGFS "clk/clock-accel/clk_enable_count"
/* As tools/vm/devicetree.py has it. */
#define RESET_PAGE 0x09030000
#define RESET_OFFSET 0x400
/* Well over the driver's delay. */
#define AUTOSUSPEND_MS 500

static bool is_suspended(void)
{
	return !strcmp(file_read(device_file("power/runtime_status")),
		       "suspended\n");
}

static void needs_runtime_pm(void)
{
	skip_unless(!device_is_pci(), "runtime PM needs the platform device");
}

static void an_idle_device_sleeps_and_a_job_wakes_it(void **state)
{
	needs_runtime_pm();
	for (u32 round = 0; round < 2; round++) {
		wait_until(is_suspended());
		assert_int_equal(file_number(CLOCK_USERS, ""), 0);

		assert_pair_runs(&rig, CPU);
		assert_true(is_suspended());
		assert_pair_runs(&rig, ACCEL);
	}
}

static void a_busy_device_stays_awake(void **state)
{
	int fence;

	needs_runtime_pm();
	fence = hold_device(rig.node);
	sleep_ms(AUTOSUSPEND_MS);
	assert_false(is_suspended());
	assert_int_equal(file_number(CLOCK_USERS, ""), 1);

	hold_release();
	assert_int_equal(fence_wait(fence), 0);
	wait_until(is_suspended());
}

static void the_reset_line_is_held_unless_the_device_is_awake(void **state)
{
	const u32 *line;
	int fence;

	needs_runtime_pm();
	skip_unless(kernel_is_debug(),
		    "this kernel hides a driver's registers");
	line = map_shared(must(open("/dev/mem", O_RDONLY | O_SYNC)), PAGE,
			  PROT_READ, RESET_PAGE) +
	       RESET_OFFSET;

	wait_until(is_suspended());
	assert_int_equal(*line, 1);
	fence = hold_device(rig.node);
	assert_int_equal(*line, 0);

	device_unbind();
	assert_int_equal(*line, 1);
	assert_int_equal(fence_wait(fence), -ENODEV);
}

static void failed_jobs_and_unbind_leave_it_able_to_sleep(void **state)
{
	needs_runtime_pm();
	control_set("fault", 1);
	assert_int_equal(run_op(rig.node, &rig.op, ACCEL), -EIO);
	wait_until(is_suspended());

	hold_device(rig.node);
	submit_op(rig.node, &rig.op, ACCEL);
	device_unbind();
	assert_int_equal(file_number(CLOCK_USERS, ""), 0);

	hold_release();
	device_rebind();
	wait_until(is_suspended());
	rig = pair_new(node_open(ACCEL_DRIVER));
	assert_pair_runs(&rig, ACCEL);
}

/* The bus detaches a power domain as soon as remove() has returned. */
static void it_is_stopped_within_remove(void **state)
{
	const char *trigger = TRACING "events/clk/clk_unprepare/trigger";
	int fence;

	needs_runtime_pm();
	fence = hold_device(rig.node);
	file_write(TRACING "trace", "");
	file_write(trigger, "stacktrace");
	device_unbind();
	file_write(trigger, "!stacktrace");

	assert_int_equal(fence_wait(fence), -ENODEV);
	assert_non_null(strstr(file_read(TRACING "trace"),
			       "tinycv_platform_remove"));
}

/* It never got the job, so it has nothing to write. */
static void a_device_that_does_not_wake_is_retired(void **state)
{
	needs_runtime_pm();
	wait_until(is_suspended());
	param_set("timeout_ms", 1);
	control_set("no-reset", 1);

	assert_int_equal(run_op(rig.node, &rig.op, ACCEL), -ENODEV);
	assert_blank(rig.dst.map, PAGE);
	assert_false(device_is_up());
	assert_pair_runs(&rig, AUTO);
	wait_until(is_suspended());
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(an_idle_device_sleeps_and_a_job_wakes_it),
		RIG_TEST(a_busy_device_stays_awake),
		RIG_TEST(the_reset_line_is_held_unless_the_device_is_awake),
		RIG_TEST(failed_jobs_and_unbind_leave_it_able_to_sleep),
		RIG_TEST(it_is_stopped_within_remove),
		RIG_TEST(a_device_that_does_not_wake_is_retired),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
