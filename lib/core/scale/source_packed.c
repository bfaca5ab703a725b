// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The source for interleaved pixels, which need no conversion. */
#include "source.h"

static void packed_describe(struct tcv_source *source,
			    const struct drm_tinycv_image *image,
			    const struct drm_tinycv_rect *crop)
{
	size_t stride = image->planes[0].stride;
	u32 pixel = tcv_pixel_size(image);

	source->direct = true;
	source->blue_first = tcv_is_blue_first(image);
	source->planes = 1;
	source->pixel = pixel;
	source->pixel_work = 2 * tcv_channels(image);
	source->grid_count = 1;
	source->grids[0] = (struct tcv_grid){ pixel, pixel, 0, crop->width };
	source->component_count = 1;
	source->components[0] = (struct tcv_component){
		.offset = crop->y * stride + (size_t)crop->x * pixel,
		.stride = stride,
	};
}

static void packed_read(struct tcv_reader *reader, const struct tcv_span *span,
			u8 *const *planes)
{
	tcv_gather_copy(&span->selection->gathers[0],
			tcv_source_row(reader, span->y),
			span->ahead * reader->source->components[0].stride,
			planes[0]);
}

const struct tcv_source_kind tcv_packed_source = {
	.formats = TCV_FORMATS_INTERLEAVED,
	.describe = packed_describe,
	.read = packed_read,
};
