// SPDX-License-Identifier: MIT
/*
 * YUV4MPEG2: a line such as "YUV4MPEG2 W640 H480 F30:1 C420jpeg", and then for
 * each frame a line that starts with "FRAME", and the Y, U and V planes.
 */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "failure.h"
#include "input.h"
#include "shape.h"

#define MAGIC "YUV4MPEG2 "
#define FRAME_MAGIC "FRAME"
#define MAX_LINE 1024
#define CHROMA_STEP 4096

/* The library has 4:2:2 and 4:4:4 only with U and V in pairs. */
static const struct {
	const char *name;
	uint32_t format;
} colour_spaces[] = {
	{ "420", TINYCV_FORMAT_I420 },	    { "420jpeg", TINYCV_FORMAT_I420 },
	{ "420mpeg2", TINYCV_FORMAT_I420 }, { "420paldv", TINYCV_FORMAT_I420 },
	{ "422", TINYCV_FORMAT_NV16 },	    { "444", TINYCV_FORMAT_NV24 },
	{ "mono", TINYCV_FORMAT_GRAY },
};

static int read_line(FILE *file, char line[MAX_LINE])
{
	for (size_t i = 0; i < MAX_LINE; i++) {
		if (read_exactly(file, &line[i], 1, "a header"))
			return FAILED;
		if (line[i] == '\n') {
			line[i] = '\0';
			return 0;
		}
	}
	return fail("malformed header: more than %u bytes", MAX_LINE);
}

static int parse_length(const char *word, uint64_t *length)
{
	char *end;

	*length = strtoull(word + 1, &end, 10);
	if (!isdigit((unsigned char)word[1]) || *end)
		return fail("malformed header at \"%.16s\"", word);
	return 0;
}

static int parse_colour_space(const char *name, uint32_t *format)
{
	for (size_t i = 0; i < ARRAY_SIZE(colour_spaces); i++) {
		if (!strcmp(name, colour_spaces[i].name)) {
			*format = colour_spaces[i].format;
			return 0;
		}
	}
	return fail("unsupported colour space '%.16s': not %s", name,
		    "8-bit 420, 422, 444 or mono");
}

static int parse_word(const char *word, struct shape *shape,
		      struct tinycv_image *image)
{
	if (*word == 'W' || *word == 'H')
		return parse_length(word, *word == 'W' ? &shape->width :
							 &shape->height);
	if (*word == 'C')
		return parse_colour_space(word + 1, &image->format);
	if (!strcmp(word, "XCOLORRANGE=FULL"))
		image->range = TINYCV_RANGE_FULL;
	return 0;
}

int y4m_open(FILE *file, const struct value *options,
	     const struct tinycv_limits *limits, struct frames *frames)
{
	struct shape rgb = shape_of_image(0, 0, RGB_CHANNELS, TINYCV_TYPE_U8);
	struct tinycv_image *image = &frames->image;
	char line[MAX_LINE], *rest = line;

	if (read_magic(file, MAGIC, strlen(MAGIC), "Y4M") ||
	    read_line(file, line))
		return FAILED;

	image->format = TINYCV_FORMAT_I420;
	while (rest)
		if (parse_word(strsep(&rest, " "), &rgb, image))
			return FAILED;
	if (shape_check(&rgb, limits))
		return FAILED;

	image->width = rgb.width;
	image->height = rgb.height;
	image->matrix = options[OPT_MATRIX].number;
	if (options[OPT_RANGE].given)
		image->range = options[OPT_RANGE].number;
	if (!is_yuv(image->format)) {
		image->matrix = 0;
		image->range = 0;
	}
	return library(tinycv_image_size(image, &frames->bytes));
}

/* Reads a plane of @count samples into every other byte. */
static int read_chroma(FILE *file, uint8_t *to, size_t count, const char *part)
{
	uint8_t samples[CHROMA_STEP];
	size_t step;

	for (size_t done = 0; done < count; done += step) {
		step = MIN(count - done, sizeof(samples));
		if (read_exactly(file, samples, step, part))
			return FAILED;
		for (size_t i = 0; i < step; i++)
			to[2 * (done + i)] = samples[i];
	}
	return 0;
}

static int read_planes(FILE *file, const struct frames *frames, uint8_t *to,
		       const char *part)
{
	const struct tinycv_image *image = &frames->image;
	size_t luma = (size_t)image->width * image->height;
	size_t chroma = (frames->bytes - luma) / 2;

	if (image->format == TINYCV_FORMAT_I420)
		return read_exactly(file, to, frames->bytes, part);
	if (read_exactly(file, to, luma, part) ||
	    read_chroma(file, to + luma, chroma, part))
		return FAILED;
	return read_chroma(file, to + luma + 1, chroma, part);
}

int y4m_read(FILE *file, const struct frames *frames, uint64_t done,
	     uint8_t *to)
{
	char line[MAX_LINE], part[sizeof("frame 18446744073709551615")];

	if (at_end(file))
		return done ? 0 : fail("it has no frames");

	sprintf(part, "frame %" PRIu64, done + 1);
	if (read_line(file, line))
		return FAILED;
	if (strncmp(line, FRAME_MAGIC, strlen(FRAME_MAGIC)) != 0)
		return fail("malformed: %s does not start with " FRAME_MAGIC,
			    part);
	return read_planes(file, frames, to, part) ?: 1;
}
