// SPDX-License-Identifier: MIT
/* Tracepoints, fdinfo and the counters. */
#include "rig.h"

#define HOLD_MS 100

static const char *engine_name(u32 engine)
{
	return engine == ACCEL ? "accel" : "cpu";
}

/* Finds an event of the rig's @job, and returns what follows it. */
static const char *find_event(const char *trace, const char *event, u64 client,
			      u32 job, int status)
{
	const char *start = text_of("tinycv_%s: client=%llu job=%u engine=%s ",
				    event, client, job,
				    engine_name(rig_engine));
	const char *end = text_of(" status=%d\n", status);
	const char *at = strstr(trace, start);

	if (!at) {
		fail_msg("no '%s' in:\n%s", start, trace);
		return trace;
	}
	at = strchr(at, '\n') + 1;
	assert_memory_equal(at - strlen(end), end, strlen(end));
	return at;
}

static void a_job_is_traced_from_submit_to_finish(void **state)
{
	u64 client = fdinfo_number(rig.node, "drm-client-id:");
	const char *trace;

	file_write(TRACING "trace", "");
	file_write(TRACING "events/tinycv/enable", "1");
	assert_pair_runs(&rig, rig_engine);
	if (rig_engine == ACCEL) {
		control_set("fault", 1);
		run_op(rig.node, &rig.op, ACCEL);
	}
	file_write(TRACING "events/tinycv/enable", "0");

	trace = file_read(TRACING "trace");
	trace = find_event(trace, "submit", client, 1, 0);
	trace = find_event(trace, "start", client, 1, 0);
	trace = find_event(trace, "finish", client, 1, 0);
	if (rig_engine == ACCEL)
		find_event(trace, "finish", client, 2, -EIO);
}

static void fdinfo_has_each_files_time_on_each_engine(void **state)
{
	int idle = node_open(ACCEL_DRIVER), fence;
	s64 start = now_ns();

	assert_pair_runs(&rig, CPU);
	assert_in_range(fdinfo_number(rig.node, "drm-engine-cpu:"), 1,
			now_ns() - start);
	assert_int_equal(fdinfo_number(rig.node, "drm-engine-accel:"), 0);

	fence = hold_device(rig.node);
	sleep_ms(HOLD_MS);
	hold_release();
	fence_wait(fence);
	assert_in_range(fdinfo_number(rig.node, "drm-engine-accel:"),
			HOLD_MS * NS_PER_MS, now_ns() - start);

	assert_int_equal(fdinfo_number(idle, "drm-engine-accel:"), 0);
	assert_int_equal(fdinfo_number(idle, "drm-engine-cpu:"), 0);
}

/* These sizes are all shown in KiB. */
static void fdinfo_has_the_files_memory(void **state)
{
	struct buffer more = buffer_new(rig.node, 3 * PAGE);

	assert_int_equal(fdinfo_number(rig.node, "drm-total-memory:"), 20);
	assert_int_equal(fdinfo_number(rig.node, "drm-resident-memory:"), 20);
	assert_int_equal(fdinfo_number(rig.node, "drm-shared-memory:"), 0);

	buffer_import(node_open(ACCEL_DRIVER),
		      buffer_export(rig.node, &rig.src, DRM_RDWR));
	buffer_close(rig.node, &more);
	assert_int_equal(fdinfo_number(rig.node, "drm-shared-memory:"), 4);
	assert_int_equal(fdinfo_number(rig.node, "drm-total-memory:"), 8);
}

static void the_counters_count_jobs_of_every_file(void **state)
{
	int watcher = node_open(ACCEL_DRIVER);
	struct drm_tinycv_counters want = node_counters(watcher), got;
	struct drm_tinycv_submit refused = submit_of(&rig.op, 0, AUTO);

	param_set("simd", false);
	assert_pair_runs(&rig, AUTO);
	assert_pair_runs(&rig, ACCEL);
	assert_pair_runs(&rig, CPU);
	assert_int_equal(try_submit(rig.node, &refused), -EINVAL);

	want.accel_jobs += 2;
	want.cpu_jobs += 1;
	want.interrupts += 2;
	got = node_counters(watcher);
	assert_true(got.busy_cycles > want.busy_cycles);
	want.busy_cycles = got.busy_cycles;
	assert_memory_equal(&got, &want, sizeof(want));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST_ON_BOTH(a_job_is_traced_from_submit_to_finish),
		RIG_TEST(fdinfo_has_each_files_time_on_each_engine),
		RIG_TEST(fdinfo_has_the_files_memory),
		RIG_TEST(the_counters_count_jobs_of_every_file),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
