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

/* FFmpeg 6.1 moved a stream's side data, and the fields of a frame. */
#define FFMPEG_6_1 (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100))
#if FFMPEG_6_1
#define FFMPEG_SIDE_DATA_FUNCTION FUNCTION(av_packet_side_data_get)
#else
#define FFMPEG_SIDE_DATA_FUNCTION FUNCTION(av_stream_get_side_data)
#endif

/* The command is not linked with FFmpeg, so each function it calls is here. */
/* clang-format off */
#define FFMPEG_FUNCTIONS			\
	FUNCTION(av_color_space_name)		\
	FUNCTION(av_dict_get)			\
	FUNCTION(av_find_input_format)		\
	FUNCTION(av_frame_alloc)		\
	FUNCTION(av_frame_free)			\
	FUNCTION(av_frame_get_side_data)	\
	FUNCTION(av_free)			\
	FUNCTION(av_guess_sample_aspect_ratio)	\
	FUNCTION(av_image_copy_plane)		\
	FUNCTION(av_log_set_callback)		\
	FUNCTION(av_malloc)			\
	FUNCTION(av_match_name)			\
	FUNCTION(av_opt_get_int)		\
	FUNCTION(av_opt_set)			\
	FUNCTION(av_packet_alloc)		\
	FUNCTION(av_packet_free)		\
	FUNCTION(av_packet_unref)		\
	FUNCTION(av_pix_fmt_desc_get)		\
	FUNCTION(av_probe_input_buffer2)	\
	FUNCTION(av_read_frame)			\
	FUNCTION(av_read_image_line)		\
	FUNCTION(av_strerror)			\
	FUNCTION(avcodec_alloc_context3)	\
	FUNCTION(avcodec_default_get_buffer2)	\
	FUNCTION(avcodec_find_decoder_by_name)	\
	FUNCTION(avcodec_flush_buffers)		\
	FUNCTION(avcodec_free_context)		\
	FUNCTION(avcodec_get_name)		\
	FUNCTION(avcodec_open2)			\
	FUNCTION(avcodec_parameters_to_context)	\
	FUNCTION(avcodec_receive_frame)		\
	FUNCTION(avcodec_send_packet)		\
	FUNCTION(avformat_alloc_context)	\
	FUNCTION(avformat_close_input)		\
	FUNCTION(avformat_index_get_entry)	\
	FUNCTION(avformat_open_input)		\
	FUNCTION(avio_alloc_context)		\
	FUNCTION(avio_context_free)		\
	FUNCTION(avio_seek)			\
	FUNCTION(sws_freeContext)		\
	FUNCTION(sws_getCoefficients)		\
	FUNCTION(sws_getContext)		\
	FUNCTION(sws_scale)			\
	FUNCTION(sws_setColorspaceDetails)	\
	FFMPEG_SIDE_DATA_FUNCTION
/* clang-format on */

struct ffmpeg {
#define FUNCTION(name) typeof(name) *name;
	FFMPEG_FUNCTIONS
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

#if FFMPEG_6_1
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
