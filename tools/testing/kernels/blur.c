// SPDX-License-Identifier: MIT
/* Trials of the kernels that blur in 16 bits. */
#include "trial.h"

#define MOST_PAIRS 8
#define LINE_MOST (255U << TCV_BLUR_LINE_BITS)

static struct tcv_blur_pairs take_pairs(struct trial *t)
{
	u32 count = pick(t, 1, MOST_PAIRS),
	    left = BIT(TCV_BLUR_WEIGHT_BITS - 1);
	u16 *weights = take_aligned(t, count * sizeof(u16), sizeof(u16));
	/* The usual kernels have weights of few bits, which NEON makes use of. */
	u32 unit = one_in(t, 2) ? 1 : BIT(pick(t, 8, 12));

	for (u32 i = 0; i < count; i++) {
		weights[i] = i + 1 < count ? pick_up_to(t, left / unit) * unit :
					     left;
		left -= weights[i];
	}
	return (struct tcv_blur_pairs){ weights, count };
}

void try_blur_v(struct trial *t)
{
	struct tcv_blur_pairs pairs = take_pairs(t);
	u16 *line = take_aligned(t, t->width * sizeof(u16), sizeof(u16));
	const u8 *rows[2 * MOST_PAIRS];
	u32 at = pick_up_to(t, 5);

	for (u32 i = 0; i < 2 * pairs.count; i++)
		rows[i] = take(t, at + t->width);
	CALL(t, blur_v, &pairs, rows + pairs.count - 1, at, line, t->width);
}

void try_blur_h(struct trial *t)
{
	struct tcv_blur_pairs pairs = take_pairs(t);
	size_t channels = pick(t, 1, 5), side = (pairs.count - 1) * channels;
	size_t count = t->width + 2 * side;
	u16 *line = take_aligned(t, count * sizeof(u16), sizeof(u16));
	u8 *out = take(t, t->width);

	for (size_t i = 0; i < count; i++)
		line[i] = pick_up_to(t, LINE_MOST);
	CALL(t, blur_h, &pairs, line + side, channels, out, t->width);
}
