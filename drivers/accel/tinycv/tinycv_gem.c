// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_file.h>
#include <drm/tinycv_accel.h>
#include <linux/pagemap.h>
#include <linux/vmalloc.h>

#include "tinycv_bo.h"
#include "tinycv_client.h"
#include "tinycv_compat.h"
#include "tinycv_device.h"
#include "tinycv_dma.h"
#include "tinycv_gem.h"
#include "tinycv_prime.h"

static void tinycv_bo_free(struct drm_gem_object *obj)
{
	struct tinycv_bo *bo = to_tinycv_bo(obj);

	tinycv_dma_unmap(bo);
	tinycv_bo_fini(bo);
	if (bo->base.pages)
		drm_gem_shmem_unpin(&bo->base);
	drm_gem_shmem_free(&bo->base);
}

/*
 * The shmem helper's handler takes the start of the VMA for the start of the
 * buffer, which gives the wrong page after a partial munmap() or mprotect(),
 * and in a dma-buf that is mapped at an offset.
 */
static vm_fault_t tinycv_bo_fault(struct vm_fault *vmf)
{
	struct drm_gem_object *obj = vmf->vma->vm_private_data;
	pgoff_t index = vmf->pgoff - drm_vma_node_start(&obj->vma_node);
	struct tinycv_bo *bo = to_tinycv_bo(obj);

	if (index >= obj->size >> PAGE_SHIFT)
		return VM_FAULT_SIGBUS;
	if (bo->contiguous)
		return vmf_insert_pfn(vmf->vma, vmf->address,
				      page_to_pfn(bo->base.pages[index]));
	return vmf_insert_page(vmf->vma, vmf->address, bo->base.pages[index]);
}

static const struct vm_operations_struct tinycv_bo_vm_ops = {
	.fault = tinycv_bo_fault,
	.open = drm_gem_vm_open,
	.close = drm_gem_vm_close,
};

/*
 * O_DIRECT and 9p pin the pages that they read into, which VM_PFNMAP forbids. A
 * pin may outlast the buffer. That is harmless for a file's pages, which never
 * move and are counted one by one, but a run is freed as a whole.
 */
static int tinycv_bo_mmap(struct drm_gem_object *obj,
			  struct vm_area_struct *vma)
{
	vm_flags_t kind = to_tinycv_bo(obj)->contiguous ? VM_PFNMAP :
							  VM_MIXEDMAP;

	if (vma_is_cow_mapping(vma))
		return -EINVAL;

	vm_flags_set(vma, kind | VM_DONTEXPAND | VM_DONTDUMP);
	return 0;
}

static const struct drm_gem_object_funcs tinycv_bo_funcs = {
	.free = tinycv_bo_free,
	.print_info = drm_gem_shmem_object_print_info,
	.export = tinycv_prime_export,
	.get_sg_table = drm_gem_shmem_object_get_sg_table,
	.vmap = drm_gem_shmem_object_vmap,
	.vunmap = drm_gem_shmem_object_vunmap,
	.mmap = tinycv_bo_mmap,
	.vm_ops = &tinycv_bo_vm_ops,
	TINYCV_GEM_STATUS
};

struct drm_gem_object *tinycv_gem_create_object(struct drm_device *drm,
						size_t size)
{
	return tinycv_bo_alloc(size, &tinycv_bo_funcs);
}

static void tinycv_bo_keep_low(struct drm_gem_object *obj)
{
	struct address_space *mapping = obj->filp->f_mapping;

	mapping_set_gfp_mask(mapping,
			     mapping_gfp_constraint(mapping, ~__GFP_HIGHMEM) |
				     GFP_DMA32);
}

static struct tinycv_bo *tinycv_shmem_new(struct drm_device *drm, size_t size)
{
	struct drm_gem_shmem_object *shmem = drm_gem_shmem_create(drm, size);

	if (IS_ERR(shmem))
		return ERR_CAST(shmem);

	if (to_tinycv_device(drm)->reach == TINYCV_REACH_DMA32)
		tinycv_bo_keep_low(&shmem->base);
	return to_tinycv_bo(&shmem->base);
}

static void tinycv_contiguous_free(struct drm_gem_object *obj)
{
	struct tinycv_bo *bo = to_tinycv_bo(obj);

	tinycv_dma_unmap(bo);
	tinycv_bo_fini(bo);
	tinycv_extent_free(&bo->run, obj->size);
	kvfree(bo->base.pages);
	drm_gem_object_release(obj);
	kfree(bo);
}

/* Some importers look only at the first entry, so there is just one. */
static struct sg_table *tinycv_contiguous_table(struct drm_gem_object *obj)
{
	return drm_prime_pages_to_sg(NULL, to_tinycv_bo(obj)->base.pages,
				     obj->size >> PAGE_SHIFT);
}

static int tinycv_contiguous_vmap(struct drm_gem_object *obj,
				  struct iosys_map *map)
{
	void *vaddr = vmap(to_tinycv_bo(obj)->base.pages,
			   obj->size >> PAGE_SHIFT, VM_MAP, PAGE_KERNEL);

