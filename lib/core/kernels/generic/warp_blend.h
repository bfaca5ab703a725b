/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* From the bytes of a warp's cells to its outputs. This needs -ffp-contract=off. */
#include "warp.h"

#define QUAD_LANES (QUAD_BYTES / 4)
#define EACH_BYTE 0x01010101U

/* Picks a lane of taps for each of @lanes components, from each output in a quad. */
static __always_inline quad pick_order(const u8 (*bytes)[TCV_WARP_TAPS],
				       u32 lanes)
{
	quad order = {};

#pragma GCC unroll 4
	for (u32 n = 0; n < QUAD_LANES; n++)
		order[n] = tcv_load32(bytes[n % lanes]) +
			   (n - n % lanes) * 4 * EACH_BYTE;
	return order;
}

/* Gives the lanes of part @n what belongs to their outputs. */
static __always_inline quad spread_order(u32 n, u32 lanes)
{
	const quad numbers = { 0, 1, 2, 3 };

	return (numbers + n * QUAD_LANES) / lanes * (4 * EACH_BYTE) +
	       0x03020100;
}

/* Deals out quads in turn, so that transpose() can stay within each. */
static __always_inline void load_parts(vec *parts, const u8 *from, size_t lanes)
{
#pragma GCC unroll 4
	for (size_t k = 0; k < lanes; k++)
		parts[k] = vec_load_quads(from + k * QUAD_BYTES,
					  lanes * QUAD_BYTES);
}

/* Turns vectors whose outputs have @lanes lanes each into a vector for each lane. */
static __always_inline void transpose(vec *parts, u32 lanes)
{
	vec low[2], high[2], even[2], odd[2];

	if (lanes == 2)
		unzip(parts, parts[0], parts[1]);
	if (lanes < 4)
		return;
	unzip(low, parts[0], parts[1]);
	unzip(high, parts[2], parts[3]);
	unzip(even, low[0], high[0]);
	unzip(odd, low[1], high[1]);
	parts[0] = even[0];
	parts[1] = odd[0];
	parts[2] = even[1];
	parts[3] = odd[1];
}

/*
 * An output's windows take @lanes lanes, so a vector of outputs has that many parts.
 * A spare lane is stored first, where the first component then replaces it.
 */
static __always_inline void pick_as(const struct tcv_warp_picks *picks,
				    const u32 *cells, const u8 *windows,
				    u8 *const *quads, u32 count, u32 lanes,
				    bool varies)
{
	const vec even = splat_quad(pick_order(picks->bytes[0], lanes));
	const vec odd = splat_quad(pick_order(picks->bytes[1], lanes));
	const u32 shift = picks->shift;
	u8 *out[TCV_WARP_CHANNELS];

#pragma GCC unroll 4
	for (u32 c = 0; c < lanes; c++)
		out[c] = quads[c < picks->count ? c : 0];

	for (size_t next = 0; next < count; next += BLOCK_LANES) {
		const size_t at = min_t(size_t, next, count - BLOCK_LANES);
		const u8 *from = windows + at * lanes * TCV_WARP_TAPS;
		vec parts[BLOCK][TCV_WARP_CHANNELS];

		vec_keep_base(from);
		IN_TURN(n, BLOCK) {
			load_parts(parts[n],
				   from + (size_t)n * lanes * VEC_BYTES, lanes);
		}
		IN_TURN(n, BLOCK) {
			vec is_odd =
				vec_negative(vec_load(cells + at + n * LANES)
						     << 31,
					     4);

#pragma GCC unroll 4
			for (u32 k = 0; k < lanes; k++) {
				vec choice =
					vec_shuffle(is_odd,
						    spread_order(k, lanes));

				parts[n][k] =
					varies ?
						shuffle_each(parts[n][k] >>
								     shift,
							     vec_select(choice,
									odd,
									even)) :
						shuffle_each(parts[n][k], even);
			}
			transpose(parts[n], lanes);
		}
#pragma GCC unroll 4
		for (u32 left = lanes; left; left--) {
			u8 *to = out[left - 1] + at * TCV_WARP_TAPS;

			vec_keep_base(to);
			IN_TURN(n, BLOCK)
				vec_store(to + n * VEC_BYTES,
					  parts[n][left - 1]);
		}
	}
}

static __always_inline void pick_with(const struct tcv_warp_picks *picks,
				      const u32 *cells, const u8 *windows,
				      u8 *const *quads, u32 count, bool varies)
{
	if (picks->window == 2)
		pick_as(picks, cells, windows, quads, count, 1, varies);
	else if (picks->window == 4)
		pick_as(picks, cells, windows, quads, count, 2, varies);
	else
		pick_as(picks, cells, windows, quads, count, 4, varies);
}

