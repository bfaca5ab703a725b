/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Converts YUV straight into the rings of the resampler. Each quad makes a tile
 * of four rows by eight columns, with the four chroma samples of a row in 32-bit
 * lanes. Narrowing the sums to bytes puts the rows side by side, so there is
 * nothing left to transpose. A back end gives, beside dot_tile.h:
 *
 * - PAIR_ORDER, the pair of pixels that each lane has, and CENTRE;
 * - LOADED_TILES, the tiles of luma that it loads at once, and lanes_less();
 * - struct two_rows and two_rows(), which narrows the sums of one colour;
 * - store_tile().
 */

#define RGB TCV_YUV_COMPONENTS
#define TILE_ROWS 4U
#define TILE_COLUMNS 8U

/* Where the samples of each component lie, from the start of their pair. */
struct layout {
	enum tcv_packing packing;
	bool shared;
	u32 tiles;
	u32 offsets[RGB];
};

/* A matrix whose chroma terms take the samples as they are stored. */
struct converter {
	vec black;
	vec_s32 y, rv, gu, gv, bu;
	vec_s32 base[RGB];
};

static __always_inline struct converter converter_of(const struct tcv_matrix *m)
{
	const s32 base =
		(1 << (TCV_MATRIX_BITS - 1)) - (CENTRE << TCV_MATRIX_BITS);
	const vec_s32 zero = {};

	return (struct converter){
		vec_splat(m->black, 1),
		zero + m->y,
		zero + m->rv,
		zero + m->gu,
		zero + m->gv,
		zero + m->bu,
		{ zero + (base - TCV_CHROMA_ZERO * m->rv),
		  zero + (base - TCV_CHROMA_ZERO * (m->gu + m->gv)),
		  zero + (base - TCV_CHROMA_ZERO * m->bu) },
	};
}

/* Widens a sample of each pair of a tile. Pairs are @pitch bytes apart. */
static __always_inline vec_s32 widen(vec bytes, u32 first, u32 pitch, u32 tile)
{
	const quad pairs = { PAIR_ORDER };

	return (vec_s32)lanes_shuffle(bytes, (pairs + 4 * tile) * pitch +
						     (0xffffff00 + first));
}

/* The samples of component @c for all the tiles that start at column @x. */
static __always_inline vec samples(const struct layout *layout,
				   const u8 *const *rows, u32 c, size_t x)
{
	const size_t pitch = c ? tcv_chroma_pitch(layout->packing) :
				 2 * tcv_luma_pitch(layout->packing);

	return lanes_load(rows, TILE_ROWS, x / 2 * pitch,
			  layout->tiles * TILE_COLUMNS / 2 * pitch);
}

/* The bytes of one row in each quad. */
struct row {
	vec of[RGB];
};

static __always_inline struct row row_at(const struct layout *layout,
					 const u8 *const *const *rows, u32 r,
					 size_t x)
{
	struct row row;

	row.of[0] = samples(layout, rows[0] + r, 0, x);
	row.of[1] = layout->packing == TCV_PACKING_PACKED ?
			    row.of[0] :
			    samples(layout, rows[1] + r, 1, x);
	row.of[2] = layout->packing == TCV_PACKING_PLANAR ?
			    samples(layout, rows[2] + r, 2, x) :
			    row.of[1];
	return row;
}

static __always_inline void chroma_terms(const struct converter *by,
					 const struct layout *layout,
					 const struct row *row, u32 tile,
					 vec_s32 *terms)
{
	const u32 pitch = tcv_chroma_pitch(layout->packing);
	const vec_s32 u = widen(row->of[1], layout->offsets[1], pitch, tile);
	const vec_s32 v = widen(row->of[2], layout->offsets[2], pitch, tile);

	terms[0] = by->base[0] + v * by->rv;
	terms[1] = by->base[1] + u * by->gu + v * by->gv;
	terms[2] = by->base[2] + u * by->bu;
}

