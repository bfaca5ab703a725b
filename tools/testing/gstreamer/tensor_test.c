// SPDX-License-Identifier: MIT
/* tinycvtensor. Its bytes are compared with the command's in test_pipelines.py. */
#include "rig.h"

#define TENSOR "tinycvtensor width=32 height=32"
#define NV12 RAW "format=NV12,width=64,height=48"
#define LENS \
	"camera=\"50,50,32,24\" distortion=\"-0.25,0.05,0,0\" camera-size=64x48"
#define TENSORS "other/tensors,format=static,num_tensors=1,framerate=30/1,"

static void its_caps_are_nnstreamers(void **state)
{
	static const char *const cases[][3] = {
		{ "", NULL, "types=uint8,dimensions=(string)3:64:48:1" },
		{ "width=20 height=10 planar=true type=f32", NULL,
		  "types=float32,dimensions=(string)20:10:3:1" },
		{ "rotate=90 out-format=bgra type=int8", NULL,
		  "types=int8,dimensions=(string)4:48:64:1" },
		{ "out-format=gray planar=true type=f16", NULL,
		  "types=float16,dimensions=(string)64:48:1:1" },
		{ "width=64 height=128 multiple=32", NULL,
		  "dimensions=(string)3:64:64:1" },
		{ "type=s16", NULL, "types=int16" },
		{ "type=bf16", NULL, "types=uint16" },
		{ "pad-channels=4", NULL, "dimensions=(string)4:64:48:1" },
		{ "tile=16x24 overview=last planar=true", NULL,
		  "dimensions=(string)16:24:3:9" },
		{ "patch=4x3", NULL, "dimensions=(string)36:256:1:1" },
		{ "patch=4x3", TENSORS "dimensions=(string)36:256",
		  "types=uint8" },
		{ "tile=32x24 patch=8", NULL, "dimensions=(string)192:12:4:1" },
		{ "let=\"size.width=2*width;size.height=7\"", NULL,
		  "dimensions=(string)3:128:7:1" },
		{ "width=9 height=8 let=\"content.width=2;content.height=7\"",
		  NULL, "dimensions=(string)3:9:8:1" },
		{ "std=255", NULL, "types=float32" },
		{ "mean=128", NULL, "types=float32" },
		{ "rescale=1/255", NULL, "types=float32" },
		{ "std=255 type=auto", NULL, "types=float32" },
		{ "std=255 scale=0.004", NULL, "types=uint8" },
		{ "", TENSORS "dimensions=(string)3:64:48", "types=uint8" },
		{ "", TENSORS "dimensions=(string)3:64:48:1:1:1:1:1",
		  "types=uint8" },
	};

	for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *launch =
			g_strconcat("tinycvtensor ", cases[i][0], NULL);
		g_autofree char *caps = g_strconcat(TENSORS, cases[i][2], NULL);
		GstHarness *harness = element(launch, NV12, cases[i][1]);
		g_autoptr(GstBuffer) out = through(harness, noise(NV12, 1));

		assert_caps(harness, caps);
		assert_int_equal(gst_buffer_n_memory(out), 1);
		gst_harness_teardown(harness);
	}
}

static void another_shape_downstream_is_not_negotiated(void **state)
{
	GstHarness *harness =
		element(TENSOR, NV12, TENSORS "dimensions=(string)3:32:33:1");

	assert_int_equal(gst_harness_push(harness, noise(NV12, 1)),
			 GST_FLOW_NOT_NEGOTIATED);
	gst_harness_teardown(harness);
}

static void it_attaches_the_placement(void **state)
{
	g_autoptr(GstBuffer) out =
		once(TENSOR " crop=32x16+8+4", NV12, NULL, noise(NV12, 1));
	g_autoptr(GstBuffer) copy = gst_buffer_copy(out);

	assert_field(copy, "crop", "< (int)8, (int)4, (int)32, (int)16 >");
	assert_field(copy, "content", "< (int)0, (int)8, (int)32, (int)16 >");
	assert_field(
		copy, "to-source",
		"< (double)1, (double)0, (double)8, (double)0, (double)1, (double)-4 >");
}

