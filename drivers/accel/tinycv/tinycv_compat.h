/* SPDX-License-Identifier: GPL-2.0-only */
/* What differs between kernels from 6.12 on. Kbuild runs the probes. */
#ifndef TINYCV_COMPAT_H
#define TINYCV_COMPAT_H

#include <drm/drm_accel.h>
#include <drm/drm_drv.h>
#include <drm/drm_gem.h>
#include <linux/mm.h>
#include <linux/module.h>

#ifdef TINYCV_HAVE_DRM_TIMEOUT_H
#include <drm/drm_timeout.h>
#else
#include <drm/drm_utils.h>
#endif

#if !IS_ENABLED(CONFIG_DRM_GEM_SHMEM_HELPER)
#error "tinycv needs a kernel with DRM_GEM_SHMEM_HELPER"
#endif

/*
 * An external module cannot turn the accel subsystem on, and Debian's Arm
 * kernels have it off. There, the same ioctls are on a render node.
 */
#if IS_ENABLED(CONFIG_DRM_ACCEL)
#define TINYCV_NODE_FEATURE DRIVER_COMPUTE_ACCEL
#define tinycv_node_open accel_open
#else
#define TINYCV_NODE_FEATURE DRIVER_RENDER
#define tinycv_node_open drm_open
#endif

#ifdef TINYCV_HAVE_BARE_NAMESPACE
#define TINYCV_IMPORT_DMA_BUF MODULE_IMPORT_NS(DMA_BUF)
#else
#define TINYCV_IMPORT_DMA_BUF MODULE_IMPORT_NS("DMA_BUF")
#endif

#ifdef TINYCV_HAVE_GEM_VMAP_UNLOCKED
#define tinycv_gem_vmap drm_gem_vmap_unlocked
#define tinycv_gem_vunmap drm_gem_vunmap_unlocked
#else
#define tinycv_gem_vmap drm_gem_vmap
#define tinycv_gem_vunmap drm_gem_vunmap
#endif

#ifndef TINYCV_HAVE_VMA_IS_COW
static inline bool vma_is_cow_mapping(const struct vm_area_struct *vma)
{
	return is_cow_mapping(vma->vm_flags);
}
#endif

#endif /* TINYCV_COMPAT_H */
