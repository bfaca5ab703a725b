// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Strips and tiles for the resampler.
 *
 * Each pair of source rows is one pass, whose sweep makes two rows of the ring. A
 * window that is too long for the lines is a strip of its own, and is read in
 * segments, with a pass for each.
 *
 * The rows of an output's window are summed in chunks, counted back from its last
 * row, each as soon as it is in the ring. So an enlarged row is summed at once, and
 * at any reduction no more than seven rows have unfinished totals.
 */
#include "resample.h"

#define BANKS TINYCV_HW_BANKS
#define PART_BITS 8

#define CHUNK_ROWS (TINYCV_SUMS_AT_ONCE * BANKS)
#define CHUNK_PAIRS (CHUNK_ROWS / 2)
/* A chunk lies in CHUNK_PAIRS + 1 pairs. The sweeps may run ahead in the others. */
#define LEAD_PAIRS (TINYCV_HW_RING_PAIRS - CHUNK_PAIRS)

/* Pixels of the frame. */
struct range {
	u32 first;
	u32 end;
};

static void write_banks(__le32 *words, const s32 *weights, u32 parts)
{
	for (u32 b = 0; b < BANKS; b++, parts >>= PART_BITS) {
		u32 word = TINYCV_PUT(TINYCV_HW_BANK_WEIGHT, weights[b]) |
			   TINYCV_PUT(TINYCV_HW_BANK_PART, parts);

		words[b] = __cpu_to_le32(word);
	}
}

static struct tinycv_window column_window(struct tinycv_lowering *l, u32 column)
{
	return tinycv_weights_of(&l->resampling.across,
				 l->strip.first + column -
					 tinycv_area_of(l)->rect.x);
}

/* What @window weighs of the frame. It may be nothing. */
static struct range pixels_of(const struct tinycv_filter *filter,
			      const struct tinycv_window *window)
{
	s32 a = tinycv_filter_pixel(filter, window->first);
	s32 b = tinycv_filter_pixel(filter, window->first + window->count - 1);

	return (struct range){ clamp_t(s32, min(a, b), 0, filter->size),
			       clamp_t(s32, max(a, b) + 1, 0, filter->size) };
}

static s32 pixel_weight(const struct tinycv_filter *filter,
			const struct tinycv_window *window, u32 pixel)
{
	s32 i = ((s32)pixel - filter->start) * filter->step;

	return window->weights[i - window->first];
}

/* Only the ends of a window can be the fill. */
static s32 fill_weight(const struct tinycv_filter *filter,
		       const struct tinycv_window *window)
{
	const u32 last = window->count - 1;
	s32 weight = 0;

	if (tinycv_filter_pixel(filter, window->first) >= filter->size)
		weight = window->weights[0];
	if (last &&
	    tinycv_filter_pixel(filter, window->first + last) >= filter->size)
		weight += window->weights[last];
	return weight;
}

/* The first pixel that a segment reads. The last ends where the strip's source does. */
static u32 segment_start(const struct tinycv_resampling *r, u32 segment)
{
	return r->first + min(segment * r->advance, r->pixels - r->length);
}

static void add_step(struct tinycv_resampling *r, const s32 *weights, u32 step)
{
	write_banks(r->steps[r->num_steps++], weights, step);
}

