/* SPDX-License-Identifier: MIT */
/* The frames of one open file or pipe, through FFmpeg. Nothing else is opened. */
#ifndef CLI_DECODER_H
#define CLI_DECODER_H

#include "common/bytes.h"
#include "common/shape.h"
#include "ffmpeg.h"

/**
 * struct progress - How far a demuxer has come, to tell a cut file from a whole one
 * @head: The file's first bytes.
 * @bytes: How many it has, or for a pipe has had so far.
 * @packets: How many packets of the video were read.
 * @position: Where the last of them starts, if the demuxer tells.
 * @end: Where the demuxer stood after it.
 * @time: Its decoding time stamp.
 * @longest_step: The most that this stamp has grown from one packet to the next.
 */
struct progress {
	uint8_t head[8];
	uint64_t bytes;
	uint64_t packets;
	int64_t position;
	int64_t end;
	int64_t time;
	int64_t longest_step;
};

/**
 * struct decoder - A file that FFmpeg reads
 * @file: At its first byte. FFmpeg reads ahead, so nothing else may read it.
 * @limits: Each frame's size is checked against them before it is decoded.
 * @name: Of the format, for messages.
 * @codecs: The decoders that may run, by FFmpeg's names with spaces between.
 * @prefix: If not NULL, text that FFmpeg gets before the rest of @file.
 * @skip_broken: decoder_next() skips from a damaged frame to the next key frame.
 * @container: The demuxer.
 * @stream: The video among its streams.
 * @packet: What decoder_read() gave.
 * @frame: What decoder_next() gave. It lasts until the next call.
 * @repeat: Set this to have the next read give @packet again.
 * @damaged: The last failure was damage, after which reading may go on.
 * @expected: How many frames the file should have given so far.
 *
 * The caller sets the members up to @skip_broken and zeroes the rest.
 */
struct decoder {
	FILE *file;
	const struct tinycv_limits *limits;
	const char *name;
	const char *codecs;
	const char *prefix;
	bool skip_broken;

	AVFormatContext *container;
	AVStream *stream;
	AVPacket *packet;
	AVFrame *frame;
	bool repeat;
	bool damaged;
	uint64_t expected;

	/* private: of the demuxer */
	AVIOContext *io;
	off_t start;
	struct progress progress;
	bool sought_in_pipe;
	bool lost_sync;
	bool ended;

	/* private: of the codec */
	AVCodecContext *codec;
	bool too_large;
	bool resumes;
	bool wants_key;
	bool leading;
	int64_t key_time;
	bool skipped;
};

/*
 * Sets *@demuxer to FFmpeg's name for the file's format, or to NULL. It goes by
 * the content, which stays unread for decoder_open().
 */
int decoder_probe(struct decoder *decoder, const char **demuxer);

/* Reads the header, with the demuxer of that name and no other. */
int decoder_open(struct decoder *decoder, const char *demuxer);

/* These return 1, or 0 at the end. Damage of any kind is a failure. */
int decoder_read(struct decoder *decoder);
int decoder_next(struct decoder *decoder);

/* Whether to go on after the last failure, as @skip_broken asks for damage. */
bool decoder_skips(struct decoder *decoder);

/* How many frames were skipped, if the caller has had @given. */
uint64_t decoder_count_skipped(const struct decoder *decoder, uint64_t given);

/* Safe at any point, even after decoder_open() has failed. */
void decoder_close(struct decoder *decoder);

/* Records FFmpeg's failure @err, in the words of its log if there are any. */
int decoder_explain(struct decoder *decoder, int err);

int decoder_check_size(const struct decoder *decoder, int width, int height);

/* Fails if a demuxer that has ended without complaint has left frames out. */
int decoder_check_end(struct decoder *decoder);

static inline bool decoder_uses(const struct decoder *decoder,
				const char *demuxer)
{
	return decoder->container->iformat == ff.av_find_input_format(demuxer);
}

#endif /* CLI_DECODER_H */
