// SPDX-License-Identifier: MIT
/*
 * The strides, offsets and counts that an image leaves at zero. The image is
 * unchecked here: a shape that makes a sum wrap is refused afterwards.
 */
#include <math.h>
#include <stdio.h>

#include "../argument.h"
#include "layout.h"

/* A plane's stride keeps the ratio to the first plane's that their rows have. */
static u32 default_stride(const struct drm_tinycv_image *image, u32 plane,
			  u64 first, u32 row_bytes)
{
	const struct tcv_plane_layout *layout = tcv_format_of(image)->layout;
	u32 divisor = layout[0].elements << layout[plane].x_shift;

	if (!first)
		return row_bytes;
	first = DIV_ROUND_UP(first * layout[plane].elements, divisor);
	return clamp_t(u64, first, row_bytes, U32_MAX);
}

static u64 saturated_sum(u64 a, u64 b)
{
	return a + b < a ? U64_MAX : a + b;
}

/* As tcv_region(), with the rows of chroma that two whole fields need. */
static __always_inline struct tcv_region
room_of(const struct drm_tinycv_image *image, u32 plane, u32 fields)
{
	struct tcv_region region = tcv_region(image, plane);

	if (fields && tcv_format_of(image)->layout[plane].y_shift)
		region.rows += region.rows % 2;
	return region;
}

void tcvl_lay_out(struct drm_tinycv_image *image,
		  const struct tinycv_image *from)
{
	u64 low = 0, high = 0, end = 0, span = 0;
	u32 planes;

	image->width = from->width;
	image->height = from->height;
	image->channels = from->channels;
	image->type = tcvl_type_of(from);
	image->format = from->format;
	image->matrix = from->matrix;
	image->range = from->range;
	image->batch = from->batch ?: 1;

	planes = tcv_planes(image);
	for (u32 i = 0; i < planes; i++) {
		const struct tinycv_plane *given = &from->planes[i];
		struct drm_tinycv_plane *plane = &image->planes[i];
		struct tcv_region region = room_of(image, i, from->fields);
		bool shares = i && !tcvl_names_memory(given);

		plane->stride = given->stride ?:
						default_stride(image, i,
							       from->planes[0].stride,
							       region.row_bytes);
		plane->offset = shares && !given->offset ? end : given->offset;
		end = saturated_sum(plane->offset,
				    (u64)plane->stride * region.rows);

		/* One image, in the memory where it takes the most room. */
		low = shares ? min(low, plane->offset) : plane->offset;
		high = shares ? max(high, end) : end;
		span = max(span, high - low);
	}

	image->batch_stride = from->batch_stride;
	if (!image->batch_stride && image->batch > 1)
		image->batch_stride = span;
}

int tinycv_image_size(const struct tinycv_image *image, uint64_t *size)
{
	struct drm_tinycv_image laid = {};
	struct drm_tinycv_refusal why;
	u64 last = 0;
	int err = tcvl_need(image, "image") ?: tcvl_need(size, "size");

	if (err)
		return err;

	tcvl_lay_out(&laid, image);
	err = tcv_check_shape(&laid, &why);

	for (u32 i = 0; !err && i < tcv_planes(&laid); i++) {
		struct tcv_region region = room_of(&laid, i, image->fields);

		if (i && tcvl_names_memory(&image->planes[i]))
			break;
		err = tcv_check_range(&why, "stride", region.stride,
				      region.row_bytes, TCV_MAX_STRIDE);
		if (!err)
			err = tcv_check_range(&why, "offset", region.offset, 0,
					      INT64_MAX);
		last = max(last,
			   region.offset + (u64)region.stride * region.rows);
	}
	if (!err)
		*size = last + (laid.batch - 1) * laid.batch_stride;
	return tcvl_explain(err, &why);
}

int tinycv_raw_frame(struct tinycv_image *image, uint32_t rows, uint64_t *size)
{
	struct drm_tinycv_image laid = {};
	struct drm_tinycv_refusal why;
	struct tinycv_image tall;
	int err = tcvl_need(image, "image");

	if (!err && rows)
		err = tcvl_explain(tcv_check_range(&why, "rows", rows,
						   image->height, TCV_MAX_SIZE),
				   &why);
	if (err)
		return err;

	tall = (struct tinycv_image){
		.planes[0].stride = image->planes[0].stride,
		.width = image->width,
		.height = rows ?: image->height,
		.channels = image->channels,
		.type = image->type,
		.format = image->format,
	};
	err = tinycv_image_size(&tall, size);
	if (err)
		return err;

	tcvl_lay_out(&laid, &tall);
	if (image->fields && image->height % 4 == 2 &&
	    tall.height == image->height &&
	    tcv_format_of(&laid)->layout[1].y_shift)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .option = "in-fields"),
				   "in 4:2:0 needs a multiple of 4 rows");

	image->type = laid.type;
	for (u32 i = 0; i < tcv_planes(&laid); i++) {
		image->planes[i].offset = laid.planes[i].offset;
		image->planes[i].stride = laid.planes[i].stride;
	}
	return 0;
}

/* How far two sides are from a square. */
static double elongation(double a, double b)
{
	return fmax(a, b) / fmin(a, b);
}

int tinycv_check_hwc(uint64_t first, uint64_t second, uint64_t third)
{
	char shape[64];

	if (third <= 4 || first == second ||
	    (first > 4 &&
	     elongation(first, second) < elongation(second, third)))
		return 0;

	snprintf(shape, sizeof(shape), "%llux%llux%llu",
		 (unsigned long long)first, (unsigned long long)second,
		 (unsigned long long)third);
	tcvl_say_fault(TCVL_FAULT(MISSING, .option = "layout", .value = shape),
		       "is needed, since $ may be channels-first: %s",
		       "give chw, or hwc, or nhw for gray images");
	tcvl_last_failure()->spelling = TINYCV_SPELL_OPTIONS;
	return -EINVAL;
}
