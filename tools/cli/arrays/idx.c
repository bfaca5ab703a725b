// SPDX-License-Identifier: MIT
/* IDX: two zero bytes, a type code, the rank, then sizes and data big-endian. */
#include <endian.h>

#include "common/failure.h"
#include "files/format.h"

#define CODE_F64 0x0e

/* Zero where the format has no code for the type. */
static const uint8_t codes[] = {
	[TINYCV_TYPE_U8] = 0x08,  [TINYCV_TYPE_S8] = 0x09,
	[TINYCV_TYPE_S16] = 0x0b, [TINYCV_TYPE_S32] = 0x0c,
	[TINYCV_TYPE_F32] = 0x0d,
};

struct header {
	uint8_t code;
	uint8_t rank;
};

static const uint8_t magic[2];

static int parse_code(uint8_t code, struct stored *stored)
{
	*stored = (struct stored){ 'f', sizeof(double), true };
	if (code == CODE_F64)
		return 0;

	for (int type = 0; code && type < (int)ARRAY_SIZE(codes); type++) {
		if (codes[type] == code) {
			stored->kind = tinycv_describe_type(type).kind;
			stored->size = tinycv_describe_type(type).size;
			return 0;
		}
	}
	return fail("unsupported element type 0x%02x", code);
}

static int read_shape(const struct source *source, struct stored *stored,
		      struct shape *shape)
{
	uint64_t dims[MAX_RANK] = { 1, 1, 1, 1 };
	uint32_t sizes[MAX_RANK];
	FILE *file = source->file;
	struct header header;
	bool batch;

	if (read_magic(file, magic, sizeof(magic), "IDX") ||
	    read_exactly(file, &header, sizeof(header), "its header") ||
	    parse_code(header.code, stored))
		return FAILED;
	if (!header.rank || header.rank > MAX_RANK)
		return fail("unsupported: %u dimensions, not 1 to %u",
			    header.rank, MAX_RANK);

	if (read_exactly(file, sizes, header.rank * sizeof(*sizes),
			 "its header"))
		return FAILED;
	for (unsigned int i = 0; i < header.rank; i++)
		dims[i] = be32toh(sizes[i]);

	/* Three dimensions are a batch, which a .npy file gets as NxHxWx1. */
	batch = header.rank == 3 && source->layout == LAYOUT_DEFAULT;
	if (shape_of_dims(dims, header.rank, array_type(source, stored),
			  batch ? LAYOUT_NHW : source->layout, shape))
		return FAILED;
	if (batch)
		shape->axes &= ~AXIS_NO_CHANNEL;
	return 0;
}

static int idx_read(struct source *source, struct tensor *tensor)
{
	struct stored stored = {};

	return read_shape(source, &stored, &tensor->shape) ?:
		       array_read(source, &stored, tensor);
}

static int idx_holds(const struct shape *shape)
{
	if (shape->type >= ARRAY_SIZE(codes) || !codes[shape->type])
		return fail("IDX holds no %s elements: use .npy",
			    tinycv_describe_type(shape->type).name);
	return 0;
}

static unsigned int idx_dims(struct shape shape, uint64_t dims[MAX_OUT_RANK])
{
	unsigned int rank;

	/* HxWxC would be read back as a batch; planes really are one. */
	if (shape.channels > 1 || shape.axes & AXIS_CHANNEL) {
		if (!shape.planar)
			shape.axes |= AXIS_BATCH;
		return shape_dims(&shape, dims);
	}

	rank = shape_dims(&shape, dims);
	return rank == MAX_RANK ? 3 : rank;
}

static int idx_write(FILE *file, struct tensor *tensor)
{
	uint64_t dims[MAX_OUT_RANK];
	uint32_t sizes[MAX_RANK];
	struct header header = {
		.code = codes[tensor->shape.type],
		.rank = idx_dims(tensor->shape, dims),
	};

	for (unsigned int i = 0; i < header.rank; i++)
		sizes[i] = htobe32(dims[i]);
	tensor_swap_bytes(tensor);

	if (write_exactly(file, magic, sizeof(magic)) ||
	    write_exactly(file, &header, sizeof(header)) ||
	    write_exactly(file, sizes, header.rank * sizeof(*sizes)) ||
	    write_exactly(file, tensor->data, shape_bytes(&tensor->shape)))
		return FAILED;
	return 0;
}

const struct format idx_format = {
	.array = true,
	.read = idx_read,
	.holds = idx_holds,
	.write = idx_write,
};
