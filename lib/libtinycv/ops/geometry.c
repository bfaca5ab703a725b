// SPDX-License-Identifier: MIT
/* How the tensor of a letterbox relates to its frame. */
#include <math.h>

#include "layout.h"
#include "lens.h"
#include "letterbox.h"
#include "transform.h"

/* One axis of the frame, as a function of one axis of the tensor. */
static void map_axis(double *slope, double *offset, s32 content_start,
		     u32 content_length, s32 crop_start, u32 crop_length,
		     bool mirrored)
{
	*slope = (mirrored ? -1.0 : 1.0) * crop_length / content_length;
	*offset = crop_start + (mirrored ? (double)crop_length : 0) -
		  *slope * content_start;
}

static float within(s64 position, u32 length)
{
	return clamp_t(s64, position, 0, length);
}

struct tinycv_geometry tcvl_placed_geometry(const struct tcvl_letterbox *box,
					    struct tinycv_placement at)
{
	struct tcv_orientation turn =
		tcv_orientation(box->opts.turns, box->opts.flips);
	struct tinycv_rect crop = at.crop, content = at.content;
	u32 width = box->src->width, height = box->src->height;
	s64 x = (s32)crop.x, y = (s32)crop.y;
	struct tinycv_geometry geometry = {
		.placement = at,
		.bounds = { within(x, width), within(y, height),
			    within(x + crop.width, width),
			    within(y + crop.height, height) },
	};
	double *m = geometry.to_source;

	if (turn.transpose)
		content = (struct tinycv_rect){ content.y, content.x,
						content.height, content.width };
	map_axis(&m[turn.transpose], &m[2], content.x, content.width, crop.x,
		 crop.width, turn.mirror_x);
	map_axis(&m[4 - turn.transpose], &m[5], content.y, content.height,
		 crop.y, crop.height, turn.mirror_y);
	return geometry;
}

static struct tinycv_image plain(const struct tinycv_image *image)
{
	return (struct tinycv_image){ .width = image->width,
				      .height = image->height,
				      .format = TINYCV_FORMAT_GRAY };
}

/* Checks a letterbox between gray images of these sizes, in buffers of their own. */
static int check_sizes(const struct tcvl_letterbox *box)
{
	const struct drm_tinycv_letterbox *aimed = &box->task.op.letterbox;
	struct tinycv_image src = plain(box->src), dst = plain(&box->canvas);
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_LETTERBOX);
	struct tcv_cost cost = {};

	task.op.letterbox.resize = aimed->resize;
	task.op.letterbox.content = aimed->content;
	task.op.letterbox.flags = aimed->flags;
	task.op.letterbox.orient = aimed->orient;
	tcvl_lay_out(&task.op.src, &src);
	tcvl_lay_out(&task.op.dst, &dst);
	task.src[0] = (struct tcv_buffer){ .size = U64_MAX, .id = task.src };
	task.dst[0] = (struct tcv_buffer){ .size = U64_MAX, .id = task.dst };
	return tcvl_task_check(&task, &cost);
}

static int find_geometry(struct tcvl_letterbox *box, struct tinycv_rect crop,
			 struct tinycv_geometry *geometry)
{
	struct tinycv_placement at = tcvl_aim(box, crop);
	int err = check_sizes(box);

	if (!err)
		*geometry = tcvl_placed_geometry(box, at);
	return err;
}

int tcvl_check_warpable(const struct tinycv_letterbox_opts *opts,
			const char *user)
{
	if (opts->coords != TINYCV_COORDS_HALF_PIXEL)
		return tcvl_refuse(TCVL_FAULT(CONFLICT,
					      .member = "opts.coords"),
				   "has to be half-pixel for %s", user);
	if (opts->flags & TINYCV_LETTERBOX_SCALE_FIRST)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "opts.flags",
					      .option = "scale-first"),
				   "asks to scale first, which %s cannot",
				   user);
	return tcvl_check_warp_filter(opts->filter, user);
}

int tcvl_find_view(struct tcvl_letterbox *box, struct tinycv_rect crop,
		   struct tinycv_view *view)
{
	const struct tinycv_lens *lens = box->opts.lens;
	int err = 0;

	if (lens)
		err = tcvl_check_warpable(&box->opts, "a lens") ?:
			      tcvl_check_lens_for(lens, box->src->width,
						  box->src->height);
	if (err)
		return err;

