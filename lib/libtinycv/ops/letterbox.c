// SPDX-License-Identifier: MIT
#include "layout.h"
#include "letterbox.h"
#include "mapping.h"
#include "pixels/packer.h"

#define DEFAULT_FILL 114

static int set_zero_fill(struct tcvl_letterbox *box)
{
	const struct tinycv_letterbox_opts *opts = &box->opts;

	if (opts->fill || opts->fill16)
		return tcvl_refuse(TCVL_FAULT(CONFLICT,
					      .member = opts->fill ?
								"opts.fill" :
								"opts.fill16"),
				   "excludes TINYCV_LETTERBOX_ZERO_FILL");
	box->task.op.letterbox.zero_point = opts->zero_point;
	return 0;
}

static int set_fill(struct tcvl_letterbox *box)
{
	struct drm_tinycv_letterbox *params = &box->task.op.letterbox;
	const struct tinycv_letterbox_opts *opts = &box->opts;
	const u32 top = tcvl_is_u16(box->src) ? UINT16_MAX : UINT8_MAX;
	struct drm_tinycv_refusal why;

	if (opts->flags & TINYCV_LETTERBOX_ZERO_FILL)
		return set_zero_fill(box);
	if (opts->fill && opts->fill16)
		return tcvl_refuse(TCVL_FAULT(CONFLICT,
					      .member = "opts.fill16"),
				   "excludes opts.fill");

	for (size_t c = 0; c < sizeof(params->fill); c++) {
		u32 value = opts->fill16 ? opts->fill16[c] :
			    opts->fill	 ? opts->fill[c] :
					   DEFAULT_FILL * (top / UINT8_MAX);

		if (tcv_check_range(&why, "opts.fill16", value, 0, top))
			return tcvl_explain(tcv_errno(&why), &why);
		params->fill[c] = value;
		params->fill_high[c] = value >> 8;
	}
	return 0;
}

static u32 orient_flags(const struct tinycv_letterbox_opts *opts)
{
	struct tcv_orientation turn = tcv_orientation(opts->turns, opts->flips);

	return (turn.mirror_x ? DRM_TINYCV_ORIENT_FLIP_H : 0) |
	       (turn.mirror_y ? DRM_TINYCV_ORIENT_FLIP_V : 0) |
	       (turn.transpose ? DRM_TINYCV_ORIENT_TRANSPOSE : 0);
}

/* Checks the packing now, since the placing needs its canvas. */
static int set_packing(struct tcvl_letterbox *box)
{
	struct drm_tinycv_packing *packing = &box->task.op.letterbox.packing;
	const struct tinycv_packing *given = box->opts.packing;
	const u32 *spare = given->reserved;
	struct drm_tinycv_image dst = {}, canvas;
	struct drm_tinycv_refusal why;
	int err = tcvl_check_reserved("opts.packing",
				      spare[0] | spare[1] | spare[2]);

	if (err)
		return err;

	*packing = (struct drm_tinycv_packing){
		.format = given->format,
		.patch_width = given->patch_width ?: 1,
		.patch_height = given->patch_height ?: 1,
		.merge = given->merge ?: 1,
		.repeat = given->repeat ?: 1,
	};
	tcvl_lay_out(&dst, box->dst);
	if (tcv_check_shape(&dst, &why))
		err = tcv_refuse_within(&why, "dst", tcv_errno(&why));
	else
		err = tcv_check_packing(packing, &dst, &why);
	if (err)
		return tcvl_explain(err, &why);

	tcv_unpacked(&canvas, packing, &dst);
	box->canvas.width = canvas.width;
	box->canvas.height = canvas.height;
	box->canvas.format = canvas.format;
	return 0;
}

int tcvl_describe_placing(struct tcvl_letterbox *box,
			  const struct tinycv_image *src,
			  const struct tinycv_image *dst,
			  const struct tinycv_letterbox_opts *opts)
{
	struct drm_tinycv_letterbox *params = &box->task.op.letterbox;
	int err = tcvl_need(src, "src") ?: tcvl_need(dst, "dst");

	box->task = tcvl_new_task(DRM_TINYCV_OP_LETTERBOX);
	if (!err)
		err = tcvl_letterbox_opts(&box->opts, opts);
	if (err)
		return err;

	box->src = src;
	box->dst = dst;
	box->canvas = (struct tinycv_image){ .width = dst->width,
					     .height = dst->height,
					     .format = dst->format,
					     .type = dst->type };
	params->resize.filter = box->opts.filter;
	params->resize.coords = box->opts.coords;
	params->orient = orient_flags(&box->opts);
	return box->opts.packing ? set_packing(box) : 0;
}

int tcvl_describe_letterbox(struct tcvl_letterbox *box,
			    const struct tinycv_image *src,
			    const struct tinycv_image *dst,
			    const struct tinycv_letterbox_opts *opts)
{
	int err = tcvl_describe_placing(box, src, dst, opts);

	if (!err)
		err = set_fill(box);
	if (!err)
		err = tcvl_choose_table(TCVL_MAPPING(&box->opts), src,
					&box->canvas, box->table,
					&box->task.table);
	box->task.op.letterbox.table = (uintptr_t)box->task.table;
	return err;
}

static bool leaves(struct tinycv_rect rect, const struct tinycv_image *image)
{
	return (u64)rect.x + rect.width > image->width ||
	       (u64)rect.y + rect.height > image->height;
}

/* A flag that changes nothing is left out, so that more engines take the job. */
static u32 flags_for(const struct tcvl_letterbox *box,
		     struct tinycv_placement at)
{
	u32 asked = box->opts.flags, flags = 0;

	if ((asked & TINYCV_LETTERBOX_PAD_CROP) && leaves(at.crop, box->src))
		flags |= DRM_TINYCV_LETTERBOX_PAD_CROP;
	if (tcvl_may_overhang(&box->opts) && leaves(at.content, &box->canvas))
		flags |= DRM_TINYCV_LETTERBOX_OVERHANG;
	if (asked & TINYCV_LETTERBOX_SCALE_FIRST)
		flags |= DRM_TINYCV_LETTERBOX_SCALE_FIRST;
	if (asked & TINYCV_LETTERBOX_ZERO_FILL)
		flags |= DRM_TINYCV_LETTERBOX_ZERO_FILL;
	return flags;
}

struct tinycv_placement tcvl_aim(struct tcvl_letterbox *box,
				 struct tinycv_rect crop)
{
	struct drm_tinycv_letterbox *params = &box->task.op.letterbox;
	struct tinycv_placement at =
		tcvl_place(box->src, &box->canvas, &box->opts, crop);

	params->resize.crop = tcvl_rect(at.crop);
	params->content = tcvl_rect(at.content);
	params->flags = flags_for(box, at);
	return at;
}

int tcvl_check_placements(const struct tcvl_letterbox *box,
			  const struct tinycv_placement *placements)
{
	if (placements && box->opts.lens)
		return tcvl_fail(-EINVAL,
				 "a placement cannot tell of %s; use %s",
				 "opts.lens", "a struct tinycv_view");
	if (!placements || !box->task.op.letterbox.orient)
		return 0;
	return tcvl_fail(-EINVAL, "a placement cannot tell of %s; use %s",
			 "opts.turns or opts.flips",
			 "a struct tinycv_geometry");
}
