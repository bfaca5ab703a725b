// SPDX-License-Identifier: MIT
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/param.h>

#include "failure.h"
#include "shape.h"

int find_type(char kind, uint64_t bits)
{
	for (int type = 0; tinycv_describe_type(type).name; type++)
		if (tinycv_describe_type(type).kind == kind &&
		    tinycv_describe_type(type).size * CHAR_BIT == bits)
			return type;
	return -1;
}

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

struct shape shape_in_full(const struct shape *shape)
{
	struct shape full = *shape;

	if (shape->divisor) {
		full.width = shape->full_width;
		full.height = shape->full_height;
		full.divisor = 0;
	}
	return full;
}

int shape_of_dims(const uint64_t *dims, unsigned int rank, uint32_t type,
		  enum layout layout, struct shape *shape)
{
	bool stack = layout == LAYOUT_NHW && rank > 2;
	bool channel = !stack && rank > 2;

	if (stack && rank == MAX_RANK)
		return fail("--layout nhw is for 3 dimensions, not 4");

	*shape = shape_of_image(1, 1, 1, type);
	shape->planar = channel && layout == LAYOUT_CHW;
	shape->axes = (rank > 1 ? AXIS_HEIGHT : 0) |
		      (channel ? AXIS_CHANNEL : 0) |
		      (stack ? AXIS_NO_CHANNEL : 0);
	if (stack || rank == MAX_RANK) {
		shape->batch = *dims++;
		shape->axes |= AXIS_BATCH;
	}
	if (shape->planar)
		shape->channels = *dims++;
	if (rank > 1)
		shape->height = *dims++;
	shape->width = *dims++;
	if (channel && !shape->planar)
		shape->channels = *dims;
	return 0;
}

static unsigned int tensor_dims(const struct shape *shape,
				uint64_t dims[MAX_OUT_RANK])
{
	uint64_t frames = shape->batch / (shape->tiles ?: 1);
	unsigned int rank = 0;

	if (frames > 1 || shape->axes & AXIS_BATCH)
		dims[rank++] = frames;
	for (unsigned int i = 0; i < shape->rank; i++)
		dims[rank++] = shape->dims[i];
	return rank;
}

unsigned int shape_dims(const struct shape *shape, uint64_t dims[MAX_OUT_RANK])
{
	bool batch = shape->batch > 1 || shape->axes & AXIS_BATCH;
	bool channel = shape->channels > 1 || shape->axes & AXIS_CHANNEL ||
		       (batch && !(shape->axes & AXIS_NO_CHANNEL));
	unsigned int rank = 0;

	if (shape->rank)
		return tensor_dims(shape, dims);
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

struct shape_text dims_text(const struct shape *shape)
{
	uint64_t dims[MAX_OUT_RANK];
	unsigned int rank = shape_dims(shape, dims);
	struct shape_text result;
	int used = 0;

	for (unsigned int i = 0; i < rank; i++)
		used += sprintf(result.text + used, "%s%" PRIu64,
				i ? ", " : "(", dims[i]);
	sprintf(result.text + used, rank == 1 ? ",)" : ")");
	return result;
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
	    __builtin_mul_overflow(bytes,
				   tinycv_describe_type(shape->type).size,
				   &bytes))
		bytes = UINT64_MAX;
	if (bytes > limit)
		return fail("too large: the pixels take %" PRIu64
			    " bytes, and the limit is %" PRIu64,
			    bytes, limit);
	return 0;
}

size_t shape_row_bytes(const struct shape *shape)
{
	return shape->width * shape->channels *
	       tinycv_describe_type(shape->type).size;
}

size_t shape_bytes(const struct shape *shape)
{
	return shape_row_bytes(shape) * shape->height * shape->batch;
}
