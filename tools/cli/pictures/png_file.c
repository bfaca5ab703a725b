// SPDX-License-Identifier: MIT
#include <ctype.h>
#include <endian.h>
#include <stdlib.h>
#include <sys/param.h>

#define ZLIB_CONST
#include <zlib.h>

#include "common/failure.h"
#include "files/format.h"
#include "png_file.h"

#define PART "a chunk"
#define NAME_SIZE 4
/* Pillow's limit. Text is cut off there. */
#define MAX_TEXT (1U << 20)
#define SKIP_STEP 65536
/* Before its digits, a raw profile has an empty line, a name and a length. */
#define PROFILE_HEADER_LINES 3

enum wanted {
	METADATA,
	PIXELS,
	NOTHING
};

/* As in the file. */
struct header {
	uint32_t size;
	char name[NAME_SIZE];
};

static bool is(const struct header *header, const char *name)
{
	return !memcmp(header->name, name, NAME_SIZE);
}

static int read_header(struct png_file *png, struct header *header)
{
	if (read_exactly(png->file, header, sizeof(*header), PART))
		return FAILED;
	for (size_t i = 0; i < NAME_SIZE; i++)
		if (!isalpha((unsigned char)header->name[i]))
			return fail("bad PNG: a chunk has no name");
	return 0;
}

static int skip(struct png_file *png, const struct header *header)
{
	uint64_t left = (uint64_t)be32toh(header->size) + sizeof(uint32_t);

	for (; left; left -= png->chunk.size) {
		png->chunk.size = 0;
		if (bytes_read(&png->chunk, png->file, MIN(left, SKIP_STEP),
			       PART))
			return FAILED;
	}
	return 0;
}

/* Sets @png->chunk, and *@sum as in the file. */
static int read_data(struct png_file *png, const struct header *header,
		     uint32_t *sum)
{
	struct bytes *chunk = &png->chunk;
	uLong right = crc32(0, (const Bytef *)header->name, NAME_SIZE);

	chunk->size = 0;
	if (bytes_read(chunk, png->file, be32toh(header->size), PART) ||
	    read_exactly(png->file, sum, sizeof(*sum), PART))
		return FAILED;
	if (chunk->size)
		right = crc32(right, chunk->data, chunk->size);
	if (be32toh(*sum) != right)
		return fail("bad PNG: %.4s: CRC error", header->name);
	return 0;
}

/* Adds a chunk to what libpng reads. */
static int pass_on(struct png_file *png, const char *name, const uint8_t *data,
		   size_t size, uint32_t sum)
{
	struct header header = { .size = htobe32(size) };

	memcpy(header.name, name, NAME_SIZE);
	if (bytes_add(&png->stream, &header, sizeof(header)) ||
	    bytes_add(&png->stream, data, size))
		return FAILED;
	return bytes_add(&png->stream, &sum, sizeof(sum));
}

/* Returns the size of the text, or of as much as is sound. */
static size_t inflate_text(const uint8_t *from, size_t size, uint8_t *to)
{
	z_stream zlib = {
		.next_in = from,
		.avail_in = size,
		.next_out = to,
		.avail_out = MAX_TEXT,
	};

	if (inflateInit(&zlib) != Z_OK)
		return 0;
	inflate(&zlib, Z_SYNC_FLUSH);
	inflateEnd(&zlib);
	return zlib.total_out;
}

/* ImageMagick's way to store EXIF data as text. Converts in place. */
static size_t decode_profile(uint8_t *text, size_t size)
{
	size_t lines = 0, digits = 0;

	for (size_t i = 0; i < size; i++) {
		uint8_t c = text[i], *byte = &text[digits / 2];

		if (lines >= PROFILE_HEADER_LINES && isxdigit(c))
			*byte = (digits++ % 2 ? *byte << 4 : 0) |
				(isdigit(c) ? c - '0' : tolower(c) - 'a' + 10);
		lines += c == '\n';
	}
	return digits / 2;
}

static const uint8_t *after_string(const uint8_t *at, const uint8_t *end)
{
	at += strnlen((const char *)at, end - at);
	return at + (at < end);
}

/* Copies the text of a tEXt, zTXt or iTXt chunk, and returns its size. */
static size_t unpack_text(const struct header *header,
			  const struct bytes *chunk, uint8_t *to)
{
	const uint8_t *end = chunk->data + chunk->size;
	const uint8_t *at = after_string(chunk->data, end);
	bool compressed = is(header, "zTXt");

	if (end - at < 2)
		return 0;
	if (is(header, "iTXt")) {
		/* A flag, a method, a language and a translated keyword. */
		compressed = *at;
		at = after_string(after_string(at + 2, end), end);
	} else {
		at += compressed;
	}

	if (compressed)
		return inflate_text(at, end - at, to);
	memcpy(to, at, MIN((size_t)(end - at), MAX_TEXT));
	return MIN((size_t)(end - at), MAX_TEXT);
}

static bool has_keyword(const struct bytes *chunk, const char *keyword)
{
	return chunk->size > strlen(keyword) &&
	       !memcmp(chunk->data, keyword, strlen(keyword) + 1);
}

