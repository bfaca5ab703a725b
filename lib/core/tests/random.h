/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Seeded random choices for tests, the same in and out of the kernel. */
#ifndef TCV_RANDOM_H
#define TCV_RANDOM_H

#include "../base.h"

/**
 * struct tcv_random - A source of choices
 * @seed: Any value. It changes with each choice.
 * @script: Bytes that make the first choices instead, as a fuzzer wants.
 * @script_size: How many are left; 0 for none.
 */
struct tcv_random {
	u64 seed;
	const u8 *script;
	size_t script_size;
};

/* The next output of SplitMix64. It never reads the script. */
static inline u64 tcv_random_bits(struct tcv_random *random)
{
	u64 bits = random->seed += 0x9e3779b97f4a7c15ULL;

	bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
	bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
	return bits ^ bits >> 31;
}

/* From @low to @high, both included. */
static inline u32 tcv_random_in(struct tcv_random *random, u32 low, u32 high)
{
	u32 span = high - low, bits = 0;

	if (!random->script_size)
		bits = tcv_random_bits(random);
	for (u32 left = span; left && random->script_size; left >>= 8) {
		bits = bits << 8 | *random->script++;
		random->script_size--;
	}
	return low + (span == U32_MAX ? bits : bits % (span + 1));
}

/* True once in @n times. */
static inline bool tcv_random_chance(struct tcv_random *random, u32 n)
{
	return tcv_random_in(random, 1, n) == n;
}

/* From 1 to @high, with each power of two about as likely as the next. */
static inline u32 tcv_random_size(struct tcv_random *random, u32 high)
{
	u64 bound = BIT_ULL(tcv_random_in(random, 1, fls64(high)) % 64);

	return tcv_random_in(random, 1, min_t(u64, bound, high));
}

#define tcv_random_of(random, array) \
	((array)[tcv_random_in(random, 0, ARRAY_SIZE(array) - 1)])

static inline void tcv_random_bytes(struct tcv_random *random, void *to,
				    size_t size)
{
	u8 *at = to;
	u64 bits;

	for (; size >= sizeof(bits); size -= sizeof(bits), at += sizeof(bits)) {
		bits = tcv_random_bits(random);
		__builtin_memcpy(at, &bits, sizeof(bits));
	}
	for (bits = tcv_random_bits(random); size; size--, bits >>= 8)
		*at++ = bits;
}

#endif /* TCV_RANDOM_H */
