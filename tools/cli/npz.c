// SPDX-License-Identifier: MIT
/*
 * NumPy's .npz: a ZIP archive of .npy files. It is read from the front, so it
 * may come through a pipe, and what follows the first array tells if it is alone.
 */
#include <endian.h>
#include <zlib.h>

#include "failure.h"
#include "unpack.h"

#define MEMBER_MAGIC "PK\3\4"
#define DIRECTORY_MAGIC "PK\1\2"
#define MAGIC_SIZE (sizeof(MEMBER_MAGIC) - 1)
#define FLAG_ENCRYPTED 0x1
#define FLAG_SIZES_FOLLOW 0x8
#define ZIP64_ID 1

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
