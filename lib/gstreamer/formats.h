/* SPDX-License-Identifier: MIT */
/* GStreamer's video formats as the library's, and which become which. */
#ifndef TCVG_FORMATS_H
#define TCVG_FORMATS_H

#include <gst/allocators/allocators.h>
#include <gst/video/video.h>
#include <stdbool.h>
#include <tinycv_recipe.h>

struct tcvg_format {
	GstVideoFormat video;
	enum tinycv_format format;
};

/* Those that the library reads, in order of preference, up to an entry of zeros. */
const struct tcvg_format *tcvg_formats(void);

enum tinycv_format tcvg_format_of(GstVideoFormat video);

/* The longest side of a frame. */
static inline gint tcvg_max_size(void)
{
	return (gint)tinycv_option_find(TINYCV_ANY_OP, "size")->most;
}

/* Gives @class a pad for video in any of those formats. A sink takes dma-bufs. */
void tcvg_add_video_pad(GstElementClass *class, GstPadDirection direction);

/* As gst_video_info_from_caps(), but it keeps a range that comes with no matrix. */
bool tcvg_read_caps(GstVideoInfo *info, const GstCaps *caps);

/* Whether its fourth byte is no alpha, though the library takes it for one. */
bool tcvg_is_padded(GstVideoFormat video);

/* Whether the library reads more than the high byte of its samples. */
static inline bool tcvg_is_16_bit(enum tinycv_format format)
{
	return tinycv_describe_format(format).type == TINYCV_TYPE_U16;
}

/* Whether tinycvscale makes @to of @from. */
bool tcvg_converts(GstVideoFormat from, GstVideoFormat to);

/* The format with U and V exchanged, if there is one; else @format. */
enum tinycv_format tcvg_chroma_swapped(enum tinycv_format format);

#endif /* TCVG_FORMATS_H */
