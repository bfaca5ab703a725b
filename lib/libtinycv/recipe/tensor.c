// SPDX-License-Identifier: MIT
/* The tensor of a letterbox's recipe: its tiles, its patches and its shape. */
#include <math.h>
#include <stdio.h>

#include "../ops/lens.h"
#include "../ops/letterbox.h"
#include "../ops/warp.h"
#include "calls.h"
#include "plan.h"

#define PLACING_FLAGS                                        \
	(TINYCV_LETTERBOX_STRETCH | TINYCV_LETTERBOX_COVER | \
	 TINYCV_LETTERBOX_NO_ENLARGE)

/* An overview, and the earlier steps, are operations of the same job. */
#define MAX_TILES (TCV_MAX_OPS - TCVL_MAX_STEPS)

static int refuse_count(const char *option, u64 count, const char *things,
			u32 most)
{
	char value[24], limit[12];

	snprintf(value, sizeof(value), "%llu", (unsigned long long)count);
	snprintf(limit, sizeof(limit), "%u", most);
	tcvl_say_fault(TCVL_FAULT(TOO_LARGE, .option = option, .value = value,
				  .limit = limit),
		       "gives $ %s; the most is %u", things, most);
	return -E2BIG;
}

static int check_division(const char *option, u32 width, u32 height,
			  u32 part_width, u32 part_height)
{
	if (!(width % part_width) && !(height % part_height))
		return 0;
	return tcvl_refuse(TCVL_FAULT(MISMATCH, .option = option),
			   "needs sides that are multiples of %ux%u, not %ux%u",
			   part_width, part_height, width, height);
}

static void add_dimension(struct tinycv_tensor_info *info, u32 length)
{
	info->shape[info->rank++] = length;
}

static struct tinycv_placement place_on_canvas(const struct tcvl_plan *plan)
{
	const struct tcvl_step *last = tcvl_last(plan);

	return tcvl_place(tcvl_step_input(plan, plan->count - 1), &last->canvas,
			  &last->opts, last->opts.crop);
}

static int cut_tiles(struct tcvl_plan *plan, struct tinycv_image *dst)
{
	const struct tinycv_recipe *recipe = tcvl_last(plan)->recipe;
	const struct tinycv_image *canvas = &tcvl_last(plan)->canvas;
	struct tinycv_tensor_info *info = &plan->info;

	plan->width = NUMBER(TILE, 0) ?: canvas->width;
	plan->height = NUMBER(TILE, 1) ?: canvas->height;
	info->tiles_x = canvas->width / plan->width;
	info->tiles_y = canvas->height / plan->height;
	if (!tcvl_has(recipe, OPT_TILE))
		return 0;

	if (check_division("tile", canvas->width, canvas->height, plan->width,
			   plan->height))
		return -EINVAL;
	if (info->tiles_x * info->tiles_y > MAX_TILES)
		return refuse_count("tile", (u64)info->tiles_x * info->tiles_y,
				    "tiles", MAX_TILES);
	if (dst->batch > 1)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .option = "tile"),
				   "takes one frame at a time, not a batch");

	plan->content = place_on_canvas(plan).content;
	dst->batch = tcvl_images(info);
	add_dimension(info, dst->batch);
	return 0;
}

/* Each pixel of @dst is a patch, and each row a row of merged blocks. */
static int cut_patches(struct tcvl_plan *plan, struct tinycv_image *dst)
{
	const struct tinycv_recipe *recipe = tcvl_last(plan)->recipe;
	struct tinycv_packing *packing = &plan->packing;
	struct tinycv_tensor_info *info = &plan->info;
	u32 room = NUMBER(PATCH_COUNT, 0), count;
	u64 length;

	packing->patch_width = NUMBER(PATCH, 0);
	packing->patch_height = NUMBER(PATCH, 1);
	packing->merge = NUMBER(MERGE, 0) ?: 1;
	packing->repeat = NUMBER(REPEAT, 0) ?: 1;
	length = (u64)packing->patch_width * packing->patch_height *
		 packing->repeat * dst->channels;
	if (length > TCV_MAX_CHANNELS)
		return refuse_count("patch", length, "elements to a patch",
				    TCV_MAX_CHANNELS);
	if (check_division("patch", plan->width, plan->height,
			   packing->patch_width * packing->merge,
			   packing->patch_height * packing->merge))
		return -EINVAL;

	info->patches_x = plan->width / packing->patch_width;
	info->patches_y = plan->height / packing->patch_height;
	count = info->patches_x * info->patches_y;
	if (room && count > room)
		return refuse_count("patch-count", count, "patches", room);

	dst->width = room ?: info->patches_x * packing->merge;
	dst->height = room ? 1 : info->patches_y / packing->merge;
	dst->channels = length;
	add_dimension(info, room ?: count);
	add_dimension(info, length);
	return 0;
}

