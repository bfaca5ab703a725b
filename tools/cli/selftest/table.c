// SPDX-License-Identifier: MIT
#include <math.h>
#include <sys/param.h>

#include "common/failure.h"
#include "table.h"

#define NAME_WIDTH 21
#define CELL_WIDTH 8
#define MAX_NOTE 320

/**
 * struct cell - A job on one kind of memory
 * @result: That of its last round: 0, DECLINED or FAILED.
 * @round: The number of that round.
 * @best: The shortest time, in milliseconds.
 * @note: What went with a @result other than 0.
 */
struct cell {
	int result;
	uint32_t round;
	double best;
	char note[MAX_NOTE];
};

static int width_of(const struct memory *memory)
{
	return MAX(strlen(memory->name), CELL_WIDTH);
}

static void play(const struct selftest *test, const struct memory *memory,
		 struct cell *cell)
{
	double time = INFINITY;

	cell->round = test->round.number;
	cell->result = round_play(&test->round, test->ctx, memory, &time);
	if (!cell->round || time < cell->best)
		cell->best = time;
	if (cell->result)
		snprintf(cell->note, sizeof(cell->note), "%s",
			 failure_message());
}

static int fill_row(struct selftest *test, struct cell *cells)
{
	struct round *round = &test->round;
	unsigned int ended = 0;

	if (make_sketch(round->sample, test->size, &round->sketch))
		return FAILED;

	for (round->number = 0;
	     round->number < test->rounds && ended < test->memories.count;
	     round->number++) {
		if (round_prepare(round, test->seed, test->reference))
			return FAILED;

		for (unsigned int i = 0; i < test->memories.count; i++) {
			if (cells[i].result)
				continue;
			play(test, &test->memories.list[i], &cells[i]);
			ended += cells[i].result != 0;
		}
	}
	return 0;
}

static void print_cell(const struct cell *cell, int width, struct tally *tally)
{
	if (cell->result == FAILED) {
		printf("  %*s", width, "FAILED");
		tally->failed++;
	} else if (cell->result == DECLINED) {
		printf("  %*s", width, "declined");
		tally->declined++;
	} else {
		printf("  %*.3f", width, cell->best);
		tally->passed++;
	}
}

static void print_notes(const struct memories *memories,
			const struct cell *cells)
{
	const char *reason = "";

	for (unsigned int i = 0; i < memories->count; i++) {
		const struct cell *cell = &cells[i];

		if (cell->result == FAILED) {
			printf("    %s, round %u: %s\n", memories->list[i].name,
			       cell->round + 1, cell->note);
		} else if (cell->result && strcmp(cell->note, reason)) {
			reason = cell->note;
			printf("    declined: %s\n", reason);
		}
	}
}

/* The name goes out first, so that it is on the console if the board hangs. */
static int run_row(struct selftest *test, const struct sample *sample)
{
	const struct memories *memories = &test->memories;
	struct cell cells[MAX_MEMORIES] = {};
	int err;

	printf("  %-*s", NAME_WIDTH, sample->name);
	fflush(stdout);

	test->round.sample = sample;
	err = fill_row(test, cells);
	for (unsigned int i = 0; !err && i < memories->count; i++)
		print_cell(&cells[i], width_of(&memories->list[i]),
			   &test->tally);
	printf("\n");
	print_notes(memories, cells);
	return about(sample->name, err);
}

int run_table(struct selftest *test)
{
	const struct memories *memories = &test->memories;
	int err = 0;

	printf("  %-*s", NAME_WIDTH, "best time, in ms");
	for (unsigned int i = 0; i < memories->count; i++)
		printf("  %*s", width_of(&memories->list[i]),
		       memories->list[i].name);
	printf("\n");

	for (int i = 0; i < SAMPLE_COUNT && !err; i++)
		err = run_row(test, &samples[i]);
	return err;
}
