/* SPDX-License-Identifier: MIT */
/* What a decoded frame's pixels mean, by its tags, its container's and the options. */
#ifndef CLI_VIDEO_TAGS_H
#define CLI_VIDEO_TAGS_H

#include "decoder.h"
#include "files/frames.h"

enum family {
	FAMILY_RGB,
	FAMILY_GRAY,
	FAMILY_YUV,
};

/**
 * struct meaning - How to read a frame
 * @pixels: FFmpeg's pixel format.
 * @family: What its components are.
 * @matrix: For YUV: BT709, BT470BG for all of BT.601, or one that the library lacks.
 * @range: For YUV and gray, one of &enum tinycv_range.
 * @tags: The rest, and all of it in words.
 */
struct meaning {
	enum AVPixelFormat pixels;
	enum family family;
	enum AVColorSpace matrix;
	uint32_t range;
	struct tags tags;
};

/*
 * Describes the decoder's frame. @last is the meaning of the frame before it, or
 * NULL, since a codec may tag only its key frames.
 */
int read_tags(const struct decoder *decoder, const struct request *request,
	      const struct meaning *last, struct meaning *meaning);

/* Whether the container's tags say that YUV is not as JPEG defines it. */
bool overrides_jpeg_colours(const AVStream *stream);

#endif /* CLI_VIDEO_TAGS_H */
