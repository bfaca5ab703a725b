// SPDX-License-Identifier: MIT
#include "scale_draw.h"

#define BLACK_OF_LIMITED 16
#define NO_CHROMA 128
#define OPAQUE 255

static struct tinycv_resize_opts resizing(const struct tcvg_drawing *how,
					  struct tinycv_rect crop)
{
	TINYCV_OPTS(tinycv_resize_opts, opts, .crop = crop,
		    .filter = how->filter, .coords = how->coords);

	return opts;
}

static int orient_planes(const struct tcvg_view *view,
			 struct tinycv_batch *batch,
			 const struct tcvg_frame *in,
			 const struct tcvg_frame *out)
{
	int err = 0;

	for (guint i = 0; !err && i < in->format->n_planes; i++) {
		struct tinycv_image src = tcvg_frame_plane(in, i);
		struct tinycv_image dst = tcvg_frame_plane(out, i);

		err = tinycv_batch_orient(batch, &src, &dst, view->turns,
					  view->flips);
	}
	return err;
}

/* The size and the crop of @frame once it is oriented. Its planes are unset. */
static struct tcvg_frame oriented(const struct tcvg_view *view,
				  struct tcvg_frame frame)
{
	guint flips = tcvg_view_stored_flips(view);
	struct tinycv_rect crop = frame.crop;
	struct tinycv_image *image = &frame.image;
	guint width = image->width;

	/* A frame's crop reaches its right and bottom edges. */
	if (flips & TINYCV_ORIENT_FLIP_H)
		crop.x = 0;
	if (flips & TINYCV_ORIENT_FLIP_V)
		crop.y = 0;
	frame.crop = crop;
	if (tcvg_view_transposes(view)) {
		frame.crop = (struct tinycv_rect){ crop.y, crop.x, crop.height,
						   crop.width };
		image->width = image->height;
		image->height = width;
	}
	memset(image->planes, 0, sizeof(image->planes));
	return frame;
}

static int put_in_scratch(const struct tcvg_drawing *how,
			  struct tcvg_frame *frame)
{
	uint64_t size;
	int err = tinycv_raw_frame(&frame->image, 0, &size);

	if (!err && tinycv_buffer_size(*how->scratch) < size) {
		tinycv_buffer_destroy(*how->scratch);
		err = tinycv_buffer_create(how->ctx, size, how->scratch);
	}
	for (guint i = 0; i < frame->format->n_planes; i++)
		frame->image.planes[i].buffer = *how->scratch;
	return err;
}

/* For the outputs that a letterbox does not write. */
static int orient_then_resize(const struct tcvg_drawing *how,
			      struct tinycv_batch *batch,
			      const struct tcvg_frame *in,
			      const struct tcvg_frame *out)
{
	struct tcvg_frame upright = oriented(how->view, *in);
	struct tinycv_resize_opts opts = resizing(how, upright.crop);

	if (in->image.format == out->image.format && !in->crop.x &&
	    !in->crop.y && upright.image.width == out->image.width &&
	    upright.image.height == out->image.height)
		return orient_planes(how->view, batch, in, out);

	return put_in_scratch(how, &upright)			     ?:
		       orient_planes(how->view, batch, in, &upright) ?:
		       tinycv_batch_resize(batch, &upright.image, &out->image,
					   &opts);
}

/* A resize neither orients nor turns 16 bits into 8. */
static bool is_plain_resize(const struct tcvg_drawing *how,
			    const struct tcvg_frame *in,
			    const struct tcvg_frame *out)
{
	return !tcvg_view_orients(how->view) &&
	       tcvg_is_16_bit(in->image.format) ==
		       tcvg_is_16_bit(out->image.format);
}

