// SPDX-License-Identifier: MIT
#include <linux/dma-buf.h>
#include <poll.h>
#include <xf86drm.h>

#include "../wait.h"
#include "access.h"

/* Does what DRM_IOCTL_TINYCV_BO_ACCESS does, with no driver. */
static int access_dmabuf(int fd, u32 flags, s64 deadline)
{
	bool writes = flags & DRM_TINYCV_ACCESS_WRITE;
	struct dma_buf_sync sync = {};

	if (!(flags & (DRM_TINYCV_ACCESS_BEGIN | DRM_TINYCV_ACCESS_END)))
		return tcvl_poll(fd, writes ? POLLOUT : POLLIN, deadline);

	if (flags & DRM_TINYCV_ACCESS_READ)
		sync.flags |= DMA_BUF_SYNC_READ;
	if (writes)
		sync.flags |= DMA_BUF_SYNC_WRITE;
	if (flags & DRM_TINYCV_ACCESS_END)
		sync.flags |= DMA_BUF_SYNC_END;
	return drmIoctl(fd, DMA_BUF_IOCTL_SYNC, &sync) ? -errno : 0;
}

static int access_object(struct tcvl_object *object, u32 flags, s64 deadline)
{
	struct drm_tinycv_bo_access arg = {
		.handle = object->handle,
		.flags = flags,
		.deadline_ns = deadline,
	};
	int err = -ENODEV;

	if (object->handle)
		err = tcvl_node_ioctl(&object->ctx->node,
				      DRM_IOCTL_TINYCV_BO_ACCESS, &arg);
	if (err == -ENODEV && object->dmabuf < 0)
		return 0;
	if (err == -ENODEV)
		err = access_dmabuf(object->dmabuf, flags, deadline);

	if (err == -ETIME)
		return tcvl_fail(err, "the buffer is still in use");
	if (err == -ENOTRECOVERABLE)
		return tcvl_fail(err, "the buffer is quarantined");
	return err ? tcvl_fail_with(err, "cannot access the buffer") : 0;
}

int tcvl_object_begin(struct tcvl_object *object, u32 access)
{
	return access_object(object, access | DRM_TINYCV_ACCESS_BEGIN,
			     TCVL_FOREVER);
}

int tcvl_object_end(struct tcvl_object *object, u32 access)
{
	return access_object(object, access | DRM_TINYCV_ACCESS_END,
			     TCVL_FOREVER);
}

static int check_access(const struct tinycv_buffer *buffer, u32 access)
{
	if (!buffer)
		return tcvl_need(buffer, "buffer");
	if (!access || access & ~TINYCV_ACCESS_RW)
		return tcvl_fail(-EINVAL, "access is %u; use READ, WRITE or RW",
				 access);
	if (buffer->read_only && access & TINYCV_ACCESS_WRITE)
		return tcvl_fail(-EACCES, "the buffer is a read-only dma-buf");
	return 0;
}

int tinycv_buffer_wait(struct tinycv_buffer *buffer, uint32_t access,
		       int timeout_ms)
{
	return check_access(buffer, access) ?:
		       access_object(buffer->object, access,
				     tcvl_deadline(timeout_ms));
}

int tinycv_buffer_begin(struct tinycv_buffer *buffer, uint32_t access)
{
	return check_access(buffer, access) ?:
		       tcvl_object_begin(buffer->object, access);
}

int tinycv_buffer_end(struct tinycv_buffer *buffer, uint32_t access)
{
	return check_access(buffer, access) ?:
		       tcvl_object_end(buffer->object, access);
}
