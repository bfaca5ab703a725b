// SPDX-License-Identifier: MIT
#include "shapes.h"

enum ratio {
	ANY,
	SAME,
	HALF,
	WHOLE,
	FRACTION,
	STRONG,
	TIED
};

static uint32_t choose_batch(struct dice *dice)
{
	return ONE_OF(dice, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 3);
}

void choose_pixels(struct dice *dice, struct tinycv_image *image, uint32_t type)
{
	static const uint32_t formats[] = {
		[1] = TINYCV_FORMAT_GRAY,
		[3] = TINYCV_FORMAT_BGR,
		[4] = TINYCV_FORMAT_RGBA,
	};

	image->type = type;
	image->batch = choose_batch(dice);
	if (one_in(dice, 4)) {
		image->channels = ONE_OF(dice, 5, 5, 6, 7, 8, 8, 9, 12, 16, 17,
					 31, 32, 64, 100, 257, 1024, 4096);
		return;
	}
	image->channels = ONE_OF(dice, 1, 1, 2, 3, 3, 4);
	if (one_in(dice, 3))
		image->format = formats[image->channels];
}

void set_format(struct tinycv_image *image, uint32_t format)
{
	image->format = format;
	if (format == TINYCV_FORMAT_GRAY)
		image->channels = 1;
	else if (format == TINYCV_FORMAT_RGBA || format == TINYCV_FORMAT_BGRA)
		image->channels = 4;
	else
		image->channels = 3;
}

void choose_colours(struct dice *dice, struct tinycv_image *image,
		    uint32_t format)
{
	image->format = format;
	image->batch = choose_batch(dice);
	if (format == TINYCV_FORMAT_NONE) {
		image->channels = ONE_OF(dice, 1, 3, 4);
	} else if (format < TINYCV_FORMAT_NV12) {
		set_format(image, format);
	} else {
		image->matrix = between(dice, 0, TINYCV_MATRIX_BT709);
		image->range = between(dice, 0, TINYCV_RANGE_FULL);
	}
}

struct size choose_size(struct dice *dice, uint32_t channels)
{
	static const struct size bounds[] = {
		{ 3, 3 },    { 9, 9 },	  { 40, 40 },  { 70, 20 },
		{ 70, 70 },  { 150, 24 }, { 150, 24 }, { 300, 12 },
		{ 700, 12 }, { 300, 90 }, { 2500, 6 }, { MAX_SIZE, 3 },
		{ 20, 600 }, { 3, 5000 },
	};
	struct size size = bounds[between(dice, 0, ARRAY_SIZE(bounds) - 1)];
	uint32_t most = larger(128 * 1024 / larger(channels, 1), 16);

	if (!one_in(dice, 8))
		size.width = between(dice, 1, size.width);
	size.height = between(dice, 1, size.height);
	while (size.width * size.height > most) {
		size.width = (size.width + 1) / 2;
		size.height = (size.height + 1) / 2;
	}
	return size;
}

/* Returns a length no greater than @longer, which it may round to suit. */
static uint32_t shrink(struct dice *dice, enum ratio ratio, uint32_t factor,
		       uint32_t *longer)
{
	uint32_t units = larger(*longer / factor, 1);

	switch (ratio) {
	case SAME:
		return *longer;
	case HALF:
		*longer += *longer % 2;
		return *longer / 2;
	case WHOLE:
		*longer = units * factor;
		return units;
	case FRACTION:
		*longer = units * factor;
		return units * (factor / 2 + 1);
	case STRONG:
		return between(dice, 1, 1 + *longer / 100 + (*longer > 8));
	case TIED:
		/* Enlarged, this puts positions midway between two weights. */
		if (*longer > 256)
			*longer -= *longer % 256;
		return between(dice, 0, (*longer - 1) / 2) * 2 + 1;
	default:
		return between(dice, 1, *longer);
	}
}

static void scale_axis(struct dice *dice, struct dice kind, uint32_t length,
		       uint32_t *from, uint32_t *to)
{
	enum ratio ratio = ONE_OF(&kind, ANY, ANY, ANY, ANY, SAME, HALF, WHOLE,
				  WHOLE, FRACTION, STRONG, STRONG, TIED);
	uint32_t factor = ONE_OF(&kind, 3, 3, 4, 4, 5, 6, 7, 8, 16);
	bool up = one_in(&kind, 3) || ratio == TIED;
	uint32_t shorter = shrink(dice, ratio, factor, &length);

	*from = up ? shorter : length;
	*to = up ? length : shorter;
}

void choose_scaling(struct dice *dice, uint32_t channels, struct size *from,
		    struct size *to)
{
	struct size size = choose_size(dice, channels);
	struct dice kind = { roll(dice) };

	/* Fast paths tend to need the same kind of ratio on both axes. */
	scale_axis(dice, kind, size.width, &from->width, &to->width);
	if (one_in(dice, 3))
		kind.state = roll(dice);
	scale_axis(dice, kind, size.height, &from->height, &to->height);
}

static uint32_t widen(struct dice *dice, uint32_t length, uint32_t *start)
{
	uint32_t extra = between(dice, 0, smaller(MAX_SIZE - length, 7));

	*start = between(dice, 0, extra);
	return length + extra;
}

struct tinycv_rect surround(struct dice *dice, struct tinycv_image *image,
			    struct size part)
{
	struct tinycv_rect rect = { 0, 0, part.width, part.height };

	if (one_in(dice, 3)) {
		image->width = widen(dice, part.width, &rect.x);
		image->height = widen(dice, part.height, &rect.y);
		return rect;
	}
	image->width = part.width;
	image->height = part.height;
	return (struct tinycv_rect){};
}

struct tinycv_rect choose_part(struct dice *dice,
			       const struct tinycv_image *image)
{
	struct tinycv_rect rect;

	rect.width = between(dice, 1, image->width);
	rect.height = between(dice, 1, image->height);
	rect.x = between(dice, 0, image->width - rect.width);
	rect.y = between(dice, 0, image->height - rect.height);
	return rect;
}
