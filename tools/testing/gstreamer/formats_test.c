// SPDX-License-Identifier: MIT
/* Pairs of formats: what is chosen, and the picture that comes out. */
#include <math.h>

#include "rig.h"

#define SCALE "tinycvscale"
#define SQUARE "pixel-aspect-ratio=1/1"
/* Pixels from an edge between two colours, over which chroma may spread. */
#define BLUR 6
#define CHANNELS 4

/* Those of cameras, decoders, encoders and sinks. */
static const char *const usual[] = {
	"I420",	     "YV12",	  "NV12",      "NV21",	    "Y42B", "NV16",
	"YUY2",	     "UYVY",	  "YVYU",      "Y444",	    "NV24", "AYUV",
	"A420",	     "P010_10LE", "I420_10LE", "I422_10LE", "Y210", "v210",
	"Y444_10LE", "RGB",	  "BGR",       "RGBx",	    "BGRx", "xRGB",
	"xBGR",	     "RGBA",	  "BGRA",      "ARGB",	    "ABGR", "GBR",
	"RGBP",	     "GRAY8",	  "GRAY16_LE", NULL,
};

/* A, R, G and B of a picture's quarters, row by row, and of the bars. */
static const guint8 colours[][CHANNELS] = {
	{ 255, 200, 40, 60 },  { 170, 30, 190, 70 }, { 85, 50, 60, 210 },
	{ 255, 220, 215, 90 }, { 255, 0, 0, 0 },
};

/*
 * What is done to the picture.
 * @top: Rows of the upper bar. The lower has as many.
 * @quarters: The colour that each quarter of the output has.
 */
static const struct job {
	const char *launch;
	const char *in;
	const char *out;
	gint top;
	guint quarters[4];
} jobs[] = {
	{ SCALE,
	  "width=37,height=35",
	  "width=37,height=35",
	  0,
	  { 0, 1, 2, 3 } },
	{ SCALE,
	  "width=64,height=48",
	  "width=48,height=68",
	  16,
	  { 0, 1, 2, 3 } },
	{ SCALE " rotate=90 filter=bicubic",
	  "width=44,height=56",
	  "width=42,height=33",
	  0,
	  { 2, 0, 3, 1 } },
	{ SCALE,
	  "width=36,height=48,interlace-mode=interleaved",
	  "width=42,height=56",
	  0,
	  { 0, 1, 2, 3 } },
};

/* Converts with GStreamer, and takes @buffer over. */
static GstBuffer *one_step(GstBuffer *buffer, const GstVideoInfo *from,
			   const GstVideoInfo *to)
{
	GstBuffer *result = gst_buffer_new_allocate(NULL, to->size, NULL);
	GstVideoConverter *converter = gst_video_converter_new(
		from, to,
		gst_structure_new("test", GST_VIDEO_CONVERTER_OPT_DITHER_METHOD,
				  GST_TYPE_VIDEO_DITHER_METHOD,
				  GST_VIDEO_DITHER_NONE, NULL));
	GstVideoFrame in, out;

	assert_true(gst_video_frame_map(&in, from, buffer, GST_MAP_READ));
	assert_true(gst_video_frame_map(&out, to, result, GST_MAP_WRITE));
	gst_video_converter_frame(converter, &in, &out);
	gst_video_frame_unmap(&out);
	gst_video_frame_unmap(&in);
	gst_video_converter_free(converter);
	gst_buffer_unref(buffer);
	return result;
}

static GstVideoInfo as(const GstVideoInfo *info, GstVideoFormat format)
{
	GstVideoInfo other;

	gst_video_info_set_interlaced_format(&other, format,
					     info->interlace_mode, info->width,
					     info->height);
	other.fps_n = info->fps_n;
	other.fps_d = info->fps_d;
	return other;
}

/* The converter ignores a change of range, unless the matrix changes too. */
static GstBuffer *converted(GstBuffer *buffer, const GstVideoInfo *from,
			    const GstVideoInfo *to)
{
	GstVideoInfo yuv = as(from, GST_VIDEO_FORMAT_AYUV64);

	if (from->colorimetry.matrix != to->colorimetry.matrix ||
	    from->colorimetry.range == to->colorimetry.range)
		return one_step(buffer, from, to);
	return one_step(one_step(buffer, from, &yuv), &yuv, to);
}

static GstBuffer *picture(const GstVideoInfo *info)
{
	GstVideoInfo argb = as(info, GST_VIDEO_FORMAT_ARGB64);
	guint16 *samples = g_malloc(argb.size), *at = samples;

	for (gint i = 0; i < info->width * info->height; i++) {
		guint right = i % info->width >= info->width / 2;
		guint lower = i / info->width >= info->height / 2;

		for (guint c = 0; c < CHANNELS; c++)
			*at++ = colours[2 * lower + right][c] * 257;
	}
	return converted(gst_buffer_new_wrapped(samples, argb.size), &argb,
			 info);
}

