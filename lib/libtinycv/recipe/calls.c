// SPDX-License-Identifier: MIT
#include "../ops/mapping.h"
#include "calls.h"
#include "orientation.h"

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

/* The members that a warp's options and a remap's have in common. */
#define SAMPLING                                                             \
	.filter = NUMBER(WARP_FILTER, 0), .mode = NUMBER(WARP_MODE, 0),      \
	.mean = REALS(MEAN), .stddev = REALS(STD),                           \
	.scale = tcvl_scale_of(recipe), .zero_point = NUMBER(ZERO_POINT, 0), \
	.rescale = recipe->values[OPT_RESCALE].at[0]

struct tinycv_warp_opts tcvl_warp_opts(const struct tinycv_recipe *recipe)
{
	const struct tinycv_value *numbers = &recipe->values[OPT_TRANSFORM];

	TINYCV_OPTS(tinycv_warp_opts, opts,
		    .flags = FLAG(INVERSE, TINYCV_WARP_INVERSE), SAMPLING);

	if (numbers->count > ARRAY_SIZE(opts.transform))
		opts.flags |= TINYCV_WARP_PERSPECTIVE;
	memcpy(opts.transform, numbers->at, sizeof(opts.transform));
	memcpy(opts.divisor, numbers->at + ARRAY_SIZE(opts.transform),
	       sizeof(opts.divisor));
	memcpy(opts.constant, recipe->values[OPT_WARP_VALUE].at,
	       sizeof(opts.constant));
	return opts;
}

struct tinycv_lens tcvl_lens_of(const struct tinycv_recipe *recipe)
{
	struct tinycv_lens lens = {
		.model = FLAG(FISHEYE, TINYCV_LENS_FISHEYE),
		.width = NUMBER(CAMERA_SIZE, 0),
		.height = NUMBER(CAMERA_SIZE, 1),
	};

	memcpy(lens.camera, recipe->values[OPT_CAMERA].at, sizeof(lens.camera));
	memcpy(lens.distortion, recipe->values[OPT_DISTORTION].at,
	       sizeof(lens.distortion));
	return lens;
}

static int call_remap(const struct tinycv_recipe *recipe,
		      struct tcvl_target target, const struct tinycv_image *src,
		      const struct tinycv_image *dst)
{
	const struct tinycv_lens lens = tcvl_lens_of(recipe);

	TINYCV_OPTS(tinycv_remap_opts, opts, SAMPLING);

	memcpy(opts.constant, recipe->values[OPT_WARP_VALUE].at,
	       sizeof(opts.constant));
	if (recipe->op == TINYCV_OP_REMAP)
		return CALL(remap, src, dst, recipe->map, &opts);
	return CALL(undistort, src, dst, &lens, &opts);
}

/* Only a letterbox converts. It has no transpose, but a quarter turn and flips do. */
static int call_orient(const struct tinycv_recipe *recipe,
		       struct tcvl_target target,
		       const struct tinycv_image *src,
		       const struct tinycv_image *dst)
{
	const u32 turns = NUMBER(ROTATE, 0) / QUARTER_TURN;
	const u32 flags = NUMBER(FLIP, 0) |
			  FLAG(TRANSPOSE, TINYCV_ORIENT_TRANSPOSE);
	const struct tcv_orientation to = tcv_orientation(turns, flags);

	TINYCV_OPTS(tinycv_letterbox_opts, opts, .turns = to.transpose,
		    .flags = TINYCV_LETTERBOX_STRETCH);

	if (!tcvl_out_format(recipe))
		return CALL(orient, src, dst, turns, flags);

	if (to.transpose ? !to.mirror_y : to.mirror_x)
		opts.flips |= TINYCV_ORIENT_FLIP_H;
	if (to.transpose ? to.mirror_x : to.mirror_y)
		opts.flips |= TINYCV_ORIENT_FLIP_V;
	return CALL(letterbox, src, dst, &opts, NULL);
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
	struct tinycv_warp_opts warp;

	switch ((enum tinycv_op)recipe->op) {
	case TINYCV_OP_RESIZE:
		return call_resize(recipe, target, src, dst);
	case TINYCV_OP_POOL:
		pool = tcvl_pool_opts(recipe);
		return CALL(pool, src, dst, &pool);
	case TINYCV_OP_BORDER:
		return call_border(recipe, target, src, dst);
	case TINYCV_OP_ORIENT:
		return call_orient(recipe, target, src, dst);
	case TINYCV_OP_ROTL:
		return CALL(rotl, src, dst, NUMBER(BITS, 0));
	case TINYCV_OP_WARP:
		warp = tcvl_warp_opts(recipe);
		return CALL(warp, src, dst, &warp);
	case TINYCV_OP_REMAP:
	case TINYCV_OP_UNDISTORT:
		return call_remap(recipe, target, src, dst);
	case TINYCV_OP_BLUR:
		return call_blur(recipe, target, src, dst);
	default:
		return -EINVAL;
	}
}
