// SPDX-License-Identifier: MIT
/* tinycvscale. Its pixels are compared with the command's in test_pipelines.py. */
#include "rig.h"

#define SCALE "tinycvscale"
#define STRETCH SCALE " add-borders=false"
#define NV12 RAW "format=NV12,width=64,height=48"
#define SMALL RAW "format=RGB,width=32,height=24"

static const char *const formats[] = {
	"RGB",	"BGRA",	     "BGRx", "GRAY8",	  "NV12", "NV21",
	"I420", "YV12",	     "NV16", "P010_10LE", "NV24", "YUY2",
	"UYVY", "GRAY16_LE", "BGRP", "GBR",	  "A420", "Y444_10LE",
};

static void it_follows_video_and_crop_metadata(void **state)
{
	for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
		g_autofree char *caps =
			g_strdup_printf(RAW "format=%s,width=38,height=21",
					formats[i]);

		assert_same(once(STRETCH, caps, SMALL,
				 embedded(noise(caps, i), caps, 4, 2, NULL)),
			    once(STRETCH, caps, SMALL, noise(caps, i)));
	}
}

/* Converting first, a crop of the frame is a crop of its RGB. */
static void a_crop_may_cut_chroma_in_half(void **state)
{
	const char *rgb = RAW "format=RGB,width=64,height=48";
	GstBuffer *frames[] = { noise(NV12, 1),
				once(SCALE, NV12, rgb, noise(NV12, 1)) };

	for (guint i = 0; i < G_N_ELEMENTS(frames); i++) {
		GstVideoCropMeta *crop =
			gst_buffer_add_video_crop_meta(frames[i]);

		crop->x = 7;
		crop->y = 3;
		crop->width = 57;
		crop->height = 40;
	}
	assert_same(once(SCALE, NV12, SMALL, frames[0]),
		    once(SCALE, rgb, SMALL, frames[1]));
}

static void caps_may_change_on_both_sides(void **state)
{
	const char *other = RAW "format=YUY2,width=120,height=90";
	const char *gray = RAW "format=GRAY8,width=200,height=150";
	GstHarness *harness = element(SCALE, NV12, SMALL);

	assert_same(through(harness, noise(NV12, 1)),
		    once(SCALE, NV12, SMALL, noise(NV12, 1)));
	gst_harness_set_src_caps_str(harness, other);
	assert_same(through(harness, noise(other, 2)),
		    once(SCALE, other, SMALL, noise(other, 2)));
	gst_harness_set_sink_caps_str(harness, gray);
	assert_same(through(harness, noise(other, 3)),
		    once(SCALE, other, gray, noise(other, 3)));
	gst_harness_set_src_caps_str(harness, gray);
	assert_same(through(harness, noise(gray, 4)), noise(gray, 4));
	gst_harness_set_src_caps_str(harness, NV12);
	assert_same(through(harness, noise(NV12, 5)),
		    once(SCALE, NV12, gray, noise(NV12, 5)));
	gst_harness_teardown(harness);
}

static void equal_caps_pass_the_buffer_on(void **state)
{
	const char *caps = RAW "format=YUY2,width=64,height=48";
	GstBuffer *in = noise(caps, 1);
	g_autoptr(GstBuffer) out = once(SCALE, caps, NULL, in);

	assert_ptr_equal(in, out);
}

static GstBuffer *with_margins(void)
{
	return embedded(noise(NV12, 1), NV12, 4, 2, NULL);
}

/* Downstream has not said that it follows crop metadata. */
static void frames_are_cropped_while_upstream_counts_on_it(void **state)
{
	GstHarness *harnesses[] = { element(SCALE, NV12, SMALL),
				    element(SCALE " rotate=180", NV12, NV12) };

	for (guint i = 0; i < G_N_ELEMENTS(harnesses); i++) {
		GstHarness *harness = harnesses[i];
		GstBuffer *whole = noise(NV12, 2);

		gst_buffer_unref(through(harness, with_margins()));
		gst_util_set_object_arg(G_OBJECT(harness->element), "rotate",
					"auto");
		gst_harness_set_sink_caps_str(harness, NV12);
		assert_same(through(harness, with_margins()), noise(NV12, 1));
		assert_ptr_equal(through(harness, whole), whole);
		gst_buffer_unref(whole);
		gst_harness_teardown(harness);
	}
}

static void assert_negotiates(const char *in, const char *out,
			      const char *wanted)
{
	GstHarness *harness = element(SCALE, in, out);

	gst_buffer_unref(through(harness, noise(in, 1)));
	assert_caps(harness, wanted);
	gst_harness_teardown(harness);
}

static void a_side_may_keep_the_shape(void **state)
{
	const char *caps = RAW "format=YUY2,width=64,height=48";

	assert_negotiates(caps, RAW "format={RGB,YUY2},pixel-aspect-ratio=4/3",
			  RAW "format=YUY2,width=48,height=48");
}

