// SPDX-License-Identifier: MIT
#include <ctype.h>
#include <inttypes.h>

#include "common/failure.h"
#include "frames.h"
#include "pictures/colours.h"
#include "series.h"

#define ONE_PAGE "--page N reads one alone"

#define NO_INDICES \
	"--indices needs a palette or gray, and this picture stores colours"
#define DEEP_GRAY \
	"16-bit gray would lose its low byte, as this operation takes 8 bits; make it u8 first with letterbox, whose --mean and --std choose the range"
#define DATA_BEFORE \
	"other data lies before it; --skip-broken passes over that, and " ONE_PAGE
#define DATA_INSTEAD \
	"other data lies in its place; --skip-broken passes over that"
#define NO_PARTS "it begins as multipart MJPEG does, but holds no JPEG"
#define BAD_FIRST_PART \
	"its first part is no JPEG; --skip-broken passes over that"
#define OTHER_WAY_UP \
	"it differs in orientation from those before; leave out --fast-decode"
#define OTHER_COLOURS \
	"it differs in colours or depth from those before; " ONE_PAGE

/* Letterbox takes u16, but its units would not be those of an 8-bit array. */
static unsigned int widest_integer(uint32_t types)
{
	if (types & 1U << TINYCV_TYPE_U32)
		return sizeof(uint32_t);
	return types & 1U << TINYCV_TYPE_S16 ? sizeof(uint16_t) :
					       sizeof(uint8_t);
}

static int keep_indices(struct tensor *picture)
{
	if (picture->shape.channels > GRAY_ALPHA_CHANNELS)
		return fail(NO_INDICES);
	if (picture->shape.channels > 1)
		tensor_keep_channels(picture, 1);
	return 0;
}

/*
 * Pillow reads the high bytes of colours too. Gray is a measurement, such as heat
 * or depth, which may lie in the low byte alone.
 */
static int narrow(const struct request *request, struct tensor *picture)
{
	if (picture->shape.channels < RGB_CHANNELS)
		return fail(DEEP_GRAY);
	if (is_deep_yuv((uint32_t)recipe_number(request, "out-format")))
		return fail(DEEP_RGB);
	tensor_keep_high_bytes(picture);
	return 0;
}

/* Such a recipe has the units of 8 bits, or several steps. */
static bool wants_high_bytes(const struct request *request,
			     const struct shape *shape)
{
	struct tinycv_image dst, src = { .width = shape->width,
					 .height = shape->height,
					 .channels = shape->channels,
					 .type = TINYCV_TYPE_U16 };

	if (!(request->info.types & 1U << TINYCV_TYPE_U16))
		return true;
	if (shape->channels < RGB_CHANNELS ||
	    !tinycv_recipe_output(request->recipe, &src, &dst))
		return false;

	src.type = TINYCV_TYPE_U8;
	return !tinycv_recipe_output(request->recipe, &src, &dst);
}

static int flatten(const struct request *request, struct tensor *picture)
{
	const struct shape *shape = &picture->shape;
	struct tinycv_image image = {
		.width = shape->width,
		.height = shape->height,
		.channels = shape->channels,
		.type = shape->type,
		.planes[0].data = picture->data,
	};

	return library(tinycv_recipe_flatten(request->recipe, &image));
}

/* Gives a picture the form that the operation works on. */
static int prepare(const struct series *series, struct tensor *picture)
{
	const struct tinycv_recipe_info *info = &series->request->info;
	const struct source *source = &series->source;
	const struct shape *shape = &picture->shape;

	if (series->format->array)
		return 0;
	if (source->wants_indices && keep_indices(picture))
		return FAILED;
	if (shape->type == TINYCV_TYPE_U16 &&
	    wants_high_bytes(series->request, shape) &&
	    narrow(series->request, picture))
		return FAILED;
	if (source->wants_colours && shape->channels == GRAY_ALPHA_CHANNELS &&
	    gray_alpha_to_rgba(picture))
		return FAILED;
	if (shape_check(shape, source->limits))
		return FAILED;
	return info->flags & TINYCV_RECIPE_FLATTENS ?
		       flatten(series->request, picture) :
		       0;
}

static void close_file(struct series *series)
{
	if (series->source.state)
		series->format->close(&series->source);
	series->source.state = NULL;
}

/* What cameras put between their frames. */
static bool is_padding(const struct series *series, int byte)
{
	return !byte || byte == UINT8_MAX || isspace(byte) ||
	       (series->in_parts && isprint(byte));
}

/* Reads on to the next signature of the series' format, if there is one. */
static bool find_file(const struct series *series, bool *passed_data)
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
		*passed_data |= !is_padding(series, byte);
	}
	return false;
}

static int read_file(struct series *series, struct tensor *picture)
{
	struct tinycv *ctx = picture->ctx;
	int err;

	close_file(series);
	tensor_free(picture);
	picture->ctx = ctx;
	err = series->format->read(&series->source, picture);
	if (err)
		close_file(series);
	return err;
}

static bool may_skip(const struct series *series)
{
	return series->skip_broken && series->format->first_byte &&
	       !ferror(series->source.file);
}

static bool may_have_appendix(const struct series *series)
{
	return series->read == 1 && !series->in_parts;
}

/*
 * Cameras and phones append previews, gain maps and videos to a photograph, and
 * a signature may lie in those by chance. @err is what reading at one gave.
 */
