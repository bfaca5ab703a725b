/* SPDX-License-Identifier: MIT */
/* Pixels in the command's own memory, on their way from or to a file. */
#ifndef CLI_TENSOR_H
#define CLI_TENSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <tinycv.h>

#define MAX_RANK 4
#define RGB_CHANNELS 3

/* Which axes a file spells out even when their length is 1. */
#define AXIS_BATCH 0x1
#define AXIS_HEIGHT 0x2
#define AXIS_CHANNEL 0x4

/*
 * The sizes are 64 bits wide so that they hold whatever a header claims, until
 * shape_check() has passed. A planar shape is CxHxW, the others HxWxC.
 */
struct shape {
	uint64_t batch;
	uint64_t height;
	uint64_t width;
	uint64_t channels;
	uint32_t type;
	unsigned int axes;
	bool planar;
};

/* Packed, little-endian elements. Zeros are an empty tensor. */
struct tensor {
	struct shape shape;
	uint8_t *data;
	size_t room;
};

struct type_info {
	const char *name;
	unsigned int size;
	/* As NumPy has it: 'u', 'i' or 'f'. */
	char kind;
};

#define TYPE_COUNT (TINYCV_TYPE_F32 + 1)
extern const struct type_info types[TYPE_COUNT];

/* One image, with a channel axis only if it has several. */
struct shape shape_of_image(uint64_t width, uint64_t height, uint64_t channels,
			    uint32_t type);

/* Reads @dims as W, HxW, HxWxC or NxHxWxC. */
struct shape shape_of_dims(const uint64_t *dims, unsigned int rank,
			   uint32_t type);

/* The inverse. Returns the rank. */
unsigned int shape_dims(const struct shape *shape, uint64_t dims[MAX_RANK]);

int shape_check(const struct shape *shape, const struct tinycv_limits *limits);

/* These two need a shape that has passed shape_check(). */
size_t shape_row_bytes(const struct shape *shape);
size_t shape_bytes(const struct shape *shape);

/*
 * Makes room for @bytes and keeps the contents. Readers call this as data
 * arrives, so that a header's claim alone allocates nothing.
 */
int tensor_reserve(struct tensor *tensor, size_t bytes);

/*
 * Rearranges the elements. @tensor has its new shape already; the element at
 * (n, y, x, c) is taken from index @first + n * @steps[0] + y * @steps[1]...
 */
int tensor_gather(struct tensor *tensor, ptrdiff_t first,
		  const ptrdiff_t steps[MAX_RANK]);

void tensor_swap_bytes(struct tensor *tensor);
void tensor_free(struct tensor *tensor);

#endif /* CLI_TENSOR_H */
