// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Bilinear sampling of YUV for NEON. A group is four outputs: their left taps in
 * the low half of a row's values, and their right taps in the high half.
 *
 * The steps are in the order that an in-order core needs, with about six between
 * a result and its use.
 */
#include "colour.h"
#include "windows.h"

#define GROUP 4UL

/*
 * What a group loads: its shuffles, and unless the row is wide its windows. Those
 * are U and V of the upper row, Y of both rows, and U and V of the lower.
 */
enum {
	CHROMA,
	LEFT,
	RIGHT,
	UPPER,
	LUMAS = UPPER + 2,
	LOWER = LUMAS + 2,
	LOADS = LOWER + 2
};

/*
 * @top: The weight of the upper row.
 * @bottom: That of the lower row.
 * @loaded: What the next group needs, where there are registers to keep it in.
 */
struct sampling {
	struct converter by;
	uint16x8_t zero;
	uint8x8_t top;
	uint8x8_t bottom;
	uint8x16_t loaded[LOADS];
};

/* The group from output @first of @block, and its windows. */
struct group {
	const struct tcv_yuv_taps *taps;
	const struct tcv_tap_block *block;
	size_t first;
	size_t luma;
	size_t chroma;
};

static __always_inline struct group group_of(const struct tcv_yuv_taps *taps,
					     const struct tcv_tap_block *block,
					     size_t first)
{
	return (struct group){ taps, block, first, block->windows[0][first / 2],
			       block->windows[1][first / 2] };
}

static __always_inline u32 loads_of(struct tcv_tap_form form)
{
	if (form.wide)
		return UPPER;
	return form.shared ? LOWER : LOADS;
}

static __always_inline uint8x16_t load(struct group of, u32 which)
{
	const u8 *const *top = of.taps->top, *const *bottom = of.taps->bottom;
	const void *const from[LOADS] = {
		of.block->chroma16 + 2 * of.first,
		of.block->luma + 2 * of.first,
		of.block->luma + 2 * of.first + GROUP,
		top[1] + of.chroma,
		top[2] + of.chroma,
		top[0] + of.luma,
		bottom[0] + of.luma,
		bottom[1] + of.chroma,
		bottom[2] + of.chroma,
	};

	return tcv_load_alone(from[which]);
}

static __always_inline void load_all(struct sampling *how, struct group of,
				     struct tcv_tap_form form)
{
	UNROLLED(i, loads_of(form))
		how->loaded[i] = load(of, i);
}

static __always_inline void begin_row(struct sampling *how,
				      const struct tcv_yuv_taps *taps,
				      struct tcv_tap_form form)
{
	u32 second = tcv_second_weight(taps->weight);

	how->by = converter_of(taps->matrix);
	how->top = vdup_n_u8(TCV_WEIGHT_ONE - second);
	how->bottom = vdup_n_u8(second);
	how->zero = vdupq_n_u16(TCV_CHROMA_ZERO);
	tcv_keep_whole(how->zero);
	if (TCV_NEON_MANY_REGISTERS)
		load_all(how, group_of(taps, taps->row.blocks, 0), form);
}

/*
 * @luma: Without its black, in 32 bits: left and right of each row.
 * @chroma: In 16 bits: U and V of each row.
 */
struct picked {
	uint8x16_t luma[4];
	uint8x16_t chroma[4];
};

static __always_inline void
pick_near(struct picked *taps, const struct sampling *how, u32 chroma_rows)
{
	const uint8x16_t *loaded = how->loaded;
	uint8x16_t rows[2];

	UNROLLED(r, 2)
		rows[r] = NOW(vqsubq_u8(loaded[LUMAS + r], how->by.black));
	UNROLLED(i, 2 * chroma_rows)
		taps->chroma[i] =
			NOW(tcv_shuffle(loaded[(i / 2 ? LOWER : UPPER) + i % 2],
					loaded[CHROMA]));
	UNROLLED(i, 4)
		taps->luma[i] =
			NOW(tcv_shuffle(rows[i / 2], loaded[LEFT + i % 2]));
}

