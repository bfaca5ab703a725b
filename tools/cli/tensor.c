// SPDX-License-Identifier: MIT
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "failure.h"
#include "tensor.h"

/*
 * A reader's pixels move to a buffer when one part in this many has arrived. By
 * then the header is credible, and the copy is still small.
 */
#define CREDIBLE_PARTS 64

const struct type_info types[TYPE_COUNT] = {
	[TINYCV_TYPE_U8] = { "u8", 1, 'u' },
	[TINYCV_TYPE_S8] = { "s8", 1, 'i' },
	[TINYCV_TYPE_U16] = { "u16", 2, 'u' },
	[TINYCV_TYPE_S16] = { "s16", 2, 'i' },
	[TINYCV_TYPE_U32] = { "u32", 4, 'u' },
	[TINYCV_TYPE_S32] = { "s32", 4, 'i' },
	[TINYCV_TYPE_F16] = { "f16", 2, 'f' },
	[TINYCV_TYPE_F32] = { "f32", 4, 'f' },
};

struct shape shape_of_image(uint64_t width, uint64_t height, uint64_t channels,
			    uint32_t type)
{
	return (struct shape){
		.batch = 1,
		.height = height,
		.width = width,
		.channels = channels,
		.type = type,
		.axes = AXIS_HEIGHT,
	};
}

struct shape shape_of_dims(const uint64_t *dims, unsigned int rank,
			   uint32_t type)
{
	struct shape shape = shape_of_image(1, 1, 1, type);

	shape.axes = 0;
	if (rank == MAX_RANK) {
		shape.batch = *dims++;
		shape.axes |= AXIS_BATCH;
	}
	if (rank >= 2) {
		shape.height = *dims++;
		shape.axes |= AXIS_HEIGHT;
	}
	shape.width = *dims++;
	if (rank >= 3) {
		shape.channels = *dims;
		shape.axes |= AXIS_CHANNEL;
	}
	return shape;
}

unsigned int shape_dims(const struct shape *shape, uint64_t dims[MAX_RANK])
{
	bool batch = shape->batch > 1 || shape->axes & AXIS_BATCH;
	bool channel = batch || shape->channels > 1 ||
		       shape->axes & AXIS_CHANNEL;
	unsigned int rank = 0;

	if (batch)
		dims[rank++] = shape->batch;
	if (channel && shape->planar)
		dims[rank++] = shape->channels;
	if (channel || shape->height > 1 || shape->axes & AXIS_HEIGHT)
		dims[rank++] = shape->height;
	dims[rank++] = shape->width;
	if (channel && !shape->planar)
		dims[rank++] = shape->channels;
	return rank;
}

static int check_length(const char *name, uint64_t length, uint32_t limit)
{
	if (!length)
		return fail("empty: the %s is 0", name);
	if (length > limit)
		return fail("too large: the %s is %" PRIu64
			    ", and the limit %u",
			    name, length, limit);
	return 0;
}

int shape_check(const struct shape *shape, const struct tinycv_limits *limits)
{
	uint64_t limit = MIN(limits->buffer_bytes, PTRDIFF_MAX);
	uint64_t bytes;

	if (check_length("width", shape->width, limits->size) ||
	    check_length("height", shape->height, limits->size) ||
	    check_length("number of channels", shape->channels,
			 limits->channels) ||
	    check_length("number of images", shape->batch, limits->batch))
		return FAILED;

	if (__builtin_mul_overflow(shape->width * shape->height,
				   shape->channels * shape->batch, &bytes) ||
	    __builtin_mul_overflow(bytes, types[shape->type].size, &bytes))
		bytes = UINT64_MAX;
	if (bytes > limit)
		return fail("too large: the pixels take %" PRIu64
			    " bytes, and the limit is %" PRIu64,
			    bytes, limit);
	return 0;
}

size_t shape_row_bytes(const struct shape *shape)
{
	return shape->width * shape->channels * types[shape->type].size;
}

size_t shape_bytes(const struct shape *shape)
{
	return shape_row_bytes(shape) * shape->height * shape->batch;
}

static void free_data(struct tensor *tensor)
{
	if (tensor->buffer)
		tinycv_buffer_destroy(tensor->buffer);
	else
		free(tensor->data);
	tensor->buffer = NULL;
}

