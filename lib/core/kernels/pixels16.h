/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels that convert and map interleaved pixels of u16. */
#ifndef TCV_KERNELS_PIXELS16_H
#define TCV_KERNELS_PIXELS16_H

#include "base.h"

/* Fractional bits of the weights of gray. */
#define TCV_GRAY16_BITS 15

/*
 * Weighs the first three of 3 or 4 @channels, and rounds half up. The @weights
 * add up to one.
 */
typedef void tcv_to_gray16_fn(const u32 *weights, const u8 *in, u32 channels,
			      u8 *out, u32 count);

/**
 * struct tcv_map16 - How one channel becomes elements of a tensor
 * @mapping: A checked formula, whose arithmetic is that of floats.h.
 * @channels: Elements in an input pixel: 1, 3 or 4.
 * @channel: The one to map.
 * @type: Of the results: u8, s8, s16, f16, bf16 or f32.
 * @pitch: Bytes from one result to the next. For u8 and s8 it is 1.
 */
struct tcv_map16 {
	struct drm_tinycv_mapping mapping;
	u32 channels;
	u32 channel;
	u32 type;
	u32 pitch;
};

typedef void tcv_map16_fn(const struct tcv_map16 *how, const u8 *in, u8 *out,
			  u32 count);

#endif /* TCV_KERNELS_PIXELS16_H */
