// SPDX-License-Identifier: MIT
/* Trials of the kernels of warping. */
#include "trial.h"

static size_t outputs(const struct trial *t)
{
	return min(t->width, TCV_WARP_PIXELS);
}

static u32 *take_words(struct trial *t, size_t count)
{
	return take_aligned(t, count * sizeof(u32), sizeof(u32));
}

/* Short ones make ties, and divisors of exactly zero. */
static u32 matrix_entry(struct trial *t, s32 most)
{
	s32 least = one_in(t, 8) ? -60 : most - 3;
	u32 bits = pick(t, TCV_F32_POWER(least), TCV_F32_POWER(most));
	u32 dropped = one_in(t, 2) ? pick(t, 20, 23) : 0;

	if (one_in(t, 8))
		return 0;
	return bits >> dropped << dropped | (one_in(t, 3) ? TCV_F32_SIGN : 0);
}

void try_warp_project(struct trial *t)
{
	const s32 count = outputs(t), reach = one_in(t, 2) ? 300 : 1 << 14;
	s32 *pairs = (s32 *)take_words(t, TCV_WARP_AXES * outputs(t));
	struct tcv_projection row;

	row.x = (s32)pick(t, 0, 2 * reach - count) - reach;
	row.y = (s32)pick(t, 0, 2 * reach) - reach;
	for (u32 n = 0; n < 3; n++)
		for (u32 i = 0; i < 3; i++)
			row.matrix[n][i] =
				matrix_entry(t,
					     (n < 2 ? 6 : 0) - (i < 2 ? 8 : 0));
	CALL(t, warp_project, &row, pairs, count);
}

void try_warp_locate(struct trial *t)
{
	const size_t count = outputs(t);
	struct tcv_warp_spots *spots =
		take_aligned(t, sizeof(*spots), sizeof(u32));
	u8 *pairs = take(t, count * TCV_WARP_AXES * sizeof(s32));
	struct tcv_warp_terms terms = { .pairs = pairs };
	struct tcv_warp_bounds bounds;

	bounds.constant = one_in(t, 2);
	bounds.nearest = one_in(t, 2);
	terms.bits = pick(t, bounds.nearest ? 0 : TCV_WARP_BITS, 10);
	for (u32 axis = 0; axis < TCV_WARP_AXES; axis++) {
		bounds.last[axis] =
			pick_up_to(t, one_in(t, 2) ? 4 : TCV_MAX_SIZE - 1);
		bounds.single[axis] = one_in(t, 4);
		terms.add[axis] = pick(t, 0, one_in(t, 2) ? 512 : U32_MAX);
	}

	/* Noise seldom comes near an edge, or near wrapping. */
	for (size_t i = 0; i < count * TCV_WARP_AXES; i++) {
		u32 edge = one_in(t, 2) ? bounds.last[i % 2] : 0;
		u32 near = ((edge - 3) << terms.bits) +
			   pick(t, 0, 7 << terms.bits);

		if (one_in(t, 8))
			tcv_store32(pairs + i * sizeof(s32),
				    BIT(31) - pick(t, 0, 1024));
		else if (!one_in(t, 4))
			tcv_store32(pairs + i * sizeof(s32),
				    near - terms.add[i % 2]);
	}
	CALL(t, warp_locate, &terms, &bounds, spots, count);
}

static const u32 *take_cells(struct trial *t)
{
	u32 *cells = take_words(t, outputs(t));
	u32 x_mask = BIT(pick(t, 0, 14)) - 1, y_mask = BIT(pick(t, 0, 14)) - 1;

	for (size_t i = 0; i < outputs(t); i++)
		cells[i] &= y_mask << 16 | x_mask;
	return cells;
}

void try_warp_travel(struct trial *t)
{
	const u32 *cells = take_cells(t);
	u32 *travel = take_words(t, TCV_WARP_AXES);

	CALL(t, warp_travel, cells, travel, outputs(t));
}

void try_warp_offsets(struct trial *t)
{
	const u32 *cells = take_cells(t);
	struct tcv_warp_plane plane;
	u32 *offsets;

	plane.stride = pick(t, 1, TCV_MAX_STRIDE);
	plane.pitch = pick(t, 1, 8);
	plane.x_shift = pick(t, 0, 1);
	plane.y_shift = pick(t, 0, 1);
	plane.last = pick(t, 0, TCV_MAX_SIZE);
	offsets = take_words(t, outputs(t) +
					(plane.y_shift ? TCV_WARP_PIXELS : 0));
	CALL(t, warp_offsets, &plane, cells, offsets, outputs(t));
}

