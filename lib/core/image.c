// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "image.h"

struct tcv_region tcv_region(const struct drm_tinycv_image *image, u32 plane)
{
	struct tcv_plane_layout layout = tcv_format_of(image)->layout[plane];
	u32 groups = (image->width + layout.x_shift) >> layout.x_shift;
	u32 elements = layout.elements ?: image->channels;

	return (struct tcv_region){
		.offset = image->planes[plane].offset,
		.batch_stride = image->batch_stride,
		.batch = image->batch,
		.stride = image->planes[plane].stride,
		.rows = (image->height + layout.y_shift) >> layout.y_shift,
		.row_bytes = groups * elements * tcv_type_size(image->type),
	};
}

static u64 image_extent(const struct tcv_region *region)
{
	return (u64)(region->rows - 1) * region->stride + region->row_bytes;
}

u64 tcv_region_extent(const struct tcv_region *region)
{
	return (region->batch - 1) * region->batch_stride +
	       image_extent(region);
}

/*
 * Whether two byte runs, @distance apart and repeating every @period, never
 * overlap.
 */
static bool interleave(u64 distance, u64 first, u64 second, u64 period)
{
	u64 phase;

	if (!period)
		return false;
	div64_u64_rem(distance, period, &phase);
	return first <= phase && phase + second <= period;
}

static bool rows_in_step(const struct tcv_region *region, u32 stride)
{
	u32 phase = 0;

	if (region->batch > 1)
		div_u64_rem(region->batch_stride, stride, &phase);
	return !phase && region->stride == stride;
}

bool tcv_regions_may_overlap(const struct tcv_region *a,
			     const struct tcv_region *b)
{
	const struct tcv_region *low = a->offset <= b->offset ? a : b;
	const struct tcv_region *high = low == a ? b : a;
	u64 distance = high->offset - low->offset;

	if (distance >= tcv_region_extent(low))
		return false;
	if (low->batch_stride == high->batch_stride &&
	    interleave(distance, image_extent(low), image_extent(high),
		       low->batch_stride))
		return false;
	return !(rows_in_step(low, low->stride) &&
		 rows_in_step(high, low->stride) &&
		 interleave(distance, low->row_bytes, high->row_bytes,
			    low->stride));
}

int tcv_walk_spans(const struct tcv_region *region, tcv_span_fn fn,
		   void *context)
{
	bool packed = region->stride == region->row_bytes;
	u64 bytes = (u64)region->row_bytes * (packed ? region->rows : 1);
	u32 spans = packed ? 1 : region->rows;
	int ret = 0;

	for (u32 image = 0; bytes && image < region->batch && !ret; image++) {
		u64 offset = region->offset + image * region->batch_stride;

		for (u32 i = 0; i < spans && !ret; i++)
			ret = fn(context, offset + (u64)i * region->stride,
				 bytes);
	}
	return ret;
}
