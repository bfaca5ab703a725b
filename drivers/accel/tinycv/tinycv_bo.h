/* SPDX-License-Identifier: GPL-2.0-only */
/* What created and imported buffers have in common. */
#ifndef TINYCV_BO_H
#define TINYCV_BO_H

#include <drm/drm_gem_shmem_helper.h>
#include <linux/iosys-map.h>
#include <linux/mutex.h>
#include <linux/types.h>

#include "tinycv_importers.h"
#include "tinycv_memory.h"

/*
 * A buffer, pinned for as long as it exists.
 * @base: An import uses only the GEM object within, and a contiguous buffer that
 *	and the array of pages.
 * @contiguous: It has @run in place of a file.
 * @user: Whose allowance it takes up, once it does.
 * @bytes: Its size. That of an import need not be whole pages.
 * @read_only: It is a dma-buf that was not opened for writing.
 * @owner: For an import of one of this driver's exports, the buffer that was
 *	exported. Else NULL.
 * @quarantined: A retired accelerator might still write it. An import that has
 *	an @owner uses the flag there.
 * @map_lock: Held while @map is made.
 * @map: The kernel's mapping, kept from its first cpu job on.
 * @dma: The accelerator's mapping, kept from its first accel job on, unless
 *	it takes up bounce buffers that another buffer needs.
 * @dma_pins: Accel jobs that need @dma to stay.
 * @unreachable: It is an import that the accelerator could only bounce.
 * @import_node: In &tinycv_device.imports.
 */
struct tinycv_bo {
	struct drm_gem_shmem_object base;
	bool contiguous;
	struct tinycv_extent run;
	struct tinycv_user *user;
	size_t bytes;
	struct tinycv_bo *owner;
	bool read_only;
	bool quarantined;
	struct mutex map_lock; /* map */
	struct iosys_map map;
	struct tinycv_dma *dma;
	atomic_t dma_pins;
	bool unreachable;
	struct list_head import_node;
	struct tinycv_importers importers;
};

static inline struct tinycv_bo *to_tinycv_bo(struct drm_gem_object *obj)
{
	return container_of(obj, struct tinycv_bo, base.base);
}

static inline struct drm_gem_object *tinycv_bo_gem(struct tinycv_bo *bo)
{
	return &bo->base.base;
}

/* The attachment to the dma-buf that @bo was imported from, or NULL. */
static inline struct dma_buf_attachment *tinycv_bo_import(struct tinycv_bo *bo)
{
	return tinycv_bo_gem(bo)->import_attach;
}

static inline struct tinycv_importers *tinycv_bo_importers(struct tinycv_bo *bo)
{
	return &(bo->owner ?: bo)->importers;
}

static inline void tinycv_bo_quarantine(struct tinycv_bo *bo)
{
	WRITE_ONCE((bo->owner ?: bo)->quarantined, true);
}

static inline bool tinycv_bo_is_quarantined(const struct tinycv_bo *bo)
{
	return READ_ONCE((bo->owner ?: bo)->quarantined);
}

struct drm_gem_object *
tinycv_bo_alloc(size_t size, const struct drm_gem_object_funcs *funcs);
int tinycv_bo_charge(struct tinycv_bo *bo, struct tinycv_user *user);
void tinycv_bo_fini(struct tinycv_bo *bo);

/* The kernel's mapping, or an ERR_PTR() that says why there is none. */
void *tinycv_bo_vaddr(struct tinycv_bo *bo);

/* Waits interruptibly for the jobs that an access has to follow. */
int tinycv_bo_wait(struct tinycv_bo *bo, bool write, long timeout);

#endif /* TINYCV_BO_H */
