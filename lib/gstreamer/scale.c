// SPDX-License-Identifier: MIT
/* The element tinycvscale. */
#include <math.h>

#include "caps.h"
#include "filter.h"
#include "scale_caps.h"
#include "scale_draw.h"

/*
 * An element.
 * @scratch: That of &struct tcvg_drawing, until the element stops.
 * @repacker: For output that the library does not write.
 * @is_plain: The input has caps that the output could have too.
 */
typedef struct {
	TcvgFilter parent;
	struct tinycv_buffer *scratch;
	struct tcvg_repacker repacker;
	bool is_plain;
} TcvgScale;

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

/* Returns what the input is. Properties say so only if its colours are converted. */
static GstVideoInfo find_route(TcvgFilter *self, struct tcvg_route *route)
{
	const GstVideoInfo *out = &self->parent.out_info;
	GstVideoInfo in = self->parent.in_info;
	guint filter;

	if (!tcvg_same_colours(&in, out))
		in = tcvg_filter_input(self);
	g_object_get(self, "filter", &filter, NULL);
	tcvg_route_find(route, &in, out, filter);
	return in;
}

/* The part of the output that is picture. No chroma or field pair spans its edge. */
static struct tinycv_rect content_of(TcvgFilter *self)
{
	const GstVideoInfo *out = &self->parent.out_info;
	struct tinycv_rect content = { 0, 0, out->width, out->height };
	struct tcvg_view view = tcvg_filter_view(self);
	GstVideoInfo in = self->parent.in_info;
	struct tcvg_route route;
	guint fitted, step = 1;
	uint32_t *size, *start;
	gboolean add_borders;
	double wider;

	g_object_get(self, "add-borders", &add_borders, NULL);
	find_route(self, &route);
	if (GST_VIDEO_INFO_IS_YUV(out) || GST_VIDEO_INFO_IS_YUV(&route.drawn))
		step = 2;
	tcvg_view_apply(&view, &in);
	wider = shape_of(&in) / shape_of(out);
	size = wider > 1 ? &content.height : &content.width;
	start = wider > 1 ? &content.y : &content.x;
	if (wider > 1 && GST_VIDEO_INFO_IS_INTERLACED(out))
		step *= 2;

	fitted = MAX(lround(*size * MIN(wider, 1 / wider)), 1);
	fitted = GST_ROUND_UP_N(fitted, step);
	if (add_borders && fitted < *size) {
		*start = GST_ROUND_DOWN_N((*size - fitted) / 2, step);
		*size = fitted;
	}
	return content;
}

/* Whether the output is the whole picture, as it is stored. */
static bool only_scales(TcvgFilter *self)
{
	const GstVideoInfo *out = &self->parent.out_info;
	struct tinycv_rect content = content_of(self);

	return content.width == (guint)out->width &&
	       content.height == (guint)out->height &&
	       !tcvg_view_orients(&self->view);
}

static bool keeps_size(TcvgFilter *self)
{
	const GstVideoInfo *in = &self->parent.in_info;
	const GstVideoInfo *out = &self->parent.out_info;

	return in->width == out->width && in->height == out->height;
}

/* The field order of the output. It also goes into the flags of @out. */
static enum tinycv_fields mark_fields(TcvgFilter *self,
				      enum tinycv_fields fields, GstBuffer *out)
{
	bool top_first = fields == TINYCV_FIELDS_TOP_FIRST;

	if (!fields || !GST_VIDEO_INFO_IS_INTERLACED(&self->parent.out_info)) {
		GST_BUFFER_FLAG_UNSET(out, GST_VIDEO_BUFFER_FLAG_INTERLACED);
		/* In mixed video, a progressive frame may still repeat a field. */
		if (!GST_VIDEO_INFO_IS_INTERLACED(&self->parent.out_info))
			GST_BUFFER_FLAG_UNSET(
				out, GST_VIDEO_BUFFER_FLAG_TFF |
					     GST_VIDEO_BUFFER_FLAG_RFF |
					     GST_VIDEO_BUFFER_FLAG_ONEFIELD);
		return TINYCV_FIELDS_NONE;
	}

	if (tcvg_view_stored_flips(&self->view) & TINYCV_ORIENT_FLIP_V)
		top_first = !top_first;
	GST_BUFFER_FLAG_UNSET(out, GST_VIDEO_BUFFER_FLAG_TFF);
	GST_BUFFER_FLAG_SET(out,
			    GST_VIDEO_BUFFER_FLAG_INTERLACED |
				    (top_first ? GST_VIDEO_BUFFER_FLAG_TFF :
						 0));
	return top_first ? TINYCV_FIELDS_TOP_FIRST : TINYCV_FIELDS_BOTTOM_FIRST;
}

