// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Pooling one axis at a time. An output row takes a vertical pass into
 * a line of accumulators, a horizontal pass over that line, and a final pass.
 * Very long rows are done a group of channels at a time.
 *
 * Tall windows that overlap are done in blocks. Each is cut at the row where
 * the block's first window ends, into a head and a tail. A head is the next
 * window's head and a few more rows; a tail is the previous tail and a few more.
 *
 * Wide windows that overlap are built by doubling: a pass makes the windows of
 * 2n or 2n + 1 taps from those of n.
 */
#include "sweep.h"

#define LINE_BYTES (1024U * 1024)
#define BLOCK_WINDOWS 16U

/*
 * What follows from the shape of a pooling.
 * @group: Channels that are done together.
 * @pitch: Bytes of accumulators for a pixel.
 * @columns: Source columns that windows reach.
 * @padded: Pixels from the start of the first window to the end of the last.
 * @period: Output rows between windows whose taps lie on the same rows.
 * @shift: Taps by which those windows differ.
 * @block: Windows in a block.
 * @doublings: Horizontal passes that build a window; 0 to sum its taps at once.
 */
struct layout {
	u32 group;
	size_t pitch;
	u32 columns;
	u32 padded;
	u32 period;
	u32 shift;
	u32 block;
	u32 doublings;
	u32 lines;
	size_t line_bytes;
};

/* What the next pass makes. */
enum stage {
	HEAD,
	TAIL,
	JOIN,
	HORIZONTAL,
	FINISH,
	DONE
};

/* The lines in scratch memory. Window n > 0 of a block has line TAILS + n. */
enum line {
	PADDED,
	ODD,
	EVEN,
	TAILS
};

struct plan {
	struct tcv_pool pool;
	struct layout layout;
	struct tcv_range inside; /* The output columns of one divisor. */
	u16 factors[]; /* Each column's factor of the divisor. */
};

struct cursor {
	struct tcv_pool_cursor at;
	const struct layout *layout;
	struct tcv_sweep sweep;
	enum stage stage;

	u32 channel; /* The first channel of the group. */
	u32 phase; /* The block's first row, modulo the period. */
	u32 block_row; /* The output row of the block's first window. */
	u32 block_windows;
	u32 window; /* The current window of the block. */
	u32 doubled; /* Horizontal passes done so far. */
	u32 x; /* The next output column to finish. */

	u8 lines[] __aligned(TCV_ALIGN);
};

static void lay_out_rows(struct layout *l, const struct tcv_windows *rows)
{
	u32 factor = tcv_gcd(rows->stride, rows->dilation);
	u32 taps = tcv_most_taps(rows);

	l->period = rows->dilation / factor;
	l->shift = rows->stride / factor;

	/*
	 * A window of a block takes three passes, which pays only for tall
	 * windows.
	 */
	if (taps > 4 * l->shift + 8 && rows->windows > l->period) {
		l->block = min(taps / l->shift, BLOCK_WINDOWS);
	} else {
		l->block = 1;
		l->period = 1;
	}
}

static u32 doublings_for(const struct layout *l, const struct tcv_windows *x)
{
	u32 doublings = fls64(x->kernel) - 1;

	/* A step could not take a whole vector through so many taps. */
	if (x->kernel >= TCV_STEP / TCV_POOL_SLACK && l->pitch > TCV_POOL_SLACK)
		return doublings;
	return x->windows * x->kernel > 4 * doublings * l->padded ? doublings :
								    0;
}

static void lay_out(struct layout *l, const struct tcv_pool *pool)
{
	const struct tcv_windows *x = &pool->columns;
	u32 width = pool->reduction.width;

	l->padded = (x->windows - 1) * x->stride + tcv_window_extent(x);
	l->columns = min(x->size, l->padded - x->before);

	l->group = pool->channels;
	if ((u64)l->padded * width * l->group > LINE_BYTES) {
		u32 most = max(LINE_BYTES / (l->padded * width), 1U);

		l->group = DIV_ROUND_UP(l->group, DIV_ROUND_UP(l->group, most));
	}
	l->pitch = (size_t)l->group * width;
	l->line_bytes = ALIGN(l->padded * l->pitch + TCV_POOL_SLACK, TCV_ALIGN);

	l->doublings = doublings_for(l, x);
	lay_out_rows(l, &pool->rows);
	l->lines = l->block > 1 ? TAILS + l->block :
		   l->doublings ? TAILS :
				  EVEN;
}

