/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Converts chosen columns of a YUV image, and no others. */
#ifndef TCV_YUV_H
#define TCV_YUV_H

#include "pick.h"
#include "scale.h"

/* The work of converting a pixel. */
#define TCV_YUV_WORK 8

/* Some of the chosen pixels of a row. */
struct tcv_yuv_span {
	u32 row;
	u32 first;
	u32 count;
};

/**
 * struct tcv_yuv - A YUV source
 * @kernels: The row kernels.
 * @matrix: The coefficients.
 * @image: The shape of the source.
 * @crop: The part that is read.
 * @bgr: Blue is to come first.
 * @y_shift: Row y has row y >> @y_shift of chroma.
 * @first: The first sample of Y, of U and of V.
 * @stride: Bytes between their rows.
 * @luma: The choice of Y.
 * @chroma: The choice of U, and of V.
 * @columns: Room for the choice.
 * @lines: Room for the chosen Y, U and V of a row.
 * @samples: The Y, U and V that were read last, here or in the image.
 * @held: What those U and V are; no pixels if they are stale.
 * @planes: Room for its colours, for tcv_yuv_read() only.
 */
struct tcv_yuv {
	const struct tcv_resize_kernels *kernels;
	const struct tcv_matrix *matrix;
	const struct drm_tinycv_image *image;
	struct drm_tinycv_rect crop;
	bool bgr;
	u32 y_shift;
	const u8 *first[TCV_COLOURS];
	size_t stride[TCV_COLOURS];
	struct tcv_pick luma;
	struct tcv_pick chroma;
	u32 *columns;
	u8 *lines[TCV_COLOURS];
	const u8 *samples[TCV_COLOURS];
	struct tcv_yuv_span held;
	u8 *planes[TCV_COLOURS];
};

/* The memory of a converter for choices of up to @count columns. */
size_t tcv_yuv_size(u32 count);
struct tcv_yuv *tcv_yuv_carve(u32 count, uintptr_t *arena);

void tcv_yuv_plan(struct tcv_yuv *yuv, const struct drm_tinycv_image *src,
		  const struct drm_tinycv_rect *crop, bool bgr,
		  const struct tcv_resize_kernels *kernels);
void tcv_yuv_start(struct tcv_yuv *yuv, const struct tcv_band *band);

/* Takes the first @count of &tcv_yuv.columns, which count from the crop. */
void tcv_yuv_choose(struct tcv_yuv *yuv, u32 count);

/* Chooses every column, as tcv_yuv_read() needs. */
void tcv_yuv_choose_all(struct tcv_yuv *yuv);

/*
 * Writes the @count chosen pixels of row @y as planes. As a hint, the next row
 * lies @ahead rows down.
 */
void tcv_yuv_convert(struct tcv_yuv *yuv, u32 y, u32 ahead, u32 count,
		     u8 *const *planes);

#endif /* TCV_YUV_H */
