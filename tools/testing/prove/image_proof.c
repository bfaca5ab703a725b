// SPDX-License-Identifier: MIT
/* The geometry of planes: image.c, and the table of formats. */
#include "spec.h"

static void check_region(const struct drm_tinycv_image *image, u32 plane)
{
	struct spec_plane size = spec_plane(image, plane);
	struct tcv_region region = tcv_region(image, plane);

	prove(region.rows == size.rows);
	prove(region.row_bytes == size.row_bytes);
	prove(spec_within(region.rows, 1, 16384) && region.row_bytes);
	prove(region.offset == image->planes[plane].offset);
	prove(region.stride == image->planes[plane].stride);
	prove(region.batch == image->batch);
	prove(region.batch_stride == image->batch_stride);
}

/* Each plane of a valid shape has the size that the uapi gives it. */
void prove_formats(void)
{
	struct drm_tinycv_image image = nondet_image();
	u32 plane = nondet_u32();

	assume(image.format && spec_shape_is_valid(&image));
	assume(plane < spec_planes(image.format));
	check_region(&image, plane);
	reachable(image.format == SPEC_FORMATS - 1);
	reachable(plane == 2 && image.width % 2 && image.height % 2);
}

/* With no format, a row's size is a product of variables: too hard for SAT. */
void prove_no_format(void)
{
	struct drm_tinycv_image image = nondet_image();

	image.format = DRM_TINYCV_FORMAT_NONE;
	for (image.type = 0; image.type <= DRM_TINYCV_TYPE_BF16; image.type++) {
		assume(spec_shape_is_valid(&image));
		check_region(&image, 0);
	}
	reachable(image.width == 16384 && image.channels == 4096);
}

static struct tcv_region any_valid_region(void)
{
	struct tcv_region region = {
		.offset = nondet_u64(),
		.batch_stride = nondet_u64(),
		.batch = nondet_u32(),
		.stride = nondet_u32(),
		.rows = nondet_u32(),
		.row_bytes = nondet_u32(),
	};

	assume(spec_region_is_valid(&region));
	return region;
}

/* Any byte of any row of any image of a region lies before its extent. */
void prove_extent(void)
{
	struct tcv_region region = any_valid_region();
	u64 image = nondet_u64(), row = nondet_u64(), byte = nondet_u64();
	u64 extent = tcv_region_extent(&region);

	assume(image < region.batch && row < region.rows &&
	       byte < region.row_bytes);
	prove(image * region.batch_stride + row * region.stride + byte <
	      extent);
	prove(extent < SPEC_MAX_EXTENT);
	reachable(image && row && byte);
}

/* Only that nothing overflows or divides by zero; not that the answer is right. */
void prove_overlap(void)
{
	struct tcv_region a = any_valid_region(), b = any_valid_region();
	bool overlap = tcv_regions_may_overlap(&a, &b);

	reachable(overlap);
	reachable(!overlap);
}
