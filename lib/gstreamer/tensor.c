// SPDX-License-Identifier: MIT
/* The element tinycvtensor. */
#include "memory.h"
#include "tensor.h"
#include "tensor_caps.h"

/**
 * struct TcvgTensor - An element
 * @parent: Its out_info is not used.
 * @wanted: The properties.
 * @active: What caps and frames go by. While frames flow it changes only between
 *	two of them, so that a tensor always has the shape of its caps.
 * @changed: Whether @wanted differs. It and those two are under the object's lock.
 * @shape: The tensor of the current caps.
 * @planar: Whether they put the channels first, which gray's format cannot tell.
 */
typedef struct {
	TcvgFilter parent;
	struct tcvg_tensor_settings wanted;
	struct tcvg_tensor_settings active;
	bool changed;
	struct tinycv_image shape;
	bool planar;
} TcvgTensor;

typedef TcvgFilterClass TcvgTensorClass;

G_DEFINE_TYPE(TcvgTensor, tcvg_tensor, tcvg_filter_get_type())

static GstStaticPadTemplate src =
	GST_STATIC_PAD_TEMPLATE("src", GST_PAD_SRC, GST_PAD_ALWAYS,
				GST_STATIC_CAPS(TCVG_TENSOR_CAPS));

static GstBaseTransformClass *inherited(void)
{
	return GST_BASE_TRANSFORM_CLASS(tcvg_tensor_parent_class);
}

static void set_property(GObject *object, guint id, const GValue *value,
			 GParamSpec *spec)
{
	TcvgTensor *self = (TcvgTensor *)object;

	GST_OBJECT_LOCK(self);
	tcvg_property_set(&tcvg_tensor_properties[id - 1], &self->wanted,
			  value);
	self->changed = self->parent.allocator;
	if (!self->changed)
		self->active = self->wanted;
	GST_OBJECT_UNLOCK(self);
}

static void get_property(GObject *object, guint id, GValue *value,
			 GParamSpec *spec)
{
	tcvg_property_get(object, &tcvg_tensor_properties[id - 1],
			  &((TcvgTensor *)object)->wanted, value);
}

static struct tcvg_tensor_settings active_settings(TcvgTensor *self)
{
	struct tcvg_tensor_settings settings;

	GST_OBJECT_LOCK(self);
	settings = self->active;
	GST_OBJECT_UNLOCK(self);
	return settings;
}

static bool adopt_settings(TcvgTensor *self)
{
	bool changed;

	GST_OBJECT_LOCK(self);
	changed = self->changed;
	if (changed)
		self->active = self->wanted;
	self->changed = false;
	GST_OBJECT_UNLOCK(self);
	return changed;
}

/* The next run is asked for its caps before it gets any. */
static gboolean stop(GstBaseTransform *base)
{
	gboolean stopped = inherited()->stop(base);

	adopt_settings((TcvgTensor *)base);
	return stopped;
}

/* Sets @self->shape for frames of the current caps, or posts an error. */
static bool reshape(TcvgTensor *self)
{
	const GstVideoInfo *info = &self->parent.parent.in_info;
	struct tcvg_tensor_settings settings = active_settings(self);
	struct tcvg_recipe recipe;
	const char *why =
		tcvg_recipe_make(&recipe, &settings, info->width, info->height);

	if (why) {
		GST_ELEMENT_ERROR(self, LIBRARY, SETTINGS, ("%s", why), (NULL));
		return false;
	}

	self->shape = recipe.tensor;
	self->planar = settings.planar;
	return true;
}

static bool same_shape(const struct tinycv_image *a,
		       const struct tinycv_image *b)
{
	return a->width == b->width && a->height == b->height &&
	       a->format == b->format && a->type == b->type;
}

static GstFlowReturn submit_input_buffer(GstBaseTransform *base,
					 gboolean discont, GstBuffer *in)
{
	TcvgTensor *self = (TcvgTensor *)base;
	struct tinycv_image before = self->shape;
	bool was_planar = self->planar;

	if (self->parent.parent.negotiated && adopt_settings(self)) {
		if (!reshape(self)) {
			gst_buffer_unref(in);
			return GST_FLOW_ERROR;
		}
		if (!same_shape(&before, &self->shape) ||
		    was_planar != self->planar)
			gst_base_transform_reconfigure_src(base);
	}
	return inherited()->submit_input_buffer(base, discont, in);
}

