// SPDX-License-Identifier: MIT
/* Jobs through MegCC's calls. */
#include <errno.h>
#include <tinycv_c.h>

#include "families.h"
#include "shapes.h"

enum call {
	RESIZE,
	TRANSPOSE,
	ROTATE,
	ROTATE_F16,
	FLIP,
	ROI_COPY,
	RGB_TO_BGR,
	GRAY_TO_RGB,
};

static void choose_images(struct job *job, enum call call,
			  struct tinycv_rect *roi)
{
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;
	struct size from, to;

	src->type = call == ROTATE_F16 ? TINYCV_TYPE_F16 : TINYCV_TYPE_U8;
	src->channels = call == RGB_TO_BGR  ? 3 :
			call == GRAY_TO_RGB ? 1 :
					      between(&job->dice, 1, 5);
	choose_scaling(&job->dice, src->channels, &from, &to);
	src->width = from.width;
	src->height = from.height;
	*roi = choose_part(&job->dice, src);

	if (call >= TRANSPOSE && call <= ROTATE_F16)
		to = (struct size){ from.height, from.width };
	else if (call == ROI_COPY)
		to = (struct size){ roi->width, roi->height };
	else if (call != RESIZE)
		to = from;
	dst->type = src->type;
	dst->channels = call == GRAY_TO_RGB ? 3 : src->channels;
	dst->width = to.width;
	dst->height = to.height;
}

static TinyMat matrix(const struct picture *picture)
{
	const struct tinycv_image *image = &picture->image;

	return (TinyMat){ image->height, image->width, image->channels,
			  picture->bytes };
}

int megcc_job(struct job *job)
{
	enum call call = between(&job->dice, RESIZE, GRAY_TO_RGB);
	uint32_t ways = between(&job->dice, 0, 3);
	struct tinycv_rect roi;
	TinyMat src, dst;
	int err;

	choose_images(job, call, &roi);
	job_note(job, ", call %u, ways %u", call, ways);
	err = job_lay_out(job, true);
	if (err)
		return err;

	src = matrix(&job->src);
	dst = matrix(&job->dst);
	errno = 0;
	switch (call) {
	case RESIZE:
		tinycv_resize_linear_ui8(&src, &dst);
		break;
	case TRANSPOSE:
		tinycv_transpose_ui8(&src, &dst);
		break;
	case ROTATE:
		tinycv_rotate_ui8(&src, &dst, ways & 1);
		break;
	case ROTATE_F16:
		tinycv_rotate_f16(&src, &dst, ways & 1);
		break;
	case FLIP:
		tinycv_flip_ui8(&src, &dst, ways & 1, ways & 2);
		break;
	case ROI_COPY:
		tinycv_roi_copy_ui8(&src, &dst, roi.y, roi.y + roi.height,
				    roi.x, roi.x + roi.width);
		break;
	case RGB_TO_BGR:
		tinycv_cvt_rgb2bgr_ui8(&src, &dst);
		break;
	case GRAY_TO_RGB:
		tinycv_cvt_gray2rgb_ui8(&src, &dst);
		break;
	}
	return -errno;
}
