// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Chooses the fastest sampler that gives the bytes of a filter. */
#include "bilinear.h"

/* The halve kernel is fast only with at least a vector of elements. */
#define HALVED_ELEMENTS 32

static bool lies_on_pixels(const struct tcv_geometry *geom)
{
	return tcv_axis_is_whole(geom->src_width, geom->scaled_width,
				 geom->coords) &&
	       tcv_axis_is_whole(geom->src_height, geom->scaled_height,
				 geom->coords);
}

static bool keeps_size(const struct tcv_geometry *geom)
{
	return geom->src_width == geom->scaled_width &&
	       geom->src_height == geom->scaled_height;
}

static bool halves(const struct tcv_geometry *geom)
{
	return geom->src_width == 2 * geom->scaled_width &&
	       geom->src_height == 2 * geom->scaled_height &&
	       geom->coords == DRM_TINYCV_COORDS_HALF_PIXEL &&
	       geom->type == DRM_TINYCV_TYPE_U8 &&
	       geom->channels <= TCV_HALVE_CHANNELS;
}

static bool has_small_boxes(const struct tcv_geometry *geom)
{
	return geom->type == DRM_TINYCV_TYPE_U8 &&
	       geom->channels <= TCV_MAX_PLANAR_CHANNELS &&
	       geom->src_width % geom->scaled_width == 0 &&
	       geom->src_height % geom->scaled_height == 0 &&
	       geom->src_width <= TCV_BOX_SIDE * geom->scaled_width &&
	       geom->src_height <= TCV_BOX_SIDE * geom->scaled_height;
}

static const struct tcv_sampler *choose_bilinear(const struct tcv_pass *pass)
{
	const struct tcv_geometry *geom = &pass->geom;
	const struct tcv_source *source = &pass->source;
	const bool shuffles = pass->kernels->window;

	if (BIT(geom->type) & TCV_TYPES_FLOAT)
		return &tcv_bilinear_float_sampler;
	if (lies_on_pixels(geom))
		return &tcv_nearest_sampler;
	if (halves(geom) && geom->width * geom->channels >= HALVED_ELEMENTS) {
		if (shuffles && source->packing && !source->padded &&
		    source->crop.x % 2 == 0)
			return &tcv_bilinear_yuv_halve_sampler;
		return &tcv_bilinear_halve_sampler;
	}
	if (shuffles && tcv_bilinear_is_sparse_yuv(pass))
		return &tcv_bilinear_yuv_taps_sampler;
	if (!shuffles || !tcv_bilinear_can_shuffle(pass))
		return &tcv_bilinear_pixel_sampler;
	return tcv_bilinear_is_separable(pass) ?
		       &tcv_bilinear_separable_sampler :
		       &tcv_bilinear_shuffle_sampler;
}

static const struct tcv_sampler *choose_general(const struct tcv_pass *pass)
{
	return tcv_dot_takes(pass) ? &tcv_dot_sampler :
				     tcv_filters[pass->filter].sampler;
}

const struct tcv_sampler *tcv_choose_sampler(const struct tcv_pass *pass,
					     const struct tcv_target *target)
{
	const struct tcv_geometry *geom = &pass->geom;
	const struct tcv_source *source = &pass->source;
	const u32 filter = pass->filter;

	/* The shortcuts do not call tcv_io_prepare(), and need the whole crop. */
	if (tcv_source_is_oriented(source) ||
	    geom->part.width < geom->src_width ||
	    geom->part.height < geom->src_height)
		return choose_general(pass);

	/* Bilinear on floats is no copy: it makes every NaN the quiet one. */
	if (keeps_size(geom) && (filter == DRM_TINYCV_FILTER_NEAREST ||
				 !(BIT(geom->type) & TCV_TYPES_FLOAT)))
		return source->direct &&
				       tcv_sink_is_direct(&pass->sink, target) ?
			       &tcv_copy_sampler :
			       &tcv_nearest_sampler;
	if (filter == DRM_TINYCV_FILTER_LINEAR ||
	    (filter == DRM_TINYCV_FILTER_AREA && halves(geom)))
		return choose_bilinear(pass);
	if (filter == DRM_TINYCV_FILTER_AREA && source->direct &&
	    has_small_boxes(geom))
		return &tcv_box_sampler;
	return choose_general(pass);
}