static bool is_appendix(struct series *series, const struct tensor *picture,
			bool passed_data, int err)
{
	struct shape shape = shape_in_full(&picture->shape);
	struct shape first = shape_in_full(&series->shape);

	if (!may_have_appendix(series))
		return false;
	if (err)
		return passed_data;
	return series->is_photograph && !series->source.has_exif &&
	       shape.width * shape.height < first.width * first.height;
}

/* Reads the next of several files that lie end to end. Returns 1, or 0. */
static int next_file(struct series *series, struct tensor *picture)
{
	struct source *source = &series->source;
	bool passed_data = false, counted = false;

	while (find_file(series, &passed_data)) {
		bool expects_companion = source->companions;
		int err = read_file(series, picture);

		if ((expects_companion && !picture->data) ||
		    is_appendix(series, picture, passed_data, err)) {
			passed_data = true;
			continue;
		}
		if (!may_skip(series) && (err || passed_data))
			return err ?: fail(DATA_BEFORE);
		series->skipped += err || (passed_data && !counted);
		if (!err)
			return 1;
		counted = true;
	}

	if (ferror(source->file))
		return fail_errno();
	if (!passed_data || counted || may_have_appendix(series) ||
	    series->is_photograph)
		return 0;
	if (!may_skip(series))
		return fail(DATA_INSTEAD);
	series->skipped++;
	return 0;
}

/* Reads the picture after the first @series->read. Returns 1, or 0 at the end. */
static int read_next(struct series *series, struct tensor *picture)
{
	int got = 0;

	tensor_free(picture);
	if (series->source.state)
		got = series->format->next(&series->source, picture);
	if (!got) {
		close_file(series);
		if (series->format->first_byte)
			got = next_file(series, picture);
	}
	series->read += got > 0;
	return got;
}

static int read_first(struct series *series, struct tensor *picture)
{
	bool passed_data = false;

	if (series->in_parts && !find_file(series, &passed_data))
		return fail(NO_PARTS);
	if (passed_data && !may_skip(series))
		return fail(BAD_FIRST_PART);
	series->skipped += passed_data;

	while (read_file(series, picture)) {
		if (!may_skip(series) || !find_file(series, &passed_data))
			return FAILED;
		series->skipped++;
	}
	series->read = 1;
	series->shape = picture->shape;
	series->is_photograph = series->source.has_exif && !series->in_parts;
	return 0;
}

static int about_picture(uint64_t number, int err)
{
	char name[sizeof("picture 18446744073709551615")];

	sprintf(name, "picture %" PRIu64, number);
	return about(name, err);
}

static int go_to_page(struct series *series, uint32_t page,
		      struct tensor *picture)
{
	while (series->read < page) {
		int got = read_next(series, picture);

		if (got < 0)
			return about_picture(series->read + 1, got);
		if (!got)
			return fail("it ends after picture %" PRIu64,
				    series->read);
	}
	return 0;
}

int series_open(struct series *series, const struct format *format,
		const struct request *request, struct tensor *pixels)
{
	const struct value *page = &request->options[OPT_PAGE];
	struct source *source = &series->source;
	int err;

	series->in_parts = format == &multipart_format;
	series->format = series->in_parts ? &jpeg_format : format;
	series->request = request;
	source->layout = request->options[OPT_LAYOUT].number;
	source->integer_size = widest_integer(request->info.types);
	source->wants_colours = request->info.flags & TINYCV_RECIPE_COLOURS;
	source->wants_indices = recipe_number(request, "indices");
	if (recipe_number(request, "fast-decode"))
		source->reducing = request->recipe;
	if (page->given && format->array)
		return misuse("--page is for pictures, not arrays");

	if (read_first(series, pixels) ||
	    go_to_page(series, page->number, pixels))
		return FAILED;
	err = prepare(series, pixels);
	series->shape = pixels->shape;
	series->looked_ahead = page->given;
	return err;
}

static int check_likeness(const struct shape *given, const struct shape *model)
{
	struct shape shape = shape_in_full(given), first = shape_in_full(model);

	if (shape.width != first.width || shape.height != first.height)
		return fail("it differs in size from those before: %" PRIu64
			    "x%" PRIu64 ", not %" PRIu64 "x%" PRIu64
			    "; " ONE_PAGE,
			    shape.width, shape.height, first.width,
			    first.height);
	if (shape.channels != first.channels || shape.type != first.type)
		return fail(OTHER_COLOURS);
	if (given->divisor != model->divisor || given->flips != model->flips)
		return fail(OTHER_WAY_UP);
	return 0;
}

static int read_ahead(struct series *series)
{
	for (;;) {
		int got = read_next(series, &series->next);

		if (got <= 0)
			return about_picture(series->read + 1, got);
		got = prepare(series, &series->next) ?:
			      check_likeness(&series->next.shape,
					     &series->shape);
		if (!got || !may_skip(series))
			return about_picture(series->read, got) ?: 1;
		series->skipped++;
	}
}

bool series_has_ended(struct series *series)
{
	if (!series->looked_ahead)
		series->ahead = read_ahead(series);
	series->looked_ahead = true;
	return !series->ahead;
}

int series_next(struct series *series, struct tensor *pixels)
{
	if (!series->started) {
		series->started = true;
		return 1;
	}
	if (series_has_ended(series) || series->ahead < 0)
		return series->ahead;

	memcpy(pixels->data, series->next.data, shape_bytes(&series->shape));
	series->looked_ahead = false;
	return 1;
}

void series_close(struct series *series)
{
	close_file(series);
	tensor_free(&series->next);
}
