// SPDX-License-Identifier: MIT
/* Importing and exporting buffers. */
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "buffer.h"

/*
 * What a descriptor tells of its dma-buf.
 * @inode: Shared by every descriptor of it.
 */
struct identity {
	ino_t inode;
	u64 size;
	u32 access;
};

static int identify(int fd, struct identity *identity)
{
	int flags = fcntl(fd, F_GETFL);
	struct statfs fs;
	struct stat file;

	if (flags < 0 || fstatfs(fd, &fs) || fstat(fd, &file))
		return tcvl_fail_errno("cannot look at the dma-buf");
	if (fs.f_type != DMA_BUF_MAGIC)
		return tcvl_fail(-EINVAL, "descriptor %d is not a dma-buf", fd);

	identity->inode = file.st_ino;
	identity->size = file.st_size;
	identity->access = (flags & O_ACCMODE) == O_RDWR ? TINYCV_ACCESS_RW :
							   TINYCV_ACCESS_READ;
	return 0;
}

/* The next four need the context's lock. */

static void remember(struct tcvl_object *object, ino_t inode)
{
	if (object->inode)
		return;
	object->inode = inode;
	LIST_INSERT_HEAD(&object->ctx->shared, object, link);
}

static struct tcvl_object *recall(struct tinycv *ctx, ino_t inode)
{
	struct tcvl_object *object = LIST_FIRST(&ctx->shared);

	while (object &&
	       (object->inode != inode || tcvl_object_is_parents(object)))
		object = LIST_NEXT(object, link);
	if (object)
		object->refs++;
	return object;
}

/* Gives the object a descriptor that lasts for as long as it is needed. */
static int keep_descriptor(struct tcvl_object *object, int fd, bool may_borrow)
{
	int copy;

	if (object->dmabuf >= 0 && !object->borrowed)
		return 0;

	copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
	if (copy >= 0) {
		object->dmabuf = copy;
		object->borrowed = false;
		return 0;
	}

	/* Another call's descriptor may be closed as soon as that call ends. */
	if (!may_borrow || (object->borrowed && object->dmabuf != fd))
		return tcvl_fail_errno("cannot keep the dma-buf");

	object->dmabuf = fd;
	object->borrowed = true;
	return 0;
}

static int attach(struct tcvl_object *object, int fd, ino_t inode)
{
	struct drm_prime_handle prime = { .fd = fd };
	int err = tcvl_node_ioctl(&object->ctx->node,
				  DRM_IOCTL_PRIME_FD_TO_HANDLE, &prime);

	if (err && err != -ENODEV)
		return tcvl_fail_with(err, "the driver refused the dma-buf");

	object->handle = err ? 0 : prime.handle;
	remember(object, inode);
	return 0;
}

int tcvl_dmabuf_import(struct tinycv *ctx, int fd, bool may_borrow,
		       struct tinycv_buffer **buffer)
{
	struct tcvl_object *object;
	struct identity identity;
	int err = identify(fd, &identity);

	if (err)
		return err;

	pthread_mutex_lock(&ctx->lock);
	object = recall(ctx, identity.inode) ?:
			 tcvl_object_new(ctx, identity.size, identity.inode);
	if (object)
		err = keep_descriptor(object, fd, may_borrow);
	if (object && !err && !object->inode)
		err = attach(object, fd, identity.inode);
	pthread_mutex_unlock(&ctx->lock);

	if (!object)
		return tcvl_no_memory();
	if (err) {
		tcvl_object_put(object);
		return err;
	}

	*buffer = identity.access == TINYCV_ACCESS_RW ? &object->writable :
							&object->read_only;
	return 0;
}

int tinycv_buffer_import(struct tinycv *ctx, int fd,
			 struct tinycv_buffer **buffer)
{
	int err = tcvl_need(buffer, "buffer");

	if (err)
		return err;

	*buffer = NULL;
	return tcvl_need(ctx, "ctx") ?:
				       tcvl_dmabuf_import(ctx, fd, false, buffer);
}

/* Returns a new descriptor of the object's dma-buf, or -errno. */
static int open_dmabuf(struct tcvl_object *object, u32 access)
{
	struct drm_prime_handle prime = {
		.handle = object->handle,
		.flags = DRM_CLOEXEC |
			 (access == TINYCV_ACCESS_RW ? DRM_RDWR : 0),
	};
	int err;

	if (object->dmabuf >= 0) {
		prime.fd = fcntl(object->dmabuf, F_DUPFD_CLOEXEC, 0);
		err = prime.fd < 0 ? -errno : 0;
	} else if (object->handle) {
		err = tcvl_node_ioctl(&object->ctx->node,
				      DRM_IOCTL_PRIME_HANDLE_TO_FD, &prime);
	} else {
		return tcvl_fail(-ENODEV,
				 "a buffer made with no driver has no dma-buf");
	}
	return err ? tcvl_fail_with(err, "cannot export the buffer") : prime.fd;
}

/* DRM hands out an object's first dma-buf again, whatever is asked for. */
static int export_locked(struct tcvl_object *object, u32 access, int *fd)
{
	int made = open_dmabuf(object, access);
	struct identity identity;
	int err;

	if (made < 0)
		return made;

	err = identify(made, &identity);
	if (err)
		goto close_made;

	err = keep_descriptor(object, made, false);
	if (err)
		goto close_made;

	remember(object, identity.inode);
	if (identity.access != access) {
		err = tcvl_fail(-EACCES, "the buffer's dma-buf is %s for life",
				access == TINYCV_ACCESS_RW ? "read-only" :
							     "writable");
		goto close_made;
	}

	*fd = made;
	return 0;

close_made:
	close(made);
	return err;
}

int tinycv_buffer_export(struct tinycv_buffer *buffer, uint32_t access, int *fd)
{
	int err = tcvl_need(fd, "fd");

	if (err)
		return err;

	*fd = -1;
	err = tcvl_need(buffer, "buffer") ?:
		      tcvl_object_check_owner(buffer->object);
	if (err)
		return err;
	if (access != TINYCV_ACCESS_READ && access != TINYCV_ACCESS_RW)
		return tcvl_fail(-EINVAL, "access is %u; use READ or RW",
				 access);

	pthread_mutex_lock(&buffer->object->ctx->lock);
	err = export_locked(buffer->object, access, fd);
	pthread_mutex_unlock(&buffer->object->ctx->lock);
	return err;
}
