// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The blur operation. Each output row takes a vertical pass into a line buffer,
 * which is extended by its border, and then a horizontal pass. Small kernels on
 * u8 sum in 16 bits, and all others in f32.
 */
#include "edge.h"
#include "op.h"

#define UNIT_BITS 30
#define MAX_RADIUS (DRM_TINYCV_BLUR_MAX_KERNEL / 2)

/* Steps are whole groups of vectors. */
#define GRANULE 32U

enum {
	HORIZONTAL,
	VERTICAL,
	AXES
};

enum phase {
	PHASE_VERTICAL,
	PHASE_BORDER,
	PHASE_HORIZONTAL,
};

/**
 * struct axis - One direction of the filter
 * @radius: Taps on each side of the middle one.
 * @step: Elements that one step sums.
 * @work: Cost of one element.
 * @weights: As in &struct tcv_blur_pairs, or else an f32 for every tap.
 */
struct axis {
	u32 radius;
	u32 step;
	u32 work;
	void *weights;
};

/*
 * @floats: The sums are f32.
 * @mode: One of &enum drm_tinycv_border_mode.
 * @sum_size: Bytes in an element of the line.
 * @zeros: A source row of zeros for the constant mode, or NULL.
 */
struct plan {
	const struct tcv_kernels *kernels;
	struct axis axes[AXES];
	bool floats;
	u32 type;
	u32 mode;
	u32 width;
	u32 height;
	u32 channels;
	size_t sum_size;
	size_t src_stride;
	size_t dst_stride;
	u8 *zeros;
};

/*
 * @taps: Where each tap of an axis starts, and then the next row to come.
 * @line: Column 0 of the line, which has its border on both sides.
 * @x: The next element; in the border phase, the next pixel.
 */
struct cursor {
	const struct plan *plan;
	const struct tcv_band *band;
	const u8 **taps[AXES];
	u8 *line;
	enum phase phase;
	u32 x;
	u32 y;
};

static u32 taps_of(const struct axis *axis)
{
	return 2 * axis->radius + 1;
}

static u32 row_elements(const struct plan *plan)
{
	return plan->width * plan->channels;
}

static void describe(struct plan *plan, const struct drm_tinycv_op *op,
		     u64 *arena)
{
	*plan = (struct plan){
		.axes[HORIZONTAL].radius = op->blur.kernel_x / 2,
		.axes[VERTICAL].radius = op->blur.kernel_y / 2,
		.type = op->src.type,
		.mode = op->blur.mode,
		.width = op->src.width,
		.height = op->src.height,
		.channels = tcv_channels(&op->src),
		.src_stride = op->src.planes[0].stride,
		.dst_stride = op->dst.planes[0].stride,
	};
	plan->floats = plan->type == DRM_TINYCV_TYPE_F32 ||
		       plan->axes[HORIZONTAL].radius +
				       plan->axes[VERTICAL].radius + AXES >
			       TCV_BLUR_MAX_PAIRS;
	plan->sum_size = plan->floats ? sizeof(u32) : sizeof(u16);

	tcv_alloc(arena, sizeof(*plan));
	for (struct axis *axis = plan->axes; axis < plan->axes + AXES; axis++) {
		axis->work =
			taps_of(axis) * (plan->floats ? TCV_FLOAT_WORK : 1) + 1;
		axis->step = max(TCV_STEP / axis->work / GRANULE, 1U) * GRANULE;
		axis->weights = tcv_alloc(arena, taps_of(axis) * sizeof(u32));
	}
	if (plan->mode == DRM_TINYCV_BORDER_CONSTANT)
		plan->zeros =
			tcv_alloc(arena, tcv_region(&op->src, 0).row_bytes);
}

static void alloc_cursor(struct cursor *cursor, const struct plan *plan,
			 u64 *arena)
{
	u64 pixel = (u64)plan->channels * plan->sum_size;
	u64 radius = plan->axes[HORIZONTAL].radius;

	tcv_alloc(arena, sizeof(*cursor));
	for (u32 i = 0; i < AXES; i++)
		cursor->taps[i] = tcv_alloc(arena, (taps_of(&plan->axes[i]) +
						    1) * sizeof(u64));
	tcv_alloc(arena, radius * pixel);
	cursor->line = tcv_alloc(arena, (plan->width + radius) * pixel);
}

/* Cost of summing @count elements in @steps steps. */
static u64 axis_work(const struct axis *axis, u64 steps, u64 count)
{
	return tcv_work(steps, count * axis->work);
}

static u32 border_work(const struct plan *plan)
{
	return TCV_JUMP / 4 + 2 * plan->channels;
}

static void add_needs(const struct drm_tinycv_op *op, struct tcv_needs *needs)
{
	struct cursor cursor;
	struct plan plan;
	u64 row;

	describe(&plan, op, &needs->plan);
	alloc_cursor(&cursor, &plan, &needs->cursor);

	row = tcv_work(taps_of(&plan.axes[VERTICAL]),
		       2ULL * plan.axes[HORIZONTAL].radius *
			       border_work(&plan));
	for (u32 i = 0; i < AXES; i++)
		row += axis_work(&plan.axes[i],
				 DIV_ROUND_UP(row_elements(&plan),
					      plan.axes[i].step),
				 row_elements(&plan));
	needs->work = row * plan.height;
}

