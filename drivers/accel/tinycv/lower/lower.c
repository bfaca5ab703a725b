// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include <asm/byteorder.h>

#include "lower.h"

#define BOTH_ROWS(bits) ((bits) | (bits) << TINYCV_HW_ROW_LOWER_SHIFT)
#define WHOLE_ROW (TINYCV_HW_PASS_FIRST | TINYCV_HW_PASS_LAST)

struct pass {
	u32 rows;
	u32 control;
};

static const struct drm_tinycv_rect *area_of(const struct tinycv_lowering *l)
{
	return &l->shape.areas[l->area];
}

static u32 end_of_columns(const struct tinycv_lowering *l)
{
	return (area_of(l)->x + area_of(l)->width) * l->shape.groups;
}

/* Strips of equal width keep the core busier than a wide one and a sliver. */
static u32 widest_strip(const struct tinycv_lowering *l)
{
	u32 left = end_of_columns(l) - l->strip.first;
	u32 groups = l->shape.groups, strips;

	if (l->shape.wide)
		left = groups - l->strip.first % groups;
	strips = DIV_ROUND_UP(left, l->shape.max_columns);
	return min(left, ALIGN(DIV_ROUND_UP(left, strips), TINYCV_STRIP_ALIGN));
}

/* Widens the strip's source to hold @taps, unless it would then be too long. */
static bool strip_takes(struct tinycv_strip *strip,
			const struct tinycv_shape *shape,
			const struct tinycv_taps *taps, u32 position)
{
	u32 step = shape->x.step * shape->pitch;
	u32 start = position, end = position + shape->reach;

	if (taps->fill == TINYCV_FILL_ALL)
		return true;
	if (taps->fill & TINYCV_FILL_FIRST)
		start += step;
	if (!(taps->fill & TINYCV_FILL_REST))
		end += (taps->count - 1) * step;

	start = min(start, strip->start);
	end = max(end, strip->end);
	if (end - start > shape->room)
		return false;
	strip->start = start;
	strip->end = end;
	return true;
}

/* The table's positions count from the start of the strip's source. */
static void rebase_columns(struct tinycv_strip *strip)
{
	for (u32 i = 0; i < strip->count; i++) {
		u32 column = __le32_to_cpu(strip->columns[i]);
		u32 position = (column - strip->start) &
			       TINYCV_HW_COLUMN_POSITION;

		strip->columns[i] =
			__cpu_to_le32((column & ~TINYCV_HW_COLUMN_POSITION) |
				      position);
	}
}

static __le32 column_word(u32 position, const struct tinycv_taps *taps)
{
	return __cpu_to_le32((position & TINYCV_HW_COLUMN_POSITION) |
			     taps->fill << TINYCV_HW_COLUMN_FILL_SHIFT |
			     taps->weight << TINYCV_HW_COLUMN_WEIGHT_SHIFT |
			     (u32)taps->count << TINYCV_HW_COLUMN_TAPS_SHIFT);
}

static void begin_strip(struct tinycv_lowering *l, u32 first)
{
	struct tinycv_shape *shape = &l->shape;
	struct tinycv_strip *strip = &l->strip;
	u32 pixel = first / shape->groups, group = first % shape->groups, most;
	struct tinycv_taps taps = {};
	u32 all_taps = 0;

	l->row = area_of(l)->y;
	strip->first = first;
	strip->start = U32_MAX;
	strip->end = 0;
	strip->sweeps = 1;
	most = widest_strip(l);

	for (strip->count = 0; strip->count < most; strip->count++) {
		u32 position;

		if (!group || !strip->count)
			taps = tinycv_walk_to(&shape->x, pixel++);
		if (shape->wide && !strip->count) {
			strip->sweeps = taps.count;
			taps.count = 1;
		}
		position = taps.first * shape->pitch + group * shape->lanes;
		if (!strip_takes(strip, shape, &taps, position))
			break;

		strip->columns[strip->count] = column_word(position, &taps);
		all_taps += taps.count;
		group = group + 1 < shape->groups ? group + 1 : 0;
	}

	strip->start &= ~(u32)shape->lines[shape->num_lines - 1].halve;
	rebase_columns(strip);
	strip->pace =
		tinycv_pace_of(shape, l->op, strip->count, all_taps,
			       strip->end ? strip->end - strip->start : 0);
}

/* Moves to the first non-empty area at or after the current one, or to the end. */
static void begin_area(struct tinycv_lowering *l)
{
	for (u32 tried = 0; tried <= TINYCV_MAX_AREAS; tried++, l->area++) {
		if (l->area == TINYCV_MAX_AREAS) {
			l->area = 0;
			l->image++;
		}
		if (tinycv_lower_is_done(l))
			return;
		if (area_of(l)->width && area_of(l)->height) {
			begin_strip(l, area_of(l)->x * l->shape.groups);
			return;
		}
	}
	l->image = l->op->dst.batch;
}

