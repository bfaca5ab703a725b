// SPDX-License-Identifier: MIT
/* The element tinycvtensor. */
#include "caps.h"
#include "filter.h"
#include "memory.h"
#include "tensor_caps.h"

/**
 * struct TcvgTensor - An element
 * @parent: Its out_info is not used.
 * @file: What the property "recipe" names.
 * @wanted: That and the other properties.
 * @active: What caps and frames go by once the element has started. It changes
 *	only between two frames, so that a tensor always has the shape of its caps.
 *	These three are under the object's lock.
 * @shape: The tensor of the current caps.
 * @awaits_frame: The stream has had no frame yet, so a tag may still rotate its
 *	first. It is atomic.
 */
typedef struct {
	TcvgFilter parent;
	struct tcvg_recipe *file;
	struct tcvg_recipe *wanted;
	struct tcvg_recipe *active;
	struct tcvg_tensor shape;
	gint awaits_frame;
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

static void replace(struct tcvg_recipe **place, struct tcvg_recipe *recipe)
{
	tcvg_recipe_release(*place);
	*place = recipe;
}

static void set_property(GObject *object, guint id, const GValue *value,
			 GParamSpec *spec)
{
	TcvgTensor *self = (TcvgTensor *)object;
	struct tcvg_recipe *file = NULL;

	tcvg_filter_set(object, id, value, spec);
	if (!strcmp(spec->name, "recipe"))
		file = tcvg_recipe_load(g_value_get_string(value));

	GST_OBJECT_LOCK(self);
	if (file)
		replace(&self->file, file);
	replace(&self->wanted, tcvg_recipe_new(self->file, self->parent.given));
	GST_OBJECT_UNLOCK(self);
}

static void finalize(GObject *object)
{
	TcvgTensor *self = (TcvgTensor *)object;

	tcvg_recipe_release(self->file);
	tcvg_recipe_release(self->wanted);
	tcvg_recipe_release(self->active);
	G_OBJECT_CLASS(tcvg_tensor_parent_class)->finalize(object);
}

/* The caller releases it. */
static struct tcvg_recipe *active_recipe(TcvgTensor *self)
{
	struct tcvg_recipe *recipe;

	GST_OBJECT_LOCK(self);
	recipe = g_atomic_rc_box_acquire(self->parent.allocator ? self->active :
								  self->wanted);
	GST_OBJECT_UNLOCK(self);
	return recipe;
}

/* Returns whether the properties have changed. */
static bool adopt_settings(TcvgTensor *self)
{
	bool changed;

	GST_OBJECT_LOCK(self);
	changed = self->active != self->wanted;
	if (changed)
		replace(&self->active, g_atomic_rc_box_acquire(self->wanted));
	GST_OBJECT_UNLOCK(self);
	return changed;
}

/* Frames with the caps @info. A pixel aspect ratio of 0 is unknown. */
static struct tcvg_source source_of(const GstVideoInfo *info,
				    const struct tcvg_view *view)
{
	bool known = info->par_n > 0;

	return (struct tcvg_source){
		.view = view,
		.picture.width = info->width,
		.picture.height = info->height,
		.picture.format =
			tcvg_format(tcvg_route_source(info, false).finfo)
				->format,
		.picture.aspect_x = view->aspect[0] ?:
					    known   ? info->par_n :
						      1,
		.picture.aspect_y = view->aspect[1] ?:
					    known   ? info->par_d :
						      1,
	};
}

/*
 * The tensor of @source. Returns NULL, or a message to free. If @source is a guess
 * and the fault may lie with that, there is no message, and a rank of 0.
 */
static gchar *shape_from(TcvgTensor *self, const struct tcvg_source *source,
			 bool guess, struct tcvg_tensor *shape)
{
	struct tcvg_recipe *recipe = active_recipe(self);
	struct tinycv_recipe *options;
	gchar *why = g_strdup(tcvg_recipe_bind(recipe, NULL, source, &options,
					       shape));

	if (why && guess && tcvg_recipe_is_choosy(recipe) &&
	    !tinycv_recipe_check(options)) {
		*shape = (struct tcvg_tensor){};
		g_clear_pointer(&why, g_free);
	}
	tinycv_recipe_destroy(options);
	tcvg_recipe_release(recipe);
	return why;
}

/* For frames with the caps @info, or with NULL for the largest of either depth. */
static gchar *shape_of(TcvgTensor *self, const struct tcvg_view *view,
		       const GstVideoInfo *info, struct tcvg_tensor *shape)
{
	g_autofree gchar *why = NULL, *why_not_deep = NULL;
	struct tcvg_source source;
	GstVideoInfo largest;

	gst_video_info_set_format(&largest, GST_VIDEO_FORMAT_RGB,
				  tcvg_max_size(), tcvg_max_size());
	source = source_of(info ?: &largest, view);
	why = shape_from(self, &source, !info, shape);
	if (!why || info)
		return g_steal_pointer(&why);

	source.picture.format = TINYCV_FORMAT_GRAY16;
	why_not_deep = shape_from(self, &source, true, shape);
	return why_not_deep ? g_steal_pointer(&why) : NULL;
}

/* Sets @self->shape as shape_of() gives it, or posts an error. */
static bool reshape(TcvgTensor *self, const GstVideoInfo *info)
{
	struct tcvg_view view = tcvg_filter_view(&self->parent);
	g_autofree gchar *why = shape_of(self, &view, info, &self->shape);

	if (why)
		GST_ELEMENT_ERROR(self, LIBRARY, SETTINGS, ("%s", why), (NULL));
	return !why;
}

/* A recipe that suits no frame, not even the largest, never starts. */
static gboolean start(GstBaseTransform *base)
{
	adopt_settings((TcvgTensor *)base);
	return reshape((TcvgTensor *)base, NULL) && inherited()->start(base);
}

static bool same_shape(const struct tcvg_tensor *a, const struct tcvg_tensor *b)
{
	return a->image.type == b->image.type && a->info.rank == b->info.rank &&
	       !memcmp(a->info.shape, b->info.shape,
		       a->info.rank * sizeof(*a->info.shape));
}

static bool update(TcvgFilter *filter, bool new_view)
{
	TcvgTensor *self = (TcvgTensor *)filter;
	struct tcvg_tensor before = self->shape;

	if (g_atomic_int_compare_and_exchange(&self->awaits_frame, true, false))
		gst_base_transform_reconfigure_src(GST_BASE_TRANSFORM(self));
	if (!adopt_settings(self) && !new_view)
		return true;
	if (!reshape(self, &filter->parent.in_info))
		return false;
	if (!same_shape(&before, &self->shape))
		gst_base_transform_reconfigure_src(GST_BASE_TRANSFORM(self));
	return true;
}

static gboolean sink_event(GstBaseTransform *base, GstEvent *event)
{
	if (GST_EVENT_TYPE(event) == GST_EVENT_STREAM_START)
		g_atomic_int_set(&((TcvgTensor *)base)->awaits_frame, true);
	/* Once there are caps, that is left to the next frame. */
	if (GST_EVENT_TYPE(event) == GST_EVENT_CAPS &&
	    !gst_pad_has_current_caps(base->sinkpad))
		adopt_settings((TcvgTensor *)base);
	return inherited()->sink_event(base, event);
}

/* Whether @video settles what a tensor's size depends on. If so, @info has that. */
static bool read_size(const GstStructure *video, GstVideoInfo *info)
{
	gst_video_info_init(info);
	info->finfo = tcvg_read_format(video) ?:
			      gst_video_format_get_info(GST_VIDEO_FORMAT_RGB);
	return gst_structure_get_int(video, "width", &info->width) &&
	       gst_structure_get_int(video, "height", &info->height) &&
	       (!gst_structure_has_field(video, "pixel-aspect-ratio") ||
		gst_structure_get_fraction(video, "pixel-aspect-ratio",
					   &info->par_n, &info->par_d));
}

/* Properties that are wrong leave it open, for set_caps() to say why. */
static void describe(TcvgTensor *self, const struct tcvg_view *view,
		     GstStructure *tensor, const GstStructure *video)
{
	struct tcvg_recipe *recipe = active_recipe(self);
	struct tcvg_tensor shape;
	GstVideoInfo info;
	bool known = read_size(video, &info);
	g_autofree gchar *why =
		shape_of(self, view, known ? &info : NULL, &shape);

	if (!why && shape.info.rank)
		tcvg_describe_tensor(tensor, &shape,
				     known || !tcvg_recipe_needs_size(recipe));
	tcvg_recipe_release(recipe);
}

static GstCaps *caps_for(TcvgTensor *self, const struct tcvg_view *view,
			 GstPadDirection direction, const GstStructure *given)
{
	GstBaseTransform *base = GST_BASE_TRANSFORM(self);
	GstPad *other = direction == GST_PAD_SINK ? base->srcpad :
						    base->sinkpad;
	const GValue *rate = gst_structure_get_value(given, "framerate");
	GstCaps *made =
		gst_caps_make_writable(gst_pad_get_pad_template_caps(other));

	if (rate)
		gst_caps_set_value(made, "framerate", rate);
	if (direction == GST_PAD_SINK)
		describe(self, view, gst_caps_get_structure(made, 0), given);
	return made;
}

/*
 * Tags come after the caps, and downstream may take only the upright size. So until
 * the first frame, which negotiates again, the rotated size is a second choice.
 */
static GstCaps *transform_caps(GstBaseTransform *base,
			       GstPadDirection direction, GstCaps *caps,
			       GstCaps *filter)
{
	TcvgTensor *self = (TcvgTensor *)base;
	struct tcvg_view view = tcvg_filter_view(&self->parent);
	struct tcvg_view rotated = view;
	g_autoptr(GstCaps) all = gst_caps_new_empty();

	rotated.turns ^= 1;
	for (guint i = 0; i < gst_caps_get_size(caps); i++) {
		const GstStructure *given = gst_caps_get_structure(caps, i);

		all = gst_caps_merge(all,
				     caps_for(self, &view, direction, given));
		if (view.rotate == TCVG_AUTO &&
		    g_atomic_int_get(&self->awaits_frame))
			all = gst_caps_merge(all, caps_for(self, &rotated,
							   direction, given));
	}
	return filter ? gst_caps_intersect_full(filter, all,
						GST_CAPS_INTERSECT_FIRST) :
			gst_caps_ref(all);
}

static gboolean set_caps(GstBaseTransform *base, GstCaps *in, GstCaps *out)
{
	GstVideoFilter *video = GST_VIDEO_FILTER(base);

	video->negotiated = inherited()->set_caps(base, in, out) &&
			    reshape((TcvgTensor *)base, &video->in_info);
	return video->negotiated;
}

static gboolean transform_size(GstBaseTransform *base,
			       GstPadDirection direction, GstCaps *caps,
			       gsize size, GstCaps *other_caps,
			       gsize *other_size)
{
	uint64_t bytes;

	if (direction != GST_PAD_SINK ||
	    tinycv_image_size(&((TcvgTensor *)base)->shape.image, &bytes))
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
	    size > G_MAXUINT) {
		GST_ELEMENT_ERROR(
			base, LIBRARY, SETTINGS,
			("the tensor is too large for a pool's buffers"),
			(NULL));
		return FALSE;
	}

	tcvg_filter_prefer_dmabufs((TcvgFilter *)base, query);
	if (gst_query_get_n_allocation_pools(query))
		gst_query_parse_nth_allocation_pool(query, 0, &pool, NULL,
						    &least, &most);
	else
		gst_query_add_allocation_pool(query, NULL, size, 0, 0);
	gst_query_set_nth_allocation_pool(query, 0, pool, size, least, most);
	return plain->decide_allocation(base, query);
}

