// SPDX-License-Identifier: MIT
/* A warp follows its formula, as the hardware's doubles work it out. */
#include <math.h>
#include <stdlib.h>

#include "picture.h"
#include "warp/doubles.h"

static struct trial trial;
static const struct drm_tinycv_op *const op = &trial.sample.op;

static double from_bits(u64 bits)
{
	double value;

	memcpy(&value, &bits, sizeof(value));
	return value;
}

static double term(u64 slope, u32 n, u64 offset)
{
	return rint(1024 * (from_bits(slope) * n + from_bits(offset)));
}

static s32 position(const u64 *m, u32 x, u32 y)
{
	return (s32)(term(m[0], x, 0) + term(m[1], y, m[2]) + 16) >> 5;
}

static u32 tap(const struct picture *from, s32 x, s32 y, u32 c)
{
	s32 column = clamp(x, 0, (s32)from->width - 1);
	s32 row = clamp(y, 0, (s32)from->height - 1);

	if (op->warp.mode == DRM_TINYCV_BORDER_CONSTANT &&
	    (column != x || row != y))
		return op->warp.value[c];
	return picture_at(from, column, row)[c];
}

static u8 sample(const struct picture *from, s32 across, s32 down, u32 c)
{
	s32 x = across >> 5, y = down >> 5, a = across & 31, b = down & 31;

	return (tap(from, x, y, c) * (32 - a) * (32 - b) +
		tap(from, x + 1, y, c) * a * (32 - b) +
		tap(from, x, y + 1, c) * (32 - a) * b +
		tap(from, x + 1, y + 1, c) * a * b + 512) >>
	       10;
}

static void model(u32 index)
{
	struct picture from = picture_converted(&trial, index);
	struct picture to = picture_new(op->dst.width, op->dst.height,
					from.channels, from.type);

	for (u32 i = 0; i < to.width * to.height; i++) {
		u32 x = i % to.width, y = i / to.width;
		s32 across = position(op->warp.map, x, y);
		s32 down = position(op->warp.map + 3, x, y);

		for (u32 c = 0; c < to.channels; c++)
			picture_at(&to, x, y)[c] =
				sample(&from, across, down, c);
	}
	free(from.bytes);
	picture_to_tensor(&trial, index, to);
}

static void pixels_follow_the_formula(void **state)
{
	for (u32 seed = 0; seed < trial_count(600); seed++) {
		trial_begin_random(&trial, DRM_TINYCV_OP_WARP, seed, 3000);
		for (u32 index = 0; index < op->dst.batch; index++)
			model(index);
		trial_run(&trial, tcv_best_kernels(), TCV_PIECE, 0, 1);
		trial_compare(&trial);
		trial_end(&trial);
	}
}

static u64 random_finite(struct tcv_random *random)
{
	u64 exponent = tcv_random_chance(random, 8) ?
			       tcv_random_in(random, 0, 1900) :
			       tcv_random_in(random, 1000, 1060);
	u32 dropped = tcv_random_in(random, 0, 52);

	return (tcv_random_bits(random) >> 12 >> dropped << dropped) |
	       exponent << 52 | (u64)tcv_random_chance(random, 2) << 63;
}

/* An offset that nearly cancels the product shows its last bits. */
static void terms_are_those_of_doubles(void **state)
{
	struct tcv_random random = { .seed = 1 };

	for (u32 i = 0; i < trial_count(300000); i++) {
		u64 slope = random_finite(&random),
		    offset = random_finite(&random);
		u32 n = tcv_random_size(&random, TCV_MAX_SIZE) - 1;
		double opposite = -from_bits(slope) * n, want;
		s32 bits = tcv_random_in(&random, 0, 60);

		if (i % 2 && opposite != 0) {
			memcpy(&offset, &opposite, sizeof(offset));
			offset ^= tcv_random_size(&random, U32_MAX) - 1;
		}
		want = rint(ldexp(from_bits(slope) * n + from_bits(offset),
				  bits));
		want = fmin(fmax(want, -TCV_DOUBLE_FAR), TCV_DOUBLE_FAR);
		if (tcv_double_term(slope, n, offset, bits) != (s64)want)
			fail_msg("%a * %u + %a", from_bits(slope), n,
				 from_bits(offset));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(pixels_follow_the_formula),
		cmocka_unit_test(terms_are_those_of_doubles),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