static size_t blur_table_size(const struct drm_tinycv_op *op)
{
	u32 radius_x = min_t(u32, op->blur.kernel_x / 2, MAX_RADIUS);
	u32 radius_y = min_t(u32, op->blur.kernel_y / 2, MAX_RADIUS);

	return (radius_x + radius_y + AXES) * sizeof(u32);
}

static u32 weight_at(const u8 *table, size_t distance)
{
	return tcv_load32(table + distance * sizeof(u32));
}

static const u8 *vertical_table(const struct tcv_task *task)
{
	return (const u8 *)task->table +
	       (task->op.blur.kernel_x / 2 + 1) * sizeof(u32);
}

static int check_kernel(u32 taps, const char *name,
			struct drm_tinycv_refusal *why)
{
	if (tcv_check_range(why, name, taps, 1, DRM_TINYCV_BLUR_MAX_KERNEL) ||
	    tcv_check_equal(why, name, taps, taps | 1))
		return tcv_errno(why);
	return 0;
}

static int check_weights(const u8 *table, u32 taps,
			 struct drm_tinycv_refusal *why)
{
	u64 sum = weight_at(table, 0);

	for (u32 i = 1; i <= taps / 2; i++)
		sum += 2ULL * weight_at(table, i);
	return tcv_check_equal(why, "blur.weights", sum, DRM_TINYCV_BLUR_UNIT);
}

static int blur_check(const struct tcv_task *task, struct tcv_needs *needs,
		      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_op *op = &task->op;
	const struct drm_tinycv_blur *params = &op->blur;

	if (tcv_check_same_pixels(op, why) ||
	    tcv_check_supported(why, "src.type", op->src.type,
				BIT(DRM_TINYCV_TYPE_U8) |
					BIT(DRM_TINYCV_TYPE_F32)) ||
	    tcv_check_dst_size(op, op->src.width, op->src.height, why) ||
	    check_kernel(params->kernel_x, "blur.kernel_x", why) ||
	    check_kernel(params->kernel_y, "blur.kernel_y", why) ||
	    tcv_check_enum(why, "blur.mode", params->mode,
			   DRM_TINYCV_BORDER_WRAP) ||
	    tcv_check_zero(why, "blur.pad", &params->pad, sizeof(params->pad)))
		return tcv_errno(why);

	if (!task->table)
		return tcv_refuse(why, DRM_TINYCV_REASON_TOO_SMALL,
				  "blur.weights", 0, 1);
	if (check_weights(task->table, params->kernel_x, why) ||
	    check_weights(vertical_table(task), params->kernel_y, why))
		return tcv_errno(why);

	add_needs(op, needs);
	return 0;
}

/* Rounds the running sum, not each weight, so that the weights still add up. */
static void plan_pairs(const struct axis *axis, const u8 *table)
{
	const u32 drop = UNIT_BITS - TCV_BLUR_WEIGHT_BITS;
	u16 *weights = axis->weights;
	u32 passed = 0, edge = 0;

	for (u32 i = axis->radius; i; i--) {
		u32 before = edge;

		passed += weight_at(table, i);
		edge = (passed + BIT(drop - 1)) >> drop;
		weights[i] = edge - before;
	}
	weights[0] = BIT(TCV_BLUR_WEIGHT_BITS - 1) - edge;
}

static void plan_floats(const struct axis *axis, const u8 *table)
{
	u32 *middle = (u32 *)axis->weights + axis->radius;

	for (u32 i = 0; i <= axis->radius; i++) {
		middle[i] = tcv_f32_from(weight_at(table, i), -UNIT_BITS);
		*(middle - i) = middle[i];
	}
}

static void blur_plan(const struct tcv_task *task,
		      const struct tcv_kernels *kernels, u64 *arena)
{
	const u8 *const tables[AXES] = { task->table, vertical_table(task) };
	struct plan *plan = tcv_arena_next(arena);

	describe(plan, &task->op, arena);
	plan->kernels = kernels;
	for (u32 i = 0; i < AXES; i++) {
		if (plan->floats)
			plan_floats(&plan->axes[i], tables[i]);
		else
			plan_pairs(&plan->axes[i], tables[i]);
	}
	if (plan->zeros)
		memset(plan->zeros, 0, tcv_region(&task->op.src, 0).row_bytes);
}

static u8 *line_at(const struct cursor *at, s32 x)
{
	return at->line +
	       x * (ptrdiff_t)(at->plan->channels * at->plan->sum_size);
}

static void blur_open(void *cursor, const void *plan,
		      const struct tcv_band *band)
{
	u64 arena = (uintptr_t)cursor;
	struct cursor *at = cursor;
	s32 radius;

	alloc_cursor(at, plan, &arena);
	at->plan = plan;
	at->band = band;
	radius = at->plan->axes[HORIZONTAL].radius;
	for (s32 x = -radius; x <= radius; x++)
		at->taps[HORIZONTAL][x + radius] = line_at(at, x);
}

