// SPDX-License-Identifier: MIT
/*
 * A model's output, back on the frame. One operation samples the rectangle of the
 * frame that the tensor shows, and a border in place fills the rest.
 */
#include "describe.h"
#include "layout.h"
#include "lens.h"
#include "positions.h"
#include "transform.h"
#include "view.h"
#include "warp.h"

/* In pixels: more than the rounding of a view's floats. */
#define SLACK (1.0 / BIT(9))

/*
 * These take a position that is exactly between two pixels to the second. A warp
 * computes it in f32, so there the nudge is a share of the side.
 */
#define TIE (1.0 / BIT(24))
#define F32_TIE (1.0 / BIT(21))

/* A search for a place in the picture's very corner may pass a little beyond it. */
#define SEARCH_ROOM 1.25

/*
 * @to_mask: From points of the frame, or of the undistorted picture, to the mask's.
 * @shown: The part of the mask that is no bars.
 * @area: The part of the frame that the tensor shows, or a box around it.
 */
struct mask {
	const struct tinycv_view *view;
	const struct tinycv_image *src;
	const struct tinycv_image *dst;
	const struct tinycv_mask_opts *opts;
	struct tcvl_matrix to_mask;
	struct tcvl_area shown;
	struct tcvl_area area;
};

static int check_image(const struct tinycv_image *image, const char *name,
		       struct drm_tinycv_image *laid,
		       struct drm_tinycv_refusal *why)
{
	int err;

	tcvl_lay_out(laid, image);
	err = tcv_check_shape(laid, why);
	if (!err && !tcv_usable_as(laid, TCV_USE_INTERLEAVED))
		err = tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED, "format",
				 image->format, 0);
	if (!err)
		err = tcv_check_equal(why, "fields", image->fields, 0);
	return tcv_refuse_within(why, name, err);
}

static int check_images(const struct mask *mask)
{
	const struct tinycv_view *view = mask->view;
	struct drm_tinycv_image src = {}, dst = {};
	struct drm_tinycv_refusal why;

	if (tcv_check_range(&why, "view.width", view->width, 1, TCV_MAX_SIZE) ||
	    tcv_check_range(&why, "view.height", view->height, 1,
			    TCV_MAX_SIZE) ||
	    check_image(mask->src, "src", &src, &why) ||
	    check_image(mask->dst, "dst", &dst, &why) ||
	    tcv_check_equal(&why, "dst.width", dst.width, view->frame_width) ||
	    tcv_check_equal(&why, "dst.height", dst.height,
			    view->frame_height) ||
	    tcv_check_equal(&why, "dst.type", dst.type, src.type) ||
	    tcv_check_equal(&why, "dst.channels", tcv_channels(&dst),
			    tcv_channels(&src)))
		return tcvl_explain(tcv_errno(&why), &why);

	if (mask->opts->filter == TINYCV_FILTER_NEAREST ||
	    ((src.type == TINYCV_TYPE_U8 || src.type == TINYCV_TYPE_U16 ||
	      src.type == TINYCV_TYPE_F32) &&
	     tcv_channels(&src) <= TCV_MAX_PLANAR_CHANNELS))
		return 0;
	tcvl_say_fault(TCVL_FAULT(UNSUPPORTED, .member = "opts.filter"),
		       "has to be nearest, but for %s",
		       "1 to 4 channels of u8, u16 or f32");
	return -EOPNOTSUPP;
}

static int check(const struct mask *mask)
{
	const struct tinycv_mask_opts *opts = mask->opts;
	int err = tcvl_check_view(mask->view) ?: tcvl_need(opts, "opts");

	if (!err)
		err = tcvl_check_opts(opts, opts->sz, sizeof(*opts));
	if (!err)
		err = tcvl_check_reserved("opts", opts->reserved) ?:
			      tcvl_check_warp_filter(opts->filter, "a mask");
	if (!err)
		err = tcvl_need(mask->src, "src") ?:
						    tcvl_need(mask->dst, "dst");
	return err ?: check_images(mask);
}

static struct tcvl_xy on_mask(const struct mask *mask, struct tcvl_xy at)
{
	return (struct tcvl_xy){ at.x * mask->src->width / mask->view->width,
				 at.y * mask->src->height /
					 mask->view->height };
}

static int locate(struct mask *mask)
{
	const struct tinycv_view *view = mask->view;
	const struct tcvl_matrix to_frame = tcvl_matrix_of(view);
	const struct tcvl_xy scale = on_mask(mask, (struct tcvl_xy){ 1, 1 });
	const struct tcvl_area visible = tcvl_visible(view);
	struct tcvl_matrix to_tensor;

	if (!tcvl_invert(&to_tensor, &to_frame))
		return tcvl_fail(-EINVAL, "the view's transform is singular");

	mask->to_mask =
		tcvl_then(to_tensor, tcvl_upright(scale.x, scale.y, 0, 0));
	mask->shown = (struct tcvl_area){ on_mask(mask, visible.low),
					  on_mask(mask, visible.high) };
	mask->area = tcvl_common(tcvl_area_in_frame(view, visible),
				 tcvl_area_of(tcvl_whole(mask->dst)));
	return 0;
}

