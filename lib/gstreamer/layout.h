/* SPDX-License-Identifier: MIT */
/* Where the planes of a buffer lie, by its caps and its video metadata. */
#ifndef TCVG_LAYOUT_H
#define TCVG_LAYOUT_H

#include "formats.h"

/* Gives @buffer video metadata for @layout, and the crop metadata of any @model. */
void tcvg_label(GstBuffer *buffer, const GstVideoInfo *layout,
		GstBuffer *model);

/*
 * A reference to the input @buffer, or a new buffer of its memory if that takes
 * other video metadata to be read as @info.
 */
GstBuffer *tcvg_labelled(GstBuffer *buffer, const GstVideoInfo *info);

/* Whether fields need one more row of chroma than a progressive frame has. */
static inline bool tcvg_splits_chroma(const GstVideoFormatInfo *format,
				      guint height)
{
	guint rows = 1U << format->h_sub[1], rest = height % (2 * rows);

	return GST_VIDEO_FORMAT_INFO_IS_YUV(format) && rest > 1 && rest <= rows;
}

/*
 * Makes @layout of the caps @info and the video metadata of @buffer, and checks that
 * the buffer holds it. This and the next return NULL, or why they failed.
 */
const char *tcvg_read_layout(GstVideoInfo *layout, GstBuffer *buffer,
			     const GstVideoInfo *info, bool interlaced);

const char *tcvg_map(GstVideoFrame *mapping, GstBuffer *buffer,
		     const GstVideoInfo *layout, GstMapFlags access);

#endif /* TCVG_LAYOUT_H */
