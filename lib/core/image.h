/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Where the bytes of an image lie. */
#ifndef TCV_IMAGE_H
#define TCV_IMAGE_H

#include "base.h"

#define TCV_LAST_TYPE DRM_TINYCV_TYPE_F32
#define TCV_LAST_FORMAT DRM_TINYCV_FORMAT_P010

/* Sets of formats, as bits for tcv_check_supported(). */
#define TCV_FORMATS_INTERLEAVED                                      \
	(BIT(DRM_TINYCV_FORMAT_NONE) | BIT(DRM_TINYCV_FORMAT_GRAY) | \
	 BIT(DRM_TINYCV_FORMAT_RGB) | BIT(DRM_TINYCV_FORMAT_BGR) |   \
	 BIT(DRM_TINYCV_FORMAT_RGBA) | BIT(DRM_TINYCV_FORMAT_BGRA))
#define TCV_FORMATS_YUV                                              \
	(BIT(DRM_TINYCV_FORMAT_NV12) | BIT(DRM_TINYCV_FORMAT_NV21) | \
	 BIT(DRM_TINYCV_FORMAT_I420) | BIT(DRM_TINYCV_FORMAT_YUYV) | \
	 BIT(DRM_TINYCV_FORMAT_UYVY) | BIT(DRM_TINYCV_FORMAT_NV16) | \
	 BIT(DRM_TINYCV_FORMAT_NV24) | BIT(DRM_TINYCV_FORMAT_YV12) | \
	 BIT(DRM_TINYCV_FORMAT_P010))
#define TCV_FORMATS_BLUE_FIRST                                      \
	(BIT(DRM_TINYCV_FORMAT_BGR) | BIT(DRM_TINYCV_FORMAT_BGRA) | \
	 BIT(DRM_TINYCV_FORMAT_BGR_PLANAR))

/**
 * struct tcv_region - The rows of one plane, over a whole batch
 * @offset: Position of the first row in its buffer.
 * @batch_stride: Bytes between images.
 * @batch: Images.
 * @stride: Bytes between rows.
 * @rows: Rows in an image.
 * @row_bytes: Bytes in a row.
 */
struct tcv_region {
	u64 offset;
	u64 batch_stride;
	u32 batch;
	u32 stride;
	u32 rows;
	u32 row_bytes;
};

/* Returns 0 to go on; anything else ends the walk and is its result. */
typedef int (*tcv_span_fn)(void *context, u64 offset, u64 bytes);

/* Safe on unchecked input, as are the next four. 0 for an unknown value. */
u32 tcv_type_size(u32 type);
u32 tcv_planes(const struct drm_tinycv_image *image);

static inline bool tcv_in_place(const struct drm_tinycv_op *op)
{
	return op->kind == DRM_TINYCV_OP_BORDER &&
	       (op->border.flags & DRM_TINYCV_BORDER_IN_PLACE);
}

static inline u32 tcv_src_planes(const struct drm_tinycv_op *op)
{
	return tcv_in_place(op) ? 0 : tcv_planes(&op->src);
}

/* The bit whose flip makes an element unsigned: that of s8 or s16, else 0. */
static inline u32 tcv_small_int_sign(u32 type)
{
	if (type == DRM_TINYCV_TYPE_S8)
		return BIT(7);
	return type == DRM_TINYCV_TYPE_S16 ? BIT(15) : 0;
}

/* The rest take an image whose type, format and sizes are in range. */

static inline bool tcv_is_yuv(const struct drm_tinycv_image *image)
{
	return BIT(image->format) & TCV_FORMATS_YUV;
}

static inline bool tcv_is_blue_first(const struct drm_tinycv_image *image)
{
	return BIT(image->format) & TCV_FORMATS_BLUE_FIRST;
}

/* What the format implies (3 for YUV), or without one what the image says. */
u32 tcv_channels(const struct drm_tinycv_image *image);

/* Bytes in a pixel of an interleaved image. */
static inline u32 tcv_pixel_size(const struct drm_tinycv_image *image)
{
	return tcv_channels(image) * tcv_type_size(image->type);
}

struct tcv_region tcv_region(const struct drm_tinycv_image *image, u32 plane);

/* Bytes from the first of a region to just past its last. */
u64 tcv_region_extent(const struct tcv_region *region);

/*
 * False if two regions of one buffer are certain to share no byte: when they
 * lie apart, or interleave image by image or row by row.
 */
bool tcv_regions_may_overlap(const struct tcv_region *a,
			     const struct tcv_region *b);

/* Calls @fn for each run of bytes in a region. */
int tcv_walk_spans(const struct tcv_region *region, tcv_span_fn fn,
		   void *context);

#endif /* TCV_IMAGE_H */
