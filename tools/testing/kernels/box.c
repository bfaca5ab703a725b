// SPDX-License-Identifier: MIT
/* The trial of the kernel of area scaling by small whole ratios. */
#include "trial.h"

void try_box(struct trial *t)
{
	u32 width = pick(t, 1, TCV_BOX_SIDE),
	    channels = pick(t, 1, TCV_MAX_APART);
	u32 height = pick(t, width > 1 ? 1 : 2, TCV_BOX_SIDE);
	const struct tcv_box box = tcv_box_of(width, height, channels);
	size_t room = ALIGN(t->width, (size_t)TCV_BOX_STEP);
	size_t terms = room + (size_t)(width - 1) * channels;
	u16 *line = take_aligned(t, terms * sizeof(u16), sizeof(u16));
	u8 *means = take(t, room);

	for (size_t i = 0; i < terms; i++)
		line[i] = pick_up_to(t, 255ULL * height);
	CALL(t, box, &box, line, means, t->width);
	forget(means + t->width, room - t->width);
}
