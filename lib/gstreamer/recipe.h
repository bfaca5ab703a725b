/* SPDX-License-Identifier: MIT */
/* The properties of tinycvtensor, and the letterbox that they ask for. */
#ifndef TCVG_RECIPE_H
#define TCVG_RECIPE_H

#include <stdbool.h>
#include <tinycv.h>

#include "properties.h"

#define TCVG_COLOURS 3

struct tcvg_tensor_settings {
	gint width;
	gint height;
	gint out_format;
	gint bgr;
	gint planar;
	gint type;
	gint fit;
	gint align;
	gint short_side;
	gint multiple;
	gint pad_crop;
	gint scale_first;
	gint rotate;
	gint flip;
	gint zero_point;
	gdouble scale;
	char crop[TCVG_MAX_TEXT];
	char content[TCVG_MAX_TEXT];
	char fill[TCVG_MAX_TEXT];
	char mean[TCVG_MAX_TEXT];
	char std[TCVG_MAX_TEXT];
};

extern const struct tcvg_property tcvg_tensor_properties[];

/* The long name of each is NNStreamer's. */
extern const GEnumValue tcvg_tensor_types[];

/* @opts points into the structure, which therefore cannot be copied. */
struct tcvg_recipe {
	struct tinycv_image tensor;
	struct tinycv_letterbox_opts opts;
	double mean[TCVG_COLOURS];
	double std[TCVG_COLOURS];
	double scale;
	uint8_t fill[TCVG_COLOURS];
};

/* Whether the size of the tensor depends on that of the frames. */
bool tcvg_recipe_needs_size(const struct tcvg_tensor_settings *settings);

/* For frames of @width by @height. Returns NULL, or what is wrong. */
const char *tcvg_recipe_make(struct tcvg_recipe *recipe,
			     const struct tcvg_tensor_settings *settings,
			     guint width, guint height);

#endif /* TCVG_RECIPE_H */
