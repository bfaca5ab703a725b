// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "yuv_route.h"

/* A block of rows stays in the cache. One of columns fills a cache line of luma. */
#define BLOCK_ROWS 16U
#define BLOCK_COLUMNS 64U

static bool scales_planes(const struct drm_tinycv_op *op)
{
	return tcv_keeps_yuv(op) && op->kind != DRM_TINYCV_OP_WARP;
}

static bool scales_words(const struct drm_tinycv_op *op)
{
	return tcv_format_is_10_bit(tcv_format_of(&op->src)) &&
	       tcv_format_is_10_bit(tcv_format_of(&op->dst));
}

/* Whether the destination shows the crop as it is, and nothing else. */
static bool only_converts(const struct tcv_canvas *canvas,
			  const struct drm_tinycv_op *op)
{
	const struct tcv_stage_job *job = &canvas->picture;

	return op->kind != DRM_TINYCV_OP_WARP && !canvas->x && !canvas->y &&
	       job->width == canvas->width && job->crop.width == job->width &&
	       job->height == canvas->height &&
	       job->crop.height == job->height && !tcv_job_reorients(job) &&
	       !job->orient.mirror_y && !job->frame.uncached &&
	       tcv_frame_holds(&job->frame, &job->crop);
}

static bool has_rgb_pixels(const struct tcv_frame *frame)
{
	return tcv_frame_is_packed(frame) && frame->channels >= TCV_COLOURS &&
	       frame->type == DRM_TINYCV_TYPE_U8;
}

/* Whether the encoder alone gives what scaling the planes would. */
static bool only_repacks(const struct tcv_stage_job *job,
			 const struct drm_tinycv_op *op)
{
	const struct tcv_format *src = tcv_format_of(&op->src);
	const struct tcv_format *dst = tcv_format_of(&op->dst);
	const struct tcv_plane_layout from = tcv_chroma_layout(src);
	const struct tcv_plane_layout to = tcv_chroma_layout(dst);
	const bool centred = job->coords == DRM_TINYCV_COORDS_HALF_PIXEL;
	const bool blends = centred && job->filter == DRM_TINYCV_FILTER_LINEAR;
	const bool averages =
		blends || (centred && job->filter == DRM_TINYCV_FILTER_AREA);

	if (tcv_format_is_10_bit(src) || tcv_format_is_10_bit(dst) ||
	    !to.x_shift || (job->crop.x | job->width) % 2 ||
	    job->crop.y & from.y_shift)
		return false;
	if (from.y_shift != to.y_shift &&
	    (job->height % 2 || !(to.y_shift ? averages : blends)))
		return false;
	return from.x_shift || (src->planes == 1 && averages);
}

static void lay_out_pixels(struct tcv_encoder *encoder, u32 pixel, u32 skip,
			   bool reversed)
{
	encoder->input = TCV_INPUT_PIXELS;
	for (u32 c = 0; c < TCV_COLOURS; c++)
		encoder->from[c] = (struct tcv_component_layout){
			0, skip + (reversed ? TCV_COLOURS - 1 - c : c), pixel
		};
}

static void read_source(struct tcv_yuv_route *route,
			const struct tcv_stage_job *job,
			const struct drm_tinycv_op *op)
{
	struct tcv_encoder *encoder = &route->encoder;
	const struct tcv_frame *frame = &job->frame;
	const struct tcv_format *format = tcv_format_of(&op->src);

	encoder->input = format->planes > 1 ? TCV_INPUT_PLANES :
			 frame->x_shift	    ? TCV_INPUT_422 :
					      TCV_INPUT_PIXELS;
	encoder->is_yuv = frame->matrix;
	encoder->in_y_shift = frame->y_shift;
	encoder->height = job->height;
	memcpy(encoder->from, format->components, sizeof(encoder->from));
	if (!frame->matrix)
		lay_out_pixels(encoder, frame->channels, frame->alpha_first,
			       frame->reversed);
	for (u32 c = 0; c < frame->count; c++) {
		const struct tcv_component_layout *from = &encoder->from[c];
		const size_t x = job->crop.x >> (c ? frame->x_shift : 0);
		const size_t y = job->crop.y >> (c ? frame->y_shift : 0);
		const size_t stride = op->src.planes[from->plane].stride;

		encoder->in_stride[from->plane] = stride;
		route->corners[from->plane] = y * stride + x * from->pitch;
	}
	route->lines = TCV_MAX_SIZE;
}

