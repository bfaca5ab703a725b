// SPDX-License-Identifier: MIT
#include "filter.h"
#include "caps.h"
#include "layout.h"
#include "memory.h"

GST_DEBUG_CATEGORY_STATIC(category);
#define GST_CAT_DEFAULT category

G_DEFINE_ABSTRACT_TYPE(TcvgFilter, tcvg_filter, GST_TYPE_VIDEO_FILTER)

void tcvg_filter_set(GObject *object, guint id, const GValue *value,
		     GParamSpec *spec)
{
	GST_OBJECT_LOCK(object);
	g_hash_table_insert(((TcvgFilter *)object)->given, (gpointer)spec->name,
			    g_boxed_copy(G_TYPE_VALUE, value));
	GST_OBJECT_UNLOCK(object);
}

void tcvg_filter_get(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
	GST_OBJECT_LOCK(object);
	g_value_copy(
		g_hash_table_lookup(((TcvgFilter *)object)->given, spec->name) ?:
			g_param_spec_get_default_value(spec),
		value);
	GST_OBJECT_UNLOCK(object);
}

struct tcvg_view tcvg_filter_view(TcvgFilter *self)
{
	struct tcvg_view view;
	bool started;

	GST_OBJECT_LOCK(self);
	view = self->view;
	started = self->allocator;
	GST_OBJECT_UNLOCK(self);
	if (!started)
		tcvg_view_read(&view, self, NULL);
	return view;
}

static GstBaseTransformClass *inherited(void)
{
	return GST_BASE_TRANSFORM_CLASS(tcvg_filter_parent_class);
}

static void resend_tags(TcvgFilter *self)
{
	GstBaseTransform *base = GST_BASE_TRANSFORM(self);
	GstEvent *event;

	for (guint i = 0; (event = gst_pad_get_sticky_event(base->sinkpad,
							    GST_EVENT_TAG, i));
	     i++)
		gst_pad_push_event(base->srcpad,
				   tcvg_tags_for_output(&self->tags,
							&self->view, event));
}

/* Returns false if it has posted an error. */
static bool adopt_view(TcvgFilter *self)
{
	bool kept_tags = !self->view.rotate;
	struct tcvg_view view;
	g_autofree gchar *why =
		g_strdup(tcvg_explain(tcvg_view_read(&view, self,
						     &self->tags)));

	if (why) {
		GST_ELEMENT_ERROR(self, LIBRARY, SETTINGS, ("%s", why), (NULL));
		return false;
	}

	GST_OBJECT_LOCK(self);
	self->view = view;
	GST_OBJECT_UNLOCK(self);
	if (kept_tags != !view.rotate)
		resend_tags(self);
	return true;
}

static gboolean sink_event(GstBaseTransform *base, GstEvent *event)
{
	TcvgFilter *self = (TcvgFilter *)base;

	tcvg_tags_note(&self->tags, event);
	if (GST_EVENT_TYPE(event) == GST_EVENT_TAG)
		event = tcvg_tags_for_output(&self->tags, &self->view, event);
	if (GST_EVENT_TYPE(event) == GST_EVENT_CAPS) {
		self->cropped = false;
		if (!adopt_view(self)) {
			gst_event_unref(event);
			return FALSE;
		}
	}
	return inherited()->sink_event(base, event);
}

static bool update(TcvgFilter *self)
{
	TcvgFilterClass *class = (TcvgFilterClass *)G_OBJECT_GET_CLASS(self);
	struct tcvg_view before = self->view;

	return adopt_view(self) &&
	       class->update(self,
			     memcmp(&before, &self->view, sizeof(before)));
}

static GstFlowReturn submit_input_buffer(GstBaseTransform *base,
					 gboolean discont, GstBuffer *in)
{
	TcvgFilter *self = (TcvgFilter *)base;
	GstFlowReturn flow;

	self->cropped = gst_buffer_get_video_crop_meta(in);
	if (self->parent.negotiated && !update(self)) {
		gst_buffer_unref(in);
		return GST_FLOW_ERROR;
	}

	flow = inherited()->submit_input_buffer(base, discont, in);
	if (flow == GST_FLOW_NOT_NEGOTIATED && self->view.rotate == TCVG_AUTO &&
	    tcvg_view_orients(&self->view))
		GST_ELEMENT_ERROR(
			self, CORE, NEGOTIATION,
			("downstream takes no upright frames; rotate=0 ignores their tag"),
			(NULL));
	return flow;
}

