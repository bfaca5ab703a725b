// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The avg and l2 of floats. The windows of adjacent elements go side by side in
 * lanes, and their taps are read twice: for the peak, then for the sum.
 */
#include "method.h"

/*
 * Pixels with few channels fill a vector only together with the pixels between
 * their windows. That pays while the stride is short.
 */
#define FEW_CHANNELS 8
#define SHORT_STRIDE 4

/* A tap is read twice, and each time may touch all the words of its lane. */
#define LANE_WORDS \
	((u32)(sizeof(struct tcv_float_lanes) / sizeof(u32) / TCV_FLOAT_LANES))
#define SUM_BYTES (ARRAY_SIZE(((struct tcv_float_lanes *)0)->sum) * sizeof(u32))

struct cursor {
	struct tcv_pool_cursor at;

	/* The output that is in the lanes: @pixels of @length channels. */
	u32 y;
	u32 x;
	u32 channel;
	u32 pixels;
	u32 length;

	/* Their taps, and how far the reading has come. */
	struct tcv_range rows;
	struct tcv_range columns;
	u32 row;
	u32 column;
	enum {
		PEAK,
		ADD,
		FINISH
	} stage;

	struct tcv_float_lanes lanes __aligned(TCV_ALIGN);
};

/* The most output pixels that share the lanes. */
static u32 pixels_together(const struct tcv_pool *pool)
{
	u32 stride = pool->columns.stride;

	if (stride > (pool->channels < FEW_CHANNELS ? SHORT_STRIDE : 1))
		return 1;
	return max(TCV_FLOAT_LANES / (pool->channels * stride), 1U);
}

/* Cost of reaching a row of taps: a jump, and the gaps between the taps. */
static u32 reach_work(const struct tcv_pool *pool, u32 taps)
{
	return TCV_JUMP +
	       (taps - 1) * tcv_gap_work(pool->columns.dilation * pool->pixel);
}

static void floats_needs(const struct tcv_pool *pool, struct tcv_needs *needs)
{
	const struct tcv_windows *x = &pool->columns;
	u32 together = pixels_together(pool);
	u64 rows = tcv_most_taps(&pool->rows);
	u64 results = (u64)x->windows * pool->channels;
	u64 lanes = results * (together > 1 ? x->stride : 1);
	u32 inner = tcv_inner_windows(x).count;
	u64 fills = DIV_ROUND_UP(inner, together) + x->windows - inner;

	fills *= DIV_ROUND_UP(pool->channels, TCV_FLOAT_LANES);

	/* Below 2^59 for a row, and the limit on work is far lower. */
	needs->work = 2 * rows *
			      (tcv_most_taps(x) * lanes * LANE_WORDS +
			       fills * reach_work(pool, tcv_most_taps(x))) +
		      results * tcv_result_work(&pool->reduction, SUM_BYTES) +
		      tcv_work(3 * fills, 0);
	if (needs->work <= TCV_MAX_WORK)
		needs->work *= pool->rows.windows;
	tcv_alloc(&needs->plan, sizeof(*pool));
	needs->cursor = sizeof(struct cursor);
}

static void floats_plan(const struct tcv_pool *pool, u64 *arena)
{
	struct tcv_pool *plan = tcv_alloc(arena, sizeof(*plan));

	*plan = *pool;
}

static struct tcv_range taps_of(const struct tcv_windows *axis, u32 window)
{
	return tcv_clip_taps(axis, tcv_window_start(axis, window),
			     axis->kernel);
}

static void take_outputs(struct cursor *f)
{
	const struct tcv_pool *pool = f->at.pool;

	f->pixels = pixels_together(pool);
	if (f->pixels > 1)
		f->pixels =
			min(f->pixels, tcv_windows_alike(&pool->columns, f->x));
	f->length = min(pool->channels - f->channel, TCV_FLOAT_LANES);
	f->rows = taps_of(&pool->rows, f->y);
	f->columns = taps_of(&pool->columns, f->x);
	f->stage = PEAK;
}

static void floats_start(void *cursor)
{
	struct cursor *f = cursor;

	f->y = f->at.band->first;
	f->x = 0;
	f->channel = 0;
	f->row = 0;
	f->column = 0;
	take_outputs(f);
}

