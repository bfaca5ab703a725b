/* SPDX-License-Identifier: MIT */
/* The frames of a video or of a raw stream. */
#ifndef CLI_FRAMES_H
#define CLI_FRAMES_H

#include "common/shape.h"
#include "options/request.h"

/* A reader's result: the next frame needs the description that has just been set. */
#define FRAMES_CHANGED 2

#define DEEP_RGB \
	"RGB would keep only 8 bits on its way to YUV; choose an --out-format of 8"

/**
 * struct tags - How stored frames are understood, for the status line
 * @codec: Of a video, or NULL.
 * @pixels: The name of their pixel format.
 * @size: Their size, before they are rotated.
 * @matrix: The name of their matrix, or NULL if they need none.
 * @range: The name of their range, or NULL if they need none.
 * @transfer: The name of an HDR transfer function, or NULL.
 * @foreign_matrix: The library lacks that matrix.
 * @assumes_matrix: Neither a tag nor an option gives the matrix.
 * @assumes_range: Neither a tag nor an option gives the range.
 * @aspect: The shape of a pixel; zeros if it is square.
 * @fields: One of &enum tinycv_fields.
 * @turns: Clockwise quarter turns that make them upright.
 * @flips: The flags of tinycv_orient() that apply after @turns.
 */
struct tags {
	const char *codec;
	const char *pixels;
	struct size size;
	const char *matrix;
	const char *range;
	const char *transfer;
	bool foreign_matrix;
	bool assumes_matrix;
	bool assumes_range;
	struct size aspect;
	uint32_t fields;
	uint32_t turns;
	uint32_t flips;
};

/**
 * struct frames - What each frame is like
 * @image: Its description as the job gets it, upright and with no memory.
 * @bytes: Its size, padding included.
 * @count: How many the file holds, or 0 if that is not known.
 * @tags: Of the first frame.
 * @matrix: Of a video in YUV, even if @image has had to become RGB. Else 0.
 * @range: Likewise.
 * @rate: Of a video, its frames a second as a fraction. Zeros if it is not known.
 * @hint: What to check if raw frames do not come out even.
 */
struct frames {
	struct tinycv_image image;
	uint64_t bytes;
	uint64_t count;
	struct tags tags;
	uint32_t matrix;
	uint32_t range;
	struct size rate;
	const char *hint;
};

static inline bool has_alpha(uint32_t format)
{
	return tinycv_describe_format(format).flags & TINYCV_FORMAT_HAS_ALPHA;
}

/* YUV of 10 bits has two bytes for each sample of its first plane: one, or four if packed. */
static inline bool is_deep_yuv(uint32_t format)
{
	struct tinycv_format_info info = tinycv_describe_format(format);

	return is_yuv(format) &&
	       info.bytes[0] == (info.planes > 1 ? 1 : 4) * sizeof(uint16_t);
}

/* Fills in @frames, which starts as zeros. */
int raw_open(FILE *file, const struct value *options,
	     const struct tinycv_limits *limits, struct frames *frames);

/* Reads the frame after the first @done. Returns 1, or 0 at the end. */
int raw_read(FILE *file, const struct frames *frames, uint64_t done,
	     uint8_t *to);

/* Prints a status line after @name, unless the tags change nothing. */
void tags_report(const struct tags *tags, const char *name);

/* Plane @index of a packed frame behind a pointer, as an image of its own. */
struct tinycv_image plane_of(const struct tinycv_image *frame,
			     unsigned int index);

#endif /* CLI_FRAMES_H */
