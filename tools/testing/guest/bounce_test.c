// SPDX-License-Identifier: MIT
/*
 * DMA through bounce buffers, with swiotlb=force, and around them, with a 32-bit
 * device and memory above 4 GiB. In any other guest the same has to hold.
 */
#include "exporter.h"
#include "rig.h"

#define BOUNCE_SLOTS DEBUGFS "swiotlb/io_tlb_used"
#define BOUNCE_POOL DEBUGFS "swiotlb/io_tlb_nslabs"
#define SLOT (2 * KIB)
#define ROW (SIDE / 2)
#define STEP_MS 100

static bool misses_high_memory(void)
{
	return bounce_is_forced() || control_pending("dma-bits");
}

static u64 slots_in_use(void)
{
	return misses_high_memory() ? file_number(BOUNCE_SLOTS, "") : 0;
}

static struct pair large_pair(int node, size_t size)
{
	struct pair pair = { .node = node };

	pair.src = buffer_new(node, size);
	pair.dst = buffer_new(node, size);
	pair.op = rotation(pair.src.handle, pair.dst.handle, size);
	return pair;
}

static void a_large_job_gives_the_right_bytes(void **state)
{
	struct pair pair = large_pair(rig.node, MIB + PAGE);
	u64 slots = slots_in_use();

	assert_pair_runs(&pair, ACCEL);
	assert_pair_runs(&pair, CPU);
	assert_pair_runs(&pair, ACCEL);
	assert_int_equal(slots_in_use() > slots + MIB / SLOT,
			 bounce_is_forced());
}

/* The CPU keeps changing every byte that @written leaves out. */
static void assert_spares_the_rest(const struct drm_tinycv_op *op,
				   bool (*written)(size_t at))
{
	int fence, status;
	u8 value = 0;

	skip_unless(dma_is_coherent(), "the CPU and the job would share lines");
	control_set("slow", STEP_MS);
	fence = submit_op(rig.node, op, ACCEL);
	do {
		status = fence_status(fence);
		for (size_t at = 0; at < PAGE; at++) {
			if (written(at))
				continue;
			assert_int_equal(rig.dst.map[at], BLANK ^ value);
			rig.dst.map[at] = BLANK ^ (value % 255 + 1);
		}
		value = value % 255 + 1;
		sleep_ms(1);
	} while (status == FENCE_PENDING);
	assert_int_equal(status, 0);

	/* Nor may the unmapping copy anything back. */
	device_rebind();
	for (size_t at = 0; at < PAGE; at++) {
		if (!written(at))
			assert_int_equal(rig.dst.map[at], BLANK ^ value);
	}
}

static bool in_window(size_t at)
{
	return at % SIDE - 3 < ROW && at / SIDE - 1 < ROW;
}

static void bytes_between_rows_are_never_overwritten(void **state)
{
	struct drm_tinycv_op op = rig.op;

	op.src.width = ROW;
	op.src.height = ROW;
	op.dst.width = ROW;
	op.dst.height = ROW;
	op.dst.planes[0].offset = SIDE + 3;
	assert_spares_the_rest(&op, in_window);
	assert_rotated(rig.dst.map + SIDE + 3, rig.src.map, ROW, 1);
}

static bool in_border(size_t at)
{
	return at % SIDE - 1 >= SIDE - 2 || at / SIDE - 1 >= SIDE - 2;
}

static void a_border_in_place_never_overwrites_the_inside(void **state)
{
	struct drm_tinycv_op op = {
		.kind = DRM_TINYCV_OP_BORDER,
		.dst = rig.op.dst,
		.border = { .flags = DRM_TINYCV_BORDER_IN_PLACE,
			    .size = { 1, 1, 1, 1 },
			    .value = { 7 } },
	};

	assert_spares_the_rest(&op, in_border);
	for (size_t at = 0; at < PAGE; at++)
		assert_true(!in_border(at) || rig.dst.map[at] == 7);
}

/* Where it would bounce, the accelerator refuses it and auto takes the CPU. */
static void assert_runs_unless_bounced(const struct pair *pair, bool bounced,
				       const char *field, int cause)
{
	struct drm_tinycv_submit args = submit_of(&pair->op, 1, ACCEL);

	if (bounced) {
		assert_refused(pair->node, &args, -ENXIO,
			       DRM_TINYCV_REASON_UNMAPPABLE, field);
		assert_int_equal(args.refusal.value, cause);
	}
	fill_noise(&pair->src);
	args.engine = AUTO;
	assert_int_equal(fence_wait(submit(pair->node, &args)), 0);
	assert_int_equal(args.engine_used, bounced ? CPU : ACCEL);
	assert_pair_done(pair);
}

/* The kernel hands out high pages first, so these lie above 4 GiB. */
static void an_import_is_never_bounced(void **state)
{
	rig.dst = buffer_import(rig.node, heap_dmabuf(2 * MIB, O_RDWR));
	rig.op.dst.planes[0].handle = rig.dst.handle;
	assert_runs_unless_bounced(&rig, misses_high_memory(),
				   "dst.planes[0].handle", EOPNOTSUPP);
}

