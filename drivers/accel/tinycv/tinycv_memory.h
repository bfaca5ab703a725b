/* SPDX-License-Identifier: GPL-2.0-only */
/* Physical memory, apart from any accelerator. */
#ifndef TINYCV_MEMORY_H
#define TINYCV_MEMORY_H

#include <linux/types.h>

/*
 * A run of physical memory, below 4 GiB if the machine has memory there.
 * @cookie: What the DMA API knows it by, together with @address.
 */
struct tinycv_extent {
	struct page *first;
	void *cookie;
	dma_addr_t address;
};

int tinycv_memory_module_init(void);
void tinycv_memory_module_exit(void);

/* @size is in bytes, and whole pages. They start as zeros. */
int tinycv_extent_alloc(struct tinycv_extent *run, size_t size);
void tinycv_extent_free(struct tinycv_extent *run, size_t size);

#endif /* TINYCV_MEMORY_H */
