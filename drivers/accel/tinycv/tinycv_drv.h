/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef TINYCV_DRV_H
#define TINYCV_DRV_H

#include <linux/sizes.h>

/* Of the ioctl interface. */
#define TINYCV_VERSION_MAJOR 1
#define TINYCV_VERSION_MINOR 0

/* The limits that lib/core does not have. */
#define TINYCV_MAX_BUFFER SZ_1G
#define TINYCV_MAX_SYNCS 256
#define TINYCV_MAX_ARRAY_STRIDE SZ_4K

struct drm_device;
struct drm_file;

/* Frees finished jobs, which takes locks that fences must not wait for. */
extern struct workqueue_struct *tinycv_cleanup_wq;

extern struct pci_driver tinycv_pci_driver;
extern struct platform_driver tinycv_platform_driver;

int tinycv_ioctl_query(struct drm_device *drm, void *data,
		       struct drm_file *file);
int tinycv_ioctl_submit(struct drm_device *drm, void *data,
			struct drm_file *file);

#endif /* TINYCV_DRV_H */
