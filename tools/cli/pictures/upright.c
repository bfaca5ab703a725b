// SPDX-License-Identifier: MIT
/* The orientation that cameras record instead of rotating the pixels. */
#include <ctype.h>

#include "common/failure.h"
#include "files/format.h"

#define UPRIGHT 1
#define XMP_NAME "tiff:Orientation"

/* For each value of the tag, how the stored rows and columns are walked. */
static const struct {
	bool right_to_left;
	bool bottom_to_top;
	bool transposed;
} walks[] = {
	[2] = { true, false, false }, [3] = { true, true, false },
	[4] = { false, true, false }, [5] = { false, false, true },
	[6] = { false, true, true },  [7] = { true, true, true },
	[8] = { true, false, true },
};

uint32_t upright_flags(uint32_t orientation)
{
	bool across, down;

	if (orientation >= ARRAY_SIZE(walks))
		return 0;

	across = walks[orientation].right_to_left;
	down = walks[orientation].bottom_to_top;
	if (walks[orientation].transposed)
		return TINYCV_ORIENT_TRANSPOSE |
		       (down ? TINYCV_ORIENT_FLIP_H : 0) |
		       (across ? TINYCV_ORIENT_FLIP_V : 0);
	return (across ? TINYCV_ORIENT_FLIP_H : 0) |
	       (down ? TINYCV_ORIENT_FLIP_V : 0);
}

int turn_upright(struct tensor *tensor, uint32_t orientation)
{
	struct shape *shape = &tensor->shape;
	ptrdiff_t width = (ptrdiff_t)shape->width;
	ptrdiff_t height = (ptrdiff_t)shape->height;
	ptrdiff_t across = (ptrdiff_t)shape->channels;
	ptrdiff_t down = across * width;
	ptrdiff_t steps[MAX_RANK] = { [MAX_RANK - 1] = 1 };
	ptrdiff_t first = 0;
	bool transposed;

	if (orientation <= UPRIGHT || orientation >= ARRAY_SIZE(walks))
		return 0;

	if (walks[orientation].right_to_left) {
		first += (width - 1) * across;
		across = -across;
	}
	if (walks[orientation].bottom_to_top) {
		first += (height - 1) * down;
		down = -down;
	}

	transposed = walks[orientation].transposed;
	shape->height = transposed ? width : height;
	shape->width = transposed ? height : width;
	steps[1] = transposed ? across : down;
	steps[2] = transposed ? down : across;
	return tensor_gather(tensor, first, steps);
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
