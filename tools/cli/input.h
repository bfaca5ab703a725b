/* SPDX-License-Identifier: MIT */
/* IN, whatever it holds, as a series of frames of one shape. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "bytes.h"
#include "format.h"
#include "request.h"
#include "series.h"

/**
 * struct frames - What each frame is like
 * @image: Its description, with no memory.
 * @bytes: Its size, padding included.
 * @count: How many the file holds, or 0 if that is not known.
 * @hint: What to check if raw frames do not come out even. NULL for Y4M.
 */
struct frames {
	struct tinycv_image image;
	uint64_t bytes;
	uint64_t count;
	const char *hint;
};

/* These fill in @frames, which starts as zeros. */
int raw_open(FILE *file, const struct value *options,
	     const struct tinycv_limits *limits, struct frames *frames);
int y4m_open(FILE *file, const struct value *options,
	     const struct tinycv_limits *limits, struct frames *frames);

/* These read the frame after the first @done. They return 1, or 0 at the end. */
int raw_read(FILE *file, const struct frames *frames, uint64_t done,
	     uint8_t *to);
int y4m_read(FILE *file, const struct frames *frames, uint64_t done,
	     uint8_t *to);

/*
 * Starts as zeros, apart from @limits.
 * @series: For pictures and arrays.
 * @frames: For raw frames and Y4M. Otherwise its format is TINYCV_FORMAT_NONE.
 * @done: How many frames input_next() has given.
 */
struct input {
	const struct tinycv_limits *limits;
	FILE *file;
	const struct format *format;
	struct series series;
	struct frames frames;
	uint64_t done;
};

/*
 * Sets the shape of @pixels: for video frames, that of their RGB form. A picture
 * or an array is read too.
 */
int input_open(struct input *input, const struct request *request,
	       struct tensor *pixels);

/* Makes @pixels, which has room, the next frame. Returns 1, or 0 at the end. */
int input_next(struct input *input, struct tensor *pixels);

/* Waits until it is known whether there is another frame. */
bool input_has_ended(struct input *input);

void input_close(struct input *input);

#endif /* CLI_INPUT_H */
