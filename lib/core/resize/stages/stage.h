/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * A stage makes rows of a scaled picture. The simplest is a pass, from a source
 * through a sampler to a sink. The others are composed of further stages.
 */
#ifndef TCV_STAGE_H
#define TCV_STAGE_H

#include "orientation.h"
#include "pixels/packer.h"

/* When YUV is converted to RGB: before scaling, after it, or never. */
enum tcv_order {
	TCV_CONVERT_FIRST,
	TCV_SCALE_FIRST,
	TCV_KEEP_YUV,
};

/*
 * A checked job for a stage.
 * @packer: If not NULL, @target describes a canvas, which this writes.
 * @place: With @packer, where @window lies on that canvas.
 * @warp: If not NULL, a warp that makes the picture. It has no @crop, @filter,
 *	@coords or @orient.
 * @border: With @warp, the pixel outside @frame, in the channels of @target.
 * @crop: The part of @frame, never empty.
 * @window: The part of the picture to make, never empty. Its corner goes to row
 *	0 and column 0 of @target.
 * @width: Columns of the picture that the oriented crop is scaled to.
 * @height: Rows of that picture.
 * @order: When YUV is converted.
 * @orient: How the crop is oriented before it is scaled.
 * @backwards: The crop is mirrored, and the picture mirrored back. That changes
 *	only how positions are rounded.
 * @x_shift: 1 if the picture's chroma has half the width. Unused if converted
 *	first.
 * @y_shift: 1 if the picture's chroma has half the height.
 */
struct tcv_stage_job {
	struct tcv_frame frame;
	struct tcv_target target;
	const struct tcv_packer *packer;
	const struct drm_tinycv_rect *place;
	const struct drm_tinycv_op *warp;
	u32 border[TCV_WARP_CHANNELS];
	struct tcv_area crop;
	struct drm_tinycv_rect window;
	u32 width;
	u32 height;
	u32 filter;
	u32 coords;
	enum tcv_order order;
	struct tcv_orientation orient;
	bool backwards;
	u8 x_shift;
	u8 y_shift;
};

/**
 * struct tcv_stage - One way to run a &struct tcv_stage_job; see &struct tcv_op
 * @needs: Adds its memory and its work.
 * @plan: Allocates and fills in its plan.
 * @open: Allocates a cursor.
 * @bind: Binds the cursor to the image whose planes start at @src.
 * @start: Moves to some rows of the window, or with tcv_job_writes_columns() to some
 *	columns. With a packer, the first plane is the start of the destination.
 * @run: Continues those rows.
 */
struct tcv_stage {
	void (*needs)(const struct tcv_stage_job *job, struct tcv_needs *needs);
	void (*plan)(const struct tcv_stage_job *job,
		     const struct tcv_kernels *kernels, u64 *arena);
	void (*open)(const void *plan, u64 *arena);
	void (*bind)(void *cursor, const u8 *const *src);
	void (*start)(void *cursor, const struct tcv_rows *rows);
	bool (*run)(void *cursor, s32 *budget);
};

extern const struct tcv_stage tcv_pass_stage;
extern const struct tcv_stage tcv_scale_first_stage;
extern const struct tcv_stage tcv_orient_stage;
extern const struct tcv_stage tcv_pack_stage;
extern const struct tcv_stage tcv_warp_stage;

/* A stage and its plan. */
struct tcv_planned {
	const struct tcv_stage *stage;
	const void *plan;
};

/* A stage and its cursor. */
struct tcv_opened {
	const struct tcv_stage *stage;
	void *cursor;
};

/* These two pick the stage that suits @job. */
void tcv_stage_needs(const struct tcv_stage_job *job, struct tcv_needs *needs);
struct tcv_planned tcv_stage_plan(const struct tcv_stage_job *job,
				  const struct tcv_kernels *kernels,
				  u64 *arena);

static inline struct tcv_opened tcv_stage_open(struct tcv_planned planned,
					       u64 *arena)
{
	struct tcv_opened opened = { planned.stage, tcv_arena_next(arena) };

	planned.stage->open(planned.plan, arena);
	return opened;
}

static inline void tcv_stage_bind(struct tcv_opened at, const u8 *const *src)
{
	at.stage->bind(at.cursor, src);
}

static inline void tcv_stage_start(struct tcv_opened at,
				   const struct tcv_rows *rows)
{
	at.stage->start(at.cursor, rows);
}

static inline bool tcv_stage_run(struct tcv_opened at, s32 *budget)
{
	return *budget > 0 && at.stage->run(at.cursor, budget);
}

static inline bool tcv_job_reorients(const struct tcv_stage_job *job)
{
	return job->orient.mirror_x || job->orient.transpose;
}

/* Whether the result is transposed, so that a row of the source gives a column. */
static inline bool tcv_job_writes_columns(const struct tcv_stage_job *job)
{
	return job->orient.transpose && tcv_filters[job->filter].symmetric;
}

/* Narrow a YUV job to its luma or to its chroma. The target is left unchanged. */
void tcv_job_to_luma(struct tcv_stage_job *job);
void tcv_job_to_chroma(struct tcv_stage_job *job);

/* Column x of the picture uses chroma column (x + the phase) >> x_shift. */
static inline u32 tcv_chroma_phase(const struct tcv_stage_job *job)
{
	return job->backwards ? job->width & job->x_shift : 0;
}

#endif /* TCV_STAGE_H */
