/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Converting and mapping interleaved pixels of u16, each in a 32-bit lane. */
#include "float_tools.h"

#define LANES (VEC_BYTES / 4)
#define QUAD_LANES (QUAD_BYTES / 4)

/* Vectors that are mapped together, so that one's steps hide the other's. */
#define GROUP 2U

/* Shuffle indices that give zero: for a whole lane, and for its high half. */
#define NO_LANE 0x80808080U
#define NO_HIGH_HALF 0x80800000U

/* Adding this to a small f32 leaves the nearest integer in the low bits. */
#define ROUNDER (TWO_TO_THE_23 | 1U << 22)

/*
 * How to take one of three or four channels from the pixels of a quad.
 * @second: Bytes from their first load to the second, which ends with them.
 * @orders: The shuffle of each load.
 */
struct picker {
	size_t second;
	quad orders[2];
};

static __always_inline struct picker picker_of(u32 channels, u32 channel)
{
	const u32 second = QUAD_LANES * channels * sizeof(u16) - QUAD_BYTES;
	const quad lanes = { 0, 1, 2, 3 };
	const quad at = (lanes * channels + channel) * 2;
	const quad late = (quad)(at >= QUAD_BYTES), none = (quad){} + NO_LANE;
	const quad order = at * 0x101 + (NO_HIGH_HALF | 0x100);

	return (struct picker){
		second,
		{ (order & ~late) | (none & late),
		  ((order - second * 0x101) & late) | (none & ~late) },
	};
}

static __always_inline vec pick(const struct picker *picker, const u8 *in)
{
	const size_t step = picker->second + QUAD_BYTES;

	return vec_shuffle(vec_load_quads(in, step), picker->orders[0]) |
	       vec_shuffle(vec_load_quads(in + picker->second, step),
			   picker->orders[1]);
}

static __always_inline void gray_as(const u32 *weights, const u8 *in,
				    u32 channels, u8 *out, u32 count)
{
	const struct picker pickers[] = { picker_of(channels, 0),
					  picker_of(channels, 1),
					  picker_of(channels, 2) };
	const u32 by[] = { weights[0], weights[1], weights[2] };

	for (size_t next = 0; next < count; next += LANES) {
		size_t at = min_t(size_t, next, count - LANES) * sizeof(u16);
		vec sum = vec_splat(BIT(TCV_GRAY16_BITS - 1), 4);

		vec_prefetch_stream(in + at * channels);
#pragma GCC unroll 3
		for (size_t c = 0; c < ARRAY_SIZE(pickers); c++)
			sum += pick(&pickers[c], in + at * channels) * by[c];
		vec_store_narrow(out + at, sum >> TCV_GRAY16_BITS, 2, 4);
	}
}

void TCV_KERNEL(to_gray16)(const u32 *weights, const u8 *in, u32 channels,
			   u8 *out, u32 count)
{
	if (count < LANES)
		tcv_scalar_to_gray16(weights, in, channels, out, count);
	else if (channels == 3)
		gray_as(weights, in, 3, out, count);
	else
		gray_as(weights, in, 4, out, count);
}

/* A checked mapping has no subnormal step. */
static __always_inline vec evaluate(const struct drm_tinycv_mapping *mapping,
				    vec values)
{
	vec whole = vec_f32_from_s32(values - (u32)mapping->centre);

	return vec_mul_f32(vec_add_f32(whole, vec_splat(mapping->offset, 4)),
			   vec_splat(mapping->gain, 4));
}

/* Limits the magnitude to that of the largest f16. */
static __always_inline vec saturate(vec bits)
{
	return (bits & TCV_F32_SIGN) |
	       vec_min_s32(bits & ~TCV_F32_SIGN,
			   vec_splat(TCV_F32_LARGEST_F16, 4));
}

/*
 * The bits of a positive sum grow with the value, and those of a negative one
 * are below them all. So clamping them saturates values of any size.
 */
