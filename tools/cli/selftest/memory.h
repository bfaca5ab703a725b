/* SPDX-License-Identifier: MIT */
/* The kinds of memory that a machine offers, behind one interface. */
#ifndef CLI_SELFTEST_MEMORY_H
#define CLI_SELFTEST_MEMORY_H

#include <limits.h>

#include "jobs.h"

#define MAX_MEMORIES 16

/*
 * Memory for one image.
 * @data: Where the CPU sees it.
 * @buffer: The library's handle, unless it is plain memory.
 * @exported: If not -1, a dma-buf of @buffer. Jobs then name that, and the CPU
 *	maps and syncs it without the library, as another program would.
 */
struct block {
	uint8_t *data;
	size_t size;
	struct tinycv_buffer *buffer;
	int exported;
};

/* A source and a destination of one kind. */
struct memory {
	char name[NAME_MAX + sizeof("heap:")];
	struct block blocks[SIDES];
};

/*
 * All the kinds that can be used.
 * @broken: How many others should have worked, and did not.
 */
struct memories {
	struct memory list[MAX_MEMORIES];
	unsigned int count;
	unsigned int broken;
};

/* Prints a line for each kind, which says why if it is left out. */
void find_memories(struct tinycv *ctx, const size_t bytes[SIDES],
		   struct memories *memories);
void free_memories(struct memories *memories);

/* Bracket each use of a block's data. @access is as in tinycv_buffer_begin(). */
int block_begin(const struct block *block, uint32_t access);
int block_end(const struct block *block, uint32_t access);

/* Makes @image lie in @block. */
void block_bind(const struct block *block, struct tinycv_image *image);

#endif /* CLI_SELFTEST_MEMORY_H */