/* Adds the steps of a column for one segment, of which there is at least one. */
static void add_steps(struct tinycv_lowering *l, u32 column, u32 segment)
{
	const struct tinycv_window window = column_window(l, column);
	const struct tinycv_filter *filter = &l->shape.across;
	const struct range all = pixels_of(filter, &window);
	struct tinycv_resampling *r = &l->resampling;
	const u32 own = r->first + segment * r->advance;
	const u32 start = segment_start(r, segment);
	const u32 end = min(all.end, own + r->advance);
	const u32 last =
		segment + 1 == l->strip.segments ? TINYCV_HW_STEP_LAST : 0;
	const s32 fill[BANKS] = { segment ? 0 : fill_weight(filter, &window) };
	u32 flags = segment ? 0 : TINYCV_HW_STEP_FIRST;
	u32 pixel = max(all.first, own);

	if (fill[0] || pixel >= end) {
		add_step(r, fill,
			 flags | TINYCV_HW_STEP_FILL |
				 (pixel >= end ? last : 0));
		flags = 0;
	}
	for (; pixel < end; flags = 0) {
		s32 weights[BANKS] = {};

		flags |= TINYCV_PUT(TINYCV_HW_STEP_POSITION, pixel - start);
		for (u32 b = 0; b < BANKS && pixel < end; b++, pixel++)
			weights[(pixel - start) % BANKS] =
				pixel_weight(filter, &window, pixel);
		add_step(r, weights, flags | (pixel == end ? last : 0));
	}
}

/* Makes the table of steps for as many segments as fit, from the next on. */
static void make_steps(struct tinycv_lowering *l)
{
	struct tinycv_resampling *r = &l->resampling;
	const u32 most = r->advance / BANKS + 1;

	r->num_steps = 0;
	r->sent_steps = 0;
	r->first_segment = r->segment;
	r->num_segments = 0;
	do {
		for (u32 column = 0; column < l->strip.count; column++)
			add_steps(l, column, r->segment + r->num_segments);
		r->ends[r->num_segments++] = r->num_steps;
	} while (r->segment + r->num_segments < l->strip.segments &&
		 r->num_steps + most <= TINYCV_HW_MAX_STEPS);
}

static bool has_steps(const struct tinycv_resampling *r)
{
	return r->segment - r->first_segment < r->num_segments;
}

bool tinycv_resample_steps(struct tinycv_lowering *l,
			   struct tinycv_writer *writer)
{
	struct tinycv_resampling *r = &l->resampling;
	u32 count, fields;

	if (!has_steps(r))
		make_steps(l);
	count = min(r->num_steps - r->sent_steps,
		    (tinycv_writer_room(writer) - 1) / BANKS);
	if (!count)
		return false;

	fields = TINYCV_PUT(TINYCV_HW_SECTION_TARGET, TINYCV_HW_TABLE_STEPS) |
		 TINYCV_PUT(TINYCV_HW_SECTION_FIRST, r->sent_steps * BANKS);
	memcpy(tinycv_open_section(writer, fields, count * BANKS),
	       r->steps[r->sent_steps], count * sizeof(*r->steps));
	r->sent_steps += count;
	return true;
}

static void find_segments(struct tinycv_lowering *l)
{
	const struct tinycv_window left = column_window(l, 0);
	const struct tinycv_window right = column_window(l, l->strip.count - 1);
	const struct tinycv_shape *shape = &l->shape;
	const struct range a = pixels_of(&shape->across, &left);
	const struct range b = pixels_of(&shape->across, &right);
	struct tinycv_resampling *r = &l->resampling;
	struct tinycv_segments segments;

	/* A strip that weighs only the fill still reads a pixel. */
	r->first = min(min(a.first, b.first), shape->across.size - 1);
	r->pixels = max(max(a.end, b.end), r->first + 1);
	r->first &= ~(u32)shape->lines[shape->num_lines - 1].halve;
	r->pixels -= r->first;

	segments = tinycv_shape_segments(shape, r->pixels);
	l->strip.segments = segments.count;
	r->advance = segments.advance;
	r->length = segments.length;
}

/* A pass converts its pixels two at a time, as the taps of a few columns. */
static void make_columns(struct tinycv_lowering *l)
{
	const u32 taps = DIV_ROUND_UP(l->resampling.length, 2);
	struct tinycv_strip *strip = &l->strip;

	strip->num_columns = 0;
	for (u32 tap = 0; tap < taps; tap += TINYCV_HW_MAX_TAPS) {
		u32 count = min_t(u32, taps - tap, TINYCV_HW_MAX_TAPS);
		u32 word = TINYCV_PUT(TINYCV_HW_COLUMN_POSITION,
				      2 * tap * l->shape.pitch) |
			   TINYCV_PUT(TINYCV_HW_COLUMN_TAPS, count);

		strip->columns[strip->num_columns++] = __cpu_to_le32(word);
	}
}

