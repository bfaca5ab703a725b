// SPDX-License-Identifier: MIT
/*
 * An array in a gzip file, or in NumPy's .npz, which is a ZIP archive.
 *
 * The array's reader gets a stream that inflates on demand. It checks the size
 * in the array's header first and stops at the first byte too many, so what an
 * archive would inflate to costs nothing.
 */
#include <endian.h>
#include <limits.h>
#include <sys/param.h>

#include <zlib.h>

#include "common/failure.h"
#include "files/format.h"

#define BLOCK_SIZE 32768
/* Added to zlib's window bits, this asks for gzip's wrapper. */
#define GZIP_WRAPPER 16

#define MEMBER_MAGIC "PK\3\4"
#define DIRECTORY_MAGIC "PK\1\2"
#define MAGIC_SIZE (sizeof(MEMBER_MAGIC) - 1)
#define FLAG_ENCRYPTED 0x1
#define FLAG_SIZES_FOLLOW 0x8
#define ZIP64_ID 1

enum packing {
	PACKING_STORED,
	PACKING_DEFLATE,
	PACKING_GZIP,
};

/*
 * Packed bytes, which start where the source's file stands.
 * @size: How many they are. gzip takes the rest of the file.
 * @crc: Of the unpacked bytes. gzip has its own.
 */
struct member {
	enum packing packing;
	uint64_t size;
	uint32_t crc;
};

/*
 * What lies behind the stream.
 * @member: What is unpacked. Its size counts down.
 * @zlib: Its input is the unused part of @block, even for a stored member.
 * @crc: Of the bytes so far.
 * @ended: The end has been reached and checked.
 * @fault: Why the archive is bad, which the stream cannot tell its reader.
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

/* Reads the .npy or IDX file that @member holds. */
static int unpack_array(const struct source *source,
			const struct member *member, struct tensor *tensor)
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

struct zip_header {
	uint16_t version;
	uint16_t flags;
	uint16_t method;
	uint32_t time;
	uint32_t crc;
	uint32_t packed_size;
	uint32_t size;
	uint16_t name_length;
	uint16_t extra_length;
} __attribute__((packed));

struct zip64_field {
	uint16_t id;
	uint16_t length;
	uint64_t size;
	uint64_t packed_size;
} __attribute__((packed));

static int find_large_size(const uint8_t *extra, size_t length, uint64_t *size)
{
	struct zip64_field field;

	for (size_t at = 0; at + sizeof(field) <= length;
	     at += offsetof(struct zip64_field, size) + le16toh(field.length)) {
		memcpy(&field, extra + at, sizeof(field));
		if (le16toh(field.id) == ZIP64_ID) {
			*size = le64toh(field.packed_size);
			return 0;
		}
	}
	return fail("bad archive: the array has no size");
}

static int read_header(FILE *file, struct member *member)
{
	uint8_t text[UINT16_MAX];
	struct zip_header header;
	unsigned int method;

	if (read_magic(file, MEMBER_MAGIC, MAGIC_SIZE, "NPZ") ||
	    read_exactly(file, &header, sizeof(header), "its header") ||
	    read_exactly(file, text, le16toh(header.name_length), "a name") ||
	    read_exactly(file, text, le16toh(header.extra_length), "a header"))
		return FAILED;

	method = le16toh(header.method);
	if (le16toh(header.flags) & FLAG_ENCRYPTED)
		return fail("unsupported: the archive is encrypted");
	if (le16toh(header.flags) & FLAG_SIZES_FOLLOW)
		return fail("unsupported: an archive written to a pipe");
	if (method && method != Z_DEFLATED)
		return fail("unsupported compression method %u", method);

	member->packing = method ? PACKING_DEFLATE : PACKING_STORED;
	member->crc = le32toh(header.crc);
	member->size = le32toh(header.packed_size);
	if (member->size < UINT32_MAX)
		return 0;
	return find_large_size(text, le16toh(header.extra_length),
			       &member->size);
}

/*
 * The archive is read from the front, so it may come through a pipe. What follows
 * the first array tells if it is alone.
 */
static int npz_read(struct source *source, struct tensor *tensor)
{
	struct member member;
	char next[MAGIC_SIZE];

	if (read_header(source->file, &member) ||
	    unpack_array(source, &member, tensor) ||
	    read_exactly(source->file, next, sizeof(next), "its directory"))
		return FAILED;

	if (!memcmp(next, MEMBER_MAGIC, MAGIC_SIZE))
		return fail("it holds more than one array; save one as .npy");
	if (memcmp(next, DIRECTORY_MAGIC, MAGIC_SIZE) != 0)
		return fail("bad archive: no directory follows the array");
	return 0;
}

const struct format npz_format = {
	.array = true,
	.read = npz_read,
};
