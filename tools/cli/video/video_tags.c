// SPDX-License-Identifier: MIT
#include <math.h>

#include "common/failure.h"
#include "video_tags.h"

#define FLIP_BOTH (TINYCV_ORIENT_FLIP_H | TINYCV_ORIENT_FLIP_V)
#define DISPLAY_MATRIX_BYTES (9 * sizeof(int32_t))
/* A display matrix within about half a degree of a right angle counts as one. */
#define SKEW_TOLERANCE 0.01

static enum family family_of(const AVPixFmtDescriptor *format)
{
	if (format->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL |
			     AV_PIX_FMT_FLAG_BITSTREAM))
		return FAMILY_RGB;
	return format->nb_components < RGB_CHANNELS ? FAMILY_GRAY : FAMILY_YUV;
}

/* YUV that is tagged as RGB comes from writers that leave the field at zero. */
static bool names_matrix(enum AVColorSpace space)
{
	return space != AVCOL_SPC_UNSPECIFIED && space != AVCOL_SPC_RESERVED &&
	       space != AVCOL_SPC_RGB;
}

static bool is_bt601(enum AVColorSpace space)
{
	return space == AVCOL_SPC_BT470BG || space == AVCOL_SPC_SMPTE170M;
}

bool overrides_jpeg_colours(const AVStream *stream)
{
	const AVCodecParameters *header = stream->codecpar;

	return header->color_range == AVCOL_RANGE_MPEG ||
	       (names_matrix(header->color_space) &&
		!is_bt601(header->color_space));
}

/* A JPEG has no such tags: what FFmpeg gives its frames is a default. */
static bool container_decides(const struct decoder *decoder)
{
	return decoder->stream->codecpar->codec_id == AV_CODEC_ID_MJPEG;
}

static int read_matrix(const struct decoder *decoder, const struct value *given,
		       struct meaning *meaning)
{
	enum AVColorSpace outer = decoder->stream->codecpar->color_space;
	enum AVColorSpace space = decoder->frame->colorspace;
	struct tags *tags = &meaning->tags;

	if (given->given)
		space = given->number == TINYCV_MATRIX_BT709 ?
				AVCOL_SPC_BT709 :
				AVCOL_SPC_BT470BG;
	else if (names_matrix(outer) &&
		 (!names_matrix(space) || container_decides(decoder)))
		space = outer;

	tags->assumes_matrix = !names_matrix(space);
	if (tags->assumes_matrix || is_bt601(space)) {
		meaning->matrix = AVCOL_SPC_BT470BG;
		tags->matrix = choice_name("matrix", TINYCV_MATRIX_BT601);
		return 0;
	}

	meaning->matrix = space;
	tags->matrix = ff.av_color_space_name(space) ?: "unknown";
	tags->foreign_matrix = space != AVCOL_SPC_BT709;
	if (space == AVCOL_SPC_BT709 || space == AVCOL_SPC_BT2020_NCL ||
	    space == AVCOL_SPC_SMPTE240M || space == AVCOL_SPC_FCC)
		return 0;
	return fail("unsupported matrix %s; if the tag is wrong, give --matrix",
		    tags->matrix);
}

static void read_range(const struct decoder *decoder, const struct value *given,
		       struct meaning *meaning)
{
	enum AVColorRange outer = decoder->stream->codecpar->color_range;
	enum AVColorRange range = decoder->frame->color_range;
	struct tags *tags = &meaning->tags;

	if (outer && (!range || container_decides(decoder)))
		range = outer;
	tags->assumes_range = !given->given && !range;

	if (given->given)
		meaning->range = given->number;
	else if (range ? range == AVCOL_RANGE_JPEG :
			 meaning->family == FAMILY_GRAY)
		meaning->range = TINYCV_RANGE_FULL;
	tags->range = choice_name("range", meaning->range);
}

static int read_colours(const struct decoder *decoder,
			const struct request *request, struct meaning *meaning)
{
	enum AVColorTransferCharacteristic transfer = decoder->frame->color_trc;
	const struct value *options = request->options;
	bool stated = options[OPT_MATRIX].given || options[OPT_RANGE].given;

	if (transfer == AVCOL_TRC_SMPTE2084)
		meaning->tags.transfer = "pq";
	if (transfer == AVCOL_TRC_ARIB_STD_B67)
		meaning->tags.transfer = "hlg";

	if (meaning->family == FAMILY_RGB)
		return stated && !writes_yuv(request) ? misuse(YUV_ONLY) : 0;
	read_range(decoder, &options[OPT_RANGE], meaning);
	return meaning->family == FAMILY_YUV ?
		       read_matrix(decoder, &options[OPT_MATRIX], meaning) :
		       0;
}

