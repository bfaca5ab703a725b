/* SPDX-License-Identifier: MIT */
/* GStreamer's converter, between a format of the caps and one of the library. */
#ifndef TCVG_REPACK_H
#define TCVG_REPACK_H

#include "formats.h"

/* A converter, for frames of @from and @to. */
struct tcvg_stage {
	GstVideoConverter *converter;
	GstVideoInfo from;
	GstVideoInfo to;
};

/*
 * One side of an element, as its last frame left it. All zeros is a valid state.
 * @stages: The second is used only where one step would give wrong pixels.
 * @middle: The frame between the two.
 * @spare: The frame in the library's format.
 */
struct tcvg_repacker {
	struct tcvg_stage stages[2];
	GstBuffer *middle;
	GstBuffer *spare;
};

void tcvg_repacker_clear(struct tcvg_repacker *repacker);

/*
 * A buffer for a frame of @info, which lasts until the next call. With @model, it has
 * the crop metadata of that, and the size in its video metadata.
 */
GstBuffer *tcvg_repacker_spare(struct tcvg_repacker *repacker,
			       const GstVideoInfo *info, GstBuffer *model);

/* Converts a frame, and keeps its size. Returns NULL, or why it failed. */
const char *tcvg_repack(struct tcvg_repacker *repacker, GstBuffer *in,
			const GstVideoInfo *from, GstBuffer *out,
			const GstVideoInfo *to, bool interlaced);

#endif /* TCVG_REPACK_H */
