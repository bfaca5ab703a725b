// SPDX-License-Identifier: MIT
/* Pieces are short for any shape, and costs say what a task takes. */
#include <stdlib.h>
#include <time.h>

#include "pool/window.h"
#include "resize/filters/filter.h"
#include "pixels/packer.h"
#include "trial.h"

/* How far a piece may outlast a piece of plain work, on a busy machine. */
#define SLOWEST_PIECE 30

/* Pieces that are timed for each shape, which may have very many. */
#define TIMED_PIECES 100

/* How far the work that is charged may be from the work that was foretold. */
#define WORK_FACTOR 3

static struct trial trial;
static struct drm_tinycv_op *const op = &trial.sample.op;

static void set_images(u32 kind, u32 width, u32 height, u32 channels, u32 type)
{
	*op = (struct drm_tinycv_op){
		.kind = kind,
		.src = { .width = width,
			 .height = height,
			 .channels = channels,
			 .type = type },
	};
	op->dst = op->src;
}

static void set_windows(u32 mode, u32 across, u32 down, bool padded)
{
	u32 x = padded ? across / 2 : 0, y = padded ? down / 2 : 0;
	struct drm_tinycv_refusal why;

	op->pool = (struct drm_tinycv_pool){ mode, 0, across, down,	     1,
					     1,	   1, 1,      { y, x, y, x } };
	assert_int_equal(tcv_pool_size(&op->pool, op->src.width, op->src.height,
				       &op->dst.width, &op->dst.height, &why),
			 0);
}

static struct tcv_cost cost(void)
{
	struct drm_tinycv_refusal why;
	struct tcv_cost total = {};

	trial.sample.table_size =
		op->kind == DRM_TINYCV_OP_BLUR ? tcv_table_size(op) : 0;
	tcv_sample_pack(&trial.sample);
	tcv_sample_bind(&trial.sample, NULL, NULL, &trial.task);
	if (tcv_check(&trial.task, &total, &why))
		fail_msg("%s refused: " TCV_OP_FORMAT, why.field,
			 TCV_OP_ARGS(op));
	return total;
}

static u64 cpu_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

/*
 * The longest of the first pieces. Each counts at its best of three runs, which
 * leaves out page faults and interrupts. The images stay all zeros.
 */
static u64 longest_piece(void)
{
	struct guarded scratch = guarded_map(cost().scratch);
	struct guarded src = guarded_map(trial.sample.src_size);
	struct guarded dst = guarded_map(trial.sample.dst_size);
	u64 best[TIMED_PIECES] = {}, longest = 0;

	tcv_sample_bind(&trial.sample, src.start, dst.start, &trial.task);
	for (u32 run = 0; run < 3; run++) {
		struct tcv_cursor *cursor = tcv_begin(&trial.task,
						      &tcv_scalar_kernels,
						      scratch.start);
		bool done = false;

		for (u32 i = 0; i < TIMED_PIECES && !done; i++) {
			u64 start = cpu_ns(), spent;

			done = tcv_run(cursor, TCV_PIECE);
			spent = cpu_ns() - start;
			best[i] = run ? min(best[i], spent) : spent;
		}
	}
	for (u32 i = 0; i < TIMED_PIECES; i++)
		longest = max(longest, best[i]);

	guarded_unmap(&scratch);
	guarded_unmap(&src);
	guarded_unmap(&dst);
	return longest;
}

/* The machine and the sanitizers set the pace, so times are relative. */
static int time_plain_piece(void **state)
{
	static u64 plain;

	set_images(DRM_TINYCV_OP_ROTL, 1024, 1024, 1, DRM_TINYCV_TYPE_U8);
	op->rotl.bits = 1;
	plain = longest_piece();
	*state = &plain;
	return 0;
}

