// SPDX-License-Identifier: MIT
#include <inttypes.h>

#include "common/failure.h"
#include "files/y4m.h"
#include "video.h"
#include "video_pixels.h"

#define SPLIT "split the video there, or "
#define Y4M_DEMUXER "yuv4mpegpipe"
#define Y4M_SIGNATURE "YUV4"
/* FFmpeg's comment in a JPEG of limited range, and how far in it may lie. */
#define LIMITED_JPEG "CS=ITU601"
#define LIMITED_JPEG_WITHIN 256
/* A codec that claims more frames a second gives the clock of its timestamps. */
#define MAX_CODEC_RATE 480

#define CODECS                                                                    \
	"h264 hevc vp8 vp9 libdav1d libaom-av1 mpeg1video mpeg2video mpeg4 "      \
	"msmpeg4 msmpeg4v2 h263 cinepak mjpeg dvvideo prores dnxhd ffv1 huffyuv " \
	"ffvhuff utvideo png qtrle v210 rawvideo"
/* FFmpeg's own decoders of VP8 and VP9 leave WebM's alpha out. */
#define CODECS_WITH_ALPHA "libvpx libvpx-vp9"

/*
 * No other demuxer runs. Playlists are left out because they name other files, and
 * raw H.265 because nothing would notice that it has been cut.
 */
static const struct container {
	const char *demuxer;
	const char *name;
} containers[] = {
	{ "mov", "MP4" },    { "matroska", "Matroska" },
	{ "avi", "AVI" },    { "mpegts", "MPEG-TS" },
	{ "h264", "H.264" }, { Y4M_DEMUXER, "Y4M" },
};

/*
 * @by_libjpeg: The packets are JPEGs that give the same bytes as a picture does.
 * @picture: The last of those. The decoder's frame points at it.
 * @ahead: The next frame has been decoded, with the result @got.
 * @given: How many frames video_read() has given.
 */
struct video {
	const struct request *request;
	struct decoder decoder;
	struct converter converter;
	struct y4m_header y4m;
	bool by_libjpeg;
	struct tensor picture;
	bool ahead;
	int got;
	uint64_t given;
};

const struct format video_format;

static uint32_t out_format(const struct video *video)
{
	return (uint32_t)recipe_number(video->request, "out-format");
}

static int find_demuxer(struct video *video, const char **demuxer)
{
	struct decoder *decoder = &video->decoder;
	uint8_t head[MAX_PEEK] = {};

	if (peek(decoder->file, head) < 0)
		return FAILED;
	if (memcmp(head, Y4M_SIGNATURE, strlen(Y4M_SIGNATURE)) != 0)
		return decoder_probe(decoder, demuxer);

	*demuxer = Y4M_DEMUXER;
	decoder->prefix = video->y4m.text;
	if (y4m_read_header(decoder->file, video->request->options,
			    decoder->limits, &video->y4m))
		return FAILED;
	return ffmpeg_load();
}

static bool has_entry(const AVDictionary *metadata, const char *key,
		      const char *values)
{
	const AVDictionaryEntry *entry = ff.av_dict_get(metadata, key, NULL, 0);

	return entry && ff.av_match_name(entry->value, values);
}

static int open_container(struct video *video)
{
	const struct container *found = NULL;
	struct decoder *decoder = &video->decoder;
	const char *names;
	int err = find_demuxer(video, &names);

	if (err || !names)
		return err ?: NOT_A_VIDEO;
	for (size_t i = 0; i < ARRAY_SIZE(containers); i++)
		if (ff.av_match_name(containers[i].demuxer, names))
			found = &containers[i];
	if (!found)
		return NOT_A_VIDEO;

	decoder->name = found->name;
	err = decoder_open(decoder, found->demuxer);

	/* These share MP4's boxes, but FFmpeg would give one tile, unrotated. */
	if (decoder->container &&
	    has_entry(decoder->container->metadata, "major_brand",
		      "avif,avis,heic,heix,mif1,msf1"))
		return fail("unsupported format: AVIF or HEIF");
	return err;
}

static int choose_codecs(struct video *video)
{
	const struct value *options = video->request->options;
	struct decoder *decoder = &video->decoder;
	const AVStream *stream = decoder->stream;

	decoder->codecs = CODECS;
	if (has_alpha(out_format(video)) &&
	    has_entry(stream->metadata, "alpha_mode", "1") &&
	    (stream->codecpar->codec_id == AV_CODEC_ID_VP8 ||
	     stream->codecpar->codec_id == AV_CODEC_ID_VP9))
		decoder->codecs = CODECS_WITH_ALPHA;

	/* libjpeg knows only JPEG's own matrix and range, and gives no YUV. */
	video->by_libjpeg =
		stream->codecpar->codec_id == AV_CODEC_ID_MJPEG &&
		!options[OPT_MATRIX].given && !options[OPT_RANGE].given &&
		!overrides_jpeg_colours(stream) && !is_yuv(out_format(video));
	if (video->by_libjpeg && !&jpeg_format)
		return fail("unsupported: this tinycv was built without JPEG");
	return 0;
}

