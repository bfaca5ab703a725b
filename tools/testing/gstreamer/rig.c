// SPDX-License-Identifier: MIT
#include <string.h>

#include "rig.h"

#define MARGIN 6

unsigned int imports;

GST_PLUGIN_STATIC_DECLARE(tinycv);

int __real_tinycv_buffer_import(struct tinycv *ctx, int fd,
				struct tinycv_buffer **buffer);
int __wrap_tinycv_buffer_import(struct tinycv *ctx, int fd,
				struct tinycv_buffer **buffer);

int __wrap_tinycv_buffer_import(struct tinycv *ctx, int fd,
				struct tinycv_buffer **buffer)
{
	imports++;
	return __real_tinycv_buffer_import(ctx, fd, buffer);
}

int start_gstreamer(void **state)
{
	g_setenv("GST_REGISTRY_DISABLE", "yes", TRUE);
	g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
	gst_init(NULL, NULL);
	GST_PLUGIN_STATIC_REGISTER(tinycv);
	return 0;
}

int stop_gstreamer(void **state)
{
	gst_deinit();
	return 0;
}

/* A message that stays on the bus would keep its element, which holds the bus. */
static GstBusSyncReply keep_errors(GstBus *bus, GstMessage *message,
				   gpointer unused)
{
	if (GST_MESSAGE_TYPE(message) == GST_MESSAGE_ERROR)
		return GST_BUS_PASS;
	gst_message_unref(message);
	return GST_BUS_DROP;
}

GstElement *lone_element(const char *launch)
{
	GstElement *made = gst_object_ref_sink(gst_parse_launch(launch, NULL));
	g_autoptr(GstBus) bus = gst_bus_new();

	gst_bus_set_sync_handler(bus, keep_errors, NULL, NULL);
	gst_element_set_bus(made, bus);
	return made;
}

GstHarness *element(const char *launch, const char *in, const char *out)
{
	g_autoptr(GstElement) made = lone_element(launch);
	GstHarness *harness = gst_harness_new_with_element(made, "sink", "src");

	if (out)
		gst_harness_set_sink_caps_str(harness, out);
	gst_harness_set_src_caps_str(harness, in);
	return harness;
}

void restart(GstHarness *harness, const char *caps)
{
	gst_element_set_state(harness->element, GST_STATE_NULL);
	gst_pad_set_active(harness->srcpad, FALSE);
	gst_pad_set_active(harness->srcpad, TRUE);
	gst_harness_play(harness);
	assert_true(gst_harness_push_event(
		harness, gst_event_new_stream_start("restarted")));
	gst_harness_set_src_caps_str(harness, caps);
}

void send_orientation(GstHarness *harness, GstTagScope scope, const char *name)
{
	GstTagList *list =
		gst_tag_list_new(GST_TAG_IMAGE_ORIENTATION, name, NULL);

	gst_tag_list_set_scope(list, scope);
	assert_true(gst_harness_push_event(harness, gst_event_new_tag(list)));
}

GstVideoInfo info_of(const char *text)
{
	g_autoptr(GstCaps) caps = gst_caps_from_string(text);
	GstVideoInfo info;

	assert_true(gst_video_info_from_caps(&info, caps));
	return info;
}

char *drm_caps(const char *plain, const char *fourcc)
{
	g_autoptr(GstCaps) caps = gst_caps_from_string(plain);

	gst_caps_set_features_simple(
		caps,
		gst_caps_features_new(GST_CAPS_FEATURE_MEMORY_DMABUF, NULL));
	gst_caps_set_simple(caps, "format", G_TYPE_STRING, "DMA_DRM",
			    "drm-format", G_TYPE_STRING, fourcc, NULL);
	assert_true(drm_caps_mean(caps, info_of(plain).finfo->format));
	return gst_caps_to_string(caps);
}

static GstBuffer *random_bytes(GstAllocator *allocator, gsize size,
			       guint32 seed)
{
	GstBuffer *buffer = gst_buffer_new_allocate(allocator, size, NULL);
	g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
	GstMapInfo map;

	assert_true(gst_buffer_map(buffer, &map, GST_MAP_WRITE));
	for (gsize i = 0; i < size; i++)
		map.data[i] = g_rand_int(dice);
	gst_buffer_unmap(buffer, &map);
	return buffer;
}

GstBuffer *noise(const char *caps, guint32 seed)
{
	return random_bytes(NULL, info_of(caps).size, seed);
}

