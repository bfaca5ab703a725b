// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * The narrow area and antialias kernels for AVX2. Every pass puts two taps side
 * by side in 16 bits each, and pmaddwd weighs and adds them. Sums are kept as
 * __v8su, because in an __m256i each costs GCC a register copy in every
 * iteration.
 */
#include "kernels/prefetch.h"
#include "vec.h"

/* Bytes, 16-bit terms and sums in a vector. */
#define BYTES 32U
#define TERMS 16U
#define SUMS 8U

/* Elements that a sweep takes at a time. */
#define SWEEP BYTES

#define BLOCK TCV_CONVOLVE_BLOCK
#define HALVES_BLOCKS false

/* Four terms, in each quarter of the vector. */
static __always_inline __m256i load_four(const u16 *from)
{
	return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)from));
}

static __always_inline __v8su add_pairs(__v8su sum, __m256i terms,
					__m256i weights)
{
	return sum + (__v8su)_mm256_madd_epi16(terms, weights);
}

/* Makes terms of two sets of sums, and puts them side by side. */
static __always_inline __m256i join(__v8su low, __v8su high, __v8su drop)
{
	return (__m256i)(low >> drop | high >> drop << 16);
}

static __always_inline __m128i add_lanes(__v8su sum)
{
	return _mm_add_epi32(_mm256_castsi256_si128((__m256i)sum),
			     _mm256_extracti128_si256((__m256i)sum, 1));
}

/* Stores the first lanes of both vectors, and then their second lanes. */
static __always_inline void store_lanes(void *to, __m256i a, __m256i b)
{
	tcv_store256(to, _mm256_permute2x128_si256(a, b, 0x20));
	tcv_store256((u8 *)to + BYTES, _mm256_permute2x128_si256(a, b, 0x31));
}

struct row_pair {
	const u8 *a;
	const u8 *b;
	u32 weights;
};

/* An odd row is paired with itself, at no weight. */
static u32 pair_rows(const struct tcv_convolve_rows *rows,
		     struct row_pair *pair)
{
	for (u32 i = 0; i < rows->count; i += 2, pair++) {
		bool alone = i + 1 == rows->count;

		pair->a = rows->row[i];
		pair->b = rows->row[alone ? i : i + 1];
		pair->weights = rows->weight[i] |
				(alone ? 0 : rows->weight[i + 1] << 16);
	}
	return DIV_ROUND_UP(rows->count, 2);
}

/* A step is half a cache line, so the rows of a pair take turns. */
static __always_inline void prefetch_pair(const u8 *a, const u8 *b,
					  ptrdiff_t ahead, size_t at, u32 step)
{
	tcv_prefetch((step & BYTES ? b : a) + ahead + at);
}

/* The sums hold the even and the odd bytes of the low and the high words. */
static __always_inline void add_rows(__v8su sum[4], const struct row_pair *pair,
				     size_t at, bool flip)
{
	const __m256i sign = _mm256_set1_epi8(flip ? -128 : 0);
	const __m256i even = _mm256_set1_epi16(0xff);
	__m256i weights = _mm256_set1_epi32(pair->weights);
	__m256i a = _mm256_xor_si256(tcv_load256(pair->a + at), sign);
	__m256i b = _mm256_xor_si256(tcv_load256(pair->b + at), sign);
	__m256i low = _mm256_unpacklo_epi16(a, b);
	__m256i high = _mm256_unpackhi_epi16(a, b);

	sum[0] = add_pairs(sum[0], _mm256_and_si256(low, even), weights);
	sum[1] = add_pairs(sum[1], _mm256_srli_epi16(low, 8), weights);
	sum[2] = add_pairs(sum[2], _mm256_and_si256(high, even), weights);
	sum[3] = add_pairs(sum[3], _mm256_srli_epi16(high, 8), weights);
}

/*
 * The last vector overlaps the one before it, but has carried sums of its own.
 * With @carried false the rows are all that there is to sum.
 */
