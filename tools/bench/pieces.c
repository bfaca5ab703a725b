// SPDX-License-Identifier: MIT
/*
 * bench-pieces [-v] [OPERATION]
 *
 * Runs every operation over awkward shapes, with the driver's budget, and
 * prints the nanoseconds of the longest call of tcv_run() for each: the time
 * for which the driver may keep preemption off. -v prints every job.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "core.h"
#include "kernels/detect.h"
#include "tests/random.h"
#include "util.h"

/* Each piece counts at its best of these, which leaves out interrupts. */
#define RUNS 3

/* Larger jobs only repeat their pieces, so they are cut short here. */
#define MAX_PIECES 400

#define MAX_BYTES (80U << 20)

/* Narrow rows are spread out, a page and a cache line apart. */
#define MIN_STRIDE 4160U

#define SIDE TCV_MAX_SIZE

static const struct {
	u32 width;
	u32 height;
} sizes[] = {
	{ 1, 1 },     { 7, 5 },	    { SIDE, 1 },   { 1, SIDE },
	{ SIDE, 40 }, { 40, SIDE }, { 1001, 701 },
};

static const struct drm_tinycv_image pixels[] = {
	{ .type = DRM_TINYCV_TYPE_U8, .channels = 1 },
	{ .type = DRM_TINYCV_TYPE_U8, .channels = 3 },
	{ .type = DRM_TINYCV_TYPE_S8, .channels = TCV_MAX_CHANNELS },
	{ .type = DRM_TINYCV_TYPE_S16, .channels = 5 },
	{ .type = DRM_TINYCV_TYPE_F16, .channels = 3 },
	{ .type = DRM_TINYCV_TYPE_F32, .channels = 1 },
	{ .format = DRM_TINYCV_FORMAT_NV12, .channels = 3 },
	{ .format = DRM_TINYCV_FORMAT_YUYV, .channels = 3 },
	{ .format = DRM_TINYCV_FORMAT_I010, .channels = 3 },
	{ .format = DRM_TINYCV_FORMAT_BAYER_RGGB, .channels = 3 },
};

/**
 * struct family - Jobs that are reported together
 * @name: Their row.
 * @kind: Their operation.
 * @mode: Its filter or mode.
 * @variants: How many jobs there are for each source.
 * @vary: Gives one of them its parameters, and the size of its destination.
 */
struct family {
	const char *name;
	u32 kind;
	u32 mode;
	u32 variants;
	void (*vary)(struct drm_tinycv_op *op, u32 mode, u32 variant);
};

static u8 *src_memory, *dst_memory, *scratch;
static u32 weights[DRM_TINYCV_BLUR_MAX_KERNEL + 1];
static bool verbose;

static void vary_resize(struct drm_tinycv_op *op, u32 filter, u32 variant)
{
	op->resize.filter = filter;
	op->dst.format = DRM_TINYCV_FORMAT_NONE;
	op->dst.width = sizes[variant].width;
	op->dst.height = sizes[variant].height;
}

static void vary_letterbox(struct drm_tinycv_op *op, u32 filter, u32 variant)
{
	vary_resize(op, filter, variant / 2);
	op->dst.channels = 3;
	op->dst.type = DRM_TINYCV_TYPE_F32;
	op->dst.format = DRM_TINYCV_FORMAT_RGB_PLANAR;
	/* Every other one is nearly all bars. */
	if (variant % 2)
		op->letterbox.content = (struct drm_tinycv_rect){ 0, 0, 1, 1 };
}

static void vary_hinted(struct drm_tinycv_op *op, u32 filter, u32 variant)
{
	vary_letterbox(op, filter, variant);
	op->hints = DRM_TINYCV_HINT_UNCACHED;
}

/* Each of the two ways to turn, of which one also scales first. */
static void vary_turned(struct drm_tinycv_op *op, u32 filter, u32 variant)
{
	vary_letterbox(op, filter, variant & ~1U);
	op->letterbox.orient = variant % 2 ? DRM_TINYCV_ORIENT_TRANSPOSE :
					     DRM_TINYCV_ORIENT_FLIP_H;
	op->letterbox.flags = variant % 2 ? 0 :
					    DRM_TINYCV_LETTERBOX_SCALE_FIRST;
}

