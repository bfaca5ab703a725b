/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The colour checks that resize, letterbox and warp share. */
#ifndef TCV_COLOURS_H
#define TCV_COLOURS_H

#include "target.h"

/* Whether the source is not interleaved, or the images state different formats. */
static inline bool tcv_formats_differ(const struct drm_tinycv_op *op)
{
	return !tcv_usable_as(&op->src, TCV_USE_INTERLEAVED) ||
	       (op->src.format && op->dst.format &&
		op->src.format != op->dst.format);
}

/* Checks that the source can be converted to an interleaved u8 destination. */
int tcv_check_conversion(const struct drm_tinycv_op *op,
			 struct drm_tinycv_refusal *why);

/* Checks that the source can become a tensor. @table names the table's field. */
int tcv_check_tensor(const struct tcv_task *task, const char *table,
		     struct drm_tinycv_refusal *why);

/* As &tcv_op.table_size, for a tensor. */
size_t tcv_tensor_table_size(const struct drm_tinycv_op *op);

#endif /* TCV_COLOURS_H */
