// SPDX-License-Identifier: MIT
/* Warp, remap and undistort, which differ only in where their positions come from. */
#include "describe.h"
#include "layout.h"
#include "lens.h"
#include "map.h"
#include "mapping.h"
#include "transform.h"
#include "view.h"
#include "warp.h"

struct warp {
	struct tcv_task task;
	u8 table[TCV_MAX_TABLE];
};

/* A format or a type that is unknown is left for the check to name. */
int tcvl_set_constant(struct drm_tinycv_warp *warp, const double *constant,
		      const char *member, const struct tinycv_image *src,
		      const struct tinycv_image *dst)
{
	struct drm_tinycv_image shape = { .format = dst->format,
					  .channels = dst->channels };
	u32 type = tcvl_type_of(src), count, skip;

	if (!tcv_planes(&shape) || !tcv_type_size(type))
		return 0;

	count = tcv_channels(&shape);
	if (count > ARRAY_SIZE(warp->value))
		count = 1;

	/* An operation counts alpha as the last channel, wherever it lies. */
	skip = tcv_format_is_alpha_first(tcv_format_of(&shape));
	for (u32 i = 0; i < count; i++) {
		double number = constant[(i + skip) % count];
		u32 bits;

		if (!tcvl_element_bits(number, type, &bits))
			return tcvl_refuse_real(member, number,
						"has $, which does not fit");
		if (type == TINYCV_TYPE_U8)
			warp->value[i] = bits;
		else
			warp->wide_value[i] = bits;
	}
	return 0;
}

/* Only u8 and u16 become tensors. Any other type can only be kept. */
static int choose_table(struct warp *warp, const struct tcvl_mapping *mapping,
			const struct tinycv_image *src,
			const struct tinycv_image *dst)
{
	u32 type = tcvl_type_of(src);

	if (type != TINYCV_TYPE_U8 && !mapping->table &&
	    !tcvl_has_formula(mapping) &&
	    (type != TINYCV_TYPE_U16 || tcvl_is_u16(dst)))
		return 0;
	if (type == TINYCV_TYPE_U8 || type == TINYCV_TYPE_U16)
		return tcvl_choose_table(mapping, src, dst, warp->table,
					 &warp->task.table);

	tcvl_say_fault(TCVL_FAULT(UNSUPPORTED, .member = "src.type"),
		       "has to be u8 or u16 for its values to be mapped");
	return -EOPNOTSUPP;
}

static int describe(struct warp *warp, const struct tinycv_image *src,
		    const struct tinycv_image *dst,
		    const struct tinycv_remap_opts *opts,
		    const struct tcvl_mapping *mapping, const char *name)
{
	struct drm_tinycv_warp *params = &warp->task.op.warp;
	int err = tcvl_check_reserved("opts", opts->reserved) ?:
			  tcvl_check_warp_filter(opts->filter, name);

	warp->task = tcvl_new_task(DRM_TINYCV_OP_WARP);
	if (!err)
		err = choose_table(warp, mapping, src, dst);
	if (!err && opts->mode == TINYCV_BORDER_CONSTANT)
		err = tcvl_set_constant(params, opts->constant, "opts.value",
					src, dst);
	params->table = (uintptr_t)warp->task.table;
	params->mode = opts->mode;
	params->filter = opts->filter;
	return err;
}

static int read_matrix(struct tcvl_matrix *matrix,
		       const struct tinycv_warp_opts *opts,
		       const struct tinycv_image *src,
		       const struct tinycv_image *dst)
{
	struct tcvl_matrix given;

	memcpy(given.m, opts->transform, sizeof(opts->transform));
	memcpy(given.m + ARRAY_SIZE(opts->transform), opts->divisor,
	       sizeof(opts->divisor));
	if (!(opts->flags & TINYCV_WARP_PERSPECTIVE) &&
	    (given.m[6] != 0 || given.m[7] != 0 || given.m[8] != 0))
		return tcvl_refuse(TCVL_FAULT(CONFLICT,
					      .member = "opts.divisor"),
				   "needs TINYCV_WARP_PERSPECTIVE");
	return tcvl_read_transform(matrix, given.m, opts->flags, src, dst);
}

/* Takes the options that a warp shares with a remap, but for the mapping. */
static int take_sampling(struct tinycv_remap_opts *sampling,
			 const struct tinycv_warp_opts *opts)
{
	bool has_bytes = false, has_numbers = false;

	*sampling = (struct tinycv_remap_opts){ .filter = opts->filter,
						.mode = opts->mode,
						.reserved = opts->reserved };
	for (size_t i = 0; i < ARRAY_SIZE(opts->value); i++) {
		has_bytes |= opts->value[i] != 0;
		has_numbers |= opts->constant[i] != 0;
		sampling->constant[i] = opts->value[i] ?: opts->constant[i];
	}
	if (has_bytes && has_numbers)
		return tcvl_refuse(TCVL_FAULT(CONFLICT,
					      .member = "opts.constant"),
				   "excludes opts.value");
	return 0;
}

static int check_images(const struct tinycv_image *src,
			const struct tinycv_image *dst)
{
	return tcvl_need(src, "src") ?: tcvl_need(dst, "dst");
}

