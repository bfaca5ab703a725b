// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Reading, sampling and writing work on different rows at once, so a pass takes as
 * long as the slowest of the three.
 */
#include "cycles.h"

#define BEAT_BYTES 8
/* The core reads the entries of this much of a buffer in one burst. */
#define GROUP_BYTES (16 * TINYCV_HW_PAGE_SIZE)
#define BURST_WORDS 32
#define BLOCK_BYTES (TINYCV_HW_BLOCK_ENTRIES * TINYCV_HW_PAGE_SIZE)
/* The core reads the entries of this much of a buffer at once. */
#define GROUP_BYTES (16 * TINYCV_HW_PAGE_SIZE)

/* A read from its request to its first beat, such as that of a list's entry. */
#define READ_CYCLES 50
#define GROUP_CYCLES (READ_CYCLES + 16)

/* Fixed costs, from the core's state machines. */
#define READ_SPAN_CYCLES 6
#define WRITE_SPAN_CYCLES 4
#define WRITE_PLANE_CYCLES 6
#define PASS_CYCLES 6
#define SWEEP_CYCLES 4
#define SUM_CYCLES 2
#define SHORTEST_SUM_CYCLES 5
#define PIPELINE_CYCLES 35
#define COMMAND_CYCLES 20
#define TILE_CYCLES 100

/* The words of a tile that do not depend on its size. */
#define TILE_WORDS 30

u32 tinycv_load_cycles(u32 words)
{
	/* The first burst says how many follow. */
	u32 reads = words > BURST_WORDS ? 2 : 1;

	return COMMAND_CYCLES + reads * READ_CYCLES +
	       max_t(u32, ALIGN(words, BURST_WORDS), 2 * BURST_WORDS) -
	       BURST_WORDS;
}

/* Scatter list entries, for a span that starts @jump after the last. */
static u32 walk_cycles(u64 jump)
{
	u32 bytes = min_t(u64, jump, BLOCK_BYTES);

	return min_t(u32, bytes, GROUP_BYTES) * GROUP_CYCLES / GROUP_BYTES +
	       bytes * READ_CYCLES / BLOCK_BYTES;
}

static u32 read_cycles(u32 bytes, u64 jump)
{
	return max_t(u32, bytes / BEAT_BYTES + 1, READ_SPAN_CYCLES) +
	       walk_cycles(jump);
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
	/* The resampler reads every row. */
	u32 advance = shape->down.axis.filter ? 1 : row_advance(&shape->y);
	u32 planes = 0;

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
		/* The resampler's pairs share their row of chroma, and half of the others. */
		fetch[1] += first;
		if (!halved || !shape->down.axis.filter)
			fetch[1] +=
				read_cycles(bytes, shape->y.step * stride) >>
				halved;
		planes++;
	}
	return planes;
}

static u32 write_cycles(const struct tinycv_layout *layout,
			const struct drm_tinycv_image *image, u32 columns)
{
	const u32 width = layout->patch_width;
	u32 runs = width ? DIV_ROUND_UP(columns, width) : 1;
	u64 jump = image->planes[0].stride;
	/* Interleaved lanes go a column at a time, and planes a beat at a time. */
	u32 pieces = layout->pitch == tcv_type_size(image->type) ?
			     columns * layout->pitch / BEAT_BYTES + runs :
			     columns * DIV_ROUND_UP(layout->pitch, BEAT_BYTES);
	u32 cycles = max_t(u32, pieces + runs * (WRITE_SPAN_CYCLES - 1),
			   WRITE_PLANE_CYCLES);

	if (width)
		jump = div_u64(jump, layout->patch_height * layout->merge);
	return layout->planes * (layout->repeat * cycles + walk_cycles(jump));
}

/* Two rows are in flight, so a short pass waits for half of its @latency. */
static u32 overlapped(u32 busy, u32 sweep, u32 latency)
{
	return max(max(busy, sweep), (busy + sweep + latency) / 2);
}

