// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The avg and l2 of floats. The windows of adjacent elements go side by side in
 * lanes, and their taps are read twice: for the peak, then for the sum.
 */
#include "pool_method.h"

/*
 * Pixels with few channels fill a vector only together with the pixels between
 * their windows. That pays while the stride is short.
 */
#define FEW_CHANNELS 8
#define SHORT_STRIDE 4

/* A tap in each of the two readings, and a result, in plain C. */
#define TAP_WORK 5
#define MEAN_WORK 12
#define ROOT_WORK 48

/* A unit of work for each so many bytes between taps, up to that of a miss. */
#define NEAR_BYTES 64

struct floats {
	struct tcv_pool pool;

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

static u32 result_work(const struct tcv_pool *pool)
{
	return pool->reduction.mode == DRM_TINYCV_POOL_AVG ? MEAN_WORK :
							     ROOT_WORK;
}

/* Reaching a row of taps: its start, and each one that is not close by. */
static u32 miss_work(const struct tcv_pool *pool, u32 taps)
{
	size_t step = pool->columns.dilation * pool->pixel;

	return TCV_POOL_MISS_WORK + (taps - 1) * min_t(size_t,
						       step / NEAR_BYTES,
						       TCV_POOL_MISS_WORK);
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
			      (tcv_most_taps(x) * lanes * TAP_WORK +
			       fills * miss_work(pool, tcv_most_taps(x))) +
		      results * result_work(pool) +
		      fills * 3 * TCV_POOL_CALL_WORK;
	if (needs->work <= TCV_MAX_WORK)
		needs->work *= pool->rows.windows;
	needs->state = sizeof(struct floats);
}

static void floats_plan(void *state)
{
	struct floats *f = state;

	f->row = 0;
	f->column = 0;
}

static struct tcv_range taps_of(const struct tcv_windows *axis, u32 window)
{
	return tcv_clip_taps(axis, tcv_window_start(axis, window),
			     axis->kernel);
}

static void take_outputs(struct floats *f)
{
	const struct tcv_pool *pool = &f->pool;

	f->pixels = pixels_together(pool);
	if (f->pixels > 1)
		f->pixels =
			min(f->pixels, tcv_windows_alike(&pool->columns, f->x));
	f->length = min(pool->channels - f->channel, TCV_FLOAT_LANES);
	f->rows = taps_of(&pool->rows, f->y);
	f->columns = taps_of(&pool->columns, f->x);
	f->stage = PEAK;
}

static void floats_start(void *state)
{
	struct floats *f = state;

	f->y = f->pool.band->first;
	f->x = 0;
	f->channel = 0;
	take_outputs(f);
}

static void next_outputs(struct floats *f)
{
	f->channel += f->length;
	if (f->channel == f->pool.channels) {
		f->channel = 0;
		f->x += f->pixels;
	}
	if (f->x == f->pool.columns.windows) {
		f->x = 0;
		f->y++;
	}
	if (f->y < f->pool.band->end)
		take_outputs(f);
}

/* The next block is some whole rows of taps, or a part of one. */
static struct tcv_float_block next_block(const struct floats *f)
{
	const struct tcv_pool *pool = &f->pool;
	size_t y = f->rows.first + f->row * pool->rows.dilation;
	size_t x = f->columns.first + f->column * pool->columns.dilation;
	u32 lanes = (f->pixels - 1) * pool->columns.stride * pool->channels +
		    f->length;
	u32 taps = min(TCV_POOL_STEP / (lanes * TAP_WORK), TCV_FLOAT_TAPS);

	return (struct tcv_float_block){
		.src = pool->band->src[0] + y * pool->src_stride +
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

static u32 read_taps(struct floats *f, tcv_float_fn kernel)
{
	struct tcv_float_block block = next_block(f);

	kernel(&f->pool.reduction, &f->lanes, &block);

	f->column += block.columns;
	if (f->column == f->columns.count) {
		f->column = 0;
		f->row += block.rows;
	}
	if (f->row == f->rows.count) {
		f->row = 0;
		f->stage++;
	}
	return block.rows * (block.columns * block.lanes * TAP_WORK +
			     miss_work(&f->pool, block.columns)) +
	       TCV_POOL_CALL_WORK;
}

/* Closes up the lanes of the pixels that lie between windows. */
static void drop_gaps(struct floats *f)
{
	struct tcv_float_lanes *lanes = &f->lanes;
	u32 to = f->length;

	for (u32 pixel = 1; pixel < f->pixels; pixel++) {
		u32 from = pixel * f->pool.columns.stride * f->length;

		for (u32 end = from + f->length; from < end; from++, to++) {
			lanes->positive[to] = lanes->positive[from];
			lanes->any[to] = lanes->any[from];
			lanes->sum[0][to] = lanes->sum[0][from];
			lanes->sum[1][to] = lanes->sum[1][from];
			lanes->sum[2][to] = lanes->sum[2][from];
		}
	}
}

static u32 write_results(struct floats *f)
{
	const struct tcv_pool *pool = &f->pool;
	u32 count = f->pixels * f->length;
	u32 divisor = tcv_window_divisor(&pool->columns, f->x) *
		      tcv_window_divisor(&pool->rows, f->y);
	u8 *dst = pool->band->dst[0] + f->y * pool->dst_stride +
		  f->x * pool->pixel +
		  (size_t)f->channel * pool->reduction.size;

	if (pool->columns.stride > 1)
		drop_gaps(f);
	pool->kernels->float_finish(&pool->reduction, dst, &f->lanes, count,
				    divisor);
	next_outputs(f);
	return count * result_work(pool) + TCV_POOL_CALL_WORK;
}

static bool floats_run(void *state, s32 *budget)
{
	struct floats *f = state;
	const struct tcv_pool_kernels *kernels = f->pool.kernels;

	while (*budget > 0 && f->y < f->pool.band->end) {
		if (f->stage == PEAK)
			*budget -= read_taps(f, kernels->float_peak);
		else if (f->stage == ADD)
			*budget -= read_taps(f, kernels->float_add);
		else
			*budget -= write_results(f);
	}
	return f->y == f->pool.band->end;
}

const struct tcv_pool_method tcv_pool_float = {
	.needs = floats_needs,
	.plan = floats_plan,
	.start = floats_start,
	.run = floats_run,
};
