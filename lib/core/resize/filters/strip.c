// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "strip.h"

/* The widest strip whose tables still fit in the L1 cache. */
#define STRIP_PIXELS 2048U

/* A short row is made sooner than memory answers, so look about this far ahead. */
#define LEAD_BYTES 4096U

void tcv_strips_measure(struct tcv_strips *strips, const struct tcv_pass *pass,
			u32 elements, u32 element_work, u32 rows)
{
	const struct tcv_geometry *geom = &pass->geom;
	u32 limit = clamp(elements / geom->channels, 1U, STRIP_PIXELS);
	size_t gap = (size_t)(geom->src_width / geom->scaled_width) *
		     pass->source.pixel;

	strips->pass = pass;
	strips->count = DIV_ROUND_UP(geom->width, limit);
	strips->most = DIV_ROUND_UP(geom->width, strips->count);
	strips->pixel_work =
		geom->channels * element_work + tcv_gap_work(rows * gap);
}

static u32 row_work(const struct tcv_strips *strips, u32 count)
{
	return TCV_JUMP + count * strips->pixel_work +
	       tcv_sink_work(&strips->pass->sink, count);
}

u64 tcv_strips_work(const struct tcv_strips *strips)
{
	u32 last = strips->count - 1;
	u64 row = (u64)last * row_work(strips, strips->most) +
		  row_work(strips, tcv_strip_width(strips, last));

	return row * strips->pass->geom.height;
}

void tcv_strips_plan(struct tcv_strips *strips, u32 bits)
{
	const struct tcv_geometry *geom = &strips->pass->geom;

	strips->bits = bits;
	tcv_axis_init(&strips->rows, geom->src_height, geom->scaled_height,
		      geom->coords, bits);
	strips->rows.lead = min(LEAD_BYTES / geom->src_width /
					tcv_plane_pitch(&strips->pass->source),
				TCV_MOST_LEAD);
}

void tcv_strips_list(const struct tcv_strips *strips, u32 strip, u32 count,
		     u32 *positions)
{
	const struct tcv_geometry *geom = &strips->pass->geom;
	u32 x = geom->x + strip * strips->most;
	struct tcv_axis axis;

	tcv_axis_init(&axis, geom->src_width, geom->scaled_width, geom->coords,
		      strips->bits);
	if (!geom->backwards) {
		tcv_axis_list(&axis, x, count, positions);
		return;
	}

	tcv_axis_seek(&axis, geom->scaled_width - x - count);
	while (count--)
		positions[count] = axis.last - tcv_axis_next(&axis);
}

void tcv_strips_open(void *cursor, const void *plan, struct tcv_io *io)
{
	struct tcv_strip_cursor *at = cursor;

	at->strips = plan;
	at->io = io;
	at->rows = at->strips->rows;
}

void tcv_strips_enter(struct tcv_strip_cursor *at, u32 strip)
{
	at->strip = strip;
	at->x = strip * at->strips->most;
	at->count = tcv_strip_width(at->strips, strip);
	at->row_work = row_work(at->strips, at->count);
	at->y = at->first;
	tcv_axis_seek(&at->rows, at->strips->pass->geom.y + at->first);
}

void tcv_strips_start(void *cursor, u32 first, u32 end)
{
	struct tcv_strip_cursor *at = cursor;

	at->first = first;
	at->end = end;
	tcv_strips_enter(at, 0);
}
