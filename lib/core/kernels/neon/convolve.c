// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The narrow area and antialias kernels for NEON, on arm64 and ARMv7. */
#include "sums.h"
#include "vec.h"

/* Bytes, 16-bit terms and sums in a vector. */
#define BYTES 16U
#define TERMS 8U
#define SUMS 4U

/* Elements that a sweep takes at a time. */
#define SWEEP (2 * BYTES)

/* So many rows keep their addresses and weights in registers. */
#define FEW_ROWS 6U

#define BLOCK TCV_CONVOLVE_BLOCK
#define HALVES_BLOCKS true

static __always_inline void add_bytes(uint32x4_t sum[4], uint8x16_t bytes,
				      uint16x8_t weight)
{
	uint16x8_t low = vmovl_u8(vget_low_u8(bytes));
	uint16x8_t high = vmovl_u8(vget_high_u8(bytes));

	sum[0] = vmlal_u16(sum[0], vget_low_u16(low), vget_low_u16(weight));
	sum[1] = vmlal_u16(sum[1], vget_high_u16(low), vget_high_u16(weight));
	sum[2] = vmlal_u16(sum[2], vget_low_u16(high), vget_low_u16(weight));
	sum[3] = vmlal_u16(sum[3], vget_high_u16(high), vget_high_u16(weight));
}

/* A negative shift is to the right, and this one rounds half up. */
static __always_inline uint16x4_t drop_bits(uint32x4_t sum, int32x4_t shift)
{
	return vmovn_u32(vrshlq_u32(sum, shift));
}

/*
 * The last step overlaps the one before it, but has carried sums of its own.
 * With @carried false the rows are all that there is to sum.
 */
static __always_inline void sweep(const struct tcv_convolve_rows *rows,
				  u32 *carry, u16 *line, u32 count, bool flip,
				  bool carried)
{
	const int32x4_t shift = vdupq_n_s32(-(s32)rows->drop);
	const uint8x16_t sign = vdupq_n_u8(flip ? 0x80 : 0);
	bool resume = carried && rows->resume;
	bool finish = !carried || rows->finish;
	const ptrdiff_t ahead = rows->ahead;
	u32 taps = rows->count;

	for (u32 i = 0; i < count; i += SWEEP, carry += SWEEP) {
		size_t at = min(i, count - SWEEP);
		uint32x4_t sum[SWEEP / SUMS];
		size_t tap = 0;

#pragma GCC unroll 8
		for (u32 j = 0; j < ARRAY_SIZE(sum); j++)
			sum[j] = resume ? vld1q_u32(carry + j * SUMS) :
					  vdupq_n_u32(0);
		do {
			uint16x8_t weight = vdupq_n_u16(rows->weight[tap]);
			const u8 *from = rows->row[tap] + at;
			uint8x16_t low = tcv_load_alone(from);
			uint8x16_t high = tcv_load_alone(from + BYTES);

			tcv_prefetch(from + ahead);
			add_bytes(sum, low ^ sign, weight);
			add_bytes(sum + 4, high ^ sign, weight);
		} while (++tap < taps);

#pragma GCC unroll 4
		for (u32 j = 0; j < ARRAY_SIZE(sum); j += 2) {
			if (finish) {
				vst1q_u16(line + at + j * SUMS,
					  vcombine_u16(drop_bits(sum[j], shift),
						       drop_bits(sum[j + 1],
								 shift)));
			} else {
				vst1q_u32(carry + j * SUMS, sum[j]);
				vst1q_u32(carry + j * SUMS + SUMS, sum[j + 1]);
			}
		}
	}
}

/* With @several, there are at least two rows. */
static __always_inline void sweep_plain_by(const struct tcv_convolve_rows *rows,
					   u16 *line, size_t count, u32 vectors,
					   bool several)
{
	const u8 *first = rows->row[0], *second = rows->row[several];
	const u8 *const *end = rows->row + rows->count;
	const size_t step = (size_t)vectors * BYTES;
	const ptrdiff_t ahead = rows->ahead;

	for (size_t next = 0; next < count; next += step) {
		const u8 *const *row = rows->row + (several ? 2 : 0);
		size_t at = min(next, count - step);
		uint16x8_t sums[2 * LONG_SWEEP];

		if (several) {
			add_two_rows(sums, first + at, second + at, vectors,
				     ahead);
		} else {
			IN_TURN(i, 2 * vectors)
				sums[i] = vdupq_n_u16(0);
		}
#pragma GCC unroll 1
		for (; row < end; row++)
			add_row(sums, *row + at, vectors, ahead);
		IN_TURN(i, 2 * vectors)
			vst1q_u16(line + at + (size_t)i * TERMS, sums[i]);
	}
}

