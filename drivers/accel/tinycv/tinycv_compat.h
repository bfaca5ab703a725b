/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What differs between kernels from 6.1 on. Vendors and stable kernels take
 * changes out of order, so nothing goes by a version. Kbuild runs the probes.
 */
#ifndef TINYCV_COMPAT_H
#define TINYCV_COMPAT_H

#include <drm/drm_drv.h>
#include <drm/drm_file.h>
#include <drm/drm_gem.h>
#include <drm/drm_prime.h>
#include <drm/drm_print.h>
#include <linux/dma-buf.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/pci.h>
#include <linux/platform_device.h>

#ifdef TINYCV_HAVE_DRM_TIMEOUT_H
#include <drm/drm_timeout.h>
#else
#include <drm/drm_utils.h>
#endif

#if !IS_ENABLED(CONFIG_DRM_GEM_SHMEM_HELPER)
#error "tinycv needs a kernel with DRM_GEM_SHMEM_HELPER"
#endif

/*
 * Linux 6.1 has no accel subsystem, and Debian's Arm kernels have it off. There,
 * the same ioctls are on a render node.
 */
#if IS_ENABLED(CONFIG_DRM_ACCEL)
#include <drm/drm_accel.h>
#define TINYCV_NODE_FEATURE DRIVER_COMPUTE_ACCEL
#define tinycv_node_open accel_open
#else
#define TINYCV_NODE_FEATURE DRIVER_RENDER
#define tinycv_node_open drm_open
#endif

/* Members of structures. All of these compile if left out, and fail later. */
#ifdef FOP_UNSIGNED_OFFSET
#define TINYCV_FOP_FLAGS .fop_flags = FOP_UNSIGNED_OFFSET,
#else
#define TINYCV_FOP_FLAGS
#endif

#ifdef TINYCV_HAVE_DRIVER_DATE
#define TINYCV_DRIVER_DATE .date = "0",
#else
#define TINYCV_DRIVER_DATE
#endif

#ifdef TINYCV_HAVE_GEM_PRIME_MMAP
#define TINYCV_DRIVER_PRIME                               \
	.prime_handle_to_fd = drm_gem_prime_handle_to_fd, \
	.prime_fd_to_handle = drm_gem_prime_fd_to_handle, \
	.gem_prime_mmap = drm_gem_prime_mmap,
#else
#define TINYCV_DRIVER_PRIME
#endif

#ifdef TINYCV_HAVE_INT_REMOVE
#define TINYCV_REMOVE_TYPE int
#define TINYCV_REMOVED 0
#else
#define TINYCV_REMOVE_TYPE void
#define TINYCV_REMOVED
#endif

#ifdef TINYCV_HAVE_BARE_NAMESPACE
#define TINYCV_IMPORT_DMA_BUF MODULE_IMPORT_NS(DMA_BUF)
#else
#define TINYCV_IMPORT_DMA_BUF MODULE_IMPORT_NS("DMA_BUF")
#endif

#ifndef struct_size_t
#define struct_size_t(type, member, count) \
	struct_size((type *)NULL, member, count)
#endif

#ifndef __counted_by
#define __counted_by(member)
#endif

/* As in linux/cleanup.h, but for one mutex in a scope. */
#ifndef guard
static inline struct mutex *tinycv_guard_lock(struct mutex *lock)
{
	mutex_lock(lock);
	return lock;
}

static inline void tinycv_guard_unlock(struct mutex **lock)
{
	mutex_unlock(*lock);
}

#define guard(class)                                                \
	struct class *tinycv_guard __maybe_unused                   \
		__attribute__((__cleanup__(tinycv_guard_unlock))) = \
			tinycv_guard_lock
#endif

