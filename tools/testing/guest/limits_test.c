// SPDX-License-Identifier: MIT
/* What one user can take: memory, places in the queue, and the CPU. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "exporter.h"
#include "rig.h"

#define GROUP "/sys/fs/cgroup/tinycv"

#define ALLOWANCE_MB 32

#define KILL_BYTES MIB
#define KILL_PAGES (KILL_BYTES / PAGE)

static void memory_is_limited_across_files_and_nodes(void **state)
{
	int second = node_open(ACCEL_DRIVER), third = node_open(CPU_DRIVER);
	u32 handle;

	param_set("max_user_mb", 1);
	assert_int_equal(node_limits(rig.node).user_bytes, MIB);
	assert_int_equal(try_create(second, MIB - 2 * PAGE, &handle), 0);

	assert_int_equal(try_create(rig.node, 1, &handle), -EDQUOT);
	assert_int_equal(try_create(third, 1, &handle), -EDQUOT);
	assert_int_equal(try_import(third, udmabuf_dmabuf(PAGE), &handle),
			 -EDQUOT);
	close(second);
	assert_int_equal(try_create(third, MIB - 2 * PAGE, &handle), 0);
}

static void mappings_and_exports_count_after_close(void **state)
{
	int dmabuf = buffer_export(rig.node, &rig.src, DRM_RDWR);
	int node = node_open(ACCEL_DRIVER);
	u32 handle;

	buffer_close(rig.node, &rig.dst);
	param_set("max_user_mb", 1);
	assert_int_equal(try_create(node, MIB - PAGE, &handle), -EDQUOT);

	unmap_all();
	close(rig.node);
	assert_int_equal(try_create(node, MIB, &handle), -EDQUOT);
	close(dmabuf);
	wait_until(try_create(node, MIB, &handle) == 0);
}

/* MemFree leaves out the free pages that each CPU keeps, which can be megabytes. */
static s64 free_bytes(void)
{
	FILE *zones = fopen("/proc/zoneinfo", "re");
	char line[128];
	s64 pages = 0;

	assert_non_null(zones);
	file_write("/proc/sys/vm/stat_refresh", "1");
	while (fgets(line, sizeof(line), zones)) {
		const char *count = strstr(line, " count:");

		if (count)
			pages += strtol(count + strlen(" count:"), NULL, 10);
	}
	fclose(zones);
	return pages * PAGE + file_number("/proc/meminfo", "MemFree:") * KIB;
}

/* Returns how many it could create. Both engines map them, at a cost. */
static u32 use_new_pages(void)
{
	static struct drm_tinycv_op ops[TCV_MAX_OPS];
	u32 count = 0, handle;

	while (count < TCV_MAX_OPS && !try_create(rig.node, PAGE, &handle))
		ops[count++] = rotation(rig.src.handle, handle, SIDE);

	for (u32 engine = ACCEL; count && engine <= CPU; engine++) {
		struct drm_tinycv_submit args = submit_of(ops, count, engine);

		assert_int_equal(fence_finish(submit(rig.node, &args)), 0);
	}
	return count;
}

static void small_buffers_take_no_more_than_the_allowance(void **state)
{
	u32 pages = 0, more, handle;
	s64 before, taken;

	skip_unless(!kernel_is_debug(), "this kernel pads every allocation");
	param_set("max_user_mb", ALLOWANCE_MB);
	before = free_bytes();
	while ((more = use_new_pages()))
		pages += more;
	taken = before - free_bytes();
	print_message("# %u buffers took %lld KiB\n", pages, taken / 1024);

	assert_int_equal(try_create(rig.node, PAGE, &handle), -EDQUOT);
	assert_true(taken <= (s64)(ALLOWANCE_MB * MIB));
	/* Nor is the charge far above the cost. */
	assert_true(pages * PAGE > ALLOWANCE_MB * MIB / 4);
}

static void work_as_another_user(void *unused)
{
	struct drm_tinycv_submit args;
	struct pair pair;

	pair = pair_new(node_open_as(ACCEL_DRIVER, NOBODY));
	must(setuid(NOBODY));

	args = submit_of(&pair.op, 1, ACCEL);
	args.flags |= DRM_TINYCV_SUBMIT_NONBLOCK;
	submit(pair.node, &args);
	pair = pair_new(pair.node);
	assert_pair_runs(&pair, CPU);
}

static void one_user_does_not_use_up_anothers_share(void **state)
{
	u32 handle;

	hold_device(rig.node);
	param_set("max_user_jobs", 1);
	param_set("max_user_mb", 1);
	assert_int_equal(try_create(rig.node, MIB - 4 * PAGE, &handle), 0);
	child_succeeds(child_start(work_as_another_user, NULL));
}