static void pieces_are_short(void **state)
{
	u64 times;

	if (getenv("TINYCV_TEST_EMULATED")) {
		print_message("these would be the emulator's times\n");
		skip();
	}
	times = longest_piece() / *(u64 *)*state;
	if (times > SLOWEST_PIECE)
		fail_msg("a piece took %llu times too long: " TCV_OP_FORMAT,
			 times, TCV_OP_ARGS(op));
}

static const u32 extremes[][3] = {
	{ 16384, 1, 4096 },
	{ 1, 16384, 4096 },
	{ 16384, 2048, 1 },
	{ 1, 16384, 1 },
};

static void pooling_comes_in_short_pieces(void **state)
{
	static const u32 types[] = { DRM_TINYCV_TYPE_U8, DRM_TINYCV_TYPE_S16,
				     DRM_TINYCV_TYPE_F32 };

	for (size_t i = 0; i < ARRAY_SIZE(extremes); i++) {
		const u32 *n = extremes[i];

		for (u32 mode = 0; mode <= DRM_TINYCV_POOL_L2; mode++) {
			set_images(DRM_TINYCV_OP_POOL, n[0], n[1], n[2],
				   types[(i + mode) % 3]);
			set_windows(mode, n[0], n[1], false);
			pieces_are_short(state);
			set_windows(mode, 1, 1, false);
			pieces_are_short(state);
		}
		set_images(DRM_TINYCV_OP_POOL, n[0], n[1], n[2],
			   DRM_TINYCV_TYPE_U8);
		set_windows(DRM_TINYCV_POOL_AVG, min(n[0], 1001),
			    min(n[1], 1001), true);
		pieces_are_short(state);
	}
}

static void moves_come_in_short_pieces(void **state)
{
	for (size_t i = 0; i < ARRAY_SIZE(extremes); i++) {
		const u32 *n = extremes[i];

		set_images(DRM_TINYCV_OP_ROTL, n[0], n[1], n[2],
			   DRM_TINYCV_TYPE_U32);
		op->rotl.bits = 3;
		pieces_are_short(state);

		op->kind = DRM_TINYCV_OP_ORIENT;
		op->dst.width = n[1];
		op->dst.height = n[0];
		pieces_are_short(state);

		for (u32 mode = 0; mode <= DRM_TINYCV_BORDER_WRAP; mode++) {
			set_images(DRM_TINYCV_OP_BORDER, n[0], n[1], n[2],
				   DRM_TINYCV_TYPE_U32);
			op->src.width = 1;
			op->src.height = 1;
			op->border.mode = mode;
			op->border.size.left = n[0] - 1;
			op->border.size.bottom = n[1] - 1;
			pieces_are_short(state);
		}
	}
}

static void resizes_come_in_short_pieces(void **state)
{
	static const u32 shapes[][5] = {
		{ 16384, 2048, 1, 1, 1 },  { 1, 1, 16384, 2048, 4 },
		{ 16384, 2, 1, 1, 512 },   { 2, 2, 16384, 1, 512 },
		{ 1, 16384, 16384, 1, 3 },
	};

	for (u32 filter = 0; filter < tcv_filter_count; filter++) {
		u32 most = tcv_filter(filter)->channels ?: 512;

		for (size_t i = 0; i < ARRAY_SIZE(shapes); i++) {
			const u32 *n = shapes[i];

			set_images(DRM_TINYCV_OP_RESIZE, n[0], n[1],
				   min(n[4], most), DRM_TINYCV_TYPE_U8);
			op->dst.width = n[2];
			op->dst.height = n[3];
			op->resize.filter = filter;
			pieces_are_short(state);
		}
	}
}

