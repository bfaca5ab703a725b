// SPDX-License-Identifier: MIT
#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/failure.h"
#include "files/format.h"
#include "tiff_samples.h"

#define DOUBLE_BITS 64
#define SHORT_BITS 16

/* A tile, or a row of a strip: of all channels, or of one. */
struct block {
	uint32_t width;
	uint32_t height;
	uint16_t samples;
	uint16_t bits;
	uint64_t row_bytes;
	uint8_t *data;
};

int tiff_sample_type(uint16_t sample_format, uint16_t bits)
{
	switch (sample_format) {
	case SAMPLEFORMAT_UINT:
	case SAMPLEFORMAT_VOID:
		if (bits && bits < SHORT_BITS)
			return find_type('u', roundup(bits, CHAR_BIT));
		return find_type('u', bits);
	case SAMPLEFORMAT_INT:
		return find_type('i', bits);
	case SAMPLEFORMAT_IEEEFP:
		return bits == DOUBLE_BITS ? TINYCV_TYPE_F32 :
					     find_type('f', bits);
	default:
		return -1;
	}
}

/* Sample @index of a row of packed ones, whose high bits come first. */
static uint64_t unpack(const uint8_t *row, size_t index, unsigned int bits)
{
	size_t end = (index + 1) * bits;
	uint64_t window = 0;

	for (size_t i = index * bits / CHAR_BIT; i < howmany(end, CHAR_BIT);
	     i++)
		window = window << CHAR_BIT | row[i];
	return window >> -end % CHAR_BIT & ((1U << bits) - 1);
}

/* Copies @count samples of @size bytes, to every @step bytes of @to. */
static int place_row(const struct block *block, const uint8_t *from,
		     size_t count, uint8_t *to, size_t size, size_t step)
{
	size_t stored = block->bits / CHAR_BIT;

	if (block->bits == size * CHAR_BIT && step == size) {
		memcpy(to, from, count * size);
		return 0;
	}

	for (size_t i = 0; i < count; i++, to += step) {
		uint64_t sample = 0;

		if (block->bits % CHAR_BIT)
			sample = unpack(from, i, block->bits);
		else
			memcpy(&sample, from + i * stored, stored);
		if (block->bits == DOUBLE_BITS && narrow_float(&sample))
			return FAILED;
		memcpy(to, &sample, size);
	}
	return 0;
}

static int place_block(const struct block *block, size_t x, size_t y,
		       size_t channel, struct tensor *tensor)
{
	const struct shape *shape = &tensor->shape;
	size_t columns = MIN(block->width, shape->width - x);
	size_t rows = MIN(block->height, shape->height - y);
	size_t row_bytes = shape_row_bytes(shape);
	size_t size = tinycv_describe_type(shape->type).size;
	size_t pixel = shape->channels * size;

	if (tensor_reserve(tensor, (y + rows) * row_bytes))
		return FAILED;

	for (size_t row = 0; row < rows; row++)
		if (place_row(block, block->data + row * block->row_bytes,
			      columns * block->samples,
			      tensor->data + (y + row) * row_bytes + x * pixel +
				      channel * size,
			      size, pixel / block->samples))
			return FAILED;
	return 0;
}

static int read_plane(TIFF *tiff, const struct block *block, uint16_t channel,
		      struct tensor *tensor)
{
	const struct shape *shape = &tensor->shape;

	for (uint64_t y = 0; y < shape->height; y += block->height) {
		for (uint64_t x = 0; x < shape->width; x += block->width) {
			tmsize_t got = TIFFIsTiled(tiff) ?
					       TIFFReadTile(tiff, block->data,
							    x, y, 0, channel) :
					       TIFFReadScanline(tiff,
								block->data, y,
								channel);

			if (got < 0 ||
			    place_block(block, x, y, channel, tensor))
				return FAILED;
		}
	}
	return 0;
}

int tiff_read_samples(TIFF *tiff, struct tensor *tensor)
{
	const struct shape *shape = &tensor->shape;
	struct block block = { .width = shape->width, .height = 1 };
	uint64_t size;
	uint16_t planar;
	int err = 0;

	TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &block.bits);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planar);
	block.samples = planar == PLANARCONFIG_SEPARATE ? 1 : shape->channels;
	if (TIFFIsTiled(tiff)) {
		TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &block.width);
		TIFFGetField(tiff, TIFFTAG_TILELENGTH, &block.height);
	}

	block.row_bytes =
		howmany((uint64_t)block.width * block.samples * block.bits,
			CHAR_BIT);
	size = TIFFIsTiled(tiff) ? TIFFTileSize64(tiff) :
				   TIFFScanlineSize64(tiff);
	if (!size || size / block.height != block.row_bytes ||
	    size > 2 * (uint64_t)shape_bytes(shape) + TIFF_SPARE_BYTES)
		return fail("bad TIFF: tiles of %ux%u", block.width,
			    block.height);

	block.data = calloc(size, 1);
	if (!block.data)
		return fail("out of memory for a tile");
	for (uint32_t c = 0; !err && c < shape->channels; c += block.samples)
		err = read_plane(tiff, &block, c, tensor);
	free(block.data);
	return err;
}
