// SPDX-License-Identifier: MIT
/* The calls for one letterbox. */
#include "warped.h"

static int send(struct tcvl_target target, const struct tinycv_image *src,
		const struct tinycv_image *dst,
		const struct tinycv_letterbox_opts *opts,
		struct tinycv_placement *placement)
{
	struct tcvl_letterbox box;
	struct tinycv_placement at;
	int err = tcvl_describe_letterbox(&box, src, dst, opts) ?:
			  tcvl_check_placements(&box, placement);

	if (err)
		return err;
	if (box.opts.lens)
		return tcvl_send_through_lens(target, &box);

	at = tcvl_aim(&box, box.opts.crop);
	err = tcvl_send(target, &box.task, src, dst);
	if (!err && placement)
		*placement = at;
	return err;
}

int tinycv_letterbox(struct tinycv *ctx, const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct tinycv_letterbox_opts *opts,
		     struct tinycv_placement *placement)
{
	return send(TCVL_ON(ctx), src, dst, opts, placement);
}

int tinycv_batch_letterbox(struct tinycv_batch *batch,
			   const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_letterbox_opts *opts,
			   struct tinycv_placement *placement)
{
	return tcvl_need(batch, "batch") ?:
		       send(TCVL_INTO(batch), src, dst, opts, placement);
}