static struct tcvl_area grown(struct tcvl_area area, double by)
{
	return (struct tcvl_area){ { area.low.x - by, area.low.y - by },
				   { area.high.x + by, area.high.y + by } };
}

static bool is_whole_pixels(struct tcvl_area area)
{
	struct tinycv_rect outer = tcvl_rect_around(grown(area, SLACK));
	struct tinycv_rect inner = tcvl_rect_around(grown(area, -SLACK));

	return outer.width == inner.width + 2 &&
	       outer.height == inner.height + 2;
}

static void narrow(struct drm_tinycv_image *image, struct tinycv_rect rect)
{
	image->planes[0].offset += (u64)rect.y * image->planes[0].stride +
				   (u64)rect.x * tcv_pixel_size(image);
	image->width = rect.width;
	image->height = rect.height;
}

/* The pixels whose centres lie in @area. */
static struct tinycv_rect pixels_in(struct tcvl_area area)
{
	u32 x = ceil(area.low.x - 0.5), y = ceil(area.low.y - 0.5);

	return (struct tinycv_rect){ x, y, (u32)ceil(area.high.x - 0.5) - x,
				     (u32)ceil(area.high.y - 0.5) - y };
}

/* Whether the tensor shows a rectangle of the frame, and that has any pixels. */
static bool is_upright(const struct mask *mask)
{
	const double *m = mask->view->geometry.to_source;
	struct tinycv_rect rect = pixels_in(mask->area);

	return !tcvl_has_lens(mask->view) &&
	       !tcvl_has_perspective(mask->view) && rect.width && rect.height &&
	       ((m[1] == 0 && m[3] == 0) || (m[0] == 0 && m[4] == 0));
}

/* What makes an upright mask lie as the frame does: flips, and then a transpose. */
static u32 orient_flags(const struct mask *mask)
{
	const double *m = mask->to_mask.m;

	return (m[0] + m[1] < 0 ? DRM_TINYCV_ORIENT_FLIP_H : 0) |
	       (m[3] + m[4] < 0 ? DRM_TINYCV_ORIENT_FLIP_V : 0) |
	       (m[1] != 0 ? DRM_TINYCV_ORIENT_TRANSPOSE : 0);
}

/* Whether the centre of any of @to pixels is on an edge of the @from that they cover. */
static bool has_ties(u32 from, u32 to)
{
	return (from & -from) > (to & -to);
}

/* If the mask were flipped first, such a centre would take the other label. */
static bool flips_ties(const struct tcv_task *task, u32 flags)
{
	const struct drm_tinycv_image *src = &task->op.src,
				      *dst = &task->op.dst;
	bool swaps = flags & DRM_TINYCV_ORIENT_TRANSPOSE;

	return ((flags & DRM_TINYCV_ORIENT_FLIP_H) &&
		has_ties(src->width, swaps ? dst->height : dst->width)) ||
	       ((flags & DRM_TINYCV_ORIENT_FLIP_V) &&
		has_ties(src->height, swaps ? dst->width : dst->height));
}

/* Adds an operation that orients the source of @task, which then reads the result. */
static int orient_source(struct tinycv_batch *batch, struct tcv_task *task,
			 const struct mask *mask, u32 flags)
{
	const struct drm_tinycv_image *part = &task->op.src;
	bool swaps = flags & DRM_TINYCV_ORIENT_TRANSPOSE;
	struct tinycv_image turned = {
		.width = swaps ? part->height : part->width,
		.height = swaps ? part->width : part->height,
		.channels = mask->src->channels,
		.format = mask->src->format,
		.type = mask->src->type,
		.batch = mask->src->batch,
	};
	struct tcv_task turn = tcvl_new_task(DRM_TINYCV_OP_ORIENT);
	int err = tcvl_batch_allocate(batch, &turned);

	if (err)
		return err;

	/* The reference to the mask's memory moves with it. */
	turn.op.src = *part;
	turn.src[0] = task->src[0];
	task->src[0] = (struct tcv_buffer){};
	turn.op.hints = task->op.hints;
	task->op.hints = 0;
	turn.op.orient.flags = flags;

	err = tcvl_image_bind(&turn, &batch->job, &turned, true) ?:
		      tcvl_batch_push(batch, &turn, mask->src, &turned);
	if (!err)
		err = tcvl_image_bind(task, &batch->job, &turned, false);
	tcvl_task_release(&turn);
	tinycv_buffer_destroy(turned.planes[0].buffer);
	return err;
}

