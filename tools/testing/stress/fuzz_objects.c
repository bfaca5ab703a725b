// SPDX-License-Identifier: MIT
/* Every call but submit. None may wait for what might never come. */
#include <linux/dma-buf.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"

#define MOST_HANDLES 4
#define LONGEST_ANSWER 160

#define spoil(args) fuzz_spoil(&(args), sizeof(args), 4)

/* Any number, with small words that make neither an address nor a deadline. */
void fuzz_any(struct fuzz_file *file)
{
	u32 words[LONGEST_ANSWER / sizeof(u32)];
	u32 number = fuzz_in(0, _IOC_NRMASK);

	/* This one waits for seconds, if a flag says so. */
	if (number == _IOC_NR(DRM_IOCTL_SYNCOBJ_TRANSFER))
		return;
	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		words[i] = i % 2 ? 0 : fuzz_in(0, 4);
	fuzz_ioctl(file->node, DRM_IOWR(number, words), words);
}

void fuzz_query(struct fuzz_file *file)
{
	static const u8 room[LONGEST_ANSWER];
	struct drm_tinycv_query args = {
		.type = fuzz_in(0, DRM_TINYCV_QUERY_COUNTERS),
		.size = fuzz_in(0, sizeof(room)),
	};
	u64 pointer = fuzz_address(room, args.size);

	spoil(args);
	args.pointer = pointer;
	fuzz_ioctl(file->node, DRM_IOCTL_TINYCV_QUERY, &args);
}

static void keep_buffer(struct fuzz_file *file, u32 handle)
{
	u32 *entry = &fuzz_of(file->buffers);
	struct drm_gem_close args = { .handle = *entry };

	for (u32 i = 0; i < FUZZ_POOL; i++) {
		if (file->buffers[i] == handle)
			return;
	}
	*entry = handle;
	fuzz_spoil(&args, sizeof(args), 32);
	fuzz_ioctl(file->node, DRM_IOCTL_GEM_CLOSE, &args);
}

void fuzz_create(struct fuzz_file *file)
{
	struct drm_tinycv_bo_create args = { .size = fuzz_in(1, FUZZ_BYTES) };

	if (fuzz_chance(4))
		args.flags = DRM_TINYCV_BO_CONTIGUOUS;
	spoil(args);
	if (!fuzz_ioctl(file->node, DRM_IOCTL_TINYCV_BO_CREATE, &args))
		keep_buffer(file, args.handle);
}

/* Whatever can be mapped for writing is written. */
static void scribble(int fd, u64 offset)
{
	size_t size = fuzz_in(1, FUZZ_BYTES + PAGE);
	int flags = fuzz_chance(8) ? MAP_PRIVATE : MAP_SHARED;
	void *map;

	if (fuzz_chance(4))
		offset += PAGE;
	map = mmap(NULL, size, PROT_READ, flags, fd, offset);
	if (map == MAP_FAILED)
		return;
	if (!mprotect(map, size, PROT_READ | PROT_WRITE))
		tcv_random_bytes(&dice, map, min(size, PAGE));
	munmap(map, size);
}

void fuzz_map(struct fuzz_file *file)
{
	struct drm_tinycv_bo_mmap_offset args = {
		.handle = fuzz_of(file->buffers),
	};

	spoil(args);
	if (!fuzz_ioctl(file->node, DRM_IOCTL_TINYCV_BO_MMAP_OFFSET, &args))
		scribble(fuzz_chance(4) ? sealed_dmabuf : file->node,
			 fuzz_chance(4) ? 0 : args.offset);
}

void fuzz_access(struct fuzz_file *file)
{
	struct drm_tinycv_bo_access args = {
		.handle = fuzz_of(file->buffers),
		.flags = fuzz_in(1, 3) | fuzz_in(0, 2) << 2,
		.deadline_ns = fuzz_chance(2) ? INT64_MAX : 0,
	};

	spoil(args);
	fuzz_ioctl(file->node, DRM_IOCTL_TINYCV_BO_ACCESS, &args);
}

void fuzz_export(struct fuzz_file *file)
{
	struct drm_prime_handle args = {
		.handle = fuzz_of(file->buffers),
		.flags = fuzz_chance(4) ? 0 : DRM_RDWR,
	};

	spoil(args);
	if (!fuzz_ioctl(file->node, DRM_IOCTL_PRIME_HANDLE_TO_FD, &args))
		fuzz_keep_fd(args.fd);
}

