// SPDX-License-Identifier: MIT
#include "failure.h"
#include "input.h"

#define RAW_OPTIONS "--in-format and --in-size"

/* The name matters only to a file that is damaged, for a better message. */
static int choose_format(struct input *input, const struct request *request)
{
	FILE *file = input->file;

	if (request->options[OPT_IN_FORMAT].given) {
		input->format = &bare_format;
		return 0;
	}

	if (format_of_content(file, &input->format))
		return FAILED;
	if (input->format)
		return 0;
	if (file == stdin)
		return misuse("in no known format, so it needs " RAW_OPTIONS);

	if (at_end(file))
		return fail("the file is empty");
	if (format_of_name(request->in, &input->format))
		return FAILED;
	if (!input->format || input->format == &bare_format)
		return fail("unsupported format (see 'tinycv info'); %s",
			    "raw frames need " RAW_OPTIONS);
	return 0;
}

/* An option that would have no effect is a mistake. */
static int check_effects(const struct input *input, const struct value *options)
{
	const char *yuv_option = options[OPT_MATRIX].given ? "--matrix" :
				 options[OPT_RANGE].given  ? "--range" :
							     NULL;

	if (yuv_option && input->format != &bare_format &&
	    input->format != &y4m_format)
		return misuse("%s needs --in-format, or a Y4M stream",
			      yuv_option);
	if (options[OPT_LAYOUT].number > LAYOUT_HWC && !input->format->array)
		return misuse("--layout is for arrays as IN; see --planar");
	return 0;
}

int input_open(struct input *input, const struct request *request,
	       struct tensor *pixels)
{
	const struct value *options = request->options;
	const struct tinycv_image *frame = &input->frames.image;
	int err;

	input->file = is_stream(request->in) ? stdin :
					       fopen(request->in, "rbe");
	if (!input->file)
		return fail_errno();

	err = choose_format(input, request) ?: check_effects(input, options);
	if (err)
		return err;
	if (input->format->read) {
		input->series.source.file = input->file;
		input->series.source.limits = input->limits;
		input->series.skip_broken = options[OPT_SKIP_BROKEN].given;
		return series_open(&input->series, input->format, request,
				   pixels);
	}

	err = (input->format == &y4m_format ? y4m_open :
					      raw_open)(input->file, options,
							input->limits,
							&input->frames);
	pixels->shape = shape_of_image(frame->width, frame->height,
				       RGB_CHANNELS, TINYCV_TYPE_U8);
	return err;
}

int input_next(struct input *input, struct tensor *pixels)
{
	FILE *file = input->file;
	int got;

	if (input->format == &bare_format)
		got = raw_read(file, &input->frames, input->done, pixels->data);
	else if (input->format == &y4m_format)
		got = y4m_read(file, &input->frames, input->done, pixels->data);
	else
		got = series_next(&input->series, pixels);

	input->done += got > 0;
	return got;
}

bool input_has_ended(struct input *input)
{
	return input->format->read ? series_has_ended(&input->series) :
				     at_end(input->file);
}

void input_close(struct input *input)
{
	series_close(&input->series);
	if (input->file && input->file != stdin)
		fclose(input->file);
}
