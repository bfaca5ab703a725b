// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "frame.h"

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

/*
 * Whether chroma is halved across and down. Then for Y, U and V: the plane, the
 * first byte in a row, and the bytes between.
 */
/* clang-format off */
static const struct layout {
	u8 x_shift;
	u8 y_shift;
	struct {
		u8 plane;
		u8 offset;
		u8 pitch;
	} places[TCV_YUV_COMPONENTS];
} layouts[] = {
	[DRM_TINYCV_FORMAT_NV12] = { 1, 1, { { 0, 0, 1 }, { 1, 0, 2 }, { 1, 1, 2 } } },
	[DRM_TINYCV_FORMAT_NV21] = { 1, 1, { { 0, 0, 1 }, { 1, 1, 2 }, { 1, 0, 2 } } },
	[DRM_TINYCV_FORMAT_I420] = { 1, 1, { { 0, 0, 1 }, { 1, 0, 1 }, { 2, 0, 1 } } },
	[DRM_TINYCV_FORMAT_YUYV] = { 1, 0, { { 0, 0, 2 }, { 0, 1, 4 }, { 0, 3, 4 } } },
	[DRM_TINYCV_FORMAT_UYVY] = { 1, 0, { { 0, 1, 2 }, { 0, 0, 4 }, { 0, 2, 4 } } },
	[DRM_TINYCV_FORMAT_NV16] = { 1, 0, { { 0, 0, 1 }, { 1, 0, 2 }, { 1, 1, 2 } } },
	[DRM_TINYCV_FORMAT_NV24] = { 0, 0, { { 0, 0, 1 }, { 1, 0, 2 }, { 1, 1, 2 } } },
	[DRM_TINYCV_FORMAT_YV12] = { 1, 1, { { 0, 0, 1 }, { 2, 0, 1 }, { 1, 0, 1 } } },
	[DRM_TINYCV_FORMAT_P010] = { 1, 1, { { 0, 1, 2 }, { 1, 1, 4 }, { 1, 3, 4 } } },
};

/* clang-format on */

static void lay_out_yuv(struct tcv_frame *frame,
			const struct drm_tinycv_image *image)
{
	const struct layout *layout = &layouts[image->format];

	frame->matrix = &matrices[image->matrix][image->range];
	frame->count = TCV_YUV_COMPONENTS;
	frame->x_shift = layout->x_shift;
	frame->y_shift = layout->y_shift;
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		frame->components[c] = (struct tcv_component){
			.offset = layout->places[c].offset,
			.stride = image->planes[layout->places[c].plane].stride,
			.pitch = layout->places[c].pitch,
			.plane = layout->places[c].plane,
		};
}

void tcv_frame_of(struct tcv_frame *frame, const struct drm_tinycv_image *image)
{
	*frame = (struct tcv_frame){
		.components[0].stride = image->planes[0].stride,
		.components[0].pitch = tcv_pixel_size(image),
		.count = 1,
		.width = image->width,
		.height = image->height,
		.channels = tcv_channels(image),
		.type = image->type,
		.reversed = tcv_is_blue_first(image),
	};
	if (tcv_is_yuv(image))
		lay_out_yuv(frame, image);
}

static void narrow(struct tcv_frame *frame, u32 channels)
{
	frame->matrix = NULL;
	frame->count = channels;
	frame->channels = channels;
	frame->x_shift = 0;
	frame->y_shift = 0;
}

void tcv_frame_to_luma(struct tcv_frame *frame)
{
	narrow(frame, 1);
}

static void cover(s32 *start, u32 *length, u32 shift)
{
	u32 end = (*start + *length + shift) >> shift;

	*start >>= shift;
	*length = end - *start;
}

void tcv_frame_to_chroma(struct tcv_frame *frame, struct tcv_area *crop)
{
	struct tcv_component u = frame->components[1], v = frame->components[2];

	cover(&crop->x, &crop->width, frame->x_shift);
	cover(&crop->y, &crop->height, frame->y_shift);
	frame->width = (frame->width + frame->x_shift) >> frame->x_shift;
	frame->height = (frame->height + frame->y_shift) >> frame->y_shift;
	narrow(frame, 2);
	frame->components[0] = u;
	frame->components[1] = v;

	/* Pairs that lie side by side are pixels, and can be read in place. */
	if (u.plane == v.plane && u.pitch == frame->channels) {
		frame->count = 1;
		frame->reversed = v.offset < u.offset;
		frame->components[0].offset = min(u.offset, v.offset);
	}
}

void tcv_frame_split(struct tcv_frame *frame)
{
	frame->count = TCV_MAX_COMPONENTS;
	for (u32 c = 1; c < frame->count; c++) {
		frame->components[c] = frame->components[0];
		frame->components[c].offset += frame->channels > 1 ? c : 0;
	}
	frame->channels = frame->count;
}

void tcv_frame_flip(struct tcv_frame *frame, struct tcv_area *crop)
{
	for (u32 c = 0; c < frame->count; c++) {
		struct tcv_component *component = &frame->components[c];
		ptrdiff_t last = (frame->height - 1) >>
				 (c ? frame->y_shift : 0);

		component->offset += last * component->stride;
		component->stride = -component->stride;
	}
	frame->y_phase = frame->height & frame->y_shift;
	crop->y = (s32)frame->height - crop->y - (s32)crop->height;
}
