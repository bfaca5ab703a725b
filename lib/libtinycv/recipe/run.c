// SPDX-License-Identifier: MIT
/* Applying a recipe to a frame. */
#include "../ops/layout.h"
#include "../ops/letterbox.h"
#include "calls.h"

/* The call checks the rest of @dst, which follows from the source. */
static int check_destination(const struct tinycv_recipe *recipe,
			     const struct tinycv_image *dst,
			     const struct tinycv_image *wanted)
{
	struct drm_tinycv_refusal why;
	int err = tcvl_need(dst, "dst");

	if (err)
		return err;

	if (tcv_check_equal(&why, "dst.width", dst->width, wanted->width) ||
	    tcv_check_equal(&why, "dst.height", dst->height, wanted->height) ||
	    tcv_check_equal(&why, "dst.type", tcvl_type_of(dst),
			    wanted->type) ||
	    (dst->format !=
		     (tcvl_planar_format(wanted->format) ?: wanted->format) &&
	     tcv_check_equal(&why, "dst.format", dst->format, wanted->format)))
		return tcvl_blame(recipe, tcvl_explain(tcv_errno(&why), &why));
	return 0;
}

static int apply(const struct tinycv_recipe *recipe, struct tcvl_target target,
		 const struct tinycv_image *src, const struct tinycv_image *dst)
{
	struct tinycv_image frame, wanted;
	int err = tcvl_output(recipe, src, &frame, &wanted) ?:
			  check_destination(recipe, dst, &wanted);

	if (err)
		return err;

	if (target.geometry)
		*target.geometry = (struct tinycv_geometry){};
	if (tcvl_has(recipe, OPT_IN_PLACE) &&
	    memcmp(src->planes, dst->planes, sizeof(src->planes)))
		err = tcvl_refuse(TCVL_FAULT(MEMORY, .option = "in-place"),
				  "needs the output to be the input");

	/* Only a resize needs the format, and a batch's rebind compares it. */
	if (recipe->op == TINYCV_OP_RESIZE)
		src = &frame;
	return tcvl_blame(recipe, err ?: tcvl_call(recipe, target, src, dst));
}

int tinycv_recipe_run(struct tinycv *ctx, const struct tinycv_recipe *recipe,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst,
		      struct tinycv_geometry *geometry)
{
	return apply(recipe, (struct tcvl_target){ ctx, NULL, geometry }, src,
		     dst);
}

int tinycv_batch_recipe(struct tinycv_batch *batch,
			const struct tinycv_recipe *recipe,
			const struct tinycv_image *src,
			const struct tinycv_image *dst,
			struct tinycv_geometry *geometry)
{
	return tcvl_need(batch, "batch") ?:
					   apply(recipe,
						 (struct tcvl_target){ NULL, batch, geometry }, src,
						 dst);
}

static int check_for_crops(const struct tinycv_recipe *recipe)
{
	enum tcvl_option_id id = tcvl_has(recipe, OPT_CROP) ? OPT_CROP :
							      OPT_MULTIPLE;

	if (recipe->op != TINYCV_OP_LETTERBOX)
		return tcvl_fail(-EINVAL, "crops need a letterbox's recipe");
	if (!tcvl_has(recipe, id))
		return 0;
	return tcvl_refuse(TCVL_FAULT(CONFLICT,
				      .option = tcvl_options[id].info.name),
			   "does not go with a list of crops");
}

int tinycv_recipe_crops(struct tinycv *ctx, const struct tinycv_recipe *recipe,
			const struct tinycv_image *src,
			const struct tinycv_image *dst,
			struct tinycv_crop *crops, size_t count, uint32_t flags)
{
	struct tinycv_image frame, wanted;
	struct tcvl_letterbox_call call;
	int err = tcvl_check_flags("flags", flags, TINYCV_CROPS_STRICT);

	if (!err)
		err = tcvl_output(recipe, src, &frame, &wanted);
	if (!err)
		err = tcvl_blame(recipe, check_for_crops(recipe));
	if (!err && count)
		err = check_destination(recipe, dst, &wanted);
	if (!err)
		err = tcvl_letterbox_call(&call, recipe, src, &wanted);
	if (err)
		return tcvl_fail_each(crops, count, err);

	err = tcvl_run_crops(ctx, src, dst, &call.opts, crops, count,
			     flags & TINYCV_CROPS_STRICT);
	tcvl_last_failure()->spelling = TINYCV_SPELL_OPTIONS;
	return err;
}
