// SPDX-License-Identifier: MIT
#include <math.h>

#include "describe.h"
#include "placement.h"
#include "value.h"

#define CHANNELS 3

/**
 * struct letterbox - A letterbox on its way to a job
 * @src: The frame.
 * @dst: The tensor.
 * @opts: The caller's options, or the defaults.
 * @task: The task.
 * @table: Its table, unless that is the caller's.
 */
struct letterbox {
	const struct tinycv_image *src;
	const struct tinycv_image *dst;
	const struct tinycv_letterbox_opts *opts;
	struct tcv_task task;
	u8 table[TCV_MAX_TABLE];
};

static const struct tinycv_letterbox_opts defaults = { .sz = sizeof(defaults) };
static const u8 default_fill[CHANNELS] = { 114, 114, 114 };
static const double zeros[CHANNELS];
static const double halves[CHANNELS] = { 128, 128, 128 };
static const double ones[CHANNELS] = { 1, 1, 1 };

static int check_opts(const struct tinycv_letterbox_opts *opts)
{
	int err = tcvl_check_opts(opts, opts->sz, sizeof(*opts));

	if (!err)
		err = tcvl_check_reserved("opts", opts->reserved);
	if (!err)
		err = tcvl_check_flags("opts.flags", opts->flags,
				       TINYCV_LETTERBOX_STRETCH);
	if (err)
		return err;
	if (opts->flags && !tcvl_is_whole(opts->content))
		return tcvl_fail(-EINVAL, "opts.content excludes stretching");
	if (opts->table && (opts->mean || opts->stddev))
		return tcvl_fail(-EINVAL,
				 "opts.table excludes mean and stddev");

	for (int i = 0; i < CHANNELS; i++) {
		if (opts->mean && !isfinite(opts->mean[i]))
			return tcvl_fail(-EINVAL, "opts.mean[%d] is not finite",
					 i);
		if (opts->stddev &&
		    (!isfinite(opts->stddev[i]) || opts->stddev[i] == 0))
			return tcvl_fail(-EINVAL,
					 "opts.stddev[%d] is 0 or not finite",
					 i);
	}
	return 0;
}

/* A type that letterbox does not take is left for the check to name. */
static const void *choose_table(struct letterbox *box)
{
	const struct tinycv_letterbox_opts *opts = box->opts;
	u32 type = box->dst->type;
	const double *centre = type == TINYCV_TYPE_S8 ? halves : zeros;

	if (opts->table)
		return opts->table;
	if (type == TINYCV_TYPE_U8 && !opts->mean && !opts->stddev)
		return NULL;

	tcvl_fill_table(box->table, type, opts->mean ?: centre,
			opts->stddev ?: ones);
	return box->table;
}

static struct tinycv_placement aim(struct letterbox *box,
				   struct tinycv_rect crop)
{
	struct tinycv_placement at =
		tcvl_place(box->src, box->dst, box->opts, crop);

	box->task.op.letterbox.resize.crop = tcvl_rect(at.crop);
	box->task.op.letterbox.content = tcvl_rect(at.content);
	return at;
}

static int describe(struct letterbox *box, const struct tinycv_image *src,
		    const struct tinycv_image *dst,
		    const struct tinycv_letterbox_opts *opts)
{
	struct drm_tinycv_letterbox *params = &box->task.op.letterbox;
	int err;

	opts = opts ?: &defaults;
	err = tcvl_need(src, "src");
	if (!err)
		err = tcvl_need(dst, "dst");
	if (!err)
		err = check_opts(opts);
	if (err)
		return err;

	box->src = src;
	box->dst = dst;
	box->opts = opts;
	box->task = tcvl_new_task(DRM_TINYCV_OP_LETTERBOX);
	box->task.table = choose_table(box);
	params->table = (uintptr_t)box->task.table;
	params->resize.filter = opts->filter;
	params->resize.coords = opts->coords;
	memcpy(params->fill, opts->fill ?: default_fill, sizeof(params->fill));
	aim(box, opts->crop);
	return 0;
}

