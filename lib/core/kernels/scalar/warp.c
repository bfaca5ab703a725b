// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels of warping. */
#include "kernels/kernels.h"

#define LEADING_BIT (1U << TCV_F32_FRACTION_BITS)

/* Bits of a quotient beyond the 24 that are kept. */
#define SPARE_BITS 8

static u32 times(u32 bits, s32 factor)
{
	u32 product =
		tcv_f32_multiply(bits, tcv_f32_from(max(factor, -factor), 0));

	return factor < 0 ? product ^ TCV_F32_SIGN : product;
}

/* @bits is positive and normal, and so is the result. */
static u32 reciprocal(u32 bits)
{
	const s32 scale = 2 * TCV_F32_FRACTION_BITS + SPARE_BITS;
	s32 exponent = (s32)(bits >> TCV_F32_FRACTION_BITS) - 127 -
		       TCV_F32_FRACTION_BITS;
	u32 rest;
	u64 quotient = div_u64_rem(BIT_ULL(scale),
				   bits % LEADING_BIT + LEADING_BIT, &rest);

	return tcv_f32_from(quotient | (rest ? 1 : 0), -scale - exponent);
}

static s32 to_position(u32 bits)
{
	s32 magnitude =
		tcv_f32_round(min(bits & ~TCV_F32_SIGN,
				  TCV_F32_POWER(fls64(TCV_WARP_FAR) - 1)));

	return bits & TCV_F32_SIGN ? -magnitude : magnitude;
}

void tcv_scalar_warp_project(const struct tcv_projection *row, s32 *pairs,
			     u32 count)
{
	u32 starts[3], sums[3];

	for (u32 n = 0; n < 3; n++)
		starts[n] = tcv_f32_add(times(row->matrix[n][1], row->y),
					row->matrix[n][2]);

	for (s32 x = row->x; count; count--, x++, pairs += TCV_WARP_AXES) {
		u32 scale;

		for (u32 n = 0; n < 3; n++)
			sums[n] = tcv_f32_add(times(row->matrix[n][0], x),
					      starts[n]);
		scale = (s32)sums[2] > 0 ? reciprocal(sums[2]) : 0;
		for (u32 axis = 0; axis < TCV_WARP_AXES; axis++)
			pairs[axis] =
				scale ? to_position(tcv_f32_multiply(sums[axis],
								     scale)) :
					-TCV_WARP_FAR;
	}
}

/* The weight of a tap that lies @distance from the position. */
static u32 tent(s32 distance)
{
	return max(TCV_WARP_ONE - max(distance, -distance), 0);
}

/* Returns the cell's start on one axis, and sets the weights of its two taps. */
static __always_inline u32 locate(const struct tcv_warp_terms *terms,
				  const struct tcv_warp_bounds *bounds,
				  size_t i, u32 axis, u32 *weights)
{
	s32 term = tcv_load32(terms->pairs +
			      (i * TCV_WARP_AXES + axis) * sizeof(s32));
	s32 sum, whole, cell, distance;

	/* Keep the compiler from reading a value again that may have changed. */
	__asm__("" : "+r"(term));
	if (bounds->nearest)
		term = min(term, TCV_WARP_LARGEST);
	sum = (u32)term + terms->add[axis];
	whole = sum >> terms->bits;
	cell = clamp_t(s32, whole, 0, bounds->last[axis]);

	distance = clamp(whole - cell, -2, 2) * TCV_WARP_ONE;
	if (!bounds->nearest)
		distance += sum >> (terms->bits - TCV_WARP_BITS) &
			    (TCV_WARP_ONE - 1);
	if (!bounds->constant)
		distance = bounds->single[axis] ?
				   0 :
				   clamp(distance, 0, TCV_WARP_ONE);

	*weights = tent(distance);
	if (!bounds->single[axis])
		*weights |= tent(distance - TCV_WARP_ONE) << 8;
	return cell;
}

void tcv_scalar_warp_locate(const struct tcv_warp_terms *terms,
			    const struct tcv_warp_bounds *bounds,
			    struct tcv_warp_spots *spots, u32 count)
{
	const struct tcv_warp_terms from = *terms;
	const struct tcv_warp_bounds within = *bounds;
	u32 rightmost = 0;

	for (size_t i = 0; i < count; i++) {
		u32 across, down;
		u32 x = locate(&from, &within, i, 0, &across);
		u32 y = locate(&from, &within, i, 1, &down);

		spots->cells[i] = y << 16 | x;
		spots->weights[i] = down << 16 | across;
		rightmost = max(rightmost, x);
	}
	spots->rightmost = rightmost;
}

static u32 apart(u32 a, u32 b, u32 most)
{
	u32 distance = a > b ? a - b : b - a;

	return min(distance, most);
}

void tcv_scalar_warp_travel(const u32 *cells, u32 *travel, u32 count)
{
	u32 columns = 0, rows = 0;

	for (size_t i = 1; i < count; i++) {
		columns += apart(tcv_cell_x(cells[i]), tcv_cell_x(cells[i - 1]),
				 TCV_WARP_LONGEST_GAP);
		rows += apart(tcv_cell_y(cells[i]), tcv_cell_y(cells[i - 1]),
			      TCV_WARP_LONGEST_JUMP);
	}
	travel[0] = columns;
	travel[1] = rows;
}

