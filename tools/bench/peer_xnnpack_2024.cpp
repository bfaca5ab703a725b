// SPDX-License-Identifier: MIT
/* XNNPACK as Debian 13 has it, where an operator is shaped before it is set up. */
#include <err.h>
#include <stdlib.h>

#include <xnnpack.h>

extern "C" {
#include "bench.h"
}

static xnn_operator_t op;
static void *workspace;

static void succeed(xnn_status status)
{
	if (status != xnn_status_success)
		errx(EXIT_FAILURE, "XNNPACK failed with status %d", status);
}

static void *make_workspace(size_t size)
{
	workspace = allocate(size + XNN_EXTRA_BYTES);
	return workspace;
}

static void prepare_resize(const job *job)
{
	size_t c = job->what->channels, size, align;

	succeed(xnn_create_resize_bilinear2d_nhwc_u8(job->dst.height,
						     job->dst.width, 0, &op));
	succeed(xnn_reshape_resize_bilinear2d_nhwc_u8(op, 1, job->src.height,
						      job->src.width, c, c, c,
						      &size, &align, NULL));
	succeed(xnn_setup_resize_bilinear2d_nhwc_u8(op, make_workspace(size),
						    job->in, job->out));
}

static void prepare_pool(const job *job)
{
	const bench_case *what = job->what;
	uint32_t pad = what->pad, side = what->window, step = what->stride;
	size_t w = job->src.width, h = job->src.height, c = what->channels;
	size_t size, align;

	if (what->kind == MAX_POOL) {
		succeed(xnn_create_max_pooling2d_nhwc_u8(pad, pad, pad, pad,
							 side, side, step, step,
							 1, 1, 0, UINT8_MAX, 0,
							 &op));
		succeed(xnn_reshape_max_pooling2d_nhwc_u8(op, 1, h, w, c, c, c,
							  NULL, NULL, NULL));
		succeed(xnn_setup_max_pooling2d_nhwc_u8(op, job->in, job->out));
		return;
	}
	succeed(xnn_create_average_pooling2d_nhwc_qu8(pad, pad, pad, pad, side,
						      side, step, step, 0, 1, 0,
						      1, 0, UINT8_MAX, 0, &op));
	succeed(xnn_reshape_average_pooling2d_nhwc_qu8(op, 1, h, w, c, c, c,
						       &size, &align, NULL,
						       NULL, NULL));
	succeed(xnn_setup_average_pooling2d_nhwc_qu8(op, make_workspace(size),
						     job->in, job->out));
}

static void prepare_mean(const job *job)
{
	const xnn_quantization_params plain = { 0, 1 };
	const size_t shape[] = { (size_t)job->src.width * job->src.height,
				 job->what->channels };
	const int64_t axis = 0;
	size_t size, align;

	succeed(xnn_create_reduce_nd(xnn_reduce_mean, xnn_datatype_quint8,
				     &plain, &plain, 0, &op));
	succeed(xnn_reshape_reduce_nd(op, 1, &axis, ARRAY_SIZE(shape), shape,
				      &size, &align, NULL));
	succeed(xnn_setup_reduce_nd(op, make_workspace(size), job->in,
				    job->out));
}

static bool prepare(const job *job)
{
	kind what = job->what->kind;

	succeed(xnn_initialize(NULL));
	if (what == LINEAR)
		prepare_resize(job);
	else if (what != MAX_POOL && what != AVG_POOL)
		return false;
	else if (job->what->window)
		prepare_pool(job);
	else
		prepare_mean(job);
	return true;
}

static void run(job *)
{
	succeed(xnn_run_operator(op, NULL));
}

static void release()
{
	succeed(xnn_delete_operator(op));
	free(workspace);
	workspace = NULL;
}

const contender xnnpack_peer = { "XNNPACK", prepare, run, release, NULL };
