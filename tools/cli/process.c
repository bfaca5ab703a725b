// SPDX-License-Identifier: MIT
/* Reads IN, runs the job on each frame, and writes OUT. */
#include <inttypes.h>

#include "format.h"
#include "job.h"
#include "output.h"

#define GRAY_ALPHA_CHANNELS 2

/**
 * struct flow - One run of a subcommand
 * @request: What to do.
 * @limits: The library's.
 * @in_name: IN, for messages.
 * @out_name: OUT, for messages.
 * @in_format: NULL for raw frames.
 * @out_format: NULL for raw frames, which are written as they come.
 * @in: IN, once it is open.
 * @out: OUT, once it is open.
 * @frame_bytes: The size of a raw frame.
 * @frames: How many of them IN holds, or 0 if that is not known.
 * @results: The results of several frames, if they go to a file. They are
 *	collected because its header comes first.
 * @job: The work.
 */
struct flow {
	const struct request *request;
	struct tinycv_limits limits;
	const char *in_name;
	const char *out_name;
	const struct format *in_format;
	const struct format *out_format;
	FILE *in;
	struct output out;
	uint64_t frame_bytes;
	uint64_t frames;
	struct tensor results;
	struct job job;
};

static bool is_stream(const char *path)
{
	return !strcmp(path, "-");
}

static int choose_formats(struct flow *flow)
{
	const struct request *request = flow->request;

	flow->out_format = format_of(request->out);
	if (!flow->out_format && !is_stream(request->out))
		return misuse("%s: unsupported extension: OUT is " FORMAT_NAMES
			      ", or - for raw frames",
			      request->out);

	if (request->options[OPT_IN_FORMAT].given)
		return 0;
	if (is_stream(request->in))
		return misuse("standard input needs --in-format and --in-size");

	flow->in_format = format_of(request->in);
	if (!flow->in_format)
		return fail("%s: unsupported extension: IN is " FORMAT_NAMES
			    ", or raw frames with --in-format",
			    request->in);
	return 0;
}

static int partial_frame(uint64_t frames, uint64_t bytes, uint64_t frame_bytes)
{
	if (!frames && !bytes)
		return fail("it is empty");
	return fail("truncated: frame %" PRIu64 " is partial, with %" PRIu64
		    " of %" PRIu64 " bytes; check --in-size and --in-format",
		    frames + 1, bytes, frame_bytes);
}

static int inspect_raw(struct flow *flow)
{
	struct tinycv_image frame = raw_image(flow->request->options);
	struct shape *shape = &flow->job.in.shape;
	uint64_t left = bytes_left(flow->in);
	uint64_t size;

	*shape = shape_of_image(frame.width, frame.height, RGB_CHANNELS,
				TINYCV_TYPE_U8);
	if (shape_check(shape, &flow->limits) ||
	    library(tinycv_image_size(&frame, &size)))
		return FAILED;

	flow->frame_bytes = size;
	if (left == UINT64_MAX)
		return 0;
	if (flow->in != stdin && (!left || left % size))
		return partial_frame(left / size, left % size, size);
	flow->frames = left / size;
	return 0;
}

/* The library has no such format, and a letterbox would drop alpha anyway. */
static int drop_gray_alpha(struct tensor *tensor)
{
	ptrdiff_t row = (ptrdiff_t)tensor->shape.width * GRAY_ALPHA_CHANNELS;
	ptrdiff_t steps[MAX_RANK] = { 0, row, GRAY_ALPHA_CHANNELS, 0 };

	if (tensor->shape.channels != GRAY_ALPHA_CHANNELS)
		return 0;
	tensor->shape.channels = 1;
	return tensor_gather(tensor, 0, steps);
}

static int open_input(struct flow *flow, struct tinycv *ctx)
{
	const struct request *request = flow->request;
	struct tensor *pixels = &flow->job.in;
	int err;

	flow->in = is_stream(request->in) ? stdin : fopen(request->in, "rbe");
	if (!flow->in)
		return fail_errno();
	if (!flow->in_format)
		return inspect_raw(flow);

	pixels->ctx = ctx;
	err = flow->in_format->read(flow->in, &flow->limits, pixels);
	if (!err && flow->in_format == &png_format &&
	    request->command == COMMAND_LETTERBOX)
		err = drop_gray_alpha(pixels);
	return err;
}

static int check_output(const struct flow *flow, const struct shape *shape)
{
	const struct format *format = flow->out_format;

	if (shape_check(shape, &flow->limits))
		return FAILED;
	return format && format->holds ? format->holds(shape) : 0;
}

static int reserve_results(struct flow *flow, uint64_t frames)
{
	struct tensor *results = &flow->results;

	results->shape = flow->job.out.shape;
	results->shape.batch *= frames;
	return check_output(flow, &results->shape) ?:
		       tensor_reserve(results, shape_bytes(&results->shape));
}

/* Fills the job's input. Returns 1, or 0 if there are no more frames. */
static int feed(struct flow *flow, uint64_t done)
{
	size_t got;

	if (flow->in_format)
		return !done;

	got = fread(flow->job.in.data, 1, flow->frame_bytes, flow->in);
	if (got == flow->frame_bytes)
		return 1;
	if (ferror(flow->in))
		return fail_errno();
	return done && !got ? 0 : partial_frame(done, got, flow->frame_bytes);
}

static int write_frame(struct flow *flow)
{
	const struct job *job = &flow->job;
	FILE *file = flow->out.file;

	if (write_exactly(file, job->result->data,
			  shape_bytes(&job->out.shape)))
		return FAILED;
	return fflush(file) ? fail_errno() : 0;
}

static bool input_has_ended(struct flow *flow)
{
	if (flow->in_format)
		return true;

	ungetc(getc(flow->in), flow->in);
	return feof(flow->in);
}

static int collect(struct flow *flow, uint64_t done)
{
	size_t size = shape_bytes(&flow->job.out.shape);

	if (reserve_results(flow, done + 1))
		return FAILED;
	memcpy(flow->results.data + done * size, flow->job.result->data, size);
	return 0;
}

/* A single result for a file stays where it is, for write_file(). */
static int drain(struct flow *flow, uint64_t done)
{
	if (!flow->out_format)
		return write_frame(flow);
	if (!flow->results.data && input_has_ended(flow))
		return 0;
	return collect(flow, done);
}

static int pump(struct flow *flow)
{
	const char *name = command_infos[flow->request->command].name;

	for (uint64_t done = 0;; done++) {
		int err = about(flow->in_name, feed(flow, done));

		if (err <= 0)
			return err;
		err = about(name, job_run(&flow->job));
		if (!err)
			err = about(flow->out_name, drain(flow, done));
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

	if (flow->out_format)
		err = write_file(flow);
	return about(flow->out_name, output_close(&flow->out, err));
}

/* Whatever is known to be too large is refused before any work is done. */
static int prepare_output(struct flow *flow)
{
	if (flow->out_format && flow->frames > 1)
		return reserve_results(flow, flow->frames);
	return check_output(flow, &flow->job.out.shape);
}

static int prepare(struct flow *flow, struct tinycv *ctx)
{
	const struct request *request = flow->request;
	const char *name = command_infos[request->command].name;
	struct job *job = &flow->job;
	int err;

	err = choose_formats(flow);
	if (err)
		return err;
	if (job_get_limits(job, ctx, &flow->limits) ||
	    about(flow->in_name, open_input(flow, ctx)))
		return FAILED;

	err = job_plan(job, request, &flow->limits);
	if (err)
		return about(name, err);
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
	if (flow.in && flow.in != stdin)
		fclose(flow.in);
	return err;
}
