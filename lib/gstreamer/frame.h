/* SPDX-License-Identifier: MIT */
/* A GStreamer buffer as an image of the library, for the time of a job. */
#ifndef TCVG_FRAME_H
#define TCVG_FRAME_H

#include "formats.h"

/*
 * An open frame.
 * @image: Its planes are buffers if all of them could be imported, and else pointers.
 * @crop: What is to be seen of @image, up to its right and bottom edges. It
 *	starts at (0, 0), unless crop metadata cuts a sample of chroma in half or
 *	starts in the bottom field.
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
			    enum tinycv_fields fields, GstMapFlags access);
void tcvg_frame_close(struct tcvg_frame *frame);

/* A part of @frame, with nothing to close. It starts at a whole sample of chroma. */
struct tcvg_frame tcvg_frame_part(const struct tcvg_frame *frame,
				  struct tinycv_rect rect);

/* The rows of @frame with this parity, or all of them if it is progressive. */
struct tcvg_frame tcvg_frame_field(const struct tcvg_frame *frame,
				   guint parity);

/* One plane of @frame, as an image with no format. YUY2 has four channels. */
struct tinycv_image tcvg_frame_plane(const struct tcvg_frame *frame,
				     guint plane);

/* The columns and rows of that image which @rect of the frame touches. */
struct tinycv_rect tcvg_plane_rect(const struct tcvg_frame *frame, guint plane,
				   struct tinycv_rect rect);

/* The library's message if @err is not 0, and else NULL. */
static inline const char *tcvg_explain(int err)
{
	return err ? tinycv_last_error_as(TINYCV_SPELL_OPTIONS) : NULL;
}

#endif /* TCVG_FRAME_H */
