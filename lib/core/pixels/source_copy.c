// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "source_copy.h"

/* Each byte is read and written. */
#define BYTE_WORK 2

/* The byte range in a row of @plane that holds the columns of @part. */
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

u64 tcv_copies_work(const struct tcv_frame *frame, const struct tcv_area *crop)
{
	u32 width = min(crop->width, frame->width);
	u64 row = 0;

	for (u32 c = 0; c < frame->count; c++)
		if (starts_plane(frame, c))
			row += (width * frame->components[c].pitch) >>
			       (c ? frame->x_shift : 0);
	return BYTE_WORK * row * min(crop->height, frame->height);
}

void tcv_copies_alloc(struct tcv_copies *copies, const struct tcv_frame *frame,
		      u64 *arena)
{
	const struct tcv_area row = { .width = frame->width };

	copies->frame = frame;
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
		plane->rows =
			tcv_alloc(arena, (u64)TCV_COPIED_ROWS * plane->room);
	}
}

void tcv_copies_bind(struct tcv_copies *copies, const u8 *const *planes)
{
	copies->work = 0;
	for (u32 c = 0; c < copies->frame->count; c++) {
		u32 index = copies->frame->components[c].plane;
		struct tcv_plane_copy *plane = &copies->planes[index];

		plane->origin = planes[index] + plane->offset;
		for (u32 i = 0; i < TCV_COPIED_ROWS; i++)
			plane->held[i].y = TCV_NO_ROW;
	}
}

const u8 *tcv_copies_first(const struct tcv_copies *copies, u32 c)
{
	const struct tcv_component *at = &copies->frame->components[c];
	const struct tcv_plane_copy *plane = &copies->planes[at->plane];

	return plane->rows + (at->offset - plane->offset);
}

/* Returns how many bytes it copied. */
static u32 fetch_row(struct tcv_plane_copy *plane, tcv_copy_fn *copy,
		     ptrdiff_t stride, struct tcv_row_part want)
{
	const size_t slot = want.y % TCV_COPIED_ROWS;
	const u8 *from = plane->origin + (s32)want.y * stride;
	struct tcv_row_part *held = &plane->held[slot];
	u8 *to = plane->rows + slot * plane->room;
	u32 before, after;

	if (held->y != want.y || want.start > held->end ||
	    want.end < held->start)
		*held = (struct tcv_row_part){ want.y, want.start, want.start };

	before = held->start - min(held->start, want.start);
	after = max(held->end, want.end) - held->end;
	if (before)
		copy(to + want.start, from + want.start, before);
	if (after)
		copy(to + held->end, from + held->end, after);
	held->start -= before;
	held->end += after;
	return before + after;
}

void tcv_copies_fetch(struct tcv_copies *copies, tcv_copy_fn *copy,
		      const struct tcv_area *part)
{
	const struct tcv_frame *frame = copies->frame;

	for (u32 c = 0; c < frame->count; c++) {
		const struct tcv_component *at = &frame->components[c];
		struct tcv_row_part want;

		if (!starts_plane(frame, c))
			continue;
		want = locate(copies, at->plane, part);
		for (u32 y = part->y; y < part->y + part->height; y++) {
			want.y = c ? tcv_chroma_row(frame, y) : y;
			copies->work += BYTE_WORK *
					fetch_row(&copies->planes[at->plane],
						  copy, at->stride, want);
		}
	}
}