#if defined(TINYCV_HAVE_GEM_VMAP_UNLOCKED)
#define tinycv_gem_vmap drm_gem_vmap_unlocked
#define tinycv_gem_vunmap drm_gem_vunmap_unlocked
#elif defined(TINYCV_HAVE_GEM_VMAP)
#define tinycv_gem_vmap drm_gem_vmap
#define tinycv_gem_vunmap drm_gem_vunmap
#else
/* There, mapping takes locks of its own, and not the reservation. */
#define tinycv_gem_vmap(obj, map) ((obj)->funcs->vmap(obj, map))
#define tinycv_gem_vunmap(obj, map) ((obj)->funcs->vunmap(obj, map))
#endif

#ifndef TINYCV_HAVE_MAP_ATTACHMENT_UNLOCKED
#define dma_buf_map_attachment_unlocked dma_buf_map_attachment
#define dma_buf_unmap_attachment_unlocked dma_buf_unmap_attachment
#endif

#ifndef TINYCV_HAVE_VMA_IS_COW
static inline bool vma_is_cow_mapping(const struct vm_area_struct *vma)
{
	return is_cow_mapping(vma->vm_flags);
}
#endif

#ifndef TINYCV_HAVE_VM_FLAGS_SET
static inline void vm_flags_set(struct vm_area_struct *vma, vm_flags_t flags)
{
	vma->vm_flags |= flags;
}
#endif

#ifndef TINYCV_HAVE_PCIM_REQUEST_REGION
static inline int pcim_request_region(struct pci_dev *pdev, int bar,
				      const char *name)
{
	if (!devm_request_mem_region(&pdev->dev, pci_resource_start(pdev, bar),
				     pci_resource_len(pdev, bar), name))
		return -EBUSY;
	return 0;
}
#endif

#ifndef TINYCV_HAVE_PCIM_IOMAP_REGION
static inline void __iomem *pcim_iomap_region(struct pci_dev *pdev, int bar,
					      const char *name)
{
	return devm_ioremap_resource(&pdev->dev, &pdev->resource[bar]);
}
#endif

#ifdef TINYCV_HAVE_FDINFO
#define TINYCV_DRIVER_FDINFO(show) .show_fdinfo = (show),
#define TINYCV_DEFINE_FDINFO(show)
#define tinycv_show_fdinfo drm_show_fdinfo
#define tinycv_file_id(file, unique) ((file)->client_id)
#else
#define TINYCV_DRIVER_FDINFO(show)
#define tinycv_file_id(file, unique) (unique)

#define TINYCV_DEFINE_FDINFO(show)                                            \
	static void tinycv_show_fdinfo(struct seq_file *m, struct file *filp) \
	{                                                                     \
		struct drm_printer p = drm_seq_file_printer(m);               \
		struct drm_file *file = filp->private_data;                   \
		struct tinycv_client *client = file->driver_priv;             \
		drm_printf(&p, "drm-driver:\ttinycv\n");                      \
		drm_printf(&p, "drm-client-id:\t%llu\n", client->id);         \
		show(&p, file);                                               \
	}
#endif

#ifdef TINYCV_HAVE_MEMORY_STATS
/* Buffers are pinned for as long as they exist. */
static inline enum drm_gem_object_status
tinycv_gem_status(struct drm_gem_object *obj)
{
	return DRM_GEM_OBJECT_RESIDENT;
}

#define TINYCV_GEM_STATUS .status = tinycv_gem_status,
#else
#define TINYCV_GEM_STATUS

static inline void drm_show_memory_stats(struct drm_printer *p,
					 struct drm_file *file)
{
	u64 total = 0, shared = 0;
	struct drm_gem_object *obj;
	int id;

	spin_lock(&file->table_lock);
	idr_for_each_entry(&file->object_idr, obj, id) {
		total += obj->size;
		shared += obj->handle_count > 1 ? obj->size : 0;
	}
	spin_unlock(&file->table_lock);

	drm_printf(p, "drm-total-memory:\t%llu KiB\n", total >> 10);
	drm_printf(p, "drm-shared-memory:\t%llu KiB\n", shared >> 10);
	drm_printf(p, "drm-resident-memory:\t%llu KiB\n", total >> 10);
}
#endif

#endif /* TINYCV_COMPAT_H */
