/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Where the samples of a source lie, in one form for every format. */
#ifndef TCV_FRAME_H
#define TCV_FRAME_H

#include "op.h"

/* Sentinel: no row is cached. */
#define TCV_NO_ROW U32_MAX

#define TCV_MAX_COMPONENTS 3

/* In bits, on a little-endian word. */
#define TCV_ALPHA_ROTATION 24

/* A rectangle that may leave its image. */
struct tcv_area {
	s32 x;
	s32 y;
	u32 width;
	u32 height;
};

/*
 * Evenly spaced samples, such as all the U of a frame.
 * @offset: Bytes from the start of the plane to row 0, column 0.
 * @pitch: Bytes between their columns.
 */
struct tcv_component {
	ptrdiff_t offset;
	ptrdiff_t stride;
	u32 pitch;
	u32 plane;
};

/*
 * A source image, or a part of its planes.
 * @components: One entry of whole pixels, or one entry for each channel.
 * @matrix: The YUV to RGB matrix, or NULL if it is not YUV.
 * @reversed: Blue comes before red, or V before U.
 * @uncached: Its memory is uncached, so rows are copied before they are read.
 * @deep: Each sample is a word with ten bits at its low end. With the type u8 it
 *	is read by tcv_deep_sample(), and pitches count words. With u16 a source
 *	moves the ten bits to the top, as in P010.
 * @alpha_first: Its pixels are packed, with alpha before the colours. They are
 *	RGBA or BGRA once rotated left by %TCV_ALPHA_ROTATION.
 * @bayer: It is a mosaic, and each of its three components is the whole plane.
 * @red_x: In a mosaic, the first column that has red.
 * @red_y: In a mosaic, the first row that has red.
 * @x_shift: Column x uses chroma column x >> @x_shift.
 * @y_shift: Row y uses chroma row (y + @y_phase) >> @y_shift.
 * @y_phase: 1 if a subsampled frame of odd height has been flipped, else 0.
 */
struct tcv_frame {
	struct tcv_component components[TCV_MAX_COMPONENTS];
	const struct tcv_matrix *matrix;
	u32 count;
	u32 width;
	u32 height;
	u32 channels;
	u32 type;
	bool reversed;
	bool uncached;
	bool deep;
	bool alpha_first;
	bool bayer;
	u8 red_x;
	u8 red_y;
	u8 x_shift;
	u8 y_shift;
	u8 y_phase;
};

/* Describes a checked image whose format has %TCV_USE_SOURCE. */
void tcv_frame_of(struct tcv_frame *frame,
		  const struct drm_tinycv_image *image);

/* Makes the first components of YUV a plain image: with one channel, its Y. */
void tcv_frame_narrow(struct tcv_frame *frame, u32 channels);

/* Narrows a YUV frame to its U and V, and @crop to the samples that cover it. */
void tcv_frame_to_chroma(struct tcv_frame *frame, struct tcv_area *crop);

/* Describes interleaved u8 as three components. Gray serves as all three. */
void tcv_frame_split(struct tcv_frame *frame);

/* Flips a frame vertically, and @crop with it. */
void tcv_frame_flip(struct tcv_frame *frame, struct tcv_area *crop);

static inline u32 tcv_frame_pixel(const struct tcv_frame *frame)
{
	return frame->channels * tcv_type_size(frame->type);
}

static inline u32 tcv_chroma_row(const struct tcv_frame *frame, u32 y)
{
	return (y + frame->y_phase) >> frame->y_shift;
}

/* Whether a row consists of whole, adjacent pixels. */
static inline bool tcv_frame_is_packed(const struct tcv_frame *frame)
{
	return frame->count == 1 && !frame->matrix &&
	       frame->components[0].pitch == tcv_frame_pixel(frame);
}

/* Whether its words are read as bytes. */
static inline bool tcv_frame_narrows(const struct tcv_frame *frame)
{
	return frame->deep && frame->type == DRM_TINYCV_TYPE_U8;
}

/* Whether a source reads copies of its rows. */
static inline bool tcv_frame_is_copied(const struct tcv_frame *frame)
{
	return frame->uncached || tcv_frame_narrows(frame);
}

/* Whether the bits of its packed pixels have to be moved as they are read. */
static inline bool tcv_frame_realigns(const struct tcv_frame *frame)
{
	return frame->alpha_first || (frame->deep && !tcv_frame_narrows(frame));
}

static inline bool tcv_frame_holds(const struct tcv_frame *frame,
				   const struct tcv_area *crop)
{
	return crop->x >= 0 && crop->x + crop->width <= frame->width &&
	       crop->y >= 0 && crop->y + crop->height <= frame->height;
}

#endif /* TCV_FRAME_H */