int tensor_move_to_buffer(struct tensor *tensor, struct tinycv *ctx,
			  size_t bytes)
{
	struct tinycv_buffer *buffer;
	void *data;
	int err;

	if (tensor->buffer)
		return 0;

	err = tinycv_buffer_create(ctx, bytes, &buffer);
	if (!err)
		err = tinycv_buffer_map(buffer, &data);
	if (!err)
		err = tinycv_buffer_begin(buffer, TINYCV_ACCESS_RW);
	if (err) {
		tinycv_buffer_destroy(buffer);
		return err;
	}

	if (tensor->data)
		memcpy(data, tensor->data, MIN(tensor->room, bytes));
	free_data(tensor);
	tensor->buffer = buffer;
	tensor->data = data;
	tensor->room = bytes;
	return 0;
}

int tensor_release(struct tensor *tensor)
{
	if (!tensor->buffer)
		return 0;
	return library(tinycv_buffer_end(tensor->buffer, TINYCV_ACCESS_RW));
}

int tensor_acquire(struct tensor *tensor)
{
	if (!tensor->buffer)
		return 0;
	return library(tinycv_buffer_begin(tensor->buffer, TINYCV_ACCESS_RW));
}

static int grow_on_heap(struct tensor *tensor, size_t bytes)
{
	size_t room = MAX(bytes, tensor->room + tensor->room / 2);
	uint8_t *data = realloc(tensor->data, room);

	if (!data)
		return fail("out of memory for %zu bytes of pixels", bytes);
	tensor->data = data;
	tensor->room = room;
	return 0;
}

int tensor_reserve(struct tensor *tensor, size_t bytes)
{
	size_t whole = shape_bytes(&tensor->shape);
	struct tinycv *ctx = tensor->ctx;

	if (bytes <= tensor->room)
		return 0;

	/* If there is no buffer to be had, the job decides what that means. */
	if (ctx && bytes >= whole / CREDIBLE_PARTS) {
		tensor->ctx = NULL;
		if (!tensor_move_to_buffer(tensor, ctx, whole))
			return 0;
	}
	return grow_on_heap(tensor, bytes);
}

static void gather_row(uint8_t *to, const struct tensor *from, ptrdiff_t first,
		       const ptrdiff_t steps[MAX_RANK])
{
	const struct shape *shape = &from->shape;
	ptrdiff_t size = types[shape->type].size;

	for (ptrdiff_t x = 0; x < (ptrdiff_t)shape->width; x++) {
		for (ptrdiff_t c = 0; c < (ptrdiff_t)shape->channels; c++) {
			ptrdiff_t index = first + x * steps[2] + c * steps[3];

			for (ptrdiff_t byte = 0; byte < size; byte++)
				*to++ = from->data[index * size + byte];
		}
	}
}

int tensor_gather(struct tensor *tensor, ptrdiff_t first,
		  const ptrdiff_t steps[MAX_RANK])
{
	const struct shape *shape = &tensor->shape;
	uint8_t *data = malloc(shape_bytes(shape));
	uint8_t *row = data;

	if (!data)
		return fail("out of memory to rearrange the pixels");

	for (ptrdiff_t n = 0; n < (ptrdiff_t)shape->batch; n++) {
		for (ptrdiff_t y = 0; y < (ptrdiff_t)shape->height; y++) {
			gather_row(row, tensor,
				   first + n * steps[0] + y * steps[1], steps);
			row += shape_row_bytes(shape);
		}
	}

	free_data(tensor);
	tensor->data = data;
	tensor->room = shape_bytes(shape);
	return 0;
}

void tensor_swap_bytes(struct tensor *tensor)
{
	size_t size = types[tensor->shape.type].size;
	uint8_t *end = tensor->data + shape_bytes(&tensor->shape);

	for (uint8_t *element = tensor->data; element < end; element += size) {
		for (size_t i = 0; i < size / 2; i++) {
			uint8_t byte = element[i];

			element[i] = element[size - 1 - i];
			element[size - 1 - i] = byte;
		}
	}
}

void tensor_free(struct tensor *tensor)
{
	free_data(tensor);
	*tensor = (struct tensor){};
}