/* Gives @tensor the memory of @out. Unless that is a dma-buf, @map then holds it. */
static const char *open_tensor(TcvgFilter *self, struct tinycv_image *tensor,
			       GstBuffer *out, GstMapInfo *map)
{
	struct tinycv_plane *plane = tensor->planes;
	GstMemory *memory = gst_buffer_peek_memory(out, 0);
	uint64_t size;

	if (tinycv_image_size(tensor, &size) || size > gst_buffer_get_size(out))
		return "the pool's buffer is too small for the tensor";

	if (gst_buffer_n_memory(out) == 1)
		plane->buffer = tcvg_allocator_import(self->allocator, memory);
	if (plane->buffer) {
		plane->offset = memory->offset;
		return NULL;
	}

	if (!gst_buffer_map(out, map, GST_MAP_WRITE))
		return "the tensor's buffer cannot be mapped";
	plane->data = map->data;
	return NULL;
}

static const char *run(TcvgTensor *self, struct tinycv_recipe *options,
		       const struct tinycv_image *picture,
		       const struct tcvg_frame *in, struct tcvg_tensor *shape,
		       GstBuffer *out)
{
	struct tinycv_image *tensor = &shape->image;
	struct tinycv_view view;
	const char *why;
	GstMapInfo map;

	if (!same_shape(shape, &self->shape))
		return "with multiple or let, crop metadata must have the caps' size";

	why = tcvg_explain(tinycv_recipe_view(options, picture, TINYCV_ALL_TILES, &view)) ?:
		      tcvg_recipe_shift(options, in->crop) ?:
		      open_tensor(&self->parent, tensor, out, &map);
	if (why)
		return why;

	why = tcvg_explain(tinycv_recipe_run(self->parent.ctx, options,
					     &in->image, tensor, NULL));
	if (tensor->planes[0].data)
		gst_buffer_unmap(out, &map);
	if (!why)
		tcvg_placement_attach(out, &shape->info, &view);
	return why;
}

