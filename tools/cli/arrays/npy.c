// SPDX-License-Identifier: MIT
/*
 * NumPy's .npy: a signature, a version, the length of the header, and the
 * header, which is a Python dictionary:
 *
 *	{'descr': '<f4', 'fortran_order': False, 'shape': (480, 640, 3), }
 */
#include <ctype.h>
#include <endian.h>
#include <limits.h>
#include <stdlib.h>

#include "common/failure.h"
#include "files/format.h"

#define MAGIC "\x93NUMPY"
#define MAGIC_SIZE (sizeof(MAGIC) - 1)
#define LAST_VERSION 3
/* NumPy's own default limit. */
#define MAX_HEADER 10000
#define MAX_WORD 32
/* What is written before the data: room for any shape, and a multiple of 64. */
#define PREAMBLE_SIZE 128
#define HEADER_FORMAT \
	"{'descr': '%c%c%u', 'fortran_order': False, 'shape': %s, }"

struct header {
	char descr[MAX_WORD];
	bool fortran;
	uint64_t dims[MAX_RANK];
	unsigned int rank;
};

static int bad_syntax(const char *text)
{
	if (!*text)
		return fail("malformed header: it ends early");
	return fail("malformed header at \"%.16s\"", text);
}

static bool skip(const char **text, const char *token)
{
	*text += strspn(*text, " \t\r\n");
	if (strncmp(*text, token, strlen(token)) != 0)
		return false;
	*text += strlen(token);
	return true;
}

static int expect(const char **text, const char *token)
{
	return skip(text, token) ? 0 : bad_syntax(*text);
}

/* After an item: 1 if another follows, 0 if @closer has ended the list. */
static int more_items(const char **text, const char *closer)
{
	if (skip(text, ","))
		return !skip(text, closer);
	return expect(text, closer);
}

static int parse_string(const char **text, char word[MAX_WORD])
{
	const char *end;

	if (!skip(text, "'") && !skip(text, "\""))
		return bad_syntax(*text);
	end = strchr(*text, (*text)[-1]);
	if (!end || end - *text >= MAX_WORD)
		return bad_syntax(*text);

	snprintf(word, MAX_WORD, "%.*s", (int)(end - *text), *text);
	*text = end + 1;
	return 0;
}

static int parse_descr(const char **text, struct header *header)
{
	if (skip(text, "["))
		return fail("unsupported element type: a structured array");
	return parse_string(text, header->descr);
}

static int parse_order(const char **text, struct header *header)
{
	header->fortran = skip(text, "True");
	return header->fortran ? 0 : expect(text, "False");
}

static int parse_shape(const char **text, struct header *header)
{
	int more;

	if (!skip(text, "("))
		return bad_syntax(*text);

	header->rank = 0;
	for (more = !skip(text, ")"); more > 0; more = more_items(text, ")")) {
		char *end;

		if (!isdigit((unsigned char)**text))
			return bad_syntax(*text);
		if (header->rank == MAX_RANK)
			return fail("unsupported: more than %u dimensions",
				    MAX_RANK);
		header->dims[header->rank++] = strtoull(*text, &end, 10);
		*text = end;
		/* Python 2 marked long integers. */
		skip(text, "L");
	}
	if (!more && !header->rank)
		return fail("unsupported: a scalar, which has no dimensions");
	return more;
}

static const struct {
	const char *name;
	int (*parse)(const char **text, struct header *header);
} keys[] = {
	{ "descr", parse_descr },
	{ "fortran_order", parse_order },
	{ "shape", parse_shape },
};

static int parse_item(const char **text, struct header *header, bool *seen)
{
	char key[MAX_WORD];
	int err = parse_string(text, key) ?: expect(text, ":");

	if (err)
		return err;
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		if (!strcmp(key, keys[i].name)) {
			seen[i] = true;
			return keys[i].parse(text, header);
		}
	}
	return fail("malformed header: unknown key '%s'", key);
}

static int parse_header(const char *text, struct header *header)
{
	bool seen[ARRAY_SIZE(keys)] = {};
	int more;

	if (!skip(&text, "{"))
		return bad_syntax(text);
	do {
		more = parse_item(&text, header, seen);
		if (!more)
			more = more_items(&text, "}");
	} while (more > 0);

	for (size_t i = 0; !more && i < ARRAY_SIZE(keys); i++)
		if (!seen[i])
			return fail("malformed header: no '%s'", keys[i].name);
	return more;
}

