/* SPDX-License-Identifier: GPL-2.0-only */
/* The query ioctl. */
#ifndef TINYCV_QUERY_H
#define TINYCV_QUERY_H

/* The version of the ioctl interface. */
#define TINYCV_VERSION_MAJOR 1
#define TINYCV_VERSION_MINOR 2

struct drm_device;
struct drm_file;

int tinycv_ioctl_query(struct drm_device *drm, void *data,
		       struct drm_file *file);

#endif /* TINYCV_QUERY_H */
