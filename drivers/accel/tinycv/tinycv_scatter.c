// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dma-mapping.h>
#include <linux/slab.h>

#include "tinycv_hw.h"
#include "tinycv_scatter.h"

#define BLOCK_ENTRIES TINYCV_HW_BLOCK_ENTRIES

static_assert(BLOCK_ENTRIES * sizeof(__le64) == TINYCV_HW_PAGE_SIZE);
static_assert(BLOCK_ENTRIES * BLOCK_ENTRIES * TINYCV_HW_PAGE_SIZE >=
	      TINYCV_HW_MAX_BUFFER);

static int tinycv_scatter_alloc(struct tinycv_scatter *scatter,
				struct device *dev, u32 count)
{
	scatter->blocks =
		kvcalloc(count, sizeof(*scatter->blocks), GFP_KERNEL_ACCOUNT);
	if (!scatter->blocks)
		return -ENOMEM;

	for (; scatter->num_blocks < count; scatter->num_blocks++) {
		struct tinycv_block *block =
			&scatter->blocks[scatter->num_blocks];

		block->cpu =
			dma_alloc_coherent(dev, TINYCV_HW_PAGE_SIZE,
					   &block->dma,
					   GFP_KERNEL_ACCOUNT | __GFP_NOWARN);
		if (!block->cpu)
			return -ENOMEM;
	}
	return 0;
}

void tinycv_scatter_free(struct tinycv_scatter *scatter, struct device *dev)
{
	for (u32 i = 0; i < scatter->num_blocks; i++)
		dma_free_coherent(dev, TINYCV_HW_PAGE_SIZE,
				  scatter->blocks[i].cpu,
				  scatter->blocks[i].dma);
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
int tinycv_scatter_init(struct tinycv_scatter *scatter, struct device *dev,
			const struct tinycv_segment *segments, u32 count)
{
	const struct tinycv_segment *last = &segments[count - 1];
	u32 pages =
		DIV_ROUND_UP(last->offset + last->bytes, TINYCV_HW_PAGE_SIZE);
	u32 blocks = DIV_ROUND_UP(pages, BLOCK_ENTRIES);
	u32 directory = pages, page = 0;
	int err;

	for (u32 i = 0; i < count; i++) {
		if (!IS_ALIGNED(segments[i].address | segments[i].offset,
				TINYCV_HW_PAGE_SIZE))
			return -EINVAL;
	}

	if (pages % BLOCK_ENTRIES + blocks > BLOCK_ENTRIES)
		directory = blocks * BLOCK_ENTRIES;
	err = tinycv_scatter_alloc(scatter, dev, directory / BLOCK_ENTRIES + 1);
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

	scatter->root = scatter->blocks[directory / BLOCK_ENTRIES].dma +
			directory % BLOCK_ENTRIES * sizeof(__le64);
	return 0;
}
