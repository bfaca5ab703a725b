// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Strips and passes for the blend and for pooling, and for areas with no source. */
#include "sample.h"

#define BOTH_FILL (TINYCV_HW_PAIR_UPPER_FILL | TINYCV_HW_PAIR_LOWER_FILL)
#define WHOLE_ROW (TINYCV_HW_ACTION_FIRST | TINYCV_HW_ACTION_LAST)

struct pass {
	u32 pair;
	u32 action;
};

static const struct tinycv_taps only_fill = { .count = 1,
					      .fill = TINYCV_FILL_ALL };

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
	u32 word = TINYCV_PUT(TINYCV_HW_COLUMN_POSITION, position) |
		   TINYCV_PUT(TINYCV_HW_COLUMN_FILL, taps->fill) |
		   TINYCV_PUT(TINYCV_HW_COLUMN_WEIGHT, taps->weight) |
		   TINYCV_PUT(TINYCV_HW_COLUMN_TAPS, taps->count);

	return __cpu_to_le32(word);
}

/* One tap reads both pixels of a blend. A right pixel with no weight is not read. */
static struct tinycv_taps paired(struct tinycv_taps taps)
{
	if (taps.count == 1)
		taps.fill |= TINYCV_FILL_REST;
	taps.count = 1;
	return taps;
}

void tinycv_sample_strip(struct tinycv_lowering *l, u32 most)
{
	const bool sourced = tinycv_area_of(l)->content == TINYCV_SAMPLED;
	struct tinycv_shape *shape = &l->shape;
	struct tinycv_strip *strip = &l->strip;
	u32 pixel = strip->first / shape->groups;
	u32 group = strip->first % shape->groups;
	struct tinycv_taps taps = only_fill, issued;
	u32 all_taps = 0;

	l->pass = 0;
	strip->start = U32_MAX;
	strip->end = 0;
	strip->segments = 1;

	for (strip->count = 0; strip->count < most; strip->count++) {
		u32 position;

		if (sourced && (!group || !strip->count))
			taps = tinycv_walk_to(&shape->x, pixel++);
		if (shape->wide && !strip->count) {
			strip->segments = taps.count;
			taps.count = 1;
		}
		position = taps.first * shape->pitch + group * shape->lanes;
		if (!strip_takes(strip, shape, &taps, position))
			break;

		issued = shape->paired ? paired(taps) : taps;
		strip->columns[strip->count] = column_word(position, &issued);
		all_taps += issued.count;
		group = group + 1 < shape->groups ? group + 1 : 0;
	}

	strip->num_columns = strip->count;
	strip->start &= ~(u32)shape->lines[shape->num_lines - 1].halve;
	rebase_columns(strip);
	strip->pace =
		tinycv_pace_of(shape, l->op, tinycv_area_of(l), strip->count,
			       all_taps,
			       strip->end ? strip->end - strip->start : 0);
}

/* Encodes pair number @pair of the rows of @taps. A fill row is not read. */
static u32 pair_of_rows(const struct tinycv_shape *shape,
			const struct tinycv_taps *taps, u32 pair)
{
	u32 mode = TINYCV_GET(TINYCV_HW_SAMPLING_MODE, shape->sampling);
	u32 upper = taps->first + 2 * pair * shape->y.step;
	u32 lower = upper + shape->y.step;
	bool alone = 2 * pair + 1 == taps->count;

	if (taps->fill == TINYCV_FILL_ALL)
		return BOTH_FILL;
	if (taps->fill & TINYCV_FILL_FIRST)
		return tinycv_pair(lower, lower) | TINYCV_HW_PAIR_UPPER_FILL;
	/* The fill of a mean is zero. */
	if (taps->fill || (alone && mode == TINYCV_HW_MODE_MEAN))
		return tinycv_pair(upper, upper) | TINYCV_HW_PAIR_LOWER_FILL;
	return tinycv_pair(upper, alone ? upper : lower);
}

static struct pass next_pass(struct tinycv_lowering *l)
{
	const struct tinycv_shape *shape = &l->shape;
	struct tinycv_taps taps = only_fill;
	struct pass pass;
	u32 pairs, skip;

	if (l->strip.end)
		taps = tinycv_walk_to(&l->shape.y, l->row);
	pairs = DIV_ROUND_UP(taps.count, 2);
	skip = l->pass / pairs * shape->x.step * shape->pitch;

	pass.pair = pair_of_rows(shape, &taps, l->pass % pairs);
	pass.action = TINYCV_PUT(TINYCV_HW_ACTION_WEIGHT, taps.weight) |
		      TINYCV_PUT(TINYCV_HW_ACTION_SKIP, skip);
	if (!l->pass)
		pass.action |= TINYCV_HW_ACTION_FIRST;
	if (++l->pass == pairs * l->strip.segments) {
		pass.action |= TINYCV_HW_ACTION_LAST;
		l->pass = 0;
	}
	return pass;
}

/* Identifies the data that a pass needs in the core's line buffers. */
static u64 lines_of(const struct pass *pass)
{
	return (u64)(pass->action & TINYCV_HW_ACTION_SKIP) << 32 |
	       (pass->pair & ~BOTH_FILL);
}

static u32 pass_cycles(const struct tinycv_pace *pace, u32 pair, u32 action)
{
	u32 cycles = action & TINYCV_HW_ACTION_FETCH ?
			     pace->fetch[tinycv_pair_has_two_rows(pair)] :
			     pace->sweep;

	return action & TINYCV_HW_ACTION_LAST ? max(cycles, pace->last) :
						cycles;
}

/* The core keeps no line or result between tiles. */
void tinycv_sample_tile(struct tinycv_lowering *l)
{
	struct tinycv_tile *tile = &l->tile;
	struct pass before = {};
	u64 held = U64_MAX;

	do {
		const struct pass pass = next_pass(l);
		u32 action = pass.action;
		bool again = (action & WHOLE_ROW) == WHOLE_ROW &&
			     action == before.action &&
			     pass.pair == before.pair;

		before = pass;
		if (pass.pair != BOTH_FILL && lines_of(&pass) != held) {
			action |= TINYCV_HW_ACTION_FETCH;
			held = lines_of(&pass);
		}
		if (!again)
			tinycv_add_pass(tile, pass.pair, action);
		if (action & TINYCV_HW_ACTION_LAST)
			tinycv_add_row(l, again);
		tile->cycles +=
			again ? l->strip.pace.write :
				pass_cycles(&l->strip.pace, pass.pair, action);
		l->in_row = l->pass;
	} while (tinycv_tile_goes_on(l));
}