static void it_attaches_the_grids(void **state)
{
	g_autoptr(GstBuffer) plain = once(TENSOR, NV12, NULL, noise(NV12, 1));
	g_autoptr(GstBuffer)
		out = once(TENSOR
			   " content=20x40-4+3 tile=16x8 overview=last patch=4",
			   NV12, NULL, noise(NV12, 1));

	assert_field(out, "size", "< (int)32, (int)32 >");
	assert_field(out, "valid", "< (int)0, (int)3, (int)16, (int)29 >");
	assert_field(out, "tiles", "< (int)2, (int)4 >");
	assert_field(out, "patches", "< (int)4, (int)2 >");
	assert_field(out, "overview", "8");
	assert_field(plain, "tiles", "< (int)1, (int)1 >");
	assert_field(plain, "patches", "< (int)0, (int)0 >");
	assert_field(plain, "overview", "-1");
}

static void formulas_follow_the_shown_frame(void **state)
{
	const char *launch =
		"tinycvtensor tile=8 let=\"content.width=width//2;content.height=8\"";
	GstHarness *harness = element(launch, NV12, NULL);

	gst_buffer_unref(through(harness, noise(NV12, 1)));
	assert_caps(harness, TENSORS "dimensions=(string)3:8:8:4");
	assert_same(through(harness,
			    embedded(noise(NV12, 1), NV12, 10, 6, NULL)),
		    through(harness, noise(NV12, 1)));

	gst_harness_set_src_caps_str(harness, NV12 ",pixel-aspect-ratio=3/2");
	gst_buffer_unref(through(harness, noise(NV12, 1)));
	assert_caps(harness, TENSORS "dimensions=(string)3:8:8:6");

	send_orientation(harness, GST_TAG_SCOPE_STREAM, "rotate-90");
	assert_same(
		through(harness, noise(NV12, 1)),
		once("tinycvtensor width=24 height=8 fit=stretch tile=8 rotate=90",
		     NV12, NULL, noise(NV12, 1)));
	assert_caps(harness, TENSORS "dimensions=(string)3:8:8:3");

	g_object_set(harness->element, "crop", "8x20+0+0", NULL);
	assert_error(harness, noise(NV12, 1), "multiples of 8x8");
}

static void it_sees_only_the_cropped_picture(void **state)
{
	const char *launch = TENSOR " crop=80x60-8-4 pad-crop=true";
	GstBuffer *out = once(launch, NV12, NULL,
			      embedded(noise(NV12, 1), NV12, 10, 6, NULL));

	assert_field(out, "crop", "< (int)-8, (int)-4, (int)80, (int)60 >");
	assert_null(gst_buffer_get_video_crop_meta(out));
	assert_null(gst_buffer_get_video_meta(out));
	assert_same(out, once(launch, NV12, NULL, noise(NV12, 1)));
}

/* A dot lies at (50, 9) of the picture, which starts within a sample of chroma. */
static void boxes_map_back_through_a_lens(void **state)
{
	const char *launch =
		"tinycvtensor width=96 height=128 out-format=gray fill=0 rotate=90 " LENS;
	GstBuffer *in = noise(NV12, 1);
	g_autoptr(GstBuffer) out = NULL;
	g_autoptr(GBytes) view = NULL;
	struct tinycv_point dot = {};
	const GstStructure *fields;
	float weight = 0;
	GstMapInfo map;

	gst_buffer_memset(in, 0, 128, info_of(NV12).size);
	gst_buffer_memset(in, 0, 16, info_of(NV12).offset[1]);
	gst_buffer_memset(in, 9 * 64 + 50, 235, 1);
	out = once(launch, NV12, NULL, embedded(in, NV12, 5, 3, NULL));

	assert_true(gst_buffer_map(out, &map, GST_MAP_READ));
	for (guint y = 8; y < 120; y++) {
		for (guint x = 8; x < 88; x++) {
			float value = map.data[y * 96 + x];

			dot.x += value * ((float)x + 0.5f);
			dot.y += value * ((float)y + 0.5f);
			weight += value;
		}
	}
	gst_buffer_unmap(out, &map);
	dot = (struct tinycv_point){ dot.x / weight, dot.y / weight };

	fields = gst_custom_meta_get_structure(
		gst_buffer_get_custom_meta(out, "TinycvPlacementMeta"));
	assert_true(gst_structure_get(fields, "view", G_TYPE_BYTES, &view,
				      NULL));
	assert_int_equal(tinycv_view_points(g_bytes_get_data(view, NULL), &dot,
					    1),
			 0);
	assert_true(ABS(dot.x - 50.5) < 0.1 && ABS(dot.y - 9.5) < 0.1);

	assert_false(gst_structure_has_field(fields, "to-source"));
	assert_field(
		out, "to-undistorted",
		"< (double)0, (double)0.5, (double)0, (double)-0.5, (double)0, (double)48 >");
	assert_field(out, "camera",
		     "< (double)50, (double)50, (double)32, (double)24 >");
}

