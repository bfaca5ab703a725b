// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <glob.h>
#include <linux/dma-buf.h>
#include <linux/dma-heap.h>
#include <linux/udmabuf.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/failure.h"
#include "memory.h"

#define HEAPS "/dev/dma_heap/"
#define UDMABUF "/dev/udmabuf"

/* This machine does not offer the kind, which is no fault of tinycv's. */
#define ABSENT 1

typedef int (*maker)(struct tinycv *ctx, const char *path, struct block *block);

static int make_plain(struct tinycv *ctx, const char *path, struct block *block)
{
	block->data = malloc(block->size);
	return block->data ? 0 : fail_errno();
}

static int map_buffer(struct block *block)
{
	void *data;

	if (tinycv_buffer_map(block->buffer, &data))
		return fail_library();
	block->data = data;
	return 0;
}

static int make_buffer(struct tinycv *ctx, const char *path,
		       struct block *block)
{
	if (tinycv_buffer_create(ctx, block->size, &block->buffer))
		return fail_library();
	return map_buffer(block);
}

static int make_export(struct tinycv *ctx, const char *path,
		       struct block *block)
{
	void *data;
	int err;

	if (tinycv_buffer_create(ctx, block->size, &block->buffer))
		return fail_library();

	err = tinycv_buffer_export(block->buffer, TINYCV_ACCESS_RW,
				   &block->exported);
	if (err) {
		failure_set("%s", tinycv_last_error());
		return err == -ENODEV ? ABSENT : FAILED;
	}

	data = mmap(NULL, block->size, PROT_READ | PROT_WRITE, MAP_SHARED,
		    block->exported, 0);
	if (data == MAP_FAILED)
		return about("mmap", fail_errno());
	block->data = data;
	return 0;
}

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

/* Each exporter takes its node and whole pages, and returns a descriptor. */
static int heap_allocate(const char *path, size_t size)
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

static int udmabuf_allocate(const char *path, size_t size)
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

/* Takes an exporter's result. An exporter need not let the CPU map its memory. */
static int import(struct tinycv *ctx, int dmabuf, struct block *block)
{
	int err;

	if (dmabuf < 0)
		return ABSENT;

	err = library(tinycv_buffer_import(ctx, dmabuf, &block->buffer));
	close(dmabuf);
	if (err)
		return err;
	return map_buffer(block) ? ABSENT : 0;
}

static int make_heap(struct tinycv *ctx, const char *path, struct block *block)
{
	return import(ctx, heap_allocate(path, block->size), block);
}

static int make_udmabuf(struct tinycv *ctx, const char *path,
			struct block *block)
{
	int err = import(ctx, udmabuf_allocate(path, block->size), block);

	/* It maps itself for good, in the direction of its first access. */
	if (!err)
		err = block_begin(block, TINYCV_ACCESS_RW);
	return err ?: block_end(block, TINYCV_ACCESS_RW);
}

static void free_block(struct block *block)
{
	if (block->exported >= 0) {
		if (block->data)
			munmap(block->data, block->size);
		close(block->exported);
	}
	if (block->buffer)
		tinycv_buffer_destroy(block->buffer);
	else
		free(block->data);
}

static void free_memory(struct memory *memory)
{
	for (int side = 0; side < SIDES; side++)
		free_block(&memory->blocks[side]);
}

/*
 * What find_memories() works with.
 * @bytes: The least size of each block.
 */
struct search {
	struct tinycv *ctx;
	const size_t *bytes;
	struct memories *found;
};

static void try_kind(const struct search *search, const char *name, maker make,
		     const char *path)
{
	struct memories *found = search->found;
	size_t page = sysconf(_SC_PAGESIZE);
	struct memory *memory = &found->list[found->count];
	int err = 0;

	printf("  %s: ", name);
	fflush(stdout);
	if (found->count == MAX_MEMORIES) {
		printf("skipped: the report has no room for more\n");
		return;
	}

	*memory = (struct memory){};
	snprintf(memory->name, sizeof(memory->name), "%s", name);
	for (int side = 0; side < SIDES; side++) {
		struct block *block = &memory->blocks[side];

		block->size = (search->bytes[side] + page - 1) / page * page;
		block->exported = -1;
		err = err ?: make(search->ctx, path, block);
	}

	if (!err) {
		printf("found\n");
		found->count++;
		return;
	}
	printf("%s: %s\n", err == ABSENT ? "skipped" : "FAILED",
	       failure_message());
	found->broken += err != ABSENT;
	free_memory(memory);
}

static void try_heaps(const struct search *search)
{
	char name[sizeof(search->found->list->name)];
	glob_t heaps;

	if (glob(HEAPS "*", 0, NULL, &heaps)) {
		printf("  heap: skipped: there is none in " HEAPS "\n");
		return;
	}
	for (size_t i = 0; i < heaps.gl_pathc; i++) {
		const char *path = heaps.gl_pathv[i];

		snprintf(name, sizeof(name), "heap:%s", path + strlen(HEAPS));
		try_kind(search, name, make_heap, path);
	}
	globfree(&heaps);
}

void find_memories(struct tinycv *ctx, const size_t bytes[SIDES],
		   struct memories *memories)
{
	const struct search search = { ctx, bytes, memories };

	memories->count = 0;
	memories->broken = 0;
	try_kind(&search, "pointer", make_plain, NULL);
	try_kind(&search, "buffer", make_buffer, NULL);
	try_kind(&search, "export", make_export, NULL);
	try_kind(&search, "udmabuf", make_udmabuf, UDMABUF);
	try_heaps(&search);
}

void free_memories(struct memories *memories)
{
	while (memories->count)
		free_memory(&memories->list[--memories->count]);
}

static int sync_export(const struct block *block, uint32_t access,
		       uint64_t phase)
{
	struct dma_buf_sync sync = { .flags = phase };

	if (access & TINYCV_ACCESS_READ)
		sync.flags |= DMA_BUF_SYNC_READ;
	if (access & TINYCV_ACCESS_WRITE)
		sync.flags |= DMA_BUF_SYNC_WRITE;

	while (ioctl(block->exported, DMA_BUF_IOCTL_SYNC, &sync))
		if (errno != EINTR && errno != EAGAIN)
			return about("DMA_BUF_IOCTL_SYNC", fail_errno());
	return 0;
}

int block_begin(const struct block *block, uint32_t access)
{
	if (block->exported >= 0)
		return sync_export(block, access, DMA_BUF_SYNC_START);
	if (block->buffer)
		return library(tinycv_buffer_begin(block->buffer, access));
	return 0;
}

int block_end(const struct block *block, uint32_t access)
{
	if (block->exported >= 0)
		return sync_export(block, access, DMA_BUF_SYNC_END);
	if (block->buffer)
		return library(tinycv_buffer_end(block->buffer, access));
	return 0;
}

void block_bind(const struct block *block, struct tinycv_image *image)
{
	struct tinycv_plane *plane = &image->planes[0];

	if (block->exported >= 0) {
		plane->flags = TINYCV_PLANE_DMABUF;
		plane->fd = block->exported;
	} else if (block->buffer) {
		plane->buffer = block->buffer;
	} else {
		plane->data = block->data;
	}
}