struct tinycv_pace tinycv_pace_of(const struct tinycv_shape *shape,
				  const struct drm_tinycv_op *op,
				  const struct tinycv_area *area, u32 columns,
				  u32 taps, u32 positions)
{
	const struct tinycv_layout *layout = tinycv_area_layout(shape, area);
	struct tinycv_pace pace = {
		.sweep = taps + PASS_CYCLES,
		.write = write_cycles(layout, &op->dst, columns),
	};
	u32 planes = layout->planes;

	if (positions)
		planes += add_reads(pace.fetch, shape,
				    tcv_in_place(op) ? &op->dst : &op->src,
				    positions);

	pace.cold = planes * (READ_CYCLES + GROUP_CYCLES);
	pace.tile = TILE_CYCLES + (positions ? READ_CYCLES : 0) +
		    min(pace.sweep, pace.fetch[0] + pace.write);
	if (area->content == TINYCV_RESAMPLED)
		pace.tile += PIPELINE_CYCLES + min(pace.sweep, pace.fetch[1]) +
			     min(pace.write, columns);
	pace.last = overlapped(pace.write, pace.sweep, PIPELINE_CYCLES);
	for (u32 i = 0; i < ARRAY_SIZE(pace.fetch); i++)
		pace.fetch[i] = overlapped(pace.fetch[i], pace.sweep,
					   READ_CYCLES + PASS_CYCLES);
	return pace;
}

u32 tinycv_sweep_cycles(const struct tinycv_shape *shape,
			const struct tinycv_pace *pace, u32 steps, u32 rows)
{
	u32 sweep = steps * tinycv_shape_beats(shape) + SWEEP_CYCLES;

	return max(overlapped(pace->sweep, sweep, PIPELINE_CYCLES / 2),
		   rows ? pace->fetch[rows - 1] : 0);
}

u32 tinycv_sum_cycles(const struct tinycv_shape *shape,
		      const struct tinycv_pace *pace, u32 columns, bool last)
{
	u32 sum = max_t(u32, columns * tinycv_shape_beats(shape) + SUM_CYCLES,
			SHORTEST_SUM_CYCLES);

	return last ? overlapped(pace->write, sum, PIPELINE_CYCLES / 2) : sum;
}

/**
 * struct resampling - The cycles of a typical strip of the resampler
 * @pace: Of its tiles.
 * @steps: To load its steps once.
 * @pair: Of the passes of a pair of rows, with any steps that are loaded for each.
 * @row: Of the sums of an output row.
 */
struct resampling {
	struct tinycv_pace pace;
	u32 steps;
	u32 pair;
	u32 row;
};

/* The words of many commands. */
static u64 loading_cycles(u64 words, u32 each)
{
	return words + div_u64(words * (each + tinycv_load_cycles(0)),
			       TINYCV_HW_MAX_WORDS - TILE_WORDS);
}

static struct resampling resampling_of(const struct tinycv_shape *shape,
				       const struct drm_tinycv_op *op,
				       u32 columns)
{
	const struct tcv_resample_axis *x = &shape->across.axis;
	const u32 pixels =
		min(x->taps + (columns - 1) * x->src / x->dst + 1, x->readable);
	const struct tinycv_segments segments =
		tinycv_shape_segments(shape, pixels);
	const u32 steps = columns * DIV_ROUND_UP(x->taps, TINYCV_HW_BANKS);
	const u32 sums = DIV_ROUND_UP(shape->down.axis.taps, TINYCV_HW_BANKS);
	struct resampling r;

	r.pace = tinycv_pace_of(shape, op, &shape->areas[TINYCV_PICTURE_AREA],
				columns, DIV_ROUND_UP(segments.length, 2),
				segments.length * shape->pitch);
	r.steps = tinycv_load_cycles(0) +
		  loading_cycles((u64)steps * TINYCV_HW_BANKS, READ_CYCLES);
	r.pair = segments.count *
		 tinycv_sweep_cycles(shape, &r.pace,
				     DIV_ROUND_UP(steps, segments.count),
				     min(shape->down.axis.readable, 2U));
	/* Steps that may not fit in their table are loaded a part at a time. */
	if (segments.count > 1 &&
	    steps + segments.advance / TINYCV_HW_BANKS + 2 >
		    TINYCV_HW_MAX_STEPS)
		r.pair += r.steps +
			  (steps / (TINYCV_HW_MAX_STEPS / 2) + 1) *
				  (r.pace.tile + 2 * tinycv_load_cycles(0));
	r.row = (sums - 1) * tinycv_sum_cycles(shape, &r.pace, columns, false) +
		tinycv_sum_cycles(shape, &r.pace, columns, true);
	return r;
}