/* Only the part of the mask that lies on the frame is read, so no bar is blended in. */
static int sample_upright(struct tcv_task *task, struct tinycv_batch *batch,
			  const struct mask *mask, struct tinycv_rect rect)
{
	const u32 flags = orient_flags(mask);
	bool nearest = mask->opts->filter == TINYCV_FILTER_NEAREST;
	struct tcvl_area used = TCVL_NO_AREA;
	struct tcvl_matrix matrix;
	struct tinycv_rect part;

	tcvl_extend(&used, tcvl_project(&mask->to_mask, mask->area.low));
	tcvl_extend(&used, tcvl_project(&mask->to_mask, mask->area.high));
	used = tcvl_common(used, mask->shown);
	part = tcvl_rect_around(grown(used, -SLACK));
	if ((s32)part.width <= 0 || (s32)part.height <= 0)
		part = tcvl_rect_around(mask->shown);
	narrow(&task->op.src, part);

	if (is_whole_pixels(used) && is_whole_pixels(mask->area) &&
	    !(nearest && flips_ties(task, flags))) {
		task->op.kind = DRM_TINYCV_OP_RESIZE;
		memset(task->op.params, 0, sizeof(task->op.params));
		task->op.resize.filter = mask->opts->filter;
		return flags ? orient_source(batch, task, mask, flags) : 0;
	}

	/* An affine warp's sums are too coarse to put every label's edge in its place. */
	matrix = tcvl_then(tcvl_for_pixels(mask->to_mask, rect),
			   tcvl_upright(1, 1, F32_TIE * part.width - part.x,
					F32_TIE * part.height - part.y));
	tcvl_set_geometry(&task->op.warp, &matrix, nearest);
	memset(task->op.warp.value, 0, sizeof(task->op.warp.value));
	memset(task->op.warp.wide_value, 0, sizeof(task->op.warp.wide_value));
	task->op.warp.mode = DRM_TINYCV_BORDER_REPLICATE;
	return 0;
}

static void mask_row(const struct tcvl_positions *positions, u32 y,
		     struct tcvl_xy *out)
{
	const struct tcvl_area shown = positions->shown;
	const struct tcvl_area centres = {
		{ floor(shown.low.x), floor(shown.low.y) },
		{ ceil(shown.high.x) - 1, ceil(shown.high.y) - 1 },
	};
	const struct tcvl_xy first = { positions->origin.x,
				       positions->origin.y + y };
	const bool has_lens = positions->lens.camera[0] != 0;

	if (has_lens)
		tcvl_undistort_row(&positions->lens, positions->limit, first,
				   out, positions->width);
	for (u32 x = 0; x < positions->width; x++) {
		struct tcvl_xy at = { first.x + x, first.y };

		if (has_lens)
			at = out[x];
		at = (struct tcvl_xy){ at.x + 0.5, at.y + 0.5 };
		out[x] = (struct tcvl_xy){ NAN, NAN };
		if (!tcvl_contains(positions->bounds, at))
			continue;

		at = tcvl_project(&positions->matrix, at);
		if (!tcvl_contains(shown, at))
			continue;
		at = (struct tcvl_xy){ at.x - 0.5 + TIE, at.y - 0.5 + TIE };
		out[x] = tcvl_clip(at, centres);
	}
}

static double search_limit(const struct tinycv_lens *lens,
			   struct tcvl_area bounds)
{
	double farthest = 0;

	for (int i = 0; i < 4; i++) {
		struct tcvl_xy at = { i % 2 ? bounds.high.x : bounds.low.x - 1,
				      i / 2 ? bounds.high.y :
					      bounds.low.y - 1 };

		farthest = fmax(farthest, tcvl_radius(lens, at));
	}
	return tcvl_fold_radius(lens, farthest * SEARCH_ROOM);
}

static int sample_by_map(struct tcv_task *task, struct tinycv *ctx,
			 const struct mask *mask, struct tinycv_rect rect)
{
	const struct tinycv_view *view = mask->view;
	struct tcvl_positions positions;

	tcvl_positions_init(&positions, rect.width, rect.height);
	positions.row = mask_row;
	positions.origin = (struct tcvl_xy){ rect.x, rect.y };
	positions.matrix = mask->to_mask;
	positions.bounds = tcvl_area_of_box(view->geometry.bounds);
	positions.shown = mask->shown;
	positions.fleeting = !tcvl_has_lens(view);
	if (tcvl_has_lens(view)) {
		positions.lens = view->lens;
		positions.limit = search_limit(&view->lens, positions.bounds);
	}
	return tcvl_bind_positions(task, ctx, &positions, mask->src);
}

