/* SPDX-License-Identifier: MIT */
/*
 * The ioctls of a node, with nothing in between. A try_ function returns
 * -errno; the others fail the test.
 */
#ifndef NODE_H
#define NODE_H

#include <fcntl.h>

#include "harness.h"

/* The names of the drivers behind the two kinds of node. */
#define ACCEL_DRIVER "tinycv"
#define CPU_DRIVER "tinycv-cpu"

#define ACCESS_BOTH (DRM_TINYCV_ACCESS_READ | DRM_TINYCV_ACCESS_WRITE)

#define NOBODY 65534

#define NO_HANDLE 0x7fffffff

/* What fence_status() gives for a fence that has not signalled. */
#define FENCE_PENDING 1

struct buffer {
	u32 handle;
	size_t size;
	u8 *map;
};

/* Unlike drmIoctl(), this repeats nothing. */
int try_ioctl(int fd, unsigned long request, void *argument);

int try_open(const char *driver);
int node_open(const char *driver);
/* The file counts as that of the user @uid, and so do its buffers and jobs. */
int node_open_as(const char *driver, uid_t uid);

struct drm_tinycv_info node_info(int node);
struct drm_tinycv_limits node_limits(int node);
struct drm_tinycv_counters node_counters(int node);

int try_create(int node, u64 size, u32 *handle);
int try_mmap_offset(int node, u32 handle, u64 *offset);
int try_access(int node, u32 handle, u32 flags, s64 deadline_ns);
int try_import(int node, int dmabuf, u32 *handle);

/* Mapped until unmap_all(). */
struct buffer buffer_new(int node, size_t size);
/* Maps the dma-buf itself, for as much as its file allows. */
struct buffer buffer_import(int node, int dmabuf);
int buffer_export(int node, const struct buffer *buffer, u32 flags);
/* Closes the handle, and leaves the mapping. */
void buffer_close(int node, const struct buffer *buffer);

/* Asks for a fence. */
struct drm_tinycv_submit submit_of(const struct drm_tinycv_op *ops, u32 count,
				   u32 engine);
struct drm_tinycv_array array_of(const struct drm_tinycv_sync *sync);
int try_submit(int node, struct drm_tinycv_submit *args);
/* Returns the fence. */
int submit(int node, struct drm_tinycv_submit *args);
int submit_op(int node, const struct drm_tinycv_op *op, u32 engine);
/* Returns the job's result. */
int run_op(int node, const struct drm_tinycv_op *op, u32 engine);

/* 0, -errno or FENCE_PENDING. */
int fence_status(int fence);
/* Waits for the fence, and returns its status. */
int fence_wait(int fence);
/* Waits for the fence, closes it, and returns its status. */
int fence_finish(int fence);
s64 fence_time_ns(int fence);

/* A syncobj that holds @fence, or is empty if that is -1. */
u32 syncobj_new(int node, int fence);
int syncobj_fence(int node, u32 syncobj);
/* The last point that has signalled. */
u64 syncobj_point(int node, u32 syncobj);

#endif /* NODE_H */