static int read_header(FILE *file, struct header *header)
{
	char text[MAX_HEADER + 1] = {};
	uint32_t length = 0;
	uint8_t version[2];
	int err;

	if (read_magic(file, MAGIC, MAGIC_SIZE, "NumPy") ||
	    read_exactly(file, version, sizeof(version), "its header"))
		return FAILED;
	if (!version[0] || version[0] > LAST_VERSION || version[1])
		return fail("unsupported .npy version %u.%u", version[0],
			    version[1]);

	err = read_exactly(file, &length,
			   version[0] == 1 ? sizeof(uint16_t) : sizeof(length),
			   "its header");
	if (err)
		return err;
	length = le32toh(length);
	if (length > MAX_HEADER)
		return fail("the header has %u bytes, and the limit is %u",
			    length, MAX_HEADER);

	err = read_exactly(file, text, length, "its header");
	return err ?: parse_header(text, header);
}

static int unsupported_type(const char *descr, char kind, unsigned long size)
{
	static const struct {
		const char *name;
		char kind;
		bool sized;
	} names[] = {
		{ "int", 'i', true },	  { "uint", 'u', true },
		{ "float", 'f', true },	  { "complex", 'c', true },
		{ "object", 'O', false }, { "string", 'U', false },
		{ "bytes", 'S', false },
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (names[i].kind == kind)
			return fail("unsupported element type %s%.0lu ('%s')",
				    names[i].name,
				    names[i].sized ? size * CHAR_BIT : 0,
				    descr);
	return fail("unsupported element type '%s'", descr);
}

static int type_of(const struct source *source, const char *descr,
		   struct stored *stored)
{
	const char *kind = descr + (*descr && strchr("<>|=", *descr));
	unsigned long size;
	char *end;
	int type;

	if (!*kind)
		return bad_syntax(descr);
	size = strtoul(kind + 1, &end, 10);

	*stored = (struct stored){ *kind, size, *descr == '>' };
	type = *end || size != stored->size ? -1 : array_type(source, stored);
	return type < 0 ? unsupported_type(descr, *kind, size) : type;
}

/* There the first dimension is the one whose neighbours lie side by side. */
static int from_fortran_order(struct tensor *tensor)
{
	const struct shape *shape = &tensor->shape;
	ptrdiff_t steps[MAX_RANK] = { 1 };

	steps[1] = shape->batch * (shape->planar ? shape->channels : 1);
	steps[2] = steps[1] * shape->height;
	steps[3] = shape->planar ? shape->batch : steps[2] * shape->width;
	return tensor_gather(tensor, 0, steps);
}

static int npy_read(struct source *source, struct tensor *tensor)
{
	struct header header = {};
	struct stored stored = {};
	int type;

	type = read_header(source->file, &header) ?:
		       type_of(source, header.descr, &stored);
	if (type < 0 || shape_of_dims(header.dims, header.rank, type,
				      source->layout, &tensor->shape))
		return FAILED;

	if (array_read(source, &stored, tensor))
		return FAILED;
	return header.fortran ? from_fortran_order(tensor) : 0;
}

static int npy_write_header(FILE *file, const struct shape *shape)
{
	struct tinycv_type_info type = tinycv_describe_type(shape->type);
	const uint8_t version[2] = { 1, 0 };
	uint16_t length;
	char text[PREAMBLE_SIZE - MAGIC_SIZE - sizeof(version) -
		  sizeof(length)];
	size_t used;

	/* A type that NumPy lacks is written as its bits. */
	if (type.kind == 'V')
		type.kind = 'u';
	used = snprintf(text, sizeof(text), HEADER_FORMAT,
			type.size == 1 ? '|' : '<', type.kind, type.size,
			dims_text(shape).text);
	memset(text + used, ' ', sizeof(text) - used);
	text[sizeof(text) - 1] = '\n';
	length = htole16(sizeof(text));

	if (write_exactly(file, MAGIC, MAGIC_SIZE) ||
	    write_exactly(file, version, sizeof(version)) ||
	    write_exactly(file, &length, sizeof(length)) ||
	    write_exactly(file, text, sizeof(text)))
		return FAILED;
	return 0;
}

static int npy_write(FILE *file, struct tensor *tensor)
{
	return npy_write_header(file, &tensor->shape) ?:
		       write_exactly(file, tensor->data,
				     shape_bytes(&tensor->shape));
}

const struct format npy_format = {
	.array = true,
	.read = npy_read,
	.write = npy_write,
	.write_header = npy_write_header,
};
