// SPDX-License-Identifier: MIT
/* Jobs through MegCC's calls. */
#include <errno.h>
#include <tinycv_c.h>

#include "scale.h"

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

/* Gives both images one small size. */
static void choose_same_size(struct job *job)
{
	struct size size = choose_size(&job->dice, 64);

	job->src.image.width = size.width;
	job->src.image.height = size.height;
	job->dst.image.width = size.width;
	job->dst.image.height = size.height;
}

int megcc_colour_job(struct job *job)
{
	static const struct {
		void (*call)(const TinyMat *src, const TinyMat *dst);
		uint32_t type, from, to;
	} calls[] = {
		{ tinycv_cvt_gray2rgb_f32, TINYCV_TYPE_F32, TINYCV_FORMAT_GRAY,
		  TINYCV_FORMAT_RGB },
		{ tinycv_cvt_rgb2gray_ui8, TINYCV_TYPE_U8, TINYCV_FORMAT_RGB,
		  TINYCV_FORMAT_GRAY },
		{ tinycv_cvt_rgb2yuv_ui8, TINYCV_TYPE_U8, TINYCV_FORMAT_RGB,
		  TINYCV_FORMAT_RGB },
		{ tinycv_cvt_yuv2bgr_nv21_ui8, TINYCV_TYPE_U8,
		  TINYCV_FORMAT_NV21, TINYCV_FORMAT_BGR },
	};
	struct tinycv_image *in = &job->src.image, *out = &job->dst.image;
	uint32_t n = between(&job->dice, 0, ARRAY_SIZE(calls) - 1);
	TinyMat src, dst;
	int err;

	choose_same_size(job);
	in->type = calls[n].type;
	out->type = calls[n].type;
	if (calls[n].from == TINYCV_FORMAT_NV21)
		in->format = TINYCV_FORMAT_NV21;
	else
		in->channels = calls[n].from == TINYCV_FORMAT_GRAY ? 1 : 3;
	out->channels = calls[n].to == TINYCV_FORMAT_GRAY ? 1 : 3;
	job_note(job, ", call %u", n);
	err = job_lay_out(job, true);
	if (err)
		return err;

	src = matrix(&job->src);
	dst = matrix(&job->dst);
	src.channels = larger(src.channels, 1);
	errno = 0;
	calls[n].call(&src, &dst);
	return -errno;
}

typedef void (*blur_fn)(const TinyMat *src, const TinyMat *dst, int rows,
			int columns, double sigma_x, double sigma_y);

static void call_blur(struct job *job, const TinyMat *src, const TinyMat *dst)
{
	static const blur_fn calls[][2] = {
		{ tinycv_gaussian_blur_constant_ui8,
		  tinycv_gaussian_blur_constant_f32 },
		{ tinycv_gaussian_blur_reflect_ui8,
		  tinycv_gaussian_blur_reflect_f32 },
		{ tinycv_gaussian_blur_reflect_101_ui8,
		  tinycv_gaussian_blur_reflect_101_f32 },
		{ tinycv_gaussian_blur_replicate_ui8,
		  tinycv_gaussian_blur_replicate_f32 },
	};
	uint32_t mode = between(&job->dice, 0, ARRAY_SIZE(calls) - 1);
	int rows = ONE_OF(&job->dice, 0, 3, 5, 9);
	int columns = ONE_OF(&job->dice, 0, 1, 3, 7);
	double sigma_x = between(&job->dice, 1, 32) / 16.0;
	double sigma_y = between(&job->dice, 0, 2);

	job_note(job, ", mode %u, kernel %dx%d, sigma %g,%g", mode, columns,
		 rows, sigma_x, sigma_y);
	calls[mode][job->src.image.type == TINYCV_TYPE_F32](src, dst, rows,
							    columns, sigma_x,
							    sigma_y);
}

static void call_warp(struct job *job, const TinyMat *src, const TinyMat *dst)
{
	double transform[6];

	choose_transform(job, transform);
	if (one_in(&job->dice, 2))
		tinycv_warp_affine_replicate_linear_ui8(src, dst, transform);
	else
		tinycv_warp_affine_constant_linear_ui8(src, dst, transform,
						       roll(&job->dice));
}

/* Blur, or else resize for floats and warp for bytes. */
int megcc_filter_job(struct job *job)
{
	struct tinycv_image *in = &job->src.image, *out = &job->dst.image;
	bool blurs = !one_in(&job->dice, 3);
	TinyMat src, dst;
	int err;

	in->type = ONE_OF(&job->dice, TINYCV_TYPE_U8, TINYCV_TYPE_F32);
	in->channels = between(&job->dice, 1, 4);
	*out = *in;
	choose_same_size(job);
	if (!blurs) {
		out->width = between(&job->dice, 1, 50);
		out->height = between(&job->dice, 1, 30);
	}
	err = job_lay_out(job, true);
	if (err)
		return err;

	src = matrix(&job->src);
	dst = matrix(&job->dst);
	errno = 0;
	if (blurs)
		call_blur(job, &src, &dst);
	else if (in->type == TINYCV_TYPE_F32)
		tinycv_resize_linear_f32(&src, &dst);
	else
		call_warp(job, &src, &dst);
	return -errno;
}