/*
 * Rows are numbered as the filter reads them, or one higher, so that the two rows
 * of a pair share their chroma.
 */
static u32 row_phase(const struct tinycv_filter *filter)
{
	return (filter->start & 1) ^ (filter->step < 0);
}

static struct tinycv_window row_window(struct tinycv_lowering *l, u32 row)
{
	struct tinycv_window window =
		tinycv_weights_of(&l->resampling.down,
				  row - tinycv_area_of(l)->rect.y);

	window.first += row_phase(&l->shape.down);
	return window;
}

void tinycv_resample_strip(struct tinycv_lowering *l, u32 count)
{
	const struct tinycv_shape *shape = &l->shape;
	struct tinycv_resampling *r = &l->resampling;
	struct tinycv_strip *strip = &l->strip;

	tinycv_weights_select(&r->across, &shape->across);
	tinycv_weights_select(&r->down, &shape->down);
	strip->count = count;
	find_segments(l);
	make_columns(l);
	strip->start = r->first * shape->pitch;
	strip->end = (r->first + r->length - 1) * shape->pitch + shape->reach;
	strip->pace = tinycv_pace_of(shape, l->op, tinycv_area_of(l), count,
				     DIV_ROUND_UP(r->length, 2),
				     strip->end - strip->start);

	r->pair = row_window(l, l->row).first / 2;
	r->segment = 0;
	r->num_segments = 0;
	r->summing = false;
}

/* The pair word of the next pass. A row that is the fill, or has no weight, is not read. */
static u32 source_pair(const struct tinycv_lowering *l)
{
	const struct tinycv_filter *filter = &l->shape.down;
	u32 rows[2], fill = 0;

	for (u32 i = 0; i < ARRAY_SIZE(rows); i++) {
		u32 row = 2 * l->resampling.pair + i - row_phase(filter);

		rows[i] = tinycv_filter_pixel(filter, row);
		if (row >= filter->axis.readable || rows[i] >= filter->size)
			fill |= BIT(i);
	}
	return tinycv_pair(rows[fill & 1], rows[!(fill & 2)]) |
	       TINYCV_PUT(TINYCV_HW_PAIR_UPPER_FILL, fill & 1) |
	       TINYCV_PUT(TINYCV_HW_PAIR_LOWER_FILL, fill >> 1);
}

/*
 * The progress of a tile. The cycles count from its first sweep.
 * @swept: When its latest sweep ends.
 * @summed: When its latest sum does.
 * @sums: For each pair of the ring, the tile's sums up to that pair's last.
 * @freed: When those end.
 */
struct schedule {
	u32 swept;
	u32 summed;
	u32 sums[TINYCV_HW_RING_PAIRS];
	u32 freed[TINYCV_HW_RING_PAIRS];
};

static void add_sweep(struct tinycv_lowering *l, struct schedule *schedule)
{
	struct tinycv_resampling *r = &l->resampling;
	const u32 held = r->segment - r->first_segment;
	const u32 first = held ? r->ends[held - 1] : 0, end = r->ends[held];
	const u32 behind = (r->pair - LEAD_PAIRS) % TINYCV_HW_RING_PAIRS;
	const u32 skip = segment_start(r, r->segment) - r->first;
	const u32 pair = source_pair(l);
	const bool fetches = !(pair & TINYCV_HW_PAIR_UPPER_FILL) ||
			     !(pair & TINYCV_HW_PAIR_LOWER_FILL);
	const struct tinycv_pace *pace = &l->strip.pace;
	struct tinycv_tile *tile = &l->tile;
	u32 sweep = TINYCV_PUT(TINYCV_HW_SWEEP_FIRST, first) |
		    TINYCV_PUT(TINYCV_HW_SWEEP_LAST, end - 1) |
		    TINYCV_PUT(TINYCV_HW_SWEEP_PAIR, r->pair) |
		    TINYCV_PUT(TINYCV_HW_SWEEP_AFTER, schedule->sums[behind]);

	tile->sweeps[tile->num_passes] = __cpu_to_le32(sweep);
	tile->words++;
	tinycv_add_pass(tile, pair,
			TINYCV_HW_ACTION_LAST |
				TINYCV_PUT(TINYCV_HW_ACTION_FETCH, fetches) |
				TINYCV_PUT(TINYCV_HW_ACTION_SKIP,
					   skip * l->shape.pitch));

	schedule->swept =
		max(schedule->swept, schedule->freed[behind]) +
		tinycv_sweep_cycles(&l->shape, pace, end - first,
				    fetches ?
					    1 + tinycv_pair_has_two_rows(pair) :
					    0);
	if (++r->segment < l->strip.segments)
		return;
	r->segment = 0;
	r->summing = true;
	r->output = l->row;
}

