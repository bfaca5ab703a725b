// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Random formulas for a 16-bit source. */
#include "sample.h"

/* The bits of an f32 of either sign, from 2^@low to 2^@high. Short ones make ties. */
static u32 random_float(struct tcv_random *r, s32 low, s32 high)
{
	u32 bits =
		TCV_F32_POWER(low) +
		tcv_random_in(r, 0, TCV_F32_POWER(high) - TCV_F32_POWER(low));
	u32 dropped = tcv_random_chance(r, 3) ? tcv_random_in(r, 20, 23) : 0;

	return bits >> dropped << dropped |
	       (tcv_random_chance(r, 2) ? TCV_F32_SIGN : 0);
}

s32 tcv_sample_zero_point(struct tcv_random *r, u32 type)
{
	s32 least = tcv_small_int_least(type);

	return least + tcv_random_in(r, 0, tcv_small_int_most(type) - least);
}

struct drm_tinycv_mapping tcv_sample_mapping(struct tcv_random *r, u32 type)
{
	const s32 most = DRM_TINYCV_MAPPING_EXPONENT;
	struct drm_tinycv_mapping mapping = {};

	if (tcv_random_chance(r, 8)) {
		mapping.centre =
			(s32)tcv_random_in(r, 0, 2 * DRM_TINYCV_MAPPING_REACH) -
			DRM_TINYCV_MAPPING_REACH;
		mapping.offset = random_float(r, -most, most);
		mapping.gain = random_float(r, -most, most);
	} else {
		mapping.centre = tcv_random_in(r, 0, 0xffff);
		mapping.offset = random_float(r, -4, 0);
		mapping.gain =
			tcv_type_size(type) == 1 ?
				random_float(r, -9, -5) :
				random_float(r,
					     type == DRM_TINYCV_TYPE_S16 ? -4 :
									   -32,
					     4);
	}
	if (tcv_random_chance(r, 3))
		mapping.offset = 0;
	mapping.zero_point = tcv_sample_zero_point(r, type);
	return mapping;
}