/* Each of its pages fits a bounce buffer. */
static void nor_is_a_small_one(void **state)
{
	rig.dst = buffer_import(rig.node, heap_dmabuf(PAGE, O_RDWR));
	rig.op.dst.planes[0].handle = rig.dst.handle;
	assert_runs_unless_bounced(&rig, misses_high_memory(),
				   "dst.planes[0].handle", EOPNOTSUPP);
}

/* To the next node, a buffer of this one is an import in low memory. */
static void an_import_within_reach_runs(void **state)
{
	int dmabuf = buffer_export(rig.node, &rig.dst, DRM_RDWR);

	device_rebind();
	rig = pair_new(node_open(ACCEL_DRIVER));
	rig.dst = buffer_import(rig.node, dmabuf);
	rig.op.dst.planes[0].handle = rig.dst.handle;
	assert_runs_unless_bounced(&rig, bounce_is_forced(),
				   "dst.planes[0].handle", EOPNOTSUPP);
}

static void the_bounce_pool_is_not_used_up(void **state)
{
	int log = log_open();

	param_set("max_bounce_mb", 1);
	rig.dst = buffer_new(rig.node, MIB);
	rig.op.dst.planes[0].handle = rig.dst.handle;
	assert_runs_unless_bounced(&rig, bounce_is_forced(),
				   "dst.planes[0].handle", ENOSPC);
	assert_log_is_quiet(log);
}

/* Another user's job, whose buffers and their lists are all that may be mapped. */
static struct pair greedy_pair(void)
{
	param_set("max_bounce_mb", 1);
	return large_pair(node_open_as(ACCEL_DRIVER, NOBODY), MIB / 2 - PAGE);
}

static void idle_mappings_give_way(void **state)
{
	struct pair greedy = greedy_pair();

	for (u32 i = 0; i < 2; i++) {
		assert_pair_runs(&greedy, ACCEL);
		assert_pair_runs(&rig, ACCEL);
		assert_pair_done(&greedy);
	}
}

static void the_mappings_of_a_queued_job_stay(void **state)
{
	struct pair greedy = greedy_pair();
	struct drm_tinycv_submit args = submit_of(&greedy.op, 1, ACCEL);
	struct gate gate = gate_new();
	struct drm_tinycv_sync wait = {
		.handle = syncobj_new(greedy.node, gate.fence),
	};

	fill_noise(&greedy.src);
	args.waits = array_of(&wait);
	submit(greedy.node, &args);
	assert_runs_unless_bounced(&rig, bounce_is_forced(),
				   "src.planes[0].handle", ENOSPC);

	gate_open(&gate);
	assert_int_equal(fence_wait(args.fence_fd), 0);
	assert_pair_done(&greedy);
	assert_pair_runs(&rig, ACCEL);
}

static void idle_mappings_give_way_when_the_kernels_pool_is_full(void **state)
{
	size_t pool;

	skip_unless(bounce_is_forced(), "not all DMA bounces in this guest");
	pool = file_number(BOUNCE_POOL, "") * SLOT;
	param_set("max_bounce_mb", 2 * pool / MIB);
	for (u32 i = 0; i < 5; i++) {
		u32 *handle = &rig.op.dst.planes[0].handle;

		assert_int_equal(try_create(rig.node, pool / 4, handle), 0);
		assert_int_equal(run_op(rig.node, &rig.op, ACCEL), 0);
	}
}

/* More than the 16 MiB of coherent memory that --accel dt has could describe. */
static void lists_take_no_coherent_memory(void **state)
{
	static struct drm_tinycv_op ops[TCV_MAX_OPS];
	struct drm_tinycv_submit args = submit_of(ops, TCV_MAX_OPS, ACCEL);

	for (u32 buffers = 0; buffers < 16 * MIB / PAGE;) {
		for (u32 i = 0; i < TCV_MAX_OPS; i++, buffers += 2) {
			u32 from, to;

			assert_int_equal(try_create(rig.node, PAGE, &from), 0);
			assert_int_equal(try_create(rig.node, PAGE, &to), 0);
			ops[i] = rotation(from, to, SIDE);
		}
		assert_int_equal(fence_finish(submit(rig.node, &args)), 0);
	}
	assert_pair_runs(&rig, ACCEL);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_large_job_gives_the_right_bytes),
		RIG_TEST(bytes_between_rows_are_never_overwritten),
		RIG_TEST(a_border_in_place_never_overwrites_the_inside),
		RIG_TEST(an_import_is_never_bounced),
		RIG_TEST(nor_is_a_small_one),
		RIG_TEST(an_import_within_reach_runs),
		RIG_TEST(the_bounce_pool_is_not_used_up),
		RIG_TEST(lists_take_no_coherent_memory),
		RIG_TEST(idle_mappings_give_way),
		RIG_TEST(the_mappings_of_a_queued_job_stay),
		RIG_TEST(idle_mappings_give_way_when_the_kernels_pool_is_full),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