static gboolean sink_event(GstBaseTransform *base, GstEvent *event)
{
	/* Once there are caps, that is left to the next frame. */
	if (GST_EVENT_TYPE(event) == GST_EVENT_CAPS &&
	    !gst_pad_has_current_caps(base->sinkpad))
		adopt_settings((TcvgTensor *)base);
	return inherited()->sink_event(base, event);
}

/* Properties that are wrong leave it open, for set_caps() to say why. */
static void describe(TcvgTensor *self, GstStructure *tensor,
		     const GstStructure *video)
{
	struct tcvg_tensor_settings settings = active_settings(self);
	gint width = TCVG_MAX_SIZE, height = TCVG_MAX_SIZE;
	bool known = gst_structure_get_int(video, "width", &width) &&
		     gst_structure_get_int(video, "height", &height);
	struct tcvg_recipe recipe;

	if (!tcvg_recipe_make(&recipe, &settings, width, height))
		tcvg_describe_tensor(
			tensor, &recipe.tensor, settings.planar,
			known || !tcvg_recipe_needs_size(&settings));
}

static GstCaps *transform_caps(GstBaseTransform *base,
			       GstPadDirection direction, GstCaps *caps,
			       GstCaps *filter)
{
	GstPad *other = direction == GST_PAD_SINK ? base->srcpad :
						    base->sinkpad;
	g_autoptr(GstCaps) all = gst_caps_new_empty();

	for (guint i = 0; i < gst_caps_get_size(caps); i++) {
		const GstStructure *given = gst_caps_get_structure(caps, i);
		const GValue *rate =
			gst_structure_get_value(given, "framerate");
		GstCaps *made = gst_caps_make_writable(
			gst_pad_get_pad_template_caps(other));

		if (rate)
			gst_caps_set_value(made, "framerate", rate);
		if (direction == GST_PAD_SINK)
			describe((TcvgTensor *)base,
				 gst_caps_get_structure(made, 0), given);
		all = gst_caps_merge(all, made);
	}
	return filter ? gst_caps_intersect_full(filter, all,
						GST_CAPS_INTERSECT_FIRST) :
			gst_caps_ref(all);
}

static gboolean set_caps(GstBaseTransform *base, GstCaps *in, GstCaps *out)
{
	GstVideoFilter *video = GST_VIDEO_FILTER(base);

	video->negotiated = gst_video_info_from_caps(&video->in_info, in) &&
			    reshape((TcvgTensor *)base);
	return video->negotiated;
}

static gboolean transform_size(GstBaseTransform *base,
			       GstPadDirection direction, GstCaps *caps,
			       gsize size, GstCaps *other_caps,
			       gsize *other_size)
{
	uint64_t bytes;

	if (direction != GST_PAD_SINK ||
	    tinycv_image_size(&((TcvgTensor *)base)->shape, &bytes))
		return FALSE;
	*other_size = bytes;
	return *other_size == bytes;
}

/* The video filter's would make a pool of frames. */
static gboolean decide_allocation(GstBaseTransform *base, GstQuery *query)
{
	GstBaseTransformClass *plain =
		g_type_class_peek(GST_TYPE_BASE_TRANSFORM);
	g_autoptr(GstBufferPool) pool = NULL;
	guint least = 0, most = 0;
	gsize size;

	if (!transform_size(base, GST_PAD_SINK, NULL, 0, NULL, &size) ||
	    size > G_MAXUINT)
		return FALSE;

	tcvg_filter_prefer_dmabufs((TcvgFilter *)base, query);
	if (gst_query_get_n_allocation_pools(query))
		gst_query_parse_nth_allocation_pool(query, 0, &pool, NULL,
						    &least, &most);
	else
		gst_query_add_allocation_pool(query, NULL, size, 0, 0);
	gst_query_set_nth_allocation_pool(query, 0, pool, size, least, most);
	return plain->decide_allocation(base, query);
}

