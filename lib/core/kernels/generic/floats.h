/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Weighing floats. This needs -ffp-contract=off, since a fused multiply and add
 * rounds only once. On ARMv7, whose vectors have no subnormals, the compiler
 * does the arithmetic lane by lane.
 */
#include "kernels/kernels.h"

#define LANES (VEC_BYTES / 4)
#define QUAD_LANES (QUAD_BYTES / 4)

/* Vectors that go through the taps together. */
#define GROUP 4U

/* What turns the exponent of an f16 into that of an f32. */
#define REBIAS (112U << TCV_F32_FRACTION_BITS)
#define F16_SHIFT (TCV_F32_FRACTION_BITS - TCV_F16_FRACTION_BITS)
#define F16_LEAST_NORMAL (REBIAS + (1U << TCV_F32_FRACTION_BITS))

/* The last place of the first is 1; that of the second, the least f16. */
#define TWO_TO_THE_23 0x4b000000U
#define ONE_HALF 0x3f000000U

typedef float vec_f32 __attribute__((vector_size(VEC_BYTES)));
typedef float quad_f32 __attribute__((vector_size(QUAD_BYTES)));

static __always_inline unsigned long begin_floats(void)
{
	unsigned long mode = get_float_mode();

	if ((mode & FLOAT_MODE_BITS) != FLOAT_MODE_DEFAULT)
		set_float_mode((mode & ~FLOAT_MODE_BITS) | FLOAT_MODE_DEFAULT);
	return mode;
}

static __always_inline void end_floats(unsigned long mode)
{
	if ((mode & FLOAT_MODE_BITS) != FLOAT_MODE_DEFAULT)
		set_float_mode(mode);
}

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

/* The first @count elements of a pixel, which is 2, 3 or 4. */
static __always_inline quad load_channels(const u8 *from, u32 count, u32 size)
{
	typedef u64 pairs __attribute__((vector_size(QUAD_BYTES)));

	if (size == 2)
		return load_apart(from, from + 2, from + 2 * min(count - 1, 2U),
				  from + 2 * (count - 1), 2);
	if (count == 2)
		return (quad)(pairs){ tcv_load_sized(from, 8), 0 };
	return count == 3 ? quad_load12(from) : quad_load(from);
}

static __always_inline quad blend(quad first, quad second, quad first_weight,
				  quad second_weight)
{
	first &= ~(quad)(first_weight == 0);
	second &= ~(quad)(second_weight == 0);
	return (quad)((quad_f32)first * (quad_f32)first_weight +
		      (quad_f32)second * (quad_f32)second_weight);
}

/* The taps of four pixels of one channel. */
static __always_inline void load_pixels(quad taps[2], const u8 *row,
					const u32 *offsets, u32 size)
{
	quad near[2], far[2], halves[2];

	if (size == 2) {
		quad both = load_apart(row + offsets[0], row + offsets[1],
				       row + offsets[2], row + offsets[3], 4);

		taps[0] = from_halves(both & 0xffff);
		taps[1] = from_halves(both >> 16);
		return;
	}
	quad_zip(near, load_channels(row + offsets[0], 2, 4),
		 load_channels(row + offsets[2], 2, 4), 4);
	quad_zip(far, load_channels(row + offsets[1], 2, 4),
		 load_channels(row + offsets[3], 2, 4), 4);
	quad_zip(halves, near[0], far[0], 4);
	taps[0] = halves[0];
	taps[1] = halves[1];
}

static __always_inline void across_pixels(const struct tcv_float_columns c,
					  const u8 *row, u32 *line, u32 size)
{
	for (size_t next = 0; next < c.count; next += QUAD_LANES) {
		size_t x = min_t(size_t, next, c.count - QUAD_LANES);
		quad taps[2];

		load_pixels(taps, row, c.offsets + x, size);
		quad_store(line + x,
			   blend(taps[0], taps[1], quad_load(c.weights[0] + x),
				 quad_load(c.weights[1] + x)));
	}
}

/* Each quad holds @held channels of one pixel. */
static __always_inline void across_channels(const struct tcv_float_columns c,
					    const u8 *row, u32 *line,
					    u32 channels, u32 held, u32 size)
{
	for (size_t x = 0; x < c.count; x++, line += channels) {
		quad first = (quad){} + c.weights[0][x];
		quad second = (quad){} + c.weights[1][x];

		for (size_t next = 0; next < channels; next += held) {
			size_t at = min_t(size_t, next, channels - held);
			const u8 *tap = row + c.offsets[x] + at * size;

			quad_store(line + at,
				   blend(load_channels(tap, held, size),
					 load_channels(tap + c.next, held,
						       size),
					 first, second));
		}
	}
}

