// SPDX-License-Identifier: GPL-2.0-only
/*
 * A driver that maps a buffer for DMA may still write it with the CPU, and need not
 * say so: vivid writes whole frames like that, and encoders their headers. So taking
 * in what a device wrote must never discard what the CPU wrote.
 */
#include <linux/dma-direct.h>
#include <linux/highmem.h>
#include <linux/pid_namespace.h>
#include <linux/scatterlist.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "tinycv_compat.h"
#include "tinycv_importers.h"

/* Bytes of a buffer within one page, and their address on an importer's bus. */
struct tinycv_piece {
	size_t offset;
	size_t bytes;
	dma_addr_t address;
};

/* By bus address, as CONFIG_DMABUF_DEBUG scrambles an importer's page links. */
static void tinycv_importer_walk(struct tinycv_importer *it, u64 start, u64 end,
				 void (*visit)(struct tinycv_importer *it,
					       struct tinycv_piece piece))
{
	struct sg_dma_page_iter iter;

	for_each_sgtable_dma_page(it->sgt, &iter, start >> PAGE_SHIFT) {
		size_t skip = offset_in_page(start);
		struct tinycv_piece piece = {
			.offset = start,
			.bytes = min_t(u64, end - start, PAGE_SIZE - skip),
			.address = sg_page_iter_dma_address(&iter) + skip,
		};

		visit(it, piece);
		start += piece.bytes;
		if (start == end)
			break;
		cond_resched();
	}
}

static void tinycv_piece_record(struct tinycv_importer *it,
				struct tinycv_piece piece)
{
	if (it->given)
		memcpy_from_page(it->given + piece.offset,
				 it->pages[piece.offset >> PAGE_SHIFT],
				 offset_in_page(piece.offset), piece.bytes);
}

static void tinycv_piece_give(struct tinycv_importer *it,
			      struct tinycv_piece piece)
{
	tinycv_piece_record(it, piece);
	dma_sync_single_for_device(it->dev, piece.address, piece.bytes,
				   it->dir);
}

/* A sync for the CPU drops dirty cache lines, so write them back first. */
static void tinycv_piece_take(struct tinycv_importer *it,
			      struct tinycv_piece piece)
{
	dma_sync_single_for_device(it->dev, piece.address, piece.bytes,
				   it->dir);
	dma_sync_single_for_cpu(it->dev, piece.address, piece.bytes, it->dir);
}

/* Copies a bounce buffer back, except over the bytes that the CPU has changed. */
static void tinycv_piece_merge(struct tinycv_importer *it,
			       struct tinycv_piece piece)
{
	u8 *page = kmap_local_page(it->pages[piece.offset >> PAGE_SHIFT]);
	u8 *bytes = page + offset_in_page(piece.offset);
	u8 *given = it->given + piece.offset, *before = it->given + it->size;
	bool changed = memcmp(bytes, given, piece.bytes);

	if (changed)
		memcpy(before, bytes, piece.bytes);
	dma_sync_single_for_cpu(it->dev, piece.address, piece.bytes, it->dir);
	for (size_t i = 0; changed && i < piece.bytes; i++) {
		if (before[i] != given[i])
			bytes[i] = before[i];
	}
	kunmap_local(page);
}

static void tinycv_importers_give(struct tinycv_importers *all, u64 start,
				  u64 end)
{
	struct tinycv_importer *it;

	list_for_each_entry(it, &all->list, node)
		tinycv_importer_walk(it, start, end, tinycv_piece_give);
}

/* The writer exited without ending its CPU access. */
static void tinycv_forget_dead_writer(struct tinycv_importers *all)
{
	if (!all->writers || !all->writer)
		return;

	rcu_read_lock();
	if (!pid_task(find_pid_ns(all->writer, &init_pid_ns), PIDTYPE_PID))
		all->writers = 0;
	rcu_read_unlock();
}