static struct size read_aspect(const struct decoder *decoder,
			       const struct value *given)
{
	AVRational ratio = ff.av_guess_sample_aspect_ratio(decoder->container,
							   decoder->stream,
							   decoder->frame);
	struct size aspect = { ratio.num, ratio.den };

	if (given->given)
		aspect = given->size;
	return aspect.width && aspect.width != aspect.height ? aspect :
							       (struct size){};
}

static uint32_t read_fields(const struct decoder *decoder,
			    const struct value *given)
{
	const AVCodecParameters *header = decoder->stream->codecpar;

	if (given->given)
		return given->number;
	if (ffmpeg_is_interlaced(decoder->frame))
		return ffmpeg_is_top_first(decoder->frame) ?
			       TINYCV_FIELDS_TOP_FIRST :
			       TINYCV_FIELDS_BOTTOM_FIRST;

	/* These tag each frame, and mix progressive ones in. */
	if (header->codec_id == AV_CODEC_ID_H264 ||
	    header->codec_id == AV_CODEC_ID_MPEG2VIDEO ||
	    header->field_order <= AV_FIELD_PROGRESSIVE)
		return TINYCV_FIELDS_NONE;
	return header->field_order == AV_FIELD_TT ||
			       header->field_order == AV_FIELD_TB ?
		       TINYCV_FIELDS_TOP_FIRST :
		       TINYCV_FIELDS_BOTTOM_FIRST;
}

/* The matrix takes (x, y) to (ax + cy, bx + dy), with y pointing down. */
static int read_display_matrix(const uint8_t *data, struct tags *tags)
{
	double a, b, c, d, straight, crossed;
	int32_t matrix[9];

	memcpy(matrix, data, sizeof(matrix));
	a = matrix[0];
	b = matrix[1];
	c = matrix[3];
	d = matrix[4];
	straight = fabs(a) + fabs(d);
	crossed = fabs(b) + fabs(c);
	if (fmin(straight, crossed) > fmax(straight, crossed) * SKEW_TOLERANCE)
		return fail("it is tagged to rotate by %.0f degrees: %s",
			    atan2(b, a) * 180 / M_PI,
			    "give --rotate 0, 90, 180 or 270");

	tags->turns = crossed > straight;
	tags->flips =
		((tags->turns ? c > 0 : a < 0) ? TINYCV_ORIENT_FLIP_H : 0) |
		((tags->turns ? b < 0 : d < 0) ? TINYCV_ORIENT_FLIP_V : 0);
	if (tags->flips == FLIP_BOTH) {
		tags->turns += 2;
		tags->flips = 0;
	}
	return 0;
}

static int read_orientation(const struct decoder *decoder,
			    const struct request *request,
			    const struct meaning *last, struct tags *tags)
{
	const AVFrameSideData *own =
		ff.av_frame_get_side_data(decoder->frame,
					  AV_FRAME_DATA_DISPLAYMATRIX);
	const uint8_t *outer;
	size_t size = 0;

	/* If the recipe has the option, the job rotates. */
	if (request->replaces_rotation) {
		tags->turns =
			request->options[OPT_ROTATE].number / QUARTER_TURN;
		return 0;
	}
	if (own && own->size >= DISPLAY_MATRIX_BYTES)
		return read_display_matrix(own->data, tags);
	if (last) {
		tags->turns = last->tags.turns;
		tags->flips = last->tags.flips;
		return 0;
	}

	outer = ffmpeg_side_data(decoder->stream, AV_PKT_DATA_DISPLAYMATRIX,
				 &size);
	return size >= DISPLAY_MATRIX_BYTES ? read_display_matrix(outer, tags) :
					      0;
}

int read_tags(const struct decoder *decoder, const struct request *request,
	      const struct meaning *last, struct meaning *meaning)
{
	const AVFrame *frame = decoder->frame;
	const AVPixFmtDescriptor *format =
		ff.av_pix_fmt_desc_get(frame->format);
	const struct value *options = request->options;
	struct tags *tags = &meaning->tags;

	*meaning = (struct meaning){
		.pixels = frame->format,
		.family = family_of(format),
	};
	tags->codec = ff.avcodec_get_name(decoder->stream->codecpar->codec_id);
	tags->pixels = format->name;
	tags->size = (struct size){ frame->width, frame->height };
	tags->aspect = read_aspect(decoder, &options[OPT_IN_ASPECT]);
	tags->fields = read_fields(decoder, &options[OPT_IN_FIELDS]);
	return read_colours(decoder, request, meaning) ?:
		       read_orientation(decoder, request, last, tags);
}
