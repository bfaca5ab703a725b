// SPDX-License-Identifier: MIT
/* Trials of the kernels that sources read rows with. */
#include "pixels/convert.h"
#include "resize/filters/bilinear_taps.h"
#include "trial.h"

static void try_groups(struct trial *t, u32 row_count)
{
	size_t count = t->width, bytes = pick(t, 1, TCV_GROUP_BYTES);
	u32 window = t->kernels->window, last_window = pick_up_to(t, 200);
	u8 *taps = take_aligned(t, count * TCV_GROUP_BYTES, TCV_GROUP_BYTES);
	u32 *windows = take_aligned(t, count * sizeof(u32), sizeof(u32));
	struct tcv_groups groups = { taps, windows, count, bytes, 0 };
	const u8 *rows[2];
	u8 *out[2];

	for (u32 i = 0; i < count * TCV_GROUP_BYTES; i++)
		taps[i] %= window;
	for (u32 i = 0; i < count; i++)
		windows[i] = pick_up_to(t, last_window);
	for (u32 r = 0; r < row_count; r++) {
		rows[r] = take(t, last_window + window);
		out[r] = take(t, (count - 1) * bytes + TCV_GROUP_BYTES);
	}

	if (row_count == 1)
		CALL(t, gather, &groups, rows[0], out[0]);
	else
		CALL(t, gather_two, &groups, rows, out);
	for (u32 r = 0; r < row_count; r++)
		forget(out[r] + count * bytes, TCV_GROUP_BYTES - bytes);
}

void try_gather(struct trial *t)
{
	try_groups(t, 1);
}

void try_gather_two(struct trial *t)
{
	try_groups(t, 2);
}

static const struct tcv_matrix *pick_matrix(struct trial *t)
{
	struct drm_tinycv_image image = { .format = DRM_TINYCV_FORMAT_NV12 };
	struct tcv_frame frame;

	image.matrix =
		pick(t, DRM_TINYCV_MATRIX_BT601, DRM_TINYCV_MATRIX_BT709);
	image.range = pick(t, DRM_TINYCV_RANGE_LIMITED, DRM_TINYCV_RANGE_FULL);
	tcv_frame_of(&frame, &image);
	return frame.matrix;
}

void try_yuv_to_rgb(struct trial *t)
{
	const struct tcv_matrix *matrix = pick_matrix(t);
	const u8 *yuv[TCV_YUV_COMPONENTS];
	u8 *rgb[TCV_YUV_COMPONENTS];

	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++) {
		yuv[c] = take(t, t->width);
		rgb[c] = take(t, t->width);
	}
	CALL(t, yuv_to_rgb, matrix, yuv, rgb, t->width);
}

/* Both taps of each output, about @step 256ths of a column apart. Returns the columns. */
static u32 place_taps(struct trial *t, u32 *columns, u32 *positions, u32 count,
		      u32 step)
{
	u32 position = pick(t, 0, 4 * TCV_WEIGHT_ONE);

	for (size_t i = 0; i < count; i++, position += step) {
		positions[i] = one_in(t, 8) ? position & -TCV_WEIGHT_ONE :
					      position;
		columns[2 * i] = positions[i] / TCV_WEIGHT_ONE;
		columns[2 * i + 1] = DIV_ROUND_UP(positions[i], TCV_WEIGHT_ONE);
	}
	return columns[2 * count - 1] + 1 + pick_up_to(t, 40);
}

/* Plans the taps of a row, and gives the bytes in its luma and its chroma. */
static void plan_taps(struct trial *t, struct tcv_tap_row *row, u32 *bytes)
{
	const size_t count = t->width;
	u32 *columns = take_aligned(t, 3 * count * sizeof(u32), sizeof(u32));
	u32 width = place_taps(t, columns, columns + 2 * count, count,
			       pick(t, TCV_WEIGHT_ONE,
				    TCV_WEIGHT_ONE << pick(t, 1, 4)));
	const u32 shift = !one_in(t, 4);
	const struct tcv_grid grids[] = {
		{ 1, 1 + one_in(t, 4), 0, width },
		{ 1, BIT(pick(t, 0, 1 + shift)), shift,
		  (width + shift) >> shift },
	};
	const struct tcv_tap_columns from = { grids, columns,
					      columns + 2 * count, count };
	u64 arena = 0;

	tcv_taps_alloc(row, count, &arena);
	row->blocks = take_aligned(t, arena, TCV_ALIGN);
	for (u32 g = 0; g < ARRAY_SIZE(grids); g++)
		bytes[g] = (grids[g].width - 1) * grids[g].pitch + 1;
	if (tcv_taps_plan(row, t->kernels, &from))
		return;
	tcv_taps_plan_gathered(row, t->kernels, &from);
	bytes[0] = 2 * count + TCV_GROUP_BYTES;
	bytes[1] = bytes[0];
}

