/* SPDX-License-Identifier: MIT */
/*
 * FFmpeg's libraries, loaded when a file first needs them. A distribution's
 * build depends on over a hundred others, and linking it would slow every run.
 */
#ifndef CLI_FFMPEG_H
#define CLI_FFMPEG_H

#include <stdbool.h>

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

/* FFmpeg 6.1 moved a stream's side data, and a frame's flags for its fields. */
#define FFMPEG_MOVED_SIDE_DATA \
	(AV_VERSION_INT(60, 31, 100) <= LIBAVCODEC_VERSION_INT)

struct ffmpeg {
#define FUNCTION(name) __typeof__(name)(*(name))
#include "ffmpeg_functions.h"
#undef FUNCTION
};

/* Call a function as ff.av_read_frame(), once ffmpeg_load() has succeeded. */
extern struct ffmpeg ff;

int ffmpeg_load(void);

/*
 * FFmpeg's log is never printed. This returns the first error that it has logged
 * since the last call, or NULL. Some damage is reported in no other way.
 */
const char *ffmpeg_take_error(void);
bool ffmpeg_has_error(void);

#if FFMPEG_MOVED_SIDE_DATA
static inline const uint8_t *ffmpeg_side_data(const AVStream *stream,
					      enum AVPacketSideDataType type,
					      size_t *size)
{
	const AVCodecParameters *header = stream->codecpar;
	const AVPacketSideData *found =
		ff.av_packet_side_data_get(header->coded_side_data,
					   header->nb_coded_side_data, type);

	*size = found ? found->size : 0;
	return found ? found->data : NULL;
}

static inline bool ffmpeg_is_interlaced(const AVFrame *frame)
{
	return frame->flags & AV_FRAME_FLAG_INTERLACED;
}

static inline bool ffmpeg_is_top_first(const AVFrame *frame)
{
	return frame->flags & AV_FRAME_FLAG_TOP_FIELD_FIRST;
}
#else
static inline const uint8_t *ffmpeg_side_data(const AVStream *stream,
					      enum AVPacketSideDataType type,
					      size_t *size)
{
	return ff.av_stream_get_side_data(stream, type, size);
}

static inline bool ffmpeg_is_interlaced(const AVFrame *frame)
{
	return frame->interlaced_frame;
}

static inline bool ffmpeg_is_top_first(const AVFrame *frame)
{
	return frame->top_field_first;
}
#endif

#endif /* CLI_FFMPEG_H */
