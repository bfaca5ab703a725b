// SPDX-License-Identifier: MIT
/* The orientation that cameras record instead of rotating the pixels. */
#include <ctype.h>

#include "common/failure.h"
#include "files/format.h"

#define XMP_NAME "tiff:Orientation"

#define FLIP_H TINYCV_ORIENT_FLIP_H
#define FLIP_V TINYCV_ORIENT_FLIP_V
#define TRANSPOSE TINYCV_ORIENT_TRANSPOSE

/* For each value of the tag, the flags of tinycv_orient() that undo it. */
static uint32_t flags_of(uint32_t orientation)
{
	static const uint8_t flags[] = {
		[2] = FLIP_H,
		[3] = FLIP_H | FLIP_V,
		[4] = FLIP_V,
		[5] = TRANSPOSE,
		[6] = TRANSPOSE | FLIP_V,
		[7] = TRANSPOSE | FLIP_H | FLIP_V,
		[8] = TRANSPOSE | FLIP_H,
	};

	return orientation < ARRAY_SIZE(flags) ? flags[orientation] : 0;
}

uint32_t upright_flips(uint32_t orientation)
{
	uint32_t flags = flags_of(orientation);

	if (!(flags & TRANSPOSE))
		return flags;
	return (flags & FLIP_V ? FLIP_H : 0) | (flags & FLIP_H ? FLIP_V : 0);
}

struct shape upright_shape(const struct shape *shape, uint32_t orientation)
{
	struct shape upright = *shape;

	if (flags_of(orientation) & TRANSPOSE) {
		upright.width = shape->height;
		upright.height = shape->width;
	}
	return upright;
}

static struct tinycv_image image_of(const struct tensor *picture)
{
	return (struct tinycv_image){ .planes[0].data = picture->data,
				      .width = picture->shape.width,
				      .height = picture->shape.height,
				      .channels = picture->shape.channels,
				      .type = picture->shape.type };
}

static int orient(const struct tensor *from, const struct tensor *to,
		  uint32_t flags)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER);
	struct tinycv_image src = image_of(from), dst = image_of(to);
	struct tinycv *ctx = NULL;
	int err = tinycv_open(&ctx, &opts) ?:
			  tinycv_orient(ctx, &src, &dst, 0, flags);

	tinycv_close(ctx);
	return library(err);
}

int turn_upright(struct tensor *tensor, uint32_t orientation)
{
	struct tensor upright = {
		.shape = upright_shape(&tensor->shape, orientation),
	};
	uint32_t flags = flags_of(orientation);

	if (!flags)
		return 0;
	if (tensor_reserve(&upright, shape_bytes(&upright.shape)) ||
	    orient(tensor, &upright, flags)) {
		tensor_free(&upright);
		return FAILED;
	}
	tensor_free(tensor);
	*tensor = upright;
	return 0;
}

/* The value is an attribute or an element. */
uint32_t xmp_orientation(const void *xmp, size_t size)
{
	const char *at = xmp, *end = at + size;

	while (at && (at = memmem(at, end - at, XMP_NAME, strlen(XMP_NAME)))) {
		at += strlen(XMP_NAME);
		if (end - at > 1 && at[0] == '>' && isdigit((uint8_t)at[1]))
			return at[1] - '0';
		if (end - at > 2 && at[0] == '=' && at[1] == '"' &&
		    isdigit((uint8_t)at[2]))
			return at[2] - '0';
	}
	return 0;
}
