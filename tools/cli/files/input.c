// SPDX-License-Identifier: MIT
#include "common/failure.h"
#include "input.h"

#define RAW_OPTIONS "--in-format and --in-size"
#define YUV_SIDE "--in-format, a video, or a YUV --out-format"

enum kind {
	PICTURES = 1 << 0,
	RAW_FRAMES = 1 << 1,
	VIDEO = 1 << 2,
};

/* The options that only some kinds of input take. */
static const struct {
	enum option option;
	unsigned int kinds;
	const char *needs;
} limited_options[] = {
	{ OPT_PAGE, PICTURES, "a picture file as IN" },
	{ OPT_SKIP_BROKEN, PICTURES | VIDEO, "a video as IN, not raw frames" },
	{ OPT_IN_ASPECT, RAW_FRAMES | VIDEO, "--in-format, or a video" },
	{ OPT_IN_FIELDS, RAW_FRAMES | VIDEO, "--in-format, or a video" },
	{ OPT_MATRIX, RAW_FRAMES | VIDEO, YUV_SIDE },
	{ OPT_RANGE, RAW_FRAMES | VIDEO, YUV_SIDE },
	{ OPT_ROTATE, VIDEO, "a video as IN, or else letterbox or orient" },
};

/* An option that would have no effect is a mistake. */
static int check_effects(const struct input *input,
			 const struct request *request, enum kind kind)
{
	const struct value *options = request->options;

	for (size_t i = 0; i < ARRAY_SIZE(limited_options); i++) {
		enum option option = limited_options[i].option;

		if (writes_yuv(request) &&
		    (option == OPT_MATRIX || option == OPT_RANGE))
			continue;
		if (options[option].given && !(limited_options[i].kinds & kind))
			return misuse("--%s needs %s",
				      option_infos[option].name,
				      limited_options[i].needs);
	}
	if (options[OPT_LAYOUT].number > LAYOUT_HWC && !input->format->array)
		return misuse("--layout is for arrays as IN; see --planar");
	return 0;
}

/* Frames are seen as RGB, except that 16-bit gray keeps its samples. */
static struct shape shape_of_frames(const struct frames *frames)
{
	const struct tinycv_image *image = &frames->image;
	bool wide = image->format == TINYCV_FORMAT_GRAY16;

	return shape_of_image(image->width, image->height,
			      wide ? 1 : RGB_CHANNELS,
			      wide ? TINYCV_TYPE_U16 : TINYCV_TYPE_U8);
}

static int open_pictures(struct input *input, const struct request *request,
			 struct tensor *pixels)
{
	input->series.source.file = input->file;
	input->series.source.limits = input->limits;
	input->series.skip_broken = request->options[OPT_SKIP_BROKEN].given;
	return check_effects(input, request, PICTURES) ?:
		       series_open(&input->series, input->format, request,
				   pixels);
}

static int open_raw(struct input *input, const struct request *request,
		    struct tensor *pixels)
{
	int err;

	input->format = &bare_format;
	err = check_effects(input, request, RAW_FRAMES) ?:
		      raw_open(input->file, request->options, input->limits,
			       &input->frames);
	pixels->shape = shape_of_frames(&input->frames);
	return err;
}

static int open_video(struct input *input, const struct request *request,
		      struct tensor *pixels)
{
	int err;

	input->format = &video_format;
	if (!input->format)
		return NOT_A_VIDEO;

	err = video_open(&input->video, input->file, request, input->limits,
			 &input->frames);
	if (err)
		return err;
	pixels->shape = shape_of_frames(&input->frames);
	return check_effects(input, request, VIDEO);
}

static int refuse_unknown(const struct input *input)
{
	const char *lacks =
		&video_format ? "" : "; this tinycv was built without video";

	if (input->file == stdin)
		return misuse("in no known format, so it needs " RAW_OPTIONS
			      "%s",
			      lacks);
	return fail("unsupported format (see 'tinycv info'); %s%s",
		    "raw frames need " RAW_OPTIONS, lacks);
}

/* The name tells a picture that has no signature, or a damaged one. */
static int choose_format(struct input *input, const char *path)
{
	if (format_of_content(input->file, &input->format))
		return FAILED;
	if (input->format || input->file == stdin)
		return 0;
	if (at_end(input->file))
		return fail("the file is empty");
	return format_of_name(path, &input->format);
}

int input_open(struct input *input, const struct request *request,
	       struct tensor *pixels)
{
	int err;

	input->file = is_stream(request->in) ? stdin :
					       fopen(request->in, "rbe");
	if (!input->file)
		return fail_errno();
	if (request->options[OPT_IN_FORMAT].given)
		return open_raw(input, request, pixels);

	if (choose_format(input, request->in))
		return FAILED;
	if (input->format && input->format->read)
		return open_pictures(input, request, pixels);

	/* Most videos have no signature in their first bytes. */
	err = open_video(input, request, pixels);
	return err == NOT_A_VIDEO ? refuse_unknown(input) : err;
}

int input_next(struct input *input, struct tensor *pixels)
{
	struct frames *frames = &input->frames;
	int got;

	if (input->video)
		got = video_read(input->video, frames, pixels->data);
	else if (input->format == &bare_format)
		got = raw_read(input->file, frames, input->done, pixels->data);
	else
		got = series_next(&input->series, pixels);

	if (got == FRAMES_CHANGED)
		pixels->shape = shape_of_frames(frames);
	input->done += got == 1;
	return got;
}

bool input_has_ended(struct input *input)
{
	if (input->video)
		return video_has_ended(input->video);
	return input->format->read ? series_has_ended(&input->series) :
				     at_end(input->file);
}

uint64_t input_skipped(const struct input *input)
{
	return input->video ? video_skipped(input->video) :
			      input->series.skipped;
}

void input_close(struct input *input)
{
	if (input->video)
		video_close(input->video);
	series_close(&input->series);
	if (input->file && input->file != stdin)
		fclose(input->file);
}
