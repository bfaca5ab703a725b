/* SPDX-License-Identifier: MIT */
/* The geometry of a letterbox. */
#ifndef TCVL_PLACEMENT_H
#define TCVL_PLACEMENT_H

#include <stdbool.h>
#include <tinycv.h>

/* Takes unchecked input, and leaves whatever is wrong for the check to find. */
struct tinycv_placement tcvl_place(const struct tinycv_image *src,
				   const struct tinycv_image *dst,
				   const struct tinycv_letterbox_opts *opts,
				   struct tinycv_rect crop);

static inline bool tcvl_is_whole(struct tinycv_rect rect)
{
	return !(rect.x | rect.y | rect.width | rect.height);
}

#endif /* TCVL_PLACEMENT_H */
