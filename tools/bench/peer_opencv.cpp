// SPDX-License-Identifier: MIT
/* OpenCV in its fastest mode, and in the exact one that the library equals. */
#include <opencv2/imgproc.hpp>

extern "C" {
#include "bench.h"
}

/* Kept from call to call, as a careful user would keep them. */
static cv::Mat rgb, scaled, boxed, bytes;

static cv::Mat wrap(const tinycv_image &image, uint8_t *pixels)
{
	int depth = image.type == TINYCV_TYPE_F32 ? CV_32F : CV_8U;

	return cv::Mat(image.height, image.width,
		       CV_MAKETYPE(depth, image.channels), pixels);
}

static void convert(const job *job)
{
	int width = job->src.width, height = job->src.height;
	cv::Mat planar(height * 3 / 2, width, CV_8UC1, job->in);

	if (job->src.format == TINYCV_FORMAT_NV12)
		cv::cvtColor(planar, rgb, cv::COLOR_YUV2RGB_NV12);
	else if (job->src.format == TINYCV_FORMAT_I420)
		cv::cvtColor(planar, rgb, cv::COLOR_YUV2RGB_I420);
	else
		cv::cvtColor(cv::Mat(height, width, CV_8UC2, job->in), rgb,
			     cv::COLOR_YUV2RGB_YUYV);
}

static void letterbox(const job *job, int linear)
{
	const tinycv_rect &box = job->content;
	int width = job->dst.width, height = job->dst.height;
	bool f32 = job->what->kind == LETTERBOX_F32;
	cv::Mat planes[3];

	convert(job);
	cv::resize(rgb, scaled, cv::Size(box.width, box.height), 0, 0, linear);
	cv::copyMakeBorder(scaled, boxed, box.y, height - box.y - box.height,
			   box.x, width - box.x - box.width,
			   cv::BORDER_CONSTANT, cv::Scalar::all(BAR_VALUE));

	cv::Mat tensor(3 * height, width, f32 ? CV_32FC1 : CV_8UC1, job->out);

	bytes.create(tensor.size(), CV_8UC1);
	for (int i = 0; i < 3; i++)
		planes[i] = (f32 ? bytes : tensor)
				    .rowRange(i * height, (i + 1) * height);
	cv::split(boxed, planes);
	if (f32)
		bytes.convertTo(tensor, CV_32F, 1.0 / F32_RANGE);
}

static void run(const job *job, int linear)
{
	cv::Mat src = wrap(job->src, job->in), dst = wrap(job->dst, job->out);
	int pad = job->what->pad, side = job->what->window;

	switch (job->what->kind) {
	case LINEAR:
		cv::resize(src, dst, dst.size(), 0, 0, linear);
		break;
	case NEAREST:
		cv::resize(src, dst, dst.size(), 0, 0, cv::INTER_NEAREST);
		break;
	case AREA:
		cv::resize(src, dst, dst.size(), 0, 0, cv::INTER_AREA);
		break;
	case BORDER:
		cv::copyMakeBorder(src, dst, pad, pad, pad, pad,
				   cv::BORDER_REPLICATE);
		break;
	case TURN:
		cv::rotate(src, dst,
			   cv::ROTATE_90_CLOCKWISE + job->what->turns - 1);
		break;
	case WARP:
		cv::warpAffine(src, dst, cv::Matx23d(job->transform),
			       dst.size());
		break;
	case BLUR:
		cv::GaussianBlur(src, dst, cv::Size(side, side), 0);
		break;
	default:
		letterbox(job, linear);
	}
}

static bool prepare_exact(const job *job)
{
	kind what = job->what->kind;

	cv::setNumThreads(1);
	return what == LINEAR || what == AREA || what == BORDER ||
	       what == TURN || what == WARP || what == BLUR ||
	       (is_letterbox(job) && !job->what->filter && !job->what->turns &&
		!job->what->crops);
}

static bool prepare_fast(const job *job)
{
	return prepare_exact(job) || job->what->kind == NEAREST;
}

static void run_fast(job *job)
{
	run(job, cv::INTER_LINEAR);
}

static void run_exact(job *job)
{
	run(job, cv::INTER_LINEAR_EXACT);
}

static int tolerance(const job *job)
{
	/* It rounds the weights of a blur to eight bits. */
	if (job->what->kind == BLUR)
		return 2;
	return job->what->kind == AREA || job->what->type == TINYCV_TYPE_F32;
}

const contender opencv_peer = { "OpenCV", prepare_fast, run_fast, NULL, NULL };
const contender opencv_exact_peer = { "OpenCV's exact mode", prepare_exact,
				      run_exact, NULL, tolerance };
