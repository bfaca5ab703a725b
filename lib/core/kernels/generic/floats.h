/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Weighing floats. This needs -ffp-contract=off, since a fused multiply and add
 * rounds only once. On ARMv7, whose vectors have no subnormals, GCC does the
 * arithmetic lane by lane.
 */
#include "float_tools.h"
#include "kernels/prefetch.h"

#define LANES (VEC_BYTES / 4)
#define QUAD_LANES (QUAD_BYTES / 4)

/* Vectors that go through the taps together. */
#define GROUP 4U

/* A large result waits for its cache lines, unless they are asked for early. */
#define WRITE_AHEAD 1024

typedef float vec_f32 __attribute__((vector_size(VEC_BYTES)));
typedef float quad_f32 __attribute__((vector_size(QUAD_BYTES)));

/* A subnormal is made a normal number, and its false leading bit taken away. */
static __always_inline quad from_halves(quad halves)
{
	const quad least_normal = (quad){} + F16_LEAST_NORMAL;
	quad magnitude = halves & 0x7fff, shifted = magnitude << F16_SHIFT;
	quad subnormal = (quad)(magnitude < (1U << TCV_F16_FRACTION_BITS));
	quad special = (quad)(magnitude >= TCV_F16_INFINITY);
	quad small = (quad)((quad_f32)(shifted + least_normal) -
			    (quad_f32)least_normal);
	quad large = (shifted + REBIAS) | (special & TCV_F32_INFINITY);

	return (halves ^ magnitude) << 16 | (small & subnormal) |
	       (large & ~subnormal);
}

/* Elements that lie at @a, @b, @c and @d. */
static __always_inline quad load_apart(const u8 *a, const u8 *b, const u8 *c,
				       const u8 *d, u32 size)
{
	quad bits = { tcv_load_sized(a, size), tcv_load_sized(b, size),
		      tcv_load_sized(c, size), tcv_load_sized(d, size) };

	return size == 2 ? from_halves(bits) : bits;
}

/* The first @count elements of a pixel, which is 2 or 4; for f16 also 3. */
static __always_inline quad load_channels(const u8 *from, u32 count, u32 size)
{
	typedef u64 pairs __attribute__((vector_size(QUAD_BYTES)));

	if (size == 2)
		return load_apart(from, from + 2, from + 2 * min(count - 1, 2U),
				  from + 2 * (count - 1), 2);
	if (count == 2) {
		pairs first = { tcv_load_sized(from, 8), 0 };

		return (quad)first;
	}
	return quad_load(from);
}

/* A tap with no weight counts as 0. This serves both vectors and quads. */
#define BLEND(type, taps, weights)                                       \
	((type)((taps)[0] & ~((weights)[0] == 0)) * (type)(weights)[0] + \
	 (type)((taps)[1] & ~((weights)[1] == 0)) * (type)(weights)[1])

/* The taps of a vector of pixels of one channel. */
static __always_inline void load_pixels(vec taps[2], const u8 *row,
					const u32 *offsets, bool near, u32 size)
{
	if (size == 2) {
		union {
			vec whole;
			quad parts[VEC_BYTES / QUAD_BYTES];
		} halves[2];

		for (u32 i = 0; i < VEC_BYTES / QUAD_BYTES;
		     i++, offsets += QUAD_LANES) {
			quad both = load_apart(row + offsets[0],
					       row + offsets[1],
					       row + offsets[2],
					       row + offsets[3], 4);

			halves[0].parts[i] = from_halves(both & 0xffff);
			halves[1].parts[i] = from_halves(both >> 16);
		}
		taps[0] = halves[0].whole;
		taps[1] = halves[1].whole;
	} else if (near) {
		vec order = (vec_load(offsets) - offsets[0]) >> 2;

		taps[0] = vec_permute(vec_load(row + offsets[0]), order);
		taps[1] = vec_permute(vec_load(row + offsets[0] + size), order);
	} else {
		vec_load_neighbours(taps, row, offsets);
	}
}

static __always_inline void horizontal_pixels(const struct tcv_float_columns c,
					      const struct tcv_float_lines l,
					      u32 rows, u32 size)
{
	const u32 last = c.offsets[c.count - 1];

	for (size_t next = 0; next < c.count; next += LANES) {
		size_t x = min_t(size_t, next, c.count - LANES);
		const vec weights[] = { vec_load(c.weights[0] + x),
					vec_load(c.weights[1] + x) };
		/* A vector from the first tap holds them all, and ends in the row. */
		u32 end = c.offsets[x] + VEC_BYTES - size;
		bool near = c.offsets[x + LANES - 1] <= end && end <= last;

#pragma GCC unroll 2
		for (u32 i = 0; i < rows; i++) {
			vec taps[2];

			__builtin_prefetch(l.rows[i] + l.ahead + c.offsets[x]);
			load_pixels(taps, l.rows[i], c.offsets + x, near, size);
			vec_store(l.lines[i] + x,
				  (vec)BLEND(vec_f32, taps, weights));
		}
	}
}

