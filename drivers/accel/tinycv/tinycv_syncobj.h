/* SPDX-License-Identifier: GPL-2.0-only */
/* Counts what DRM's syncobj ioctls allocate, which it charges to nobody. */
#ifndef TINYCV_SYNCOBJ_H
#define TINYCV_SYNCOBJ_H

#include <drm/drm.h>
#include <drm/drm_syncobj.h>

struct file;
struct tinycv_client;

typedef long (*tinycv_ioctl_fn)(struct file *, unsigned int, unsigned long);

/* Passes any ioctl on to @drm, unless it would take its user past the limit. */
long tinycv_syncobj_ioctl(struct file *filp, unsigned int cmd,
			  unsigned long arg, tinycv_ioctl_fn drm);
void tinycv_syncobj_close(struct tinycv_client *client);

#ifdef DRM_IOCTL_SYNCOBJ_EVENTFD
static inline bool tinycv_syncobj_has_eventfds(struct drm_syncobj *syncobj)
{
	return !list_empty(&syncobj->ev_fd_list);
}
#else
/* Before Linux 6.6, DRM refuses this ioctl. */
struct drm_syncobj_eventfd {
	__u32 handle;
	__u32 flags;
	__u64 point;
};

#define DRM_IOCTL_SYNCOBJ_EVENTFD DRM_IOWR(0xCF, struct drm_syncobj_eventfd)

static inline bool tinycv_syncobj_has_eventfds(struct drm_syncobj *syncobj)
{
	return false;
}
#endif

#endif /* TINYCV_SYNCOBJ_H */
