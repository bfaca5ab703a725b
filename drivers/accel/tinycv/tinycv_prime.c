// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_prime.h>
#include <linux/cred.h>
#include <linux/dma-buf.h>
#include <linux/dma-mapping.h>
#include <linux/highmem.h>
#include <linux/slab.h>

#include "tinycv_bo.h"
#include "tinycv_compat.h"
#include "tinycv_device.h"
#include "tinycv_dma.h"
#include "tinycv_prime.h"
#include "tinycv_user.h"

/*
 * On 32-bit Arm, a sync for a device that only writes drops dirty cache lines,
 * which would bring back what the pages held before they were cleared.
 */
static enum dma_data_direction
tinycv_export_direction(enum dma_data_direction dir)
{
	return dir == DMA_FROM_DEVICE ? DMA_BIDIRECTIONAL : dir;
}

static struct sg_table *tinycv_export_map(struct dma_buf_attachment *attach,
					  enum dma_data_direction dir)
{
	struct tinycv_bo *bo = to_tinycv_bo(attach->dmabuf->priv);
	struct tinycv_importer mapping = {
		.dev = attach->dev,
		.dir = tinycv_export_direction(dir),
		.size = bo->bytes,
		.pages = bo->base.pages,
	};
	int err;

	mapping.sgt = drm_gem_map_dma_buf(attach, mapping.dir);
	if (IS_ERR(mapping.sgt))
		return mapping.sgt;

	err = tinycv_importers_add(&bo->importers, &mapping);
	if (err) {
		drm_gem_unmap_dma_buf(attach, mapping.sgt, mapping.dir);
		return ERR_PTR(err);
	}
	return mapping.sgt;
}

static void tinycv_export_unmap(struct dma_buf_attachment *attach,
				struct sg_table *sgt,
				enum dma_data_direction dir)
{
	struct tinycv_bo *bo = to_tinycv_bo(attach->dmabuf->priv);

	tinycv_importers_remove(&bo->importers, sgt);
	drm_gem_unmap_dma_buf(attach, sgt, tinycv_export_direction(dir));
}

static int tinycv_export_begin_cpu(struct dma_buf *dmabuf,
				   enum dma_data_direction dir)
{
	struct tinycv_bo *bo = to_tinycv_bo(dmabuf->priv);
	int err;

	/* The dma-buf core waits too, but only after the caches were synced. */
	err = tinycv_bo_wait(bo, dir != DMA_FROM_DEVICE, MAX_SCHEDULE_TIMEOUT);
	if (!err)
		tinycv_importers_begin_cpu(&bo->importers,
					   dir != DMA_FROM_DEVICE);
	return err;
}

static int tinycv_export_end_cpu(struct dma_buf *dmabuf,
				 enum dma_data_direction dir)
{
	tinycv_importers_end_cpu(&to_tinycv_bo(dmabuf->priv)->importers,
				 dir != DMA_FROM_DEVICE);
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

	/* Rockchip's DRM says this of a buffer that it can never map. */
	if (err == -ENOMEM && !to_tinycv_bo(obj)->owner)
		return -ENXIO;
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

	mutex_lock(&tdev->imports_lock);
	list_del(&bo->import_node);
	mutex_unlock(&tdev->imports_lock);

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
	TINYCV_GEM_STATUS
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
	tinycv_importers_begin_cpu(&bo->importers, write);
	return 0;
}

int tinycv_prime_end_cpu(struct tinycv_bo *bo, bool write)
{
	if (tinycv_bo_import(bo))
		return dma_buf_end_cpu_access(tinycv_bo_import(bo)->dmabuf,
					      tinycv_cpu_direction(write));
	tinycv_importers_end_cpu(&bo->importers, write);
	return 0;
}
