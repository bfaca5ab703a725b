// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <linux/dma-buf.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "../thread.h"
#include "../watch.h"
#include "buffer.h"

#define BEGIN_OR_END (DRM_TINYCV_ACCESS_BEGIN | DRM_TINYCV_ACCESS_END)

/* All @flags in this file are those of DRM_IOCTL_TINYCV_BO_ACCESS. */
static int sync_dmabuf(int fd, u32 flags)
{
	struct dma_buf_sync sync = {};

	if (flags & DRM_TINYCV_ACCESS_READ)
		sync.flags |= DMA_BUF_SYNC_READ;
	if (flags & DRM_TINYCV_ACCESS_WRITE)
		sync.flags |= DMA_BUF_SYNC_WRITE;
	if (flags & DRM_TINYCV_ACCESS_END)
		sync.flags |= DMA_BUF_SYNC_END;
	while (ioctl(fd, DMA_BUF_IOCTL_SYNC, &sync))
		if (errno != EINTR && errno != EAGAIN)
			return -errno;
	return 0;
}

/* Only /proc names the exporter, and it may not be there. */
static enum tcvl_exporter find_exporter(int fd)
{
	char text[512] = {};
	ssize_t length;
	int info;

	snprintf(text, sizeof(text), "/proc/self/fdinfo/%d", fd);
	info = open(text, O_RDONLY | O_CLOEXEC);
	if (info < 0)
		return TCVL_EXPORTER_UNKNOWN;

	length = read(info, text, sizeof(text) - 1);
	close(info);
	if (length <= 0)
		return TCVL_EXPORTER_UNKNOWN;
	return strstr(text, "\nexp_name:\ttinycv\n") ? TCVL_EXPORTER_TINYCV :
						       TCVL_EXPORTER_OTHER;
}

/* A dma-buf that is idle shows its quarantine only when an access begins. */
static int check_export(struct tcvl_object *object)
{
	u32 flags = DRM_TINYCV_ACCESS_READ;

	if (object->dmabuf < 0)
		return 0;
	if (object->exporter == TCVL_EXPORTER_UNKNOWN)
		object->exporter = find_exporter(object->dmabuf);
	if (object->exporter == TCVL_EXPORTER_OTHER)
		return 0;
	return sync_dmabuf(object->dmabuf, flags) ?:
						    sync_dmabuf(object->dmabuf,
								flags | DRM_TINYCV_ACCESS_END);
}

static int ask_driver(struct tcvl_object *object, u32 flags, s64 deadline)
{
	struct drm_tinycv_bo_access arg = {
		.handle = object->handle,
		.flags = flags,
		.deadline_ns = deadline,
	};
	u32 unwatched = object->unwatched_writes;
	int err;

	if (!object->handle)
		return -ENODEV;

	err = tcvl_node_ioctl(&object->ctx->node, DRM_IOCTL_TINYCV_BO_ACCESS,
			      &arg);
	if (err || flags & DRM_TINYCV_ACCESS_END)
		return err;

	/* Unless another thread has queued one more in the meantime. */
	if (unwatched)
		atomic_compare_exchange_strong(&object->unwatched_writes,
					       &unwatched, 0);
	tcvl_watch_tidy();

	/* The import may be another node's buffer. */
	if (object->imported && !(flags & DRM_TINYCV_ACCESS_BEGIN))
		return check_export(object);
	return 0;
}

/* A node that is gone does not mean that its device has stopped. */
static int wait_for_own_jobs(struct tcvl_object *object, bool writes,
			     s64 deadline)
{
	const struct tcvl_node *node = &object->ctx->node;
	int err;

	if (!node->path)
		return 0;

	err = tcvl_watch_wait(object->key, writes, deadline);
	if (!err && object->unwatched_writes && !node->inherited)
		return -ENOTRECOVERABLE;
	return err;
}

/* The watches know this process's jobs, and the dma-buf everybody else's. */
static int do_without_driver(struct tcvl_object *object, u32 flags,
			     s64 deadline)
{
	bool writes = flags & DRM_TINYCV_ACCESS_WRITE;
	int dmabuf = object->dmabuf;
	int err = 0;

	if (!(flags & DRM_TINYCV_ACCESS_END))
		err = wait_for_own_jobs(object, writes, deadline);
	if (err || dmabuf < 0)
		return err;

	if (flags & BEGIN_OR_END)
		return sync_dmabuf(dmabuf, flags);
	return tcvl_poll(dmabuf, writes ? POLLOUT : POLLIN, deadline) ?:
		       check_export(object);
}

static int access_object(struct tcvl_object *object, u32 flags, s64 deadline)
{
	int err = tcvl_object_check_owner(object);

	if (err)
		return err;

	if (!(flags & DRM_TINYCV_ACCESS_END))
		err = tcvl_queue_wait(&object->ctx->queue, object->key,
				      flags & DRM_TINYCV_ACCESS_WRITE,
				      deadline);
	if (!err)
		err = ask_driver(object, flags, deadline);
	if (err == -ENODEV)
		err = do_without_driver(object, flags, deadline);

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
