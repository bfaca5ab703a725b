// SPDX-License-Identifier: MIT
#include "filter.h"
#include "memory.h"

#define FROM_CAPS (-1)
#define MAX_THREADS 64

GST_DEBUG_CATEGORY_STATIC(category);
#define GST_CAT_DEFAULT category

G_DEFINE_ABSTRACT_TYPE(TcvgFilter, tcvg_filter, GST_TYPE_VIDEO_FILTER)

static GstStaticPadTemplate sink =
	GST_STATIC_PAD_TEMPLATE("sink", GST_PAD_SINK, GST_PAD_ALWAYS,
				GST_STATIC_CAPS(TCVG_INPUT_CAPS));

static const GEnumValue filters[] = {
	{ TINYCV_FILTER_LINEAR, "bilinear", "linear" },
	{ TINYCV_FILTER_NEAREST, "nearest-neighbour", "nearest" },
	{ TINYCV_FILTER_AREA, "area", "area" },
	{ TINYCV_FILTER_ANTIALIAS, "antialias", "antialias" },
	{ TINYCV_FILTER_BICUBIC, "bicubic", "bicubic" },
	{},
};

static const GEnumValue coords[] = {
	{ TINYCV_COORDS_HALF_PIXEL, "half_pixel", "half-pixel" },
	{ TINYCV_COORDS_ALIGN_CORNERS, "align_corners", "align-corners" },
	{ TINYCV_COORDS_ASYMMETRIC, "asymmetric", "asymmetric" },
	{},
};

static const GEnumValue matrices[] = {
	{ FROM_CAPS, "As the caps say", "auto" },
	{ TINYCV_MATRIX_BT601, "ITU-R BT.601", "bt601" },
	{ TINYCV_MATRIX_BT709, "ITU-R BT.709", "bt709" },
	{},
};

static const GEnumValue ranges[] = {
	{ FROM_CAPS, "As the caps say", "auto" },
	{ TINYCV_RANGE_LIMITED, "16 to 235", "limited" },
	{ TINYCV_RANGE_FULL, "0 to 255", "full" },
	{},
};

static const GEnumValue engines[] = {
	{ TINYCV_ENGINE_AUTO, "The best for the memory", "auto" },
	{ TINYCV_ENGINE_ACCEL, "The accelerator", "accel" },
	{ TINYCV_ENGINE_CPU, "The driver's CPU engine", "cpu" },
	{ TINYCV_ENGINE_USER, "This process", "user" },
	{},
};

#define MEMBER(name) offsetof(struct tcvg_filter_settings, name)

static const struct tcvg_property properties[] = {
	{ "filter", "How to scale; the last three smooth a reduction",
	  TCVG_CHOICE, MEMBER(filter), .choices = filters },
	{ "coords", "Where linear and nearest sample", TCVG_CHOICE,
	  MEMBER(coords), .choices = coords },
	{ "matrix", "How YUV becomes RGB", TCVG_CHOICE, MEMBER(matrix),
	  FROM_CAPS, .choices = matrices },
	{ "range", "The span of YUV values", TCVG_CHOICE, MEMBER(range),
	  FROM_CAPS, .choices = ranges },
	{ "uncached", "The CPU reads the input without its caches",
	  TCVG_BOOLEAN, .offset = MEMBER(uncached) },
	{ "engine", "Where jobs run", TCVG_CHOICE, MEMBER(engine),
	  .choices = engines, .at_start = TRUE },
	{ "threads", "How many the user engine may take", TCVG_INT,
	  MEMBER(threads), 1, 1, MAX_THREADS, .at_start = TRUE },
	{ "node", "The driver's node, in place of the best one", TCVG_TEXT,
	  MEMBER(node), .at_start = TRUE },
	{},
};

static void set_property(GObject *object, guint id, const GValue *value,
			 GParamSpec *spec)
{
	GST_OBJECT_LOCK(object);
	tcvg_property_set(&properties[id - 1],
			  &((TcvgFilter *)object)->settings, value);
	GST_OBJECT_UNLOCK(object);
}

static void get_property(GObject *object, guint id, GValue *value,
			 GParamSpec *spec)
{
	tcvg_property_get(object, &properties[id - 1],
			  &((TcvgFilter *)object)->settings, value);
}

static struct tcvg_filter_settings settings_of(TcvgFilter *self)
{
	struct tcvg_filter_settings settings;

	GST_OBJECT_LOCK(self);
	settings = self->settings;
	GST_OBJECT_UNLOCK(self);
	return settings;
}

/* On auto, the user engine is as quick as the cpu engine, and has threads. */
static bool gains_by_dmabufs(const struct tinycv_info *info)
{
	if (info->engine == TINYCV_ENGINE_AUTO)
		return info->accel_state == TINYCV_ACCEL_UP;
	return info->engine != TINYCV_ENGINE_USER;
}

