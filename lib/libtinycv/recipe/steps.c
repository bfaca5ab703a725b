// SPDX-License-Identifier: MIT
/* A plan of several steps or tiles, as the operations of one job. */
#include "../ops/batch.h"
#include "../ops/layout.h"
#include "calls.h"
#include "plan.h"

/* Replaces @input with the canvas of step @index, whose buffer is the caller's. */
static int add_step(struct tinycv_batch *batch, const struct tcvl_plan *plan,
		    u32 index, struct tinycv_image *input)
{
	const struct tcvl_step *step = &plan->steps[index];
	struct tinycv_image canvas = step->canvas;
	int err = tcvl_batch_allocate(batch, &canvas) ?:
			  tinycv_batch_letterbox(batch, input, &canvas,
						 &step->opts, NULL);

	if (index)
		tinycv_buffer_destroy(input->planes[0].buffer);
	*input = canvas;
	return tcvl_blame(step->recipe, err);
}

/* States the offsets and strides that @dst leaves to defaults. */
static struct tinycv_image spelt_out(const struct tinycv_image *dst)
{
	struct drm_tinycv_image laid = {};
	struct tinycv_image image = *dst;

	tcvl_lay_out(&laid, dst);
	image.batch_stride = laid.batch_stride;
	for (u32 i = 0; i < tcv_planes(&laid); i++) {
		image.planes[i].offset = laid.planes[i].offset;
		image.planes[i].stride = laid.planes[i].stride;
	}
	return image;
}

/* With a patch count, @image is one row, which has room for more than there are. */
static int add_image(struct tinycv_batch *batch, const struct tcvl_plan *plan,
		     u32 index, const struct tinycv_image *input,
		     const struct tinycv_image *image)
{
	const struct tinycv_tensor_info *info = &plan->info;
	struct tinycv_border_opts rest = { .sz = sizeof(rest) };
	struct tinycv_letterbox_opts opts = tcvl_image_opts(plan, index);
	struct tinycv_image patches = *image;
	int err;

	if (tcvl_has(tcvl_last(plan)->recipe, OPT_PATCH_COUNT)) {
		rest.size.right =
			image->width - info->patches_x * info->patches_y;
		patches.width = info->patches_x * plan->packing.merge;
		patches.height = info->patches_y / plan->packing.merge;
		patches.planes[0].stride = 0;
	}

	err = tinycv_batch_letterbox(batch, input, &patches, &opts, NULL);
	if (!err && rest.size.right)
		err = tinycv_batch_border(batch, NULL, image, &rest);
	return err;
}

static int add_images(struct tinycv_batch *batch, const struct tcvl_plan *plan,
		      const struct tinycv_image *input,
		      const struct tinycv_image *dst)
{
	struct tinycv_image image = spelt_out(dst);
	u32 count = tcvl_images(&plan->info);
	uint64_t size;
	int err = tinycv_image_size(dst, &size);

	if (count > 1)
		image.batch = 1;
	for (u32 index = 0; index < count && !err; index++) {
		err = add_image(batch, plan, index, input, &image);
		for (u32 i = 0; i < tcv_format(image.format)->planes; i++)
			image.planes[i].offset += image.batch_stride;
	}
	return err;
}

/* Each tile is checked alone, which would let two share memory. */
static int check_apart(const struct tinycv_image *dst)
{
	struct tinycv_image one = *dst;
	struct drm_tinycv_refusal why;
	uint64_t size;
	int err;

	if (dst->batch < 2 || !dst->batch_stride)
		return 0;

	one.batch = 1;
	err = tinycv_image_size(&one, &size);
	return err   ?:
		       tcvl_explain(tcv_check_range(&why, "dst.batch_stride",
						    dst->batch_stride,
						    size - dst->planes[0]
								    .offset,
						    TCV_MAX_BATCH_STRIDE),
				    &why);
}

int tcvl_add_plan(struct tinycv_batch *batch, const struct tcvl_plan *plan,
		  const struct tinycv_image *src,
		  const struct tinycv_image *dst)
{
	const u32 tasks = batch->job.count, calls = batch->call_count;
	const struct tcv_cost cost = batch->job.cost;
	struct tinycv_image input = *src;
	u32 done = 0;
	int err = check_apart(dst);

	for (; !err && done + 1 < plan->count; done++)
		err = add_step(batch, plan, done, &input);
	if (!err)
		err = add_images(batch, plan, &input, dst);
	if (done)
		tinycv_buffer_destroy(input.planes[0].buffer);

	if (!err) {
		tcvl_batch_join_calls(batch, calls, calls + done, dst);
		return 0;
	}
	tcvl_batch_rewind(batch, tasks, cost);
	batch->call_count = calls;
	return err;
}
