// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_drv.h>
#include <linux/bsearch.h>
#include <linux/dma-buf.h>
#include <linux/dma-mapping.h>
#include <linux/moduleparam.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "tinycv_bo.h"
#include "tinycv_compat.h"
#include "tinycv_device.h"
#include "tinycv_dma.h"
#include "tinycv_hw.h"
#include "tinycv_memory.h"
#include "tinycv_scatter.h"

static_assert(TINYCV_MAX_BUFFER <= TINYCV_HW_MAX_BUFFER);

/* Mappings outlast their jobs, and other drivers need the pool too. */
static unsigned int max_bounce_mb = 32;
module_param(max_bounce_mb, uint, 0644);
MODULE_PARM_DESC(max_bounce_mb,
		 "MiB of bounce buffers for each accelerator (default 32)");

/* A mapping that an exporter has made. With none, @attach is NULL. */
struct tinycv_loan {
	struct dma_buf_attachment *attach;
	struct sg_table *sgt;
	enum dma_data_direction dir;
};

/*
 * The accelerator's mapping of a buffer.
 * @node: In &tinycv_device.mapped.
 * @lent: For another driver's buffer, that driver's mapping of it.
 * @sgt: What the accelerator uses: either the table of @lent, or a mapping that
 *	this driver has made of the pages.
 * @may_bounce: It counts in &tinycv_device.bounce_bytes, and can be evicted.
 * @needs_sync: Some of it bounces or is not coherent, and @sgt is ours.
 * @held: It has a reference to @bo, from tinycv_dma_hold().
 * @segments: The driver's copy of the addresses, which the device cannot change.
 */
struct tinycv_dma {
	struct list_head node;
	struct tinycv_bo *bo;
	struct tinycv_loan lent;
	struct sg_table *sgt;
	bool may_bounce;
	bool needs_sync;
	bool held;
	u32 num_segments;
	struct tinycv_segment *segments;
	struct tinycv_scatter scatter;
};

static struct tinycv_device *tinycv_bo_device(struct tinycv_bo *bo)
{
	return to_tinycv_device(tinycv_bo_gem(bo)->dev);
}

/*
 * An exporter may keep a mapping until its attachment goes, and at unbind the
 * mapping has to go while the import stays. So each has an attachment of its own.
 */
static int tinycv_loan_begin(struct tinycv_loan *loan, struct tinycv_bo *bo,
			     struct device *dev, enum dma_data_direction dir)
{
	struct dma_buf *dmabuf = tinycv_bo_import(bo)->dmabuf;
	struct dma_buf_attachment *attach = dma_buf_attach(dmabuf, dev);
	struct sg_table *sgt;

	if (IS_ERR(attach))
		return PTR_ERR(attach);

	sgt = dma_buf_map_attachment_unlocked(attach, dir);
	if (IS_ERR(sgt)) {
		dma_buf_detach(dmabuf, attach);
		return PTR_ERR(sgt);
	}

	*loan = (struct tinycv_loan){ attach, sgt, dir };
	return 0;
}

static void tinycv_loan_end(struct tinycv_loan *loan)
{
	if (!loan->attach)
		return;

	dma_buf_unmap_attachment_unlocked(loan->attach, loan->sgt, loan->dir);
	dma_buf_detach(loan->attach->dmabuf, loan->attach);
	*loan = (struct tinycv_loan){};
}

/* Nothing is copied back from a mapping in this direction. */
#define TRIAL DMA_TO_DEVICE

/*
 * The DMA API does not say which memory a device reaches without bounce buffers,
 * but only bounced memory gets another bus address each time that it is mapped.
 */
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

