/* SPDX-License-Identifier: MIT */
/* Jobs that would keep the accelerator busy for days. */
#ifndef HOG_H
#define HOG_H

#include "rig.h"

/**
 * struct window - A max pooling with a stride of 1, on a square
 * @side: Of the source.
 * @channels: Of the source.
 * @kernel_x: Columns of the window.
 * @kernel_y: Rows of the window.
 */
struct window {
	u32 side;
	u32 channels;
	u32 kernel_x;
	u32 kernel_y;
};

/* The most taps in an output row, and the most passes. */
extern const struct window largest_window, widest_window;

size_t window_src_bytes(const struct window *window);
/* The destination needs no more bytes than the source has. */
struct drm_tinycv_op window_op(const struct window *window, u32 src, u32 dst);

/**
 * struct hog - A process whose job has as many such poolings as a job can
 * @pid: The process, which waits to be killed.
 * @fence: The job's fence, from a dma-buf that it writes.
 */
struct hog {
	pid_t pid;
	int fence;
};

/* Returns once the job of the user @uid has begun. */
struct hog hog_start(const struct window *window, uid_t uid);

#endif /* HOG_H */
