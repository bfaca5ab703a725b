/* SPDX-License-Identifier: MIT */
/* Pixels on their way from a file, through a job, to a file. */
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

/**
 * struct tensor - Packed, little-endian elements; all zero is an empty tensor
 * @shape: Their shape.
 * @data: The elements, on the heap or in @buffer.
 * @room: The bytes at @data.
 * @buffer: The buffer that holds them, or NULL. The CPU may read and write it,
 *	except between tensor_release() and tensor_acquire().
 * @ctx: If set, tensor_reserve() tries once to move to a buffer of this context.
 */
struct tensor {
	struct shape shape;
	uint8_t *data;
	size_t room;
	struct tinycv_buffer *buffer;
	struct tinycv *ctx;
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
 * arrives, so that a header's claim alone allocates nothing. With a context, the
 * shape has to be final and @bytes within it.
 */
int tensor_reserve(struct tensor *tensor, size_t bytes);

/*
 * Moves the contents to a buffer of @bytes, which every engine can use, unless
 * they are in one already. Returns what the library does, and on failure leaves
 * the tensor as it was.
 */
int tensor_move_to_buffer(struct tensor *tensor, struct tinycv *ctx,
			  size_t bytes);

/* Call these before and after a job that uses the tensor. */
int tensor_release(struct tensor *tensor);
int tensor_acquire(struct tensor *tensor);

/*
 * Rearranges the elements, through a second copy. @tensor has its new shape
 * already; the element at (n, y, x, c) is taken from index
 * @first + n * @steps[0] + y * @steps[1] + x * @steps[2] + c * @steps[3].
 */
int tensor_gather(struct tensor *tensor, ptrdiff_t first,
		  const ptrdiff_t steps[MAX_RANK]);

void tensor_swap_bytes(struct tensor *tensor);
void tensor_free(struct tensor *tensor);

#endif /* CLI_TENSOR_H */
