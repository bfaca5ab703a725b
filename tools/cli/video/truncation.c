// SPDX-License-Identifier: MIT
/* Several of FFmpeg's demuxers take the end of a cut file for the end of the video. */
#include <inttypes.h>

#include <libavutil/intreadwrite.h>

#include "common/failure.h"
#include "decoder.h"

/* "RIFF", and the size of what follows. */
#define RIFF_HEADER 8
#define RIFF_SIZE_AT 4

/* MP4 and AVI list their frames. */
static uint64_t missing_from_index(const struct decoder *decoder)
{
	uint64_t listed = 0, read = decoder->progress.packets;
	const AVIndexEntry *entry;

	for (int i = 0;
	     (entry = ff.avformat_index_get_entry(decoder->stream, i)); i++)
		listed += entry->size > 0;
	return listed > read ? listed - read : 0;
}

/*
 * An AVI's time stamps count its chunks. Empty ones repeat a frame and are not
 * passed on, so a file that has any may also end with some.
 */
static uint64_t missing_from_avi_header(const struct decoder *decoder)
{
	const struct progress *progress = &decoder->progress;
	int64_t steps = decoder->stream->nb_frames - progress->time;

	return steps > FFMAX(progress->longest_step, 1) ? steps - 1 : 0;
}

static bool avi_is_cut(const struct decoder *decoder, uint64_t *missing)
{
	const struct progress *progress = &decoder->progress;
	uint32_t size = AV_RL32(progress->head + RIFF_SIZE_AT);
	uint64_t end = (uint64_t)size + RIFF_HEADER;

	*missing = missing_from_index(decoder);

	/* A writer that could not seek has left the sizes open. */
	if (!size || size == UINT32_MAX)
		return *missing;

	/* The index is whole only in a file that ends with its first RIFF chunk. */
	if (!*missing && (progress->bytes != end || !decoder->io->seekable))
		*missing = missing_from_avi_header(decoder);
	return *missing || progress->bytes < end;
}

static bool transport_stream_is_cut(const struct decoder *decoder)
{
	const struct progress *progress = &decoder->progress;
	int64_t size;

	return !ff.av_opt_get_int(decoder->container, "ts_packetsize",
				  AV_OPT_SEARCH_CHILDREN, &size) &&
	       size > 0 && (progress->bytes - progress->position) % size;
}

static bool is_cut(const struct decoder *decoder, uint64_t *missing)
{
	const struct progress *progress = &decoder->progress;

	if (decoder_uses(decoder, "yuv4mpegpipe"))
		return progress->bytes > (uint64_t)progress->end;
	if (decoder_uses(decoder, "mpegts"))
		return transport_stream_is_cut(decoder);
	if (decoder_uses(decoder, "avi"))
		return avi_is_cut(decoder, missing);
	if (decoder_uses(decoder, "mov"))
		*missing = missing_from_index(decoder);
	return *missing;
}

int decoder_check_end(struct decoder *decoder)
{
	uint64_t missing = 0;

	if (!is_cut(decoder, &missing))
		return 0;

	decoder->damaged = true;
	decoder->expected += missing;
	if (!missing)
		return fail("truncated: the %s ends too early", decoder->name);
	return fail("truncated: the %s lacks %" PRIu64 " of its frames",
		    decoder->name, missing);
}
