// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * Making YUV with AVX2. The low halves of the vectors take the first 16 pixels of
 * a step and the high halves the rest, so packing leaves them in order.
 */
#include "vec.h"

/* Its shuffles take any layout of a pixel. */
#define LOOP_FOR_EACH_LAYOUT false

/* Eight pixels in 16-bit lanes: the first two colours, and the third with zero. */
struct colours {
	__m256i two;
	__m256i third;
};

/*
 * @order: The shuffles that give colours.
 * @high: Bytes from a low half's load to the high half's. That ends with its
 *	last pixel, so that nothing past the row is read.
 */
struct encoder {
	struct colours order;
	struct colours weights[TCV_YUV_COMPONENTS];
	__m256i luma_bias;
	__m256i chroma_bias;
	size_t pixel;
	size_t high;
	bool deep;
};

static __always_inline struct encoder encoder_of(const struct tcv_encoding *how,
						 u32 pixel, u32 skip)
{
	const u32 spare = HALF - 4 * pixel;
	const vec places = { 0, 1, 2, 3, 0, 1, 2, 3 };
	const vec halves = { 0, 0, 0, 0, 1, 1, 1, 1 };
	const vec first = places * pixel + halves * spare + skip;
	struct encoder encoder = {
		.order = { (__m256i)(first * 0x10001 + 0x80018000),
			   (__m256i)(first + 0x80808002) },
		.luma_bias = _mm256_set1_epi16((s16)how->luma_bias),
		.chroma_bias =
			_mm256_set1_epi32(how->chroma_bias << TCV_CHROMA_SHIFT),
		.pixel = pixel,
		.high = HALF * pixel - spare,
		.deep = how->deep,
	};

#pragma GCC unroll 3
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		encoder.weights[c] = (struct colours){
			(__m256i)vec_splat(tcv_load32(how->weights[c]), 4),
			_mm256_set1_epi16(how->weights[c][2]),
		};
	return encoder;
}

static __always_inline struct colours load_colours(const struct encoder *e,
						   const u8 *row, size_t x)
{
	const u8 *at = row + x * e->pixel;
	__m256i bytes = tcv_load_halves(at, at + e->high);

	return (struct colours){ _mm256_shuffle_epi8(bytes, e->order.two),
				 _mm256_shuffle_epi8(bytes, e->order.third) };
}

static __always_inline struct colours add(struct colours a, struct colours b)
{
	return (struct colours){ _mm256_add_epi16(a.two, b.two),
				 _mm256_add_epi16(a.third, b.third) };
}

static __always_inline __m256i add_neighbours(__m256i a, __m256i b)
{
	__m256 even = _mm256_shuffle_ps((__m256)a, (__m256)b, 0x88);
	__m256 odd = _mm256_shuffle_ps((__m256)a, (__m256)b, 0xdd);

	return _mm256_add_epi16((__m256i)even, (__m256i)odd);
}

static __always_inline __m256i weigh(struct colours in, struct colours weights)
{
	return _mm256_add_epi32(_mm256_madd_epi16(in.two, weights.two),
				_mm256_madd_epi16(in.third, weights.third));
}

static __always_inline __m256i luma_of(const struct encoder *e,
				       const struct colours *in)
{
	__m256i a = weigh(in[0], e->weights[0]),
		b = weigh(in[1], e->weights[0]);

	a = _mm256_packus_epi32(_mm256_srli_epi32(a, TCV_LUMA_SHIFT),
				_mm256_srli_epi32(b, TCV_LUMA_SHIFT));
	return _mm256_add_epi16(a, e->luma_bias);
}

/* Each of @sums adds up 1 << @log pixels. */
static __always_inline __m256i chroma_of(const struct encoder *e,
					 const struct colours *sums, u32 c,
					 u32 log)
{
	const __m256i bias = _mm256_srli_epi32(e->chroma_bias, 2 - (s32)log);
	const s32 shift = TCV_LUMA_SHIFT + log;
	__m256i a = _mm256_add_epi32(weigh(sums[0], e->weights[1 + c]), bias);
	__m256i b = _mm256_add_epi32(weigh(sums[1], e->weights[1 + c]), bias);

	return _mm256_packus_epi32(_mm256_srai_epi32(a, shift),
				   _mm256_srai_epi32(b, shift));
}

static __always_inline __m256i high_bytes(__m256i a, __m256i b)
{
	return _mm256_packus_epi16(_mm256_srli_epi16(a, 8),
				   _mm256_srli_epi16(b, 8));
}

static __always_inline __m256i pairs_of(__m256i u, __m256i v)
{
	return (__m256i)((vec_u16)u >> 8 | ((vec_u16)v & 0xff00));
}