static int tinycv_trial_map(struct tinycv_loan *trial, struct device *dev,
			    struct tinycv_bo *bo)
{
	int err = tinycv_loan_begin(trial, bo, dev, TRIAL);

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

/* 0 if @dev reaches all of an import, -EOPNOTSUPP if not, or another error. */
static int tinycv_reach_check(struct device *dev, struct tinycv_bo *bo)
{
	struct tinycv_loan first = {}, second = {};
	int err;

	err = tinycv_trial_map(&first, dev, bo);
	if (!err)
		err = tinycv_trial_map(&second, dev, bo);
	if (!err && !tinycv_same_addresses(first.sgt, second.sgt))
		err = -EOPNOTSUPP;

	tinycv_loan_end(&second);
	tinycv_loan_end(&first);
	return err;
}

/* Skips the CPU sync: jobs sync what they touch, and no other bytes. */
static int tinycv_dma_map_pages(struct tinycv_dma *dma, struct page **pages)
{
	struct drm_gem_object *obj = tinycv_bo_gem(dma->bo);
	struct sg_table *sgt;
	int err;

	sgt = drm_prime_pages_to_sg(obj->dev, pages, obj->size >> PAGE_SHIFT);
	if (IS_ERR(sgt))
		return PTR_ERR(sgt);

	err = dma_map_sgtable(obj->dev->dev, sgt, DMA_BIDIRECTIONAL,
			      DMA_ATTR_SKIP_CPU_SYNC | DMA_ATTR_NO_WARN);
	if (err) {
		sg_free_table(sgt);
		kfree(sgt);
		return err;
	}
	dma->sgt = sgt;
	return 0;
}

/*
 * Where DMA is not coherent, an exporter's own mapping will not do for ordinary RAM:
 *
 * - Exporters do not sync it between jobs. A USB camera's driver writes each frame
 *   with the CPU, and udmabuf leaves dirty lines that later land on results.
 * - Most of them invalidate the whole buffer when a writable mapping ends, and so
 *   drop what the CPU is writing then. That cannot be done before the job's fence
 *   signals, because it takes the buffer's reservation.
 *
 * So the exporter is asked only for a read-only mapping, which keeps the pages in
 * place and tells where they are, and they are mapped like this driver's own.
 * Leaves &tinycv_dma.sgt NULL for any other memory.
 */
static int tinycv_dma_borrow_pages(struct tinycv_dma *dma)
{
	size_t count = tinycv_bo_gem(dma->bo)->size >> PAGE_SHIFT;
	struct device *memory = tinycv_memory_device();
	struct page **pages;
	int err;

	if (!memory)
		return 0;

	pages = kvmalloc_array(count, sizeof(*pages), GFP_KERNEL_ACCOUNT);
	if (!pages)
		return -ENOMEM;

	err = tinycv_loan_begin(&dma->lent, dma->bo, memory, DMA_TO_DEVICE);
	if (!err && tinycv_memory_find_pages(dma->lent.sgt, pages, count))
		err = tinycv_dma_map_pages(dma, pages);
	if (!dma->sgt)
		tinycv_loan_end(&dma->lent);
	kvfree(pages);
	return err;
}

/* No bounce buffer has this address, so the answer depends on the device alone. */
static bool tinycv_is_coherent(struct device *dev)
{
	return !dma_need_sync(dev, DMA_MAPPING_ERROR);
}

static int tinycv_dma_map_buffer(struct device *dev, struct tinycv_dma *dma)
{
	struct tinycv_bo *bo = dma->bo;
	int err;

	if (bo->owner || !tinycv_bo_import(bo))
		return tinycv_dma_map_pages(dma, (bo->owner ?: bo)->base.pages);

	err = tinycv_is_coherent(dev) ? 0 : tinycv_dma_borrow_pages(dma);
	if (err || dma->sgt)
		return err;

	err = tinycv_loan_begin(&dma->lent, bo, dev, DMA_BIDIRECTIONAL);
	dma->sgt = dma->lent.sgt;
	return err;
}

/* An exporter keeps its own mapping coherent. */
static bool tinycv_dma_is_ours(const struct tinycv_dma *dma)
{
	return dma->sgt != dma->lent.sgt;
}

static void tinycv_dma_unmap_buffer(struct device *dev, struct tinycv_dma *dma)
{
	if (tinycv_dma_is_ours(dma)) {
		dma_unmap_sgtable(dev, dma->sgt, DMA_BIDIRECTIONAL,
				  DMA_ATTR_SKIP_CPU_SYNC);
		sg_free_table(dma->sgt);
		kfree(dma->sgt);
	}
	tinycv_loan_end(&dma->lent);
}

static int tinycv_dma_list_segments(struct device *dev, struct tinycv_dma *dma)
{
	size_t offset = 0, size = dma->bo->bytes;
	struct scatterlist *sg;
	unsigned int i;

	dma->segments = kvcalloc(dma->sgt->nents, sizeof(*dma->segments),
				 GFP_KERNEL_ACCOUNT);
	if (!dma->segments)
		return -ENOMEM;

	for_each_sgtable_dma_sg(dma->sgt, sg, i) {
		u32 bytes = min_t(size_t, sg_dma_len(sg), size - offset);

		if (!bytes)
			continue;
		dma->segments[dma->num_segments++] = (struct tinycv_segment){
			.address = sg_dma_address(sg),
			.offset = offset,
			.bytes = bytes,
		};
		dma->needs_sync |= dma_need_sync(dev, sg_dma_address(sg));
		offset += bytes;
	}
	dma->needs_sync &= tinycv_dma_is_ours(dma);
	return offset == size ? 0 : -ENXIO;
}

static void tinycv_dma_free(struct device *dev, struct tinycv_dma *dma)
{
	tinycv_scatter_free(&dma->scatter, dev);
	kvfree(dma->segments);
	tinycv_dma_unmap_buffer(dev, dma);
	kfree(dma);
}

static u64 tinycv_bounce_bytes(const struct tinycv_bo *bo)
{
	return bo->bytes + tinycv_scatter_bytes(bo->bytes);
}

static int tinycv_dma_add(struct tinycv_device *tdev, struct tinycv_bo *bo,
			  bool may_bounce)
{
	struct tinycv_dma *dma = kzalloc(sizeof(*dma), GFP_KERNEL_ACCOUNT);
	gfp_t zone = tdev->reach == TINYCV_REACH_ALL ? 0 : GFP_DMA32;
	struct device *dev = tdev->drm.dev;
	int err;

	if (!dma)
		return -ENOMEM;

	dma->bo = bo;
	dma->may_bounce = may_bounce;
	err = tinycv_dma_map_buffer(dev, dma);
	if (err) {
		kfree(dma);
		return err;
	}

	err = tinycv_dma_list_segments(dev, dma);
	if (!err)
		err = tinycv_scatter_init(&dma->scatter, dev, dma->segments,
					  dma->num_segments, zone);
	if (err) {
		tinycv_dma_free(dev, dma);
		return err;
	}

	if (may_bounce)
		tdev->bounce_bytes += tinycv_bounce_bytes(bo);
	list_add_tail(&dma->node, &tdev->mapped);
	/* Publishes a finished mapping to tinycv_dma_pin(). */
	smp_store_release(&bo->dma, dma);
	return 0;
}

static void tinycv_dma_remove(struct tinycv_device *tdev,
			      struct tinycv_dma *dma)
{
	WRITE_ONCE(dma->bo->dma, NULL);
	if (dma->may_bounce)
		tdev->bounce_bytes -= tinycv_bounce_bytes(dma->bo);
	list_del(&dma->node);
	tinycv_dma_free(tdev->drm.dev, dma);
}

/* Unmaps idle buffers, oldest first, until at most @keep bytes are mapped. */
static void tinycv_dma_evict(struct tinycv_device *tdev, u64 keep)
{
	struct tinycv_dma *dma, *next;

	list_for_each_entry_safe(dma, next, &tdev->mapped, node) {
		if (tdev->bounce_bytes <= keep)
			break;
		/* Pairs with the barrier in tinycv_dma_unpin(). */
		if (!atomic_read_acquire(&dma->bo->dma_pins) &&
		    dma->may_bounce && !dma->held)
			tinycv_dma_remove(tdev, dma);
	}
}

static int tinycv_dma_add_bounced(struct tinycv_device *tdev,
				  struct tinycv_bo *bo)
{
	u64 limit = (u64)READ_ONCE(max_bounce_mb) * SZ_1M;
	u64 bytes = tinycv_bounce_bytes(bo);
	int err;

