// SPDX-License-Identifier: MIT
/* A long job runs in turns, so that it keeps nobody waiting for long. */
#include <unistd.h>

#include "hog.h"

/* The longest wait for one other user. */
#define MOST_CYCLES 10000000

/* Rows this short take the core about 30 cycles each. */
#define ROW_BYTES 4
#define ROWS 16000
#define IMAGES 3
#define ROWS_BYTES (ROW_BYTES * ROWS * IMAGES)

/*
 * The counter lags by up to a turn. So a difference of two readings also has all of
 * the turn in which the first was taken.
 */
static u64 busy_cycles(void)
{
	return node_counters(rig.node).busy_cycles;
}

/* As fence_wait(), but patient for each turn, since the simulation may be slow. */
static int wait_while_busy(int fence)
{
	while (fence_status(fence) == FENCE_PENDING) {
		u64 seen = busy_cycles();

		wait_until(busy_cycles() != seen ||
			   fence_status(fence) != FENCE_PENDING);
	}
	return fence_status(fence);
}

static void assert_core_is_shared(const struct window *window)
{
	struct buffer large = buffer_new(rig.node, 4 * PAGE);
	struct drm_tinycv_op resize = rig.op;
	u64 before = busy_cycles(), waited, killed;
	u64 resets = node_counters(rig.node).resets;
	struct hog hog = hog_start(window, NOBODY);

	resize.kind = DRM_TINYCV_OP_RESIZE;
	resize.rotl.bits = 0;
	resize.src.planes[0].handle = large.handle;
	resize.src.planes[0].stride = 2 * SIDE;
	resize.src.width = 2 * SIDE;
	resize.src.height = 2 * SIDE;
	memset(large.map, 7, large.size);

	assert_int_equal(run_op(rig.node, &resize, ACCEL), 0);
	waited = busy_cycles() - before;
	assert_int_equal(rig.dst.map[PAGE - 1], 7);
	assert_int_equal(fence_status(hog.fence), FENCE_PENDING);

	child_kill(hog.pid);
	assert_int_equal(fence_wait(hog.fence), -EOWNERDEAD);
	killed = busy_cycles() - before - waited;

	print_message("# cycles: %llu to the resize's end\n", waited);
	print_message("# cycles: %llu from there to the hog's\n", killed);
	assert_in_range(waited, 1, MOST_CYCLES);
	assert_in_range(killed, 0, MOST_CYCLES);
	assert_pair_runs(&rig, ACCEL);
	assert_int_equal(node_counters(rig.node).resets, resets);
}

static void the_largest_window_shares_the_core(void **state)
{
	assert_core_is_shared(&largest_window);
}

static void the_widest_window_shares_the_core(void **state)
{
	assert_core_is_shared(&widest_window);
}

static void a_row_longer_than_that_is_declined(void **state)
{
	struct window window = { 255, 16, 255, 65 };
	size_t bytes = window_src_bytes(&window);
	struct drm_tinycv_op op = window_op(&window,
					    buffer_new(rig.node, bytes).handle,
					    buffer_new(rig.node, bytes).handle);
	struct drm_tinycv_submit args = submit_of(&op, 1, ACCEL);

	assert_refused(rig.node, &args, -EOPNOTSUPP,
		       DRM_TINYCV_REASON_UNSUPPORTED, "pool.kernel_y");
	assert_int_equal(args.refusal.limit, 64);
}

/*
 * A rotation, a pooling and a resampling, each longer than a turn, and what they
 * should give.
 */
struct long_pair {
	int fence;
	struct buffer got, want;
};

static struct long_pair submit_long_pair(uid_t uid, u32 bits)
{
	static const struct window window = { 80, 1, 41, 41 };
	int node = node_open_as(ACCEL_DRIVER, uid);
	struct buffer src = buffer_new(node, ROWS_BYTES);
	struct long_pair pair = {
		.got = blank_new(node, ROWS_BYTES + 2 * PAGE),
		.want = blank_new(node, ROWS_BYTES + 2 * PAGE),
	};