static __always_inline void pick_wide(struct picked *taps,
				      const struct sampling *how,
				      struct group of, u32 chroma_rows)
{
	const u8 *const *top = of.taps->top, *const *bottom = of.taps->bottom;
	const uint8x16_t order = how->loaded[CHROMA];

	tcv_choose_twice(taps->luma, top[0], bottom[0], of.luma,
			 how->loaded + LEFT);
	tcv_choose_in_two(taps->chroma, top[1], top[2], of.chroma, order);
	if (chroma_rows > 1)
		tcv_choose_in_two(taps->chroma + 2, bottom[1], bottom[2],
				  of.chroma, order);
	UNROLLED(i, 4)
		taps->luma[i] = NOW(vqsubq_u8(taps->luma[i], how->by.black));
}

static __always_inline int32x4_t centred(uint8x16_t samples, bool right,
					 uint16x8_t zero)
{
	const uint16x8_t words = vreinterpretq_u16_u8(samples);

	return vreinterpretq_s32_u32(right ? tcv_subl_high(words, zero) :
					     vsubl_u16(vget_low_u16(words),
						       vget_low_u16(zero)));
}

/* For left and right of each row: the term of luma, and those of chroma in each colour. */
struct terms {
	int32x4_t luma[4];
	int32x4_t chroma[4][RGB];
};

static __always_inline void weigh_taps(struct terms *terms,
				       const struct sampling *how,
				       const struct picked *taps,
				       u32 chroma_rows)
{
	const struct converter *by = &how->by;
	const u32 sides = 2 * chroma_rows;
	int32x4_t u[4], v[4];

	UNROLLED(i, sides)
		u[i] = NOW(centred(taps->chroma[i & 2], i % 2, how->zero));
	UNROLLED(i, sides)
		v[i] = NOW(centred(taps->chroma[i | 1], i % 2, how->zero));
	UNROLLED(i, 2)
		terms->luma[i] =
			NOW(vmulq_lane_s32(vreinterpretq_s32_u8(taps->luma[i]),
					   by->y_rv, 0));
	UNROLLED(i, sides)
		terms->chroma[i][1] = NOW(vmulq_lane_s32(u[i], by->gu_gv, 0));
	UNROLLED(i, sides)
		terms->chroma[i][2] = NOW(vmulq_lane_s32(u[i], by->bu, 0));
	UNROLLED(i, 2)
		terms->luma[2 + i] =
			NOW(vmulq_lane_s32(vreinterpretq_s32_u8(taps->luma[2 +
									   i]),
					   by->y_rv, 0));
	UNROLLED(i, sides)
		terms->chroma[i][1] = NOW(vmlaq_lane_s32(terms->chroma[i][1],
							 v[i], by->gu_gv, 1));
	UNROLLED(i, sides)
		terms->chroma[i][0] = NOW(vmulq_lane_s32(v[i], by->y_rv, 1));
}

/*
 * Adds up the terms of both rows, blue first since it is ready first. There is room
 * for a load beside each addition, so this is where the @next group is loaded.
 */
static __always_inline struct colours add_terms(struct sampling *how,
						const struct terms *terms,
						struct group next,
						struct tcv_tap_form form)
{
	int16x4_t left[2 * RGB];
	int16x8_t both[2 * RGB];
	struct colours done;

	UNROLLED(step, 4 * RGB) {
		const u32 i = step % (2 * RGB), side = i % 2 * 2 + (step != i);
		const u32 which = step + loads_of(form) - 4 * RGB;
		const int32x4_t *chroma =
			terms->chroma[form.shared ? side % 2 : side];
		int16x4_t sum =
			vaddhn_s32(terms->luma[side], chroma[2 - i / 2]);

		if (step == i)
			left[i] = NOW(sum);
		else
			both[i] = NOW(vcombine_s16(left[i], sum));
		if (TCV_NEON_MANY_REGISTERS && which < LOADS)
			how->loaded[which] = NOW(load(next, which));
	}
	UNROLLED(i, 2 * RGB)
		done.of[i % 2][2 - i / 2] =
			NOW(vqrshrun_n_s16(both[i], TOP_BITS));
	return done;
}

