// SPDX-License-Identifier: MIT
/* Input that is not plain raw video: DMA_DRM caps, and Bayer. */
#include <sys/mman.h>

#include "rig.h"

#define SIZE "width=38,height=22"
#define NV12 RAW SIZE ",format=NV12"
#define SMALL RAW "format=RGB,width=19,height=11"
#define BAYER "video/x-bayer,framerate=30/1," SIZE ",format="
#define WIDTH 38
#define HEIGHT 22

static const char *const elements[][2] = {
	{ "tinycvscale", SMALL },
	{ "tinycvtensor width=16 height=16 type=f32", NULL },
};

/* This host may export no dma-buf. Those of a memfd cannot be imported, and are mapped. */
static GstBuffer *exported(GstBuffer *buffer)
{
	g_autoptr(GstAllocator) allocator = gst_dmabuf_allocator_new();
	gsize size = gst_buffer_get_size(buffer);
	int fd = memfd_create("frame", MFD_CLOEXEC);
	GstMapInfo map;

	assert_true(gst_buffer_map(buffer, &map, GST_MAP_READ));
	assert_int_equal(write(fd, map.data, size), size);
	gst_buffer_unmap(buffer, &map);
	gst_buffer_replace_all_memory(buffer,
				      gst_dmabuf_allocator_alloc(allocator, fd,
								 size));
	return buffer;
}

static void linear_drm_caps_are_their_format(void **state)
{
	static const char *const formats[][2] = {
		{ "NV12", "NV12" },
		{ "NV21", "NV21" },
		{ "I420", "YU12" },
		{ "YV12", "YV12" },
		{ "YUY2", "YUYV" },
		{ "UYVY", "UYVY" },
		{ "NV16", "NV16" },
		{ "Y42B", "YU16" },
		{ "Y444", "YU24" },
		{ "RGB", "BG24" },
		{ "BGR", "RG24" },
		{ "BGRA", "AR24" },
		{ "BGRx", "XR24" },
		{ "RGBx", "XB24" },
		{ "ARGB", "BA24" },
		{ "xBGR", "RX24" },
		{ "VUYA", "AYUV" },
		{ "P010_10LE", "P010" },
		{ "NV12,colorimetry=bt709", "NV12" },
		{ "P010_10LE,colorimetry=bt2020", "P010" },
	};

	for (guint i = 0; i < 2 * G_N_ELEMENTS(formats); i++) {
		const char *const *kind = elements[i % 2];
		g_autofree char *plain =
			g_strconcat(RAW SIZE ",format=", formats[i / 2][0],
				    NULL);
		g_autofree char *drm = drm_caps(plain, formats[i / 2][1]);
		GstBuffer *in = embedded(noise(plain, i), plain, 4, 2, NULL);

		/* Exporters differ in which of the two formats they state. */
		if (i % 4 < 2)
			gst_buffer_get_video_meta(in)->format = DRM_META_FORMAT;
		assert_same(once(kind[0], drm, kind[1], exported(in)),
			    once(kind[0], plain, kind[1],
				 embedded(noise(plain, i), plain, 4, 2, NULL)));
	}
}

static bool links(const char *launch, const char *text)
{
	GstHarness *harness = element(launch, NV12, NULL);
	g_autoptr(GstCaps) caps = gst_caps_from_string(text);
	g_autoptr(GstCaps)
		both = gst_pad_peer_query_caps(harness->srcpad, caps);
	bool accepted = gst_pad_peer_query_accept_caps(harness->srcpad, caps);

	gst_harness_teardown(harness);
	assert_int_equal(accepted, !gst_caps_is_empty(both));
	return accepted;
}

static void tiled_drm_caps_do_not_negotiate(void **state)
{
	for (guint i = 0; i < G_N_ELEMENTS(elements); i++) {
		const char *launch = elements[i][0];

		assert_true(links(launch, DRM SIZE ",drm-format=NV12"));
		assert_false(links(launch, DRM SIZE
				   ",drm-format=NV12:0x0100000000000002"));
		assert_false(links(launch, DRM SIZE
				   ",drm-format=XR24:0x00ffffffffffffff"));
	}
}

static void drm_caps_come_with_video_metadata(void **state)
{
	g_autofree char *drm = drm_caps(NV12, "NV12");

	for (guint i = 0; i < G_N_ELEMENTS(elements); i++) {
		GstHarness *harness = element(elements[i][0], drm, NULL);
		g_autoptr(GstCaps) caps = gst_caps_from_string(drm);
		g_autoptr(GstQuery)
			query = gst_query_new_allocation(caps, TRUE);

		assert_true(gst_pad_peer_query(harness->srcpad, query));
		assert_true(gst_query_find_allocation_meta(
			query, GST_VIDEO_META_API_TYPE, NULL));
		gst_harness_teardown(harness);
	}
}

