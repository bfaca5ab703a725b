// SPDX-License-Identifier: MIT
/* The steps of a letterbox's recipe, with their sizes for one frame. */
#include <math.h>

#include "../ops/letterbox.h"
#include "calls.h"
#include "plan.h"

static void take_step_options(struct tcvl_step *step, bool labels)
{
	const struct tinycv_recipe *recipe = step->recipe;
	bool has_fill = tcvl_has(recipe, OPT_FILL);

	/* Data sets of labels use 255 for pixels that have none. */
	for (size_t i = 0; i < ARRAY_SIZE(step->fill); i++)
		step->fill[i] = has_fill ? NUMBER(FILL, i) : UINT8_MAX;

	step->opts = (struct tinycv_letterbox_opts){
		.sz = sizeof(step->opts),
		.fill16 = has_fill || labels ? step->fill : NULL,
		.filter = NUMBER(FILTER, 0),
		.coords = NUMBER(COORDS, 0),
		.content = FOUR(CONTENT),
		.short_side = NUMBER(SHORT_SIDE, 0),
		.flags = NUMBER(FIT, 0) | NUMBER(ALIGN, 0) |
			 FLAG(CONTENT, TINYCV_LETTERBOX_OVERHANG) |
			 FLAG(NO_ENLARGE, TINYCV_LETTERBOX_NO_ENLARGE),
	};
	step->canvas = (struct tinycv_image){ .width = NUMBER(SIZE, 0),
					      .height = NUMBER(SIZE, 1) };
}

static void take_frame_options(struct tinycv_letterbox_opts *opts,
			       const struct tinycv_recipe *recipe)
{
	opts->crop = (struct tinycv_rect)FOUR(CROP);
	opts->turns = NUMBER(ROTATE, 0) / QUARTER_TURN;
	opts->flips = NUMBER(FLIP, 0);
	opts->flags |= FLAG(PAD_CROP, TINYCV_LETTERBOX_PAD_CROP) |
		       FLAG(SCALE_FIRST, TINYCV_LETTERBOX_SCALE_FIRST);
}

static void take_tensor_options(struct tinycv_letterbox_opts *opts,
				const struct tinycv_recipe *recipe)
{
	opts->mean = REALS(MEAN);
	opts->stddev = REALS(STD);
	opts->scale = tcvl_scale_of(recipe);
	opts->zero_point = NUMBER(ZERO_POINT, 0);
	opts->rescale = recipe->values[OPT_RESCALE].at[0];
	opts->flags |= FLAG(ZERO_FILL, TINYCV_LETTERBOX_ZERO_FILL);
}

static u32 whole_pixels(double length)
{
	return clamp(rint(length), 1, U32_MAX);
}

/* A size beside a file that has none may pad its content, but not cut it. */
static int check_padding(const struct tcvl_step *step)
{
	const struct tinycv_recipe *recipe = step->recipe;
	struct tinycv_rect content = step->opts.content;

	if (!recipe->lines[OPT_LET] || recipe->lines[OPT_SIZE] ||
	    !tcvl_has(recipe, OPT_SIZE) ||
	    (content.width <= step->canvas.width &&
	     content.height <= step->canvas.height))
		return 0;
	return tcvl_refuse(TCVL_FAULT(TOO_SMALL, .option = "size"),
			   "would cut off the file's %ux%u", content.width,
			   content.height);
}

