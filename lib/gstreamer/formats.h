/* SPDX-License-Identifier: MIT */
/* GStreamer's video formats as the library's, and which become which. */
#ifndef TCVG_FORMATS_H
#define TCVG_FORMATS_H

#include <gst/allocators/allocators.h>
#include <gst/video/video.h>
#include <stdbool.h>
#include <tinycv.h>

#define TCVG_MAX_SIZE 16384

#define TCVG_FORMATS                                                          \
	"{ RGB, BGR, RGBA, BGRA, RGBx, BGRx, GRAY8, NV12, NV21, I420, YV12, " \
	"P010_10LE, NV16, NV24, YUY2, UYVY }"
#define TCVG_SIDE "(int) [ 1, " G_STRINGIFY(TCVG_MAX_SIZE) " ]"
#define TCVG_SIZES "width = " TCVG_SIDE ", height = " TCVG_SIDE
#define TCVG_FIELDS                                         \
	", format = (string) " TCVG_FORMATS ", " TCVG_SIZES \
	", framerate = " GST_VIDEO_FPS_RANGE
#define TCVG_SYSTEM_CAPS "video/x-raw" TCVG_FIELDS
#define TCVG_INPUT_CAPS                                                  \
	TCVG_SYSTEM_CAPS "; video/x-raw(" GST_CAPS_FEATURE_MEMORY_DMABUF \
			 ")" TCVG_FIELDS

struct tcvg_format {
	GstVideoFormat video;
	enum tinycv_format format;
};

/* In the order of TCVG_FORMATS, up to an entry of zeros. */
extern const struct tcvg_format tcvg_formats[];

enum tinycv_format tcvg_format_of(GstVideoFormat video);

/* Whether its fourth byte is no alpha, though the library takes it for one. */
bool tcvg_is_padded(GstVideoFormat video);

/* Whether a resize makes @to of @from. */
bool tcvg_converts(GstVideoFormat from, GstVideoFormat to);

/* The same planes, with the meanings of U and V exchanged; else @format. */
enum tinycv_format tcvg_chroma_swapped(enum tinycv_format format);

#endif /* TCVG_FORMATS_H */
