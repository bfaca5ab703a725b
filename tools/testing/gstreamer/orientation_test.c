// SPDX-License-Identifier: MIT
/* Orientation tags and the property rotate, in both elements. */
#include "rig.h"

#define SCALE "tinycvscale"
#define TENSOR "tinycvtensor"
#define WIDE RAW "format=RGB,width=64,height=48"
#define TALL RAW "format=RGB,width=48,height=64"
#define FLIP 4

static const char *const elements[] = { SCALE, TENSOR };

/* Bit 2 of the index mirrors left and right. The rest then rotates clockwise. */
static const char *const tags[] = {
	"rotate-0",	 "rotate-90",	   "rotate-180",      "rotate-270",
	"flip-rotate-0", "flip-rotate-90", "flip-rotate-180", "flip-rotate-270",
};

static void orient_plane(const GstVideoFrame *from, GstVideoFrame *to,
			 guint plane, guint tag)
{
	gsize bytes = GST_VIDEO_FRAME_COMP_PSTRIDE(from, plane);
	gint width = GST_VIDEO_FRAME_COMP_WIDTH(from, plane);
	gint height = GST_VIDEO_FRAME_COMP_HEIGHT(from, plane);

	for (gint i = 0; i < width * height; i++) {
		gsize row = i / width, column = i % width;
		gsize x = tag & FLIP ? width - 1 - column : column, y = row;

		for (guint turn = 0; turn < tag % FLIP; turn++) {
			gsize was = x;

			x = (turn % 2 ? width : height) - 1 - y;
			y = was;
		}
		memcpy((guint8 *)to->data[plane] + y * to->info.stride[plane] +
			       x * bytes,
		       (guint8 *)from->data[plane] +
			       row * from->info.stride[plane] + column * bytes,
		       bytes);
	}
}

/* The noise of @caps, as tag number @tag says to show it, with the caps @shown. */
static GstBuffer *upright(const char *caps, const char *shown, guint tag)
{
	GstVideoInfo in = info_of(caps), out = info_of(shown);
	g_autoptr(GstBuffer) stored = noise(caps, 1);
	GstBuffer *result = noise(shown, 0);
	GstVideoFrame from, to;

	assert_true(gst_video_frame_map(&from, &in, stored, GST_MAP_READ));
	assert_true(gst_video_frame_map(&to, &out, result, GST_MAP_WRITE));
	for (guint i = 0; i < in.finfo->n_planes; i++)
		orient_plane(&from, &to, i, tag);
	gst_video_frame_unmap(&to);
	gst_video_frame_unmap(&from);
	return result;
}

static void assert_shows(GstHarness *harness, guint tag)
{
	assert_same(through(harness, noise(WIDE, 1)),
		    upright(WIDE, tag % 2 ? TALL : WIDE, tag));
}

static void assert_tag(GstHarness *harness, GstTagScope scope,
		       const char *wanted)
{
	g_autofree gchar *got = NULL;

	for (guint i = 0; !got; i++) {
		g_autoptr(GstEvent)
			event = gst_pad_get_sticky_event(harness->sinkpad,
							 GST_EVENT_TAG, i);
		GstTagList *list;

		assert_non_null(event);
		gst_event_parse_tag(event, &list);
		if (gst_tag_list_get_scope(list) == scope)
			assert_true(gst_tag_list_get_string(
				list, GST_TAG_IMAGE_ORIENTATION, &got));
	}
	assert_string_equal(got, wanted);
}

static void every_tag_may_follow_every_other(void **state)
{
	for (guint kind = 0; kind < 2 * G_N_ELEMENTS(elements); kind++) {
		GstTagScope scope = kind / 2 ? GST_TAG_SCOPE_GLOBAL :
					       GST_TAG_SCOPE_STREAM;
		GstHarness *harness = element(elements[kind % 2], WIDE, NULL);

		for (guint i = 0; i < 2 * 8 * 8; i++) {
			guint tag = i % 2 ? i / 2 % 8 : 7 - i / 16;

			send_orientation(harness, scope, tags[tag]);
			assert_shows(harness, tag);
			assert_tag(harness, scope, "rotate-0");
		}
		gst_harness_teardown(harness);
	}
}

