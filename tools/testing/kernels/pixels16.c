// SPDX-License-Identifier: MIT
/* Trials of the kernels for interleaved pixels of u16. */
#include "tests/sample.h"
#include "trial.h"

void try_to_gray16(struct trial *t)
{
	const u32 one = BIT(TCV_GRAY16_BITS), first = pick_up_to(t, one);
	const u32 second = pick_up_to(t, one - first);
	const u32 weights[] = { first, second, one - first - second };
	size_t channels = pick(t, 3, 4), bytes = t->width * sizeof(u16);
	u8 *in = take(t, bytes * channels), *out = take(t, bytes);

	if (one_in(t, 4))
		memset(in, 0xff, bytes * channels);
	CALL(t, to_gray16, weights, in, channels, out, t->width);
}

void try_map16(struct trial *t)
{
	static const u8 types[] = { DRM_TINYCV_TYPE_U8,	 DRM_TINYCV_TYPE_S8,
				    DRM_TINYCV_TYPE_S16, DRM_TINYCV_TYPE_F16,
				    DRM_TINYCV_TYPE_F32, DRM_TINYCV_TYPE_BF16 };
	static const u8 channels[] = { 1, 3, 4 };
	struct tcv_map16 how = { .type = tcv_random_of(&t->random, types) };
	size_t size = tcv_type_size(how.type), elements;
	u8 *in, *out;

	how.mapping = tcv_sample_mapping(&t->random, how.type);
	how.channels = tcv_random_of(&t->random, channels);
	how.channel = pick(t, 0, how.channels - 1);
	how.pitch = size > 1 ? size * tcv_random_of(&t->random, channels) : 1;
	elements = (size_t)t->width * how.channels;
	in = take(t, elements * sizeof(u16));
	out = take(t, (size_t)(t->width - 1) * how.pitch + size);

	/* Sums cancel, and zeros have signs, only near the centre. */
	for (size_t i = 0; i < elements; i++)
		if (one_in(t, 4))
			tcv_store16(in + i * sizeof(u16),
				    how.mapping.centre + pick(t, 0, 4) - 2);
	CALL(t, map16, &how, in, out, t->width);
}
