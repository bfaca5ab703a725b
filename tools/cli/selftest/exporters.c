// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <linux/dma-heap.h>
#include <linux/udmabuf.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../failure.h"
#include "exporters.h"

/* Returns what the ioctl does. */
static int ask(const char *path, unsigned long request, void *argument)
{
	int node = open(path, O_RDONLY | O_CLOEXEC);
	int result;

	if (node < 0)
		return about(path, fail_errno());

	result = ioctl(node, request, argument);
	if (result < 0)
		result = about("cannot allocate", fail_errno());
	close(node);
	return result;
}

/* A touch of such memory can be a bus error, and only its name tells. */
static bool is_protected(const char *path)
{
	return strstr(path, "secure") || strstr(path, "protected") ||
	       strstr(path, "restricted");
}

int heap_allocate(const char *path, size_t size)
{
	struct dma_heap_allocation_data request = {
		.len = size,
		.fd_flags = O_RDWR | O_CLOEXEC,
	};

	if (is_protected(path))
		return fail("by its name, it is not for the CPU");
	if (ask(path, DMA_HEAP_IOCTL_ALLOC, &request) < 0)
		return FAILED;
	return request.fd;
}

int udmabuf_allocate(const char *path, size_t size)
{
	struct udmabuf_create request = { .flags = UDMABUF_FLAGS_CLOEXEC,
					  .size = size };
	int pages = memfd_create("selftest", MFD_CLOEXEC | MFD_ALLOW_SEALING);
	int result;

	if (pages < 0)
		return about("memfd_create", fail_errno());

	request.memfd = pages;
	if (ftruncate(pages, size) || fcntl(pages, F_ADD_SEALS, F_SEAL_SHRINK))
		result = about("memfd", fail_errno());
	else
		result = ask(path, UDMABUF_CREATE, &request);
	close(pages);
	return result;
}
