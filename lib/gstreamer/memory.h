/* SPDX-License-Identifier: MIT */
/* GStreamer's dma-buf memory as the library's buffers, and the reverse. */
#ifndef TCVG_MEMORY_H
#define TCVG_MEMORY_H

#include <gst/allocators/allocators.h>
#include <tinycv.h>

/*
 * An allocator of the driver's buffers. It takes @ctx over, and closes it when
 * it and all of its memory are gone.
 */
GstAllocator *tcvg_allocator_new(struct tinycv *ctx);

/* Imports @memory at its first use with @ctx. The buffer lasts as it does. */
int tcvg_memory_buffer(GstMemory *memory, struct tinycv *ctx,
		       struct tinycv_buffer **buffer);

#endif /* TCVG_MEMORY_H */
