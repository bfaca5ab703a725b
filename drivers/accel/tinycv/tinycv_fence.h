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

/* Between them, these keep the module's code until no fence can run it. */
void tinycv_fence_module_init(void);
void tinycv_fence_module_exit(void);

#endif /* TINYCV_FENCE_H */
