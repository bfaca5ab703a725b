/* SPDX-License-Identifier: MIT */
/* What the tests of the elements share. */
#ifndef GSTREAMER_RIG_H
#define GSTREAMER_RIG_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <gst/allocators/allocators.h>
#include <gst/check/gstharness.h>
#include <gst/video/video.h>
#include <tinycv.h>

#define RAW "video/x-raw,framerate=30/1,"
#define DRM "video/x-raw(memory:DMABuf),format=DMA_DRM,framerate=30/1,"

/* How often the elements have called tinycv_buffer_import(). */
extern unsigned int imports;

int start_gstreamer(void **state);
int stop_gstreamer(void **state);

/* @launch is an element and its properties. @out may be NULL. */
GstElement *lone_element(const char *launch);
GstHarness *element(const char *launch, const char *in, const char *out);

/* Takes the element to NULL and back to PLAYING, with a stream of @caps. */
void restart(GstHarness *harness, const char *caps);

void send_orientation(GstHarness *harness, GstTagScope scope, const char *name);
GstVideoInfo info_of(const char *text);

/* The DMA_DRM caps of linear frames with the caps @plain, and this @fourcc. */
char *drm_caps(const char *plain, const char *fourcc);

#if GST_CHECK_VERSION(1, 24, 0)
#define DRM_META_FORMAT GST_VIDEO_FORMAT_DMA_DRM

/* Whether GStreamer reads @caps as linear frames of @format. */
static inline bool drm_caps_mean(const GstCaps *caps, GstVideoFormat format)
{
	GstVideoInfoDmaDrm drm;

	return gst_video_info_dma_drm_from_caps(&drm, caps) &&
	       !drm.drm_modifier && drm.vinfo.finfo->format == format;
}
#else
#define DRM_META_FORMAT GST_VIDEO_FORMAT_ENCODED

static inline bool drm_caps_mean(const GstCaps *caps, GstVideoFormat format)
{
	return true;
}
#endif

/* Seeded bytes, in GStreamer's default layout for @caps. */
GstBuffer *noise(const char *caps, guint32 seed);

/*
 * The picture of @buffer at (@x, @y) of a larger frame, with odd strides and gaps
 * that only its video and crop metadata tell of. @allocator may be NULL.
 */
GstBuffer *embedded(GstBuffer *buffer, const char *caps, guint x, guint y,
		    GstAllocator *allocator);

/* These take their buffers over. */
GstBuffer *through(GstHarness *harness, GstBuffer *in);
GstBuffer *once(const char *launch, const char *in_caps, const char *out_caps,
		GstBuffer *in);
void assert_same(GstBuffer *got, GstBuffer *wanted);
void assert_error(GstHarness *harness, GstBuffer *in, const char *words);

/* The element has posted an error with @words on its bus. */
void assert_posted(GstElement *element, const char *words);

void assert_caps(GstHarness *harness, const char *wanted);

/* The field @name of a tensor's placement, as GStreamer writes it. */
void assert_field(GstBuffer *buffer, const char *name, const char *text);

/* A click at (@x, @y) of the output goes upstream as one at (@in_x, @in_y). */
void assert_click(GstHarness *harness, gdouble x, gdouble y, gdouble in_x,
		  gdouble in_y);

/* What the element proposes for frames of @caps. */
GstQuery *ask_for_a_pool(GstHarness *harness, const char *caps);

#endif /* GSTREAMER_RIG_H */
