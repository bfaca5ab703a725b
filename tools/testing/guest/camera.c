// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "camera.h"
#include "machine.h"

#define CAPTURE V4L2_BUF_TYPE_VIDEO_CAPTURE
#define WIDTH 320
#define HEIGHT 180

/* A device for each allocator, with only a capture node. */
static void load_vivid(void *unused)
{
	must(execlp("modprobe", "modprobe", "vivid", "n_devs=2",
		    "allocators=0,1", "node_types=1,1", NULL));
}

struct camera camera_open(enum camera_allocator allocator, bool gray)
{
	u32 fourcc = gray ? V4L2_PIX_FMT_GREY : V4L2_PIX_FMT_YUYV;
	struct v4l2_format format = {
		.type = CAPTURE,
		.fmt.pix = { .width = WIDTH,
			     .height = HEIGHT,
			     .pixelformat = fourcc },
	};
	int fd;

	if (!file_exists("/sys/module/vivid"))
		child_succeeds(child_start(load_vivid, NULL));
	fd = must(open(text_of("/dev/video%d", allocator), O_RDWR | O_CLOEXEC));
	must(ioctl(fd, VIDIOC_S_FMT, &format));
	assert_int_equal(format.fmt.pix.pixelformat, fourcc);
	return (struct camera){
		.fd = fd,
		.image = { .planes[0].stride = format.fmt.pix.bytesperline,
			   .batch = 1,
			   .width = format.fmt.pix.width,
			   .height = format.fmt.pix.height,
			   .format = gray ? DRM_TINYCV_FORMAT_GRAY :
					    DRM_TINYCV_FORMAT_YUYV },
	};
}

static u32 memory_of(const struct camera *camera)
{
	return camera->dmabufs ? V4L2_MEMORY_DMABUF : V4L2_MEMORY_MMAP;
}

void camera_start(struct camera *camera, const int *dmabufs)
{
	struct v4l2_requestbuffers request = { .count = CAMERA_BUFFERS,
					       .type = CAPTURE };

	camera->dmabufs = dmabufs;
	request.memory = memory_of(camera);
	must(ioctl(camera->fd, VIDIOC_REQBUFS, &request));
	for (u32 i = 0; i < CAMERA_BUFFERS; i++)
		camera_queue(camera, i);
	must(ioctl(camera->fd, VIDIOC_STREAMON, &request.type));
}

int camera_export(const struct camera *camera, u32 index, int mode)
{
	struct v4l2_exportbuffer args = {
		.type = CAPTURE,
		.index = index,
		.flags = mode | O_CLOEXEC,
	};

	must(ioctl(camera->fd, VIDIOC_EXPBUF, &args));
	return args.fd;
}

u32 camera_dequeue(const struct camera *camera)
{
	struct v4l2_buffer buffer = { .type = CAPTURE,
				      .memory = memory_of(camera) };

	must(ioctl(camera->fd, VIDIOC_DQBUF, &buffer));
	return buffer.index;
}

void camera_queue(const struct camera *camera, u32 index)
{
	struct v4l2_buffer buffer = {
		.index = index,
		.type = CAPTURE,
		.memory = memory_of(camera),
		.m.fd = camera->dmabufs ? camera->dmabufs[index] : 0,
	};

	must(ioctl(camera->fd, VIDIOC_QBUF, &buffer));
}
