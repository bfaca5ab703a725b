/* SPDX-License-Identifier: GPL-2.0-only */
/* The submit ioctl. */
#ifndef TINYCV_SUBMIT_H
#define TINYCV_SUBMIT_H

struct drm_device;
struct drm_file;

int tinycv_ioctl_submit(struct drm_device *drm, void *data,
			struct drm_file *file);

#endif /* TINYCV_SUBMIT_H */
