// SPDX-License-Identifier: MIT
/*
 * The command's readers, its use of EXIF and its option parser. The first byte
 * chooses among them, and a file's own signature chooses its reader. Whatever is
 * read must also survive being written and read again.
 */
#include <endian.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <zlib.h>

#include "common/failure.h"
#include "files/input.h"
#include "fuzzer.h"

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
	struct source source = {
		.file = fmemopen((void *)data, size, "r"),
		.limits = &limits,
	};
	int err;

	require(source.file);
	err = checked(format->read(&source, tensor));
	if (source.state)
		format->close(&source);
	fclose(source.file);
	return err;
}

static void round_trip(const struct format *format, struct tensor *tensor)
{
	size_t size = shape_bytes(&tensor->shape), written;
	struct tensor copy = { .shape = tensor->shape }, again = {};
	char *bytes;
	FILE *file = open_memstream(&bytes, &written);

	if (!file || tensor_reserve(&copy, size) || !copy.data)
		abort();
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

static void read_frames(struct input *input, struct tensor *tensor)
{
	int got;

	require(!shape_check(&tensor->shape, &limits));
	require(input->frames.bytes ||
		tensor->room >= shape_bytes(&tensor->shape));

	if (input->format->write && !input->series.source.layout)
		round_trip(input->format, tensor);
	do {
		require(!tensor_reserve(tensor, input->frames.bytes));
		got = input_next(input, tensor);
	} while (got > 0);
	checked(got);
}

/* @wishes chooses the command line. */
static void fuzz_file(uint8_t wishes, const uint8_t *data, size_t size)
{
	static const char *const options[][3] = {
		{ "orient", "--quiet" },
		{ "orient", "--indices" },
		{ "orient", "--skip-broken" },
		{ "orient", "--page=2" },
		{ "orient", "--layout=chw" },
		{ "orient", "--layout=nhw" },
		{ "letterbox", "--size=1" },
		{ "resize", "--size=2", "--fast-decode" },
		{ "blur", "--kernel=1" },
	};
	const char *const *chosen = options[wishes % ARRAY_SIZE(options)];
	char path[sizeof("/proc/self/fd/2147483647")];
	char out[] = "-", *words[] = { (char *)chosen[0], path, out,
				       (char *)chosen[1], (char *)chosen[2] };
	struct request request;
	struct input input = { .limits = &limits };
	int fd = memfd_create("input", 0);
	struct tensor tensor = {};

	require(fd >= 0 && write(fd, data, size) == (ssize_t)size);
	sprintf(path, "/proc/self/fd/%d", fd);
	require(!parse_request(ARRAY_SIZE(words) - !chosen[2], words,
			       &request));
	if (!checked(input_open(&input, &request, &tensor)))
		read_frames(&input, &tensor);

	tensor_free(&tensor);
	input_close(&input);
	tinycv_recipe_destroy(request.recipe);
	close(fd);
}

/* With the checksums put right, or no change would get past them. */
static void fuzz_png(uint8_t wishes, const uint8_t *data, size_t size)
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
	fuzz_file(wishes, copy, size);
	free(copy);
}

/* Any orientation only moves the pixels. */
static void fuzz_exif(const uint8_t *data, size_t size)
{
	struct tensor tensor = {
		.shape = shape_of_image(5, 2, RGB_CHANNELS, TINYCV_TYPE_U8),
	};
	size_t bytes = shape_bytes(&tensor.shape);
	uint32_t seen = 0, orientation;

	require(!tensor_reserve(&tensor, bytes));
	for (size_t i = 0; i < bytes; i++)
		tensor.data[i] = i;

	require(!exif_number(data, size, TAG_ORIENTATION, &orientation));
	require(!turn_upright(&tensor,
			      orientation ?: xmp_orientation(data, size)));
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
	require(request.command <= COMMAND_JOB);
	tinycv_recipe_destroy(request.recipe);

	while (count)
		free(words[--count]);
	free(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size < 2)
		return 0;

	failure_set("%s", "");
	mute_warnings(true);
	if (data[0] == 'e')
		fuzz_exif(data + 1, size - 1);
	else if (data[0] == 'o')
		fuzz_options(data + 1, size - 1);
	else if (data[1] == png_format.first_byte)
		fuzz_png(data[0], data + 1, size - 1);
	else
		fuzz_file(data[0], data + 1, size - 1);
	return 0;
}