static __always_inline void across_sized(const struct tcv_float_columns *c,
					 const u8 *row, u32 *line, u32 size)
{
	if (c->channels == 1)
		across_pixels(*c, row, line, size);
	else if (c->channels == 2)
		across_channels(*c, row, line, 2, 2, size);
	else if (c->channels == 3)
		across_channels(*c, row, line, 3, 3, size);
	else
		across_channels(*c, row, line, c->channels, QUAD_LANES, size);
}

void TCV_KERNEL(floats_across)(const struct tcv_float_columns *columns,
			       const u8 *row, u32 *line)
{
	unsigned long mode = begin_floats();

	if (columns->channels == 1 &&
	    (columns->count < QUAD_LANES || !columns->next))
		tcv_scalar_floats_across(columns, row, line);
	else if (columns->size == 2)
		across_sized(columns, row, line, 2);
	else
		across_sized(columns, row, line, 4);
	end_floats(mode);
}

static __always_inline vec_f32 load_term(const u8 *row, size_t at, u32 type)
{
	const vec_f32 magic = (vec_f32)vec_splat(TWO_TO_THE_23, 4);

	if (type == DRM_TINYCV_TYPE_F32)
		return (vec_f32)vec_load(row + at * sizeof(u32));
	return (vec_f32)(vec_load_wide(row + at, 1, 4) | (vec)magic) - magic;
}

static __always_inline vec to_halves(vec bits)
{
	const vec half = vec_splat(ONE_HALF, 4);
	vec_s32 magnitude = (vec_s32)(bits & ~TCV_F32_SIGN);
	vec small = (vec)((vec_f32)magnitude + (vec_f32)half) - half;
	vec large = (vec)magnitude - REBIAS;

	large = (large + (u32)(BIT(F16_SHIFT - 1) - 1) +
		 (large >> F16_SHIFT & 1)) >>
		F16_SHIFT;
	large = vec_select((vec)((vec_s32)large > (s32)TCV_F16_INFINITY),
			   vec_splat(TCV_F16_INFINITY, 4), large);
	large = vec_select((vec)(magnitude < (s32)F16_LEAST_NORMAL), small,
			   large);
	return vec_select((vec)(magnitude > (s32)TCV_F32_INFINITY),
			  vec_splat(TCV_F16_NAN, 4),
			  large | (bits & TCV_F32_SIGN) >> 16);
}

static __always_inline void store_sum(u8 *out, size_t at, vec_f32 sum, u32 type)
{
	const vec_f32 magic = (vec_f32)vec_splat(TWO_TO_THE_23, 4);
	vec nan = (vec)((vec_s32)((vec)sum & ~TCV_F32_SIGN) >
			(s32)TCV_F32_INFINITY);

	if (type == DRM_TINYCV_TYPE_F32)
		vec_store(out + at * sizeof(u32),
			  vec_select(nan, vec_splat(TCV_F32_NAN, 4), (vec)sum));
	else if (type == DRM_TINYCV_TYPE_F16)
		vec_store_narrow(out + at * sizeof(u16), to_halves((vec)sum), 2,
				 4);
	else
		vec_store_narrow(out + at, (vec)(sum + magic), 1, 4);
}

static __always_inline void weigh_as(const struct tcv_float_rows r, size_t skip,
				     u8 *out, u32 count, u32 type, u32 out_type,
				     u32 group)
{
	for (size_t next = 0; next < count; next += group * LANES) {
		size_t at = min_t(size_t, next, count - group * LANES);
		vec_f32 weight = (vec_f32)vec_splat(r.weights[0], 4);
		vec_f32 sums[GROUP];

#pragma GCC unroll 4
		for (size_t i = 0; i < group; i++)
			sums[i] = weight * load_term(r.rows[0],
						     skip + at + i * LANES,
						     type);
		for (u32 n = 1; n < r.count; n++) {
			weight = (vec_f32)vec_splat(r.weights[n], 4);
#pragma GCC unroll 4
			for (size_t i = 0; i < group; i++)
				sums[i] += weight *
					   load_term(r.rows[n],
						     skip + at + i * LANES,
						     type);
		}
#pragma GCC unroll 4
		for (size_t i = 0; i < group; i++)
			store_sum(out, at + i * LANES, sums[i], out_type);
	}
}

static __always_inline void weigh_grouped(const struct tcv_float_rows *rows,
					  size_t at, u8 *out, u32 count,
					  u32 group)
{
	const u32 f32 = DRM_TINYCV_TYPE_F32, bytes = DRM_TINYCV_TYPE_U8;

	if (rows->type == bytes)
		weigh_as(*rows, at, out, count, bytes, f32, group);
	else if (rows->out_type == bytes)
		weigh_as(*rows, at, out, count, f32, bytes, group);
	else if (rows->out_type == f32)
		weigh_as(*rows, at, out, count, f32, f32, group);
	else
		weigh_as(*rows, at, out, count, f32, DRM_TINYCV_TYPE_F16,
			 group);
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
