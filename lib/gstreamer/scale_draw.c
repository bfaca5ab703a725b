// SPDX-License-Identifier: MIT
#include "scale_draw.h"

#define BLACK_OF_LIMITED 16
#define NO_CHROMA 128
#define OPAQUE 255
#define BLOCK_WORDS 8
#define COLOURS 3

/* Gives @image the scratch memory, which has room for any plane of @in. */
static int put_in_scratch(const struct tcvg_drawing *how,
			  const struct tcvg_frame *in,
			  struct tinycv_image *image)
{
	uint64_t size = 0;
	int err = 0;

	for (guint i = 0; i < in->format->n_planes; i++) {
		struct tinycv_image plane = tcvg_frame_plane(in, i);

		size = MAX(size, (uint64_t)plane.width * plane.height *
					 plane.channels *
					 tinycv_describe_type(plane.type).size);
	}
	if (tinycv_buffer_size(*how->scratch) < size) {
		tinycv_buffer_destroy(*how->scratch);
		err = tinycv_buffer_create(how->ctx, size, how->scratch);
	}
	image->planes[0] = (struct tinycv_plane){ .buffer = *how->scratch };
	return err;
}

/* Copies the colours of @in to the scratch memory, and makes that its image. */
static int add_unpadding(const struct tcvg_drawing *how,
			 struct tinycv_batch *batch, struct tcvg_frame *in)
{
	struct tinycv_image padded = in->image;
	int err = put_in_scratch(how, in, &in->image);

	in->image.format = TINYCV_FORMAT_RGB;
	in->image.planes[0].stride = COLOURS * padded.width;
	return err ?: tinycv_batch_resize(batch, &padded, &in->image, NULL);
}

/* The part of a plane that the crop of @frame touches. */
static struct tinycv_image cropped_plane(const struct tcvg_frame *frame,
					 guint index)
{
	struct tinycv_image plane = tcvg_frame_plane(frame, index);
	struct tinycv_rect seen = tcvg_plane_rect(frame, index, frame->crop);

	plane.planes[0].offset += (uint64_t)seen.y * plane.planes[0].stride +
				  (uint64_t)seen.x * plane.channels *
					  tinycv_describe_type(plane.type).size;
	plane.width = seen.width;
	plane.height = seen.height;
	return plane;
}

static int add_plane(const struct tcvg_drawing *how, struct tinycv_batch *batch,
		     const struct tcvg_frame *in, const struct tcvg_frame *out,
		     guint index)
{
	const struct tcvg_view *view = how->view;
	struct tinycv_image src = cropped_plane(in, index), upright = src;
	struct tinycv_image dst = tcvg_frame_plane(out, index);
	TINYCV_OPTS(tinycv_resize_opts, opts, .filter = how->filter,
		    .coords = how->coords);

	if (!tcvg_view_orients(view))
		return tinycv_batch_resize(batch, &src, &dst, &opts);

	if (tcvg_view_transposes(view)) {
		upright.width = src.height;
		upright.height = src.width;
	}
	if (upright.width == dst.width && upright.height == dst.height)
		return tinycv_batch_orient(batch, &src, &dst, view->turns,
					   view->flips);

	return put_in_scratch(how, in, &upright) ?:
		       tinycv_batch_orient(batch, &src, &upright, view->turns, view->flips) ?:
		       tinycv_batch_resize(batch, &upright, &dst, &opts);
}

/* Neither frame is interlaced. */
static int add_field(const struct tcvg_drawing *how, struct tinycv_batch *batch,
		     struct tcvg_frame in, struct tcvg_frame out)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .crop = in.crop,
		    .filter = how->filter, .coords = how->coords,
		    .turns = how->view->turns, .flips = how->view->flips,
		    .flags = TINYCV_LETTERBOX_STRETCH);
	int err = 0;

	if (!how->route->by_planes)
		return tinycv_batch_letterbox(batch, &in.image, &out.image,
					      &opts, NULL);

	for (guint i = 0; !err && i < in.format->n_planes; i++)
		err = add_plane(how, batch, &in, &out, i);
	return err;
}

static guint first_parity(const struct tcvg_frame *frame)
{
	return frame->image.fields == TINYCV_FIELDS_BOTTOM_FIRST;
}

