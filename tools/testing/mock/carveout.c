// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dma-buf.h>
#include <linux/dma-mapping.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "carveout.h"

struct carveout {
	struct device *dev;
	size_t size;
	void *cpu;
	dma_addr_t address;
};

static struct sg_table *carveout_map(struct dma_buf_attachment *attach,
				     enum dma_data_direction dir)
{
	struct sg_table *sgt = kzalloc(sizeof(*sgt), GFP_KERNEL);
	struct carveout *memory = attach->dmabuf->priv;
	int err;

	if (!sgt)
		return ERR_PTR(-ENOMEM);

	err = dma_get_sgtable(memory->dev, sgt, memory->cpu, memory->address,
			      memory->size);
	if (!err)
		err = dma_map_sgtable(attach->dev, sgt, dir,
				      DMA_ATTR_SKIP_CPU_SYNC);
	if (!err)
		return sgt;

	sg_free_table(sgt);
	kfree(sgt);
	return ERR_PTR(err);
}

static void carveout_unmap(struct dma_buf_attachment *attach,
			   struct sg_table *sgt, enum dma_data_direction dir)
{
	dma_unmap_sgtable(attach->dev, sgt, dir, DMA_ATTR_SKIP_CPU_SYNC);
	sg_free_table(sgt);
	kfree(sgt);
}

static int carveout_mmap(struct dma_buf *dmabuf, struct vm_area_struct *vma)
{
	struct carveout *memory = dmabuf->priv;

	return dma_mmap_coherent(memory->dev, vma, memory->cpu, memory->address,
				 memory->size);
}

static int carveout_vmap(struct dma_buf *dmabuf, struct iosys_map *map)
{
	return -ENOMEM;
}

/* The kernel marks the pages of a no-map region in the same way. */
static void carveout_reserve(struct carveout *memory, bool reserve)
{
	for (size_t at = 0; at < memory->size; at += PAGE_SIZE) {
		struct page *page = pfn_to_page(PHYS_PFN(memory->address + at));

		if (reserve)
			SetPageReserved(page);
		else
			ClearPageReserved(page);
	}
}

static void carveout_free(struct carveout *memory)
{
	carveout_reserve(memory, false);
	dma_free_coherent(memory->dev, memory->size, memory->cpu,
			  memory->address);
	kfree(memory);
}

static void carveout_release(struct dma_buf *dmabuf)
{
	carveout_free(dmabuf->priv);
}

static const struct dma_buf_ops carveout_ops = {
	.map_dma_buf = carveout_map,
	.unmap_dma_buf = carveout_unmap,
	.mmap = carveout_mmap,
	.vmap = carveout_vmap,
	.release = carveout_release,
};

int carveout_export(struct device *dev, size_t size)
{
	struct carveout *memory = kzalloc(sizeof(*memory), GFP_KERNEL);
	DEFINE_DMA_BUF_EXPORT_INFO(info);
	struct dma_buf *dmabuf;
	int fd;

	if (!memory)
		return -ENOMEM;

	memory->dev = dev;
	memory->size = PAGE_ALIGN(size);
	memory->cpu = dma_alloc_coherent(dev, memory->size, &memory->address,
					 GFP_KERNEL);
	if (!memory->cpu) {
		kfree(memory);
		return -ENOMEM;
	}
	carveout_reserve(memory, true);

	info.ops = &carveout_ops;
	info.size = memory->size;
	info.flags = O_RDWR;
	info.priv = memory;
	dmabuf = dma_buf_export(&info);
	if (IS_ERR(dmabuf)) {
		carveout_free(memory);
		return PTR_ERR(dmabuf);
	}

	fd = dma_buf_fd(dmabuf, O_CLOEXEC);
	if (fd < 0)
		dma_buf_put(dmabuf);
	return fd;
}
