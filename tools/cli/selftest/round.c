// SPDX-License-Identifier: MIT
/*
 * Every round has other bytes in the same memory, so that one which is left in a
 * cache is wrong. The CPU writes both images just before the job, which leaves
 * dirty lines that the device must see and that must not land on its result. In
 * every other round it then reads them, which leaves clean lines that must not
 * hide the result. Not in all, since the sync for that read could make up for a
 * missing one after the write.
 */
#include <stdlib.h>
#include <sys/param.h>

#include "common/failure.h"
#include "round.h"

static const char *const side_names[SIDES] = { "source", "destination" };

int round_init(struct round *round, const size_t bytes[SIDES])
{
	*round = (struct round){
		.before = { malloc(bytes[SRC]), malloc(bytes[DST]) },
		.want = malloc(bytes[DST]),
		.earlier = malloc(bytes[DST]),
		.got = malloc(MAX(bytes[SRC], bytes[DST])),
	};
	if (round->before[SRC] && round->before[DST] && round->want &&
	    round->earlier && round->got)
		return 0;
	return fail("there is no memory for the expected results");
}

void round_free(struct round *round)
{
	free(round->before[SRC]);
	free(round->before[DST]);
	free(round->want);
	free(round->earlier);
	free(round->got);
	tinycv_recipe_destroy(round->sketch.recipe);
}

/* The top bytes of a linear congruential generator, with Knuth's constants. */
static void scramble(uint8_t *bytes, size_t count, uint64_t *state)
{
	for (size_t i = 0; i < count; i++) {
		*state = *state * 6364136223846793005 + 1442695040888963407;
		bytes[i] = *state >> 56;
	}
}

int round_prepare(struct round *round, uint32_t seed, struct tinycv *reference)
{
	uint64_t state = ((uint64_t)seed << 32) +
			 (uint64_t)round->number * SAMPLE_COUNT +
			 (round->sample - samples);
	struct sketch sketch = round->sketch;
	uint8_t *spare = round->earlier;
	double time;

	round->earlier = round->want;
	round->want = spare;
	for (int side = 0; side < SIDES; side++)
		scramble(round->before[side], sketch.bytes[side], &state);
	memcpy(round->want, round->before[DST], sketch.bytes[DST]);

	sketch.images[SRC].planes[0].data = round->before[SRC];
	sketch.images[DST].planes[0].data = round->want;
	return library(run_sketch(&sketch, reference, &time));
}

/* What wrong bytes equal tells which write was lost, or which cache is stale. */
static int describe(const struct round *round, enum side side,
		    const uint8_t *want)
{
	const uint8_t *got = round->got;
	const struct tinycv_plane *plane = round->sketch.images[side].planes;
	size_t wrong = 0, first = 0, unwritten = 0, outdated = 0;
	char place[64] = "before row 0", clue[96] = "";

	for (size_t i = 0; i < round->sketch.bytes[side]; i++) {
		if (got[i] == want[i])
			continue;
		if (!wrong++)
			first = i;
		unwritten += got[i] == round->before[side][i];
		if (side == DST && round->number)
			outdated += got[i] == round->earlier[i];
	}

	if (first >= plane->offset)
		snprintf(place, sizeof(place), "at row %u, byte %u",
			 (uint32_t)(first - plane->offset) / plane->stride,
			 (uint32_t)(first - plane->offset) % plane->stride);
	if (want == round->want)
		snprintf(clue, sizeof(clue),
			 "; %zu as before the job, %zu as in the last round",
			 unwritten, outdated);
	return fail("%zu wrong in the %s, first %s (0x%02x for 0x%02x)%s",
		    wrong, side_names[side], place, got[first], want[first],
		    clue);
}

static int write_side(const struct round *round, const struct memory *memory,
		      enum side side)
{
	const struct block *block = &memory->blocks[side];

	if (block_begin(block, TINYCV_ACCESS_WRITE))
		return FAILED;
	memcpy(block->data, round->before[side], round->sketch.bytes[side]);
	return block_end(block, TINYCV_ACCESS_WRITE);
}

/* The memory is read once, since a stale line may be gone at a second look. */
static int read_side(const struct round *round, const struct memory *memory,
		     enum side side, const uint8_t *want)
{
	const struct block *block = &memory->blocks[side];
	size_t bytes = round->sketch.bytes[side];

	if (block_begin(block, TINYCV_ACCESS_READ))
		return FAILED;
	memcpy(round->got, block->data, bytes);
	if (block_end(block, TINYCV_ACCESS_READ))
		return FAILED;

	if (!memcmp(round->got, want, bytes))
		return 0;
	return describe(round, side, want);
}

static int read_both(const struct round *round, const struct memory *memory,
		     const uint8_t *destination)
{
	return read_side(round, memory, DST, destination) ?:
		       read_side(round, memory, SRC, round->before[SRC]);
}

int round_play(const struct round *round, struct tinycv *ctx,
	       const struct memory *memory, double *milliseconds)
{
	struct sketch sketch = round->sketch;
	int err;

	for (int side = 0; side < SIDES; side++) {
		block_bind(&memory->blocks[side], &sketch.images[side]);
		if (write_side(round, memory, side))
			return about("before the job", FAILED);
	}
	if (round->number % 2 && read_both(round, memory, round->before[DST]))
		return about("before the job", FAILED);

	err = run_sketch(&sketch, ctx, milliseconds);
	if (!err)
		return read_both(round, memory, round->want);

	failure_set("%s", tinycv_last_error_as(TINYCV_SPELL_MEMBERS));
	if (err != -EOPNOTSUPP && err != -ENXIO)
		return FAILED;
	return about("after a refusal", read_both(round, memory, round->before[DST])) ?:
		       DECLINED;
}
