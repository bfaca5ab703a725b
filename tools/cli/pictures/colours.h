/* SPDX-License-Identifier: MIT */
/* From the samples that a file stores to gray, RGB or RGBA, as Pillow does it. */
#ifndef CLI_COLOURS_H
#define CLI_COLOURS_H

#include "common/tensor.h"

#define CMYK_CHANNELS 4
#define PALETTE_SIZE 256

/* RGBA for each index. */
struct palette {
	uint8_t colours[PALETTE_SIZE][RGBA_CHANNELS];
};

/* Whether each of the first @count colours is the gray of its own index. */
bool palette_is_ramp(const struct palette *palette, unsigned int count);

/* Replaces u8 indices with the first @channels of their colours. */
int apply_palette(struct tensor *tensor, const struct palette *palette,
		  unsigned int channels);

int gray_alpha_to_rgba(struct tensor *tensor);

/* Stretches u8 samples of fewer than 8 @bits to 0..255. */
void scale_to_bytes(struct tensor *tensor, unsigned int bits);

/* Divides u8 colours by the alpha in channel @alpha, which follows them. */
void unpremultiply(struct tensor *tensor, unsigned int alpha);

/* Takes inks as ideal filters, with no profile. @rgb may be @cmyk. */
void cmyk_to_rgb(uint8_t *rgb, const uint8_t *cmyk, size_t pixels,
		 bool inverted);

/* @from with a weight of @alpha in @top, over @to. */
static inline unsigned int blend(unsigned int to, unsigned int from,
				 unsigned int alpha, unsigned int top)
{
	return (to * (top - alpha) + from * alpha + top / 2) / top;
}

#endif /* CLI_COLOURS_H */
