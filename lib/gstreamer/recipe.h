/* SPDX-License-Identifier: MIT */
/* The recipe that the properties of tinycvtensor ask for. */
#ifndef TCVG_RECIPE_H
#define TCVG_RECIPE_H

#include <stdbool.h>

#include "view.h"

/*
 * It never changes, and is counted by references.
 * @options: The recipe. Its size is not used.
 * @size: The canvas's width and height; 0 for those of the formulas, or else of the
 *	picture.
 */
struct tcvg_recipe {
	struct tinycv_recipe *options;
	guint size[2];
	gchar *error;
};

/* What a recipe makes of a frame. @image has no memory. */
struct tcvg_tensor {
	struct tinycv_image image;
	struct tinycv_tensor_info info;
};

/* Installs a property for each option of letterbox. */
void tcvg_recipe_install(GObjectClass *class);

/* That of a file; with NULL or "", the defaults. */
struct tcvg_recipe *tcvg_recipe_load(const char *path);

/* @file, overridden by the properties in @given. */
struct tcvg_recipe *tcvg_recipe_new(const struct tcvg_recipe *file,
				    GHashTable *given);
void tcvg_recipe_release(struct tcvg_recipe *recipe);

/* Whether the size of the tensor depends on that of the frames. */
bool tcvg_recipe_needs_size(const struct tcvg_recipe *recipe);

/* Whether it may refuse the largest frames, and yet take others. */
bool tcvg_recipe_is_choosy(const struct tcvg_recipe *recipe);

/*
 * What a recipe is applied to.
 * @picture: The part of the frame that is seen: its size, its format and the shape
 *	of its pixels.
 */
struct tcvg_source {
	const struct tcvg_view *view;
	struct tinycv_image picture;
};

/*
 * Makes @options, which the caller destroys, for @source, and describes their
 * result in @tensor. @size, if not NULL, replaces that of the picture. Returns NULL,
 * or what is wrong.
 */
const char *tcvg_recipe_bind(const struct tcvg_recipe *recipe,
			     const guint *size,
			     const struct tcvg_source *source,
			     struct tinycv_recipe **options,
			     struct tcvg_tensor *tensor);

/* Makes bound @options apply to a frame in which the picture is @seen. */
const char *tcvg_recipe_shift(struct tinycv_recipe *options,
			      struct tinycv_rect seen);

static inline struct tinycv_value
tcvg_option(const struct tinycv_recipe *options, const char *name)
{
	struct tinycv_value value = {};

	tinycv_recipe_get(options, name, &value);
	return value;
}

#endif /* TCVG_RECIPE_H */
