// SPDX-License-Identifier: MIT
#include <stdio.h>
#include <stdlib.h>

#include "mutant.h"

#define MOST_CHANGES 4
#define MOST_ELEMENTS 2048
#define OP_WORDS (sizeof(struct drm_tinycv_op) / sizeof(u32))

/* The formulas of a 16-bit letterbox are checked too, so they count as words. */
#define WORDS (OP_WORDS + 3 * sizeof(struct drm_tinycv_mapping) / sizeof(u32))

struct tcv_sample sample;

struct change {
	u32 word;
	u32 value;
	bool relative;
};

void require(bool holds, const char *what)
{
	if (holds)
		return;
	fprintf(stderr, "%s: " TCV_OP_FORMAT "\n", what,
		TCV_OP_ARGS(&sample.op));
	abort();
}

static struct change draw_change(struct tcv_random *random)
{
	struct change change = { .word = tcv_random_in(random, 0, WORDS - 1) };

	change.relative = tcv_random_chance(random, 2);
	change.value = tcv_random_in(random, 0, 4) - 2;
	if (!change.relative)
		change.value += tcv_random_chance(random, 2) ?
					BIT(tcv_random_in(random, 0, 31)) :
					tcv_random_in(random, 0, U32_MAX);
	return change;
}

static void apply(const struct change *change)
{
	u8 *word =
		change->word < OP_WORDS ?
			(u8 *)&sample.op + change->word * sizeof(u32) :
			sample.table + (change->word - OP_WORDS) * sizeof(u32);

	tcv_store32(word,
		    change->value + (change->relative ? tcv_load32(word) : 0));
}

u8 *allocate(size_t size)
{
	u8 *memory = malloc(size ?: 1);

	require(memory, "out of memory");
	return memory;
}

u32 make_mutant(struct tcv_random *random)
{
	u32 kind = tcv_random_in(random, 0, TCV_SAMPLE_KINDS - 1);
	u32 elements = tcv_random_size(random, MOST_ELEMENTS);
	u32 count = tcv_random_in(random, 0, MOST_CHANGES);
	struct change changes[MOST_CHANGES];

	for (u32 i = 0; i < count; i++)
		changes[i] = draw_change(random);
	tcv_sample_make(&sample, random, kind, elements);
	for (u32 i = 0; i < count; i++)
		apply(&changes[i]);
	return count;
}
