// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_file.h>
#include <drm/tinycv_accel.h>
#include <linux/pagemap.h>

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
	struct page **pages = to_tinycv_bo(obj)->base.pages;

	if (index >= obj->size >> PAGE_SHIFT)
		return VM_FAULT_SIGBUS;
	return vmf_insert_pfn(vmf->vma, vmf->address,
			      page_to_pfn(pages[index]));
}

static const struct vm_operations_struct tinycv_bo_vm_ops = {
	.fault = tinycv_bo_fault,
	.open = drm_gem_vm_open,
	.close = drm_gem_vm_close,
};

static int tinycv_bo_mmap(struct drm_gem_object *obj,
			  struct vm_area_struct *vma)
{
	if (vma_is_cow_mapping(vma))
		return -EINVAL;

	vm_flags_set(vma, VM_PFNMAP | VM_DONTEXPAND | VM_DONTDUMP);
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

int tinycv_ioctl_bo_create(struct drm_device *drm, void *data,
			   struct drm_file *file)
{
	struct tinycv_client *client = file->driver_priv;
	struct drm_tinycv_bo_create *args = data;
	struct drm_gem_shmem_object *shmem;
	int err;

	if (args->flags || !args->size)
		return -EINVAL;
	if (args->size > TINYCV_MAX_BUFFER)
		return -E2BIG;

	shmem = drm_gem_shmem_create(drm, args->size);
	if (IS_ERR(shmem))
		return PTR_ERR(shmem);

	if (to_tinycv_device(drm)->reach == TINYCV_REACH_DMA32)
		tinycv_bo_keep_low(&shmem->base);

	err = tinycv_bo_charge(to_tinycv_bo(&shmem->base), client->user);
	/* Getting the pages now charges them to the creator's cgroup. */
	if (!err)
		err = drm_gem_shmem_pin(shmem);
	if (!err)
		err = drm_gem_handle_create(file, &shmem->base, &args->handle);
	if (!err)
		args->size = shmem->base.size;

	drm_gem_object_put(&shmem->base);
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
