// SPDX-License-Identifier: MIT
/*
 * BMP, through FFmpeg. The header is read here too: it says where the next
 * picture begins, and whether a fourth byte is alpha, which FFmpeg would guess.
 */
#include <endian.h>
#include <limits.h>
#include <stdlib.h>

#include "common/failure.h"
#include "still.h"

#define OS2_INFO_SIZE 12
#define INFO_SIZE 40
#define ALPHA_INFO_SIZE 56
#define WORD_BITS 32
#define RED_BITS 5
#define PIXELS "its pixels"

#define ODD_SHORTS "unsupported: a 16-bit BMP that is neither 5:5:5 nor 5:6:5"
#define ODD_WORDS "unsupported: a 32-bit BMP whose channels are not bytes"

enum compression {
	UNCOMPRESSED,
	RLE8,
	RLE4,
	BITFIELDS
};

/* What follows a count of zero in RLE. More than these is a number of pixels. */
enum escape {
	END_OF_ROW,
	END_OF_PICTURE,
	JUMP
};

/* The members after @info_size are otherwise in the short header of OS/2. */
struct header {
	char magic[2];
	uint32_t file_size;
	uint32_t reserved;
	uint32_t data_offset;
	uint32_t info_size;
	int32_t width;
	int32_t height;
	uint16_t planes;
	uint16_t bits;
	uint32_t compression;
	uint32_t unused[5];
	/* Red, green, blue and, in a longer header, alpha. */
	uint32_t masks[RGBA_CHANNELS];
} __attribute__((packed));

/* Reads all that comes before the pixels. */
static int read_header(FILE *file, struct bytes *bytes, struct header *header)
{
	const size_t start = offsetof(struct header, width);

	if (bytes_read(bytes, file, start, "its header"))
		return FAILED;
	memcpy(header, bytes->data, start);
	if (memcmp(header->magic, "BM", sizeof(header->magic)) != 0 ||
	    le32toh(header->data_offset) < start)
		return fail("not in the BMP format");
	if (bytes_read(bytes, file, le32toh(header->data_offset) - start,
		       "its header"))
		return FAILED;
	memcpy(header, bytes->data, FFMIN(bytes->size, sizeof(*header)));

	if (le32toh(header->info_size) == OS2_INFO_SIZE) {
		uint32_t size = le32toh(header->width);

		header->bits = htole16(le32toh(header->height) >> 16);
		header->width = htole32(size & UINT16_MAX);
		header->height = htole32(size >> 16);
		header->compression = UNCOMPRESSED;
	}
	return 0;
}

/*
 * Reads runs up to the picture's end. FFmpeg would not notice that some are
 * missing, and would drop one that is too long, which Pillow shortens.
 */
static int read_runs(FILE *file, const struct shape *shape, unsigned int bits,
		     struct bytes *bytes)
{
	uint64_t x = 0, y = 0;

	for (;;) {
		uint8_t code[4] = {};
		size_t size = 2, literal = 0;

		/* Some writers end with the last row. */
		if ((y >= shape->height ||
		     (y + 1 == shape->height && x >= shape->width)) &&
		    at_end(file))
			return bytes_add(bytes,
					 (uint8_t[]){ 0, END_OF_PICTURE },
					 size);
		if (read_exactly(file, code, size, PIXELS))
			return FAILED;

		if (code[0]) {
			code[0] = x < shape->width ?
					  FFMIN(code[0], shape->width - x) :
					  0;
			x += code[0];
			size = code[0] ? size : 0;
		} else if (code[1] == END_OF_PICTURE) {
			return bytes_add(bytes, code, size);
		} else if (code[1] == END_OF_ROW) {
			x = 0;
			y++;
		} else if (code[1] == JUMP) {
			size = sizeof(code);
			if (read_exactly(file, code + 2, 2, PIXELS))
				return FAILED;
			x += code[2];
			y += code[3];
		} else {
			x += code[1];
			literal = FFALIGN(code[1] * bits, 2 * CHAR_BIT) /
				  CHAR_BIT;
		}

		if (x > shape->width || y > shape->height)
			return fail("bad BMP: a run leaves the picture");
		if (bytes_add(bytes, code, size) ||
		    bytes_read(bytes, file, literal, PIXELS))
			return FAILED;
	}
}

