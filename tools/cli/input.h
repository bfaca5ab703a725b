/* SPDX-License-Identifier: MIT */
/* IN, whatever it holds, as a series of frames of one shape. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "format.h"
#include "frames.h"

/**
 * struct input - Zeros, but for the limits and the integer size in @source, and
 *	the two wishes
 * @source: The file.
 * @wants_bytes: A 16-bit picture is to be narrowed to u8.
 * @wants_colours: Gray with alpha is to become gray, as the library has no such
 *	format.
 * @format: The file's.
 * @frames: For raw frames and Y4M. Otherwise its format is TINYCV_FORMAT_NONE.
 * @done: How many frames input_next() has given.
 */
struct input {
	struct source source;
	bool wants_bytes;
	bool wants_colours;
	const struct format *format;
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