/*
 * The pixels that a map has to cover; at least one. An outline says too little where
 * a lens may fold or the tensor reaches a horizon, so those take the whole frame.
 */
static struct tinycv_rect mapped_pixels(const struct mask *mask)
{
	const struct tcvl_matrix to_frame = tcvl_matrix_of(mask->view);
	const struct tcvl_area visible = tcvl_visible(mask->view);
	const struct tinycv_rect whole = tcvl_whole(mask->dst);
	bool bounded = !tcvl_has_lens(mask->view);

	for (int i = 0; i < 4; i++) {
		struct tcvl_xy at = { i % 2 ? visible.high.x : visible.low.x,
				      i / 2 ? visible.high.y : visible.low.y };

		bounded &= !isnan(tcvl_project(&to_frame, at).x);
	}
	if (!bounded)
		return whole;
	return tcvl_rect_around(tcvl_common(grown(mask->area, 1),
					    tcvl_area_of(whole)));
}

static int push_fill(struct tinycv_batch *batch, const struct mask *mask,
		     const struct tcv_task *bound, struct tinycv_rect rect)
{
	const struct drm_tinycv_warp *warp = &bound->op.warp;
	struct tcv_task task = tcvl_new_task(DRM_TINYCV_OP_BORDER);
	struct drm_tinycv_border *border = &task.op.border;

	if (rect.width == mask->dst->width && rect.height == mask->dst->height)
		return 0;

	task.op.dst = bound->op.dst;
	task.dst[0] = bound->dst[0];
	border->flags = DRM_TINYCV_BORDER_IN_PLACE;
	border->size = (struct drm_tinycv_edges){
		rect.y, mask->dst->width - rect.x - rect.width,
		mask->dst->height - rect.y - rect.height, rect.x
	};
	for (size_t c = 0; c < ARRAY_SIZE(border->value); c++)
		border->value[c] = warp->value[c] | warp->wide_value[c];
	return tcvl_batch_push(batch, &task, NULL, mask->dst);
}

/* @bound is a warp between the whole images, with the fill as its constant. */
static int push_all(struct tinycv_batch *batch, const struct mask *mask,
		    const struct tcv_task *bound)
{
	bool upright = is_upright(mask);
	struct tinycv_rect rect = upright ? pixels_in(mask->area) :
					    mapped_pixels(mask);
	struct drm_tinycv_refusal why;
	struct tcv_task task = *bound;
	int err = tcvl_explain(tcv_check_memory(bound, &why), &why);

	if (err)
		return err;

	tcvl_task_hold(&task);
	narrow(&task.op.dst, rect);
	if (upright)
		err = sample_upright(&task, batch, mask, rect);
	else
		err = sample_by_map(&task, batch->job.ctx, mask, rect);
	if (!err)
		err = tcvl_batch_push(batch, &task, mask->src, mask->dst);
	tcvl_task_release(&task);
	return err ?: push_fill(batch, mask, bound, rect);
}

static int add(struct tinycv_batch *batch, const struct mask *mask)
{
	const double fill = mask->opts->fill;
	const struct tcv_cost cost = batch->job.cost;
	const u32 count = batch->job.count;
	struct tcv_task bound = tcvl_new_task(DRM_TINYCV_OP_WARP);
	int err = tcvl_set_constant(&bound.op.warp,
				    (const double[]){ fill, fill, fill, fill },
				    "opts.fill", mask->src, mask->dst);

	bound.op.warp.filter = mask->opts->filter;
	if (!err)
		err = tcvl_task_bind(&bound, &batch->job, mask->src, mask->dst);
	if (err)
		return err;

	err = push_all(batch, mask, &bound);
	if (err)
		tcvl_batch_rewind(batch, count, cost);
	tcvl_batch_note_call(batch, &bound, mask->src, mask->dst);
	tcvl_task_release(&bound);
	return err;
}

int tinycv_batch_view_mask(struct tinycv_batch *batch,
			   const struct tinycv_view *view,
			   const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_mask_opts *opts)
{
	struct mask mask = {
		.view = view, .src = src, .dst = dst, .opts = opts
	};
	int err = tcvl_batch_check_open(batch) ?: check(&mask);

	if (!err)
		err = locate(&mask);
	return err ?: add(batch, &mask);
}

int tinycv_view_mask(struct tinycv *ctx, const struct tinycv_view *view,
		     const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct tinycv_mask_opts *opts)
{
	struct tinycv_batch *batch;
	int err = tcvl_batch_for_call(ctx, &batch);

	if (!err)
		err = tinycv_batch_view_mask(batch, view, src, dst, opts);
	if (!err)
		err = tinycv_batch_run(batch);
	tinycv_batch_destroy(batch);
	return err;
}
