// SPDX-License-Identifier: MIT
#include "fields.h"
#include "lens.h"
#include "positions.h"
#include "view.h"

#define STEPS 32
#define FAR ((double)DRM_TINYCV_WARP_REACH)

/* See &struct drm_tinycv_position. */
static s32 encode(double position)
{
	long steps;

	position = position > -FAR ? min(position, FAR) : -FAR;
	steps = lrint(position * STEPS);
	return 2 * steps + ((steps & (STEPS - 1)) == STEPS / 2 &&
			    STEPS * lrint(position) > steps);
}

static int compute(const struct tcvl_positions *positions,
		   struct drm_tinycv_position *out)
{
	struct tcvl_xy *row = malloc(positions->width * sizeof(*row));
	double skipped = positions->fields == TINYCV_FIELDS_BOTTOM_FIRST;
	double scale = positions->fields ? 1.0 / TCVL_FIELDS : 1;

	if (!row)
		return tcvl_no_memory();

	for (u32 y = 0; y < positions->height; y++) {
		positions->row(positions, y, row);
		for (u32 x = 0; x < positions->width; x++, out++) {
			out->x = encode(row[x].x);
			out->y = encode((row[x].y - skipped) * scale);
		}
	}
	free(row);
	return 0;
}

static int make(struct tinycv *ctx, const struct tcvl_positions *positions,
		struct tcvl_object **made)
{
	u64 size = (u64)positions->width * positions->height *
		   sizeof(struct drm_tinycv_position);
	struct tinycv_buffer *buffer;
	struct tcvl_object *object;
	int err = tinycv_buffer_create(ctx, size, &buffer);

	if (err == -EDQUOT || err == -ENOMEM) {
		tcvl_cache_empty(ctx);
		err = tinycv_buffer_create(ctx, size, &buffer);
	}
	if (err)
		return err;

	object = buffer->object;
	err = tcvl_object_begin(object, TINYCV_ACCESS_WRITE);
	if (!err) {
		err = compute(positions, object->data);
		err = tcvl_object_end(object, TINYCV_ACCESS_WRITE) ?: err;
	}
	if (err) {
		tcvl_object_put(object);
		return err;
	}

	if (!positions->fleeting)
		tcvl_cache_keep(object, positions, sizeof(*positions),
				positions->lease);
	*made = object;
	return 0;
}

static int check_beforehand(struct tcv_task task)
{
	struct tcv_cost cost = {};

	task.positions = (struct tcv_buffer){ .size = U64_MAX, .id = &task };
	return tcvl_task_check(&task, &cost);
}

int tcvl_bind_positions(struct tcv_task *task, struct tinycv *ctx,
			struct tcvl_positions *positions,
			const struct tinycv_image *src)
{
	struct drm_tinycv_warp *warp = &task->op.warp;
	struct tcvl_object *object;
	int err = 0;

	warp->geometry = DRM_TINYCV_GEOMETRY_REMAP;
	warp->content.width = positions->width;
	warp->content.height = positions->height;
	warp->positions.stride =
		positions->width * sizeof(struct drm_tinycv_position);
	positions->fields = src->height < TCVL_FIELDS ? 0 : src->fields;

	object = tcvl_cache_find(ctx, positions, sizeof(*positions));
	if (!object)
		err = check_beforehand(*task) ?: make(ctx, positions, &object);
	if (err)
		return err;

	warp->positions.handle = object->handle;
	task->positions =
		(struct tcv_buffer){ .size = object->size, .id = object };
	return 0;
}

int tcvl_send_remap(struct tcvl_target target, struct tcv_task *task,
		    struct tcvl_positions *positions,
		    const struct tinycv_image *src,
		    const struct tinycv_image *dst)
{
	struct tcvl_job alone = { .ctx = target.ctx, .one_call = true };
	struct tcvl_job *job = target.batch ? &target.batch->job : &alone;
	int err = target.batch ? tcvl_batch_check_open(target.batch) : 0;

	if (!err)
		err = tcvl_task_bind(task, job, src, dst);
	if (err)
		return err;

	err = tcvl_bind_positions(task, job->ctx, positions, src);
	if (!err && target.batch) {
		err = tcvl_batch_push(target.batch, task, src, dst);
		tcvl_batch_note_call(target.batch, task, src, dst);
	} else if (!err) {
		err = tcvl_run_bound(job, task, src, dst);
	}
	tcvl_task_release(task);
	return err;
}

/* As in a resize, sampling stays within the centres of the crop's outer pixels. */
static void lens_row(const struct tcvl_positions *positions, u32 y,
		     struct tcvl_xy *out)
{
	const struct tcvl_area bounds = positions->bounds;
	const struct tcvl_area centres = {
		bounds.low, { bounds.high.x - 1, bounds.high.y - 1 }
	};

	for (u32 x = 0; x < positions->width; x++) {
		struct tcvl_xy at = { positions->origin.x + x,
				      positions->origin.y + y };

		at = tcvl_project(&positions->matrix, at);
		out[x] = (struct tcvl_xy){ NAN, NAN };
		if (!tcvl_contains(bounds, at))
			continue;
		at = (struct tcvl_xy){ at.x - 0.5, at.y - 0.5 };
		out[x] = tcvl_distort(&positions->lens, tcvl_clip(at, centres));
	}
}

void tcvl_lens_positions(struct tcvl_positions *positions,
			 const struct tinycv_view *view,
			 struct tinycv_rect content)
{
	tcvl_positions_init(positions, content.width, content.height);
	positions->row = lens_row;
	positions->origin =
		(struct tcvl_xy){ content.x + 0.5, content.y + 0.5 };
	positions->matrix = tcvl_matrix_of(view);
	positions->bounds = tcvl_area_of_box(view->geometry.bounds);
	positions->lens = view->lens;
}
