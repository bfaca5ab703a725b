// SPDX-License-Identifier: MIT
/* Times tinycvscale beside videoconvertscale, in GStreamer's harness. */
#include <err.h>
#include <gst/check/gstharness.h>
#include <gst/video/video.h>
#include <stdlib.h>

#include "util.h"

#define SAMPLES 101
#define CONTENDERS 2

struct side {
	const char *format;
	int width;
	int height;
};

static const struct side cases[][2] = {
	{ { "NV12", 640, 480 }, { "RGB", 224, 224 } },
	{ { "YUY2", 640, 480 }, { "RGB", 300, 300 } },
	{ { "NV12", 1280, 720 }, { "RGB", 640, 360 } },
	{ { "I420", 1280, 720 }, { "BGRx", 416, 234 } },
	{ { "NV12", 1920, 1080 }, { "RGB", 416, 234 } },
	{ { "YUY2", 1920, 1080 }, { "RGB", 640, 640 } },
	{ { "NV12", 1920, 1080 }, { "NV12", 1280, 720 } },
	{ { "NV12", 1280, 720 }, { "BGRx", 1280, 720 } },
	{ { "RGB", 1280, 720 }, { "RGB", 513, 289 } },
	{ { "BGRx", 1280, 720 }, { "RGB", 300, 300 } },
	{ { "Y42B", 1280, 720 }, { "RGB", 640, 360 } },
	{ { "I420_10LE", 1920, 1080 }, { "RGB", 640, 360 } },
	{ { "YUY2", 1280, 720 }, { "I420", 1280, 720 } },
	{ { "Y42B", 1920, 1080 }, { "I420", 1920, 1080 } },
	{ { "NV12", 1920, 1080 }, { "I420", 1920, 1080 } },
	{ { "I420", 1920, 1080 }, { "YUY2", 1920, 1080 } },
	{ { "BGRx", 1920, 1080 }, { "RGB", 1920, 1080 } },
	{ { "BGRx", 1920, 1080 }, { "RGBA", 1920, 1080 } },
	{ { "UYVY", 1920, 1080 }, { "GRAY8", 1920, 1080 } },
	{ { "YUY2", 1280, 720 }, { "Y42B", 854, 480 } },
	{ { "BGR", 1280, 720 }, { "Y444", 1280, 720 } },
	{ { "BGRx", 1280, 720 }, { "I420", 1280, 720 } },
	{ { "BGRx", 1920, 1080 }, { "NV12", 1280, 720 } },
	{ { "I420_10LE", 1920, 1080 }, { "NV12", 1280, 720 } },
	{ { "P010_10LE", 1920, 1080 }, { "P010_10LE", 1280, 720 } },
};

static char *caps_of(struct side side)
{
	return g_strdup_printf(
		"video/x-raw,framerate=30/1,format=%s,width=%d,height=%d",
		side.format, side.width, side.height);
}

static GstBuffer *noise(struct side side)
{
	GstVideoInfo info;
	guint8 *bytes;

	gst_video_info_set_format(&info,
				  gst_video_format_from_string(side.format),
				  side.width, side.height);
	bytes = g_malloc(info.size);
	for (gsize i = 0; i < info.size; i++)
		bytes[i] = g_random_int();
	return gst_buffer_new_wrapped(bytes, info.size);
}

static uint64_t time_frame(GstHarness *harness, GstBuffer *frame)
{
	uint64_t start = now_ns();

	if (gst_harness_push(harness, gst_buffer_ref(frame)) != GST_FLOW_OK)
		errx(1, "%s failed", GST_OBJECT_NAME(harness->element));
	gst_buffer_unref(gst_harness_pull(harness));
	return now_ns() - start;
}

static int by_time(const void *a, const void *b)
{
	const uint64_t *first = a, *second = b;

	return (*first > *second) - (*first < *second);
}

static void race(struct side in, struct side out)
{
	static const char *const elements[] = { "tinycvscale",
						"videoconvertscale" };
	g_autofree char *name =
		g_strdup_printf("%s %dx%d to %s %dx%d", in.format, in.width,
				in.height, out.format, out.width, out.height);
	g_autofree char *in_caps = caps_of(in);
	g_autofree char *out_caps = caps_of(out);
	g_autoptr(GstBuffer) frame = noise(in);
	uint64_t times[CONTENDERS][SAMPLES];
	GstHarness *harnesses[CONTENDERS];

	for (int i = 0; i < CONTENDERS; i++) {
		harnesses[i] = gst_harness_new(elements[i]);
		gst_harness_set_caps_str(harnesses[i], in_caps, out_caps);
	}
	for (int sample = 0; sample < SAMPLES; sample++)
		for (int i = 0; i < CONTENDERS; i++)
			times[i][sample] = time_frame(harnesses[i], frame);

	for (int i = 0; i < CONTENDERS; i++) {
		uint64_t *median = &times[i][SAMPLES / 2];

		qsort(times[i], SAMPLES, sizeof(*median), by_time);
		record("elements", name, i ? elements[i] : "tinycv",
		       (double)*median);
		gst_harness_teardown(harnesses[i]);
	}
}

int main(void)
{
	gst_init(NULL, NULL);
	g_random_set_seed(1);
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		race(cases[i][0], cases[i][1]);
	return 0;
}
