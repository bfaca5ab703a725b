// SPDX-License-Identifier: MIT
#include <sys/param.h>

#include "frames.h"

static void report_colours(const char *option, const char *value, bool assumed)
{
	if (value)
		fprintf(stderr, ", %s %s%s", option, value,
			assumed ? " (assumed)" : "");
}

void tags_report(const struct tags *tags, const char *name)
{
	if (!tags->codec && !tags->matrix && !tags->aspect.width &&
	    !tags->fields)
		return;

	fprintf(stderr, "%s: input %s %ux%u %s", name, tags->codec ?: "raw",
		tags->size.width, tags->size.height, tags->pixels);
	report_colours("matrix", tags->matrix, tags->assumes_matrix);
	report_colours("range", tags->range, tags->assumes_range);
	if (tags->transfer)
		fprintf(stderr, ", transfer %s (kept)", tags->transfer);
	if (tags->aspect.width)
		fprintf(stderr, ", aspect %u:%u", tags->aspect.width,
			tags->aspect.height);
	if (tags->fields)
		fprintf(stderr, ", fields %s",
			choice_name("in-fields", tags->fields));
	if (tags->turns)
		fprintf(stderr, ", rotate %u", tags->turns * QUARTER_TURN);
	if (tags->flips)
		fprintf(stderr, ", flip %s", choice_name("flip", tags->flips));
	fputc('\n', stderr);
}

struct tinycv_image plane_of(const struct tinycv_image *frame,
			     unsigned int index)
{
	struct tinycv_format_info format =
		tinycv_describe_format(frame->format);
	struct tinycv_image plane = { .type = format.type };
	uint32_t size = tinycv_describe_type(format.type).size;
	uint8_t *data = frame->planes[0].data;

	for (unsigned int i = 0; i <= index; i++) {
		data += (size_t)plane.planes[0].stride * plane.height;
		plane.width = howmany(frame->width, 1U << format.x_shift[i]);
		plane.height = howmany(frame->height, 1U << format.y_shift[i]);
		/* Each field of 4:2:0 has whole rows of chroma. */
		if (frame->fields && format.y_shift[i])
			plane.height = roundup(plane.height, 2);
		plane.channels = format.bytes[i] / size;
		plane.planes[0].stride = plane.width * format.bytes[i];
	}
	plane.planes[0].data = data;
	return plane;
}