static gboolean start(GstBaseTransform *base)
{
	TcvgFilter *self = (TcvgFilter *)base;
	struct tcvg_filter_settings settings = settings_of(self);
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = settings.engine,
		    .threads = settings.threads,
		    .node = *settings.node ? settings.node : NULL);
	struct tinycv_info info = { .sz = sizeof(info) };

	if (tinycv_open(&self->ctx, &opts) ||
	    tinycv_get_info(self->ctx, &info)) {
		g_autofree gchar *why = g_strdup(tinycv_last_error());

		tinycv_close(self->ctx);
		GST_ELEMENT_ERROR(self, RESOURCE, OPEN_READ_WRITE, ("%s", why),
				  (NULL));
		return FALSE;
	}

	GST_OBJECT_LOCK(self);
	self->allocator = tcvg_allocator_new(self->ctx);
	self->wants_dmabufs = gains_by_dmabufs(&info);
	GST_OBJECT_UNLOCK(self);
	return TRUE;
}

static gboolean stop(GstBaseTransform *base)
{
	TcvgFilter *self = (TcvgFilter *)base;

	GST_OBJECT_LOCK(self);
	self->wants_dmabufs = false;
	gst_clear_object(&self->allocator);
	GST_OBJECT_UNLOCK(self);
	return TRUE;
}

void tcvg_filter_prefer_dmabufs(TcvgFilter *self, GstQuery *query)
{
	GstAllocationParams params = {};

	GST_OBJECT_LOCK(self);
	if (self->wants_dmabufs && !gst_query_get_n_allocation_pools(query)) {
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

/* With no @decided, frames pass through, and what is downstream answers. */
static gboolean propose_allocation(GstBaseTransform *base, GstQuery *decided,
				   GstQuery *query)
{
	if (decided) {
		tcvg_filter_prefer_dmabufs((TcvgFilter *)base, query);
		gst_query_add_allocation_meta(query,
					      GST_VIDEO_CROP_META_API_TYPE,
					      NULL);
	}
	return GST_BASE_TRANSFORM_CLASS(tcvg_filter_parent_class)
		->propose_allocation(base, decided, query);
}

const char *tcvg_filter_colours(TcvgFilter *self,
				const struct tcvg_filter_settings *settings,
				struct tcvg_frame *in)
{
	const GstVideoColorimetry *said = &self->parent.in_info.colorimetry;
	struct tinycv_image *image = &in->image;

	if (!GST_VIDEO_FORMAT_INFO_IS_YUV(in->format))
		return NULL;

	if (settings->range != FROM_CAPS)
		image->range = settings->range;
	else if (said->range == GST_VIDEO_COLOR_RANGE_0_255)
		image->range = TINYCV_RANGE_FULL;

	if (settings->matrix != FROM_CAPS)
		image->matrix = settings->matrix;
	else if (said->matrix == GST_VIDEO_COLOR_MATRIX_BT709)
		image->matrix = TINYCV_MATRIX_BT709;
	else if (said->matrix != GST_VIDEO_COLOR_MATRIX_BT601 &&
		 said->matrix != GST_VIDEO_COLOR_MATRIX_UNKNOWN)
		return "the colorimetry is not BT.601 or BT.709; set the property matrix";
	return NULL;
}

/* The base class would map the buffers, which dma-bufs do not need. */
static GstFlowReturn transform(GstBaseTransform *base, GstBuffer *in,
			       GstBuffer *out)
{
	TcvgFilter *self = (TcvgFilter *)base;
	TcvgFilterClass *class = (TcvgFilterClass *)G_OBJECT_GET_CLASS(self);
	struct tcvg_filter_settings settings = settings_of(self);
	g_autofree gchar *why = NULL;
	struct tcvg_frame frame;

	if (!self->parent.negotiated)
		return GST_FLOW_NOT_NEGOTIATED;

	why = g_strdup(tcvg_frame_open(&frame, self->ctx, in,
				       &self->parent.in_info, GST_MAP_READ));
	if (!why) {
		if (settings.uncached)
			frame.image.planes[0].flags |= TINYCV_PLANE_UNCACHED;
		why = g_strdup(class->process(self, &settings, &frame, out));
		tcvg_frame_close(&frame);
	}
	if (why) {
		GST_ELEMENT_ERROR(self, STREAM, FAILED, ("%s", why), (NULL));
		return GST_FLOW_ERROR;
	}

	GST_LOG_OBJECT(self, "engine %s, input %s",
		       tinycv_engine_name(tinycv_last_engine()),
		       frame.image.planes[0].buffer ? "imported" : "mapped");
	return GST_FLOW_OK;
}

static void tcvg_filter_class_init(TcvgFilterClass *class)
{
	GstBaseTransformClass *base = GST_BASE_TRANSFORM_CLASS(class);
	GObjectClass *object = G_OBJECT_CLASS(class);

	GST_DEBUG_CATEGORY_INIT(category, "tinycv", 0, "tinycv's elements");
	object->set_property = set_property;
	object->get_property = get_property;
	tcvg_properties_install(object, properties);

	gst_element_class_add_static_pad_template(GST_ELEMENT_CLASS(class),
						  &sink);
	base->start = start;
	base->stop = stop;
	base->propose_allocation = propose_allocation;
	base->transform = transform;
	base->transform_ip = NULL;
}

static void tcvg_filter_init(TcvgFilter *self)
{
	tcvg_properties_init(properties, &self->settings);
}
