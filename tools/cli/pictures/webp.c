// SPDX-License-Identifier: MIT
/* WebP, through libwebp, which wants the whole file in memory. */
#include <endian.h>
#include <stdlib.h>
#include <sys/param.h>

#include <webp/decode.h>
#include <webp/demux.h>

#include "common/failure.h"
#include "files/format.h"

#define UNDECODABLE "bad WebP: its pixels cannot be decoded"

struct riff_header {
	char magic[4];
	/* Of all that follows this member. */
	uint32_t size;
	char kind[4];
};

/* @animation is NULL for a still picture. */
struct reader {
	struct bytes file;
	WebPBitstreamFeatures features;
	uint32_t orientation;
	WebPAnimDecoder *animation;
};

static int read_file(FILE *file, struct bytes *bytes)
{
	struct riff_header header;

	if (read_exactly(file, &header, sizeof(header), "its header"))
		return FAILED;
	if (memcmp(header.kind, "WEBP", sizeof(header.kind)) != 0 ||
	    le32toh(header.size) <= sizeof(header.kind))
		return fail("not in the WebP format");
	if (bytes_add(bytes, &header, sizeof(header)))
		return FAILED;
	return bytes_read(bytes, file,
			  le32toh(header.size) - sizeof(header.kind),
			  "a chunk");
}

static int find_orientation(const WebPData *data, uint32_t *orientation)
{
	WebPDemuxer *demuxer = WebPDemux(data);
	WebPChunkIterator found;
	int err = 0;

	if (demuxer && WebPDemuxGetChunk(demuxer, "EXIF", 1, &found)) {
		err = exif_number(found.chunk.bytes, found.chunk.size,
				  TAG_ORIENTATION, orientation);
		WebPDemuxReleaseChunkIterator(&found);
	}
	if (demuxer && !*orientation &&
	    WebPDemuxGetChunk(demuxer, "XMP ", 1, &found)) {
		*orientation =
			xmp_orientation(found.chunk.bytes, found.chunk.size);
		WebPDemuxReleaseChunkIterator(&found);
	}
	WebPDemuxDelete(demuxer);
	return err;
}

/* Frames are put together in RGBA, whether or not the file has alpha. */
static struct shape shape_of_file(const WebPBitstreamFeatures *features)
{
	return shape_of_image(features->width, features->height,
			      features->has_alpha || features->has_animation ?
				      RGBA_CHANNELS :
				      RGB_CHANNELS,
			      TINYCV_TYPE_U8);
}

static int next_webp(struct source *source, struct tensor *tensor)
{
	const struct reader *reader = source->state;
	struct tensor canvas = { .shape = shape_of_file(&reader->features) };
	int time;

	if (!reader->animation ||
	    !WebPAnimDecoderHasMoreFrames(reader->animation))
		return 0;
	if (!WebPAnimDecoderGetNext(reader->animation, &canvas.data, &time))
		return fail(UNDECODABLE);
	if (tensor_copy(tensor, &canvas))
		return FAILED;
	if (!reader->features.has_alpha)
		tensor_keep_channels(tensor, RGB_CHANNELS);
	return turn_upright(tensor, reader->orientation) ?: 1;
}

static int decode_still(const struct reader *reader, struct tensor *tensor)
{
	const struct shape *shape = &tensor->shape;

	if (tensor_reserve(tensor, shape_bytes(shape)))
		return FAILED;
	if (!(reader->features.has_alpha ?
		      WebPDecodeRGBAInto :
		      WebPDecodeRGBInto)(reader->file.data, reader->file.size,
					 tensor->data, shape_bytes(shape),
					 shape_row_bytes(shape)))
		return fail(UNDECODABLE);
	return turn_upright(tensor, reader->orientation);
}

static int read_webp(struct source *source, struct tensor *tensor)
{
	struct reader *reader = calloc(1, sizeof(*reader));
	WebPData data;
	int got;

	if (!reader)
		return fail("out of memory");
	source->state = reader;
	if (read_file(source->file, &reader->file))
		return FAILED;

	data = (WebPData){ reader->file.data, reader->file.size };
	if (WebPGetFeatures(data.bytes, data.size, &reader->features))
		return fail("bad WebP: its header is damaged");
	tensor->shape = shape_of_file(&reader->features);
	if (shape_check(&tensor->shape, source->limits) ||
	    find_orientation(&data, &reader->orientation))
		return FAILED;
	if (!reader->features.has_animation)
		return decode_still(reader, tensor);

	reader->animation = WebPAnimDecoderNew(&data, NULL);
	got = next_webp(source, tensor);
	return got ? MIN(got, 0) : fail("bad WebP: its animation is damaged");
}

static void close_webp(struct source *source)
{
	struct reader *reader = source->state;

	WebPAnimDecoderDelete(reader->animation);
	free(reader->file.data);
	free(reader);
}

const struct format webp_format = {
	.first_byte = 'R',
	.read = read_webp,
	.next = next_webp,
	.close = close_webp,
};
