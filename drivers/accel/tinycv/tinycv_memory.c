// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dma-mapping.h>
#include <linux/highmem.h>
#include <linux/platform_device.h>
#include <linux/scatterlist.h>

#include "tinycv_memory.h"

/* With no uncached mapping, the memory can be cached, and in high memory. */
#define RUN_ATTRS (DMA_ATTR_NO_KERNEL_MAPPING | DMA_ATTR_NO_WARN)
#define RUN_GFP (GFP_KERNEL_ACCOUNT | __GFP_RETRY_MAYFAIL | __GFP_NOWARN)

/*
 * A module reaches CMA only through a device. Buffers outlive an accelerator's
 * IOMMU domain and memory-region, so this one has neither.
 */
static struct platform_device *memory;

int tinycv_extent_alloc(struct tinycv_extent *run, size_t size)
{
	struct sg_table sgt;
	int err;

	run->cookie = dma_alloc_attrs(&memory->dev, size, &run->address,
				      RUN_GFP, RUN_ATTRS);
	if (!run->cookie)
		return -ENOMEM;

	err = dma_get_sgtable_attrs(&memory->dev, &sgt, run->cookie,
				    run->address, size, RUN_ATTRS);
	if (!err) {
		run->first = sg_page(sgt.sgl);
		err = sgt.orig_nents == 1 ? 0 : -ENOMEM;
		sg_free_table(&sgt);
	}
	if (err) {
		tinycv_extent_free(run, size);
		return err;
	}

	for (size_t i = 0; i < size >> PAGE_SHIFT; i++) {
		clear_highpage(pfn_to_page(page_to_pfn(run->first) + i));
		cond_resched();
	}
	return 0;
}

void tinycv_extent_free(struct tinycv_extent *run, size_t size)
{
	if (run->cookie)
		dma_free_attrs(&memory->dev, size, run->cookie, run->address,
			       RUN_ATTRS);
	run->cookie = NULL;
}

int tinycv_memory_module_init(void)
{
	struct tinycv_extent run;

	memory = platform_device_register_simple("tinycv-memory",
						 PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(memory))
		return PTR_ERR(memory);

	/* Most importers that have no IOMMU have 32 address bits. */
	dma_set_coherent_mask(&memory->dev, DMA_BIT_MASK(32));
	if (tinycv_extent_alloc(&run, PAGE_SIZE))
		dma_set_coherent_mask(&memory->dev, DMA_BIT_MASK(64));
	tinycv_extent_free(&run, PAGE_SIZE);
	return 0;
}

void tinycv_memory_module_exit(void)
{
	platform_device_unregister(memory);
}