static void a_lens_is_for_one_size(void **state)
{
	const char *other = RAW "format=NV12,width=128,height=96";

	assert_error(element(TENSOR " " LENS, other, NULL), noise(other, 1),
		     "camera-size");
}

static void it_places_by_the_shown_shape(void **state)
{
	const char *stored = RAW "format=GRAY8,width=720,height=576";
	const char *wide = RAW
		"format=GRAY8,width=720,height=576,pixel-aspect-ratio=64/45";
	const char *launch = "tinycvtensor width=640 height=640";
	GstBuffer *out = once(launch, wide, NULL, noise(stored, 1));

	assert_field(out, "crop", "< (int)0, (int)0, (int)720, (int)576 >");
	assert_field(out, "content",
		     "< (int)0, (int)140, (int)640, (int)360 >");
	assert_field(
		out, "to-source",
		"< (double)1.125, (double)0, (double)0, (double)0, (double)1.6000000000000001, (double)-224 >");
	assert_same(out,
		    once("tinycvtensor width=640 height=640 in-aspect=64:45",
			 stored, NULL, noise(stored, 1)));
	assert_same(once("tinycvtensor width=640 height=640 in-aspect=1:1",
			 wide, NULL, noise(stored, 1)),
		    once(launch, stored, NULL, noise(stored, 1)));
}

static void its_own_size_is_the_shown_one(void **state)
{
	GstHarness *harness = element("tinycvtensor", NV12, NULL);

	gst_buffer_unref(through(harness, noise(NV12, 1)));
	gst_harness_set_src_caps_str(harness, NV12 ",pixel-aspect-ratio=3/2");
	assert_same(through(harness, noise(NV12, 1)),
		    once("tinycvtensor width=96 height=48 fit=stretch", NV12,
			 NULL, noise(NV12, 1)));
	assert_caps(harness, TENSORS "dimensions=(string)3:96:48:1");

	send_orientation(harness, GST_TAG_SCOPE_STREAM, "rotate-90");
	gst_buffer_unref(through(harness, noise(NV12, 1)));
	assert_caps(harness, TENSORS "dimensions=(string)3:48:96:1");
	g_object_set(harness->element, "in-aspect", "1:2", NULL);
	gst_buffer_unref(through(harness, noise(NV12, 1)));
	assert_caps(harness, TENSORS "dimensions=(string)3:48:32:1");
	gst_harness_teardown(harness);
}

static void a_tensor_that_would_be_flat_is_refused(void **state)
{
	GstHarness *harness = element(TENSOR " std=255", NV12, NULL);

	gst_buffer_unref(through(harness, noise(NV12, 1)));
	gst_util_set_object_arg(G_OBJECT(harness->element), "type", "u8");
	assert_error(harness, noise(NV12, 1), "almost flat");
}

static void fill_is_in_the_sources_units(void **state)
{
	const char *launch = TENSOR " fill=1000 type=f32";
	const char *deep = RAW "format=GRAY16_LE,width=64,height=48";
	g_autoptr(GstBuffer) out = once(launch, deep, NULL, noise(deep, 1));
	GstHarness *harness = element(launch, deep, NULL);
	float corner;

	gst_buffer_extract(out, 0, &corner, sizeof(corner));
	assert_true(corner == 1000);
	gst_harness_set_src_caps_str(harness, NV12);
	assert_error(harness, noise(NV12, 1), "for 8 bits the most is 255");
}

static void caps_and_properties_may_change(void **state)
{
	const char *other = RAW "format=BGR,width=30,height=90";
	GstHarness *harness = element(TENSOR, NV12, NULL);

	gst_buffer_unref(through(harness, noise(NV12, 1)));
	gst_harness_set_src_caps_str(harness, other);
	assert_same(through(harness, noise(other, 2)),
		    once(TENSOR, other, NULL, noise(other, 2)));

	g_object_set(harness->element, "crop", "9x9+3+3", NULL);
	assert_same(through(harness, noise(other, 3)),
		    once(TENSOR " crop=9x9+3+3", other, NULL, noise(other, 3)));

	g_object_set(harness->element, "crop", NULL, "width", 100, NULL);
	gst_util_set_object_arg(G_OBJECT(harness->element), "type", "f32");
	assert_same(through(harness, noise(other, 4)),
		    once(TENSOR " width=100 type=f32", other, NULL,
			 noise(other, 4)));
	assert_caps(harness,
		    TENSORS "types=float32,dimensions=(string)3:100:32:1");

	g_object_set(harness->element, "width", 0, "height", 0, NULL);
	gst_harness_set_src_caps_str(harness, NV12);
	assert_same(through(harness, noise(NV12, 5)),
		    once("tinycvtensor type=f32", NV12, NULL, noise(NV12, 5)));
	assert_caps(harness, TENSORS "dimensions=(string)3:64:48:1");
	gst_harness_teardown(harness);
}

