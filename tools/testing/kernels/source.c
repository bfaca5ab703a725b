// SPDX-License-Identifier: MIT
/* Trials of the kernels that sources read rows with. */
#include "scale/convert.h"
#include "trial.h"

void try_gather(struct trial *t)
{
	size_t count = t->width, bytes = pick(t, 1, TCV_GROUP_BYTES);
	u32 window = t->kernels->window, last_window = pick_up_to(t, 200);
	u8 *taps = take_aligned(t, count * TCV_GROUP_BYTES, TCV_GROUP_BYTES);
	u32 *windows = take_aligned(t, count * sizeof(u32), sizeof(u32));
	u8 *row = take(t, last_window + window);
	u8 *out = take(t, (count - 1) * bytes + TCV_GROUP_BYTES);
	struct tcv_groups groups = { taps, windows, count, bytes, 0 };

	for (u32 i = 0; i < count * TCV_GROUP_BYTES; i++)
		taps[i] %= window;
	for (u32 i = 0; i < count; i++)
		windows[i] = pick_up_to(t, last_window);

	CALL(t, gather, &groups, row, out);
	forget(out + count * bytes, TCV_GROUP_BYTES - bytes);
}

void try_yuv_to_rgb(struct trial *t)
{
	struct drm_tinycv_image image = { .format = DRM_TINYCV_FORMAT_NV12 };
	const u8 *yuv[TCV_YUV_COMPONENTS];
	u8 *rgb[TCV_YUV_COMPONENTS];
	struct tcv_frame frame;

	image.matrix =
		pick(t, DRM_TINYCV_MATRIX_BT601, DRM_TINYCV_MATRIX_BT709);
	image.range = pick(t, DRM_TINYCV_RANGE_LIMITED, DRM_TINYCV_RANGE_FULL);
	tcv_frame_of(&frame, &image);
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++) {
		yuv[c] = take(t, t->width);
		rgb[c] = take(t, t->width);
	}
	CALL(t, yuv_to_rgb, frame.matrix, yuv, rgb, t->width);
}

void try_to_gray(struct trial *t)
{
	static const u8 formats[] = { DRM_TINYCV_FORMAT_RGB,
				      DRM_TINYCV_FORMAT_BGR,
				      DRM_TINYCV_FORMAT_NV12 };
	const struct drm_tinycv_image image = {
		.format = tcv_random_of(&t->random, formats),
		.matrix = pick(t, DRM_TINYCV_MATRIX_BT601,
			       DRM_TINYCV_MATRIX_BT709),
		.range = pick(t, DRM_TINYCV_RANGE_LIMITED,
			      DRM_TINYCV_RANGE_FULL),
	};
	const u8 *planes[TCV_MAX_COMPONENTS] = {};
	u8 *out = take(t, t->width);
	struct tcv_conversion conversion;
	struct tcv_frame frame;

	tcv_frame_of(&frame, &image);
	tcv_conversion_choose(&conversion, &frame, 1, false);
	for (u32 c = 0; c < frame.count; c++)
		planes[c] = take(t, t->width);
	CALL(t, to_gray, &conversion.gray, planes, out, t->width);
}