/* A pass between the line and an image is one run, if it has every channel. */
static u64 pass_work(const struct tcv_pool *pool, const struct layout *l,
		     enum tcv_sweep_kind kind, u64 pixels, u32 taps)
{
	if (kind == TCV_SWEEP_HORIZONTAL || l->group == pool->channels)
		return tcv_sweep_work(&pool->reduction, kind, 1,
				      pixels * l->group, taps);
	return tcv_sweep_work(&pool->reduction, kind, pixels, l->group, taps);
}

static u64 vertical_work(const struct tcv_pool *pool, const struct layout *l)
{
	u32 rows = pool->rows.windows;
	u32 blocks = l->period * DIV_ROUND_UP(rows, l->period * l->block);
	u64 work = blocks * pass_work(pool, l, TCV_SWEEP_VERTICAL, l->columns,
				      tcv_most_taps(&pool->rows));

	if (blocks >= rows)
		return work;
	return work +
	       (rows - blocks) * (2 * pass_work(pool, l, TCV_SWEEP_VERTICAL,
						l->columns, l->shift) +
				  pass_work(pool, l, TCV_SWEEP_HORIZONTAL,
					    l->columns, 1));
}

static u64 row_work(const struct tcv_pool *pool, const struct layout *l)
{
	const struct tcv_windows *x = &pool->columns;
	u64 work = pass_work(pool, l, TCV_SWEEP_FINISH, x->windows, 1);

	if (pool->reduction.mode != DRM_TINYCV_POOL_MAX)
		work += tcv_work(x->windows - tcv_inner_windows(x).count, 0);
	if (!l->doublings)
		return work + pass_work(pool, l, TCV_SWEEP_HORIZONTAL,
					x->windows, x->kernel);
	return work + pass_work(pool, l, TCV_SWEEP_HORIZONTAL, x->windows, 2) +
	       (l->doublings - 1) *
		       pass_work(pool, l, TCV_SWEEP_HORIZONTAL, l->padded, 2);
}

static size_t plan_size(const struct tcv_pool *pool)
{
	return sizeof(struct plan) + pool->columns.windows * sizeof(u16);
}

static void separable_needs(const struct tcv_pool *pool,
			    struct tcv_needs *needs)
{
	struct layout l;

	lay_out(&l, pool);

	tcv_alloc(&needs->plan, plan_size(pool));
	needs->cursor = sizeof(struct cursor) + (u64)l.lines * l.line_bytes;
	needs->work = (vertical_work(pool, &l) +
		       row_work(pool, &l) * pool->rows.windows) *
		      DIV_ROUND_UP(pool->channels, l.group);
}

static void separable_plan(const struct tcv_pool *pool, u64 *arena)
{
	const struct tcv_windows *x = &pool->columns;
	struct plan *plan = tcv_alloc(arena, plan_size(pool));

	plan->pool = *pool;
	lay_out(&plan->layout, pool);
	if (pool->reduction.mode == DRM_TINYCV_POOL_MAX)
		return;

	plan->inside = tcv_inner_windows(x);
	for (u32 i = 0; i < x->windows; i += tcv_windows_alike(x, i))
		plan->factors[i] = tcv_window_divisor(x, i);
}

static const struct plan *plan_of(const struct cursor *s)
{
	return (const struct plan *)s->at.pool;
}

static u8 *line(struct cursor *s, u32 index)
{
	return s->lines + index * s->layout->line_bytes;
}

/* Where a column of the source lies in the padded line. */
static u8 *column(struct cursor *s, u32 x)
{
	return line(s, PADDED) +
	       (s->at.pool->columns.before + x) * s->layout->pitch;
}

static void separable_open(void *cursor)
{
	struct cursor *s = cursor;
	u8 *after;

	s->layout = &plan_of(s)->layout;
	after = column(s, s->layout->columns);
	memset(s->lines, 0, column(s, 0) - s->lines);
	memset(after, 0, line(s, PADDED + 1) - after);
}