static __always_inline struct colours convert_group(struct sampling *how,
						    struct group of,
						    struct group next,
						    struct tcv_tap_form form)
{
	const u32 chroma_rows = form.shared ? 1 : 2;
	struct picked taps;
	struct terms terms;

	if (!TCV_NEON_MANY_REGISTERS)
		load_all(how, of, form);
	if (form.wide)
		pick_wide(&taps, how, of, chroma_rows);
	else
		pick_near(&taps, how, chroma_rows);
	weigh_taps(&terms, how, &taps, chroma_rows);
	return add_terms(how, &terms, next, form);
}

/* Blends two groups, whose horizontal weights are at @from. */
static __always_inline void blend_groups(const struct sampling *how,
					 const struct colours *groups,
					 const u16 *from, u8 *const *out,
					 size_t at)
{
	uint16x8_t weights[2], sums[2 * RGB], tops[RGB];
	uint32x4_t totals[2 * RGB];
	uint8x8_t done[RGB];

	UNROLLED(g, 2)
		weights[g] =
			NOW(vreinterpretq_u16_u8(tcv_load_alone(from +
								2 * GROUP *
									g)));
	UNROLLED(i, 2 * RGB)
		sums[i] = NOW(vmull_u8(groups[i / RGB].of[0][2 - i % RGB],
				       how->top));
	UNROLLED(i, 2 * RGB)
		sums[i] = NOW(vmlal_u8(sums[i],
				       groups[i / RGB].of[1][2 - i % RGB],
				       how->bottom));
	UNROLLED(i, 2 * RGB)
		totals[i] = NOW(vmull_u16(vget_low_u16(sums[i]),
					  vget_low_u16(weights[i / RGB])));
	UNROLLED(i, 2 * RGB)
		totals[i] = NOW(tcv_mlal_high16(totals[i], sums[i],
						weights[i / RGB]));
	UNROLLED(c, RGB)
		tops[c] = vuzpq_u16(vreinterpretq_u16_u32(totals[c]),
				    vreinterpretq_u16_u32(totals[RGB + c]))
				  .val[1];
	UNROLLED(c, RGB)
		done[c] = vrshrn_n_u16(tops[c],
				       TCV_TAP_WEIGHT_BITS - TCV_WEIGHT_BITS);
	UNROLLED(c, RGB)
		vst1_u8(out[2 - c] + at, done[c]);
}

/* The two groups from output @first of a block, after which comes @next. */
static __always_inline void
blend_half(struct sampling *how, const struct tcv_yuv_taps *taps,
	   const struct tcv_tap_block *block, size_t first, struct group next,
	   u8 *const *out, size_t at, struct tcv_tap_form form)
{
	const struct group second = group_of(taps, block, first + GROUP);
	struct colours groups[2];

	groups[0] =
		convert_group(how, group_of(taps, block, first), second, form);
	groups[1] = convert_group(how, second, next, form);
	blend_groups(how, groups, block->weights + 2 * first, out, at + first);
}

static __always_inline void
blend_block(struct sampling *how, const struct tcv_yuv_taps *taps,
	    const struct tcv_tap_block *block, const struct tcv_tap_block *next,
	    u8 *const *out, size_t at, struct tcv_tap_form form)
{
	struct colours groups[2] = {};

	if (TCV_NEON_MANY_REGISTERS) {
		blend_half(how, taps, block, 0,
			   group_of(taps, block, 2 * GROUP), out, at, form);
		blend_half(how, taps, block, 2 * GROUP, group_of(taps, next, 0),
			   out, at, form);
		return;
	}

	/* Unrolled, what ARMv7 spills would be too much for the kernel's stack. */
#pragma GCC unroll 1
	for (size_t i = 0; i < TCV_TAP_OUTPUTS; i += GROUP) {
		const struct group group = group_of(taps, block, i);

		groups[i / GROUP % 2] = convert_group(how, group, group, form);
		if (i / GROUP % 2)
			blend_groups(how, groups,
				     block->weights + 2 * (i - GROUP), out,
				     at + i - GROUP);
	}
}

#include "kernels/generic/yuv_taps.h"
