// SPDX-License-Identifier: MIT
/* Frames with no header, laid out as V4L2's single-planar formats are. */
#include <inttypes.h>

#include "common/bytes.h"
#include "common/failure.h"
#include "frames.h"

static int partial_frame(const struct frames *frames, uint64_t done,
			 uint64_t bytes)
{
	if (!done && !bytes)
		return fail("it is empty");
	return fail("truncated: frame %" PRIu64 " is partial, with %" PRIu64
		    " of %" PRIu64 " bytes; %s",
		    done + 1, bytes, frames->bytes, frames->hint);
}

static struct tags tags_of(const struct tinycv_image *image,
			   const struct value *options)
{
	bool yuv = is_yuv(image->format);

	return (struct tags){
		.pixels = tinycv_describe_format(image->format).name,
		.size = { image->width, image->height },
		.matrix = yuv ? choice_name("matrix", image->matrix) : NULL,
		.range = yuv ? choice_name("range", image->range) : NULL,
		.assumes_matrix = !options[OPT_MATRIX].given,
		.assumes_range = !options[OPT_RANGE].given,
		.aspect = { image->aspect_x, image->aspect_y },
		.fields = image->fields,
	};
}

int raw_open(FILE *file, const struct value *options,
	     const struct tinycv_limits *limits, struct frames *frames)
{
	struct size size = options[OPT_IN_SIZE].size;
	bool yuv = is_yuv(options[OPT_IN_FORMAT].number);
	uint64_t left = bytes_left(file);

	frames->image = (struct tinycv_image){
		.planes[0].stride = options[OPT_IN_STRIDE].number,
		.width = size.width,
		.height = size.height,
		.format = options[OPT_IN_FORMAT].number,
		.matrix = yuv ? options[OPT_MATRIX].number : 0,
		.range = yuv ? options[OPT_RANGE].number : 0,
		.aspect_x = options[OPT_IN_ASPECT].size.width,
		.aspect_y = options[OPT_IN_ASPECT].size.height,
		.fields = options[OPT_IN_FIELDS].number,
	};
	frames->tags = tags_of(&frames->image, options);
	frames->hint =
		options[OPT_IN_STRIDE].given ?
			"check --in-size, --in-format, --in-stride and --in-rows" :
			"check --in-size and --in-format, or give --in-stride if rows are padded";

	if (library(tinycv_raw_frame(&frames->image,
				     options[OPT_IN_ROWS].number,
				     &frames->bytes)))
		return FAILED;
	if (frames->bytes > limits->buffer_bytes || frames->bytes > PTRDIFF_MAX)
		return fail("too large: --in-stride makes frames of %" PRIu64
			    " bytes",
			    frames->bytes);

	if (left == UINT64_MAX)
		return 0;
	frames->count = left / frames->bytes;
	if (file != stdin && (!left || left % frames->bytes))
		return partial_frame(frames, frames->count,
				     left % frames->bytes);
	return 0;
}

int raw_read(FILE *file, const struct frames *frames, uint64_t done,
	     uint8_t *to)
{
	size_t got = fread(to, 1, frames->bytes, file);

	if (got == frames->bytes)
		return 1;
	if (ferror(file))
		return fail_errno();
	return done && !got ? 0 : partial_frame(frames, done, got);
}
