/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A sampler makes output rows with one filter. It reads the rows of a source
 * and writes to a sink, which between them deal with the crop, the formats and
 * the table. Bilinear and nearest also take the quick ways of source_yuv.h.
 */
#ifndef TCV_SAMPLER_H
#define TCV_SAMPLER_H

#include "pixels/sink.h"
#include "pixels/source_orient.h"
#include "pixels/source_read.h"

/**
 * struct tcv_geometry - What a sampler has to do
 * @src_width: Columns of the source.
 * @src_height: Its rows.
 * @scaled_width: Columns of the picture that it is scaled to.
 * @scaled_height: Its rows.
 * @x: The first column of that picture to make, which the sink calls 0.
 * @y: Likewise the first row.
 * @width: Columns to make.
 * @height: Rows to make.
 * @channels: Elements in a pixel, over all the planes of the source.
 * @type: Their &enum drm_tinycv_type.
 * @coords: One of &enum drm_tinycv_coords.
 * @backwards: See &struct tcv_stage_job.
 */
struct tcv_geometry {
	u32 src_width;
	u32 src_height;
	u32 scaled_width;
	u32 scaled_height;
	u32 x;
	u32 y;
	u32 width;
	u32 height;
	u32 channels;
	u32 type;
	u32 coords;
	bool backwards;
};

/**
 * struct tcv_pass - What a sampler's plan is made for; it lasts as long
 * @geom: What to do.
 * @source: Where rows come from.
 * @sink: Where they go.
 * @kernels: The row kernels.
 * @filter: One of &enum drm_tinycv_filter.
 * @prepare_work: For the needs: what tcv_io_prepare() does for each row.
 */
struct tcv_pass {
	struct tcv_geometry geom;
	struct tcv_source source;
	struct tcv_sink sink;
	const struct tcv_kernels *kernels;
	u32 filter;
	u32 prepare_work;
};

/* Likewise for its cursor. */
struct tcv_io {
	struct tcv_reader reader;
	struct tcv_writer writer;
	struct tcv_orienter *orienter;
};

/*
 * A sampler that is not symmetric repeats this until it returns no work, before
 * it reads @count rows from @y. See tcv_orienter_prepare().
 */
static inline s32 tcv_io_prepare(const struct tcv_io *io, u32 y, u32 count)
{
	return io->orienter ? tcv_orienter_prepare(io->orienter, y, count) : 0;
}

/**
 * struct tcv_sampler - A filter; see &struct tcv_op
 * @packs: It gives the sink interleaved pixels. If not, it keeps the planes of
 *	the source apart.
 * @needs: Adds its memory, and its work with that of reading and writing rows.
 * @plan: Carves its plan.
 * @open: Carves a cursor.
 * @forget: Drops the source rows that it keeps from one start to the next. NULL
 *	if it keeps none.
 * @start: Goes to rows @first up to @end of the result, at least one.
 * @run: Goes on with those rows.
 */
struct tcv_sampler {
	bool packs;
	void (*needs)(const struct tcv_pass *pass, struct tcv_needs *needs);
	void (*plan)(const struct tcv_pass *pass, u64 *arena);
	void (*open)(const void *plan, struct tcv_io *io, u64 *arena);
	void (*forget)(void *cursor);
	void (*start)(void *cursor, u32 first, u32 end);
	bool (*run)(void *cursor, s32 *budget);
};

/* Each file's opening comment says what its sampler takes. */
extern const struct tcv_sampler tcv_nearest_sampler;
extern const struct tcv_sampler tcv_copy_sampler;
extern const struct tcv_sampler tcv_bilinear_pixel_sampler;
extern const struct tcv_sampler tcv_bilinear_shuffle_sampler;
extern const struct tcv_sampler tcv_bilinear_separable_sampler;
extern const struct tcv_sampler tcv_bilinear_halve_sampler;
extern const struct tcv_sampler tcv_bilinear_yuv_halve_sampler;
extern const struct tcv_sampler tcv_bilinear_yuv_taps_sampler;
extern const struct tcv_sampler tcv_bilinear_float_sampler;
extern const struct tcv_sampler tcv_area_sampler;
extern const struct tcv_sampler tcv_box_sampler;
extern const struct tcv_sampler tcv_antialias_sampler;
extern const struct tcv_sampler tcv_resample_sampler;

#define TCV_TYPES_SMALL_INT                                  \
	(BIT(DRM_TINYCV_TYPE_U8) | BIT(DRM_TINYCV_TYPE_S8) | \
	 BIT(DRM_TINYCV_TYPE_U16) | BIT(DRM_TINYCV_TYPE_S16))
#define TCV_TYPES_FLOAT (BIT(DRM_TINYCV_TYPE_F16) | BIT(DRM_TINYCV_TYPE_F32))

/*
 * The only place where a sampler is chosen. Of the sink, only the input side has
 * to be set. Samplers that differ by &tcv_pass.kernels alone have the same needs.
 */
const struct tcv_sampler *tcv_choose_sampler(const struct tcv_pass *pass,
					     const struct tcv_target *target);

#endif /* TCV_SAMPLER_H */
