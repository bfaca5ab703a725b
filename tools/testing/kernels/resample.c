// SPDX-License-Identifier: MIT
/* Trials of the resampler's kernels. */
#include "trial.h"

/* The order of the carried sums is the kernel's own, so each job is whole. */
static void try_resample(struct trial *t, size_t size)
{
	size_t bytes = t->width * size, step = bytes + pick_up_to(t, 5);
	u32 count = pick(t, 1, 12), first = pick(t, 1, count);
	size_t room = ALIGN(t->width, TCV_RESAMPLE_LANES) * sizeof(u64);
	s32 *weights = take_aligned(t, count * sizeof(s32), sizeof(s32));
	void *carry = take_aligned(t, room, sizeof(u64));
	u8 *out = take(t, bytes);
	struct tcv_resample_taps taps = {
		.src = take(t, (count - 1) * step + bytes),
		.step = step,
		.weights = weights,
		.sign = one_in(t, 2) ? BIT(8 * size - 1) : 0,
	};

	/* One weight is about one, and a sum stays within twice that. */
	for (u32 i = 0; i < count; i++)
		weights[i] %= 5 << 16;
	weights[pick_up_to(t, count - 1)] = (s32)pick(t, 40 << 16, 76 << 16);

	for (u32 done = 0; done < count; done += taps.count) {
		taps.count = done ? count - done : first;
		taps.resume = done;
		taps.finish = done + taps.count == count;
		if (size == 1)
			CALL(t, resample8, &taps, carry, out, t->width);
		else
			CALL(t, resample16, &taps, carry, out, t->width);
		taps.src += taps.count * step;
		taps.weights += taps.count;
	}
	forget(carry, room);
}

void try_resample8(struct trial *t)
{
	try_resample(t, 1);
}

void try_resample16(struct trial *t)
{
	try_resample(t, 2);
}
