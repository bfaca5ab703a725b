// SPDX-License-Identifier: MIT
/* The order of jobs: explicit and implicit fences, errors, and taking turns. */
#include <linux/dma-buf.h>
#include <linux/sync_file.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <xf86drm.h>

#include "exporter.h"
#include "rig.h"

/* Above 32 bits, where a point that is cut short would show. */
#define POINT (BIT_ULL(32) + 5)
#define CHAIN 12
/* Time for several signals of interrupt_calls(). */
#define SIGNALS_MS 200
#define USERS 3
#define TURNS 32

/* Returns the fence of the rig's job, run after @wait. */
static int submit_after(const struct drm_tinycv_sync *wait, u32 flags)
{
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, rig_engine);

	args.waits = array_of(wait);
	args.flags = flags;
	return submit(rig.node, &args);
}

/* A syncobj of the rig's file, with @fence at @point. */
static struct drm_tinycv_sync sync_of(int fence, u64 point)
{
	u32 binary = syncobj_new(rig.node, fence), timeline;

	if (!point)
		return (struct drm_tinycv_sync){ .handle = binary };

	timeline = syncobj_new(rig.node, -1);
	must(drmSyncobjTransfer(rig.node, timeline, point, binary, 0, 0));
	return (struct drm_tinycv_sync){ .handle = timeline, .point = point };
}

/*
 * Queues a job in another file, behind a hold. The rig's turn comes before it,
 * so only a dependency can make the rig's job the later one.
 */
static int queue_elsewhere(const struct pair *other)
{
	hold_device(other->node);
	return submit_op(other->node, &other->op, ACCEL);
}

static void assert_waits_for(u64 point)
{
	struct pair other = pair_new(node_open(ACCEL_DRIVER));
	int first = queue_elsewhere(&other), second;
	struct drm_tinycv_sync wait = sync_of(first, point);

	hold_release_soon();
	second = submit_after(&wait, DRM_TINYCV_SUBMIT_FENCE);
	assert_int_equal(fence_wait(second), 0);
	assert_int_equal(fence_status(first), 0);
	assert_true(fence_time_ns(first) <= fence_time_ns(second));
	assert_pair_done(&rig);
}

static void a_job_waits_for_a_binary_syncobj(void **state)
{
	assert_waits_for(0);
}

static void a_job_waits_for_a_timeline_point(void **state)
{
	assert_waits_for(POINT);
}

static void syncobjs_signal_when_the_job_ends(void **state)
{
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, rig_engine);
	struct drm_tinycv_sync signals[] = {
		{ .handle = syncobj_new(rig.node, -1) },
		{ .handle = syncobj_new(rig.node, -1), .point = POINT },
	};
	int fence;

	args.flags = 0;
	args.signals = array_of(signals);
	args.signals.count = ARRAY_SIZE(signals);
	hold_device(rig.node);
	assert_int_equal(submit(rig.node, &args), -1);

	fence = syncobj_fence(rig.node, signals[0].handle);
	if (rig_engine == ACCEL) {
		assert_int_equal(fence_status(fence), FENCE_PENDING);
		assert_int_equal(syncobj_point(rig.node, signals[1].handle), 0);
		hold_release();
		fence_wait(fence);
	}
	assert_int_equal(fence_status(fence), 0);
	assert_int_equal(syncobj_point(rig.node, signals[1].handle), POINT);
	assert_pair_done(&rig);
}

static void a_fence_comes_if_it_is_needed(void **state)
{
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, CPU);

	args.flags = DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED;
	assert_int_equal(submit(rig.node, &args), -1);
	assert_pair_done(&rig);

	hold_device(rig.node);
	args.engine = ACCEL;
	assert_int_equal(fcntl(submit(rig.node, &args), F_GETFD), FD_CLOEXEC);
}

static void sources_get_read_fences_and_destinations_write_fences(void **state)
{
	int src = buffer_export(rig.node, &rig.src, DRM_RDWR);
	int dst = buffer_export(rig.node, &rig.dst, DRM_RDWR);
	int readers, writers;

	hold_device(rig.node);
	submit_op(rig.node, &rig.op, ACCEL);
	readers = dmabuf_fence(src, DMA_BUF_SYNC_WRITE);
	writers = dmabuf_fence(dst, DMA_BUF_SYNC_READ);

	assert_int_equal(fence_status(dmabuf_fence(src, DMA_BUF_SYNC_READ)), 0);
	assert_int_equal(fence_status(readers), FENCE_PENDING);
	assert_int_equal(fence_status(writers), FENCE_PENDING);
	hold_release();
	assert_int_equal(fence_wait(writers), 0);
	assert_pair_done(&rig);
}

/* The rig's view of a buffer of @other. */
static u32 shared(const struct pair *other, const struct buffer *buffer)
{
	int dmabuf = buffer_export(other->node, buffer, DRM_RDWR);

	return buffer_import(rig.node, dmabuf).handle;
}

