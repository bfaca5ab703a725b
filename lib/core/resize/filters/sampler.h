/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A sampler makes output rows with one filter. It reads from a source and
 * writes to a sink, which between them handle the crop, the formats and the
 * table.
 */
#ifndef TCV_SAMPLER_H
#define TCV_SAMPLER_H

#include "pixels/sink.h"
#include "pixels/source_orient.h"
#include "pixels/source_read.h"

/*
 * The sizes that a sampler works with.
 * @scaled_width: Columns of the whole scaled picture.
 * @scaled_height: Rows of the whole scaled picture.
 * @x: The first column of the picture to make, which is the sink's column 0.
 * @y: The first row of the picture to make, which is the sink's row 0.
 * @width: Columns to make.
 * @height: Rows to make.
 * @part: The part of the @src_width by @src_height pixels that the source gives,
 *	whose corner is the source's column 0 and row 0. Only the samplers of
 *	filters that are not symmetric get less than all.
 * @merged: Pixels outside @part have weight. They are fill, as is the nearest
 *	pixel of @part, which takes their weight.
 * @channels: Elements in a pixel, over all the planes of the source.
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
	struct drm_tinycv_rect part;
	bool merged;
	u32 channels;
	u32 type;
	u32 coords;
	bool backwards;
};

/*
 * The part of a pass's plan that its sampler sees.
 * @prepare_work: Cost of tcv_io_prepare() for each row. Set only for measuring
 *	needs.
 */
struct tcv_pass {
	struct tcv_geometry geom;
	struct tcv_source source;
	struct tcv_sink sink;
	const struct tcv_kernels *kernels;
	u32 filter;
	u32 prepare_work;
};

/* The part of a pass's cursor that its sampler sees. */
struct tcv_io {
	struct tcv_reader reader;
	struct tcv_writer writer;
	struct tcv_orienter *orienter;
};

/*
 * Before it reads @count rows from @y, the sampler of a filter that is not
 * symmetric repeats this until it returns 0. See tcv_orienter_prepare().
 */
static inline s32 tcv_io_prepare(const struct tcv_io *io, u32 y, u32 count)
{
	return io->orienter ? tcv_orienter_prepare(io->orienter, y, count) : 0;
}

/**
 * struct tcv_sampler - An implementation of a filter; see &struct tcv_op
 * @packs: It gives the sink interleaved pixels, and not the source's planes.
 * @any_layout: It gives the sink interleaved pixels or planes, as the sink says.
 * @needs: Adds its memory and its work, including that of reading and writing
 *	rows.
 * @plan: Allocates and fills in its plan.
 * @open: Allocates a cursor.
 * @forget: Drops the source rows that it caches from one start to the next.
 *	NULL if it caches none.
 * @start: Moves to output rows @first up to @end, at least one.
 * @run: Continues those rows.
 */
struct tcv_sampler {
	bool packs;
	bool any_layout;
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
extern const struct tcv_sampler tcv_convolve_sampler;
extern const struct tcv_sampler tcv_box_sampler;
extern const struct tcv_sampler tcv_resample_sampler;
extern const struct tcv_sampler tcv_dot_sampler;

/* Whether tcv_dot_sampler can take the place of the filter's own. */
bool tcv_dot_takes(const struct tcv_pass *pass);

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
