// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dma-mapping.h>
#include <linux/slab.h>

#include "tinycv_hw.h"
#include "tinycv_scatter.h"

#define BLOCK_ENTRIES TINYCV_HW_BLOCK_ENTRIES

static_assert(BLOCK_ENTRIES * sizeof(__le64) == TINYCV_HW_PAGE_SIZE);
static_assert(BLOCK_ENTRIES * BLOCK_ENTRIES * TINYCV_HW_PAGE_SIZE >=
	      TINYCV_HW_MAX_BUFFER);

static int tinycv_block_alloc(struct tinycv_block *block, struct device *dev,
			      gfp_t zone)
{
	struct page *page = alloc_page(GFP_KERNEL_ACCOUNT | __GFP_ZERO |
				       __GFP_NOWARN | zone);

	if (!page)
		return -ENOMEM;

	block->cpu = page_address(page);
	block->dma =
		dma_map_page_attrs(dev, page, 0, TINYCV_HW_PAGE_SIZE,
				   DMA_TO_DEVICE,
				   DMA_ATTR_SKIP_CPU_SYNC | DMA_ATTR_NO_WARN);
	if (!dma_mapping_error(dev, block->dma))
		return 0;

	__free_page(page);
	return -EIO;
}

static int tinycv_scatter_alloc(struct tinycv_scatter *scatter,
				struct device *dev, u32 count, gfp_t zone)
{
	scatter->blocks =
		kvcalloc(count, sizeof(*scatter->blocks), GFP_KERNEL_ACCOUNT);
	if (!scatter->blocks)
		return -ENOMEM;

	for (; scatter->num_blocks < count; scatter->num_blocks++) {
		int err = tinycv_block_alloc(&scatter->blocks
						      [scatter->num_blocks],
					     dev, zone);

		if (err)
			return err;
	}
	return 0;
}

void tinycv_scatter_free(struct tinycv_scatter *scatter, struct device *dev)
{
	for (u32 i = 0; i < scatter->num_blocks; i++) {
		dma_unmap_page(dev, scatter->blocks[i].dma, TINYCV_HW_PAGE_SIZE,
			       DMA_TO_DEVICE);
		free_page((unsigned long)scatter->blocks[i].cpu);
	}
	kvfree(scatter->blocks);
}

static void tinycv_scatter_set(struct tinycv_scatter *scatter, u32 index,
			       u64 entry)
{
	__le64 *block = scatter->blocks[index / BLOCK_ENTRIES].cpu;

	block[index % BLOCK_ENTRIES] = cpu_to_le64(entry);
}

/*
 * The directory follows the last page's entry if there is room, so most buffers
 * need one block. The device tells the two kinds of entry apart by their tags.
 */
static u32 tinycv_directory_index(u32 pages)
{
	u32 blocks = DIV_ROUND_UP(pages, BLOCK_ENTRIES);

	if (pages % BLOCK_ENTRIES + blocks > BLOCK_ENTRIES)
		return blocks * BLOCK_ENTRIES;
	return pages;
}

size_t tinycv_scatter_bytes(size_t size)
{
	u32 pages = DIV_ROUND_UP(size, TINYCV_HW_PAGE_SIZE);

	return (tinycv_directory_index(pages) / BLOCK_ENTRIES + 1) *
	       TINYCV_HW_PAGE_SIZE;
}

int tinycv_scatter_init(struct tinycv_scatter *scatter, struct device *dev,
			const struct tinycv_segment *segments, u32 count,
			gfp_t zone)
{
	const struct tinycv_segment *last = &segments[count - 1];
	u32 pages =
		DIV_ROUND_UP(last->offset + last->bytes, TINYCV_HW_PAGE_SIZE);
	u32 blocks = DIV_ROUND_UP(pages, BLOCK_ENTRIES);
	u32 directory = tinycv_directory_index(pages), page = 0;
	int err;

	for (u32 i = 0; i < count; i++) {
		if (!IS_ALIGNED(segments[i].address | segments[i].offset,
				TINYCV_HW_PAGE_SIZE))
			return -EINVAL;
	}

	err = tinycv_scatter_alloc(scatter, dev, directory / BLOCK_ENTRIES + 1,
				   zone);
	if (err)
		return err;

	for (u32 i = 0; i < count; i++) {
		for (u32 at = 0; at < segments[i].bytes;
		     at += TINYCV_HW_PAGE_SIZE)
			tinycv_scatter_set(scatter, page++,
					   segments[i].address + at +
						   TINYCV_HW_ENTRY_PAGE);
	}
	for (u32 i = 0; i < blocks; i++)
		tinycv_scatter_set(scatter, directory + i,
				   scatter->blocks[i].dma +
					   TINYCV_HW_ENTRY_BLOCK);

	for (u32 i = 0; i < scatter->num_blocks; i++)
		dma_sync_single_for_device(dev, scatter->blocks[i].dma,
					   TINYCV_HW_PAGE_SIZE, DMA_TO_DEVICE);

	scatter->root = scatter->blocks[directory / BLOCK_ENTRIES].dma +
			directory % BLOCK_ENTRIES * sizeof(__le64);
	return 0;
}
