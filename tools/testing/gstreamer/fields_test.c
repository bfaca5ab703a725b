// SPDX-License-Identifier: MIT
/* Interlaced video, in both elements. */
#include "rig.h"

#define SCALE "tinycvscale"
#define TENSOR "tinycvtensor width=8 height=8 fit=stretch"
#define I420 RAW "format=I420,width=16,height=16"
#define INTERLEAVED ",interlace-mode=interleaved"
#define MIXED ",interlace-mode=mixed"
#define TOP INTERLEAVED ",field-order=top-field-first"
#define BOTTOM INTERLEAVED ",field-order=bottom-field-first"
#define RGB_8 RAW "format=RGB,width=8,height=8"
#define INTERLACED GST_VIDEO_BUFFER_FLAG_INTERLACED
#define TFF GST_VIDEO_BUFFER_FLAG_TFF

/* Red, blue and black, in BT.601 and as the library converts those. */
static const char letters[] = "rb.";
static const guint8 yuv[][3] = { { 81, 90, 240 },
				 { 41, 240, 110 },
				 { 16, 128, 128 } };
static const guint8 rgb[][3] = { { 254, 0, 0 }, { 0, 0, 255 }, { 0, 0, 0 } };

static guint8 *sample(GstVideoFrame *frame, guint component, gsize x, gsize y)
{
	return GST_VIDEO_FRAME_COMP_DATA(frame, component) +
	       y * GST_VIDEO_FRAME_COMP_STRIDE(frame, component) +
	       x * GST_VIDEO_FRAME_COMP_PSTRIDE(frame, component);
}

/* The sample of a pixel. Rows of chroma alternate between the fields. */
static guint8 *of_pixel(GstVideoFrame *frame, guint component, guint x, guint y)
{
	const GstVideoFormatInfo *format = frame->info.finfo;

	return sample(frame, component, x >> format->w_sub[component],
		      (y / 2 >> format->h_sub[component]) * 2 + y % 2);
}

/* Its top field is red, and its bottom field blue. */
static GstBuffer *woven(const char *caps, guint flags)
{
	GstVideoInfo info = info_of(caps);
	GstBuffer *buffer = noise(caps, 1);
	GstVideoFrame frame;

	assert_true(gst_video_frame_map(&frame, &info, buffer, GST_MAP_WRITE));
	for (gint i = 0; i < 3 * info.width * info.height; i++) {
		guint x = i / 3 % info.width, y = i / 3 / info.width;

		*of_pixel(&frame, i % 3, x, y) = yuv[y % 2][i % 3];
	}
	gst_video_frame_unmap(&frame);
	GST_BUFFER_FLAG_SET(buffer, flags);
	return buffer;
}

static char colour_at(GstVideoFrame *frame, guint x, guint y)
{
	const guint8(*colours)[3] = GST_VIDEO_INFO_IS_YUV(&frame->info) ? yuv :
									  rgb;
	guint8 got[3];

	for (guint c = 0; c < sizeof(got); c++)
		got[c] = *of_pixel(frame, c, x, y);
	for (guint i = 0; letters[i]; i++)
		if (!memcmp(got, colours[i], sizeof(got)))
			return letters[i];
	return '?';
}

/* @wanted has a letter for each row of the middle column. Takes @buffer over. */
static void assert_rows(GstBuffer *buffer, const char *caps, const char *wanted)
{
	GstVideoInfo info = info_of(caps);
	g_autofree char *got = g_malloc0(info.height + 1);
	GstVideoFrame frame;

	assert_true(gst_video_frame_map(&frame, &info, buffer, GST_MAP_READ));
	for (gint y = 0; y < info.height; y++)
		got[y] = colour_at(&frame, info.width / 2, y);
	gst_video_frame_unmap(&frame);
	gst_buffer_unref(buffer);
	assert_string_equal(got, wanted);
}

