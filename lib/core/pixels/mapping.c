// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "mapping.h"
#include "kernels/floats.h"

struct drm_tinycv_mapping tcv_plain_mapping(u32 type)
{
	if (tcv_type_size(type) > 1)
		return (struct drm_tinycv_mapping){
			.gain = TCV_F32_POWER(0),
			.zero_point = tcv_small_int_least(type),
		};

	/* (v - 127.5) / 256 is exact, never a tie, and nearest to v >> 8. */
	return (struct drm_tinycv_mapping){
		.centre = 128,
		.offset = TCV_F32_POWER(-1),
		.gain = TCV_F32_POWER(-8),
		.zero_point = tcv_small_int_least(type),
	};
}

/* Within these bounds no step is subnormal, which ARMv7's vectors flush, or infinite. */
static int check_magnitude(struct drm_tinycv_refusal *why, const char *field,
			   u32 bits)
{
	return tcv_check_range(why, field, bits & ~TCV_F32_SIGN,
			       TCV_F32_POWER(-DRM_TINYCV_MAPPING_EXPONENT),
			       TCV_F32_POWER(DRM_TINYCV_MAPPING_EXPONENT));
}

int tcv_check_mapping(const struct drm_tinycv_mapping *mapping, u32 type,
		      struct drm_tinycv_refusal *why)
{
	if (tcv_check_signed(why, "centre", mapping->centre,
			     -DRM_TINYCV_MAPPING_REACH,
			     DRM_TINYCV_MAPPING_REACH) ||
	    (mapping->offset &&
	     check_magnitude(why, "offset", mapping->offset)) ||
	    check_magnitude(why, "gain", mapping->gain) ||
	    tcv_check_zero_point(why, "zero_point", mapping->zero_point, type))
		return tcv_errno(why);
	return 0;
}
