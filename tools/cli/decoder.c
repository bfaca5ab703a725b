// SPDX-License-Identifier: MIT
#include <fcntl.h>

#include "decoder.h"
#include "failure.h"

#define IO_BUFFER_BYTES 32768
#define MAX_CODEC_NAME 32

/*
 * Waits for one byte, and takes whatever else has arrived. fread() alone would
 * hold a camera's frame back until the next one filled the buffer.
 */
static size_t read_available(FILE *file, uint8_t *to, size_t size)
{
	int fd = fileno(file), flags = fcntl(fd, F_GETFL);
	size_t got;

	if (at_end(file) || ferror(file))
		return 0;
	fcntl(fd, F_SETFL, flags | O_NONBLOCK);
	got = fread(to, 1, size, file);
	if (ferror(file) && errno == EAGAIN)
		clearerr(file);
	fcntl(fd, F_SETFL, flags);
	return got;
}

static int on_read(void *opaque, uint8_t *to, int size)
{
	struct decoder *decoder = opaque;
	FILE *file = decoder->file;
	size_t got = decoder->io->seekable ? fread(to, 1, size, file) :
					     read_available(file, to, size);

	if (got)
		return got;
	return ferror(file) ? AVERROR(errno) : AVERROR_EOF;
}

static int64_t on_seek(void *opaque, int64_t offset, int whence)
{
	struct decoder *decoder = opaque;
	FILE *file = decoder->file;

	if (!decoder->io->seekable)
		return AVERROR(ESPIPE);
	if (whence == AVSEEK_SIZE)
		return ftello(file) + bytes_left(file) - decoder->start;
	if (whence != SEEK_SET || offset < 0 ||
	    offset > INT64_MAX - decoder->start ||
	    fseeko(file, decoder->start + offset, SEEK_SET))
		return AVERROR(EINVAL);
	return offset;
}

static int refuse_to_open(AVFormatContext *container, AVIOContext **io,
			  const char *url, int flags, AVDictionary **options)
{
	return AVERROR(EPERM);
}

static int check_size(struct decoder *decoder, int width, int height)
{
	struct shape shape =
		shape_of_image(width, height, RGB_CHANNELS, TINYCV_TYPE_U8);

	decoder->too_large = shape_check(&shape, decoder->limits);
	return decoder->too_large ? FAILED : 0;
}

/* A frame's own header may claim another size than the container does. */
static int on_get_buffer(AVCodecContext *codec, AVFrame *frame, int flags)
{
	if (check_size(codec->opaque, codec->width, codec->height))
		return AVERROR(EINVAL);
	return ff.avcodec_default_get_buffer2(codec, frame, flags);
}

/* Records FFmpeg's failure @err, in the words of its log if there are any. */
static int explain(struct decoder *decoder, int err)
{
	const char *logged = ffmpeg_take_error();
	char text[AV_ERROR_MAX_STRING_SIZE];

	if (decoder->too_large)
		return FAILED;
	ff.av_strerror(ferror(decoder->file) ? decoder->io->error : err, text,
		       sizeof(text));
	if (ferror(decoder->file) || err == AVERROR(ENOMEM))
		return fail("%s", text);
	return fail("bad %s: %s", decoder->name, logged ?: text);
}

static int open_io(struct decoder *decoder)
{
	uint8_t *buffer = ff.av_malloc(IO_BUFFER_BYTES);

	if (buffer)
		decoder->io = ff.avio_alloc_context(buffer, IO_BUFFER_BYTES, 0,
						    decoder, on_read, NULL,
						    on_seek);
	if (!decoder->io) {
		ff.av_free(buffer);
		return fail("out of memory");
	}
	if (bytes_left(decoder->file) == UINT64_MAX)
		decoder->io->seekable = 0;
	else
		decoder->start = ftello(decoder->file);
	return 0;
}

