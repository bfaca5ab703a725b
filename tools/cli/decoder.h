/* SPDX-License-Identifier: MIT */
/* The frames of one open file or pipe, through FFmpeg. Nothing else is opened. */
#ifndef CLI_DECODER_H
#define CLI_DECODER_H

#include "bytes.h"
#include "ffmpeg.h"
#include "shape.h"

/**
 * struct decoder - A file that FFmpeg reads
 * @file: At its first byte. FFmpeg reads ahead, so nothing else may read it.
 * @limits: Each frame's size is checked against them before it is decoded.
 * @name: Of the format, for messages.
 * @codecs: The decoders that may run, by FFmpeg's names with spaces between.
 * @container: The demuxer.
 * @stream: The video among its streams.
 * @packet: What decoder_read() gave.
 * @frame: What decoder_next() gave. It lasts until the next call.
 *
 * The caller sets the first four members and zeroes the rest.
 */
struct decoder {
	FILE *file;
	const struct tinycv_limits *limits;
	const char *name;
	const char *codecs;

	AVFormatContext *container;
	AVStream *stream;
	AVPacket *packet;
	AVFrame *frame;

	/* private: */
	AVIOContext *io;
	AVCodecContext *codec;
	off_t start;
	bool too_large;
};

/* Reads the header, with the demuxer of that name and no other. */
int decoder_open(struct decoder *decoder, const char *demuxer);

/* These return 1, or 0 at the end. Damage of any kind is a failure. */
int decoder_read(struct decoder *decoder);
int decoder_next(struct decoder *decoder);

/* Safe at any point, even after decoder_open() has failed. */
void decoder_close(struct decoder *decoder);

#endif /* CLI_DECODER_H */
