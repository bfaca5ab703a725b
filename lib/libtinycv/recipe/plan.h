/* SPDX-License-Identifier: MIT */
/* What a letterbox's recipe does with frames of one size. */
#ifndef TCVL_PLAN_H
#define TCVL_PLAN_H

#include "recipe.h"

/*
 * One letterbox. @opts points into the step and the plan, which cannot be copied.
 * @recipe: The step's own options.
 * @canvas: The size of what it draws. Before the last step, its format too.
 */
struct tcvl_step {
	const struct tinycv_recipe *recipe;
	struct tinycv_letterbox_opts opts;
	u16 fill[3];
	struct tinycv_image canvas;
};

/*
 * @count: Of @steps. The last makes the tensor.
 * @width: Of one image of the tensor, in pixels: a tile, or else the canvas.
 * @height: Of that image.
 * @content: With tiles, where the picture lies on the canvas.
 * @lens: That of the first step, if it has one.
 * @info: The grids and the overview. The rest is left to tcvl_shape_tensor().
 */
struct tcvl_plan {
	const struct tinycv_image *frame;
	u32 count;
	struct tcvl_step steps[TCVL_MAX_STEPS];
	struct tinycv_packing packing;
	struct tinycv_lens lens;
	u32 width;
	u32 height;
	struct tinycv_rect content;
	struct tinycv_tensor_info info;
};

static inline const struct tcvl_step *tcvl_last(const struct tcvl_plan *plan)
{
	return &plan->steps[plan->count - 1];
}

/* What step @index reads. */
static inline const struct tinycv_image *
tcvl_step_input(const struct tcvl_plan *plan, u32 index)
{
	return index ? &plan->steps[index - 1].canvas : plan->frame;
}

/* The tensor's images for each frame. */
static inline u32 tcvl_images(const struct tinycv_tensor_info *info)
{
	return info->tiles_x * info->tiles_y + !!info->overview;
}

/* Takes a checked recipe and frame, and the format of the tensor's pixels. */
int tcvl_plan_steps(struct tcvl_plan *plan, const struct tinycv_recipe *recipe,
		    const struct tinycv_image *frame, u32 format);

/* Cuts the last canvas into tiles and patches, and completes @dst and the info. */
int tcvl_shape_tensor(struct tcvl_plan *plan, struct tinycv_image *dst);

/*
 * The options that draw image @index of the tensor from the last step's input.
 * With TINYCV_ALL_TILES, they draw the whole canvas.
 */
struct tinycv_letterbox_opts tcvl_image_opts(const struct tcvl_plan *plan,
					     u32 index);

/* The geometry of that image, back to the frame. */
int tcvl_plan_geometry(const struct tcvl_plan *plan, u32 index,
		       struct tinycv_geometry *geometry);

/* Its view. The lens is not checked against the frame, whose size may be a guess. */
int tcvl_plan_view(const struct tcvl_plan *plan, u32 index,
		   struct tinycv_view *view);

/* Adds all of the plan's work to @batch as one call, or nothing. */
int tcvl_add_plan(struct tinycv_batch *batch, const struct tcvl_plan *plan,
		  const struct tinycv_image *src,
		  const struct tinycv_image *dst);

/*
 * Checks the recipe, and describes its result in @dst. @frame receives @src,
 * with the format that the recipe takes it to have. A letterbox fills in @plan.
 */
int tcvl_output(const struct tinycv_recipe *recipe,
		const struct tinycv_image *src, struct tinycv_image *frame,
		struct tinycv_image *dst, struct tcvl_plan *plan);

#endif /* TCVL_PLAN_H */