static u64 resampled_cycles(const struct tinycv_shape *shape,
			    const struct drm_tinycv_op *op,
			    const struct tinycv_area *area)
{
	const struct tcv_resample_axis *x = &shape->across.axis;
	const struct tcv_resample_axis *y = &shape->down.axis;
	const u32 strips =
		DIV_ROUND_UP(x->count, tinycv_area_columns(shape, area));
	const struct resampling r =
		resampling_of(shape, op, DIV_ROUND_UP(x->count, strips));
	const u32 rows =
		min(y->taps + (y->count - 1) * y->src / y->dst, y->readable);
	const u32 pairs = DIV_ROUND_UP(rows, 2);
	const u64 sums = (u64)y->count * DIV_ROUND_UP(y->taps, TINYCV_HW_BANKS);
	u64 cycles = max((u64)pairs * r.pair, (u64)y->count * r.row);

	cycles += loading_cycles(3 * pairs + TINYCV_HW_BANKS * sums + y->count,
				 r.pace.tile + READ_CYCLES);
	cycles += r.steps + r.pace.tile + tinycv_load_cycles(2 * TILE_WORDS);
	return cycles * strips + r.pace.cold;
}

static noinline_for_stack u32 window_limit(const struct tinycv_logic *logic,
					   const struct tcv_task *task)
{
	struct tinycv_shape shape;
	const struct tinycv_area *area = &shape.areas[TINYCV_PICTURE_AREA];
	struct resampling r;
	u32 columns, pair, most;

	tinycv_shape_init(&shape, logic, task);
	if (tinycv_area_is_empty(area))
		return 0;
	columns = min(tinycv_area_columns(&shape, area), area->rect.width);
	r = resampling_of(&shape, &task->op, columns);

	/* An eighth is left for the commands, and for the sums of other rows. */
	pair = max(r.pair,
		   4 * tinycv_sum_cycles(&shape, &r.pace, columns, false));
	most = 2 * (TINYCV_ROW_CYCLES / 8 * 7 / pair);
	return shape.down.axis.taps > most ? most : 0;
}