static void turned_letterboxes_come_in_short_pieces(void **state)
{
	for (u32 i = 0; i < 4 * tcv_filter_count; i++) {
		set_images(DRM_TINYCV_OP_LETTERBOX, i % 2 ? 16384 : 256,
			   i % 2 ? 256 : 16384, 0, DRM_TINYCV_TYPE_U8);
		op->src.format = DRM_TINYCV_FORMAT_NV12;
		op->dst.format = DRM_TINYCV_FORMAT_RGB;
		op->letterbox.resize.filter = i / 4;
		op->letterbox.flags = i % 3 ? 0 :
					      DRM_TINYCV_LETTERBOX_SCALE_FIRST;
		op->letterbox.orient = i & 2 ? DRM_TINYCV_ORIENT_FLIP_H :
					       DRM_TINYCV_ORIENT_TRANSPOSE;
		pieces_are_short(state);
	}
}

static void packed_letterboxes_come_in_short_pieces(void **state)
{
	/* The sides of a patch, its repeats, and the channels that hold it. */
	static const u32 shapes[][4] = {
		{ 1, 1, 1, 4096 },   { 1, 1, 1365, 4095 }, { 1, 1365, 1, 4095 },
		{ 1, 300, 1, 4096 }, { 1365, 1, 1, 4095 }, { 1, 1, 1, 3 },
	};

	for (size_t i = 0; i < 3 * ARRAY_SIZE(shapes); i++) {
		const u32 *n = shapes[i / 3];

		set_images(DRM_TINYCV_OP_LETTERBOX, 64, 64, 3,
			   DRM_TINYCV_TYPE_U8);
		op->dst.width = TCV_MAX_SIZE / n[0];
		op->dst.height = 2;
		op->dst.channels = n[3];
		op->letterbox.packing = (struct drm_tinycv_packing){
			DRM_TINYCV_FORMAT_RGB_PLANAR, n[0], n[1], 1, n[2]
		};
		if (i % 3 == 1)
			op->letterbox.orient = DRM_TINYCV_ORIENT_TRANSPOSE;
		if (i % 3 == 2)
			op->letterbox.content =
				(struct drm_tinycv_rect){ 0, 0, 1, 1 };
		pieces_are_short(state);
	}
}

static void warps_come_in_short_pieces(void **state)
{
	const double transposing[] = { 0, 1, 0, 1, 0, 0 };

	set_images(DRM_TINYCV_OP_WARP, 16384, 16384, 1, DRM_TINYCV_TYPE_U8);
	memcpy(op->warp.map, transposing, sizeof(transposing));
	pieces_are_short(state);

	op->warp.geometry = DRM_TINYCV_GEOMETRY_PERSPECTIVE;
	op->warp.divisor[2] = op->warp.map[1];
	pieces_are_short(state);

	set_images(DRM_TINYCV_OP_WARP, 16384, 4, 4, DRM_TINYCV_TYPE_F32);
	op->warp.geometry = DRM_TINYCV_GEOMETRY_REMAP;
	op->warp.content = (struct drm_tinycv_rect){ 0, 0, 16384, 4 };
	pieces_are_short(state);

	set_images(DRM_TINYCV_OP_WARP, 1024, 4, TCV_MAX_CHANNELS,
		   DRM_TINYCV_TYPE_U32);
	op->warp.filter = DRM_TINYCV_FILTER_NEAREST;
	pieces_are_short(state);
}

static void blurs_come_in_short_pieces(void **state)
{
	for (u32 i = 0; i < 2 * ARRAY_SIZE(extremes); i++) {
		const u32 *n = extremes[i / 2];

		set_images(DRM_TINYCV_OP_BLUR, n[0], min(n[1], 4),
			   min(n[2], 256), DRM_TINYCV_TYPE_U8);
		op->blur.kernel_x = i % 2 ? DRM_TINYCV_BLUR_MAX_KERNEL : 3;
		op->blur.kernel_y = op->blur.kernel_x;
		op->blur.mode = DRM_TINYCV_BORDER_REFLECT;
		memset(trial.sample.table, 0, sizeof(trial.sample.table));
		tcv_store32(trial.sample.table, DRM_TINYCV_BLUR_UNIT);
		tcv_store32(trial.sample.table + tcv_table_size(op) / 2,
			    DRM_TINYCV_BLUR_UNIT);
		pieces_are_short(state);
	}
}