static void a_shape_that_no_fraction_holds_is_kept(void **state)
{
	const char *caps = RAW
		"format=GRAY8,width=1009,height=1013,pixel-aspect-ratio=9973/9967";

	assert_negotiates(caps, RAW "width=997,height=991",
			  RAW "pixel-aspect-ratio=1/1");
}

static void pixels_of_unknown_shape_are_square(void **state)
{
	static const char *const cases[][2] = {
		{ NV12 ",pixel-aspect-ratio=0/1",
		  SMALL ",pixel-aspect-ratio=1/1" },
		{ NV12 ",pixel-aspect-ratio=0/1",
		  RAW "format=RGB,height=24,pixel-aspect-ratio=1/1" },
		{ NV12, RAW "format=RGB,height=24,pixel-aspect-ratio=0/1" },
	};

	for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
		assert_same(once(SCALE, cases[i][0], cases[i][1],
				 noise(NV12, 1)),
			    once(SCALE, NV12, SMALL, noise(NV12, 1)));
}

static void borders_may_come_and_go(void **state)
{
	const char *in = NV12 ",pixel-aspect-ratio=1/1";
	const char *out = NV12 ",pixel-aspect-ratio=2/1";
	GstHarness *harness = element(SCALE " add-borders=false", in, out);

	assert_same(through(harness, noise(in, 1)), noise(in, 1));
	g_object_set(harness->element, "add-borders", TRUE, NULL);
	assert_same(through(harness, noise(in, 2)),
		    once(SCALE, in, out, noise(in, 2)));
	g_object_set(harness->element, "add-borders", FALSE, NULL);
	assert_same(through(harness, noise(in, 3)), noise(in, 3));
	gst_harness_teardown(harness);
}

static void regions_are_scaled_and_times_kept(void **state)
{
	GstBuffer *in = noise(NV12, 1);
	GstVideoRegionOfInterestMeta *region;
	g_autoptr(GstBuffer) out = NULL;

	GST_BUFFER_PTS(in) = GST_SECOND;
	gst_buffer_add_video_region_of_interest_meta(in, "face", 8, 4, 20, 10);
	out = once(SCALE, NV12, SMALL, in);
	region = gst_buffer_get_video_region_of_interest_meta_id(out, 0);
	assert_non_null(region);
	assert_true(region->x == 4 && region->y == 2 && region->w == 10 &&
		    region->h == 5);
	assert_int_equal(GST_BUFFER_PTS(out), GST_SECOND);
}

static GstBuffer *with_overlay(void)
{
	g_autoptr(GstBuffer)
		pixels = noise(RAW "format=BGRA,width=4,height=4", 1);
	GstVideoOverlayComposition *overlay;
	GstVideoOverlayRectangle *rectangle;
	GstBuffer *frame = noise(NV12, 1);

	gst_buffer_add_video_meta(pixels, 0,
				  GST_VIDEO_OVERLAY_COMPOSITION_FORMAT_RGB, 4,
				  4);
	rectangle =
		gst_video_overlay_rectangle_new_raw(pixels, 50, 40, 4, 4, 0);
	overlay = gst_video_overlay_composition_new(rectangle);
	gst_buffer_add_video_overlay_composition_meta(frame, overlay);
	gst_video_overlay_composition_unref(overlay);
	gst_video_overlay_rectangle_unref(rectangle);
	return frame;
}

static void an_overlay_is_not_misplaced(void **state)
{
	const char *rgb = RAW "format=RGB,width=64,height=48";
	g_autoptr(GstBuffer) converted = once(SCALE, NV12, rgb, with_overlay());
	g_autoptr(GstBuffer)
		rotated = once(SCALE " rotate=180", NV12, rgb, with_overlay());
	g_autoptr(GstBuffer)
		tensor = once("tinycvtensor", NV12, NULL, with_overlay());

	assert_non_null(
		gst_buffer_get_video_overlay_composition_meta(converted));
	assert_null(gst_buffer_get_video_overlay_composition_meta(rotated));
	assert_null(gst_buffer_get_video_overlay_composition_meta(tensor));
}

static void a_range_counts_without_a_matrix(void **state)
{
	const char *full = NV12 ",colorimetry=(string)1:0:0:0";

	assert_same(once(SCALE, full, SMALL, noise(NV12, 1)),
		    once(SCALE " range=full", NV12, SMALL, noise(NV12, 1)));
	assert_same(once("tinycvtensor", full, NULL, noise(NV12, 1)),
		    once("tinycvtensor range=full", NV12, NULL,
			 noise(NV12, 1)));
	assert_negotiates(
		RAW
		"format=NV12,width=64,height=720,colorimetry=(string)1:0:0:0",
		RAW "width=32,height=360",
		RAW "format=NV12,colorimetry=(string)1:3:5:1");
}