static int decode_jpeg(struct video *video)
{
	struct decoder *decoder = &video->decoder;
	const struct shape *shape = &video->picture.shape;
	AVFrame *frame = decoder->frame;
	struct source source = {
		.file = fmemopen(decoder->packet->data, decoder->packet->size,
				 "r"),
		.limits = decoder->limits,
	};
	int err;

	tensor_free(&video->picture);
	err = source.file ? jpeg_format.read(&source, &video->picture) :
			    fail_errno();
	if (source.file)
		fclose(source.file);
	decoder->damaged = err;
	if (err)
		return err;

	frame->format = shape->channels == 1 ? AV_PIX_FMT_GRAY8 :
					       AV_PIX_FMT_RGB24;
	frame->color_range = AVCOL_RANGE_JPEG;
	frame->width = shape->width;
	frame->height = shape->height;
	frame->data[0] = video->picture.data;
	frame->linesize[0] = shape_row_bytes(shape);
	return 1;
}

static int next_jpeg(struct video *video)
{
	struct decoder *decoder = &video->decoder;
	int got;

	do {
		got = decoder_read(decoder);
	} while (got > 0 && decoder->packet->flags & AV_PKT_FLAG_DISCARD);
	return got > 0 ? decode_jpeg(video) : got;
}

/* Capture cards store each field as a JPEG of half the height. */
static bool holds_fields(const struct decoder *decoder)
{
	return decoder->frame->height == decoder->stream->codecpar->height / 2;
}

static bool has_limited_range(const AVPacket *packet)
{
	return memmem(packet->data, FFMIN(packet->size, LIMITED_JPEG_WITHIN),
		      LIMITED_JPEG, strlen(LIMITED_JPEG));
}

/* Gives the first packet, which libjpeg has misread, and the rest to FFmpeg. */
static int leave_libjpeg(struct video *video)
{
	struct decoder *decoder = &video->decoder;
	AVCodecParameters *header = decoder->stream->codecpar;

	/* FFmpeg weaves the fields in this order, but may not tag the frames. */
	if (holds_fields(decoder) &&
	    header->field_order <= AV_FIELD_PROGRESSIVE)
		header->field_order = decoder_uses(decoder, "avi") ?
					      AV_FIELD_BB :
					      AV_FIELD_TT;
	video->by_libjpeg = false;
	decoder->repeat = true;
	return decoder_next(decoder);
}

static int decode(struct video *video)
{
	struct decoder *decoder = &video->decoder;
	int got;

	if (!video->by_libjpeg)
		return decoder_next(decoder);

	do {
		got = next_jpeg(video);
	} while (got < 0 && decoder_skips(decoder));
	if (got > 0 && !video->given &&
	    (holds_fields(decoder) || has_limited_range(decoder->packet)))
		return leave_libjpeg(video);
	return got;
}

/* Returns 1 if the decoder's frame is the next one, or 0 at the end. */
static int look_ahead(struct video *video)
{
	if (!video->ahead)
		video->got = decode(video);
	video->ahead = true;
	return video->got;
}

static int about_frame(const struct video *video, int err)
{
	char name[sizeof("frame 18446744073709551615")];

	sprintf(name, "frame %" PRIu64, video->given + 1);
	return about(name, err);
}

/* One status line has to hold for all frames, so that boxes can be mapped back. */
static int check_geometry(const struct tags *old, const struct tags *new)
{
	if (memcmp(&old->size, &new->size, sizeof(old->size)) != 0)
		return fail("the size changes from %ux%u to %ux%u: %s",
			    old->size.width, old->size.height, new->size.width,
			    new->size.height, SPLIT "scale it first");
	if (memcmp(&old->aspect, &new->aspect, sizeof(old->aspect)) != 0)
		return fail("the shape of the pixels changes: %s",
			    SPLIT "give --in-aspect");
	if (old->turns != new->turns || old->flips != new->flips)
		return fail("the rotation changes: %s", SPLIT "give --rotate");
	return 0;
}

static bool converts_alike(const struct meaning *a, const struct meaning *b)
{
	return a->pixels == b->pixels && a->matrix == b->matrix &&
	       a->range == b->range && a->tags.fields == b->tags.fields;
}

static bool is_given(const struct request *request, const char *name)
{
	struct tinycv_value value;

	return !tinycv_recipe_get(request->recipe, name, &value) && value.count;
}

