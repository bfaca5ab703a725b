/* SPDX-License-Identifier: MIT */
/* A GStreamer buffer as an image of the library, for the time of a job. */
#ifndef TCVG_FRAME_H
#define TCVG_FRAME_H

#include "formats.h"

/*
 * An open frame.
 * @image: Its planes are buffers if all of them are dma-bufs, and else pointers.
 * @crop: What is to be seen of @image. It starts at (0, 0), unless crop
 *	metadata cuts a sample of chroma in half.
 */
struct tcvg_frame {
	struct tinycv_image image;
	struct tinycv_rect crop;
	const GstVideoFormatInfo *format;
	GstVideoFrame mapping;
};

/* Returns NULL, or why it failed, which leaves nothing to close. */
const char *tcvg_frame_open(struct tcvg_frame *frame, GstAllocator *importer,
			    GstBuffer *buffer, const GstVideoInfo *info,
			    GstMapFlags access);
void tcvg_frame_close(struct tcvg_frame *frame);

/* A part of @frame's image. It must not start within a sample of chroma. */
struct tinycv_image tcvg_frame_part(const struct tcvg_frame *frame,
				    struct tinycv_rect part);

/* One plane of @frame, as an image with no format. */
struct tinycv_image tcvg_frame_plane(const struct tcvg_frame *frame,
				     guint plane);

/* The library's message if @err is not 0, and else NULL. */
static inline const char *tcvg_explain(int err)
{
	return err ? tinycv_last_error_as(TINYCV_SPELL_OPTIONS) : NULL;
}

#endif /* TCVG_FRAME_H */
