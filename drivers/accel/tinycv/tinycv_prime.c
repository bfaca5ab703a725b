// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_prime.h>
#include <linux/cleanup.h>
#include <linux/cred.h>
#include <linux/dma-buf.h>
#include <linux/dma-mapping.h>
#include <linux/highmem.h>
#include <linux/slab.h>

#include "tinycv_bo.h"
#include "tinycv_device.h"
#include "tinycv_dma.h"
#include "tinycv_limits.h"
#include "tinycv_prime.h"
#include "tinycv_user.h"

/* Another device's mapping of an export. */
struct tinycv_importer {
	struct list_head node;
	struct device *dev;
	struct sg_table *sgt;
	enum dma_data_direction dir;
};

static struct sg_table *tinycv_export_map(struct dma_buf_attachment *attach,
					  enum dma_data_direction dir)
{
	struct tinycv_bo *bo = to_tinycv_bo(attach->dmabuf->priv);
	struct tinycv_importer *importer;
	struct sg_table *sgt;

	importer = kzalloc(sizeof(*importer), GFP_KERNEL);
	if (!importer)
		return ERR_PTR(-ENOMEM);

	sgt = drm_gem_map_dma_buf(attach, dir);
	if (IS_ERR(sgt)) {
		kfree(importer);
		return sgt;
	}

	/* The helper leaves what the CPU wrote in its caches. */
	dma_sync_sgtable_for_device(attach->dev, sgt, dir);

	importer->dev = attach->dev;
	importer->sgt = sgt;
	importer->dir = dir;
	list_add(&importer->node, &bo->importers);
	return sgt;
}

static void tinycv_export_unmap(struct dma_buf_attachment *attach,
				struct sg_table *sgt,
				enum dma_data_direction dir)
{
	struct tinycv_bo *bo = to_tinycv_bo(attach->dmabuf->priv);
	struct tinycv_importer *importer, *next;

	list_for_each_entry_safe(importer, next, &bo->importers, node) {
		if (importer->sgt == sgt) {
			list_del(&importer->node);
			kfree(importer);
		}
	}
	drm_gem_unmap_dma_buf(attach, sgt, dir);
}

/* By bus address, as CONFIG_DMABUF_DEBUG scrambles an importer's page links. */
static void tinycv_importer_sync(struct tinycv_importer *it, bool for_cpu)
{
	struct sg_dma_page_iter iter;

	for_each_sgtable_dma_page(it->sgt, &iter, 0) {
		dma_addr_t address = sg_page_iter_dma_address(&iter);

		if (for_cpu)
			dma_sync_single_for_cpu(it->dev, address, PAGE_SIZE,
						it->dir);
		else
			dma_sync_single_for_device(it->dev, address, PAGE_SIZE,
						   it->dir);
	}
}

static void tinycv_export_sync(struct tinycv_bo *bo, bool for_cpu)
{
	struct dma_resv *resv = tinycv_bo_gem(bo)->resv;
	struct tinycv_importer *it;

	dma_resv_lock(resv, NULL);
	list_for_each_entry(it, &bo->importers, node)
		tinycv_importer_sync(it, for_cpu);
	dma_resv_unlock(resv);
}

static int tinycv_export_begin_cpu(struct dma_buf *dmabuf,
				   enum dma_data_direction dir)
{
	struct tinycv_bo *bo = to_tinycv_bo(dmabuf->priv);
	int err;

	/* The dma-buf core waits too, but only after the caches were synced. */
	err = tinycv_bo_wait(bo, dir != DMA_FROM_DEVICE, MAX_SCHEDULE_TIMEOUT);
	if (!err)
		tinycv_export_sync(bo, true);
	return err;
}

static int tinycv_export_end_cpu(struct dma_buf *dmabuf,
				 enum dma_data_direction dir)
{
	if (dir != DMA_FROM_DEVICE)
		tinycv_export_sync(to_tinycv_bo(dmabuf->priv), false);
	return 0;
}

static const struct dma_buf_ops tinycv_export_ops = {
	.map_dma_buf = tinycv_export_map,
	.unmap_dma_buf = tinycv_export_unmap,
	.begin_cpu_access = tinycv_export_begin_cpu,
	.end_cpu_access = tinycv_export_end_cpu,
	.release = drm_gem_dmabuf_release,
	.mmap = drm_gem_dmabuf_mmap,
	.vmap = drm_gem_dmabuf_vmap,
	.vunmap = drm_gem_dmabuf_vunmap,
};

struct dma_buf *tinycv_prime_export(struct drm_gem_object *obj, int flags)
{
	DEFINE_DMA_BUF_EXPORT_INFO(info);

	info.ops = &tinycv_export_ops;
	info.size = obj->size;
	info.flags = flags;
	info.priv = obj;
	info.resv = obj->resv;
	return drm_gem_dmabuf_export(obj->dev, &info);
}

/*
 * For each page of a large folio, udmabuf's vmap can give the folio's first
 * page. In a sound mapping, the second page follows the first.
 */
static bool tinycv_import_map_is_sound(const void *vaddr, size_t size)
{
	if (!is_vmalloc_addr(vaddr))
		return true;

	for (size_t at = 0; at < size; at += PAGE_SIZE) {
		unsigned long pfn = vmalloc_to_pfn(vaddr + at);

		if (!pfn_valid(pfn) || !PageHead(pfn_to_page(pfn)))
			continue;
		if (at + PAGE_SIZE >= size ||
		    vmalloc_to_pfn(vaddr + at + PAGE_SIZE) != pfn + 1)
			return false;
	}
	return true;
}

