/* SPDX-License-Identifier: GPL-2.0-only */
/* Buffers as the accelerator sees them. */
#ifndef TINYCV_DMA_H
#define TINYCV_DMA_H

#include <linux/types.h>

#include "tinycv_device.h"

struct tinycv_bo;

/* Once the device has its DMA mask. */
enum tinycv_reach tinycv_reach_of(struct device *dev);

/*
 * Maps @bo unless it is mapped already, and keeps it so until it is unpinned or
 * the accelerator is unbound. Fails with -ENOSPC when bounce buffers run out,
 * with -EOPNOTSUPP for an import that would bounce, or with the error of
 * whatever else went wrong.
 */
int tinycv_dma_pin(struct tinycv_bo *bo);
/* Safe on a fence-signalling path. The mapping stays, for the next job. */
void tinycv_dma_unpin(struct tinycv_bo *bo);
/* For a buffer that is being freed. */
void tinycv_dma_unmap(struct tinycv_bo *bo);

/*
 * For unbind, once the engine takes no more jobs. Unless the accelerator has
 * @stopped, what tinycv_dma_hold() was called on stays for ever.
 */
void tinycv_dma_unmap_all(struct tinycv_device *tdev, bool stopped);

/* The rest need a mapped buffer, and are safe on a fence-signalling path. */

/* The bus address of the buffer's scatter list, for commands. */
dma_addr_t tinycv_dma_list(struct tinycv_bo *bo);

/* Makes writes by the CPU and other devices visible to the accelerator. */
void tinycv_dma_sync_for_device(struct tinycv_bo *bo, u64 offset, u64 bytes);
/* Whether the accelerator's writes need tinycv_dma_sync_for_cpu(). */
bool tinycv_dma_needs_sync(struct tinycv_bo *bo);
void tinycv_dma_sync_for_cpu(struct tinycv_bo *bo, u64 offset, u64 bytes);

/* Keeps the pages and the mapping, for an accelerator that would not stop. */
void tinycv_dma_hold(struct tinycv_bo *bo);

#endif /* TINYCV_DMA_H */
