// SPDX-License-Identifier: MIT
/* Trials of the kernels that lay out results. */
#include "trial.h"

static void take_planes(struct trial *t, u8 **planes, u32 count)
{
	for (u32 c = 0; c < count; c++)
		planes[c] = take(t, t->width);
}

void try_split(struct trial *t)
{
	size_t channels = pick(t, 1, TCV_MAX_PLANAR_CHANNELS);
	u32 kept = pick(t, 1, channels);
	u8 *in = take(t, t->width * channels),
	   *planes[TCV_MAX_PLANAR_CHANNELS] = {};

	take_planes(t, planes, kept);
	CALL(t, split, in, channels, planes, kept, t->width);
}

void try_merge(struct trial *t)
{
	size_t channels = pick(t, 1, TCV_MAX_PLANAR_CHANNELS);
	u8 *out = take(t, t->width * channels),
	   *planes[TCV_MAX_PLANAR_CHANNELS] = {};

	take_planes(t, planes, channels);
	CALL(t, merge, planes, channels, out, t->width);
}

void try_reorder(struct trial *t)
{
	struct tcv_reordering how = { .in_pixel = pick(t, 3, 4) };
	u8 *in = take(t, (size_t)t->width * how.in_pixel), *out;

	how.out_pixel = pick(t, 3, 4);
	out = take(t, (size_t)t->width * how.out_pixel);
	for (u32 c = 0; c < how.out_pixel; c++) {
		how.order |= (u32)pick(t, 0, how.in_pixel - 1) << 8 * c;
		how.ones |= one_in(t, 4) ? 0xffU << 8 * c : 0;
	}
	CALL(t, reorder, &how, in, out, t->width);
}

void try_map8(struct trial *t)
{
	u8 *table = take(t, DRM_TINYCV_TABLE_ENTRIES);
	u8 *in = take(t, t->width), *out = take(t, t->width);

	CALL(t, map8, table, in, out, t->width);
}

void try_map_wide(struct trial *t)
{
	size_t size = BIT(pick(t, 1, 2));
	size_t pitch = size * pick(t, 1, TCV_MAX_PLANAR_CHANNELS);
	u8 *table = take(t, DRM_TINYCV_TABLE_ENTRIES * size);
	u8 *in = take(t, t->width);
	u8 *out = take(t, (t->width - 1) * pitch + size);

	CALL(t, map_wide, table, in, out, t->width, size, pitch);
}

/* A float of either sign from 2^@least up to 2^8 times that, or zero. */
static u32 pick_term(struct trial *t, s32 least)
{
	u32 bits =
		TCV_F32_POWER(least) + pick(t, 0, 8U << TCV_F32_FRACTION_BITS);

	return one_in(t, 8) ? 0 : bits | pick(t, 0, 1) * TCV_F32_SIGN;
}

void try_map_ramp(struct trial *t)
{
	struct tcv_ramps ramps = { .channels = pick(t, 1,
						    TCV_MAX_PLANAR_CHANNELS) };
	u32 *const terms[] = { ramps.centre, ramps.slope, ramps.offset,
			       ramps.fine_slope, ramps.fine_offset };
	u8 *in = take(t, t->width), *out = take(t, t->width * sizeof(u32));

	for (u32 c = 0; c < ramps.channels; c++) {
		ramps.centre[c] = pick_up_to(t, DRM_TINYCV_TABLE_ENTRIES - 1);
		ramps.slope[c] = pick_term(t, -8);
		ramps.offset[c] = pick_term(t, -8);
		ramps.fine_slope[c] = pick_term(t, -24);
		ramps.fine_offset[c] = pick_term(t, -24);
	}
	for (u32 n = 0; n < ARRAY_SIZE(terms); n++)
		for (u32 i = ramps.channels; i < TCV_RAMP_LANES; i++)
			terms[n][i] = terms[n][i - ramps.channels];
	CALL(t, map_ramp, &ramps, in, out, t->width, pick(t, 0, 9999));
}

void try_fill(struct trial *t)
{
	u32 bytes = t->width * pick(t, 1, 3);
	u8 *pattern = take(t, TCV_FILL_BYTES), *out = take(t, bytes);

	for (u32 i = TCV_FILL_PERIOD / 2; i < TCV_FILL_BYTES; i++)
		pattern[i] = pattern[i - TCV_FILL_PERIOD / 2];
	CALL(t, fill, pattern, out, bytes);
}

void try_pad(struct trial *t)
{
	size_t in_pixel = pick(t, 1, TCV_PAD_SLACK);
	size_t out_pixel = in_pixel + pick(t, 0, one_in(t, 2) ? 4 : 60);
	u8 *in = take(t, t->width * in_pixel + TCV_PAD_SLACK);
	u8 *out = take(t, t->width * out_pixel);

	CALL(t, pad, in, in_pixel, out, out_pixel, t->width);
}