/*
 * This would race with a thread that is writing. What that thread took in when it
 * began still holds, since no device may write while the CPU has the buffer.
 */
static void tinycv_importers_take(struct tinycv_importers *all, u64 start,
				  u64 end)
{
	struct tinycv_importer *it;

	tinycv_forget_dead_writer(all);
	if (all->writers)
		return;

	list_for_each_entry(it, &all->list, node) {
		if (it->dir != DMA_TO_DEVICE)
			tinycv_importer_walk(it, start, end,
					     it->bounces ? tinycv_piece_merge :
							   tinycv_piece_take);
	}
	/* Each copy now lacks what the CPU and the other devices wrote. */
	list_for_each_entry(it, &all->list, node) {
		if (it->bounces)
			tinycv_importer_walk(it, start, end, tinycv_piece_give);
	}
}

/* It may say yes for a device behind an IOMMU, which costs only time. */
static bool tinycv_importer_bounces(const struct tinycv_importer *it)
{
	struct page **page = it->pages;
	struct sg_dma_page_iter iter;

	/* The size of a mapping is limited only where it may bounce. */
	if (dma_max_mapping_size(it->dev) == SIZE_MAX)
		return false;

	for_each_sgtable_dma_page(it->sgt, &iter, 0) {
		if (dma_to_phys(it->dev, sg_page_iter_dma_address(&iter)) !=
		    page_to_phys(*page))
			return true;
		page++;
	}
	return false;
}

int tinycv_importers_add(struct tinycv_importers *all,
			 const struct tinycv_importer *mapping)
{
	struct tinycv_importer *it = kmemdup(mapping, sizeof(*it), GFP_KERNEL);

	if (!it)
		return -ENOMEM;

	it->bounces = tinycv_importer_bounces(it);
	if (it->bounces && it->dir != DMA_TO_DEVICE) {
		it->given = kvmalloc(it->size + PAGE_SIZE, GFP_KERNEL_ACCOUNT);
		if (!it->given) {
			kfree(it);
			return -ENOMEM;
		}
	}

	mutex_lock(&all->lock);
	tinycv_importer_walk(it, 0, it->size, tinycv_piece_record);
	dma_sync_sgtable_for_device(it->dev, it->sgt, it->dir);
	list_add(&it->node, &all->list);
	mutex_unlock(&all->lock);
	return 0;
}

void tinycv_importers_remove(struct tinycv_importers *all,
			     const struct sg_table *sgt)
{
	struct tinycv_importer *it;

	guard(mutex)(&all->lock);

	list_for_each_entry(it, &all->list, node) {
		if (it->sgt != sgt)
			continue;
		if (it->dir != DMA_TO_DEVICE)
			tinycv_importers_take(all, 0, it->size);
		list_del(&it->node);
		kvfree(it->given);
		kfree(it);
		return;
	}
}

void tinycv_importers_begin_cpu(struct tinycv_importers *all, bool write)
{
	guard(mutex)(&all->lock);

	/* A lone writer that begins again never ended its last access. */
	if (all->writers == 1 && all->writer == current->pid)
		all->writers = 0;
	tinycv_importers_take(all, 0, U64_MAX);
	if (write) {
		all->writers++;
		all->writer = current->pid;
	}
}

void tinycv_importers_end_cpu(struct tinycv_importers *all, bool write)
{
	if (!write)
		return;

	guard(mutex)(&all->lock);

	tinycv_importers_give(all, 0, U64_MAX);
	if (all->writers)
		all->writers--;
	if (all->writer == current->pid)
		all->writer = 0;
}

void tinycv_importers_fetch(struct tinycv_importers *all, u64 start, u64 end)
{
	guard(mutex)(&all->lock);
	tinycv_importers_take(all, start, end);
}

void tinycv_importers_publish(struct tinycv_importers *all, u64 start, u64 end)
{
	guard(mutex)(&all->lock);
	tinycv_importers_give(all, start, end);
}