/* A perspective or a remap is foretold a jump for each pixel, and may make none. */
static u64 least_work(void)
{
	const struct drm_tinycv_rect *content = &op->warp.content;
	struct drm_tinycv_image room;
	const struct drm_tinycv_image *canvas = tcv_canvas_image(op, &room);
	u64 pixels = content->width ? content->width * content->height :
				      canvas->width * canvas->height;

	if (op->kind != DRM_TINYCV_OP_WARP || !op->warp.geometry)
		return trial.cost.work;
	return trial.cost.work -
	       min(tcv_work(pixels * op->dst.batch * tcv_planes(&op->src), 0),
		   trial.cost.work);
}

/* Counts the pieces, which are small enough here to measure the work by. */
static void the_work_is_as_foretold(void **state)
{
	const s32 budget = TCV_PIECE / 2;

	for (u32 seed = 0; seed < trial_count(60); seed++) {
		struct tcv_cursor *cursor;
		u64 pieces = 1;

		trial_begin_random(&trial, (uintptr_t)*state, seed, 500000);
		cursor = trial_open(&trial, tcv_best_kernels(), 0, 1);
		while (!tcv_run(cursor, budget))
			pieces++;

		if ((pieces - 1) * budget > WORK_FACTOR * trial.cost.work ||
		    least_work() > WORK_FACTOR * (pieces + 1) * TCV_PIECE)
			fail_msg("%llu pieces for %llu units: " TCV_OP_FORMAT,
				 pieces, trial.cost.work, TCV_OP_ARGS(op));
		trial_end(&trial);
	}
}

/*
 * A letterbox of an extreme shape.
 * @frame: Width and height of the source.
 * @crop: Of a crop around its centre; 0 for none.
 * @content: Of the content, around the destination's centre; 0 for all of that.
 * @size: Of the destination.
 * @read: Pixels of the frame that have weight, at most; 0 for all.
 */
struct shape {
	u32 frame[2];
	u32 crop[2];
	u32 content[2];
	u32 size[2];
	u32 read;
};

#define LONG TCV_MAX_SIZE

static const struct shape odd_shapes[] = {
	{ { 1, LONG }, .size = { LONG, 1 } },
	{ { LONG, 1 }, .size = { 1, LONG } },
	{ { 64, 64 }, { LONG, LONG }, .size = { 1, 1 } },
	{ { 64, 64 }, { LONG, LONG }, .size = { 7, 9 } },
	{ { 64, 64 }, { LONG, LONG }, .size = { 128, 128 } },
	{ { 64, 64 }, { LONG, LONG }, .size = { 224, 224 } },
	{ { 64, 64 }, { LONG, LONG }, .size = { LONG, 1 } },
	{ { 64, 64 }, { LONG, LONG }, .size = { 1, LONG } },
	{ { 1, LONG }, { LONG, LONG }, .size = { LONG, 1 } },
	{ { 1, LONG }, { LONG, LONG }, .size = { 128, 128 } },
	{ { LONG, 1 }, { LONG, LONG }, .size = { 1, LONG } },
	{ { LONG, 1 }, { LONG, LONG }, .size = { 128, 128 } },
	{ { 2, 2 }, { 2, LONG }, .size = { LONG, 1 } },
	{ { 64, 64 }, { LONG, LONG }, { 4 * LONG, 4 * LONG }, { 64, 64 }, 0 },
	{ { 64, 64 }, { LONG, LONG }, { 4 * LONG, 2 }, { 64, 64 }, 0 },
	{ { 4096, 4096 }, {}, { 4 * LONG, 4096 }, { 1, 4096 }, 8 * 4096 },
	{ { 4096, 4096 }, {}, { 4096, 4 * LONG }, { 4096, 1 }, 8 * 4096 },
	{ { 4096, 4096 }, {}, { 4 * LONG, 1 }, { 1, 1 }, 8 * 4096 },
};

