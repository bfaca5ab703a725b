// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Converting YUV where it lies for NEON, which keeps even and odd pixels apart. */
#include "colour.h"

#define STEP_PAIRS 8UL
#define TWO_STEPS TCV_NEON_MANY_REGISTERS

/* Fewer pairs than this are quicker converted one by one than padded. */
#define FEWEST_PAIRS 4U
#define FEW_PAIRS_KERNEL(entry) tcv_scalar_##entry

/* Shuffles: of luma, for the even pixels and for the odd; and of chroma. */
struct layout {
	enum tcv_packing packing;
	uint8x16_t luma[2][2];
	uint8x16_t chroma;
};

static __always_inline struct layout layout_of(const u8 *const *row,
					       enum tcv_packing packing)
{
	const uint8x8_t lanes = { 0, 1, 2, 3, 4, 5, 6, 7 };
	const uint8x8_t steps =
		vmul_u8(lanes, vdup_n_u8(tcv_chroma_pitch(packing)));
	const u8 *chroma = tcv_pair_start(row, 1, packing);
	u32 y = row[0] - tcv_pair_start(row, 0, packing);
	u32 pitch = tcv_luma_pitch(packing);
	u32 high = packing == TCV_PACKING_PACKED ? 0 : HALF;
	struct layout layout = { .packing = packing };

	for (u32 odd = 0; odd < 2; odd++) {
		layout.luma[odd][0] = widening(y + odd * pitch, 2 * pitch);
		layout.luma[odd][1] =
			widening(y + odd * pitch + high, 2 * pitch);
	}
	if (packing != TCV_PACKING_PLANAR)
		layout.chroma = vcombine_u8(steps + vdup_n_u8(row[1] - chroma),
					    steps + vdup_n_u8(row[2] - chroma));
	return layout;
}

static __always_inline struct chroma chroma_at(const struct converter *by,
					       const struct layout *layout,
					       const u8 *u, const u8 *v,
					       size_t at)
{
	uint8x16_t both;

	if (layout->packing == TCV_PACKING_PLANAR)
		return chroma_terms(by, centre(vld1_u8(u + at)),
				    centre(vld1_u8(v + at)));
	if (layout->packing == TCV_PACKING_PACKED)
		both = tcv_choose(u + 4 * at, layout->chroma);
	else
		both = tcv_shuffle(vld1q_u8(u + 2 * at), layout->chroma);
	return chroma_terms(by, centre(vget_low_u8(both)),
			    centre(vget_high_u8(both)));
}

static __always_inline struct colours row_at(const struct converter *by,
					     const struct layout *layout,
					     const struct chroma *chroma,
					     const u8 *y, size_t at)
{
	const u8 *from = y + 2 * at * tcv_luma_pitch(layout->packing);
	uint8x16_t low = vqsubq_u8(vld1q_u8(from), by->black), high = low;

	if (layout->packing == TCV_PACKING_PACKED)
		high = vqsubq_u8(tcv_load_alone(from + VECTOR), by->black);
	return colours(luma_terms(by, widen(low, layout->luma[0][0]),
				  widen(high, layout->luma[0][1])),
		       *chroma,
		       luma_terms(by, widen(low, layout->luma[1][0]),
				  widen(high, layout->luma[1][1])),
		       *chroma);
}

static __always_inline void store_row(u8 *const *rgb, size_t x,
				      const struct colours *row)
{
#pragma GCC unroll 3
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		vst1q_u8(rgb[c] + x, tcv_zip(row->of[0][c], row->of[1][c]));
}

static __always_inline void store_means(u8 *const *rgb, size_t x,
					const struct colours *top,
					const struct colours *bottom)
{
#pragma GCC unroll 3
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++) {
		uint16x8_t upper = vaddl_u8(top->of[0][c], top->of[1][c]);
		uint16x8_t lower = vaddl_u8(bottom->of[0][c], bottom->of[1][c]);

		vst1_u8(rgb[c] + x, vrshrn_n_u16(vaddq_u16(upper, lower), 2));
	}
}

#include "kernels/generic/subsampled.h"
