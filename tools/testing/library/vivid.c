// SPDX-License-Identifier: MIT
/*
 * Sets up a vivid camera for the example: small and quick frames of a pixel
 * format, and controls by their names.
 *
 *	vivid DEVICE FOURCC [CONTROL=NUMBER]...
 */
#include <err.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#define WIDTH 320
#define HEIGHT 180
#define FRAMES_PER_SECOND 60

static void set_control(int camera, char *setting)
{
	struct v4l2_queryctrl query = {};
	const char *name = strsep(&setting, "=");
	struct v4l2_control control;

	if (!setting)
		errx(2, "%s has no value", name);

	do {
		query.id |= V4L2_CTRL_FLAG_NEXT_CTRL;
		if (ioctl(camera, VIDIOC_QUERYCTRL, &query))
			errx(1, "there is no control '%s'", name);
	} while (strcmp((char *)query.name, name));

	control.id = query.id;
	control.value = strtol(setting, NULL, 0);
	if (ioctl(camera, VIDIOC_S_CTRL, &control))
		err(1, "%s", name);
}

/* The formats of both APIs start with these three members. */
static void set_format(int camera, enum v4l2_buf_type type, const char *name)
{
	__u32 fourcc = v4l2_fourcc(name[0], name[1], name[2], name[3]);
	struct v4l2_format format = {
		.type = type,
		.fmt.pix = { .width = WIDTH,
			     .height = HEIGHT,
			     .pixelformat = fourcc },
	};
	struct v4l2_streamparm rate = {
		.type = type,
		.parm.capture.timeperframe = { 1, FRAMES_PER_SECOND },
	};

	if (ioctl(camera, VIDIOC_S_FMT, &format) ||
	    ioctl(camera, VIDIOC_S_PARM, &rate))
		err(1, "%s", name);
	if (format.fmt.pix.pixelformat != fourcc)
		errx(1, "the camera does not offer %s", name);
}

int main(int argc, char **argv)
{
	struct v4l2_capability can;
	int camera;

	if (argc < 3 || strlen(argv[2]) != sizeof(__u32))
		errx(2, "usage: vivid DEVICE FOURCC [CONTROL=NUMBER]...");

	camera = open(argv[1], O_RDWR);
	if (camera < 0 || ioctl(camera, VIDIOC_QUERYCAP, &can))
		err(1, "%s", argv[1]);

	set_format(camera,
		   can.device_caps & V4L2_CAP_VIDEO_CAPTURE_MPLANE ?
			   V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE :
			   V4L2_BUF_TYPE_VIDEO_CAPTURE,
		   argv[2]);
	for (int i = 3; i < argc; i++)
		set_control(camera, argv[i]);
	return 0;
}
