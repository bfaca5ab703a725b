// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dma-buf.h>
#include <linux/dma-mapping.h>
#include <linux/sizes.h>

#include "tinycv_attach.h"
#include "tinycv_reach.h"

/* Nothing is copied back from a mapping in this direction. */
#define TRIAL DMA_TO_DEVICE

static bool tinycv_reaches_page(struct device *dev, struct page *page)
{
	dma_addr_t first, second;
	bool same = false;

	first = dma_map_page(dev, page, 0, PAGE_SIZE, TRIAL);
	if (dma_mapping_error(dev, first))
		return false;

	second = dma_map_page(dev, page, 0, PAGE_SIZE, TRIAL);
	if (!dma_mapping_error(dev, second)) {
		same = first == second;
		dma_unmap_page(dev, second, PAGE_SIZE, TRIAL);
	}
	dma_unmap_page(dev, first, PAGE_SIZE, TRIAL);
	return same;
}

enum tinycv_reach tinycv_reach_of(struct device *dev)
{
	enum tinycv_reach reach = TINYCV_REACH_SOME;
	struct page *page;

	/* The size of a mapping is limited only where it may bounce. */
	if (dma_max_mapping_size(dev) == SIZE_MAX)
		return TINYCV_REACH_ALL;

	page = alloc_page(GFP_KERNEL | GFP_DMA32 | __GFP_ZERO);
	if (!page)
		return reach;

	/* Where all RAM is above 4 GiB so is the zone, which GEM takes for a bug. */
	if (!tinycv_reaches_page(dev, page))
		reach = TINYCV_REACH_NONE;
	else if (IS_ENABLED(CONFIG_ZONE_DMA32) &&
		 page_to_pfn(page) < SZ_4G >> PAGE_SHIFT &&
		 min_not_zero(dma_get_mask(dev), dev->bus_dma_limit) >= U32_MAX)
		reach = TINYCV_REACH_DMA32;
	__free_page(page);
	return reach;
}

struct tinycv_trial {
	struct dma_buf_attachment *attach;
	struct sg_table *sgt;
};

static int tinycv_trial_map(struct tinycv_trial *trial, struct device *dev,
			    struct dma_buf *dmabuf)
{
	int err;

	trial->sgt = tinycv_attach(dmabuf, dev, TRIAL, &trial->attach);
	err = PTR_ERR_OR_ZERO(trial->sgt);
	/* That is what a run too long for a bounce buffer gives. */
	return err == -EIO ? -EOPNOTSUPP : err;
}

static bool tinycv_same_addresses(struct sg_table *a, struct sg_table *b)
{
	struct scatterlist *sg, *other = b->sgl;
	unsigned int i;

	if (a->nents != b->nents)
		return false;

	for_each_sgtable_dma_sg(a, sg, i) {
		if (sg_dma_address(sg) != sg_dma_address(other))
			return false;
		other = sg_next(other);
	}
	return true;
}

int tinycv_reach_check(struct device *dev, struct dma_buf *dmabuf)
{
	struct tinycv_trial first, second;
	int err;

	err = tinycv_trial_map(&first, dev, dmabuf);
	if (err)
		return err;

	err = tinycv_trial_map(&second, dev, dmabuf);
	if (!err) {
		if (!tinycv_same_addresses(first.sgt, second.sgt))
			err = -EOPNOTSUPP;
		tinycv_detach(second.attach, second.sgt, TRIAL);
	}
	tinycv_detach(first.attach, first.sgt, TRIAL);
	return err;
}
