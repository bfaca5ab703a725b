/* SPDX-License-Identifier: GPL-2.0-only */
/* A buffer's scatter list, in the form that the device reads. */
#ifndef TINYCV_SCATTER_H
#define TINYCV_SCATTER_H

#include <linux/types.h>

struct device;

/* The run of a buffer's bytes from @offset on. */
struct tinycv_segment {
	dma_addr_t address;
	u32 offset;
	u32 bytes;
};

struct tinycv_block {
	void *cpu;
	dma_addr_t dma;
};

/**
 * struct tinycv_scatter - A scatter list in coherent memory
 * @root: What a command names it by.
 * @num_blocks: Entries in @blocks.
 * @blocks: Its memory, in pages of the device.
 */
struct tinycv_scatter {
	dma_addr_t root;
	u32 num_blocks;
	struct tinycv_block *blocks;
};

/*
 * For interface 1 and interface 2. The latter fails with -EINVAL unless the
 * segments are of whole pages, but for the buffer's end. @scatter starts as
 * zeros, and has to be freed whatever the result.
 */
int tinycv_scatter_chain(struct tinycv_scatter *scatter, struct device *dev,
			 const struct tinycv_segment *segments, u32 count);
int tinycv_scatter_pages(struct tinycv_scatter *scatter, struct device *dev,
			 const struct tinycv_segment *segments, u32 count);
void tinycv_scatter_free(struct tinycv_scatter *scatter, struct device *dev);

#endif /* TINYCV_SCATTER_H */
