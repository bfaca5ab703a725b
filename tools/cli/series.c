// SPDX-License-Identifier: MIT
#include <ctype.h>
#include <inttypes.h>

#include "failure.h"
#include "series.h"

#define GRAY_ALPHA_CHANNELS 2

static unsigned int widest_integer(uint32_t types)
{
	if (types & 1U << TINYCV_TYPE_U32)
		return sizeof(uint32_t);
	return types & 1U << TINYCV_TYPE_U16 ? sizeof(uint16_t) :
					       sizeof(uint8_t);
}

static int read_whole(struct series *series, struct tensor *pixels)
{
	const struct shape *shape = &pixels->shape;
	int err = series->format->read(&series->source, pixels);

	if (err || series->format->array)
		return err;

	if (series->request->info.flags & TINYCV_RECIPE_COLOURS &&
	    shape->channels == GRAY_ALPHA_CHANNELS)
		tensor_keep_channels(pixels, 1);
	if (series->source.integer_size == 1 &&
	    shape->type == TINYCV_TYPE_U16) {
		caution("16-bit samples are read as u8, by their high byte");
		tensor_keep_high_bytes(pixels);
	}
	return 0;
}

/* Reads on to the next signature of the series' format, if there is one. */
static bool find_picture(struct series *series, bool *passed_data)
{
	FILE *file = series->source.file;
	int byte;

	while ((byte = getc_unlocked(file)) != EOF) {
		if (byte == series->format->first_byte) {
			const struct format *format;

			ungetc(byte, file);
			if (!format_of_content(file, &format) &&
			    format == series->format)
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
static bool picture_follows(struct series *series)
{
	bool passed_data = false;
	bool found = series->source.may_continue &&
		     find_picture(series, &passed_data);

	if (found && passed_data)
		caution("reading stops after picture %" PRIu64
			": other data lies before the next",
			series->done);
	series->source.may_continue = found && !passed_data;
	return series->source.may_continue;
}

static int adopt(struct series *series, const struct tensor *next,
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
	if (series->done > 1)
		return fail("it differs in size or colours from those before");

	/* This is a photograph with a preview, and not a stream. */
	caution("only the first picture is read: the second differs in size or colours");
	return 0;
}

static int next_picture(struct series *series, struct tensor *pixels)
{
	char name[sizeof("picture 18446744073709551615")];
	struct tensor next = {};
	int err;

	if (!series->done)
		return 1;
	if (!picture_follows(series))
		return ferror(series->source.file) ? fail_errno() : 0;

	err = read_whole(series, &next) ?: adopt(series, &next, pixels);
	tensor_free(&next);
	sprintf(name, "picture %" PRIu64, series->done + 1);
	return about(name, err);
}

int series_open(struct series *series, const struct format *format,
		const struct request *request, struct tensor *pixels)
{
	series->format = format;
	series->request = request;
	series->source.layout = request->options[OPT_LAYOUT].number;
	series->source.integer_size = widest_integer(request->info.types);
	return read_whole(series, pixels);
}

int series_next(struct series *series, struct tensor *pixels)
{
	int got = next_picture(series, pixels);

	series->done += got > 0;
	return got;
}

bool series_has_ended(struct series *series)
{
	return !picture_follows(series);
}

void series_close(struct series *series)
{
	series->source.may_continue = false;
}