static const char *draw(TcvgFilter *self, const struct tcvg_route *route,
			const struct tcvg_frame *in, GstBuffer *buffer,
			enum tinycv_fields fields)
{
	struct tcvg_drawing how = {
		.ctx = self->ctx,
		.scratch = &((TcvgScale *)self)->scratch,
		.view = &self->view,
		.route = route,
		.content = content_of(self),
	};
	struct tcvg_frame out;
	const char *why = tcvg_frame_open(&out, self->allocator, buffer,
					  &route->drawn, fields, GST_MAP_WRITE);

	if (why)
		return why;

	g_object_get(self, "filter", &how.filter, "coords", &how.coords, NULL);
	why = tcvg_explain(tcvg_draw(&how, *in, out));
	tcvg_frame_close(&out);
	return why;
}

/* Whether the library would only copy @buffer, before or after GStreamer repacks it. */
static bool only_repacks(TcvgFilter *self, const struct tcvg_route *route,
			 const GstVideoInfo *in, GstBuffer *buffer)
{
	return tcvg_same_pixels(&route->read, &route->drawn) &&
	       !tcvg_same_pixels(in, &self->parent.out_info) &&
	       !gst_buffer_get_video_crop_meta(buffer) && keeps_size(self) &&
	       only_scales(self);
}

static const char *process(TcvgFilter *self, GstBuffer *buffer,
			   enum tinycv_fields in_fields, GstBuffer *out)
{
	struct tcvg_repacker *repacker = &((TcvgScale *)self)->repacker;
	enum tinycv_fields fields = mark_fields(self, in_fields, out);
	const GstVideoInfo *wanted = &self->parent.out_info;
	struct tcvg_route route;
	GstVideoInfo info = find_route(self, &route);
	GstBuffer *drawn = out;
	struct tcvg_frame in;
	const char *why;

	if (only_repacks(self, &route, &info, buffer)) {
		if (fields || !tcvg_only_raises(&info, wanted))
			return tcvg_repack(repacker, buffer, &info, out, wanted,
					   fields);
		route = (struct tcvg_route){ .read = info, .drawn = *wanted };
	}

	why = tcvg_filter_open(self, &in, buffer, &info, &route.read,
			       in_fields);
	if (why)
		return why;

	if (!tcvg_same_pixels(&route.drawn, wanted))
		drawn = tcvg_repacker_spare(repacker, &route.drawn, NULL);
	why = draw(self, &route, &in, drawn, fields);
	tcvg_frame_close(&in);
	if (why || drawn == out)
		return why;
	return tcvg_repack(repacker, drawn, &route.drawn, out, wanted, fields);
}

/* A copy is contiguous, has the flags of in-fields, and is not DMA_DRM. */
static bool passes_through(TcvgFilter *self)
{
	/* Upstream was promised that this element crops, and downstream may not. */
	if (self->cropped &&
	    !gst_base_transform_is_passthrough(GST_BASE_TRANSFORM(self)))
		return false;
	return !self->contiguous && self->view.fields == TCVG_AUTO &&
	       ((TcvgScale *)self)->is_plain &&
	       tcvg_same_pixels(&self->parent.in_info,
				&self->parent.out_info) &&
	       keeps_size(self) && only_scales(self);
}

static bool update(TcvgFilter *self, bool new_view)
{
	GstBaseTransform *base = GST_BASE_TRANSFORM(self);
	bool passes = passes_through(self);
	bool toggles = passes != !!gst_base_transform_is_passthrough(base);

	if (toggles)
		gst_base_transform_set_passthrough(base, passes);
	if (toggles || new_view)
		gst_base_transform_reconfigure_src(base);
	/* Upstream has to ask again which metadata is understood. */
	if (toggles && passes)
		gst_base_transform_reconfigure_sink(base);
	return true;
}

static gboolean stop(GstBaseTransform *base)
{
	g_clear_pointer(&((TcvgScale *)base)->scratch, tinycv_buffer_destroy);
	tcvg_repacker_clear(&((TcvgScale *)base)->repacker);
	return inherited()->stop(base);
}

static gboolean set_caps(GstBaseTransform *base, GstCaps *in, GstCaps *out)
{
	if (!tcvg_read_caps(&GST_VIDEO_FILTER(base)->out_info, out) ||
	    !inherited()->set_caps(base, in, out))
		return FALSE;

	((TcvgScale *)base)->is_plain =
		tcvg_is_plain(gst_caps_get_structure(in, 0));
	gst_base_transform_set_passthrough(base,
					   passes_through((TcvgFilter *)base));
	return TRUE;
}

static gboolean decide_allocation(GstBaseTransform *base, GstQuery *query)
{
	tcvg_filter_prefer_dmabufs((TcvgFilter *)base, query);
	return inherited()->decide_allocation(base, query);
}

