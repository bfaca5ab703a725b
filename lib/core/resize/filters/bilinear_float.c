// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The bilinear sampler for f16 and f32, from a direct source to a direct sink.
 * The horizontal pass of a source row is cached as f32 while output rows need
 * it.
 */
#include "strip.h"

/* A row of a strip may take two horizontal passes and then a vertical one. */
#define STRIP_ELEMENTS 2048

#define WEIGHT_BITS TCV_F32_FRACTION_BITS
#define F32_BIAS 127

/* A position: its first pixel, and the weights of both taps as f32. */
struct position {
	u32 pixel;
	u32 weights[2];
};

struct plan {
	struct tcv_strips strips;
	struct tcv_float_columns columns; /* For the whole width. */
};

struct cursor {
	struct tcv_strip_cursor at;
	u32 *lines[2]; /* An even and an odd row. */
	u32 rows[2];
};

/* Converts a weight to f32. It has few enough bits to be exact. */
static u32 as_float(u32 weight)
{
	u32 log = fls64(weight | 1) - 1;

	if (!weight)
		return 0;
	return ((F32_BIAS - 1 - WEIGHT_BITS + log) << TCV_F32_FRACTION_BITS) +
	       (weight << (TCV_F32_FRACTION_BITS - log));
}

static struct position position_of(u32 x, u32 src, u32 dst, u32 coords)
{
	u32 dividend = x * src, divisor = dst, weight;
	u64 fixed;

	if (coords == DRM_TINYCV_COORDS_ALIGN_CORNERS) {
		dividend -= x;
		divisor = max(dst - 1, 1U);
	} else if (coords == DRM_TINYCV_COORDS_HALF_PIXEL) {
		dividend = max(2 * dividend + src, dst) - dst;
		divisor *= 2;
	}
	dividend = min(dividend, (src - 1) * divisor);
	fixed = div_u64(((u64)dividend << WEIGHT_BITS) + divisor / 2, divisor);
	weight = fixed % BIT(WEIGHT_BITS);
	return (struct position){ fixed >> WEIGHT_BITS,
				  { as_float(BIT(WEIGHT_BITS) - weight),
				    as_float(weight) } };
}

static void describe(struct plan *plan, const struct tcv_pass *pass, u64 *arena)
{
	u64 bytes = pass->geom.width * sizeof(u32);

	tcv_strips_measure(&plan->strips, pass, STRIP_ELEMENTS,
			   2 * TCV_FLOAT_WORK, 2);
	tcv_alloc(arena, sizeof(*plan));
	plan->columns.offsets = tcv_alloc(arena, bytes);
	plan->columns.weights[0] = tcv_alloc(arena, bytes);
	plan->columns.weights[1] = tcv_alloc(arena, bytes);
}

static u32 line_elements(const struct tcv_strips *strips)
{
	return strips->most * strips->pass->geom.channels;
}

static u32 line_work(const struct tcv_strips *strips)
{
	/* A single column is weighed in integers, by the scalar kernel. */
	u32 slowdown = strips->pass->geom.src_width == 1 ? 4 : 1;

	return TCV_JUMP + 2 * TCV_FLOAT_WORK * slowdown * line_elements(strips);
}

static void alloc_cursor(struct cursor *cursor, const struct plan *plan,
			 u64 *arena)
{
	u64 elements = line_elements(&plan->strips) + TCV_FLOAT_SLACK;

	tcv_alloc(arena, sizeof(*cursor));
	for (u32 i = 0; i < ARRAY_SIZE(cursor->lines); i++)
		cursor->lines[i] = tcv_alloc(arena, elements * sizeof(u32));
}

static void float_needs(const struct tcv_pass *pass, struct tcv_needs *needs)
{
	u64 rows = min(2 * pass->geom.height, pass->geom.src_height);
	struct cursor cursor;
	struct plan plan;

	describe(&plan, pass, &needs->plan);
	alloc_cursor(&cursor, &plan, &needs->cursor);
	needs->work += tcv_strips_work(&plan.strips) +
		       rows * plan.strips.count * line_work(&plan.strips);
}