#define SCATTERED_SIDE 256

static s32 positions[2 * SCATTERED_SIDE * SCATTERED_SIDE];

/* The source is stretched over the destination, upright or transposed. */
static void vary_warp(struct drm_tinycv_op *op, u32 unused, u32 variant)
{
	double map[6] = {};
	bool turned = variant % 2;

	op->dst.format = DRM_TINYCV_FORMAT_NONE;
	op->dst.width = sizes[variant / 2].width;
	op->dst.height = sizes[variant / 2].height;
	map[turned] = (double)op->src.width /
		      (turned ? op->dst.height : op->dst.width);
	map[4 - turned] = (double)op->src.height /
			  (turned ? op->dst.width : op->dst.height);
	memcpy(op->warp.map, map, sizeof(map));
}

static void vary_perspective(struct drm_tinycv_op *op, u32 unused, u32 variant)
{
	const double divisor[] = { 0, 0, 1 };

	vary_warp(op, unused, variant);
	op->warp.geometry = DRM_TINYCV_GEOMETRY_PERSPECTIVE;
	memcpy(op->warp.divisor, divisor, sizeof(divisor));
}

/* Positions are scattered over the source. */
static void vary_remap(struct drm_tinycv_op *op, u32 unused, u32 variant)
{
	const u32 sides[] = { op->src.width, op->src.height };
	struct tcv_random random = { .seed = 1 };

	op->dst.format = DRM_TINYCV_FORMAT_NONE;
	op->dst.width = SCATTERED_SIDE;
	op->dst.height = SCATTERED_SIDE;
	op->warp.geometry = DRM_TINYCV_GEOMETRY_REMAP;
	op->warp.filter = variant;
	op->warp.content.width = SCATTERED_SIDE;
	op->warp.content.height = SCATTERED_SIDE;
	op->warp.positions.stride = sizeof(positions) / SCATTERED_SIDE;
	for (size_t i = 0; i < ARRAY_SIZE(positions); i++)
		positions[i] = tcv_random_in(&random, 0, 64 * sides[i % 2]);
}

/* Even weights, of which the middle one takes what is left over. */
static void vary_blur(struct drm_tinycv_op *op, u32 unused, u32 variant)
{
	static const u32 kernels[] = { 3, 47, DRM_TINYCV_BLUR_MAX_KERNEL };
	u32 taps = kernels[variant], count = taps / 2 + 1;

	op->blur.kernel_x = taps;
	op->blur.kernel_y = taps;
	op->blur.mode = DRM_TINYCV_BORDER_REFLECT101;
	for (u32 i = 0; i < 2 * count; i++)
		weights[i] = DRM_TINYCV_BLUR_UNIT / taps +
			     (i % count ? 0 : DRM_TINYCV_BLUR_UNIT % taps);
}

/* Small, half and whole windows, each with a step of one and of its size. */
static void vary_pool(struct drm_tinycv_op *op, u32 mode, u32 variant)
{
	struct drm_tinycv_pool *pool = &op->pool;
	u32 width = op->src.width, height = op->src.height;
	u32 share = variant / 2;

	pool->mode = mode;
	pool->kernel_x = share ? DIV_ROUND_UP(width, share) : min(width, 3U);
	pool->kernel_y = share ? DIV_ROUND_UP(height, share) : min(height, 3U);
	pool->stride_x = variant % 2 ? pool->kernel_x : 1;
	pool->stride_y = variant % 2 ? pool->kernel_y : 1;
	pool->dilation_x = 1;
	pool->dilation_y = 1;
	op->dst.width = (width - pool->kernel_x) / pool->stride_x + 1;
	op->dst.height = (height - pool->kernel_y) / pool->stride_y + 1;
}

/* Each mode, with the border beside the image or above it. */
static void vary_border(struct drm_tinycv_op *op, u32 flags, u32 variant)
{
	op->border.mode = variant / 2;
	op->border.flags = flags;
	if (variant % 2) {
		op->border.size.left = SIDE - op->src.width;
		op->dst.width = SIDE;
	} else {
		op->border.size.top = SIDE - op->src.height;
		op->dst.height = SIDE;
	}
}

