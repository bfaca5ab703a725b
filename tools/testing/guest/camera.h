/* SPDX-License-Identifier: MIT */
/* vivid, whose "DMA" is the CPU writing through a kernel mapping. */
#ifndef CAMERA_H
#define CAMERA_H

#include "harness.h"

#define CAMERA_BUFFERS 2

/* videobuf2's allocators: that of USB cameras, and that of most SoCs. */
enum camera_allocator {
	CAMERA_VMALLOC,
	CAMERA_DMA_CONTIG
};

/**
 * struct camera - A capture device, set to a small YUYV or gray frame
 * @fd: Its node.
 * @image: Describes a frame.
 * @dmabufs: The caller's buffers that it captures into, or NULL for its own.
 */
struct camera {
	int fd;
	struct drm_tinycv_image image;
	const int *dmabufs;
};

struct camera camera_open(enum camera_allocator allocator, bool gray);
/* @dmabufs has CAMERA_BUFFERS elements. Each frame shows its own number. */
void camera_start(struct camera *camera, const int *dmabufs);
int camera_export(const struct camera *camera, u32 index, int mode);
/* Waits for a frame, and returns the index of its buffer. */
u32 camera_dequeue(const struct camera *camera);
void camera_queue(const struct camera *camera, u32 index);

#endif /* CAMERA_H */
