/* SPDX-License-Identifier: MIT */
#ifndef TCVL_BUFFER_H
#define TCVL_BUFFER_H

#include <sys/types.h>

#include "../context.h"

/*
 * What the caller holds of an object.
 * @read_only: It came from a read-only dma-buf.
 */
struct tinycv_buffer {
	struct tcvl_object *object;
	bool read_only;
};

enum tcvl_exporter {
	TCVL_EXPORTER_UNKNOWN,
	TCVL_EXPORTER_TINYCV,
	TCVL_EXPORTER_OTHER
};

/*
 * Memory that jobs can use.
 * @key: Identifies the memory in watch.h. All imports of a dma-buf share it.
 * @handle: Its GEM handle, or 0 if the driver does not know it.
 * @internal: It passes a picture between the steps of a recipe.
 * @dmabuf: A descriptor of its dma-buf, once it has one; else -1. With no
 *	driver, this is how to wait for the jobs of other processes.
 * @exporter: The &enum tcvl_exporter of that dma-buf.
 * @unwatched_writes: Queued jobs that write it and that no watch follows, for
 *	lack of descriptors. Cleared when the driver reports it idle.
 * @writable: The buffer that callers with write access hold.
 * @read_only: The one for the others. Both can be in use, when a buffer of
 *	this context comes back as a read-only dma-buf.
 * @data: Its mapping, or NULL. Under the context's lock, as are the rest.
 * @refs: Buffers and planes of tasks that hold it.
 * @borrowed: @dmabuf is the program's own descriptor, which each call that now
 *	holds the object was given.
 * @inode: Identifies its dma-buf, once it has one; else 0.
 * @link: In the context's list, if it has an @inode.
 *
 * DRM gives every import of a dma-buf the same handle, which the first close
 * takes away. So a context has one object for each dma-buf.
 */
struct tcvl_object {
	struct tinycv *ctx;
	u64 size;
	u64 key;
	u32 handle;
	bool imported;
	bool internal;
	atomic_int dmabuf;
	atomic_uint exporter;
	atomic_uint unwatched_writes;
	struct tinycv_buffer writable;
	struct tinycv_buffer read_only;
	void *data;
	size_t refs;
	bool borrowed;
	ino_t inode;

	LIST_ENTRY(tcvl_object) link;
};

/*
 * An object with one reference and no memory yet, or NULL. @inode is that of
 * the dma-buf that it is going to import, or 0.
 */
struct tcvl_object *tcvl_object_new(struct tinycv *ctx, u64 size, ino_t inode);

/*
 * Whether the driver made it for the process that forked this one. Its memory
 * is then still the parent's, and the parent's jobs cannot be waited for.
 */
static inline bool tcvl_object_is_parents(const struct tcvl_object *object)
{
	return object->ctx->node.inherited && object->handle &&
	       !object->imported;
}

static inline int tcvl_object_check_owner(const struct tcvl_object *object)
{
	if (tcvl_object_is_parents(object))
		return tcvl_fail(-ESTALE,
				 "a buffer from before fork() is the parent's");
	return 0;
}

void tcvl_object_get(struct tcvl_object *object);
void tcvl_object_put(struct tcvl_object *object);
int tcvl_object_map(struct tcvl_object *object, void **data);

/*
 * As tinycv_buffer_import(). With @may_borrow the buffer uses @fd itself if no
 * descriptor is left, so it has to be gone before the public call returns.
 */
int tcvl_dmabuf_import(struct tinycv *ctx, int fd, bool may_borrow,
		       struct tinycv_buffer **buffer);

/*
 * Take the memory for the CPU, and hand it back to jobs and devices. @access is
 * of TINYCV_ACCESS_READ and TINYCV_ACCESS_WRITE.
 */
int tcvl_object_begin(struct tcvl_object *object, u32 access);
int tcvl_object_end(struct tcvl_object *object, u32 access);

#endif /* TCVL_BUFFER_H */