static int look_at_text(struct png_file *png, const struct header *header)
{
	bool xmp = has_keyword(&png->chunk, "XML:com.adobe.xmp");
	bool profile = has_keyword(&png->chunk, "Raw profile type exif");
	uint8_t *text;
	size_t size;
	int err = 0;

	if (png->exif_orientation ||
	    (!xmp && !profile && !has_keyword(&png->chunk, "exif")))
		return 0;
	text = malloc(MAX_TEXT);
	if (!text)
		return fail("out of memory");

	size = unpack_text(header, &png->chunk, text);
	if (xmp)
		png->xmp_orientation = xmp_orientation(text, size);
	else
		err = exif_number(text,
				  profile ? decode_profile(text, size) : size,
				  TAG_ORIENTATION, &png->exif_orientation);
	free(text);
	return err;
}

/* Any chunk but those of pixels. Damaged metadata is of no use, and is no error. */
static int read_other(struct png_file *png, const struct header *header)
{
	bool exif = is(header, "eXIf");
	uint32_t sum;

	if (!exif && !is(header, "tEXt") && !is(header, "zTXt") &&
	    !is(header, "iTXt"))
		return skip(png, header);

	png->chunk.size = 0;
	if (bytes_read(&png->chunk, png->file, be32toh(header->size), PART) ||
	    read_exactly(png->file, &sum, sizeof(sum), PART))
		return FAILED;
	if (!exif)
		return look_at_text(png, header);
	return exif_number(png->chunk.data, png->chunk.size, TAG_ORIENTATION,
			   &png->exif_orientation);
}

/* Copies the first @size bytes of the chunk. */
static int read_fields(struct png_file *png, const struct header *header,
		       void *to, size_t size)
{
	uint32_t sum;

	if (read_data(png, header, &sum))
		return FAILED;
	if (png->chunk.size < size)
		return fail("bad PNG: %.4s is too short", header->name);
	memcpy(to, png->chunk.data, size);
	return 0;
}

static int read_control(struct png_file *png, const struct header *header)
{
	png->has_control = true;
	return read_fields(png, header, &png->control, sizeof(png->control));
}

static int read_head_chunk(struct png_file *png, const struct header *header)
{
	uint32_t word;

	if (is(header, "fcTL"))
		return read_control(png, header);
	if (is(header, "acTL")) {
		if (read_fields(png, header, &word, sizeof(word)))
			return FAILED;
		/* An invalid animation leaves a still picture. */
		png->frames = png->frames || be32toh(word) > INT32_MAX ?
				      0 :
				      be32toh(word);
		return 0;
	}
	if (is(header, "IHDR") || is(header, "PLTE") || is(header, "tRNS"))
		return read_data(png, header, &word) ?:
			       pass_on(png, header->name, png->chunk.data,
				       png->chunk.size, word);
	if (isupper(header->name[0]))
		return fail("bad PNG: %.4s comes before the pixels",
			    header->name);
	return read_other(png, header);
}

int png_file_read_head(struct png_file *png)
{
	struct header header;

	if (read_magic(png->file, PNG_MAGIC, strlen(PNG_MAGIC), "PNG"))
		return FAILED;
	for (;;) {
		if (read_header(png, &header))
			return FAILED;
		if (is(&header, "IDAT"))
			break;
		if (read_head_chunk(png, &header))
			return FAILED;
	}
	png->head_size = png->stream.size;
	return bytes_add(&png->stream, &header, sizeof(header));
}

static int check_sequence(struct png_file *png, uint32_t number)
{
	if (be32toh(number) != png->sequence++)
		return fail("bad PNG: its frames are out of sequence");
	return 0;
}

int png_file_take_control(struct png_file *png, struct frame_control *control)
{
	if (!png->has_control)
		return fail("truncated: it has fewer frames than it claims");
	png->has_control = false;
	png->frames--;
	*control = png->control;
	return check_sequence(png, control->sequence);
}

/* An fdAT chunk is an IDAT chunk with a number in front. */
static int read_frame_data(struct png_file *png, const struct header *header)
{
	uint32_t number;

	if (read_fields(png, header, &number, sizeof(number)) ||
	    check_sequence(png, number))
		return FAILED;
	return pass_on(png, "IDAT", png->chunk.data + sizeof(number),
		       png->chunk.size - sizeof(number), 0);
}

static int read_to_next_frame(struct png_file *png, enum wanted wanted)
{
	for (;;) {
		struct header header;
		int err = read_header(png, &header);

		if (err)
			return err;
		if (is(&header, "IEND"))
			return skip(png, &header);
		if (is(&header, "fcTL") && (png->frames || wanted == PIXELS))
			return read_control(png, &header);

		if (wanted == METADATA)
			err = read_other(png, &header);
		else if (wanted == PIXELS && is(&header, "fdAT"))
			err = read_frame_data(png, &header);
		else
			err = skip(png, &header);
		if (err)
			return err;
	}
}

int png_file_read_tail(struct png_file *png)
{
	return read_to_next_frame(png, METADATA);
}

int png_file_read_frame(struct png_file *png,
			const struct frame_control *control)
{
	const uint32_t size[] = { control->width, control->height };

	/* libpng has seen that IHDR comes first. It begins with the size. */
	memcpy(png->stream.data + sizeof(struct header), size, sizeof(size));
	png->stream.size = png->head_size;
	if (read_to_next_frame(png, PIXELS))
		return FAILED;
	/* As in Pillow, frames beyond the number that was claimed do not count. */
	if (!png->frames && png->has_control &&
	    read_to_next_frame(png, NOTHING))
		return FAILED;
	if (png->stream.size == png->head_size)
		return fail("bad PNG: a frame has no pixels");
	return pass_on(png, "IEND", NULL, 0, 0);
}

void png_file_free(struct png_file *png)
{
	free(png->stream.data);
	free(png->chunk.data);
}
