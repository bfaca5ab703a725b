/* SPDX-License-Identifier: GPL-2.0-only */
/* Buffers that the driver creates, and the ioctls on buffers. */
#ifndef TINYCV_GEM_H
#define TINYCV_GEM_H

#include <linux/types.h>

struct drm_device;
struct drm_file;

struct drm_gem_object *tinycv_gem_create_object(struct drm_device *drm,
						size_t size);

int tinycv_ioctl_bo_create(struct drm_device *drm, void *data,
			   struct drm_file *file);
int tinycv_ioctl_bo_mmap_offset(struct drm_device *drm, void *data,
				struct drm_file *file);
int tinycv_ioctl_bo_access(struct drm_device *drm, void *data,
			   struct drm_file *file);

#endif /* TINYCV_GEM_H */
