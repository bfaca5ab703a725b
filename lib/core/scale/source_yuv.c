// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The source for YUV, which gives its three colours as planes. */
#include "source.h"

enum {
	LUMA,
	CHROMA
};

/* BT.601 at limited range has OpenCV's values, which are not the nearest. */
static const struct tcv_matrix matrices[][DRM_TINYCV_RANGE_FULL + 1] = {
	[DRM_TINYCV_MATRIX_BT601] = {
		{ 16, 1220542, 1673527, -409993, -852492, 2116026 },
		{ 0, 1048576, 1470104, -360853, -748826, 1858077 },
	},
	[DRM_TINYCV_MATRIX_BT709] = {
		{ 16, 1220945, 1879825, -223607, -558796, 2215014 },
		{ 0, 1048576, 1651297, -196424, -490864, 1945738 },
	},
};

/* For Y, U and V: the plane, the first byte in a row, and the bytes between. */
static const struct layout {
	u8 plane;
	u8 offset;
	u8 pitch;
} layouts[][TCV_YUV_COMPONENTS] = {
	[DRM_TINYCV_FORMAT_NV12] = { { 0, 0, 1 }, { 1, 0, 2 }, { 1, 1, 2 } },
	[DRM_TINYCV_FORMAT_NV21] = { { 0, 0, 1 }, { 1, 1, 2 }, { 1, 0, 2 } },
	[DRM_TINYCV_FORMAT_I420] = { { 0, 0, 1 }, { 1, 0, 1 }, { 2, 0, 1 } },
	[DRM_TINYCV_FORMAT_YUYV] = { { 0, 0, 2 }, { 0, 1, 4 }, { 0, 3, 4 } },
	[DRM_TINYCV_FORMAT_UYVY] = { { 0, 1, 2 }, { 0, 0, 4 }, { 0, 2, 4 } },
};

static void yuv_describe(struct tcv_source *source,
			 const struct drm_tinycv_image *image,
			 const struct drm_tinycv_rect *crop)
{
	const struct layout *layout = layouts[image->format];

	source->planes = TCV_YUV_COMPONENTS;
	source->pixel = 1;
	/* Each sample is read and set in line, and each colour is written. */
	source->pixel_work = 3 * TCV_YUV_COMPONENTS;
	source->left = crop->x;
	source->top = crop->y;
	source->y_shift = tcv_planes(image) > 1;
	source->matrix = &matrices[image->matrix][image->range];

	source->grid_count = 2;
	source->grids[LUMA] =
		(struct tcv_grid){ 1, layout[0].pitch, 0, image->width };
	source->grids[CHROMA] =
		(struct tcv_grid){ 1, layout[1].pitch, 1,
				   DIV_ROUND_UP(image->width, 2) };

	source->component_count = TCV_YUV_COMPONENTS;
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		source->components[c] = (struct tcv_component){
			.plane = layout[c].plane,
			.grid = c ? CHROMA : LUMA,
			.offset = layout[c].offset,
			.stride = image->planes[layout[c].plane].stride,
		};
}

/* Takes a span whose rows are those of the component itself. */
static void read_samples(struct tcv_reader *reader, u32 c,
			 const struct tcv_span *span)
{
	const struct tcv_component *component = &reader->source->components[c];

	reader->samples[c] =
		tcv_gather_read(&span->selection->gathers[component->grid],
				reader->first[c] + span->y * component->stride,
				span->ahead * component->stride, span->first,
				span->count, reader->lines[c]);
}

static bool same_pixels(const struct tcv_span *a, const struct tcv_span *b)
{
	return a->selection == b->selection && a->y == b->y &&
	       a->first == b->first && a->count == b->count;
}

static void yuv_read(struct tcv_reader *reader, const struct tcv_span *wanted,
		     u8 *const *planes)
{
	const struct tcv_source *source = reader->source;
	u8 *const rgb[] = { planes[source->blue_first ? 2 : 0], planes[1],
			    planes[source->blue_first ? 0 : 2] };
	struct tcv_span span = *wanted;
	u32 next;

	span.y += source->top;
	read_samples(reader, 0, &span);

	/* Two rows may share their chroma. */
	next = (span.y + span.ahead) >> source->y_shift;
	span.y >>= source->y_shift;
	span.ahead = next - span.y;
	if (!same_pixels(&span, &reader->held)) {
		read_samples(reader, 1, &span);
		read_samples(reader, 2, &span);
		reader->held = span;
	}
	source->kernels->yuv_to_rgb(source->matrix, reader->samples, rgb,
				    span.count);
}

const struct tcv_source_kind tcv_yuv_source = {
	.formats = TCV_FORMATS_YUV,
	.describe = yuv_describe,
	.read = yuv_read,
};