	if (bytes > limit)
		return -ENOSPC;

	tinycv_dma_evict(tdev, limit - bytes);
	if (tdev->bounce_bytes > limit - bytes)
		return -ENOSPC;

	/* The kernel's pool can fill up before the limit is reached: -EIO. */
	err = tinycv_dma_add(tdev, bo, true);
	if (err == -EIO) {
		tinycv_dma_evict(tdev, 0);
		err = tinycv_dma_add(tdev, bo, true);
	}
	return err == -EIO ? -ENOSPC : err;
}

/*
 * An import must not bounce: its exporter copies a whole bounce buffer back
 * whenever it likes, over bytes that no job wrote.
 */
static int tinycv_dma_add_import(struct tinycv_device *tdev,
				 struct tinycv_bo *bo)
{
	int err;

	if (tdev->reach == TINYCV_REACH_NONE || bo->unreachable)
		return -EOPNOTSUPP;

	err = tinycv_reach_check(tdev->drm.dev, bo);
	bo->unreachable = err == -EOPNOTSUPP;
	return err ?: tinycv_dma_add(tdev, bo, false);
}

static int tinycv_dma_map(struct tinycv_device *tdev, struct tinycv_bo *bo)
{
	if (tdev->reach == TINYCV_REACH_ALL)
		return tinycv_dma_add(tdev, bo, false);
	if (tinycv_bo_import(bo))
		return tinycv_dma_add_import(tdev, bo);
	if (tdev->reach == TINYCV_REACH_DMA32)
		return tinycv_dma_add(tdev, bo, false);
	return tinycv_dma_add_bounced(tdev, bo);
}

int tinycv_dma_pin(struct tinycv_bo *bo)
{
	struct tinycv_device *tdev = tinycv_bo_device(bo);
	int err = 0;

	/* Only bounced mappings are evicted. Pairs with tinycv_dma_add(). */
	if (tdev->reach == TINYCV_REACH_ALL && smp_load_acquire(&bo->dma)) {
		atomic_inc(&bo->dma_pins);
		return 0;
	}

	guard(mutex)(&tdev->dma_lock);

	if (tdev->dma_closed)
		err = -ENODEV;
	else if (bo->dma)
		list_move_tail(&bo->dma->node, &tdev->mapped);
	else
		err = tinycv_dma_map(tdev, bo);

	if (!err)
		atomic_inc(&bo->dma_pins);
	return err;
}

void tinycv_dma_unpin(struct tinycv_bo *bo)
{
	/* The job's last use of the mapping comes before any eviction. */
	smp_mb__before_atomic();
	atomic_dec(&bo->dma_pins);
}

void tinycv_dma_unmap(struct tinycv_bo *bo)
{
	struct tinycv_device *tdev = tinycv_bo_device(bo);

	guard(mutex)(&tdev->dma_lock);

	if (bo->dma)
		tinycv_dma_remove(tdev, bo->dma);
}

void tinycv_dma_unmap_all(struct tinycv_device *tdev, bool stopped)
{
	struct tinycv_dma *dma;

	mutex_lock(&tdev->dma_lock);
	tdev->dma_closed = true;
	while ((dma = list_first_entry_or_null(&tdev->mapped, struct tinycv_dma,
					       node))) {
		struct tinycv_bo *held = dma->held ? dma->bo : NULL;

		if (held && !stopped) {
			/* A buffer must not outlive its DRM device. */
			drm_dev_get(&tdev->drm);
			list_del_init(&dma->node);
			continue;
		}
		tinycv_dma_remove(tdev, dma);
		if (held) {
			/* Freeing a buffer takes the lock. */
			mutex_unlock(&tdev->dma_lock);
			drm_gem_object_put(tinycv_bo_gem(held));
			mutex_lock(&tdev->dma_lock);
		}
	}
	mutex_unlock(&tdev->dma_lock);
}

void tinycv_dma_hold(struct tinycv_bo *bo)
{
	drm_gem_object_get(tinycv_bo_gem(bo));
	bo->dma->held = true;
}

dma_addr_t tinycv_dma_list(struct tinycv_bo *bo)
{
	return bo->dma->scatter.root;
}

bool tinycv_dma_needs_sync(struct tinycv_bo *bo)
{
	return bo->dma->needs_sync;
}

static int tinycv_segment_compare(const void *key, const void *element)
{
	const struct tinycv_segment *segment = element;
	u64 offset = *(const u64 *)key;

	if (offset < segment->offset)
		return -1;
	return offset - segment->offset >= segment->bytes;
}

/* Page by page, because behind an IOMMU a segment is not contiguous. */
static void tinycv_dma_sync(struct tinycv_bo *bo, u64 offset, u64 bytes,
			    bool for_cpu)
{
	struct device *dev = tinycv_bo_device(bo)->drm.dev;
	const struct tinycv_segment *segment =
		bsearch(&offset, bo->dma->segments, bo->dma->num_segments,
			sizeof(*segment), tinycv_segment_compare);

	while (bytes) {
		u32 skip = offset - segment->offset;
		dma_addr_t address = segment->address + skip;
		u32 size = min3((u32)bytes, segment->bytes - skip,
				(u32)(PAGE_SIZE - offset_in_page(address)));

		if (for_cpu)
			dma_sync_single_for_cpu(dev, address, size,
						DMA_BIDIRECTIONAL);
		else
			dma_sync_single_for_device(dev, address, size,
						   DMA_BIDIRECTIONAL);
		offset += size;
		bytes -= size;
		if (skip + size == segment->bytes)
			segment++;
		cond_resched();
	}
}

void tinycv_dma_sync_for_device(struct tinycv_bo *bo, u64 offset, u64 bytes)
{
	tinycv_importers_fetch(tinycv_bo_importers(bo), offset, offset + bytes);
	if (bo->dma->needs_sync)
		tinycv_dma_sync(bo, offset, bytes, false);
}

void tinycv_dma_sync_for_cpu(struct tinycv_bo *bo, u64 offset, u64 bytes)
{
	tinycv_dma_sync(bo, offset, bytes, true);
}
