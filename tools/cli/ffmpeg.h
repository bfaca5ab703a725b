/* SPDX-License-Identifier: MIT */
/*
 * FFmpeg's libraries, loaded when a file first needs them. A distribution's
 * build depends on over a hundred others, and linking it would slow every run.
 */
#ifndef CLI_FFMPEG_H
#define CLI_FFMPEG_H

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

/* The command is not linked with FFmpeg, so each function it calls is here. */
/* clang-format off */
#define FFMPEG_FUNCTIONS			\
	FUNCTION(av_dict_get)			\
	FUNCTION(av_find_input_format)		\
	FUNCTION(av_frame_alloc)		\
	FUNCTION(av_frame_free)			\
	FUNCTION(av_frame_get_side_data)	\
	FUNCTION(av_free)			\
	FUNCTION(av_log_set_callback)		\
	FUNCTION(av_malloc)			\
	FUNCTION(av_opt_set)			\
	FUNCTION(av_packet_alloc)		\
	FUNCTION(av_packet_free)		\
	FUNCTION(av_packet_unref)		\
	FUNCTION(av_pix_fmt_desc_get)		\
	FUNCTION(av_read_frame)			\
	FUNCTION(av_read_image_line)		\
	FUNCTION(av_strerror)			\
	FUNCTION(avcodec_alloc_context3)	\
	FUNCTION(avcodec_default_get_buffer2)	\
	FUNCTION(avcodec_find_decoder_by_name)	\
	FUNCTION(avcodec_free_context)		\
	FUNCTION(avcodec_get_name)		\
	FUNCTION(avcodec_open2)			\
	FUNCTION(avcodec_parameters_to_context)	\
	FUNCTION(avcodec_receive_frame)		\
	FUNCTION(avcodec_send_packet)		\
	FUNCTION(avformat_alloc_context)	\
	FUNCTION(avformat_close_input)		\
	FUNCTION(avformat_open_input)		\
	FUNCTION(avio_alloc_context)		\
	FUNCTION(avio_context_free)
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

#endif /* CLI_FFMPEG_H */