static void a_tag_lasts_as_long_as_its_stream(void **state)
{
	for (guint kind = 0; kind < G_N_ELEMENTS(elements); kind++) {
		GstHarness *harness = element(elements[kind], WIDE, NULL);

		send_orientation(harness, GST_TAG_SCOPE_STREAM, tags[1]);
		send_orientation(harness, GST_TAG_SCOPE_GLOBAL, tags[2]);
		assert_shows(harness, 1);
		assert_tag(harness, GST_TAG_SCOPE_GLOBAL, "rotate-0");

		gst_harness_push_event(harness,
				       gst_event_new_tag(gst_tag_list_new(
					       GST_TAG_BITRATE, 1, NULL)));
		assert_shows(harness, 1);
		gst_harness_push_event(harness, gst_event_new_flush_start());
		gst_harness_push_event(harness, gst_event_new_flush_stop(TRUE));
		gst_harness_set_src_caps_str(harness, WIDE);
		assert_shows(harness, 1);

		gst_harness_push_event(harness,
				       gst_event_new_stream_start("next"));
		assert_shows(harness, 0);
		send_orientation(harness, GST_TAG_SCOPE_GLOBAL, tags[3]);
		assert_shows(harness, 3);
		restart(harness, WIDE);
		assert_shows(harness, 0);
		gst_harness_teardown(harness);
	}
}

static void the_property_replaces_the_tag(void **state)
{
	for (guint kind = 0; kind < G_N_ELEMENTS(elements); kind++) {
		g_autofree char *launch =
			g_strconcat(elements[kind], " rotate=0", NULL);
		GstHarness *harness = element(launch, WIDE, NULL);
		GObject *object = G_OBJECT(harness->element);

		send_orientation(harness, GST_TAG_SCOPE_STREAM, tags[5]);
		assert_shows(harness, 0);
		assert_tag(harness, GST_TAG_SCOPE_STREAM, tags[5]);
		gst_util_set_object_arg(object, "rotate", "270");
		assert_shows(harness, 3);
		assert_tag(harness, GST_TAG_SCOPE_STREAM, "rotate-0");
		gst_util_set_object_arg(object, "rotate", "auto");
		assert_shows(harness, 5);
		gst_util_set_object_arg(object, "rotate", "0");
		assert_shows(harness, 0);
		assert_tag(harness, GST_TAG_SCOPE_STREAM, tags[5]);
		gst_harness_teardown(harness);
	}
}

static GstBuffer *tagged(const char *launch, const char *in_caps,
			 const char *out_caps, guint tag, GstBuffer *in)
{
	GstHarness *harness = element(launch, in_caps, out_caps);
	GstBuffer *out;

	send_orientation(harness, GST_TAG_SCOPE_STREAM, tags[tag]);
	out = through(harness, in);
	gst_harness_teardown(harness);
	return out;
}

static void downstream_may_take_only_the_upright_size(void **state)
{
	const char *tall = "other/tensors,dimensions=(string)3:48:64:1";
	GstHarness *harness = element(TENSOR, WIDE, tall);

	assert_caps(harness, tall);
	send_orientation(harness, GST_TAG_SCOPE_GLOBAL, tags[1]);
	assert_shows(harness, 1);
	gst_harness_teardown(harness);

	harness = element(TENSOR, WIDE, tall);
	assert_int_equal(gst_harness_push(harness, noise(WIDE, 1)),
			 GST_FLOW_NOT_NEGOTIATED);
	gst_harness_teardown(harness);
}

static void a_tensors_flip_follows_the_tag(void **state)
{
	assert_same(tagged(TENSOR " flip=h", WIDE, NULL, 1, noise(WIDE, 1)),
		    upright(WIDE, TALL, FLIP | 3));
	assert_same(tagged(TENSOR " flip=h", WIDE, NULL, FLIP, noise(WIDE, 1)),
		    noise(WIDE, 1));
}

static void scale_orients_and_then_scales(void **state)
{
	static const char *const pairs[][2] = {
		{ "NV12", "NV12" },	{ "I420", "NV21" },
		{ "YV12", "YV12" },	{ "P010_10LE", "I420" },
		{ "NV21", "BGRx" },	{ "BGRA", "RGBA" },
		{ "GRAY8", "GRAY8" },	{ "GRAY16_LE", "GRAY16_LE" },
		{ "GRAY16_LE", "RGB" },
	};

	for (guint i = 0; i < 8 * G_N_ELEMENTS(pairs); i++) {
		const char *const *pair = pairs[i / 8];
		guint tag = i % 8;
		g_autofree char *in =
			g_strdup_printf(RAW "format=%s,width=64,height=48",
					pair[0]);
		g_autofree char *tall =
			g_strdup_printf(RAW "format=%s,width=48,height=64",
					pair[0]);
		g_autofree char *same =
			g_strdup_printf(RAW "format=%s", pair[1]);
		g_autofree char *barred = g_strconcat(
			same, ",width=40,height=40,pixel-aspect-ratio=1/1",
			NULL);
		const char *shown = tag % 2 ? tall : in;

		assert_same(tagged(SCALE, in, same, tag, noise(in, 1)),
			    once(SCALE, shown, same, upright(in, shown, tag)));
		assert_same(tagged(SCALE, in, barred, tag,
				   embedded(noise(in, 1), in, 6, 2, NULL)),
			    once(SCALE, shown, barred,
				 upright(in, shown, tag)));
	}
}

