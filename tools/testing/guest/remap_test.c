// SPDX-License-Identifier: MIT
/* The positions of a remap, which are a second source of its job. */
#include "rig.h"

#define MAP_BYTES (PAGE * sizeof(struct drm_tinycv_position))
#define ONE_PIXEL 64

/* Rows of the large job, and how often the map has to change while one runs. */
#define ROWS 2048
#define RACES 3
#define INSIDE 0x11

static struct drm_tinycv_op remap_of(u32 positions)
{
	struct drm_tinycv_op op = { .kind = DRM_TINYCV_OP_WARP,
				    .src = rig.op.src,
				    .dst = rig.op.dst };

	op.warp.geometry = DRM_TINYCV_GEOMETRY_REMAP;
	op.warp.content.width = SIDE;
	op.warp.content.height = SIDE;
	op.warp.positions.handle = positions;
	op.warp.positions.stride = MAP_BYTES / SIDE;
	return op;
}

static struct buffer transposing_map(int node)
{
	struct buffer map = buffer_new(node, MAP_BYTES);
	struct drm_tinycv_position *at = (void *)map.map;

	for (int i = 0; i < SIDE * SIDE; i++)
		at[i] = (struct drm_tinycv_position){ i / SIDE * ONE_PIXEL,
						      i % SIDE * ONE_PIXEL };
	return map;
}

static void assert_transposed(void)
{
	for (int i = 0; i < SIDE * SIDE; i++)
		assert_int_equal(rig.dst.map[i],
				 rig.src.map[i % SIDE * SIDE + i / SIDE]);
}

static void refused(struct drm_tinycv_op op, u32 engine, int err, u32 reason,
		    const char *field)
{
	struct drm_tinycv_submit args = submit_of(&op, 1, engine);

	assert_refused(rig.node, &args, err, reason, field);
	assert_blank(rig.dst.map, PAGE);
}

static void the_accelerator_declines_and_auto_takes_the_cpu(void **state)
{
	struct drm_tinycv_op op = remap_of(transposing_map(rig.node).handle);
	struct drm_tinycv_submit args = submit_of(&op, 1, AUTO);

	refused(op, ACCEL, -EOPNOTSUPP, DRM_TINYCV_REASON_UNSUPPORTED, "kind");
	assert_int_equal(fence_finish(submit(rig.node, &args)), 0);
	assert_int_equal(args.engine_used, CPU);
	assert_transposed();
}

static void bad_positions_are_refused(void **state)
{
	struct buffer map = transposing_map(rig.node);
	struct drm_tinycv_op op = remap_of(map.handle);

	refused(remap_of(NO_HANDLE), CPU, -ENOENT, DRM_TINYCV_REASON_NOT_FOUND,
		"warp.positions.handle");
	op.warp.positions.offset = 1;
	refused(op, CPU, -EINVAL, DRM_TINYCV_REASON_OUT_OF_BOUNDS,
		"warp.positions");
	op.warp.positions.offset = 0;
	op.dst.planes[0].handle = map.handle;
	refused(op, CPU, -EINVAL, DRM_TINYCV_REASON_OVERLAP, "dst.planes[0]");
}

static void positions_may_be_a_read_only_import(void **state)
{
	int other = node_open(CPU_DRIVER);
	struct buffer map = transposing_map(other);
	int dmabuf = buffer_export(other, &map, 0);
	struct drm_tinycv_op op = remap_of(0);

	assert_int_equal(try_import(rig.node, dmabuf,
				    &op.warp.positions.handle),
			 0);
	assert_int_equal(run_op(rig.node, &op, CPU), 0);
	assert_transposed();
}

static void a_remap_waits_for_the_writer_of_its_positions(void **state)
{
	struct buffer made = transposing_map(rig.node);
	struct buffer map = blank_new(rig.node, MAP_BYTES);
	struct drm_tinycv_op copy =
		rotation(made.handle, map.handle, MAP_BYTES);
	struct drm_tinycv_op op = remap_of(map.handle);
	int writer;

	copy.rotl.bits = 0;
	hold_device(rig.node);
	writer = submit_op(rig.node, &copy, ACCEL);
	assert_int_equal(fence_status(writer), FENCE_PENDING);
	hold_release_soon();
	assert_int_equal(run_op(rig.node, &op, CPU), 0);
	assert_int_equal(fence_status(writer), 0);
	assert_transposed();
}

