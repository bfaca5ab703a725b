// SPDX-License-Identifier: MIT
/* Many crops of one frame, each to its own image of a tensor. */
#include "geometry.h"
#include "pixels/convert.h"
#include "warp.h"

/*
 * Each crop is checked with its own image alone. Checking one pixel sent to
 * all @count images shows that those lie apart, and finds the faults that the
 * crops would share.
 */
static int check_tensor(struct tcvl_letterbox *box, size_t count)
{
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};
	struct tcv_task task;
	struct drm_tinycv_op *op = &task.op;
	int err = tcv_check_limit(&why, "count", count, TCV_MAX_OPS);

	tcvl_aim(box, (struct tinycv_rect){ 0, 0, 1, 1 });
	task = box->task;
	if (!err)
		err = tcv_check_equal(&why, "src.batch", op->src.batch, 1);
	if (!err)
		err = tcv_check_range(&why, "dst.batch", op->dst.batch, count,
				      TCV_MAX_BATCH);
	if (err)
		return tcvl_explain(err, &why);
	if (!tcvl_is_whole(box->opts.crop))
		return tcvl_fail(-EINVAL,
				 "opts.crop has to be zero with crops");

	op->src.batch = count;
	op->dst.batch = count;
	op->src.batch_stride = 0;
	return tcvl_task_check(&task, &cost);
}

/* On success the task is bound, and writes the first image. */
static int begin(struct tcvl_letterbox *box, struct tinycv_batch *batch,
		 size_t count)
{
	int err = tcvl_task_bind(&box->task, &batch->job, box->src, box->dst);

	if (err)
		return err;

	err = check_tensor(box, count);
	if (err)
		tcvl_task_release(&box->task);
	box->task.op.dst.batch = 1;
	return err;
}

static void next_image(struct tcvl_letterbox *box)
{
	struct drm_tinycv_image *image = &box->task.op.dst;

	for (u32 plane = 0; plane < tcv_planes(image); plane++)
		image->planes[plane].offset += image->batch_stride;
}

int tinycv_batch_letterbox_crops(struct tinycv_batch *batch,
				 const struct tinycv_image *src,
				 const struct tinycv_image *dst,
				 const struct tinycv_letterbox_opts *opts,
				 const struct tinycv_rect *crops, size_t count,
				 struct tinycv_placement *placements)
{
	struct tcvl_letterbox box;
	struct tcvl_job before;
	struct tcv_task bound;
	int err = tcvl_batch_check_open(batch);

	if (err || !count)
		return err;

	err = tcvl_need(crops, "crops");
	if (!err)
		err = tcvl_describe_letterbox(&box, src, dst, opts);
	if (!err)
		err = tcvl_check_placements(&box, placements);
	if (!err)
		err = begin(&box, batch, count);
	if (err)
		return err;

	before = batch->job;
	bound = box.task;
	for (size_t i = 0; i < count && !err; i++, next_image(&box)) {
		struct tinycv_placement at = tcvl_aim(&box, crops[i]);

		err = tcvl_batch_push(batch, &box.task);
		if (err) {
			tcvl_batch_rewind(batch, before.count, before.cost);
			tcvl_say_instead("opts.crop", "crops[]");
			tcvl_say_where("crop", i);
		} else if (placements) {
			placements[i] = at;
		}
	}
	tcvl_batch_note_call(batch, &bound, src, dst);
	tcvl_task_release(&box.task);
	return err;
}

/* The fill of a letterbox, as the constant of a warp. */
static void set_value(struct drm_tinycv_op *op, const u8 *fill)
{
	u32 channels = tcv_channels(&op->dst);

	if (channels == 1) {
		op->warp.value[0] = tcv_gray_of(fill);
		return;
	}
	for (u32 c = 0; c < channels; c++)
		op->warp.value[tcv_is_blue_first(&op->dst) ?
				       tcv_reversed_channel(c, channels) :
				       c] = c < 3 ? fill[c] : UINT8_MAX;
}

