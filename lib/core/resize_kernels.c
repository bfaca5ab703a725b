// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The reference kernels of resize and letterbox. */
#include "resize_kernels.h"

static void linear8(const struct tcv_columns *columns,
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

void tcv_scalar_linear16(const struct tcv_columns *columns,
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

static u8 saturate(s32 colour)
{
	return clamp(colour >> TCV_MATRIX_BITS, 0, 255);
}

static void yuv_to_rgb(const struct tcv_matrix *matrix, const u8 *const *yuv,
		       u8 *const *rgb, u32 count)
{
	const struct tcv_matrix m = *matrix;

	for (u32 i = 0; i < count; i++) {
		s32 luma = yuv[0][i] - m.black;
		s32 y = max(luma, 0) * m.y + (1 << (TCV_MATRIX_BITS - 1));
		s32 u = yuv[1][i] - TCV_CHROMA_ZERO;
		s32 v = yuv[2][i] - TCV_CHROMA_ZERO;

		rgb[0][i] = saturate(y + m.rv * v);
		rgb[1][i] = saturate(y + m.gu * u + m.gv * v);
		rgb[2][i] = saturate(y + m.bu * u);
	}
}

static void split(const u8 *in, u32 channels, u8 *const *planes, u32 count)
{
	for (u32 i = 0; i < count; i++, in += channels)
		for (u32 c = 0; c < TCV_COLOURS; c++)
			planes[c][i] = in[c];
}

static void merge(u8 *const *planes, u8 *out, u32 count)
{
	for (u32 i = 0; i < count; i++)
		for (u32 c = 0; c < TCV_COLOURS; c++)
			*out++ = planes[c][i];
}

static void map8(const u8 *table, const u8 *in, u8 *out, u32 count)
{
	for (u32 i = 0; i < count; i++)
		out[i] = table[in[i]];
}

static void fill(const u8 *pattern, u8 *out, u32 count)
{
	for (u32 i = 0; i < count; i += TCV_FILL_PERIOD)
		memcpy(out + i, pattern, min(count - i, TCV_FILL_PERIOD));
}

const struct tcv_resize_kernels tcv_scalar_resize_kernels = {
	.linear8 = linear8,
	.linear16 = tcv_scalar_linear16,
	.yuv_to_rgb = yuv_to_rgb,
	.split = split,
	.merge = merge,
	.map8 = map8,
	.fill = fill,
};
