// SPDX-License-Identifier: MIT
/* Trials of the kernels that move pixels. */
#include "trial.h"

void try_copy(struct trial *t)
{
	u32 bytes = t->width * pick(t, 1, 3);
	u8 *src = take(t, bytes), *dst = take(t, bytes);

	CALL(t, copy, dst, src, bytes);
}

void try_reverse(struct trial *t)
{
	size_t pixel = tcv_random_size(&t->random, 20);
	u8 *src = take(t, t->width * pixel), *dst = take(t, t->width * pixel);

	CALL(t, reverse, dst, src, t->width, pixel, pick_up_to(t, 4096));
}

/* Returns the first of @rows, which may go down in memory. */
static u8 *take_rows(struct trial *t, size_t rows, u32 bytes, ptrdiff_t *stride)
{
	size_t step = bytes + pick_up_to(t, 5);
	u8 *lowest = take(t, (rows - 1) * step + bytes);
	bool mirrored = one_in(t, 2);

	*stride = mirrored ? -(ptrdiff_t)step : (ptrdiff_t)step;
	return lowest + (mirrored ? (rows - 1) * step : 0);
}

void try_transpose(struct trial *t)
{
	u32 other = pick(t, 1, 35);
	bool wide = one_in(t, 2);
	struct tcv_tile tile = {
		.columns = wide ? t->width : other,
		.rows = wide ? other : t->width,
		.pixel = pick(t, 1, 5),
	};

	tile.src = take_rows(t, tile.columns, tile.rows * tile.pixel,
			     &tile.src_stride);
	tile.dst = take_rows(t, tile.rows, tile.columns * tile.pixel,
			     &tile.dst_stride);
	tile.ahead = one_in(t, 2) ? 0 :
				    (ptrdiff_t)tile.columns * tile.src_stride;
	CALL(t, transpose, &tile);
}

void try_rotl(struct trial *t)
{
	size_t size = BIT(pick(t, 0, 2));
	u32 bits = pick(t, 1, 8 * size - 1);
	u8 *src = take(t, t->width * size), *dst = take(t, t->width * size);

	CALL(t, rotl, dst, src, t->width, size, bits);
}