/* A constant number of @taps, from two up, keep their rows in registers. */
static __always_inline void
sweep_plain_few(const struct tcv_convolve_rows *rows, u32 taps, u16 *line,
		size_t count)
{
	const size_t step = (size_t)LONG_SWEEP * BYTES;
	const ptrdiff_t ahead = rows->ahead;
	const u8 *from[FEW_ROWS];

	IN_TURN(r, taps)
		from[r] = rows->row[r];
	for (size_t next = 0; next < count; next += step) {
		size_t at = min(next, count - step);
		uint16x8_t sums[2 * LONG_SWEEP];

		add_two_rows(sums, from[0] + at, from[1] + at, LONG_SWEEP,
			     ahead);
		IN_TURN(r, taps - 2)
			add_row(sums, from[r + 2] + at, LONG_SWEEP, ahead);
		IN_TURN(i, 2 * LONG_SWEEP)
			vst1q_u16(line + at + (size_t)i * TERMS, sums[i]);
	}
}

static void sweep_plain(const struct tcv_convolve_rows *rows, u16 *line,
			u32 count)
{
	if (count < LONG_SWEEP * BYTES || rows->count == 1)
		sweep_plain_by(rows, line, count, SWEEP / BYTES, false);
	else if (rows->count == 3)
		sweep_plain_few(rows, 3, line, count);
	else if (rows->count == 4)
		sweep_plain_few(rows, 4, line, count);
	else
		sweep_plain_by(rows, line, count, LONG_SWEEP, true);
}

/*
 * Weights of 14 bits, as multiples of 64 and what is left over or lacking. Then
 * products are of bytes, with twice the lanes and no widening.
 */
#define SPLIT_BITS 6

struct split_row {
	const u8 *row;
	uint8x16_t coarse;
	uint8x16_t fine;
};

/**
 * struct split - The rows of a sweep, with their weights split
 * @rows: Those whose fine part is added, and then those where it is taken away.
 * @added: How many there are of the first kind.
 * @bias: What keeps the sum of the fine parts from being negative, over 64.
 */
struct split {
	struct split_row rows[TCV_CONVOLVE_ROWS];
	u32 added;
	u32 bias;
};

/* Returns whether the sum of the fine parts fits 16 bits. */
static bool split_weights(struct split *split,
			  const struct tcv_convolve_rows *rows)
{
	u32 last = rows->count, over = 0, under = 0;

	split->added = 0;
	for (u32 i = 0; i < rows->count; i++) {
		u32 weight = rows->weight[i];
		u32 coarse =
			min((weight + (1U << (SPLIT_BITS - 1))) >> SPLIT_BITS,
			    255U);
		u32 whole = coarse << SPLIT_BITS;

		if (weight >= whole) {
			split->rows[split->added++] = (struct split_row){
				rows->row[i], vdupq_n_u8(coarse),
				vdupq_n_u8(weight - whole)
			};
			over += weight - whole;
		} else {
			split->rows[--last] = (struct split_row){
				rows->row[i], vdupq_n_u8(coarse),
				vdupq_n_u8(whole - weight)
			};
			under += whole - weight;
		}
	}
	split->bias = 4 * under;
	return over + under < 256;
}