/* A sampler is fastest when it writes pixels as the source has them. */
static void make_pixels(struct tcv_yuv_route *route,
			const struct tcv_frame *frame,
			const struct drm_tinycv_op *op)
{
	const bool alike = has_rgb_pixels(frame) &&
			   op->kind != DRM_TINYCV_OP_WARP;

	route->layers = 1;
	route->encoder.is_yuv = tcv_keeps_yuv(op);
	lay_out_pixels(&route->encoder, alike ? frame->channels : TCV_COLOURS,
		       0, alike && frame->reversed);
}

/*
 * Planes of words are scaled as interleaved pixels, with whatever lies between
 * the samples as further channels.
 */
static void make_words(struct tcv_yuv_route *route,
		       const struct tcv_format *from)
{
	const bool apart = from->components[1].plane !=
			   from->components[2].plane;
	struct tcv_encoder *encoder = &route->encoder;

	route->layers = 2 + apart;
	encoder->size = sizeof(u16);
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++) {
		encoder->from[c] = from->components[c];
		encoder->from[c].plane = min(c, route->layers - 1);
		encoder->from[c].offset &= ~1;
		route->planes[c][0] = c;
	}
}

static void make_planes(struct tcv_yuv_route *route,
			const struct drm_tinycv_op *op)
{
	const struct tcv_format *to = tcv_format_of(&op->dst);
	struct tcv_encoder *encoder = &route->encoder;

	encoder->input = TCV_INPUT_SAMPLES;
	if (scales_words(op)) {
		make_words(route, tcv_format_of(&op->src));
		return;
	}

	route->layers = 2;
	route->encodes = !tcv_yuv_is_plain(to);
	encoder->size = 1;
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		encoder->from[c] =
			route->encodes ?
				(struct tcv_component_layout){ c, 0, 1 } :
				to->components[c];
	route->planes[1][0] = encoder->from[1].plane;
	route->planes[1][1] = encoder->from[2].plane;

	/* Blocks would only serve to read packed rows once for all layers. */
	if (!route->encodes && !route->columns && tcv_planes(&op->src) > 1)
		route->lines = TCV_MAX_SIZE;
}

static void lay_out_block(struct tcv_yuv_route *route,
			  const struct tcv_canvas *canvas,
			  struct tcv_plane_layout chroma)
{
	struct tcv_encoder *encoder = &route->encoder;
	const u32 width = route->columns ? route->lines : canvas->width;
	const u32 height = route->columns ? canvas->height :
					    min(route->lines, canvas->height);

	for (u32 c = 0; c < (route->layers > 1 ? TCV_YUV_COMPONENTS : 1); c++) {
		const struct tcv_component_layout *from = &encoder->from[c];
		u32 samples = ALIGN(width, 2) >> (c ? chroma.x_shift : 0);

		encoder->in_stride[from->plane] =
			tcv_block_stride(samples * from->pitch);
		route->block_rows[from->plane] =
			c ? (height + chroma.y_shift) >> chroma.y_shift :
			    height;
	}
}

void tcv_yuv_choose_route(struct tcv_yuv_route *route,
			  const struct tcv_canvas *canvas,
			  const struct drm_tinycv_op *op)
{
	const struct tcv_stage_job *job = &canvas->picture;
	const struct tcv_plane_layout chroma =
		tcv_chroma_layout(tcv_format_of(&op->dst));
	const bool columns = tcv_job_writes_columns(job);

	*route = (struct tcv_yuv_route){
		.encodes = true,
		.columns = columns,
		.lines = columns ? BLOCK_COLUMNS : BLOCK_ROWS,
		.shift = columns ? chroma.x_shift : chroma.y_shift,
	};
	if (only_converts(canvas, op) &&
	    (scales_planes(op) ? only_repacks(job, op) :
				 has_rgb_pixels(&job->frame)))
		read_source(route, job, op);
	else if (scales_planes(op))
		make_planes(route, op);
	else
		make_pixels(route, &job->frame, op);

	if (route->layers && route->encodes)
		lay_out_block(route, canvas, chroma);
	tcv_encoder_describe(&route->encoder, &op->dst);
}

/* Converts the colours of a warp's fill, and of its border. */
static void keep_yuv(struct tcv_stage_job *job,
		     const struct drm_tinycv_image *dst)
{
	const u8 border[] = { job->border[0], job->border[1], job->border[2] };
	u16 outside[TCV_YUV_COMPONENTS], fill[TCV_YUV_COMPONENTS];

	job->order = TCV_KEEP_YUV;
	tcv_yuv_of(border, dst, 8, outside);
	tcv_yuv_of(job->target.fill, dst, 8, fill);
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++) {
		job->border[c] = outside[c];
		job->target.fill[c] = fill[c];
	}
}