/* How the output relates to the part @seen of the stored frame. */
static bool find_geometry(TcvgFilter *self, const GstVideoCropMeta *seen,
			  struct tinycv_geometry *geometry)
{
	const GstVideoFilter *video = &self->parent;
	struct tcvg_view view = tcvg_filter_view(self);
	struct tinycv_image src = { .width = video->in_info.width,
				    .height = video->in_info.height };
	struct tinycv_image dst = { .width = video->out_info.width,
				    .height = video->out_info.height };
	TINYCV_OPTS(tinycv_letterbox_opts, opts, .content = content_of(self),
		    .turns = view.turns, .flips = view.flips);

	if (seen) {
		opts.crop = (struct tinycv_rect){ seen->x, seen->y, seen->width,
						  seen->height };
		src.width = seen->x + seen->width;
		src.height = seen->y + seen->height;
	}
	return !tinycv_letterbox_geometry(&src, &dst, &opts, geometry);
}

/* The way from the frame to the output, within its content. */
static struct tinycv_geometry reversed(const struct tinycv_geometry *geometry)
{
	struct tinycv_rect content = geometry->placement.content;
	const double *m = geometry->to_source;
	double det = m[0] * m[4] - m[1] * m[3];

	return (struct tinycv_geometry){
		.to_source = { m[4] / det, -m[1] / det,
			       (m[1] * m[5] - m[4] * m[2]) / det, -m[3] / det,
			       m[0] / det, (m[3] * m[2] - m[0] * m[5]) / det },
		.bounds = { (float)content.x, (float)content.y,
			    (float)(content.x + content.width),
			    (float)(content.y + content.height) },
	};
}

static void move_region(TcvgFilter *self, GstBuffer *out,
			const GstVideoRegionOfInterestMeta *from, GstBuffer *in)
{
	struct tinycv_box box = { (float)from->x, (float)from->y,
				  (float)from->x + (float)from->w,
				  (float)from->y + (float)from->h };
	GstVideoRegionOfInterestMeta *to;
	struct tinycv_geometry geometry;
	guint x, y;

	if (!find_geometry(self, gst_buffer_get_video_crop_meta(in), &geometry))
		return;
	geometry = reversed(&geometry);
	if (tinycv_map_boxes(&geometry, &box, 1) || box.x0 >= box.x1 ||
	    box.y0 >= box.y1)
		return;

	x = lroundf(box.x0);
	y = lroundf(box.y0);
	to = gst_buffer_add_video_region_of_interest_meta_id(out,
							     from->roi_type, x,
							     y,
							     lroundf(box.x1) -
								     x,
							     lroundf(box.y1) -
								     y);
	to->id = from->id;
	to->parent_id = from->parent_id;
	for (const GList *at = from->params; at; at = at->next)
		gst_video_region_of_interest_meta_add_param(
			to, gst_structure_copy(at->data));
}

/* Regions follow the picture. Other positions can only be scaled, or are dropped. */
static gboolean transform_meta(GstBaseTransform *base, GstBuffer *out,
			       GstMeta *meta, GstBuffer *in)
{
	TcvgFilter *self = (TcvgFilter *)base;
	GstVideoMetaTransform sizes = { &self->parent.in_info,
					&self->parent.out_info };
	const GstMetaInfo *info = meta->info;

	if (!tcvg_meta_has_positions(meta))
		return inherited()->transform_meta(base, out, meta, in);

	if (!only_scales(self) || gst_buffer_get_video_crop_meta(in)) {
		if (info->api == GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE)
			move_region(self, out, (void *)meta, in);
		return FALSE;
	}

	if (!keeps_size(self) && info->transform_func)
		info->transform_func(out, meta, in,
				     gst_video_meta_transform_scale_get_quark(),
				     &sizes);
	return keeps_size(self);
}

/* A click on the output is one on the input. */
static gboolean src_event(GstBaseTransform *base, GstEvent *event)
{
	TcvgFilter *self = (TcvgFilter *)base;
	struct tinycv_geometry geometry;
	const double *m = geometry.to_source;
	GstStructure *click;
	gdouble x, y;

	if (GST_EVENT_TYPE(event) != GST_EVENT_NAVIGATION ||
	    !self->parent.negotiated || !find_geometry(self, NULL, &geometry))
		return inherited()->src_event(base, event);

	event = gst_event_make_writable(event);
	click = gst_event_writable_structure(event);
	if (gst_structure_get_double(click, "pointer_x", &x) &&
	    gst_structure_get_double(click, "pointer_y", &y))
		gst_structure_set(click, "pointer_x", G_TYPE_DOUBLE,
				  m[0] * x + m[1] * y + m[2], "pointer_y",
				  G_TYPE_DOUBLE, m[3] * x + m[4] * y + m[5],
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
	base->stop = stop;
	base->decide_allocation = decide_allocation;
	base->transform_meta = transform_meta;
	base->src_event = src_event;
	class->update = update;
	class->process = process;
}

static void tcvg_scale_init(TcvgScale *self)
{
}
