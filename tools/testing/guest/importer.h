/* SPDX-License-Identifier: MIT */
/* The mock device, which every guest has: another driver that shares buffers. */
#ifndef IMPORTER_H
#define IMPORTER_H

#include "../mock/mock.h"
#include "harness.h"

/* The others do this when needed, but not safely in several processes at once. */
void mock_load(void);

/* A file that keeps @dmabuf mapped, or -errno. @flags are those of mock.h. */
int try_importer(int dmabuf, u32 flags);
int importer_new(int dmabuf, u32 flags);

/* The device's DMA, from the start of the buffer. */
void importer_write(int importer, const void *bytes, size_t size);
void importer_read(int importer, void *bytes, size_t size);

/* Uncached memory that the kernel has no mapping of. */
int carve_out_dmabuf(size_t size);

#endif /* IMPORTER_H */