static __always_inline void sweep(const struct tcv_convolve_rows *rows,
				  __m256i *carry, u16 *line, u32 count,
				  bool flip, bool carried)
{
	const __v8su half =
		(__v8su)_mm256_set1_epi32(tcv_convolve_half(rows->drop));
	const __v8su drop = (__v8su)_mm256_set1_epi32(rows->drop);
	struct row_pair pairs[TCV_CONVOLVE_ROWS / 2];
	const struct row_pair *end = pairs + pair_rows(rows, pairs);
	bool resume = carried && rows->resume;
	bool finish = !carried || rows->finish;
	const ptrdiff_t ahead = rows->ahead;

	for (u32 i = 0; i < count; i += BYTES, carry += 4) {
		size_t at = min(i, count - BYTES);
		const struct row_pair *pair = pairs;
		__v8su sum[4];

#pragma GCC unroll 4
		for (u32 j = 0; j < 4; j++)
			sum[j] = resume ? (__v8su)tcv_load256(carry + j) : half;
		do {
			prefetch_pair(pair->a, pair->b, ahead, at, i);
			add_rows(sum, pair, at, flip);
		} while (++pair < end);

		if (finish) {
			store_lanes(line + at, join(sum[0], sum[1], drop),
				    join(sum[2], sum[3], drop));
			continue;
		}
#pragma GCC unroll 4
		for (u32 j = 0; j < 4; j++)
			tcv_store256(carry + j, (__m256i)sum[j]);
	}
}

/*
 * Weights of 14 bits, as a coarse part and what is left over or lacking. Both
 * fit a signed byte, so pmaddubsw weighs twice the lanes, with no widening.
 */
#define SPLIT_DROP 7U

/* Shorter rows do not pay for splitting their weights. */
#define SPLIT_ELEMENTS 256U

/* So many pairs keep their weights in registers. */
#define FEW_PAIRS 3U

struct split_pair {
	const u8 *rows[2];
	__m256i coarse;
	__m256i fine;
};

/**
 * struct split - The rows of a sweep, with their weights split
 * @pairs: The rows. Each is paired with one from the other half, since two
 *	large coarse parts would saturate.
 * @bias: What keeps the sum of the fine parts from being negative, over 256.
 */
struct split {
	struct split_pair pairs[TCV_CONVOLVE_ROWS / 2];
	u32 bias;
};

/* Coarse parts count 2^@bits. Returns whether all the sums fit their lanes. */
static __always_inline bool split_weights(struct split *split,
					  const struct tcv_convolve_rows *rows,
					  u32 pairs, u32 bits)
{
	u32 spread = 0, under = 0;

	for (u32 p = 0; p < pairs; p++) {
		u32 coarse[2];
		s32 fine[2];

#pragma GCC unroll 2
		for (u32 n = 0; n < 2; n++) {
			u32 i = p + n * pairs;
			u32 weight = i < rows->count ? rows->weight[i] : 0;

			split->pairs[p].rows[n] =
				rows->row[i < rows->count ? i : p];
			coarse[n] = (weight + (1U << bits >> 1)) >> bits;
			fine[n] = (s32)(weight - (coarse[n] << bits));
			spread += max(fine[n], -fine[n]);
			under += max(-fine[n], 0);
		}
		if (coarse[0] + coarse[1] > 128 ||
		    (coarse[0] | coarse[1]) > 127)
			return false;
		split->pairs[p].coarse =
			_mm256_set1_epi16((s16)(coarse[0] | coarse[1] << 8));
		split->pairs[p].fine =
			_mm256_set1_epi16((s16)((u8)fine[0] | (u8)fine[1]
								      << 8));
	}
	split->bias = under;
	return spread < 256;
}

static __always_inline vec_u16 weigh_bytes(__m256i bytes, __m256i weights)
{
	return (vec_u16)_mm256_maddubs_epi16(bytes, weights);
}

