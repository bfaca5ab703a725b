// SPDX-License-Identifier: GPL-2.0-only
/*
 * DRM tells a driver nothing of its syncobjs, so this wraps their ioctls. Each of
 * these takes about 128 bytes, and counts as one against the user's limit: a handle,
 * a timeline point or an eventfd that is pending, and a handle in a large wait.
 */
#include <drm/drm_file.h>
#include <linux/dma-fence.h>
#include <linux/fs.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "tinycv_client.h"
#include "tinycv_syncobj.h"
#include "tinycv_user.h"

/* A wait for this many takes less memory than its thread's stack. */
#define FREE_WAIT_HANDLES 64

/**
 * struct tinycv_point - A point that a transfer added, or that an eventfd waits for
 * @node: In &tinycv_client.points.
 * @handle: Its syncobj.
 * @point: Its number.
 * @fence: Its fence, with a reference; NULL until it has one.
 */
struct tinycv_point {
	struct list_head node;
	u32 handle;
	u64 point;
	struct dma_fence *fence;
};

static bool tinycv_handle_exists(struct drm_file *file, u32 handle)
{
	struct drm_syncobj *syncobj = drm_syncobj_find(file, handle);

	if (syncobj)
		drm_syncobj_put(syncobj);
	return syncobj;
}

static bool tinycv_point_is_pending(struct drm_file *file,
				    struct tinycv_point *point)
{
	struct drm_syncobj *syncobj;
	struct dma_fence *fence;
	bool pending;

	if (!point->fence && !drm_syncobj_find_fence(file, point->handle,
						     point->point, 0, &fence))
		point->fence = fence;
	if (point->fence)
		return !dma_fence_is_signaled(point->fence);

	/* Its fence may have come and gone, with a reset or with the syncobj. */
	syncobj = drm_syncobj_find(file, point->handle);
	if (!syncobj)
		return false;
	pending = tinycv_syncobj_has_eventfds(syncobj);
	drm_syncobj_put(syncobj);
	return pending;
}

static void tinycv_point_free(struct tinycv_client *client,
			      struct tinycv_point *point)
{
	list_del(&point->node);
	dma_fence_put(point->fence);
	kfree(point);
	tinycv_user_uncharge_syncobjs(client->user, 1);
}

/*
 * Gives back what the file no longer holds. DRM hands out the lowest free handle,
 * so the highest one bounds their number, whatever a call has reported.
 */
static void tinycv_syncobj_settle(struct drm_file *file)
{
	struct tinycv_client *client = file->driver_priv;
	struct tinycv_point *point, *next;

	lockdep_assert_held(&client->syncobj_lock);
	while (client->handles &&
	       !tinycv_handle_exists(file, client->handles)) {
		client->handles--;
		tinycv_user_uncharge_syncobjs(client->user, 1);
	}
	list_for_each_entry_safe(point, next, &client->points, node) {
		if (!tinycv_point_is_pending(file, point))
			tinycv_point_free(client, point);
	}
}

/* Makes sure that the next handle is one that the user has been charged for. */
static int tinycv_handle_reserve(struct drm_file *file)
{
	struct tinycv_client *client = file->driver_priv;
	int err = tinycv_user_charge_syncobjs(client->user, 1);

	if (!err) {
		client->handles++;
		return 0;
	}
	for (u32 handle = 1; handle <= client->handles; handle++) {
		if (!tinycv_handle_exists(file, handle))
			return 0;
	}
	return err;
}

static long tinycv_handle_ioctl(struct file *filp, unsigned int cmd,
				unsigned long arg, tinycv_ioctl_fn drm,
				bool adds)
{
	struct drm_file *file = filp->private_data;
	struct tinycv_client *client = file->driver_priv;
	long err = mutex_lock_killable(&client->syncobj_lock);

	if (err)
		return err;

	tinycv_syncobj_settle(file);
	if (adds)
		err = tinycv_handle_reserve(file);
	if (!err)
		err = drm(filp, cmd, arg);
	tinycv_syncobj_settle(file);
	mutex_unlock(&client->syncobj_lock);
	return err;
}

static int tinycv_syncobj_charge(struct drm_file *file, u32 count)
{
	struct tinycv_client *client = file->driver_priv;

	mutex_lock(&client->syncobj_lock);
	tinycv_syncobj_settle(file);
	mutex_unlock(&client->syncobj_lock);
	return tinycv_user_charge_syncobjs(client->user, count);
}