static __always_inline void add_split(uint16x8_t *coarse, uint16x8_t *fine,
				      const struct split_row *row, size_t at,
				      ptrdiff_t ahead, bool added)
{
	const u8 *from = row->row + at;
	const uint8x16_t by_coarse = tcv_load_alone(&row->coarse);
	const uint8x16_t by_fine = tcv_load_alone(&row->fine);
	uint8x16_t bytes[LONG_SWEEP];

	tcv_keep_base(from);
	load_row(bytes, from, LONG_SWEEP);
	tcv_prefetch(from + ahead);
	IN_TURN(i, LONG_SWEEP) {
		uint8x8_t low = vget_low_u8(bytes[i]);
		size_t n = 2UL * i;

		coarse[n] = vmlal_u8(coarse[n], low, vget_low_u8(by_coarse));
		coarse[n + 1] =
			tcv_mlal_high8(coarse[n + 1], bytes[i], by_coarse);
		fine[n] = added ? vmlal_u8(fine[n], low, vget_low_u8(by_fine)) :
				  vmlsl_u8(fine[n], low, vget_low_u8(by_fine));
		fine[n + 1] =
			added ? tcv_mlal_high8(fine[n + 1], bytes[i], by_fine) :
				tcv_mlsl_high8(fine[n + 1], bytes[i], by_fine);
	}
}

/* Sums all the u8 rows of a line, if their weights allow it. */
static bool sweep_split(const struct tcv_convolve_rows *rows, u16 *line,
			size_t count)
{
	const size_t step = (size_t)LONG_SWEEP * BYTES;
	const ptrdiff_t ahead = rows->ahead;
	const struct split_row *middle, *end;
	uint16x8_t first_coarse, first_fine;
	struct split split;

	if (!split_weights(&split, rows))
		return false;

	middle = split.rows + split.added;
	end = split.rows + rows->count;
	/* The one rounds the last bit that is dropped. */
	first_coarse = vdupq_n_u16(1 - split.bias);
	first_fine = vdupq_n_u16(split.bias << SPLIT_BITS);
	for (size_t next = 0; next < count; next += step) {
		uint16x8_t coarse[2 * LONG_SWEEP], fine[2 * LONG_SWEEP];
		size_t at = min(next, count - step);
		const struct split_row *row;

		IN_TURN(i, 2 * LONG_SWEEP) {
			coarse[i] = first_coarse;
			fine[i] = first_fine;
		}
		for (row = split.rows; row < middle; row++)
			add_split(coarse, fine, row, at, ahead, true);
		for (; row < end; row++)
			add_split(coarse, fine, row, at, ahead, false);

		IN_TURN(i, 2 * LONG_SWEEP)
			coarse[i] = vsraq_n_u16(coarse[i], fine[i], SPLIT_BITS);
		IN_TURN(i, 2 * LONG_SWEEP)
			coarse[i] = vshrq_n_u16(coarse[i], 1);
		IN_TURN(i, 2 * LONG_SWEEP)
			vst1q_u16(line + at + (size_t)i * TERMS, coarse[i]);
	}
	return true;
}

struct few_rows {
	const u8 *row[FEW_ROWS];
	uint8x16_t coarse[FEW_ROWS];
	uint8x16_t fine[FEW_ROWS];
};

/* Adds the products of a step's bytes to @sums, or if @fresh starts with them. */
static __always_inline void weigh_bytes(uint16x8_t *sums,
					const uint8x16_t *bytes, uint8x16_t by,
					bool fresh)
{
	IN_TURN(i, SWEEP / BYTES) {
		uint8x8_t low = vget_low_u8(bytes[i]);
		uint16x8_t *two = sums + 2UL * i;

		two[0] = fresh ? vmull_u8(low, vget_low_u8(by)) :
				 vmlal_u8(two[0], low, vget_low_u8(by));
		two[1] = fresh ? tcv_mull_high8(bytes[i], by) :
				 tcv_mlal_high8(two[1], bytes[i], by);
	}
}

/* Each row is loaded while the one before it is weighed. */
static __always_inline void step_few(struct few_rows *few, u32 taps, size_t at,
				     u16 *line)
{
	uint16x8_t coarse[SWEEP / TERMS], fine[SWEEP / TERMS];
	uint8x16_t bytes[FEW_ROWS][SWEEP / BYTES];

	load_row(bytes[0], few->row[0] + at, SWEEP / BYTES);
	IN_TURN(r, taps) {
		if (r + 1 < taps)
			load_row(bytes[r + 1], few->row[r + 1] + at,
				 SWEEP / BYTES);
		tcv_keep_whole(few->fine[r]);
		tcv_keep_whole(few->coarse[r]);
		weigh_bytes(fine, bytes[r], few->fine[r], !r);
		weigh_bytes(coarse, bytes[r], few->coarse[r], !r);
	}
	IN_TURN(i, SWEEP / TERMS)
		fine[i] = vshrq_n_u16(fine[i], SPLIT_BITS);
	IN_TURN(i, SWEEP / TERMS)
		coarse[i] = vrhaddq_u16(coarse[i], fine[i]);
	IN_TURN(i, SWEEP / TERMS)
		vst1q_u16(line + at + (size_t)i * TERMS, coarse[i]);
}

