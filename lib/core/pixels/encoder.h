/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Writes rectangles of a YUV destination, in any layout of the table of formats. */
#ifndef TCV_ENCODER_H
#define TCV_ENCODER_H

#include "op.h"

/* What an encoder is given. */
enum tcv_encoder_input {
	TCV_INPUT_PIXELS, /* Interleaved RGB, or Y, U and V. */
	TCV_INPUT_422, /* Packed 4:2:2 with 8 bits, of an even width. */
	TCV_INPUT_PLANES, /* Planar 8-bit YUV, with chroma of the same width. */
	TCV_INPUT_SAMPLES, /* Y, U and V, subsampled as the destination is. */
};

/*
 * The plan of an encoder.
 * @from: Where the input has R, G and B, or Y, U and V, in bytes. Samples of 8
 *	bits have a plane for each, and any row of luma has room for an even width.
 * @in_stride: Bytes between the rows of each input plane.
 * @size: Bytes in an element of the input. A word has ten bits at its top.
 * @in_y_shift: 1 if two rows of input planes share their chroma.
 * @height: The rows of the picture in those planes.
 * @is_yuv: The input's pixels are Y, U and V already.
 * @to: The destination's components. Chroma that lies in pairs is in memory order.
 * @swaps: That order is V, U, and @how and @offsets follow it.
 * @direct: The row kernels write the destination itself.
 * @offsets: Where packed 4:2:2, or a pair of chroma, has its components.
 *
 * The caller sets the members up to @is_yuv.
 */
struct tcv_encoder {
	enum tcv_encoder_input input;
	struct tcv_component_layout from[TCV_YUV_COMPONENTS];
	size_t in_stride[DRM_TINYCV_MAX_PLANES];
	u32 size;
	u32 in_y_shift;
	u32 height;
	bool is_yuv;
	const struct tcv_kernels *kernels;
	const struct tcv_format *format;
	struct tcv_component_layout to[TCV_YUV_COMPONENTS];
	size_t stride[DRM_TINYCV_MAX_PLANES];
	u32 x_shift;
	u32 y_shift;
	bool swaps;
	bool direct;
	u8 offsets[TCV_YUV_COMPONENTS];
	struct tcv_encoding how;
};

/*
 * The cursor of an encoder.
 * @in: Where each input plane has the corner of @rect; or that of the picture, for
 *	%TCV_INPUT_PLANES.
 * @dst: The start of each destination plane.
 * @rect: The pixels to write. They are whole blocks of chroma, or end with the image.
 * @x: The next column of @rect.
 * @y: The next row of @rect.
 * @lines: Buffers for two rows of luma, U and V, and one more.
 */
struct tcv_encoder_cursor {
	const u8 *in[DRM_TINYCV_MAX_PLANES];
	u8 *const *dst;
	struct drm_tinycv_rect rect;
	u32 x;
	u32 y;
	u8 *lines[5];
};

/* Whether YUV has 16-bit words: with ten bits at the low end, or read by high bytes. */
static inline bool tcv_format_is_10_bit(const struct tcv_format *format)
{
	const struct tcv_component_layout *at = format->components;

	return format->deep ||
	       (format->kind == TCV_KIND_YUV &&
		(at[0].offset & at[1].offset & at[2].offset & 1));
}

/* Whether @op makes YUV from YUV without going through RGB. */
static inline bool tcv_keeps_yuv(const struct drm_tinycv_op *op)
{
	return tcv_is_yuv(&op->src) && tcv_is_yuv(&op->dst) &&
	       op->src.matrix == op->dst.matrix &&
	       op->src.range == op->dst.range;
}

/* Whether Y, U and V have bytes of their own planes, or U and V share one. */
static inline bool tcv_yuv_is_plain(const struct tcv_format *format)
{
	return format->planes > 1 && !tcv_format_is_10_bit(format);
}

/* The size of a block that shares its chroma. */
static inline struct tcv_plane_layout
tcv_chroma_layout(const struct tcv_format *format)
{
	return format->layout[format->components[1].plane];
}

/* Converts one colour to the 8 or 10 @bits of the Y, U and V of @dst. */
void tcv_yuv_of(const u8 *rgb, const struct drm_tinycv_image *dst, u32 bits,
		u16 *yuv);

/* Fills in the rest of @encoder, but for its kernels. */
void tcv_encoder_describe(struct tcv_encoder *encoder,
			  const struct drm_tinycv_image *dst);

void tcv_encoder_alloc(struct tcv_encoder_cursor *at,
		       const struct tcv_encoder *encoder, u64 *arena);

/* Cost of writing a rectangle of this size. */
u64 tcv_encoder_work(const struct tcv_encoder *encoder, u32 width, u32 height);

/* Returns true once the rectangle is written. */
bool tcv_encoder_run(const struct tcv_encoder *encoder,
		     struct tcv_encoder_cursor *at, s32 *budget);

#endif /* TCV_ENCODER_H */
