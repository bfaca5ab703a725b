// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Copies of chosen bytes for AVX2. */
#include "avx2.h"

/* The windows of this many groups begin within a cache line or so. */
#define TOGETHER 4U

static __always_inline void gather_group(const u8 *window, const u8 *taps,
					 u8 *out, size_t store)
{
	__m128i chosen =
		_mm_shuffle_epi8(tcv_load128(window), tcv_load128(taps));

	if (store == TCV_GROUP_BYTES)
		tcv_store128(out, chosen);
	else if (store == sizeof(u64))
		tcv_store64(out, chosen);
	else
		tcv_store32(out, _mm_cvtsi128_si32(chosen));
}

static __always_inline void gather_with(struct tcv_groups groups, const u8 *row,
					u8 *out, size_t store)
{
	const u32 *windows = groups.windows, *end = windows + groups.count;
	const u8 *taps = groups.taps;

	for (u32 n = groups.count / TOGETHER; n; n--) {
		__builtin_prefetch(row + groups.ahead + *windows);
#pragma GCC unroll 4
		for (u32 i = 0; i < TOGETHER; i++, out += groups.bytes) {
			gather_group(row + *windows++, taps, out, store);
			taps += TCV_GROUP_BYTES;
		}
	}
	for (; windows < end; taps += TCV_GROUP_BYTES, out += groups.bytes)
		gather_group(row + *windows++, taps, out, store);
}

/* A store that straddles 32 bytes can take five times as long. */
void tcv_avx2_gather(const struct tcv_groups *groups, const u8 *row, u8 *out)
{
	if (groups->bytes > sizeof(u64))
		gather_with(*groups, row, out, TCV_GROUP_BYTES);
	else if (groups->bytes > sizeof(u32))
		gather_with(*groups, row, out, sizeof(u64));
	else
		gather_with(*groups, row, out, sizeof(u32));
}
