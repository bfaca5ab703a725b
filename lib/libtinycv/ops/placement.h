/* SPDX-License-Identifier: MIT */
/* Where a letterbox puts its content. */
#ifndef TCVL_PLACEMENT_H
#define TCVL_PLACEMENT_H

#include "../argument.h"
#include "orientation.h"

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

static inline struct tinycv_rect tcvl_whole(const struct tinycv_image *image)
{
	return (struct tinycv_rect){ 0, 0, image->width, image->height };
}

#endif /* TCVL_PLACEMENT_H */
