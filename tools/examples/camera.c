// SPDX-License-Identifier: MIT
/*
 * From a V4L2 camera to a network's input tensor. The camera's buffers are
 * shared as dma-bufs, so no frame is copied. Try it after "modprobe vivid":
 *
 *	camera [/dev/videoN]
 *
 * It keeps the size that the device is set to, which on an SoC has to match the
 * rest of the pipeline. It keeps the pixel format too, if tinycv reads that.
 */
#include <err.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <tinycv.h>
#include <unistd.h>

#define BUFFERS 4
#define FRAMES 6
#define MAX_BAD_FRAMES 30
#define SIDE 320
#define SAMPLES 8

/**
 * struct camera - A capture device, through either of V4L2's two APIs
 * @fd: Its node.
 * @type: Tells the single-planar API from the multi-planar one.
 * @planes: The pieces of memory in a buffer. NV12 has one, and NV12M two.
 * @frame: What every frame is like.
 * @memory: Each plane of each buffer.
 */
struct camera {
	int fd;
	enum v4l2_buf_type type;
	unsigned int planes;
	struct tinycv_image frame;
	struct tinycv_buffer *memory[VIDEO_MAX_FRAME][TINYCV_MAX_PLANES];
};

/* A V4L2 buffer, and the array that the multi-planar API wants with it. */
struct slot {
	struct v4l2_buffer buffer;
	struct v4l2_plane planes[TINYCV_MAX_PLANES];
};

static void check(int result)
{
	if (result)
		errx(1, "%s", tinycv_last_error());
}

