// SPDX-License-Identifier: MIT
/*
 * TIFF, through libtiff. Gray and RGB samples keep their type. The other kinds,
 * such as palettes, YCbCr and single bits, take libtiff's road to 8-bit RGBA.
 */
#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include <tiffio.h>

#include "failure.h"
#include "format.h"

/* The size of libtiff's messages. */
#define MAX_MESSAGE 1024
/* Tiles may overhang a small image, and tables need room too. */
#define SPARE_BYTES ((uint64_t)16 << 20)

struct tags {
	uint32_t width;
	uint32_t height;
	uint16_t samples;
	uint16_t bits;
	uint16_t sample_format;
	uint16_t photometric;
	uint16_t planar;
	uint16_t orientation;
};

/* A tile, or a row of a strip: of all channels, or of one. */
struct block {
	uint32_t width;
	uint32_t height;
	uint32_t samples;
	uint8_t *data;
};

static int on_error(TIFF *tiff, void *data, const char *module,
		    const char *format, va_list args)
{
	char text[MAX_MESSAGE];

	vsnprintf(text, sizeof(text), format, args);
	failure_set("bad TIFF: %s", text);
	return 1;
}

/*
 * A warning about tags does not change the pixels. One from a decoder may mean
 * that it has made some up.
 */
static int on_warning(TIFF *tiff, void *data, const char *module,
		      const char *format, va_list args)
{
	bool *warned = data;

	*warned = true;
	return 1;
}

static struct tags read_tags(TIFF *tiff)
{
	struct tags tags = { .photometric = PHOTOMETRIC_MINISBLACK };

	TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &tags.width);
	TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &tags.height);
	TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &tags.photometric);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &tags.samples);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &tags.bits);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &tags.sample_format);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &tags.planar);
	TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &tags.orientation);
	return tags;
}

/* The type of samples that can be taken as they are, or -1. */
static int plain_type(const struct tags *tags)
{
	static const char kinds[] = {
		[SAMPLEFORMAT_UINT] = 'u',
		[SAMPLEFORMAT_INT] = 'i',
		[SAMPLEFORMAT_IEEEFP] = 'f',
	};

	if ((tags->photometric != PHOTOMETRIC_MINISBLACK &&
	     tags->photometric != PHOTOMETRIC_RGB) ||
	    tags->sample_format >= ARRAY_SIZE(kinds))
		return -1;
	return find_type(kinds[tags->sample_format], tags->bits);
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

	for (size_t row = 0; row < rows; row++) {
		const uint8_t *from = block->data + row * block->width *
							    block->samples *
							    size;
		uint8_t *to = tensor->data + (y + row) * row_bytes + x * pixel +
			      channel * size;

		if (block->samples == shape->channels)
			memcpy(to, from, columns * pixel);
		else
			for (size_t i = 0; i < columns; i++)
				memcpy(to + i * pixel, from + i * size, size);
	}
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

static int read_plain(TIFF *tiff, const struct tags *tags,
		      struct tensor *tensor)
{
	bool separate = tags->planar == PLANARCONFIG_SEPARATE;
	struct block block = { tags->width, 1, separate ? 1 : tags->samples,
			       NULL };
	uint64_t size = TIFFScanlineSize64(tiff);
	int err = 0;

	if (TIFFIsTiled(tiff)) {
		TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &block.width);
		TIFFGetField(tiff, TIFFTAG_TILELENGTH, &block.height);
		size = TIFFTileSize64(tiff);
	}
	if (!size || size > shape_bytes(&tensor->shape) + SPARE_BYTES)
		return fail("bad TIFF: tiles of %ux%u", block.width,
			    block.height);

	block.data = calloc(size, 1);
	if (!block.data)
		return fail("out of memory for a tile");
	for (uint32_t c = 0; !err && c < tags->samples; c += block.samples)
		err = read_plane(tiff, &block, c, tensor);
	free(block.data);
	return err;
}

/* Red is the low byte of each of libtiff's words. */
static int read_as_rgba(TIFF *tiff, const struct tags *tags,
			struct tensor *tensor)
{
	bool gray = tags->photometric == PHOTOMETRIC_MINISBLACK ||
		    tags->photometric == PHOTOMETRIC_MINISWHITE;
	char why[MAX_MESSAGE];

	if (!TIFFRGBAImageOK(tiff, why))
		return fail("unsupported TIFF: %s", why);
	if (tensor_reserve(tensor, shape_bytes(&tensor->shape)))
		return FAILED;

	/* To ask for the file's own orientation is to get the rows as stored. */
	if (!TIFFReadRGBAImageOriented(tiff, tags->width, tags->height,
				       (uint32_t *)tensor->data,
				       tags->orientation, 1))
		return FAILED;
	tensor_keep_channels(tensor, gray ? 1 : RGB_CHANNELS);
	return 0;
}

static int decode(TIFF *tiff, const struct tinycv_limits *limits,
		  struct tensor *tensor)
{
	struct tags tags = read_tags(tiff);
	int type = plain_type(&tags);
	bool plain = type >= 0;

	tensor->shape = shape_of_image(tags.width, tags.height,
				       plain ? tags.samples : RGBA_CHANNELS,
				       plain ? type : TINYCV_TYPE_U8);
	if (shape_check(&tensor->shape, limits) ||
	    (plain ? read_plain : read_as_rgba)(tiff, &tags, tensor))
		return FAILED;

	if (!plain && tags.bits > CHAR_BIT)
		caution("%u-bit samples are read as u8", tags.bits);
	if (!TIFFLastDirectory(tiff))
		caution("only the first page of the TIFF is read");
	return turn_upright(tensor, tags.orientation);
}

/* On success, @fd belongs to the result. */
static TIFF *open_tiff(int fd, uint64_t most_bytes, bool *warned)
{
	TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
	TIFF *tiff;

	if (!options) {
		failure_set("out of memory");
		return NULL;
	}
	TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, NULL);
	TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, warned);
	TIFFOpenOptionsSetMaxSingleMemAlloc(options, most_bytes);

	/* libtiff fails with no message in places. */
	failure_set("bad TIFF: it is damaged or truncated");
	/* Not mapped, which would hold the file in memory beside its pixels. */
	tiff = TIFFFdOpenExt(fd, "file", "rm", options);
	TIFFOpenOptionsFree(options);
	return tiff;
}

static int read_tiff(struct source *source, struct tensor *tensor)
{
	uint64_t most_bytes =
		MIN(source->limits->buffer_bytes + SPARE_BYTES, SSIZE_MAX);
	int fd = open_seekable(source->file, most_bytes);
	bool warned;
	TIFF *tiff;
	int err;

	if (fd < 0)
		return fd;
	tiff = open_tiff(fd, most_bytes, &warned);
	if (!tiff) {
		close(fd);
		return FAILED;
	}
	warned = false;
	err = decode(tiff, source->limits, tensor);
	if (!err && warned)
		caution("the TIFF is damaged or irregular, so pixels may be wrong");
	TIFFClose(tiff);
	return err;
}

const struct format tiff_format = {
	.read = read_tiff,
};