/* The index of the colour at (@x, @y) of @out, or -1 near an edge. */
static gint colour_at(const struct job *job, const GstVideoInfo *out, gint x,
		      gint y)
{
	gint across = x - out->width / 2, down = y - out->height / 2;
	gint outside = ABS(down) - (out->height / 2 - job->top);
	gint blur = BLUR << GST_VIDEO_INFO_IS_INTERLACED(out);

	if (job->top && outside >= blur)
		return G_N_ELEMENTS(colours) - 1;
	if (ABS(across) < blur || ABS(down) < blur ||
	    (job->top && outside > -blur))
		return -1;
	return (gint)job->quarters[2 * (down > 0) + (across > 0)];
}

static double expected(const guint8 *colour, guint channel,
		       const GstVideoInfo *in, const GstVideoInfo *out)
{
	if (!channel)
		return GST_VIDEO_INFO_HAS_ALPHA(in) &&
				       GST_VIDEO_INFO_HAS_ALPHA(out) ?
			       colour[0] :
			       255;
	if (GST_VIDEO_INFO_IS_GRAY(in) || GST_VIDEO_INFO_IS_GRAY(out))
		return 0.299 * colour[1] + 0.587 * colour[2] +
		       0.114 * colour[3];
	return colour[channel];
}

/*
 * What rounding may cost a channel on the way to or from @info, in levels of 8 bits.
 * GStreamer converts BT.2020 and limited RGB, with a coarser matrix than the library's.
 */
static double slack(const GstVideoInfo *info, guint channel)
{
	guint depth = info->finfo->depth[channel ? 0 : GST_VIDEO_COMP_A];

	if (depth && depth < 8)
		return 256 >> depth;
	if (info->colorimetry.matrix == GST_VIDEO_COLOR_MATRIX_BT2020 ||
	    (GST_VIDEO_INFO_IS_RGB(info) &&
	     info->colorimetry.range == GST_VIDEO_COLOR_RANGE_16_235))
		return 5;
	return 2.5;
}

/* Takes @buffer over. If its picture is wrong, this says where. */
static bool is_right(GstBuffer *buffer, const struct job *job,
		     const GstVideoInfo *in, const GstVideoInfo *out)
{
	GstVideoInfo argb = as(out, GST_VIDEO_FORMAT_ARGB64);
	g_autoptr(GstBuffer) seen = converted(buffer, out, &argb);
	g_autofree guint16 *samples = g_malloc(argb.size);

	gst_buffer_extract(seen, 0, samples, argb.size);
	for (gint i = 0; i < out->width * out->height; i++) {
		gint x = i % out->width, y = i / out->width;
		gint colour = colour_at(job, out, x, y);

		for (guint c = !GST_VIDEO_INFO_HAS_ALPHA(out);
		     colour >= 0 && c < CHANNELS; c++) {
			double got = samples[i * CHANNELS + c] / 257.0;
			double wanted = expected(colours[colour], c, in, out);

			if (fabs(got - wanted) <= slack(in, c) + slack(out, c))
				continue;
			print_error("%s to %s, %s: %.0f for %.0f at %d,%d,%u\n",
				    in->finfo->name, out->finfo->name, job->out,
				    got, wanted, x, y, c);
			return false;
		}
	}
	return true;
}

/* The caps change in mid-stream. The output is read as its caps say. */
static void try_pairs(const struct job *job, const char *const *sources,
		      const char *const *targets)
{
	GstHarness *harness =
		element(job->launch, RAW "format=RGB,width=8,height=8", NULL);
	guint wrong = 0;

	for (; *sources; sources++) {
		g_autofree char *caps = g_strdup_printf(RAW SQUARE
							",%s,format=%s",
							job->in, *sources);
		GstVideoInfo in = info_of(caps), out;
		g_autoptr(GstBuffer) frame = picture(&in);

		gst_harness_set_src_caps_str(harness, caps);
		for (const char *const *target = targets; *target; target++) {
			g_autofree char *wanted =
				g_strdup_printf(RAW SQUARE ",%s,format=%s",
						job->out, *target);
			g_autoptr(GstCaps) got = NULL;
			GstBuffer *result;

			gst_harness_set_sink_caps_str(harness, wanted);
			result = through(harness, gst_buffer_ref(frame));
			got = gst_pad_get_current_caps(harness->sinkpad);
			assert_caps(harness, wanted);
			assert_true(gst_video_info_from_caps(&out, got));
			wrong += !is_right(result, job, &in, &out);
		}
	}
	gst_harness_teardown(harness);
	assert_int_equal(wrong, 0);
}

static void any_usual_format_becomes_any_other(void **state)
{
	for (guint i = 0; i < G_N_ELEMENTS(jobs); i++)
		try_pairs(&jobs[i], usual, usual);
}

