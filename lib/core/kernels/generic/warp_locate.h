/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* From positions to the cells of a warp, and to where their bytes lie. */
#include "kernels/prefetch.h"
#include "warp.h"

/* The bits of 1.5 * 2^23. Adding that rounds an f32 to an integer in its low bits. */
#define ROUNDER 0x4b400000

#define PAIR_BYTES (TCV_WARP_AXES * sizeof(s32))

static __always_inline vec lane_numbers(void)
{
	static const u32 numbers[] = { 0, 1, 2,	 3,  4,	 5,  6,	 7,
				       8, 9, 10, 11, 12, 13, 14, 15 };

	return vec_load(numbers);
}

static __always_inline vec_s16 splat16(s32 value)
{
	return (vec_s16)vec_splat((u16)value, 2);
}

/* A value for each axis, in every pair of 16-bit lanes. */
static __always_inline vec_s16 by_axis(s32 x, s32 y)
{
	return (vec_s16)vec_splat((u32)(u16)y << 16 | (u16)x, 4);
}

static __always_inline vec to_positions(vec value, vec outside)
{
	vec rounded = vec_add_f32(value, vec_splat(ROUNDER, 4)) & ~outside;

	return vec_min_s32(vec_max_s32(rounded,
				       vec_splat(ROUNDER - TCV_WARP_FAR, 4)),
			   vec_splat(ROUNDER + TCV_WARP_FAR, 4)) -
	       ROUNDER;
}

/* The matrix's bounds keep subnormals out, so ARMv7's vectors are exact too. */
void TCV_KERNEL(warp_project)(const struct tcv_projection *row, s32 *pairs,
			      u32 count)
{
	const vec columns = lane_numbers() + (u32)row->x;
	vec slopes[3], starts[3], y;
	unsigned long mode;

	if (count < BLOCK_LANES) {
		NARROWER(warp_project)(row, pairs, count);
		return;
	}
	mode = begin_floats();
	y = vec_f32_from_s32(vec_splat((u32)row->y, 4));
#pragma GCC unroll 3
	for (u32 n = 0; n < 3; n++) {
		slopes[n] = vec_splat(row->matrix[n][0], 4);
		starts[n] =
			vec_add_f32(vec_mul_f32(vec_splat(row->matrix[n][1], 4),
						y),
				    vec_splat(row->matrix[n][2], 4));
	}

	for (size_t next = 0; next < count; next += BLOCK_LANES) {
		size_t at = min_t(size_t, next, count - BLOCK_LANES);
		vec x[BLOCK], w[BLOCK], u[BLOCK], v[BLOCK], scale[BLOCK];

		IN_TURN(n, BLOCK)
			x[n] = vec_f32_from_s32(columns +
						(u32)(at + n * LANES));
		IN_TURN(n, BLOCK)
			w[n] = vec_add_f32(vec_mul_f32(slopes[2], x[n]),
					   starts[2]);
		IN_TURN(n, BLOCK) {
			scale[n] = (vec)(1.0F / (vec_f32)w[n]);
			u[n] = vec_add_f32(vec_mul_f32(slopes[0], x[n]),
					   starts[0]);
			v[n] = vec_add_f32(vec_mul_f32(slopes[1], x[n]),
					   starts[1]);
		}
		IN_TURN(n, BLOCK) {
			vec outside = (vec)((vec_s32)w[n] <= 0);

			u[n] = to_positions(vec_mul_f32(u[n], scale[n]),
					    outside);
			v[n] = to_positions(vec_mul_f32(v[n], scale[n]),
					    outside);
		}
		IN_TURN(n, BLOCK)
			store_zipped(pairs + TCV_WARP_AXES * (at + n * LANES),
				     u[n], v[n]);
	}
	end_floats(mode);
}

/* Half of the pairs of a vector of outputs, in the order that packing expects. */
static __always_inline vec_s32 load_terms(const u8 *from, bool nearest)
{
	vec terms = vec_load_quads(from, 2 * (size_t)QUAD_BYTES);

	hold(terms);
	if (nearest)
		terms = vec_min_s32(terms, vec_splat(TCV_WARP_LARGEST, 4));
	return (vec_s32)terms;
}

/*
 * A remap's positions are read in bursts, so each burst asks for the next. With
 * @copies, a cell is the nearest pixel alone, which has all of the weight or none.
 */
