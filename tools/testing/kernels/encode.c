// SPDX-License-Identifier: MIT
/* Trials of the kernels that make YUV. */
#include "trial.h"

#define ONE (1 << TCV_ENCODE_BITS)

/* Takes the rows for @width pixels of @pixel bytes, and @samples of each chroma. */
static struct tcv_yuv_row take_row(struct trial *t, size_t width, size_t pixel,
				   size_t samples, size_t size)
{
	struct tcv_yuv_row row = { .ahead = pick(t, 0, 9999) };
	bool pairs = size == 1 && one_in(t, 2);

	for (u32 r = pick(t, 1, 2); r--;) {
		row.in[r] = take(t, width * pixel);
		row.luma[r] = take(t, width * size);
	}
	row.chroma[0] = take(t, samples * (pairs ? 2 : size));
	row.chroma[1] = pairs ? NULL : take(t, samples * size);
	return row;
}

void try_encode(struct trial *t)
{
	struct tcv_encoding how = { .pixel = pick(t, 3, 4) };
	u32 left = ONE, first = pick(t, 0, 2), width;
	struct tcv_yuv_row row;

	how.skip = pick(t, 0, how.pixel - 3);
	how.x_shift = !one_in(t, 3);
	how.deep = one_in(t, 3);
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++) {
		s16 weight = (s16)pick_up_to(t, left);

		left -= weight;
		how.weights[0][(first + c) % TCV_YUV_COMPONENTS] = weight;
		how.weights[1][c] = (s16)(pick_up_to(t, 2 * (u64)ONE) - ONE);
		how.weights[2][c] = (s16)(pick_up_to(t, ONE) - ONE / 2);
	}
	how.luma_bias = pick_up_to(t, 255 + (left * 255 >> TCV_LUMA_SHIFT));
	how.chroma_bias = pick_up_to(t, 0xffff);

	width = t->width << how.x_shift;
	row = take_row(t, width, how.pixel, t->width, how.deep ? 2 : 1);
	CALL(t, encode, &how, &row, width);
}

void try_unpack422(struct trial *t)
{
	u8 luma = pick(t, 0, 1), u = pick(t, 0, 1);
	const u8 offsets[] = { luma, !luma + 2 * u, !luma + 2 * !u };
	struct tcv_yuv_row row =
		take_row(t, 2 * (size_t)t->width, 2, t->width, 1);

	CALL(t, unpack422, offsets, &row, t->width);
}

void try_move_chroma(struct trial *t)
{
	struct tcv_chroma_move how = { .quarters = pick(t, 0, 2) };
	const size_t width = t->width;
	const u32 ins = pick(t, 1, 2), outs = pick(t, 1, 2);

	for (u32 c = 0; c < ins; c++) {
		how.in[c] = take(t, 2 * width / ins);
		how.other[c] = (u8 *)take(t, 2 * width / ins) - how.in[c];
	}
	how.swap = ins == 1 && one_in(t, 2);
	how.luma = outs == 1 && one_in(t, 2) ? take(t, 2 * width) : NULL;
	how.luma_offset = pick(t, 0, 1);
	for (u32 c = 0; c < outs; c++)
		how.out[c] = take(t, (how.luma ? 4 : 2) * width / outs);
	CALL(t, move_chroma, &how, t->width);
}

/* Takes planes, pairs or sparser samples, and returns their pitch. */
static u32 take_samples(struct trial *t, u8 **first, u32 components,
			size_t size)
{
	size_t pitch = size << (one_in(t, 8) ? 2 : pick(t, 0, components - 1));
	size_t bytes = (t->width - 1) * pitch + size;

	if (pitch == size || components == 1) {
		for (u32 c = 0; c < components; c++)
			first[c] = take(t, bytes);
	} else {
		u32 swapped = one_in(t, 4);

		first[swapped] = take(t, bytes + pitch / 2);
		first[!swapped] = first[swapped] + pitch / 2;
	}
	return pitch;
}

void try_deepen(struct trial *t)
{
	struct tcv_deepening how = { .size = pick(t, 1, 2) };
	u32 components = one_in(t, 2) ? 1 : 2;
	u8 *in[2] = {};

	how.up = TCV_DEEP_SPARE * pick(t, 0, 1);
	how.in_pitch = take_samples(t, in, components, how.size);
	how.out_pitch = take_samples(t, how.out, components, sizeof(u16));
	memcpy(how.in, in, sizeof(in));

	/* Random words would seldom saturate. */
	memset(in[0], 0xff, how.size);
	CALL(t, deepen, &how, t->width);
}
