// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "yuv.h"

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
static const struct component {
	u8 plane;
	u8 offset;
	u8 pitch;
} components[][TCV_COLOURS] = {
	[DRM_TINYCV_FORMAT_NV12] = { { 0, 0, 1 }, { 1, 0, 2 }, { 1, 1, 2 } },
	[DRM_TINYCV_FORMAT_NV21] = { { 0, 0, 1 }, { 1, 1, 2 }, { 1, 0, 2 } },
	[DRM_TINYCV_FORMAT_I420] = { { 0, 0, 1 }, { 1, 0, 1 }, { 2, 0, 1 } },
	[DRM_TINYCV_FORMAT_YUYV] = { { 0, 0, 2 }, { 0, 1, 4 }, { 0, 3, 4 } },
	[DRM_TINYCV_FORMAT_UYVY] = { { 0, 1, 2 }, { 0, 0, 4 }, { 0, 2, 4 } },
};

static void lay_out(struct tcv_yuv *yuv, u32 count, uintptr_t *arena)
{
	tcv_carve(arena, sizeof(*yuv));
	tcv_pick_carve(&yuv->luma, count, 1, arena);
	tcv_pick_carve(&yuv->chroma, count, 1, arena);
	yuv->columns = tcv_carve(arena, count * sizeof(u32));
	for (u32 c = 0; c < TCV_COLOURS; c++) {
		yuv->lines[c] = tcv_carve(arena, count + TCV_PICK_SLACK);
		yuv->planes[c] = tcv_carve(arena, count);
	}
}

size_t tcv_yuv_size(u32 count)
{
	uintptr_t bytes = 0;
	struct tcv_yuv sizes;

	lay_out(&sizes, count, &bytes);
	return bytes;
}

struct tcv_yuv *tcv_yuv_carve(u32 count, uintptr_t *arena)
{
	struct tcv_yuv *yuv = tcv_carve(arena, 0);

	lay_out(yuv, count, arena);
	return yuv;
}

void tcv_yuv_plan(struct tcv_yuv *yuv, const struct drm_tinycv_image *src,
		  const struct drm_tinycv_rect *crop, bool bgr,
		  const struct tcv_resize_kernels *kernels)
{
	const struct component *layout = components[src->format];

	yuv->kernels = kernels;
	yuv->matrix = &matrices[src->matrix][src->range];
	yuv->image = src;
	yuv->crop = *crop;
	yuv->bgr = bgr;
	yuv->y_shift = tcv_planes(src) > 1;

	yuv->luma.shuffle = kernels->shuffle;
	yuv->luma.pitch = layout[0].pitch;
	yuv->luma.shift = 0;
	yuv->luma.width = src->width;
	yuv->luma.ahead = 0;

	yuv->chroma.shuffle = kernels->shuffle;
	yuv->chroma.pitch = layout[1].pitch;
	yuv->chroma.shift = 1;
	yuv->chroma.ahead = 0;
	yuv->chroma.width = DIV_ROUND_UP(src->width, 2);
}

void tcv_yuv_start(struct tcv_yuv *yuv, const struct tcv_band *band)
{
	const struct drm_tinycv_image *src = yuv->image;
	const struct component *layout = components[src->format];

	yuv->held = (struct tcv_yuv_span){};
	for (u32 c = 0; c < TCV_COLOURS; c++) {
		yuv->first[c] = band->src[layout[c].plane] + layout[c].offset;
		yuv->stride[c] = src->planes[layout[c].plane].stride;
	}
}

void tcv_yuv_choose(struct tcv_yuv *yuv, u32 count)
{
	for (u32 i = 0; yuv->crop.x && i < count; i++)
		yuv->columns[i] += yuv->crop.x;
	yuv->held = (struct tcv_yuv_span){};
	tcv_pick_choose(&yuv->luma, yuv->columns, count);
	tcv_pick_choose(&yuv->chroma, yuv->columns, count);
}

void tcv_yuv_choose_all(struct tcv_yuv *yuv)
{
	for (u32 i = 0; i < yuv->crop.width; i++)
		yuv->columns[i] = i;
	tcv_yuv_choose(yuv, yuv->crop.width);
}

static void read_samples(struct tcv_yuv *yuv, u32 component,
			 const struct tcv_yuv_span *span)
{
	yuv->samples[component] =
		tcv_pick_read(component ? &yuv->chroma : &yuv->luma,
			      yuv->first[component] +
				      span->row * yuv->stride[component],
			      span->first, span->count, yuv->lines[component]);
}

static void convert(struct tcv_yuv *yuv, u32 y, u32 first, u32 count,
		    u8 *const *planes)
{
	u8 *const rgb[] = { planes[yuv->bgr ? 2 : 0], planes[1],
			    planes[yuv->bgr ? 0 : 2] };
	struct tcv_yuv_span span = { yuv->crop.y + y, first, count };

	read_samples(yuv, 0, &span);

	/* Two rows may share their chroma. */
	span.row >>= yuv->y_shift;
	if (span.row != yuv->held.row || first != yuv->held.first ||
	    count != yuv->held.count) {
		read_samples(yuv, 1, &span);
		read_samples(yuv, 2, &span);
		yuv->held = span;
	}
	tcv_for_run(yuv->kernels, count)
		->yuv_to_rgb(yuv->matrix, yuv->samples, rgb, count);
}

void tcv_yuv_convert(struct tcv_yuv *yuv, u32 y, u32 ahead, u32 count,
		     u8 *const *planes)
{
	u32 row = yuv->crop.y + y, shift = yuv->y_shift;

	yuv->luma.ahead = ahead * yuv->stride[0];
	yuv->chroma.ahead =
		(((row + ahead) >> shift) - (row >> shift)) * yuv->stride[1];
	convert(yuv, y, 0, count, planes);
}

void tcv_yuv_read(struct tcv_yuv *yuv, u32 y, u32 x, u32 count, u8 *rgb)
{
	convert(yuv, y, x, count, yuv->planes);
	tcv_for_run(yuv->kernels, count)->merge(yuv->planes, rgb, count);
}