u32 tinycv_window_limit(const struct tinycv_logic *logic,
			const struct drm_tinycv_op *op)
{
	const struct tcv_task task = { .op = *op };

	return window_limit(logic, &task);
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
static u32 usual_strip(const struct tinycv_shape *shape, u32 most,
		       u32 all_columns, u32 *positions)
{
	const struct tinycv_walk *x = &shape->x;
	u32 window = (usual_taps(x) - 1) * x->step * shape->pitch;
	u32 from = source_length(x) * shape->pitch, to = shape->groups;
	u32 columns;

	most = min(most, all_columns);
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

static u64 sampled_cycles(const struct tinycv_shape *shape,
			  const struct drm_tinycv_op *op,
			  const struct tinycv_area *area)
{
	const struct drm_tinycv_rect *rect = &area->rect;
	const u32 most = tinycv_area_columns(shape, area);
	u32 taps_x = shape->paired ? 1 : usual_taps(&shape->x);
	u32 taps_y = usual_taps(&shape->y);
	u32 passes = DIV_ROUND_UP(taps_y, 2) * (shape->wide ? taps_x : 1);
	u32 all = rect->width * shape->groups, positions;
	u32 reading = sourced(&shape->x, rect->width) * shape->groups;
	u32 columns = usual_strip(shape, most, reading, &positions);
	u32 strips = max(DIV_ROUND_UP(reading, max(columns, 1U)),
			 DIV_ROUND_UP(all, most));
	u64 taps = all + (shape->wide ? 0 : (u64)reading * (taps_x - 1));
	u32 rows = sourced(&shape->y, rect->height), fetches = rows, tiles;
	struct tinycv_pace pace;
	u64 cycles;

	/* The strips are made equally wide. */
	if (!shape->wide && strips > 1)
		usual_strip(shape, DIV_ROUND_UP(reading, strips), reading,
			    &positions);
	columns = DIV_ROUND_UP(all, strips);
	pace = tinycv_pace_of(shape, op, area, columns, div_u64(taps, strips),
			      positions);

	/* Enlarging keeps the lines for several rows, or repeats a whole row. */
	if (shape->y.kind == TINYCV_WALK_SCALE)
		fetches = min(rows, shape->y.crop.length);
	if (shape->y.kind == TINYCV_WALK_SCALE && taps_y == 1)
		rows = fetches;

	cycles = (u64)fetches * max(passes * pace.fetch[taps_y > 1], pace.last);
	cycles += (u64)(rows - fetches) * pace.last;
	cycles += (u64)(rect->height - rows) * pace.write;

	passes *= rows;
	tiles = DIV_ROUND_UP(max(passes, rect->height), TINYCV_HW_MAX_PASSES);
	cycles += (u64)tiles * (pace.tile + tinycv_load_cycles(2 * TILE_WORDS));
	cycles += 2ULL * passes + rect->height + columns;
	return cycles * strips + pace.cold;
}

/* An area with no source makes one row of each tile, and writes that again. */
static u64 filled_cycles(const struct tinycv_shape *shape,
			 const struct drm_tinycv_op *op,
			 const struct tinycv_area *area)
{
	const struct drm_tinycv_rect *rect = &area->rect;
	u32 all = rect->width * shape->groups;
	u32 strips = DIV_ROUND_UP(all, tinycv_area_columns(shape, area));
	u32 columns = DIV_ROUND_UP(all, strips);
	u32 tiles = DIV_ROUND_UP(rect->height, TINYCV_HW_MAX_ROWS);
	struct tinycv_pace pace =
		tinycv_pace_of(shape, op, area, columns, columns, 0);
	u32 tile = pace.tile + pace.last + tinycv_load_cycles(2 * TILE_WORDS);

	return (u64)strips *
	       (columns + tiles * tile + (u64)rect->height * (pace.write + 1));
}

static noinline_for_stack u64 area_cycles(const struct tinycv_shape *shape,
					  const struct drm_tinycv_op *op,
					  const struct tinycv_area *area)
{
	if (tinycv_area_is_empty(area))
		return 0;
	if (area->content == TINYCV_SAMPLED)
		return sampled_cycles(shape, op, area);
	if (area->content == TINYCV_RESAMPLED)
		return resampled_cycles(shape, op, area);
	return filled_cycles(shape, op, area);
}

u64 tinycv_task_cycles(const struct tinycv_logic *logic,
		       const struct tcv_task *task)
{
	struct tinycv_shape shape;
	u64 cycles = 0;

	tinycv_shape_init(&shape, logic, task);
	for (u32 i = 0; i < TINYCV_MAX_AREAS; i++)
		cycles += area_cycles(&shape, &task->op, &shape.areas[i]);
	return cycles * task->op.dst.batch +
	       (shape.mapped ? tinycv_load_cycles(2 * TINYCV_HW_VALUES) : 0);
}
