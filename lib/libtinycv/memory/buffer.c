// SPDX-License-Identifier: MIT
/* Making, mapping and freeing buffers. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "buffer.h"

_Static_assert(sizeof(off_t) == sizeof(u64), "mmap offsets need 64 bits");

/* Odd for a dma-buf and even otherwise, so that the two never meet. */
static u64 make_key(ino_t inode)
{
	static atomic_ulong created;

	return inode ? 2 * (u64)inode + 1 : 2 * (u64)created++;
}

struct tcvl_object *tcvl_object_new(struct tinycv *ctx, u64 size, ino_t inode)
{
	struct tcvl_object *object = malloc(sizeof(*object));

	if (!object)
		return NULL;

	*object = (struct tcvl_object){
		.ctx = tcvl_context_get(ctx),
		.size = size,
		.key = make_key(inode),
		.imported = inode,
		.dmabuf = -1,
		.writable = { object, false },
		.read_only = { object, true },
		.refs = 1,
	};
	return object;
}

void tcvl_object_get(struct tcvl_object *object)
{
	pthread_mutex_lock(&object->ctx->lock);
	object->refs++;
	pthread_mutex_unlock(&object->ctx->lock);
}

void tcvl_object_put(struct tcvl_object *object)
{
	struct drm_gem_close gem = { .handle = object->handle };
	struct tinycv *ctx = object->ctx;
	bool last;

	/* An import must not be given the handle that is about to be closed. */
	pthread_mutex_lock(&ctx->lock);
	last = !--object->refs;
	if (last && object->inode)
		LIST_REMOVE(object, link);
	if (last && object->handle)
		tcvl_node_ioctl(&ctx->node, DRM_IOCTL_GEM_CLOSE, &gem);
	pthread_mutex_unlock(&ctx->lock);
	if (!last)
		return;

	if (object->data)
		munmap(object->data, object->size);
	if (object->dmabuf >= 0 && !object->borrowed)
		close(object->dmabuf);
	free(object);
	tcvl_context_put(ctx);
}

static int map_from(struct tcvl_object *object, int prot, int flags, int fd,
		    u64 offset)
{
	void *data = mmap(NULL, object->size, prot, flags, fd, offset);

	if (data == MAP_FAILED)
		return tcvl_fail_errno("cannot map the buffer");
	object->data = data;
	return 0;
}

/* Maps an imported object on first use. The others are mapped from the start. */
int tcvl_object_map(struct tcvl_object *object, void **data)
{
	int err = tcvl_object_check_owner(object);

	if (err)
		return err;

	pthread_mutex_lock(&object->ctx->lock);
	if (!object->data) {
		int mode = fcntl(object->dmabuf, F_GETFL) & O_ACCMODE;

		err = map_from(object,
			       PROT_READ | (mode == O_RDWR ? PROT_WRITE : 0),
			       MAP_SHARED, object->dmabuf, 0);
	}
	*data = object->data;
	pthread_mutex_unlock(&object->ctx->lock);
	return err;
}

/*
 * A node that has been unbound maps nothing more. Mapping at once lets the
 * user engine carry on with the buffer after that.
 */
static int map_handle(struct tcvl_object *object)
{
	const struct tcvl_node *node = &object->ctx->node;
	struct drm_tinycv_bo_mmap_offset arg = { .handle = object->handle };
	int err = tcvl_node_ioctl(node, DRM_IOCTL_TINYCV_BO_MMAP_OFFSET, &arg);

	if (err)
		return tcvl_fail_with(err, "cannot map the buffer");
	return map_from(object, PROT_READ | PROT_WRITE, MAP_SHARED, node->fd,
			arg.offset);
}

static int allocate(struct tcvl_object *object, bool contiguous)
{
	struct drm_tinycv_bo_create arg = {
		.size = object->size,
		.flags = contiguous ? DRM_TINYCV_BO_CONTIGUOUS : 0,
	};
	int err = tcvl_node_ioctl(&object->ctx->node,
				  DRM_IOCTL_TINYCV_BO_CREATE, &arg);

	if (!err) {
		object->handle = arg.handle;
		err = map_handle(object);
		if (err != -ENODEV)
			return err;
	}
	if (err == -ENODEV && contiguous)
		return tcvl_fail(err, "a contiguous buffer needs the driver");
	if (err == -ENOMEM && contiguous)
		return tcvl_fail(err, "no %llu contiguous bytes; raise cma=",
				 (unsigned long long)object->size);
	if (err == -ENODEV)
		return map_from(object, PROT_READ | PROT_WRITE,
				MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (err == -EDQUOT)
		return tcvl_fail(err, "this user's buffers exceed max_user_mb");
	return tcvl_fail_with(err, "cannot create a buffer");
}

static int check_size(struct tinycv *ctx, u64 size)
{
	struct tinycv_limits limits = { .sz = sizeof(limits) };
	struct drm_tinycv_refusal why;
	int err = tinycv_get_limits(ctx, &limits);

	if (err)
		return err;

	err = tcv_check_range(&why, "the buffer's size", size, 1, U64_MAX);
	if (!err)
		err = tcv_check_limit(&why, "the buffer's size", size,
				      limits.buffer_bytes);
	return tcvl_explain(err, &why);
}

int tinycv_buffer_create_with(struct tinycv *ctx, uint64_t size, uint32_t flags,
			      struct tinycv_buffer **buffer)
{
	struct tcvl_object *object;
	int err = tcvl_need(buffer, "buffer");

	if (err)
		return err;

	*buffer = NULL;
	if (flags & ~TINYCV_BUFFER_CONTIGUOUS)
		return tcvl_fail(-EINVAL, "flags is %#x; use CONTIGUOUS or 0",
				 flags);
	err = check_size(ctx, size);
	if (err)
		return err;

	object = tcvl_object_new(ctx, size, 0);
	if (!object)
		return tcvl_no_memory();

	err = allocate(object, flags & TINYCV_BUFFER_CONTIGUOUS);
	if (err) {
		tcvl_object_put(object);
		return err;
	}

	*buffer = &object->writable;
	return 0;
}

int tinycv_buffer_create(struct tinycv *ctx, uint64_t size,
			 struct tinycv_buffer **buffer)
{
	return tinycv_buffer_create_with(ctx, size, 0, buffer);
}

void tinycv_buffer_destroy(struct tinycv_buffer *buffer)
{
	if (buffer)
		tcvl_object_put(buffer->object);
}

uint64_t tinycv_buffer_size(const struct tinycv_buffer *buffer)
{
	return buffer ? buffer->object->size : 0;
}

int tinycv_buffer_map(struct tinycv_buffer *buffer, void **data)
{
	int err = tcvl_need(buffer, "buffer") ?: tcvl_need(data, "data");

	return err ?: tcvl_object_map(buffer->object, data);
}
