/* SPDX-License-Identifier: MIT */
/* IN, whatever it holds, as a series of frames of one size. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "series.h"
#include "video/video.h"

/*
 * Starts as zeros, apart from @limits.
 * @series: For pictures and arrays.
 * @frames: For raw frames and videos. Otherwise its format is TINYCV_FORMAT_NONE.
 * @done: How many frames input_next() has given.
 */
struct input {
	const struct tinycv_limits *limits;
	FILE *file;
	const struct format *format;
	struct series series;
	struct video *video;
	struct frames frames;
	uint64_t done;
};

/* A picture or an array is read into @pixels. Frames only set its shape. */
int input_open(struct input *input, const struct request *request,
	       struct tensor *pixels);

/*
 * Makes @pixels, which has room, the next frame. Returns 1, or 0 at the end. After
 * FRAMES_CHANGED, make room for a frame as it is now described, and call again.
 */
int input_next(struct input *input, struct tensor *pixels);

/* Waits until it is known whether there is another frame. */
bool input_has_ended(struct input *input);

/* How many frames --skip-broken has passed over. */
uint64_t input_skipped(const struct input *input);

void input_close(struct input *input);

#endif /* CLI_INPUT_H */