/* Writes the halves of two vectors in the order of their pixels. */
static __always_inline void store_words(u8 *out, __m256i a, __m256i b)
{
	tcv_store256(out, _mm256_permute2x128_si256(a, b, 0x20));
	tcv_store256(out + VECTOR, _mm256_permute2x128_si256(a, b, 0x31));
}

static __always_inline void store_samples(u8 *row, size_t x,
					  const __m256i *words, bool deep)
{
	if (deep)
		store_words(row + x * sizeof(u16), words[0], words[1]);
	else
		tcv_store256(row + x, high_bytes(words[0], words[1]));
}

static __always_inline void store_full(u8 *const *chroma, size_t x,
				       const __m256i *u, const __m256i *v,
				       bool deep)
{
	if (!chroma[1]) {
		store_words(chroma[0] + 2 * x, pairs_of(u[0], v[0]),
			    pairs_of(u[1], v[1]));
		return;
	}
	store_samples(chroma[0], x, u, deep);
	store_samples(chroma[1], x, v, deep);
}

static __always_inline void store_halved(u8 *const *chroma, size_t x, __m256i u,
					 __m256i v, bool deep)
{
	if (!chroma[1]) {
		tcv_store256(chroma[0] + x, pairs_of(u, v));
	} else if (deep) {
		tcv_store256(chroma[0] + x, u);
		tcv_store256(chroma[1] + x, v);
	} else {
		tcv_store_halves(chroma[0] + x / 2, chroma[1] + x / 2,
				 tcv_unpacked(high_bytes(u, v)));
	}
}

static __always_inline void encode_step(const struct encoder *e,
					const struct tcv_yuv_row *row, size_t x,
					u32 x_shift, u32 rows)
{
	__m256i luma[2][2], u[2], v[2];
	struct colours blocks[2];

#pragma GCC unroll 2
	for (size_t i = 0; i < 2; i++) {
		struct colours sums[2];

#pragma GCC unroll 2
		for (u32 r = 0; r < rows; r++) {
			const struct colours in[] = {
				load_colours(e, row->in[r], x + 8 * i),
				load_colours(e, row->in[r], x + 8 * i + 4),
			};

			luma[r][i] = luma_of(e, in);
			sums[0] = r ? add(sums[0], in[0]) : in[0];
			sums[1] = r ? add(sums[1], in[1]) : in[1];
		}
		if (x_shift) {
			blocks[i].two =
				add_neighbours(sums[0].two, sums[1].two);
			blocks[i].third =
				add_neighbours(sums[0].third, sums[1].third);
		} else {
			u[i] = chroma_of(e, sums, 0, 0);
			v[i] = chroma_of(e, sums, 1, 0);
		}
	}

#pragma GCC unroll 2
	for (u32 r = 0; r < rows; r++)
		store_samples(row->luma[r], x, luma[r], e->deep);
	if (x_shift)
		store_halved(row->chroma, x, chroma_of(e, blocks, 0, rows),
			     chroma_of(e, blocks, 1, rows), e->deep);
	else
		store_full(row->chroma, x, u, v, e->deep);
}

static __always_inline void
unpack_step(quad order, const struct tcv_yuv_row *row, size_t x, u32 rows)
{
	const quad apart = { 0x06040200, 0x0e0c0a08, 0x07050301, 0x0f0d0b09 };
	__m256i pairs[2];

#pragma GCC unroll 2
	for (u32 r = 0; r < rows; r++) {
		const u8 *in = row->in[r] + 2 * x;
		vec a = vec_shuffle(vec_load_quads(in, VECTOR), order);
		vec b = vec_shuffle(vec_load_quads(in + HALF, VECTOR), order);

		tcv_store256(row->luma[r] + x,
			     _mm256_unpacklo_epi64((__m256i)a, (__m256i)b));
		pairs[r] = _mm256_unpackhi_epi64((__m256i)a, (__m256i)b);
	}
	if (rows > 1)
		pairs[0] = _mm256_avg_epu8(pairs[0], pairs[1]);
	if (!row->chroma[1]) {
		tcv_store256(row->chroma[0] + x, pairs[0]);
		return;
	}
	pairs[0] = (__m256i)vec_shuffle((vec)pairs[0], apart);
	tcv_store_halves(row->chroma[0] + x / 2, row->chroma[1] + x / 2,
			 tcv_unpacked(pairs[0]));
}

static __always_inline void zip(vec out[2], vec a, vec b)
{
	__m256i x = tcv_unpacked((__m256i)a), y = tcv_unpacked((__m256i)b);

	out[0] = (vec)_mm256_unpacklo_epi8(x, y);
	out[1] = (vec)_mm256_unpackhi_epi8(x, y);
}

static __always_inline vec mean(vec a, vec b)
{
	return (vec)_mm256_avg_epu8((__m256i)a, (__m256i)b);
}

#include "kernels/generic/encode.h"
