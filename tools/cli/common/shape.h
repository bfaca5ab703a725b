/* SPDX-License-Identifier: MIT */
/* The sizes, element type and layout of an image or array. */
#ifndef CLI_SHAPE_H
#define CLI_SHAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <tinycv_recipe.h>

#define MAX_RANK 4
/* An output may be a batch of a recipe's tensors. */
#define MAX_OUT_RANK (1 + TINYCV_MAX_RANK)
#define MAX_SHAPE_TEXT 192
#define GRAY_ALPHA_CHANNELS 2
#define RGB_CHANNELS 3
#define RGBA_CHANNELS 4

/* Which axes a file spells out even when their length is 1. */
#define AXIS_BATCH 0x1
#define AXIS_HEIGHT 0x2
#define AXIS_CHANNEL 0x4
/* Not even a batch spells out a single channel. */
#define AXIS_NO_CHANNEL 0x8

/* The last three dimensions of an array, as the choices of --layout number them. */
enum layout {
	/* Whatever is usual for its format. */
	LAYOUT_DEFAULT,
	LAYOUT_HWC,
	LAYOUT_CHW,
	LAYOUT_NHW,
};

/*
 * The sizes are 64 bits wide so that they hold whatever a header claims, until
 * shape_check() has passed. A planar shape is CxHxW, the others HxWxC.
 * @tiles: How many images of @batch make one frame's result; 0 without tiles.
 * @rank: Entries of @dims; 0 for a plain image.
 * @dims: The shape of one frame's tiles, patches or padded pixels.
 * @divisor: A picture was decoded at this fraction of its size; 0 if it was not.
 * @flips: Its partial pixels, as tinycv_recipe_reduce() takes them.
 * @full_width: The width that it has at full size.
 * @full_height: That height.
 */
struct shape {
	uint64_t batch;
	uint64_t height;
	uint64_t width;
	uint64_t channels;
	uint32_t type;
	unsigned int axes;
	bool planar;
	uint32_t tiles;
	uint32_t rank;
	uint32_t dims[TINYCV_MAX_RANK];
	uint32_t divisor;
	uint32_t flips;
	uint32_t full_width;
	uint32_t full_height;
};

static inline bool is_yuv(uint32_t format)
{
	return tinycv_describe_format(format).flags & TINYCV_FORMAT_IS_YUV;
}

/* -1 if there is none. */
int find_type(char kind, uint64_t bits);

/* One image, with a channel axis only if it has several. */
struct shape shape_of_image(uint64_t width, uint64_t height, uint64_t channels,
			    uint32_t type);

/* What @shape would be if its picture had been decoded at full size. */
struct shape shape_in_full(const struct shape *shape);

/* Reads @dims as W, HxW, three that @layout names, or a batch of those. */
int shape_of_dims(const uint64_t *dims, unsigned int rank, uint32_t type,
		  enum layout layout, struct shape *shape);

/* The inverse. Returns the rank. */
unsigned int shape_dims(const struct shape *shape, uint64_t dims[MAX_OUT_RANK]);

struct shape_text {
	char text[MAX_SHAPE_TEXT];
};

/* Those dimensions, as NumPy prints a shape. */
struct shape_text dims_text(const struct shape *shape);

int shape_check(const struct shape *shape, const struct tinycv_limits *limits);

/* These two need a shape that has passed shape_check(). */
size_t shape_row_bytes(const struct shape *shape);
size_t shape_bytes(const struct shape *shape);

#endif /* CLI_SHAPE_H */
