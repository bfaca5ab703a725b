// SPDX-License-Identifier: MIT
/* Trials of the kernels of area scaling by small whole ratios. */
#include "trial.h"

/* Makes up the sides of @box, and a line with @terms for each of its taps. */
static u16 *take_line(struct trial *t, struct tcv_box *box, u32 channels,
		      size_t terms, size_t more)
{
	u32 width = pick(t, 1, TCV_BOX_SIDE);
	u32 height = pick(t, width > 1 ? 1 : 2, TCV_BOX_SIDE);
	size_t count = width * terms + more;
	u16 *line = take_aligned(t, count * sizeof(u16), sizeof(u16));

	*box = tcv_box_of(width, height, channels);
	for (size_t i = 0; i < count; i++)
		line[i] = pick_up_to(t, 255ULL * height);
	return line;
}

void try_box(struct trial *t)
{
	size_t room = ALIGN(t->width, (size_t)TCV_BOX_STEP);
	u32 channels = pick(t, 1, TCV_MAX_PLANAR_CHANNELS);
	struct tcv_box box;
	u16 *line = take_line(t, &box, channels, channels, room - channels);
	u8 *means = take(t, room);

	CALL(t, box, &box, line, means, t->width);
	forget(means + t->width, room - t->width);
}

void try_box_pixels(struct trial *t)
{
	u32 channels = pick(t, 3, 4);
	size_t bytes = (size_t)t->width * channels;
	struct tcv_box box;
	u16 *line = take_line(t, &box, channels, bytes, TCV_BOX_STEP);
	u8 *out = take(t, bytes);

	CALL(t, box_pixels, &box, line, out, t->width);
}
