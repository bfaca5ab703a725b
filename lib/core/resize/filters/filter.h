/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Everything that is known of a resize filter. The rows are in table.c. */
#ifndef TCV_FILTER_H
#define TCV_FILTER_H

#include "base.h"

struct tcv_resample_weights;
struct tcv_sampler;

/**
 * struct tcv_filter - A filter
 * @name: What the front ends call it.
 * @aliases: What other tools call it, in lower case. Ends with NULL.
 * @types: Bit n is set if it takes &enum drm_tinycv_type n.
 * @coords: Bit n is set if it takes &enum drm_tinycv_coords n.
 * @channels: The most channels that it takes; 0 for any number.
 * @symmetric: It rounds alike in every direction, so the result can be mirrored
 *	and transposed in place of the source.
 * @sampler: Its general implementation. tcv_choose_sampler() may find a faster one.
 * @weights: Its weight function, if @sampler is the resampler.
 */
struct tcv_filter {
	const char *name;
	const char *const *aliases;
	u32 types;
	u32 coords;
	u32 channels;
	bool symmetric;
	const struct tcv_sampler *sampler;
	const struct tcv_resample_weights *weights;
};

extern const struct tcv_filter tcv_filters[];
extern const u32 tcv_filter_count;

/* The row of an &enum drm_tinycv_filter, or NULL past the last. */
static inline const struct tcv_filter *tcv_filter(u32 filter)
{
	return filter < tcv_filter_count ? &tcv_filters[filter] : NULL;
}

#endif /* TCV_FILTER_H */
