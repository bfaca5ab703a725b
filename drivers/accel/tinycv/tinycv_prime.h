/* SPDX-License-Identifier: GPL-2.0-only */
/* Sharing buffers with other devices, as dma-bufs. */
#ifndef TINYCV_PRIME_H
#define TINYCV_PRIME_H

#include <linux/types.h>

struct dma_buf;
struct drm_device;
struct drm_gem_object;
struct tinycv_bo;

struct dma_buf *tinycv_prime_export(struct drm_gem_object *obj, int flags);
struct drm_gem_object *tinycv_prime_import(struct drm_device *drm,
					   struct dma_buf *dmabuf);

/*
 * Cache maintenance for the other devices that share @bo. For an import, begin
 * also waits for the fences of @bo, so the caller must not have added its own.
 */
int tinycv_prime_begin_cpu(struct tinycv_bo *bo, bool write);
int tinycv_prime_end_cpu(struct tinycv_bo *bo, bool write);

#endif /* TINYCV_PRIME_H */
