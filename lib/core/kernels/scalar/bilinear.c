// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels of bilinear sampling, pixel by pixel. */
#include "kernels/kernels.h"

void tcv_scalar_bilinear8(const struct tcv_columns *columns,
			  const struct tcv_row_pair *rows, u8 *out)
{
	const u32 one = TCV_WEIGHT_ONE, b = rows->weight, sign = columns->sign;
	const size_t channels = columns->channels;

	for (u32 x = 0; x < columns->count; x++) {
		u32 position = columns->positions[x], a = position % one;
		const u8 *top = rows->top + position / one * channels;
		const u8 *bottom = rows->bottom + position / one * channels;
		size_t next = a ? channels : 0;

		for (size_t c = 0; c < channels; c++) {
			u32 h0 = (top[c] ^ sign) * (one - a) +
				 (top[c + next] ^ sign) * a;
			u32 h1 = (bottom[c] ^ sign) * (one - a) +
				 (bottom[c + next] ^ sign) * a;
			u32 sum = h0 * (one - b) + h1 * b + one * one / 2;

			*out++ = sum / (one * one) ^ sign;
		}
	}
}

void tcv_scalar_bilinear16(const struct tcv_columns *columns,
			   const struct tcv_row_pair *rows, u8 *out)
{
	const u32 one = BIT(16), b = rows->weight, sign = columns->sign;
	const size_t pixel = columns->channels * sizeof(u16);

	for (u32 x = 0; x < columns->count; x++, out += pixel) {
		u32 position = columns->positions[x], a = position % one;
		const u8 *top = rows->top + position / one * pixel;
		const u8 *bottom = rows->bottom + position / one * pixel;
		size_t next = a ? pixel : 0;

		for (size_t i = 0; i < pixel; i += sizeof(u16)) {
			u32 h0 = (tcv_load16(top + i) ^ sign) * (one - a) +
				 (tcv_load16(top + i + next) ^ sign) * a;
			u32 h1 = (tcv_load16(bottom + i) ^ sign) * (one - a) +
				 (tcv_load16(bottom + i + next) ^ sign) * a;
			u64 sum = (u64)h0 * (one - b) + (u64)h1 * b + BIT(31);

			tcv_store16(out + i, (sum >> 32) ^ sign);
		}
	}
}

void tcv_scalar_halve(const struct tcv_row_pair *rows, u32 channels, u8 *out,
		      u32 count)
{
	const u8 *top = rows->top, *bottom = rows->bottom, *end = out + count;

	for (; out < end; top += 2 * channels, bottom += 2 * channels)
		for (u32 c = 0; c < channels; c++)
			*out++ = (top[c] + top[c + channels] + bottom[c] +
				  bottom[c + channels] + 2) /
				 4;
}