static int push_warp(struct tinycv_batch *batch,
		     const struct tcvl_letterbox *box, struct tinycv_crop *crop)
{
	struct tcv_task task = box->task;
	struct drm_tinycv_op *op = &task.op;
	int err;

	op->kind = DRM_TINYCV_OP_WARP;
	memset(op->params, 0, sizeof(op->params));
	set_value(op, box->task.op.letterbox.fill);
	err = tcvl_set_map(&op->warp, crop->transform, crop->flags, "crops[]") ?:
		      tcvl_batch_push(batch, &task);
	if (err)
		tcvl_say_instead("opts.transform", "crops[].transform");
	else
		crop->geometry = tcvl_warped_geometry(box, &op->warp);
	return err;
}

static int push_rect(struct tinycv_batch *batch, struct tcvl_letterbox *box,
		     struct tinycv_crop *crop)
{
	struct tinycv_placement at;
	int err = tcvl_check_flags("crops[].flags", crop->flags, 0);

	if (err)
		return err;
	if (tcvl_is_empty(crop->rect))
		return tcvl_fail(-ENODATA, "crops[].rect is empty");

	at = tcvl_aim(box, crop->rect);
	err = tcvl_batch_push(batch, &box->task);
	if (err)
		tcvl_say_instead("opts.crop", "crops[].rect");
	else
		crop->geometry = tcvl_placed_geometry(box, at);
	return err;
}

/* Makes @err, unless it is 0, the status of each crop. Returns it. */
static int fail_each(struct tinycv_crop *crops, size_t count, int err)
{
	for (size_t i = 0; err && crops && i < count; i++)
		crops[i].status = err;
	return err;
}

int tinycv_batch_letterbox_each(struct tinycv_batch *batch,
				const struct tinycv_image *src,
				const struct tinycv_image *dst,
				const struct tinycv_letterbox_opts *opts,
				struct tinycv_crop *crops, size_t count)
{
	struct tcvl_letterbox box;
	struct tcv_task bound;
	int err = tcvl_batch_check_open(batch);

	if (!err && !count)
		return 0;

	if (!err)
		err = tcvl_need(crops, "crops");
	if (!err)
		err = tcvl_describe_letterbox(&box, src, dst, opts);
	if (!err)
		err = begin(&box, batch, count);
	if (err)
		return fail_each(crops, count, err);

	bound = box.task;
	for (size_t i = 0; i < count; i++, next_image(&box)) {
		struct tinycv_crop *crop = &crops[i];

		crop->status = crop->transform ? push_warp(batch, &box, crop) :
						 push_rect(batch, &box, crop);
		if (crop->status)
			tcvl_say_where("crop", i);
	}
	tcvl_batch_note_call(batch, &bound, src, dst);
	tcvl_task_release(&box.task);
	return 0;
}

static int create_for_call(struct tinycv *ctx, struct tinycv_batch **batch)
{
	int err = tinycv_batch_create(ctx, batch);

	if (!err)
		(*batch)->job.one_call = true;
	return err;
}

int tinycv_letterbox_crops(struct tinycv *ctx, const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_letterbox_opts *opts,
			   const struct tinycv_rect *crops, size_t count,
			   struct tinycv_placement *placements)
{
	struct tinycv_batch *batch;
	int err = create_for_call(ctx, &batch);

	if (!err)
		err = tinycv_batch_letterbox_crops(batch, src, dst, opts, crops,
						   count, placements);
	if (!err)
		err = tinycv_batch_run(batch);
	tinycv_batch_destroy(batch);
	return err;
}

/* An engine that declines the job would replace the message of a bad crop. */
static int run_keeping_message(struct tinycv_batch *batch)
{
	char message[TCVL_MESSAGE_SIZE];
	int err;

	memcpy(message, tinycv_last_error(), sizeof(message));
	err = tinycv_batch_run(batch);
	if (!err)
		tcvl_say("%s", message);
	return err;
}

int tinycv_letterbox_each(struct tinycv *ctx, const struct tinycv_image *src,
			  const struct tinycv_image *dst,
			  const struct tinycv_letterbox_opts *opts,
			  struct tinycv_crop *crops, size_t count)
{
	struct tinycv_batch *batch;
	int err = create_for_call(ctx, &batch);

	if (!err)
		err = tinycv_batch_letterbox_each(batch, src, dst, opts, crops,
						  count);
	if (!err)
		err = run_keeping_message(batch);
	tinycv_batch_destroy(batch);
	return fail_each(crops, count, err);
}
