/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The layout of a destination, in one form for every format. */
#ifndef TCV_TARGET_H
#define TCV_TARGET_H

#include "convert.h"

/* The channels that a table maps. Alpha, which follows them, is not mapped. */
#define TCV_COLOURS 3U

/* Each byte of opaque alpha. */
#define TCV_OPAQUE 255

/* The most bytes in a pixel of fill. */
#define TCV_FILL_PIXEL (TCV_MAX_PLANAR_CHANNELS * sizeof(u16))

/*
 * A destination image, a part of its planes, or scratch rows.
 * @table: The output element for each value of each colour, or NULL. With
 *	@from16, a &struct drm_tinycv_mapping for each colour instead.
 * @planes: 1, or one for each channel.
 * @reversed: Blue comes before red, or V before U.
 * @alpha_first: Alpha lies before the colours, though it counts as the last channel.
 * @from16: It is a tensor, and is given 16-bit values to map.
 * @fill: The pixel where there is no source, before @table. Its elements have
 *	tcv_value_size() bytes.
 */
struct tcv_target {
	const u8 *table;
	size_t stride[DRM_TINYCV_MAX_PLANES];
	u32 type;
	u32 channels;
	u32 planes;
	bool reversed;
	bool alpha_first;
	bool from16;
	u8 fill[TCV_FILL_PIXEL];
};

/**
 * struct tcv_rows - Rows of a target that are to be made
 * @planes: Where row @top starts in each plane.
 * @top: The row that @planes points to. At most @first.
 * @first: The first row to make.
 * @end: One past the last row. Always more than @first.
 */
struct tcv_rows {
	u8 *planes[DRM_TINYCV_MAX_PLANES];
	u32 top;
	u32 first;
	u32 end;
};

/* Describes a checked image. The fill is left black. */
void tcv_target_of(struct tcv_target *target,
		   const struct drm_tinycv_image *image, const void *table);

/* Copies the fill to @fill, in blue-first order if @reversed. */
void tcv_target_fill(const struct tcv_target *target, bool reversed, u8 *fill);

/* Writes the output element for @value in @channel. */
void tcv_target_element(const struct tcv_target *target, u32 channel, u16 value,
			u8 *element);

/* How 16-bit values become @channel. They are taken to be a plane of their own. */
struct tcv_map16 tcv_target_map16(const struct tcv_target *target, u32 channel);

/* Bytes in a value, before it is mapped. */
static inline u32 tcv_value_size(const struct tcv_target *target)
{
	return target->from16 || target->type == DRM_TINYCV_TYPE_U16 ?
		       sizeof(u16) :
		       sizeof(u8);
}

/* Which element of an interleaved pixel @channel is. */
static inline size_t tcv_target_place(const struct tcv_target *target,
				      u32 channel)
{
	return (channel + target->alpha_first) % TCV_MAX_PLANAR_CHANNELS;
}

static inline u16 tcv_fill_value(const struct tcv_target *target,
				 size_t channel)
{
	return tcv_value_size(target) > 1 ?
		       tcv_load16(target->fill + channel * sizeof(u16)) :
		       target->fill[channel];
}

/* Bytes of a pixel in each plane. */
static inline u32 tcv_target_pixel(const struct tcv_target *target)
{
	return tcv_type_size(target->type) *
	       (target->planes > 1 ? 1 : target->channels);
}

#endif /* TCV_TARGET_H */
