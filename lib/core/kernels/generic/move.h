/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Moving pixels. A row's last vector goes back over the one before it,
 * and what is too small for any vector goes to the scalar kernels.
 */
#include "kernels/kernels.h"
#include "kernels/prefetch.h"

#define COPIED_BYTES (2UL * TCV_CACHE_LINE)

/* Hardware prefetchers keep up with a copy, which is one stream and no arithmetic. */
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

	for (; at + COPIED_BYTES <= bytes; at += COPIED_BYTES) {
		vec all[COPIED_BYTES / VEC_BYTES];
		const u8 *from = src + at;

		vec_keep_base(from);
#pragma GCC unroll 16
		for (size_t i = 0; i < ARRAY_SIZE(all); i++)
			all[i] = vec_load_alone(from + i * VEC_BYTES);
#pragma GCC unroll 16
		for (size_t i = 0; i < ARRAY_SIZE(all); i++)
			vec_store(dst + at + i * VEC_BYTES, all[i]);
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

void TCV_KERNEL(reverse)(u8 *dst, const u8 *src, u32 count, u32 pixel,
			 ptrdiff_t ahead)
{
	size_t left = (size_t)count * pixel;

	if (pixel <= QUAD_BYTES / 2 && left >= QUAD_BYTES) {
		size_t step = QUAD_BYTES - QUAD_BYTES % pixel;
		quad order = reversed_order(pixel);

		for (; left >= 3 * step + QUAD_BYTES;
		     left -= 4 * step, dst += 4 * step) {
			const u8 *from = src + left - QUAD_BYTES;
			quad four[4];

#pragma GCC unroll 4
			for (size_t i = 0; i < 4; i++)
				four[i] = quad_load(from - i * step);
			tcv_prefetch(from + ahead);
#pragma GCC unroll 4
			for (size_t i = 0; i < 4; i++)
				four[i] = quad_shuffle(four[i], order);
#pragma GCC unroll 4
			for (size_t i = 0; i < 4; i++)
				quad_store(dst + i * step, four[i]);
		}
		for (; left >= QUAD_BYTES; left -= step, dst += step) {
			quad pixels = quad_load(src + left - QUAD_BYTES);

			quad_store(dst, quad_shuffle(pixels, order));
		}
	}
	if (left)
		tcv_scalar_reverse(dst, src, (u32)left / pixel, pixel, 0);
}

/*
 * Zipping the upper rows with the lower, log2(side) times, transposes. This does
 * some @squares together, so that an in-order core has other work while it waits.
 */
static __always_inline void transpose_quads(quad *rows, u32 squares, u32 width)
{
	const u32 side = QUAD_BYTES / width;
	quad zipped[QUAD_BYTES];

#pragma GCC unroll 16
	for (int round = 0; round < __builtin_ctz(side); round++) {
#pragma GCC unroll 16
		for (size_t i = 0; i < squares * side / 2; i++) {
			const quad *upper =
				rows + 2 * i / side * side + i % (side / 2);

			quad_zip(&zipped[2 * i], upper[0], upper[side / 2],
				 width);
		}
#pragma GCC unroll 16
		for (u32 i = 0; i < squares * side; i++)
			rows[i] = zipped[i];
	}
}

/*
 * Asks for @side source rows of the next tile, from row @x on. A whole tile has
 * a cache line in each row for each byte of a pixel.
 */
static __always_inline void prefetch_rows(const struct tcv_tile *t, ptrdiff_t x,
					  ptrdiff_t side, u32 pixel)
{
	const u8 *last;

	if (!t->ahead || x >= (s32)t->columns)
		return;
	last = t->src + t->ahead + x * t->src_stride + t->rows * pixel - 1;
#pragma GCC unroll 16
	for (ptrdiff_t row = 0; row < side; row++) {
#pragma GCC unroll 4
		for (ptrdiff_t line = pixel - 1; line >= 0; line--)
			tcv_prefetch(last + row * t->src_stride -
				     line * (ptrdiff_t)TCV_CACHE_LINE);
	}
}

/* Rows that are reached from one pointer, by multiples of the stride. */
#define NEAR_ROWS 4

static __always_inline void transpose_squares(u8 *dst, const u8 *src,
					      const struct tcv_tile *t,
					      ptrdiff_t squares, u32 pixel)
{
	const ptrdiff_t side = QUAD_BYTES / pixel;
	quad rows[QUAD_BYTES];

#pragma GCC unroll 16
	for (ptrdiff_t i = 0; i < squares * side; i++) {
		if (i % NEAR_ROWS == 0) {
			src += i ? NEAR_ROWS * t->src_stride : 0;
			vec_keep_base(src);
		}
		rows[i] = quad_load(src + i % NEAR_ROWS * t->src_stride);
	}
	transpose_quads(rows, squares, pixel);
#pragma GCC unroll 16
	for (ptrdiff_t i = 0; i < side; i++) {
		if (i % NEAR_ROWS == 0) {
			dst += i ? NEAR_ROWS * t->dst_stride : 0;
			vec_keep_base(dst);
		}
#pragma GCC unroll 2
		for (ptrdiff_t n = 0; n < squares; n++)
			quad_store(dst + i % NEAR_ROWS * t->dst_stride +
					   n * QUAD_BYTES,
				   rows[n * side + i]);
	}
}

static __always_inline void transpose_as(const struct tcv_tile t, u32 squares,
					 u32 pixel)
{
	const u32 side = QUAD_BYTES / pixel;
	const ptrdiff_t step = (ptrdiff_t)squares * side,
			last = t.columns - step;

	for (u32 row = 0; row < t.rows; row += side) {
		ptrdiff_t y = min(row, t.rows - side);
		const u8 *src = t.src + y * pixel;
		u8 *dst = t.dst + y * t.dst_stride;

		prefetch_rows(&t, y, side, pixel);
		for (ptrdiff_t x = 0;; x = min(x + step, last)) {
			transpose_squares(dst + x * pixel,
					  src + x * t.src_stride, &t, squares,
					  pixel);
			if (x == last)
				break;
		}
	}
}

/*
 * Three-byte pixels are spread to four while they are transposed, two squares
 * at a time. A side of a square is three quarters of a quad.
 */
#define RGB 3
#define RGB_SIDE 4
#define RGB_COLUMNS (2 * RGB_SIDE)
#define RGB_SPARE (QUAD_BYTES - RGB * RGB_SIDE)

/* A quad lies within so many pixels, from the start of a square or to its end. */
#define RGB_REACH 6

/* Unless @exact, it clobbers %RGB_SPARE bytes after each output row. */
static __always_inline void transpose_rgb_squares(u8 *dst, const u8 *src,
						  const struct tcv_tile *t,
						  quad spread, bool exact)
{
	const quad close_up = { 0x04020100, 0x09080605, 0x0e0d0c0a, 0 };
	quad rows[RGB_COLUMNS];

#pragma GCC unroll 8
	for (u32 i = 0; i < RGB_COLUMNS; i++)
		rows[i] = quad_load(src + (ptrdiff_t)i * t->src_stride);
	vec_after_loads();
#pragma GCC unroll 8
	for (u32 i = 0; i < RGB_COLUMNS; i++)
		rows[i] = quad_shuffle(rows[i], spread);
	transpose_quads(rows, 2, sizeof(u32));
#pragma GCC unroll 8
	for (u32 i = 0; i < RGB_COLUMNS; i++)
		rows[i] = quad_shuffle(rows[i], close_up);
	vec_after_loads();
#pragma GCC unroll 4
	for (u32 i = 0; i < RGB_SIDE; i++, dst += t->dst_stride) {
		quad_store(dst, rows[i]);
		if (exact)
			quad_store12(dst + RGB * RGB_SIDE, rows[RGB_SIDE + i]);
		else
			quad_store(dst + RGB * RGB_SIDE, rows[RGB_SIDE + i]);
	}
}

static void transpose_rgb(const struct tcv_tile t)
{
	const quad spread = { 0x00020100, 0x00050403, 0x00080706, 0x000b0a09 };
	const ptrdiff_t last = t.columns - RGB_COLUMNS;

	for (u32 row = 0; row < t.rows; row += RGB_SIDE) {
		ptrdiff_t y = min(row, t.rows - RGB_SIDE);
		u32 back = y + RGB_REACH > (s32)t.rows ? RGB_SPARE : 0;
		const quad order = spread + back * 0x01010101;
		const u8 *src = t.src + y * RGB - back;
		u8 *dst = t.dst + y * t.dst_stride;
		ptrdiff_t x = 0;

		prefetch_rows(&t, y, RGB_SIDE, RGB);
		for (; x + 1 < last; x += RGB_COLUMNS)
			transpose_rgb_squares(dst + x * RGB,
					      src + x * t.src_stride, &t, order,
					      false);
		for (; x < last + RGB_COLUMNS; x += RGB_COLUMNS)
			transpose_rgb_squares(dst + min(x, last) * RGB,
					      src + min(x, last) * t.src_stride,
					      &t, order, true);
	}
}

void TCV_KERNEL(transpose)(const struct tcv_tile *tile)
{
	u32 pixel = tile->pixel;

	if (pixel == RGB && tile->columns >= RGB_COLUMNS &&
	    tile->rows >= RGB_REACH)
		transpose_rgb(*tile);
	else if (pixel == RGB || pixel > 4 ||
		 min(tile->rows, tile->columns) * pixel < QUAD_BYTES)
		tcv_scalar_transpose(tile);
	else if (pixel == 1)
		transpose_as(*tile, 1, 1);
	else if (pixel == 2)
		transpose_as(*tile, 1, 2);
	else if (tile->columns * pixel < 2 * QUAD_BYTES)
		transpose_as(*tile, 1, 4);
	else
		transpose_as(*tile, 2, 4);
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

		vec_prefetch_stream(src + at);
		vec_store(dst + at,
			  vec_select(wrapped, value >> (8 * size - bits),
				     value << bits));
	}
}
