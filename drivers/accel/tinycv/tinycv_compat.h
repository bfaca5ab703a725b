/* SPDX-License-Identifier: GPL-2.0-only */
/* What differs between kernels from 6.12 on. Kbuild runs the probes. */
#ifndef TINYCV_COMPAT_H
#define TINYCV_COMPAT_H

#include <drm/drm_accel.h>
#include <drm/drm_drv.h>
#include <drm/drm_gem.h>
#include <drm/gpu_scheduler.h>
#include <linux/mm.h>
#include <linux/module.h>

#ifdef TINYCV_HAVE_DRM_TIMEOUT_H
#include <drm/drm_timeout.h>
#else
#include <drm/drm_utils.h>
#endif

#if !IS_ENABLED(CONFIG_DRM_SCHED) || !IS_ENABLED(CONFIG_DRM_GEM_SHMEM_HELPER)
#error "tinycv needs a kernel with DRM_SCHED and DRM_GEM_SHMEM_HELPER"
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

/* A scheduler that runs one job at a time and never times out. */
static inline int tinycv_drm_sched_init(struct drm_gpu_scheduler *sched,
					const struct drm_sched_backend_ops *ops,
					struct workqueue_struct *wq,
					struct device *dev)
{
#ifdef TINYCV_HAVE_SCHED_INIT_ARGS
	const struct drm_sched_init_args args = {
		.ops = ops,
		.submit_wq = wq,
		.num_rqs = DRM_SCHED_PRIORITY_COUNT,
		.credit_limit = 1,
		.timeout = MAX_SCHEDULE_TIMEOUT,
		.name = "tinycv",
		.dev = dev,
	};

	return drm_sched_init(sched, &args);
#else
	return drm_sched_init(sched, ops, wq, DRM_SCHED_PRIORITY_COUNT, 1, 0,
			      MAX_SCHEDULE_TIMEOUT, NULL, NULL, "tinycv", dev);
#endif
}

static inline int tinycv_drm_sched_job_init(struct drm_sched_job *job,
					    struct drm_sched_entity *entity,
					    u64 client_id)
{
#ifdef TINYCV_HAVE_SCHED_CLIENT_ID
	return drm_sched_job_init(job, entity, 1, NULL, client_id);
#else
	return drm_sched_job_init(job, entity, 1, NULL);
#endif
}

#endif /* TINYCV_COMPAT_H */