void TCV_KERNEL(warp_pick)(const struct tcv_warp_picks *picks, const u32 *cells,
			   const u8 *windows, u8 *const *quads, u32 count)
{
	if (count < BLOCK_LANES)
		NARROWER(warp_pick)(picks, cells, windows, quads, count);
	else if (picks->varies)
		pick_with(picks, cells, windows, quads, count, true);
	else
		pick_with(picks, cells, windows, quads, count, false);
}

/* The mean of @count samples in each 16-bit lane. */
static __always_inline vec mean(vec sums, u32 count)
{
	return (vec)(((vec_u16)sums + (u16)(count / 2)) / (u16)count);
}

/*
 * A lane has the left and right taps of a row in 16 bits each. The upper row then
 * takes the low bytes and the lower row the high ones, until the last step.
 */
static __always_inline void demosaic(vec out[3], const u32 *windows, vec phase)
{
	const quad middle = { 0x80028001, 0x80068005, 0x800a8009, 0x800e800d };
	const quad in_order = { 0x03010200, 0x07050604, 0x0b090a08,
				0x0f0d0e0c };
	const vec blue = vec_negative(phase << 15, 4) ^ 0xff00ff00;
	const vec green = vec_negative(phase << 31, 4) ^ blue ^ 0xffff0000;
	vec here[TCV_WARP_SQUARE], beside[TCV_WARP_SQUARE];
	vec centre = {}, across = {}, down = {}, cross = {}, corners = {};
	vec own, other;

#pragma GCC unroll 4
	for (size_t n = 0; n < TCV_WARP_SQUARE; n++) {
		vec row = vec_load(windows + n * TCV_WARP_PIXELS);

		here[n] = vec_shuffle(row, middle);
		beside[n] = vec_shuffle(row, middle - 0x10001) +
			    vec_shuffle(row, middle + 0x10001);
	}
#pragma GCC unroll 2
	for (u32 n = 0; n < 2; n++) {
		vec vertical = here[n] + here[n + 2];

		centre |= here[n + 1] << 8 * n;
		across |= mean(beside[n + 1], 2) << 8 * n;
		down |= mean(vertical, 2) << 8 * n;
		cross |= mean(vertical + beside[n + 1], 4) << 8 * n;
		corners |= mean(beside[n] + beside[n + 2], 4) << 8 * n;
	}
	own = vec_select(green, across, centre);
	other = vec_select(green, down, corners);
	out[0] = vec_shuffle(vec_select(blue, other, own), in_order);
	out[1] = vec_shuffle(vec_select(green, centre, cross), in_order);
	out[2] = vec_shuffle(vec_select(blue, own, other), in_order);
}

void TCV_KERNEL(warp_demosaic)(const u32 *cells, u32 red, const u32 *windows,
			       u8 *const *quads, u32 count)
{
	u8 *const out[] = { quads[0], quads[1], quads[2] };

	if (count < LANES) {
		NARROWER(warp_demosaic)(cells, red, windows, quads, count);
		return;
	}
	for (size_t next = 0; next < count; next += LANES) {
		size_t at = min_t(size_t, next, count - LANES);
		vec colours[ARRAY_SIZE(out)];

		demosaic(colours, windows + at, vec_load(cells + at) ^ red);
#pragma GCC unroll 3
		for (size_t c = 0; c < ARRAY_SIZE(out); c++)
			vec_store(out[c] + at * TCV_WARP_TAPS, colours[c]);
	}
}

/* A border of zeros adds nothing, so most warps are spared its products. */
static bool has_border(const struct tcv_warp_taps *taps)
{
	u32 bits = 0;

	for (u32 c = 0; c < taps->channels; c++)
		bits |= taps->border[c];
	return bits;
}

static __always_inline void blend8_as(const struct tcv_warp_taps *taps,
				      u8 *const *out, u32 count, bool bordered)
{
	const quad twice = { 0x01000100, 0x05040504, 0x09080908, 0x0d0c0d0c };
	const quad widen = { 0x80038002, 0x80078006, 0x800b800a, 0x800f800e };
	const u32 *const weights = taps->weights;
	const u32 channels = taps->channels;

	for (size_t next = 0; next < count; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, count - VEC_BYTES);
		vec across[4], down[4], rest[4], sums[4];

#pragma GCC unroll 4
		for (size_t n = 0; n < 4; n++) {
			vec both = vec_load(weights + at + n * LANES);

			across[n] = vec_shuffle(both, twice);
			down[n] = vec_shuffle(both, widen);
			rest[n] = TCV_WARP_WHOLE - weigh_quads(vec_splat(1, 1),
							       across[n],
							       down[n]);
		}
		for (u32 c = 0; c < channels; c++) {
			const u8 *quads = taps->taps[c] + at * TCV_WARP_TAPS;

#pragma GCC unroll 4
			for (size_t n = 0; n < 4; n++) {
				hold(across[n]);
				hold(down[n]);
				sums[n] = weigh_quads(vec_load(quads +
							       n * VEC_BYTES),
						      across[n], down[n]);
				if (bordered)
					sums[n] += rest[n] * taps->border[c];
			}
			store_sums(out[c] + at, sums);
		}
	}
}

