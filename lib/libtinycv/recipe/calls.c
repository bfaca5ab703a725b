// SPDX-License-Identifier: MIT
#include "../ops/mapping.h"
#include "calls.h"

#define CALL(name, ...)                                                  \
	(target.batch ? tinycv_batch_##name(target.batch, __VA_ARGS__) : \
			tinycv_##name(target.ctx, __VA_ARGS__))

int tcvl_check_mapping(const struct tinycv_recipe *recipe, u32 src_type)
{
	const struct tinycv_image dst = { .type = tcvl_tensor_type(recipe) };
	const struct tcvl_mapping mapping = {
		.mean = REALS(MEAN),
		.stddev = REALS(STD),
		.scale = tcvl_scale_of(recipe),
		.zero_point = NUMBER(ZERO_POINT, 0),
		.rescale = recipe->values[OPT_RESCALE].at[0],
	};

	return tcvl_check_sense(&mapping, src_type, &dst);
}

static int call_resize(const struct tinycv_recipe *recipe,
		       struct tcvl_target target,
		       const struct tinycv_image *src,
		       const struct tinycv_image *dst)
{
	TINYCV_OPTS(tinycv_resize_opts, opts, .crop = FOUR(CROP),
		    .filter = NUMBER(FILTER, 0), .coords = NUMBER(COORDS, 0));

	return CALL(resize, src, dst, &opts);
}

struct tinycv_pool_opts tcvl_pool_opts(const struct tinycv_recipe *recipe)
{
	return (struct tinycv_pool_opts){
		.sz = sizeof(struct tinycv_pool_opts),
		.mode = NUMBER(OP, 0),
		.flags = FLAG(CEIL, TINYCV_POOL_CEIL) |
			 FLAG(COUNT_PAD, TINYCV_POOL_COUNT_PAD) |
			 FLAG(GLOBAL, TINYCV_POOL_GLOBAL),
		.kernel_x = NUMBER(KERNEL, 0),
		.kernel_y = NUMBER(KERNEL, 1),
		.stride_x = NUMBER(STRIDE, 0),
		.stride_y = NUMBER(STRIDE, 1),
		.dilation_x = NUMBER(DILATION, 0),
		.dilation_y = NUMBER(DILATION, 1),
		.padding = FOUR(PAD),
	};
}

static int call_border(const struct tinycv_recipe *recipe,
		       struct tcvl_target target,
		       const struct tinycv_image *src,
		       const struct tinycv_image *dst)
{
	TINYCV_OPTS(tinycv_border_opts, opts, .size = FOUR(PAD),
		    .mode = NUMBER(MODE, 0));

	memcpy(opts.value, recipe->values[OPT_VALUE].at, sizeof(opts.value));
	return CALL(border, tcvl_has(recipe, OPT_IN_PLACE) ? NULL : src, dst,
		    &opts);
}

static int call_warp(const struct tinycv_recipe *recipe,
		     struct tcvl_target target, const struct tinycv_image *src,
		     const struct tinycv_image *dst)
{
	struct tinycv_warp_opts opts = {
		.sz = sizeof(opts),
		.flags = FLAG(INVERSE, TINYCV_WARP_INVERSE),
		.mode = NUMBER(WARP_MODE, 0),
		.value = FOUR(WARP_VALUE),
		.mean = REALS(MEAN),
		.stddev = REALS(STD),
		.scale = tcvl_scale_of(recipe),
		.zero_point = NUMBER(ZERO_POINT, 0),
		.rescale = recipe->values[OPT_RESCALE].at[0],
	};

	memcpy(opts.transform, recipe->values[OPT_TRANSFORM].at,
	       sizeof(opts.transform));
	return CALL(warp, src, dst, &opts);
}

static int call_blur(const struct tinycv_recipe *recipe,
		     struct tcvl_target target, const struct tinycv_image *src,
		     const struct tinycv_image *dst)
{
	struct tinycv_blur_opts opts = {
		.sz = sizeof(opts),
		.kernel_x = NUMBER(BLUR_KERNEL, 0),
		.kernel_y = NUMBER(BLUR_KERNEL, 1),
		.sigma_x = recipe->values[OPT_SIGMA].at[0],
		.sigma_y = recipe->values[OPT_SIGMA].at[1],
		.mode = (u32)tcvl_effective(recipe, OPT_BLUR_MODE).at[0],
	};

	return CALL(blur, src, dst, &opts);
}

int tcvl_call(const struct tinycv_recipe *recipe, struct tcvl_target target,
	      const struct tinycv_image *src, const struct tinycv_image *dst)
{
	struct tinycv_pool_opts pool;

	switch ((enum tinycv_op)recipe->op) {
	case TINYCV_OP_RESIZE:
		return call_resize(recipe, target, src, dst);
	case TINYCV_OP_POOL:
		pool = tcvl_pool_opts(recipe);
		return CALL(pool, src, dst, &pool);
	case TINYCV_OP_BORDER:
		return call_border(recipe, target, src, dst);
	case TINYCV_OP_ORIENT:
		return CALL(orient, src, dst, NUMBER(ROTATE, 0) / QUARTER_TURN,
			    NUMBER(FLIP, 0) |
				    FLAG(TRANSPOSE, TINYCV_ORIENT_TRANSPOSE));
	case TINYCV_OP_ROTL:
		return CALL(rotl, src, dst, NUMBER(BITS, 0));
	case TINYCV_OP_WARP:
		return call_warp(recipe, target, src, dst);
	case TINYCV_OP_BLUR:
		return call_blur(recipe, target, src, dst);
	default:
		return -EINVAL;
	}
}