void fuzz_import(struct fuzz_file *file)
{
	struct drm_prime_handle args = { .fd = fuzz_fd() };

	spoil(args);
	if (!fuzz_ioctl(file->node, DRM_IOCTL_PRIME_FD_TO_HANDLE, &args))
		keep_buffer(file, args.handle);
}

void fuzz_dmabuf(struct fuzz_file *file)
{
	struct dma_buf_import_sync_file fence = { fuzz_in(1, 3), fuzz_fd() };
	struct dma_buf_sync sync = { fuzz_in(0, 7) };

	if (fuzz_chance(2))
		fuzz_ioctl(fuzz_fd(), DMA_BUF_IOCTL_SYNC, &sync);
	else if (fuzz_chance(2))
		fuzz_ioctl(fuzz_fd(), DMA_BUF_IOCTL_IMPORT_SYNC_FILE, &fence);
	else if (!fuzz_ioctl(fuzz_fd(), DMA_BUF_IOCTL_EXPORT_SYNC_FILE, &fence))
		fuzz_keep_fd(fence.fd);
}

static void keep_syncobj(struct fuzz_file *file, u32 handle)
{
	u32 *entry = &fuzz_of(file->syncobjs);
	struct drm_syncobj_destroy args = { .handle = *entry };

	*entry = handle;
	spoil(args);
	fuzz_ioctl(file->node, DRM_IOCTL_SYNCOBJ_DESTROY, &args);
}

void fuzz_syncobj_create(struct fuzz_file *file)
{
	struct drm_syncobj_create args = { .flags = fuzz_in(0, 1) };

	spoil(args);
	if (!fuzz_ioctl(file->node, DRM_IOCTL_SYNCOBJ_CREATE, &args))
		keep_syncobj(file, args.handle);
}

void fuzz_syncobj_file(struct fuzz_file *file)
{
	struct drm_syncobj_handle args = {
		.handle = fuzz_of(file->syncobjs),
		.flags = !fuzz_chance(4),
		.fd = fuzz_fd(),
	};
	bool out = fuzz_chance(2);

	spoil(args);
	if (fuzz_ioctl(file->node,
		       out ? DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD :
			     DRM_IOCTL_SYNCOBJ_FD_TO_HANDLE,
		       &args))
		return;
	if (out)
		fuzz_keep_fd(args.fd);
	else if (!args.flags)
		keep_syncobj(file, args.handle);
}

void fuzz_syncobj_array(struct fuzz_file *file)
{
	static const unsigned long binary[] = { DRM_IOCTL_SYNCOBJ_RESET,
						DRM_IOCTL_SYNCOBJ_SIGNAL };
	static const unsigned long timeline[] = {
		DRM_IOCTL_SYNCOBJ_QUERY,
		DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL,
	};
	u32 count = fuzz_in(1, MOST_HANDLES), handles[MOST_HANDLES];
	struct drm_syncobj_timeline_array args = { .count_handles = count };
	u64 points[MOST_HANDLES];

	for (u32 i = 0; i < count; i++) {
		handles[i] = fuzz_of(file->syncobjs);
		points[i] = fuzz_in(0, 8);
	}
	spoil(points);
	fuzz_spoil(&args.count_handles, 2 * sizeof(u32), 8);
	args.handles = fuzz_address(handles, count * sizeof(*handles));
	args.points = fuzz_address(points, count * sizeof(*points));

	if (fuzz_chance(3)) {
		struct drm_syncobj_timeline_wait wait = {
			.handles = args.handles,
			.points = args.points,
			.count_handles = args.count_handles,
			.flags = fuzz_in(0, 15),
		};

		fuzz_ioctl(file->node, DRM_IOCTL_SYNCOBJ_TIMELINE_WAIT, &wait);
	} else if (fuzz_chance(2)) {
		struct drm_syncobj_array array = { args.handles,
						   args.count_handles, 0 };

		fuzz_ioctl(file->node, fuzz_of(binary), &array);
	} else {
		fuzz_ioctl(file->node, fuzz_of(timeline), &args);
	}
}

void fuzz_syncobj_transfer(struct fuzz_file *file)
{
	struct drm_syncobj_transfer args = {
		.src_handle = fuzz_of(file->syncobjs),
		.dst_handle = fuzz_of(file->syncobjs),
		.src_point = fuzz_chance(2) ? fuzz_in(1, 8) : 0,
		.dst_point = fuzz_chance(2) ? fuzz_in(1, 8) : 0,
	};

	spoil(args);
	args.flags &= ~DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT;
	fuzz_ioctl(file->node, DRM_IOCTL_SYNCOBJ_TRANSFER, &args);
}