static struct drm_tinycv_rect around(const u32 *outer, const u32 *inner)
{
	if (!outer[0])
		return (struct drm_tinycv_rect){};
	return (struct drm_tinycv_rect){ inner[0] / 2 - outer[0] / 2,
					 inner[1] / 2 - outer[1] / 2, outer[0],
					 outer[1] };
}

/* The shape is that of the crop once it is oriented. */
static void set_shape(const struct shape *shape, u32 format, u32 filter,
		      u32 orient)
{
	const bool swaps = orient & DRM_TINYCV_ORIENT_TRANSPOSE;
	const u32 frame[] = { shape->frame[swaps], shape->frame[!swaps] };
	const u32 crop[] = { shape->crop[swaps], shape->crop[!swaps] };

	set_images(DRM_TINYCV_OP_LETTERBOX, frame[0], frame[1], 0,
		   tcv_format(format)->type);
	op->src.format = format;
	op->dst = (struct drm_tinycv_image){ .width = shape->size[0],
					     .height = shape->size[1],
					     .format = DRM_TINYCV_FORMAT_RGB };
	op->letterbox = (struct drm_tinycv_letterbox){
		.resize = { .crop = around(crop, frame), .filter = filter },
		.content = around(shape->content, shape->size),
		.flags = DRM_TINYCV_LETTERBOX_PAD_CROP |
			 DRM_TINYCV_LETTERBOX_OVERHANG,
		.orient = orient,
	};
}

/* Runs the operation on zeros, and returns the work that it was charged. */
static u64 charged_work(void)
{
	struct guarded scratch = guarded_map(cost().scratch);
	struct guarded src = guarded_map(trial.sample.src_size);
	struct guarded dst = guarded_map(trial.sample.dst_size);
	struct tcv_cursor *cursor;
	u64 work = TCV_PIECE;

	tcv_sample_bind(&trial.sample, src.start, dst.start, &trial.task);
	cursor = tcv_begin(&trial.task, tcv_best_kernels(), scratch.start);
	while (!tcv_run(cursor, TCV_PIECE))
		work += TCV_PIECE;

	guarded_unmap(&scratch);
	guarded_unmap(&src);
	guarded_unmap(&dst);
	return work;
}

/* What a pixel that is read or written may cost, and each row or column of them. */
#define PIXEL_WORK 100
#define LINE_WORK 1200

static u64 fair_work(const struct shape *shape)
{
	const u32 *frame = shape->frame, *size = shape->size;
	u64 read = shape->read ?: frame[0] * frame[1];

	return PIXEL_WORK * (read + (u64)size[0] * size[1]) +
	       LINE_WORK * (u64)(frame[0] + frame[1] + size[0] + size[1]);
}

static void work_follows_the_pixels_read_and_written(void **state)
{
	static const u32 formats[] = { DRM_TINYCV_FORMAT_RGB,
				       DRM_TINYCV_FORMAT_NV12,
				       DRM_TINYCV_FORMAT_GRAY16 };
	const u32 filter = (uintptr_t)*state;

	for (u32 i = 0; i < 8 * ARRAY_SIZE(odd_shapes); i++) {
		const struct shape *shape = &odd_shapes[i / 8];
		u64 foretold, charged;

		set_shape(shape, formats[i % ARRAY_SIZE(formats)], filter,
			  i % 8);
		if (i % 2)
			op->letterbox.flags |= DRM_TINYCV_LETTERBOX_SCALE_FIRST;
		foretold = cost().work;
		if (foretold > fair_work(shape))
			fail_msg("%llu units, for %llu: " TCV_OP_FORMAT,
				 foretold, fair_work(shape), TCV_OP_ARGS(op));

		charged = charged_work();
		if (charged > WORK_FACTOR * foretold + TCV_PIECE)
			fail_msg("%llu units, not %llu: " TCV_OP_FORMAT,
				 charged, foretold, TCV_OP_ARGS(op));
	}
}

