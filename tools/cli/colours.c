// SPDX-License-Identifier: MIT
#include "colours.h"
#include "failure.h"
#include "operations.h"

bool is_planar(uint32_t format)
{
	return format == TINYCV_FORMAT_RGB_PLANAR ||
	       format == TINYCV_FORMAT_BGR_PLANAR;
}

bool is_yuv(uint32_t format)
{
	return format >= TINYCV_FORMAT_NV12 && !is_planar(format);
}

static uint32_t format_of_channels(uint64_t channels)
{
	static const uint32_t formats[] = {
		[1] = TINYCV_FORMAT_GRAY,
		[RGB_CHANNELS] = TINYCV_FORMAT_RGB,
		[RGBA_CHANNELS] = TINYCV_FORMAT_RGBA,
	};

	return channels < ARRAY_SIZE(formats) ? formats[channels] :
						TINYCV_FORMAT_NONE;
}

static unsigned int channels_of_format(uint32_t format)
{
	if (format == TINYCV_FORMAT_RGBA || format == TINYCV_FORMAT_BGRA)
		return RGBA_CHANNELS;
	return format == TINYCV_FORMAT_GRAY ? 1 : RGB_CHANNELS;
}

static bool is_420(uint32_t format)
{
	return format == TINYCV_FORMAT_NV12 || format == TINYCV_FORMAT_NV21 ||
	       format == TINYCV_FORMAT_I420 || format == TINYCV_FORMAT_YV12 ||
	       format == TINYCV_FORMAT_P010;
}

static uint32_t interleaved_output(const struct request *request,
				   uint32_t frame_format, uint32_t in)
{
	const struct value *options = request->options;

	if (options[OPT_OUT_FORMAT].given)
		return options[OPT_OUT_FORMAT].number;
	if (options[OPT_BGR].given)
		return TINYCV_FORMAT_BGR;
	if (frame_format || request->command == COMMAND_LETTERBOX ||
	    (options[OPT_PLANAR].given && in == TINYCV_FORMAT_RGBA))
		return TINYCV_FORMAT_RGB;
	return in;
}

static int check_counts(const struct value *options, const struct shape *shape)
{
	static const enum option mappings[] = { OPT_MEAN, OPT_STD };
	unsigned int values = options[OPT_VALUE].numbers.count;

	if (values > 1 && values != shape->channels)
		return misuse("--value has %u numbers for %u channels", values,
			      (unsigned int)shape->channels);

	for (size_t i = 0; i < ARRAY_SIZE(mappings); i++)
		if (options[mappings[i]].numbers.count > 1 &&
		    shape->channels == 1)
			return misuse("--%s has three numbers for gray",
				      option_infos[mappings[i]].name);
	return 0;
}

int choose_colours(const struct request *request, uint32_t frame_format,
		   struct colours *colours, struct shape *shape)
{
	const struct value *options = request->options;
	bool tensor = request->command == COMMAND_LETTERBOX ||
		      request->command == COMMAND_WARP;

	colours->in = frame_format;
	if (!frame_format && handles_colours(request))
		colours->in = format_of_channels(shape->channels);
	if (!colours->in && handles_colours(request))
		return fail("the input has %u channels, not 1, 3 or 4",
			    (unsigned int)shape->channels);

	colours->out = interleaved_output(request, frame_format, colours->in);
	if (is_yuv(colours->out) && !is_420(frame_format))
		return fail("this --out-format needs 4:2:0 frames as input");
	if (colours->out)
		shape->channels = channels_of_format(colours->out);
	if (tensor && colours->out)
		shape->type = options[OPT_TYPE].number;
	if (options[OPT_PLANAR].given) {
		shape->planar = true;
		shape->axes |= AXIS_CHANNEL;
	}

	if (tensor && shape->planar && colours->out == TINYCV_FORMAT_RGB)
		colours->out = TINYCV_FORMAT_RGB_PLANAR;
	if (tensor && shape->planar && colours->out == TINYCV_FORMAT_BGR)
		colours->out = TINYCV_FORMAT_BGR_PLANAR;
	return check_counts(options, shape);
}