static void vary_orient(struct drm_tinycv_op *op, u32 unused, u32 variant)
{
	op->orient.turns = variant;
	if (variant % 2) {
		op->dst.width = op->src.height;
		op->dst.height = op->src.width;
	}
}

static void vary_rotl(struct drm_tinycv_op *op, u32 unused, u32 variant)
{
	op->rotl.bits = 3;
}

#define RESIZE(name, filter)                                            \
	{                                                               \
		name, DRM_TINYCV_OP_RESIZE, DRM_TINYCV_FILTER_##filter, \
			ARRAY_SIZE(sizes), vary_resize                  \
	}
#define POOL(name, mode)                                                       \
	{                                                                      \
		name, DRM_TINYCV_OP_POOL, DRM_TINYCV_POOL_##mode, 6, vary_pool \
	}

static const struct family families[] = {
	RESIZE("bilinear", LINEAR),
	RESIZE("nearest", NEAREST),
	RESIZE("area", AREA),
	RESIZE("antialias", ANTIALIAS),
	RESIZE("pillow-bilinear", PILLOW_BILINEAR),
	RESIZE("bicubic", BICUBIC),
	RESIZE("lanczos", LANCZOS),
	{ "letterbox", DRM_TINYCV_OP_LETTERBOX, DRM_TINYCV_FILTER_LINEAR,
	  2 * ARRAY_SIZE(sizes), vary_letterbox },
	{ "antialias letterbox", DRM_TINYCV_OP_LETTERBOX,
	  DRM_TINYCV_FILTER_ANTIALIAS, 2 * ARRAY_SIZE(sizes), vary_letterbox },
	{ "bicubic letterbox", DRM_TINYCV_OP_LETTERBOX,
	  DRM_TINYCV_FILTER_BICUBIC, 2 * ARRAY_SIZE(sizes), vary_letterbox },
	{ "hinted letterbox", DRM_TINYCV_OP_LETTERBOX, DRM_TINYCV_FILTER_LINEAR,
	  2 * ARRAY_SIZE(sizes), vary_hinted },
	{ "turned letterbox", DRM_TINYCV_OP_LETTERBOX, DRM_TINYCV_FILTER_LINEAR,
	  2 * ARRAY_SIZE(sizes), vary_turned },
	{ "turned area letterbox", DRM_TINYCV_OP_LETTERBOX,
	  DRM_TINYCV_FILTER_AREA, 2 * ARRAY_SIZE(sizes), vary_turned },
	{ "warp", DRM_TINYCV_OP_WARP, 0, 2 * ARRAY_SIZE(sizes), vary_warp },
	{ "perspective", DRM_TINYCV_OP_WARP, 0, 2 * ARRAY_SIZE(sizes),
	  vary_perspective },
	{ "remap", DRM_TINYCV_OP_WARP, 0, 2, vary_remap },
	{ "blur", DRM_TINYCV_OP_BLUR, 0, 3, vary_blur },
	POOL("max pool", MAX),
	POOL("avg pool", AVG),
	POOL("l2 pool", L2),
	{ "border", DRM_TINYCV_OP_BORDER, 0, 10, vary_border },
	{ "in-place border", DRM_TINYCV_OP_BORDER, DRM_TINYCV_BORDER_IN_PLACE,
	  10, vary_border },
	{ "orient", DRM_TINYCV_OP_ORIENT, 0, 4, vary_orient },
	{ "rotl", DRM_TINYCV_OP_ROTL, 0, 1, vary_rotl },
};

static void place(struct drm_tinycv_image *image, struct tcv_buffer *buffers,
		  u8 *memory)
{
	u64 offset = 0;

	image->batch = 1;
	for (u32 i = 0; i < tcv_planes(image); i++) {
		struct tcv_region region = tcv_region(image, i);

		image->planes[i].offset = offset;
		image->planes[i].stride = max(region.row_bytes, MIN_STRIDE);
		offset += (u64)image->planes[i].stride * region.rows;
		buffers[i] = (struct tcv_buffer){ (uintptr_t)memory, MAX_BYTES,
						  memory };
	}
}

