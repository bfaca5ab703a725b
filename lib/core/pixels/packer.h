/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A packed destination holds a canvas as patches, or as padded pixels. The packer
 * copies rectangles of that canvas from scratch rows to where they belong.
 */
#ifndef TCV_PACKER_H
#define TCV_PACKER_H

#include "target.h"

/*
 * The plan of a packer. Its first members are those of &struct drm_tinycv_packing.
 * @planes: Planes of the canvas: 1, or one for each channel.
 * @pixel: Bytes of a pixel in each of those.
 * @patch: Bytes from one patch to the next.
 * @spare: Bytes of zeros that end a patch.
 * @stride: Bytes from one row of blocks to the next.
 * @step: The most patches that one step writes.
 */
struct tcv_packer {
	u32 patch_width;
	u32 patch_height;
	u32 merge;
	u32 repeat;
	u32 planes;
	u32 size;
	u32 pixel;
	u32 patch;
	u32 spare;
	size_t stride;
	u32 step;
	const struct tcv_kernels *kernels;
};

/**
 * struct tcv_parcel - A rectangle of the canvas on its way to the destination
 * @planes: Its first pixel in each plane. %TCV_PAD_SLACK bytes can be read after
 *	each row.
 * @stride: Bytes between its rows. It may be 0.
 * @rect: Where it lies on the canvas. It may be empty.
 * @x: The next column to write, counted from that corner. It starts as 0.
 * @y: The next row, counted in the same way.
 */
struct tcv_parcel {
	const u8 *planes[DRM_TINYCV_MAX_PLANES];
	size_t stride;
	struct drm_tinycv_rect rect;
	u32 x;
	u32 y;
};

/* That of a letterbox or a warp, or else NULL. Safe on an unchecked operation. */
static inline const struct drm_tinycv_packing *
tcv_packing_of(const struct drm_tinycv_op *op)
{
	if (op->kind == DRM_TINYCV_OP_WARP)
		return &op->warp.packing;
	return op->kind == DRM_TINYCV_OP_LETTERBOX ? &op->letterbox.packing :
						     NULL;
}

/* Safe on an unchecked operation. */
static inline bool tcv_is_packed(const struct drm_tinycv_op *op)
{
	const struct drm_tinycv_packing *packing = tcv_packing_of(op);

	return packing &&
	       (packing->format | packing->patch_width | packing->patch_height |
		packing->merge | packing->repeat);
}

/* Checks a packing called @name, and the format, channels and size of its destination. */
int tcv_check_named_packing(const char *name,
			    const struct drm_tinycv_packing *packing,
			    const struct drm_tinycv_image *dst,
			    struct drm_tinycv_refusal *why);

/* Checks the packing of a letterbox. */
static inline int tcv_check_packing(const struct drm_tinycv_packing *packing,
				    const struct drm_tinycv_image *dst,
				    struct drm_tinycv_refusal *why)
{
	return tcv_check_named_packing("letterbox.packing", packing, dst, why);
}

/* The canvas of a checked packing, as an image with no memory. */
void tcv_unpacked(struct drm_tinycv_image *canvas,
		  const struct drm_tinycv_packing *packing,
		  const struct drm_tinycv_image *dst);

/* The image that content is placed on: the destination, or its canvas in @room. */
static inline const struct drm_tinycv_image *
tcv_canvas_image(const struct drm_tinycv_op *op, struct drm_tinycv_image *room)
{
	if (!tcv_is_packed(op))
		return &op->dst;
	tcv_unpacked(room, tcv_packing_of(op), &op->dst);
	return room;
}

/* Leaves the kernels to the caller. @canvas describes tcv_unpacked(). */
void tcv_packer_describe(struct tcv_packer *packer,
			 const struct drm_tinycv_op *op,
			 const struct tcv_target *canvas);

/* Rows of the canvas in one row of the destination. */
static inline u32 tcv_packed_rows(const struct tcv_packer *packer)
{
	return packer->merge * packer->patch_height;
}

/* Cost of writing @rect as one parcel. */
u64 tcv_pack_work(const struct tcv_packer *packer,
		  const struct drm_tinycv_rect *rect);

/*
 * Continues a parcel to the image that starts at @dst, and returns true once it
 * is done. The zeros of a patch are written with its first pixel.
 */
bool tcv_pack(const struct tcv_packer *packer, u8 *dst,
	      struct tcv_parcel *parcel, s32 *budget);

#endif /* TCV_PACKER_H */
