/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The loops of the kernels that convert YUV where it lies. A back end gives the
 * steps, each of STEP_PAIRS pairs: struct layout and layout_of(), chroma_at()
 * and its struct chroma, row_at(), store_row() and store_means(). Rows of
 * fewer than FEWEST_PAIRS go to its FEW_PAIRS_KERNEL(). With TWO_STEPS, the loop
 * takes two at a time, which share their prefetches.
 */
#include "kernels/prefetch.h"

struct starts {
	const u8 *y;
	const u8 *u;
	const u8 *v;
};

static __always_inline struct starts starts_of(const u8 *const *row,
					       enum tcv_packing packing)
{
	return (struct starts){ tcv_pair_start(row, 0, packing),
				tcv_pair_start(row, 1, packing),
				tcv_pair_start(row, 2, packing) };
}

/*
 * What a loop keeps.
 * @next: For each row, the one that is read after it.
 * @two: There is a bottom row.
 * @shared: It has the chroma of the top row.
 */
struct walk {
	struct converter by;
	struct layout layout;
	struct starts top;
	struct starts bottom;
	struct starts next[2];
	u8 *out[2 * TCV_YUV_COMPONENTS];
	bool two;
	bool shared;
};

static __always_inline struct starts next_of(struct starts row,
					     const ptrdiff_t *ahead)
{
	return (struct starts){ row.y + ahead[0], row.u + ahead[1],
				row.v + ahead[1] };
}

static __always_inline void begin_walk(struct walk *walk,
				       const struct tcv_subsampled *rows,
				       enum tcv_packing packing, bool two,
				       bool shared)
{
	walk->by = converter_of(rows->matrix);
	walk->layout = layout_of(rows->top, packing);
	walk->top = starts_of(rows->top, packing);
	walk->bottom = two ? starts_of(rows->bottom, packing) : walk->top;
	walk->next[0] = next_of(walk->top, rows->ahead);
	walk->next[1] = next_of(walk->bottom, rows->ahead);
	walk->two = two;
	walk->shared = shared;
}

static __always_inline void fetch_next(const struct walk *walk, size_t at)
{
	const enum tcv_packing packing = walk->layout.packing;
	const size_t chroma = at * tcv_chroma_pitch(packing);

#pragma GCC unroll 2
	for (u32 r = 0; r <= walk->two; r++) {
		tcv_prefetch(walk->next[r].y +
			     2 * at * tcv_luma_pitch(packing));
		if (packing == TCV_PACKING_PACKED || (r && walk->shared))
			continue;
		tcv_prefetch(walk->next[r].u + chroma);
		if (packing == TCV_PACKING_PLANAR)
			tcv_prefetch(walk->next[r].v + chroma);
	}
}

static __always_inline void take_step(const struct walk *walk, size_t at,
				      bool halves)
{
	const struct converter *by = &walk->by;
	const struct layout *layout = &walk->layout;
	struct chroma chroma =
		chroma_at(by, layout, walk->top.u, walk->top.v, at);
	struct colours upper = row_at(by, layout, &chroma, walk->top.y, at);
	struct colours lower = upper;

	if (walk->two && !walk->shared)
		chroma = chroma_at(by, layout, walk->bottom.u, walk->bottom.v,
				   at);
	if (walk->two)
		lower = row_at(by, layout, &chroma, walk->bottom.y, at);
	if (halves) {
		store_means(walk->out, at, &upper, &lower);
		return;
	}
	store_row(walk->out, 2 * at, &upper);
	if (walk->two)
		store_row(walk->out + TCV_YUV_COMPONENTS, 2 * at, &lower);
}

/* The last step may repeat some pairs. */
static __always_inline void take_steps(struct walk *walk, u8 *const *rgb,
				       size_t pairs, bool halves)
{
	const u32 planes = (walk->two && !halves ? 2 : 1) * TCV_YUV_COMPONENTS;
	size_t at = 0;

#pragma GCC unroll 6
	for (u32 p = 0; p < planes; p++)
		walk->out[p] = rgb[p];
	for (; TWO_STEPS && at + 2 * STEP_PAIRS <= pairs;
	     at += 2 * STEP_PAIRS) {
		fetch_next(walk, at);
		take_step(walk, at, halves);
		take_step(walk, at + STEP_PAIRS, halves);
	}
	for (; at < pairs; at += STEP_PAIRS) {
		if (!TWO_STEPS)
			fetch_next(walk, at);
		take_step(walk, min(at, pairs - STEP_PAIRS), halves);
	}
	fetch_next(walk, pairs - 1);
}

static __always_inline void to_rgb_with(const struct tcv_subsampled *rows,
					u8 *const *rgb, size_t pairs,
					enum tcv_packing packing, bool two)
{
	struct walk walk;

	begin_walk(&walk, rows, packing, two, true);
	take_steps(&walk, rgb, pairs, false);
}

