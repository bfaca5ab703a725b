// SPDX-License-Identifier: MIT
#include <stdlib.h>

#include "board.h"
#include "firmware/ring.h"

#define LOCAL_MEMORY (4U << 20)

static u8 *find(struct test_board *b, u64 address, size_t bytes)
{
	u64 offset = address - BOARD_RAM_ADDRESS;

	if (offset > sizeof(b->ram) || bytes > sizeof(b->ram) - offset)
		return NULL;
	return (u8 *)&b->ram + offset;
}

static u64 address_of(const struct test_board *b, const void *in_ram)
{
	return BOARD_RAM_ADDRESS + ((const u8 *)in_ram - (const u8 *)&b->ram);
}

static bool dma_read(void *context, u64 address, void *to, size_t bytes)
{
	const u8 *from = find(context, address, bytes);

	return from && memcpy(to, from, bytes);
}

static bool dma_write(void *context, u64 address, const void *from,
		      size_t bytes)
{
	u8 *to = find(context, address, bytes);

	return to && memcpy(to, from, bytes);
}

static void *local_alloc(size_t bytes)
{
	return bytes <= LOCAL_MEMORY ? malloc(bytes) : NULL;
}

static void pace(void *context)
{
	struct test_board *b = context;

	if (!b->pieces--)
		firmware_write(&b->fw, TINYCV_REG_RESET, b->fw.generation + 1);
}

static void write_address(struct test_board *b, u32 low, u32 high,
			  const void *in_ram)
{
	firmware_write(&b->fw, low, address_of(b, in_ram));
	firmware_write(&b->fw, high, address_of(b, in_ram) >> 32);
}

void board_start(struct test_board *b, u32 ops, u32 dma_bits)
{
	memset(b, 0, sizeof(*b));
	b->pieces = U32_MAX;
	b->board = (struct board){
		.context = b,
		.read = dma_read,
		.write = dma_write,
		.alloc = local_alloc,
		.free = free,
		.pace = pace,
		.regs = b->regs,
		.kernels = &tcv_scalar_kernels,
	};
	firmware_init(&b->fw, &b->board);

	firmware_write(&b->fw, TINYCV_REG_RESET, 1);
	firmware_reset(&b->fw, ops, dma_bits);
	firmware_write(&b->fw, TINYCV_REG_RING_SIZE, 1);
	write_address(b, TINYCV_REG_COMMANDS_LO, TINYCV_REG_COMMANDS_HI,
		      &b->ram.command);
	write_address(b, TINYCV_REG_COMPLETIONS_LO, TINYCV_REG_COMPLETIONS_HI,
		      &b->ram.completion);
	firmware_write(&b->fw, TINYCV_REG_ENABLE, 1);
}

static struct tinycv_hw_buffer scatter(struct test_board *b,
				       struct board_buffer *buffer,
				       const u8 *from, size_t size)
{
	size_t count = DIV_ROUND_UP(size, BOARD_SEGMENT);

	for (size_t i = 0; i < count; i++) {
		struct tinycv_hw_block *block =
			&buffer->blocks[i / TINYCV_HW_BLOCK_SEGMENTS];
		struct tinycv_hw_segment *segment =
			&block->segments[i % TINYCV_HW_BLOCK_SEGMENTS];
		u8 *to = buffer->segments[BOARD_SEGMENTS - 1 - i];

		segment->address = address_of(b, to);
		segment->bytes = min(size - i * BOARD_SEGMENT, BOARD_SEGMENT);
		memcpy(to, from + i * BOARD_SEGMENT, segment->bytes);
		block->next = address_of(b, block + 1);
	}
	return (struct tinycv_hw_buffer){
		.first_block = address_of(b, buffer->blocks),
		.segments = count,
	};
}

void board_queue(struct test_board *b, const struct tcv_sample *sample,
		 const u8 *src, const u8 *dst)
{
	struct tinycv_hw_command *command = &b->ram.command;
	u32 tail = firmware_read(&b->fw, TINYCV_REG_TAIL) + 1;

	command->cookie = ~tail;
	command->flags = sample->table_size ? TINYCV_HW_COMMAND_TABLE : 0;
	command->op = sample->op;
	memcpy(command->table, sample->table, sample->table_size);
	command->src[0] = scatter(b, &b->ram.src, src, sample->src_size);
	command->dst[0] = scatter(b, &b->ram.dst, dst, sample->dst_size);
	for (u32 i = 1; i < DRM_TINYCV_MAX_PLANES; i++) {
		command->src[i] = command->src[0];
		command->dst[i] = command->dst[0];
	}
	firmware_write(&b->fw, TINYCV_REG_TAIL, tail);
}

u32 board_run(struct test_board *b)
{
	if (firmware_has_command(&b->fw))
		firmware_run_command(&b->fw);
	return firmware_read(&b->fw, TINYCV_REG_STATUS);
}

void board_read_dst(const struct test_board *b, u8 *to, size_t size)
{
	for (size_t i = 0; i < size; i++)
		to[i] = b->ram.dst
				.segments[BOARD_SEGMENTS - 1 -
					  i / BOARD_SEGMENT][i % BOARD_SEGMENT];
}
