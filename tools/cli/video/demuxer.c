// SPDX-License-Identifier: MIT
/* From a file or pipe to packets. */
#include <fcntl.h>

#include "common/failure.h"
#include "decoder.h"

#define IO_BUFFER_BYTES 32768
#define INDEX_ADVICE "name the file, or write it with -movflags faststart"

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

static size_t read_prefix(struct decoder *decoder, uint8_t *to, size_t size)
{
	size_t got = strnlen(decoder->prefix, size);

	memcpy(to, decoder->prefix, got);
	decoder->prefix += got;
	return got;
}

static int on_read(void *opaque, uint8_t *to, int size)
{
	struct decoder *decoder = opaque;
	struct progress *progress = &decoder->progress;
	uint64_t position = decoder->io->pos;
	FILE *file = decoder->file;
	size_t got;

	if (decoder->prefix && *decoder->prefix)
		got = read_prefix(decoder, to, size);
	else if (decoder->io->seekable)
		got = fread(to, 1, size, file);
	else
		got = read_available(file, to, size);
	if (!got)
		return ferror(file) ? AVERROR(errno) : AVERROR_EOF;

	if (position < sizeof(progress->head))
		memcpy(progress->head + position, to,
		       FFMIN(got, sizeof(progress->head) - position));
	if (!decoder->io->seekable)
		progress->bytes += got;
	return got;
}

static int64_t on_seek(void *opaque, int64_t offset, int whence)
{
	struct decoder *decoder = opaque;

	if (!decoder->io->seekable) {
		decoder->sought_in_pipe |= whence == SEEK_SET;
		return AVERROR(ESPIPE);
	}
	if (whence == AVSEEK_SIZE)
		return decoder->progress.bytes;
	if (whence != SEEK_SET || offset < 0 ||
	    offset > INT64_MAX - decoder->start ||
	    fseeko(decoder->file, decoder->start + offset, SEEK_SET))
		return AVERROR(EINVAL);
	return offset;
}

static int refuse_to_open(AVFormatContext *container, AVIOContext **io,
			  const char *url, int flags, AVDictionary **options)
{
	return AVERROR(EPERM);
}

int decoder_explain(struct decoder *decoder, int err)
{
	const char *logged = ffmpeg_take_error();
	char text[AV_ERROR_MAX_STRING_SIZE];

	decoder->damaged = false;
	ff.av_strerror(ferror(decoder->file) ? decoder->io->error : err, text,
		       sizeof(text));
	if (ferror(decoder->file) || err == AVERROR(ENOMEM))
		return fail("%s", text);
	if (decoder->sought_in_pipe && decoder->container &&
	    decoder_uses(decoder, "mov"))
		return fail("a pipe cannot go back to an MP4's frames: %s",
			    INDEX_ADVICE);

	decoder->damaged = true;
	if (err == AVERROR_EOF)
		return fail("truncated: the %s ends too early", decoder->name);
	return fail("bad %s: %s", decoder->name, logged ?: text);
}

int decoder_check_size(const struct decoder *decoder, int width, int height)
{
	struct shape shape =
		shape_of_image(width, height, RGB_CHANNELS, TINYCV_TYPE_U8);

	return shape_check(&shape, decoder->limits);
}

static int open_io(struct decoder *decoder)
{
	uint64_t bytes = bytes_left(decoder->file);
	uint8_t *buffer;

	if (decoder->io)
		return 0;
	if (ffmpeg_load())
		return FAILED;

	buffer = ff.av_malloc(IO_BUFFER_BYTES);
	if (buffer)
		decoder->io = ff.avio_alloc_context(buffer, IO_BUFFER_BYTES, 0,
						    decoder, on_read, NULL,
						    on_seek);
	if (!decoder->io) {
		ff.av_free(buffer);
		return fail("out of memory");
	}

	if (bytes == UINT64_MAX || decoder->prefix) {
		decoder->io->seekable = 0;
	} else {
		decoder->start = ftello(decoder->file);
		decoder->progress.bytes = bytes;
	}
	return 0;
}

/* FFmpeg never sees the file's name, which it would take for a URL. */
int decoder_probe(struct decoder *decoder, const char **demuxer)
{
	const AVInputFormat *format = NULL;
	int err = open_io(decoder);

	if (err)
		return err;
	err = ff.av_probe_input_buffer2(decoder->io, &format, "", NULL, 0, 0);
	*demuxer = err > 0 ? format->name : NULL;
	return err < 0 && err != AVERROR_INVALIDDATA ?
		       decoder_explain(decoder, err) :
		       0;
}

