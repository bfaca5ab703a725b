/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Resize and letterbox as three stages. A source gives the rows of the crop, a
 * sampler scales them with one filter, and a sink lays the result out in the
 * destination. Samplers know nothing of crops, formats, tables or bars.
 */
#ifndef TCV_SCALE_H
#define TCV_SCALE_H

#include "op.h"

/**
 * struct tcv_shape - What a sampler has to do
 * @src_width: Columns of the crop.
 * @src_height: Rows of the crop.
 * @width: Columns to make.
 * @height: Rows to make.
 * @channels: Interleaved elements in a pixel, from the source and to the sink.
 * @type: Their &enum drm_tinycv_type.
 * @coords: One of &enum drm_tinycv_coords.
 * @read_work: Work that the source adds for each pixel that it is asked for.
 *	Not 0 only if it converts from YUV, and so needs a buffer.
 */
struct tcv_shape {
	u32 src_width;
	u32 src_height;
	u32 width;
	u32 height;
	u32 channels;
	u32 type;
	u32 coords;
	u32 read_work;
};

struct tcv_yuv;

/**
 * struct tcv_source - The rows of the crop
 * @first: The first pixel of the crop, unless the source is YUV.
 * @stride: Bytes between its rows.
 * @pixel: Bytes in a pixel.
 * @yuv: The converter of a YUV source, or NULL.
 */
struct tcv_source {
	const u8 *first;
	size_t stride;
	u32 pixel;
	struct tcv_yuv *yuv;
};

struct tcv_tensor;

/**
 * struct tcv_sink - The rows of the result
 * @first: Where a sampler puts row 0: in the destination, or in a line buffer.
 * @stride: Bytes between rows, which is 0 for a line buffer.
 * @tensor: What takes the line buffer to the destination.
 */
struct tcv_sink {
	u8 *first;
	size_t stride;
	struct tcv_tensor *tensor;
};

/* What a sampler works with. It stays in place from plan to the last run. */
struct tcv_scale {
	struct tcv_shape shape;
	struct tcv_source source;
	struct tcv_sink sink;
	const struct tcv_kernels *kernels;
};

/**
 * struct tcv_sampler - A filter
 * @types: Bit n is set if it takes &enum drm_tinycv_type n.
 * @coords: Bit n is set if it takes &enum drm_tinycv_coords n.
 * @sparse: It chooses for itself the columns of a YUV source to convert, and
 *	gives planes to the tensor, instead of using the functions below.
 * @needs: Adds its state and its work for one image, with the source's
 *	&tcv_shape.read_work and without the sink's.
 * @plan: Fills in the state, which is aligned to TCV_ALIGN, without SIMD.
 * @start: Points the state at rows @first up to @end of the result, at least
 *	one, of a new image. Runs no SIMD.
 * @run: As &tcv_op.run.
 */
struct tcv_sampler {
	u32 types;
	u32 coords;
	bool sparse;
	void (*needs)(const struct tcv_shape *shape, struct tcv_needs *needs);
	void (*plan)(void *state, const struct tcv_scale *scale);
	void (*start)(void *state, u32 first, u32 end);
	bool (*run)(void *state, s32 *budget);
};

extern const struct tcv_sampler tcv_linear_sampler;
extern const struct tcv_sampler tcv_nearest_sampler;
extern const struct tcv_sampler tcv_area_sampler;
extern const struct tcv_sampler tcv_antialias_sampler;

#define TCV_TYPES_SMALL_INT                                  \
	(BIT(DRM_TINYCV_TYPE_U8) | BIT(DRM_TINYCV_TYPE_S8) | \
	 BIT(DRM_TINYCV_TYPE_U16) | BIT(DRM_TINYCV_TYPE_S16))

#define TCV_COORDS_ALL (BIT(DRM_TINYCV_COORDS_ASYMMETRIC + 1) - 1)

/* Samplers reach these through tcv_source_read() and tcv_sink_write(). */
void tcv_yuv_read(struct tcv_yuv *yuv, u32 y, u32 x, u32 count, u8 *rgb);
s32 tcv_tensor_write(struct tcv_tensor *tensor, u32 y, u32 x, u32 count);

/* Row @y of a source that is not YUV. */
static inline const u8 *tcv_source_row(const struct tcv_source *source, u32 y)
{
	return source->first + y * source->stride;
}

/*
 * Returns @count pixels of row @y from column @x, and only they may be read. If
 * &tcv_shape.read_work is not 0 they are made in @buffer, which has room for
 * them, and the caller takes that work from its budget. Only for use in run.
 */
static inline const u8 *tcv_source_read(const struct tcv_source *source, u32 y,
					u32 x, u32 count, u8 *buffer)
{
	if (!source->yuv)
		return tcv_source_row(source, y) + (size_t)x * source->pixel;

	tcv_yuv_read(source->yuv, y, x, count, buffer);
	return buffer;
}

/* Where column 0 of row @y goes. Nothing may be written past its end. */
static inline u8 *tcv_sink_row(const struct tcv_sink *sink, u32 y)
{
	return sink->first + y * sink->stride;
}

/*
 * Hands over @count finished pixels of row @y from column @x, before any of
 * another row are put in their place. Returns the work that this took, which is
 * under 16 for each pixel. Only for use in run.
 */
static inline s32 tcv_sink_write(const struct tcv_sink *sink, u32 y, u32 x,
				 u32 count)
{
	return sink->stride ? 0 : tcv_tensor_write(sink->tensor, y, x, count);
}

#endif /* TCV_SCALE_H */
