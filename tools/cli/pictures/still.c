// SPDX-License-Identifier: MIT
#include <limits.h>
#include <stdlib.h>

#include "colours.h"
#include "common/failure.h"
#include "still.h"

/* @too_large: The failure has been recorded, and FFmpeg's is only its echo. */
struct guard {
	const struct tinycv_limits *limits;
	bool too_large;
};

static int on_get_buffer(AVCodecContext *codec, AVFrame *frame, int flags)
{
	struct shape shape =
		shape_of_image(codec->width, codec->height, 1, TINYCV_TYPE_U8);
	struct guard *guard = codec->opaque;

	guard->too_large = shape_check(&shape, guard->limits);
	if (guard->too_large)
		return AVERROR(EINVAL);
	return ff.avcodec_default_get_buffer2(codec, frame, flags);
}

static int run_codec(struct still *still, const struct tinycv_limits *limits,
		     AVCodecContext *codec, AVPacket *packet, AVFrame *frame)
{
	static const uint8_t padding[AV_INPUT_BUFFER_PADDING_SIZE];
	struct guard guard = { .limits = limits };
	char text[AV_ERROR_MAX_STRING_SIZE];
	const char *logged;
	int err;

	if (still->file.size > STILL_MAX_BYTES)
		return fail("too large: more than %d bytes", STILL_MAX_BYTES);
	packet->size = still->file.size;
	if (bytes_add(&still->file, padding, sizeof(padding)))
		return FAILED;
	packet->data = still->file.data;

	codec->opaque = &guard;
	codec->get_buffer2 = on_get_buffer;
	codec->max_pixels =
		FFMIN((int64_t)limits->size * limits->size, INT_MAX);
	codec->err_recognition = AV_EF_EXPLODE;
	ffmpeg_take_error();
	err = ff.avcodec_open2(codec, NULL, NULL);
	if (!err)
		err = ff.avcodec_send_packet(codec, packet);
	if (!err)
		err = ff.avcodec_receive_frame(codec, frame);
	codec->opaque = NULL;
	if (guard.too_large)
		return FAILED;

	/* Some decoders only log that data is missing, and make it up. */
	logged = ffmpeg_take_error();
	if (!err && !logged)
		return 0;
	ff.av_strerror(err, text, sizeof(text));
	return fail("bad %s: %s", still->name, logged ?: text);
}

/* As in Pillow, a ramp of grays, or black and white, make a gray picture. */
static int look_up_colours(const AVFrame *frame, struct tensor *tensor)
{
	const uint32_t *argb = (const uint32_t *)frame->data[1];
	struct palette palette;
	unsigned int count = 0;
	bool gray;

	for (unsigned int i = 0; i < PALETTE_SIZE; i++) {
		for (unsigned int c = 0; c < RGB_CHANNELS; c++)
			palette.colours[i][c] = argb[i] >> (2 - c) * CHAR_BIT;
		if (argb[i])
			count = i + 1;
	}
	gray = count == 2 ? argb[0] == 0xff000000 && argb[1] == UINT32_MAX :
			    palette_is_ramp(&palette, count);
	return apply_palette(tensor, &palette, gray ? 1 : RGB_CHANNELS);
}

/* Stretches samples of fewer than 8 bits, unless @as_stored. */
static void copy_channel(const AVFrame *frame, const AVPixFmtDescriptor *layout,
			 int channel, bool as_stored, uint16_t *line,
			 struct tensor *tensor)
{
	unsigned int depth = layout->comp[channel].depth,
		     top = (1U << depth) - 1;
	unsigned int flip = frame->format == AV_PIX_FMT_MONOWHITE;
	size_t channels = layout->nb_components, at = channel;
	bool wide = tensor->shape.type == TINYCV_TYPE_U16;
	uint8_t scaled[UINT8_MAX + 1];

	for (unsigned int i = 0; !wide && i <= top; i++)
		scaled[i] = as_stored ? i ^ flip : (i ^ flip) * UINT8_MAX / top;

	for (int y = 0; y < frame->height; y++) {
		ff.av_read_image_line(line, (const uint8_t **)frame->data,
				      frame->linesize, layout, 0, y, channel,
				      frame->width, 0);
		for (int x = 0; x < frame->width; x++, at += channels)
			if (wide)
				((uint16_t *)tensor->data)[at] = line[x];
			else
				tensor->data[at] = scaled[line[x]];
	}
}

static int copy_frame(const struct still *still, const struct source *source,
		      const AVFrame *frame, struct tensor *tensor)
{
	const AVPixFmtDescriptor *own = ff.av_pix_fmt_desc_get(frame->format);
	const AVPixFmtDescriptor *layout =
		still->layout.nb_components ? &still->layout : own;
	bool indexed = frame->format == AV_PIX_FMT_PAL8;
	uint16_t *line;

	if (own->flags & AV_PIX_FMT_FLAG_FLOAT ||
	    (own->nb_components >= RGB_CHANNELS &&
	     !(own->flags & AV_PIX_FMT_FLAG_RGB)) ||
	    (layout != own && layout->comp[0].step != own->comp[0].step))
		return fail("unsupported: %s with %s pixels", still->name,
			    own->name);

	tensor->shape = shape_of_image(frame->width, frame->height,
				       layout->nb_components,
				       layout->comp[0].depth > CHAR_BIT ?
					       TINYCV_TYPE_U16 :
					       TINYCV_TYPE_U8);
	if (shape_check(&tensor->shape, source->limits) ||
	    tensor_reserve(tensor, shape_bytes(&tensor->shape)))
		return FAILED;
	line = calloc(frame->width, sizeof(*line));
	if (!line)
		return fail("out of memory");

	for (int c = 0; c < layout->nb_components; c++)
		copy_channel(frame, layout, c, source->wants_indices, line,
			     tensor);
	free(line);
	return indexed && !source->wants_indices ?
		       look_up_colours(frame, tensor) :
		       0;
}

int still_decode(struct still *still, const struct source *source,
		 struct tensor *tensor)
{
	AVCodecContext *codec;
	const AVCodec *kind;
	AVPacket *packet;
	AVFrame *frame;
	int err;

	if (ffmpeg_load())
		return FAILED;
	kind = ff.avcodec_find_decoder_by_name(still->codec);
	if (!kind)
		return fail("unsupported: %s needs FFmpeg's decoder %s",
			    still->name, still->codec);

	codec = ff.avcodec_alloc_context3(kind);
	packet = ff.av_packet_alloc();
	frame = ff.av_frame_alloc();
	if (codec && packet && frame)
		err = run_codec(still, source->limits, codec, packet, frame) ?:
			      copy_frame(still, source, frame, tensor);
	else
		err = fail("out of memory");
	ff.av_frame_free(&frame);
	ff.av_packet_free(&packet);
	ff.avcodec_free_context(&codec);
	return err;
}
