// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "bars.h"

/* The most columns that one step fills. */
#define STEP_COLUMNS (TCV_STEP / TCV_MAX_PLANAR_CHANNELS)

enum side {
	ABOVE,
	BEFORE,
	AFTER,
	BELOW,
	SIDES
};

void tcv_bars_describe(struct tcv_bars *bars,
		       const struct tcv_stage_job *picture, u64 *arena)
{
	const struct tcv_target *target = &picture->target;

	bars->packer = picture->packer;
	bars->planes = 0;
	if (bars->covered.width == bars->width &&
	    bars->covered.height == bars->height)
		return;

	bars->channels = target->channels;
	bars->planes = target->planes;
	bars->pixel = tcv_target_pixel(target);
	bars->pattern_bytes =
		bars->packer ? bars->width * bars->pixel + TCV_PAD_SLACK :
			       TCV_FILL_BYTES;
	for (u32 p = 0; p < bars->planes; p++) {
		bars->stride[p] = target->stride[p];
		bars->patterns[p] = tcv_alloc(arena, bars->pattern_bytes);
	}
}

void tcv_bars_plan(struct tcv_bars *bars, const struct tcv_stage_job *picture,
		   const struct tcv_kernels *kernels)
{
	const struct tcv_target *target = &picture->target;
	size_t size = tcv_type_size(target->type);

	if (!bars->planes)
		return;

	bars->fill = kernels->fill;
	for (u32 c = 0; c < bars->channels; c++) {
		u8 *element =
			bars->planes > 1 ?
				bars->patterns[c] :
				bars->patterns[0] +
					tcv_target_place(target, c) * size;

		if (bars->zero_fill)
			tcv_store_sized(element, bars->zero_point, size);
		else
			tcv_target_element(target, c, tcv_fill_value(target, c),
					   element);
	}

	for (u32 p = 0; p < bars->planes; p++)
		for (u32 n = bars->pixel; n < bars->pattern_bytes; n *= 2)
			memcpy(bars->patterns[p] + n, bars->patterns[p],
			       min(n, bars->pattern_bytes - n));
}

/* The part of a side that lies in the rows from @first up to @end. */
static struct drm_tinycv_rect side_of(const struct tcv_bars *bars, u32 side,
				      u32 first, u32 end)
{
	const struct drm_tinycv_rect *covered = &bars->covered;
	u32 top = clamp(covered->y, first, end);
	u32 bottom = clamp(covered->y + covered->height, first, end);
	u32 right = covered->x + covered->width;

	switch (side) {
	case ABOVE:
		return (struct drm_tinycv_rect){ 0, first, bars->width,
						 top - first };
	case BEFORE:
		return (struct drm_tinycv_rect){ 0, top, covered->x,
						 bottom - top };
	case AFTER:
		return (struct drm_tinycv_rect){ right, top,
						 bars->width - right,
						 bottom - top };
	default:
		return (struct drm_tinycv_rect){ 0, bottom, bars->width,
						 end - bottom };
	}
}

static u64 packed_work(const struct tcv_bars *bars)
{
	u64 work = 0;

	for (u32 side = 0; side < SIDES; side++) {
		struct drm_tinycv_rect rect =
			side_of(bars, side, 0, bars->height);

		work += tcv_pack_work(bars->packer, &rect);
	}
	return work;
}

static bool run_packed(struct tcv_filler *at, s32 *budget)
{
	const struct tcv_bars *bars = at->bars;
	const struct tcv_rows *rows = &at->rows;

	while (tcv_pack(bars->packer, rows->planes[0], &at->parcel, budget)) {
		if (at->sides == SIDES)
			return true;
		at->parcel = (struct tcv_parcel){
			.rect = side_of(bars, at->sides++, rows->first,
					rows->end),
		};
		for (u32 p = 0; p < bars->planes; p++)
			at->parcel.planes[p] = bars->patterns[p];
	}
	return false;
}

u64 tcv_bars_work(const struct tcv_bars *bars)
{
	u64 pixels = (u64)bars->width * bars->height -
		     (u64)bars->covered.width * bars->covered.height;
	u64 steps =
		(u64)DIV_ROUND_UP(bars->width, bars->strip ?: STEP_COLUMNS) *
		bars->height;

	if (!bars->planes)
		return 0;
	return bars->packer ? packed_work(bars) :
			      tcv_work(steps, pixels * bars->channels);
}

/* Fills the columns of row @y from @x up to @end, if any. Returns the work. */
static s32 fill_bar(const struct tcv_bars *bars, const struct tcv_rows *rows,
		    u32 y, u32 x, u32 end)
{
	const size_t across = bars->strip ? x - rows->top : x;
	const size_t down = bars->strip ? y : y - rows->top;

	if (x >= end)
		return 0;
	for (u32 p = 0; p < bars->planes; p++)
		bars->fill(bars->patterns[p],
			   rows->planes[p] + down * bars->stride[p] +
				   across * bars->pixel,
			   (end - x) * bars->pixel);
	return (end - x) * bars->channels;
}

/* How many rows from @y on are contiguous and can be filled in one step. */
static u32 rows_at_once(const struct tcv_bars *bars,
			const struct tcv_rows *band, u32 y)
{
	u32 end = y < bars->covered.y ? min(bars->covered.y, band->end) :
					band->end;

	for (u32 p = 0; p < bars->planes; p++)
		if (bars->stride[p] != (size_t)bars->width * bars->pixel)
			return 1;
	return clamp(STEP_COLUMNS / bars->width, 1U, end - y);
}

static bool run_plain(struct tcv_filler *at, s32 *budget)
{
	const struct tcv_bars *bars = at->bars;
	const struct tcv_rows *band = &at->rows;
	const struct drm_tinycv_rect *covered = &bars->covered;
	u32 right = covered->x + covered->width;

	while (*budget > 0 && at->y < band->end) {
		u32 x = at->x, y = at->y;
		u32 end = min(x + STEP_COLUMNS, bars->width), rows = 1;

		if (y - covered->y >= covered->height) {
			rows = rows_at_once(bars, band, y);
			*budget -= fill_bar(bars, band, y, x, end * rows);
		} else if (covered->width < bars->width) {
			*budget -= fill_bar(bars, band, y, x,
					    min(end, covered->x)) +
				   fill_bar(bars, band, y, max(x, right), end);
		}
		*budget -= rows * TCV_JUMP;

		at->x = end < bars->width ? end : 0;
		at->y += end == bars->width ? rows : 0;
	}
	return at->y == band->end;
}

static bool run_strip(struct tcv_filler *at, s32 *budget)
{
	const struct tcv_bars *bars = at->bars;
	const struct drm_tinycv_rect *covered = &bars->covered;
	const u32 first = at->rows.first, end = at->rows.end;
	const u32 left = clamp(covered->x, first, end);
	const u32 right = clamp(covered->x + covered->width, first, end);

	for (; *budget > 0 && at->y < bars->height; at->y++) {
		if (at->y - covered->y >= covered->height)
			*budget -= fill_bar(bars, &at->rows, at->y, first, end);
		else
			*budget -=
				fill_bar(bars, &at->rows, at->y, first, left) +
				fill_bar(bars, &at->rows, at->y, right, end);
		*budget -= TCV_JUMP;
	}
	return at->y == bars->height;
}

bool tcv_filler_run(struct tcv_filler *at, s32 *budget)
{
	if (!at->bars->planes)
		return true;
	if (at->bars->strip)
		return run_strip(at, budget);
	return at->bars->packer ? run_packed(at, budget) :
				  run_plain(at, budget);
}