static void describe_pixels(struct tcv_stage_job *job,
			    const struct tcv_encoder *encoder,
			    const struct drm_tinycv_op *op)
{
	struct tcv_target *target = &job->target;
	const bool reversed = encoder->from[0].offset;
	u8 fill[TCV_FILL_PIXEL];

	tcv_target_fill(target, reversed, fill);
	memcpy(target->fill, fill, sizeof(fill));
	target->reversed = reversed;
	target->channels = encoder->from[0].pitch;
	target->planes = 1;
	if (encoder->is_yuv)
		keep_yuv(job, &op->dst);
}

/* Chroma takes the samples that cover the picture. */
static void cover(s32 *start, u32 *length, u32 *room, u32 shift)
{
	s32 end = (*start + (s32)(*length + shift)) >> shift;

	*start >>= shift;
	*length = end - *start;
	*room = (*room + shift) >> shift;
}

static void narrow_to_chroma(struct tcv_canvas *canvas,
			     const struct tcv_encoder *encoder)
{
	struct tcv_stage_job *job = &canvas->picture;

	tcv_frame_to_chroma(&job->frame, &job->crop);
	cover(&canvas->x, &job->width, &canvas->width, encoder->x_shift);
	cover(&canvas->y, &job->height, &canvas->height, encoder->y_shift);
	canvas->strip >>= encoder->x_shift;
}

static void describe_words(struct tcv_stage_job *job,
			   const struct tcv_encoder *encoder, u32 index,
			   const u16 *fill)
{
	struct tcv_frame *frame = &job->frame;
	struct tcv_target *target = &job->target;

	if (index == 2)
		frame->components[0] = frame->components[1];
	frame->components[0].offset = 0;
	frame->components[0].pitch = encoder->from[index].pitch;
	frame->count = 1;
	frame->channels = encoder->from[index].pitch / sizeof(u16);
	frame->type = DRM_TINYCV_TYPE_U16;

	target->type = frame->type;
	target->channels = frame->channels;
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		if (encoder->from[c].plane == index)
			tcv_store16(target->fill + encoder->from[c].offset,
				    fill[c] << TCV_DEEP_SPARE);
}

static void describe_bytes(struct tcv_target *target,
			   const struct tcv_encoder *encoder, u32 index,
			   const u16 *fill)
{
	const struct tcv_component_layout *from = encoder->from;

	target->channels = 1 + index;
	target->fill[0] = fill[0];
	if (!index)
		return;
	target->planes += from[1].plane != from[2].plane;
	target->reversed = from[2].offset < from[1].offset;
	target->fill[target->reversed] = fill[1];
	target->fill[!target->reversed] = fill[2];
}

static void describe_planes(struct tcv_canvas *canvas,
			    const struct tcv_encoder *encoder,
			    const struct drm_tinycv_op *op, u32 index)
{
	struct tcv_stage_job *job = &canvas->picture;
	const bool words = scales_words(op);
	u16 fill[TCV_YUV_COMPONENTS];

	tcv_yuv_of(job->target.fill, &op->dst, words ? TCV_DEEP_BITS : 8, fill);
	job->target = (struct tcv_target){ .planes = 1 };
	job->order = TCV_CONVERT_FIRST;
	if (index)
		narrow_to_chroma(canvas, encoder);
	else
		tcv_frame_narrow(&job->frame, 1);
	if (words)
		describe_words(job, encoder, index, fill);
	else
		describe_bytes(&job->target, encoder, index, fill);
}

void tcv_yuv_describe_layer(struct tcv_canvas *canvas,
			    const struct tcv_yuv_route *route,
			    const struct drm_tinycv_op *op, u32 index)
{
	const struct tcv_encoder *encoder = &route->encoder;
	const size_t *strides = route->encodes ? encoder->in_stride :
						 encoder->stride;
	struct tcv_target *target = &canvas->picture.target;

	canvas->strip = route->columns ? route->lines : 0;
	if (encoder->input == TCV_INPUT_PIXELS)
		describe_pixels(&canvas->picture, encoder, op);
	else
		describe_planes(canvas, encoder, op, index);
	for (u32 p = 0; p < target->planes; p++)
		target->stride[p] = strides[route->planes[index][p]];
}
