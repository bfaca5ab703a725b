// SPDX-License-Identifier: MIT
/* IDX: two zero bytes, a type code, the rank, then sizes and data big-endian. */
#include <endian.h>

#include "failure.h"
#include "format.h"

#define CODE_F64 0x0e

/* Zero where the format has no code for the type. */
static const uint8_t codes[TYPE_COUNT] = {
	[TINYCV_TYPE_U8] = 0x08,  [TINYCV_TYPE_S8] = 0x09,
	[TINYCV_TYPE_S16] = 0x0b, [TINYCV_TYPE_S32] = 0x0c,
	[TINYCV_TYPE_F32] = 0x0d,
};

struct layout {
	uint8_t code;
	uint8_t rank;
};

static const uint8_t magic[2];

static int type_of(uint8_t code)
{
	for (int type = 0; code && type < TYPE_COUNT; type++)
		if (codes[type] == code)
			return type;
	if (code == CODE_F64)
		return fail("unsupported element type float64");
	return fail("unsupported element type 0x%02x", code);
}

static int read_shape(FILE *file, struct shape *shape)
{
	uint64_t dims[MAX_RANK] = { 1, 1, 1, 1 };
	uint32_t sizes[MAX_RANK];
	struct layout layout;
	int type, err;

	if (read_magic(file, magic, sizeof(magic), "IDX") ||
	    read_exactly(file, &layout, sizeof(layout), "its header"))
		return FAILED;

	type = type_of(layout.code);
	if (type < 0)
		return type;
	if (!layout.rank || layout.rank > MAX_RANK)
		return fail("unsupported: %u dimensions, not 1 to %u",
			    layout.rank, MAX_RANK);

	err = read_exactly(file, sizes, layout.rank * sizeof(*sizes),
			   "its header");
	if (err)
		return err;
	for (unsigned int i = 0; i < layout.rank; i++)
		dims[i] = be32toh(sizes[i]);

	/* Three dimensions are a batch with no channel axis. */
	*shape = shape_of_dims(dims, layout.rank == 3 ? MAX_RANK : layout.rank,
			       type);
	if (layout.rank == 3)
		shape->axes &= ~AXIS_CHANNEL;
	return 0;
}

static int idx_read(FILE *file, const struct tinycv_limits *limits,
		    struct tensor *tensor)
{
	if (read_shape(file, &tensor->shape) ||
	    read_elements(file, limits, tensor))
		return FAILED;
	tensor_swap_bytes(tensor);
	return 0;
}

static int idx_holds(const struct shape *shape)
{
	if (!codes[shape->type])
		return fail("IDX holds no %s elements: use .npy",
			    types[shape->type].name);
	return 0;
}

static unsigned int idx_dims(struct shape shape, uint64_t dims[MAX_RANK])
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
	uint64_t dims[MAX_RANK];
	uint32_t sizes[MAX_RANK];
	struct layout layout = {
		.code = codes[tensor->shape.type],
		.rank = idx_dims(tensor->shape, dims),
	};

	for (unsigned int i = 0; i < layout.rank; i++)
		sizes[i] = htobe32(dims[i]);
	tensor_swap_bytes(tensor);

	if (write_exactly(file, magic, sizeof(magic)) ||
	    write_exactly(file, &layout, sizeof(layout)) ||
	    write_exactly(file, sizes, layout.rank * sizeof(*sizes)) ||
	    write_exactly(file, tensor->data, shape_bytes(&tensor->shape)))
		return FAILED;
	return 0;
}

const struct format idx_format = {
	.read = idx_read,
	.holds = idx_holds,
	.write = idx_write,
};
