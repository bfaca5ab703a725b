// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The narrow area and antialias kernels for NEON, on arm64 and ARMv7. */
#include "neon.h"

/* Bytes, 16-bit terms and sums in a vector. */
#define BYTES 16U
#define TERMS 8U
#define SUMS 4U

/* Elements that a sweep takes at a time. */
#define SWEEP (2 * BYTES)

#define BLOCK TCV_CONVOLVE_BLOCK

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

			add_bytes(sum, vld1q_u8(from) ^ sign, weight);
			add_bytes(sum + 4, vld1q_u8(from + BYTES) ^ sign,
				  weight);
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

/* The vectors of bytes that the sweeps below take at a time, if a row has them. */
#define LONG_SWEEP 4U

static __always_inline void load_row(uint8x16_t *bytes, const u8 *row,
				     u32 vectors)
{
	IN_TURN(i, vectors)
		bytes[i] = tcv_load_alone(row + (size_t)i * BYTES);
}

static __always_inline void sweep_plain_by(const struct tcv_convolve_rows *rows,
					   u16 *line, size_t count, u32 vectors)
{
	const u8 *const *end = rows->row + rows->count;
	const size_t step = (size_t)vectors * BYTES;

	for (size_t next = 0; next < count; next += step) {
		size_t at = min(next, count - step);
		const u8 *const *row = rows->row;
		uint16x8_t sums[2 * LONG_SWEEP];
		uint8x16_t bytes[LONG_SWEEP];

		load_row(bytes, *row + at, vectors);
		IN_TURN(i, vectors) {
			sums[2UL * i] = vmovl_u8(vget_low_u8(bytes[i]));
			sums[2UL * i + 1] = vmovl_u8(vget_high_u8(bytes[i]));
		}
		while (++row < end) {
			load_row(bytes, *row + at, vectors);
			IN_TURN(i, vectors) {
				sums[2UL * i] = vaddw_u8(sums[2UL * i],
							 vget_low_u8(bytes[i]));
				sums[2UL * i + 1] =
					vaddw_u8(sums[2UL * i + 1],
						 vget_high_u8(bytes[i]));
			}
		}
		IN_TURN(i, 2 * vectors)
			vst1q_u16(line + at + (size_t)i * TERMS, sums[i]);
	}
}

static void sweep_plain(const struct tcv_convolve_rows *rows, u16 *line,
			u32 count)
{
	if (count >= LONG_SWEEP * BYTES)
		sweep_plain_by(rows, line, count, LONG_SWEEP);
	else
		sweep_plain_by(rows, line, count, SWEEP / BYTES);
}

/*
 * Weights of 14 bits, as multiples of 64 and what is left over or lacking. Then
 * products are of bytes, with twice the lanes and no widening.
 */
#define SPLIT_BITS 6

struct split_row {
	const u8 *row;
	u8 coarse;
	u8 fine;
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
			split->rows[split->added++] =
				(struct split_row){ rows->row[i], coarse,
						    weight - whole };
			over += weight - whole;
		} else {
			split->rows[--last] =
				(struct split_row){ rows->row[i], coarse,
						    whole - weight };
			under += whole - weight;
		}
	}
	split->bias = 4 * under;
	return over + under < 256;
}

static __always_inline void add_split(uint16x8_t *coarse, uint16x8_t *fine,
				      const struct split_row *row, size_t at,
				      bool added)
{
	const uint8x16_t by_coarse = vld1q_dup_u8(&row->coarse);
	const uint8x16_t by_fine = vld1q_dup_u8(&row->fine);
	uint8x16_t bytes[LONG_SWEEP];

	load_row(bytes, row->row + at, LONG_SWEEP);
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
	const struct split_row *middle, *end;
	uint16x8_t first_coarse, first_fine;
	struct split split;

	if (!TCV_NEON_MANY_REGISTERS || count < step ||
	    rows->drop != SPLIT_BITS + 1 || !split_weights(&split, rows))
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
			add_split(coarse, fine, row, at, true);
		for (; row < end; row++)
			add_split(coarse, fine, row, at, false);

		IN_TURN(i, 2 * LONG_SWEEP)
			coarse[i] = vsraq_n_u16(coarse[i], fine[i], SPLIT_BITS);
		IN_TURN(i, 2 * LONG_SWEEP)
			coarse[i] = vshrq_n_u16(coarse[i], 1);
		IN_TURN(i, 2 * LONG_SWEEP)
			vst1q_u16(line + at + (size_t)i * TERMS, coarse[i]);
	}
	return true;
}

