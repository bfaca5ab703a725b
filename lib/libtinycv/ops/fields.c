// SPDX-License-Identifier: MIT
#include "fields.h"

/* @parity is 0 for the top field, which has the even rows. */
static void take_field(struct drm_tinycv_image *image, u32 parity)
{
	for (u32 i = 0; i < tcv_planes(image); i++) {
		struct drm_tinycv_plane *plane = &image->planes[i];

		plane->offset += (u64)parity * plane->stride;
		plane->stride *= TCVL_FIELDS;
	}
	image->height = (image->height + 1 - parity) / TCVL_FIELDS;
}

/* Reads every other row of the crop, after @skip of them if it has more. */
static void take_rows(struct drm_tinycv_op *op, struct drm_tinycv_rect *crop,
		      u32 skip)
{
	s32 first;

	if (!crop->height)
		*crop = (struct drm_tinycv_rect){ 0, 0, op->src.width,
						  op->src.height };
	skip = min(skip, crop->height - 1);
	first = (s32)(crop->y + skip);

	take_field(&op->src, first & 1);
	crop->y = first >> 1;
	crop->height = (crop->height + 1 - skip) / TCVL_FIELDS;
}

/* A remap's positions were made for the field, and its numbers here are zero. */
static void warp_from_field(struct drm_tinycv_warp *warp, u32 parity)
{
	double rows[3], divisor[3] = { 0, 0, 1 };

	if (warp->geometry != DRM_TINYCV_GEOMETRY_AFFINE)
		memcpy(divisor, warp->divisor, sizeof(divisor));
	memcpy(rows, warp->map + ARRAY_SIZE(rows), sizeof(rows));
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++)
		rows[i] = (rows[i] - parity * divisor[i]) / TCVL_FIELDS;
	memcpy(warp->map + ARRAY_SIZE(rows), rows, sizeof(rows));
}

static void take_first_field(struct drm_tinycv_op *op, u32 parity)
{
	struct drm_tinycv_rect *crop = op->kind == DRM_TINYCV_OP_RESIZE ?
					       &op->resize.crop :
					       &op->letterbox.resize.crop;

	if (op->kind != DRM_TINYCV_OP_WARP) {
		take_rows(op, crop, (crop->y ^ parity) & 1);
		return;
	}
	take_field(&op->src, parity);
	warp_from_field(&op->warp, parity);
}

int tcvl_split_fields(struct tcv_task parts[TCVL_FIELDS],
		      const struct tcv_task *task,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst)
{
	bool resizes = task->op.kind == DRM_TINYCV_OP_RESIZE;
	struct tcv_cost cost = {};
	int err = tcvl_task_check(task, &cost);

	if (err)
		return err;

	parts[0] = *task;
	if (!resizes && task->op.kind != DRM_TINYCV_OP_LETTERBOX &&
	    task->op.kind != DRM_TINYCV_OP_WARP)
		return 1;
	if (dst->fields && !(resizes && src->fields))
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "dst.fields"),
				   "is for a resize of an interlaced source");
	if (tcv_format_of(&task->op.src)->kind == TCV_KIND_BAYER)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "src.fields"),
				   "is interlaced, but %s",
				   "a Bayer field lacks a colour");
	if (!dst->fields || dst->height < TCVL_FIELDS) {
		u32 parity = src->fields == TINYCV_FIELDS_BOTTOM_FIRST;

		if (src->height >= TCVL_FIELDS)
			take_first_field(&parts[0].op, parity);
		return 1;
	}

	for (u32 parity = 0; parity < TCVL_FIELDS; parity++) {
		struct drm_tinycv_op *op = &parts[parity].op;

		parts[parity] = *task;
		take_rows(op, &op->resize.crop, parity);
		take_field(&op->dst, parity);
	}
	return TCVL_FIELDS;
}