GstBuffer *embedded(GstBuffer *buffer, const char *caps, guint x, guint y,
		    GstAllocator *allocator)
{
	GstVideoInfo info = info_of(caps), large;
	const GstVideoFormatInfo *format = info.finfo;
	GstVideoFrame from, to;
	GstVideoCropMeta *crop;
	GstBuffer *result;
	gsize size = 0;

	gst_video_info_set_format(&large, format->format,
				  info.width + x + MARGIN,
				  info.height + y + MARGIN);
	for (guint i = 0; i < format->n_planes; i++) {
		large.stride[i] += 2 * i + 1;
		large.offset[i] = size + MARGIN;
		size = large.offset[i] + (gsize)large.stride[i] * large.height;
	}
	result = random_bytes(allocator, size, 0);
	gst_buffer_add_video_meta_full(result, 0, format->format, large.width,
				       large.height, format->n_planes,
				       large.offset, large.stride);

	assert_true(gst_video_frame_map(&from, &info, buffer, GST_MAP_READ));
	assert_true(gst_video_frame_map(&to, &info, result, GST_MAP_READWRITE));
	for (guint i = 0; i < format->n_planes; i++)
		to.data[i] = (guint8 *)to.data[i] +
			     (y >> format->h_sub[i]) * large.stride[i] +
			     (x >> format->w_sub[i]) * format->pixel_stride[i];
	to.info.width = info.width;
	to.info.height = info.height;
	assert_true(gst_video_frame_copy(&to, &from));
	gst_video_frame_unmap(&to);
	gst_video_frame_unmap(&from);
	gst_buffer_unref(buffer);

	crop = gst_buffer_add_video_crop_meta(result);
	crop->x = x;
	crop->y = y;
	crop->width = info.width;
	crop->height = info.height;
	return result;
}

/* The next error on the element's bus, for the caller to free. */
static char *posted(GstElement *element)
{
	g_autoptr(GstBus) bus = gst_element_get_bus(element);
	g_autoptr(GstMessage) message = NULL;
	g_autoptr(GError) error = NULL;

	message = gst_bus_pop_filtered(bus, GST_MESSAGE_ERROR);
	if (!message)
		return g_strdup("no error on the bus");
	gst_message_parse_error(message, &error, NULL);
	gst_bus_set_flushing(bus, TRUE);
	return g_strdup(error->message);
}

GstBuffer *through(GstHarness *harness, GstBuffer *in)
{
	GstFlowReturn flow = gst_harness_push(harness, in);

	if (flow != GST_FLOW_OK)
		fail_msg("%s: %s", gst_flow_get_name(flow),
			 posted(harness->element));
	return gst_harness_pull(harness);
}

GstBuffer *once(const char *launch, const char *in_caps, const char *out_caps,
		GstBuffer *in)
{
	GstHarness *harness = element(launch, in_caps, out_caps);
	GstBuffer *out = through(harness, in);

	gst_harness_teardown(harness);
	return out;
}

void assert_same(GstBuffer *got, GstBuffer *wanted)
{
	GstMapInfo a, b;

	assert_true(gst_buffer_map(got, &a, GST_MAP_READ));
	assert_true(gst_buffer_map(wanted, &b, GST_MAP_READ));
	assert_int_equal(a.size, b.size);
	assert_true(!memcmp(a.data, b.data, a.size));
	gst_buffer_unmap(wanted, &b);
	gst_buffer_unmap(got, &a);
	gst_buffer_unref(wanted);
	gst_buffer_unref(got);
}

void assert_posted(GstElement *element, const char *words)
{
	g_autofree char *message = posted(element);

	if (!strstr(message, words))
		fail_msg("'%s' lacks '%s'", message, words);
}

void assert_error(GstHarness *harness, GstBuffer *in, const char *words)
{
	assert_int_not_equal(gst_harness_push(harness, in), GST_FLOW_OK);
	assert_posted(harness->element, words);
	gst_harness_teardown(harness);
}

void assert_caps(GstHarness *harness, const char *wanted)
{
	g_autoptr(GstCaps) got = gst_pad_get_current_caps(harness->sinkpad);
	g_autoptr(GstCaps) caps = gst_caps_from_string(wanted);

	assert_non_null(got);
	if (!gst_caps_is_subset(got, caps))
		fail_msg("%s is not %s", gst_caps_to_string(got), wanted);
}

void assert_field(GstBuffer *buffer, const char *name, const char *text)
{
	GstCustomMeta *meta =
		gst_buffer_get_custom_meta(buffer, "TinycvPlacementMeta");
	g_autofree char *got = NULL;

	assert_non_null(meta);
	got = gst_value_serialize(gst_structure_get_value(
		gst_custom_meta_get_structure(meta), name));
	assert_string_equal(got, text);
}

void assert_click(GstHarness *harness, gdouble x, gdouble y, gdouble in_x,
		  gdouble in_y)
{
	GstEvent *event;

	while ((event = gst_harness_try_pull_upstream_event(harness)))
		gst_event_unref(event);
	gst_harness_push_upstream_event(harness,
					gst_navigation_event_new_mouse_move(x,
									    y,
									    0));
	event = gst_harness_pull_upstream_event(harness);
	assert_true(gst_navigation_event_get_coordinates(event, &x, &y));
	assert_true(x == in_x && y == in_y);
	gst_event_unref(event);
}

GstQuery *ask_for_a_pool(GstHarness *harness, const char *caps)
{
	g_autoptr(GstCaps) parsed = gst_caps_from_string(caps);
	GstQuery *query = gst_query_new_allocation(parsed, TRUE);

	assert_true(gst_pad_peer_query(harness->srcpad, query));
	assert_int_equal(gst_query_get_n_allocation_pools(query), 1);
	return query;
}
