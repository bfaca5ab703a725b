// SPDX-License-Identifier: MIT
/*
 * YUV stays YUV where it can, so that a video gives the bytes of its raw frames
 * and the job converts it on its own engine.
 */
#include "common/failure.h"
#include "video_pixels.h"

#define EXACT (SWS_POINT | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND | SWS_BITEXACT)
/* libswscale's contrast and saturation are in 16.16 fixed point. */
#define UNCHANGED (1 << 16)
/* libswscale reads and writes a little past the end of a row. */
#define SLACK 256

static int unpack(struct converter *converter, const AVFrame *frame,
		  const struct tinycv_image *src,
		  const struct tinycv_image *dst)
{
	unpack_colours(&converter->unpacker, frame, dst);
	return 0;
}

static int copy_rgb(struct converter *converter, const AVFrame *frame,
		    const struct tinycv_image *src,
		    const struct tinycv_image *dst)
{
	int row_bytes = plane_of(dst, 0).planes[0].stride;

	ff.av_image_copy_plane(dst->planes[0].data, row_bytes, frame->data[0],
			       frame->linesize[0], row_bytes, frame->height);
	return 0;
}

static int scale(struct converter *converter, const uint8_t *const planes[],
		 const int strides[], const struct tinycv_image *dst)
{
	uint8_t *to[AV_NUM_DATA_POINTERS] = { dst->planes[0].data };
	int to_strides[AV_NUM_DATA_POINTERS] = {
		plane_of(dst, 0).planes[0].stride
	};

	if (ff.sws_scale(converter->scaler, planes, strides, 0, dst->height, to,
			 to_strides) < 0)
		return fail("libswscale cannot convert the frame");
	return 0;
}

static int repack_rgb(struct converter *converter, const AVFrame *frame,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst)
{
	return scale(converter, (const uint8_t *const *)frame->data,
		     frame->linesize, dst);
}

/* From I444, whose rows are independent, so that fields stay apart. */
static int apply_matrix(struct converter *converter,
			const struct tinycv_image *src,
			const struct tinycv_image *dst)
{
	const uint8_t *planes[AV_NUM_DATA_POINTERS] = {};
	int strides[AV_NUM_DATA_POINTERS] = {};

	for (unsigned int i = 0; i < TINYCV_MAX_PLANES; i++) {
		struct tinycv_plane plane = plane_of(src, i).planes[0];

		planes[i] = plane.data;
		strides[i] = plane.stride;
	}
	return scale(converter, planes, strides, dst);
}

/* At equal sizes this converts the colours, or stretches the first field. */
static int resize(struct converter *converter, const AVFrame *frame,
		  const struct tinycv_image *src,
		  const struct tinycv_image *dst)
{
	return library(tinycv_resize(converter->ctx, src, dst, NULL));
}

static int make_rgb(struct converter *converter, const AVFrame *frame,
		    const struct tinycv_image *src,
		    const struct tinycv_image *dst)
{
	int err = converter->scaler ? apply_matrix(converter, src, dst) :
				      resize(converter, frame, src, dst);

	if (!err && dst->format == TINYCV_FORMAT_RGBA)
		unpack_alpha(&converter->unpacker, frame, dst);
	return err;
}

static int orient(struct converter *converter, const AVFrame *frame,
		  const struct tinycv_image *src,
		  const struct tinycv_image *dst)
{
	const struct tags *tags = &converter->meaning.tags;
	unsigned int planes = tinycv_describe_format(src->format).planes;

	for (unsigned int i = 0; i < planes; i++) {
		struct tinycv_image from = plane_of(src, i);
		struct tinycv_image to = plane_of(dst, i);

		if (tinycv_orient(converter->ctx, &from, &to, tags->turns,
				  tags->flips))
			return fail_library();
	}
	return 0;
}

static void add_step(struct converter *converter,
		     typeof(converter->steps->run) run,
		     const struct tinycv_image *image)
{
	converter->steps[converter->count++] = (struct step){ run, *image };
}

static int make_scaler(struct converter *converter, enum AVPixelFormat from,
		       const struct tinycv_image *dst)
{
	enum AVPixelFormat to = dst->format == TINYCV_FORMAT_RGBA ?
					AV_PIX_FMT_RGBA :
					AV_PIX_FMT_RGB24;

	converter->scaler = ff.sws_getContext(dst->width, dst->height, from,
					      dst->width, dst->height, to,
					      EXACT, NULL, NULL, NULL);
	return converter->scaler ? 0 :
				   fail("unsupported pixel format %s",
					converter->meaning.tags.pixels);
}

static int set_matrix(struct converter *converter)
{
	const struct meaning *meaning = &converter->meaning;
	const int *matrix = ff.sws_getCoefficients(meaning->matrix);

	if (ff.sws_setColorspaceDetails(converter->scaler, matrix,
					meaning->range == TINYCV_RANGE_FULL,
					matrix, 1, 0, UNCHANGED, UNCHANGED) < 0)
		return fail("unsupported matrix %s", meaning->tags.matrix);
	return 0;
}

static int plan_rgb(struct converter *converter, bool alpha,
		    struct tinycv_image *image)
{
	enum AVPixelFormat pixels = converter->meaning.pixels;

