// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dma-mapping.h>
#include <linux/dma-resv.h>
#include <linux/pid_namespace.h>
#include <linux/scatterlist.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "tinycv_bo.h"
#include "tinycv_compat.h"
#include "tinycv_user.h"

struct drm_gem_object *tinycv_bo_alloc(size_t size,
				       const struct drm_gem_object_funcs *funcs)
{
	struct tinycv_bo *bo = kzalloc(sizeof(*bo), GFP_KERNEL_ACCOUNT);

	if (!bo)
		return ERR_PTR(-ENOMEM);

	bo->bytes = size;
	mutex_init(&bo->map_lock);
	INIT_LIST_HEAD(&bo->import_node);
	mutex_init(&bo->importers.lock);
	INIT_LIST_HEAD(&bo->importers.list);
	tinycv_bo_gem(bo)->funcs = funcs;
	return tinycv_bo_gem(bo);
}

/* Without CMA, a run takes a whole block of the page allocator. */
static size_t tinycv_bo_cost(struct tinycv_bo *bo)
{
	size_t size = tinycv_bo_gem(bo)->size;

	return bo->contiguous ? roundup_pow_of_two(size) : size;
}

int tinycv_bo_charge(struct tinycv_bo *bo, struct tinycv_user *user)
{
	int err = tinycv_user_charge(user, tinycv_bo_cost(bo));

	if (!err)
		bo->user = tinycv_user_get(user);
	return err;
}

void tinycv_bo_fini(struct tinycv_bo *bo)
{
	if (iosys_map_is_set(&bo->map))
		tinycv_gem_vunmap(tinycv_bo_gem(bo), &bo->map);
	if (bo->user) {
		tinycv_user_uncharge(bo->user, tinycv_bo_cost(bo));
		tinycv_user_put(bo->user);
	}
	mutex_destroy(&bo->importers.lock);
	mutex_destroy(&bo->map_lock);
}

void *tinycv_bo_vaddr(struct tinycv_bo *bo)
{
	struct iosys_map map;
	int err;

	guard(mutex)(&bo->map_lock);

	if (iosys_map_is_null(&bo->map)) {
		err = tinycv_gem_vmap(tinycv_bo_gem(bo), &map);
		if (err)
			return ERR_PTR(err);
		bo->map = map;
	}
	return bo->map.vaddr;
}

int tinycv_bo_wait(struct tinycv_bo *bo, bool write, long timeout)
{
	long left = dma_resv_wait_timeout(tinycv_bo_gem(bo)->resv,
					  dma_resv_usage_rw(write), true,
					  timeout);

	if (left <= 0)
		return left ?: -ETIME;
	return tinycv_bo_is_quarantined(bo) ? -ENOTRECOVERABLE : 0;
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
 * A sync for the CPU drops dirty cache lines, or copies a bounce buffer over the
 * memory, and so would lose what another thread is writing. That thread's own
 * sync still holds, since no device may write while the CPU has the buffer.
 */
void tinycv_importers_begin_cpu(struct tinycv_importers *all, bool write)
{
	guard(mutex)(&all->lock);

	tinycv_forget_dead_writer(all);
	/* A lone writer that begins again never ended its last access. */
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
