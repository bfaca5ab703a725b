// SPDX-License-Identifier: MIT
/* Many crops of one frame, each to its own image of a tensor. */
#include <stdlib.h>

#include "warped.h"

static int check_count(size_t count)
{
	struct drm_tinycv_refusal why;

	return tcvl_explain(tcv_check_limit(&why, "count", count, TCV_MAX_OPS),
			    &why);
}

/* Boxes that were mapped back lie in the frame, and not in the undistorted picture. */
static int check_opts(const struct tinycv_letterbox_opts *opts)
{
	if (tcvl_is_whole(opts->crop) && !opts->lens)
		return 0;
	return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = opts->lens ?
								  "opts.lens" :
								  "opts.crop"),
			   "has to be zero with crops");
}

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
	int err;

	tcvl_aim(box, (struct tinycv_rect){ 0, 0, 1, 1 });
	task = box->task;
	err = tcv_check_equal(&why, "src.batch", op->src.batch, 1);
	if (!err)
		err = tcv_check_range(&why, "dst.batch", op->dst.batch, count,
				      TCV_MAX_BATCH);
	if (err)
		return tcvl_explain(err, &why);

	op->src.batch = count;
	op->dst.batch = count;
	op->src.batch_stride = 0;
	return check_opts(&box->opts) ?: tcvl_task_check(&task, &cost);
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

static void advance(struct tcvl_letterbox *box, size_t images)
{
	struct drm_tinycv_image *image = &box->task.op.dst;

	for (u32 plane = 0; plane < tcv_planes(image); plane++)
		image->planes[plane].offset += images * image->batch_stride;
}

static int refuse_empty(const char *member)
{
	return tcvl_refuse(TCVL_FAULT(INVALID, .member = member), "is empty");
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

	err = tcvl_need(crops, "crops") ?: check_count(count);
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
	for (size_t i = 0; i < count && !err; i++, advance(&box, 1)) {
		struct tinycv_placement at = tcvl_aim(&box, crops[i]);

		err = tcvl_is_empty(crops[i]) ?
			      refuse_empty("crops[]") :
			      tcvl_batch_push(batch, &box.task, src, dst);
		if (err) {
			tcvl_batch_rewind(batch, before.count, before.cost);
			tcvl_rename_member("opts.crop", "crops[]");
			tcvl_say_where("crop", i);
		} else if (placements) {
			placements[i] = at;
		}
	}
	tcvl_batch_note_call(batch, &bound, src, dst);
	tcvl_task_release(&box.task);
	return err;
}

static int push_warp(struct tinycv_batch *batch,
		     const struct tcvl_letterbox *box, struct tinycv_crop *crop)
{
	struct tinycv_view view;
	struct tcv_task task;
	int err = tcvl_warp_crop(&task, box, crop, &view);

	if (err)
		return err;

	err = tcvl_batch_push(batch, &task, box->src, box->dst);
	if (err)
		tcvl_rename_member("opts.transform", "crops[].transform");
	else
		crop->geometry = tcvl_geometry_of(&view);
	return err;
}

static int check_rect(const struct tinycv_crop *crop)
{
	int err = tcvl_check_flags("crops[].flags", crop->flags, 0);

	if (err || !tcvl_is_empty(crop->rect))
		return err;
	refuse_empty("crops[].rect");
	return -ENODATA;
}

static int push_rect(struct tinycv_batch *batch, struct tcvl_letterbox *box,
		     struct tinycv_crop *crop)
{
	struct tinycv_placement at;
	int err = check_rect(crop);

	if (err)
		return err;

	at = tcvl_aim(box, crop->rect);
	err = tcvl_batch_push(batch, &box->task, box->src, box->dst);
	if (err)
		tcvl_rename_member("opts.crop", "crops[].rect");
	else
		crop->geometry = tcvl_placed_geometry(box, at);
	return err;
}

int tinycv_letterbox_view(const struct tinycv_image *src,
			  const struct tinycv_image *dst,
			  const struct tinycv_letterbox_opts *opts,
			  const struct tinycv_crop *crop,
			  struct tinycv_view *view)
{
	struct tcvl_letterbox box;
	struct tcv_task task;
	int err = tcvl_need(view, "view") ?:
			  tcvl_describe_placing(&box, src, dst, opts);

	if (!err && crop)
		err = check_opts(&box.opts);
	if (err)
		return err;

