/* SPDX-License-Identifier: MIT */
/* A tensor and its placement, as GStreamer's caps and metadata. */
#ifndef TCVG_TENSOR_CAPS_H
#define TCVG_TENSOR_CAPS_H

#include "formats.h"
#include "recipe.h"

#define TCVG_TENSOR_CAPS                                                   \
	"other/tensors, format = (string) static, num_tensors = (int) 1, " \
	"framerate = " GST_VIDEO_FPS_RANGE

/* Adds NNStreamer's "types" and, with @sized, its "dimensions". */
void tcvg_describe_tensor(GstStructure *caps, const struct tcvg_tensor *tensor,
			  bool sized);

void tcvg_placement_register(void);

void tcvg_placement_attach(GstBuffer *buffer,
			   const struct tinycv_tensor_info *info,
			   const struct tinycv_view *view);

#endif /* TCVG_TENSOR_CAPS_H */
