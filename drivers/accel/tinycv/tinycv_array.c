// SPDX-License-Identifier: GPL-2.0-only
#include <linux/uaccess.h>

#include "core.h"
#include "tinycv_array.h"
#include "tinycv_limits.h"

static_assert(sizeof(struct drm_tinycv_op) >= DRM_TINYCV_OP_MIN_STRIDE);
static_assert(sizeof(struct drm_tinycv_sync) >= DRM_TINYCV_SYNC_MIN_STRIDE);

int tinycv_array_check(const struct drm_tinycv_array *array, const char *name,
		       u32 max_count, u32 min_stride,
		       struct drm_tinycv_refusal *why)
{
	int err;

	if (!array->count)
		return 0;

	why->index = 0;
	err = tcv_check_limit(why, "count", array->count, max_count);
	if (!err)
		err = tcv_check_range(why, "stride", array->stride, min_stride,
				      TINYCV_MAX_ARRAY_STRIDE);
	return tcv_refuse_within(why, name, err);
}

int tinycv_array_get(const struct drm_tinycv_array *array, u32 index, void *to,
		     size_t size, struct drm_tinycv_refusal *why)
{
	u64 from = array->pointer + (u64)index * array->stride;
	int err = copy_struct_from_user(to, size, u64_to_user_ptr(from),
					array->stride);

	why->index = index;
	if (err == -E2BIG)
		return tcv_refuse(why, DRM_TINYCV_REASON_OVER_LIMIT,
				  "element size", array->stride, size);
	return err;
}
