/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What the kernels in generic/ need from NEON, on arm64 and ARMv7. The contracts
 * are in avx2/vec.h. Memory is reached as bytes, which need no alignment.
 */
#ifndef TCV_NEON_VEC_H
#define TCV_NEON_VEC_H

#include "kernels/prefetch.h"
#include "neon.h"

#define VEC_BYTES VECTOR

#include "kernels/generic/types.h"

#define vec_load quad_load
#define vec_store quad_store
#define vec_first_quad(value) (value)
#define vec_load_alone(from) ((vec)tcv_load_alone(from))
#define vec_after_loads tcv_in_order
#define vec_prefetch_stream tcv_prefetch_along
#define vec_keep_base tcv_keep_base

static __always_inline quad quad_load(const void *from)
{
	return (quad)vld1q_u8(from);
}

static __always_inline void quad_store(void *to, quad value)
{
	vst1q_u8(to, (uint8x16_t)value);
}

static __always_inline uint8x8_t load4(const void *from)
{
	return (uint8x8_t)vdup_n_u32(tcv_load32(from));
}

static __always_inline void quad_store12(u8 *to, quad value)
{
	vst1_u8(to, vget_low_u8((uint8x16_t)value));
	tcv_store32(to + 8, value[2]);
}

static __always_inline quad quad_shuffle(quad value, quad order)
{
	return (quad)tcv_shuffle((uint8x16_t)value, (uint8x16_t)order);
}

static __always_inline void quad_zip(quad out[2], quad a, quad b, u32 width)
{
	uint8x16x2_t bytes = vzipq_u8((uint8x16_t)a, (uint8x16_t)b);
	uint16x8x2_t halves = vzipq_u16((uint16x8_t)a, (uint16x8_t)b);
	uint32x4x2_t words = vzipq_u32((uint32x4_t)a, (uint32x4_t)b);

	out[0] = width == 1 ? (quad)bytes.val[0] :
		 width == 2 ? (quad)halves.val[0] :
			      (quad)words.val[0];
	out[1] = width == 1 ? (quad)bytes.val[1] :
		 width == 2 ? (quad)halves.val[1] :
			      (quad)words.val[1];
}

static __always_inline vec vec_load_wide(const void *from, u32 size, u32 width)
{
	uint8x8_t in;
	vec out;

	if (width == size)
		return vec_load(from);

	in = width == 2 * size ? vld1_u8(from) :
	     width == 4 * size ? load4(from) :
				 (uint8x8_t)vdup_n_u16(tcv_load16(from));
	out = size == 1 ? (vec)vmovl_u8(in) : (vec)vmovl_u16((uint16x4_t)in);
	if (size == 1 && width > 2)
		out = (vec)vmovl_u16(vget_low_u16((uint16x8_t)out));
	if (width == 8)
		out = (vec)vmovl_u32(vget_low_u32((uint32x4_t)out));
	return out;
}

typedef uint8x8_t vec_bytes;

static __always_inline vec_bytes vec_load_bytes(const u8 *from)
{
	return vld1_u8(from);
}

static __always_inline vec vec_sum_bytes(vec_bytes a, vec_bytes b)
{
	return (vec)vaddl_u8(a, b);
}

static __always_inline vec vec_add_bytes(vec sums, vec_bytes bytes)
{
	return (vec)vaddw_u8((uint16x8_t)sums, bytes);
}

static __always_inline uint8x8_t narrow(vec value, u32 width)
{
	if (width == 2)
		return vmovn_u16((uint16x8_t)value);
	return width == 4 ? (uint8x8_t)vmovn_u32((uint32x4_t)value) :
			    (uint8x8_t)vmovn_u64((uint64x2_t)value);
}

static __always_inline void vec_store_narrow(void *to, vec value, u32 size,
					     u32 width)
{
	uint8x8_t half = narrow(value, width);

	if (width == size) {
		vec_store(to, value);
	} else if (width == 2 * size) {
		vst1_u8(to, half);
	} else {
		half = narrow((vec)vcombine_u8(half, half), width / 2);
		tcv_store32(to, vget_lane_u32((uint32x2_t)half, 0));
	}
}

static __always_inline vec vec_max(vec a, vec b, u32 width)
{
	if (width == 1)
		return (vec)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b);
	if (width == 2)
		return (vec)vmaxq_u16((uint16x8_t)a, (uint16x8_t)b);
	return (vec)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
}

static __always_inline vec vec_mul(vec a, vec b, u32 width)
{
	if (width == 8)
		return (vec)vmull_u32(vmovn_u64((uint64x2_t)a),
				      vmovn_u64((uint64x2_t)b));
	return width == 2 ? (vec)vmulq_u16((uint16x8_t)a, (uint16x8_t)b) :
			    a * b;
}