/* A transfer may wait for its source, so DRM is called with no lock held. */
static long tinycv_point_ioctl(struct file *filp, unsigned int cmd,
			       unsigned long arg, tinycv_ioctl_fn drm,
			       u32 handle, u64 number)
{
	struct drm_file *file = filp->private_data;
	struct tinycv_client *client = file->driver_priv;
	struct tinycv_point *point =
		kzalloc(sizeof(*point), GFP_KERNEL_ACCOUNT);
	long err = point ? tinycv_syncobj_charge(file, 1) : -ENOMEM;

	if (err) {
		kfree(point);
		return err;
	}

	err = drm(filp, cmd, arg);
	point->handle = handle;
	point->point = number;

	mutex_lock(&client->syncobj_lock);
	list_add_tail(&point->node, &client->points);
	/* -EFAULT comes after the work, if the arguments cannot be written back. */
	if ((err && err != -EFAULT) || !tinycv_point_is_pending(file, point))
		tinycv_point_free(client, point);
	mutex_unlock(&client->syncobj_lock);
	return err;
}

static long tinycv_wait_ioctl(struct file *filp, unsigned int cmd,
			      unsigned long arg, tinycv_ioctl_fn drm,
			      u32 handles)
{
	struct drm_file *file = filp->private_data;
	struct tinycv_client *client = file->driver_priv;
	long err;

	if (handles <= FREE_WAIT_HANDLES)
		return drm(filp, cmd, arg);

	err = tinycv_syncobj_charge(file, handles);
	if (err)
		return err;
	err = drm(filp, cmd, arg);
	tinycv_user_uncharge_syncobjs(client->user, handles);
	return err;
}

/* Reads the arguments as drm_ioctl() will. If that fails, so will DRM's call. */
static void tinycv_peek(void *args, size_t size, unsigned int cmd,
			unsigned long arg)
{
	memset(args, 0, size);
	if ((cmd & IOC_IN) &&
	    copy_from_user(args, (void __user *)arg,
			   min_t(size_t, _IOC_SIZE(cmd), size)))
		memset(args, 0, size);
}

#define SYNCOBJ_NR(name) _IOC_NR(DRM_IOCTL_SYNCOBJ_##name)

long tinycv_syncobj_ioctl(struct file *filp, unsigned int cmd,
			  unsigned long arg, tinycv_ioctl_fn drm)
{
	union {
		struct drm_syncobj_transfer transfer;
		struct drm_syncobj_eventfd eventfd;
		struct drm_syncobj_wait wait;
		struct drm_syncobj_timeline_wait timeline_wait;
	} args;

	switch (_IOC_NR(cmd)) {
	case SYNCOBJ_NR(CREATE):
	case SYNCOBJ_NR(FD_TO_HANDLE):
		return tinycv_handle_ioctl(filp, cmd, arg, drm, true);
	case SYNCOBJ_NR(DESTROY):
		return tinycv_handle_ioctl(filp, cmd, arg, drm, false);
	case SYNCOBJ_NR(TRANSFER):
		tinycv_peek(&args, sizeof(args.transfer), cmd, arg);
		if (!args.transfer.dst_point)
			return drm(filp, cmd, arg);
		return tinycv_point_ioctl(filp, cmd, arg, drm,
					  args.transfer.dst_handle,
					  args.transfer.dst_point);
	case SYNCOBJ_NR(EVENTFD):
		tinycv_peek(&args, sizeof(args.eventfd), cmd, arg);
		return tinycv_point_ioctl(filp, cmd, arg, drm,
					  args.eventfd.handle,
					  args.eventfd.point);
	case SYNCOBJ_NR(WAIT):
		tinycv_peek(&args, sizeof(args.wait), cmd, arg);
		return tinycv_wait_ioctl(filp, cmd, arg, drm,
					 args.wait.count_handles);
	case SYNCOBJ_NR(TIMELINE_WAIT):
		tinycv_peek(&args, sizeof(args.timeline_wait), cmd, arg);
		return tinycv_wait_ioctl(filp, cmd, arg, drm,
					 args.timeline_wait.count_handles);
	default:
		return drm(filp, cmd, arg);
	}
}

void tinycv_syncobj_close(struct tinycv_client *client)
{
	struct tinycv_point *point, *next;

	list_for_each_entry_safe(point, next, &client->points, node)
		tinycv_point_free(client, point);
	tinycv_user_uncharge_syncobjs(client->user, client->handles);
}
