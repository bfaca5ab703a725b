// SPDX-License-Identifier: MIT
/* Reads IN, runs the job on each frame, and writes OUT. */
#include "input.h"
#include "job.h"
#include "output.h"

/*
 * One run of a subcommand.
 * @out_format: Of OUT. Bare frames are written as they come.
 * @results: The results of several frames, if they go to a file. They are
 *	collected because its header comes first.
 */
struct flow {
	const struct request *request;
	struct tinycv_limits limits;
	const char *in_name;
	const char *out_name;
	const struct format *out_format;
	struct input in;
	struct output out;
	struct tensor results;
	struct job job;
};

static bool is_bare(const struct flow *flow)
{
	return flow->out_format == &bare_format;
}

static int choose_out_format(struct flow *flow)
{
	const struct request *request = flow->request;
	bool yuv = is_yuv((uint32_t)recipe_number(request, "out-format"));

	if (format_of_name(request->out, &flow->out_format))
		return FAILED;
	if (is_stream(request->out) || (yuv && !flow->out_format))
		flow->out_format = &bare_format;
	if (is_bare(flow))
		return 0;

	if (yuv)
		return misuse("this --out-format gives raw frames: use %s",
			      BARE_NAMES);
	if (!flow->out_format || !flow->out_format->write)
		return misuse("unsupported extension: OUT is " OUTPUT_NAMES
			      ", or for bare elements " BARE_NAMES);
	return 0;
}

static int open_input(struct flow *flow, struct tinycv *ctx)
{
	struct input *in = &flow->in;
	struct job *job = &flow->job;
	int err;

	in->limits = &flow->limits;

	job->in.ctx = ctx;
	err = input_open(in, flow->request, &job->in);
	job->in.ctx = NULL;
	job->frame = in->frames.image;
	job->frame_bytes = in->frames.bytes;
	return err;
}

static int check_output(const struct flow *flow, const struct shape *shape)
{
	const struct format *format = flow->out_format;

	if (shape_check(shape, &flow->limits))
		return FAILED;
	return format->holds ? format->holds(shape) : 0;
}

static int reserve_results(struct flow *flow, uint64_t frames)
{
	struct tensor *results = &flow->results;

	results->shape = flow->job.out.shape;
	results->shape.batch *= frames;
	return check_output(flow, &results->shape) ?:
		       tensor_reserve(results, shape_bytes(&results->shape));
}

static int write_frame(struct flow *flow)
{
	const struct job *job = &flow->job;
	FILE *file = flow->out.file;

	if (write_exactly(file, job->result->data, job->result_bytes))
		return FAILED;
	return fflush(file) ? fail_errno() : 0;
}

static int collect(struct flow *flow)
{
	size_t size = flow->job.result_bytes;
	uint64_t frames = flow->in.done;

	if (reserve_results(flow, frames))
		return FAILED;
	memcpy(flow->results.data + (frames - 1) * size, flow->job.result->data,
	       size);
	return 0;
}

/* A single result for a file stays where it is, for write_file(). */
static int drain(struct flow *flow)
{
	if (is_bare(flow))
		return write_frame(flow);
	if (!flow->results.data && input_has_ended(&flow->in))
		return 0;
	return collect(flow);
}

static int pump(struct flow *flow)
{
	const char *name = flow->request->name;

	for (;;) {
		int err = input_next(&flow->in, &flow->job.in);

		if (err <= 0)
			return about(flow->in_name, err);
		err = about(name, job_run(&flow->job));
		if (!err)
			err = about(flow->out_name, drain(flow));
		if (err)
			return err;
	}
}

static int write_file(struct flow *flow)
{
	struct tensor single = {
		.shape = flow->job.out.shape,
		.data = flow->job.result->data,
	};
	struct tensor *all = flow->results.data ? &flow->results : &single;

	return flow->out_format->write(flow->out.file, all);
}

static int produce(struct flow *flow)
{
	int err;

	err = about(flow->out_name,
		    output_open(&flow->out, flow->request->out));
	if (err)
		return err;

	err = pump(flow);
	if (err)
		return output_close(&flow->out, err);

	if (!is_bare(flow))
		err = write_file(flow);
	return about(flow->out_name, output_close(&flow->out, err));
}

/* Whatever is known to be too large is refused before any work is done. */
static int prepare_output(struct flow *flow)
{
	if (!is_bare(flow) && flow->in.frames.count > 1)
		return reserve_results(flow, flow->in.frames.count);
	return check_output(flow, &flow->job.out.shape);
}

static int prepare(struct flow *flow, struct tinycv *ctx)
{
	const struct request *request = flow->request;
	const char *name = request->name;
	struct job *job = &flow->job;
	int err;

	err = about(flow->out_name, choose_out_format(flow));
	if (!err)
		err = job_get_limits(job, ctx, &flow->limits);
	if (!err)
		err = about(flow->in_name, open_input(flow, ctx));
	if (!err)
		err = about(name, job_plan(job, request, &flow->limits));
	if (!err)
		err = about(flow->out_name, prepare_output(flow));
	return err ?: about(name, job_create(job, ctx, request));
}

int process(struct tinycv *ctx, const struct request *request)
{
	struct flow flow = {
		.request = request,
		.limits.sz = sizeof(flow.limits),
		.in_name = is_stream(request->in) ? "standard input" :
						    request->in,
		.out_name = is_stream(request->out) ? "standard output" :
						      request->out,
	};
	int err = prepare(&flow, ctx) ?: produce(&flow);

	if (!err && !request->options[OPT_QUIET].given)
		job_report(&flow.job, request);

	job_destroy(&flow.job);
	tensor_free(&flow.results);
	input_close(&flow.in);
	return err;
}
