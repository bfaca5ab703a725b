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

/* The widest strip, whose tables are still a small step to make. */
#define TCV_STRIP_PIXELS 2048U

/* The work of the tables, for each column and for each of its elements. */
#define TCV_COLUMN_WORK 12
#define TCV_COLUMN_ELEMENT_WORK 2

/* However short, a row can miss the TLB and the cache; YUV has more planes. */
#define TCV_STRIP_ROW_WORK 256
#define TCV_YUV_ROW_WORK 256

/* Source bytes that are passed over cost a unit in eight, up to this many. */
#define TCV_MAX_SKIP 256U

/**
 * struct tcv_strips - The progress of a sampler, and the start of its state
 * @columns: The horizontal axis.
 * @rows: The vertical axis, at @y.
 * @width: Columns of the result.
 * @most: Columns of each strip but the last.
 * @column_work: The work of preparing a column.
 * @pixel_work: That of making a pixel.
 * @row_work: That of a row of a strip, beyond its pixels.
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
	u32 column_work;
	u32 pixel_work;
	u32 row_work;
	u32 x;
	u32 count;
	u32 prepared;
	u32 first;
	u32 end;
	u32 y;
};

typedef void (*tcv_prepare_fn)(void *state);

/* Returns the work of the source and the sink. */
typedef s32 (*tcv_row_fn)(void *state, u32 position);

/* Shares the columns evenly among strips of at most @elements, or a pixel. */
static inline u32 tcv_strip_width(const struct tcv_shape *shape, u32 elements)
{
	u32 limit = clamp(elements / shape->channels, 1U, TCV_STRIP_PIXELS);
	u32 strips = DIV_ROUND_UP(shape->width, limit);

	return DIV_ROUND_UP(shape->width, strips);
}

/* Sets the sizes and the work of strips whose elements cost @element_work. */
static inline void tcv_strips_measure(struct tcv_strips *strips,
				      const struct tcv_shape *shape, u32 most,
				      u32 element_work)
{
	u32 skip = shape->src_width / shape->width * shape->channels;

	strips->width = shape->width;
	strips->most = most;
	strips->column_work =
		TCV_COLUMN_WORK + shape->channels * TCV_COLUMN_ELEMENT_WORK;
	strips->pixel_work =
		shape->channels * element_work + min(skip, TCV_MAX_SKIP) / 8;
	strips->row_work = TCV_STRIP_ROW_WORK;
	if (shape->read_work)
		strips->row_work += TCV_YUV_ROW_WORK;
}

/* The work of an image of @height rows, but for its source and sink. */
static inline u64 tcv_strips_work(const struct tcv_strips *strips, u32 height)
{
	u64 row = (u64)strips->width * strips->pixel_work +
		  (u64)DIV_ROUND_UP(strips->width, strips->most) *
			  strips->row_work;

	return (u64)strips->width * strips->column_work + row * height;
}

/* Takes measured strips. Positions have @bits fractional bits. */
static inline void tcv_strips_plan(struct tcv_strips *strips,
				   const struct tcv_shape *shape, u32 bits)
{
	tcv_axis_init(&strips->columns, shape->src_width, shape->width,
		      shape->coords, bits);
	tcv_axis_init(&strips->rows, shape->src_height, shape->height,
		      shape->coords, bits);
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
			prepare(strips);
			*budget -= (s32)(strips->count * strips->column_work);
			strips->prepared = strips->x;
			continue;
		}

		*budget -= row(strips, tcv_axis_next(&strips->rows)) +
			   (s32)(strips->count * strips->pixel_work +
				 strips->row_work);
		if (++strips->y < strips->end)
			continue;
		if (strips->x + strips->count == strips->width)
			return true;
		tcv_strips_enter(strips, strips->x + strips->count);
	}
	return false;
}

#endif /* TCV_STRIP_H */
