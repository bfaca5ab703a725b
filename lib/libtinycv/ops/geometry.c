// SPDX-License-Identifier: MIT
#include "geometry.h"
#include "layout.h"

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

/* A warp numbers the centres of pixels, and a point their corners. */
struct tinycv_geometry tcvl_warped_geometry(const struct tcvl_letterbox *box,
					    const struct drm_tinycv_warp *warp)
{
	struct tinycv_geometry geometry = {
		.placement = { tcvl_whole(box->src), tcvl_whole(box->dst) },
		.bounds = { 0, 0, box->src->width, box->src->height },
	};
	double *m = geometry.to_source;

	memcpy(m, warp->map, sizeof(warp->map));
	m[2] += (1 - m[0] - m[1]) / 2;
	m[5] += (1 - m[3] - m[4]) / 2;
	return geometry;
}

static struct tinycv_image plain(const struct tinycv_image *image)
{
	return (struct tinycv_image){ .width = image->width,
				      .height = image->height,
				      .format = TINYCV_FORMAT_GRAY };
}

/* Checks a letterbox between gray images of these sizes, in buffers of their own. */
static int check_sizes(struct tcvl_letterbox *box)
{
	struct tinycv_image src = plain(box->src), dst = plain(box->dst);
	struct tcv_task *task = &box->task;
	struct tcv_cost cost = {};

	tcvl_lay_out(&task->op.src, &src);
	tcvl_lay_out(&task->op.dst, &dst);
	task->src[0] = (struct tcv_buffer){ .size = U64_MAX, .id = task->src };
	task->dst[0] = (struct tcv_buffer){ .size = U64_MAX, .id = task->dst };
	return tcvl_task_check(task, &cost);
}

int tinycv_letterbox_geometry(const struct tinycv_image *src,
			      const struct tinycv_image *dst,
			      const struct tinycv_letterbox_opts *opts,
			      struct tinycv_geometry *geometry)
{
	struct tcvl_letterbox box;
	struct tinycv_placement at;
	int err = tcvl_need(geometry, "geometry") ?:
			  tcvl_describe_placing(&box, src, dst, opts);

	if (err)
		return err;

	at = tcvl_aim(&box, box.opts.crop);
	err = check_sizes(&box);
	if (!err)
		*geometry = tcvl_placed_geometry(&box, at);
	return err;
}

static void trim(u32 *room, u32 *start, u32 length, u32 multiple, bool centred)
{
	*room = length + (*room - length) % multiple;
	*start = centred ? (*room - length) / 2 : 0;
}

int tinycv_letterbox_shrink(const struct tinycv_image *src,
			    struct tinycv_image *dst,
			    struct tinycv_letterbox_opts *opts,
			    uint32_t multiple)
{
	struct tinycv_geometry geometry;
	struct tinycv_rect *content = &geometry.placement.content;
	bool centred;
	int err = tcvl_need(opts, "opts") ?:
			  tinycv_letterbox_geometry(src, dst, opts, &geometry);

	if (err)
		return err;
	if (!multiple)
		return tcvl_refuse(TCVL_FAULT(TOO_SMALL, .member = "multiple",
					      .value = "0", .limit = "1"),
				   "is 0; the least is 1");
	if (content->width > dst->width || content->height > dst->height)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "multiple"),
				   "needs content that fits the output");

	centred = !(opts->flags & TINYCV_LETTERBOX_TOP_LEFT);
	trim(&dst->width, &content->x, content->width, multiple, centred);
	trim(&dst->height, &content->y, content->height, multiple, centred);
	opts->content = *content;
	opts->flags &= ~(TINYCV_LETTERBOX_STRETCH | TINYCV_LETTERBOX_COVER);
	opts->short_side = 0;
	return 0;
}
