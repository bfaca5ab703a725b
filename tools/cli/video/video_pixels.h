/* SPDX-License-Identifier: MIT */
/* From a frame in any of FFmpeg's formats to an upright one in the library's. */
#ifndef CLI_VIDEO_PIXELS_H
#define CLI_VIDEO_PIXELS_H

#include "video_tags.h"

#define MAX_STEPS 4

enum levels {
	LEVELS_LUMA,
	LEVELS_CHROMA,
	LEVELS_ALPHA,
	LEVELS_COUNT,
};

/**
 * struct unpacker - Copies the components of YUV and gray frames
 * @format: Of the frames.
 * @interlaced: Their rows belong to two fields.
 * @bits: Of each sample that it writes.
 * @levels: What each sample becomes; NULL where it stays as it is.
 * @line: One row of a component.
 */
struct unpacker {
	const AVPixFmtDescriptor *format;
	bool interlaced;
	unsigned int bits;
	uint16_t *levels[LEVELS_COUNT];
	uint16_t *line;
};

/*
 * Sets the format, matrix and range in @image to what the frames unpack to, for a
 * job that writes @out_format.
 */
int unpacker_init(struct unpacker *unpacker, const struct meaning *meaning,
		  uint32_t out_format, struct tinycv_image *image);
void unpack_colours(const struct unpacker *unpacker, const AVFrame *frame,
		    const struct tinycv_image *dst);
/* Writes only the last channel of @dst, which is RGBA. */
void unpack_alpha(const struct unpacker *unpacker, const AVFrame *frame,
		  const struct tinycv_image *dst);
void unpacker_free(struct unpacker *unpacker);

struct converter;

/* Each step reads the image of the one before it, and the first reads the frame. */
struct step {
	int (*run)(struct converter *converter, const AVFrame *frame,
		   const struct tinycv_image *src,
		   const struct tinycv_image *dst);
	struct tinycv_image image;
};

/* Starts as zeros. The last step writes the caller's memory; the rest own theirs. */
struct converter {
	struct meaning meaning;
	struct tinycv *ctx;
	struct SwsContext *scaler;
	struct unpacker unpacker;
	struct step steps[MAX_STEPS];
	unsigned int count;
};

/*
 * Prepares for frames of that meaning, whose job writes @out_format, or 0 for its
 * default. Sets @image to what they become.
 */
int converter_init(struct converter *converter, const struct meaning *meaning,
		   uint32_t out_format, struct tinycv_image *image);
int converter_run(struct converter *converter, const AVFrame *frame,
		  uint8_t *to);

/* Leaves zeros. */
void converter_free(struct converter *converter);

#endif /* CLI_VIDEO_PIXELS_H */
