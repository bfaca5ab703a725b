/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The order in which the linear and nearest samplers go through a band: strip
 * by strip, each from top to bottom. A row of a strip is a bounded step, and
 * the tables of a strip stay in the cache. Most images are a single strip,
 * whose tables then serve the whole batch.
 */
#ifndef TCV_STRIP_H
#define TCV_STRIP_H

#include "axis.h"
#include "scale.h"

/* What a row of a strip costs, however short it is. */
#define TCV_STRIP_ROW_WORK 32

/**
 * struct tcv_strips - The progress of a sampler, and the start of its state
 * @columns: The horizontal axis.
 * @rows: The vertical axis, at @y.
 * @width: Columns of the result.
 * @most: Columns of each strip but the last.
 * @x: The first column of this strip.
 * @count: Its columns.
 * @prepared: The first column of the strip that the tables are for.
 * @first: The first row of the band.
 * @end: Just past its last.
 * @y: The row to make.
 */
struct tcv_strips {
	struct tcv_axis columns;
	struct tcv_axis rows;
	u32 width;
	u32 most;
	u32 x;
	u32 count;
	u32 prepared;
	u32 first;
	u32 end;
	u32 y;
};

/* Each returns the work that it did. */
typedef s32 (*tcv_prepare_fn)(void *state);
typedef s32 (*tcv_row_fn)(void *state, u32 position);

/* Shares the columns evenly among strips of at most @elements, or a pixel. */
static inline u32 tcv_strip_width(const struct tcv_shape *shape, u32 elements)
{
	u32 limit = max(elements / shape->channels, 1U);
	u32 strips = DIV_ROUND_UP(shape->width, limit);

	return DIV_ROUND_UP(shape->width, strips);
}

/* The work of an image, from that for a column and for a pixel. */
static inline u64 tcv_strips_work(const struct tcv_shape *shape, u32 most,
				  u32 column, u32 pixel)
{
	u64 row = (u64)shape->width * pixel +
		  (u64)DIV_ROUND_UP(shape->width, most) * TCV_STRIP_ROW_WORK;

	return (u64)shape->width * column + row * shape->height;
}

static inline void tcv_strips_plan(struct tcv_strips *strips,
				   const struct tcv_shape *shape, u32 most,
				   u32 bits)
{
	tcv_axis_init(&strips->columns, shape->src_width, shape->width,
		      shape->coords, bits);
	tcv_axis_init(&strips->rows, shape->src_height, shape->height,
		      shape->coords, bits);
	strips->width = shape->width;
	strips->most = most;
	strips->prepared = U32_MAX;
}

static inline void tcv_strips_enter(struct tcv_strips *strips, u32 x)
{
	strips->x = x;
	strips->count = min(strips->most, strips->width - x);
	strips->y = strips->first;
	tcv_axis_seek(&strips->rows, strips->first);
}

static inline void tcv_strips_start(void *state, u32 first, u32 end)
{
	struct tcv_strips *strips = state;

	strips->first = first;
	strips->end = end;
	tcv_strips_enter(strips, 0);
}

/* While a row is made from source row @y: about how far down the next lies. */
static inline u32 tcv_strips_ahead(const struct tcv_strips *strips, u32 bits,
				   u32 y)
{
	u32 next = strips->rows.whole - strips->rows.bias;

	return next <= strips->rows.last ? (next >> bits) - y : 0;
}

/* Inlined so that the callbacks are direct calls. */
static __always_inline bool tcv_strips_run(struct tcv_strips *strips,
					   s32 *budget, tcv_prepare_fn prepare,
					   tcv_row_fn row)
{
	while (*budget > 0) {
		if (strips->prepared != strips->x) {
			*budget -= prepare(strips);
			strips->prepared = strips->x;
			continue;
		}

		*budget -= row(strips, tcv_axis_next(&strips->rows)) +
			   TCV_STRIP_ROW_WORK;
		if (++strips->y < strips->end)
			continue;
		if (strips->x + strips->count == strips->width)
			return true;
		tcv_strips_enter(strips, strips->x + strips->count);
	}
	return false;
}

#endif /* TCV_STRIP_H */