static void a_reader_waits_for_the_writer(void **state)
{
	struct pair other = pair_new(node_open(ACCEL_DRIVER));

	rig.op.src.planes[0].handle = shared(&other, &other.dst);
	queue_elsewhere(&other);
	hold_release_soon();
	assert_int_equal(run_op(rig.node, &rig.op, rig_engine), 0);
	assert_rotated(rig.dst.map, other.src.map, PAGE, 2);
}

static void a_writer_waits_for_readers(void **state)
{
	struct pair other = pair_new(node_open(ACCEL_DRIVER));
	u8 before[PAGE];
	int reader;

	memcpy(before, other.src.map, PAGE);
	rig.op.dst.planes[0].handle = shared(&other, &other.src);
	reader = queue_elsewhere(&other);
	hold_release_soon();
	assert_int_equal(run_op(rig.node, &rig.op, rig_engine), 0);
	assert_int_equal(fence_status(reader), 0);
	assert_rotated(other.dst.map, before, PAGE, 1);
}

static void a_reader_does_not_wait_for_readers(void **state)
{
	struct gate gate = gate_new();

	dmabuf_add_fence(buffer_export(rig.node, &rig.src, DRM_RDWR),
			 DMA_BUF_SYNC_READ, gate.fence);
	interrupt_calls(true);
	assert_pair_runs(&rig, rig_engine);
}

static void another_drivers_fence_holds_one_file_only(void **state)
{
	struct pair other = pair_new(node_open(ACCEL_DRIVER));
	struct gate gate = gate_new();
	int fence;

	dmabuf_add_fence(buffer_export(rig.node, &rig.src, DRM_RDWR),
			 DMA_BUF_SYNC_WRITE, gate.fence);
	fence = submit_op(rig.node, &rig.op, ACCEL);
	assert_pair_runs(&other, ACCEL);
	assert_int_equal(fence_status(fence), FENCE_PENDING);

	fill_noise(&rig.src);
	gate_open(&gate);
	assert_int_equal(fence_wait(fence), 0);
	assert_pair_done(&rig);
}

static int failed_fence(void)
{
	struct pair other = pair_new(node_open(ACCEL_DRIVER));
	int fence;

	control_set("fault", 1);
	fence = submit_op(other.node, &other.op, ACCEL);
	assert_int_equal(fence_wait(fence), -EIO);
	return fence;
}

static void an_error_passes_down_binary_fences(void **state)
{
	int fence = failed_fence();

	for (u32 step = 0; step < 2; step++) {
		struct drm_tinycv_sync wait = sync_of(fence, 0);

		fence = submit_after(&wait, DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED);
		assert_int_equal(fence_wait(fence), -ECANCELED);
		assert_blank(rig.dst.map, PAGE);
	}
	/* Its buffers now carry a failed fence, which gives order alone. */
	assert_pair_runs(&rig, rig_engine);
}

static void a_timeline_passes_no_error(void **state)
{
	struct drm_tinycv_sync wait = sync_of(failed_fence(), 1);

	assert_int_equal(fence_wait(submit_after(&wait,
						 DRM_TINYCV_SUBMIT_FENCE)),
			 0);
	assert_pair_done(&rig);
}

/* Closing a timeline fails its fences. */
static void an_error_passes_from_part_of_a_merged_fence(void **state)
{
	struct gate good = gate_new(), bad = gate_new();
	struct sync_merge_data merged = { .fd2 = bad.fence };
	struct drm_tinycv_sync wait;

	must(ioctl(good.fence, SYNC_IOC_MERGE, &merged));
	wait = sync_of(merged.fence, 0);
	close(bad.timeline);
	gate_open(&good);
	assert_int_equal(fence_wait(submit_after(&wait,
						 DRM_TINYCV_SUBMIT_FENCE)),
			 -ECANCELED);
	assert_blank(rig.dst.map, PAGE);
}

/* Queued while nothing can run, and never looked at until the end. */
static void a_chain_needs_no_round_trip(void **state)
{
	struct drm_tinycv_sync sync = sync_of(hold_device(rig.node), 0);
	struct drm_tinycv_op ops[] = {
		rig.op,
		rotation(rig.dst.handle, rig.src.handle, PAGE),
	};
	u8 before[PAGE];
	int fence = -1;

	memcpy(before, rig.src.map, PAGE);
	for (u32 i = 0; i < CHAIN; i++) {
		struct drm_tinycv_submit args =
			submit_of(&ops[i % 2], 1, ACCEL);

		args.flags |= DRM_TINYCV_SUBMIT_NONBLOCK;
		args.waits = array_of(&sync);
		args.signals = array_of(&sync);
		fence = submit(rig.node, &args);
	}
	assert_blank(rig.dst.map, PAGE);
	hold_release();
	assert_int_equal(fence_wait(fence), 0);
	assert_rotated(rig.src.map, before, PAGE, CHAIN);
}

static void nonblock_never_computes(void **state)
{
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, CPU);

	args.flags |= DRM_TINYCV_SUBMIT_NONBLOCK;
	assert_refused(rig.node, &args, -EWOULDBLOCK, 0, "");
	assert_blank(rig.dst.map, PAGE);
}

