/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef TINYCV_FENCE_H
#define TINYCV_FENCE_H

#include <linux/dma-fence.h>

/*
 * The only kind of fence that leaves the driver. It refers to no device or
 * file, so it can outlive both, and it keeps the module loaded. Returns NULL
 * without memory.
 */
struct dma_fence *tinycv_fence_create(u64 context, u64 seqno);

/* Signals @fence with @status, which is 0 or -errno. */
void tinycv_fence_signal(struct dma_fence *fence, int status);

#endif /* TINYCV_FENCE_H */
