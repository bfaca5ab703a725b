// SPDX-License-Identifier: MIT
/*
 * The array's reader gets a stream that inflates on demand. It checks the size
 * in the array's header first and stops at the first byte too many, so what an
 * archive would inflate to costs nothing.
 */
#include <limits.h>
#include <sys/param.h>

#include <zlib.h>

#include "failure.h"
#include "unpack.h"

#define BLOCK_SIZE 32768
/* Added to zlib's window bits, this asks for gzip's wrapper. */
#define GZIP_WRAPPER 16

/**
 * struct unpacker - What lies behind the stream
 * @file: The archive.
 * @member: What is unpacked. Its size counts down.
 * @zlib: Its input is the unused part of @block, even for a stored member.
 * @crc: Of the bytes so far.
 * @ended: The end has been reached and checked.
 * @fault: Why the archive is bad, which the stream cannot tell its reader.
 * @block: Packed bytes.
 */
struct unpacker {
	FILE *file;
	struct member member;
	z_stream zlib;
	uint32_t crc;
	bool ended;
	const char *fault;
	uint8_t block[BLOCK_SIZE];
};

/* Returns whether there is any input. */
static bool refill(struct unpacker *unpacker)
{
	z_stream *zlib = &unpacker->zlib;

	if (!zlib->avail_in) {
		zlib->next_in = unpacker->block;
		zlib->avail_in = fread(unpacker->block, 1,
				       MIN(unpacker->member.size, BLOCK_SIZE),
				       unpacker->file);
		unpacker->member.size -= zlib->avail_in;
	}
	return zlib->avail_in;
}

/* As inflate(), for a member that is only stored. */
static int copy(struct unpacker *unpacker)
{
	z_stream *zlib = &unpacker->zlib;
	unsigned int size = MIN(zlib->avail_in, zlib->avail_out);

	if (!size)
		return unpacker->member.size ? Z_BUF_ERROR : Z_STREAM_END;
	memcpy(zlib->next_out, zlib->next_in, size);
	zlib->next_in += size;
	zlib->avail_in -= size;
	zlib->next_out += size;
	zlib->avail_out -= size;
	return Z_OK;
}

static void step(struct unpacker *unpacker)
{
	enum packing packing = unpacker->member.packing;
	int status;

	refill(unpacker);
	status = packing == PACKING_STORED ?
			 copy(unpacker) :
			 inflate(&unpacker->zlib, Z_NO_FLUSH);

	/* gzip files may be joined end to end. */
	if (status == Z_STREAM_END && packing == PACKING_GZIP &&
	    refill(unpacker))
		status = inflateReset(&unpacker->zlib);

	if (status == Z_STREAM_END)
		unpacker->ended = true;
	else if (status == Z_BUF_ERROR)
		unpacker->fault = "it is truncated";
	else if (status != Z_OK)
		unpacker->fault = unpacker->zlib.msg ?: zError(status);
}

static ssize_t on_read(void *cookie, char *to, size_t size)
{
	struct unpacker *unpacker = cookie;
	z_stream *zlib = &unpacker->zlib;

	size = MIN(size, INT_MAX);
	zlib->next_out = (uint8_t *)to;
	zlib->avail_out = size;
	while (zlib->avail_out && !unpacker->ended && !unpacker->fault)
		step(unpacker);
	size -= zlib->avail_out;

	if (unpacker->member.packing != PACKING_GZIP) {
		unpacker->crc = crc32(unpacker->crc, (uint8_t *)to, size);
		if (unpacker->ended && unpacker->crc != unpacker->member.crc)
			unpacker->fault = "incorrect data check";
	}
	return size;
}

static int read_inner(struct source *inner, struct tensor *tensor)
{
	const struct format *format;

	if (format_of_content(inner->file, &format) ||
	    (format != &npy_format && format != &idx_format))
		return fail("unsupported: the archive holds no .npy or IDX");
	return format->read(inner, tensor);
}

int unpack_array(const struct source *source, const struct member *member,
		 struct tensor *tensor)
{
	struct unpacker unpacker = { .file = source->file, .member = *member };
	cookie_io_functions_t functions = { .read = on_read };
	struct source inner = *source;
	int err;

	if (inflateInit2(&unpacker.zlib, member->packing == PACKING_GZIP ?
						 MAX_WBITS + GZIP_WRAPPER :
						 -MAX_WBITS))
		return fail("out of memory");

	inner.inflated = member->packing != PACKING_STORED;
	inner.file = fopencookie(&unpacker, "r", functions);
	err = inner.file ? read_inner(&inner, tensor) : fail_errno();
	if (ferror(source->file))
		err = fail_errno();
	else if (unpacker.fault)
		err = fail("bad archive: %s", unpacker.fault);

	if (inner.file)
		fclose(inner.file);
	inflateEnd(&unpacker.zlib);
	return err;
}

static int gzip_read(struct source *source, struct tensor *tensor)
{
	const struct member all = { PACKING_GZIP, UINT64_MAX, 0 };

	return unpack_array(source, &all, tensor);
}

const struct format gzip_format = {
	.array = true,
	.read = gzip_read,
};
