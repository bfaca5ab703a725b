// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bytes.h"
#include "failure.h"

#define MAX_MAGIC 16
#define COPY_STEP 65536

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

int peek(FILE *file, uint8_t head[MAX_PEEK])
{
	size_t got = 0;
	int byte;

	while (got < MAX_PEEK && (byte = getc(file)) != EOF)
		head[got++] = byte;
	if (ferror(file))
		return fail_errno();
	for (size_t i = got; i; i--)
		if (ungetc(head[i - 1], file) == EOF)
			return fail("out of memory");
	return got;
}

bool at_end(FILE *file)
{
	ungetc(getc(file), file);
	return feof(file);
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
		return fail("not in the %s format", name);
	if (got < size)
		return fail("truncated: the file ends in its signature");
	return 0;
}

static int make_room(struct bytes *bytes, size_t more)
{
	size_t room = MAX(bytes->size + more, bytes->room + bytes->room / 2);
	uint8_t *data;

	if (bytes->size + more <= bytes->room)
		return 0;
	data = realloc(bytes->data, room);
	if (!data)
		return fail("out of memory for the file");
	bytes->data = data;
	bytes->room = room;
	return 0;
}

int bytes_add(struct bytes *bytes, const void *from, size_t size)
{
	if (!size)
		return 0;
	if (make_room(bytes, size))
		return FAILED;
	memcpy(bytes->data + bytes->size, from, size);
	bytes->size += size;
	return 0;
}

int bytes_read(struct bytes *bytes, FILE *file, uint64_t size, const char *part)
{
	while (size) {
		size_t step = MIN(size, COPY_STEP);

		if (make_room(bytes, step) ||
		    read_exactly(file, bytes->data + bytes->size, step, part))
			return FAILED;
		bytes->size += step;
		size -= step;
	}
	return 0;
}

int bytes_read_rest(struct bytes *bytes, FILE *file, uint64_t limit)
{
	while (!feof(file)) {
		if (make_room(bytes, COPY_STEP))
			return FAILED;
		bytes->size +=
			fread(bytes->data + bytes->size, 1, COPY_STEP, file);
		if (ferror(file))
			return fail_errno();
		if (bytes->size > limit)
			return fail("too large: more than %" PRIu64 " bytes",
				    limit);
	}
	return 0;
}

static int copy_rest(FILE *file, int fd, uint64_t limit)
{
	char block[COPY_STEP];
	uint64_t done = 0;
	size_t got;

	while ((got = fread(block, 1, sizeof(block), file))) {
		if (done + got > limit)
			return fail("too large: more than %" PRIu64 " bytes",
				    limit);
		if (pwrite(fd, block, got, done) != (ssize_t)got)
			return fail("out of memory for a copy of the file");
		done += got;
	}
	return ferror(file) ? fail_errno() : 0;
}

static int open_copy(FILE *file, uint64_t limit)
{
	int fd = memfd_create("tinycv", MFD_CLOEXEC);

	if (fd < 0)
		return fail_errno();
	if (copy_rest(file, fd, limit)) {
		close(fd);
		return FAILED;
	}
	return fd;
}

int open_seekable(FILE *file, uint64_t limit)
{
	int fd;

	if (bytes_left(file) == UINT64_MAX || ftello(file))
		return open_copy(file, limit);
	if (lseek(fileno(file), 0, SEEK_SET) < 0)
		return fail_errno();
	fd = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
	return fd < 0 ? fail_errno() : fd;
}

int write_exactly(FILE *file, const void *from, size_t size)
{
	return fwrite(from, 1, size, file) == size ? 0 : fail_errno();
}