/* Downstream has not said that it follows the exporter's strides. */
static void equal_drm_frames_are_laid_out_anew(void **state)
{
	const char *plain = RAW "format=NV12,width=40,height=22";
	g_autofree char *drm = drm_caps(plain, "NV12");

	assert_same(once("tinycvscale", drm, NULL,
			 exported(embedded(noise(plain, 1), plain, 0, 0,
					   NULL))),
		    noise(plain, 1));
}

/* One flat colour as a mosaic with this @pattern, in rows that are @stride apart. */
static GstBuffer *mosaic(const char *pattern, guint stride, guint extra)
{
	guint size = stride * HEIGHT + extra;
	guint8 *bytes = g_malloc0(size);

	for (guint i = 0; i < WIDTH * HEIGHT; i++) {
		guint x = i % WIDTH, y = i / WIDTH;

		bytes[y * stride + x] = pattern[y % 2 * 2 + x % 2];
	}
	return gst_buffer_new_wrapped(bytes, size);
}

/* The letters of the pattern are also the values of their colours. */
static void assert_rgb(GstBuffer *in, const char *pattern)
{
	g_autofree char *caps = g_strconcat(BAYER, pattern, NULL);
	GstBuffer *made[] = {
		once("tinycvscale", caps, RAW "format=RGB,width=8,height=4",
		     gst_buffer_ref(in)),
		once("tinycvtensor width=8 height=4 fit=stretch filter=area",
		     caps, NULL, in),
	};

	for (guint i = 0; i < G_N_ELEMENTS(made); i++) {
		for (guint pixel = 0; pixel < 8 * 4; pixel++)
			assert_int_equal(gst_buffer_memcmp(made[i], 3 * pixel,
							   "rgb", 3),
					 0);
		gst_buffer_unref(made[i]);
	}
}

static void bayer_has_any_pattern_and_stride(void **state)
{
	static const char *const patterns[] = { "rggb", "bggr", "grbg",
						"gbrg" };

	for (guint i = 0; i < G_N_ELEMENTS(patterns); i++)
		assert_rgb(mosaic(patterns[i], GST_ROUND_UP_4(WIDTH), 0),
			   patterns[i]);
	assert_rgb(mosaic("rggb", GST_ROUND_UP_4(WIDTH), 100), "rggb");
	assert_rgb(mosaic("rggb", WIDTH, 0), "rggb");
	assert_rgb(mosaic("rggb", 64, 0), "rggb");
	assert_error(element("tinycvtensor", BAYER "rggb", NULL),
		     gst_buffer_new_allocate(NULL, (WIDTH - 1) * HEIGHT, NULL),
		     "too small");
}

static void bayer_follows_its_metadata(void **state)
{
	gsize offset[GST_VIDEO_MAX_PLANES] = {};
	gint stride[GST_VIDEO_MAX_PLANES] = { 50 };
	GstBuffer *strided = mosaic("grbg", 50, HEIGHT);
	GstBuffer *encoded = mosaic("grbg", 64, 0);
	GstBuffer *cropped = mosaic("grbg", 64, 0);
	GstVideoCropMeta *crop = gst_buffer_add_video_crop_meta(cropped);

	gst_buffer_add_video_meta_full(strided, 0, GST_VIDEO_FORMAT_GRAY8,
				       WIDTH, HEIGHT, 1, offset, stride);
	assert_rgb(strided, "grbg");
	gst_buffer_add_video_meta_full(encoded, 0, GST_VIDEO_FORMAT_ENCODED,
				       WIDTH, HEIGHT, 0, offset, stride);
	assert_rgb(encoded, "grbg");
	crop->x = 3;
	crop->y = 5;
	crop->width = 19;
	crop->height = 11;
	assert_rgb(cropped, "grbg");
}

static void bayer_becomes_rgb_unless_downstream_objects(void **state)
{
	GstHarness *harness = element("tinycvscale", BAYER "rggb", NULL);

	gst_buffer_unref(through(harness, mosaic("rggb", WIDTH, 0)));
	assert_caps(harness, RAW SIZE ",format=RGB");
	gst_harness_set_sink_caps_str(harness, RAW "format={GRAY8,I420,A420}");
	gst_buffer_unref(through(harness, mosaic("rggb", WIDTH, 0)));
	assert_caps(harness, RAW SIZE ",format=I420,colorimetry=bt601");
	gst_harness_teardown(harness);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(linear_drm_caps_are_their_format),
		cmocka_unit_test(tiled_drm_caps_do_not_negotiate),
		cmocka_unit_test(drm_caps_come_with_video_metadata),
		cmocka_unit_test(equal_drm_frames_are_laid_out_anew),
		cmocka_unit_test(bayer_has_any_pattern_and_stride),
		cmocka_unit_test(bayer_follows_its_metadata),
		cmocka_unit_test(bayer_becomes_rgb_unless_downstream_objects),
	};

	return cmocka_run_group_tests(tests, start_gstreamer, stop_gstreamer);
}