static void enter(struct cursor *at, enum phase phase)
{
	at->phase = phase;
	at->x = 0;
}

static void blur_start(void *cursor)
{
	struct cursor *at = cursor;

	at->y = at->band->first;
	enter(at, PHASE_VERTICAL);
}

static s32 find_rows(const struct cursor *at)
{
	const struct plan *plan = at->plan;
	const struct axis *axis = &plan->axes[VERTICAL];

	for (u32 i = 0; i <= taps_of(axis); i++) {
		u32 y = at->y + i - axis->radius;

		if (plan->zeros && y >= plan->height)
			at->taps[VERTICAL][i] = plan->zeros;
		else
			at->taps[VERTICAL][i] =
				at->band->src[0] +
				tcv_edge_source(plan->mode, y, plan->height) *
					plan->src_stride;
	}
	return tcv_work(taps_of(axis), 0);
}

static void weigh_floats(const struct cursor *at, u32 which, u8 *out, u32 count)
{
	const struct plan *plan = at->plan;
	const struct tcv_float_rows rows = {
		.rows = at->taps[which],
		.weights = plan->axes[which].weights,
		.count = taps_of(&plan->axes[which]),
		.type = which == VERTICAL ? plan->type : DRM_TINYCV_TYPE_F32,
		.out_type = which == VERTICAL ? DRM_TINYCV_TYPE_F32 :
						plan->type,
		.coming = which == VERTICAL ?
				  at->taps[which][taps_of(&plan->axes[which])] :
				  NULL,
	};

	plan->kernels->floats_weigh(&rows, at->x, out, count);
}

static s32 step_vertical(struct cursor *at)
{
	const struct plan *plan = at->plan;
	const struct axis *axis = &plan->axes[VERTICAL];
	const struct tcv_blur_pairs pairs = { axis->weights, axis->radius + 1 };
	u32 count = min(row_elements(plan) - at->x, axis->step);
	void *sums = at->line + at->x * plan->sum_size;
	s32 work = at->x ? 0 : find_rows(at);

	if (plan->floats)
		weigh_floats(at, VERTICAL, sums, count);
	else
		plan->kernels->blur_v(&pairs, at->taps[VERTICAL] + axis->radius,
				      at->x, sums, count);

	at->x += count;
	if (at->x == row_elements(plan))
		enter(at, PHASE_BORDER);
	return work + axis_work(axis, 1, count);
}

static void make_border(const struct cursor *at, s32 x)
{
	const struct plan *plan = at->plan;
	size_t bytes = plan->channels * plan->sum_size;

	if (plan->zeros)
		memset(line_at(at, x), 0, bytes);
	else
		tcv_copy_short(line_at(at, x),
			       line_at(at, tcv_edge_source(plan->mode, x,
							   plan->width)),
			       bytes);
}

static s32 step_border(struct cursor *at)
{
	const struct plan *plan = at->plan;
	const u32 radius = plan->axes[HORIZONTAL].radius;
	s32 work = 0;

	for (; at->x < radius && work < (s32)TCV_STEP; at->x++) {
		make_border(at, plan->width + at->x);
		make_border(at, -1 - (s32)at->x);
		work += 2 * border_work(plan);
	}
	if (at->x == radius)
		enter(at, PHASE_HORIZONTAL);
	return work;
}

static s32 step_horizontal(struct cursor *at)
{
	const struct plan *plan = at->plan;
	const struct axis *axis = &plan->axes[HORIZONTAL];
	const struct tcv_blur_pairs pairs = { axis->weights, axis->radius + 1 };
	u32 count = min(row_elements(plan) - at->x, axis->step);
	u8 *out = at->band->dst[0] + at->y * plan->dst_stride +
		  (size_t)at->x * tcv_type_size(plan->type);

	if (plan->floats)
		weigh_floats(at, HORIZONTAL, out, count);
	else
		plan->kernels->blur_h(&pairs, (u16 *)at->line + at->x,
				      plan->channels, out, count);

	at->x += count;
	if (at->x == row_elements(plan)) {
		at->y++;
		enter(at, PHASE_VERTICAL);
	}
	return axis_work(axis, 1, count);
}

static bool blur_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	while (*budget > 0 && at->y < at->band->end) {
		switch (at->phase) {
		case PHASE_VERTICAL:
			*budget -= step_vertical(at);
			break;
		case PHASE_BORDER:
			*budget -= step_border(at);
			break;
		case PHASE_HORIZONTAL:
			*budget -= step_horizontal(at);
			break;
		}
	}
	return at->y == at->band->end;
}

const struct tcv_op tcv_blur_op = {
	.params_size = sizeof(struct drm_tinycv_blur),
	.table_at = offsetof(struct drm_tinycv_op, blur.weights),
	.table_size = blur_table_size,
	.check = blur_check,
	.plan = blur_plan,
	.open = blur_open,
	.start = blur_start,
	.run = blur_run,
};
