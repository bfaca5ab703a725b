// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The list of filters. */
#include "axis.h"
#include "sampler.h"

/* The halve kernel needs a vector of them to be quick. */
#define HALVED_ELEMENTS 32

#define TYPES_ALL (BIT(TCV_LAST_TYPE + 1) - 1)
#define COORDS_ALL (BIT(DRM_TINYCV_COORDS_ASYMMETRIC + 1) - 1)
#define HALF_PIXEL BIT(DRM_TINYCV_COORDS_HALF_PIXEL)

const struct tcv_filter tcv_filters[] = {
	[DRM_TINYCV_FILTER_LINEAR] = {
		TCV_NAMES("linear", "bilinear"),
		.types = TCV_TYPES_SMALL_INT | TCV_TYPES_FLOAT,
		.coords = COORDS_ALL,
		.symmetric = true,
		.sampler = &tcv_bilinear_sampler,
	},
	[DRM_TINYCV_FILTER_NEAREST] = {
		TCV_NAMES("nearest"),
		.types = TYPES_ALL,
		.coords = COORDS_ALL,
		.symmetric = true,
		.sampler = &tcv_nearest_sampler,
	},
	[DRM_TINYCV_FILTER_AREA] = {
		TCV_NAMES("area"),
		.types = TCV_TYPES_SMALL_INT,
		.coords = HALF_PIXEL,
		.sampler = &tcv_area_sampler,
	},
	[DRM_TINYCV_FILTER_ANTIALIAS] = {
		TCV_NAMES("antialias"),
		.types = TCV_TYPES_SMALL_INT,
		.coords = HALF_PIXEL,
		.sampler = &tcv_antialias_sampler,
	},
	[DRM_TINYCV_FILTER_BICUBIC] = {
		TCV_NAMES("bicubic"),
		.types = TCV_TYPES_SMALL_INT,
		.coords = HALF_PIXEL,
		.channels = TCV_MAX_APART,
		.sampler = &tcv_bicubic_sampler,
	},
};

const u32 tcv_filter_count = ARRAY_SIZE(tcv_filters);

static bool lies_on_pixels(const struct tcv_shape *shape)
{
	return tcv_axis_is_whole(shape->src_width, shape->scaled_width,
				 shape->coords) &&
	       tcv_axis_is_whole(shape->src_height, shape->scaled_height,
				 shape->coords);
}

static bool keeps_size(const struct tcv_shape *shape)
{
	return shape->src_width == shape->scaled_width &&
	       shape->src_height == shape->scaled_height;
}

static bool halves(const struct tcv_shape *shape)
{
	return shape->src_width == 2 * shape->scaled_width &&
	       shape->src_height == 2 * shape->scaled_height &&
	       shape->coords == DRM_TINYCV_COORDS_HALF_PIXEL &&
	       shape->type == DRM_TINYCV_TYPE_U8 &&
	       shape->channels <= TCV_HALVE_CHANNELS;
}

static bool has_small_boxes(const struct tcv_shape *shape)
{
	return shape->type == DRM_TINYCV_TYPE_U8 &&
	       shape->channels <= TCV_MAX_APART &&
	       shape->src_width % shape->scaled_width == 0 &&
	       shape->src_height % shape->scaled_height == 0 &&
	       shape->src_width <= TCV_BOX_SIDE * shape->scaled_width &&
	       shape->src_height <= TCV_BOX_SIDE * shape->scaled_height;
}

const struct tcv_sampler *tcv_choose_sampler(u32 filter,
					     const struct tcv_scale *scale)
{
	const struct tcv_shape *shape = &scale->shape;

	if (keeps_size(shape) && !(BIT(shape->type) & TCV_TYPES_FLOAT))
		return &tcv_nearest_sampler;
	if (filter == DRM_TINYCV_FILTER_AREA && halves(shape))
		filter = DRM_TINYCV_FILTER_LINEAR;
	if (filter == DRM_TINYCV_FILTER_AREA && scale->source.direct &&
	    has_small_boxes(shape))
		return &tcv_box_sampler;
	if (filter != DRM_TINYCV_FILTER_LINEAR)
		return tcv_filters[filter].sampler;
	if (BIT(shape->type) & TCV_TYPES_FLOAT)
		return &tcv_float_sampler;
	if (lies_on_pixels(shape))
		return &tcv_nearest_sampler;
	if (halves(shape) && shape->width * shape->channels >= HALVED_ELEMENTS)
		return &tcv_halving_sampler;
	return &tcv_bilinear_sampler;
}

const struct tcv_sampler *tcv_refine_sampler(const struct tcv_sampler *sampler,
					     const struct tcv_scale *scale)
{
	if (sampler == &tcv_nearest_sampler && keeps_size(&scale->shape) &&
	    scale->source.direct && scale->sink.direct)
		return &tcv_copy_sampler;
	return sampler;
}
