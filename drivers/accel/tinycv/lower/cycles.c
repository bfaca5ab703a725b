// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Reading, sampling and writing work on different rows at once, so a pass takes as
 * long as the slowest of the three.
 */
#include "cycles.h"

#define BEAT_BYTES 8
/* The core reads the entries of this much of a buffer in one burst. */
#define GROUP_BYTES (16 * TINYCV_HW_PAGE_SIZE)
#define BLOCK_BYTES (TINYCV_HW_BLOCK_ENTRIES * TINYCV_HW_PAGE_SIZE)

/* A read from its request to its first beat, such as that of a list's entry. */
#define READ_CYCLES 50

/* Fixed costs, from the core's state machines. */
#define READ_SPAN_CYCLES 6
#define WRITE_SPAN_CYCLES 7
#define SWEEP_CYCLES 7
#define PIPELINE_CYCLES 35
#define TILE_CYCLES 240

/* Scatter list entries, for a span of @bytes that starts @jump after the last. */
static u32 walk_cycles(u32 bytes, u64 jump)
{
	u32 groups = min_t(u64, jump, GROUP_BYTES + bytes);
	u32 blocks = min_t(u64, jump, BLOCK_BYTES);

	return groups * READ_CYCLES / GROUP_BYTES +
	       blocks * READ_CYCLES / BLOCK_BYTES;
}

static u32 read_cycles(u32 bytes, u64 jump)
{
	return max_t(u32, bytes / BEAT_BYTES + 1, READ_SPAN_CYCLES) +
	       walk_cycles(bytes, jump);
}

/* The source pixels under all the outputs of an axis. */
static u32 source_length(const struct tinycv_walk *walk)
{
	return walk->kind == TINYCV_WALK_SCALE ? walk->crop.length : walk->size;
}

/* Source rows from one output row to the next, rounded up. */
static u32 row_advance(const struct tinycv_walk *y)
{
	if (y->kind == TINYCV_WALK_POOL)
		return y->windows.windows > 1 ?
			       max(y->windows.stride, y->step) :
			       y->step;
	return DIV_ROUND_UP(source_length(y), y->content.length);
}

/* Sets the cycles for which a fetch keeps the bus. Returns the planes it reads. */
static u32 add_reads(u32 *fetch, const struct tinycv_shape *shape,
		     const struct drm_tinycv_image *image, u32 positions)
{
	u32 advance = row_advance(&shape->y), planes = 0;

	for (u32 i = 0; i < shape->num_lines; i++) {
		const struct tinycv_line *line = &shape->lines[i];
		bool halved = line->plane && shape->halved_rows;
		u64 stride = image->planes[line->plane].stride >> halved;
		u32 bytes = positions >> line->halve << line->scale;
		u32 first;

		if (i && line->plane == line[-1].plane)
			continue;
		first = read_cycles(bytes, advance * stride);
		fetch[0] += first;
		/* Half of all pairs of rows share their row of chroma. */
		fetch[1] +=
			first +
			(read_cycles(bytes, shape->y.step * stride) >> halved);
		planes++;
	}
	return planes;
}

static u32 write_cycles(const struct tinycv_shape *shape,
			const struct drm_tinycv_image *image, u32 columns)
{
	u32 planes = shape->target.planes;
	u32 column = tcv_type_size(image->type) * shape->lanes / planes;
	u32 bytes = columns * column;
	/* Interleaved lanes go a column at a time, and planes a beat at a time. */
	u32 steps = planes == shape->lanes ?
			    DIV_ROUND_UP(bytes, BEAT_BYTES) :
			    columns * DIV_ROUND_UP(column, BEAT_BYTES);

	return planes * (steps + WRITE_SPAN_CYCLES +
			 walk_cycles(bytes, image->planes[0].stride));
}

/* Two rows are in flight, so a short pass waits for half of its @latency. */
static u32 overlapped(u32 busy, u32 sweep, u32 latency)
{
	return max(max(busy, sweep), (busy + sweep + latency) / 2);
}

struct tinycv_pace tinycv_pace_of(const struct tinycv_shape *shape,
				  const struct drm_tinycv_op *op, u32 columns,
				  u32 taps, u32 positions)
{
	struct tinycv_pace pace = {
		.sweep = taps + SWEEP_CYCLES,
		.write = write_cycles(shape, &op->dst, columns),
	};
	u32 planes = shape->target.planes;

	if (positions)
		planes += add_reads(pace.fetch, shape,
				    tcv_in_place(op) ? &op->dst : &op->src,
				    positions);

	/* A tile begins by finding a block and a page in each plane. */
	pace.tile = TILE_CYCLES + columns + planes * 2 * READ_CYCLES +
		    min(pace.sweep, pace.fetch[0] + pace.write);
	pace.last = overlapped(pace.write, pace.sweep, PIPELINE_CYCLES);
	for (u32 i = 0; i < ARRAY_SIZE(pace.fetch); i++)
		pace.fetch[i] = overlapped(pace.fetch[i], pace.sweep,
					   READ_CYCLES + PIPELINE_CYCLES / 2);
	return pace;
}

