// SPDX-License-Identifier: MIT
/* make rtl-bench: cycles and bus traffic of each workload, with its bytes checked. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "board.h"
#include "pixels/frame.h"
#include "workloads.h"

#define MOST_CYCLES 100000000

/* How many source pixels have weight on one axis, or with @shift their chroma. */
static u64 needed(struct tinycv_walk walk, u32 outputs, u32 shift)
{
	static bool seen[TCV_MAX_SIZE];
	u64 count = 0;

	memset(seen, 0, sizeof(seen));
	for (u32 i = 0; i < outputs; i++) {
		struct tinycv_taps taps = tinycv_walk_to(&walk, i);

		for (u32 t = 0; t < taps.count; t++) {
			u32 at = (taps.first + t * walk.step) >> shift;

			if (taps.fill &
			    (t ? TINYCV_FILL_REST : TINYCV_FILL_FIRST))
				continue;
			count += !seen[at];
			seen[at] = true;
		}
	}
	return count;
}

/* Each source byte that has weight, and each byte of the destination, once. */
static u64 least_bytes(const struct tinycv_shape *shape,
		       const struct tcv_sample *sample)
{
	const struct drm_tinycv_image *dst = &sample->op.dst;
	u64 bytes = sample->dst_size;
	struct tcv_frame frame;

	tcv_frame_of(&frame, &sample->op.src);
	for (u32 c = 0; c < frame.count; c++)
		bytes += needed(shape->x, dst->width, c ? frame.x_shift : 0) *
			 needed(shape->y, dst->height, c ? frame.y_shift : 0) *
			 (frame.channels / frame.count);
	return bytes;
}

/* Returns whether it kept its promise. */
static bool measure(struct board *board, const struct workload *workload)
{
	static struct tcv_sample sample;
	struct bus *bus = &board->bus;
	u32 cycles = -bus_read(bus, TINYCV_REG_BUSY);
	u64 bytes = -(bus->bytes_read + bus->bytes_written), least;
	const char *wrong;

	workload_sample(workload, &sample, NULL);
	board_load(board, &sample, true);
	wrong = board_run(board, MOST_CYCLES) ? "it did not finish" :
						board_compare(board, true);
	if (wrong)
		errx(EXIT_FAILURE, "%s: %s", workload->name, wrong);

	cycles += bus_read(bus, TINYCV_REG_BUSY);
	bytes += bus->bytes_read + bus->bytes_written;
	least = least_bytes(&board->lowering.shape, &sample);
	printf("%-38s %9u %9llu %9llu %9llu\n", workload->name, cycles, board->predicted, tinycv_task_cycles(&board->logic, &board->task), bytes+0*least);
	return !workload->cycles || cycles <= workload->cycles;
}

int main(void)
{
	static struct board board;
	bool kept = true;

	board_open(&board, 1);
	printf("A %u-bit bus, and memory that answers after %u cycles.\n\n",
	       8 * model_beat_bytes(), BUS_LATENCY);
	printf("%-38s %9s %9s %9s %6s\n", "Job", "Cycles", "Bytes", "Least",
	       "Ratio");
	for (size_t i = 0; i < num_workloads; i++)
		kept &= measure(&board, &workloads[i]);
	board_close(&board);

	if (!kept)
		errx(EXIT_FAILURE, "a camera job took too many cycles");
	return EXIT_SUCCESS;
}
