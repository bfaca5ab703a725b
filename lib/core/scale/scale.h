/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Joins a source, a sampler and a sink into the stages of an operation. */
#ifndef TCV_SCALE_H
#define TCV_SCALE_H

#include "sampler.h"

/**
 * struct tcv_scaling - A checked job for them
 * @src: The source.
 * @dst: The destination.
 * @crop: The part of @src, never empty.
 * @content: The part of @dst, never empty.
 * @filter: One of &enum drm_tinycv_filter.
 * @coords: One of &enum drm_tinycv_coords.
 * @reorder: Colours are put in the order of @dst. If not, they keep theirs.
 * @table: What the values of each channel of @dst become, or NULL.
 * @fill: The value of the bars in each of those channels, before the table.
 */
struct tcv_scaling {
	const struct drm_tinycv_image *src;
	const struct drm_tinycv_image *dst;
	struct drm_tinycv_rect crop;
	struct drm_tinycv_rect content;
	u32 filter;
	u32 coords;
	bool reorder;
	const void *table;
	u8 fill[TCV_MAX_APART];
};

/* Checks that @filter exists, and takes @coords. */
int tcv_check_filter(u32 filter, u32 coords, struct drm_tinycv_refusal *why);

/* The types that a checked @filter takes, as bits. */
u32 tcv_filter_types(u32 filter);

/* As the members of &struct tcv_op. */
void tcv_scale_needs(const struct tcv_scaling *job, struct tcv_needs *needs);
void tcv_scale_plan(const struct tcv_scaling *job,
		    const struct tcv_kernels *kernels, u64 *arena);
void tcv_scale_open(void *cursor, const void *plan,
		    const struct tcv_band *band);
void tcv_scale_start(void *cursor);
bool tcv_scale_run(void *cursor, s32 *budget);

#endif /* TCV_SCALE_H */
