/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* A device for tests, which shares dma-bufs as a board's camera or display does. */
#ifndef MOCK_H
#define MOCK_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define MOCK_NAME "tinycv-mock"

/* The mapping is for a device that only reads, or only writes. */
#define MOCK_READS (1U << 0)
#define MOCK_WRITES (1U << 1)
/* Refuse scattered memory with -EINVAL, as a device with no IOMMU does. */
#define MOCK_CONTIGUOUS (1U << 2)
/* Map it for DMA, but reach it with the CPU, as vivid on dma-contig does. */
#define MOCK_BY_CPU (1U << 3)

struct mock_import {
	__s32 dmabuf;
	__u32 flags;
};

/*
 * Maps a dma-buf until this file is closed. pread() and pwrite() are then the
 * device's DMA, with no sync: that is left to the exporter.
 */
#define MOCK_IMPORT _IOW('m', 0, struct mock_import)

/*
 * Returns a dma-buf of as many bytes as the argument says. It is uncached and
 * reserved, and its vmap always fails with -ENOMEM, like Rockchip's with no IOMMU.
 */
#define MOCK_CARVE_OUT _IO('m', 1)

#endif /* MOCK_H */
