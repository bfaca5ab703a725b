// SPDX-License-Identifier: MIT
/* From packets to frames. */
#include "common/failure.h"
#include "decoder.h"

#define MAX_CODEC_NAME 32

/* A frame's own header may claim another size than the container does. */
static int on_get_buffer(AVCodecContext *codec, AVFrame *frame, int flags)
{
	struct decoder *decoder = codec->opaque;

	if (decoder_check_size(decoder, codec->width, codec->height)) {
		decoder->too_large = true;
		return AVERROR(EINVAL);
	}
	return ff.avcodec_default_get_buffer2(codec, frame, flags);
}

static const AVCodec *find_codec(const char *names, enum AVCodecID id)
{
	char name[MAX_CODEC_NAME];
	int length;

	for (; sscanf(names, "%31s%n", name, &length) == 1; names += length) {
		const AVCodec *codec = ff.avcodec_find_decoder_by_name(name);

		if (codec && codec->id == id)
			return codec;
	}
	return NULL;
}

static int open_codec(struct decoder *decoder)
{
	const AVCodecParameters *header = decoder->stream->codecpar;
	const AVCodec *kind = find_codec(decoder->codecs, header->codec_id);
	int64_t side = decoder->limits->size;
	AVCodecContext *codec;
	int err;

	if (!kind)
		return fail("unsupported codec %s",
			    ff.avcodec_get_name(header->codec_id));
	codec = ff.avcodec_alloc_context3(kind);
	decoder->codec = codec;
	if (!codec || ff.avcodec_parameters_to_context(codec, header) < 0)
		return fail("out of memory");

	codec->opaque = decoder;
	codec->get_buffer2 = on_get_buffer;
	codec->max_pixels = FFMIN(side * side, INT_MAX);
	codec->err_recognition = AV_EF_EXPLODE | AV_EF_CRCCHECK;
	/* Crop exactly, and pass bad frames on as such instead of dropping them. */
	codec->flags |= AV_CODEC_FLAG_UNALIGNED | AV_CODEC_FLAG_OUTPUT_CORRUPT;
	/* Otherwise it guesses how far frames are reordered, and may drop some. */
	if (kind->id == AV_CODEC_ID_H264)
		codec->strict_std_compliance = FF_COMPLIANCE_STRICT;

	err = ff.avcodec_open2(codec, kind, NULL);
	return err < 0 ? decoder_explain(decoder, err) : 0;
}

bool decoder_skips(struct decoder *decoder)
{
	bool skips = decoder->skip_broken && decoder->damaged;

	decoder->damaged &= !skips;
	decoder->skipped |= skips;
	return skips;
}

uint64_t decoder_count_skipped(const struct decoder *decoder, uint64_t given)
{
	if (!decoder->skipped)
		return 0;
	return decoder->expected > given ? decoder->expected - given : 1;
}

/*
 * After damage, whether the packet depends on lost frames. Those before the next
 * key frame do, and so do those that follow it but are shown before it.
 */
static bool needs_lost_frames(struct decoder *decoder)
{
	const AVPacket *packet = decoder->packet;

	if (decoder->wants_key) {
		decoder->wants_key = !(packet->flags & AV_PKT_FLAG_KEY);
		decoder->key_time = packet->pts;
		decoder->leading = true;
		return decoder->wants_key;
	}
	decoder->leading &= packet->pts != AV_NOPTS_VALUE &&
			    packet->pts < decoder->key_time;
	return decoder->leading;
}

static void restart(struct decoder *decoder)
{
	ff.avcodec_flush_buffers(decoder->codec);
	decoder->resumes = false;
	decoder->wants_key = true;
}

/*
 * Some codecs only log damage, and make the pixels up. JPEG's logs errors for the
 * private markers of sound webcams.
 */
static int check_call(struct decoder *decoder, int err)
{
	if (decoder->too_large)
		return FAILED;
	if (err < 0 && err != AVERROR(EAGAIN) && err != AVERROR_EOF)
		return decoder_explain(decoder, err);
	if (ffmpeg_has_error() && decoder->codec->codec_id != AV_CODEC_ID_MJPEG)
		return decoder_explain(decoder, AVERROR_INVALIDDATA);
	return 0;
}

static int feed(struct decoder *decoder)
{
	int got;

	do {
		got = decoder_read(decoder);
	} while (got > 0 && needs_lost_frames(decoder));

	/* The frames that the codec holds are sound, so it is drained first. */
	decoder->resumes = got < 0;
	if (got < 0 && !decoder_skips(decoder))
		return got;

	ffmpeg_take_error();
	return check_call(decoder,
			  ff.avcodec_send_packet(decoder->codec,
						 got > 0 ? decoder->packet :
							   NULL));
}

/* Returns 1 for a frame, 0 to be called again, or a failure. */
static int step(struct decoder *decoder, bool *ended)
{
	const AVFrame *frame = decoder->frame;
	int err;

	ffmpeg_take_error();
	err = ff.avcodec_receive_frame(decoder->codec, decoder->frame);
	if (check_call(decoder, err))
		return FAILED;
	if (err == AVERROR(EAGAIN))
		return feed(decoder);
	if (err == AVERROR_EOF) {
		*ended = !decoder->resumes;
		if (!*ended)
			restart(decoder);
		return 0;
	}

	if (frame->decode_error_flags || frame->flags & AV_FRAME_FLAG_CORRUPT) {
		decoder->damaged = true;
		return fail("bad %s: damaged, or it needs a missing frame",
			    decoder->name);
	}
	return decoder_check_size(decoder, frame->width, frame->height) ?: 1;
}

int decoder_next(struct decoder *decoder)
{
	bool ended = false;
	int got = 0;

	if (!decoder->codec && open_codec(decoder))
		return FAILED;

	while (!got && !ended) {
		got = step(decoder, &ended);
		if (got < 0 && decoder_skips(decoder)) {
			restart(decoder);
			got = 0;
		}
	}
	return got;
}

void decoder_close(struct decoder *decoder)
{
	if (!decoder->io)
		return;
	ff.avcodec_free_context(&decoder->codec);
	ff.av_frame_free(&decoder->frame);
	ff.av_packet_free(&decoder->packet);
	ff.avformat_close_input(&decoder->container);
	ff.av_free(decoder->io->buffer);
	ff.avio_context_free(&decoder->io);
}
