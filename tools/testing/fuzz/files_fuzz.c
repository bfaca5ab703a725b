// SPDX-License-Identifier: MIT
/*
 * The command's readers, its use of EXIF and its option parser. The first byte
 * chooses one. Whatever is read must also survive being written and read again.
 */
#include <endian.h>
#include <stdlib.h>

#include <zlib.h>

#include "failure.h"
#include "format.h"
#include "fuzzer.h"
#include "request.h"

#define MAX_WORDS 32
#define PNG_SIGNATURE 8
/* A chunk has a length, a name, its data and a checksum. */
#define PNG_WORD sizeof(uint32_t)

/* Small, so that an input takes microseconds. */
static const struct tinycv_limits limits = {
	.size = 256,
	.channels = 16,
	.batch = 16,
	.buffer_bytes = 1 << 16,
};

static void require(bool condition)
{
	if (!condition)
		abort();
}

/* A failure has to say why. */
static int checked(int err)
{
	require(!err ||
		((err == FAILED || err == MISUSED) && *failure_message()));
	return err;
}

static int read_memory(const struct format *format, const void *data,
		       size_t size, struct tensor *tensor)
{
	FILE *file = fmemopen((void *)data, size, "r");
	int err;

	require(file);
	err = checked(format->read(file, &limits, tensor));
	fclose(file);
	return err;
}

static void round_trip(const struct format *format, struct tensor *tensor)
{
	size_t size = shape_bytes(&tensor->shape), written;
	struct tensor copy = { .shape = tensor->shape }, again = {};
	char *bytes;
	FILE *file = open_memstream(&bytes, &written);

	require(file && !tensor_reserve(&copy, size));
	memcpy(copy.data, tensor->data, size);
	require(!format->holds || !format->holds(&copy.shape));
	require(!format->write(file, &copy) && !fclose(file));

	require(!read_memory(format, bytes, written, &again));
	require(!memcmp(&again.shape, &tensor->shape,
			offsetof(struct shape, planar)));
	require(format == &jpeg_format ||
		!memcmp(again.data, tensor->data, size));

	free(bytes);
	tensor_free(&copy);
	tensor_free(&again);
}

static void fuzz_file(const struct format *format, const uint8_t *data,
		      size_t size)
{
	struct tensor tensor = {};

	if (!read_memory(format, data, size, &tensor))
		round_trip(format, &tensor);
	tensor_free(&tensor);
}

/* With the checksums put right, or no change would get past them. */
static void fuzz_png(const uint8_t *data, size_t size)
{
	uint8_t *copy = malloc(size);
	uint32_t length, sum;

	require(copy);
	memcpy(copy, data, size);
	for (size_t at = PNG_SIGNATURE; at + 3 * PNG_WORD <= size;
	     at += 3 * PNG_WORD + length) {
		memcpy(&length, copy + at, PNG_WORD);
		length = be32toh(length);
		if (length > size - at - 3 * PNG_WORD)
			break;
		sum = htobe32(crc32(0, copy + at + PNG_WORD,
				    PNG_WORD + length));
		memcpy(copy + at + 2 * PNG_WORD + length, &sum, PNG_WORD);
	}
	fuzz_file(&png_format, copy, size);
	free(copy);
}

/* Any orientation only moves the pixels. */
static void fuzz_exif(const uint8_t *data, size_t size)
{
	struct tensor tensor = {
		.shape = shape_of_image(5, 2, RGB_CHANNELS, TINYCV_TYPE_U8),
	};
	size_t bytes = shape_bytes(&tensor.shape);
	uint32_t seen = 0;

	require(!tensor_reserve(&tensor, bytes));
	for (size_t i = 0; i < bytes; i++)
		tensor.data[i] = i;

	require(!exif_apply(data, size, &tensor));
	require(shape_bytes(&tensor.shape) == bytes);
	for (size_t i = 0; i < bytes; i++)
		seen |= 1U << tensor.data[i];
	require(seen == (1U << bytes) - 1);
	tensor_free(&tensor);
}

/* Each word has memory of its own, so that reading past it is noticed. */
static void fuzz_options(const uint8_t *data, size_t size)
{
	char *line = strndup((const char *)data, size), *rest = line;
	char *words[MAX_WORDS];
	struct request request;
	int count = 0;

	while (rest && count < MAX_WORDS)
		words[count++] = strdup(strsep(&rest, " "));
	checked(parse_request(count, words, &request));
	require(request.command <= COMMAND_COUNT);

	while (count)
		free(words[--count]);
	free(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size < 2)
		return 0;

	failure_set("%s", "");
	switch (data[0]) {
	case 'n':
		fuzz_file(&npy_format, data + 1, size - 1);
		break;
	case 'i':
		fuzz_file(&idx_format, data + 1, size - 1);
		break;
	case 'p':
		fuzz_png(data + 1, size - 1);
		break;
	case 'j':
		fuzz_file(&jpeg_format, data + 1, size - 1);
		break;
	case 'e':
		fuzz_exif(data + 1, size - 1);
		break;
	default:
		fuzz_options(data + 1, size - 1);
	}
	return 0;
}
