/* SPDX-License-Identifier: MIT */
/* A checked recipe as the options of its operation's call. */
#ifndef TCVL_CALLS_H
#define TCVL_CALLS_H

#include "recipe.h"

/* @opts points to @fill and into the recipe, so this cannot be copied. */
struct tcvl_letterbox_call {
	struct tinycv_letterbox_opts opts;
	u16 fill[3];
};

/**
 * struct tcvl_target - Where a call goes
 * @ctx: Runs it, unless there is a batch.
 * @batch: Gains it.
 * @geometry: Receives that of a letterbox, or NULL.
 */
struct tcvl_target {
	struct tinycv *ctx;
	struct tinycv_batch *batch;
	struct tinycv_geometry *geometry;
};

struct tinycv_pool_opts tcvl_pool_opts(const struct tinycv_recipe *recipe);

/* Gives @dst the tensor's width and height, which may depend on those of @src. */
int tcvl_letterbox_call(struct tcvl_letterbox_call *call,
			const struct tinycv_recipe *recipe,
			const struct tinycv_image *src,
			struct tinycv_image *dst);

int tcvl_call(const struct tinycv_recipe *recipe, struct tcvl_target target,
	      const struct tinycv_image *src, const struct tinycv_image *dst);

/* Checks the mapping of values, for a source of @src_type. */
int tcvl_check_mapping(const struct tinycv_recipe *recipe, u32 src_type);

#endif /* TCVL_CALLS_H */