/* Writers get the file's size wrong, so it is not looked at. */
static int read_pixels(struct still *still, const struct source *source,
		       const struct header *header)
{
	struct shape shape =
		shape_of_image(le32toh(header->width),
			       llabs((int32_t)le32toh(header->height)), 1,
			       TINYCV_TYPE_U8);
	uint32_t compression = le32toh(header->compression);
	unsigned int bits = le16toh(header->bits);

	if (shape_check(&shape, source->limits))
		return FAILED;
	if (compression > BITFIELDS)
		return fail("unsupported: a BMP with compression %u",
			    compression);

	if (bits <= CHAR_BIT &&
	    still->file.size <= offsetof(struct header, info_size) +
					(uint64_t)le32toh(header->info_size))
		return fail("bad BMP: it leaves no room for a palette");
	if (bits == WORD_BITS / 2 && compression == BITFIELDS &&
	    __builtin_popcount(header->masks[0]) != RED_BITS)
		return fail(ODD_SHORTS);

	if (compression == RLE8 || compression == RLE4)
		return read_runs(source->file, &shape, bits, &still->file);
	return bytes_read(&still->file, source->file,
			  FFALIGN(shape.width * bits, WORD_BITS) / CHAR_BIT *
				  shape.height,
			  PIXELS);
}

/* Makes FFmpeg pass each 32-bit pixel on as it is, and says where its bytes lie. */
static int set_layout(struct still *still, const struct header *header)
{
	uint32_t masks[RGBA_CHANNELS] = { 0xff0000, 0xff00, 0xff };
	AVPixFmtDescriptor *layout = &still->layout;
	struct header plain = *header;

	if (le32toh(header->compression) == BITFIELDS && header->masks[0])
		for (int c = 0;
		     c < RGB_CHANNELS + (le32toh(header->info_size) >=
					 ALPHA_INFO_SIZE);
		     c++)
			masks[c] = le32toh(header->masks[c]);

	layout->nb_components = RGB_CHANNELS + !!masks[RGB_CHANNELS];
	for (int c = 0; c < layout->nb_components; c++) {
		int byte = masks[c] ? __builtin_ctz(masks[c]) / CHAR_BIT : 0;

		if (masks[c] != (uint32_t)UINT8_MAX << byte * CHAR_BIT)
			return fail(ODD_WORDS);
		layout->comp[c].step = sizeof(uint32_t);
		layout->comp[c].offset = byte;
		layout->comp[c].depth = CHAR_BIT;
	}

	plain.info_size = htole32(INFO_SIZE);
	plain.compression = UNCOMPRESSED;
	if (still->file.size < offsetof(struct header, masks))
		return fail("bad BMP: its header is too short");
	memcpy(still->file.data, &plain, offsetof(struct header, unused));
	return 0;
}

static int read_bmp(struct source *source, struct tensor *tensor)
{
	struct still still = { .name = "BMP", .codec = "bmp" };
	struct header header = {};
	int err = read_header(source->file, &still.file, &header) ?:
			  read_pixels(&still, source, &header);

	if (!err && le16toh(header.bits) == WORD_BITS)
		err = set_layout(&still, &header);
	if (!err) {
		uint32_t size = htole32(still.file.size);

		memcpy(still.file.data + offsetof(struct header, file_size),
		       &size, sizeof(size));
		err = still_decode(&still, source, tensor);
	}
	free(still.file.data);
	return err;
}

const struct format bmp_format = {
	.first_byte = 'B',
	.read = read_bmp,
};