static void queued_jobs_are_limited_across_files(void **state)
{
	struct pair other = pair_new(node_open(ACCEL_DRIVER));
	struct drm_tinycv_submit args = submit_of(&other.op, 1, ACCEL);

	param_set("max_user_jobs", 2);
	assert_int_equal(node_limits(rig.node).user_jobs, 2);
	hold_device(rig.node);
	submit_op(rig.node, &rig.op, ACCEL);
	close(rig.node);

	args.flags |= DRM_TINYCV_SUBMIT_NONBLOCK;
	assert_refused(other.node, &args, -EWOULDBLOCK, 0, "");

	args.flags = DRM_TINYCV_SUBMIT_FENCE;
	interrupt_calls(true);
	assert_refused(other.node, &args, -EINTR, 0, "");

	hold_release_soon();
	assert_int_equal(fence_wait(submit(other.node, &args)), 0);
	assert_pair_done(&other);
}

static void create_within_group(void *unused)
{
	int node = node_open(ACCEL_DRIVER);
	u32 handle;

	file_write(GROUP "/cgroup.procs", "0");
	assert_true(file_number(GROUP "/memory.current", "") < 2 * MIB);
	assert_int_equal(try_create(node, 4 * MIB, &handle), 0);
	assert_true(file_number(GROUP "/memory.current", "") >= 4 * MIB);
	close(node);
	wait_until(file_number(GROUP "/memory.current", "") < 2 * MIB);
}

static void buffers_are_charged_to_the_creators_cgroup(void **state)
{
	file_write("/sys/fs/cgroup/cgroup.subtree_control", "+memory");
	must(mkdir(GROUP, 0755));
	child_succeeds(child_start(create_within_group, NULL));
	must(rmdir(GROUP));
}

/* Each pass leaves another bit set in all of the destination. */
static void compute_for_long(void *argument)
{
	static struct drm_tinycv_op ops[TCV_MAX_OPS];
	struct drm_tinycv_submit args = submit_of(ops, TCV_MAX_OPS, CPU);

	for (u32 i = 0; i < TCV_MAX_OPS; i++) {
		ops[i] = rig.op;
		ops[i].rotl.bits = i;
	}
	submit(rig.node, &args);
	pause();
}

static void sample_pages(u8 *samples)
{
	for (size_t i = 0; i < KILL_PAGES; i++)
		samples[i] = rig.dst.map[i * PAGE];
}

/* Returns how long the job took to stop. */
static s64 kill_long_job(void)
{
	u64 failed = node_counters(rig.node).failed_jobs;
	u8 at_kill[KILL_PAGES], at_end[KILL_PAGES];
	size_t written = 0;
	s64 start, took;
	pid_t child;

	rig.src = buffer_new(rig.node, KILL_BYTES);
	rig.dst = buffer_new(rig.node, KILL_BYTES);
	rig.op = rotation(rig.src.handle, rig.dst.handle, KILL_BYTES);
	memset(rig.src.map, 1, KILL_BYTES);
	param_set("simd", false);

	/* The first look at each page faults it in, which takes time. */
	sample_pages(at_kill);
	rig.dst.map[0] = BLANK;
	child = child_start(compute_for_long, NULL);
	wait_until(rig.dst.map[0] != BLANK);

	start = now_ns();
	must(kill(child, SIGKILL));
	sample_pages(at_kill);
	wait_until(node_counters(rig.node).failed_jobs > failed);
	took = now_ns() - start;
	child_kill(child);

	/* Unlike the time, this does not depend on the host's load. */
	sample_pages(at_end);
	for (size_t i = 0; i < KILL_PAGES; i++)
		written += at_kill[i] != at_end[i];
	assert_in_range(written, 0, TCV_PIECE / PAGE + 1);
	return took;
}

static void sigkill_stops_a_cpu_job_within_a_piece(void **state)
{
	kill_long_job();
}

static void sigkill_stops_a_cpu_job_within_50_ms(void **state)
{
	skip_unless(clock_counts_instructions(),
		    "this guest's clock depends on the host's load");
	assert_in_range(kill_long_job(), 0, 50 * NS_PER_MS);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(memory_is_limited_across_files_and_nodes),
		RIG_TEST(mappings_and_exports_count_after_close),
		RIG_TEST(small_buffers_take_no_more_than_the_allowance),
		RIG_TEST(one_user_does_not_use_up_anothers_share),
		RIG_TEST(queued_jobs_are_limited_across_files),
		RIG_TEST(buffers_are_charged_to_the_creators_cgroup),
		RIG_TEST(sigkill_stops_a_cpu_job_within_a_piece),
		RIG_TEST(sigkill_stops_a_cpu_job_within_50_ms),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
