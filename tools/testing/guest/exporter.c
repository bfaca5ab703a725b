// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <linux/dma-buf.h>
#include <linux/dma-heap.h>
#include <linux/udmabuf.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "exporter.h"
#include "machine.h"

#define HEAP "/dev/dma_heap/system"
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

#define CAMERA "/dev/video0"
#define CAMERA_WIDTH 320
#define CAMERA_HEIGHT 180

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

	/*
	 * udmabuf maps itself in the direction of its first access, and DMA
	 * debugging objects to any other later on. So make that one both ways.
	 */
	dmabuf_begin(dmabuf);
	dmabuf_end(dmabuf);
	return dmabuf;
}

int udmabuf_dmabuf(size_t size)
{
	return udmabuf_of(size, size, 0);
}

int scattered_dmabuf(size_t size)
{
	skip_unless(file_exists(UDMABUF), "this kernel has no udmabuf");
	file_write(UDMABUF_PIECES, "4096");
	return udmabuf_of(size, PAGE, 0);
}

int huge_dmabuf(void)
{
	int dmabuf;

	/* Up to 6.4, mapping one corrupts the pages' counts. Then it is refused. */
	skip_unless(!kernel_is_before("6.11"),
		    "this kernel's udmabuf cannot take huge pages");
	skip_unless(file_exists(HUGE_PAGES), "this kernel has no huge pages");
	file_write(HUGE_PAGES, "1");
	dmabuf = udmabuf_of(HUGE_PAGE, HUGE_PAGE, MFD_HUGETLB);
	/* The page stays for as long as it is in use. */
	file_write(HUGE_PAGES, "0");
	return dmabuf;
}

static void camera_set_format(int camera, struct drm_tinycv_image *image)
{
	struct v4l2_format format = {
		.type = V4L2_BUF_TYPE_VIDEO_CAPTURE,
		.fmt.pix = { .width = CAMERA_WIDTH,
			     .height = CAMERA_HEIGHT,
			     .pixelformat = V4L2_PIX_FMT_YUYV },
	};

	must(ioctl(camera, VIDIOC_S_FMT, &format));
	assert_int_equal(format.fmt.pix.pixelformat, V4L2_PIX_FMT_YUYV);
	*image = (struct drm_tinycv_image){
		.planes[0].stride = format.fmt.pix.bytesperline,
		.batch = 1,
		.width = format.fmt.pix.width,
		.height = format.fmt.pix.height,
		.format = DRM_TINYCV_FORMAT_YUYV,
	};
}

static u32 camera_capture(int camera)
{
	struct v4l2_requestbuffers request = {
		.count = 2,
		.type = V4L2_BUF_TYPE_VIDEO_CAPTURE,
		.memory = V4L2_MEMORY_MMAP,
	};
	struct v4l2_buffer buffer = {
		.type = request.type,
		.memory = request.memory,
	};

	must(ioctl(camera, VIDIOC_REQBUFS, &request));
	for (buffer.index = 0; buffer.index < request.count; buffer.index++)
		must(ioctl(camera, VIDIOC_QBUF, &buffer));
	must(ioctl(camera, VIDIOC_STREAMON, &request.type));
	must(ioctl(camera, VIDIOC_DQBUF, &buffer));
	must(ioctl(camera, VIDIOC_STREAMOFF, &request.type));
	return buffer.index;
}

int camera_dmabuf(struct drm_tinycv_image *image, int mode)
{
	struct v4l2_exportbuffer args = {
		.type = V4L2_BUF_TYPE_VIDEO_CAPTURE,
		.flags = mode | O_CLOEXEC,
	};
	int camera;

	if (!file_exists(CAMERA))
		assert_int_equal(spawn("modprobe", "vivid"), 0);
	camera = must(open(CAMERA, O_RDWR | O_CLOEXEC));
	camera_set_format(camera, image);
	args.index = camera_capture(camera);
	must(ioctl(camera, VIDIOC_EXPBUF, &args));
	close(camera);
	return args.fd;
}

static void dmabuf_sync(int dmabuf, u64 phase)
{
	struct dma_buf_sync args = { phase | DMA_BUF_SYNC_RW };

	must(ioctl(dmabuf, DMA_BUF_IOCTL_SYNC, &args));
}

void dmabuf_begin(int dmabuf)
{
	dmabuf_sync(dmabuf, DMA_BUF_SYNC_START);
}

void dmabuf_end(int dmabuf)
{
	dmabuf_sync(dmabuf, DMA_BUF_SYNC_END);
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