/* Adds the sum of the rows from @first up to @end, of the next output's @window. */
static void add_sum(struct tinycv_lowering *l, struct schedule *schedule,
		    const struct tinycv_window *window, u32 first, u32 end)
{
	const bool last = end == window->first + window->count;
	struct tinycv_tile *tile = &l->tile;
	s32 weights[BANKS] = {};

	for (u32 row = first; row < end; row++)
		weights[row % BANKS] = window->weights[row - window->first];
	write_banks(tile->sums[tile->num_sums++], weights,
		    TINYCV_PUT(TINYCV_HW_SUM_ROW, first) |
			    TINYCV_PUT(TINYCV_HW_SUM_SLOT,
				       l->resampling.output) |
			    TINYCV_PUT(TINYCV_HW_SUM_FIRST,
				       first == window->first) |
			    TINYCV_PUT(TINYCV_HW_SUM_LAST, last) |
			    TINYCV_PUT(TINYCV_HW_SUM_AFTER, tile->num_passes));
	tile->words += BANKS;

	schedule->summed = max(schedule->summed, schedule->swept) +
			   tinycv_sum_cycles(&l->shape, &l->strip.pace,
					     l->strip.count, last);
	if (last) {
		tinycv_add_row(l, false);
		l->in_row = false;
	}
}

/* Adds the next output's chunk that ends in the latest pair, if it has one. */
static void add_chunk(struct tinycv_lowering *l, struct schedule *schedule)
{
	const struct drm_tinycv_rect *rect = &tinycv_area_of(l)->rect;
	struct tinycv_resampling *r = &l->resampling;
	struct tinycv_window window = { .first = U32_MAX };
	u32 ahead, first, end;

	if (r->output < rect->y + rect->height)
		window = row_window(l, r->output);
	if (window.first / 2 > r->pair) {
		u32 pair = r->pair++ % TINYCV_HW_RING_PAIRS;

		schedule->sums[pair] = l->tile.num_sums;
		schedule->freed[pair] = schedule->summed;
		r->summing = false;
		return;
	}

	ahead = (window.first + window.count - 1) / 2 - r->pair;
	end = window.first + window.count - 2 * ahead;
	if (ahead % CHUNK_PAIRS == 0 && end > window.first) {
		first = end - min_t(u32, end - window.first, CHUNK_ROWS);
		if (end - first > BANKS) {
			add_sum(l, schedule, &window, first, end - BANKS);
			first = end - BANKS;
		}
		add_sum(l, schedule, &window, first, end);
	}
	r->output++;
}

void tinycv_resample_tile(struct tinycv_lowering *l)
{
	struct tinycv_resampling *r = &l->resampling;
	struct tinycv_tile *tile = &l->tile;
	struct schedule schedule = {};
	const u32 before = tile->cycles;

	do {
		l->in_row = true;
		if (r->summing)
			add_chunk(l, &schedule);
		else
			add_sweep(l, &schedule);
		tile->cycles = before + max(schedule.swept, schedule.summed);
	} while (tinycv_tile_goes_on(l) && (r->summing || has_steps(r)));
}