int tinycv_letterbox(struct tinycv *ctx, const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct tinycv_letterbox_opts *opts,
		     struct tinycv_placement *placement)
{
	struct letterbox box;
	int err = describe(&box, src, dst, opts);

	if (!err)
		err = tcvl_run_task(ctx, &box.task, src, dst);
	if (!err && placement)
		*placement = aim(&box, box.opts->crop);
	return err;
}

int tinycv_batch_letterbox(struct tinycv_batch *batch,
			   const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_letterbox_opts *opts,
			   struct tinycv_placement *placement)
{
	struct letterbox box;
	int err = describe(&box, src, dst, opts);

	if (!err)
		err = tcvl_batch_add(batch, &box.task, src, dst);
	if (!err && placement)
		*placement = aim(&box, box.opts->crop);
	return err;
}

/*
 * Each crop is checked with its own image alone. Checking one pixel sent to
 * all @count images shows that those lie apart.
 */
static int check_tensor(const struct letterbox *box, size_t count)
{
	struct tcv_task task = box->task;
	struct drm_tinycv_op *op = &task.op;
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};
	int err = tcv_check_limit(&why, "count", count, TCV_MAX_OPS);

	if (!err)
		err = tcv_check_equal(&why, "src.batch", op->src.batch, 1);
	if (!err)
		err = tcv_check_range(&why, "dst.batch", op->dst.batch, count,
				      TCV_MAX_BATCH);
	if (err)
		return tcvl_explain(err, &why);
	if (!tcvl_is_whole(box->opts->crop))
		return tcvl_fail(-EINVAL,
				 "opts.crop has to be zero with crops");

	op->src.batch = count;
	op->dst.batch = count;
	op->src.batch_stride = 0;
	op->letterbox.resize.crop = (struct drm_tinycv_rect){ 0, 0, 1, 1 };
	return tcvl_task_check(&task, &cost);
}

static int push_crops(struct tinycv_batch *batch, struct letterbox *box,
		      const struct tinycv_rect *crops, size_t count,
		      struct tinycv_placement *placements)
{
	struct drm_tinycv_image *image = &box->task.op.dst;
	struct tcvl_job before = batch->job;

	image->batch = 1;
	for (size_t i = 0; i < count; i++) {
		struct tinycv_placement at = aim(box, crops[i]);
		int err = tcvl_batch_push(batch, &box->task);

		if (err) {
			tcvl_batch_rewind(batch, before.count, before.cost);
			tcvl_say_where("crop", i);
			return err;
		}

		if (placements)
			placements[i] = at;
		for (u32 plane = 0; plane < tcv_planes(image); plane++)
			image->planes[plane].offset += image->batch_stride;
	}
	return 0;
}

int tinycv_batch_letterbox_crops(struct tinycv_batch *batch,
				 const struct tinycv_image *src,
				 const struct tinycv_image *dst,
				 const struct tinycv_letterbox_opts *opts,
				 const struct tinycv_rect *crops, size_t count,
				 struct tinycv_placement *placements)
{
	struct letterbox box;
	int err = tcvl_need(batch, "batch");

	if (err || !count)
		return err;

	err = tcvl_need(crops, "crops");
	if (!err)
		err = describe(&box, src, dst, opts);
	if (!err)
		err = tcvl_task_bind(&box.task, &batch->job, src, dst);
	if (err)
		return err;

	err = check_tensor(&box, count);
	if (!err)
		err = push_crops(batch, &box, crops, count, placements);
	tcvl_task_release(&box.task);
	return err;
}

int tinycv_letterbox_crops(struct tinycv *ctx, const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_letterbox_opts *opts,
			   const struct tinycv_rect *crops, size_t count,
			   struct tinycv_placement *placements)
{
	struct tinycv_batch *batch;
	int err = tinycv_batch_create(ctx, &batch);

	if (err)
		return err;

	batch->job.one_call = true;
	err = tinycv_batch_letterbox_crops(batch, src, dst, opts, crops, count,
					   placements);
	if (!err)
		err = tinycv_batch_run(batch);
	tinycv_batch_destroy(batch);
	return err;
}
