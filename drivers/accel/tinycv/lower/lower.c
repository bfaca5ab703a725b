// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "lower.h"
#include "resample.h"
#include "sample.h"

/* The sections that every tile may have: its header, and four tables. */
#define TILE_SECTIONS 5

static bool resamples(const struct tinycv_lowering *l)
{
	return tinycv_area_of(l)->content == TINYCV_RESAMPLED;
}

static u32 end_of_columns(const struct tinycv_lowering *l)
{
	const struct drm_tinycv_rect *rect = &tinycv_area_of(l)->rect;

	return (rect->x + rect->width) * l->shape.groups;
}

/* Strips of equal width keep the core busier than a wide one and a sliver. */
static u32 widest_strip(const struct tinycv_lowering *l)
{
	u32 most = tinycv_area_columns(&l->shape, tinycv_area_of(l));
	u32 align = tinycv_layout_of(l)->patch_width ?: TINYCV_STRIP_ALIGN;
	u32 left = end_of_columns(l) - l->strip.first;
	u32 groups = l->shape.groups, width, aligned;

	if (l->shape.wide)
		left = groups - l->strip.first % groups;
	width = DIV_ROUND_UP(left, DIV_ROUND_UP(left, most));
	aligned = DIV_ROUND_UP(width, align) * align;
	return min(left, aligned <= most ? aligned : width);
}

static void begin_strip(struct tinycv_lowering *l, u32 first, u32 row)
{
	l->row = row;
	l->strip.first = first;
	l->strip.sent = false;
	if (resamples(l))
		tinycv_resample_strip(l, widest_strip(l));
	else
		tinycv_sample_strip(l, widest_strip(l));
}

/* Moves to the first non-empty area at or after the current one, or to the end. */
static void begin_area(struct tinycv_lowering *l)
{
	for (u32 tried = 0; tried <= TINYCV_MAX_AREAS; tried++, l->area++) {
		const struct tinycv_area *area;

		if (l->area == TINYCV_MAX_AREAS) {
			l->area = 0;
			l->image++;
		}
		if (tinycv_lower_is_done(l))
			return;
		area = tinycv_area_of(l);
		if (!tinycv_area_is_empty(area)) {
			begin_strip(l, area->rect.x * l->shape.groups,
				    area->rect.y);
			return;
		}
	}
	l->image = l->op->dst.batch;
}

static void end_strip(struct tinycv_lowering *l)
{
	u32 next = l->strip.first + l->strip.count;

	if (next < end_of_columns(l)) {
		begin_strip(l, next, tinycv_area_of(l)->rect.y);
		return;
	}
	l->area++;
	begin_area(l);
}

static u32 byte_of(const struct tinycv_line *line, u32 position)
{
	return position >> line->halve << line->scale;
}

static void write_sources(const struct tinycv_lowering *l,
			  struct tinycv_writer *writer)
{
	const struct drm_tinycv_image *image =
		tcv_in_place(l->op) ? &l->op->dst : &l->op->src;
	struct tinycv_hw_source sources[TINYCV_HW_PLANES] = {};
	const struct tinycv_shape *shape = &l->shape;
	u32 bytes[TINYCV_HW_PLANES] = {}, spans[TINYCV_HW_PLANES] = {};
	u32 last = 0;

	for (u32 i = 0; i < shape->num_lines; i++) {
		const struct tinycv_line *line = &shape->lines[i];
		u32 p = line->plane, start = byte_of(line, l->strip.start);
		u32 end = byte_of(line, l->strip.end - 1) + line->first + 1;
		u32 offset = image->planes[p].offset +
			     l->image * image->batch_stride + shape->origin +
			     start;

		/* The lines of a plane agree on where an even position lies. */
		if (!spans[p])
			spans[p] =
				TINYCV_PUT(TINYCV_HW_SPAN_HALVE, line->halve) |
				TINYCV_PUT(TINYCV_HW_SPAN_SCALE, line->scale) |
				TINYCV_PUT(TINYCV_HW_SPAN_SUBSAMPLED,
					   p && shape->halved_rows);
		spans[p] |= TINYCV_PUT(TINYCV_HW_SPAN_LINES, BIT(i));
		bytes[p] = max(bytes[p], end - start);
		sources[p].offset = __cpu_to_le32(offset);
		sources[p].stride = __cpu_to_le32(image->planes[p].stride);
		last = max(last, p);
	}