static int send_warp(struct tcvl_target target, const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct tinycv_warp_opts *given)
{
	struct tinycv_remap_opts sampling;
	struct tinycv_warp_opts opts;
	struct tcvl_matrix matrix;
	struct warp warp;
	int err = check_images(src, dst) ?: tcvl_need(given, "opts");

	if (!err)
		err = tcvl_copy_opts(&opts, given, given->sz,
				     offsetof(typeof(opts), rescale),
				     sizeof(opts));
	if (!err)
		err = read_matrix(&matrix, &opts, src, dst) ?:
			      take_sampling(&sampling, &opts);
	if (!err)
		err = describe(&warp, src, dst, &sampling, TCVL_MAPPING(&opts),
			       "warp");
	if (err)
		return err;

	tcvl_set_geometry(&warp.task.op.warp, &matrix,
			  opts.flags & TINYCV_WARP_PERSPECTIVE);
	return tcvl_send(target, &warp.task, src, dst);
}

int tcvl_warp_view(const struct tinycv_image *src,
		   const struct tinycv_image *dst,
		   const struct tinycv_warp_opts *opts,
		   struct tinycv_view *view)
{
	struct tcvl_matrix matrix;
	int err = read_matrix(&matrix, opts, src, dst);

	if (err)
		return err;
	*view = tcvl_plain_view(src, dst);
	tcvl_set_matrix(view, tcvl_for_points(matrix));
	return 0;
}

static int
send_positions(struct tcvl_target target, const struct tinycv_image *src,
	       const struct tinycv_image *dst, struct tcvl_positions *positions,
	       const struct tinycv_remap_opts *opts, const char *name)
{
	static const struct tinycv_remap_opts defaults = {
		.sz = sizeof(defaults)
	};
	struct drm_tinycv_refusal why;
	struct warp warp;
	int err;

	if (tcv_check_equal(&why, "dst.width", dst->width, positions->width) ||
	    tcv_check_equal(&why, "dst.height", dst->height, positions->height))
		return tcvl_explain(tcv_errno(&why), &why);

	opts = opts ?: &defaults;
	err = tcvl_check_opts(opts, opts->sz, sizeof(*opts));
	if (!err)
		err = describe(&warp, src, dst, opts, TCVL_MAPPING(opts), name);
	return err ?: tcvl_send_remap(target, &warp.task, positions, src, dst);
}

static int send_remap(struct tcvl_target target, const struct tinycv_image *src,
		      const struct tinycv_image *dst,
		      const struct tinycv_map *map,
		      const struct tinycv_remap_opts *opts)
{
	struct tcvl_positions positions;
	int err = check_images(src, dst) ?: tcvl_need(map, "map");

	if (err)
		return err;
	tcvl_map_positions(&positions, map);
	return send_positions(target, src, dst, &positions, opts, "remap");
}

static int send_undistort(struct tcvl_target target,
			  const struct tinycv_image *src,
			  const struct tinycv_image *dst,
			  const struct tinycv_lens *lens,
			  const struct tinycv_remap_opts *opts)
{
	struct tcvl_positions positions;
	struct tinycv_view view;
	int err = check_images(src, dst) ?:
			  tcvl_check_lens_for(lens, src->width, src->height);

	if (err)
		return err;

	view = tcvl_plain_view(src, src);
	view.lens = *lens;
	tcvl_lens_positions(&positions, &view, tcvl_whole(src));
	return send_positions(target, src, dst, &positions, opts, "undistort");
}

int tinycv_warp(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst,
		const struct tinycv_warp_opts *opts)
{
	return send_warp(TCVL_ON(ctx), src, dst, opts);
}

int tinycv_batch_warp(struct tinycv_batch *batch,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst,
		      const struct tinycv_warp_opts *opts)
{
	return tcvl_need(batch, "batch") ?:
		       send_warp(TCVL_INTO(batch), src, dst, opts);
}

int tinycv_remap(struct tinycv *ctx, const struct tinycv_image *src,
		 const struct tinycv_image *dst, const struct tinycv_map *map,
		 const struct tinycv_remap_opts *opts)
{
	return send_remap(TCVL_ON(ctx), src, dst, map, opts);
}

int tinycv_batch_remap(struct tinycv_batch *batch,
		       const struct tinycv_image *src,
		       const struct tinycv_image *dst,
		       const struct tinycv_map *map,
		       const struct tinycv_remap_opts *opts)
{
	return tcvl_need(batch, "batch") ?:
		       send_remap(TCVL_INTO(batch), src, dst, map, opts);
}

int tinycv_undistort(struct tinycv *ctx, const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct tinycv_lens *lens,
		     const struct tinycv_remap_opts *opts)
{
	return send_undistort(TCVL_ON(ctx), src, dst, lens, opts);
}

int tinycv_batch_undistort(struct tinycv_batch *batch,
			   const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_lens *lens,
			   const struct tinycv_remap_opts *opts)
{
	return tcvl_need(batch, "batch") ?:
		       send_undistort(TCVL_INTO(batch), src, dst, lens, opts);
}
