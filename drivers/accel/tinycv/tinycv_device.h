/* SPDX-License-Identifier: GPL-2.0-only */
/* The state of one node, which every other part shares. */
#ifndef TINYCV_DEVICE_H
#define TINYCV_DEVICE_H

#include <drm/drm_device.h>
#include <linux/atomic.h>
#include <linux/mutex.h>
#include <linux/sizes.h>

#define TINYCV_HAS_CPU IS_ENABLED(CONFIG_DRM_ACCEL_TINYCV_CPU)

/* The limits that lib/core does not have. */
#define TINYCV_MAX_BUFFER SZ_1G
#define TINYCV_MAX_SYNCS 256
#define TINYCV_MAX_ARRAY_STRIDE SZ_4K

struct tinycv_engine;

/**
 * enum tinycv_reach - What a device reaches
 * @TINYCV_REACH_ALL: All memory.
 * @TINYCV_REACH_DMA32: Not all, but that of %GFP_DMA32.
 * @TINYCV_REACH_SOME: Some, which no allocation can ask for.
 * @TINYCV_REACH_NONE: Everything bounces.
 */
enum tinycv_reach {
	TINYCV_REACH_ALL,
	TINYCV_REACH_DMA32,
	TINYCV_REACH_SOME,
	TINYCV_REACH_NONE,
};

/* As in &struct drm_tinycv_counters. */
struct tinycv_counters {
	atomic64_t accel_jobs;
	atomic64_t cpu_jobs;
	atomic64_t simd_jobs;
	atomic64_t failed_jobs;
	atomic64_t fallbacks;
	atomic64_t resets;
	atomic64_t interrupts;
	atomic64_t lost_interrupts;
	atomic64_t busy_cycles;
};

/*
 * A node in /dev/accel.
 * @drm: The DRM device. Files, exports and jobs keep it past unbind.
 * @engine: The accelerator, or NULL on the CPU-only node.
 * @imports_lock: Protects @imports.
 * @imports: Imported buffers, so that a dma-buf is one object on this node.
 * @reach: The memory that the accelerator reaches without bounce buffers.
 * @dma_lock: Protects the members below, and &tinycv_bo.dma.
 * @dma_closed: The accelerator is unbound, so nothing can be mapped for it.
 * @mapped: Buffers that are mapped for the accelerator. Unless it reaches all
 *	memory, the one that was used longest ago is first.
 * @bounce_bytes: How much of them may be taking up bounce buffers.
 */
struct tinycv_device {
	struct drm_device drm;
	struct tinycv_engine *engine;
	struct tinycv_counters counters;
	struct mutex imports_lock; /* imports */
	struct list_head imports;
	enum tinycv_reach reach;
	struct mutex dma_lock; /* the members below */
	bool dma_closed;
	struct list_head mapped;
	u64 bounce_bytes;
};

static inline struct tinycv_device *to_tinycv_device(struct drm_device *drm)
{
	return container_of(drm, struct tinycv_device, drm);
}

#endif /* TINYCV_DEVICE_H */