static __always_inline void convert_rows(const struct converter *by,
					 const struct layout *layout,
					 const struct row *rows, u32 tile,
					 struct two_rows *colours)
{
	const u32 pitch = tcv_luma_pitch(layout->packing);
	vec_s32 luma[2][2], chroma[2][RGB];

#pragma GCC unroll 4
	for (u32 i = 0; i < 4; i++)
		luma[i / 2][i % 2] =
			widen(lanes_less(rows[i / 2].of[0], by->black),
			      layout->offsets[0] + i % 2 * pitch, 2 * pitch,
			      tile) *
			by->y;
	chroma_terms(by, layout, &rows[0], tile, chroma[0]);
	chroma_terms(by, layout, &rows[!layout->shared], tile, chroma[1]);
#pragma GCC unroll 3
	for (u32 c = 0; c < RGB; c++)
		colours[c] =
			two_rows(luma[0], chroma[0][c], luma[1], chroma[1][c]);
}

static __always_inline void load_yuv(const struct tcv_dot_yuv *shared,
				     size_t count, enum tcv_packing packing,
				     bool shares)
{
	const struct tcv_dot_yuv job = *shared;
	const struct converter by = converter_of(job.matrix);
	const u8 *const first[] = { job.rows[0][0], job.rows[1][0],
				    job.rows[2][0] };
	const struct layout layout = {
		packing,
		shares,
		DIV_ROUND_UP(LOADED_TILES, tcv_luma_pitch(packing)),
		{ first[0] - tcv_pair_start(first, 0, packing),
		  first[1] - tcv_pair_start(first, 1, packing),
		  first[2] - tcv_pair_start(first, 2, packing) },
	};

	for (size_t top = 0; top < job.row_count; top += QUADS * TILE_ROWS) {
		const u8 *starts[RGB][QUADS * TILE_ROWS];
		const u8 *const *const all[] = { starts[0], starts[1],
						 starts[2] };

#pragma GCC unroll 3
		for (u32 c = 0; c < RGB; c++)
#pragma GCC unroll 16
			for (u32 r = 0; r < QUADS * TILE_ROWS; r++)
				starts[c][r] = job.rows[c][top + r] -
					       layout.offsets[c];
		for (size_t x = 0; x < count;
		     x += layout.tiles * TILE_COLUMNS) {
			struct row rows[TILE_ROWS];

#pragma GCC unroll 4
			for (u32 r = 0; r < TILE_ROWS; r++)
				rows[r] = row_at(&layout, all, r, job.x + x);
#pragma GCC unroll 2
			for (size_t tile = 0; tile < layout.tiles; tile++) {
				const size_t at =
					(x + tile * TILE_COLUMNS) * VEC_BYTES +
					top * GROUP;
				struct two_rows upper[RGB], lower[RGB];

				convert_rows(&by, &layout, rows, tile, upper);
				convert_rows(&by, &layout, rows + 2, tile,
					     lower);
#pragma GCC unroll 3
				for (u32 c = 0; c < RGB; c++)
					store_tile(job.out[c] + at, upper[c],
						   lower[c]);
			}
		}
	}
}

/* In one function, their spills would add up to too much of the kernel's stack. */
#define LOADER(name, packing, shares)                  \
	static __attribute__((__noinline__)) void      \
	name(const struct tcv_dot_yuv *job, u32 count) \
	{                                              \
		load_yuv(job, count, packing, shares); \
	}

LOADER(load_packed, TCV_PACKING_PACKED, false)
LOADER(load_planes420, TCV_PACKING_PLANAR, true)
LOADER(load_planes422, TCV_PACKING_PLANAR, false)
LOADER(load_pairs420, TCV_PACKING_SEMI_PLANAR, true)
LOADER(load_pairs422, TCV_PACKING_SEMI_PLANAR, false)

void TCV_KERNEL(dot_load_yuv)(const struct tcv_dot_yuv *job, u32 count)
{
	const bool planar = job->packing == TCV_PACKING_PLANAR;

	if (job->packing == TCV_PACKING_PACKED)
		load_packed(job, count);
	else if (planar && job->shared)
		load_planes420(job, count);
	else if (planar)
		load_planes422(job, count);
	else if (job->shared)
		load_pairs420(job, count);
	else
		load_pairs422(job, count);
}