	image->format = alpha ? TINYCV_FORMAT_RGBA : TINYCV_FORMAT_RGB;
	if (pixels == AV_PIX_FMT_RGB24) {
		add_step(converter, copy_rgb, image);
		return 0;
	}
	add_step(converter, repack_rgb, image);
	return make_scaler(converter, pixels, image);
}

/* Whether each pixel keeps its chroma sample if the planes are oriented alone. */
static bool orients_by_plane(const struct tinycv_image *image,
			     const struct tags *tags)
{
	struct tinycv_format_info format =
		tinycv_describe_format(image->format);
	uint32_t across = 1U << format.x_shift[1];
	uint32_t down = 1U << format.y_shift[1];

	if (!tags->turns && !tags->flips)
		return true;
	if (tags->turns % 2 && across != down)
		return false;
	if (image->fields && down > 1)
		down *= 2;
	return !(image->width % across) && !(image->height % down);
}

static int plan_yuv(struct converter *converter, bool alpha,
		    uint32_t out_format, struct tinycv_image *image)
{
	const struct meaning *meaning = &converter->meaning;
	const struct tags *tags = &meaning->tags;
	/* A job that writes YUV applies no matrix. */
	bool foreign = tags->foreign_matrix && !is_yuv(out_format);

	if (unpacker_init(&converter->unpacker, meaning, out_format, image))
		return FAILED;
	if (foreign)
		image->format = TINYCV_FORMAT_I444;
	add_step(converter, unpack, image);

	if (!foreign && !alpha && orients_by_plane(image, tags) &&
	    !(is_yuv(image->format) && image->fields && tags->turns % 2))
		return 0;

	image->format = alpha ? TINYCV_FORMAT_RGBA : TINYCV_FORMAT_RGB;
	image->matrix = 0;
	image->range = 0;
	add_step(converter, make_rgb, image);
	if (!foreign)
		return 0;
	return make_scaler(converter, AV_PIX_FMT_YUV444P, image) ?:
		       set_matrix(converter);
}

static void plan_orientation(struct converter *converter,
			     struct tinycv_image *image)
{
	const struct tags *tags = &converter->meaning.tags;
	bool upside_down = (tags->turns == 2) !=
			   !!(tags->flips & TINYCV_ORIENT_FLIP_V);

	/* A quarter turn would make columns of the fields, so only one is kept. */
	if (tags->turns % 2 && image->fields) {
		image->fields = TINYCV_FIELDS_NONE;
		add_step(converter, resize, image);
	}
	if (tags->turns % 2) {
		FFSWAP(uint32_t, image->width, image->height);
		FFSWAP(uint32_t, image->aspect_x, image->aspect_y);
	}
	if (image->fields && upside_down && !(image->height % 2))
		image->fields ^= TINYCV_FIELDS_TOP_FIRST ^
				 TINYCV_FIELDS_BOTTOM_FIRST;

	/* The caller's memory has no slack, so libswscale's result is copied. */
	if (tags->turns || tags->flips || converter->scaler)
		add_step(converter, orient, image);
}

static int allocate(struct converter *converter)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER);

	for (unsigned int i = 0; i + 1 < converter->count; i++) {
		struct tinycv_image *image = &converter->steps[i].image;
		uint64_t size;

		if (tinycv_image_size(image, &size))
			return fail_library();
		image->planes[0].data = calloc(size + SLACK, 1);
		if (!image->planes[0].data)
			return fail("out of memory for a copy of the frame");
	}
	return library(tinycv_open(&converter->ctx, &opts));
}

int converter_init(struct converter *converter, const struct meaning *meaning,
		   uint32_t out_format, struct tinycv_image *image)
{
	const struct tags *tags = &meaning->tags;
	bool alpha = ff.av_pix_fmt_desc_get(meaning->pixels)->flags &
			     AV_PIX_FMT_FLAG_ALPHA &&
		     has_alpha(out_format);
	int err;

	converter->meaning = *meaning;
	*image = (struct tinycv_image){
		.width = tags->size.width,
		.height = tags->size.height,
		.aspect_x = tags->aspect.width,
		.aspect_y = tags->aspect.height,
		.fields = tags->fields,
	};
	err = meaning->family == FAMILY_RGB ?
		      plan_rgb(converter, alpha, image) :
		      plan_yuv(converter, alpha, out_format, image);
	if (err)
		return err;
	plan_orientation(converter, image);
	return allocate(converter);
}

int converter_run(struct converter *converter, const AVFrame *frame,
		  uint8_t *to)
{
	struct tinycv_image src = {};

	for (unsigned int i = 0; i < converter->count; i++) {
		const struct step *step = &converter->steps[i];
		struct tinycv_image dst = step->image;

		if (i + 1 == converter->count)
			dst.planes[0].data = to;
		if (step->run(converter, frame, &src, &dst))
			return FAILED;
		src = dst;
	}
	return 0;
}

void converter_free(struct converter *converter)
{
	for (unsigned int i = 0; i < converter->count; i++)
		free(converter->steps[i].image.planes[0].data);
	if (converter->scaler)
		ff.sws_freeContext(converter->scaler);
	unpacker_free(&converter->unpacker);
	tinycv_close(converter->ctx);
	memset(converter, 0, sizeof(*converter));
}