/* Only luma is exact: the crop starts in the middle of a sample of chroma. */
static void an_odd_crop_of_yuv_is_oriented(void **state)
{
	const char *in = RAW "format=NV12,width=32,height=32";
	const char *gray = RAW "format=GRAY8,width=32,height=32";

	for (guint tag = 1; tag < 8; tag++) {
		g_autoptr(GstBuffer)
			out = tagged(SCALE, in, in, tag,
				     embedded(noise(in, 1), in, 3, 5, NULL));

		assert_same(gst_buffer_copy_region(out, GST_BUFFER_COPY_MEMORY,
						   0, info_of(gray).size),
			    upright(gray, gray, tag));
	}
}

static void boxes_map_back_to_stored_pixels(void **state)
{
	g_autoptr(GstBuffer) out =
		tagged(TENSOR " width=32 height=32 crop=32x16+8+4", WIDE, NULL,
		       1, embedded(noise(WIDE, 1), WIDE, 5, 3, NULL));

	assert_field(out, "crop", "< (int)8, (int)4, (int)32, (int)16 >");
	assert_field(out, "content", "< (int)8, (int)0, (int)16, (int)32 >");
	assert_field(
		out, "to-source",
		"< (double)0, (double)1, (double)8, (double)-1, (double)0, (double)28 >");
}

static void regions_and_clicks_follow_the_picture(void **state)
{
	GstHarness *harness =
		element(SCALE, WIDE,
			RAW "width=32,height=32,pixel-aspect-ratio=1/1");
	GstBuffer *in = embedded(noise(WIDE, 1), WIDE, 2, 6, NULL);
	GstVideoRegionOfInterestMeta *region;
	g_autoptr(GstBuffer) out = NULL;

	region = gst_buffer_add_video_region_of_interest_meta(in, "face", 10,
							      10, 20, 10);
	region->id = 7;
	gst_video_region_of_interest_meta_add_param(
		region, gst_structure_new_empty("score"));
	send_orientation(harness, GST_TAG_SCOPE_STREAM, tags[1]);
	out = through(harness, in);

	region = gst_buffer_get_video_region_of_interest_meta_id(out, 7);
	assert_non_null(region);
	assert_true(region->x == 21 && region->y == 4 && region->w == 5 &&
		    region->h == 10);
	assert_non_null(gst_video_region_of_interest_meta_get_param(region,
								    "score"));
	assert_click(harness, 26, 4, 8, 4);
	gst_harness_teardown(harness);
}

static void frames_that_cannot_be_made_upright_are_an_error(void **state)
{
	const char *caps = RAW
		"format=YUY2,width=64,height=48,interlace-mode=interleaved";
	GstHarness *harness = element(SCALE, caps, caps);

	send_orientation(harness, GST_TAG_SCOPE_STREAM, tags[1]);
	assert_error(harness, noise(caps, 1), "rotate=0");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_tag_may_follow_every_other),
		cmocka_unit_test(a_tag_lasts_as_long_as_its_stream),
		cmocka_unit_test(the_property_replaces_the_tag),
		cmocka_unit_test(downstream_may_take_only_the_upright_size),
		cmocka_unit_test(a_tensors_flip_follows_the_tag),
		cmocka_unit_test(scale_orients_and_then_scales),
		cmocka_unit_test(an_odd_crop_of_yuv_is_oriented),
		cmocka_unit_test(boxes_map_back_to_stored_pixels),
		cmocka_unit_test(regions_and_clicks_follow_the_picture),
		cmocka_unit_test(
			frames_that_cannot_be_made_upright_are_an_error),
	};

	return cmocka_run_group_tests(tests, start_gstreamer, stop_gstreamer);
}
