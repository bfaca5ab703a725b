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
static bool addresses_are_physical;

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

struct device *tinycv_memory_device(void)
{
	return addresses_are_physical ? &memory->dev : NULL;
}

/* A carve-out is reserved, and may have no kernel address for a sync to use. */
static bool tinycv_is_ordinary_ram(unsigned long pfn)
{
	return pfn_valid(pfn) && !PageReserved(pfn_to_page(pfn));
}

bool tinycv_memory_find_pages(struct sg_table *sgt, struct page **pages,
			      size_t count)
{
	struct scatterlist *sg;
	size_t found = 0;
	unsigned int i;

	for_each_sgtable_dma_sg(sgt, sg, i) {
		unsigned long pfn = PHYS_PFN(sg_dma_address(sg));
		size_t run =
			min_t(size_t, PFN_UP(sg_dma_len(sg)), count - found);

		if (!PAGE_ALIGNED(sg_dma_address(sg)) ||
		    (!PAGE_ALIGNED(sg_dma_len(sg)) && found + run < count))
			return false;

		for (; run; run--, pfn++) {
			if (!tinycv_is_ordinary_ram(pfn))
				return false;
			pages[found++] = pfn_to_page(pfn);
		}
	}
	return found == count;
}

/* They are not under Xen, or where all DMA bounces. */
static bool tinycv_addresses_are_physical(struct page *page)
{
	dma_addr_t address =
		dma_map_page(&memory->dev, page, 0, PAGE_SIZE, DMA_TO_DEVICE);

	if (dma_mapping_error(&memory->dev, address))
		return false;
	dma_unmap_page(&memory->dev, address, PAGE_SIZE, DMA_TO_DEVICE);
	return address == page_to_phys(page);
}

int tinycv_memory_module_init(void)
{
	struct tinycv_extent run;
	struct page *page;

	memory = platform_device_register_simple("tinycv-memory",
						 PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(memory))
		return PTR_ERR(memory);

	dma_set_max_seg_size(&memory->dev, UINT_MAX);
	dma_set_mask(&memory->dev, DMA_BIT_MASK(64));
	page = alloc_page(GFP_KERNEL | __GFP_ZERO);
	if (!page) {
		platform_device_unregister(memory);
		return -ENOMEM;
	}
	addresses_are_physical = tinycv_addresses_are_physical(page);
	__free_page(page);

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
