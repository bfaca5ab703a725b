// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dma-mapping.h>
#include <linux/pid_namespace.h>
#include <linux/scatterlist.h>
#include <linux/sched.h>

#include "tinycv_compat.h"
#include "tinycv_importers.h"

void tinycv_importers_init(struct tinycv_importers *all)
{
	mutex_init(&all->lock);
	INIT_LIST_HEAD(&all->list);
}

void tinycv_importers_add(struct tinycv_importers *all,
			  struct tinycv_importer *importer)
{
	guard(mutex)(&all->lock);
	list_add(&importer->node, &all->list);
}

struct tinycv_importer *tinycv_importers_remove(struct tinycv_importers *all,
						const struct sg_table *sgt)
{
	struct tinycv_importer *it;

	guard(mutex)(&all->lock);

	list_for_each_entry(it, &all->list, node) {
		if (it->sgt == sgt) {
			list_del(&it->node);
			return it;
		}
	}
	return NULL;
}

/* By bus address, as CONFIG_DMABUF_DEBUG scrambles an importer's page links. */
static void tinycv_importer_sync(struct tinycv_importer *it, u64 start, u64 end,
				 bool for_cpu)
{
	struct sg_dma_page_iter iter;

	for_each_sgtable_dma_page(it->sgt, &iter, start >> PAGE_SHIFT) {
		dma_addr_t address =
			sg_page_iter_dma_address(&iter) + offset_in_page(start);
		size_t bytes = min_t(u64, end - start,
				     PAGE_SIZE - offset_in_page(start));

		if (for_cpu)
			dma_sync_single_for_cpu(it->dev, address, bytes,
						it->dir);
		else
			dma_sync_single_for_device(it->dev, address, bytes,
						   it->dir);
		start += bytes;
		if (start == end)
			break;
		cond_resched();
	}
}

static void tinycv_importers_sync(struct tinycv_importers *all, u64 start,
				  u64 end, bool for_cpu)
{
	struct tinycv_importer *it;

	list_for_each_entry(it, &all->list, node)
		tinycv_importer_sync(it, start, end, for_cpu);
}

/* A thread that is gone has left its end out. */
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
 * A sync for the CPU drops dirty cache lines, or copies a bounce buffer over the
 * memory, and so would lose what another thread is writing. That thread's own
 * sync still holds, since no device may write while the CPU has the buffer.
 */
void tinycv_importers_begin_cpu(struct tinycv_importers *all, bool write)
{
	guard(mutex)(&all->lock);

	tinycv_forget_dead_writer(all);
	/* A lone thread that begins twice has left its end out too. */
	if (all->writers == 1 && all->writer == current->pid)
		all->writers = 0;
	if (!all->writers)
		tinycv_importers_sync(all, 0, U64_MAX, true);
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

	tinycv_importers_sync(all, 0, U64_MAX, false);
	if (all->writers)
		all->writers--;
	if (all->writer == current->pid)
		all->writer = 0;
}

bool tinycv_importers_fetch(struct tinycv_importers *all, u64 start, u64 end)
{
	guard(mutex)(&all->lock);

	tinycv_forget_dead_writer(all);
	if (all->writers || list_empty(&all->list))
		return false;
	tinycv_importers_sync(all, start, end, true);
	return true;
}

void tinycv_importers_publish(struct tinycv_importers *all, u64 start, u64 end)
{
	guard(mutex)(&all->lock);
	tinycv_importers_sync(all, start, end, false);
}
