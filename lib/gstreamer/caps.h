/* SPDX-License-Identifier: MIT */
/* Video caps: raw, in dma-bufs, and Bayer. */
#ifndef TCVG_CAPS_H
#define TCVG_CAPS_H

#include "formats.h"

/* Gives @class a pad for raw video. A sink also takes dma-bufs and Bayer. */
void tcvg_add_video_pad(GstElementClass *class, GstPadDirection direction);

/* Whether @video is raw, and has the pixels' own format in the field "format". */
bool tcvg_is_plain(const GstStructure *video);

/* The format of @video, or NULL if that is open or unknown. */
const GstVideoFormatInfo *tcvg_read_format(const GstStructure *video);

/*
 * As gst_video_info_from_caps(), but it reads Bayer and DMA_DRM caps too, and keeps
 * a range that comes with no matrix.
 */
bool tcvg_read_caps(GstVideoInfo *info, const GstCaps *caps);

#endif /* TCVG_CAPS_H */
