// SPDX-License-Identifier: MIT
/* Reads IN, runs the job on each frame, and writes OUT. */
#include "files/input.h"
#include "files/output.h"
#include "files/y4m.h"
#include "job.h"

/*
 * One run of a subcommand.
 * @out_format: Of OUT. Bare frames are written as they come.
 * @results: The results of several frames, if they go to a file. Its header comes
 *	first, so they are collected unless that can be rewritten.
 * @in_batch: Such a file has more than one frame.
 */
struct flow {
	struct tinycv *ctx;
	const struct request *request;
	struct tinycv_limits limits;
	const char *in_name;
	const char *out_name;
	const struct format *out_format;
	struct input in;
	struct output out;
	struct tensor results;
	bool in_batch;
	struct job job;
};

static bool is_bare(const struct flow *flow)
{
	return flow->out_format == &bare_format;
}

/* The option that makes the result something other than images, or NULL. */
static const char *shaping_option(const struct request *request)
{
	static const char *const names[] = { "tile", "patch", "pad-channels" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (recipe_number(request, names[i]))
			return names[i];
	return NULL;
}

static int choose_out_format(struct flow *flow)
{
	const struct request *request = flow->request;
	bool yuv = writes_yuv(request);

	if (is_y4m_name(request->out)) {
		if (!tinycv_option_find(request->op, "out-format"))
			return misuse("Y4M holds YUV, which %s does not write",
				      request->name);
		flow->out_format = &bare_format;
		return y4m_holds((uint32_t)recipe_number(request,
							 "out-format"));
	}
	if (format_of_name(request->out, &flow->out_format))
		return FAILED;
	if (is_stream(request->out) || (yuv && !flow->out_format))
		flow->out_format = &bare_format;
	if (is_bare(flow))
		return 0;

	if (yuv)
		return misuse("this --out-format gives frames: use .y4m, %s",
			      BARE_NAMES);
	if (!flow->out_format || !flow->out_format->write)
		return misuse("unsupported extension: OUT is " OUTPUT_NAMES
			      ", or for bare elements " BARE_NAMES);
	if (flow->out_format != &npy_format && shaping_option(request))
		return misuse("--%s needs .npy, or for bare elements %s",
			      shaping_option(request), BARE_NAMES);
	return 0;
}

static int open_input(struct flow *flow)
{
	struct input *in = &flow->in;
	struct job *job = &flow->job;
	int err;

	in->limits = &flow->limits;

	job->in.ctx = flow->ctx;
	err = input_open(in, flow->request, &job->in);
	job->in.ctx = NULL;
	return err;
}

static int plan_job(struct flow *flow)
{
	return job_plan(&flow->job, flow->request, &flow->in.frames,
			&flow->limits);
}

/* A video's frames may change their format, their matrix or their fields. */
static int remake_job(struct flow *flow)
{
	struct job *job = &flow->job;
	struct shape old = job->out.shape;
	uint32_t matrix = job->matrix, range = job->range;
	int err;

	job_destroy(job);
	err = plan_job(flow);

	/* Nothing in the output could tell of a change, so the job converts. */
	job->matrix = matrix;
	job->range = range;
	if (!err && (job->out.shape.type != old.type ||
		     job->out.shape.channels != old.channels))
		return fail("the video changes to or from 16-bit gray");
	return err ?: job_create(job, flow->ctx, flow->request);
}

static int check_output(const struct flow *flow, const struct shape *shape)
{
	const struct format *format = flow->out_format;

	if (shape_check(shape, &flow->limits))
		return FAILED;
	return format->holds ? format->holds(shape) : 0;
}

/* Whether a batch is written as it comes, and its header again at the end. */
static bool streams_batch(const struct flow *flow)
{
	return flow->out_format->write_header && flow->out.seekable;
}

static int reserve_results(struct flow *flow, uint64_t frames)
{
	struct tensor *results = &flow->results;

	results->shape = flow->job.out.shape;
	results->shape.batch *= frames;
	if (check_output(flow, &results->shape))
		return FAILED;
	return streams_batch(flow) ?
		       0 :
		       tensor_reserve(results, shape_bytes(&results->shape));
}

static int write_frame(struct flow *flow)
{
	FILE *file = flow->out.file;

	if (job_write(&flow->job, file,
		      is_y4m_name(flow->request->out) ? Y4M_FRAME_MARKER : ""))
		return FAILED;
	return fflush(file) ? fail_errno() : 0;
}

static int write_header(struct flow *flow)
{
	if (fseeko(flow->out.file, 0, SEEK_SET))
		return fail_errno();
	return flow->out_format->write_header(flow->out.file,
					      &flow->results.shape);
}

static int add_to_batch(struct flow *flow)
{
	size_t size = flow->job.result_bytes;
	uint64_t frames = flow->in.done;

	flow->in_batch = true;
	if (reserve_results(flow, frames))
		return FAILED;
	if (streams_batch(flow))
		return (frames == 1 ? write_header(flow) : 0) ?:
								write_frame(flow);

	memcpy(flow->results.data + (frames - 1) * size, flow->job.result->data,
	       size);
	return 0;
}

/* A single result for a file stays where it is, for write_file(). */
static int drain(struct flow *flow)
{
	if (is_bare(flow))
		return write_frame(flow);
	if (!flow->in_batch && input_has_ended(&flow->in))
		return 0;
	return add_to_batch(flow);
}

static int pump(struct flow *flow)
{
	const char *name = flow->request->name;

	for (;;) {
		int err = input_next(&flow->in, &flow->job.in);

		if (err <= 0)
			return about(flow->in_name, err);
		if (err == FRAMES_CHANGED)
			err = about(name, remake_job(flow));
		else
			err = about(name, job_run(&flow->job)) ?:
				      about(flow->out_name, drain(flow));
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

	if (flow->in_batch && streams_batch(flow))
		return write_header(flow);
	return flow->out_format->write(flow->out.file, flow->in_batch ?
							       &flow->results :
							       &single);
}

/* A batch that is known to be too large is refused before any work is done. */
static int reserve_known_results(struct flow *flow)
{
	uint64_t count = flow->in.frames.count;

	return is_bare(flow) || count < 2 ? 0 : reserve_results(flow, count);
}

static int produce(struct flow *flow)
{
	int err;

	err = about(flow->out_name,
		    output_open(&flow->out, flow->request->out));
	if (err)
		return err;

	if (is_y4m_name(flow->request->out))
		err = y4m_write_header(flow->out.file, flow->request,
				       &flow->in.frames, &flow->job.dst);
	err = about(flow->out_name, err ?: reserve_known_results(flow)) ?:
		      pump(flow);
	if (err)
		return output_close(&flow->out, err);

	if (!is_bare(flow))
		err = write_file(flow);
	return about(flow->out_name, output_close(&flow->out, err));
}

static int prepare(struct flow *flow)
{
	const struct request *request = flow->request;
	const char *name = request->name;
	struct job *job = &flow->job;
	int err;

	err = about(flow->out_name, choose_out_format(flow));
	if (!err)
		err = job_get_limits(job, flow->ctx, &flow->limits);
	if (!err)
		err = about(flow->in_name, open_input(flow));
	if (!err)
		err = about(name, plan_job(flow));
	if (!err)
		err = about(flow->out_name,
			    check_output(flow, &job->out.shape));
	return err ?: about(name, job_create(job, flow->ctx, request));
}

int process(struct tinycv *ctx, const struct request *request)
{
	struct flow flow = {
		.ctx = ctx,
		.request = request,
		.limits.sz = sizeof(flow.limits),
		.in_name = is_stream(request->in) ? "standard input" :
						    request->in,
		.out_name = is_stream(request->out) ? "standard output" :
						      request->out,
	};
	int err = prepare(&flow) ?: produce(&flow);

	if (!err && !request->options[OPT_QUIET].given) {
		job_report(&flow.job, request, &flow.in.frames.tags,
			   input_skipped(&flow.in));
		tags_report(&flow.in.frames.tags, request->name);
	}

	job_destroy(&flow.job);
	tensor_free(&flow.results);
	input_close(&flow.in);
	return err;
}
