// SPDX-License-Identifier: MIT
/* Fast decoding: how small a picture may be decoded, and the recipe for that. */
#include <stdlib.h>

#include "../ops/letterbox.h"
#include "calls.h"
#include "plan.h"

#define MOST_DIVISOR 8
/* Nothing moves by more than this fraction of an output pixel. */
#define SLIPS_TO_A_PIXEL 4

/*
 * One axis of the picture.
 * @size: Of the picture, at full size.
 * @start: Of the crop.
 * @length: Of the crop.
 * @scaled: The most pixels that the crop is scaled to.
 * @flipped: The reduced pixel that overhangs the picture is the first.
 */
struct axis {
	s64 size;
	s64 start;
	s64 length;
	s64 scaled;
	bool flipped;
};

/*
 * The edge between reduced pixels that is nearest to @edge. Raises *@slip to how
 * far apart the two lie, in pixels of the full picture.
 */
static s64 reduce_edge(const struct axis *axis, s64 edge, s64 divisor,
		       s64 *slip)
{
	s64 at = edge + (axis->flipped ? -axis->size & (divisor - 1) : 0);
	s64 nearest = (2 * at + divisor) >> fls64(divisor);

	*slip = max_t(s64, *slip, llabs(nearest * divisor - at));
	return nearest;
}

/* Whether the reduced crop has enough pixels, and lies close enough. */
static bool reduce_axis(const struct axis *axis, s64 divisor, u32 coords,
			u32 *start, u32 *length)
{
	s64 slip = 0;
	s64 first = reduce_edge(axis, axis->start, divisor, &slip);
	s64 end = reduce_edge(axis, axis->start + axis->length, divisor, &slip);

	/* A crop that passes the overhanging pixel shows all of it. */
	if (axis->flipped ? axis->start < 0 :
			    axis->start + axis->length > axis->size)
		slip = max_t(s64, slip, -axis->size & (divisor - 1));

	/* The others sample at the first pixel's centre, which has moved. */
	if (coords != TINYCV_COORDS_HALF_PIXEL)
		slip += divisor / 2;

	*start = first;
	*length = end - first;
	return axis->size >= divisor && end - first >= axis->scaled &&
	       axis->length >= divisor * axis->scaled &&
	       SLIPS_TO_A_PIXEL * slip * axis->scaled <= axis->length;
}

/* Returns the divisor, and replaces the crop of @at with the reduced one. */
static u32 choose_divisor(const struct tinycv_image *picture, u32 flips,
			  struct tinycv_placement *at, bool turned, u32 coords)
{
	struct tinycv_rect *crop = &at->crop, content = at->content;
	const struct axis x = { picture->width, (s32)crop->x, crop->width,
				turned ? content.height : content.width,
				flips & TINYCV_ORIENT_FLIP_H };
	const struct axis y = { picture->height, (s32)crop->y, crop->height,
				turned ? content.width : content.height,
				flips & TINYCV_ORIENT_FLIP_V };

	for (u32 divisor = MOST_DIVISOR; divisor > 1; divisor /= 2)
		if (reduce_axis(&x, divisor, coords, &crop->x, &crop->width) &&
		    reduce_axis(&y, divisor, coords, &crop->y, &crop->height))
			return divisor;
	return 1;
}

static struct tinycv_value value_of(struct tinycv_rect rect)
{
	return (struct tinycv_value){
		4, 0, { (s32)rect.x, (s32)rect.y, rect.width, rect.height }
	};
}

/* Replaces all that the first step derives from its input with the outcome. */
static void pin_placing(struct tinycv_recipe *recipe,
			const struct tcvl_plan *plan,
			struct tinycv_rect content)
{
	static const u8 derived[] = { OPT_FIT,	    OPT_SHORT_SIDE, OPT_ALIGN,
				      OPT_MULTIPLE, OPT_NO_ENLARGE, OPT_LET };
	const struct tinycv_image *canvas = &plan->steps[0].canvas;
	struct tinycv_recipe *step = recipe->steps[0] ?: recipe;

	for (size_t i = 0; i < ARRAY_SIZE(derived); i++)
		step->values[derived[i]] = (struct tinycv_value){};
	free(step->formulas);
	step->formulas = NULL;
	step->lines[OPT_LET] = 0;

	step->values[OPT_SIZE] = (struct tinycv_value){
		2, 0, { canvas->width, canvas->height }
	};
	step->values[OPT_CONTENT] = value_of(content);
	if (step == recipe && !plan->info.overview)
		step->values[OPT_OVERVIEW] = (struct tinycv_value){};
}

static u32 reduce_resize(const struct tinycv_recipe *recipe,
			 const struct tinycv_image *picture, u32 flips,
			 struct tinycv_placement *at)
{
	at->crop = tcvl_has(recipe, OPT_CROP) ? (struct tinycv_rect)FOUR(CROP) :
						tcvl_whole(picture);
	at->content =
		(struct tinycv_rect){ 0, 0, NUMBER(SIZE, 0), NUMBER(SIZE, 1) };
	return choose_divisor(picture, flips, at, false, NUMBER(COORDS, 0));
}

static u32 reduce_letterbox(const struct tcvl_plan *plan, u32 flips,
			    struct tinycv_placement *at)
{
	const struct tcvl_step *first = &plan->steps[0];
	const struct tinycv_letterbox_opts *opts = &first->opts;
	struct tinycv_placement needed;
	u32 divisor;

	*at = tcvl_place(plan->frame, &first->canvas, opts, opts->crop);
	needed = *at;

	/* An overview is drawn from the last step's input too. */
	if (plan->count == 1 && plan->info.overview) {
		needed.content.width = max(needed.content.width, plan->width);
		needed.content.height =
			max(needed.content.height, plan->height);
	}
	divisor = choose_divisor(plan->frame, flips, &needed, opts->turns % 2,
				 opts->coords);
	at->crop = needed.crop;
	return divisor;
}

int tinycv_recipe_reduce(const struct tinycv_recipe *recipe,
			 const struct tinycv_image *picture, uint32_t flips,
			 uint32_t *divisor, struct tinycv_recipe **reduced)
{
	struct tinycv_image frame, dst;
	struct tinycv_placement at;
	struct tcvl_plan plan;
	int err = tcvl_need(divisor, "divisor");
	bool places;

	if (reduced)
		*reduced = NULL;
	if (err)
		return err;

	*divisor = 1;
	err = tcvl_check_flags("flips", flips, TINYCV_ORIENT_FLIP_H | TINYCV_ORIENT_FLIP_V) ?:
		      tcvl_output(recipe, picture, &frame, &dst, &plan);
	if (err || !tcvl_has(recipe, OPT_FAST_DECODE))
		return err;

	places = recipe->op == TINYCV_OP_LETTERBOX;
	*divisor = places ? reduce_letterbox(&plan, flips, &at) :
			    reduce_resize(recipe, &frame, flips, &at);
	if (*divisor == 1 || !reduced)
		return 0;

	err = tinycv_recipe_copy(recipe, reduced);
	if (err)
		return err;

	(*reduced)->values[OPT_FAST_DECODE] = (struct tinycv_value){};
	(*reduced)->values[OPT_CROP] = value_of(at.crop);
	if (places)
		pin_placing(*reduced, &plan, at.content);
	return 0;
}
