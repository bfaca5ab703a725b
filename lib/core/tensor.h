/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Orders the colours of a result, maps them, lays them out and adds bars. */
#ifndef TCV_TENSOR_H
#define TCV_TENSOR_H

#include "resize_kernels.h"
#include "scale.h"

/**
 * struct tcv_tensor - A three-channel destination
 * @kernels: The row kernels.
 * @image: Its shape.
 * @content: The part that the sampler makes.
 * @table: What the values of each channel become, or NULL.
 * @channels: Elements in a pixel of @line: 1, 3 or 4.
 * @reverse: The colours of @line are in the other order.
 * @size: Bytes in an element of the destination.
 * @planes: Planes of the destination: 1 or 3.
 * @pixel: Bytes of a pixel in each.
 * @first: The first row of each.
 * @bar_x: The next column to put bars in.
 * @bar_y: Its row.
 * @bar_end: Just past the last row of the band.
 * @line: Room for an interleaved row.
 * @colours: Room for a row of each channel of the destination.
 * @mapped: Likewise, after an 8-bit @table.
 * @patterns: For each plane, a piece of a bar.
 *
 * The caller sets the members up to @reverse.
 */
struct tcv_tensor {
	const struct tcv_resize_kernels *kernels;
	const struct drm_tinycv_image *image;
	struct drm_tinycv_rect content;
	const u8 *table;
	u32 channels;
	bool reverse;
	u32 size;
	u32 planes;
	u32 pixel;
	u8 *first[TCV_COLOURS];
	u32 bar_x;
	u32 bar_y;
	u32 bar_end;
	u8 *line;
	u8 *colours[TCV_COLOURS];
	u8 *mapped[TCV_COLOURS];
	u8 *patterns[TCV_COLOURS];
};

/* The memory of a tensor whose content has @shape, and its work. */
size_t tcv_tensor_size(const struct tcv_shape *shape);
u64 tcv_tensor_work(const struct drm_tinycv_image *image,
		    const struct tcv_shape *shape);
struct tcv_tensor *tcv_tensor_carve(const struct tcv_shape *shape,
				    uintptr_t *arena);

/* @fill is in the order of the destination's channels. */
void tcv_tensor_plan(struct tcv_tensor *tensor, const u8 *fill);

/* Points the tensor, and the @sink that leads to it, at a band. */
void tcv_tensor_start(struct tcv_tensor *tensor, const struct tcv_band *band,
		      struct tcv_sink *sink);

/* Goes on with the bars of the band. Returns true once they are done. */
bool tcv_tensor_bars(struct tcv_tensor *tensor, s32 *budget);

/*
 * As tcv_sink_row() and tcv_sink_write(), for a sampler that makes each channel
 * apart. The @planes are for column @x.
 */
void tcv_tensor_planes(const struct tcv_tensor *tensor, u32 y, u32 x,
		       u8 **planes);
s32 tcv_tensor_write_planes(const struct tcv_tensor *tensor, u32 y, u32 x,
			    u32 count, u8 *const *planes);

#endif /* TCV_TENSOR_H */