static int run_into(TcvgFilter *self, const struct tcvg_frame *in,
		    const struct tcvg_recipe *recipe)
{
	return tinycv_letterbox(self->ctx, &in->image, &recipe->tensor,
				&recipe->opts, NULL);
}

static const char *run(TcvgFilter *self, const struct tcvg_frame *in,
		       struct tcvg_recipe *recipe, GstBuffer *out)
{
	struct tinycv_plane *plane = recipe->tensor.planes;
	GstMemory *memory = gst_buffer_peek_memory(out, 0);
	const char *why;
	GstMapInfo map;
	uint64_t size;

	if (tinycv_image_size(&recipe->tensor, &size) ||
	    size > gst_buffer_get_size(out))
		return "the pool's buffer is too small for the tensor";

	if (gst_buffer_n_memory(out) == 1 && gst_is_dmabuf_memory(memory)) {
		plane->offset = memory->offset;
		return tcvg_explain(
			tcvg_memory_buffer(memory, self->ctx, &plane->buffer) ?:
				run_into(self, in, recipe));
	}

	if (!gst_buffer_map(out, &map, GST_MAP_WRITE))
		return "the tensor's buffer cannot be mapped";
	plane->data = map.data;
	why = tcvg_explain(run_into(self, in, recipe));
	gst_buffer_unmap(out, &map);
	return why;
}

static const char *process(TcvgFilter *filter,
			   const struct tcvg_filter_settings *shared,
			   struct tcvg_frame *in, GstBuffer *out)
{
	TcvgTensor *self = (TcvgTensor *)filter;
	struct tcvg_tensor_settings settings = active_settings(self);
	struct tcvg_recipe recipe;
	struct tinycv_rect *crop = &recipe.opts.crop;
	struct tinycv_geometry geometry;
	const char *why;

	/* The caps fix the size, though crop metadata may give another. */
	if (!settings.multiple) {
		settings.width = self->shape.width;
		settings.height = self->shape.height;
	}
	why = tcvg_recipe_make(&recipe, &settings, in->crop.width, in->crop.height) ?:
		      tcvg_filter_colours(filter, shared, in);
	if (why)
		return why;
	if (!same_shape(&recipe.tensor, &self->shape))
		return "with multiple, crop metadata must have the caps' size";
	if (recipe.tensor.channels > TCVG_COLOURS &&
	    tcvg_is_padded(in->format->format))
		return "RGBx and BGRx have no alpha for this out-format";

	recipe.opts.filter = shared->filter;
	recipe.opts.coords = shared->coords;
	crop->x += in->crop.x;
	crop->y += in->crop.y;
	crop->width = crop->width ?: in->crop.width;
	crop->height = crop->height ?: in->crop.height;

	if (tinycv_letterbox_geometry(&in->image, &recipe.tensor, &recipe.opts,
				      &geometry))
		return tinycv_last_error();

	why = run(filter, in, &recipe, out);
	if (!why)
		tcvg_placement_attach(out, &geometry, in->crop);
	return why;
}

static void tcvg_tensor_class_init(TcvgTensorClass *class)
{
	GstBaseTransformClass *base = GST_BASE_TRANSFORM_CLASS(class);
	GstElementClass *element = GST_ELEMENT_CLASS(class);
	GObjectClass *object = G_OBJECT_CLASS(class);

	object->set_property = set_property;
	object->get_property = get_property;
	tcvg_properties_install(object, tcvg_tensor_properties);
	tcvg_placement_register();

	gst_element_class_set_static_metadata(
		element, "tinycv tensor maker", "Filter/Converter/Video/Tensor",
		"Turns video into a model's input in one pass", TCVG_AUTHORS);
	gst_element_class_add_static_pad_template(element, &src);

	base->stop = stop;
	base->sink_event = sink_event;
	base->submit_input_buffer = submit_input_buffer;
	base->transform_caps = transform_caps;
	base->set_caps = set_caps;
	base->transform_size = transform_size;
	base->decide_allocation = decide_allocation;
	class->process = process;
}

static void tcvg_tensor_init(TcvgTensor *self)
{
	tcvg_properties_init(tcvg_tensor_properties, &self->wanted);
	self->active = self->wanted;
}
