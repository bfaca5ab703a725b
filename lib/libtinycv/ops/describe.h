/* SPDX-License-Identifier: MIT */
/*
 * Each operation has a function that describes it in a task, and two calls
 * that pass the task on: to tcvl_run_task(), and to tcvl_batch_add().
 */
#ifndef TCVL_DESCRIBE_H
#define TCVL_DESCRIBE_H

#include "batch.h"

/* The union is cleared through its widest member. */
static inline struct tcv_task tcvl_new_task(enum drm_tinycv_op_kind kind)
{
	return (struct tcv_task){ .op = { .kind = kind, .params = {} } };
}

static inline struct drm_tinycv_rect tcvl_rect(struct tinycv_rect rect)
{
	return (struct drm_tinycv_rect){ rect.x, rect.y, rect.width,
					 rect.height };
}

static inline struct drm_tinycv_edges tcvl_edges(struct tinycv_edges edges)
{
	return (struct drm_tinycv_edges){ edges.top, edges.right, edges.bottom,
					  edges.left };
}

#endif /* TCVL_DESCRIBE_H */
