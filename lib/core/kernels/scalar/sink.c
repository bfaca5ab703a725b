// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels that lay out results. */
#include "kernels/kernels.h"

#define LOOK_UPS 8

void tcv_scalar_split(const u8 *in, u32 channels, u8 *const *planes, u32 kept,
		      u32 count)
{
	for (u32 c = 0; c < kept; c++) {
		u8 *out = planes[c];

		for (size_t i = 0; i < count; i++)
			out[i] = in[i * channels + c];
	}
}

void tcv_scalar_merge(u8 *const *planes, u32 channels, u8 *out, u32 count)
{
	for (u32 c = 0; c < channels; c++) {
		const u8 *in = planes[c];

		for (size_t i = 0; i < count; i++)
			out[i * channels + c] = in[i];
	}
}

void tcv_scalar_reorder(const struct tcv_reordering *reordering, const u8 *in,
			u8 *out, u32 count)
{
	const struct tcv_reordering how = *reordering;

	for (u32 c = 0; c < how.out_pixel; c++) {
		const u8 from = how.order >> 8 * c, ones = how.ones >> 8 * c;

		for (size_t i = 0; i < count; i++)
			out[i * how.out_pixel + c] =
				in[i * how.in_pixel + from] | ones;
	}
}

void tcv_scalar_map8(const u8 *table, const u8 *in, u8 *out, u32 count)
{
	for (u32 i = 0; i < count; i++)
		out[i] = table[in[i]];
}

static __always_inline void look_up(const u8 *table, const u8 *in, u8 *out,
				    size_t count, size_t size, size_t pitch)
{
	size_t i = 0;

	/* With the loads first, neighbouring stores can be made as one. */
	for (; i + LOOK_UPS <= count; i += LOOK_UPS) {
		u32 values[LOOK_UPS];

#pragma GCC unroll 8
		for (size_t k = 0; k < LOOK_UPS; k++)
			values[k] =
				tcv_load_sized(table + in[i + k] * size, size);
#pragma GCC unroll 8
		for (size_t k = 0; k < LOOK_UPS; k++)
			tcv_store_sized(out + (i + k) * pitch, values[k], size);
	}
	for (; i < count; i++)
		tcv_store_sized(out + i * pitch,
				tcv_load_sized(table + in[i] * size, size),
				size);
}

/* Vector gathers are no faster than this, and slower on many CPUs. */
void tcv_scalar_map_wide(const u8 *table, const u8 *in, u8 *out, u32 count,
			 u32 size, u32 pitch)
{
	if (pitch == sizeof(u16))
		look_up(table, in, out, count, sizeof(u16), sizeof(u16));
	else if (size == sizeof(u16))
		look_up(table, in, out, count, sizeof(u16), pitch);
	else if (pitch == sizeof(u32))
		look_up(table, in, out, count, sizeof(u32), sizeof(u32));
	else
		look_up(table, in, out, count, sizeof(u32), pitch);
}

static u32 ramp_part(s32 w, u32 slope, u32 offset)
{
	u32 product = tcv_f32_multiply(slope, tcv_f32_from(w < 0 ? -w : w, 0));

	return tcv_f32_add(w < 0 ? product ^ TCV_F32_SIGN : product, offset);
}

void tcv_scalar_map_ramp(const struct tcv_ramps *ramps, const u8 *in, u8 *out,
			 u32 count, ptrdiff_t ahead)
{
	for (size_t i = 0; i < count; i++) {
		u32 c = (u32)i % ramps->channels;
		s32 w = in[i] - (s32)ramps->centre[c];
		u32 coarse = ramp_part(w, ramps->slope[c], ramps->offset[c]);
		u32 fine = ramp_part(w, ramps->fine_slope[c],
				     ramps->fine_offset[c]);

		tcv_store32(out + i * sizeof(u32), tcv_f32_add(coarse, fine));
	}
}

void tcv_scalar_fill(const u8 *pattern, u8 *out, u32 count)
{
	for (u32 i = 0; i < count; i += TCV_FILL_PERIOD)
		memcpy(out + i, pattern, min(count - i, TCV_FILL_PERIOD));
}

void tcv_scalar_pad(const u8 *in, u32 in_pixel, u8 *out, u32 out_pixel,
		    u32 count)
{
	memset(out, 0, (size_t)count * out_pixel);
	for (size_t byte = 0; byte < in_pixel; byte++)
		for (size_t i = 0; i < count; i++)
			out[i * out_pixel + byte] = in[i * in_pixel + byte];
}
