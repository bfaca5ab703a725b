// SPDX-License-Identifier: MIT
/* WebP, through libwebp, which wants the whole file in memory. */
#include <endian.h>
#include <stdlib.h>
#include <sys/param.h>

#include <webp/decode.h>
#include <webp/demux.h>

#include "failure.h"
#include "format.h"

struct riff_header {
	char magic[4];
	/* Of all that follows this member. */
	uint32_t size;
	char kind[4];
};

/* Memory doubles as bytes arrive, so the header's claim alone takes none. */
static int read_file(FILE *file, uint8_t **bytes, size_t *size)
{
	struct riff_header header;
	uint64_t whole;

	if (read_exactly(file, &header, sizeof(header), "its header"))
		return FAILED;
	whole = (uint64_t)le32toh(header.size) +
		offsetof(struct riff_header, kind);
	if (memcmp(header.kind, "WEBP", sizeof(header.kind)) != 0 ||
	    whole <= sizeof(header))
		return fail("not in the WebP format");

	for (*size = sizeof(header); *size < whole;) {
		size_t step = MIN(whole - *size, *size);
		uint8_t *larger = realloc(*bytes, *size + step);

		if (!larger)
			return fail("out of memory for the file");
		*bytes = larger;
		memcpy(larger, &header, sizeof(header));
		if (read_exactly(file, larger + *size, step, "a chunk"))
			return FAILED;
		*size += step;
	}
	return 0;
}

static int decode(const WebPData *data, const struct tinycv_limits *limits,
		  struct tensor *tensor)
{
	const struct shape *shape = &tensor->shape;
	WebPBitstreamFeatures features;

	if (WebPGetFeatures(data->bytes, data->size, &features))
		return fail("bad WebP: its header is damaged");
	if (features.has_animation)
		return fail("unsupported: an animated WebP");

	tensor->shape = shape_of_image(features.width, features.height,
				       features.has_alpha ? RGBA_CHANNELS :
							    RGB_CHANNELS,
				       TINYCV_TYPE_U8);
	if (shape_check(shape, limits) ||
	    tensor_reserve(tensor, shape_bytes(shape)))
		return FAILED;

	if (!(features.has_alpha ? WebPDecodeRGBAInto :
				   WebPDecodeRGBInto)(data->bytes, data->size,
						      tensor->data,
						      shape_bytes(shape),
						      shape_row_bytes(shape)))
		return fail("bad WebP: its pixels cannot be decoded");
	return 0;
}

static int apply_orientation(const WebPData *data, struct tensor *tensor)
{
	WebPDemuxer *demuxer = WebPDemux(data);
	WebPChunkIterator exif;
	int err = 0;

	if (demuxer && WebPDemuxGetChunk(demuxer, "EXIF", 1, &exif)) {
		err = exif_apply(exif.chunk.bytes, exif.chunk.size, tensor);
		WebPDemuxReleaseChunkIterator(&exif);
	}
	WebPDemuxDelete(demuxer);
	return err;
}

static int read_webp(struct source *source, struct tensor *tensor)
{
	uint8_t *bytes = NULL;
	WebPData data = {};
	int err = read_file(source->file, &bytes, &data.size);

	data.bytes = bytes;
	if (!err)
		err = decode(&data, source->limits, tensor) ?:
			      apply_orientation(&data, tensor);
	free(bytes);
	return err;
}

const struct format webp_format = {
	.read = read_webp,
};
