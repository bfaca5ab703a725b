// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <asm/byteorder.h>

#include "layout.h"
#include "pixels/packer.h"

/* A patch of one pixel is that pixel with zeros after it, planar or not. */
static bool only_pads(const struct tcv_packer *packer)
{
	return (packer->patch_width | packer->patch_height | packer->merge |
		packer->repeat) == 1 &&
	       packer->patch <= TINYCV_HW_MAX_SPAN;
}

void tinycv_layout_init(struct tinycv_layout *layout,
			struct tinycv_layout *spare,
			const struct drm_tinycv_op *op,
			const struct tcv_target *target, u32 lanes)
{
	struct tcv_packer packer;

	*spare = (struct tinycv_layout){};
	*layout = (struct tinycv_layout){
		.planes = target->planes,
		.pitch = tcv_type_size(target->type) * lanes / target->planes,
		.repeat = 1,
	};
	if (!tcv_is_packed(op))
		return;

	tcv_packer_describe(&packer, op, target);
	if (only_pads(&packer)) {
		layout->planes = 1;
		layout->pitch = packer.patch;
		return;
	}

	layout->repeat = packer.repeat;
	layout->patch_width = packer.patch_width;
	layout->patch_height = packer.patch_height;
	layout->merge = packer.merge;
	layout->patch = packer.patch;
	*spare = (struct tinycv_layout){
		.planes = 1,
		.pitch = packer.spare,
		.repeat = 1,
		.patch_width = 1,
		.patch_height = 1,
		.merge = 1,
		.patch = packer.patch,
		.origin = packer.patch - packer.spare,
	};
}

u32 tinycv_layout_columns(const struct tinycv_layout *layout)
{
	u32 most = layout->patch_width ?
			   (TINYCV_HW_MAX_RUNS - 1) * layout->patch_width + 1 :
			   TINYCV_HW_MAX_SPAN / layout->pitch;

	return min_t(u32, most, TINYCV_HW_MAX_COLUMNS);
}

/* Bytes of one copy of one plane of a patch. */
static u32 frame_of(const struct tinycv_layout *layout)
{
	return layout->patch_height * layout->patch_width * layout->pitch;
}

struct tinycv_hw_target tinycv_layout_target(const struct tinycv_layout *layout,
					     const struct drm_tinycv_image *dst,
					     u32 image, u32 plane, u32 row)
{
	u32 offset = image * dst->batch_stride, stride = 0;

	if (layout->patch_width) {
		offset += dst->planes[0].offset + layout->origin +
			  plane * layout->repeat * frame_of(layout);
	} else {
		stride = dst->planes[plane].stride;
		offset += dst->planes[plane].offset + row * stride;
	}
	return (struct tinycv_hw_target){ __cpu_to_le32(offset),
					  __cpu_to_le32(stride) };
}

u32 tinycv_layout_row(const struct tinycv_layout *layout,
		      const struct drm_tinycv_image *dst, u32 row, u32 copy)
{
	u32 down;

	if (!layout->patch_width)
		return 0;
	down = row / layout->patch_height;
	return down / layout->merge * dst->planes[0].stride +
	       down % layout->merge * layout->merge * layout->patch +
	       copy * frame_of(layout) +
	       row % layout->patch_height * layout->patch_width * layout->pitch;
}

static struct tinycv_hw_run run_of(u32 offset, u32 bytes)
{
	return (struct tinycv_hw_run){ __cpu_to_le32(offset),
				       __cpu_to_le32(bytes) };
}

u32 tinycv_layout_runs(const struct tinycv_layout *layout, u32 first, u32 count,
		       struct tinycv_hw_run *runs)
{
	const u32 width = layout->patch_width, merge = layout->merge;
	u32 made = 0;

	if (!width) {
		*runs = run_of(first * layout->pitch, count * layout->pitch);
		return 1;
	}

	while (count) {
		u32 across = first / width, left = first % width;
		u32 patch = across / merge * merge * merge + across % merge;
		u32 length = min(width - left, count);

		runs[made++] =
			run_of(patch * layout->patch + left * layout->pitch,
			       length * layout->pitch);
		first += length;
		count -= length;
	}
	return made;
}