	spans[last] |= TINYCV_HW_SPAN_LAST;
	for (u32 p = 0; p <= last; p++) {
		spans[p] |= TINYCV_PUT(TINYCV_HW_SPAN_BYTES, bytes[p]);
		sources[p].span = __cpu_to_le32(spans[p]);
	}
	tinycv_write_table(writer, TINYCV_HW_TABLE_SOURCES, sources,
			   (last + 1) * TINYCV_WORDS(*sources));
}

static void write_directories(const struct tinycv_lowering *l,
			      struct tinycv_writer *writer)
{
	__le64 lists[2][TINYCV_HW_DIRECTORY_WORDS / 4] = {};
	const u64 *src = tcv_in_place(l->op) ? l->lists.dst : l->lists.src;

	for (u32 p = 0; p < TINYCV_HW_PLANES; p++) {
		u32 own = l->shape.layout.patch_width ? 0 : p;

		lists[0][p] = __cpu_to_le64(src[p]);
		lists[1][p] = __cpu_to_le64(l->lists.dst[own]);
	}
	tinycv_write_table(writer, TINYCV_HW_TABLE_DIRECTORIES, lists,
			   TINYCV_WORDS(lists));
}

static __le32 *open_values(struct tinycv_writer *writer, u32 lanes, u32 count)
{
	u32 fields =
		TINYCV_PUT(TINYCV_HW_SECTION_TARGET, TINYCV_HW_TABLE_VALUES) |
		TINYCV_PUT(TINYCV_HW_SECTION_LANES, lanes);

	return tinycv_open_section(writer, fields, count);
}

static void write_strip(struct tinycv_lowering *l, struct tinycv_writer *writer)
{
	struct tinycv_strip *strip = &l->strip;
	struct tinycv_tile *tile = &l->tile;

	if (!l->listed)
		write_directories(l, writer);
	if (strip->end)
		write_sources(l, writer);
	tinycv_write_table(writer, TINYCV_HW_TABLE_COLUMNS, strip->columns,
			   strip->num_columns);
	tile->num_runs = tinycv_layout_runs(tinycv_layout_of(l), strip->first,
					    strip->count, tile->runs);
	tinycv_write_table(writer, TINYCV_HW_TABLE_RUNS, tile->runs,
			   tile->num_runs * TINYCV_WORDS(*tile->runs));

	/* These bars have a fill of 0, and that takes the place of its own value. */
	if (tinycv_area_of(l)->content == TINYCV_ZERO_POINT) {
		*open_values(writer, BIT(TINYCV_HW_LANES) - 1, 1) =
			tinycv_shape_zero_point(&l->shape);
		l->unmapped = l->shape.mapped;
	}
	l->listed = true;
	strip->sent = true;
}

static void write_targets(const struct tinycv_lowering *l,
			  struct tinycv_writer *writer)
{
	const struct tinycv_layout *layout = tinycv_layout_of(l);
	struct tinycv_hw_target targets[TINYCV_HW_PLANES];

	for (u32 p = 0; p < layout->planes; p++)
		targets[p] = tinycv_layout_target(layout, &l->op->dst, l->image,
						  p, l->row);
	tinycv_write_table(writer, TINYCV_HW_TABLE_TARGETS, targets,
			   layout->planes * TINYCV_WORDS(*targets));
}

static void write_header(const struct tinycv_lowering *l,
			 struct tinycv_writer *writer)
{
	struct tinycv_hw_header header =
		tinycv_area_header(&l->shape, tinycv_area_of(l));
	const struct tinycv_tile *tile = &l->tile;
	u32 inputs =
		TINYCV_PUT(TINYCV_HW_INPUTS_COLUMNS, l->strip.num_columns) |
		TINYCV_PUT(TINYCV_HW_INPUTS_PASSES, tile->num_passes) |
		TINYCV_PUT(TINYCV_HW_INPUTS_SUMS, tile->num_sums);
	u32 outputs = TINYCV_PUT(TINYCV_HW_OUTPUTS_RUNS, tile->num_runs) |
		      TINYCV_PUT(TINYCV_HW_OUTPUTS_ROWS, tile->num_rows) |
		      TINYCV_PUT(TINYCV_HW_OUTPUTS_WIDTH, l->strip.count);

