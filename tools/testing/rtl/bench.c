// SPDX-License-Identifier: MIT
/*
 * bench-rtl-MODEL
 *
 * Runs each workload on the core, and checks its bytes. Prints its name, its cycles
 * with usual and with slow memory, and its traffic on the bus, between tabs.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "board.h"
#include "workloads.h"

#define MOST_CYCLES 100000000
#define SLOW_LATENCY 200

static u32 cycles_of(struct board *board, const struct workload *workload,
		     u32 latency)
{
	static struct tcv_sample sample;
	struct bus *bus = &board->bus;
	u32 cycles = -bus_read(bus, TINYCV_REG_BUSY);
	const char *wrong;

	workload_sample(workload, &sample, NULL);
	board_load(board, &sample, true);
	bus->latency = latency;
	wrong = board_run(board, MOST_CYCLES) ? "it did not finish" :
						board_compare(board, true);
	if (wrong)
		errx(EXIT_FAILURE, "%s: %s", workload->name, wrong);

	cycles += bus_read(bus, TINYCV_REG_BUSY);
	if (workload->cycles && cycles > workload->cycles &&
	    latency == (workload->latency ?: BUS_LATENCY))
		errx(EXIT_FAILURE, "%s: %u cycles, and not at most %u",
		     workload->name, cycles, workload->cycles);
	return cycles;
}

int main(void)
{
	static struct board board;
	const struct bus *bus = &board.bus;

	board_open(&board, 1);
	for (size_t i = 0; i < num_workloads; i++) {
		const struct workload *workload = &workloads[i];
		u64 bytes = -(bus->bytes_read + bus->bytes_written);
		u32 usual = cycles_of(&board, workload, BUS_LATENCY);

		bytes += bus->bytes_read + bus->bytes_written;
		printf("%s\t%u\t%u\t%llu\n", workload->name, usual,
		       cycles_of(&board, workload, SLOW_LATENCY), bytes);
	}
	board_close(&board);
	return EXIT_SUCCESS;
}
