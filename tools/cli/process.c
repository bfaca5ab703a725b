// SPDX-License-Identifier: MIT
/* The way of the pixels: from IN, through a job, to OUT. */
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
 * @source: The pixels of a file; only the shape of a raw frame.
 * @results: What a file will hold, since its header comes first.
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
	struct tensor source;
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
	uint64_t left = bytes_left(flow->in);
	uint64_t size;

	flow->source.shape = shape_of_image(frame.width, frame.height,
					    RGB_CHANNELS, TINYCV_TYPE_U8);
	if (shape_check(&flow->source.shape, &flow->limits) ||
	    library(tinycv_image_size(&frame, &size)))
		return FAILED;

	if (flow->in != stdin && left != UINT64_MAX && (!left || left % size))
		return partial_frame(left / size, left % size, size);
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

static int open_input(struct flow *flow)
{
	const struct request *request = flow->request;
	int err;

	flow->in = is_stream(request->in) ? stdin : fopen(request->in, "rbe");
	if (!flow->in)
		return fail_errno();
	if (!flow->in_format)
		return inspect_raw(flow);

	err = flow->in_format->read(flow->in, &flow->limits, &flow->source);
	if (!err && flow->in_format == &png_format &&
	    request->command == COMMAND_LETTERBOX)
		err = drop_gray_alpha(&flow->source);
	return err;
}

static int check_output(const struct flow *flow, const struct shape *shape)
{
	const struct format *format = flow->out_format;

	if (shape_check(shape, &flow->limits))
		return FAILED;
	return format && format->holds ? format->holds(shape) : 0;
}

/* These two fill the job's input. They return 1, or 0 if there is no more. */
static int take_source(struct flow *flow, uint64_t done, void *to)
{
	if (done)
		return 0;
	memcpy(to, flow->source.data, shape_bytes(&flow->source.shape));
	tensor_free(&flow->source);
	return 1;
}

static int read_frame(struct flow *flow, uint64_t done, void *to)
{
	size_t size = tinycv_buffer_size(flow->job.in);
	size_t got = fread(to, 1, size, flow->in);

	if (got == size)
		return 1;
	if (ferror(flow->in))
		return fail_errno();
	return done && !got ? 0 : partial_frame(done, got, size);
}

static int begin_access(struct tinycv_buffer *buffer, uint32_t access,
			void **data)
{
	if (tinycv_buffer_map(buffer, data) ||
	    tinycv_buffer_begin(buffer, access))
		return fail_library();
	return 0;
}

/* Passes @result on, unless it is a success and this fails. */
static int end_access(struct tinycv_buffer *buffer, uint32_t access, int result)
{
	int err = tinycv_buffer_end(buffer, access);

	return err && result >= 0 ? library(err) : result;
}

static int feed(struct flow *flow, uint64_t done)
{
	void *data;
	int got;

	got = begin_access(flow->job.in, TINYCV_ACCESS_WRITE, &data);
	if (got)
		return got;
	got = flow->in_format ? take_source(flow, done, data) :
				read_frame(flow, done, data);
	return end_access(flow->job.in, TINYCV_ACCESS_WRITE,
			  about(flow->in_name, got));
}

static int write_frame(struct flow *flow, const void *from)
{
	FILE *file = flow->out.file;

	if (write_exactly(file, from, shape_bytes(&flow->job.out_shape)))
		return FAILED;
	return fflush(file) ? fail_errno() : 0;
}

static int collect(struct flow *flow, uint64_t done, const void *from)
{
	struct tensor *results = &flow->results;
	size_t size = shape_bytes(&flow->job.out_shape);

	results->shape = flow->job.out_shape;
	results->shape.batch *= done + 1;
	if (check_output(flow, &results->shape) ||
	    tensor_reserve(results, shape_bytes(&results->shape)))
		return FAILED;
	memcpy(results->data + done * size, from, size);
	return 0;
}

static int drain(struct flow *flow, uint64_t done)
{
	void *data;
	int err;

	err = begin_access(flow->job.result, TINYCV_ACCESS_READ, &data);
	if (err)
		return err;
	err = flow->out_format ? collect(flow, done, data) :
				 write_frame(flow, data);
	return end_access(flow->job.result, TINYCV_ACCESS_READ,
			  about(flow->out_name, err));
}

static int pump(struct flow *flow)
{
	const char *name = command_infos[flow->request->command].name;

	for (uint64_t done = 0;; done++) {
		int err = feed(flow, done);

		if (err <= 0)
			return err;
		err = about(name, job_run(&flow->job)) ?: drain(flow, done);
		if (err)
			return err;
	}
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
		err = flow->out_format->write(flow->out.file, &flow->results);
	return about(flow->out_name, output_close(&flow->out, err));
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
	if (library(tinycv_get_limits(ctx, &flow->limits)) ||
	    about(flow->in_name, open_input(flow)))
		return FAILED;

	err = job_plan(job, request, &flow->source.shape, &flow->limits);
	if (err)
		return about(name, err);
	err = about(flow->out_name, check_output(flow, &job->out_shape));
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
	tensor_free(&flow.source);
	if (flow.in && flow.in != stdin)
		fclose(flow.in);
	return err;
}