	header.inputs = __cpu_to_le32(inputs);
	header.outputs = __cpu_to_le32(outputs);
	tinycv_write_table(writer, TINYCV_HW_TABLE_HEADER, &header,
			   TINYCV_WORDS(header));
}

/* Returns the cycles to run it. */
static u32 write_tile(struct tinycv_lowering *l, struct tinycv_writer *writer,
		      u32 budget)
{
	struct tinycv_tile *tile = &l->tile;

	tile->cycles =
		l->strip.pace.tile + (l->listed ? 0 : l->strip.pace.cold);
	if (!l->strip.sent)
		write_strip(l, writer);
	write_targets(l, writer);

	tile->words = writer->used + TILE_SECTIONS +
		      TINYCV_WORDS(struct tinycv_hw_header);
	tile->budget = budget;
	tile->num_passes = 0;
	tile->num_sums = 0;
	tile->num_rows = 0;
	if (resamples(l))
		tinycv_resample_tile(l);
	else
		tinycv_sample_tile(l);

	write_header(l, writer);
	tinycv_write_table(writer, TINYCV_HW_TABLE_PASSES, tile->passes,
			   tile->num_passes * TINYCV_WORDS(*tile->passes));
	tinycv_write_table(writer, TINYCV_HW_TABLE_SWEEPS, tile->sweeps,
			   resamples(l) ? tile->num_passes : 0);
	tinycv_write_table(writer, TINYCV_HW_TABLE_SUMS, tile->sums,
			   tile->num_sums * TINYCV_HW_BANKS);
	tinycv_write_table(writer, TINYCV_HW_TABLE_ROWS, tile->rows,
			   tile->num_rows);
	if (tinycv_strip_is_done(l))
		end_strip(l);
	return tile->cycles;
}

/* Writes values that the next tile needs. False if the core already has them all. */
static bool write_values(struct tinycv_lowering *l,
			 struct tinycv_writer *writer)
{
	const enum tinycv_content content = tinycv_area_of(l)->content;

	if (!l->unmapped || content == TINYCV_ZERO_POINT ||
	    content == TINYCV_SPARE)
		return false;

	while (l->unmapped && tinycv_writer_room(writer) > TINYCV_HW_VALUES) {
		u32 lane = __builtin_ctz(l->unmapped);
		u32 lanes = tinycv_shape_lanes_like(&l->shape, lane);
		__le32 *words = open_values(writer, lanes, TINYCV_HW_VALUES);

		for (u32 value = 0; value < TINYCV_HW_VALUES; value++)
			words[value] =
				tinycv_shape_value(&l->shape, lane, value);
		l->unmapped &= ~lanes;
	}
	return true;
}

void tinycv_lower_begin(struct tinycv_lowering *lowering,
			const struct tinycv_logic *logic,
			const struct tcv_task *task,
			const struct tinycv_lists *lists)
{
	lowering->op = &task->op;
	lowering->lists = *lists;
	tinycv_shape_init(&lowering->shape, logic, task);
	lowering->unmapped = lowering->shape.mapped;
	lowering->image = 0;
	lowering->area = 0;
	lowering->in_row = false;
	lowering->listed = false;
	begin_area(lowering);
}

u32 tinycv_lower_next(struct tinycv_lowering *lowering,
		      struct tinycv_hw_command *command, u32 flags, u32 budget)
{
	struct tinycv_writer writer = { command, 1 };
	u32 cycles = 0;

	if (write_values(lowering, &writer) ||
	    (resamples(lowering) && tinycv_resample_steps(lowering, &writer))) {
		lowering->in_row = true;
	} else {
		cycles = write_tile(lowering, &writer, budget);
		flags |= TINYCV_HW_COMMAND_RUN;
	}
	tinycv_end_command(&writer, flags);
	return cycles + tinycv_load_cycles(writer.used);
}

struct tinycv_place tinycv_lower_place(const struct tinycv_lowering *lowering)
{
	return (struct tinycv_place){
		.image = lowering->image,
		.area = lowering->area,
		.column = lowering->strip.first,
		.row = lowering->row,
	};
}

void tinycv_lower_seek(struct tinycv_lowering *lowering,
		       const struct tinycv_place *place)
{
	lowering->image = place->image;
	lowering->area = place->area;
	begin_strip(lowering, place->column, place->row);
}