/* The source pad's other formats, if GStreamer can put the picture in them. */
static GPtrArray *rare_formats(void)
{
	static const char *const unfit[] = { "RGB8P", "MT2110R", "MT2110T",
					     NULL };
	g_autoptr(GstElement) scale =
		gst_object_ref_sink(gst_element_factory_make(SCALE, NULL));
	g_autoptr(GstPad) pad = gst_element_get_static_pad(scale, "src");
	g_autoptr(GstCaps) caps = gst_pad_get_pad_template_caps(pad);
	GPtrArray *rare = g_ptr_array_new();

	for (guint i = 0; i < gst_caps_get_size(caps); i++) {
		const GValue *list =
			gst_structure_get_value(gst_caps_get_structure(caps, i),
						"format");

		for (guint n = 0; n < gst_value_list_get_size(list); n++) {
			const char *name = g_value_get_string(
				gst_value_list_get_value(list, n));

			if (!g_strv_contains(usual, name) &&
			    !g_strv_contains(unfit, name))
				g_ptr_array_add(rare, (gpointer)name);
		}
	}
	g_ptr_array_add(rare, NULL);
	return rare;
}

static void rare_formats_are_read_and_written(void **state)
{
	static const char *const few[] = { "NV12", "BGRA", "I420_10LE", NULL };
	g_autoptr(GPtrArray) rare = rare_formats();

	assert_true(g_strv_contains((void *)rare->pdata, "RGB16"));
	/* GStreamer packs the last pixel of an odd row of NV61 and VYUY wrongly. */
	for (guint i = 1; i < G_N_ELEMENTS(jobs); i++) {
		try_pairs(&jobs[i], (void *)rare->pdata, few);
		try_pairs(&jobs[i], few, (void *)rare->pdata);
	}
}

static void any_matrix_and_range_become_any_other(void **state)
{
	static const char *const all[] = {
		"NV12,colorimetry=bt601",
		"I420,colorimetry=bt709",
		"NV12,colorimetry=(string)1:4:0:0",
		"YUY2,colorimetry=(string)1:3:5:1",
		"NV12,colorimetry=bt2020",
		"I420_10LE,colorimetry=bt2100-pq",
		"I420_10LE,colorimetry=bt709",
		"P010_10LE,colorimetry=(string)1:3:5:1",
		"RGB,colorimetry=(string)2:1:5:1",
		"BGRA",
		NULL,
	};

	for (guint i = 0; i < G_N_ELEMENTS(jobs); i++)
		try_pairs(&jobs[i], all, all);
}

static void alpha_outlasts_a_change_of_colours(void **state)
{
	static const char *const all[] = {
		"A420,colorimetry=bt601",
		"AYUV,colorimetry=bt709",
		"AYUV,colorimetry=(string)1:4:0:0",
		"VUYA,colorimetry=(string)1:3:5:1",
		"A420,colorimetry=bt2020",
		"ARGB,colorimetry=(string)2:1:5:1",
		"BGRA",
		NULL,
	};

	for (guint i = 0; i < 2; i++)
		try_pairs(&jobs[i], all, all);
}

static void padding_does_not_become_alpha(void **state)
{
	static const char *const cases[][2] = {
		{ "RGBx", "RGBA" },
		{ "xRGB,colorimetry=(string)2:1:5:1", "ARGB" },
		{ "BGRx,colorimetry=(string)2:1:5:1", "AYUV" },
		{ "BGRx,colorimetry=(string)2:1:5:1", "ARGB64" },
	};

	for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *in =
			g_strconcat(RAW "width=8,height=8,format=", cases[i][0],
				    NULL);
		g_autofree char *out =
			g_strconcat(RAW "width=8,height=8,format=", cases[i][1],
				    NULL);
		g_autoptr(GstBuffer) made = once(SCALE, in, out, noise(in, 1));
		GstVideoInfo info = info_of(out);

		for (gsize at = info.finfo->poffset[GST_VIDEO_COMP_A];
		     at < info.size; at += info.finfo->pixel_stride[0])
			assert_int_equal(gst_buffer_memcmp(made, at, "\xff", 1),
					 0);
	}
}

static void assert_tensor(const char *format)
{
	g_autofree char *caps =
		g_strdup_printf(RAW "%s,format=%s", jobs[1].in, format);
	g_autofree char *rgba =
		g_strdup_printf(RAW "%s,format=RGBA", jobs[1].out);
	GstVideoInfo in = info_of(caps), out = info_of(rgba);

	assert_true(is_right(
		once("tinycvtensor width=48 height=68 out-format=rgba fill=0",
		     caps, NULL, picture(&in)),
		&jobs[1], &in, &out));
}

