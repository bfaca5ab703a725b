/* SPDX-License-Identifier: GPL-2.0-only */
/* Physical memory, apart from any accelerator. */
#ifndef TINYCV_MEMORY_H
#define TINYCV_MEMORY_H

#include <linux/types.h>

struct sg_table;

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

/* A device whose bus addresses are physical ones, or NULL if there is none. */
struct device *tinycv_memory_device(void);

/*
 * Finds the first @count pages of what was mapped for that device. Returns false
 * unless they are whole pages of ordinary RAM.
 */
bool tinycv_memory_find_pages(struct sg_table *sgt, struct page **pages,
			      size_t count);

#endif /* TINYCV_MEMORY_H */
