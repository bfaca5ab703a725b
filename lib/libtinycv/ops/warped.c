// SPDX-License-Identifier: MIT
#include "layout.h"
#include "pixels/convert.h"
#include "positions.h"
#include "transform.h"
#include "warped.h"

#define CORNERS 4
#define ORDER "give top left, top right, bottom right, bottom left"

/* The sine of the angle below which two sides are one line. */
#define FLAT (1.0 / BIT(20))

/* The fill of a letterbox, for each channel of its canvas. */
static void find_fill(u16 *fill, const struct tcvl_letterbox *box)
{
	const struct drm_tinycv_letterbox *params = &box->task.op.letterbox;
	const struct drm_tinycv_image shape = {
		.format = box->canvas.format, .channels = box->dst->channels
	};
	u16 rgba[4] = { [3] = tcvl_is_u16(box->src) ? UINT16_MAX : UINT8_MAX };
	u32 channels = tcv_planes(&shape) ? tcv_channels(&shape) : 0;

	for (size_t c = 0; c < sizeof(params->fill); c++)
		rgba[c] = params->fill_high[c] << 8 | params->fill[c];

	if (channels == 1)
		fill[0] = tcv_gray16_of(rgba);
	for (u32 c = 0; channels > 1 && c < min(channels, 4U); c++)
		fill[tcv_is_blue_first(&shape) ?
			     tcv_reversed_channel(c, min(channels, 4U)) :
			     c] = rgba[c];
}

/* Leaves the geometry to be set. The fill surrounds the frame, and makes the bars. */
static void become_warp(struct tcv_task *task, const struct tcvl_letterbox *box,
			struct tinycv_rect content, u32 filter)
{
	const struct drm_tinycv_letterbox *from = &box->task.op.letterbox;
	struct drm_tinycv_warp *warp = &task->op.warp;
	bool has_bars = content.width != box->canvas.width ||
			content.height != box->canvas.height;
	u16 fill[ARRAY_SIZE(warp->fill)] = {};

	*task = box->task;
	task->op.kind = DRM_TINYCV_OP_WARP;
	memset(task->op.params, 0, sizeof(task->op.params));
	warp->table = from->table;
	warp->packing = from->packing;
	warp->filter = filter;

	find_fill(fill, box);
	for (size_t c = 0; c < ARRAY_SIZE(fill); c++) {
		if (tcvl_is_u16(box->src))
			warp->wide_value[c] = fill[c];
		else
			warp->value[c] = fill[c];
	}
	if (!has_bars)
		return;

	warp->content = tcvl_rect(content);
	if (box->opts.flags & TINYCV_LETTERBOX_ZERO_FILL) {
		warp->flags = DRM_TINYCV_WARP_ZERO_FILL;
		warp->zero_point = from->zero_point;
	} else {
		memcpy(warp->fill, fill, sizeof(fill));
	}
}

int tcvl_send_through_lens(struct tcvl_target target,
			   struct tcvl_letterbox *box)
{
	struct tcvl_positions positions;
	struct tinycv_rect content;
	struct tinycv_view view;
	struct tcv_task task;
	int err = tcvl_find_view(box, box->opts.crop, &view);

	if (err)
		return err;

	/* A tile may be all bars, which no lens changes. */
	content = tcvl_rect_around(tcvl_visible(&view));
	if (tcvl_is_empty(content))
		return tcvl_send(target, &box->task, box->src, box->dst);

	become_warp(&task, box, content, box->opts.filter);
	tcvl_lens_positions(&positions, &view, content);
	return tcvl_send_remap(target, &task, &positions, box->src, box->dst);
}

static int refuse_corners(const char *complaint)
{
	return tcvl_refuse(TCVL_FAULT(INVALID, .member = "crops[].transform"),
			   "has corners that %s", complaint);
}

