/* SPDX-License-Identifier: MIT */
/* A board for the firmware in which the test plays the host and its driver. */
#ifndef TEST_BOARD_H
#define TEST_BOARD_H

#include "firmware/firmware.h"
#include "tests/sample.h"

/* Samples of this many elements fit. */
#define BOARD_ELEMENTS 256
#define BOARD_BUFFER TCV_SAMPLE_BYTES(BOARD_ELEMENTS)

/* Above 4 GiB, so that all 64 bits of an address matter. */
#define BOARD_RAM_ADDRESS (1ULL << 32)

/* A buffer whose segments are in reverse order, and so small that they chain. */
#define BOARD_SEGMENT 29
#define BOARD_SEGMENTS DIV_ROUND_UP(BOARD_BUFFER, BOARD_SEGMENT)

struct board_buffer {
	struct tinycv_hw_block
		blocks[DIV_ROUND_UP(BOARD_SEGMENTS, TINYCV_HW_BLOCK_SEGMENTS)];
	u8 segments[BOARD_SEGMENTS][BOARD_SEGMENT];
};

/* The host's memory. The rings have one entry. */
struct board_ram {
	struct tinycv_hw_command command;
	struct tinycv_hw_completion completion;
	struct board_buffer src;
	struct board_buffer dst;
};

/**
 * struct test_board - The firmware and all that is around it
 * @board: What the firmware sees.
 * @fw: The firmware.
 * @pieces: Pieces of work until the host asks for a reset.
 * @regs: The register page.
 * @ram: Last, so that ASan sees an access past it.
 */
struct test_board {
	struct board board;
	struct firmware fw;
	u32 pieces;
	u32 regs[TINYCV_HW_PAGE_SIZE / sizeof(u32)];
	struct board_ram ram;
};

/* Powers it on, resets it and sets up the rings. */
void board_start(struct test_board *b, u32 ops, u32 dma_bits);

/* Puts a sample and the contents of its buffers in RAM, and moves the tail. */
void board_queue(struct test_board *b, const struct tcv_sample *sample,
		 const u8 *src, const u8 *dst);

/* Lets the firmware run, and returns its STATUS register. */
u32 board_run(struct test_board *b);

void board_read_dst(const struct test_board *b, u8 *to, size_t size);

#endif /* TEST_BOARD_H */
