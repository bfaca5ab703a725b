/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The loops of the kernels that convert YUV where it lies. A back end gives the
 * steps, each of STEP_PAIRS pairs: struct layout and layout_of(), chroma_at()
 * and its struct chroma, row_at(), store_row() and store_means().
 */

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

static __always_inline void to_rgb_with(const struct tcv_subsampled *rows,
					u8 *const *rgb, size_t pairs,
					enum tcv_packing packing, bool both)
{
	const struct converter by = converter_of(rows->matrix);
	const struct layout layout = layout_of(rows->top, packing);
	const struct starts top = starts_of(rows->top, packing);
	const u8 *bottom = rows->bottom[0];
	u8 *out[2 * TCV_YUV_COMPONENTS];

	__builtin_memcpy(out, rgb, sizeof(out) / (both ? 1 : 2));
	for (size_t next = 0; next < pairs; next += STEP_PAIRS) {
		size_t at = min(next, pairs - STEP_PAIRS);
		struct chroma chroma =
			chroma_at(&by, &layout, top.u, top.v, at);
		struct colours upper = row_at(&by, &layout, &chroma, top.y, at);
		struct colours lower = upper;

		if (both)
			lower = row_at(&by, &layout, &chroma, bottom, at);
		store_row(out, 2 * at, &upper);
		if (both)
			store_row(out + TCV_YUV_COMPONENTS, 2 * at, &lower);
	}
}

/* Fewer pairs than this are quicker converted one by one than copied. */
#define FEWEST_PAIRS 4U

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
		tcv_scalar_subsampled_to_rgb(rows, rgb, pairs);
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
	const struct converter by = converter_of(rows->matrix);
	const struct layout layout = layout_of(rows->top, packing);
	const struct starts top = starts_of(rows->top, packing);
	const struct starts bottom = starts_of(rows->bottom, packing);
	u8 *const out[] = { rgb[0], rgb[1], rgb[2] };

	for (size_t next = 0; next < pairs; next += STEP_PAIRS) {
		size_t at = min(next, pairs - STEP_PAIRS);
		struct chroma chroma =
			chroma_at(&by, &layout, top.u, top.v, at);
		struct colours upper = row_at(&by, &layout, &chroma, top.y, at);
		struct colours lower;

		if (!shared)
			chroma =
				chroma_at(&by, &layout, bottom.u, bottom.v, at);
		lower = row_at(&by, &layout, &chroma, bottom.y, at);
		store_means(out, at, &upper, &lower);
	}
}

void TCV_KERNEL(subsampled_halve)(const struct tcv_subsampled *rows,
				  u8 *const *rgb, u32 pairs)
{
	bool planar = rows->packing == TCV_PACKING_PLANAR;
	bool shared = rows->top[1] == rows->bottom[1];

	if (pairs < FEWEST_PAIRS)
		tcv_scalar_subsampled_halve(rows, rgb, pairs);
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
