// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_drv.h>
#include <drm/drm_gem.h>
#include <drm/drm_ioctl.h>
#include <drm/drm_managed.h>
#include <drm/tinycv_accel.h>

#include "tinycv_client.h"
#include "tinycv_compat.h"
#include "tinycv_device.h"
#include "tinycv_gem.h"
#include "tinycv_node.h"
#include "tinycv_park.h"
#include "tinycv_prime.h"
#include "tinycv_query.h"
#include "tinycv_submit.h"

static const struct drm_ioctl_desc tinycv_ioctls[] = {
	DRM_IOCTL_DEF_DRV(TINYCV_QUERY, tinycv_ioctl_query, DRM_RENDER_ALLOW),
	DRM_IOCTL_DEF_DRV(TINYCV_BO_CREATE, tinycv_ioctl_bo_create,
			  DRM_RENDER_ALLOW),
	DRM_IOCTL_DEF_DRV(TINYCV_BO_MMAP_OFFSET, tinycv_ioctl_bo_mmap_offset,
			  DRM_RENDER_ALLOW),
	DRM_IOCTL_DEF_DRV(TINYCV_BO_ACCESS, tinycv_ioctl_bo_access,
			  DRM_RENDER_ALLOW),
};

/*
 * DRM lets an accel node call the ioctls of a primary node, and some of those,
 * such as GET_MAGIC, follow a master pointer that an accel file does not have.
 */
static bool tinycv_ioctl_allowed(unsigned int cmd)
{
	unsigned int flags;

	return !drm_ioctl_flags(DRM_IOCTL_NR(cmd), &flags) ||
	       (flags & DRM_RENDER_ALLOW);
}

static long
tinycv_route_ioctl(struct file *filp, unsigned int cmd, unsigned long arg,
		   long (*drm)(struct file *, unsigned int, unsigned long))
{
	if (DRM_IOCTL_TYPE(cmd) == DRM_IOCTL_BASE &&
	    DRM_IOCTL_NR(cmd) == DRM_COMMAND_BASE + DRM_TINYCV_SUBMIT)
		return tinycv_ioctl_submit(filp->private_data, cmd,
					   (void __user *)arg);
	return tinycv_ioctl_allowed(cmd) ? drm(filp, cmd, arg) : -EACCES;
}

static long tinycv_ioctl(struct file *filp, unsigned int cmd, unsigned long arg)
{
	return tinycv_route_ioctl(filp, cmd, arg, drm_ioctl);
}

static long tinycv_compat_ioctl(struct file *filp, unsigned int cmd,
				unsigned long arg)
{
	return tinycv_route_ioctl(filp, cmd, arg, drm_compat_ioctl);
}

static void tinycv_node_close(struct drm_device *drm, struct drm_file *file)
{
	tinycv_park_drop_all(file->driver_priv);
	tinycv_client_close(file->driver_priv);
}

TINYCV_DEFINE_FDINFO(tinycv_client_show_fdinfo)

/* clang-format off */
static const struct file_operations tinycv_fops = {
	.owner = THIS_MODULE,
	.open = tinycv_node_open,
	.release = drm_release,
	.unlocked_ioctl = tinycv_ioctl,
	.compat_ioctl = PTR_IF(IS_ENABLED(CONFIG_COMPAT), tinycv_compat_ioctl),
	.mmap = drm_gem_mmap,
	.show_fdinfo = tinycv_show_fdinfo,
	TINYCV_FOP_FLAGS
};

static const struct drm_driver tinycv_drm_driver = {
	.driver_features = TINYCV_NODE_FEATURE | DRIVER_GEM | DRIVER_SYNCOBJ |
			   DRIVER_SYNCOBJ_TIMELINE,
	.open = tinycv_client_open,
	.postclose = tinycv_node_close,
	.gem_create_object = tinycv_gem_create_object,
	.gem_prime_import = tinycv_prime_import,
	.ioctls = tinycv_ioctls,
	.num_ioctls = ARRAY_SIZE(tinycv_ioctls),
	.fops = &tinycv_fops,
	.name = "tinycv",
	.desc = "Image preprocessing for neural networks",
	.major = TINYCV_VERSION_MAJOR,
	.minor = TINYCV_VERSION_MINOR,
	TINYCV_DRIVER_FDINFO(tinycv_client_show_fdinfo)
	TINYCV_DRIVER_PRIME
	TINYCV_DRIVER_DATE
};

/* clang-format on */

struct tinycv_device *tinycv_node_create(struct device *dev)
{
	struct tinycv_device *tdev;
	int err;

	tdev = devm_drm_dev_alloc(dev, &tinycv_drm_driver, struct tinycv_device,
				  drm);
	if (IS_ERR(tdev))
		return tdev;

	INIT_LIST_HEAD(&tdev->imports);
	INIT_LIST_HEAD(&tdev->mapped);

	err = drmm_mutex_init(&tdev->drm, &tdev->imports_lock);
	if (err)
		return ERR_PTR(err);
	err = drmm_mutex_init(&tdev->drm, &tdev->dma_lock);
	if (err)
		return ERR_PTR(err);
	return tdev;
}

static void tinycv_node_unplug(void *drm)
{
	drm_dev_unplug(drm);
}

int tinycv_node_register(struct tinycv_device *tdev)
{
	int err = drm_dev_register(&tdev->drm, 0);

	if (err)
		return err;
	return devm_add_action_or_reset(tdev->drm.dev, tinycv_node_unplug,
					&tdev->drm);
}
