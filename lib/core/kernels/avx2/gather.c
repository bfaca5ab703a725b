// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Copies of chosen bytes for AVX2. */
#include "avx2.h"

/* The windows of this many groups begin within a cache line or so. */
#define TOGETHER 4U

static __always_inline void store_group(u8 *out, __m128i chosen, size_t store)
{
	if (store == TCV_GROUP_BYTES)
		tcv_store128(out, chosen);
	else if (store == sizeof(u64))
		tcv_store64(out, chosen);
	else
		tcv_store32(out, _mm_cvtsi128_si32(chosen));
}

/* One row, or two. */
struct rows {
	const u8 *from[2];
	u8 *to[2];
	u32 count;
};

static __always_inline void gather_group(const struct rows *rows, size_t window,
					 const u8 *taps, size_t at,
					 size_t store)
{
	__m128i order = tcv_load128(taps);

#pragma GCC unroll 2
	for (u32 r = 0; r < rows->count; r++)
		store_group(rows->to[r] + at,
			    _mm_shuffle_epi8(tcv_load128(rows->from[r] +
							 window),
					     order),
			    store);
}

static __always_inline void gather_with(struct tcv_groups groups,
					struct rows rows, size_t store)
{
	const u32 *windows = groups.windows, *end = windows + groups.count;
	const u8 *taps = groups.taps;
	size_t at = 0;

	for (u32 n = groups.count / TOGETHER; n; n--) {
		for (u32 r = 0; r < rows.count; r++)
			__builtin_prefetch(rows.from[r] + groups.ahead +
					   *windows);
#pragma GCC unroll 4
		for (u32 i = 0; i < TOGETHER; i++, at += groups.bytes) {
			gather_group(&rows, *windows++, taps, at, store);
			taps += TCV_GROUP_BYTES;
		}
	}
	for (; windows < end; taps += TCV_GROUP_BYTES, at += groups.bytes)
		gather_group(&rows, *windows++, taps, at, store);
}

/* A store that straddles 32 bytes can take five times as long. */
static __always_inline void gather_rows(const struct tcv_groups *groups,
					struct rows rows)
{
	if (groups->bytes > sizeof(u64))
		gather_with(*groups, rows, TCV_GROUP_BYTES);
	else if (groups->bytes > sizeof(u32))
		gather_with(*groups, rows, sizeof(u64));
	else
		gather_with(*groups, rows, sizeof(u32));
}

void tcv_avx2_gather(const struct tcv_groups *groups, const u8 *row, u8 *out)
{
	gather_rows(groups, (struct rows){ { row }, { out }, 1 });
}

void tcv_avx2_gather_two(const struct tcv_groups *groups,
			 const u8 *const rows[2], u8 *const out[2])
{
	struct rows both = { { rows[0], rows[1] }, { out[0], out[1] }, 2 };

	gather_rows(groups, both);
}
