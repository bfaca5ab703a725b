/* SPDX-License-Identifier: MIT */
/* Many crops of one frame, each to its own image of a tensor. */
#ifndef TCVL_CROPS_H
#define TCVL_CROPS_H

#include "../errors.h"

/* Makes @err, unless it is 0, the status of each crop. Returns it. */
int tcvl_fail_each(struct tinycv_crop *crops, size_t count, int err);

/*
 * As tinycv_letterbox_each(), for any @count. All crops are checked before any
 * runs, and with @strict the first that fails ends the call.
 */
int tcvl_run_crops(struct tinycv *ctx, const struct tinycv_image *src,
		   const struct tinycv_image *dst,
		   const struct tinycv_letterbox_opts *opts,
		   struct tinycv_crop *crops, size_t count, bool strict);

#endif /* TCVL_CROPS_H */