void try_yuv_blend(struct trial *t)
{
	struct tcv_yuv_taps taps = { .matrix = pick_matrix(t) };
	const u32 count = max(t->width, TCV_TAP_OUTPUTS);
	bool shared = one_in(t, 2);
	u8 *rgb[TCV_YUV_COMPONENTS];
	u32 bytes[2];

	taps.weight = pick_up_to(t, TCV_WEIGHT_ONE - 1);
	plan_taps(t, &taps.row, bytes);
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++) {
		taps.top[c] = take(t, bytes[!!c]);
		taps.bottom[c] = !taps.weight || (c && shared) ?
					 taps.top[c] :
					 take(t, bytes[!!c]);
		taps.next[0][c] = taps.top[c];
		taps.next[1][c] = taps.bottom[c];
		rgb[c] = take(t, count);
	}
	CALL(t, yuv_blend, &taps, rgb, count);
}

/* With @swap, V comes before U, and packed chroma before luma. */
static void take_subsampled(struct trial *t, enum tcv_packing packing, u32 swap,
			    const u8 **row)
{
	const size_t pairs = t->width;
	const u8 *luma = take(t, 2 * pairs * tcv_luma_pitch(packing));
	size_t gap = tcv_chroma_pitch(packing) / 2;
	const u8 *chroma = luma + !(swap & 2);

	if (packing != TCV_PACKING_PACKED)
		chroma = take(t, pairs * tcv_chroma_pitch(packing));
	row[0] = luma + (packing == TCV_PACKING_PACKED && swap & 2);
	row[1] = chroma + (swap & 1) * gap;
	row[2] = gap ? chroma + !(swap & 1) * gap : take(t, pairs);
}

static void try_subsampled(struct trial *t, bool halve)
{
	struct tcv_subsampled rows = { .matrix = pick_matrix(t) };
	u32 swap = pick(t, 0, 3);
	u8 *rgb[2 * TCV_YUV_COMPONENTS];

	rows.packing = pick(t, TCV_PACKING_PLANAR, TCV_PACKING_PACKED);
	take_subsampled(t, rows.packing, swap, rows.top);
	take_subsampled(t, rows.packing, swap, rows.bottom);
	if (rows.packing != TCV_PACKING_PACKED && one_in(t, 2)) {
		rows.bottom[1] = rows.top[1];
		rows.bottom[2] = rows.top[2];
	} else if (!halve) {
		rows.bottom[0] = NULL;
	}
	for (u32 i = 0; i < ARRAY_SIZE(rgb); i++)
		rgb[i] = take(t, halve ? t->width : 2UL * t->width);

	if (halve)
		CALL(t, subsampled_halve, &rows, rgb, t->width);
	else
		CALL(t, subsampled_to_rgb, &rows, rgb, t->width);
}

void try_subsampled_to_rgb(struct trial *t)
{
	try_subsampled(t, false);
}

void try_subsampled_halve(struct trial *t)
{
	try_subsampled(t, true);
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

void try_narrow10(struct trial *t)
{
	const u8 *words = take(t, t->width * sizeof(u16));
	u8 *out = take(t, t->width);

	CALL(t, narrow10, words, 0, out, t->width);
}

void try_demosaic(struct trial *t)
{
	const size_t count = 2UL * t->width;
	u8 *colours[TCV_MOSAIC_COLOURS];
	const u8 *rows[TCV_MOSAIC_ROWS];

	for (u32 r = 0; r < TCV_MOSAIC_ROWS; r++)
		rows[r] = take(t, count + 2) + 1;
	for (u32 c = 0; c < TCV_MOSAIC_COLOURS; c++)
		colours[c] = take(t, count);
	CALL(t, demosaic, rows, 0, colours, t->width);
}