void try_warp_pick(struct trial *t)
{
	struct tcv_warp_picks picks = { .window = BIT(pick(t, 1, 3)) };
	const u8 *windows = take(t, 2 * outputs(t) * picks.window);
	const u32 *cells = take_cells(t);
	u8 *quads[TCV_WARP_CHANNELS] = {};

	picks.count = pick(t, 1, picks.window / 2);
	picks.varies = one_in(t, 2);
	picks.shift = picks.varies ? pick(t, 0, 2) : 0;
	for (u32 c = 0; c < picks.count; c++) {
		quads[c] = take(t, outputs(t) * TCV_WARP_TAPS);
		for (u32 tap = 0; tap < TCV_WARP_TAPS; tap++) {
			picks.bytes[0][c][tap] =
				pick(t, 0, 2 * picks.window - 1);
			picks.bytes[1][c][tap] =
				picks.varies ?
					pick(t, 0, 2 * picks.window - 1) :
					picks.bytes[0][c][tap];
		}
	}
	CALL(t, warp_pick, &picks, cells, windows, quads, outputs(t));
}

void try_warp_demosaic(struct trial *t)
{
	const size_t words =
		(TCV_WARP_SQUARE - 1) * TCV_WARP_PIXELS + outputs(t);
	const u32 *cells = take_cells(t), red = pick(t, 0, U32_MAX) & 0x10001;
	u32 *windows = take_words(t, words);
	u8 *quads[3];

	for (size_t i = 0; i < words * sizeof(u32); i++)
		((u8 *)windows)[i] = pick_up_to(t, UINT8_MAX);
	for (size_t c = 0; c < ARRAY_SIZE(quads); c++)
		quads[c] = take(t, outputs(t) * TCV_WARP_TAPS);
	CALL(t, warp_demosaic, cells, red, windows, quads, outputs(t));
}

/* Those of one axis, which at an edge add up to less than one. */
static u32 axis_weights(struct trial *t)
{
	u32 sum = one_in(t, 2) ? TCV_WARP_ONE : pick_up_to(t, TCV_WARP_ONE);
	u32 first = pick_up_to(t, sum);

	return (sum - first) << 8 | first;
}

/* Floats lie close together, or are special. Integers are often extreme. */
static u32 element(struct trial *t, u32 size, u32 typical)
{
	if (size < sizeof(u32))
		return pick_up_to(t, BIT(8 * size) - 1);
	if (one_in(t, 16))
		return pick(t, 0, 1) * TCV_F32_SIGN + TCV_F32_INFINITY +
		       pick(t, 0, 1);
	return typical ^ (pick(t, 0, U32_MAX) & (TCV_F32_SIGN | (BIT(25) - 1)));
}

static struct tcv_warp_taps take_taps(struct trial *t, u32 size, u8 **out)
{
	struct tcv_warp_taps taps = { .channels =
					      pick(t, 1, TCV_WARP_CHANNELS) };
	const u32 typical = one_in(t, 4) ? 0 : pick(t, 0, TCV_F32_INFINITY);
	const u32 rows = size == 1 ? taps.channels : TCV_WARP_TAPS;
	const size_t length = outputs(t) * taps.channels * TCV_WARP_TAPS / rows;
	const bool bordered = one_in(t, 2);
	u32 *weights = take_words(t, outputs(t));

	for (size_t i = 0; i < outputs(t); i++) {
		weights[i] = axis_weights(t);
		weights[i] |= axis_weights(t) << 16;
	}
	taps.weights = weights;
	for (u32 n = 0; n < rows; n++) {
		u8 *row = take(t, length * size);

		for (size_t i = 0; i < length; i++)
			tcv_store_sized(row + i * size,
					element(t, size, typical), size);
		taps.taps[n] = row;
	}
	for (u32 c = 0; c < taps.channels; c++) {
		taps.border[c] = bordered ? element(t, size, typical) : 0;
		if (size == 1 || !c)
			out[c] =
				take(t, size == 1 ? outputs(t) : length * size);
	}
	return taps;
}

void try_warp_blend8(struct trial *t)
{
	u8 *out[TCV_WARP_CHANNELS];
	const struct tcv_warp_taps taps = take_taps(t, sizeof(u8), out);

	CALL(t, warp_blend8, &taps, out, outputs(t));
}

void try_warp_blend16(struct trial *t)
{
	u8 *out[TCV_WARP_CHANNELS];
	const struct tcv_warp_taps taps = take_taps(t, sizeof(u16), out);

	CALL(t, warp_blend16, &taps, out, outputs(t));
}

void try_warp_blend_floats(struct trial *t)
{
	u8 *out[TCV_WARP_CHANNELS];
	const struct tcv_warp_taps taps = take_taps(t, sizeof(u32), out);

	CALL(t, warp_blend_floats, &taps, out, outputs(t));
}
