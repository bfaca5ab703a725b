/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The fill around the part of a canvas that the picture covers. */
#ifndef TCV_BARS_H
#define TCV_BARS_H

#include "resize/stages/stage.h"

/*
 * The plan of the bars.
 * @covered: The part of the canvas to leave alone. It may be empty.
 * @strip: See &struct tcv_canvas.
 * @zero_fill: Each element is @zero_point, and not the mapped fill.
 * @packer: What writes a packed destination, or NULL.
 * @planes: Planes of the canvas; 0 if there are no bars.
 * @pattern_bytes: The length of a pattern. With @packer, it covers a row.
 * @patterns: The repeating fill bytes of each plane.
 *
 * The caller sets the members up to @zero_point.
 */
struct tcv_bars {
	struct drm_tinycv_rect covered;
	u32 width;
	u32 height;
	u32 strip;
	bool zero_fill;
	s32 zero_point;
	const struct tcv_packer *packer;
	u32 channels;
	u32 planes;
	u32 pixel;
	u32 pattern_bytes;
	size_t stride[DRM_TINYCV_MAX_PLANES];
	u8 *patterns[DRM_TINYCV_MAX_PLANES];
	tcv_fill_fn *fill;
};

/*
 * The cursor of the bars.
 * @rows: The rows of the canvas to fill, or with &tcv_bars.strip its columns.
 * @x: The next column, without a packer.
 * @y: The next row, without a packer.
 * @sides: With a packer, how many sides have been begun. @parcel is the last.
 */
struct tcv_filler {
	const struct tcv_bars *bars;
	struct tcv_rows rows;
	u32 x;
	u32 y;
	u32 sides;
	struct tcv_parcel parcel;
};

/* Fills in the rest of @bars, and allocates the patterns. */
void tcv_bars_describe(struct tcv_bars *bars,
		       const struct tcv_stage_job *picture, u64 *arena);
void tcv_bars_plan(struct tcv_bars *bars, const struct tcv_stage_job *picture,
		   const struct tcv_kernels *kernels);
u64 tcv_bars_work(const struct tcv_bars *bars);

/* Moves to the start of &tcv_filler.rows. */
static inline void tcv_filler_start(struct tcv_filler *at)
{
	at->x = 0;
	at->y = at->bars->strip ? 0 : at->rows.first;
	at->sides = 0;
	at->parcel.rect.width = 0;
}

/* Returns true once the bars of those rows are done. */
bool tcv_filler_run(struct tcv_filler *at, s32 *budget);

#endif /* TCV_BARS_H */