/* Only this thread changes the active recipe, which therefore outlives a message. */
static const char *bind_and_run(TcvgTensor *self, struct tcvg_frame *in,
				GstBuffer *out)
{
	TcvgFilter *filter = &self->parent;
	/* The caps fix the size, though crop metadata may give another. */
	const guint size[] = { self->shape.info.width,
			       self->shape.info.height };
	bool shrinks = tcvg_option(self->active->options, "multiple").count;
	struct tinycv_recipe *options;
	struct tcvg_tensor tensor;
	struct tcvg_source source =
		source_of(&filter->parent.in_info, &filter->view);
	const char *why;

	source.picture.format = in->image.format;
	source.picture.width = in->crop.width;
	source.picture.height = in->crop.height;
	in->image.aspect_x = source.picture.aspect_x;
	in->image.aspect_y = source.picture.aspect_y;
	why = tcvg_recipe_bind(self->active, shrinks ? NULL : size, &source,
			       &options, &tensor);
	why = why ?: run(self, options, &source.picture, in, &tensor, out);
	tinycv_recipe_destroy(options);
	return why;
}

/* Patches and padded pixels have no format, but their channels do. */
static bool has_alpha(const TcvgTensor *self)
{
	guint format =
		self->shape.image.format ?:
			(guint)tcvg_option(self->active->options, "out-format")
				.at[0];

	return tinycv_describe_format(format).flags & TINYCV_FORMAT_HAS_ALPHA;
}

