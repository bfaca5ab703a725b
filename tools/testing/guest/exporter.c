// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <linux/dma-buf.h>
#include <linux/dma-heap.h>
#include <linux/udmabuf.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "camera.h"
#include "exporter.h"
#include "machine.h"

#define HUGE_PAGES "/proc/sys/vm/nr_hugepages"
#define UDMABUF "/dev/udmabuf"
#define UDMABUF_PIECES "/sys/module/udmabuf/parameters/list_limit"
#define SW_SYNC DEBUGFS "sync/sw_sync"
#define ROCKCHIP_SW_SYNC "/dev/sw_sync"

/* sw_sync has no header: it is a debugging interface. */
struct sw_sync_fence {
	u32 value;
	char name[32];
	s32 fence;
};

#define SW_SYNC_CREATE_FENCE _IOWR('W', 0, struct sw_sync_fence)
#define SW_SYNC_ADVANCE _IOW('W', 1, u32)

int heap_dmabuf(size_t size, int mode)
{
	struct dma_heap_allocation_data args = {
		.len = size,
		.fd_flags = mode | O_CLOEXEC,
	};
	int heap;

	skip_unless(file_exists(HEAP), "this kernel has no system heap");
	heap = must(open(HEAP, O_RDONLY | O_CLOEXEC));
	must(ioctl(heap, DMA_HEAP_IOCTL_ALLOC, &args));
	close(heap);
	return args.fd;
}

static int sealed_memfd(size_t size, unsigned int flags)
{
	int memfd = must(memfd_create("tinycv", MFD_ALLOW_SEALING | flags));

	must(ftruncate(memfd, size));
	/* udmabuf cannot fault huge pages in for itself. */
	must(fallocate(memfd, 0, 0, size));
	must(fcntl(memfd, F_ADD_SEALS, F_SEAL_SHRINK));
	return memfd;
}

/* Takes @size bytes of a new memfd, @piece at a time. */
static int udmabuf_of(size_t size, size_t piece, unsigned int flags)
{
	struct udmabuf_create_list *list;
	int memfd, device, dmabuf;
	u32 count = size / piece;

	skip_unless(file_exists(UDMABUF), "this kernel has no udmabuf");
	device = must(open(UDMABUF, O_RDWR | O_CLOEXEC));
	memfd = sealed_memfd((count | 1) * piece, flags);
	list = test_malloc(sizeof(*list) + count * sizeof(list->list[0]));
	list->flags = UDMABUF_FLAGS_CLOEXEC;
	list->count = count;
	/* Pages come out of the allocator in either order, so take every other. */
	for (u32 i = 0; i < count; i++)
		list->list[i] = (struct udmabuf_create_item){
			.memfd = memfd,
			.offset = 2 * i % (count | 1) * piece,
			.size = piece,
		};
	dmabuf = must(ioctl(device, UDMABUF_CREATE_LIST, list));
	test_free(list);
	close(memfd);
	close(device);
	return dmabuf;
}

/*
 * udmabuf maps itself in the direction of its first access, and DMA debugging
 * objects to any other later on. So make that one both ways.
 */
static int touched(int dmabuf)
{
	dmabuf_begin(dmabuf);
	dmabuf_end(dmabuf);
	return dmabuf;
}

int untouched_udmabuf(size_t size)
{
	return udmabuf_of(size, size, 0);
}

int udmabuf_dmabuf(size_t size)
{
	return touched(untouched_udmabuf(size));
}

int scattered_dmabuf(size_t size)
{
	skip_unless(file_exists(UDMABUF), "this kernel has no udmabuf");
	file_write(UDMABUF_PIECES, "4096");
	return touched(udmabuf_of(size, PAGE, 0));
}

int huge_dmabuf(void)
{
	int dmabuf;

	/* Up to 6.4, mapping one corrupts the pages' counts. Then it is refused. */
	skip_unless(!kernel_is_before("6.11"),
		    "this kernel's udmabuf cannot take huge pages");
	skip_unless(file_exists(HUGE_PAGES), "this kernel has no huge pages");
	file_write(HUGE_PAGES, "1");
	dmabuf = touched(udmabuf_of(HUGE_PAGE, HUGE_PAGE, MFD_HUGETLB));
	/* The page stays for as long as it is in use. */
	file_write(HUGE_PAGES, "0");
	return dmabuf;
}

int camera_dmabuf(struct drm_tinycv_image *image, int mode)
{
	struct camera camera = camera_open(CAMERA_VMALLOC, false);
	int dmabuf;

	camera_start(&camera, NULL);
	dmabuf = camera_export(&camera, camera_dequeue(&camera), mode);
	*image = camera.image;
	close(camera.fd);
	return dmabuf;
}

static void dmabuf_sync(int dmabuf, u64 flags)
{
	struct dma_buf_sync args = { flags };

	must(ioctl(dmabuf, DMA_BUF_IOCTL_SYNC, &args));
}

void dmabuf_begin(int dmabuf)
{
	dmabuf_sync(dmabuf, DMA_BUF_SYNC_START | DMA_BUF_SYNC_RW);
}

void dmabuf_end(int dmabuf)
{
	dmabuf_sync(dmabuf, DMA_BUF_SYNC_END | DMA_BUF_SYNC_RW);
}

void dmabuf_begin_reading(int dmabuf)
{
	dmabuf_sync(dmabuf, DMA_BUF_SYNC_START | DMA_BUF_SYNC_READ);
}

void dmabuf_end_reading(int dmabuf)
{
	dmabuf_sync(dmabuf, DMA_BUF_SYNC_END | DMA_BUF_SYNC_READ);
}

int dmabuf_fence(int dmabuf, u32 access)
{
	struct dma_buf_export_sync_file args = { .flags = access };

	must(ioctl(dmabuf, DMA_BUF_IOCTL_EXPORT_SYNC_FILE, &args));
	return args.fd;
}

void dmabuf_add_fence(int dmabuf, u32 access, int fence)
{
	struct dma_buf_import_sync_file args = { access, fence };

	must(ioctl(dmabuf, DMA_BUF_IOCTL_IMPORT_SYNC_FILE, &args));
}

struct gate gate_new(void)
{
	struct sw_sync_fence args = { .value = 1 };
	const char *path = file_exists(SW_SYNC) ? SW_SYNC : ROCKCHIP_SW_SYNC;
	int timeline;

	skip_unless(file_exists(path), "this kernel has no sw_sync");
	timeline = must(open(path, O_RDWR | O_CLOEXEC));
	must(ioctl(timeline, SW_SYNC_CREATE_FENCE, &args));
	return (struct gate){ timeline, args.fence };
}

void gate_open(const struct gate *gate)
{
	u32 steps = 1;

	must(ioctl(gate->timeline, SW_SYNC_ADVANCE, &steps));
}