#define v4l2(camera, request, argument)                     \
	do {                                                \
		if (ioctl((camera)->fd, request, argument)) \
			err(1, #request);                   \
	} while (0)

static bool is_multiplanar(const struct camera *camera)
{
	return V4L2_TYPE_IS_MULTIPLANAR(camera->type);
}

static void open_camera(struct camera *camera, const char *path)
{
	struct v4l2_capability can;

	camera->fd = open(path, O_RDWR | O_CLOEXEC);
	if (camera->fd < 0)
		err(1, "%s", path);
	if (ioctl(camera->fd, VIDIOC_QUERYCAP, &can))
		err(1, "%s is not a V4L2 device", path);

	if (can.device_caps & V4L2_CAP_VIDEO_CAPTURE_MPLANE)
		camera->type = V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE;
	else if (can.device_caps & V4L2_CAP_VIDEO_CAPTURE)
		camera->type = V4L2_BUF_TYPE_VIDEO_CAPTURE;
	else
		errx(1, "%s does not capture video", path);
}

static enum tinycv_format format_of(uint32_t fourcc)
{
	switch (fourcc) {
	case V4L2_PIX_FMT_NV12:
	case V4L2_PIX_FMT_NV12M:
		return TINYCV_FORMAT_NV12;
	case V4L2_PIX_FMT_NV21:
	case V4L2_PIX_FMT_NV21M:
		return TINYCV_FORMAT_NV21;
	case V4L2_PIX_FMT_NV16:
	case V4L2_PIX_FMT_NV16M:
		return TINYCV_FORMAT_NV16;
	case V4L2_PIX_FMT_YUV420:
	case V4L2_PIX_FMT_YUV420M:
		return TINYCV_FORMAT_I420;
	case V4L2_PIX_FMT_YUYV:
		return TINYCV_FORMAT_YUYV;
	case V4L2_PIX_FMT_UYVY:
		return TINYCV_FORMAT_UYVY;
	default:
		return TINYCV_FORMAT_NONE;
	}
}

/*
 * Returns the format in the multi-planar form, which can express both. The two
 * forms start alike, with the size and the pixel format.
 */
static struct v4l2_pix_format_mplane choose_format(struct camera *camera)
{
	struct v4l2_format format = { .type = camera->type };
	struct v4l2_pix_format *pix = &format.fmt.pix;

	v4l2(camera, VIDIOC_G_FMT, &format);
	for (uint32_t i = 0; !format_of(pix->pixelformat); i++) {
		struct v4l2_fmtdesc offer = { .index = i,
					      .type = camera->type };

		if (ioctl(camera->fd, VIDIOC_ENUM_FMT, &offer))
			errx(1, "the camera offers no suitable YUV format");
		if (format_of(offer.pixelformat)) {
			pix->pixelformat = offer.pixelformat;
			v4l2(camera, VIDIOC_S_FMT, &format);
		}
	}

	if (is_multiplanar(camera))
		return format.fmt.pix_mp;
	return (struct v4l2_pix_format_mplane){
		.width = pix->width,
		.height = pix->height,
		.pixelformat = pix->pixelformat,
		.colorspace = pix->colorspace,
		.ycbcr_enc = pix->ycbcr_enc,
		.quantization = pix->quantization,
		.num_planes = 1,
		.plane_fmt[0].bytesperline = pix->bytesperline,
	};
}

/* A driver may leave the encoding and the range to follow from the colorspace. */
static enum tinycv_matrix matrix_of(const struct v4l2_pix_format_mplane *pix)
{
	int encoding = pix->ycbcr_enc;

	if (encoding == V4L2_YCBCR_ENC_DEFAULT)
		encoding = V4L2_MAP_YCBCR_ENC_DEFAULT(pix->colorspace);

	switch (encoding) {
	case V4L2_YCBCR_ENC_601:
	case V4L2_YCBCR_ENC_XV601:
		return TINYCV_MATRIX_BT601;
	case V4L2_YCBCR_ENC_709:
	case V4L2_YCBCR_ENC_XV709:
		return TINYCV_MATRIX_BT709;
	default:
		errx(1, "Y'CbCr encoding %d is not BT.601 or BT.709", encoding);
	}
}

static enum tinycv_range range_of(const struct v4l2_pix_format_mplane *pix)
{
	int range = pix->quantization;

	if (range == V4L2_QUANTIZATION_DEFAULT)
		range = V4L2_MAP_QUANTIZATION_DEFAULT(false, pix->colorspace,
						      pix->ycbcr_enc);
	return range == V4L2_QUANTIZATION_FULL_RANGE ? TINYCV_RANGE_FULL :
						       TINYCV_RANGE_LIMITED;
}

/* Planes that share a buffer follow one another as tinycv expects by default. */
static void describe_frames(struct camera *camera)
{
	struct v4l2_pix_format_mplane pix = choose_format(camera);

	camera->planes = pix.num_planes;
	camera->frame = (struct tinycv_image){
		.width = pix.width,
		.height = pix.height,
		.format = format_of(pix.pixelformat),
		.matrix = matrix_of(&pix),
		.range = range_of(&pix),
	};
	for (unsigned int i = 0; i < camera->planes; i++)
		camera->frame.planes[i].stride = pix.plane_fmt[i].bytesperline;
}

static void init_slot(const struct camera *camera, struct slot *slot)
{
	*slot = (struct slot){ .buffer = { .type = camera->type,
					   .memory = V4L2_MEMORY_MMAP } };
	if (is_multiplanar(camera)) {
		slot->buffer.m.planes = slot->planes;
		slot->buffer.length = camera->planes;
	}
}

/* Each buffer is imported once, however many frames pass through it. */
static void add_buffer(struct camera *camera, struct tinycv *ctx,
		       unsigned int index)
{
	struct slot slot;

	for (unsigned int i = 0; i < camera->planes; i++) {
		struct v4l2_exportbuffer share = {
			.type = camera->type,
			.index = index,
			.plane = i,
			.flags = O_RDONLY | O_CLOEXEC,
		};

		v4l2(camera, VIDIOC_EXPBUF, &share);
		check(tinycv_buffer_import(ctx, share.fd,
					   &camera->memory[index][i]));
		close(share.fd);
	}

	init_slot(camera, &slot);
	slot.buffer.index = index;
	v4l2(camera, VIDIOC_QBUF, &slot.buffer);
}

/*
 * Where the camera's DMA is not coherent, V4L2's default buffers are uncached.
 * A driver that cannot give cached ones clears the flag that asks for them.
 */
static void start(struct camera *camera, struct tinycv *ctx)
{
	struct v4l2_requestbuffers request = {
		.count = BUFFERS,
		.type = camera->type,
		.memory = V4L2_MEMORY_MMAP,
		.flags = V4L2_MEMORY_FLAG_NON_COHERENT,
	};

	v4l2(camera, VIDIOC_REQBUFS, &request);
	if (!(request.flags & V4L2_MEMORY_FLAG_NON_COHERENT))
		camera->frame.planes[0].flags = TINYCV_PLANE_UNCACHED;

	for (unsigned int i = 0; i < request.count && i < VIDEO_MAX_FRAME; i++)
		add_buffer(camera, ctx, i);
	v4l2(camera, VIDIOC_STREAMON, &request.type);
}

/* Waits for a good frame, which lasts until @slot is queued again. */
static struct tinycv_image next_frame(struct camera *camera, struct slot *slot)
{
	struct tinycv_image frame = camera->frame;

	for (int bad = 1;; bad++) {
		init_slot(camera, slot);
		v4l2(camera, VIDIOC_DQBUF, &slot->buffer);
		if (!(slot->buffer.flags & V4L2_BUF_FLAG_ERROR))
			break;
		if (bad == MAX_BAD_FRAMES)
			errx(1, "%d frames in a row are damaged", bad);
		warnx("frame %u is damaged; skipped", slot->buffer.sequence);
		v4l2(camera, VIDIOC_QBUF, &slot->buffer);
	}

	for (unsigned int i = 0; i < camera->planes; i++) {
		frame.planes[i].buffer = camera->memory[slot->buffer.index][i];
		frame.planes[i].offset = slot->planes[i].data_offset;
	}
	return frame;
}

static void stop(struct camera *camera)
{
	close(camera->fd);
	for (int index = 0; index < VIDEO_MAX_FRAME; index++)
		for (unsigned int i = 0; i < camera->planes; i++)
			tinycv_buffer_destroy(camera->memory[index][i]);
}

static void show(const struct camera *camera)
{
	const struct tinycv_image *frame = &camera->frame;

	printf("%ux%u, %s-planar, %u dma-buf%s a frame, %s, %s range, %s\n",
	       frame->width, frame->height,
	       is_multiplanar(camera) ? "multi" : "single", camera->planes,
	       camera->planes == 1 ? "" : "s",
	       frame->matrix == TINYCV_MATRIX_BT709 ? "BT.709" : "BT.601",
	       frame->range == TINYCV_RANGE_FULL ? "full" : "limited",
	       frame->planes[0].flags ? "maybe uncached" : "cached");
}

/* In place of a network: prints some pixels along the picture's last row. */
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
	for (unsigned int i = 0; i < SAMPLES; i++) {
		unsigned int x =
			content.x + (2 * i + 1) * content.width / (2 * SAMPLES);

		printf(" %.2f,%.2f,%.2f", planes[0][y][x], planes[1][y][x],
		       planes[2][y][x]);
	}
	printf("\n");
	check(tinycv_buffer_end(tensor, TINYCV_ACCESS_READ));
}

