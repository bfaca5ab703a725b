// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "resample_axis.h"
#include "sampler.h"

#define TYPES_ALL (BIT(TCV_LAST_TYPE + 1) - 1)
#define COORDS_ALL (BIT(DRM_TINYCV_COORDS_ASYMMETRIC + 1) - 1)
#define HALF_PIXEL BIT(DRM_TINYCV_COORDS_HALF_PIXEL)

const struct tcv_filter tcv_filters[] = {
	[DRM_TINYCV_FILTER_LINEAR] = {
		TCV_NAMES("linear", "bilinear"),
		.types = TCV_TYPES_SMALL_INT | TCV_TYPES_FLOAT,
		.coords = COORDS_ALL,
		.symmetric = true,
		.sampler = &tcv_bilinear_pixel_sampler,
	},
	[DRM_TINYCV_FILTER_NEAREST] = {
		TCV_NAMES("nearest", "nearest-neighbour"),
		.types = TYPES_ALL,
		.coords = COORDS_ALL,
		.symmetric = true,
		.sampler = &tcv_nearest_sampler,
	},
	[DRM_TINYCV_FILTER_AREA] = {
		TCV_NAMES("area"),
		.types = TCV_TYPES_SMALL_INT,
		.coords = HALF_PIXEL,
		.sampler = &tcv_convolve_sampler,
	},
	[DRM_TINYCV_FILTER_ANTIALIAS] = {
		TCV_NAMES("antialias"),
		.types = TCV_TYPES_SMALL_INT,
		.coords = HALF_PIXEL,
		.sampler = &tcv_convolve_sampler,
	},
	[DRM_TINYCV_FILTER_BICUBIC] = {
		TCV_NAMES("bicubic"),
		.types = TCV_TYPES_SMALL_INT,
		.coords = HALF_PIXEL,
		.channels = TCV_MAX_PLANAR_CHANNELS,
		.sampler = &tcv_resample_sampler,
		.weights = &tcv_bicubic_weights,
	},
	[DRM_TINYCV_FILTER_PILLOW_BILINEAR] = {
		TCV_NAMES("pillow-bilinear"),
		.types = TCV_TYPES_SMALL_INT,
		.coords = HALF_PIXEL,
		.channels = TCV_MAX_PLANAR_CHANNELS,
		.sampler = &tcv_resample_sampler,
		.weights = &tcv_triangle_weights,
	},
	[DRM_TINYCV_FILTER_LANCZOS] = {
		TCV_NAMES("lanczos"),
		.types = TCV_TYPES_SMALL_INT,
		.coords = HALF_PIXEL,
		.channels = TCV_MAX_PLANAR_CHANNELS,
		.sampler = &tcv_resample_sampler,
		.weights = &tcv_lanczos_weights,
	},
};

const u32 tcv_filter_count = ARRAY_SIZE(tcv_filters);