static __always_inline void locate_as(const struct tcv_warp_terms terms,
				      const struct tcv_warp_bounds *bounds,
				      struct tcv_warp_spots *spots, u32 count,
				      bool nearest, bool copies)
{
	const vec add = vec_splat((u64)terms.add[1] << 32 | terms.add[0], 8);
	const vec_s16 last = by_axis(bounds->last[0], bounds->last[1]);
	const vec_s16 zero = {}, one = splat16(TCV_WARP_ONE);
	const vec_s16 second = by_axis(bounds->single[0] ? 0 : TCV_WARP_ONE,
				       bounds->single[1] ? 0 : TCV_WARP_ONE);
	const vec_s16 least = bounds->constant ? -one : zero;
	const vec_s16 most = bounds->constant ? one + one : second;
	const vec_s16 anywhere = bounds->constant ? zero : one;
	const u32 spare = nearest ? terms.bits : terms.bits - TCV_WARP_BITS;
	const u32 bits = nearest ? 0 : TCV_WARP_BITS;
	vec farthest = {};
	u32 rightmost = 0;

	for (size_t next = 0; next < count; next += BLOCK_LANES) {
		size_t at = min_t(size_t, next, count - BLOCK_LANES);
		const u8 *from = terms.pairs + at * PAIR_BYTES;
		vec_s16 whole[BLOCK], part[BLOCK], cell[BLOCK];
		vec_s32 a[BLOCK], b[BLOCK];

#pragma GCC unroll 2
		for (size_t n = 0; n < BLOCK_LANES * PAIR_BYTES;
		     n += TCV_CACHE_LINE)
			tcv_prefetch(from + TCV_WARP_PIXELS * PAIR_BYTES + n);
		IN_TURN(n, BLOCK) {
			const u8 *pairs = from + n * LANES * PAIR_BYTES;

			a[n] = load_terms(pairs, nearest);
			b[n] = load_terms(pairs + QUAD_BYTES, nearest);
		}
		IN_TURN(n, BLOCK) {
			a[n] = (vec_s32)((vec)a[n] + add) >> spare;
			b[n] = (vec_s32)((vec)b[n] + add) >> spare;
		}
		IN_TURN(n, BLOCK) {
			whole[n] = pack_words(a[n] >> bits, b[n] >> bits);
			part[n] = nearest ? zero : pack_fractions(a[n], b[n]);
		}
		IN_TURN(n, BLOCK)
			cell[n] = clamp16(whole[n], zero, last);
		IN_TURN(n, BLOCK) {
			part[n] = clamp16(join_fraction(whole[n] - cell[n],
							part[n]),
					  least, most);
			farthest = vec_max(farthest, (vec)cell[n], 2);
		}
		IN_TURN(n, BLOCK) {
			vec_store(spots->cells + at + n * LANES, (vec)cell[n]);
			if (copies)
				part[n] = ((whole[n] == cell[n]) & one) |
					  anywhere;
			else
				part[n] = closeness(part[n], zero, one) |
					  closeness(part[n], one, second) << 8;
		}
		IN_TURN(n, BLOCK)
			vec_store(spots->weights + at + n * LANES,
				  (vec)part[n]);
	}
#pragma GCC unroll 16
	for (u32 n = 0; n < LANES; n++)
		rightmost = max(rightmost, tcv_cell_x(farthest[n]));
	spots->rightmost = rightmost;
}

void TCV_KERNEL(warp_locate)(const struct tcv_warp_terms *terms,
			     const struct tcv_warp_bounds *bounds,
			     struct tcv_warp_spots *spots, u32 count)
{
	if (count < BLOCK_LANES)
		NARROWER(warp_locate)(terms, bounds, spots, count);
	else if (!bounds->nearest)
		locate_as(*terms, bounds, spots, count, false, false);
	else if (bounds->single[0] && bounds->single[1])
		locate_as(*terms, bounds, spots, count, true, true);
	else
		locate_as(*terms, bounds, spots, count, true, false);
}

/* What the move from each cell to the next leaves of @most. */
static __always_inline vec nearness(const u32 *cells, vec_s16 most)
{
	return (vec)closeness((vec_s16)vec_load(cells),
			      (vec_s16)vec_load(cells + 1), most);
}

/*
 * The last vector ends with the cells, and leaves out the moves that it repeats.
 * Even the sum of all lanes fits 16 bits.
 */
void TCV_KERNEL(warp_travel)(const u32 *cells, u32 *travel, u32 count)
{
	const vec_s16 most =
		by_axis(TCV_WARP_LONGEST_GAP, TCV_WARP_LONGEST_JUMP);
	const u32 moves = count - 1;
	size_t done = 0;
	vec sums = {};
	u32 sum = 0;

	if (moves < LANES) {
		NARROWER(warp_travel)(cells, travel, count);
		return;
	}
#pragma GCC unroll 2
	for (; done + LANES <= moves; done += LANES)
		sums += nearness(cells + done, most);
	sums += nearness(cells + moves - LANES, most) &
		(vec)(lane_numbers() >= (u32)(done + LANES - moves));
#pragma GCC unroll 16
	for (u32 n = 0; n < LANES; n++)
		sum += sums[n];

	travel[0] = moves * TCV_WARP_LONGEST_GAP - tcv_cell_x(sum);
	travel[1] = moves * TCV_WARP_LONGEST_JUMP - tcv_cell_y(sum);
}

static __always_inline void offsets_as(const struct tcv_warp_plane plane,
				       const u32 *cells, u32 *offsets,
				       u32 count, u32 y_shift)
{
	const vec last = vec_splat(plane.last, 4);

	for (size_t next = 0; next < count; next += BLOCK_LANES) {
		size_t at = min_t(size_t, next, count - BLOCK_LANES);
		vec cell[BLOCK], upper[BLOCK];

		IN_TURN(n, BLOCK)
			cell[n] = vec_load(cells + at + n * LANES);
		IN_TURN(n, BLOCK)
			upper[n] = ((cell[n] & 0xffff) >> plane.x_shift) *
				   plane.pitch;
		IN_TURN(n, BLOCK)
			upper[n] = (cell[n] >> (16 + y_shift)) * plane.stride +
				   vec_min_s32(upper[n], last);
		IN_TURN(n, BLOCK) {
			u32 *out = offsets + at + n * LANES;

			vec_store(out, upper[n]);
			if (y_shift)
				vec_store(out + TCV_WARP_PIXELS,
					  upper[n] +
						  (vec_negative(cell[n] << 15,
								4) &
						   plane.stride));
		}
	}
}

void TCV_KERNEL(warp_offsets)(const struct tcv_warp_plane *plane,
			      const u32 *cells, u32 *offsets, u32 count)
{
	if (count < BLOCK_LANES)
		NARROWER(warp_offsets)(plane, cells, offsets, count);
	else if (plane->y_shift)
		offsets_as(*plane, cells, offsets, count, 1);
	else
		offsets_as(*plane, cells, offsets, count, 0);
}
