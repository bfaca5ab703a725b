// SPDX-License-Identifier: MIT
/*
 * Netpbm's PBM, PGM and PPM, and PFM: a few numbers, and then the samples. FFmpeg
 * would round them otherwise than Pillow does, and read past a picture's end.
 */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/failure.h"
#include "files/format.h"

#define MAX_WORD 32
#define PIXELS "its pixels"
#define BOTTOM_TO_TOP 4

/* @top is the value of white. In a PBM, @bits, 1 is black. */
struct header {
	bool text;
	bool bits;
	uint64_t top;
};

/* The next byte that is in no comment. */
static int next_byte(FILE *file)
{
	int byte = getc_unlocked(file);

	if (byte == '#')
		do
			byte = getc_unlocked(file);
		while (byte != EOF && byte != '\n' && byte != '\r');
	return byte;
}

/* Reads a word of at most @most bytes, and the space that ends a shorter one. */
static int read_word(FILE *file, char word[MAX_WORD], size_t most)
{
	size_t size = 0;
	int byte;

	while (size < most && (byte = next_byte(file)) != EOF) {
		if (!isspace(byte))
			word[size++] = byte;
		else if (size)
			break;
	}
	word[size] = '\0';
	if (ferror(file))
		return fail_errno();
	return size ? 0 : fail("truncated: the file ends before a number");
}

static int read_number(FILE *file, size_t digits, uint64_t *number)
{
	char word[MAX_WORD], *end;

	if (read_word(file, word, digits))
		return FAILED;
	*number = strtoull(word, &end, 10);
	if (!isdigit((unsigned char)*word) || *end)
		return fail("malformed: \"%s\" is not a number", word);
	return 0;
}

static void store(const struct header *header, uint8_t *row, size_t i,
		  uint16_t sample)
{
	if (header->top > UINT8_MAX)
		memcpy(row + i * sizeof(sample), &sample, sizeof(sample));
	else
		row[i] = sample;
}

static int read_text_row(FILE *file, const struct header *header, uint8_t *row,
			 size_t count)
{
	for (size_t i = 0; i < count; i++) {
		uint64_t sample;

		if (read_number(file, header->bits ? 1 : MAX_WORD - 1, &sample))
			return FAILED;
		if (sample > header->top)
			return fail("malformed: a sample is above the maximum");
		store(header, row, i, sample ^ header->bits);
	}
	return 0;
}

static int read_row(FILE *file, const struct header *header, uint8_t *row,
		    const struct shape *shape)
{
	size_t count = shape->width * shape->channels;

	if (header->text)
		return read_text_row(file, header, row, count);
	if (!header->bits)
		return read_exactly(file, row, shape_row_bytes(shape), PIXELS);

	if (read_exactly(file, row, howmany(count, CHAR_BIT), PIXELS))
		return FAILED;
	while (count--)
		row[count] =
			!(row[count / CHAR_BIT] & 0x80 >> count % CHAR_BIT);
	return 0;
}

static int read_rows(const struct source *source, const struct header *header,
		     struct tensor *tensor)
{
	const struct shape *shape = &tensor->shape;

	if (shape_check(shape, source->limits))
		return FAILED;
	for (size_t y = 0, size = shape_row_bytes(shape); y < shape->height;
	     y++)
		if (tensor_reserve(tensor, (y + 1) * size) ||
		    read_row(source->file, header, tensor->data + y * size,
			     shape))
			return FAILED;
	return 0;
}

/* Makes the file's white the largest value of the type. */
static void stretch(const struct header *header, struct tensor *tensor)
{
	bool wide = header->top > UINT8_MAX;
	size_t count = shape_bytes(&tensor->shape) >> wide;
	unsigned int white = wide ? UINT16_MAX : UINT8_MAX;

	for (size_t i = 0; header->top != white && i < count; i++) {
		double sample = wide ? ((uint16_t *)tensor->data)[i] :
				       tensor->data[i];

		store(header, tensor->data, i,
		      MIN(lrint(sample / header->top * white), (long)white));
	}
}

/* The sign of the third number gives the byte order. */
static int read_floats(const struct source *source, struct tensor *tensor)
{
	char scale[MAX_WORD];

	tensor->shape.type = TINYCV_TYPE_F32;
	if (read_word(source->file, scale, MAX_WORD - 1))
		return FAILED;
	if (!isnormal(strtod(scale, NULL)))
		return fail("malformed: \"%s\" is not a scale", scale);
	if (read_rows(source, &(struct header){}, tensor))
		return FAILED;
	if (*scale != '-')
		tensor_swap_bytes(tensor);
	return turn_upright(tensor, BOTTOM_TO_TOP);
}

static int read_pnm(struct source *source, struct tensor *tensor)
{
	struct header header = { .top = 1 };
	struct shape *shape = &tensor->shape;
	FILE *file = source->file;
	char kind;

	if (read_magic(file, "P", 1, "Netpbm") ||
	    read_exactly(file, &kind, 1, "its header"))
		return FAILED;
	if (!kind || !strchr("123456fF", kind))
		return fail("not in the Netpbm format");

	*shape = shape_of_image(0, 0, strchr("36F", kind) ? RGB_CHANNELS : 1,
				TINYCV_TYPE_U8);
	if (read_number(file, MAX_WORD - 1, &shape->width) ||
	    read_number(file, MAX_WORD - 1, &shape->height))
		return FAILED;
	if (strchr("fF", kind))
		return read_floats(source, tensor);

	header.text = strchr("123", kind);
	header.bits = strchr("14", kind);
	if (!header.bits && read_number(file, MAX_WORD - 1, &header.top))
		return FAILED;
	if (!header.top || header.top > UINT16_MAX)
		return fail("malformed: the maximum is not in 1..65535");
	if (header.top > UINT8_MAX)
		shape->type = TINYCV_TYPE_U16;

	if (read_rows(source, &header, tensor))
		return FAILED;
	if (!header.text && header.top > UINT8_MAX)
		tensor_swap_bytes(tensor);
	if (!source->wants_indices)
		stretch(&header, tensor);
	return 0;
}

const struct format pnm_format = {
	.first_byte = 'P',
	.read = read_pnm,
};
