// SPDX-License-Identifier: MIT
/* The element tinycvscale. */
#include <math.h>

#include "filter.h"
#include "scale_caps.h"

#define BLACK_OF_LIMITED 16
#define NO_CHROMA 128
#define OPAQUE 255

typedef TcvgFilter TcvgScale;
typedef TcvgFilterClass TcvgScaleClass;

G_DEFINE_TYPE(TcvgScale, tcvg_scale, tcvg_filter_get_type())

static GstBaseTransformClass *inherited(void)
{
	return GST_BASE_TRANSFORM_CLASS(tcvg_scale_parent_class);
}

static double shape_of(const GstVideoInfo *info)
{
	return (double)info->width * info->par_n / info->height / info->par_d;
}

/* The part of the output that is picture. Chroma is not shared with a bar. */
static struct tinycv_rect content_of(TcvgScale *self)
{
	const GstVideoInfo *in = &self->parent.in_info;
	const GstVideoInfo *out = &self->parent.out_info;
	struct tinycv_rect content = { 0, 0, out->width, out->height };
	guint step = GST_VIDEO_INFO_IS_YUV(out) ? 2 : 1;
	double wider = shape_of(in) / shape_of(out);
	uint32_t *size = wider > 1 ? &content.height : &content.width;
	uint32_t *start = wider > 1 ? &content.y : &content.x;
	guint fitted = MAX(lround(*size * MIN(wider, 1 / wider)), 1);
	gboolean add_borders;

	g_object_get(self, "add-borders", &add_borders, NULL);

	fitted = GST_ROUND_UP_N(fitted, step);
	if (add_borders && fitted < *size) {
		*start = GST_ROUND_DOWN_N((*size - fitted) / 2, step);
		*size = fitted;
	}
	return content;
}

static bool has_bars(TcvgScale *self)
{
	const GstVideoInfo *out = &self->parent.out_info;
	struct tinycv_rect content = content_of(self);

	return content.width != (guint)out->width ||
	       content.height != (guint)out->height;
}

static int add_bars(TcvgFilter *self, struct tinycv_batch *batch,
		    const struct tcvg_frame *out, struct tinycv_rect content,
		    guint plane)
{
	struct tinycv_image image = tcvg_frame_plane(out, plane);
	guint shift = out->format->w_sub[plane];
	guint x = content.x >> shift, y = content.y >> shift;
	guint width = GST_VIDEO_SUB_SCALE(shift, (gint)content.width);
	guint height = GST_VIDEO_SUB_SCALE(shift, (gint)content.height);
	TINYCV_OPTS(tinycv_border_opts, opts, .value[3] = OPAQUE,
		    .size = { .top = y,
			      .right = image.width - x - width,
			      .bottom = image.height - y - height,
			      .left = x });

	if (plane) {
		opts.value[0] = NO_CHROMA;
		opts.value[1] = NO_CHROMA;
	} else if (GST_VIDEO_FORMAT_INFO_IS_YUV(out->format) &&
		   self->parent.out_info.colorimetry.range !=
			   GST_VIDEO_COLOR_RANGE_0_255) {
		opts.value[0] = BLACK_OF_LIMITED;
	}
	return tinycv_batch_border(batch, NULL, &image, &opts);
}

static int run(TcvgFilter *self, struct tcvg_frame *in,
	       const struct tcvg_frame *out)
{
	struct tinycv_rect content = content_of(self);
	struct tinycv_image dst = tcvg_frame_part(out, content);
	TINYCV_OPTS(tinycv_resize_opts, opts, .crop = in->crop);
	bool bars = dst.width != out->image.width ||
		    dst.height != out->image.height;
	struct tinycv_batch *batch;
	int err;

	g_object_get(self, "filter", &opts.filter, "coords", &opts.coords,
		     NULL);

	/* The library writes only U before V, but treats the two alike. */
	if (!(tinycv_describe_format(dst.format).flags &
	      TINYCV_FORMAT_IS_RESIZE_DST)) {
		dst.format = tcvg_chroma_swapped(dst.format);
		in->image.format = tcvg_chroma_swapped(in->image.format);
	}

	if (!bars)
		return tinycv_resize(self->ctx, &in->image, &dst, &opts);

	err = tinycv_batch_create(self->ctx, &batch) ?:
		      tinycv_batch_resize(batch, &in->image, &dst, &opts);
	for (guint i = 0; !err && i < out->format->n_planes; i++)
		err = add_bars(self, batch, out, content, i);
	err = err ?: tinycv_batch_run(batch);
	tinycv_batch_destroy(batch);
	return err;
}

static const char *process(TcvgFilter *self, struct tcvg_frame *in,
			   GstBuffer *buffer)
{
	const GstVideoInfo *info = &self->parent.out_info;
	struct tcvg_frame out;
	const char *why = NULL;

	if (!GST_VIDEO_INFO_IS_YUV(info))
		why = tcvg_filter_colours(self, in);
	if (!why)
		why = tcvg_frame_open(&out, self->allocator, buffer, info,
				      GST_MAP_WRITE);
	if (why)
		return why;

	why = tcvg_explain(run(self, in, &out));
	tcvg_frame_close(&out);
	return why;
}