static int follow_formulas(struct tcvl_step *step,
			   const struct tinycv_image *input, bool *overview)
{
	const struct tcvl_formulas *formulas = step->recipe->formulas;
	struct tinycv_letterbox_opts *opts = &step->opts;
	struct tcvl_shown shown = tcvl_show(input, opts,
					    tcvl_is_whole(opts->crop) ?
						    tcvl_whole(input) :
						    opts->crop);
	s32 results[TCVL_RESULTS] = { [TCVL_OVERVIEW] = true };
	u32 line;
	int err = tcvl_evaluate(formulas, whole_pixels(shown.width),
				whole_pixels(shown.height), results, &line);

	if (err)
		return tcvl_at_line(step->recipe, line, err);

	*overview = results[TCVL_OVERVIEW];
	if (!step->canvas.width) {
		step->canvas.width = results[TCVL_SIZE_WIDTH] ?:
					     results[TCVL_CONTENT_WIDTH];
		step->canvas.height = results[TCVL_SIZE_HEIGHT] ?:
					      results[TCVL_CONTENT_HEIGHT];
	}
	if (!tcvl_defines(formulas, TCVL_CONTENT_WIDTH))
		return 0;

	opts->flags |= TINYCV_LETTERBOX_OVERHANG;
	opts->content = (struct tinycv_rect){ results[TCVL_CONTENT_X],
					      results[TCVL_CONTENT_Y],
					      results[TCVL_CONTENT_WIDTH],
					      results[TCVL_CONTENT_HEIGHT] };
	if (!tcvl_defines(formulas, TCVL_CONTENT_X))
		tcvl_align(&opts->content, &step->canvas, opts->flags);
	return check_padding(step);
}

static int size_step(struct tcvl_step *step, const struct tinycv_image *input,
		     bool *overview)
{
	const struct tinycv_recipe *recipe = step->recipe;
	struct drm_tinycv_refusal why;
	int err = recipe->formulas ? follow_formulas(step, input, overview) : 0;

	if (err)
		return err;
	if (tcv_check_limit(&why, "dst.width", step->canvas.width,
			    TCV_MAX_SIZE) ||
	    tcv_check_limit(&why, "dst.height", step->canvas.height,
			    TCV_MAX_SIZE))
		return tcvl_explain(tcv_errno(&why), &why);
	if (!tcvl_has(recipe, OPT_MULTIPLE))
		return 0;
	return tinycv_letterbox_shrink(input, &step->canvas, &step->opts,
				       NUMBER(MULTIPLE, 0));
}

/* What passes from step to step has no more channels than it needs. */
static u32 passing_format(u32 frame, u32 tensor)
{
	if (tcv_format(frame)->kind == TCV_KIND_GRAY)
		return TINYCV_FORMAT_GRAY;
	return tcv_format(frame)->alpha && tcv_format(tensor)->alpha ?
		       TINYCV_FORMAT_RGBA :
		       TINYCV_FORMAT_RGB;
}

int tcvl_plan_steps(struct tcvl_plan *plan, const struct tinycv_recipe *recipe,
		    const struct tinycv_image *frame, u32 format)
{
	bool overview = true, coloured = false;

	plan->frame = frame;
	plan->lens = tcvl_lens_of(recipe);
	plan->count = tcvl_earlier_steps(recipe) + 1;
	if (plan->count > 1 && frame->type != TINYCV_TYPE_U8) {
		tcvl_say_fault(TCVL_FAULT(UNSUPPORTED, .member = "src.type"),
			       "has 16 bits, but several steps take 8");
		return -EOPNOTSUPP;
	}

	for (u32 i = 0; i < plan->count; i++) {
		struct tcvl_step *step = &plan->steps[i];
		int err;

		step->recipe = i + 1 < plan->count ? recipe->steps[i] : recipe;
		take_step_options(step, tcvl_has(recipe, OPT_INDICES));
		if (!i)
			take_frame_options(&step->opts, recipe);
		if (!i && tcvl_has(recipe, OPT_CAMERA))
			step->opts.lens = &plan->lens;
		if (step->recipe == recipe)
			take_tensor_options(&step->opts, recipe);

		err = size_step(step, tcvl_step_input(plan, i), &overview);
		if (err)
			return tcvl_blame(step->recipe, err);

		coloured |= step->recipe->values[OPT_FILL].count > 1;
		step->canvas.batch = frame->batch;
		step->canvas.format = passing_format(frame->format, format);
		if (coloured && step->canvas.format == TINYCV_FORMAT_GRAY)
			step->canvas.format = TINYCV_FORMAT_RGB;
	}

	plan->info = (struct tinycv_tensor_info){
		.overview = overview ? NUMBER(OVERVIEW, 0) : 0,
	};
	return 0;
}
