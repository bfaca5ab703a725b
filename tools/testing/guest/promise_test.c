// SPDX-License-Identifier: MIT
/* What the driver copies, charges and logs, and the limits that it reports. */
#include <sys/stat.h>
#include <unistd.h>

#include "rig.h"

#define GROUP "/sys/fs/cgroup/tinycv-jobs"
#define DRM_DEBUG "/sys/module/drm/parameters/debug"

#define QUEUED_JOBS 32
#define COLOURS 3

static void a_queued_job_ignores_changes_to_its_descriptors(void **state)
{
	u8 table[COLOURS][DRM_TINYCV_TABLE_ENTRIES];
	struct drm_tinycv_op op = rig.op;
	int fence;

	memset(op.params, 0, sizeof(op.params));
	op.kind = DRM_TINYCV_OP_LETTERBOX;
	op.src.width = SIDE / 4;
	op.src.channels = COLOURS;
	op.dst.width = op.src.width;
	op.dst.channels = COLOURS;
	op.letterbox.table = (uintptr_t)table;
	for (u32 i = 0; i < sizeof(table); i++)
		((u8 *)table)[i] = ~i;

	hold_device(rig.node);
	fence = submit_op(rig.node, &op, ACCEL);
	explicit_bzero(table, sizeof(table));
	explicit_bzero(&op, sizeof(op));
	assert_int_equal(fence_status(fence), FENCE_PENDING);
	hold_release();

	assert_int_equal(fence_wait(fence), 0);
	for (u32 i = 0; i < PAGE; i++) {
		bool in_row = i % SIDE < SIDE / 4 * COLOURS;

		assert_int_equal(rig.dst.map[i],
				 in_row ? (u8)~rig.src.map[i] : BLANK);
	}
}

static void in_a_new_cgroup(void (*body)(void *))
{
	file_write("/sys/fs/cgroup/cgroup.subtree_control", "+memory");
	/* A test that failed has left it behind. */
	rmdir(GROUP);
	must(mkdir(GROUP, 0755));
	child_succeeds(child_start(body, NULL));
	must(rmdir(GROUP));
}

static void queue_jobs(void *unused)
{
	static struct drm_tinycv_op ops[TCV_MAX_OPS];
	struct drm_tinycv_submit args = submit_of(ops, TCV_MAX_OPS, ACCEL);
	struct pair pair = pair_new(node_open(ACCEL_DRIVER));
	u64 before;

	for (u32 i = 0; i < TCV_MAX_OPS; i++)
		ops[i] = rotation(pair.src.handle, pair.dst.handle, SIDE);

	file_write(GROUP "/cgroup.procs", "0");
	before = file_number(GROUP "/memory.current", "");
	for (u32 i = 0; i < QUEUED_JOBS; i++)
		submit(pair.node, &args);
	assert_true(file_number(GROUP "/memory.current", "") >=
		    before + QUEUED_JOBS * sizeof(ops));
}

static void queued_jobs_are_charged_to_the_callers_cgroup(void **state)
{
	hold_device(rig.node);
	in_a_new_cgroup(queue_jobs);
	/* Running them all would take long. */
	device_unbind();
}

/* A blur keeps a row of sums, which is twice as large as this one-row image. */
static void blur_a_long_row(void *unused)
{
	static const u32 weights[] = { DRM_TINYCV_BLUR_UNIT,
				       DRM_TINYCV_BLUR_UNIT };
	int node = node_open(CPU_DRIVER);
	struct buffer src = buffer_new(node, MIB), dst = buffer_new(node, MIB);
	struct drm_tinycv_op op = {
		.kind = DRM_TINYCV_OP_BLUR,
		.src = { .planes[0] = { .handle = src.handle, .stride = MIB },
			 .batch = 1,
			 .width = TCV_MAX_SIZE,
			 .height = 1,
			 .channels = MIB / TCV_MAX_SIZE },
		.blur = { .weights = (uintptr_t)weights,
			  .kernel_x = 1,
			  .kernel_y = 1 },
	};

	op.dst = op.src;
	op.dst.planes[0].handle = dst.handle;

	file_write(GROUP "/cgroup.procs", "0");
	assert_true(file_number(GROUP "/memory.peak", "") < MIB);
	assert_int_equal(run_op(node, &op, CPU), 0);
	assert_true(file_number(GROUP "/memory.peak", "") >= 2 * MIB);
}

static void scratch_memory_is_charged_to_the_callers_cgroup(void **state)
{
	in_a_new_cgroup(blur_a_long_row);
}

static void the_limits_are_those_of_the_manual(void **state)
{
	struct drm_tinycv_limits limits = node_limits(rig.node);

	assert_int_equal(limits.size, 16384);
	assert_int_equal(limits.channels, 4096);
	assert_int_equal(limits.batch, BIT(20));
	assert_int_equal(limits.stride, BIT(30));
	assert_int_equal(limits.batch_stride, BIT_ULL(40));
	assert_int_equal(limits.window, 16384);
	assert_int_equal(limits.ops, 256);
	assert_int_equal(limits.syncs, 256);
	assert_int_equal(limits.work, BIT_ULL(37));
	assert_int_equal(limits.scratch_bytes, 65 * MIB);
	assert_int_equal(limits.buffer_bytes, 1024 * MIB);
}

static void a_user_gets_a_quarter_of_ram_by_default(void **state)
{
	u64 quarter = file_number("/proc/meminfo", "MemTotal:") * KIB / 4;
	u64 third = file_number("/proc/meminfo", "VmallocTotal:") * KIB / 3;

	assert_int_equal(node_limits(rig.node).user_bytes, min(quarter, third));
}

static void a_refusal_is_logged_only_on_request(void **state)
{
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, AUTO);
	int log = log_open(), err;

	rig.op.src.width = 0;
	assert_int_equal(try_submit(rig.node, &args), -EINVAL);
	assert_log_is_quiet(log);

	file_write(DRM_DEBUG, "2");
	err = try_submit(rig.node, &args);
	file_write(DRM_DEBUG, "0");
	assert_int_equal(err, -EINVAL);
	assert_logged(log, "refused src.width of element 0");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_queued_job_ignores_changes_to_its_descriptors),
		RIG_TEST(queued_jobs_are_charged_to_the_callers_cgroup),
		RIG_TEST(scratch_memory_is_charged_to_the_callers_cgroup),
		RIG_TEST(the_limits_are_those_of_the_manual),
		RIG_TEST(a_user_gets_a_quarter_of_ram_by_default),
		RIG_TEST(a_refusal_is_logged_only_on_request),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
