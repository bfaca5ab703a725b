/* SPDX-License-Identifier: MIT */
/* Pictures that one of FFmpeg's decoders reads from memory. */
#ifndef CLI_STILL_H
#define CLI_STILL_H

#include "files/format.h"
#include "video/ffmpeg.h"

/* A packet's size is an int. */
#define STILL_MAX_BYTES (INT_MAX - AV_INPUT_BUFFER_PADDING_SIZE)

/**
 * struct still - A picture's file
 * @name: Of its format, for messages.
 * @codec: FFmpeg's name of the decoder.
 * @file: Its bytes, which the caller frees.
 * @layout: If it has components, they replace those of the decoder's packed
 *	pixel format, for a file that Pillow takes otherwise than FFmpeg does.
 */
struct still {
	const char *name;
	const char *codec;
	struct bytes file;
	AVPixFmtDescriptor layout;
};

int still_decode(struct still *still, const struct source *source,
		 struct tensor *tensor);

#endif /* CLI_STILL_H */