/* Of @outputs along an axis, about how many have a source of their own. */
static u32 sourced(const struct tinycv_walk *walk, u32 outputs)
{
	if (walk->kind == TINYCV_WALK_SCALE ||
	    (walk->kind == TINYCV_WALK_MOVE &&
	     walk->border == DRM_TINYCV_BORDER_CONSTANT))
		return min(walk->content.length, outputs);
	return outputs;
}

/* Its taps for most outputs. At a whole odd ratio, bilinear needs only one. */
static u32 usual_taps(const struct tinycv_walk *walk)
{
	u32 from = walk->crop.length, to = walk->content.length;

	if (walk->kind == TINYCV_WALK_POOL)
		return tcv_most_taps(&walk->windows);
	return walk->bits && from > 1 && from % (2 * to) != to ? 2 : 1;
}

/* How many columns a strip has, and in @positions what it reads of a row. */
static u32 usual_strip(const struct tinycv_shape *shape, u32 all_columns,
		       u32 *positions)
{
	const struct tinycv_walk *x = &shape->x;
	u32 most = min(shape->max_columns, all_columns);
	u32 window = (usual_taps(x) - 1) * x->step * shape->pitch;
	u32 from = source_length(x) * shape->pitch, to = shape->groups;
	u32 columns;

	if (shape->wide) {
		columns = min(most, shape->groups);
		*positions = columns * shape->lanes;
		return columns;
	}

	/* @to columns advance by @from positions. */
	if (x->kind == TINYCV_WALK_POOL)
		from = (all_columns > to ? x->windows.stride : 1) *
		       shape->pitch;
	else
		to *= x->content.length;
	window = min(window + shape->reach, shape->room);
	columns = min_t(u64,
			1 + div_u64((u64)(shape->room - window) * to, from),
			most);
	*positions = min_t(u64, window + div_u64((u64)(columns - 1) * from, to),
			   x->size * shape->pitch);
	return columns;
}

static u64 area_cycles(const struct tinycv_shape *shape,
		       const struct drm_tinycv_op *op,
		       const struct drm_tinycv_rect *area)
{
	u32 taps_x = usual_taps(&shape->x), taps_y = usual_taps(&shape->y);
	u32 passes = DIV_ROUND_UP(taps_y, 2) * (shape->wide ? taps_x : 1);
	u32 all = area->width * shape->groups, positions;
	u32 reading = sourced(&shape->x, area->width) * shape->groups;
	u32 columns = usual_strip(shape, reading, &positions);
	u32 strips = max(DIV_ROUND_UP(reading, max(columns, 1U)),
			 DIV_ROUND_UP(all, shape->max_columns));
	u64 taps = all + (shape->wide ? 0 : (u64)reading * (taps_x - 1));
	u32 rows = sourced(&shape->y, area->height), fetches = rows, tiles;
	struct tinycv_pace pace;
	u64 cycles;

	pace = tinycv_pace_of(shape, op, DIV_ROUND_UP(all, strips),
			      div_u64(taps, strips), positions);

	/* Enlarging keeps the lines for several rows, or repeats a whole row. */
	if (shape->y.kind == TINYCV_WALK_SCALE)
		fetches = min(rows, shape->y.crop.length);
	if (shape->y.kind == TINYCV_WALK_SCALE && taps_y == 1)
		rows = fetches;

	cycles = (u64)fetches * max(passes * pace.fetch[taps_y > 1], pace.last);
	cycles += (u64)(rows - fetches) * pace.last;
	cycles += (u64)(area->height - rows) * pace.write;

	passes *= area->height;
	tiles = DIV_ROUND_UP(passes, TINYCV_HW_MAX_PASSES);
	cycles +=
		(u64)tiles * pace.tile + (u64)passes * TINYCV_PASS_LOAD_CYCLES;
	return cycles * strips;
}

u64 tinycv_task_cycles(const struct tinycv_logic *logic,
		       const struct tcv_task *task)
{
	struct tinycv_shape shape;
	u64 cycles = 0;

	tinycv_shape_init(&shape, logic, task);
	for (u32 i = 0; i < TINYCV_MAX_AREAS; i++) {
		if (shape.areas[i].width && shape.areas[i].height)
			cycles +=
				area_cycles(&shape, &task->op, &shape.areas[i]);
	}
	return cycles * task->op.dst.batch +
	       (shape.mapped ? TINYCV_VALUES_CYCLES : 0);
}
