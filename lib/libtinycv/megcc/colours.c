// SPDX-License-Identifier: MIT
#include "colours.h"

#define BITS 14
#define HALF_RANGE (TCV_CHROMA_ZERO << BITS)

static s32 descale(s32 sum)
{
	return (sum + (1 << (BITS - 1))) >> BITS;
}

static u8 saturate(s32 value)
{
	return clamp(value, 0, UINT8_MAX);
}

static s32 luma(s32 red, s32 green, s32 blue)
{
	return descale(4899 * red + 9617 * green + 1868 * blue);
}

void tcvl_gray_to_rgb_f32(const u8 *restrict src, u8 *restrict dst,
			  size_t width, size_t height)
{
	for (size_t i = 0; i < width * height; i++, src += sizeof(u32))
		for (int c = 0; c < 3; c++, dst += sizeof(u32))
			tcv_store32(dst, tcv_load32(src));
}

void tcvl_rgb_to_gray(const u8 *restrict src, u8 *restrict dst, size_t width,
		      size_t height)
{
	for (size_t i = 0; i < width * height; i++, src += 3)
		dst[i] = luma(src[0], src[1], src[2]);
}

/* Whatever its name says, MegCC takes the first channel for blue here. */
void tcvl_rgb_to_yuv(const u8 *restrict src, u8 *restrict dst, size_t width,
		     size_t height)
{
	for (size_t i = 0; i < width * height; i++, src += 3, dst += 3) {
		s32 y = luma(src[2], src[1], src[0]);

		dst[0] = y;
		dst[1] = saturate(descale(8061 * (src[0] - y) + HALF_RANGE));
		dst[2] = saturate(descale(14369 * (src[2] - y) + HALF_RANGE));
	}
}

void tcvl_nv21_to_bgr(const u8 *restrict src, u8 *restrict dst, size_t width,
		      size_t height)
{
	const u8 *chroma = src + width * height;

	for (size_t row = 0; row < height; row++) {
		const u8 *pairs = chroma + row / 2 * ALIGN(width, 2);

		for (size_t x = 0; x < width; x++, dst += 3) {
			s32 v = pairs[x / 2 * 2] - TCV_CHROMA_ZERO;
			s32 u = pairs[x / 2 * 2 + 1] - TCV_CHROMA_ZERO;
			s32 y = *src++;

			dst[0] = saturate(y + (454 * u >> 8));
			dst[1] = saturate(y - ((88 * u + 183 * v) >> 8));
			dst[2] = saturate(y + (359 * v >> 8));
		}
	}
}
