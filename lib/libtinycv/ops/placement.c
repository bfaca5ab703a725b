// SPDX-License-Identifier: MIT
#include <math.h>

#include "../argument.h"
#include "placement.h"

static struct tinycv_rect whole(const struct tinycv_image *image)
{
	return (struct tinycv_rect){ 0, 0, image->width, image->height };
}

static bool is_empty(struct tinycv_rect rect)
{
	return !rect.width || !rect.height;
}

static u32 scaled(u32 length, double ratio, u32 room)
{
	double rounded = rint(length * ratio);

	return clamp(rounded, 1, room);
}

/* The same steps in doubles as YOLO's pipelines, so that ties round alike. */
static struct tinycv_rect fit(struct tinycv_rect crop, struct tinycv_rect room)
{
	double ratio = fmin((double)room.width / crop.width,
			    (double)room.height / crop.height);
	u32 width = scaled(crop.width, ratio, room.width);
	u32 height = scaled(crop.height, ratio, room.height);

	return (struct tinycv_rect){ (room.width - width) / 2,
				     (room.height - height) / 2, width,
				     height };
}

struct tinycv_placement tcvl_place(const struct tinycv_image *src,
				   const struct tinycv_image *dst,
				   const struct tinycv_letterbox_opts *opts,
				   struct tinycv_rect crop)
{
	struct tinycv_placement at = {
		.crop = tcvl_is_whole(crop) ? whole(src) : crop,
		.content = whole(dst),
	};

	if (!tcvl_is_whole(opts->content))
		at.content = opts->content;
	else if (!(opts->flags & TINYCV_LETTERBOX_STRETCH) &&
		 !is_empty(at.crop) && !is_empty(at.content))
		at.content = fit(at.crop, at.content);
	return at;
}

static float map_back(float position, u32 content_start, u32 content_length,
		      u32 crop_start, u32 crop_length)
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
	if (is_empty(from) || is_empty(to))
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
