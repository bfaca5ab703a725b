/* SPDX-License-Identifier: MIT */
/* Whole u8 and u16 pictures, with which tests do step by step what a job does at once. */
#ifndef PICTURE_H
#define PICTURE_H

#include "trial.h"

/* A function that takes one by value frees it, unless it says otherwise. */
struct picture {
	u8 *bytes;
	u32 width;
	u32 height;
	u32 channels;
	u32 type;
};

struct picture picture_new(u32 width, u32 height, u32 channels, u32 type);

/* Bytes in a pixel. */
static inline size_t picture_pixel(const struct picture *picture)
{
	return (size_t)picture->channels *
	       (picture->type == DRM_TINYCV_TYPE_U16 ? 2 : 1);
}

static inline u8 *picture_at(const struct picture *picture, size_t x, size_t y)
{
	return picture->bytes +
	       (y * picture->width + x) * picture_pixel(picture);
}

/* The size and format of the trial's destination, or of the canvas that it packs. */
struct drm_tinycv_image canvas_of(const struct trial *trial);

/* Whether the chroma of a YUV format is halved across, and down. */
u32 chroma_x_shift(u32 format);
u32 chroma_y_shift(u32 format);

/* Y, U or V of image @index of the trial's source. */
struct picture picture_of_plane(const struct trial *trial, u32 index,
				u32 which);

/*
 * Planes in the layout of the trial's source, which it frees, as the channels
 * of its destination.
 */
struct picture picture_from_yuv(const struct trial *trial,
				const struct picture *planes);

/* The trial's source, as the channels of its destination. */
struct picture picture_converted(const struct trial *trial, u32 index);

/*
 * One pixel of R, G, B and alpha as the channels of the trial's destination, in
 * the type of its source.
 */
void pixel_from_rgba(const struct trial *trial, const u16 *rgba, u8 *pixel);

/* Maps @picture into image @index of the result that the trial wants. */
void picture_to_tensor(struct trial *trial, u32 index, struct picture picture);

#endif /* PICTURE_H */