	if (!crop)
		return tcvl_find_view(&box, box.opts.crop, view);
	if (crop->transform)
		return tcvl_warp_crop(&task, &box, crop, view);
	return check_rect(crop) ?: tcvl_find_view(&box, crop->rect, view);
}

int tcvl_fail_each(struct tinycv_crop *crops, size_t count, int err)
{
	for (size_t i = 0; err && crops && i < count; i++)
		crops[i].status = err;
	return err;
}

/* Adds the crops from @first up to @end, each to the image of its index. */
static int add_each(struct tinycv_batch *batch, struct tcvl_letterbox *box,
		    struct tinycv_crop *crops, size_t first, size_t end,
		    bool strict)
{
	struct tcv_task bound;
	int err = begin(box, batch, end);

	if (err)
		return err;

	bound = box->task;
	advance(box, first);
	for (size_t i = first; i < end && !err; i++, advance(box, 1)) {
		struct tinycv_crop *crop = &crops[i];

		crop->status = crop->transform ? push_warp(batch, box, crop) :
						 push_rect(batch, box, crop);
		if (crop->status)
			tcvl_say_where("crop", i);
		err = strict ? crop->status : 0;
	}
	tcvl_batch_note_call(batch, &bound, box->src, box->dst);
	tcvl_task_release(&box->task);
	return err;
}

int tinycv_batch_letterbox_each(struct tinycv_batch *batch,
				const struct tinycv_image *src,
				const struct tinycv_image *dst,
				const struct tinycv_letterbox_opts *opts,
				struct tinycv_crop *crops, size_t count)
{
	struct tcvl_letterbox box;
	int err = tcvl_batch_check_open(batch);

	if (!err && !count)
		return 0;

	if (!err)
		err = tcvl_need(crops, "crops") ?: check_count(count);
	if (!err)
		err = tcvl_describe_letterbox(&box, src, dst, opts);
	if (!err)
		err = add_each(batch, &box, crops, 0, count, false);
	return tcvl_fail_each(crops, count, err);
}

int tinycv_letterbox_crops(struct tinycv *ctx, const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_letterbox_opts *opts,
			   const struct tinycv_rect *crops, size_t count,
			   struct tinycv_placement *placements)
{
	struct tinycv_batch *batch;
	int err = tcvl_batch_for_call(ctx, &batch);

	if (!err)
		err = tinycv_batch_letterbox_crops(batch, src, dst, opts, crops,
						   count, placements);
	if (!err)
		err = tinycv_batch_run(batch);
	tinycv_batch_destroy(batch);
	return err;
}

/* An engine that declines the job would replace the failure of a bad crop. */
static int run_keeping_failure(struct tinycv_batch *batch)
{
	struct tcvl_failure failure = *tcvl_last_failure();
	int err = tinycv_batch_run(batch);

	if (!err)
		*tcvl_last_failure() = failure;
	return err;
}

int tcvl_run_crops(struct tinycv *ctx, const struct tinycv_image *src,
		   const struct tinycv_image *dst,
		   const struct tinycv_letterbox_opts *opts,
		   struct tinycv_crop *crops, size_t count, bool strict)
{
	size_t jobs = DIV_ROUND_UP(count, TCV_MAX_OPS);
	struct tinycv_batch **batches;
	struct tcvl_letterbox box;
	int err = tcvl_need(ctx, "ctx");

	if (!count)
		return err;

	batches = calloc(jobs, sizeof(struct tinycv_batch *));
	if (!err)
		err = batches ? tcvl_need(crops, "crops") : tcvl_no_memory();
	for (size_t i = 0; i < jobs && !err; i++) {
		err = tcvl_batch_for_call(ctx, &batches[i]) ?:
			      tcvl_describe_letterbox(&box, src, dst, opts);
		if (!err)
			err = add_each(batches[i], &box, crops, i * TCV_MAX_OPS,
				       min(count, (i + 1) * TCV_MAX_OPS),
				       strict);
	}

	for (size_t i = 0; batches && i < jobs; i++) {
		err = err ?: run_keeping_failure(batches[i]);
		tinycv_batch_destroy(batches[i]);
	}
	free(batches);
	return tcvl_fail_each(crops, count, err);
}

int tinycv_letterbox_each(struct tinycv *ctx, const struct tinycv_image *src,
			  const struct tinycv_image *dst,
			  const struct tinycv_letterbox_opts *opts,
			  struct tinycv_crop *crops, size_t count)
{
	return tcvl_fail_each(crops, count, check_count(count)) ?:
		       tcvl_run_crops(ctx, src, dst, opts, crops, count, false);
}
