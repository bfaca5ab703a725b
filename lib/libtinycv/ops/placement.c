// SPDX-License-Identifier: MIT
/* Where a letterbox puts its content. */
#include <math.h>

#include "letterbox.h"

#define FLAGS (2 * TINYCV_LETTERBOX_ZERO_FILL - 1)

static int check_fit(const struct tinycv_letterbox_opts *opts)
{
	const char *given[4];
	int count = 0;

	if (!tcvl_is_whole(opts->content))
		given[count++] = "opts.content";
	if (opts->short_side)
		given[count++] = "opts.short_side";
	if (opts->flags & TINYCV_LETTERBOX_COVER)
		given[count++] = "covering";
	if (opts->flags & TINYCV_LETTERBOX_STRETCH)
		given[count++] = "stretching";
	if (count > 1)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = given[0]),
				   "excludes %s", given[1]);
	if (opts->flags & TINYCV_LETTERBOX_TOP_LEFT &&
	    opts->flags & TINYCV_LETTERBOX_CENTER_FLOOR)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "opts.flags"),
				   "has two alignments");
	if (opts->flags & TINYCV_LETTERBOX_PAD_CROP &&
	    opts->flags & TINYCV_LETTERBOX_ZERO_FILL)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .member = "opts.flags"),
				   "has zero-fill with a padded crop");
	return 0;
}

int tcvl_letterbox_opts(struct tinycv_letterbox_opts *opts,
			const struct tinycv_letterbox_opts *given)
{
	struct drm_tinycv_refusal why;
	int err = 0;

	*opts = (struct tinycv_letterbox_opts){ .sz = sizeof(*opts) };
	if (given)
		err = tcvl_copy_opts(opts, given, given->sz,
				     offsetof(typeof(*opts), rescale),
				     sizeof(*opts));
	if (err || !given)
		return err;

	if (tcv_check_flags(&why, "opts.flags", opts->flags, FLAGS) ||
	    tcv_check_range(&why, "opts.turns", opts->turns, 0, 3) ||
	    tcv_check_flags(&why, "opts.flips", opts->flips,
			    TCV_ORIENT_FLAGS) ||
	    tcv_check_range(&why, "opts.short_side", opts->short_side, 0,
			    TCV_MAX_CONTENT))
		return tcvl_explain(tcv_errno(&why), &why);
	return tcvl_check_reserved("opts", opts->reserved) ?: check_fit(opts);
}

/* Saturate, so that validation still rejects it. */
static u32 whole_length(double length, u32 most)
{
	return clamp(length, 1, most);
}

struct tcvl_shown tcvl_show(const struct tinycv_image *src,
			    const struct tinycv_letterbox_opts *opts,
			    struct tinycv_rect crop)
{
	double width = crop.width;

	if (src->aspect_x && src->aspect_y)
		width = width * src->aspect_x / src->aspect_y;
	if (tcv_orientation(opts->turns, opts->flips).transpose)
		return (struct tcvl_shown){ crop.height, width };
	return (struct tcvl_shown){ width, crop.height };
}

/* Computed in doubles as YOLO's pipelines do, so that ties round alike. */
static void keep_aspect(struct tinycv_rect *content, struct tcvl_shown crop,
			bool cover)
{
	double x_ratio = content->width / crop.width;
	double y_ratio = content->height / crop.height;
	double ratio = cover ? fmax(x_ratio, y_ratio) : fmin(x_ratio, y_ratio);

	content->width = whole_length(rint(crop.width * ratio),
				      cover ? INT32_MAX : content->width);
	content->height = whole_length(rint(crop.height * ratio),
				       cover ? INT32_MAX : content->height);
}

static void set_short_side(struct tinycv_rect *content, struct tcvl_shown crop,
			   u32 side)
{
	double shorter = fmin(crop.width, crop.height);
	double longer = fmax(crop.width, crop.height);
	u32 length = whole_length(side * longer / shorter, INT32_MAX);

	content->width = crop.width > crop.height ? length : side;
	content->height = crop.height > crop.width ? length : side;
}

static void undo_enlarging(struct tinycv_rect *content, struct tcvl_shown crop)
{
	content->width = whole_length(rint(crop.width), content->width);
	content->height = whole_length(rint(crop.height), content->height);
}

/* By default, an overhang is shared as torchvision's CenterCrop does. */
static u32 centre(u32 length, u32 room, u32 flags)
{
	if (flags & TINYCV_LETTERBOX_TOP_LEFT)
		return 0;
	if (flags & TINYCV_LETTERBOX_CENTER_FLOOR)
		return -(((s64)length - room) >> 1);
	if (length <= room)
		return (room - length) / 2;
	return -(u32)rint((length - room) / 2.0);
}

void tcvl_align(struct tinycv_rect *content, const struct tinycv_image *dst,
		u32 flags)
{
	content->x = centre(content->width, dst->width, flags);
	content->y = centre(content->height, dst->height, flags);
}

static struct tinycv_rect fit(const struct tinycv_image *src,
			      const struct tinycv_image *dst,
			      const struct tinycv_letterbox_opts *opts,
			      struct tinycv_rect crop)
{
	struct tcvl_shown shown = tcvl_show(src, opts, crop);
	struct tinycv_rect content = tcvl_whole(dst);

	if (tcvl_is_empty(crop) || tcvl_is_empty(content))
		return content;

	if (opts->short_side)
		set_short_side(&content, shown, opts->short_side);
	else if (!(opts->flags & TINYCV_LETTERBOX_STRETCH))
		keep_aspect(&content, shown,
			    opts->flags & TINYCV_LETTERBOX_COVER);
	if (opts->flags & TINYCV_LETTERBOX_NO_ENLARGE)
		undo_enlarging(&content, shown);
	tcvl_align(&content, dst, opts->flags);
	return content;
}

struct tinycv_placement tcvl_place(const struct tinycv_image *src,
				   const struct tinycv_image *dst,
				   const struct tinycv_letterbox_opts *opts,
				   struct tinycv_rect crop)
{
	struct tinycv_placement at = {
		.crop = tcvl_is_whole(crop) ? tcvl_whole(src) : crop,
		.content = opts->content,
	};

	if (tcvl_is_whole(at.content))
		at.content = fit(src, dst, opts, at.crop);
	return at;
}