static void end_strip(struct tinycv_lowering *l)
{
	u32 next = l->strip.first + l->strip.count;

	if (next < end_of_columns(l)) {
		begin_strip(l, next);
		return;
	}
	l->area++;
	begin_area(l);
}

/* Encodes pair number @pair of the rows of @taps. A fill row is not read. */
static u32 pair_of_rows(const struct tinycv_shape *shape,
			const struct tinycv_taps *taps, u32 pair)
{
	u32 mode = shape->header.sampling & TINYCV_HW_SAMPLE_MODE;
	u32 upper = taps->first + 2 * pair * shape->y.step;
	u32 lower = upper + shape->y.step;
	bool alone = 2 * pair + 1 == taps->count;

	if (taps->fill == TINYCV_FILL_ALL)
		return BOTH_ROWS(TINYCV_HW_ROW_FILL);
	if (taps->fill & TINYCV_FILL_FIRST)
		return BOTH_ROWS(lower) | TINYCV_HW_ROW_FILL;
	/* The fill of a mean is zero. */
	if (taps->fill || (alone && mode == TINYCV_HW_MODE_MEAN))
		return BOTH_ROWS(upper) | TINYCV_HW_ROW_FILL
						  << TINYCV_HW_ROW_LOWER_SHIFT;
	return upper | (alone ? upper : lower) << TINYCV_HW_ROW_LOWER_SHIFT;
}

static struct pass next_pass(struct tinycv_lowering *l)
{
	struct tinycv_taps taps = { .count = 1, .fill = TINYCV_FILL_ALL };
	const struct tinycv_shape *shape = &l->shape;
	struct pass pass;
	u32 pairs, skip;

	if (l->strip.end)
		taps = tinycv_walk_to(&l->shape.y, l->row);
	pairs = DIV_ROUND_UP(taps.count, 2);
	skip = l->pass / pairs * shape->x.step * shape->pitch;

	pass.rows = pair_of_rows(shape, &taps, l->pass % pairs);
	pass.control = taps.weight | skip << TINYCV_HW_PASS_SKIP_SHIFT;
	if (!l->pass)
		pass.control |= TINYCV_HW_PASS_FIRST;
	if (++l->pass == pairs * l->strip.sweeps) {
		pass.control |= TINYCV_HW_PASS_LAST;
		l->pass = 0;
		l->row++;
	}
	return pass;
}

static bool strip_is_done(const struct tinycv_lowering *l)
{
	return l->row == area_of(l)->y + area_of(l)->height;
}

/* Identifies the data that a pass needs in the core's line buffers. */
static u64 lines_of(const struct pass *pass)
{
	return (u64)(pass->control >> TINYCV_HW_PASS_SKIP_SHIFT) << 32 |
	       (pass->rows & ~BOTH_ROWS(TINYCV_HW_ROW_FILL));
}

static u32 pass_cycles(const struct tinycv_pace *pace, u32 rows, u32 control)
{
	bool two_rows = (rows ^ rows >> TINYCV_HW_ROW_LOWER_SHIFT) &
			(TINYCV_HW_ROW_FILL - 1);
	u32 cycles = control & TINYCV_HW_PASS_FETCH ? pace->fetch[two_rows] :
						      pace->sweep;

	if (control & TINYCV_HW_PASS_REPEAT)
		return pace->write;
	return control & TINYCV_HW_PASS_LAST ? max(cycles, pace->last) : cycles;
}

/*
 * Returns the number of passes, and adds to @cycles. The core keeps no line or
 * result between tiles.
 */
static u32 write_passes(struct tinycv_lowering *l, __le32 *words, u32 *cycles,
			u32 budget)
{
	struct pass before = {};
	u64 held = U64_MAX;
	u32 count = 0;

	do {
		struct pass pass = next_pass(l);
		u32 control = pass.control;

		if ((control & WHOLE_ROW) == WHOLE_ROW &&
		    control == before.control && pass.rows == before.rows) {
			control = TINYCV_HW_PASS_REPEAT;
		} else if (pass.rows != BOTH_ROWS(TINYCV_HW_ROW_FILL) &&
			   lines_of(&pass) != held) {
			control |= TINYCV_HW_PASS_FETCH;
			held = lines_of(&pass);
		}
		before = pass;
		*words++ = __cpu_to_le32(pass.rows);
		*words++ = __cpu_to_le32(control);
		*cycles += TINYCV_PASS_LOAD_CYCLES +
			   pass_cycles(&l->strip.pace, pass.rows, control);
	} while (++count < TINYCV_HW_MAX_PASSES && !strip_is_done(l) &&
		 (*cycles < budget || l->pass));
	return count;
}