static int read_corners(struct tcvl_xy *corners, const double *numbers)
{
	int clockwise = 0, anticlockwise = 0;

	for (size_t i = 0; i < CORNERS; i++) {
		corners[i] =
			(struct tcvl_xy){ numbers[2 * i], numbers[2 * i + 1] };
		if (!(fabs(corners[i].x) <= TCV_MAX_OFFSET &&
		      fabs(corners[i].y) <= TCV_MAX_OFFSET))
			return refuse_corners("are not finite, or beyond 2^20");
	}

	for (size_t i = 0; i < CORNERS; i++) {
		struct tcvl_xy a = corners[i], b = corners[(i + 1) % CORNERS];
		struct tcvl_xy c = corners[(i + 2) % CORNERS];
		double turn =
			(b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
		double least = FLAT * hypot(b.x - a.x, b.y - a.y) *
			       hypot(c.x - b.x, c.y - b.y);

		clockwise += turn > least;
		anticlockwise += turn < -least;
	}
	if (clockwise + anticlockwise < CORNERS)
		return refuse_corners("coincide or lie in a line");
	if (clockwise == CORNERS)
		return 0;
	return refuse_corners(anticlockwise == CORNERS ?
				      "would mirror it; " ORDER :
				      "cross or are not convex; " ORDER);
}

/* The longer of the side that starts at corner @first and the opposite one. */
static double longer_side(const struct tcvl_xy *corners, size_t first,
			  double aspect)
{
	double longest = 0;

	for (size_t i = first; i < CORNERS; i += 2) {
		struct tcvl_xy a = corners[i], b = corners[(i + 1) % CORNERS];

		longest = fmax(longest, hypot((b.x - a.x) * aspect, b.y - a.y));
	}
	return longest;
}

/* The picture that the corners would make if they were straightened. */
static struct tinycv_image straightened(const struct tcvl_xy *corners,
					const struct tinycv_image *src)
{
	double aspect = src->aspect_x && src->aspect_y ?
				(double)src->aspect_x / src->aspect_y :
				1;
	double width = longer_side(corners, 0, aspect);
	double height = longer_side(corners, 1, aspect);
	double scale = fmin(1, TCV_MAX_SIZE / fmax(width, height));

	return (struct tinycv_image){ .width = fmax(rint(width * scale), 1),
				      .height = fmax(rint(height * scale), 1) };
}

/* The straightened picture is placed as a frame of its size would be. */
static int view_corners(const struct tcvl_letterbox *box, const double *numbers,
			struct tinycv_view *view)
{
	struct tinycv_letterbox_opts opts = box->opts;
	struct tcvl_area hull = TCVL_NO_AREA;
	struct tcvl_xy corners[CORNERS];
	struct tinycv_image straight;
	struct tcvl_matrix to_square;
	struct tinycv_view placed = {};
	int err = read_corners(corners, numbers);

	if (err)
		return err;

	straight = straightened(corners, box->src);
	opts.sz = sizeof(opts);
	err = tinycv_letterbox_geometry(&straight, box->dst, &opts,
					&placed.geometry);
	if (err)
		return err;

	for (size_t i = 0; i < CORNERS; i++)
		tcvl_extend(&hull, corners[i]);
	view->geometry.placement =
		(struct tinycv_placement){ tcvl_rect_around(hull),
					   placed.geometry.placement.content };
	hull = tcvl_common(hull, tcvl_area_of(tcvl_whole(box->src)));
	view->geometry.bounds = (struct tinycv_box){ hull.low.x, hull.low.y,
						     hull.high.x, hull.high.y };
	to_square = tcvl_then(tcvl_matrix_of(&placed),
			      tcvl_upright(1.0 / straight.width,
					   1.0 / straight.height, 0, 0));
	tcvl_set_matrix(view, tcvl_then(to_square, tcvl_square_to(corners)));
	return 0;
}

static int warp_corners(struct tcv_task *task, const struct tcvl_letterbox *box,
			const struct tinycv_crop *crop,
			struct tinycv_view *view)
{
	struct tinycv_rect content;
	struct tcvl_matrix matrix;
	int err =
		tcvl_check_flags("crops[].flags", crop->flags, TINYCV_CROP_CORNERS) ?:
			tcvl_check_warpable(&box->opts, "a crop by corners");

	if (!err)
		err = view_corners(box, crop->transform, view);
	if (err)
		return err;

	content = tcvl_rect_around(tcvl_visible(view));
	if (tcvl_is_empty(content))
		return tcvl_refuse(TCVL_FAULT(INVALID,
					      .member = "opts.content"),
				   "lies outside the output");

	matrix = tcvl_for_pixels(tcvl_matrix_of(view), content);
	become_warp(task, box, content, box->opts.filter);
	tcvl_set_geometry(&task->op.warp, &matrix, true);
	return 0;
}

/*
 * Any other filter is for the upright crops of the same call. So was nearest in a
 * program that was built for release 1.1, whose options end sooner.
 */
static u32 affine_filter(const struct tinycv_letterbox_opts *opts)
{
	if (opts->filter == TINYCV_FILTER_NEAREST &&
	    opts->sz > offsetof(typeof(*opts), rescale))
		return TINYCV_FILTER_NEAREST;
	return TINYCV_FILTER_LINEAR;
}

int tcvl_warp_crop(struct tcv_task *task, const struct tcvl_letterbox *box,
		   const struct tinycv_crop *crop, struct tinycv_view *view)
{
	bool perspective = crop->flags & TINYCV_WARP_PERSPECTIVE;
	u32 filter = perspective ? box->opts.filter : affine_filter(&box->opts);
	struct tcvl_matrix matrix;
	int err;

	*view = tcvl_plain_view(box->src, &box->canvas);
	if (crop->flags & TINYCV_CROP_CORNERS)
		return warp_corners(task, box, crop, view);

	err = tcvl_check_warp_filter(filter, "a perspective");
	if (err)
		return err;

	err = tcvl_read_transform(&matrix, crop->transform, crop->flags,
				  box->src, &box->canvas);
	if (err) {
		tcvl_rename_member("opts.", "crops[].");
		return err;
	}

	become_warp(task, box, tcvl_whole(&box->canvas), filter);
	tcvl_set_geometry(&task->op.warp, &matrix, perspective);
	tcvl_set_matrix(view, tcvl_for_points(matrix));
	return 0;
}