static __always_inline void sweep_split(const struct split *split, u32 pairs,
					u32 bits, ptrdiff_t ahead, u16 *line,
					size_t count)
{
	const vec_u16 zero = {};
	const vec_u16 first_coarse = zero - (u16)(split->bias << 8 >> bits);
	const vec_u16 first_fine = zero + (u16)((split->bias << 8) +
						(bits == SPLIT_DROP ? 64 : 0));

	for (size_t next = 0; next < count; next += BYTES) {
		size_t at = min(next, count - BYTES);
		vec_u16 coarse[] = { first_coarse, first_coarse };
		vec_u16 fine[] = { first_fine, first_fine };
		__m256i terms[2];

#pragma GCC unroll 3
		for (u32 p = 0; p < pairs; p++) {
			const struct split_pair *pair = &split->pairs[p];
			__m256i a = tcv_load256(pair->rows[0] + at);
			__m256i b = tcv_load256(pair->rows[1] + at);
			__m256i low = _mm256_unpacklo_epi8(a, b);
			__m256i high = _mm256_unpackhi_epi8(a, b);

			prefetch_pair(pair->rows[0], pair->rows[1], ahead, at,
				      next);
			coarse[0] += weigh_bytes(low, pair->coarse);
			coarse[1] += weigh_bytes(high, pair->coarse);
			fine[0] += weigh_bytes(low, pair->fine);
			fine[1] += weigh_bytes(high, pair->fine);
		}
#pragma GCC unroll 2
		for (u32 i = 0; i < 2; i++) {
			terms[i] = (__m256i)(coarse[i] + (fine[i] >> bits));
			if (bits < SPLIT_DROP)
				terms[i] = _mm256_avg_epu16(terms[i],
							    (__m256i)zero);
		}
		store_lanes(line + at, terms[0], terms[1]);
	}
}

static __always_inline bool try_split(struct split *split,
				      const struct tcv_convolve_rows *rows,
				      u32 pairs, u32 bits, u16 *line, u32 count)
{
	if (!split_weights(split, rows, pairs, bits))
		return false;
	sweep_split(split, pairs, bits, rows->ahead, line, count);
	return true;
}

/* Few rows have large weights, and many have many fine parts to add up. */
static bool sweep_bytes(const struct tcv_convolve_rows *rows, u16 *line,
			u32 count)
{
	const u32 pairs = DIV_ROUND_UP(rows->count, 2);
	struct split split;

	if (pairs == 1)
		return try_split(&split, rows, 1, SPLIT_DROP, line, count);
	if (pairs == 2)
		return try_split(&split, rows, 2, SPLIT_DROP, line, count);
	if (pairs == FEW_PAIRS &&
	    try_split(&split, rows, FEW_PAIRS, SPLIT_DROP, line, count))
		return true;
	return try_split(&split, rows, pairs, SPLIT_DROP - 1, line, count);
}

static __always_inline void sweep_whole(const struct tcv_convolve_rows *rows,
					void *carry, u16 *line, u32 count)
{
	if (rows->drop != SPLIT_DROP || count < SPLIT_ELEMENTS ||
	    !sweep_bytes(rows, line, count))
		sweep(rows, carry, line, count, false, false);
}

static __always_inline __m256i widen(const u8 *from)
{
	return _mm256_cvtepu8_epi16(tcv_load128(from));
}