static void a_property_set_after_the_last_frame_counts(void **state)
{
	GstHarness *harness = element(TENSOR, NV12, NULL);
	g_autoptr(GstCaps) wanted =
		gst_caps_from_string(TENSORS "dimensions=(string)3:100:32:1");
	g_autoptr(GstCaps) offered = NULL;

	gst_buffer_unref(through(harness, noise(NV12, 1)));
	g_object_set(harness->element, "width", 100, NULL);
	gst_element_set_state(harness->element, GST_STATE_READY);
	offered = gst_pad_peer_query_caps(harness->sinkpad, NULL);
	assert_true(gst_caps_can_intersect(offered, wanted));
	gst_harness_teardown(harness);
}

static void bad_properties_are_named(void **state)
{
	static const char *const cases[][2] = {
		{ "mean=\"1,2\"", "mean '1,2': expected 1 or 3" },
		{ "std=nan", "std 'nan': expected finite" },
		{ "mean=\"1,2,3\" out-format=gray", "mean has three" },
		{ "std=0", "std '0'" },
		{ "fill=65536", "fill '65536'" },
		{ "mean=0.485 std=0.229", "add rescale 1/" },
		{ "rescale=1/0", "rescale '1/0'" },
		{ "in-aspect=wide", "in-aspect 'wide'" },
		{ "crop=10x10", "crop '10x10': expected" },
		{ "content=0x4+0+0", "content '0x4+0+0'" },
		{ "planar=true out-format=rgba", "planar is" },
		{ "bgr=true out-format=gray", "bgr excludes" },
		{ "fit=cover short-side=8", "short-side excludes fit" },
		{ "content=4x4+0+0 align=top-left", "content excludes align" },
		{ "recipe=/absent", "/absent: No such file" },
	};

	for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *launch =
			g_strconcat(TENSOR " ", cases[i][0], NULL);
		g_autoptr(GstElement) made = lone_element(launch);

		assert_int_equal(gst_element_set_state(made, GST_STATE_PAUSED),
				 GST_STATE_CHANGE_FAILURE);
		assert_posted(made, cases[i][1]);
		gst_element_set_state(made, GST_STATE_NULL);
	}
}

static void bad_properties_are_named_while_frames_flow(void **state)
{
	GstHarness *harness = element(TENSOR, NV12, NULL);

	gst_buffer_unref(through(harness, noise(NV12, 1)));
	g_object_set(harness->element, "fill", "1,2", NULL);
	assert_error(harness, noise(NV12, 1), "fill '1,2'");
	assert_error(element(TENSOR " crop=10x10+60+0", NV12, NULL),
		     noise(NV12, 1), "the width of crop is 10");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(its_caps_are_nnstreamers),
		cmocka_unit_test(another_shape_downstream_is_not_negotiated),
		cmocka_unit_test(it_attaches_the_placement),
		cmocka_unit_test(it_attaches_the_grids),
		cmocka_unit_test(formulas_follow_the_shown_frame),
		cmocka_unit_test(it_sees_only_the_cropped_picture),
		cmocka_unit_test(boxes_map_back_through_a_lens),
		cmocka_unit_test(a_lens_is_for_one_size),
		cmocka_unit_test(it_places_by_the_shown_shape),
		cmocka_unit_test(its_own_size_is_the_shown_one),
		cmocka_unit_test(a_tensor_that_would_be_flat_is_refused),
		cmocka_unit_test(fill_is_in_the_sources_units),
		cmocka_unit_test(caps_and_properties_may_change),
		cmocka_unit_test(a_property_set_after_the_last_frame_counts),
		cmocka_unit_test(bad_properties_are_named),
		cmocka_unit_test(bad_properties_are_named_while_frames_flow),
	};

	return cmocka_run_group_tests(tests, start_gstreamer, stop_gstreamer);
}