int main(int argc, char **argv)
{
	static const double scale[] = { 255, 255, 255 };
	struct tinycv_letterbox_opts opts = { .sz = sizeof(opts),
					      .stddev = scale };
	struct tinycv_image tensor = {
		.width = SIDE,
		.height = SIDE,
		.type = TINYCV_TYPE_F32,
		.format = TINYCV_FORMAT_RGB_PLANAR,
	};
	struct camera camera = { 0 };
	struct tinycv *ctx;
	uint64_t size;

	open_camera(&camera, argc > 1 ? argv[1] : "/dev/video0");
	describe_frames(&camera);

	check(tinycv_open(&ctx, NULL));
	check(tinycv_image_size(&tensor, &size));
	check(tinycv_buffer_create(ctx, size, &tensor.planes[0].buffer));
	start(&camera, ctx);
	show(&camera);

	for (int i = 0; i < FRAMES; i++) {
		struct tinycv_placement placement;
		struct tinycv_image frame;
		struct slot slot;

		frame = next_frame(&camera, &slot);
		check(tinycv_letterbox(ctx, &frame, &tensor, &opts,
				       &placement));
		printf("buffer %u: ", slot.buffer.index);
		v4l2(&camera, VIDIOC_QBUF, &slot.buffer);
		infer(tensor.planes[0].buffer, placement.content);
	}

	stop(&camera);
	tinycv_buffer_destroy(tensor.planes[0].buffer);
	tinycv_close(ctx);
	return 0;
}
