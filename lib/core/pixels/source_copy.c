// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "source_copy.h"

/* Each byte is read and written. */
#define BYTE_WORK 2

/* The byte range in a copied row of @plane that holds the columns of @part. */
static struct tcv_row_part locate(const struct tcv_copies *copies, u32 plane,
				  const struct tcv_area *part)
{
	const struct tcv_frame *frame = copies->frame;
	u32 size = tcv_frame_is_packed(frame) ? tcv_frame_pixel(frame) :
						tcv_type_size(frame->type);
	struct tcv_row_part bytes = { .start = U32_MAX };

	for (u32 c = 0; c < frame->count; c++) {
		const struct tcv_component *at = &frame->components[c];
		u32 shift = c ? frame->x_shift : 0;
		u32 first = part->x >> shift;
		u32 last = (part->x + part->width - 1) >> shift;
		u32 skip;

		if (at->plane != plane)
			continue;
		skip = at->offset - copies->planes[plane].offset;
		bytes.start = min(bytes.start, skip + first * at->pitch);
		bytes.end = max(bytes.end, skip + last * at->pitch + size);
	}
	return bytes;
}

/* Components that share a plane are adjacent in a frame's list. */
static bool starts_plane(const struct tcv_frame *frame, u32 c)
{
	return !c ||
	       frame->components[c].plane != frame->components[c - 1].plane;
}

static bool copies_twice(const struct tcv_frame *frame)
{
	return frame->uncached && tcv_frame_narrows(frame);
}

/* Cost of each byte of a copy. */
static u32 byte_work(const struct tcv_frame *frame)
{
	return BYTE_WORK << copies_twice(frame);
}

u64 tcv_copies_work(const struct tcv_frame *frame, const struct tcv_area *crop)
{
	u32 width = min(crop->width, frame->width);
	u64 row = 0;

	for (u32 c = 0; c < frame->count; c++)
		if (starts_plane(frame, c))
			row += (width * frame->components[c].pitch) >>
			       (c ? frame->x_shift : 0);
	return byte_work(frame) * row * min(crop->height, frame->height);
}

void tcv_copies_alloc(struct tcv_copies *copies, const struct tcv_frame *frame,
		      u64 *arena)
{
	const struct tcv_area row = { .width = frame->width };

	copies->frame = frame;
	copies->rows = frame->bayer ? TCV_COPIED_MOSAIC_ROWS : TCV_COPIED_ROWS;
	if (copies_twice(frame))
		copies->raw = tcv_alloc(arena, frame->width * sizeof(u16));
	for (u32 c = 0; c < frame->count; c++) {
		const struct tcv_component *at = &frame->components[c];
		struct tcv_plane_copy *plane = &copies->planes[at->plane];

		if (starts_plane(frame, c) || at->offset < plane->offset)
			plane->offset = at->offset;
	}

	for (u32 c = 0; c < frame->count; c++) {
		u32 index = frame->components[c].plane;
		struct tcv_plane_copy *plane = &copies->planes[index];

		if (!starts_plane(frame, c))
			continue;
		/* Row kernels may read the rest of the last pixel. */
		plane->room = ALIGN(locate(copies, index, &row).end +
					    frame->components[c].pitch,
				    TCV_ALIGN);
		plane->rows = tcv_alloc(arena, (u64)copies->rows * plane->room);
	}
}

void tcv_copies_bind(struct tcv_copies *copies, const u8 *const *planes)
{
	copies->work = 0;
	for (u32 c = 0; c < copies->frame->count; c++) {
		u32 index = copies->frame->components[c].plane;
		struct tcv_plane_copy *plane = &copies->planes[index];

		plane->origin = planes[index] + plane->offset;
	}
	for (u32 i = 0; i < ARRAY_SIZE(copies->held); i++)
		copies->held[i].y = TCV_NO_ROW;
}

const u8 *tcv_copies_first(const struct tcv_copies *copies, u32 c)
{
	const struct tcv_component *at = &copies->frame->components[c];
	const struct tcv_plane_copy *plane = &copies->planes[at->plane];

	return plane->rows + (at->offset - plane->offset);
}

/* Rows of one plane that are being fetched. @ahead counts bytes. */
struct fetch {
	struct tcv_copies *copies;
	const struct tcv_kernels *kernels;
	const struct tcv_plane_copy *plane;
	struct tcv_row_part *held;
	ptrdiff_t stride;
	ptrdiff_t ahead;
};

/* Writes bytes @start up to @end of @to, which is the copy of the row at @from. */
static void copy_part(const struct fetch *fetch, u8 *to, const u8 *from,
		      u32 start, u32 end)
{
	const struct tcv_kernels *kernels = fetch->kernels;
	struct tcv_copies *copies = fetch->copies;
	const struct tcv_frame *frame = copies->frame;
	const u32 bytes = end - start;

	copies->work += byte_work(frame) * bytes;
	if (!tcv_frame_narrows(frame)) {
		kernels->copy(to + start, from + start, bytes);
	} else if (frame->uncached) {
		kernels->copy(copies->raw, from + start * sizeof(u16),
			      bytes * sizeof(u16));
		kernels->narrow10(copies->raw, 0, to + start, bytes);
	} else {
		kernels->narrow10(from + start * sizeof(u16), fetch->ahead,
				  to + start, bytes);
	}
}

static void fetch_row(const struct fetch *fetch, struct tcv_row_part want)
{
	const struct tcv_plane_copy *plane = fetch->plane;
	const size_t slot = want.y & (fetch->copies->rows - 1);
	const u8 *from = plane->origin + (s32)want.y * fetch->stride;
	struct tcv_row_part *held = &fetch->held[slot];
	u8 *to = plane->rows + slot * plane->room;

	if (held->y != want.y || want.start > held->end ||
	    want.end < held->start)
		*held = (struct tcv_row_part){ want.y, want.start, want.start };

	if (want.start < held->start)
		copy_part(fetch, to, from, want.start, held->start);
	if (want.end > held->end)
		copy_part(fetch, to, from, held->end, want.end);
	held->start = min(held->start, want.start);
	held->end = max(held->end, want.end);
}

void tcv_copies_fetch(struct tcv_copies *copies,
		      const struct tcv_kernels *kernels,
		      const struct tcv_area *part, u32 ahead)
{
	const struct tcv_frame *frame = copies->frame;

	ahead = max(ahead, part->height);
	for (u32 c = 0; c < frame->count; c++) {
		const struct tcv_component *at = &frame->components[c];
		const u32 shift = c ? frame->y_shift : 0;
		const struct fetch fetch = {
			.copies = copies,
			.kernels = kernels,
			.plane = &copies->planes[at->plane],
			.held = &copies->held[(size_t)at->plane * copies->rows],
			.stride = at->stride,
			.ahead = (s32)((ahead + shift) >> shift) * at->stride,
		};
		struct tcv_row_part want;

		if (!starts_plane(frame, c))
			continue;
		want = locate(copies, at->plane, part);
		for (u32 y = part->y; y < part->y + part->height; y++) {
			want.y = c ? tcv_chroma_row(frame, y) : y;
			fetch_row(&fetch, want);
		}
	}
}
