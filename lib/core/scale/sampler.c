// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The list of filters. */
#include "axis.h"
#include "sampler.h"

static const struct tcv_sampler *const samplers[TCV_LAST_FILTER + 1] = {
	[DRM_TINYCV_FILTER_LINEAR] = &tcv_bilinear_sampler,
	[DRM_TINYCV_FILTER_NEAREST] = &tcv_nearest_sampler,
	[DRM_TINYCV_FILTER_AREA] = &tcv_area_sampler,
	[DRM_TINYCV_FILTER_ANTIALIAS] = &tcv_antialias_sampler,
	[DRM_TINYCV_FILTER_BICUBIC] = &tcv_bicubic_sampler,
};

const struct tcv_sampler *tcv_find_sampler(u32 filter)
{
	return filter < ARRAY_SIZE(samplers) ? samplers[filter] : NULL;
}

static bool lies_on_pixels(const struct tcv_shape *shape)
{
	return tcv_axis_is_whole(shape->src_width, shape->scaled_width,
				 shape->coords) &&
	       tcv_axis_is_whole(shape->src_height, shape->scaled_height,
				 shape->coords);
}

static bool halves(const struct tcv_shape *shape)
{
	return shape->src_width == 2 * shape->scaled_width &&
	       shape->src_height == 2 * shape->scaled_height &&
	       shape->coords == DRM_TINYCV_COORDS_HALF_PIXEL &&
	       shape->type == DRM_TINYCV_TYPE_U8 &&
	       shape->channels <= TCV_HALVE_CHANNELS;
}

const struct tcv_sampler *tcv_choose_sampler(u32 filter,
					     const struct tcv_shape *shape)
{
	if (filter != DRM_TINYCV_FILTER_LINEAR)
		return samplers[filter];
	if (BIT(shape->type) & TCV_TYPES_FLOAT)
		return &tcv_float_sampler;
	if (lies_on_pixels(shape))
		return &tcv_nearest_sampler;
	return halves(shape) ? &tcv_halving_sampler : &tcv_bilinear_sampler;
}