static void next_outputs(struct cursor *f)
{
	f->channel += f->length;
	if (f->channel == f->at.pool->channels) {
		f->channel = 0;
		f->x += f->pixels;
	}
	if (f->x == f->at.pool->columns.windows) {
		f->x = 0;
		f->y++;
	}
	if (f->y < f->at.band->end)
		take_outputs(f);
}

/* The next block is some whole rows of taps, or a part of one. */
static struct tcv_float_block next_block(const struct cursor *f)
{
	const struct tcv_pool *pool = f->at.pool;
	size_t y = f->rows.first + f->row * pool->rows.dilation;
	size_t x = f->columns.first + f->column * pool->columns.dilation;
	u32 lanes = (f->pixels - 1) * pool->columns.stride * pool->channels +
		    f->length;
	u32 taps = min(TCV_STEP / (lanes * LANE_WORDS), TCV_FLOAT_TAPS);

	return (struct tcv_float_block){
		.src = f->at.band->src[0] + y * pool->src_stride +
		       x * pool->pixel +
		       (size_t)f->channel * pool->reduction.size,
		.row_step = pool->rows.dilation * pool->src_stride,
		.column_step = pool->columns.dilation * pool->pixel,
		.rows = clamp(taps / f->columns.count, 1U,
			      f->rows.count - f->row),
		.columns = min(taps, f->columns.count - f->column),
		.lanes = lanes,
		.fresh = !f->row && !f->column,
	};
}

static u32 read_taps(struct cursor *f, tcv_float_fn *kernel)
{
	struct tcv_float_block block = next_block(f);

	kernel(&f->at.pool->reduction, &f->lanes, &block);

	f->column += block.columns;
	if (f->column == f->columns.count) {
		f->column = 0;
		f->row += block.rows;
	}
	if (f->row == f->rows.count) {
		f->row = 0;
		f->stage++;
	}
	return block.rows * (block.columns * block.lanes * LANE_WORDS +
			     reach_work(f->at.pool, block.columns)) +
	       TCV_JUMP;
}

/* Closes up the lanes of the pixels that lie between windows. */
static void drop_gaps(struct cursor *f)
{
	struct tcv_float_lanes *lanes = &f->lanes;
	u32 to = f->length;

	for (u32 pixel = 1; pixel < f->pixels; pixel++) {
		u32 from = pixel * f->at.pool->columns.stride * f->length;

		for (u32 end = from + f->length; from < end; from++, to++) {
			lanes->positive[to] = lanes->positive[from];
			lanes->any[to] = lanes->any[from];
			lanes->sum[0][to] = lanes->sum[0][from];
			lanes->sum[1][to] = lanes->sum[1][from];
			lanes->sum[2][to] = lanes->sum[2][from];
		}
	}
}

static u32 write_results(struct cursor *f)
{
	const struct tcv_pool *pool = f->at.pool;
	u32 count = f->pixels * f->length;
	u32 divisor = tcv_window_divisor(&pool->columns, f->x) *
		      tcv_window_divisor(&pool->rows, f->y);
	u8 *dst = f->at.band->dst[0] + f->y * pool->dst_stride +
		  f->x * pool->pixel +
		  (size_t)f->channel * pool->reduction.size;

	if (pool->columns.stride > 1)
		drop_gaps(f);
	pool->kernels->pool_float_finish(&pool->reduction, dst, &f->lanes,
					 count, divisor);
	next_outputs(f);
	return count * tcv_result_work(&pool->reduction, SUM_BYTES) + TCV_JUMP;
}

static bool floats_run(void *cursor, s32 *budget)
{
	struct cursor *f = cursor;
	const struct tcv_kernels *kernels = f->at.pool->kernels;

	while (*budget > 0 && f->y < f->at.band->end) {
		if (f->stage == PEAK)
			*budget -= read_taps(f, kernels->pool_float_peak);
		else if (f->stage == ADD)
			*budget -= read_taps(f, kernels->pool_float_add);
		else
			*budget -= write_results(f);
	}
	return f->y == f->at.band->end;
}

const struct tcv_pool_method tcv_pool_float = {
	.needs = floats_needs,
	.plan = floats_plan,
	.start = floats_start,
	.run = floats_run,
};
