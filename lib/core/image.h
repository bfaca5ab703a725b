/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Where the bytes of an image lie. */
#ifndef TCV_IMAGE_H
#define TCV_IMAGE_H

#include "pixels/format.h"

#define TCV_LAST_TYPE DRM_TINYCV_TYPE_BF16

/*
 * The rows of one plane, over a whole batch.
 * @offset: Position of the first row in its buffer.
 */
struct tcv_region {
	u64 offset;
	u64 batch_stride;
	u32 batch;
	u32 stride;
	u32 rows;
	u32 row_bytes;
};

/* Returns 0 to continue. Any other value ends the walk and is its result. */
typedef int (*tcv_span_fn)(void *context, u64 offset, u64 bytes);

/* These seven functions are safe on unchecked input. */

/* Bytes in an element, or 0 for an unknown type. */
static inline u32 tcv_type_size(u32 type)
{
	static const u8 sizes[TCV_LAST_TYPE + 1] = {
		[DRM_TINYCV_TYPE_U8] = 1,   [DRM_TINYCV_TYPE_S8] = 1,
		[DRM_TINYCV_TYPE_U16] = 2,  [DRM_TINYCV_TYPE_S16] = 2,
		[DRM_TINYCV_TYPE_U32] = 4,  [DRM_TINYCV_TYPE_S32] = 4,
		[DRM_TINYCV_TYPE_F16] = 2,  [DRM_TINYCV_TYPE_F32] = 4,
		[DRM_TINYCV_TYPE_BF16] = 2,
	};

	return type <= TCV_LAST_TYPE ? sizes[type] : 0;
}

/* The number of planes, or 0 for an unknown format. */
static inline u32 tcv_planes(const struct drm_tinycv_image *image)
{
	const struct tcv_format *format = tcv_format(image->format);

	return format ? format->planes : 0;
}

static inline bool tcv_in_place(const struct drm_tinycv_op *op)
{
	return op->kind == DRM_TINYCV_OP_BORDER &&
	       (op->border.flags & DRM_TINYCV_BORDER_IN_PLACE);
}

static inline u32 tcv_src_planes(const struct drm_tinycv_op *op)
{
	return tcv_in_place(op) ? 0 : tcv_planes(&op->src);
}

/* The XOR mask that makes s8 or s16 unsigned: the sign bit. 0 for other types. */
static inline u32 tcv_small_int_sign(u32 type)
{
	if (type == DRM_TINYCV_TYPE_S8)
		return BIT(7);
	return type == DRM_TINYCV_TYPE_S16 ? BIT(15) : 0;
}

/* The least value of u8, s8, u16 or s16. 0 for other types. */
static inline s32 tcv_small_int_least(u32 type)
{
	return -(s32)tcv_small_int_sign(type);
}

/* The largest value of u8, s8, u16 or s16. 0 for other types. */
static inline s32 tcv_small_int_most(u32 type)
{
	if (type > DRM_TINYCV_TYPE_S16)
		return 0;
	return tcv_small_int_least(type) + (1 << 8 * tcv_type_size(type)) - 1;
}

/* The remaining functions need a valid type, format and size. */

static inline const struct tcv_format *
tcv_format_of(const struct drm_tinycv_image *image)
{
	return &tcv_formats[image->format];
}

/* Whether the format has all the TCV_USE_* flags in @uses. */
static inline bool tcv_usable_as(const struct drm_tinycv_image *image, u32 uses)
{
	return (tcv_format_of(image)->uses & uses) == uses;
}

static inline bool tcv_is_yuv(const struct drm_tinycv_image *image)
{
	return tcv_format_of(image)->kind == TCV_KIND_YUV;
}

static inline bool tcv_is_blue_first(const struct drm_tinycv_image *image)
{
	const struct tcv_format *format = tcv_format_of(image);
	const struct tcv_component_layout *rgb = format->components;

	return format->kind == TCV_KIND_RGB &&
	       rgb[2].plane + rgb[2].offset < rgb[0].plane + rgb[0].offset;
}

/* The format's channel count (3 for YUV), or the image's own if it has none. */
static inline u32 tcv_channels(const struct drm_tinycv_image *image)
{
	return tcv_format_of(image)->channels ?: image->channels;
}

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
