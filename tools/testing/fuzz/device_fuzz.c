// SPDX-License-Identifier: MIT
/*
 * The device's command parser. The first bytes choose a valid command, and each
 * four after them damage one byte of it, of its lists or of the registers.
 */
#include <stdlib.h>

#include "board.h"
#include "fuzzer.h"

#define ELEMENTS 32
#define MAX_PIECES 2
#define FIRST_SEGMENTS (8 * sizeof(struct tinycv_hw_segment))

struct damage {
	u8 target;
	u8 offset[2];
	u8 value;
};

static void apply(struct test_board *b, const struct damage *damage)
{
	struct tinycv_hw_command *command = &b->ram.command;
	const struct {
		void *start;
		size_t size;
	} targets[] = {
		{ &command->op, sizeof(command->op) },
		{ command->op.params, sizeof(command->op.params) },
		{ command, offsetof(struct tinycv_hw_command, op) },
		{ b->ram.src.blocks, FIRST_SEGMENTS },
		{ b->ram.dst.blocks, FIRST_SEGMENTS },
		{ &b->ram.dst.blocks[0].next, sizeof(u64) },
		{ (u8 *)b->regs + TINYCV_REG_RESET,
		  TINYCV_REG_COMPLETIONS_HI + sizeof(u32) - TINYCV_REG_RESET },
	};
	size_t target = damage->target % ARRAY_SIZE(targets);
	u8 *start = targets[target].start;

	start[tcv_load16(damage->offset) % targets[target].size] =
		damage->value;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const u8 pixels[BOARD_BUFFER];
	static struct test_board board;
	static struct tcv_sample sample;
	struct tcv_random random = {};
	struct damage damage;

	if (size < sizeof(u32))
		return 0;

	random.seed = tcv_load32(data);
	tcv_sample_make(&sample, &random, data[0] % TCV_SAMPLE_KINDS, ELEMENTS);
	board_start(&board, U32_MAX, 64);
	board_queue(&board, &sample, pixels, pixels);

	for (size_t at = sizeof(u32); at + sizeof(damage) <= size;
	     at += sizeof(damage)) {
		memcpy(&damage, data + at, sizeof(damage));
		apply(&board, &damage);
		board.pieces = MAX_PIECES;
	}

	/* With no damage it has to succeed. */
	if (board_run(&board) && size < sizeof(u32) + sizeof(damage))
		abort();
	return 0;
}
