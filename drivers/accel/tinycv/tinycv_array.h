/* SPDX-License-Identifier: GPL-2.0-only */
/* Arrays in user memory, whose elements can grow from release to release. */
#ifndef TINYCV_ARRAY_H
#define TINYCV_ARRAY_H

#include <drm/tinycv_accel.h>
#include <linux/types.h>

/* @min_stride is the size that the element had when it was introduced. */
int tinycv_array_check(const struct drm_tinycv_array *array, const char *name,
		       u32 max_count, u32 min_stride,
		       struct drm_tinycv_refusal *why);

/*
 * Copies one element, extended with zeros to @size, and makes it the one that
 * a refusal is about.
 */
int tinycv_array_get(const struct drm_tinycv_array *array, u32 index, void *to,
		     size_t size, struct drm_tinycv_refusal *why);

#endif /* TINYCV_ARRAY_H */
