// SPDX-License-Identifier: MIT
#include <sys/param.h>

#include "colours.h"
#include "common/failure.h"

bool palette_is_ramp(const struct palette *palette, unsigned int count)
{
	for (unsigned int i = 0; i < count; i++)
		for (unsigned int c = 0; c < RGB_CHANNELS; c++)
			if (palette->colours[i][c] != i)
				return false;
	return true;
}

/* Moves the contents of @tensor to @old, and gives it room for @channels. */
static int widen(struct tensor *tensor, unsigned int channels,
		 struct tensor *old)
{
	*old = *tensor;
	*tensor = (struct tensor){ .shape = old->shape };
	tensor->shape.channels = channels;
	return tensor_reserve(tensor, shape_bytes(&tensor->shape));
}

int apply_palette(struct tensor *tensor, const struct palette *palette,
		  unsigned int channels)
{
	size_t pixels = tensor->shape.width * tensor->shape.height;
	struct tensor indices;
	int err = widen(tensor, channels, &indices);
	uint8_t *to = tensor->data;

	for (size_t i = 0; !err && i < pixels; i++) {
		uint8_t index = indices.data[i * indices.shape.channels];

		for (unsigned int c = 0; c < channels; c++)
			*to++ = palette->colours[index][c];
	}
	tensor_free(&indices);
	return err;
}

int gray_alpha_to_rgba(struct tensor *tensor)
{
	size_t size = tinycv_describe_type(tensor->shape.type).size;
	size_t pixels = tensor->shape.width * tensor->shape.height;
	struct tensor old;
	int err = widen(tensor, RGBA_CHANNELS, &old);
	uint8_t *to = tensor->data;

	for (size_t i = 0; !err && i < pixels; i++) {
		const uint8_t *gray = old.data + i * GRAY_ALPHA_CHANNELS * size;

		for (size_t c = 0; c < RGBA_CHANNELS; c++)
			for (size_t byte = 0; byte < size; byte++)
				*to++ = gray[c / RGB_CHANNELS * size + byte];
	}
	tensor_free(&old);
	return err;
}

void scale_to_bytes(struct tensor *tensor, unsigned int bits)
{
	size_t count = shape_bytes(&tensor->shape);
	unsigned int top = (1U << bits) - 1;

	for (size_t i = 0; i < count; i++)
		tensor->data[i] = tensor->data[i] * UINT8_MAX / top;
}

void unpremultiply(struct tensor *tensor, unsigned int alpha)
{
	const uint8_t *end = tensor->data + shape_bytes(&tensor->shape);

	for (uint8_t *at = tensor->data; at < end; at += tensor->shape.channels)
		for (unsigned int c = 0; c < alpha; c++)
			at[c] = at[alpha] ? MIN(at[c] * UINT8_MAX / at[alpha],
						UINT8_MAX) :
					    0;
}

void cmyk_to_rgb(uint8_t *rgb, const uint8_t *cmyk, size_t pixels,
		 bool inverted)
{
	uint8_t flip = inverted ? UINT8_MAX : 0;

	for (; pixels; pixels--, cmyk += CMYK_CHANNELS) {
		uint8_t light = ~(cmyk[CMYK_CHANNELS - 1] ^ flip);

		for (size_t c = 0; c < RGB_CHANNELS; c++)
			*rgb++ = blend(light, 0, cmyk[c] ^ flip, UINT8_MAX);
	}
}