static void start_block(struct cursor *s, u32 row)
{
	u32 left = s->at.band->end - row;

	s->block_row = row;
	s->block_windows = 1;
	if (s->layout->block > 1)
		s->block_windows = min(DIV_ROUND_UP(left, s->layout->period),
				       s->layout->block);
	s->window = s->block_windows - 1;
	s->stage = HEAD;
}

static void separable_start(void *cursor)
{
	struct cursor *s = cursor;

	s->sweep.run = 0;
	s->sweep.pass.runs = 0;
	s->channel = 0;
	s->phase = 0;
	start_block(s, s->at.band->first);
}

static u32 output_row(const struct cursor *s)
{
	return s->block_row + s->window * s->layout->period;
}

/* Goes through a block, the blocks of a phase, the phases, then the groups. */
static void next_window(struct cursor *s)
{
	const struct tcv_band *band = s->at.band;
	const struct layout *l = s->layout;
	u32 last_group = s->at.pool->channels - l->group;

	if (++s->window < s->block_windows) {
		s->stage = TAIL;
	} else if (output_row(s) < band->end) {
		start_block(s, output_row(s));
	} else if (++s->phase < min(l->period, band->end - band->first)) {
		start_block(s, band->first + s->phase);
	} else if (s->channel < last_group) {
		/*
		 * The last group repeats a few channels, so that it has the
		 * full size.
		 */
		s->channel = min(s->channel + l->group, last_group);
		s->phase = 0;
		start_block(s, band->first);
	} else {
		s->stage = DONE;
	}
}

/* Takes @count taps from @first on, counted from the start of the block. */
static void pass_vertical(struct cursor *s, u8 *dst, const u8 *base, u32 first,
			  u32 count)
{
	const struct tcv_pool *pool = s->at.pool;
	const struct tcv_windows *y = &pool->rows;
	s32 start = tcv_window_start(y, s->block_row) + first * y->dilation;
	struct tcv_range taps = tcv_clip_taps(y, start, count);
	size_t row = taps.count ? taps.first : 0;

	s->sweep.pass = (struct tcv_pool_pass){
		.dst = dst,
		.src = s->at.band->src[0] + row * pool->src_stride +
		       (size_t)s->channel * pool->reduction.size,
		.base = base,
		.dst_pitch = s->layout->pitch,
		.src_pitch = pool->pixel,
		.step = y->dilation * pool->src_stride,
		.runs = s->layout->columns,
		.length = s->layout->group,
		.taps = taps.count,
	};
	tcv_sweep_start(&s->sweep, &pool->reduction, TCV_SWEEP_VERTICAL);
}

/* Heads are made from the last to the first, which is a whole window. */
static void pass_head(struct cursor *s)
{
	u8 *dst = s->window ? line(s, TAILS + s->window) : column(s, 0);
	u32 first = s->window * s->layout->shift;

	if (s->window == s->block_windows - 1)
		pass_vertical(s, dst, NULL, first,
			      s->at.pool->rows.kernel - first);
	else
		pass_vertical(s, dst, line(s, TAILS + s->window + 1), first,
			      s->layout->shift);

	s->doubled = 0;
	if (s->window)
		s->window--;
	else
		s->stage = HORIZONTAL;
}

static void pass_tail(struct cursor *s)
{
	u8 *tail = line(s, TAILS);

	pass_vertical(s, tail, s->window > 1 ? tail : NULL,
		      s->at.pool->rows.kernel +
			      (s->window - 1) * s->layout->shift,
		      s->layout->shift);
	s->stage = JOIN;
}

static void pass_join(struct cursor *s)
{
	s->sweep.pass = (struct tcv_pool_pass){
		.dst = column(s, 0),
		.src = line(s, TAILS + s->window),
		.base = line(s, TAILS),
		.runs = 1,
		.length = s->layout->columns * s->layout->group,
		.taps = 1,
	};
	tcv_sweep_start(&s->sweep, &s->at.pool->reduction,
			TCV_SWEEP_HORIZONTAL);
	s->doubled = 0;
	s->stage = HORIZONTAL;
}

/* The line that holds the result of @passes horizontal passes. */
static u8 *line_after(struct cursor *s, u32 passes)
{
	return line(s, !passes ? PADDED : passes % 2 ? ODD : EVEN);
}