void tcv_scalar_warp_offsets(const struct tcv_warp_plane *plane,
			     const u32 *cells, u32 *offsets, u32 count)
{
	const struct tcv_warp_plane in = *plane;

	for (size_t i = 0; i < count; i++) {
		u32 x = (tcv_cell_x(cells[i]) >> in.x_shift) * in.pitch;
		u32 y = tcv_cell_y(cells[i]);

		x = min(x, in.last);
		offsets[i] = (y >> in.y_shift) * in.stride + x;
		if (in.y_shift)
			offsets[TCV_WARP_PIXELS + i] =
				(y + 1) / 2 * in.stride + x;
	}
}

void tcv_scalar_warp_pick(const struct tcv_warp_picks *picks, const u32 *cells,
			  const u8 *windows, u8 *const *quads, u32 count)
{
	const size_t size = 2 * (size_t)picks->window;
	const u32 shift = picks->shift;

	for (u32 c = 0; c < picks->count; c++) {
		u8 *quad = quads[c];

		for (size_t i = 0; i < count; i++, quad += TCV_WARP_TAPS) {
			const u8 *bytes = picks->bytes[cells[i] & 1][c];

			for (u32 t = 0; t < TCV_WARP_TAPS; t++)
				quad[t] = tcv_load32(windows + i * size +
						     (bytes[t] & ~3)) >>
					  shift >> 8 * (bytes[t] & 3);
		}
	}
}

void tcv_scalar_warp_demosaic(const u32 *cells, u32 red, const u32 *windows,
			      u8 *const *quads, u32 count)
{
	for (size_t i = 0; i < count; i++) {
		const u8 *rows[TCV_WARP_SQUARE];

		for (size_t n = 0; n < TCV_WARP_SQUARE; n++)
			rows[n] =
				(const u8 *)(windows + n * TCV_WARP_PIXELS + i);
#pragma GCC unroll 4
		for (s32 t = 0; t < (s32)TCV_WARP_TAPS; t++) {
			const bool odd = (tcv_cell_x(cells[i] ^ red) ^ t) & 1;
			const bool blue = (tcv_cell_y(cells[i] ^ red) ^ t / 2) &
					  1;
			const size_t at = i * TCV_WARP_TAPS + t;
			u8 colours[TCV_MOSAIC_COLOURS];

			tcv_demosaic_pixel(rows + t / 2, t % 2, t % 2 + 1,
					   t % 2 + 2, odd != blue, colours);
			quads[blue ? 2 : 0][at] = colours[TCV_MOSAIC_OWN];
			quads[1][at] = colours[TCV_MOSAIC_GREEN];
			quads[blue ? 0 : 2][at] = colours[TCV_MOSAIC_OTHER];
		}
	}
}

/* Sets the weight of each tap, and returns what is left for the border. */
static __always_inline u32 expand(u32 packed, u32 *weights)
{
	u32 rest = TCV_WARP_WHOLE;

#pragma GCC unroll 4
	for (u32 t = 0; t < TCV_WARP_TAPS; t++) {
		weights[t] = (packed >> 8 * (t % 2) & 0xff) *
			     (packed >> 8 * (2 + t / 2) & 0xff);
		rest -= weights[t];
	}
	return rest;
}

static __always_inline void blend_integers(const struct tcv_warp_taps taps,
					   u8 *const *out, u32 count, u32 size)
{
	for (size_t i = 0; i < count; i++) {
		u32 weights[TCV_WARP_TAPS];
		u32 rest = expand(taps.weights[i], weights);

		for (u32 c = 0; c < taps.channels; c++) {
			size_t at = (i * taps.channels + c) * size;
			u32 sum = rest * taps.border[c] + TCV_WARP_WHOLE / 2;

#pragma GCC unroll 4
			for (u32 t = 0; t < TCV_WARP_TAPS; t++)
				sum += weights[t] *
				       (size == 1 ?
						taps.taps[c][i * TCV_WARP_TAPS +
							     t] :
						tcv_load16(taps.taps[t] + at));
			tcv_store_sized(size == 1 ? out[c] + i : out[0] + at,
					sum / TCV_WARP_WHOLE, size);
		}
	}
}

void tcv_scalar_warp_blend8(const struct tcv_warp_taps *taps, u8 *const *out,
			    u32 count)
{
	blend_integers(*taps, out, count, sizeof(u8));
}

void tcv_scalar_warp_blend16(const struct tcv_warp_taps *taps, u8 *const *out,
			     u32 count)
{
	blend_integers(*taps, out, count, sizeof(u16));
}

static u32 weigh(u32 bits, u32 weight)
{
	if (!weight)
		return 0;
	return tcv_f32_multiply(bits, tcv_f32_from(weight, -2 * TCV_WARP_BITS));
}

void tcv_scalar_warp_blend_floats(const struct tcv_warp_taps *taps,
				  u8 *const *out, u32 count)
{
	for (size_t i = 0, at = 0; i < count; i++) {
		u32 weights[TCV_WARP_TAPS];
		u32 rest = expand(taps->weights[i], weights);

		for (u32 c = 0; c < taps->channels; c++, at += sizeof(u32)) {
			u32 sum = weigh(tcv_load32(taps->taps[0] + at),
					weights[0]);

			for (u32 t = 1; t < TCV_WARP_TAPS; t++)
				sum = tcv_f32_add(sum,
						  weigh(tcv_load32(taps->taps
									   [t] +
								   at),
							weights[t]));
			tcv_store32(out[0] + at,
				    tcv_f32_add(sum,
						weigh(taps->border[c], rest)));
		}
	}
}