static int add_picture(const struct tcvg_drawing *how,
		       struct tinycv_batch *batch, const struct tcvg_frame *in,
		       const struct tcvg_frame *out)
{
	TINYCV_OPTS(tinycv_resize_opts, opts, .crop = in->crop,
		    .filter = how->filter, .coords = how->coords);
	int err;

	/* A resize neither orients nor turns 16 bits into 8. */
	if (!how->route->by_planes && !tcvg_view_orients(how->view) &&
	    !tcvg_is_16_bit(in->image.format))
		return tinycv_batch_resize(batch, &in->image, &out->image,
					   &opts);

	err = add_field(how, batch, tcvg_frame_field(in, first_parity(in)),
			tcvg_frame_field(out, first_parity(out)));
	if (err || !out->image.fields || out->image.height == 1)
		return err;
	return add_field(how, batch, tcvg_frame_field(in, !first_parity(in)),
			 tcvg_frame_field(out, !first_parity(out)));
}

/* Two pixels of opaque black, which is a block of any plane. */
static void pack_black(const GstVideoInfo *info, guint16 planes[][BLOCK_WORDS])
{
	const GstVideoFormatInfo *format = info->finfo;
	guint8 dark = tcvg_is_limited(info) ? BLACK_OF_LIMITED : 0;
	guint8 other = GST_VIDEO_INFO_IS_RGB(info) ? dark : NO_CHROMA;
	guint8 narrow[] = { OPAQUE, dark, other, other,
			    OPAQUE, dark, other, other };
	gpointer data[GST_VIDEO_MAX_PLANES] = { planes[0], planes[1],
						planes[2] };
	const gint strides[GST_VIDEO_MAX_PLANES] = {};
	guint16 wide[G_N_ELEMENTS(narrow)];

	for (guint i = 0; i < G_N_ELEMENTS(wide); i++)
		wide[i] = narrow[i] == OPAQUE ? G_MAXUINT16 :
						narrow[i] << CHAR_BIT;
	format->pack_func(format, 0,
			  tcvg_is_deep(format) ? (gpointer)wide : narrow, 0,
			  data, strides, 0, 0, 2);
}

static int add_bars(const struct tcvg_drawing *how, struct tinycv_batch *batch,
		    const struct tcvg_frame *out,
		    const struct tcvg_frame *content, guint plane)
{
	struct tinycv_image whole = tcvg_frame_plane(out, plane);
	struct tinycv_image inner = tcvg_frame_plane(content, plane);
	struct tinycv_rect at = tcvg_plane_rect(out, plane, how->content);
	guint16 black[TINYCV_MAX_PLANES][BLOCK_WORDS] = {};
	TINYCV_OPTS(tinycv_border_opts, opts,
		    .size = { .top = at.y,
			      .right = whole.width - at.x - inner.width,
			      .bottom = whole.height - at.y - inner.height,
			      .left = at.x });

	pack_black(&how->route->drawn, black);
	for (guint i = 0; i < whole.channels; i++)
		opts.value[i] = whole.type == TINYCV_TYPE_U16 ?
					black[plane][i] :
					((guint8 *)black[plane])[i];
	return tinycv_batch_border(batch, NULL, &whole, &opts);
}

int tcvg_draw(const struct tcvg_drawing *how, struct tcvg_frame in,
	      struct tcvg_frame out)
{
	struct tcvg_frame content = tcvg_frame_part(&out, how->content);
	bool bars = content.image.width != out.image.width ||
		    content.image.height != out.image.height;
	struct tinycv_batch *batch;
	int err;

	/* A crop that starts in the bottom field would reverse the field order. */
	if (out.image.fields && in.crop.y % 2 && in.crop.height > 1) {
		in.crop.y++;
		in.crop.height--;
	}

	err = tinycv_batch_create(how->ctx, &batch);
	if (!err && how->route->unpads)
		err = add_unpadding(how, batch, &in);
	err = err ?: add_picture(how, batch, &in, &content);
	for (guint i = 0; bars && !err && i < out.format->n_planes; i++)
		err = add_bars(how, batch, &out, &content, i);
	err = err ?: tinycv_batch_run(batch);
	tinycv_batch_destroy(batch);
	return err;
}