static __always_inline vec quantise(const struct tcv_map16 *how, vec bits,
				    u32 steps)
{
	const u32 zero = how->mapping.zero_point;
	const u32 least = ROUNDER - tcv_small_int_sign(how->type) - zero;
	vec sum = vec_add_f32(bits, vec_splat(ROUNDER, 4));

	return vec_min_s32(vec_max_s32(sum, vec_splat(least, 4)),
			   vec_splat(least + steps, 4)) +
	       zero;
}

/* @type is a constant. u8 stands for s8 too. */
static __always_inline vec element_of(const struct tcv_map16 *how, vec bits,
				      u32 type)
{
	switch (type) {
	case DRM_TINYCV_TYPE_F32:
		return bits;
	case DRM_TINYCV_TYPE_F16:
		return to_halves(saturate(bits));
	case DRM_TINYCV_TYPE_BF16:
		return (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
	default:
		return quantise(how, bits, BIT(8 * tcv_type_size(type)) - 1);
	}
}

static __always_inline void store(u8 *out, vec value, u32 size, size_t pitch)
{
	if (pitch == size) {
		vec_store_narrow(out, value, size, 4);
		return;
	}
#pragma GCC unroll 8
	for (size_t i = 0; i < LANES; i++)
		tcv_store_sized(out + i * pitch, value[i], size);
}

static __always_inline void map_as(const struct tcv_map16 how, const u8 *in,
				   u8 *out, u32 count, bool picks, u32 type,
				   size_t pitch)
{
	const struct picker picker = picker_of(how.channels, how.channel);
	const u32 size = tcv_type_size(type);
	const size_t pixel = (picks ? how.channels : 1) * sizeof(u16);

	for (size_t next = 0; next < count; next += GROUP * LANES) {
		size_t at = min_t(size_t, next, count - GROUP * LANES);
		vec results[GROUP];

		vec_prefetch_stream(in + at * pixel);
#pragma GCC unroll 2
		for (size_t i = 0; i < GROUP; i++) {
			const u8 *from = in + (at + i * LANES) * pixel;
			vec bits = evaluate(&how.mapping,
					    picks ? pick(&picker, from) :
						    vec_load_wide(from, 2, 4));

			results[i] = element_of(&how, bits, type);
		}
#pragma GCC unroll 2
		for (size_t i = 0; i < GROUP; i++)
			store(out + (at + i * LANES) * pitch, results[i], size,
			      pitch);
	}
}

static __always_inline void map_typed(const struct tcv_map16 *how, const u8 *in,
				      u8 *out, u32 count, bool picks)
{
	if (how->pitch == 1)
		map_as(*how, in, out, count, picks, DRM_TINYCV_TYPE_U8, 1);
	else if (how->type == DRM_TINYCV_TYPE_F16)
		map_as(*how, in, out, count, picks, DRM_TINYCV_TYPE_F16,
		       how->pitch);
	else if (how->type == DRM_TINYCV_TYPE_BF16)
		map_as(*how, in, out, count, picks, DRM_TINYCV_TYPE_BF16,
		       how->pitch);
	else if (how->type == DRM_TINYCV_TYPE_S16)
		map_as(*how, in, out, count, picks, DRM_TINYCV_TYPE_S16,
		       how->pitch);
	else if (how->pitch == sizeof(u32))
		map_as(*how, in, out, count, picks, DRM_TINYCV_TYPE_F32,
		       sizeof(u32));
	else
		map_as(*how, in, out, count, picks, DRM_TINYCV_TYPE_F32,
		       how->pitch);
}

void TCV_KERNEL(map16)(const struct tcv_map16 *how, const u8 *in, u8 *out,
		       u32 count)
{
	unsigned long mode = begin_floats();

	if (count < GROUP * LANES)
		tcv_scalar_map16(how, in, out, count);
	else if (how->channels == 1)
		map_typed(how, in, out, count, false);
	else
		map_typed(how, in, out, count, true);
	end_floats(mode);
}
