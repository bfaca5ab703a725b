/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Chooses the layers and the encoder that together make a YUV destination. */
#ifndef TCV_YUV_ROUTE_H
#define TCV_YUV_ROUTE_H

#include "layer.h"
#include "pixels/encoder.h"

#define TCV_MAX_LAYERS TCV_YUV_COMPONENTS

/*
 * How a YUV destination is made, a block of lines at a time.
 * @layers: One of pixels; or one of luma and one or two of chroma; or none, if the
 *	encoder can read the source.
 * @planes: For each layer, the planes of the block that its target consists of.
 * @encodes: The block is scratch memory, or the source, and @encoder reads it. If
 *	not, it is a part of the destination.
 * @columns: Lines are columns, since the picture is transposed. Else they are rows.
 * @lines: The most in a block. It is even.
 * @shift: 1 if two lines share their chroma.
 * @block_rows: The rows of each plane of a block in scratch memory.
 * @corners: With no layers, the bytes from the start of each source plane to the crop.
 */
struct tcv_yuv_route {
	u32 layers;
	u8 planes[TCV_MAX_LAYERS][2];
	bool encodes;
	bool columns;
	u32 lines;
	u32 shift;
	u32 block_rows[DRM_TINYCV_MAX_PLANES];
	size_t corners[DRM_TINYCV_MAX_PLANES];
	struct tcv_encoder encoder;
};

void tcv_yuv_choose_route(struct tcv_yuv_route *route,
			  const struct tcv_canvas *canvas,
			  const struct drm_tinycv_op *op);

/* Narrows a copy of that canvas to layer @index. */
void tcv_yuv_describe_layer(struct tcv_canvas *canvas,
			    const struct tcv_yuv_route *route,
			    const struct drm_tinycv_op *op, u32 index);

#endif /* TCV_YUV_ROUTE_H */