/* Two pixels of three f32 are read as two quads that overlap. */
static __always_inline void load_neighbours(quad taps[2], const u8 *tap,
					    u32 next, u32 held, u32 size)
{
	const quad last_three = { 0x07060504, 0x0b0a0908, 0x0f0e0d0c,
				  0x0f0e0d0c };

	if (held == 3 && size == 4) {
		taps[0] = quad_load(tap);
		taps[1] = quad_shuffle(quad_load(tap + 2 * sizeof(u32)),
				       last_three);
	} else {
		taps[0] = load_channels(tap, held, size);
		taps[1] = load_channels(tap + next, held, size);
	}
}

/* Each quad holds @held channels of one pixel. */
static __always_inline void
horizontal_channels(const struct tcv_float_columns c,
		    const struct tcv_float_lines l, u32 rows, u32 channels,
		    u32 held, u32 size)
{
	for (size_t x = 0; x < c.count; x++) {
		const quad weights[] = { (quad){} + c.weights[0][x],
					 (quad){} + c.weights[1][x] };
		const size_t offset = c.offsets[x];

#pragma GCC unroll 2
		for (u32 i = 0; i < rows; i++) {
			__builtin_prefetch(l.rows[i] + l.ahead + offset);
			for (size_t next = 0; next < channels; next += held) {
				size_t at =
					min_t(size_t, next, channels - held);
				quad taps[2];

				load_neighbours(taps,
						l.rows[i] + offset + at * size,
						c.next, held, size);
				quad_store(l.lines[i] + x * channels + at,
					   (quad)BLEND(quad_f32, taps,
						       weights));
			}
		}
	}
}

static __always_inline void horizontal_as(const struct tcv_float_columns *c,
					  const struct tcv_float_lines *l,
					  u32 rows, u32 size)
{
	if (c->channels == 1)
		horizontal_pixels(*c, *l, rows, size);
	else if (c->channels == 2)
		horizontal_channels(*c, *l, rows, 2, 2, size);
	else if (c->channels == 3)
		horizontal_channels(*c, *l, rows, 3, 3, size);
	else
		horizontal_channels(*c, *l, rows, c->channels, QUAD_LANES,
				    size);
}

/* A count that may be over 2 would leave a dead branch, which objtool refuses. */
void TCV_KERNEL(floats_h)(const struct tcv_float_columns *columns,
			  const struct tcv_float_lines *lines)
{
	unsigned long mode = begin_floats();

	if ((columns->channels == 1 && columns->count < LANES) ||
	    !columns->next)
		tcv_scalar_floats_h(columns, lines);
	else if (columns->size == 2)
		horizontal_as(columns, lines, min(lines->count, 2U), 2);
	else if (lines->count == 1)
		horizontal_as(columns, lines, 1, 4);
	else
		horizontal_as(columns, lines, 2, 4);
	end_floats(mode);
}

static __always_inline vec_f32 load_term(const u8 *row, size_t at, u32 type)
{
	const vec_f32 magic = (vec_f32)vec_splat(TWO_TO_THE_23, 4);

	if (type == DRM_TINYCV_TYPE_F32)
		return (vec_f32)vec_load(row + at * sizeof(u32));
	return (vec_f32)(vec_load_wide(row + at, 1, 4) | (vec)magic) - magic;
}

static __always_inline vec is_nan(vec_f32 sum)
{
	return (vec)((vec_s32)((vec)sum & ~TCV_F32_SIGN) >
		     (s32)TCV_F32_INFINITY);
}

/* NaNs are rare, so one test serves all the sums. */
static __always_inline void settle_nans(vec_f32 *sums, u32 group)
{
	vec any = {};

#pragma GCC unroll 4
	for (u32 i = 0; i < group; i++)
		any |= is_nan(sums[i]);
	if (__builtin_expect(!vec_any(any), 1))
		return;
#pragma GCC unroll 4
	for (u32 i = 0; i < group; i++)
		sums[i] = (vec_f32)vec_select(is_nan(sums[i]),
					      vec_splat(TCV_F32_NAN, 4),
					      (vec)sums[i]);
}