/*
 * A sweep of a constant number of @taps. Fine parts that are all added fit 16
 * bits for up to five rows, and mostly for six.
 */
static __always_inline bool sweep_few(const struct tcv_convolve_rows *rows,
				      u32 taps, u16 *line, size_t count)
{
	const ptrdiff_t ahead = rows->ahead;
	struct few_rows few;
	u32 over = 0;

	IN_TURN(r, taps) {
		u32 coarse = min(rows->weight[r] >> SPLIT_BITS, 255U);
		u32 fine = rows->weight[r] - (coarse << SPLIT_BITS);

		few.row[r] = rows->row[r];
		few.coarse[r] = vdupq_n_u8(coarse);
		few.fine[r] = vdupq_n_u8(fine);
		over += fine;
	}
	if (over > 256)
		return false;

	for (size_t next = 0; next < count; next += 2UL * SWEEP) {
		size_t at = min_t(size_t, next, count - 2UL * SWEEP);

		IN_TURN(r, taps)
			tcv_prefetch(few.row[r] + (ahead + (ptrdiff_t)at));
		step_few(&few, taps, at, line);
		step_few(&few, taps, at + SWEEP, line);
	}
	return true;
}

static bool sweep_bytes(const struct tcv_convolve_rows *rows, u16 *line,
			size_t count)
{
	switch (rows->count) {
	case 2:
		return sweep_few(rows, 2, line, count);
	case 3:
		return sweep_few(rows, 3, line, count);
	case 4:
		return sweep_few(rows, 4, line, count);
	case 5:
		return sweep_few(rows, 5, line, count);
	default:
		return (rows->count == FEW_ROWS &&
			sweep_few(rows, FEW_ROWS, line, count)) ||
		       sweep_split(rows, line, count);
	}
}

static __always_inline void sweep_whole(const struct tcv_convolve_rows *rows,
					void *carry, u16 *line, u32 count)
{
	if (!TCV_NEON_MANY_REGISTERS || rows->drop != SPLIT_BITS + 1 ||
	    count < LONG_SWEEP * BYTES || !sweep_bytes(rows, line, count))
		sweep(rows, carry, line, count, false, false);
}

/* The sums of neighbours: those of @a, then those of @b. */
static __always_inline uint32x4_t add_pairs(uint32x4_t a, uint32x4_t b)
{
	uint32x4x2_t parts = vuzpq_u32(a, b);

	return vaddq_u32(parts.val[0], parts.val[1]);
}

/* Four taps of four channels of a pixel, of which some may not be its own. */
static __always_inline uint32x4_t add_taps(uint32x4_t sum, const u16 *from,
					   size_t channels, uint16x4_t weights)
{
	sum = vmlal_lane_u16(sum, vld1_u16(from), weights, 0);
	sum = vmlal_lane_u16(sum, vld1_u16(from + channels), weights, 1);
	sum = vmlal_lane_u16(sum, vld1_u16(from + 2 * channels), weights, 2);
	return vmlal_lane_u16(sum, vld1_u16(from + 3 * channels), weights, 3);
}

static __always_inline uint16x8_t load_terms(const u16 *from)
{
	return vreinterpretq_u16_u8(tcv_load_alone(from));
}

/* The first @taps of a block, 2 or 4. Four channels fill half a vector. */
static __always_inline void add_block_of_four(uint32x4_t *sum,
					      const u16 *const *from,
					      const uint16x4_t *by, u32 taps)
{
	uint16x8_t near[BLOCK], far[BLOCK];

	IN_TURN(i, BLOCK)
		near[i] = load_terms(from[i]);
	if (taps > 2) {
		IN_TURN(i, BLOCK)
			far[i] = load_terms(from[i] + TERMS);
	}
	IN_TURN(i, BLOCK)
		sum[i] =
			vmlal_lane_u16(sum[i], vget_low_u16(near[i]), by[i], 0);
	IN_TURN(i, BLOCK)
		sum[i] = tcv_mlal_high_lane(sum[i], near[i], by[i], 1);
	if (taps == 2)
		return;
	IN_TURN(i, BLOCK)
		sum[i] = vmlal_lane_u16(sum[i], vget_low_u16(far[i]), by[i], 2);
	IN_TURN(i, BLOCK)
		sum[i] = tcv_mlal_high_lane(sum[i], far[i], by[i], 3);
}

