// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The reference kernels of the area and antialias filters. Each is written
 * once, and compiled for each precision with @wide as a constant.
 */
#include "kernels/kernels.h"

/* Weights, and the elements of a line. */
static __always_inline u32 get_term(const void *terms, u32 i, bool wide)
{
	return wide ? ((const u32 *)terms)[i] : ((const u16 *)terms)[i];
}

static __always_inline void put_term(void *terms, u32 i, u32 value, bool wide)
{
	if (wide)
		((u32 *)terms)[i] = value;
	else
		((u16 *)terms)[i] = value;
}

static __always_inline u64 get_sum(const void *sums, u32 i, bool wide)
{
	return wide ? ((const u64 *)sums)[i] : ((const u32 *)sums)[i];
}

static __always_inline void put_sum(void *sums, u32 i, u64 value, bool wide)
{
	if (wide)
		((u64 *)sums)[i] = value;
	else
		((u32 *)sums)[i] = value;
}

static __always_inline u32 drop_bits(u64 sum, u32 bits)
{
	return (sum + tcv_convolve_half(bits)) >> bits;
}

static __always_inline void vertical(const struct tcv_convolve_rows *rows,
				     void *carry, void *line, u32 count,
				     bool wide)
{
	bool pairs = wide && tcv_convolve_is_16bit(rows->type);
	u32 sign = tcv_small_int_sign(rows->type);

	for (size_t i = 0; i < count; i++) {
		u64 sum = rows->resume ? get_sum(carry, i, wide) : 0;

		for (u32 tap = 0; tap < rows->count; tap++) {
			const u8 *row = rows->row[tap];
			u32 value = pairs ? tcv_load16(row + 2 * i) : row[i];

			sum += (u64)(value ^ sign) * rows->weight[tap];
		}
		if (rows->finish)
			put_term(line, i, drop_bits(sum, rows->drop), wide);
		else
			put_sum(carry, i, sum, wide);
	}
}

/* One element of column @x, whose first tap is element @from of the line. */
static __always_inline u64 sum_taps(const struct tcv_convolve_columns *columns,
				    const struct tcv_convolve_span *span,
				    const void *line, u32 x, u32 from,
				    bool wide)
{
	const u32 side = TCV_CONVOLVE_BLOCK;
	u32 index = tcv_convolve_weight_index(columns->blocks, x, span->tap);
	u32 step = columns->channels;
	u64 sum = 0;

	for (u32 tap = span->tap; tap < span->tap_end; tap += side) {
#pragma GCC unroll 4
		for (u32 i = 0; i < side; i++)
			sum += (u64)get_term(columns->weights, index + i,
					     wide) *
			       get_term(line, from + (tap + i) * step, wide);
		index += side * side;
	}
	return sum;
}

static __always_inline void
horizontal(const struct tcv_convolve_columns *columns,
	   const struct tcv_convolve_span *span, const void *line, void *sums,
	   bool wide)
{
	u32 to = span->x * columns->channels;

	for (u32 x = span->x; x < span->end; x++) {
		for (u32 c = 0; c < columns->channels; c++, to++) {
			u64 sum = sum_taps(columns, span, line, x,
					   columns->offset[x] + c, wide);

			if (span->tap)
				sum += get_sum(sums, to, wide);
			put_sum(sums, to, sum, wide);
		}
	}
}

static __always_inline void blend(const struct tcv_convolve_blend *rows,
				  void *sums, u32 count, bool wide)
{
	for (u32 i = 0; i < count; i++) {
		u64 a = drop_bits(get_sum(rows->sums[0], i, wide), rows->drop);
		u64 b = drop_bits(get_sum(rows->sums[1], i, wide), rows->drop);

		put_sum(sums, i, a * rows->weight[0] + b * rows->weight[1],
			wide);
	}
}

static __always_inline void store(const struct tcv_convolve_output *output,
				  const void *sums, u8 *pixels, u32 count,
				  bool wide)
{
	const struct tcv_convolve_output how = *output;
	bool pairs = wide && tcv_convolve_is_16bit(how.type);
	u32 sign = tcv_small_int_sign(how.type);

	for (size_t i = 0; i < count; i++) {
		u64 sum = get_sum(sums, i, wide) + how.divisor / 2;
		u32 value;

		if (!how.inverse)
			value = sum >> how.shift;
		else if (wide)
			value = div_u64(sum, how.divisor);
		else
			value = sum * how.inverse >> (31 + how.shift);

		if (pairs)
			tcv_store16(pixels + 2 * i, value ^ sign);
		else
			pixels[i] = value ^ sign;
	}
}

void tcv_scalar_convolve_v(const struct tcv_convolve_rows *rows, void *carry,
			   void *line, u32 count)
{
	vertical(rows, carry, line, count, false);
}

void tcv_scalar_convolve_wide_v(const struct tcv_convolve_rows *rows,
				void *carry, void *line, u32 count)
{
	vertical(rows, carry, line, count, true);
}

void tcv_scalar_convolve_h(const struct tcv_convolve_columns *columns,
			   const struct tcv_convolve_span *span,
			   const void *line, void *sums)
{
	horizontal(columns, span, line, sums, false);
}

void tcv_scalar_convolve_wide_h(const struct tcv_convolve_columns *columns,
				const struct tcv_convolve_span *span,
				const void *line, void *sums)
{
	horizontal(columns, span, line, sums, true);
}

void tcv_scalar_convolve_blend(const struct tcv_convolve_blend *rows,
			       void *sums, u32 count)
{
	blend(rows, sums, count, false);
}

void tcv_scalar_convolve_wide_blend(const struct tcv_convolve_blend *rows,
				    void *sums, u32 count)
{
	blend(rows, sums, count, true);
}

void tcv_scalar_convolve_store(const struct tcv_convolve_output *output,
			       const void *sums, u8 *pixels, u32 count)
{
	store(output, sums, pixels, count, false);
}

void tcv_scalar_convolve_wide_store(const struct tcv_convolve_output *output,
				    const void *sums, u8 *pixels, u32 count)
{
	store(output, sums, pixels, count, true);
}