static __always_inline vec mul_high16(uint16x8_t a, uint16x8_t b)
{
	uint32x4_t low = vmull_u16(vget_low_u16(a), vget_low_u16(b));
	uint32x4_t high = vmull_u16(vget_high_u16(a), vget_high_u16(b));

	return (vec)vuzpq_u16((uint16x8_t)low, (uint16x8_t)high).val[1];
}

static __always_inline vec mul_high32(uint32x4_t a, uint32x4_t b)
{
	uint64x2_t low = vmull_u32(vget_low_u32(a), vget_low_u32(b));
	uint64x2_t high = vmull_u32(vget_high_u32(a), vget_high_u32(b));

	return (vec)vuzpq_u32((uint32x4_t)low, (uint32x4_t)high).val[1];
}

static __always_inline vec vec_mul_high(vec a, vec b, u32 width)
{
	return width == 2 ? mul_high16((uint16x8_t)a, (uint16x8_t)b) :
			    mul_high32((uint32x4_t)a, (uint32x4_t)b);
}

static __always_inline vec vec_mul_q15(vec a, vec b)
{
	return (vec)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}

static __always_inline vec vec_scale_q15(vec a, vec b)
{
	return (vec)vqdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}

static __always_inline void vec_store_bytes(void *to, vec first, vec second)
{
	vst1q_u8(to, vcombine_u8(narrow(first, 2), narrow(second, 2)));
}

#define vec_shuffle quad_shuffle

static __always_inline vec vec_permute(vec value, vec order)
{
	return quad_shuffle(value, order * 0x04040404 + 0x03020100);
}

static __always_inline uint32x4_t load_two_pairs(const u8 *row,
						 const u32 *offsets)
{
	return (uint32x4_t)vcombine_u8(vld1_u8(row + offsets[0]),
				       vld1_u8(row + offsets[1]));
}

static __always_inline void vec_load_neighbours(vec out[2], const u8 *row,
						const u32 *offsets)
{
	uint32x4x2_t apart = vuzpq_u32(load_two_pairs(row, offsets),
				       load_two_pairs(row, offsets + 2));

	out[0] = (vec)apart.val[0];
	out[1] = (vec)apart.val[1];
}

static __always_inline vec vec_dot_pairs(vec bytes, vec weights)
{
	uint16x8_t b = (uint16x8_t)bytes, w = (uint16x8_t)weights;

	return (vec)vmlal_u8(vmull_u8(vmovn_u16(b), vmovn_u16(w)),
			     vshrn_n_u16(b, 8), vshrn_n_u16(w, 8));
}

static __always_inline vec vec_load_quads(const u8 *from, size_t step)
{
	return quad_load(from);
}

static __always_inline vec vec_min_s32(vec a, vec b)
{
	return (vec)vminq_s32((int32x4_t)a, (int32x4_t)b);
}

static __always_inline vec vec_max_s32(vec a, vec b)
{
	return (vec)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

static __always_inline vec vec_f32_from_s32(vec value)
{
	return (vec)vcvtq_f32_s32((int32x4_t)value);
}

static __always_inline vec vec_add_f32(vec a, vec b)
{
	return (vec)vaddq_f32((float32x4_t)a, (float32x4_t)b);
}

static __always_inline vec vec_mul_f32(vec a, vec b)
{
	return (vec)vmulq_f32((float32x4_t)a, (float32x4_t)b);
}

/* Rounding, flushing to zero, and the traps. */
#define FLOAT_MODE_BITS 0x01c09f00U
#define FLOAT_MODE_DEFAULT 0U

#ifdef __aarch64__
#define GET_FLOAT_MODE "mrs %0, fpcr"
#define SET_FLOAT_MODE "msr fpcr, %0"
#else
#define GET_FLOAT_MODE "vmrs %0, fpscr"
#define SET_FLOAT_MODE "vmsr fpscr, %0"
#endif

static __always_inline unsigned long get_float_mode(void)
{
	unsigned long mode;

	asm volatile(GET_FLOAT_MODE : "=r"(mode));
	return mode;
}

static __always_inline void set_float_mode(unsigned long mode)
{
	asm volatile(SET_FLOAT_MODE : : "r"(mode) : "memory");
}

/* NEON takes a signed byte as the count, so large ones have to be capped. */
static __always_inline int32x4_t capped(vec count)
{
	return (int32x4_t)vminq_u32((uint32x4_t)count, vdupq_n_u32(32));
}

static __always_inline vec vec_shift_left(vec value, vec count)
{
	return (vec)vshlq_u32((uint32x4_t)value, capped(count));
}

static __always_inline vec vec_shift_right(vec value, vec count)
{
	return (vec)vshlq_u32((uint32x4_t)value, vnegq_s32(capped(count)));
}

static __always_inline vec vec_leading_zeros(vec value)
{
	return (vec)vclzq_u32((uint32x4_t)value);
}

static __always_inline bool vec_any(vec value)
{
	return value[0] | value[1] | value[2] | value[3];
}

#endif /* TCV_NEON_VEC_H */