/* False for a job that does not exist, or does not fit in the memory. */
static bool make_task(struct tcv_task *task, const struct family *family,
		      u32 index)
{
	u32 source = index / family->variants;
	struct drm_tinycv_op *op = &task->op;
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};

	memset(task, 0, sizeof(*task));
	op->kind = family->kind;
	op->src = pixels[source % ARRAY_SIZE(pixels)];
	op->src.width = sizes[source / ARRAY_SIZE(pixels)].width;
	op->src.height = sizes[source / ARRAY_SIZE(pixels)].height;
	op->dst = op->src;
	family->vary(op, family->mode, index % family->variants);

	place(&op->dst, task->dst, dst_memory);
	if (tcv_in_place(op))
		memset(&op->src, 0, sizeof(op->src));
	else
		place(&op->src, task->src, src_memory);
	if (op->kind == DRM_TINYCV_OP_LETTERBOX)
		task->table = src_memory;
	if (op->kind == DRM_TINYCV_OP_BLUR)
		task->table = weights;
	task->positions = (struct tcv_buffer){ (uintptr_t)positions,
					       sizeof(positions), positions };
	return !tcv_check(task, &cost, &why);
}

static u64 longest_piece(const struct tcv_task *task)
{
	u64 best[MAX_PIECES] = {}, longest = 0;

	for (u32 run = 0; run < RUNS; run++) {
		struct tcv_cursor *cursor =
			tcv_begin(task, tcv_best_kernels(), scratch);
		bool done = false;

		longest = 0;
		for (u32 i = 0; i < MAX_PIECES && !done; i++) {
			u64 start = clock_ns(CLOCK_THREAD_CPUTIME_ID), took;

			done = tcv_run(cursor, TCV_PIECE);
			took = clock_ns(CLOCK_THREAD_CPUTIME_ID) - start;
			best[i] = run ? min(best[i], took) : took;
			longest = max(longest, best[i]);
		}
	}
	return longest;
}

static void survey(const struct family *family)
{
	u32 count = ARRAY_SIZE(sizes) * ARRAY_SIZE(pixels) * family->variants;
	u64 longest = 0;
	u32 jobs = 0;

	for (u32 i = 0; i < count; i++) {
		struct tcv_task task;
		const struct drm_tinycv_op *op = &task.op;
		u64 took;

		if (!make_task(&task, family, i))
			continue;
		took = longest_piece(&task);
		longest = max(longest, took);
		jobs++;
		if (verbose)
			fprintf(stderr,
				"%llu %s, variant %u: format %u, type %u, %ux%u to %ux%ux%u\n",
				took, family->name, i % family->variants,
				op->src.format, op->dst.type, op->src.width,
				op->src.height, op->dst.width, op->dst.height,
				op->dst.channels);
	}
	if (!jobs)
		errx(EXIT_FAILURE, "%s: every job was refused", family->name);
	record("pieces", family->name, "jobs", jobs);
	record("pieces", family->name, "longest", longest);
}

int main(int argc, char **argv)
{
	const char *wanted;
	bool found = false;

	verbose = argc > 1 && !strcmp(argv[1], "-v");
	wanted = argv[1 + verbose];

	src_memory = allocate(MAX_BYTES);
	dst_memory = allocate(MAX_BYTES);
	scratch = allocate(TCV_MAX_SCRATCH);
	/* With that bit clear, every float is finite. */
	for (u32 i = 0; i < MAX_BYTES; i += sizeof(u32))
		tcv_store32(src_memory + i, mrand48() & ~0x40004000);

	for (u32 i = 0; i < ARRAY_SIZE(families); i++) {
		if (!wanted || !strcmp(wanted, families[i].name)) {
			survey(&families[i]);
			found = true;
		}
	}
	if (!found)
		errx(2, "no operation is called '%s'", wanted);
	return EXIT_SUCCESS;
}
