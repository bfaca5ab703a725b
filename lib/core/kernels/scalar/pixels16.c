// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels for interleaved pixels of u16. */
#include "kernels/kernels.h"

void tcv_scalar_to_gray16(const u32 *weights, const u8 *in, u32 channels,
			  u8 *out, u32 count)
{
	for (size_t i = 0; i < count; i++, in += channels * sizeof(u16)) {
		u32 sum = BIT(TCV_GRAY16_BITS - 1);

		for (size_t c = 0; c < 3; c++)
			sum += weights[c] * tcv_load16(in + c * sizeof(u16));
		tcv_store16(out + i * sizeof(u16), sum >> TCV_GRAY16_BITS);
	}
}

static u32 evaluate(const struct drm_tinycv_mapping *mapping, u16 value)
{
	s32 whole = value - mapping->centre;
	u32 bits = tcv_f32_from(max(whole, -whole), 0) |
		   ((u32)whole & TCV_F32_SIGN);

	if (mapping->offset)
		bits = tcv_f32_add(bits, mapping->offset);
	return tcv_f32_multiply(bits, mapping->gain & ~TCV_F32_SIGN) ^
	       (mapping->gain & TCV_F32_SIGN);
}

/* Limits the magnitude to @most. */
static u32 saturate(u32 bits, u32 most)
{
	return (bits & TCV_F32_SIGN) | min(bits & ~TCV_F32_SIGN, most);
}

static s32 quantise(const struct tcv_map16 *how, u32 bits)
{
	s32 whole = tcv_f32_round(saturate(bits, TCV_F32_POWER(16)));

	whole = (bits & TCV_F32_SIGN ? -whole : whole) +
		how->mapping.zero_point;
	return clamp(whole, tcv_small_int_least(how->type),
		     tcv_small_int_most(how->type));
}

static u32 element_of(const struct tcv_map16 *how, u32 bits)
{
	switch (how->type) {
	case DRM_TINYCV_TYPE_F32:
		return bits;
	case DRM_TINYCV_TYPE_F16:
		return tcv_f16_from_f32(saturate(bits, TCV_F32_LARGEST_F16));
	case DRM_TINYCV_TYPE_BF16:
		return tcv_bf16_from_f32(bits);
	default:
		return quantise(how, bits);
	}
}

void tcv_scalar_map16(const struct tcv_map16 *how, const u8 *in, u8 *out,
		      u32 count)
{
	const u32 size = tcv_type_size(how->type);

	for (size_t i = 0; i < count; i++) {
		size_t at = (i * how->channels + how->channel) * sizeof(u16);
		u32 bits = evaluate(&how->mapping, tcv_load16(in + at));

		tcv_store_sized(out + i * how->pitch, element_of(how, bits),
				size);
	}
}