	*view = tcvl_plain_view(box->src, &box->canvas);
	if (lens)
		view->lens = *lens;
	return find_geometry(box, crop, &view->geometry);
}

int tinycv_letterbox_geometry(const struct tinycv_image *src,
			      const struct tinycv_image *dst,
			      const struct tinycv_letterbox_opts *opts,
			      struct tinycv_geometry *geometry)
{
	struct tcvl_letterbox box;
	struct tinycv_view view;
	int err = tcvl_need(geometry, "geometry") ?:
			  tcvl_describe_placing(&box, src, dst, opts);

	if (!err)
		err = tcvl_find_view(&box, box.opts.crop, &view);
	if (!err)
		*geometry = tcvl_geometry_of(&view);
	return err;
}

static void trim(u32 *room, u32 length, u32 multiple)
{
	*room = length + (*room - length) % multiple;
}

static const struct drm_tinycv_packing plain_pixels = {
	.patch_width = 1,
	.patch_height = 1,
	.merge = 1,
};

static int check_multiple(u32 multiple,
			  const struct drm_tinycv_packing *packing)
{
	u32 width = packing->patch_width * packing->merge;
	u32 height = packing->patch_height * packing->merge;

	if (!multiple)
		return tcvl_refuse(TCVL_FAULT(TOO_SMALL, .member = "multiple",
					      .value = "0", .limit = "1"),
				   "is 0; the least is 1");
	if (multiple % width || multiple % height)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "multiple"),
				   "is %u, which would cut blocks of %ux%u",
				   multiple, width, height);
	return 0;
}

int tinycv_letterbox_shrink(const struct tinycv_image *src,
			    struct tinycv_image *dst,
			    struct tinycv_letterbox_opts *opts,
			    uint32_t multiple)
{
	struct drm_tinycv_packing packing;
	struct tinycv_geometry geometry;
	struct tcvl_letterbox box;
	struct tinycv_image *canvas = &box.canvas;
	struct tinycv_rect *content = &geometry.placement.content;
	int err = tcvl_need(opts, "opts") ?:
			  tcvl_describe_placing(&box, src, dst, opts);

	if (err)
		return err;

	packing = box.opts.packing ? box.task.op.letterbox.packing :
				     plain_pixels;
	err = find_geometry(&box, box.opts.crop, &geometry) ?:
		      check_multiple(multiple, &packing);
	if (err)
		return err;
	if (content->width > canvas->width || content->height > canvas->height)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "multiple"),
				   "needs content that fits the output");

	trim(&canvas->width, content->width, multiple);
	trim(&canvas->height, content->height, multiple);
	tcvl_align(content, canvas, opts->flags);
	dst->width = canvas->width / packing.patch_width * packing.merge;
	dst->height = canvas->height / packing.patch_height / packing.merge;
	opts->content = *content;
	opts->flags &= ~(TINYCV_LETTERBOX_STRETCH | TINYCV_LETTERBOX_COVER);
	opts->short_side = 0;
	return 0;
}

static float map_back(float position, s32 content_start, u32 content_length,
		      s32 crop_start, u32 crop_length)
{
	double within = ((double)position - content_start) * crop_length /
			content_length;

	return crop_start + fmin(fmax(within, 0), crop_length);
}

int tinycv_boxes_to_source(const struct tinycv_placement *placement,
			   struct tinycv_box *boxes, size_t count)
{
	int err = tcvl_need(placement, "placement");
	struct tinycv_rect from, to;

	if (!err && count)
		err = tcvl_need(boxes, "boxes");
	if (err)
		return err;

	from = placement->content;
	to = placement->crop;
	if (tcvl_is_empty(from) || tcvl_is_empty(to))
		return tcvl_fail(-EINVAL, "the placement is empty");

	for (struct tinycv_box *box = boxes; count--; box++) {
		box->x0 = map_back(box->x0, from.x, from.width, to.x, to.width);
		box->x1 = map_back(box->x1, from.x, from.width, to.x, to.width);
		box->y0 =
			map_back(box->y0, from.y, from.height, to.y, to.height);
		box->y1 =
			map_back(box->y1, from.y, from.height, to.y, to.height);
	}
	return 0;
}
