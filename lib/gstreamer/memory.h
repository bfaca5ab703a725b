/* SPDX-License-Identifier: MIT */
/* GStreamer's dma-buf memory as the library's buffers, and the reverse. */
#ifndef TCVG_MEMORY_H
#define TCVG_MEMORY_H

#include <gst/allocators/allocators.h>
#include <tinycv.h>

/*
 * An allocator of the driver's buffers. It takes @ctx over, and closes it when
 * it and all of its memory are gone. @flags are for tinycv_buffer_create_with().
 * With any, a buffer that the driver cannot give is an error of @element; with
 * none, it is plain memory.
 */
GstAllocator *tcvg_allocator_new(GstElement *element, struct tinycv *ctx,
				 uint32_t flags);

/*
 * Imports @memory at its first use. The buffer lasts until the memory is freed
 * or the imports are dropped. It is NULL for memory that has to be mapped.
 */
struct tinycv_buffer *tcvg_allocator_import(GstAllocator *allocator,
					    GstMemory *memory);

/* For an element that stops: the memory, and the allocator, may outlive it. */
void tcvg_allocator_drop_imports(GstAllocator *allocator);

#endif /* TCVG_MEMORY_H */
