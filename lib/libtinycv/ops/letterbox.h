/* SPDX-License-Identifier: MIT */
/* A letterbox on its way to a job. */
#ifndef TCVL_LETTERBOX_H
#define TCVL_LETTERBOX_H

#include "describe.h"
#include "placement.h"

/**
 * struct tcvl_letterbox - A letterbox that is described
 * @src: The frame.
 * @dst: The tensor.
 * @opts: The options, at their full size.
 * @task: The task.
 * @table: Its table, unless that is the caller's.
 */
struct tcvl_letterbox {
	const struct tinycv_image *src;
	const struct tinycv_image *dst;
	struct tinycv_letterbox_opts opts;
	struct tcv_task task;
	u8 table[TCV_MAX_TABLE];
};

/* As tcvl_describe_letterbox(), without the mapping of values. */
int tcvl_describe_placing(struct tcvl_letterbox *box,
			  const struct tinycv_image *src,
			  const struct tinycv_image *dst,
			  const struct tinycv_letterbox_opts *opts);

/* Leaves the task to be aimed, bound and checked. */
int tcvl_describe_letterbox(struct tcvl_letterbox *box,
			    const struct tinycv_image *src,
			    const struct tinycv_image *dst,
			    const struct tinycv_letterbox_opts *opts);

/* Aims the task at @crop, and returns the rectangles that it then has. */
struct tinycv_placement tcvl_aim(struct tcvl_letterbox *box,
				 struct tinycv_rect crop);

/* Refuses to give @placements that could not tell where things went. */
int tcvl_check_placements(const struct tcvl_letterbox *box,
			  const struct tinycv_placement *placements);

#endif /* TCVL_LETTERBOX_H */