static int keep_pixels(struct tcvl_plan *plan, struct tinycv_image *dst)
{
	const struct tinycv_recipe *recipe = tcvl_last(plan)->recipe;
	u32 padded = NUMBER(PAD_CHANNELS, 0) ?: dst->channels;
	struct tinycv_tensor_info *info = &plan->info;

	if (padded < dst->channels)
		return tcvl_refuse(TCVL_FAULT(TOO_SMALL,
					      .option = "pad-channels"),
				   "is %u, but the output has %u channels",
				   padded, dst->channels);

	dst->width = plan->width;
	dst->height = plan->height;
	dst->channels = padded;
	if (tcvl_has(recipe, OPT_PLANAR))
		add_dimension(info, dst->channels);
	add_dimension(info, dst->height);
	add_dimension(info, dst->width);
	if (!tcvl_has(recipe, OPT_PLANAR))
		add_dimension(info, dst->channels);
	return 0;
}

/* Checked here, before the caller allocates the tensor. */
static int check_bytes(const struct tinycv_tensor_info *info, u32 type)
{
	u64 bytes = tcv_type_size(type);

	for (u32 i = 0; i < info->rank; i++)
		bytes *= info->shape[i];
	if (bytes <= TCVL_MAX_BUFFER)
		return 0;

	tcvl_say_fault(TCVL_FAULT(TOO_LARGE),
		       "the tensor has %llu bytes; the most is %llu",
		       (unsigned long long)bytes,
		       (unsigned long long)TCVL_MAX_BUFFER);
	return -E2BIG;
}

int tcvl_shape_tensor(struct tcvl_plan *plan, struct tinycv_image *dst)
{
	struct tcvl_step *last = &plan->steps[plan->count - 1];
	const struct tinycv_recipe *recipe = last->recipe;
	int err = cut_tiles(plan, dst);

	plan->packing = (struct tinycv_packing){ .format = dst->format };
	if (!err)
		err = tcvl_has(recipe, OPT_PATCH) ? cut_patches(plan, dst) :
						    keep_pixels(plan, dst);
	if (tcvl_has(recipe, OPT_PATCH) || tcvl_has(recipe, OPT_PAD_CHANNELS)) {
		last->opts.packing = &plan->packing;
		dst->format = TINYCV_FORMAT_NONE;
	}
	return err ?: check_bytes(&plan->info, dst->type);
}

static int geometry_of(const struct tinycv_image *input,
		       const struct tinycv_image *canvas,
		       struct tinycv_letterbox_opts opts,
		       struct tinycv_geometry *geometry)
{
	opts.packing = NULL;
	opts.lens = NULL;
	return tinycv_letterbox_geometry(input, canvas, &opts, geometry);
}

struct tinycv_letterbox_opts tcvl_image_opts(const struct tcvl_plan *plan,
					     u32 index)
{
	const struct tinycv_tensor_info *info = &plan->info;
	const struct tcvl_step *last = tcvl_last(plan);
	struct tinycv_letterbox_opts opts = last->opts;

	if (index == TINYCV_ALL_TILES || !tcvl_has(last->recipe, OPT_TILE))
		return opts;

	opts.flags = (opts.flags & ~PLACING_FLAGS) | TINYCV_LETTERBOX_OVERHANG;
	opts.short_side = 0;
	opts.content = (struct tinycv_rect){ 0, 0, plan->width, plan->height };

	/* An overview that comes first wraps round to beyond the tiles. */
	index -= info->overview == TINYCV_OVERVIEW_FIRST;
	if (index >= info->tiles_x * info->tiles_y)
		return opts;

	opts.content = plan->content;
	opts.content.x -= index % info->tiles_x * plan->width;
	opts.content.y -= index / info->tiles_x * plan->height;
	return opts;
}

/* Makes @later, which leads back to a step's canvas, lead to that step's input. */
static void compose(struct tinycv_geometry *later,
		    const struct tinycv_geometry *step)
{
	const double *a = step->to_source, *b = later->to_source;
	const double product[] = {
		a[0] * b[0] + a[1] * b[3],
		a[0] * b[1] + a[1] * b[4],
		a[0] * b[2] + a[1] * b[5] + a[2],
		a[3] * b[0] + a[4] * b[3],
		a[3] * b[1] + a[4] * b[4],
		a[3] * b[2] + a[4] * b[5] + a[5],
	};

	memcpy(later->to_source, product, sizeof(product));
	tinycv_map_boxes(step, &later->bounds, 1);
	later->placement.crop = step->placement.crop;
}

int tcvl_plan_view(const struct tcvl_plan *plan, u32 index,
		   struct tinycv_view *view)
{
	struct tinycv_geometry *geometry = &view->geometry;
	struct tinycv_image image = tcvl_last(plan)->canvas;
	u32 at = plan->count - 1;
	int err;

	if (index != TINYCV_ALL_TILES) {
		image.width = plan->width;
		image.height = plan->height;
	}
	*view = tcvl_plain_view(plan->frame, &image);
	view->lens = plan->lens;
	err = geometry_of(tcvl_step_input(plan, at), &image,
			  tcvl_image_opts(plan, index), geometry);

	while (!err && at--) {
		const struct tcvl_step *step = &plan->steps[at];
		struct tinycv_geometry before;

		err = tcvl_blame(step->recipe,
				 geometry_of(tcvl_step_input(plan, at),
					     &step->canvas, step->opts,
					     &before));
		if (!err)
			compose(geometry, &before);
	}
	return err;
}