static int tinycv_import_vmap(struct drm_gem_object *obj, struct iosys_map *map)
{
	struct dma_buf *dmabuf = obj->import_attach->dmabuf;
	int err = dma_buf_vmap(dmabuf, map);

	if (err)
		return err;
	if (!map->is_iomem && tinycv_import_map_is_sound(map->vaddr, obj->size))
		return 0;

	dma_buf_vunmap(dmabuf, map);
	return -ENXIO;
}

static void tinycv_import_vunmap(struct drm_gem_object *obj,
				 struct iosys_map *map)
{
	dma_buf_vunmap(obj->import_attach->dmabuf, map);
}

static void tinycv_import_free(struct drm_gem_object *obj)
{
	struct tinycv_device *tdev = to_tinycv_device(obj->dev);
	struct tinycv_bo *bo = to_tinycv_bo(obj);

	scoped_guard(mutex, &tdev->imports_lock)
		list_del(&bo->import_node);

	tinycv_dma_unmap(bo);
	tinycv_bo_fini(bo);
	if (obj->import_attach)
		drm_prime_gem_destroy(obj, NULL);
	drm_gem_object_release(obj);
	kfree(bo);
}

/* With no mmap, only the dma-buf's own file decides who may map it. */
static const struct drm_gem_object_funcs tinycv_import_funcs = {
	.free = tinycv_import_free,
	.vmap = tinycv_import_vmap,
	.vunmap = tinycv_import_vunmap,
	.status = tinycv_bo_status,
};

static struct drm_gem_object *tinycv_import_find(struct tinycv_device *tdev,
						 struct dma_buf *dmabuf)
{
	struct tinycv_bo *bo;

	guard(mutex)(&tdev->imports_lock);

	list_for_each_entry(bo, &tdev->imports, import_node) {
		if (tinycv_bo_import(bo)->dmabuf == dmabuf &&
		    kref_get_unless_zero(&tinycv_bo_gem(bo)->refcount))
			return tinycv_bo_gem(bo);
	}
	return NULL;
}

static int tinycv_import_attach(struct tinycv_bo *bo, struct dma_buf *dmabuf)
{
	struct tinycv_user *user = tinycv_user_lookup(current_uid());
	struct drm_gem_object *obj = tinycv_bo_gem(bo);
	struct dma_buf_attachment *attach;
	int err;

	if (!user)
		return -ENOMEM;
	err = tinycv_bo_charge(bo, user);
	tinycv_user_put(user);
	if (err)
		return err;

	attach = dma_buf_attach(dmabuf, obj->dev->dev);
	if (IS_ERR(attach))
		return PTR_ERR(attach);

	get_dma_buf(dmabuf);
	obj->import_attach = attach;
	obj->resv = dmabuf->resv;
	return 0;
}

/* DRM serialises the imports of a device, so none can be made twice. */
struct drm_gem_object *tinycv_prime_import(struct drm_device *drm,
					   struct dma_buf *dmabuf)
{
	bool writable = dmabuf->file->f_mode & FMODE_WRITE;
	struct tinycv_device *tdev = to_tinycv_device(drm);
	struct drm_gem_object *obj = dmabuf->priv;
	bool ours = dmabuf->ops == &tinycv_export_ops;
	int err;

	/* A read-only export must not give back the writable original. */
	if (ours && obj->dev == drm && writable) {
		drm_gem_object_get(obj);
		return obj;
	}

	obj = tinycv_import_find(tdev, dmabuf);
	if (obj)
		return obj;
	if (dmabuf->size > TINYCV_MAX_BUFFER)
		return ERR_PTR(-E2BIG);

	obj = tinycv_bo_alloc(dmabuf->size, &tinycv_import_funcs);
	if (IS_ERR(obj))
		return obj;
	to_tinycv_bo(obj)->read_only = !writable;
	to_tinycv_bo(obj)->owner = ours ? to_tinycv_bo(dmabuf->priv) : NULL;
	drm_gem_private_object_init(drm, obj, PAGE_ALIGN(dmabuf->size));

	err = tinycv_import_attach(to_tinycv_bo(obj), dmabuf);
	if (err) {
		drm_gem_object_put(obj);
		return ERR_PTR(err);
	}

	guard(mutex)(&tdev->imports_lock);
	list_add(&to_tinycv_bo(obj)->import_node, &tdev->imports);
	return obj;
}

static enum dma_data_direction tinycv_cpu_direction(bool write)
{
	return write ? DMA_BIDIRECTIONAL : DMA_FROM_DEVICE;
}

int tinycv_prime_begin_cpu(struct tinycv_bo *bo, bool write)
{
	if (tinycv_bo_import(bo))
		return dma_buf_begin_cpu_access(tinycv_bo_import(bo)->dmabuf,
						tinycv_cpu_direction(write));
	if (!list_empty(&bo->importers))
		tinycv_export_sync(bo, true);
	return 0;
}

int tinycv_prime_end_cpu(struct tinycv_bo *bo, bool write)
{
	if (tinycv_bo_import(bo))
		return dma_buf_end_cpu_access(tinycv_bo_import(bo)->dmabuf,
					      tinycv_cpu_direction(write));
	if (write && !list_empty(&bo->importers))
		tinycv_export_sync(bo, false);
	return 0;
}
