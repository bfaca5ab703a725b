// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The shapes of random images. */
#include "sample_parts.h"

static bool can_have_type(const struct drm_tinycv_image *image)
{
	const struct tcv_format *format = tcv_format_of(image);

	return image->type == format->type ||
	       (!format->type && !tcv_format_is_u8(format));
}

void tcv_sample_format(struct drm_tinycv_image *image, struct tcv_random *r,
		       u32 uses, u32 kinds)
{
	do {
		image->format = tcv_random_in(r, 0, tcv_format_count - 1);
	} while (!tcv_usable_as(image, uses) || !can_have_type(image) ||
		 !(kinds & BIT(tcv_format_of(image)->kind)));

	image->channels = tcv_format_of(image)->channels ? 0 : 3;
	if (tcv_random_chance(r, 2))
		image->channels = tcv_channels(image);
	if (tcv_is_yuv(image)) {
		image->matrix = tcv_random_in(r, 0, DRM_TINYCV_MATRIX_BT709);
		image->range = tcv_random_in(r, 0, DRM_TINYCV_RANGE_FULL);
	}
}

void tcv_sample_pixel(struct drm_tinycv_image *image, struct tcv_random *r,
		      u32 type, u32 elements)
{
	image->type = type;
	if (tcv_random_chance(r, 4))
		tcv_sample_format(image, r, TCV_USE_INTERLEAVED,
				  TCV_SAMPLE_ANY_KIND);
	else if (tcv_random_chance(r, 2))
		image->channels = tcv_random_in(r, 1, 4);
	else
		image->channels = tcv_random_size(r, clamp(elements / 16, 1U,
							   TCV_MAX_CHANNELS));
}

u32 tcv_sample_length(struct tcv_random *r, u32 most)
{
	most = clamp(most, 1U, TCV_MAX_SIZE);
	return tcv_random_chance(r, 2) ? tcv_random_in(r, 1, most) :
					 tcv_random_size(r, most);
}

void tcv_sample_size(struct drm_tinycv_image *image, struct tcv_random *r,
		     u32 elements)
{
	u32 pixels = max(elements / tcv_channels(image), 1U);
	u32 side = tcv_random_size(r, 2U << fls64(pixels) / 2);
	u32 other;

	side = max(min(side, min(pixels, TCV_MAX_SIZE)), 1U);
	other = tcv_sample_length(r, pixels / side);
	image->width = tcv_random_chance(r, 4) ? side : other;
	image->height = side + other - image->width;
}
