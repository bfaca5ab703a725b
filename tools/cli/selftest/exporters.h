/* SPDX-License-Identifier: MIT */
/* dma-bufs from the kernel's own exporters. */
#ifndef CLI_SELFTEST_EXPORTERS_H
#define CLI_SELFTEST_EXPORTERS_H

#include <stddef.h>

/* Each takes the exporter's node and whole pages, and returns a descriptor. */
int heap_allocate(const char *path, size_t size);
int udmabuf_allocate(const char *path, size_t size);

#endif /* CLI_SELFTEST_EXPORTERS_H */