static int choose_stream(struct decoder *decoder)
{
	const AVFormatContext *container = decoder->container;

	for (unsigned int i = 0; i < container->nb_streams; i++) {
		AVStream *stream = container->streams[i];

		if (!decoder->stream &&
		    stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
		    !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC))
			decoder->stream = stream;
		else
			stream->discard = AVDISCARD_ALL;
	}
	return decoder->stream ? 0 : fail("it holds no video");
}

/*
 * avformat_find_stream_info() is not called: it decodes frames before their
 * size can be checked, and holds a live stream back.
 */
int decoder_open(struct decoder *decoder, const char *demuxer)
{
	const AVCodecParameters *header;
	const AVInputFormat *format;
	int err;

	if (ffmpeg_load() || open_io(decoder))
		return FAILED;
	format = ff.av_find_input_format(demuxer);
	if (!format)
		return fail("unsupported: this FFmpeg was built without %s",
			    decoder->name);

	decoder->packet = ff.av_packet_alloc();
	decoder->frame = ff.av_frame_alloc();
	decoder->container = ff.avformat_alloc_context();
	if (!decoder->packet || !decoder->frame || !decoder->container)
		return fail("out of memory");
	decoder->container->pb = decoder->io;
	decoder->container->flags |= AVFMT_FLAG_CUSTOM_IO;
	decoder->container->io_open = refuse_to_open;

	/* FFmpeg never sees the file's name, which it would take for a URL. */
	ffmpeg_take_error();
	err = ff.avformat_open_input(&decoder->container, "", format, NULL);
	if (err < 0)
		return explain(decoder, err);
	ffmpeg_take_error();

	/* Demuxers such as ppm_pipe would read the whole file as one packet. */
	ff.av_opt_set(decoder->container, "frame_size",
		      AV_STRINGIFY(IO_BUFFER_BYTES), AV_OPT_SEARCH_CHILDREN);
	if (choose_stream(decoder))
		return FAILED;

	header = decoder->stream->codecpar;
	return header->width || header->height ?
		       check_size(decoder, header->width, header->height) :
		       0;
}

int decoder_read(struct decoder *decoder)
{
	AVPacket *packet = decoder->packet;
	int err;

	do {
		ff.av_packet_unref(packet);
		err = ff.av_read_frame(decoder->container, packet);
	} while (!err && packet->stream_index != decoder->stream->index);

	if (err == AVERROR_EOF && !ferror(decoder->file))
		return 0;
	if (err < 0)
		return explain(decoder, err);
	if (packet->flags & AV_PKT_FLAG_CORRUPT)
		return fail("truncated: a frame is incomplete");
	return 1;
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
		return fail("unsupported codec: %s",
			    ff.avcodec_get_name(header->codec_id));
	codec = ff.avcodec_alloc_context3(kind);
	decoder->codec = codec;
	if (!codec || ff.avcodec_parameters_to_context(codec, header) < 0)
		return fail("out of memory");

	codec->opaque = decoder;
	codec->get_buffer2 = on_get_buffer;
	codec->max_pixels = FFMIN(side * side, INT_MAX);
	codec->err_recognition = AV_EF_EXPLODE | AV_EF_CRCCHECK;
	err = ff.avcodec_open2(codec, kind, NULL);
	return err < 0 ? explain(decoder, err) : 0;
}

int decoder_next(struct decoder *decoder)
{
	const AVFrame *frame = decoder->frame;
	int err;

	if (!decoder->codec && open_codec(decoder))
		return FAILED;

	for (;;) {
		int got;

		err = ff.avcodec_receive_frame(decoder->codec, decoder->frame);
		if (err != AVERROR(EAGAIN))
			break;
		got = decoder_read(decoder);
		if (got < 0)
			return got;
		err = ff.avcodec_send_packet(decoder->codec,
					     got ? decoder->packet : NULL);
		if (err < 0)
			return explain(decoder, err);
	}

	if (err == AVERROR_EOF)
		return 0;
	if (err < 0)
		return explain(decoder, err);
	if (frame->decode_error_flags || frame->flags & AV_FRAME_FLAG_CORRUPT)
		return explain(decoder, AVERROR_INVALIDDATA);
	return check_size(decoder, frame->width, frame->height) ?: 1;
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
