/* SPDX-License-Identifier: MIT */
/* GStreamer's video formats as the library's, and what a change of format loses. */
#ifndef TCVG_FORMATS_H
#define TCVG_FORMATS_H

#include <gst/video/video.h>
#include <stdbool.h>
#include <tinycv_recipe.h>

#define TCVG_MODELS                                              \
	(GST_VIDEO_FORMAT_FLAG_YUV | GST_VIDEO_FORMAT_FLAG_RGB | \
	 GST_VIDEO_FORMAT_FLAG_GRAY)

/*
 * A format of the elements' caps.
 * @video: GStreamer's description. It has none for Bayer, so that is GRAY8 under the
 *	mosaic's name, flagged as RGB, with chroma of 2x2 pixels.
 * @format: The library's, or none. It takes the x of RGBx and its kin for alpha.
 * @flags: The TINYCV_FORMAT flags of that.
 * @drm: The caps' "drm-format" for it with a linear layout, or "".
 */
struct tcvg_format {
	const GstVideoFormatInfo *video;
	enum tinycv_format format;
	guint flags;
	char drm[5];
};

/* All of them, in order of preference, up to an entry of zeros. */
const struct tcvg_format *tcvg_formats(void);

/* @video is that of an entry. */
const struct tcvg_format *tcvg_format(const GstVideoFormatInfo *video);

static inline bool tcvg_is_bayer(const GstVideoFormatInfo *video)
{
	return GST_VIDEO_FORMAT_INFO_IS_RGB(video) && video->n_components == 1;
}

/* Whether its samples have more than 8 bits. */
static inline bool tcvg_is_deep(const GstVideoFormatInfo *video)
{
	return video->depth[0] > CHAR_BIT;
}

/* Whether the library reads more than the high byte of its samples. */
static inline bool tcvg_is_16_bit(enum tinycv_format format)
{
	return tinycv_describe_format(format).type == TINYCV_TYPE_U16;
}

/* The longest side of a frame. */
static inline gint tcvg_max_size(void)
{
	return (gint)tinycv_option_find(TINYCV_ANY_OP, "size")->most;
}

/* What is lost by going from one format to another; 0 only if they are equal. */
guint tcvg_loss(const GstVideoFormatInfo *from, const GstVideoFormatInfo *to);

#endif /* TCVG_FORMATS_H */
