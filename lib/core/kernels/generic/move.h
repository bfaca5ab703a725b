/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Moving pixels. A row's last vector goes back over the one before it,
 * and what is too small for any vector goes to the scalar kernels.
 */
#include "kernels/kernels.h"

void TCV_KERNEL(copy)(u8 *dst, const u8 *src, u32 bytes)
{
	size_t at;

	if (bytes < VEC_BYTES) {
		tcv_scalar_copy(dst, src, bytes);
		return;
	}

	/* Stores that straddle cache lines cost more than such loads. */
	vec_store(dst, vec_load(src));
	at = -(uintptr_t)dst % VEC_BYTES;

	for (; at + 4 * VEC_BYTES <= bytes; at += 4 * VEC_BYTES) {
		vec four[4];

#pragma GCC unroll 16
		for (size_t i = 0; i < 4; i++)
			four[i] = vec_load(src + at + i * VEC_BYTES);
#pragma GCC unroll 16
		for (size_t i = 0; i < 4; i++)
			vec_store(dst + at + i * VEC_BYTES, four[i]);
	}
	for (; at + VEC_BYTES < bytes; at += VEC_BYTES)
		vec_store(dst + at, vec_load(src + at));
	vec_store(dst + bytes - VEC_BYTES, vec_load(src + bytes - VEC_BYTES));
}

/* Reverses the whole pixels at the end of a quad, and puts them first. */
static quad reversed_order(u32 pixel)
{
	u8 order[QUAD_BYTES] = {};

	for (u32 at = 0; at + pixel <= QUAD_BYTES; at += pixel)
		for (u32 i = 0; i < pixel; i++)
			order[at + i] = QUAD_BYTES - at - pixel + i;
	return quad_load(order);
}

void TCV_KERNEL(reverse)(u8 *dst, const u8 *src, u32 count, u32 pixel)
{
	u32 left = count * pixel;

	if (pixel <= QUAD_BYTES / 2 && left >= QUAD_BYTES) {
		u32 step = QUAD_BYTES - QUAD_BYTES % pixel;
		quad order = reversed_order(pixel);

		for (; left >= QUAD_BYTES; left -= step, dst += step) {
			quad pixels = quad_load(src + left - QUAD_BYTES);

			quad_store(dst, quad_shuffle(pixels, order));
		}
	}
	if (left)
		tcv_scalar_reverse(dst, src, left / pixel, pixel);
}

/* Three-byte pixels are spread to four while they are transposed. */
static __always_inline quad load_pixels(const u8 *from, u32 pixel)
{
	const quad spread = { 0x00020100, 0x00050403, 0x00080706, 0x000b0a09 };

	return pixel == 3 ? quad_shuffle(quad_load12(from), spread) :
			    quad_load(from);
}

static __always_inline void store_pixels(u8 *to, quad pixels, u32 pixel)
{
	const quad close_up = { 0x04020100, 0x09080605, 0x0e0d0c0a, 0 };

	if (pixel == 3)
		quad_store12(to, quad_shuffle(pixels, close_up));
	else
		quad_store(to, pixels);
}

/* Zipping the upper rows with the lower, log2(side) times, transposes. */
static __always_inline void transpose_square(u8 *dst, ptrdiff_t dst_stride,
					     const u8 *src,
					     ptrdiff_t src_stride, u32 pixel,
					     u32 width)
{
	const int side = QUAD_BYTES / width;
	quad rows[QUAD_BYTES], zipped[QUAD_BYTES];

#pragma GCC unroll 16
	for (int i = 0; i < side; i++)
		rows[i] = load_pixels(src + i * src_stride, pixel);
#pragma GCC unroll 16
	for (int round = 0; round < __builtin_ctz(side); round++) {
#pragma GCC unroll 16
		for (int i = 0; i < side / 2; i++)
			quad_zip(&zipped[2 * i], rows[i], rows[i + side / 2],
				 width);
#pragma GCC unroll 16
		for (int i = 0; i < side; i++)
			rows[i] = zipped[i];
	}
#pragma GCC unroll 16
	for (int i = 0; i < side; i++)
		store_pixels(dst + i * dst_stride, rows[i], pixel);
}

static __always_inline void transpose_as(const struct tcv_tile t, u32 pixel,
					 u32 width)
{
	const u32 side = QUAD_BYTES / width;

	for (u32 row = 0; row < t.rows; row += side) {
		ptrdiff_t y = min(row, t.rows - side);

		for (u32 column = 0; column < t.columns; column += side) {
			ptrdiff_t x = min(column, t.columns - side);

			transpose_square(t.dst + y * t.dst_stride + x * pixel,
					 t.dst_stride,
					 t.src + x * t.src_stride + y * pixel,
					 t.src_stride, pixel, width);
		}
	}
}

void TCV_KERNEL(transpose)(const struct tcv_tile *tile)
{
	u32 pixel = tile->pixel, width = pixel == 3 ? 4 : pixel;

	if (width > 4 || min(tile->rows, tile->columns) * width < QUAD_BYTES)
		tcv_scalar_transpose(tile);
	else if (pixel == 1)
		transpose_as(*tile, 1, 1);
	else if (pixel == 2)
		transpose_as(*tile, 2, 2);
	else if (pixel == 3)
		transpose_as(*tile, 3, 4);
	else
		transpose_as(*tile, 4, 4);
}

/* Shifts whole 32-bit lanes, and keeps each element's own bits of both. */
void TCV_KERNEL(rotl)(u8 *dst, const u8 *src, u32 count, u32 size, u32 bits)
{
	u32 bytes = count * size;
	vec wrapped = vec_splat(BIT(bits) - 1, size);

	if (bytes < VEC_BYTES) {
		tcv_scalar_rotl(dst, src, count, size, bits);
		return;
	}
	for (u32 next = 0; next < bytes; next += VEC_BYTES) {
		u32 at = min(next, bytes - VEC_BYTES);
		vec value = vec_load(src + at);

		vec_store(dst + at,
			  vec_select(wrapped, value >> (8 * size - bits),
				     value << bits));
	}
}
