// SPDX-License-Identifier: MIT
/* XNNPACK. Its operator is made and set up beforehand, which is not timed. */
#include <err.h>
#include <stdlib.h>

#include <xnnpack.h>

#include "bench.h"

static xnn_operator_t op;
static const uint8_t *source;

static void succeed(enum xnn_status status)
{
	if (status != xnn_status_success)
		errx(EXIT_FAILURE, "XNNPACK failed with status %d", status);
}

/* For a new source of the same shape, it keeps the tables that it has made. */
static void set_up(const struct job *job)
{
	const struct bench_case *what = job->what;
	size_t w = job->src.width, h = job->src.height;
	enum xnn_status status;

	if (what->kind == LINEAR)
		status = xnn_setup_resize_bilinear2d_nhwc_u8(op, 1, h, w,
							     job->dst.height,
							     job->dst.width,
							     job->in, job->out,
							     NULL);
	else if (what->kind == MAX_POOL)
		status = xnn_setup_max_pooling2d_nhwc_u8(op, 1, h, w, job->in,
							 job->out, NULL);
	else if (what->window)
		status = xnn_setup_average_pooling2d_nhwc_qu8(op, 1, h, w,
							      job->in, job->out,
							      NULL);
	else
		status = xnn_setup_global_average_pooling_nwc_qu8(op, 1, w * h,
								  job->in,
								  job->out,
								  NULL);
	succeed(status);
	source = job->in;
}

static bool prepare(const struct job *job)
{
	const struct bench_case *what = job->what;
	uint32_t pad = what->pad, side = what->window, step = what->stride;
	size_t c = what->channels;

	succeed(xnn_initialize(NULL));
	if (what->kind == LINEAR)
		succeed(xnn_create_resize_bilinear2d_nhwc_u8(c, c, c, 0, &op));
	else if (what->kind == MAX_POOL)
		succeed(xnn_create_max_pooling2d_nhwc_u8(pad, pad, pad, pad,
							 side, side, step, step,
							 1, 1, c, c, c, 0,
							 UINT8_MAX, 0, &op));
	else if (what->kind == AVG_POOL && side)
		succeed(xnn_create_average_pooling2d_nhwc_qu8(pad, pad, pad,
							      pad, side, side,
							      step, step, c, c,
							      c, 0, 1, 0, 1, 0,
							      UINT8_MAX, 0,
							      &op));
	else if (what->kind == AVG_POOL)
		succeed(xnn_create_global_average_pooling_nwc_qu8(c, c, c, 0, 1,
								  0, 1, 0,
								  UINT8_MAX, 0,
								  &op));
	else
		return false;
	set_up(job);
	return true;
}

static void run(struct job *job)
{
	if (job->in != source)
		set_up(job);
	succeed(xnn_run_operator(op, NULL));
}

static void release(void)
{
	succeed(xnn_delete_operator(op));
}

/* Its average counts the padding, and so darkens the edges. */
static int tolerance(const struct job *job)
{
	if (job->what->kind == MAX_POOL)
		return 0;
	return job->what->kind == AVG_POOL && !job->what->pad ? 1 : ROUGHLY;
}

const struct contender xnnpack_peer = { "XNNPACK", prepare, run, release,
					tolerance };