static __always_inline void sweep_whole(const struct tcv_convolve_rows *rows,
					void *carry, u16 *line, u32 count)
{
	if (!sweep_split(rows, line, count))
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

/*
 * A block of pixels, with a vector for each. It has a sum for each channel, or
 * with one channel for each tap of a block.
 */
static __always_inline void across_block(const u32 *offset, const u16 *weights,
					 u32 blocks, const u16 *line, u32 *sums,
					 u32 channels)
{
	const size_t at[] = { offset[0], offset[1], offset[2], offset[3] };
	uint32x4_t sum[BLOCK] = {};

	do {
		uint16x4_t by[BLOCK], terms[BLOCK * BLOCK];

		IN_TURN(i, BLOCK)
			by[i] = vld1_u16(weights + (size_t)i * BLOCK);
		if (channels == 1) {
			IN_TURN(i, BLOCK)
				terms[i] = vld1_u16(line + at[i]);
			IN_TURN(i, BLOCK)
				sum[i] = vmlal_u16(sum[i], terms[i], by[i]);
		} else {
			IN_TURN(i, BLOCK * BLOCK)
				terms[i] = vld1_u16(line + at[i % BLOCK] +
						    (size_t)(i / BLOCK) *
							    channels);
			IN_TURN(i, BLOCK)
				sum[i] = vmlal_lane_u16(sum[i], terms[i], by[i],
							0);
			IN_TURN(i, BLOCK)
				sum[i] = vmlal_lane_u16(sum[i],
							terms[BLOCK + i], by[i],
							1);
			IN_TURN(i, BLOCK)
				sum[i] = vmlal_lane_u16(sum[i],
							terms[2 * BLOCK + i],
							by[i], 2);
			IN_TURN(i, BLOCK)
				sum[i] = vmlal_lane_u16(sum[i],
							terms[3 * BLOCK + i],
							by[i], 3);
		}
		weights += (size_t)BLOCK * BLOCK;
		line += BLOCK * channels;
	} while (--blocks);

	if (channels == 1) {
		vst1q_u32(sums, add_pairs(add_pairs(sum[0], sum[1]),
					  add_pairs(sum[2], sum[3])));
		return;
	}
#pragma GCC unroll 4
	for (u32 i = 0; i < BLOCK; i++)
		vst1q_u32(sums + i * channels, sum[i]);
}

static __always_inline void
across_shallow(const struct tcv_convolve_columns *columns,
	       const struct tcv_convolve_span *span, const u16 *line, u32 *sums,
	       u32 channels)
{
	const struct tcv_convolve_columns table = *columns;
	const u16 *weights = table.weights;

	for (size_t x = span->x, end = span->end; x < end; x += BLOCK)
		across_block(table.offset + x,
			     weights + x * table.blocks * BLOCK, table.blocks,
			     line, sums + x * channels, channels);
}

/* Many channels, eight at a time. */
static void across_deep(const struct tcv_convolve_columns *columns,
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

void tcv_neon_convolve_across(const struct tcv_convolve_columns *columns,
			      const struct tcv_convolve_span *span,
			      const void *line, void *sums)
{
	u32 channels = columns->channels;

	if (channels == 1)
		across_shallow(columns, span, line, sums, 1);
	else if (channels == 3)
		across_shallow(columns, span, line, sums, 3);
	else if (channels == 2)
		across_shallow(columns, span, line, sums, 2);
	else if (channels == TCV_CONVOLVE_SHALLOW)
		across_shallow(columns, span, line, sums, TCV_CONVOLVE_SHALLOW);
	else
		for (u32 x = span->x; x < span->end; x++)
			across_deep(columns, span, x,
				    (const u16 *)line + columns->offset[x],
				    (u32 *)sums + x * channels);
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

static __always_inline uint16x4_t
divide(const struct tcv_convolve_output *output, const u32 *sums, bool multiply)
{
	const int32x4_t shift = vdupq_n_s32(-(s32)output->shift);
	uint32x4_t sum = vld1q_u32(sums);
	int32x4_t high;

	if (!multiply)
		return drop_bits(sum, shift);

	/* These sums are small, and the doubling high half is bits 31 to 62. */
	sum = vaddq_u32(sum, vdupq_n_u32(output->divisor / 2));
	high = vqdmulhq_n_s32(vreinterpretq_s32_u32(sum), output->inverse);
	return vmovn_u32(vshlq_u32(vreinterpretq_u32_s32(high), shift));
}

static __always_inline void
store_pixels(const struct tcv_convolve_output *output, const u32 *sums,
	     u8 *pixels, u32 count, bool multiply)
{
	const struct tcv_convolve_output how = *output;
	const uint8x16_t sign = vdupq_n_u8(tcv_small_int_sign(how.type));

	for (u32 i = 0; i < count; i += BYTES) {
		size_t at = min(i, count - BYTES);
		uint16x4_t part[BYTES / SUMS];
		uint8x8_t low, high;

#pragma GCC unroll 4
		for (size_t j = 0; j < ARRAY_SIZE(part); j++)
			part[j] = divide(&how, sums + at + j * SUMS, multiply);
		low = vmovn_u16(vcombine_u16(part[0], part[1]));
		high = vmovn_u16(vcombine_u16(part[2], part[3]));
		vst1q_u8(pixels + at, vcombine_u8(low, high) ^ sign);
	}
}

#include "kernels/generic/convolve.h"