/* On auto, the user engine is as quick as the cpu engine, and has threads. */
static bool gains_by_dmabufs(const struct tinycv_info *info)
{
	if (info->engine == TINYCV_ENGINE_AUTO)
		return info->accel_state == TINYCV_ACCEL_UP;
	return info->engine != TINYCV_ENGINE_USER;
}

/* Without a driver, there is no point in starting. */
static int try_contiguous(struct tinycv *ctx)
{
	struct tinycv_buffer *buffer;
	int err = tinycv_buffer_create_with(ctx, 1, TINYCV_BUFFER_CONTIGUOUS,
					    &buffer);

	tinycv_buffer_destroy(buffer);
	return err;
}

static gboolean start(GstBaseTransform *base)
{
	TcvgFilter *self = (TcvgFilter *)base;
	struct tinycv_open_opts opts = { .sz = sizeof(opts) };
	struct tinycv_info info = { .sz = sizeof(info) };
	g_autofree gchar *node = NULL;

	if (!adopt_view(self))
		return FALSE;

	g_object_get(self, "engine", &opts.engine, "threads", &opts.threads,
		     "node", &node, "contiguous", &self->contiguous, NULL);
	opts.node = node && *node ? node : NULL;
	if (tinycv_open(&self->ctx, &opts) ||
	    tinycv_get_info(self->ctx, &info) ||
	    (self->contiguous && try_contiguous(self->ctx))) {
		g_autofree gchar *why = g_strdup(tinycv_last_error());

		tinycv_close(self->ctx);
		GST_ELEMENT_ERROR(self, RESOURCE, OPEN_READ_WRITE, ("%s", why),
				  (NULL));
		return FALSE;
	}

	GST_OBJECT_LOCK(self);
	self->allocator = tcvg_allocator_new(GST_ELEMENT(self), self->ctx,
					     self->contiguous ?
						     TINYCV_BUFFER_CONTIGUOUS :
						     0);
	self->wants_dmabufs = self->contiguous || gains_by_dmabufs(&info);
	GST_OBJECT_UNLOCK(self);
	return TRUE;
}

static gboolean stop(GstBaseTransform *base)
{
	TcvgFilter *self = (TcvgFilter *)base;

	self->parent.negotiated = FALSE;
	tcvg_tags_clear(&self->tags);
	tcvg_repacker_clear(&self->repacker);
	if (self->allocator)
		tcvg_allocator_drop_imports(self->allocator);
	GST_OBJECT_LOCK(self);
	self->wants_dmabufs = false;
	gst_clear_object(&self->allocator);
	GST_OBJECT_UNLOCK(self);
	return TRUE;
}

void tcvg_filter_prefer_dmabufs(TcvgFilter *self, GstQuery *query)
{
	bool has_pool = gst_query_get_n_allocation_pools(query);
	GstAllocationParams params = {};
	guint size, least, most;

	GST_OBJECT_LOCK(self);
	if (self->wants_dmabufs && (self->contiguous || !has_pool)) {
		if (has_pool) {
			gst_query_parse_nth_allocation_pool(query, 0, NULL,
							    &size, &least,
							    &most);
			gst_query_set_nth_allocation_pool(query, 0, NULL, size,
							  least, most);
		}
		if (gst_query_get_n_allocation_params(query))
			gst_query_parse_nth_allocation_param(query, 0, NULL,
							     &params);
		else
			gst_query_add_allocation_param(query, NULL, &params);
		gst_query_set_nth_allocation_param(query, 0, self->allocator,
						   &params);
	}
	GST_OBJECT_UNLOCK(self);
}

static gboolean set_caps(GstBaseTransform *base, GstCaps *in, GstCaps *out)
{
	GstVideoFilter *video = GST_VIDEO_FILTER(base);

	video->negotiated = tcvg_read_caps(&video->in_info, in);
	return video->negotiated;
}

