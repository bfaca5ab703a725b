// SPDX-License-Identifier: MIT
#include <ctype.h>
#include <inttypes.h>

#include "failure.h"
#include "input.h"

#define GRAY_ALPHA_CHANNELS 2
#define RAW_OPTIONS "--in-format and --in-size"

/* The name matters only to a file that is damaged, for a better message. */
static int choose_format(struct input *input, const struct request *request)
{
	FILE *file = input->source.file;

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
	if (input->source.layout > LAYOUT_HWC && !input->format->array)
		return misuse("--layout is for arrays as IN; see --planar");
	return 0;
}

static int read_whole(struct input *input, struct tensor *pixels)
{
	const struct shape *shape = &pixels->shape;
	int err = input->format->read(&input->source, pixels);

	if (err || input->format->array)
		return err;

	if (input->wants_colours && shape->channels == GRAY_ALPHA_CHANNELS)
		tensor_keep_channels(pixels, 1);
	if (input->wants_bytes && shape->type == TINYCV_TYPE_U16) {
		caution("16-bit samples are read as u8, by their high byte");
		tensor_keep_high_bytes(pixels);
	}
	return 0;
}

int input_open(struct input *input, const struct request *request,
	       struct tensor *pixels)
{
	const struct value *options = request->options;
	const struct tinycv_image *frame = &input->frames.image;
	struct source *source = &input->source;
	int err;

	source->layout = options[OPT_LAYOUT].number;
	source->file = is_stream(request->in) ? stdin :
						fopen(request->in, "rbe");
	if (!source->file)
		return fail_errno();

	err = choose_format(input, request) ?: check_effects(input, options);
	if (err)
		return err;
	if (input->format->read)
		return read_whole(input, pixels);

	err = (input->format == &y4m_format ? y4m_open :
					      raw_open)(source->file, options,
							source->limits,
							&input->frames);
	pixels->shape = shape_of_image(frame->width, frame->height,
				       RGB_CHANNELS, TINYCV_TYPE_U8);
	return err;
}

/* Reads on to the next signature of the input's format, if there is one. */
static bool find_picture(struct input *input, bool *passed_data)
{
	FILE *file = input->source.file;
	int byte;

	while ((byte = getc_unlocked(file)) != EOF) {
		if (byte == input->format->first_byte) {
			const struct format *format;

			ungetc(byte, file);
			if (!format_of_content(file, &format) &&
			    format == input->format)
				return true;
			getc_unlocked(file);
		}
		*passed_data |= byte && byte != UINT8_MAX && !isspace(byte);
	}
	return false;
}

/*
 * Cameras put padding between their frames. After other data, such as the video
 * that phones append, a signature may be there by chance.
 */
static bool picture_follows(struct input *input)
{
	bool passed_data = false;
	bool found = input->source.may_continue &&
		     find_picture(input, &passed_data);

	if (found && passed_data)
		caution("reading stops after picture %" PRIu64
			": other data lies before the next",
			input->done);
	input->source.may_continue = found && !passed_data;
	return input->source.may_continue;
}

static int adopt(struct input *input, const struct tensor *next,
		 struct tensor *pixels)
{
	const struct shape *shape = &pixels->shape;

	if (next->shape.width == shape->width &&
	    next->shape.height == shape->height &&
	    next->shape.channels == shape->channels &&
	    next->shape.type == shape->type) {
		memcpy(pixels->data, next->data, shape_bytes(shape));
		return 1;
	}
	if (input->done > 1)
		return fail("it differs in size or colours from those before");

	/* This is a photograph with a preview, and not a stream. */
	caution("only the first picture is read: the second differs in size or colours");
	return 0;
}

static int next_picture(struct input *input, struct tensor *pixels)
{
	char name[sizeof("picture 18446744073709551615")];
	struct tensor next = {};
	int err;

	if (!input->done)
		return 1;
	if (!picture_follows(input))
		return ferror(input->source.file) ? fail_errno() : 0;

	err = read_whole(input, &next) ?: adopt(input, &next, pixels);
	tensor_free(&next);
	sprintf(name, "picture %" PRIu64, input->done + 1);
	return about(name, err);
}

int input_next(struct input *input, struct tensor *pixels)
{
	FILE *file = input->source.file;
	int got;

	if (input->format == &bare_format)
		got = raw_read(file, &input->frames, input->done, pixels->data);
	else if (input->format == &y4m_format)
		got = y4m_read(file, &input->frames, input->done, pixels->data);
	else
		got = next_picture(input, pixels);

	input->done += got > 0;
	return got;
}

bool input_has_ended(struct input *input)
{
	return input->format->read ? !picture_follows(input) :
				     at_end(input->source.file);
}

void input_close(struct input *input)
{
	if (input->source.file && input->source.file != stdin)
		fclose(input->source.file);
}