void TCV_KERNEL(warp_blend8)(const struct tcv_warp_taps *taps, u8 *const *out,
			     u32 count)
{
	if (count < VEC_BYTES)
		NARROWER(warp_blend8)(taps, out, count);
	else if (has_border(taps))
		blend8_as(taps, out, count, true);
	else
		blend8_as(taps, out, count, false);
}

static __always_inline vec weigh_wide(vec value, vec weight, bool floats)
{
	const vec unit = vec_splat(TCV_F32_POWER(-2 * TCV_WARP_BITS), 4);

	if (!floats)
		return value * weight;
	return (vec)((vec_f32)(value & ~(vec)(weight == 0)) *
		     (vec_f32)vec_mul_f32(vec_f32_from_s32(weight), unit));
}

static __always_inline vec add_wide(vec a, vec b, bool floats)
{
	return floats ? (vec)((vec_f32)a + (vec_f32)b) : a + b;
}

/* A vector of elements, from byte @at of each tap. */
static __always_inline vec blend_wide(const u8 *const *taps, size_t at,
				      vec packed, vec border, u32 size,
				      bool bordered)
{
	const bool floats = size == sizeof(u32);
	vec rest = vec_splat(TCV_WARP_WHOLE, 4), sum = {};

#pragma GCC unroll 4
	for (u32 t = 0; t < TCV_WARP_TAPS; t++) {
		vec weight = vec_mul(packed >> 8 * (t % 2) & 0xff,
				     packed >> 8 * (2 + t / 2) & 0xff, 2);
		vec term = weigh_wide(vec_load_wide(taps[t] + at, size, 4),
				      weight, floats);

		sum = t ? add_wide(sum, term, floats) : term;
		rest -= weight;
	}
	sum = add_wide(sum,
		       bordered ? weigh_wide(border, rest, floats) : (vec){},
		       floats);
	if (!floats)
		return (sum + TCV_WARP_WHOLE / 2) / TCV_WARP_WHOLE;
	return vec_select((vec)((vec_s32)(sum & ~TCV_F32_SIGN) >
				(s32)TCV_F32_INFINITY),
			  vec_splat(TCV_F32_NAN, 4), sum);
}

/* A vector of outputs has a vector of elements for each channel. */
static __always_inline void blend_wide_as(const struct tcv_warp_taps taps,
					  u8 *out, u32 count, u32 size)
{
	u32 outputs[TCV_WARP_CHANNELS * LANES],
		border[TCV_WARP_CHANNELS * LANES];

	for (u32 i = 0, n = 0; i < LANES; i++) {
		for (u32 c = 0; c < taps.channels; c++, n++) {
			outputs[n] = i;
			border[n] = taps.border[c];
		}
	}
	for (size_t next = 0; next < count; next += LANES) {
		size_t first = min_t(size_t, next, count - LANES);
		vec weights = vec_load(taps.weights + first);

		for (size_t n = 0; n < taps.channels * LANES; n += LANES) {
			size_t at = (first * taps.channels + n) * size;
			vec packed =
				vec_permute(weights, vec_load(outputs + n));
			vec made = blend_wide(taps.taps, at, packed,
					      vec_load(border + n), size, true);

			vec_store_narrow(out + at, made, size, 4);
		}
	}
}

/* One channel with a border of zeros, as masks and depths mostly are. */
static __always_inline void blend_plain(const struct tcv_warp_taps taps,
					u8 *out, u32 count, u32 size)
{
	for (size_t next = 0; next < count; next += LANES) {
		size_t at = min_t(size_t, next, count - LANES);
		vec made = blend_wide(taps.taps, at * size,
				      vec_load(taps.weights + at), (vec){},
				      size, false);

		vec_store_narrow(out + at * size, made, size, 4);
	}
}

static __always_inline void blend_elements(const struct tcv_warp_taps *taps,
					   u8 *out, u32 count, u32 size)
{
	if (taps->channels == 1 && !taps->border[0])
		blend_plain(*taps, out, count, size);
	else
		blend_wide_as(*taps, out, count, size);
}

void TCV_KERNEL(warp_blend16)(const struct tcv_warp_taps *taps, u8 *const *out,
			      u32 count)
{
	if (count < LANES)
		NARROWER(warp_blend16)(taps, out, count);
	else
		blend_elements(taps, out[0], count, sizeof(u16));
}

/* On ARMv7, whose vectors have no subnormals, GCC weighs and adds lane by lane. */
void TCV_KERNEL(warp_blend_floats)(const struct tcv_warp_taps *taps,
				   u8 *const *out, u32 count)
{
	unsigned long mode;

	if (count < LANES) {
		NARROWER(warp_blend_floats)(taps, out, count);
		return;
	}
	mode = begin_floats();
	blend_elements(taps, out[0], count, sizeof(u32));
	end_floats(mode);
}
