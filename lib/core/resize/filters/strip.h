/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The order in which the bilinear, nearest and box samplers go through a band:
 * strip by strip, each from top to bottom. A row of a strip is a bounded step,
 * and the tables of a strip stay in the cache. Most images are a single strip.
 */
#ifndef TCV_STRIP_H
#define TCV_STRIP_H

#include "axis.h"
#include "sampler.h"

/* The most that &tcv_axis.lead is for rows. */
#define TCV_MOST_LEAD 3U

/*
 * The first member of the plan of a sampler that uses strips.
 * @most: Columns of each strip but the last.
 * @pixel_work: Cost of sampling a pixel.
 * @bits: Fractional bits of a position.
 */
struct tcv_strips {
	const struct tcv_pass *pass;
	u32 most;
	u32 count;
	u32 pixel_work;
	u32 bits;
	struct tcv_axis rows;
};

/*
 * The first member of the cursor of such a sampler.
 * @rows: The vertical axis, at @y.
 * @x: The first column of the strip.
 * @row_work: Cost of one row of the strip, without reading the source.
 * @out: Where that row goes, in each plane that the sampler gives.
 */
struct tcv_strip_cursor {
	const struct tcv_strips *strips;
	struct tcv_io *io;
	struct tcv_axis rows;
	u32 strip;
	u32 x;
	u32 count;
	u32 row_work;
	u32 first;
	u32 end;
	u32 y;
	u8 *out[TCV_MAX_PLANAR_CHANNELS];
};

/*
 * Makes a row of a strip in the planes @out. Returns the cost of reading the
 * source.
 */
typedef u32 tcv_row_fn(void *cursor, u32 position, u8 *const *out);

/*
 * Shares the columns evenly among strips of at most @elements, or of a pixel.
 * An element costs @element_work, and an output row reads @rows source rows.
 */
void tcv_strips_measure(struct tcv_strips *strips, const struct tcv_pass *pass,
			u32 elements, u32 element_work, u32 rows);

/* Cost of one image, without reading the source. */
u64 tcv_strips_work(const struct tcv_strips *strips);

/* Sets up the vertical axis, for positions with @bits fractional bits. */
void tcv_strips_plan(struct tcv_strips *strips, u32 bits);

/* The source positions of the first @count pixels of a strip. */
void tcv_strips_list(const struct tcv_strips *strips, u32 strip, u32 count,
		     u32 *positions);

void tcv_strips_open(void *cursor, const void *plan, struct tcv_io *io);
void tcv_strips_enter(struct tcv_strip_cursor *at, u32 strip);
void tcv_strips_start(void *cursor, u32 first, u32 end);

static inline u32 tcv_strip_width(const struct tcv_strips *strips, u32 strip)
{
	return min(strips->most,
		   strips->pass->geom.width - strip * strips->most);
}

/* Advances by @rows finished rows. Returns whether the band is done. */
static inline bool tcv_strips_advance(struct tcv_strip_cursor *at, u32 rows)
{
	at->y += rows;
	if (at->y < at->end)
		return false;
	if (at->strip + 1 == at->strips->count)
		return true;
	tcv_strips_enter(at, at->strip + 1);
	return false;
}

/* Inlined so that the callback is a direct call. */
static __always_inline bool tcv_strips_run(struct tcv_strip_cursor *at,
					   s32 *budget, tcv_row_fn *row)
{
	const struct tcv_writer *writer = &at->io->writer;

	while (*budget > 0) {
		tcv_sink_places(writer, at->y, at->x, at->out);
		*budget -= row(at, tcv_axis_next(&at->rows), at->out) +
			   at->row_work;
		tcv_sink_write(writer, at->y, at->x, at->count);
		if (tcv_strips_advance(at, 1))
			return true;
	}
	return false;
}

#endif /* TCV_STRIP_H */