static __always_inline void store_sum(u8 *out, size_t at, vec_f32 sum, u32 type)
{
	const vec_f32 magic = (vec_f32)vec_splat(TWO_TO_THE_23, 4);

	if (type == DRM_TINYCV_TYPE_F32)
		vec_store(out + at * sizeof(u32), (vec)sum);
	else if (type == DRM_TINYCV_TYPE_F16)
		vec_store_narrow(out + at * sizeof(u16), to_halves((vec)sum), 2,
				 4);
	else
		vec_store_narrow(out + at, (vec)(sum + magic), 1, 4);
}

static __always_inline void weigh_as(const struct tcv_float_rows r, size_t skip,
				     u8 *out, u32 count, u32 group)
{
	const size_t size = tcv_type_size(r.type);

	for (size_t next = 0; next < count; next += group * LANES) {
		size_t at = min_t(size_t, next, count - group * LANES);
		vec_f32 weight = (vec_f32)vec_splat(r.weights[0], 4);
		vec_f32 sums[GROUP];

		if (r.coming) {
			tcv_prefetch(r.coming + (skip + at) * size);
			if (group * LANES * size > TCV_CACHE_LINE)
				tcv_prefetch(r.coming + (skip + at) * size +
					     TCV_CACHE_LINE);
		}
#pragma GCC unroll 4
		for (size_t i = 0; i < group; i++)
			sums[i] = weight * load_term(r.rows[0],
						     skip + at + i * LANES,
						     r.type);
		for (u32 n = 1; n < r.count; n++) {
			weight = (vec_f32)vec_splat(r.weights[n], 4);
#pragma GCC unroll 4
			for (size_t i = 0; i < group; i++)
				sums[i] += weight *
					   load_term(r.rows[n],
						     skip + at + i * LANES,
						     r.type);
		}
		if (r.type == r.out_type) {
			__builtin_prefetch(out + at * sizeof(u32) + WRITE_AHEAD,
					   1);
			__builtin_prefetch(out + at * sizeof(u32) +
						   WRITE_AHEAD + 64,
					   1);
			settle_nans(sums, group);
		}
#pragma GCC unroll 4
		for (size_t i = 0; i < group; i++)
			store_sum(out, at + i * LANES, sums[i], r.out_type);
	}
}

/* @rows with types that are constants. */
static __always_inline struct tcv_float_rows
typed(const struct tcv_float_rows *rows, u32 type, u32 out_type)
{
	return (struct tcv_float_rows){
		rows->rows, rows->weights, rows->count,
		type,	    out_type,	   rows->coming
	};
}

/* With copies, the two rows of bilinear sampling stay in registers. */
static __always_inline void weigh_two(const struct tcv_float_rows *rows,
				      size_t at, u8 *out, u32 count, u32 group)
{
	const u8 *const from[] = { rows->rows[0], rows->rows[1] };
	const u32 weights[] = { rows->weights[0], rows->weights[1] };
	const struct tcv_float_rows two = {
		from, weights, 2, DRM_TINYCV_TYPE_F32, DRM_TINYCV_TYPE_F32, NULL
	};

	weigh_as(two, at, out, count, group);
}

static __always_inline void weigh_grouped(const struct tcv_float_rows *rows,
					  size_t at, u8 *out, u32 count,
					  u32 group)
{
	const u32 f32 = DRM_TINYCV_TYPE_F32, bytes = DRM_TINYCV_TYPE_U8;

	if (rows->type == bytes)
		weigh_as(typed(rows, bytes, f32), at, out, count, group);
	else if (rows->out_type == bytes)
		weigh_as(typed(rows, f32, bytes), at, out, count, group);
	else if (rows->out_type != f32)
		weigh_as(typed(rows, f32, DRM_TINYCV_TYPE_F16), at, out, count,
			 group);
	else if (rows->count == 2)
		weigh_two(rows, at, out, count, group);
	else
		weigh_as(typed(rows, f32, f32), at, out, count, group);
}

void TCV_KERNEL(floats_weigh)(const struct tcv_float_rows *rows, size_t at,
			      u8 *out, u32 count)
{
	unsigned long mode = begin_floats();

	if (count < LANES)
		tcv_scalar_floats_weigh(rows, at, out, count);
	else if (count < GROUP * LANES)
		weigh_grouped(rows, at, out, count, 1);
	else
		weigh_grouped(rows, at, out, count, GROUP);
	end_floats(mode);
}
