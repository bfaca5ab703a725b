// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "bars.h"

/* The most columns that one step fills. */
#define STEP_COLUMNS (TCV_STEP / TCV_MAX_PLANAR_CHANNELS)

void tcv_bars_describe(struct tcv_bars *bars, const struct tcv_target *target,
		       u64 *arena)
{
	bars->planes = 0;
	if (bars->covered.width == bars->width &&
	    bars->covered.height == bars->height)
		return;

	bars->channels = target->channels;
	bars->planes = target->planes;
	bars->pixel = tcv_target_pixel(target);
	for (u32 p = 0; p < bars->planes; p++) {
		bars->stride[p] = target->stride[p];
		bars->patterns[p] = tcv_alloc(arena, TCV_FILL_BYTES);
	}
}

void tcv_bars_plan(struct tcv_bars *bars, const struct tcv_target *target,
		   const struct tcv_kernels *kernels)
{
	size_t size = tcv_type_size(target->type);

	if (!bars->planes)
		return;

	bars->fill = kernels->fill;
	for (u32 c = 0; c < bars->channels; c++)
		tcv_target_element(target, c, target->fill[c],
				   bars->planes > 1 ?
					   bars->patterns[c] :
					   bars->patterns[0] + c * size);

	for (u32 p = 0; p < bars->planes; p++)
		for (u32 n = bars->pixel; n < TCV_FILL_BYTES; n *= 2)
			memcpy(bars->patterns[p] + n, bars->patterns[p],
			       min(n, TCV_FILL_BYTES - n));
}

u64 tcv_bars_work(const struct tcv_bars *bars)
{
	u64 pixels = (u64)bars->width * bars->height -
		     (u64)bars->covered.width * bars->covered.height;
	u64 steps = (u64)DIV_ROUND_UP(bars->width, STEP_COLUMNS) * bars->height;

	return bars->planes ? tcv_work(steps, pixels * bars->channels) : 0;
}

/* Fills the columns of row @y from @x up to @end, if any. Returns the work. */
static s32 fill_bar(const struct tcv_bars *bars, const struct tcv_band *band,
		    u32 y, u32 x, u32 end)
{
	if (x >= end)
		return 0;
	for (u32 p = 0; p < bars->planes; p++)
		bars->fill(bars->patterns[p],
			   band->dst[p] + y * bars->stride[p] +
				   (size_t)x * bars->pixel,
			   (end - x) * bars->pixel);
	return (end - x) * bars->channels;
}

/* How many rows from @y on are contiguous and can be filled in one step. */
static u32 rows_at_once(const struct tcv_bars *bars,
			const struct tcv_band *band, u32 y)
{
	u32 end = y < bars->covered.y ? min(bars->covered.y, band->end) :
					band->end;

	for (u32 p = 0; p < bars->planes; p++)
		if (bars->stride[p] != (size_t)bars->width * bars->pixel)
			return 1;
	return clamp(STEP_COLUMNS / bars->width, 1U, end - y);
}

bool tcv_bars_run(const struct tcv_bars *bars, struct tcv_bars_cursor *at,
		  const struct tcv_band *band, s32 *budget)
{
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
