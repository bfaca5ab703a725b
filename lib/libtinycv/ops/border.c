// SPDX-License-Identifier: MIT
#include "describe.h"
#include "layout.h"
#include "mapping.h"

/* A type or format that is unknown is left for the check to name. */
static int convert_values(struct drm_tinycv_border *border,
			  const struct tinycv_image *dst, const double *values)
{
	struct drm_tinycv_image shape = {
		.format = dst->format,
		.channels = dst->channels,
	};
	u32 count;

	if (!tcv_planes(&shape) || !tcv_type_size(tcvl_type_of(dst)))
		return 0;

	count = tcv_channels(&shape);
	if (count > ARRAY_SIZE(border->value))
		count = 1;

	for (u32 i = 0; i < count; i++)
		if (!tcvl_element_bits(values[i], tcvl_type_of(dst),
				       &border->value[i]))
			return tcvl_refuse_real("opts.value", values[i],
						"has $, which does not fit");
	return 0;
}

static int describe_border(struct drm_tinycv_border *border,
			   const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_border_opts *opts)
{
	int err;

	border->flags = src ? 0 : DRM_TINYCV_BORDER_IN_PLACE;
	if (!opts)
		return 0;

	err = tcvl_need(dst, "dst");
	if (!err)
		err = tcvl_check_opts(opts, opts->sz, sizeof(*opts));
	if (!err)
		err = tcvl_check_reserved("opts", opts->reserved);
	if (err)
		return err;

	border->mode = opts->mode;
	border->size = tcvl_edges(opts->size);
	if (opts->mode != TINYCV_BORDER_CONSTANT)
		return 0;
	return convert_values(border, dst, opts->value);
}

int tinycv_border(struct tinycv *ctx, const struct tinycv_image *src,
		  const struct tinycv_image *dst,
		  const struct tinycv_border_opts *opts)
{
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_BORDER);

	return describe_border(&task.op.border, src, dst, opts) ?:
		       tcvl_run_task(ctx, &task, src, dst);
}

int tinycv_batch_border(struct tinycv_batch *batch,
			const struct tinycv_image *src,
			const struct tinycv_image *dst,
			const struct tinycv_border_opts *opts)
{
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_BORDER);

	return describe_border(&task.op.border, src, dst, opts) ?:
		       tcvl_batch_add(batch, &task, src, dst);
}
