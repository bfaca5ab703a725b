// SPDX-License-Identifier: MIT
#include <stdlib.h>
#include <sys/param.h>

#include "failure.h"
#include "tensor.h"

/*
 * A reader's pixels move to a buffer when one part in this many has arrived. By
 * then the header is credible, and the copy is still small.
 */
#define CREDIBLE_PARTS 64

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

int tensor_copy(struct tensor *tensor, const struct tensor *from)
{
	size_t size = shape_bytes(&from->shape);

	tensor->shape = from->shape;
	if (tensor_reserve(tensor, size))
		return FAILED;
	memcpy(tensor->data, from->data, size);
	return 0;
}

/* An axis of the result, and how it walks through the old elements. */
struct axis {
	ptrdiff_t length;
	ptrdiff_t step;
};

static uint8_t *gather_row(uint8_t *to, const struct tensor *from,
			   ptrdiff_t first, const struct axis axes[2])
{
	ptrdiff_t size = tinycv_describe_type(from->shape.type).size;

	for (ptrdiff_t i = 0; i < axes[0].length; i++) {
		for (ptrdiff_t j = 0; j < axes[1].length; j++) {
			ptrdiff_t index =
				first + i * axes[0].step + j * axes[1].step;

			for (ptrdiff_t byte = 0; byte < size; byte++)
				*to++ = from->data[index * size + byte];
		}
	}
	return to;
}

int tensor_gather(struct tensor *tensor, ptrdiff_t first,
		  const ptrdiff_t steps[MAX_RANK])
{
	const struct shape *shape = &tensor->shape;
	struct axis y = { shape->height, steps[1] };
	struct axis x = { shape->width, steps[2] };
	struct axis c = { shape->channels, steps[3] };
	const struct axis orders[2][3] = { { y, x, c }, { c, y, x } };
	const struct axis *axes = orders[shape->planar];
	uint8_t *data = malloc(shape_bytes(shape));
	uint8_t *to = data;

	if (!data)
		return fail("out of memory to rearrange the pixels");

	for (ptrdiff_t n = 0; n < (ptrdiff_t)shape->batch; n++)
		for (ptrdiff_t i = 0; i < axes->length; i++)
			to = gather_row(to, tensor,
					first + n * steps[0] + i * axes->step,
					axes + 1);

	free_data(tensor);
	tensor->data = data;
	tensor->room = shape_bytes(shape);
	return 0;
}

int tensor_set_planar(struct tensor *tensor, bool planar)
{
	struct shape *shape = &tensor->shape;
	ptrdiff_t width = shape->width, channels = shape->channels;
	ptrdiff_t plane = width * (ptrdiff_t)shape->height;
	const ptrdiff_t steps[2][MAX_RANK] = {
		{ plane * channels, width * channels, channels, 1 },
		{ plane * channels, width, 1, plane },
	};
	bool was_planar = shape->planar;

	shape->planar = planar;
	if (planar == was_planar || channels == 1)
		return 0;
	return tensor_gather(tensor, 0, steps[was_planar]);
}

void tensor_keep_channels(struct tensor *tensor, unsigned int channels)
{
	struct shape *shape = &tensor->shape;
	size_t size = tinycv_describe_type(shape->type).size,
	       pixel = shape->channels * size;
	const uint8_t *end = tensor->data + shape_bytes(shape);
	uint8_t *to = tensor->data;

	for (const uint8_t *from = to; from < end; from += pixel)
		for (size_t byte = 0; byte < channels * size; byte++)
			*to++ = from[byte];
	shape->channels = channels;
}

void tensor_keep_high_bytes(struct tensor *tensor)
{
	size_t count;

	tensor->shape.type = TINYCV_TYPE_U8;
	count = shape_bytes(&tensor->shape);
	for (size_t i = 0; i < count; i++)
		tensor->data[i] = tensor->data[2 * i + 1];
}

void tensor_swap_bytes(struct tensor *tensor)
{
	size_t size = tinycv_describe_type(tensor->shape.type).size;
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
