// SPDX-License-Identifier: MIT
/* Frames with no header, laid out as V4L2's single-planar formats are. */
#include <inttypes.h>

#include "colours.h"
#include "failure.h"
#include "frames.h"
#include "refusal.h"
#include "shape.h"

static unsigned int count_planes(uint32_t format)
{
	if (format == TINYCV_FORMAT_I420 || format == TINYCV_FORMAT_YV12)
		return 3;
	if (format == TINYCV_FORMAT_YUYV || format == TINYCV_FORMAT_UYVY)
		return 1;
	return is_yuv(format) ? 2 : 1;
}

/* The planes lie where those of a frame with @rows rows would. */
static int lay_out(const struct value *options, uint32_t rows,
		   struct frames *frames)
{
	struct tinycv_image *image = &frames->image, tall = *image;
	struct tinycv_plane *planes = image->planes;
	unsigned int count = count_planes(image->format);
	uint64_t stride = planes[0].stride;

	tall.height = rows;
	if (refusal(options, tinycv_image_size(&tall, &frames->bytes)))
		return FAILED;

	if (!stride)
		stride = image->width << (image->format == TINYCV_FORMAT_P010);
	if (count > 1)
		planes[1].offset = stride * rows;
	if (count > 2)
		planes[2].offset = (planes[1].offset + frames->bytes) / 2;
	return 0;
}

static int partial_frame(const struct frames *frames, uint64_t done,
			 uint64_t bytes)
{
	if (!done && !bytes)
		return fail("it is empty");
	return fail("truncated: frame %" PRIu64 " is partial, with %" PRIu64
		    " of %" PRIu64 " bytes; %s",
		    done + 1, bytes, frames->bytes, frames->hint);
}

int raw_open(FILE *file, const struct value *options,
	     const struct tinycv_limits *limits, struct frames *frames)
{
	struct size size = options[OPT_IN_SIZE].size;
	struct shape rgb = shape_of_image(size.width, size.height, RGB_CHANNELS,
					  TINYCV_TYPE_U8);
	uint32_t rows = options[OPT_IN_ROWS].number ?: size.height;
	uint64_t left = bytes_left(file);

	frames->image = (struct tinycv_image){
		.planes[0].stride = options[OPT_IN_STRIDE].number,
		.width = size.width,
		.height = size.height,
		.format = options[OPT_IN_FORMAT].number,
		.matrix = options[OPT_MATRIX].number,
		.range = options[OPT_RANGE].number,
	};
	frames->hint =
		options[OPT_IN_STRIDE].given ?
			"check --in-size, --in-format, --in-stride and --in-rows" :
			"check --in-size and --in-format, or give --in-stride if rows are padded";

	if (about("--in-size", shape_check(&rgb, limits)))
		return FAILED;
	if (rows < size.height || rows > limits->size)
		return fail("--in-rows is %u; it has to be from %u to %u", rows,
			    size.height, limits->size);
	if (lay_out(options, rows, frames))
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
