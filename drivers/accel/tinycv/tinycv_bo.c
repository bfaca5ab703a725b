// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dma-resv.h>
#include <linux/slab.h>

#include "tinycv_bo.h"
#include "tinycv_compat.h"
#include "tinycv_user.h"

struct drm_gem_object *tinycv_bo_alloc(size_t size,
				       const struct drm_gem_object_funcs *funcs)
{
	struct tinycv_bo *bo = kzalloc(sizeof(*bo), GFP_KERNEL_ACCOUNT);

	if (!bo)
		return ERR_PTR(-ENOMEM);

	bo->bytes = size;
	mutex_init(&bo->map_lock);
	INIT_LIST_HEAD(&bo->import_node);
	mutex_init(&bo->importers.lock);
	INIT_LIST_HEAD(&bo->importers.list);
	tinycv_bo_gem(bo)->funcs = funcs;
	return tinycv_bo_gem(bo);
}

/* Without CMA, a run takes a whole block of the page allocator. */
static size_t tinycv_bo_cost(struct tinycv_bo *bo)
{
	size_t size = tinycv_bo_gem(bo)->size;

	return bo->contiguous ? roundup_pow_of_two(size) : size;
}

int tinycv_bo_charge(struct tinycv_bo *bo, struct tinycv_user *user)
{
	int err = tinycv_user_charge(user, tinycv_bo_cost(bo));

	if (!err)
		bo->user = tinycv_user_get(user);
	return err;
}

void tinycv_bo_fini(struct tinycv_bo *bo)
{
	if (iosys_map_is_set(&bo->map))
		tinycv_gem_vunmap(tinycv_bo_gem(bo), &bo->map);
	if (bo->user) {
		tinycv_user_uncharge(bo->user, tinycv_bo_cost(bo));
		tinycv_user_put(bo->user);
	}
	mutex_destroy(&bo->importers.lock);
	mutex_destroy(&bo->map_lock);
}

void *tinycv_bo_vaddr(struct tinycv_bo *bo)
{
	struct iosys_map map;
	int err;

	guard(mutex)(&bo->map_lock);

	if (iosys_map_is_null(&bo->map)) {
		err = tinycv_gem_vmap(tinycv_bo_gem(bo), &map);
		if (err)
			return ERR_PTR(err);
		bo->map = map;
	}
	return bo->map.vaddr;
}

int tinycv_bo_wait(struct tinycv_bo *bo, bool write, long timeout)
{
	long left = dma_resv_wait_timeout(tinycv_bo_gem(bo)->resv,
					  dma_resv_usage_rw(write), true,
					  timeout);

	if (left <= 0)
		return left ?: -ETIME;
	return tinycv_bo_is_quarantined(bo) ? -ENOTRECOVERABLE : 0;
}
