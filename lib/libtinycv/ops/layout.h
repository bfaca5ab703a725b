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

/* The type of an unchecked image, which a format such as gray16 may imply. */
static inline u32 tcvl_type_of(const struct tinycv_image *image)
{
	const struct tcv_format *format = tcv_format(image->format);

	return image->type ?: (format ? format->type : 0);
}

static inline bool tcvl_is_u16(const struct tinycv_image *image)
{
	return tcvl_type_of(image) == TINYCV_TYPE_U16;
}

#endif /* TCVL_LAYOUT_H */
