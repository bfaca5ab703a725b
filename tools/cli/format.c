// SPDX-License-Identifier: MIT
#include <inttypes.h>
#include <strings.h>
#include <sys/param.h>
#include <sys/stat.h>

#include "failure.h"
#include "format.h"

#define MAX_MAGIC 8
#define READ_STEP ((size_t)1 << 20)

static const struct {
	const char *ending;
	const struct format *format;
} endings[] = {
	{ ".png", &png_format },
	{ ".jpg", &jpeg_format },
	{ ".jpeg", &jpeg_format },
	{ ".npy", &npy_format },
	{ ".idx", &idx_format },
	/* MNIST's own names. */
	{ "idx1-ubyte", &idx_format },
	{ "idx3-ubyte", &idx_format },
};

const struct format *format_of(const char *path)
{
	size_t length = strlen(path);

	for (size_t i = 0; i < ARRAY_SIZE(endings); i++) {
		size_t tail = strlen(endings[i].ending);

		if (length >= tail &&
		    !strcasecmp(path + length - tail, endings[i].ending))
			return endings[i].format;
	}
	return NULL;
}

uint64_t bytes_left(FILE *file)
{
	struct stat status;
	off_t position;

	if (fstat(fileno(file), &status) || !S_ISREG(status.st_mode))
		return UINT64_MAX;
	position = ftello(file);
	if (position < 0 || position > status.st_size)
		return UINT64_MAX;
	return status.st_size - position;
}

int read_exactly(FILE *file, void *to, size_t size, const char *part)
{
	if (fread(to, 1, size, file) == size)
		return 0;
	if (ferror(file))
		return fail_errno();
	return fail("truncated: the file ends in %s", part);
}

int read_magic(FILE *file, const void *magic, size_t size, const char *name)
{
	char found[MAX_MAGIC];
	size_t got = fread(found, 1, size, file);

	if (ferror(file))
		return fail_errno();
	if (!got)
		return fail("the file is empty");
	if (memcmp(found, magic, got) != 0)
		return fail("not in the %s format that its name implies", name);
	if (got < size)
		return fail("truncated: the file ends in its signature");
	return 0;
}

int read_elements(FILE *file, const struct tinycv_limits *limits,
		  struct tensor *tensor)
{
	uint64_t left = bytes_left(file);
	size_t size, step;
	int err;

	err = shape_check(&tensor->shape, limits);
	if (err)
		return err;

	size = shape_bytes(&tensor->shape);
	if (left < size)
		return fail("truncated: it has %" PRIu64 " of %zu data bytes",
			    left, size);

	for (size_t done = 0; done < size; done += step) {
		step = MIN(size - done, READ_STEP);
		if (tensor_reserve(tensor, done + step) ||
		    read_exactly(file, tensor->data + done, step, "its data"))
			return FAILED;
	}

	if (getc(file) != EOF)
		return fail("it has more than the %zu data bytes in its header",
			    size);
	return 0;
}

int write_exactly(FILE *file, const void *from, size_t size)
{
	return fwrite(from, 1, size, file) == size ? 0 : fail_errno();
}

int holds_picture(const struct shape *shape, const char *name)
{
	if (shape->batch > 1)
		return fail("%s holds one image, not a batch: use .npy", name);
	if (shape->planar)
		return fail("%s holds no planar image: use .npy", name);
	return 0;
}
