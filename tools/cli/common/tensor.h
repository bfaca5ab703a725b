/* SPDX-License-Identifier: MIT */
/* Pixels on their way from a file, through a job, to a file. */
#ifndef CLI_TENSOR_H
#define CLI_TENSOR_H

#include "shape.h"

/*
 * Packed, little-endian elements; all zero is an empty tensor.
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

/* Fills a tensor that has no memory yet. */
int tensor_copy(struct tensor *tensor, const struct tensor *from);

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

/* Rearranges the elements from HxWxC to CxHxW, or back. */
int tensor_set_planar(struct tensor *tensor, bool planar);

/* These two work in place: on interleaved channels, and on u16. */
void tensor_keep_channels(struct tensor *tensor, unsigned int channels);
void tensor_keep_high_bytes(struct tensor *tensor);

void tensor_swap_bytes(struct tensor *tensor);
void tensor_free(struct tensor *tensor);

#endif /* CLI_TENSOR_H */