/* Cover art may be an attachment, or a track that holds a JPEG or a PNG. */
static int rank_stream(const AVStream *stream)
{
	enum AVCodecID id = stream->codecpar->codec_id;
	int rank = id == AV_CODEC_ID_MJPEG || id == AV_CODEC_ID_PNG ? 1 : 3;

	if (stream->codecpar->codec_type != AVMEDIA_TYPE_VIDEO ||
	    stream->disposition & AV_DISPOSITION_ATTACHED_PIC)
		return 0;
	return rank + !!(stream->disposition & AV_DISPOSITION_DEFAULT);
}

static int choose_stream(struct decoder *decoder)
{
	const AVFormatContext *container = decoder->container;
	int best = 0;

	for (unsigned int i = 0; i < container->nb_streams; i++) {
		AVStream *stream = container->streams[i];

		stream->discard = AVDISCARD_ALL;
		if (rank_stream(stream) > best) {
			best = rank_stream(stream);
			decoder->stream = stream;
		}
	}
	if (!decoder->stream)
		return fail("the %s holds no video", decoder->name);
	decoder->stream->discard = AVDISCARD_DEFAULT;
	return 0;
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

	if (open_io(decoder))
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

	/* Unlike io_open, these lists also bind a demuxer that another one starts. */
	if (ff.av_opt_set(decoder->container, "format_whitelist", demuxer, 0) ||
	    ff.av_opt_set(decoder->container, "protocol_whitelist", "none", 0))
		return fail("out of memory");

	ffmpeg_take_error();
	err = ff.avformat_open_input(&decoder->container, "", format, NULL);
	if (err < 0)
		return decoder_explain(decoder, err);
	if (choose_stream(decoder))
		return FAILED;

	decoder->progress.end = ff.avio_seek(decoder->io, 0, SEEK_CUR);
	header = decoder->stream->codecpar;
	if (!header->width && !header->height)
		return 0;
	return decoder_check_size(decoder, header->width, header->height);
}

static void count_packet(struct decoder *decoder)
{
	struct progress *progress = &decoder->progress;
	const AVPacket *packet = decoder->packet;

	if (packet->pos >= 0)
		progress->position = packet->pos;
	if (packet->dts >= 0) {
		progress->longest_step = FFMAX(progress->longest_step,
					       packet->dts - progress->time);
		progress->time = packet->dts;
	}
	progress->end = ff.avio_seek(decoder->io, 0, SEEK_CUR);
	progress->packets++;

	/* An edit list may hide frames that only serve to decode others. */
	decoder->expected += !(packet->flags & AV_PKT_FLAG_DISCARD);
	decoder->lost_sync = false;
}

/* A run of failures counts as one frame, since nothing tells how many it hid. */
static int lose_sync(struct decoder *decoder, int err, bool stuck)
{
	uint64_t expected = decoder->expected;

	/* An index tells better what is missing. */
	decoder_explain(decoder, err);
	if (stuck && decoder->damaged)
		decoder_check_end(decoder);

	if (decoder->expected == expected)
		decoder->expected += !decoder->lost_sync;
	decoder->lost_sync = true;
	decoder->ended = stuck;
	return FAILED;
}

int decoder_read(struct decoder *decoder)
{
	int64_t from = ff.avio_seek(decoder->io, 0, SEEK_CUR);
	AVPacket *packet = decoder->packet;
	int err;

	if (decoder->repeat) {
		decoder->repeat = false;
		return 1;
	}
	if (decoder->ended)
		return 0;

	ffmpeg_take_error();
	do {
		ff.av_packet_unref(packet);
		err = ff.av_read_frame(decoder->container, packet);
	} while (!err && packet->stream_index != decoder->stream->index);

	if (err == AVERROR_EOF && !ferror(decoder->file) &&
	    !ffmpeg_has_error()) {
		decoder->ended = true;
		return decoder_check_end(decoder);
	}
	if (err < 0)
		return lose_sync(decoder, err,
				 err == AVERROR_EOF ||
					 from == ff.avio_seek(decoder->io, 0,
							      SEEK_CUR));

	/* Matroska's demuxer passes over damage to the next whole cluster. */
	if (ffmpeg_has_error() && decoder_uses(decoder, "matroska")) {
		err = lose_sync(decoder, AVERROR_INVALIDDATA, false);
		decoder->repeat = true;
	}
	count_packet(decoder);
	if (packet->flags & AV_PKT_FLAG_CORRUPT) {
		decoder->damaged = true;
		decoder->repeat = false;
		return fail("truncated: a part of the frame is missing");
	}
	return err ?: 1;
}
