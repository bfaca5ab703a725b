/* SPDX-License-Identifier: MIT */
/* Buffers and fences from other drivers. Each comes as a file descriptor. */
#ifndef EXPORTER_H
#define EXPORTER_H

#include "harness.h"

#define HEAP "/dev/dma_heap/system"
#define HUGE_PAGE (2 * MIB)

/* @mode is O_RDWR or O_RDONLY. Skips the test if there is no heap. */
int heap_dmabuf(size_t size, int mode);

/* Skips the test if there is no udmabuf. */
int udmabuf_dmabuf(size_t size);
/* One whose CPU access has never begun or ended. */
int untouched_udmabuf(size_t size);

/* A udmabuf of up to 16 MiB, whose pages are out of order. */
int scattered_dmabuf(size_t size);

/* A udmabuf of one huge page. Skips the test on a kernel without them. */
int huge_dmabuf(void);

/* One YUYV frame that vivid has captured. Describes it in @image. */
int camera_dmabuf(struct drm_tinycv_image *image, int mode);

/* DMA_BUF_IOCTL_SYNC, for reading and writing. */
void dmabuf_begin(int dmabuf);
void dmabuf_end(int dmabuf);
void dmabuf_begin_reading(int dmabuf);
void dmabuf_end_reading(int dmabuf);

/* The fences that an access with DMA_BUF_SYNC_READ or _WRITE waits for. */
int dmabuf_fence(int dmabuf, u32 access);
void dmabuf_add_fence(int dmabuf, u32 access, int fence);

/**
 * struct gate - A fence that the test signals
 * @timeline: Closing this too signals it, with an error.
 * @fence: Its sync_file.
 */
struct gate {
	int timeline;
	int fence;
};

/* Skips the test on a kernel without sw_sync. */
struct gate gate_new(void);
void gate_open(const struct gate *gate);

#endif /* EXPORTER_H */
