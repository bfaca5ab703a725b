/* SPDX-License-Identifier: MIT */
/*
 * The terms in which the proofs are stated. They follow the uapi header's
 * comments and the manual's limits, and take no table or function from lib/core.
 * CBMC checks this arithmetic for overflow too, so it is exact.
 */
#ifndef PROVE_SPEC_H
#define PROVE_SPEC_H

#include "cbmc.h"
#include "image.h"

#define SPEC_FORMATS (DRM_TINYCV_FORMAT_BAYER_GBRG + 1)
#define SPEC_MAX_EXTENT (1ULL << 61)

struct spec_plane {
	u32 rows;
	u32 row_bytes;
};

static inline u32 spec_planes(u32 format)
{
	switch (format) {
	case DRM_TINYCV_FORMAT_NV12:
	case DRM_TINYCV_FORMAT_NV21:
	case DRM_TINYCV_FORMAT_NV16:
	case DRM_TINYCV_FORMAT_NV24:
	case DRM_TINYCV_FORMAT_P010:
	case DRM_TINYCV_FORMAT_NV61:
	case DRM_TINYCV_FORMAT_NV42:
		return 2;
	case DRM_TINYCV_FORMAT_I420:
	case DRM_TINYCV_FORMAT_YV12:
	case DRM_TINYCV_FORMAT_I422:
	case DRM_TINYCV_FORMAT_I444:
	case DRM_TINYCV_FORMAT_I440:
	case DRM_TINYCV_FORMAT_I010:
	case DRM_TINYCV_FORMAT_I210:
	case DRM_TINYCV_FORMAT_I410:
	case DRM_TINYCV_FORMAT_RGB_PLANAR:
	case DRM_TINYCV_FORMAT_BGR_PLANAR:
		return 3;
	default:
		return 1;
	}
}

static inline bool spec_is_yuv(u32 format)
{
	switch (format) {
	case DRM_TINYCV_FORMAT_NV12:
	case DRM_TINYCV_FORMAT_NV21:
	case DRM_TINYCV_FORMAT_NV16:
	case DRM_TINYCV_FORMAT_NV24:
	case DRM_TINYCV_FORMAT_I420:
	case DRM_TINYCV_FORMAT_YV12:
	case DRM_TINYCV_FORMAT_YUYV:
	case DRM_TINYCV_FORMAT_UYVY:
	case DRM_TINYCV_FORMAT_P010:
		return true;
	default:
		return format >= DRM_TINYCV_FORMAT_I422 &&
		       format <= DRM_TINYCV_FORMAT_VUYA;
	}
}

static inline u32 spec_element_size(u32 type)
{
	switch (type) {
	case DRM_TINYCV_TYPE_U8:
	case DRM_TINYCV_TYPE_S8:
		return 1;
	case DRM_TINYCV_TYPE_U16:
	case DRM_TINYCV_TYPE_S16:
	case DRM_TINYCV_TYPE_F16:
	case DRM_TINYCV_TYPE_BF16:
		return 2;
	default:
		return 4;
	}
}

static inline bool spec_within(u64 value, u64 low, u64 high)
{
	return low <= value && value <= high;
}

static inline bool spec_is_known(const struct drm_tinycv_image *image)
{
	return image->format < SPEC_FORMATS &&
	       image->type <= DRM_TINYCV_TYPE_BF16;
}

static inline bool spec_shape_is_valid(const struct drm_tinycv_image *image)
{
	return spec_is_known(image) &&
	       ((!spec_is_yuv(image->format) &&
		 image->format < DRM_TINYCV_FORMAT_ARGB) ||
		image->type == DRM_TINYCV_TYPE_U8) &&
	       (image->format != DRM_TINYCV_FORMAT_GRAY16 ||
		image->type == DRM_TINYCV_TYPE_U16) &&
	       spec_within(image->width, 1, 16384) &&
	       spec_within(image->height, 1, 16384) &&
	       (image->format || spec_within(image->channels, 1, 4096));
}

/* The size of a plane of a valid shape. */
static inline struct spec_plane spec_plane(const struct drm_tinycv_image *image,
					   u32 plane)
{
	u32 width = image->width, half_width = (width + 1) / 2;
	u32 rows = image->height, half_rows = (rows + 1) / 2;
	u32 size = spec_element_size(image->type);

	switch (image->format) {
	case DRM_TINYCV_FORMAT_NONE:
		return (struct spec_plane){ rows,
					    width * image->channels * size };
	case DRM_TINYCV_FORMAT_RGB:
	case DRM_TINYCV_FORMAT_BGR:
		return (struct spec_plane){ rows, width * 3 * size };
	case DRM_TINYCV_FORMAT_RGBA:
	case DRM_TINYCV_FORMAT_BGRA:
	case DRM_TINYCV_FORMAT_ARGB:
	case DRM_TINYCV_FORMAT_ABGR:
	case DRM_TINYCV_FORMAT_AYUV:
	case DRM_TINYCV_FORMAT_VUYA:
		return (struct spec_plane){ rows, width * 4 * size };
	case DRM_TINYCV_FORMAT_YUYV:
	case DRM_TINYCV_FORMAT_UYVY:
	case DRM_TINYCV_FORMAT_YVYU:
	case DRM_TINYCV_FORMAT_VYUY:
		return (struct spec_plane){ rows, half_width * 4 };
	case DRM_TINYCV_FORMAT_Y210:
		return (struct spec_plane){ rows, half_width * 8 };
	case DRM_TINYCV_FORMAT_I010:
		return plane ? (struct spec_plane){ half_rows,
						    half_width * 2 } :
			       (struct spec_plane){ rows, width * 2 };
	case DRM_TINYCV_FORMAT_I210:
		return (struct spec_plane){ rows,
					    (plane ? half_width : width) * 2 };
	case DRM_TINYCV_FORMAT_I410:
		return (struct spec_plane){ rows, width * 2 };
	case DRM_TINYCV_FORMAT_P010:
		return plane ? (struct spec_plane){ half_rows,
						    half_width * 4 } :
			       (struct spec_plane){ rows, width * 2 };
	}

	if (!plane || !spec_is_yuv(image->format))
		return (struct spec_plane){ rows, width * size };

	switch (image->format) {
	case DRM_TINYCV_FORMAT_NV12:
	case DRM_TINYCV_FORMAT_NV21:
		return (struct spec_plane){ half_rows, half_width * 2 };
	case DRM_TINYCV_FORMAT_NV16:
	case DRM_TINYCV_FORMAT_NV61:
		return (struct spec_plane){ rows, half_width * 2 };
	case DRM_TINYCV_FORMAT_I422:
		return (struct spec_plane){ rows, half_width };
	case DRM_TINYCV_FORMAT_I444:
		return (struct spec_plane){ rows, width };
	case DRM_TINYCV_FORMAT_I440:
		return (struct spec_plane){ half_rows, width };
	case DRM_TINYCV_FORMAT_NV24:
	case DRM_TINYCV_FORMAT_NV42:
		return (struct spec_plane){ rows, width * 2 };
	default:
		return (struct spec_plane){ half_rows, half_width };
	}
}

/* Says nothing of the offset, which may be anything. */
static inline bool spec_region_is_valid(const struct tcv_region *region)
{
	return spec_within(region->batch, 1, 1 << 20) &&
	       region->batch_stride <= 1ULL << 40 &&
	       spec_within(region->rows, 1, 16384) &&
	       spec_within(region->row_bytes, 1, region->stride) &&
	       region->stride <= 1 << 30;
}

#endif /* PROVE_SPEC_H */
