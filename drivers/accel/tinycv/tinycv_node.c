// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_drv.h>
#include <drm/drm_gem.h>
#include <drm/drm_ioctl.h>
#include <drm/drm_managed.h>
#include <drm/tinycv_accel.h>
#include <linux/sched/signal.h>
#include <linux/string.h>
#include <linux/uaccess.h>

#include "core.h"
#include "tinycv_client.h"
#include "tinycv_compat.h"
#include "tinycv_cpu.h"
#include "tinycv_device.h"
#include "tinycv_engine.h"
#include "tinycv_gem.h"
#include "tinycv_node.h"
#include "tinycv_prime.h"
#include "tinycv_submit.h"
#include "tinycv_syncobj.h"
#include "tinycv_user.h"

/* The version of the ioctl interface. */
#define TINYCV_VERSION_MAJOR 1
#define TINYCV_VERSION_MINOR 2

/* The bits of an exit code that hold the fatal signal. */
#define EXIT_SIGNAL_MASK 0x7f

static void tinycv_query_info(struct tinycv_device *tdev,
			      struct drm_tinycv_info *info)
{
	struct tinycv_engine *engine = tdev->engine;

	info->version_major = TINYCV_VERSION_MAJOR;
	info->version_minor = TINYCV_VERSION_MINOR;
	if (engine) {
		info->accel_state = tinycv_engine_is_up(engine) ?
					    DRM_TINYCV_ACCEL_UP :
					    DRM_TINYCV_ACCEL_RETIRED;
		info->accel_version = engine->caps.version;
		info->accel_ops = tinycv_logic_ops(&engine->caps.logic);
	}
	if (TINYCV_HAS_CPU) {
		info->cpu_ops = tcv_ops_mask();
		strscpy(info->cpu_simd, tinycv_cpu_kernels()->name,
			sizeof(info->cpu_simd));
	}
}

static void tinycv_query_limits(struct drm_tinycv_limits *limits)
{
	tcv_get_limits(limits);
	limits->syncs = TINYCV_MAX_SYNCS;
	limits->array_stride = TINYCV_MAX_ARRAY_STRIDE;
	limits->buffer_bytes = TINYCV_MAX_BUFFER;
	limits->user_bytes = tinycv_user_max_bytes();
	limits->user_jobs = tinycv_user_max_jobs();
}

static void tinycv_query_counters(const struct tinycv_counters *from,
				  struct drm_tinycv_counters *to)
{
	to->accel_jobs = atomic64_read(&from->accel_jobs);
	to->cpu_jobs = atomic64_read(&from->cpu_jobs);
	to->simd_jobs = atomic64_read(&from->simd_jobs);
	to->failed_jobs = atomic64_read(&from->failed_jobs);
	to->fallbacks = atomic64_read(&from->fallbacks);
	to->resets = atomic64_read(&from->resets);
	to->interrupts = atomic64_read(&from->interrupts);
	to->lost_interrupts = atomic64_read(&from->lost_interrupts);
	to->busy_cycles = atomic64_read(&from->busy_cycles);
}

static int tinycv_ioctl_query(struct drm_device *drm, void *data,
			      struct drm_file *file)
{
	struct tinycv_device *tdev = to_tinycv_device(drm);
	struct drm_tinycv_query *args = data;
	union {
		struct drm_tinycv_info info;
		struct drm_tinycv_limits limits;
		struct drm_tinycv_counters counters;
	} answer;
	u32 size;

	memset(&answer, 0, sizeof(answer));

	switch (args->type) {
	case DRM_TINYCV_QUERY_INFO:
		tinycv_query_info(tdev, &answer.info);
		size = sizeof(answer.info);
		break;
	case DRM_TINYCV_QUERY_LIMITS:
		tinycv_query_limits(&answer.limits);
		size = sizeof(answer.limits);
		break;
	case DRM_TINYCV_QUERY_COUNTERS:
		tinycv_query_counters(&tdev->counters, &answer.counters);
		size = sizeof(answer.counters);
		break;
	default:
		return -EINVAL;
	}

	if (copy_to_user(u64_to_user_ptr(args->pointer), &answer,
			 min(args->size, size)))
		return -EFAULT;
	args->size = size;
	return 0;
}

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

static long tinycv_route_ioctl(struct file *filp, unsigned int cmd,
			       unsigned long arg, tinycv_ioctl_fn drm)
{
	if (DRM_IOCTL_TYPE(cmd) == DRM_IOCTL_BASE &&
	    DRM_IOCTL_NR(cmd) == DRM_COMMAND_BASE + DRM_TINYCV_SUBMIT)
		return tinycv_ioctl_submit(filp->private_data, cmd,
					   (void __user *)arg);
	if (!tinycv_ioctl_allowed(cmd))
		return -EACCES;
	return tinycv_syncobj_ioctl(filp, cmd, arg, drm);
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

/* Not PF_SIGNALED, which the other threads of a process that calls exit() get too. */
static bool tinycv_process_is_killed(void)
{
	return (current->flags & PF_EXITING) &&
	       (READ_ONCE(current->signal->group_exit_code) & EXIT_SIGNAL_MASK);
}

/* Another process may keep the file open, if only through an inherited mapping. */
static int tinycv_node_flush(struct file *filp, fl_owner_t id)
{
	struct drm_file *file = filp->private_data;

	if (tinycv_process_is_killed())
		tinycv_sched_kill(file->driver_priv, task_tgid(current));
	return 0;
}

/* Never waits. Unless killed, the jobs run on, for whoever holds their fences. */
static void tinycv_node_close(struct drm_device *drm, struct drm_file *file)
{
	struct tinycv_client *client = file->driver_priv;

	if (tinycv_process_is_killed())
		tinycv_sched_kill(client, NULL);
	tinycv_park_drop_all(client);
	tinycv_syncobj_close(client);
	tinycv_client_put(client);
}

TINYCV_DEFINE_FDINFO(tinycv_client_show_fdinfo)

/* clang-format off */
static const struct file_operations tinycv_fops = {
	.owner = THIS_MODULE,
	.open = tinycv_node_open,
	.flush = tinycv_node_flush,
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
