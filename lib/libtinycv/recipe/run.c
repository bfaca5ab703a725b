// SPDX-License-Identifier: MIT
/* Applying a recipe to a frame. */
#include "../ops/layout.h"
#include "../ops/letterbox.h"
#include "calls.h"
#include "plan.h"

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
	    (wanted->channels && !wanted->format &&
	     tcv_check_equal(&why, "dst.channels", dst->channels,
			     wanted->channels)) ||
	    (tcvl_has(recipe, OPT_TILE) &&
	     tcv_check_equal(&why, "dst.batch", dst->batch ?: 1,
			     wanted->batch)) ||
	    tcv_check_equal(&why, "dst.type", tcvl_type_of(dst),
			    wanted->type) ||
	    (tcvl_has(recipe, OPT_OUT_MATRIX) &&
	     tcv_check_equal(&why, "dst.matrix", dst->matrix,
			     wanted->matrix)) ||
	    (tcvl_has(recipe, OPT_OUT_RANGE) &&
	     tcv_check_equal(&why, "dst.range", dst->range, wanted->range)) ||
	    (dst->format !=
		     (tcvl_planar_format(wanted->format) ?: wanted->format) &&
	     tcv_check_equal(&why, "dst.format", dst->format, wanted->format)))
		return tcvl_blame(recipe, tcvl_explain(tcv_errno(&why), &why));
	return 0;
}

static int apply_plan(const struct tcvl_plan *plan, struct tcvl_target target,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst)
{
	const struct tcvl_step *last = tcvl_last(plan);
	struct tinycv_batch *batch;
	int err;

	if (target.batch)
		return tcvl_add_plan(target.batch, plan, src, dst);
	if (plan->count == 1 && !tcvl_has(last->recipe, OPT_TILE) &&
	    !tcvl_has(last->recipe, OPT_PATCH_COUNT))
		return tinycv_letterbox(target.ctx, src, dst, &last->opts,
					NULL);

	err = tcvl_batch_for_call(target.ctx, &batch) ?:
		      tcvl_add_plan(batch, plan, src, dst);
	if (!err)
		err = tinycv_batch_run(batch);
	tinycv_batch_destroy(batch);
	return err;
}

static int apply(const struct tinycv_recipe *recipe, struct tcvl_target target,
		 const struct tinycv_image *src, const struct tinycv_image *dst,
		 struct tinycv_geometry *geometry)
{
	struct tinycv_image frame, wanted;
	struct tcvl_plan plan;
	int err = tcvl_output(recipe, src, &frame, &wanted, &plan) ?:
			  check_destination(recipe, dst, &wanted);

	if (err)
		return err;

	if (recipe->op == TINYCV_OP_LETTERBOX) {
		if (geometry)
			err = tcvl_plan_geometry(&plan, TINYCV_ALL_TILES,
						 geometry);
		return tcvl_blame(recipe,
				  err ?: apply_plan(&plan, target, src, dst));
	}

	if (geometry)
		*geometry = (struct tinycv_geometry){};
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
	return apply(recipe, TCVL_ON(ctx), src, dst, geometry);
}

int tinycv_batch_recipe(struct tinycv_batch *batch,
			const struct tinycv_recipe *recipe,
			const struct tinycv_image *src,
			const struct tinycv_image *dst,
			struct tinycv_geometry *geometry)
{
	return tcvl_need(batch, "batch") ?:
		       apply(recipe, TCVL_INTO(batch), src, dst, geometry);
}

static int check_for_crops(const struct tinycv_recipe *recipe)
{
	static const u8 alone[] = { OPT_CROP, OPT_MULTIPLE,    OPT_LET,
				    OPT_TILE, OPT_PATCH_COUNT, OPT_CAMERA };

	if (recipe->op != TINYCV_OP_LETTERBOX || tcvl_earlier_steps(recipe))
		return tcvl_fail(-EINVAL,
				 "crops need a letterbox's recipe of one step");

	for (size_t i = 0; i < ARRAY_SIZE(alone); i++) {
		const char *name = tcvl_options[alone[i]].info.name;

		if (tcvl_has(recipe, alone[i]))
			return tcvl_refuse(TCVL_FAULT(CONFLICT, .option = name),
					   "does not go with a list of crops");
	}
	return 0;
}

int tinycv_recipe_crop_view(const struct tinycv_recipe *recipe,
			    const struct tinycv_image *src,
			    const struct tinycv_crop *crop,
			    struct tinycv_view *view)
{
	struct tinycv_image frame, wanted;
	struct tcvl_plan plan;
	int err = tcvl_need(crop, "crop") ?:
			  tcvl_output(recipe, src, &frame, &wanted, &plan);

	if (!err)
		err = check_for_crops(recipe);
	if (!err)
		err = tinycv_letterbox_view(src, &wanted, &plan.steps[0].opts,
					    crop, view);
	return tcvl_blame(recipe, err);
}

int tinycv_recipe_crops(struct tinycv *ctx, const struct tinycv_recipe *recipe,
			const struct tinycv_image *src,
			const struct tinycv_image *dst,
			struct tinycv_crop *crops, size_t count, uint32_t flags)
{
	struct tinycv_image frame, wanted;
	struct tcvl_plan plan;
	int err = tcvl_check_flags("flags", flags, TINYCV_CROPS_STRICT);

	if (!err)
		err = tcvl_output(recipe, src, &frame, &wanted, &plan);
	if (!err)
		err = tcvl_blame(recipe, check_for_crops(recipe));
	if (!err && count)
		err = check_destination(recipe, dst, &wanted);
	if (err)
		return tcvl_fail_each(crops, count, err);

	err = tcvl_run_crops(ctx, src, dst, &plan.steps[0].opts, crops, count,
			     flags & TINYCV_CROPS_STRICT);
	tcvl_last_failure()->spelling = TINYCV_SPELL_OPTIONS;
	return err;
}