static void float_plan(const struct tcv_pass *pass, u64 *arena)
{
	const struct tcv_geometry *geom = &pass->geom;
	struct plan *plan = tcv_arena_next(arena);
	struct tcv_float_columns *columns = &plan->columns;

	describe(plan, pass, arena);
	tcv_strips_plan(&plan->strips, 0);
	columns->channels = geom->channels;
	columns->size = tcv_type_size(geom->type);
	columns->next = geom->src_width > 1 ? pass->source.pixel : 0;

	for (u32 x = 0; x < geom->width; x++) {
		struct position at = position_of(x, geom->src_width,
						 geom->width, geom->coords);
		/* Both taps are read, so the last pixel has to be the second. */
		bool last = columns->next && at.pixel == geom->src_width - 1;

		columns->offsets[x] = (at.pixel - last) * pass->source.pixel;
		columns->weights[0][x] = at.weights[last];
		columns->weights[1][x] = at.weights[!last];
	}
}

static void float_open(const void *plan, struct tcv_io *io, u64 *arena)
{
	struct cursor *cursor = tcv_arena_next(arena);

	alloc_cursor(cursor, plan, arena);
	tcv_strips_open(cursor, plan, io);
}

/*
 * Caches @count source rows from @first on, and returns the cost. The next ones
 * lie @ahead rows down.
 */
static u32 keep_rows(struct cursor *cursor, u32 first, u32 count, s32 ahead)
{
	const struct tcv_strip_cursor *at = &cursor->at;
	const struct plan *plan = (const void *)at->strips;
	const struct tcv_pass *pass = at->strips->pass;
	struct tcv_float_lines lines = {
		.ahead = ahead * tcv_source_stride(&pass->source),
	};
	struct tcv_float_columns columns;

	for (u32 y = first; y < first + count; y++) {
		if (cursor->rows[y % 2] == y)
			continue;
		cursor->rows[y % 2] = y;
		lines.rows[lines.count] = tcv_source_row(&at->io->reader, y);
		lines.lines[lines.count++] = cursor->lines[y % 2];
	}
	if (!lines.count)
		return 0;

	columns = plan->columns;
	columns.offsets += at->x;
	columns.weights[0] += at->x;
	columns.weights[1] += at->x;
	columns.count = at->count;
	pass->kernels->floats_h(&columns, &lines);
	return lines.count * line_work(at->strips);
}

/* @coarse has no fractional bits, and serves only as a prefetch hint. */
static u32 make_row(void *state, u32 coarse, u8 *const *out)
{
	struct cursor *cursor = state;
	const struct tcv_pass *pass = cursor->at.strips->pass;
	const struct tcv_geometry *geom = &pass->geom;
	struct position at = position_of(cursor->at.y, geom->src_height,
					 geom->height, geom->coords);
	const u8 *const lines[] = { (u8 *)cursor->lines[at.pixel % 2],
				    (u8 *)cursor->lines[(at.pixel + 1) % 2] };
	const struct tcv_float_rows rows = {
		.rows = lines,
		.weights = at.weights,
		.count = at.weights[1] ? 2 : 1,
		.type = DRM_TINYCV_TYPE_F32,
		.out_type = geom->type,
	};
	u32 ahead = tcv_axis_ahead(&cursor->at.rows, 0, coarse), work;

	if (cursor->at.y == cursor->at.first) {
		cursor->rows[0] = TCV_NO_ROW;
		cursor->rows[1] = TCV_NO_ROW;
	}
	work = keep_rows(cursor, at.pixel, rows.count, ahead);
	pass->kernels->floats_weigh(&rows, 0, out[0],
				    cursor->at.count * geom->channels);
	return work;
}

static bool float_run(void *cursor, s32 *budget)
{
	return tcv_strips_run(cursor, budget, make_row);
}

const struct tcv_sampler tcv_bilinear_float_sampler = {
	.needs = float_needs,
	.plan = float_plan,
	.open = float_open,
	.start = tcv_strips_start,
	.run = float_run,
};