/* With @twice, a step is a whole cache line. */
static __always_inline void sweep_plain_by(const struct tcv_convolve_rows *rows,
					   u16 *line, size_t count, bool twice)
{
	const u8 *const *end = rows->row + rows->count;
	const size_t step = twice ? 2 * BYTES : BYTES;
	const ptrdiff_t ahead = rows->ahead;

	for (size_t next = 0; next < count; next += step) {
		size_t at = min(next, count - step);
		const u8 *const *row = rows->row;
		vec_u16 a = {}, b = {}, c = {}, d = {};

		do {
			const u8 *from = *row + at;

			tcv_prefetch(from + ahead);
			a += (vec_u16)widen(from);
			b += (vec_u16)widen(from + TERMS);
			if (twice) {
				c += (vec_u16)widen(from + BYTES);
				d += (vec_u16)widen(from + BYTES + TERMS);
			}
		} while (++row < end);

		tcv_store256(line + at, (__m256i)a);
		tcv_store256(line + at + TERMS, (__m256i)b);
		if (twice) {
			tcv_store256(line + at + BYTES, (__m256i)c);
			tcv_store256(line + at + BYTES + TERMS, (__m256i)d);
		}
	}
}

static void sweep_plain(const struct tcv_convolve_rows *rows, u16 *line,
			u32 count)
{
	if (count >= 2 * BYTES)
		sweep_plain_by(rows, line, count, true);
	else
		sweep_plain_by(rows, line, count, false);
}

/* One channel: a vector holds four taps of each of four pixels. */
static __always_inline void horizontal_gray(const u32 *offset,
					    const u16 *weights, u32 blocks,
					    const u16 *line, u32 *sums)
{
	const u16 *a = line + offset[0], *b = line + offset[1];
	const u16 *c = line + offset[2], *d = line + offset[3];
	__v8su sum = {};

	for (size_t tap = 0; tap < blocks * BLOCK; tap += BLOCK) {
		__m256i ab = _mm256_blend_epi32(load_four(a + tap),
						load_four(b + tap), 0x0c);
		__m256i cd = _mm256_blend_epi32(load_four(c + tap),
						load_four(d + tap), 0xc0);

		sum = add_pairs(sum, _mm256_blend_epi32(ab, cd, 0xf0),
				tcv_load256(weights + tap * BLOCK));
	}
	tcv_store128(sums,
		     _mm_hadd_epi32(_mm256_castsi256_si128((__m256i)sum),
				    _mm256_extracti128_si256((__m256i)sum, 1)));
}

/* The shuffle that makes four pairs of terms @gap apart, @step by step. */
static __always_inline __m128i term_pairs(u32 first, u32 step, u32 gap)
{
	const u32 next = 0x02020202;
	u32 pair = 0x01000100 + next * first + 0x02020000 * gap;

	return _mm_setr_epi32(pair, pair + step * next, pair + 2 * step * next,
			      pair + 3 * step * next);
}

/*
 * Two to four channels: a vector holds four taps of one pixel, loaded so that
 * two end the first lane and two start the second.
 */
static __always_inline void horizontal_colour(const u32 *offset,
					      const u16 *weights, u32 blocks,
					      const u16 *line, u32 *sums,
					      u32 channels)
{
	const u32 lead = TERMS / 2 - 2 * channels;
	const __m256i by_channel =
		_mm256_setr_m128i(term_pairs(lead, 1, channels),
				  term_pairs(0, 1, channels));
	const __m256i by_lane =
		_mm256_setr_m128i(term_pairs(0, 0, 1), term_pairs(2, 0, 1));
	__v8su sum[BLOCK] = {};

	line -= lead;
	do {
#pragma GCC unroll 4
		for (u32 i = 0; i < BLOCK; i++, weights += BLOCK) {
			__m256i taps = tcv_load256(line + offset[i]);
			__m256i weight = load_four(weights);

			sum[i] =
				add_pairs(sum[i],
					  _mm256_shuffle_epi8(taps, by_channel),
					  _mm256_shuffle_epi8(weight, by_lane));
		}
		line += BLOCK * channels;
	} while (--blocks);

#pragma GCC unroll 4
	for (u32 i = 0; i < BLOCK; i++, sums += channels)
		tcv_store128(sums, add_lanes(sum[i]));
}