/* Neither frame is interlaced. */
static int add_field(const struct tcvg_drawing *how, struct tinycv_batch *batch,
		     struct tcvg_frame in, struct tcvg_frame out)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .crop = in.crop,
		    .filter = how->filter, .coords = how->coords,
		    .turns = how->view->turns, .flips = how->view->flips,
		    .flags = TINYCV_LETTERBOX_STRETCH);

	if (GST_VIDEO_FORMAT_INFO_IS_YUV(out.format) ||
	    tcvg_is_16_bit(out.image.format))
		return orient_then_resize(how, batch, &in, &out);
	return tinycv_batch_letterbox(batch, &in.image, &out.image, &opts,
				      NULL);
}

static guint first_parity(const struct tcvg_frame *frame)
{
	return frame->image.fields == TINYCV_FIELDS_BOTTOM_FIRST;
}

static int add_picture(const struct tcvg_drawing *how,
		       struct tinycv_batch *batch, const struct tcvg_frame *in,
		       const struct tcvg_frame *out)
{
	struct tinycv_resize_opts opts = resizing(how, in->crop);
	int err;

	if (is_plain_resize(how, in, out))
		return tinycv_batch_resize(batch, &in->image, &out->image,
					   &opts);

	err = add_field(how, batch, tcvg_frame_field(in, first_parity(in)),
			tcvg_frame_field(out, first_parity(out)));
	if (err || !out->image.fields || out->image.height == 1)
		return err;
	return add_field(how, batch, tcvg_frame_field(in, !first_parity(in)),
			 tcvg_frame_field(out, !first_parity(out)));
}

static int add_bars(const struct tcvg_drawing *how, struct tinycv_batch *batch,
		    const struct tcvg_frame *out,
		    const struct tcvg_frame *content, guint plane)
{
	struct tinycv_image whole = tcvg_frame_plane(out, plane);
	struct tinycv_image inner = tcvg_frame_plane(content, plane);
	bool yuv = GST_VIDEO_FORMAT_INFO_IS_YUV(out->format);
	guint x = how->content.x >> out->format->w_sub[plane];
	guint y = how->content.y >> out->format->h_sub[plane];
	TINYCV_OPTS(tinycv_border_opts, opts, .value[3] = OPAQUE,
		    .size = { .top = y,
			      .right = whole.width - x - inner.width,
			      .bottom = whole.height - y - inner.height,
			      .left = x });

	if (yuv && plane) {
		opts.value[0] = NO_CHROMA;
		opts.value[1] = NO_CHROMA;
	} else if (yuv && !how->full_range) {
		opts.value[0] = BLACK_OF_LIMITED;
	}
	return tinycv_batch_border(batch, NULL, &whole, &opts);
}

int tcvg_draw(const struct tcvg_drawing *how, struct tcvg_frame in,
	      struct tcvg_frame out)
{
	struct tcvg_frame content = tcvg_frame_part(&out, how->content);
	bool bars = content.image.width != out.image.width ||
		    content.image.height != out.image.height;
	struct tinycv_resize_opts opts;
	struct tinycv_batch *batch;
	int err;

	/* The library writes only U before V, but treats the two alike. */
	if (!(tinycv_describe_format(out.image.format).flags &
	      TINYCV_FORMAT_IS_RESIZE_DST)) {
		content.image.format = tcvg_chroma_swapped(out.image.format);
		in.image.format = tcvg_chroma_swapped(in.image.format);
	}

	/* A crop that starts in the bottom field would reverse the field order. */
	if (out.image.fields && in.crop.y % 2 && in.crop.height > 1) {
		in.crop.y++;
		in.crop.height--;
	}

	opts = resizing(how, in.crop);
	if (!bars && is_plain_resize(how, &in, &out))
		return tinycv_resize(how->ctx, &in.image, &content.image,
				     &opts);

	err = tinycv_batch_create(how->ctx, &batch) ?:
		      add_picture(how, batch, &in, &content);
	for (guint i = 0; bars && !err && i < out.format->n_planes; i++)
		err = add_bars(how, batch, &out, &content, i);
	err = err ?: tinycv_batch_run(batch);
	tinycv_batch_destroy(batch);
	return err;
}