static void scale_keeps_the_fields_apart(void **state)
{
	static const char *const formats[] = { "I420", "NV12", "YV12", "YUY2" };
	static const char *const cases[][3] = {
		{ "height=16", "format=RGB,width=16,height=16",
		  "rbrbrbrbrbrbrbrb" },
		{ "height=14", "format=RGB,width=16,height=14",
		  "rbrbrbrbrbrbrb" },
		{ "height=16", "format=BGRx,width=12,height=7", "rbrbrbr" },
		{ "height=4",
		  "format=RGB,width=16,height=10,pixel-aspect-ratio=1/1",
		  "..rbrb...." },
		{ "height=16", "format=NV12,width=8,height=6", "rbrbrb" },
		{ "height=1", "format=NV12,width=96,height=6", "rrrrrr" },
		{ "height=6",
		  "format=I420,width=16,height=18,pixel-aspect-ratio=1/1",
		  "....rbrbrbrb......" },
		{ "height=16",
		  "format=NV21,width=32,height=10,pixel-aspect-ratio=1/1",
		  "rbrbrbrbrb" },
	};

	for (guint i = 0; i < G_N_ELEMENTS(cases) * G_N_ELEMENTS(formats);
	     i++) {
		const char *const *row = cases[i / G_N_ELEMENTS(formats)];
		const char *format = formats[i % G_N_ELEMENTS(formats)];
		g_autofree char *in =
			g_strdup_printf(RAW "format=%s,width=16,%s" TOP, format,
					row[0]);
		g_autofree char *out = g_strconcat(RAW, row[1], TOP, NULL);

		assert_rows(once(SCALE " filter=area", in, out, woven(in, 0)),
			    out, row[2]);
	}
}

static void a_tensor_takes_the_first_field(void **state)
{
	static const struct {
		const char *launch, *caps;
		guint flags;
		const char *rows;
	} cases[] = {
		{ TENSOR, I420 TOP, 0, "rrrrrrrr" },
		{ TENSOR, I420 BOTTOM, 0, "bbbbbbbb" },
		{ TENSOR, I420 INTERLEAVED, TFF, "rrrrrrrr" },
		{ TENSOR, I420 INTERLEAVED, 0, "bbbbbbbb" },
		{ TENSOR, I420 MIXED, INTERLACED | TFF, "rrrrrrrr" },
		{ TENSOR, I420 MIXED, INTERLACED, "bbbbbbbb" },
		{ TENSOR " crop=9x9+1+3 rotate=90", I420 TOP, 0, "rrrrrrrr" },
		{ TENSOR " in-fields=top-first", I420, 0, "rrrrrrrr" },
		{ TENSOR " in-fields=bottom-first", I420 TOP, TFF, "bbbbbbbb" },
	};

	for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
		assert_rows(once(cases[i].launch, cases[i].caps, NULL,
				 woven(cases[i].caps, cases[i].flags)),
			    RGB_8, cases[i].rows);
}

static void mixed_video_goes_by_each_buffer(void **state)
{
	GstHarness *harness = element(SCALE, I420 MIXED, RGB_8);

	assert_rows(through(harness, woven(I420, INTERLACED)), RGB_8,
		    "rbrbrbrb");
	assert_same(through(harness, noise(I420, 1)),
		    once(SCALE, I420, RGB_8, noise(I420, 1)));
	assert_caps(harness, RGB_8 MIXED);
	gst_harness_teardown(harness);
	assert_same(once(TENSOR, I420 MIXED, NULL, noise(I420, 1)),
		    once(TENSOR, I420, NULL, noise(I420, 1)));
}

static void in_fields_overrides_the_caps(void **state)
{
	GstHarness *harness =
		element(SCALE " in-fields=top-first", I420, RGB_8);
	GstBuffer *out = through(harness, woven(I420, 0));

	assert_true(GST_BUFFER_FLAG_IS_SET(out, INTERLACED | TFF));
	assert_rows(out, RGB_8, "rbrbrbrb");
	assert_caps(harness, RGB_8 TOP);

	gst_util_set_object_arg(G_OBJECT(harness->element), "in-fields",
				"progressive");
	gst_harness_set_src_caps_str(harness, I420 TOP);
	assert_same(through(harness, noise(I420, 1)),
		    once(SCALE, I420, RGB_8, noise(I420, 1)));
	assert_caps(harness, RGB_8 ",interlace-mode=progressive");
	gst_harness_teardown(harness);
}

/* Row 3 of the frame is blue, and its first field is red all the same. */
static void crop_metadata_keeps_the_order(void **state)
{
	GstBuffer *frames[] = { woven(I420, 0), woven(I420, 0) };

	for (guint i = 0; i < G_N_ELEMENTS(frames); i++) {
		GstVideoCropMeta *crop =
			gst_buffer_add_video_crop_meta(frames[i]);

		crop->y = 3;
		crop->width = 12;
		crop->height = 12;
	}
	assert_rows(once(TENSOR, I420 TOP, NULL, frames[0]), RGB_8, "rrrrrrrr");
	assert_rows(once(SCALE, I420 TOP, RGB_8, frames[1]), RGB_8, "rbrbrbrb");
}