/* Every plane of every operation has a buffer of its own. */
static void a_job_has_room_for_all_of_its_buffers(void **state)
{
	struct drm_tinycv_op ops[4] = {};
	struct drm_tinycv_submit args = submit_of(ops, ARRAY_SIZE(ops), CPU);

	for (size_t i = 0; i < ARRAY_SIZE(ops); i++) {
		ops[i] = remap_of(transposing_map(rig.node).handle);
		ops[i].src.format = DRM_TINYCV_FORMAT_RGB_PLANAR;
		ops[i].src.channels = 0;
		ops[i].dst = ops[i].src;
		for (u32 p = 0; p < 2 * DRM_TINYCV_MAX_PLANES; p++)
			(p % 2 ? &ops[i].dst : &ops[i].src)
				->planes[p / 2] = (struct drm_tinycv_plane){
				.handle = blank_new(rig.node, PAGE).handle,
				.stride = SIDE,
			};
	}
	ops[3].src.planes[2].handle = rig.src.handle;
	ops[3].dst.planes[2].handle = rig.dst.handle;
	assert_int_equal(fence_finish(submit(rig.node, &args)), 0);
	assert_transposed();
}

static struct buffer changing;
static _Atomic u32 *passes;

/* Positions near the source's edges, and any bits at all. */
static void scribble(void *unused)
{
	struct tcv_random dice = { .seed = 1 };
	s32 *at = (void *)changing.map;

	for (;; ++*passes) {
		u32 noise = tcv_random_bits(&dice);

		for (size_t i = noise % 61; i < changing.size / sizeof(*at);
		     i += 61, noise = noise * 69069 + 1)
			at[i] = noise >> 31 ? (s32)(noise << 1) :
					      (s32)(noise >> 18) - 2048;
	}
}

/* The source lies between pages of BLANK, which a stray read would bring in. */
static void a_map_rewritten_under_a_job_stays_in_the_source(void **state)
{
	struct buffer src = blank_new(rig.node, 3 * PAGE);
	struct buffer dst = blank_new(rig.node, ROWS * SIDE);
	struct buffer want = buffer_new(rig.node, dst.size);
	struct drm_tinycv_op op;
	pid_t child;

	changing = buffer_new(rig.node, MAP_BYTES / SIDE * ROWS);
	passes = (void *)buffer_new(rig.node, PAGE).map;
	memset(src.map + PAGE, INSIDE, PAGE);
	memset(want.map, INSIDE, want.size);
	op = remap_of(changing.handle);
	op.src.planes[0].handle = src.handle;
	op.src.planes[0].offset = PAGE;
	op.dst.planes[0].handle = dst.handle;
	op.dst.height = ROWS;
	op.warp.content.height = ROWS;

	child = child_start(scribble, NULL);
	for (u32 races = 0; races < 4 * RACES;) {
		u32 before = *passes;

		op.warp.filter = races % 2 ? DRM_TINYCV_FILTER_NEAREST :
					     DRM_TINYCV_FILTER_LINEAR;
		op.warp.mode = races / 2 % 2 ? DRM_TINYCV_BORDER_REPLICATE :
					       DRM_TINYCV_BORDER_CONSTANT;
		op.warp.value[0] = op.warp.mode ? 0 : INSIDE;
		memset(dst.map, BLANK, dst.size);
		assert_int_equal(run_op(rig.node, &op, CPU), 0);
		races += *passes != before;
		assert_int_equal(memcmp(dst.map, want.map, dst.size), 0);
	}
	child_kill(child);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(the_accelerator_declines_and_auto_takes_the_cpu),
		RIG_TEST(bad_positions_are_refused),
		RIG_TEST(positions_may_be_a_read_only_import),
		RIG_TEST(a_remap_waits_for_the_writer_of_its_positions),
		RIG_TEST(a_job_has_room_for_all_of_its_buffers),
		RIG_TEST(a_map_rewritten_under_a_job_stays_in_the_source),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