#define FOR_FILTER(name)                                  \
	TEST_OF("work follows the pixels: " #name,        \
		work_follows_the_pixels_read_and_written, \
		DRM_TINYCV_FILTER_##name)

static void large_windows_do_not_cost_their_area(void **state)
{
	for (u32 mode = 0; mode <= DRM_TINYCV_POOL_L2; mode++) {
		u64 small;

		set_images(DRM_TINYCV_OP_POOL, 2000, 2000, 1,
			   DRM_TINYCV_TYPE_U8);
		set_windows(mode, 11, 11, true);
		small = cost().work;
		set_windows(mode, 201, 201, true);
		assert_true(cost().work < 3 * small);
	}
}

static void a_border_in_place_costs_the_border_alone(void **state)
{
	const u64 side = 4000, border = 4 * side * 8;

	set_images(DRM_TINYCV_OP_BORDER, side, side, 1, DRM_TINYCV_TYPE_U8);
	memset(&op->src, 0, sizeof(op->src));
	op->border.flags = DRM_TINYCV_BORDER_IN_PLACE;
	op->border.size = (struct drm_tinycv_edges){ 8, 8, 8, 8 };
	assert_true(cost().work < 10 * border);
}

/* Narrow YUV frames count nearly twice the work that they did in 1.0.0. */
static void a_job_at_the_limit_of_release_1_0_still_fits(void **state)
{
	set_images(DRM_TINYCV_OP_LETTERBOX, 1, TCV_MAX_SIZE, 0,
		   DRM_TINYCV_TYPE_U8);
	op->src.format = DRM_TINYCV_FORMAT_NV12;
	op->dst.format = DRM_TINYCV_FORMAT_RGB;
	op->dst.width = 2;
	op->dst.height = 3;
	op->src.batch = 15000;
	op->dst.batch = 15000;
	op->letterbox.resize.filter = DRM_TINYCV_FILTER_ANTIALIAS;
	assert_true(cost().work > TCV_MAX_WORK / 2);
}

static void scratch_does_not_grow_with_the_height(void **state)
{
	for (u32 mode = 0; mode <= DRM_TINYCV_POOL_L2; mode++) {
		size_t low;

		set_images(DRM_TINYCV_OP_POOL, 1000, 100, 3,
			   DRM_TINYCV_TYPE_U16);
		set_windows(mode, 51, 51, true);
		low = cost().scratch;
		op->src.height = TCV_MAX_SIZE;
		set_windows(mode, 51, 51, true);
		assert_int_equal(cost().scratch, low);
	}
}

#define TIMED_TEST(function) cmocka_unit_test_setup(function, time_plain_piece)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TIMED_TEST(pooling_comes_in_short_pieces),
		TIMED_TEST(moves_come_in_short_pieces),
		TIMED_TEST(resizes_come_in_short_pieces),
		TIMED_TEST(turned_letterboxes_come_in_short_pieces),
		TIMED_TEST(packed_letterboxes_come_in_short_pieces),
		TIMED_TEST(warps_come_in_short_pieces),
		TIMED_TEST(blurs_come_in_short_pieces),
		TEST_EACH_KIND(the_work_is_as_foretold),
		FOR_FILTER(LINEAR),
		FOR_FILTER(NEAREST),
		FOR_FILTER(AREA),
		FOR_FILTER(ANTIALIAS),
		FOR_FILTER(BICUBIC),
		FOR_FILTER(PILLOW_BILINEAR),
		FOR_FILTER(LANCZOS),
		cmocka_unit_test(large_windows_do_not_cost_their_area),
		cmocka_unit_test(a_border_in_place_costs_the_border_alone),
		cmocka_unit_test(a_job_at_the_limit_of_release_1_0_still_fits),
		cmocka_unit_test(scratch_does_not_grow_with_the_height),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
