/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Where the core's columns and rows lie in a destination. An element's offset is
 * the sum of its plane's, its row's and its column's, in patches too.
 */
#ifndef TINYCV_LAYOUT_H
#define TINYCV_LAYOUT_H

#include "pixels/target.h"
#include "tinycv_hw.h"

/**
 * struct tinycv_layout - A destination, for the core
 * @planes: 1, or one for each lane.
 * @pitch: Bytes of a column in each plane, with any zeros that pad it.
 * @repeat: How often each row is written.
 * @patch_width: Columns of a patch; 0 if there are no patches, and then the
 *	other members are unused.
 * @patch_height: Its rows.
 * @merge: Patches along the side of a block.
 * @patch: Bytes from one patch to the next.
 * @origin: Bytes before the first element of a patch.
 */
struct tinycv_layout {
	u32 planes;
	u32 pitch;
	u32 repeat;
	u32 patch_width;
	u32 patch_height;
	u32 merge;
	u32 patch;
	u32 origin;
};

/*
 * Describes @target, whose columns have @lanes. If that leaves zeros to be written
 * at the end of each patch, @spare describes those, with a column for each patch.
 * Otherwise its pitch is 0.
 */
void tinycv_layout_init(struct tinycv_layout *layout,
			struct tinycv_layout *spare,
			const struct drm_tinycv_op *op,
			const struct tcv_target *target, u32 lanes);

/* The most columns of a strip, wherever it starts. */
u32 tinycv_layout_columns(const struct tinycv_layout *layout);

/* Plane @plane of an image, for a tile that starts at @row. */
struct tinycv_hw_target tinycv_layout_target(const struct tinycv_layout *layout,
					     const struct drm_tinycv_image *dst,
					     u32 image, u32 plane, u32 row);

/* What the core has to add to a target's offset for a copy of @row. */
u32 tinycv_layout_row(const struct tinycv_layout *layout,
		      const struct drm_tinycv_image *dst, u32 row, u32 copy);

/* Cuts @count columns from @first into @runs, and returns their number. */
u32 tinycv_layout_runs(const struct tinycv_layout *layout, u32 first, u32 count,
		       struct tinycv_hw_run *runs);

#endif /* TINYCV_LAYOUT_H */