static void rotated_fields_do_not_mix(void **state)
{
	static const char *const formats[] = { "RGB", "NV12" };
	static const char *const cases[][3] = {
		{ "flip-rotate-0", TOP, "rbrbrbrb" },
		{ "rotate-180", BOTTOM, "brbrbrbr" },
		{ "flip-rotate-180", BOTTOM, "brbrbrbr" },
		{ "rotate-90", ",interlace-mode=progressive", "rrrrrrrr" },
	};

	for (guint i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
		const char *const *row = cases[i / 2];
		g_autofree char *size =
			g_strdup_printf(RAW "format=%s,width=8,height=8",
					formats[i % 2]);
		g_autofree char *caps = g_strconcat(size, row[1], NULL);
		GstHarness *harness = element(SCALE, I420 TOP, size);
		GstBuffer *out;

		send_orientation(harness, GST_TAG_SCOPE_STREAM, row[0]);
		out = through(harness, woven(I420, INTERLACED | TFF));
		assert_int_equal(GST_BUFFER_FLAG_IS_SET(out, TFF),
				 !strcmp(row[1], TOP));
		assert_rows(out, size, row[2]);
		assert_caps(harness, caps);
		gst_harness_teardown(harness);
	}
}

static void a_missing_row_is_not_repacked(void **state)
{
	const char *caps = RAW "format=A420,width=16,height=6";

	assert_error(element("tinycvtensor in-fields=top-first", caps, NULL),
		     noise(caps, 1), "multiple of 4");
}

static void a_row_of_chroma_may_serve_four(void **state)
{
	for (guint height = 9; height <= 16; height++) {
		g_autofree char *in =
			g_strdup_printf(RAW "format=YUV9,width=16,height=%u",
					height);
		g_autofree char *laced = g_strconcat(in, TOP, NULL);

		assert_rows(once(TENSOR, laced, NULL, woven(laced, 0)), RGB_8,
			    "rrrrrrrr");
		if (height >= 10 && height <= 12)
			assert_error(element(TENSOR " in-fields=top-first", in,
					     NULL),
				     noise(in, 1), "multiple of 8");
	}
}

static void a_missing_row_of_chroma_is_an_error(void **state)
{
	const char *planar = RAW "format=I420,width=16,height=14";
	const char *paired = RAW "format=NV12,width=16,height=14";

	assert_error(element(SCALE " in-fields=top-first", planar, RGB_8),
		     noise(planar, 1), "multiple of 4");
	assert_error(element(TENSOR " in-fields=bottom-first", paired, NULL),
		     noise(paired, 1), "multiple of 4");
}

static void separate_fields_do_not_negotiate(void **state)
{
	static const char *const modes[] = { I420 ",interlace-mode=alternate",
					     I420 ",interlace-mode=fields" };

	for (guint i = 0; i < 2 * G_N_ELEMENTS(modes); i++) {
		GstHarness *harness =
			element(i % 2 ? SCALE : TENSOR, I420, NULL);
		g_autoptr(GstCaps) caps = gst_caps_from_string(modes[i / 2]);

		assert_false(gst_pad_peer_query_accept_caps(harness->srcpad,
							    caps));
		gst_harness_teardown(harness);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(scale_keeps_the_fields_apart),
		cmocka_unit_test(a_tensor_takes_the_first_field),
		cmocka_unit_test(mixed_video_goes_by_each_buffer),
		cmocka_unit_test(in_fields_overrides_the_caps),
		cmocka_unit_test(crop_metadata_keeps_the_order),
		cmocka_unit_test(rotated_fields_do_not_mix),
		cmocka_unit_test(a_missing_row_is_not_repacked),
		cmocka_unit_test(a_row_of_chroma_may_serve_four),
		cmocka_unit_test(a_missing_row_of_chroma_is_an_error),
		cmocka_unit_test(separate_fields_do_not_negotiate),
	};

	return cmocka_run_group_tests(tests, start_gstreamer, stop_gstreamer);
}
