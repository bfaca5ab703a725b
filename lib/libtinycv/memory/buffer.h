/* SPDX-License-Identifier: MIT */
#ifndef TCVL_BUFFER_H
#define TCVL_BUFFER_H

#include <sys/types.h>

#include "../context.h"

/**
 * struct tinycv_buffer - What the caller holds of an object
 * @object: The memory.
 * @read_only: It came from a read-only dma-buf.
 */
struct tinycv_buffer {
	struct tcvl_object *object;
	bool read_only;
};

/**
 * struct tcvl_object - Memory that jobs can use
 * @ctx: Its context.
 * @size: Its bytes.
 * @handle: Its GEM handle, or 0 if the driver does not know it.
 * @dmabuf: The dma-buf that it was imported from, or -1.
 * @writable: The view of those who may write it.
 * @read_only: The view of the others. Both can be in use, when a buffer of
 *	this context comes back as a read-only dma-buf.
 * @data: Its mapping, or NULL. Under the context's lock, as are the rest.
 * @refs: Buffers and planes of tasks that hold it.
 * @inode: Identifies its dma-buf, once it has one; else 0.
 * @link: In the context's list, if it has an @inode.
 *
 * DRM gives every import of a dma-buf the same handle, which the first close
 * takes away. So a context has one object for each dma-buf.
 */
struct tcvl_object {
	struct tinycv *ctx;
	u64 size;
	u32 handle;
	int dmabuf;
	struct tinycv_buffer writable;
	struct tinycv_buffer read_only;
	void *data;
	size_t refs;
	ino_t inode;

	LIST_ENTRY(tcvl_object) link;
};

/* An object with one reference and no memory yet, or NULL. */
struct tcvl_object *tcvl_object_new(struct tinycv *ctx, u64 size);

void tcvl_object_get(struct tcvl_object *object);
void tcvl_object_put(struct tcvl_object *object);
int tcvl_object_map(struct tcvl_object *object, void **data);

#endif /* TCVL_BUFFER_H */
