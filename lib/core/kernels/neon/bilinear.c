// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Bilinear sampling of 8-bit pixels with many channels for NEON. */
#include "blend.h"

static __always_inline uint8x16_t load_pairs(const u8 *from, size_t next)
{
	return vcombine_u8(vld1_u8(from), vld1_u8(from + next));
}

void tcv_neon_bilinear8(const struct tcv_columns *columns,
			const struct tcv_row_pair *rows, u8 *out)
{
	const struct blender by = blender_of(rows->weight, columns->sign);
	const size_t channels = columns->channels;

	if (channels < HALF) {
		tcv_scalar_bilinear8(columns, rows, out);
		return;
	}
	for (u32 x = 0; x < columns->count; x++, out += channels) {
		size_t offset =
			columns->positions[x] / TCV_WEIGHT_ONE * channels;
		u32 weight = columns->positions[x] % TCV_WEIGHT_ONE;
		const u8 *top = rows->top + offset,
			 *bottom = rows->bottom + offset;
		u16 pair = tcv_weight_pair(weight);
		uint8x16_t weights =
			vcombine_u8(vdup_n_u8(pair), vdup_n_u8(pair >> 8));
		size_t next = weight ? channels : 0;

		tcv_fetch_pixels(rows, offset, channels + next);
		for (size_t c = 0; c < channels; c += HALF) {
			size_t at = min_t(size_t, c, channels - HALF);
			uint8x16_t a = load_pairs(top + at, next) ^ by.sign;
			uint8x16_t b = load_pairs(bottom + at, next) ^ by.sign;
			uint16x8_t sums[] = { tcv_weigh(a, weights),
					      tcv_weigh(b, weights) };
			uint8x8_t done;

			blend(&done, sums, sums + 1, 1, &by);
			vst1_u8(out + at, done ^ vget_low_u8(by.sign));
		}
	}
}
