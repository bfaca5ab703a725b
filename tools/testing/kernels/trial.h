/* SPDX-License-Identifier: MIT */
/*
 * A trial makes up arguments for one row kernel, and calls it. It runs twice
 * with one seed: with the scalar kernels and with the SIMD ones. All the memory
 * that it took must then be equal, and so must the bytes around that memory.
 */
#ifndef KERNELS_TRIAL_H
#define KERNELS_TRIAL_H

#include "guarded.h"
#include "op.h"
#include "tests/random.h"

#define TRIAL_BUFFERS 24

enum placement {
	AFTER_A_GUARD,
	BEFORE_A_GUARD,
	AT_ANY_ADDRESS,
	PLACEMENTS
};

struct buffer {
	struct guarded memory;
	u8 *start;
	size_t size;
};

/**
 * struct trial - One run
 * @kernels: The table to call.
 * @entry: The name of the entry that is on trial.
 * @width: How long a row to make, in the kernel's own units.
 * @placement: Where its buffers lie.
 * @repeats: Calls of @entry for each that the trial asks for.
 * @random: Its choices.
 * @calls: How often it asked for @entry.
 * @nanoseconds: How long those calls took.
 * @taken: Buffers in use.
 * @buffers: Their memory, which is kept from run to run.
 */
struct trial {
	const struct tcv_kernels *kernels;
	const char *entry;
	u32 width;
	enum placement placement;
	u32 repeats;
	struct tcv_random random;
	u32 calls;
	u64 nanoseconds;
	u32 taken;
	struct buffer buffers[TRIAL_BUFFERS];
};

/* An entry that has no trial does not link. */
#define TRIAL_PROTOTYPE(entry, type) void try_##entry(struct trial *t);
TCV_EACH_KERNEL(TRIAL_PROTOTYPE)

static inline u32 pick(struct trial *t, u32 low, u32 high)
{
	return tcv_random_in(&t->random, low, high);
}

static inline bool one_in(struct trial *t, u32 n)
{
	return tcv_random_chance(&t->random, n);
}

/* From 0 to @high, and often one of those two. */
u64 pick_up_to(struct trial *t, u64 high);

/* Random bytes, to read or to write, at a multiple of @align. */
void *take_aligned(struct trial *t, size_t size, size_t align);

/* Takes a buffer with no alignment, as a row of an image has none. */
static inline u8 *take(struct trial *t, size_t size)
{
	return take_aligned(t, size, 1);
}

/* Leaves out of the comparison some bytes that a kernel may spoil. */
static inline void forget(void *start, size_t size)
{
	memset(start, 0, size);
}

u32 begin_calls(struct trial *t, const char *entry);
void end_calls(struct trial *t, const char *entry);

#define CALL(t, entry, ...)                                     \
	do {                                                    \
		for (u32 n_ = begin_calls(t, #entry); n_; n_--) \
			(t)->kernels->entry(__VA_ARGS__);       \
		end_calls(t, #entry);                           \
	} while (0)

/* Says where the memory of two runs differs, if it does. */
bool trials_agree(const struct trial *scalar, const struct trial *simd);

#endif /* KERNELS_TRIAL_H */