	iosys_map_set_vaddr(map, vaddr);
	return vaddr ? 0 : -ENOMEM;
}

static void tinycv_contiguous_vunmap(struct drm_gem_object *obj,
				     struct iosys_map *map)
{
	vunmap(map->vaddr);
}

static const struct drm_gem_object_funcs tinycv_contiguous_funcs = {
	.free = tinycv_contiguous_free,
	.export = tinycv_prime_export,
	.get_sg_table = tinycv_contiguous_table,
	.vmap = tinycv_contiguous_vmap,
	.vunmap = tinycv_contiguous_vunmap,
	.mmap = tinycv_bo_mmap,
	.vm_ops = &tinycv_bo_vm_ops,
	TINYCV_GEM_STATUS
};

static struct tinycv_bo *tinycv_contiguous_new(struct drm_device *drm,
					       size_t size)
{
	struct drm_gem_object *obj =
		tinycv_bo_alloc(size, &tinycv_contiguous_funcs);

	if (IS_ERR(obj))
		return ERR_CAST(obj);

	drm_gem_private_object_init(drm, obj, size);
	to_tinycv_bo(obj)->contiguous = true;
	return to_tinycv_bo(obj);
}

static int tinycv_contiguous_fill(struct tinycv_bo *bo)
{
	size_t count = bo->bytes >> PAGE_SHIFT;
	int err = tinycv_extent_alloc(&bo->run, bo->bytes);

	if (err)
		return err;

	bo->base.pages =
		kvcalloc(count, sizeof(*bo->base.pages), GFP_KERNEL_ACCOUNT);
	if (!bo->base.pages)
		return -ENOMEM;

	for (size_t i = 0; i < count; i++)
		bo->base.pages[i] = pfn_to_page(page_to_pfn(bo->run.first) + i);
	return drm_gem_create_mmap_offset(tinycv_bo_gem(bo));
}

int tinycv_ioctl_bo_create(struct drm_device *drm, void *data,
			   struct drm_file *file)
{
	struct tinycv_client *client = file->driver_priv;
	struct drm_tinycv_bo_create *args = data;
	struct tinycv_bo *bo;
	int err;

	if ((args->flags & ~DRM_TINYCV_BO_CONTIGUOUS) || !args->size)
		return -EINVAL;
	if (args->size > TINYCV_MAX_BUFFER)
		return -E2BIG;

	bo = args->flags ? tinycv_contiguous_new(drm, PAGE_ALIGN(args->size)) :
			   tinycv_shmem_new(drm, args->size);
	if (IS_ERR(bo))
		return PTR_ERR(bo);

	err = tinycv_bo_charge(bo, client->user);
	/* Getting the pages now charges them to the creator's cgroup. */
	if (!err)
		err = bo->contiguous ? tinycv_contiguous_fill(bo) :
				       drm_gem_shmem_pin(&bo->base);
	if (!err)
		err = drm_gem_handle_create(file, tinycv_bo_gem(bo),
					    &args->handle);
	if (!err)
		args->size = bo->bytes;

	drm_gem_object_put(tinycv_bo_gem(bo));
	return err;
}

int tinycv_ioctl_bo_mmap_offset(struct drm_device *drm, void *data,
				struct drm_file *file)
{
	struct drm_tinycv_bo_mmap_offset *args = data;

	if (args->flags)
		return -EINVAL;

	/* This refuses imports, as the interface wants. */
	return drm_gem_dumb_map_offset(file, drm, args->handle, &args->offset);
}

static int tinycv_bo_access(struct tinycv_bo *bo, u32 flags, s64 deadline_ns)
{
	bool write = flags & DRM_TINYCV_ACCESS_WRITE;
	int err;

	if (write && bo->read_only)
		return -EACCES;
	if (flags & DRM_TINYCV_ACCESS_END)
		return tinycv_prime_end_cpu(bo, write);

	deadline_ns = max_t(s64, deadline_ns, 0);
	err = tinycv_bo_wait(bo, write,
			     drm_timeout_abs_to_jiffies(deadline_ns));
	if (err || !(flags & DRM_TINYCV_ACCESS_BEGIN))
		return err;
	return tinycv_prime_begin_cpu(bo, write);
}

int tinycv_ioctl_bo_access(struct drm_device *drm, void *data,
			   struct drm_file *file)
{
	const u32 modes = DRM_TINYCV_ACCESS_READ | DRM_TINYCV_ACCESS_WRITE;
	const u32 phases = DRM_TINYCV_ACCESS_BEGIN | DRM_TINYCV_ACCESS_END;
	struct drm_tinycv_bo_access *args = data;
	struct drm_gem_object *obj;
	int err;

	if ((args->flags & ~(modes | phases)) || !(args->flags & modes) ||
	    (args->flags & phases) == phases)
		return -EINVAL;

	obj = drm_gem_object_lookup(file, args->handle);
	if (!obj)
		return -ENOENT;

	err = tinycv_bo_access(to_tinycv_bo(obj), args->flags,
			       args->deadline_ns);
	drm_gem_object_put(obj);
	return err;
}
