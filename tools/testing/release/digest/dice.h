/* SPDX-License-Identifier: MIT */
/*
 * Seeded choices. The record depends on every one, and on their order. C leaves
 * the order of arguments, operands and initializers open, so an expression may
 * hold two only if one needs the other's result.
 */
#ifndef DICE_H
#define DICE_H

#include <stdbool.h>
#include <stdint.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

struct dice {
	uint64_t state;
};

/* One to one, and each bit of @value reaches every bit of the result. */
static inline uint64_t scramble(uint64_t value)
{
	value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9ULL;
	value = (value ^ value >> 27) * 0x94d049bb133111ebULL;
	return value ^ value >> 31;
}

static inline uint64_t roll(struct dice *dice)
{
	dice->state += 0x9e3779b97f4a7c15ULL;
	return scramble(dice->state);
}

/* From @least to @most, both included. */
static inline uint32_t between(struct dice *dice, uint32_t least, uint32_t most)
{
	return least + ((roll(dice) >> 32) * (most - least + 1ULL) >> 32);
}

static inline bool one_in(struct dice *dice, uint32_t times)
{
	return between(dice, 1, times) == 1;
}

#define ONE_OF(dice, ...)                                           \
	({                                                          \
		static const uint32_t choices[] = { __VA_ARGS__ };  \
		choices[between(dice, 0, ARRAY_SIZE(choices) - 1)]; \
	})

#endif /* DICE_H */