static void any_format_becomes_a_tensor(void **state)
{
	g_autoptr(GPtrArray) rare = rare_formats();

	for (const char *const *format = usual; *format; format++)
		assert_tensor(*format);
	for (char **format = (char **)rare->pdata; *format; format++)
		assert_tensor(*format);
	assert_tensor("P010_10LE,colorimetry=bt2020");
	assert_tensor("RGBA,colorimetry=(string)2:1:5:1");
}

/* The left half has the most that 10 bits hold, and the right what 8 do not. */
static void ten_bits_stay_ten(void **state)
{
	static const char *const launches[] = { SCALE, SCALE " filter=lanczos",
						SCALE
						" rotate=180 filter=area" };
	const char *in = RAW "format=I420_10LE,width=32,height=8";
	const char *out = RAW "format=I422_10LE,width=64,height=16";

	for (guint i = 0; i < G_N_ELEMENTS(launches); i++) {
		gsize size = info_of(in).size;
		guint16 *samples = g_malloc(size), row[64];
		g_autoptr(GstBuffer) result = NULL;

		for (gsize n = 0; n < size / sizeof(*samples); n++)
			samples[n] = n % 32 < 16 ? 1023 : 513;
		result = once(launches[i], in, out,
			      gst_buffer_new_wrapped(samples, size));
		gst_buffer_extract(result, 0, row, sizeof(row));
		assert_int_equal(MIN(row[0], row[63]), 513);
		for (guint x = 0; x < G_N_ELEMENTS(row); x++)
			assert_in_range(row[x], 400, 1023);
	}
}

/* Both go by way of P010, whose default layout lacks their last row of chroma. */
static void fields_of_an_odd_height_are_repacked(void **state)
{
	static const char *const formats[] = { "I420_10LE", "I420_12LE", NULL };
	static const struct job job = {
		SCALE " filter=bicubic",
		"width=36,height=54,interlace-mode=interleaved",
		"width=44,height=66",
		0,
		{ 0, 1, 2, 3 }
	};

	try_pairs(&job, formats, formats);
}

static void the_output_loses_least_and_says_what_it_is(void **state)
{
	static const char *const cases[][3] = {
		{ "format=YUY2", "format={Y444,I420,Y42B}", "format=Y42B" },
		{ "format=BGR", "format={I420,Y444_10LE,Y444}", "format=Y444" },
		{ "format=BGRx", "format={RGBA,RGB}", "format=RGB" },
		{ "format=ARGB", "format={RGB,AYUV}", "format=AYUV" },
		{ "format=NV12", "format={GRAY8,RGB16,RGB}", "format=RGB" },
		{ "format=NV12", "format={GRAY16_LE,GRAY8}", "format=GRAY8" },
		{ "format=P010_10LE", "format={NV12,I420_10LE}",
		  "format=I420_10LE" },
		{ "format=NV21", "width=64,height=36",
		  "format=NV21,colorimetry=bt709,chroma-site=mpeg2" },
		{ "format=YUY2", "format=I420,width=64,height=36",
		  "colorimetry=bt709,chroma-site=mpeg2" },
		{ "format=Y444", "format=NV12", "chroma-site=jpeg" },
		{ "format=RGB", "format=NV12",
		  "colorimetry=(string)2:3:7:1,chroma-site=jpeg" },
		{ "format=RGB", "format=NV12,width=64,height=36",
		  "colorimetry=(string)2:4:7:1" },
		{ "format=RGB", "format=NV12,colorimetry={bt2020,bt601,bt709}",
		  "colorimetry=bt709" },
		{ "format=NV12,colorimetry=bt2100-pq", "format=RGB",
		  "colorimetry=(string)1:1:14:7" },
	};

	for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *in = g_strconcat(RAW "width=32,height=720,",
						  cases[i][0], NULL);
		g_autofree char *out = g_strconcat(RAW, cases[i][1], NULL);
		g_autofree char *wanted = g_strconcat(RAW, cases[i][2], NULL);
		GstHarness *harness = element(SCALE, in, out);

		gst_buffer_unref(through(harness, noise(in, 1)));
		assert_caps(harness, wanted);
		gst_harness_teardown(harness);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(any_usual_format_becomes_any_other),
		cmocka_unit_test(rare_formats_are_read_and_written),
		cmocka_unit_test(any_matrix_and_range_become_any_other),
		cmocka_unit_test(alpha_outlasts_a_change_of_colours),
		cmocka_unit_test(padding_does_not_become_alpha),
		cmocka_unit_test(any_format_becomes_a_tensor),
		cmocka_unit_test(ten_bits_stay_ten),
		cmocka_unit_test(fields_of_an_odd_height_are_repacked),
		cmocka_unit_test(the_output_loses_least_and_says_what_it_is),
	};

	return cmocka_run_group_tests(tests, start_gstreamer, stop_gstreamer);
}
