/* SPDX-License-Identifier: MIT */
/* Where the rows of an image lie. */
#ifndef TCVL_LAYOUT_H
#define TCVL_LAYOUT_H

#include "../errors.h"

/* Fills in @image, defaults included, except for its handles. */
void tcvl_lay_out(struct drm_tinycv_image *image,
		  const struct tinycv_image *from);

static inline bool tcvl_names_memory(const struct tinycv_plane *plane)
{
	return plane->data || plane->buffer ||
	       plane->flags & TINYCV_PLANE_DMABUF;
}

#endif /* TCVL_LAYOUT_H */
