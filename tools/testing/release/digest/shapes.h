/* SPDX-License-Identifier: MIT */
/* Choices of pixels, sizes and rectangles. */
#ifndef SHAPES_H
#define SHAPES_H

#include <tinycv.h>

#include "dice.h"

#define MAX_SIZE 16384

struct size {
	uint32_t width;
	uint32_t height;
};

static inline uint32_t smaller(uint32_t a, uint32_t b)
{
	return a < b ? a : b;
}

static inline uint32_t larger(uint32_t a, uint32_t b)
{
	return a > b ? a : b;
}

/* Interleaved channels of @type, with or without a format, and a batch. */
void choose_pixels(struct dice *dice, struct tinycv_image *image,
		   uint32_t type);

/* Sets a format that is not YUV, and its channel count. */
void set_format(struct tinycv_image *image, uint32_t format);

/* A u8 source of colour conversion in @format, and a batch. */
void choose_colours(struct dice *dice, struct tinycv_image *image,
		    uint32_t format);

/* Tiny, ordinary, very wide or very tall; smaller with many channels. */
struct size choose_size(struct dice *dice, uint32_t channels);

/* The two ends of a scaling. Neither is much larger than choose_size(). */
void choose_scaling(struct dice *dice, uint32_t channels, struct size *from,
		    struct size *to);

/*
 * Gives @image a size that holds @part, and returns where the part lies: all
 * zero if it is the whole image.
 */
struct tinycv_rect surround(struct dice *dice, struct tinycv_image *image,
			    struct size part);

struct tinycv_rect choose_part(struct dice *dice,
			       const struct tinycv_image *image);

#endif /* SHAPES_H */