/* Narrows a pass over whole windows to the next doubling. */
static void double_windows(struct cursor *s, struct tcv_pool_pass *pass)
{
	const struct layout *l = s->layout;
	const struct tcv_windows *x = &s->at.pool->columns;
	u32 to_come = l->doublings - s->doubled - 1;
	u32 taps = x->kernel >> to_come;

	if (taps % 2)
		pass->base = line(s, PADDED) + (taps - 1) * pass->step;
	pass->step *= taps / 2;
	pass->taps = 2;
	if (to_come) {
		pass->src_pitch = l->pitch;
		pass->runs = l->padded - (taps - 1) * x->dilation;
	}
}

static void pass_horizontal(struct cursor *s)
{
	const struct layout *l = s->layout;
	const struct tcv_windows *x = &s->at.pool->columns;

	/* Joining may have clobbered the padding that follows the columns. */
	if (s->window && !s->doubled)
		memset(column(s, l->columns), 0, TCV_POOL_SLACK);

	s->sweep.pass = (struct tcv_pool_pass){
		.dst = line_after(s, s->doubled + 1),
		.src = line_after(s, s->doubled),
		.dst_pitch = l->pitch,
		.src_pitch = x->stride * l->pitch,
		.step = x->dilation * l->pitch,
		.runs = x->windows,
		.length = l->group,
		.taps = x->kernel,
	};
	if (l->doublings)
		double_windows(s, &s->sweep.pass);
	tcv_sweep_start(&s->sweep, &s->at.pool->reduction,
			TCV_SWEEP_HORIZONTAL);

	s->x = 0;
	if (++s->doubled >= l->doublings)
		s->stage = FINISH;
}

static void set_divisors(struct cursor *s, struct tcv_pool_pass *pass, u32 rows)
{
	const struct plan *plan = plan_of(s);

	if (s->x == plan->inside.first && plan->inside.count) {
		pass->runs = plan->inside.count;
		pass->divisor = rows * plan->factors[s->x];
		return;
	}
	if (s->x < plan->inside.first)
		pass->runs = plan->inside.first;
	pass->factors = plan->factors + s->x;
	pass->divisor = rows;
}

/* Finishes the columns of the left edge, the inside or the right edge. */
static void pass_finish(struct cursor *s)
{
	const struct tcv_pool *pool = s->at.pool;
	struct tcv_pool_pass *pass = &s->sweep.pass;
	u32 row = output_row(s);

	*pass = (struct tcv_pool_pass){
		.dst = s->at.band->dst[0] + row * pool->dst_stride +
		       s->x * pool->pixel +
		       (size_t)s->channel * pool->reduction.size,
		.src = line_after(s, s->doubled) + s->x * s->layout->pitch,
		.dst_pitch = pool->pixel,
		.src_pitch = s->layout->pitch,
		.runs = pool->columns.windows - s->x,
		.length = s->layout->group,
	};
	if (pool->reduction.mode != DRM_TINYCV_POOL_MAX)
		set_divisors(s, pass, tcv_window_divisor(&pool->rows, row));
	s->x += pass->runs;
	tcv_sweep_start(&s->sweep, &pool->reduction, TCV_SWEEP_FINISH);

	if (s->x == pool->columns.windows)
		next_window(s);
}

static bool separable_run(void *cursor, s32 *budget)
{
	struct cursor *s = cursor;

	for (;;) {
		while (s->sweep.run != s->sweep.pass.runs) {
			if (*budget <= 0)
				return false;
			*budget -= tcv_sweep_step(&s->sweep, s->at.pool);
		}

		switch (s->stage) {
		case HEAD:
			pass_head(s);
			break;
		case TAIL:
			pass_tail(s);
			break;
		case JOIN:
			pass_join(s);
			break;
		case HORIZONTAL:
			pass_horizontal(s);
			break;
		case FINISH:
			pass_finish(s);
			break;
		case DONE:
			return true;
		}
	}
}

const struct tcv_pool_method tcv_pool_separable = {
	.needs = separable_needs,
	.plan = separable_plan,
	.open = separable_open,
	.start = separable_start,
	.run = separable_run,
};
