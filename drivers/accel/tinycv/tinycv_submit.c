// SPDX-License-Identifier: GPL-2.0-only
#include <drm/drm_device.h>
#include <drm/drm_file.h>
#include <drm/drm_print.h>
#include <linux/sched/signal.h>
#include <linux/uaccess.h>

#include "tinycv_call.h"
#include "tinycv_park.h"
#include "tinycv_submit.h"

/* @can_park says that @args go back to @address as far as the refusal. */
static int tinycv_submit(struct drm_file *file, struct drm_tinycv_submit *args,
			 const void __user *address, bool can_park)
{
	struct tinycv_client *client = file->driver_priv;
	struct tinycv_call call = {};
	int err;

	err = tinycv_unpark(client, &call, args, address);
	args->engine_used = 0;
	args->fence_fd = -1;
	memset(&args->refusal, 0, sizeof(args->refusal));
	if (err < 0)
		return err;

	err = err ? tinycv_call_resume(&call, args) :
		    tinycv_call_start(&call, file, args);

	/* A call that cannot be parked goes on, and its signal has to wait. */
	while (err == -ERESTARTNOINTR) {
		if (fatal_signal_pending(current)) {
			err = -EINTR;
			break;
		}
		if (can_park && !tinycv_park(client, &call, args, address))
			return err;
		err = tinycv_call_resume(&call, args);
	}

	tinycv_call_fini(&call);
	return err;
}

int tinycv_ioctl_submit(struct drm_file *file, unsigned int cmd,
			void __user *address)
{
	struct drm_tinycv_submit args = {};
	struct drm_tinycv_refusal *why = &args.refusal;
	/* As in drm_ioctl(), the caller's structure may be of any size. */
	size_t size = min_t(size_t, _IOC_SIZE(cmd), sizeof(args));
	size_t in = cmd & IOC_IN ? size : 0, out = cmd & IOC_OUT ? size : 0;
	int err;

	if (copy_from_user(&args, address, in))
		return -EFAULT;

	err = tinycv_submit(file, &args, address,
			    out >= offsetofend(typeof(args), refusal));
	if (why->reason)
		drm_dbg(file->minor->dev,
			"refused %s of element %u: reason %u\n", why->field,
			why->index, why->reason);
	else
		why->index = 0;

	return copy_to_user(address, &args, out) ? -EFAULT : err;
}
