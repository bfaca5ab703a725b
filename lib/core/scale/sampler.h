/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A sampler makes output rows with one filter. It reads the rows of a source
 * and writes to a sink, which between them deal with the crop, the formats, the
 * table and the bars. Of the source it knows only whether rows can be read
 * where they lie, and in how many planes they come.
 */
#ifndef TCV_SAMPLER_H
#define TCV_SAMPLER_H

#include "sink.h"
#include "source.h"

/**
 * struct tcv_shape - What a sampler has to do
 * @src_width: Columns of the crop.
 * @src_height: Rows of the crop.
 * @width: Columns to make.
 * @height: Rows to make.
 * @channels: Elements in a pixel, over all the planes of the source.
 * @type: Their &enum drm_tinycv_type.
 * @coords: One of &enum drm_tinycv_coords.
 */
struct tcv_shape {
	u32 src_width;
	u32 src_height;
	u32 width;
	u32 height;
	u32 channels;
	u32 type;
	u32 coords;
};

/* What a sampler's plan is made for. It stays in place as long as that plan. */
struct tcv_scale {
	struct tcv_shape shape;
	struct tcv_source source;
	struct tcv_sink sink;
	const struct tcv_kernels *kernels;
};

/* Likewise for its cursor. */
struct tcv_io {
	struct tcv_reader reader;
	struct tcv_writer writer;
};

/**
 * struct tcv_sampler - A filter; see &struct tcv_op
 * @types: Bit n is set if it takes &enum drm_tinycv_type n.
 * @coords: Bit n is set if it takes &enum drm_tinycv_coords n.
 * @packs: It gives the sink interleaved pixels. If not, it keeps the planes of
 *	the source apart.
 * @needs: Adds its memory, and its work with that of reading and writing rows.
 * @plan: Carves its plan.
 * @open: Makes a cursor.
 * @start: Goes to rows @first up to @end of the result, at least one, of a new
 *	image.
 * @run: Goes on with those rows.
 */
struct tcv_sampler {
	u32 types;
	u32 coords;
	bool packs;
	void (*needs)(const struct tcv_scale *scale, struct tcv_needs *needs);
	void (*plan)(const struct tcv_scale *scale, u64 *arena);
	void (*open)(void *cursor, const void *plan, struct tcv_io *io);
	void (*start)(void *cursor, u32 first, u32 end);
	bool (*run)(void *cursor, s32 *budget);
};

extern const struct tcv_sampler tcv_bilinear_sampler;
extern const struct tcv_sampler tcv_nearest_sampler;
extern const struct tcv_sampler tcv_area_sampler;
extern const struct tcv_sampler tcv_antialias_sampler;

/* Bilinear at half the size, for the pixels that the halve kernel takes. */
extern const struct tcv_sampler tcv_halving_sampler;

#define TCV_TYPES_SMALL_INT                                  \
	(BIT(DRM_TINYCV_TYPE_U8) | BIT(DRM_TINYCV_TYPE_S8) | \
	 BIT(DRM_TINYCV_TYPE_U16) | BIT(DRM_TINYCV_TYPE_S16))

#define TCV_COORDS_ALL (BIT(DRM_TINYCV_COORDS_ASYMMETRIC + 1) - 1)

#endif /* TCV_SAMPLER_H */
