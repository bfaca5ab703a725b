/* SPDX-License-Identifier: GPL-2.0-only */
/* A buffer's scatter list, in the form that the device reads. */
#ifndef TINYCV_SCATTER_H
#define TINYCV_SCATTER_H

#include <linux/types.h>

struct device;

/* A range of a buffer that is contiguous on the bus. */
struct tinycv_segment {
	dma_addr_t address;
	u32 offset;
	u32 bytes;
};

struct tinycv_block {
	void *cpu;
	dma_addr_t dma;
};

/*
 * A scatter list. It never changes, and so needs none of the board's coherent memory,
 * which is scarce.
 * @root: Bus address of its directory, which commands refer to.
 * @blocks: Its memory, in pages of the device.
 */
struct tinycv_scatter {
	dma_addr_t root;
	u32 num_blocks;
	struct tinycv_block *blocks;
};

/*
 * Fails with -EINVAL unless the segments consist of whole pages, except at the
 * buffer's end. @scatter starts zeroed, and must be freed whatever the result.
 * @zone says where its memory comes from; -EIO if the device cannot reach that.
 */
int tinycv_scatter_init(struct tinycv_scatter *scatter, struct device *dev,
			const struct tinycv_segment *segments, u32 count,
			gfp_t zone);
void tinycv_scatter_free(struct tinycv_scatter *scatter, struct device *dev);

/* The size of the list for a buffer of @size bytes. */
size_t tinycv_scatter_bytes(size_t size);

#endif /* TINYCV_SCATTER_H */
