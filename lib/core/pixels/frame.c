// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "frame.h"

/* BT.601 at limited range uses OpenCV's coefficients, which are not the nearest. */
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

static void describe_components(struct tcv_frame *frame,
				const struct drm_tinycv_image *image)
{
	const struct tcv_format *format = tcv_format_of(image);
	const struct tcv_component_layout *from = format->components;
	const u32 size = tcv_type_size(image->type);

	if (format->kind == TCV_KIND_YUV)
		frame->matrix = &matrices[image->matrix][image->range];
	frame->deep = format->deep;
	frame->count = TCV_MAX_COMPONENTS;
	frame->channels = TCV_MAX_COMPONENTS;
	frame->x_shift = format->layout[from[1].plane].x_shift;
	frame->y_shift = format->layout[from[1].plane].y_shift;
	for (u32 c = 0; c < TCV_MAX_COMPONENTS; c++)
		frame->components[c] = (struct tcv_component){
			.offset = (ptrdiff_t)from[c].offset * size,
			.stride = image->planes[from[c].plane].stride,
			.pitch = from[c].pitch * size >> format->deep,
			.plane = from[c].plane,
		};
}

static void describe_pixels(struct tcv_frame *frame,
			    const struct drm_tinycv_image *image)
{
	frame->count = 1;
	frame->channels = tcv_channels(image);
	frame->reversed = tcv_is_blue_first(image);
	frame->alpha_first = tcv_format_is_alpha_first(tcv_format_of(image));
	frame->components[0].stride = image->planes[0].stride;
	frame->components[0].pitch = tcv_frame_pixel(frame);
}

static void describe_mosaic(struct tcv_frame *frame,
			    const struct drm_tinycv_image *image)
{
	const struct tcv_format *format = tcv_format_of(image);

	frame->bayer = true;
	frame->red_x = format->components[0].offset;
	frame->red_y = format->red_row;
	frame->components[0].stride = image->planes[0].stride;
	frame->components[0].pitch = 1;
	tcv_frame_split(frame);
}

void tcv_frame_of(struct tcv_frame *frame, const struct drm_tinycv_image *image)
{
	const struct tcv_format *format = tcv_format_of(image);

	*frame = (struct tcv_frame){ .width = image->width,
				     .height = image->height,
				     .type = image->type };
	if (format->kind == TCV_KIND_BAYER)
		describe_mosaic(frame, image);
	else if (format->kind == TCV_KIND_YUV || format->planes > 1)
		describe_components(frame, image);
	else
		describe_pixels(frame, image);
}

void tcv_frame_narrow(struct tcv_frame *frame, u32 channels)
{
	frame->matrix = NULL;
	frame->count = channels;
	frame->channels = channels;
	frame->x_shift = 0;
	frame->y_shift = 0;
}

static void cover(s32 *start, u32 *length, u32 shift)
{
	s32 end = (*start + (s32)*length + (s32)shift) >> shift;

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
	tcv_frame_narrow(frame, 2);
	frame->components[0] = u;
	frame->components[1] = v;

	/*
	 * Interleaved U and V form two-channel pixels, which can be read in
	 * place.
	 */
	if (u.plane == v.plane && u.pitch == frame->channels) {
		frame->count = 1;
		frame->reversed = v.offset < u.offset;
		frame->components[0].offset = min(u.offset, v.offset);
	}
}

void tcv_frame_split(struct tcv_frame *frame)
{
	if (frame->count == TCV_MAX_COMPONENTS)
		return;

	frame->components[0].offset += frame->alpha_first;
	frame->alpha_first = false;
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
	frame->red_y ^= frame->bayer && frame->height % 2 == 0;
	frame->y_phase = frame->height & frame->y_shift;
	crop->y = (s32)frame->height - crop->y - (s32)crop->height;
}