/* Adds the first @taps of a block, 2 or 4, to each of a block of pixels. */
static __always_inline void add_block(uint32x4_t *sum, const u16 *const *from,
				      const u16 *weights, size_t channels,
				      u32 taps)
{
	uint16x4_t by[BLOCK], terms[BLOCK * BLOCK];

	IN_TURN(i, BLOCK)
		by[i] = vld1_u16(weights + (size_t)i * BLOCK);
	if (channels == SUMS) {
		add_block_of_four(sum, from, by, taps);
		return;
	}
	if (channels == 1) {
		IN_TURN(i, BLOCK)
			terms[i] = vld1_u16(from[i]);
		IN_TURN(i, BLOCK)
			sum[i] = vmlal_u16(sum[i], terms[i], by[i]);
		return;
	}

	IN_TURN(i, BLOCK * taps)
		terms[i] = vld1_u16(from[i % BLOCK] + i / BLOCK * channels);
	IN_TURN(i, BLOCK)
		sum[i] = vmlal_lane_u16(sum[i], terms[i], by[i], 0);
	IN_TURN(i, BLOCK)
		sum[i] = vmlal_lane_u16(sum[i], terms[BLOCK + i], by[i], 1);
	if (taps == 2)
		return;
	IN_TURN(i, BLOCK)
		sum[i] = vmlal_lane_u16(sum[i], terms[2 * BLOCK + i], by[i], 2);
	IN_TURN(i, BLOCK)
		sum[i] = vmlal_lane_u16(sum[i], terms[3 * BLOCK + i], by[i], 3);
}

/*
 * A block of pixels, with a vector for each. It has a sum for each channel, or
 * with one channel for each tap of a block.
 */
static __always_inline void horizontal_block(const u32 *offset,
					     const u16 *weights, u32 blocks,
					     bool half, const u16 *line,
					     u32 *sums, u32 channels)
{
	uint32x4_t sum[BLOCK] = {};
	const u16 *from[BLOCK];

	IN_TURN(i, BLOCK)
		from[i] = line + offset[i];
	blocks -= half;
	do {
		add_block(sum, from, weights, channels, BLOCK);
		weights += (size_t)BLOCK * BLOCK;
		IN_TURN(i, BLOCK)
			from[i] += BLOCK * channels;
	} while (--blocks);
	if (half)
		add_block(sum, from, weights, channels, BLOCK / 2);

	if (channels == 1) {
		vst1q_u32(sums, add_pairs(add_pairs(sum[0], sum[1]),
					  add_pairs(sum[2], sum[3])));
		return;
	}
#pragma GCC unroll 4
	for (u32 i = 0; i < BLOCK; i++)
		vst1q_u32(sums + i * channels, sum[i]);
}

/* Many channels, eight at a time. */
static void horizontal_deep(const struct tcv_convolve_columns *columns,
			    const struct tcv_convolve_span *span, u32 x,
			    const u16 *line, u32 *sums)
{
	const u16 *table = columns->weights;
	size_t channels = columns->channels;

	table += tcv_convolve_weight_index(columns->blocks, x, 0);
	for (u32 c = 0; c < channels; c += TERMS, sums += TERMS) {
		uint32x4_t low = vdupq_n_u32(0), high = low;

		if (span->tap) {
			low = vld1q_u32(sums);
			high = vld1q_u32(sums + SUMS);
		}
		for (u32 tap = span->tap; tap < span->tap_end; tap += BLOCK) {
			uint16x4_t weights = vld1_u16(table + tap * BLOCK);
			const u16 *from = line + tap * channels + c;

			low = add_taps(low, from, channels, weights);
			high = add_taps(high, from + SUMS, channels, weights);
		}
		vst1q_u32(sums, low);
		vst1q_u32(sums + SUMS, high);
	}
}