/* A video pool takes no Bayer caps. */
static void propose_bayer_pool(GstQuery *query, GstCaps *caps, guint size)
{
	g_autoptr(GstBufferPool) pool = gst_buffer_pool_new();
	GstStructure *config = gst_buffer_pool_get_config(pool);
	g_autoptr(GstAllocator) allocator = NULL;
	GstAllocationParams params;

	gst_query_parse_nth_allocation_param(query, 0, &allocator, &params);
	gst_buffer_pool_config_set_params(config, caps, size, 0, 0);
	gst_buffer_pool_config_set_allocator(config, allocator, &params);
	if (gst_buffer_pool_set_config(pool, config))
		gst_query_add_allocation_pool(query, pool, size, 0, 0);
}

/* With no @decided, frames pass through, and what is downstream answers. */
static gboolean propose_allocation(GstBaseTransform *base, GstQuery *decided,
				   GstQuery *query)
{
	GstVideoInfo info;
	GstCaps *caps;

	if (!decided)
		return inherited()->propose_allocation(base, decided, query);

	gst_query_parse_allocation(query, &caps, NULL);
	if (!caps || !tcvg_read_caps(&info, caps))
		return FALSE;

	tcvg_filter_prefer_dmabufs((TcvgFilter *)base, query);
	gst_query_add_allocation_meta(query, GST_VIDEO_CROP_META_API_TYPE,
				      NULL);
	if (tcvg_is_plain(gst_caps_get_structure(caps, 0)))
		return inherited()->propose_allocation(base, decided, query);

	/* Decoders refuse DMA_DRM caps without this, and bring their own pool. */
	gst_query_add_allocation_meta(query, GST_VIDEO_META_API_TYPE, NULL);
	if (tcvg_is_bayer(info.finfo) &&
	    gst_query_get_n_allocation_params(query))
		propose_bayer_pool(query, caps, info.size);
	return TRUE;
}

/* An overlay has rectangles, though up to GStreamer 1.22 no tag says so. */
bool tcvg_meta_has_positions(const GstMeta *meta)
{
	return meta->info->api == GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE ||
	       gst_meta_api_type_has_tag(
		       meta->info->api,
		       g_quark_from_static_string(GST_META_TAG_VIDEO_SIZE_STR));
}

static gboolean transform_meta(GstBaseTransform *base, GstBuffer *out,
			       GstMeta *meta, GstBuffer *in)
{
	return !tcvg_meta_has_positions(meta) &&
	       inherited()->transform_meta(base, out, meta, in);
}

GstVideoInfo tcvg_filter_input(TcvgFilter *self)
{
	GstVideoInfo in = self->parent.in_info;
	GstVideoColorimetry *colours = &in.colorimetry;
	gint matrix, range;

	g_object_get(self, "matrix", &matrix, "range", &range, NULL);
	if (range == TINYCV_RANGE_FULL)
		colours->range = GST_VIDEO_COLOR_RANGE_0_255;
	if (!GST_VIDEO_INFO_IS_YUV(&in))
		return in;

	if (range == TINYCV_RANGE_LIMITED)
		colours->range = GST_VIDEO_COLOR_RANGE_16_235;
	if (matrix != TCVG_AUTO)
		colours->matrix = matrix == TINYCV_MATRIX_BT709 ?
					  GST_VIDEO_COLOR_MATRIX_BT709 :
					  GST_VIDEO_COLOR_MATRIX_BT601;
	return in;
}

const char *tcvg_filter_open(TcvgFilter *self, struct tcvg_frame *frame,
			     GstBuffer *buffer, const GstVideoInfo *info,
			     const GstVideoInfo *read,
			     enum tinycv_fields fields)
{
	gboolean uncached = FALSE;
	const char *why = NULL;

	if (tcvg_same_pixels(info, read)) {
		g_object_get(self, "uncached", &uncached, NULL);
	} else {
		GstBuffer *spare =
			tcvg_repacker_spare(&self->repacker, read, buffer);

		why = tcvg_repack(&self->repacker, buffer, info, spare, read,
				  fields);
		buffer = spare;
	}