static struct tinycv_hw_plane plane_at(const struct drm_tinycv_image *image,
				       u32 plane, u32 index, u64 list,
				       u32 bytes)
{
	return (struct tinycv_hw_plane){
		.directory = __cpu_to_le64(list),
		.offset = __cpu_to_le32(image->planes[plane].offset +
					index * image->batch_stride + bytes),
		.stride = __cpu_to_le32(image->planes[plane].stride),
	};
}

static u32 byte_of(const struct tinycv_line *line, u32 position)
{
	return position >> line->halve << line->scale;
}

static void describe_source(const struct tinycv_lowering *l,
			    struct tinycv_hw_header *header)
{
	const struct tinycv_shape *shape = &l->shape;
	const struct tinycv_strip *strip = &l->strip;
	bool in_place = tcv_in_place(l->op);
	u32 last = 0;

	for (u32 i = 0; i < shape->num_lines; i++) {
		const struct tinycv_line *line = &shape->lines[i];
		u32 p = line->plane, start = byte_of(line, strip->start);
		u32 end = byte_of(line, strip->end - 1) + line->first + 1;
		struct tinycv_hw_span *span = &header->spans[p];

		span->bytes = __cpu_to_le16(max_t(u32, end - start,
						  __le16_to_cpu(span->bytes)));
		span->flags |= __cpu_to_le16(BIT(i));
		if (p && shape->halved_rows)
			span->flags |= __cpu_to_le16(TINYCV_HW_SPAN_HALVE);
		header->src[p] =
			plane_at(in_place ? &l->op->dst : &l->op->src, p,
				 l->image,
				 in_place ? l->lists.dst[p] : l->lists.src[p],
				 shape->origin + start);
		last = max(last, p);
	}
	header->spans[last].flags |= __cpu_to_le16(TINYCV_HW_SPAN_LAST);
}

static void describe_target(const struct tinycv_lowering *l,
			    struct tinycv_hw_header *header)
{
	const struct drm_tinycv_image *image = &l->op->dst;
	u32 planes = l->shape.target.planes;
	u32 column = tcv_type_size(image->type) * l->shape.lanes / planes;

	header->row_bytes = __cpu_to_le16(l->strip.count * column);
	for (u32 p = 0; p < planes; p++)
		header->dst[p] = plane_at(image, p, l->image, l->lists.dst[p],
					  l->row * image->planes[p].stride +
						  l->strip.first * column);
}

/* Returns its cycles. */
static u32 write_tile(struct tinycv_lowering *l,
		      struct tinycv_hw_header *header, __le32 *words,
		      u32 budget)
{
	u32 columns = l->strip.count, cycles = l->strip.pace.tile;

	*header = l->shape.header;
	if (l->strip.end)
		describe_source(l, header);
	describe_target(l, header);

	memcpy(words, l->strip.columns, columns * sizeof(*words));
	header->columns = __cpu_to_le16(columns);
	header->passes = __cpu_to_le16(write_passes(l, words + columns, &cycles,
						    budget));
	if (strip_is_done(l))
		end_strip(l);
	return cycles;
}

static void write_values(struct tinycv_lowering *l,
			 struct tinycv_hw_header *header, __le32 *words)
{
	u32 lanes = tinycv_shape_values(&l->shape, __builtin_ctz(l->unmapped),
					words);

	*header = (struct tinycv_hw_header){
		.control = __cpu_to_le32(TINYCV_HW_KIND_VALUES |
					 lanes << TINYCV_HW_VALUE_LANES_SHIFT),
		.columns = __cpu_to_le16(TINYCV_HW_VALUES),
	};
	l->unmapped &= ~lanes;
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
	lowering->pass = 0;
	begin_area(lowering);
}

u32 tinycv_lower_next(struct tinycv_lowering *lowering,
		      struct tinycv_hw_command *command, u32 flags, u32 budget)
{
	u32 cycles = TINYCV_VALUES_CYCLES;
	struct tinycv_hw_header header;

	if (lowering->unmapped)
		write_values(lowering, &header, command->words);
	else
		cycles = write_tile(lowering, &header, command->words, budget);

	header.control |= __cpu_to_le32(flags);
	command->header = header;
	return cycles;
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
	begin_strip(lowering, place->column);
	lowering->row = place->row;
}
