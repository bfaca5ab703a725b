// SPDX-License-Identifier: MIT
/*
 * From a V4L2 camera to a network's input tensor. The camera's buffers are
 * shared as dma-bufs, so no frame is copied. Try it after "modprobe vivid":
 *
 *	camera [/dev/videoN]
 */
#include <err.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <tinycv.h>
#include <unistd.h>

#define BUFFERS 4
#define FRAMES 6
#define SIDE 320
#define SAMPLES 8

static const enum v4l2_buf_type capture = V4L2_BUF_TYPE_VIDEO_CAPTURE;

static void check(int result)
{
	if (result)
		errx(1, "%s", tinycv_last_error());
}

static void v4l2(int camera, unsigned long request, void *argument)
{
	if (ioctl(camera, request, argument))
		err(1, "V4L2 request %lu", _IOC_NR(request));
}

static struct tinycv_image set_format(int camera)
{
	struct v4l2_format format = {
		.type = capture,
		.fmt.pix = { .width = 640,
			     .height = 360,
			     .pixelformat = V4L2_PIX_FMT_YUYV },
	};

	v4l2(camera, VIDIOC_S_FMT, &format);
	if (format.fmt.pix.pixelformat != V4L2_PIX_FMT_YUYV)
		errx(1, "the camera does not offer YUYV");

	return (struct tinycv_image){
		.planes[0].stride = format.fmt.pix.bytesperline,
		.width = format.fmt.pix.width,
		.height = format.fmt.pix.height,
		.format = TINYCV_FORMAT_YUYV,
	};
}

/* Each buffer is imported once, however many frames pass through it. */
static void start(int camera, struct tinycv *ctx, struct tinycv_buffer **frames)
{
	struct v4l2_requestbuffers request = { .count = BUFFERS,
					       .type = capture,
					       .memory = V4L2_MEMORY_MMAP };

	v4l2(camera, VIDIOC_REQBUFS, &request);
	for (unsigned int i = 0; i < request.count && i < VIDEO_MAX_FRAME;
	     i++) {
		struct v4l2_exportbuffer share = { .type = capture,
						   .index = i,
						   .flags = O_RDONLY };
		struct v4l2_buffer buffer = { .index = i,
					      .type = capture,
					      .memory = V4L2_MEMORY_MMAP };

		v4l2(camera, VIDIOC_EXPBUF, &share);
		check(tinycv_buffer_import(ctx, share.fd, &frames[i]));
		close(share.fd);
		v4l2(camera, VIDIOC_QBUF, &buffer);
	}
	v4l2(camera, VIDIOC_STREAMON, &request.type);
}

/* In place of a network: prints RGB in quarters along the picture's last row. */
static void infer(struct tinycv_buffer *tensor, struct tinycv_rect content)
{
	unsigned int y = content.y + content.height - 1;
	float(*planes)[SIDE][SIDE];
	void *data;

	check(tinycv_buffer_map(tensor, &data));
	check(tinycv_buffer_begin(tensor, TINYCV_ACCESS_READ));
	planes = data;
	printf("%ux%u+%u+%u on %s:", content.width, content.height, content.x,
	       content.y, tinycv_engine_name(tinycv_last_engine()));
	for (int i = 0; i < SAMPLES; i++) {
		int x = (2 * i + 1) * SIDE / (2 * SAMPLES);

		printf(" %.0f,%.0f,%.0f", 4 * planes[0][y][x],
		       4 * planes[1][y][x], 4 * planes[2][y][x]);
	}
	printf("\n");
	check(tinycv_buffer_end(tensor, TINYCV_ACCESS_READ));
}

int main(int argc, char **argv)
{
	static const double scale[] = { 255, 255, 255 };
	struct tinycv_letterbox_opts opts = { .sz = sizeof(opts),
					      .stddev = scale };
	const char *path = argc > 1 ? argv[1] : "/dev/video0";
	struct tinycv_buffer *frames[VIDEO_MAX_FRAME] = { 0 };
	struct tinycv_image frame, tensor = {
		.width = SIDE,
		.height = SIDE,
		.type = TINYCV_TYPE_F32,
		.format = TINYCV_FORMAT_RGB_PLANAR,
	};
	int camera = open(path, O_RDWR);
	struct tinycv *ctx;
	uint64_t size;

	if (camera < 0)
		err(1, "%s", path);

	check(tinycv_open(&ctx, NULL));
	check(tinycv_image_size(&tensor, &size));
	check(tinycv_buffer_create(ctx, size, &tensor.planes[0].buffer));
	frame = set_format(camera);
	start(camera, ctx, frames);

	for (int i = 0; i < FRAMES; i++) {
		struct v4l2_buffer buffer = { .type = capture,
					      .memory = V4L2_MEMORY_MMAP };
		struct tinycv_placement placement;

		v4l2(camera, VIDIOC_DQBUF, &buffer);
		frame.planes[0].buffer = frames[buffer.index];
		check(tinycv_letterbox(ctx, &frame, &tensor, &opts,
				       &placement));
		v4l2(camera, VIDIOC_QBUF, &buffer);
		infer(tensor.planes[0].buffer, placement.content);
	}

	close(camera);
	for (int i = 0; i < VIDEO_MAX_FRAME; i++)
		tinycv_buffer_destroy(frames[i]);
	tinycv_buffer_destroy(tensor.planes[0].buffer);
	tinycv_close(ctx);
	return 0;
}