	why = why   ?:
		      tcvg_frame_open(frame, self->allocator, buffer, read,
				      fields, GST_MAP_READ);
	if (why)
		return why;

	if (uncached)
		frame->image.planes[0].flags |= TINYCV_PLANE_UNCACHED;
	self->imported = frame->image.planes[0].buffer;
	return NULL;
}

/* The base class would map the buffers, which dma-bufs do not need. */
static GstFlowReturn transform(GstBaseTransform *base, GstBuffer *in,
			       GstBuffer *out)
{
	TcvgFilter *self = (TcvgFilter *)base;
	TcvgFilterClass *class = (TcvgFilterClass *)G_OBJECT_GET_CLASS(self);
	const GstVideoInfo *info = &self->parent.in_info;
	g_autoptr(GstBuffer) labelled = NULL;
	g_autofree gchar *why = NULL;

	if (!self->parent.negotiated)
		return GST_FLOW_NOT_NEGOTIATED;

	self->imported = false;
	labelled = tcvg_labelled(in, info);
	why = g_strdup(class->process(self, labelled,
				      tcvg_view_fields(&self->view, info, in),
				      out));
	if (why) {
		GST_ELEMENT_ERROR(self, STREAM, FAILED, ("%s", why), (NULL));
		return GST_FLOW_ERROR;
	}

	GST_LOG_OBJECT(self, "engine %s, input %s",
		       tinycv_engine_name(tinycv_last_engine()),
		       self->imported ? "imported" : "mapped");
	return GST_FLOW_OK;
}

static void finalize(GObject *object)
{
	tcvg_tags_clear(&((TcvgFilter *)object)->tags);
	g_hash_table_unref(((TcvgFilter *)object)->given);
	G_OBJECT_CLASS(tcvg_filter_parent_class)->finalize(object);
}

static void install_properties(GObjectClass *object)
{
	tcvg_install_option(object, tinycv_option_find(TINYCV_ANY_OP, "matrix"),
			    TCVG_AUTO, TCVG_WHILE_PLAYING);
	tcvg_install_option(object, tinycv_option_find(TINYCV_ANY_OP, "range"),
			    TCVG_AUTO, TCVG_WHILE_PLAYING);
	tcvg_install(object,
		     g_param_spec_boolean(
			     "uncached", "uncached",
			     "The CPU reads the input without its caches",
			     FALSE, TCVG_WHILE_PLAYING));
	tcvg_install_option(object, tinycv_option_find(TINYCV_ANY_OP, "engine"),
			    TINYCV_ENGINE_AUTO, TCVG_AT_START);
	tcvg_install_option(object,
			    tinycv_option_find(TINYCV_ANY_OP, "threads"), 1,
			    TCVG_AT_START);
	tcvg_install(object,
		     g_param_spec_boolean(
			     "contiguous", "contiguous",
			     "Make pools of physically contiguous dma-bufs",
			     FALSE, TCVG_AT_START));
	tcvg_install(object,
		     g_param_spec_string(
			     "node", "node",
			     "The driver's node, in place of the best one", "",
			     TCVG_AT_START));
}

static void tcvg_filter_class_init(TcvgFilterClass *class)
{
	GstBaseTransformClass *base = GST_BASE_TRANSFORM_CLASS(class);
	GObjectClass *object = G_OBJECT_CLASS(class);

	GST_DEBUG_CATEGORY_INIT(category, "tinycv", 0, "tinycv's elements");
	object->set_property = tcvg_filter_set;
	object->get_property = tcvg_filter_get;
	object->finalize = finalize;
	install_properties(object);
	tcvg_view_install(object);

	tcvg_add_video_pad(GST_ELEMENT_CLASS(class), GST_PAD_SINK);
	base->start = start;
	base->stop = stop;
	base->set_caps = set_caps;
	base->propose_allocation = propose_allocation;
	base->sink_event = sink_event;
	base->submit_input_buffer = submit_input_buffer;
	base->transform_meta = transform_meta;
	base->transform = transform;
	base->transform_ip = NULL;
}

static void free_value(gpointer value)
{
	g_boxed_free(G_TYPE_VALUE, value);
}

static void tcvg_filter_init(TcvgFilter *self)
{
	self->given = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
					    free_value);
}
