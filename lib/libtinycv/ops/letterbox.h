/* SPDX-License-Identifier: MIT */
/* A letterbox on its way to a job: its placing, its geometry and its crops. */
#ifndef TCVL_LETTERBOX_H
#define TCVL_LETTERBOX_H

#include "describe.h"
#include "orientation.h"
#include "view.h"

/*
 * Checks the caller's options, which may be NULL, and copies them to @opts.
 * The mapping of values is not checked.
 */
int tcvl_letterbox_opts(struct tinycv_letterbox_opts *opts,
			const struct tinycv_letterbox_opts *given);

/* Takes unchecked input, and leaves whatever is wrong for the check to find. */
struct tinycv_placement tcvl_place(const struct tinycv_image *src,
				   const struct tinycv_image *dst,
				   const struct tinycv_letterbox_opts *opts,
				   struct tinycv_rect crop);

/* A crop as it is shown and turned, in units of a pixel's height. */
struct tcvl_shown {
	double width;
	double height;
};

struct tcvl_shown tcvl_show(const struct tinycv_image *src,
			    const struct tinycv_letterbox_opts *opts,
			    struct tinycv_rect crop);

/* Gives @content its position in @dst, by the TINYCV_LETTERBOX flags. */
void tcvl_align(struct tinycv_rect *content, const struct tinycv_image *dst,
		u32 flags);

/* Whether checked options may put content outside the destination. */
static inline bool tcvl_may_overhang(const struct tinycv_letterbox_opts *opts)
{
	return opts->short_side || (opts->flags & (TINYCV_LETTERBOX_COVER |
						   TINYCV_LETTERBOX_OVERHANG));
}

static inline bool tcvl_is_whole(struct tinycv_rect rect)
{
	return !(rect.x | rect.y | rect.width | rect.height);
}

static inline bool tcvl_is_empty(struct tinycv_rect rect)
{
	return !rect.width || !rect.height;
}

/*
 * A letterbox that is described.
 * @canvas: The size, format and type that content is placed on. With no packing,
 *	those of @dst.
 * @table: Its table, unless that is the caller's.
 */
struct tcvl_letterbox {
	const struct tinycv_image *src;
	const struct tinycv_image *dst;
	struct tinycv_image canvas;
	struct tinycv_letterbox_opts opts;
	struct tcv_task task;
	u8 table[TCV_MAX_TABLE];
};

/* As tcvl_describe_letterbox(), without the mapping of values. */
int tcvl_describe_placing(struct tcvl_letterbox *box,
			  const struct tinycv_image *src,
			  const struct tinycv_image *dst,
			  const struct tinycv_letterbox_opts *opts);

/* Leaves the task to be aimed, bound and checked. */
int tcvl_describe_letterbox(struct tcvl_letterbox *box,
			    const struct tinycv_image *src,
			    const struct tinycv_image *dst,
			    const struct tinycv_letterbox_opts *opts);

/* Aims the task at @crop, and returns the rectangles that it then has. */
struct tinycv_placement tcvl_aim(struct tcvl_letterbox *box,
				 struct tinycv_rect crop);

/* Refuses to give @placements that could not tell where things went. */
int tcvl_check_placements(const struct tcvl_letterbox *box,
			  const struct tinycv_placement *placements);

/* Takes the rectangles of a letterbox that has passed its check. */
struct tinycv_geometry tcvl_placed_geometry(const struct tcvl_letterbox *box,
					    struct tinycv_placement at);

/* Aims the task at @crop, checks its placing and its lens, and gives its view. */
int tcvl_find_view(struct tcvl_letterbox *box, struct tinycv_rect crop,
		   struct tinycv_view *view);

/* Refuses options that @user, which runs as a warp, could not follow. */
int tcvl_check_warpable(const struct tinycv_letterbox_opts *opts,
			const char *user);

/* Makes @err, unless it is 0, the status of each crop. Returns it. */
int tcvl_fail_each(struct tinycv_crop *crops, size_t count, int err);

/*
 * As tinycv_letterbox_each(), for any @count. All crops are checked before any
 * runs, and with @strict the first that fails ends the call.
 */
int tcvl_run_crops(struct tinycv *ctx, const struct tinycv_image *src,
		   const struct tinycv_image *dst,
		   const struct tinycv_letterbox_opts *opts,
		   struct tinycv_crop *crops, size_t count, bool strict);

#endif /* TCVL_LETTERBOX_H */