static void an_interrupted_cpu_job_can_be_repeated(void **state)
{
	struct drm_tinycv_sync wait = sync_of(hold_device(rig.node), 0);
	struct drm_tinycv_sync signal = { syncobj_new(rig.node, -1), 0, 1 };
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, CPU);

	args.waits = array_of(&wait);
	args.signals = array_of(&signal);
	interrupt_calls(true);
	assert_refused(rig.node, &args, -EINTR, 0, "");
	interrupt_calls(false);

	/* It has left no fence and no lock behind. */
	assert_blank(rig.dst.map, PAGE);
	assert_int_equal(syncobj_point(rig.node, signal.handle), 0);
	assert_int_equal(try_access(rig.node, rig.dst.handle, ACCESS_BOTH, 0),
			 0);

	hold_release();
	assert_int_equal(fence_status(submit(rig.node, &args)), 0);
	assert_pair_done(&rig);
}

/* Else a steady timer would keep a long job from ever ending. */
static void a_signal_does_not_stop_a_cpu_job_that_has_begun(void **state)
{
	struct buffer src = buffer_new(rig.node, MIB / 2);
	struct buffer dst = buffer_new(rig.node, MIB / 2);
	static struct drm_tinycv_op ops[TCV_MAX_OPS / 8];
	struct drm_tinycv_submit args = submit_of(ops, ARRAY_SIZE(ops), CPU);
	s64 end;

	for (size_t i = 0; i < ARRAY_SIZE(ops); i++)
		ops[i] = rotation(src.handle, dst.handle, src.size);
	fill_noise(&src);

	/* On a fast machine, one job ends before the first signal. */
	args.flags = 0;
	interrupt_calls(true);
	end = now_ns() + SIGNALS_MS * NS_PER_MS;
	do {
		submit(rig.node, &args);
	} while (now_ns() < end);
	assert_rotated(dst.map, src.map, src.size, 1);
}

static void a_busy_client_does_not_starve_another(void **state)
{
	struct pair busy = pair_new(node_open(ACCEL_DRIVER));
	int fences[CHAIN], late;

	hold_device(busy.node);
	for (u32 i = 0; i < CHAIN; i++)
		fences[i] = submit_op(busy.node, &busy.op, ACCEL);
	late = submit_op(rig.node, &rig.op, ACCEL);
	hold_release();

	assert_int_equal(fence_wait(fences[CHAIN - 1]), 0);
	assert_int_equal(fence_status(late), 0);
	assert_true(fence_time_ns(late) <= fence_time_ns(fences[1]));
}

/* Queues TURNS jobs for @uid, spread evenly over @files files. */
static void queue_for_user(uid_t uid, u32 files, int fences[TURNS])
{
	for (u32 file = 0; file < files; file++) {
		struct pair pair = pair_new(node_open_as(ACCEL_DRIVER, uid));

		for (u32 turn = file; turn < TURNS; turn += files)
			fences[turn] = submit_op(pair.node, &pair.op, ACCEL);
	}
}

static void users_take_turns_and_then_their_files(void **state)
{
	static const u32 files[USERS] = { TURNS / 2, 4, 1 };
	int fences[USERS][TURNS];
	s64 latest = 0;

	hold_device(rig.node);
	for (u32 user = 0; user < USERS; user++)
		queue_for_user(NOBODY - user, files[user], fences[user]);
	hold_release();

	for (u32 turn = 0; turn < TURNS; turn++) {
		for (u32 user = 0; user < USERS; user++) {
			int fence = fences[user][turn];

			assert_int_equal(fence_wait(fence), 0);
			if (fence_time_ns(fence) < latest)
				fail_msg("job %u of user %u ran out of turn",
					 turn, user);
			latest = fence_time_ns(fence);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST_ON_BOTH(a_job_waits_for_a_binary_syncobj),
		RIG_TEST_ON_BOTH(a_job_waits_for_a_timeline_point),
		RIG_TEST_ON_BOTH(syncobjs_signal_when_the_job_ends),
		RIG_TEST(a_fence_comes_if_it_is_needed),
		RIG_TEST(sources_get_read_fences_and_destinations_write_fences),
		RIG_TEST_ON_BOTH(a_reader_waits_for_the_writer),
		RIG_TEST_ON_BOTH(a_writer_waits_for_readers),
		RIG_TEST_ON_BOTH(a_reader_does_not_wait_for_readers),
		RIG_TEST(another_drivers_fence_holds_one_file_only),
		RIG_TEST_ON_BOTH(an_error_passes_down_binary_fences),
		RIG_TEST_ON_BOTH(a_timeline_passes_no_error),
		RIG_TEST_ON_BOTH(an_error_passes_from_part_of_a_merged_fence),
		RIG_TEST(a_chain_needs_no_round_trip),
		RIG_TEST(nonblock_never_computes),
		RIG_TEST(an_interrupted_cpu_job_can_be_repeated),
		RIG_TEST(a_signal_does_not_stop_a_cpu_job_that_has_begun),
		RIG_TEST(a_busy_client_does_not_starve_another),
		RIG_TEST(users_take_turns_and_then_their_files),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
