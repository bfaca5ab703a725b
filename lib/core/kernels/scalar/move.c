// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels that move pixels. */
#include "kernels/kernels.h"

#define WORD sizeof(u64)

/* Two moves of @part bytes cover any size from @part to twice that. */
static __always_inline void copy_ends(u8 *dst, const u8 *src, u32 size,
				      u32 part)
{
	__builtin_memcpy(dst, src, part);
	__builtin_memcpy(dst + size - part, src + size - part, part);
}

/*
 * A library call would cost several times as much as a small pixel. It is
 * memmove() because buffers can alias in ways that no check can see.
 */
static __always_inline void copy_pixel(u8 *dst, const u8 *src, u32 size)
{
	if (size < 2)
		*dst = *src;
	else if (size <= 4)
		copy_ends(dst, src, size, 2);
	else if (size <= 8)
		copy_ends(dst, src, size, 4);
	else if (size <= 16)
		copy_ends(dst, src, size, 8);
	else
		memmove(dst, src, size);
}

/* Copies pixels that lie @step bytes apart. */
static void collect(u8 *dst, const u8 *src, ptrdiff_t step, u32 count,
		    u32 pixel)
{
	for (u32 i = 0; i < count; i++, dst += pixel)
		copy_pixel(dst, src + (ptrdiff_t)i * step, pixel);
}

static __always_inline void
gather_sized(u8 *dst, const u8 *src, const u32 *offsets, u32 count, u32 pixel)
{
	for (u32 i = 0; i < count; i++, dst += pixel)
		copy_pixel(dst, src + offsets[i], pixel);
}

void tcv_gather_pixels(u8 *dst, const u8 *src, const u32 *offsets, u32 count,
		       u32 pixel)
{
	if (pixel == 1)
		gather_sized(dst, src, offsets, count, 1);
	else if (pixel == 3)
		gather_sized(dst, src, offsets, count, 3);
	else
		gather_sized(dst, src, offsets, count, pixel);
}

/* Stores words that are full of the pixel, each on a pixel's boundary. */
static __always_inline void repeat_small(u8 *dst, const u8 *src, u32 bytes,
					 u32 pixel)
{
	static const u64 ones[] = {
		[1] = 0x0101010101010101,
		[2] = 0x0001000100010001,
		[3] = 0x0001000001000001,
		[4] = 0x0000000100000001,
	};
	u8 *last = dst + bytes - WORD;
	u64 value = pixel == 1 ? *src :
		    pixel == 4 ? tcv_load32(src) :
				 tcv_load16(src);
	u64 word;

	if (pixel == 3)
		value |= src[2] << 16;
	word = value * ones[pixel];

	for (; dst < last; dst += WORD - WORD % pixel)
		__builtin_memcpy(dst, &word, WORD);

	/* The last word starts with the end of a pixel. */
	word = word << (8 * (WORD % pixel)) |
	       value >> (8 * (pixel - WORD % pixel));
	__builtin_memcpy(last, &word, WORD);
}

void tcv_repeat_pixel(u8 *dst, const u8 *src, u32 count, u32 pixel)
{
	u32 bytes = count * pixel;

	if (bytes < WORD || pixel > 4)
		collect(dst, src, 0, count, pixel);
	else if (pixel == 1)
		repeat_small(dst, src, bytes, 1);
	else if (pixel == 2)
		repeat_small(dst, src, bytes, 2);
	else if (pixel == 3)
		repeat_small(dst, src, bytes, 3);
	else
		repeat_small(dst, src, bytes, 4);
}

void tcv_scalar_copy(u8 *dst, const u8 *src, u32 bytes)
{
	memmove(dst, src, bytes);
}

void tcv_scalar_reverse(u8 *dst, const u8 *src, u32 count, u32 pixel,
			ptrdiff_t ahead)
{
	collect(dst, src + (size_t)(count - 1) * pixel, -(ptrdiff_t)pixel,
		count, pixel);
}

void tcv_scalar_transpose(const struct tcv_tile *tile)
{
	for (u32 y = 0; y < tile->rows; y++)
		collect(tile->dst + (ptrdiff_t)y * tile->dst_stride,
			tile->src + (size_t)y * tile->pixel, tile->src_stride,
			tile->columns, tile->pixel);
}

static __always_inline void rotl_sized(u8 *dst, const u8 *src, u32 count,
				       u32 size, u32 bits)
{
	for (u32 i = 0; i < count; i++, dst += size, src += size) {
		u32 value = 0;

		__builtin_memcpy(&value, src, size);
		value = value << bits | value >> (8 * size - bits);
		__builtin_memcpy(dst, &value, size);
	}
}

void tcv_scalar_rotl(u8 *dst, const u8 *src, u32 count, u32 size, u32 bits)
{
	if (size == 1)
		rotl_sized(dst, src, count, 1, bits);
	else if (size == 2)
		rotl_sized(dst, src, count, 2, bits);
	else
		rotl_sized(dst, src, count, 4, bits);
}