/* Room for a step of a row: its Y, U and V, or all three in the first two. */
struct padded_row {
	u8 of[TCV_YUV_COMPONENTS][2 * STEP_PAIRS];
};

/* Copies @pairs of a row, and points @row at the copy. */
static __always_inline void pad_row(struct padded_row *to, const u8 **row,
				    enum tcv_packing packing, size_t pairs)
{
	const struct starts from = starts_of(row, packing);
	const bool packed = packing == TCV_PACKING_PACKED;
	u8 *y = (u8 *)to, *u = packed ? y : to->of[1];
	u8 *v = packing == TCV_PACKING_PLANAR ? to->of[2] : u;

	tcv_copy_short(y, from.y, 2 * pairs * tcv_luma_pitch(packing));
	if (!packed)
		tcv_copy_short(u, from.u, pairs * tcv_chroma_pitch(packing));
	if (packing == TCV_PACKING_PLANAR)
		tcv_copy_short(v, from.v, pairs);
	row[0] = y + (row[0] - from.y);
	row[1] = u + (row[1] - from.u);
	row[2] = v + (row[2] - from.v);
}

/* Gives @kernel a whole step for rows that have less, and keeps @bytes of its @planes. */
static void convert_padded(tcv_subsampled_fn *kernel,
			   const struct tcv_subsampled *rows, u32 pairs,
			   u8 *const *rgb, u32 planes, u32 bytes)
{
	u8 made[2 * TCV_YUV_COMPONENTS][2 * STEP_PAIRS];
	u8 *const out[] = {
		made[0], made[1], made[2], made[3], made[4], made[5]
	};
	struct tcv_subsampled copy = *rows;
	struct padded_row top = {}, bottom = {};

	pad_row(&top, copy.top, rows->packing, pairs);
	if (rows->bottom[0])
		pad_row(&bottom, copy.bottom, rows->packing, pairs);
	kernel(&copy, out, STEP_PAIRS);
	for (u32 p = 0; p < planes; p++)
		tcv_copy_short(rgb[p], made[p], bytes);
}

/* Rows that share their chroma are not packed. */
void TCV_KERNEL(subsampled_to_rgb)(const struct tcv_subsampled *rows,
				   u8 *const *rgb, u32 pairs)
{
	bool planar = rows->packing == TCV_PACKING_PLANAR;

	if (pairs < FEWEST_PAIRS)
		FEW_PAIRS_KERNEL(subsampled_to_rgb)(rows, rgb, pairs);
	else if (pairs < STEP_PAIRS)
		convert_padded(TCV_KERNEL(subsampled_to_rgb), rows, pairs, rgb,
			       (rows->bottom[0] ? 2 : 1) * TCV_YUV_COMPONENTS,
			       2 * pairs);
	else if (rows->packing == TCV_PACKING_PACKED)
		to_rgb_with(rows, rgb, pairs, TCV_PACKING_PACKED, false);
	else if (planar && rows->bottom[0])
		to_rgb_with(rows, rgb, pairs, TCV_PACKING_PLANAR, true);
	else if (planar)
		to_rgb_with(rows, rgb, pairs, TCV_PACKING_PLANAR, false);
	else if (rows->bottom[0])
		to_rgb_with(rows, rgb, pairs, TCV_PACKING_SEMI_PLANAR, true);
	else
		to_rgb_with(rows, rgb, pairs, TCV_PACKING_SEMI_PLANAR, false);
}

static __always_inline void halve_with(const struct tcv_subsampled *rows,
				       u8 *const *rgb, size_t pairs,
				       enum tcv_packing packing, bool shared)
{
	struct walk walk;

	begin_walk(&walk, rows, packing, true, shared);
	take_steps(&walk, rgb, pairs, true);
}

void TCV_KERNEL(subsampled_halve)(const struct tcv_subsampled *rows,
				  u8 *const *rgb, u32 pairs)
{
	bool planar = rows->packing == TCV_PACKING_PLANAR;
	bool shared = rows->top[1] == rows->bottom[1];

	if (pairs < FEWEST_PAIRS)
		FEW_PAIRS_KERNEL(subsampled_halve)(rows, rgb, pairs);
	else if (pairs < STEP_PAIRS)
		convert_padded(TCV_KERNEL(subsampled_halve), rows, pairs, rgb,
			       TCV_YUV_COMPONENTS, pairs);
	else if (rows->packing == TCV_PACKING_PACKED)
		halve_with(rows, rgb, pairs, TCV_PACKING_PACKED, false);
	else if (planar && shared)
		halve_with(rows, rgb, pairs, TCV_PACKING_PLANAR, true);
	else if (planar)
		halve_with(rows, rgb, pairs, TCV_PACKING_PLANAR, false);
	else if (shared)
		halve_with(rows, rgb, pairs, TCV_PACKING_SEMI_PLANAR, true);
	else
		halve_with(rows, rgb, pairs, TCV_PACKING_SEMI_PLANAR, false);
}
