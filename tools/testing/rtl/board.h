/* SPDX-License-Identifier: MIT */
/* The simulated core with memory, and as much of a driver as it needs. */
#ifndef RTL_BOARD_H
#define RTL_BOARD_H

#include "lower/lower.h"
#include "memory.h"
#include "sim/bus.h"
#include "tests/sample.h"

/* What board_run() returns besides an &enum tinycv_hw_status. */
#define BOARD_RUNNING 100

/**
 * struct board - A core, and the job that it has
 * @random: Seeded by board_open().
 * @bus: The core.
 * @memory: What it can reach.
 * @logic: Its parameters.
 * @ring_size: The ring's entries, from the next reset on.
 * @stalls: For each &enum bus_channel, its stalled cycles in 256.
 * @frozen: Channels that stall all the time, as bits.
 * @thaw: The cycle at which they go on.
 * @doomed: Counts bursts down, and the one that makes it 0 fails.
 * @strays: Bursts that went where the job has no business.
 * @walks: Bursts of the job that read a scatter list.
 * @tail: Commands written since the reset.
 * @generation: The RESET register.
 * @task: The job's operation, with the offsets of its buffers.
 * @lists: Those buffers.
 * @dst: Its destination.
 * @lowering: How far it has been sent.
 * @predicted: The cycles of the commands so far, as the lowering predicts them.
 * @limit: No row is begun once @predicted has reached this.
 * @src: Its source.
 * @before: What its destination held.
 * @want: What the scalar reference makes of that.
 * @got: Room to read the destination into.
 */
struct board {
	struct tcv_random random;
	struct bus bus;
	struct memory memory;
	struct tinycv_logic logic;
	u32 ring_size;
	u8 stalls[BUS_CHANNELS];
	u32 frozen;
	u64 thaw;
	u32 doomed;
	u32 strays;
	u32 walks;
	u32 tail;
	u32 generation;

	struct tcv_task task;
	struct tinycv_lists lists;
	struct area dst;
	struct tinycv_lowering lowering;
	u64 predicted;
	u64 limit;
	u8 *src, *before, *want, *got;
};

void board_open(struct board *board, u64 seed);
void board_open_watched(struct board *board, u64 seed, bus_watcher *watch);
void board_close(struct board *board);

/* Resets the core as the driver does. False if it is not acknowledged. */
bool board_stop(struct board *board);
/* Sets the ring up, and lets the core take commands. */
void board_start(struct board *board);

/* From now on the bus has some other latency, slave and master, and stalls at random. */
void board_disturb(struct board *board);

/*
 * Puts a sample in memory, with fresh pixels. It has to stay in place. If it is
 * @aligned its buffers start with their pages, and else anywhere.
 */
void board_load(struct board *board, const struct tcv_sample *sample,
		bool aligned);
/* Starts the lowering of that job, or starts it again. */
void board_begin(struct board *board);

/* The next entry of the ring, which board_kick() hands over. */
struct tinycv_hw_command *board_claim(struct board *board);
void board_kick(struct board *board);

/* Feeds the ring and serves the interrupt, for about @cycles at most. */
u32 board_run(struct board *board, u64 cycles);

/*
 * What is wrong with memory, or NULL. Unless the job is @finished, a byte of the
 * destination may still be what it was.
 */
const char *board_compare(struct board *board, bool finished);

#endif /* RTL_BOARD_H */