void tcv_neon_convolve_blend(const struct tcv_convolve_blend *rows, void *sums,
			     u32 count)
{
	const int32x4_t shift = vdupq_n_s32(-(s32)rows->drop);
	const uint16x4_t above_weight = vdup_n_u16(rows->weight[0]);
	const uint16x4_t below_weight = vdup_n_u16(rows->weight[1]);
	const u32 *above = rows->sums[0], *below = rows->sums[1];

#pragma GCC unroll 2
	for (size_t i = 0; i < count; i += SUMS) {
		uint16x4_t a = drop_bits(vld1q_u32(above + i), shift);
		uint16x4_t b = drop_bits(vld1q_u32(below + i), shift);

		vst1q_u32((u32 *)sums + i, vmlal_u16(vmull_u16(a, above_weight),
						     b, below_weight));
	}
}

/* These sums are small, and the doubling high half is bits 31 to 62. */
static __always_inline uint32x4_t multiply_high(uint32x4_t sums, s32 factor)
{
	return vreinterpretq_u32_s32(vqdmulhq_n_s32(vreinterpretq_s32_u32(sums),
						    factor));
}

/* How sums are divided: most often by a shift that drops all their low halves. */
enum division {
	BY_PRODUCT,
	BY_SHIFT,
	BY_LONG_SHIFT
};

#define LOW_HALF 16

/* Makes up to two @vectors of pixels. */
static __always_inline void store_step(const struct tcv_convolve_output *how,
				       const u32 *sums, u8 *pixels, u32 vectors,
				       enum division by)
{
	const uint8x16_t sign = vdupq_n_u8(tcv_small_int_sign(how->type));
	const int32x4_t shift = vdupq_n_s32(-(s32)how->shift);
	const int16x8_t rest = vdupq_n_s16((s16)(LOW_HALF - how->shift));
	const u32 count = vectors * BYTES / SUMS;
	uint32x4_t sum[2 * BYTES / SUMS];
	uint8x16_t part[2 * BYTES / TERMS];

	IN_TURN(i, count)
		sum[i] = (uint32x4_t)tcv_load_alone(sums + (size_t)i * SUMS);
	if (by == BY_PRODUCT) {
		IN_TURN(i, count)
			sum[i] += vdupq_n_u32(how->divisor / 2);
		IN_TURN(i, count)
			sum[i] = multiply_high(sum[i], (s32)how->inverse);
		IN_TURN(i, count)
			sum[i] = vshlq_u32(sum[i], shift);
	} else if (by == BY_SHIFT) {
		IN_TURN(i, count)
			sum[i] = vrshlq_u32(sum[i], shift);
	}
	IN_TURN(i, count / 2)
		part[i] = (uint8x16_t)vuzpq_u16((uint16x8_t)sum[2UL * i],
						(uint16x8_t)sum[2UL * i + 1])
				  .val[by == BY_LONG_SHIFT];
	if (by == BY_LONG_SHIFT) {
		IN_TURN(i, count / 2)
			part[i] = (uint8x16_t)vrshlq_u16((uint16x8_t)part[i],
							 rest);
	}
	IN_TURN(i, vectors)
		vst1q_u8(pixels + (size_t)i * BYTES,
			 tcv_even_bytes(part[2UL * i], part[2UL * i + 1]) ^
				 sign);
}

static __always_inline void store_by(const struct tcv_convolve_output *output,
				     const u32 *sums, u8 *pixels, u32 count,
				     enum division by)
{
	const struct tcv_convolve_output how = *output;
	const size_t step = 2UL * BYTES;
	size_t next = 0;

	for (; next + step <= count; next += step)
		store_step(&how, sums + next, pixels + next, 2, by);
	for (; next < count; next += BYTES) {
		size_t at = min_t(size_t, next, count - BYTES);

		store_step(&how, sums + at, pixels + at, 1, by);
	}
}

static __always_inline void
store_pixels(const struct tcv_convolve_output *output, const u32 *sums,
	     u8 *pixels, u32 count, bool multiply)
{
	if (multiply)
		store_by(output, sums, pixels, count, BY_PRODUCT);
	else if (output->shift > LOW_HALF)
		store_by(output, sums, pixels, count, BY_LONG_SHIFT);
	else
		store_by(output, sums, pixels, count, BY_SHIFT);
}

#include "kernels/generic/convolve.h"