static void an_unknown_range_is_limited(void **state)
{
	const char *unknown = NV12 ",colorimetry=(string)0:6:0:0";
	const char *limited = NV12 ",colorimetry=(string)2:6:0:0";

	assert_same(once(SCALE, unknown, SMALL, noise(NV12, 1)),
		    once(SCALE, limited, SMALL, noise(NV12, 1)));
	assert_same(once(SCALE, SMALL, unknown, noise(SMALL, 1)),
		    once(SCALE, SMALL, limited, noise(SMALL, 1)));
	assert_same(once("tinycvtensor", unknown, NULL, noise(NV12, 1)),
		    once("tinycvtensor", limited, NULL, noise(NV12, 1)));
}

static void properties_override_the_colorimetry(void **state)
{
	const char *limited = SMALL ",colorimetry=(string)2:1:5:1";
	const char *wide = NV12 ",colorimetry=bt2020";

	assert_same(once("tinycvtensor range=full", limited, NULL,
			 noise(SMALL, 1)),
		    noise(SMALL, 1));
	assert_same(once(SCALE " matrix=bt601", wide, SMALL, noise(NV12, 1)),
		    once(SCALE, NV12, SMALL, noise(NV12, 1)));
}

static void in_aspect_overrides_the_caps(void **state)
{
	const char *square = SMALL ",pixel-aspect-ratio=1/1";
	GstHarness *harness = element(SCALE " in-aspect=3:2", NV12, NULL);

	assert_same(through(harness, noise(NV12, 1)), noise(NV12, 1));
	assert_caps(harness, NV12 ",pixel-aspect-ratio=3/2");
	gst_harness_set_sink_caps_str(harness, square);
	assert_same(through(harness, noise(NV12, 1)),
		    once(SCALE, NV12 ",pixel-aspect-ratio=3/2", square,
			 noise(NV12, 1)));
	g_object_set(harness->element, "in-aspect", "0:1", NULL);
	assert_error(harness, noise(NV12, 1), "in-aspect");
}

static void a_click_is_mapped_back(void **state)
{
	GstHarness *harness =
		element(SCALE, NV12,
			RAW
			"format=RGB,width=32,height=32,pixel-aspect-ratio=1/1");

	gst_buffer_unref(through(harness, noise(NV12, 1)));
	assert_click(harness, 10, 9, 20, 10);
	gst_harness_teardown(harness);
}

static void it_offers_a_pool_and_takes_metadata(void **state)
{
	GstHarness *harness = element(SCALE, NV12, SMALL);
	g_autoptr(GstQuery) query = NULL;

	gst_buffer_unref(through(harness, noise(NV12, 1)));
	query = ask_for_a_pool(harness, NV12);
	assert_true(gst_query_find_allocation_meta(query,
						   GST_VIDEO_META_API_TYPE,
						   NULL));
	assert_true(gst_query_find_allocation_meta(query,
						   GST_VIDEO_CROP_META_API_TYPE,
						   NULL));
	gst_harness_teardown(harness);
}

static void bad_frames_are_errors(void **state)
{
	GstBuffer *cropped = embedded(noise(NV12, 1), NV12, 0, 0, NULL);

	gst_buffer_get_video_crop_meta(cropped)->x = G_MAXUINT;
	assert_error(element(SCALE, NV12, SMALL), cropped, "leaves the frame");
	assert_error(element(SCALE, NV12, SMALL),
		     gst_buffer_new_allocate(NULL, 100, NULL), "too small");
	assert_error(element(SCALE " filter=area coords=asymmetric", NV12,
			     SMALL),
		     noise(NV12, 1), "coords");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(it_follows_video_and_crop_metadata),
		cmocka_unit_test(a_crop_may_cut_chroma_in_half),
		cmocka_unit_test(caps_may_change_on_both_sides),
		cmocka_unit_test(equal_caps_pass_the_buffer_on),
		cmocka_unit_test(
			frames_are_cropped_while_upstream_counts_on_it),
		cmocka_unit_test(a_side_may_keep_the_shape),
		cmocka_unit_test(a_shape_that_no_fraction_holds_is_kept),
		cmocka_unit_test(pixels_of_unknown_shape_are_square),
		cmocka_unit_test(borders_may_come_and_go),
		cmocka_unit_test(regions_are_scaled_and_times_kept),
		cmocka_unit_test(an_overlay_is_not_misplaced),
		cmocka_unit_test(a_range_counts_without_a_matrix),
		cmocka_unit_test(an_unknown_range_is_limited),
		cmocka_unit_test(properties_override_the_colorimetry),
		cmocka_unit_test(in_aspect_overrides_the_caps),
		cmocka_unit_test(a_click_is_mapped_back),
		cmocka_unit_test(it_offers_a_pool_and_takes_metadata),
		cmocka_unit_test(bad_frames_are_errors),
	};

	return cmocka_run_group_tests(tests, start_gstreamer, stop_gstreamer);
}