/* YUV passes to YUV as it is, which these would undo without a word. */
static int check_yuv_output(const struct video *video,
			    const struct meaning *meaning,
			    const struct frames *frames)
{
	const struct tags *first = &frames->tags, *tags = &meaning->tags;
	const struct tinycv_image *image = &frames->image;
	const struct request *request = video->request;
	bool foreign = tags->foreign_matrix;
	bool loses_bits =
		!is_yuv(image->format) && is_deep_yuv(out_format(video)) &&
		ff.av_pix_fmt_desc_get(meaning->pixels)->comp[0].depth >
			CHAR_BIT;

	if (!is_yuv(out_format(video)))
		return 0;
	if (foreign != first->foreign_matrix ||
	    (foreign && strcmp(tags->matrix, first->matrix) != 0))
		return fail("the matrix changes: %s", SPLIT "write RGB");
	if (loses_bits && meaning->family == FAMILY_RGB)
		return fail(DEEP_RGB);
	if (meaning->family != FAMILY_YUV)
		return 0;
	if (foreign && (is_given(request, "out-matrix") ||
			is_given(request, "out-range") ||
			is_y4m_name(request->out) || !is_yuv(image->format)))
		return fail("matrix %s: write RGB, or raw frames %s",
			    tags->matrix,
			    "with no --out-matrix or --out-range");
	if (loses_bits)
		return fail("rotating these frames would keep only 8 bits; %s",
			    "give --rotate 0");
	return 0;
}

/* Returns FRAMES_CHANGED if the frame is unlike the last, and otherwise 0. */
static int describe(struct video *video, struct frames *frames)
{
	struct converter *converter = &video->converter;
	const struct meaning *last = converter->count ? &converter->meaning :
							NULL;
	struct meaning meaning;
	int err = read_tags(&video->decoder, video->request, last, &meaning);

	if (!err && last)
		err = check_geometry(&last->tags, &meaning.tags);
	if (err || (last && converts_alike(last, &meaning)))
		return err;
	if (!last)
		frames->tags = meaning.tags;
	if (meaning.family == FAMILY_YUV) {
		frames->matrix = meaning.matrix == AVCOL_SPC_BT709 ?
					 TINYCV_MATRIX_BT709 :
					 TINYCV_MATRIX_BT601;
		frames->range = meaning.range;
	}

	converter_free(converter);
	if (converter_init(converter, &meaning, out_format(video),
			   &frames->image) ||
	    check_yuv_output(video, &meaning, frames))
		return FAILED;
	return library(tinycv_image_size(&frames->image, &frames->bytes)) ?:
		       FRAMES_CHANGED;
}

/* MPEG-TS and raw H.264 leave the rate to the codec, which knows it after a frame. */
static struct size rate_of(const struct video *video)
{
	const struct decoder *decoder = &video->decoder;
	const AVCodecContext *codec = decoder->codec;
	const AVStream *stream = decoder->stream;
	AVRational rate = stream->avg_frame_rate.num ? stream->avg_frame_rate :
						       stream->r_frame_rate;

	if (*video->y4m.text)
		return video->y4m.rate;
	if (codec && (!rate.num || decoder_uses(decoder, "h264")) &&
	    av_q2d(codec->framerate) <= MAX_CODEC_RATE)
		rate = codec->framerate;
	return (struct size){ rate.num, rate.den };
}

int video_open(struct video **result, FILE *file, const struct request *request,
	       const struct tinycv_limits *limits, struct frames *frames)
{
	struct video *video = calloc(1, sizeof(*video));
	int err;

	*result = video;
	if (!video)
		return fail("out of memory");
	video->request = request;
	video->decoder.file = file;
	video->decoder.limits = limits;
	video->decoder.name = "video";
	video->decoder.skip_broken = request->options[OPT_SKIP_BROKEN].given;

	err = open_container(video) ?: choose_codecs(video);
	if (err)
		return err;

	if (video->y4m.bt709)
		video->decoder.stream->codecpar->color_space = AVCOL_SPC_BT709;

	err = look_ahead(video);
	if (!err)
		return fail(video_skipped(video) ? "every frame is broken" :
						   "it has no frames");
	if (err < 0)
		return video->decoder.damaged ? about_frame(video, err) : err;
	frames->rate = rate_of(video);
	err = describe(video, frames);
	return err < 0 ? err : 0;
}

int video_read(struct video *video, struct frames *frames, uint8_t *to)
{
	int err = look_ahead(video);

	if (err <= 0)
		return about_frame(video, err);
	err = describe(video, frames) ?:
		      converter_run(&video->converter, video->decoder.frame,
				    to);
	if (err)
		return about_frame(video, err);

	video->ahead = false;
	video->given++;
	return 1;
}

bool video_has_ended(struct video *video)
{
	return !look_ahead(video);
}

uint64_t video_skipped(const struct video *video)
{
	return decoder_count_skipped(&video->decoder, video->given);
}

void video_close(struct video *video)
{
	converter_free(&video->converter);
	decoder_close(&video->decoder);
	tensor_free(&video->picture);
	free(video);
}
