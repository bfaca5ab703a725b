/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the makers of random operations share. */
#ifndef TCV_SAMPLE_PARTS_H
#define TCV_SAMPLE_PARTS_H

#include "../core.h"
#include "random.h"

#define TCV_SAMPLE_ANY_KIND U32_MAX

/*
 * Picks a format that suits the image's type, has all of @uses, and has a kind
 * whose bit is set in @kinds.
 */
void tcv_sample_format(struct drm_tinycv_image *image, struct tcv_random *r,
		       u32 uses, u32 kinds);

/* Any interleaved pixel of @type. */
void tcv_sample_pixel(struct drm_tinycv_image *image, struct tcv_random *r,
		      u32 type, u32 elements);

u32 tcv_sample_length(struct tcv_random *r, u32 most);
void tcv_sample_size(struct drm_tinycv_image *image, struct tcv_random *r,
		     u32 elements);

/* Any part of @image, and often the zeros that mean all of it. */
struct drm_tinycv_rect tcv_sample_rect(const struct drm_tinycv_image *image,
				       struct tcv_random *r);

/* Picks the formats of a frame and of a tensor, and the tensor's type. */
void tcv_sample_tensor(struct drm_tinycv_op *op, struct tcv_random *r);

/* Cuts @canvas down to whole blocks, and gives the destination that holds them. */
struct drm_tinycv_image tcv_sample_packing(struct drm_tinycv_packing *packing,
					   struct drm_tinycv_image *canvas,
					   struct tcv_random *r, u32 elements);

/* Fills in the positions of a remap, which lie in the buffer at @src. */
void tcv_sample_positions(const struct drm_tinycv_op *op, struct tcv_random *r,
			  u8 *src);

/* Gives an operation its shapes and its parameters. */
typedef void tcv_maker_fn(struct drm_tinycv_op *op, struct tcv_random *r,
			  u32 elements);

tcv_maker_fn tcv_make_resize;
tcv_maker_fn tcv_make_letterbox;
tcv_maker_fn tcv_make_warp;

#endif /* TCV_SAMPLE_PARTS_H */
