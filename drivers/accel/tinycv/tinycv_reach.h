/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Which memory a device reaches without bounce buffers. The DMA API does not say,
 * but only bounced memory gets another bus address each time that it is mapped.
 */
#ifndef TINYCV_REACH_H
#define TINYCV_REACH_H

#include <linux/types.h>

struct device;
struct dma_buf;

/**
 * enum tinycv_reach - What a device reaches
 * @TINYCV_REACH_ALL: All memory.
 * @TINYCV_REACH_DMA32: Not all, but that of %GFP_DMA32.
 * @TINYCV_REACH_SOME: Some, which no allocation can ask for.
 * @TINYCV_REACH_NONE: Everything bounces.
 */
enum tinycv_reach {
	TINYCV_REACH_ALL,
	TINYCV_REACH_DMA32,
	TINYCV_REACH_SOME,
	TINYCV_REACH_NONE,
};

/* Once the device has its DMA mask. */
enum tinycv_reach tinycv_reach_of(struct device *dev);

/* 0 if @dev reaches all of @dmabuf, -EOPNOTSUPP if not, or another error. */
int tinycv_reach_check(struct device *dev, struct dma_buf *dmabuf);

#endif /* TINYCV_REACH_H */
