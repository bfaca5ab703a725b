// SPDX-License-Identifier: MIT
/* Trials of the kernels that weigh floats. */
#include "trial.h"

#define MOST_ROWS 6
#define UNIT_BITS 24

/* Noise has few sums in which every bit counts, and few special values. */
static u8 *take_floats(struct trial *t, size_t count, u32 size)
{
	u32 fraction_bits = size == 2 ? TCV_F16_FRACTION_BITS :
					TCV_F32_FRACTION_BITS;
	u32 sign = BIT(8 * size - 1), infinity = sign - BIT(fraction_bits);
	u32 typical = one_in(t, 4) ? 0 : pick(t, 0, infinity);
	u32 varied = sign | (BIT(fraction_bits + 2) - 1);
	u8 *floats = take(t, count * size);

	for (u8 *at = floats; at < floats + count * size; at += size) {
		u32 bits = typical ^ (tcv_load_sized(at, size) & varied);

		if (one_in(t, 16))
			bits = (bits & sign) | (one_in(t, 2) ? infinity : 0);
		tcv_store_sized(at, bits, size);
	}
	return floats;
}

static u32 *take_words(struct trial *t, size_t count)
{
	return take_aligned(t, count * sizeof(u32), sizeof(u32));
}

static void settle_line(u32 *line, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if ((line[i] & ~TCV_F32_SIGN) > TCV_F32_INFINITY)
			line[i] = TCV_F32_NAN;
	forget(line + count, TCV_FLOAT_SLACK * sizeof(u32));
}

void try_floats_h(struct trial *t)
{
	bool apart = !one_in(t, 8);
	u32 size = one_in(t, 2) ? 2 : 4;
	u32 channels = one_in(t, 3) ? 1 : pick(t, 2, 9);
	struct tcv_float_columns columns = {
		.offsets = take_words(t, t->width),
		.weights = { take_words(t, t->width), take_words(t, t->width) },
		.count = t->width,
		.channels = channels,
		.size = size,
		.next = apart ? channels * size : 0,
	};
	struct tcv_float_lines lines = { .count = pick(t, 1, 2) };
	size_t count = (size_t)t->width * channels;
	u32 pixel = 0, stride = pick(t, 1, 3);

	for (u32 x = 0; x < t->width; x++) {
		u32 weight = pick_up_to(t, BIT(UNIT_BITS));

		pixel += apart ? pick(t, 0, stride) : 0;
		columns.offsets[x] = pixel * columns.next;
		columns.weights[0][x] =
			tcv_f32_from(BIT(UNIT_BITS) - weight, -UNIT_BITS);
		columns.weights[1][x] = tcv_f32_from(weight, -UNIT_BITS);
	}
	for (u32 i = 0; i < lines.count; i++) {
		lines.rows[i] =
			take_floats(t, (size_t)(pixel + 1 + apart) * channels,
				    size);
		lines.lines[i] = take_words(t, count + TCV_FLOAT_SLACK);
	}
	CALL(t, floats_h, &columns, &lines);

	for (u32 i = 0; i < lines.count; i++)
		settle_line(lines.lines[i], count);
}

static const u8 *take_row(struct trial *t, const struct tcv_float_rows *rows,
			  size_t count)
{
	u32 *levels;

	if (rows->type == DRM_TINYCV_TYPE_U8)
		return take(t, count);
	if (rows->out_type != DRM_TINYCV_TYPE_U8)
		return take_floats(t, count, sizeof(u32));

	levels = take_words(t, count);
	for (size_t i = 0; i < count; i++)
		levels[i] = tcv_f32_from(pick_up_to(t, 255 * 4), -2);
	return (u8 *)levels;
}

void try_floats_weigh(struct trial *t)
{
	static const u8 types[][2] = {
		{ DRM_TINYCV_TYPE_U8, DRM_TINYCV_TYPE_F32 },
		{ DRM_TINYCV_TYPE_F32, DRM_TINYCV_TYPE_U8 },
		{ DRM_TINYCV_TYPE_F32, DRM_TINYCV_TYPE_F16 },
		{ DRM_TINYCV_TYPE_F32, DRM_TINYCV_TYPE_F32 },
	};
	const u8 *pair = tcv_random_of(&t->random, types), *from[MOST_ROWS];
	u32 weights[MOST_ROWS], left = BIT(UNIT_BITS), at = pick_up_to(t, 5);
	const struct tcv_float_rows rows = {
		from, weights, pick(t, 1, MOST_ROWS), pair[0], pair[1], NULL
	};
	u8 *out = take(t, (size_t)t->width * tcv_type_size(rows.out_type));

	for (u32 i = 0; i < rows.count; i++) {
		u32 weight = i + 1 < rows.count ? pick_up_to(t, left) : left;

		from[i] = take_row(t, &rows, at + t->width);
		weights[i] = tcv_f32_from(weight, -UNIT_BITS);
		left -= weight;
	}
	CALL(t, floats_weigh, &rows, at, out, t->width);
}
