// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Demosaicing the selected pixels of a row. */
#include "bayer.h"
#include "source_read.h"

/* Up to this many columns for each selected one, it pays to demosaic them all. */
#define DENSE_GAP 16U

/**
 * struct row - A row that is being demosaiced
 * @frame: Its frame.
 * @samples: Column 0 of the three rows that it is made from.
 * @y: The middle one of those.
 * @ahead: Bytes to the rows that are read next.
 */
struct row {
	const struct tcv_frame *frame;
	const u8 *samples[TCV_MOSAIC_ROWS];
	u32 y;
	ptrdiff_t ahead;
};

/* Copies the samples around columns @first to @last, from an uncached frame. */
static void copy_around(struct tcv_reader *reader, u32 first, u32 last, u32 y)
{
	const struct tcv_frame *frame = &reader->source->frame;
	struct tcv_area part = { .height = min(frame->height, TCV_MOSAIC_ROWS),
				 .width = frame->width };

	if (frame->height >= TCV_MOSAIC_ROWS)
		part.y = y - 1;
	if (frame->width >= TCV_MOSAIC_ROWS) {
		part.x = tcv_bayer_neighbours(first, frame->width).before;
		part.width = tcv_bayer_neighbours(last, frame->width).after +
			     1 - part.x;
	}
	tcv_copies_fetch(&reader->copies, reader->source->kernels, &part, 0);
}

static struct row find_row(struct tcv_reader *reader,
			   const struct tcv_span *span, u32 first, u32 last)
{
	const struct tcv_frame *frame = &reader->source->frame;
	const struct tcv_neighbours ys =
		tcv_bayer_neighbours(span->y, frame->height);

	if (frame->uncached)
		copy_around(reader, first, last, ys.centre);
	return (struct row){
		.frame = frame,
		.samples = { tcv_component_row(reader, 0, ys.before),
			     tcv_component_row(reader, 0, ys.centre),
			     tcv_component_row(reader, 0, ys.after) },
		.y = ys.centre,
		.ahead = (s32)(span->ahead ?: 1) * reader->strides[0],
	};
}

/* Writes column @x as pixel @i of @out. */
static __always_inline void make_pixel(const struct row *row, u32 x,
				       u8 *const *out, size_t i)
{
	const struct tcv_neighbours xs =
		tcv_bayer_neighbours(x, row->frame->width);
	u8 colours[TCV_MOSAIC_COLOURS];

	tcv_demosaic_pixel(row->samples, xs.before, xs.centre, xs.after,
			   tcv_bayer_is_green(row->frame, xs.centre, row->y),
			   colours);
#pragma GCC unroll 3
	for (u32 c = 0; c < TCV_MOSAIC_COLOURS; c++)
		out[c][i] = colours[c];
}

/* Writes the columns from @x up to @end. The kernel takes whole inner pairs. */
static void make_run(const struct row *row, const struct tcv_kernels *kernels,
		     u32 x, u32 end, u8 *const *out)
{
	const u32 inner_end = min(end, row->frame->width - 1);
	size_t i = 0;

	while (x < end && (!x || tcv_bayer_is_green(row->frame, x, row->y)))
		make_pixel(row, x++, out, i++);
	if (x + 2 <= inner_end) {
		const u32 count = (inner_end - x) & ~1U;

		kernels->demosaic((const u8 *[]){ row->samples[0] + x,
						  row->samples[1] + x,
						  row->samples[2] + x },
				  row->ahead,
				  (u8 *[]){ out[0] + i, out[1] + i,
					    out[2] + i },
				  count / 2);
		x += count;
		i += count;
	}
	while (x < end)
		make_pixel(row, x++, out, i++);
}

static void demosaic(struct tcv_reader *reader, const struct tcv_span *span,
		     u8 *const *rgb)
{
	const struct tcv_kernels *kernels = reader->source->kernels;
	const struct tcv_gather *gather = &span->selection->gathers[0];
	const u32 *columns = gather->columns + span->first;
	const u32 count = span->count, x = columns[0];
	const u32 end = columns[count - 1] + 1;
	const struct row row = find_row(reader, span, x, end - 1);
	const bool blue = tcv_bayer_row_is_blue(row.frame, row.y);
	u8 *const out[] = { rgb[blue ? 2 : 0], rgb[1], rgb[blue ? 0 : 2] };
	const size_t stride = tcv_demosaiced_stride(row.frame);
	u8 *whole = reader->demosaiced;

	if (gather->adjacent) {
		make_run(&row, kernels, x, end, out);
	} else if (end - x > (kernels->window ? DENSE_GAP : 1) * count) {
		for (size_t i = 0; i < count; i++)
			make_pixel(&row, columns[i], out, i);
	} else {
		make_run(&row, kernels, x, end,
			 (u8 *[]){ whole + x, whole + stride + x,
				   whole + 2 * stride + x });
		for (u32 c = 0; c < TCV_MOSAIC_COLOURS; c++)
			tcv_gather_copy(gather, whole + c * stride, 0, out[c]);
	}
}

void tcv_bayer_read(struct tcv_reader *reader, const struct tcv_span *span,
		    u8 *const *planes)
{
	const struct tcv_source *source = reader->source;
	const bool gray = source->conversion.gray.planes;

	demosaic(reader, span, gray ? reader->lines : planes);
	if (gray)
		tcv_convert(&source->conversion, source->kernels,
			    (const u8 *const *)reader->lines, planes,
			    span->count);
}