	fill_noise(&src);
	for (u32 engine = CPU; engine >= ACCEL; engine--) {
		u32 dst = engine == CPU ? pair.want.handle : pair.got.handle;
		struct drm_tinycv_op ops[] = {
			rotation(src.handle, dst, PAGE),
			window_op(&window, src.handle, dst),
			{ .kind = DRM_TINYCV_OP_RESIZE },
		};
		struct drm_tinycv_submit args = submit_of(ops, 3, engine);

		ops[0].rotl.bits = bits;
		ops[0].src.planes[0].stride = ROW_BYTES;
		ops[0].src.width = ROW_BYTES;
		ops[0].src.height = ROWS;
		ops[0].src.batch = IMAGES;
		ops[0].src.batch_stride = ROW_BYTES * ROWS;
		ops[0].dst = ops[0].src;
		ops[0].dst.planes[0].handle = dst;
		ops[1].pool.mode = DRM_TINYCV_POOL_AVG;
		ops[1].dst.planes[0].offset = ROWS_BYTES;
		ops[2].resize.filter = DRM_TINYCV_FILTER_BICUBIC;
		ops[2].src = ops[0].src;
		ops[2].dst = ops[0].dst;
		ops[2].dst.planes[0].offset = ROWS_BYTES + PAGE;
		ops[2].dst.height = PAGE / IMAGES / ROW_BYTES - bits;
		ops[2].dst.batch_stride = PAGE / IMAGES;
		pair.fence = submit(node, &args);
	}
	/* A job that outlives its file still gets its turns. */
	close(node);
	return pair;
}

/* The core keeps values, totals and steps between commands, and the engine weights. */
static void jobs_that_take_turns_give_the_right_bytes(void **state)
{
	u64 before = busy_cycles();
	struct long_pair pairs[] = { submit_long_pair(NOBODY, 1),
				     submit_long_pair(NOBODY - 1, 3) };

	for (size_t i = 0; i < ARRAY_SIZE(pairs); i++) {
		assert_int_equal(wait_while_busy(pairs[i].fence), 0);
		assert_memory_equal(pairs[i].got.map, pairs[i].want.map,
				    pairs[i].got.size);
		/* Each takes under 4 million, so the first shared the core. */
		assert_true(busy_cycles() - before > 5000000);
	}
}

static void a_reset_spares_a_job_between_its_turns(void **state)
{
	struct hog hogs[] = { hog_start(&largest_window, NOBODY),
			      hog_start(&largest_window, NOBODY - 1) };
	bool spared;

	control_set("fault", 1);
	wait_until(fence_status(hogs[0].fence) == -EIO ||
		   fence_status(hogs[1].fence) == -EIO);
	spared = fence_status(hogs[0].fence) == -EIO;

	assert_int_equal(fence_status(hogs[spared].fence), FENCE_PENDING);
	child_kill(hogs[0].pid);
	child_kill(hogs[1].pid);
	assert_int_equal(fence_wait(hogs[spared].fence), -EOWNERDEAD);
}

static void unbind_ends_a_job_between_its_turns(void **state)
{
	struct hog hogs[] = { hog_start(&largest_window, NOBODY),
			      hog_start(&largest_window, NOBODY - 1) };

	device_unbind();
	for (size_t i = 0; i < ARRAY_SIZE(hogs); i++) {
		assert_int_equal(fence_status(hogs[i].fence), -ENODEV);
		child_kill(hogs[i].pid);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(the_largest_window_shares_the_core),
		RIG_TEST(the_widest_window_shares_the_core),
		RIG_TEST(a_row_longer_than_that_is_declined),
		RIG_TEST(jobs_that_take_turns_give_the_right_bytes),
		RIG_TEST(a_reset_spares_a_job_between_its_turns),
		RIG_TEST(unbind_ends_a_job_between_its_turns),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