static const char *process(TcvgFilter *filter, GstBuffer *buffer,
			   enum tinycv_fields fields, GstBuffer *out)
{
	TcvgTensor *self = (TcvgTensor *)filter;
	GstVideoInfo info = tcvg_filter_input(filter);
	GstVideoInfo read = tcvg_route_source(&info, has_alpha(self));
	struct tcvg_frame in;
	const char *why;

	why = tcvg_filter_open(filter, &in, buffer, &info, &read, fields);
	if (why)
		return why;

	why = bind_and_run(self, &in, out);
	tcvg_frame_close(&in);
	return why;
}

static void tcvg_tensor_class_init(TcvgTensorClass *class)
{
	GstBaseTransformClass *base = GST_BASE_TRANSFORM_CLASS(class);
	GstElementClass *element = GST_ELEMENT_CLASS(class);
	GObjectClass *object = G_OBJECT_CLASS(class);

	object->set_property = set_property;
	object->get_property = tcvg_filter_get;
	object->finalize = finalize;
	tcvg_recipe_install(object);
	tcvg_placement_register();

	gst_element_class_set_static_metadata(
		element, "tinycv tensor maker", "Filter/Converter/Video/Tensor",
		"Turns video into a model's input in one pass", TCVG_AUTHORS);
	gst_element_class_add_static_pad_template(element, &src);

	base->start = start;
	base->sink_event = sink_event;
	base->transform_caps = transform_caps;
	base->set_caps = set_caps;
	base->transform_size = transform_size;
	base->decide_allocation = decide_allocation;
	class->update = update;
	class->process = process;
}

static void tcvg_tensor_init(TcvgTensor *self)
{
	self->file = tcvg_recipe_load(NULL);
	self->wanted = g_atomic_rc_box_acquire(self->file);
}