static __always_inline void horizontal_block(const u32 *offset,
					     const u16 *weights, u32 blocks,
					     bool half, const u16 *line,
					     u32 *sums, u32 channels)
{
	if (channels == 1)
		horizontal_gray(offset, weights, blocks, line, sums);
	else
		horizontal_colour(offset, weights, blocks, line, sums,
				  channels);
}

static __always_inline __v8su spread(const u16 *terms)
{
	return (__v8su)_mm256_cvtepu16_epi32(tcv_load128(terms));
}

/* Many channels: a vector holds two taps of eight of them. */
static void horizontal_deep(const struct tcv_convolve_columns *columns,
			    const struct tcv_convolve_span *span, u32 x,
			    const u16 *line, u32 *sums)
{
	const u16 *weights = columns->weights;
	size_t channels = columns->channels;
	const __v8su zero = {};

	for (u32 c = 0; c < channels; c += SUMS, sums += SUMS) {
		const u16 *from = line + span->tap * channels + c;
		__v8su sum = span->tap ? (__v8su)tcv_load256(sums) : zero;

		for (u32 tap = span->tap; tap < span->tap_end; tap += 2) {
			u32 at = tcv_convolve_weight_index(columns->blocks, x,
							   tap);
			__m256i pair =
				_mm256_set1_epi32(tcv_load32(weights + at));

			sum = add_pairs(sum,
					join(spread(from),
					     spread(from + channels), zero),
					pair);
			from += 2 * channels;
		}
		tcv_store256(sums, (__m256i)sum);
	}
}

void tcv_avx2_convolve_blend(const struct tcv_convolve_blend *rows, void *sums,
			     u32 count)
{
	const __v8su drop = (__v8su)_mm256_set1_epi32(rows->drop);
	const __m256i weights =
		_mm256_set1_epi32(rows->weight[0] | rows->weight[1] << 16);
	const u32 *above = rows->sums[0], *below = rows->sums[1];
	u32 half = tcv_convolve_half(rows->drop);

	for (size_t i = 0; i < count; i += SUMS) {
		__m256i terms = join((__v8su)tcv_load256(above + i) + half,
				     (__v8su)tcv_load256(below + i) + half,
				     drop);

		tcv_store256((u32 *)sums + i,
			     _mm256_madd_epi16(terms, weights));
	}
}

/* Bits 31 to 62 of each product. */
static __always_inline __m256i multiply_high(__m256i sums, __m256i factor)
{
	__m256i even = _mm256_mul_epu32(sums, factor);
	__m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(sums, 32), factor);

	return _mm256_blend_epi32(_mm256_srli_epi64(even, 31),
				  _mm256_add_epi64(odd, odd), 0xaa);
}

static __always_inline void
store_pixels(const struct tcv_convolve_output *output, const u32 *sums,
	     u8 *pixels, u32 count, bool multiply)
{
	const __m256i half = _mm256_set1_epi32(output->divisor / 2);
	const __m256i inverse = _mm256_set1_epi32(output->inverse);
	const __m256i shift = _mm256_set1_epi32(output->shift);
	const __m256i sign = _mm256_set1_epi8(tcv_small_int_sign(output->type));
	const __m256i in_order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);

	for (u32 i = 0; i < count; i += BYTES) {
		size_t at = min(i, count - BYTES);
		__m256i part[4], bytes;

#pragma GCC unroll 4
		for (size_t j = 0; j < 4; j++) {
			part[j] = _mm256_add_epi32(tcv_load256(sums + at +
							       j * SUMS),
						   half);
			if (multiply)
				part[j] = multiply_high(part[j], inverse);
			part[j] = _mm256_srlv_epi32(part[j], shift);
		}
		bytes = _mm256_packus_epi16(_mm256_packus_epi32(part[0],
								part[1]),
					    _mm256_packus_epi32(part[2],
								part[3]));
		bytes = _mm256_permutevar8x32_epi32(bytes, in_order);
		tcv_store256(pixels + at, _mm256_xor_si256(bytes, sign));
	}
}

#include "kernels/generic/convolve.h"