static bool changes_nothing(GstBaseTransform *base)
{
	const GstVideoInfo *in = &GST_VIDEO_FILTER(base)->in_info;
	const GstVideoInfo *out = &GST_VIDEO_FILTER(base)->out_info;

	return in->finfo == out->finfo && in->width == out->width &&
	       in->height == out->height && !has_bars((TcvgScale *)base);
}

/* add-borders may have changed. */
static void before_transform(GstBaseTransform *base, GstBuffer *in)
{
	bool passes = gst_base_transform_is_passthrough(base);

	if (GST_VIDEO_FILTER(base)->negotiated &&
	    passes != changes_nothing(base)) {
		gst_base_transform_set_passthrough(base, !passes);
		gst_base_transform_reconfigure_src(base);
	}
}

static gboolean set_caps(GstBaseTransform *base, GstCaps *in_caps,
			 GstCaps *out_caps)
{
	const GstVideoInfo *in = &GST_VIDEO_FILTER(base)->in_info;
	const GstVideoInfo *out = &GST_VIDEO_FILTER(base)->out_info;

	if (!inherited()->set_caps(base, in_caps, out_caps))
		return FALSE;

	if (GST_VIDEO_INFO_IS_YUV(out) &&
	    (in->colorimetry.matrix != out->colorimetry.matrix ||
	     in->colorimetry.range != out->colorimetry.range)) {
		GST_ELEMENT_WARNING(base, CORE, NEGOTIATION,
				    ("YUV cannot change its matrix or range"),
				    (NULL));
		return FALSE;
	}

	gst_base_transform_set_in_place(base, FALSE);
	gst_base_transform_set_passthrough(base, changes_nothing(base));
	return TRUE;
}

static gboolean decide_allocation(GstBaseTransform *base, GstQuery *query)
{
	tcvg_filter_prefer_dmabufs((TcvgFilter *)base, query);
	return inherited()->decide_allocation(base, query);
}

/* Regions and the like are scaled, unless a crop or bars would misplace them. */
static gboolean transform_meta(GstBaseTransform *base, GstBuffer *out,
			       GstMeta *meta, GstBuffer *in)
{
	GstVideoFilter *video = GST_VIDEO_FILTER(base);
	GstVideoMetaTransform sizes = { &video->in_info, &video->out_info };
	const GstMetaInfo *info = meta->info;

	if (!gst_meta_api_type_has_tag(
		    info->api,
		    g_quark_from_static_string(GST_META_TAG_VIDEO_SIZE_STR)))
		return inherited()->transform_meta(base, out, meta, in);

	if (info->transform_func && !gst_buffer_get_video_crop_meta(in) &&
	    !has_bars((TcvgScale *)base))
		info->transform_func(out, meta, in,
				     gst_video_meta_transform_scale_get_quark(),
				     &sizes);
	return FALSE;
}

/* A click on the output is one on the input. */
static gboolean src_event(GstBaseTransform *base, GstEvent *event)
{
	GstVideoFilter *video = GST_VIDEO_FILTER(base);
	struct tinycv_rect content;
	GstStructure *click;
	gdouble x, y;

	if (GST_EVENT_TYPE(event) != GST_EVENT_NAVIGATION || !video->negotiated)
		return inherited()->src_event(base, event);

	event = gst_event_make_writable(event);
	click = gst_event_writable_structure(event);
	content = content_of((TcvgScale *)base);
	if (gst_structure_get_double(click, "pointer_x", &x) &&
	    gst_structure_get_double(click, "pointer_y", &y))
		gst_structure_set(click, "pointer_x", G_TYPE_DOUBLE,
				  (x - content.x) * video->in_info.width /
					  content.width,
				  "pointer_y", G_TYPE_DOUBLE,
				  (y - content.y) * video->in_info.height /
					  content.height,
				  NULL);
	return inherited()->src_event(base, event);
}

static void tcvg_scale_class_init(TcvgScaleClass *class)
{
	GstBaseTransformClass *base = GST_BASE_TRANSFORM_CLASS(class);
	GstElementClass *element = GST_ELEMENT_CLASS(class);
	GObjectClass *object = G_OBJECT_CLASS(class);

	object->set_property = tcvg_filter_set;
	object->get_property = tcvg_filter_get;
	tcvg_install_option(object,
			    tinycv_option_find(TINYCV_OP_RESIZE, "filter"), 0,
			    TCVG_WHILE_PLAYING);
	tcvg_install_option(object,
			    tinycv_option_find(TINYCV_OP_RESIZE, "coords"), 0,
			    TCVG_WHILE_PLAYING);
	tcvg_install(
		object,
		g_param_spec_boolean(
			"add-borders", "add-borders",
			"Add black bars if the caps would distort the picture",
			TRUE, TCVG_WHILE_PLAYING));

	gst_element_class_set_static_metadata(
		element, "tinycv scaler",
		"Filter/Converter/Video/Scaler/Colorspace",
		"Converts and scales video in one pass", TCVG_AUTHORS);
	tcvg_add_video_pad(element, GST_PAD_SRC);

	base->transform_caps = tcvg_scale_transform_caps;
	base->fixate_caps = tcvg_scale_fixate_caps;
	base->set_caps = set_caps;
	base->before_transform = before_transform;
	base->decide_allocation = decide_allocation;
	base->transform_meta = transform_meta;
	base->src_event = src_event;
	class->process = process;
}

static void tcvg_scale_init(TcvgScale *self)
{
}