int tcvl_plan_geometry(const struct tcvl_plan *plan, u32 index,
		       struct tinycv_geometry *geometry)
{
	struct tinycv_view view;
	int err = tcvl_plan_view(plan, index, &view);

	if (!err)
		*geometry = tcvl_geometry_of(&view);
	return err;
}

static int plan_for(const struct tinycv_recipe *recipe,
		    const struct tinycv_image *src, struct tinycv_image *frame,
		    struct tcvl_plan *plan)
{
	struct tinycv_image dst;
	int err = tcvl_output(recipe, src, frame, &dst, plan);

	if (!err && recipe->op != TINYCV_OP_LETTERBOX)
		return tcvl_fail(-EINVAL, "this needs a letterbox's recipe");
	return err;
}

static void clip(u32 *start, u32 *length, u32 room)
{
	s64 first = clamp_t(s64, (s32)*start, 0, room);
	s64 end = clamp_t(s64, (s64)(s32)*start + *length, 0, room);

	*start = first;
	*length = end - first;
}

int tinycv_recipe_tensor(const struct tinycv_recipe *recipe,
			 const struct tinycv_image *src,
			 struct tinycv_tensor_info *info)
{
	struct tinycv_geometry geometry;
	struct tinycv_image frame;
	struct tcvl_plan plan;
	int err = tcvl_need(info, "info") ?:
					    plan_for(recipe, src, &frame, &plan);

	if (!err)
		err = tcvl_blame(recipe,
				 tcvl_plan_geometry(&plan, TINYCV_ALL_TILES,
						    &geometry));
	if (err)
		return err;

	*info = plan.info;
	info->width = tcvl_last(&plan)->canvas.width;
	info->height = tcvl_last(&plan)->canvas.height;
	info->valid = geometry.placement.content;
	clip(&info->valid.x, &info->valid.width, info->width);
	clip(&info->valid.y, &info->valid.height, info->height);
	return 0;
}

static int check_index(u32 index, u32 images)
{
	struct drm_tinycv_refusal why;

	if (index == TINYCV_ALL_TILES)
		return 0;
	return tcvl_explain(tcv_check_range(&why, "index", index, 0,
					    images - 1),
			    &why);
}

static int warp_view(const struct tinycv_recipe *recipe,
		     const struct tinycv_image *frame,
		     const struct tinycv_image *dst, struct tinycv_view *view)
{
	const struct tinycv_warp_opts opts = tcvl_warp_opts(recipe);

	if (recipe->op == TINYCV_OP_WARP)
		return tcvl_warp_view(frame, dst, &opts, view);
	if (recipe->op != TINYCV_OP_UNDISTORT)
		return tcvl_fail(-EINVAL, "%s has no view",
				 tinycv_op_name(recipe->op));

	*view = tcvl_plain_view(frame, dst);
	view->lens = tcvl_lens_of(recipe);
	return 0;
}

int tinycv_recipe_view(const struct tinycv_recipe *recipe,
		       const struct tinycv_image *src, uint32_t index,
		       struct tinycv_view *view)
{
	struct tinycv_image frame, dst;
	struct tcvl_plan plan;
	int err = tcvl_need(view, "view") ?:
			  tcvl_output(recipe, src, &frame, &dst, &plan);

	if (err)
		return err;

	if (recipe->op == TINYCV_OP_LETTERBOX)
		err = check_index(index, tcvl_images(&plan.info)) ?:
			      tcvl_plan_view(&plan, index, view);
	else
		err = check_index(index, 1) ?:
			      warp_view(recipe, &frame, &dst, view);
	if (!err && tcvl_has_lens(view))
		err = tcvl_check_lens_for(&view->lens, frame.width,
					  frame.height);
	return tcvl_blame(recipe, err);
}

int tinycv_recipe_geometry(const struct tinycv_recipe *recipe,
			   const struct tinycv_image *src, uint32_t index,
			   struct tinycv_geometry *geometry)
{
	struct tinycv_image frame;
	struct tcvl_plan plan;
	int err = tcvl_need(geometry, "geometry") ?:
			  plan_for(recipe, src, &frame, &plan);

	if (!err)
		err = check_index(index, tcvl_images(&plan.info));
	return err   ?:
		       tcvl_blame(recipe,
				  tcvl_plan_geometry(&plan, index, geometry));
}

int tinycv_recipe_tiles(const struct tinycv_recipe *recipe,
			const struct tinycv_image *src,
			struct tinycv_geometry *geometries, uint32_t count)
{
	struct drm_tinycv_refusal why;
	struct tinycv_image frame;
	struct tcvl_plan plan;
	int err = plan_for(recipe, src, &frame, &plan);

	if (!err && count)
		err = tcvl_need(geometries, "geometries");
	if (err)
		return err;
	if (tcv_check_range(&why, "count", count, 0, tcvl_images(&plan.info)))
		return tcvl_explain(tcv_errno(&why), &why);

	for (u32 i = 0; i < count && !err; i++)
		err = tcvl_plan_geometry(&plan, i, &geometries[i]);
	return tcvl_blame(recipe, err);
}
