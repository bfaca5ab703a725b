/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What all AVX2 kernels share: loads and stores that need no alignment. */
#ifndef TCV_AVX2_H
#define TCV_AVX2_H

#include "kernels/kernels.h"
#include "kernels/simd.h"

/* The function for an entry of the table, as generic/ names it. */
#define TCV_KERNEL(entry) tcv_avx2_##entry

#define TCV_PROTOTYPE(entry, type) type TCV_KERNEL(entry);
TCV_EACH_KERNEL(TCV_PROTOTYPE)

/* Bytes in a vector, and in its parts. */
#define VECTOR 32U
#define HALF 16U
#define QUARTER 8U

static __always_inline __m128i tcv_load128(const void *from)
{
	return _mm_loadu_si128(from);
}

static __always_inline __m256i tcv_load256(const void *from)
{
	return _mm256_loadu_si256(from);
}

/* Loads 16 bytes into both halves. */
static __always_inline __m256i tcv_load_twice(const void *from)
{
	return _mm256_broadcastsi128_si256(tcv_load128(from));
}

static __always_inline __m256i tcv_load_halves(const void *low,
					       const void *high)
{
	return _mm256_inserti128_si256(_mm256_castsi128_si256(tcv_load128(low)),
				       tcv_load128(high), 1);
}

static __always_inline void tcv_store64(void *to, __m128i value)
{
	_mm_storel_epi64(to, value);
}

static __always_inline void tcv_store128(void *to, __m128i value)
{
	_mm_storeu_si128(to, value);
}

static __always_inline void tcv_store256(void *to, __m256i value)
{
	_mm256_storeu_si256(to, value);
}

/* The high half is stored last. */
static __always_inline void tcv_store_halves(void *low, void *high,
					     __m256i value)
{
	tcv_store128(low, _mm256_castsi256_si128(value));
	tcv_store128(high, _mm256_extracti128_si256(value, 1));
}

/* For what a pack of two vectors gave: its middle quarters change places. */
static __always_inline __m256i tcv_unpacked(__m256i value)
{
	return _mm256_permute4x64_epi64(value, _MM_SHUFFLE(3, 1, 2, 0));
}

static __always_inline void tcv_store_packed(void *to, __m256i value)
{
	tcv_store256(to, tcv_unpacked(value));
}

#endif /* TCV_AVX2_H */
