// SPDX-License-Identifier: MIT
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "board.h"
#include "reference.h"

#define RESET_POLLS 5000
#define RUN_CYCLES 10000
#define LONGEST_LATENCY 200
#define LONGEST_FREEZE 600
#define FREEZE_CHANCE 2048
#define BUFFER_PAGES (TINYCV_HW_MAX_BUFFER / PAGE)

static u8 *board_find(void *context, uint64_t address, size_t bytes, bool write)
{
	struct board *board = context;
	u8 *found = memory_find(&board->memory, address, bytes, write);

	board->strays += !found;
	board->walks += memory_is_list(&board->memory, address);
	return board->doomed && !--board->doomed ? NULL : found;
}

/* A channel that stalls at all now and then does so for long, to fill the queues. */
static u32 board_stalls(void *context)
{
	struct board *board = context;
	u64 dice = tcv_random_bits(&board->random);
	u32 stalled = 0;

	for (u32 c = 0; c < BUS_CHANNELS; c++, dice >>= 8)
		stalled |= ((u8)dice < board->stalls[c]) << c;

	if (board->bus.cycles >= board->thaw) {
		board->frozen = dice % FREEZE_CHANCE ? 0 : stalled;
		if (board->frozen)
			board->thaw = board->bus.cycles +
				      tcv_random_in(&board->random, 1,
						    LONGEST_FREEZE);
	}
	return stalled | board->frozen;
}

void board_open_watched(struct board *board, u64 seed, bus_watcher *watch)
{
	const struct bus_system system = { board, board_find, board_stalls,
					   watch };
	struct bus *bus = &board->bus;

	*board = (struct board){ .random.seed = seed,
				 .ring_size = MEMORY_RING_PAGES };
	bus_open(bus, &system);
	memory_open(&board->memory, bus_read(bus, TINYCV_REG_DMA_BITS));
	board->logic.modes = bus_read(bus, TINYCV_REG_MODES);
	board->logic.line_bytes = bus_read(bus, TINYCV_REG_LINE_BYTES);
	if (!board_stop(board))
		errx(EXIT_FAILURE, "the core does not reset");
	board_start(board);
}

void board_open(struct board *board, u64 seed)
{
	board_open_watched(board, seed, NULL);
}

void board_close(struct board *board)
{
	bus_close(&board->bus);
	memory_close(&board->memory);
	free(board->src);
}

bool board_stop(struct board *board)
{
	struct bus *bus = &board->bus;

	bus_write(bus, TINYCV_REG_RESET, ++board->generation);
	bus_write(bus, TINYCV_REG_ENABLE, ~board->generation);
	for (u32 i = 0; i < RESET_POLLS; i++) {
		if (bus_read(bus, TINYCV_REG_RESET_ACK) == board->generation)
			return true;
	}
	return false;
}

static void acknowledge(struct bus *bus)
{
	bus_write(bus, TINYCV_REG_EVENTS_ACK, bus_read(bus, TINYCV_REG_EVENTS));
}

void board_start(struct board *board)
{
	struct bus *bus = &board->bus;

	board->tail = 0;
	bus_write(bus, TINYCV_REG_RING_SIZE, board->ring_size);
	bus_write(bus, TINYCV_REG_TAIL, 0);
	bus_write(bus, TINYCV_REG_COMMANDS_LO, board->memory.base);
	bus_write(bus, TINYCV_REG_COMMANDS_HI, board->memory.base >> 32);
	acknowledge(bus);
	bus_write(bus, TINYCV_REG_ENABLE, board->generation);
}

void board_disturb(struct board *board)
{
	static const u8 chances[] = { 0, 0, 0, 8, 64, 128, 200 };
	static const s32 skews[] = { 0, 0, 1, -1, 2, -2, 9, -9 };
	struct tcv_random *random = &board->random;
	struct bus *bus = &board->bus;

	bus->latency = tcv_random_size(random, LONGEST_LATENCY);
	bus->master.skew = tcv_random_of(random, skews);
	bus->master.wide = tcv_random_chance(random, 2);
	bus->slave = BUS_PIPELINED;
	if (tcv_random_chance(random, 2))
		bus->slave = tcv_random_in(random, 0, BUS_SLAVES - 1);
	/* It pays the latency for each burst, which would only make tests long. */
	if (bus->slave == BUS_ONE_AT_A_TIME)
		bus->latency %= 8;
	for (u32 c = 0; c < BUS_CHANNELS; c++)
		board->stalls[c] = tcv_random_of(random, chances);
}

/* Often just before the end of a block, or at the end of the largest buffer. */
static u32 first_page(struct tcv_random *random, const struct area *area)
{
	u32 last = BUFFER_PAGES - area->pages;
	u32 page = tcv_random_in(random, 0, last);

	if (tcv_random_chance(random, 2))
		page |= TINYCV_HW_BLOCK_ENTRIES - 1;
	return tcv_random_chance(random, 8) ? last : min(page, last);
}

/* Each plane gets a buffer of its own, in which the same pages lie elsewhere. */
static void list_planes(struct board *board, struct drm_tinycv_image *image,
			u32 planes, const struct area *area, u64 *lists,
			bool aligned)
{
	for (u32 p = 0; p < planes; p++) {
		u32 page = aligned ? 0 : first_page(&board->random, area);

		lists[p] =
			memory_list(&board->memory, &board->random, area, page);
		image->planes[p].offset += (u64)page * PAGE + area->lead;
	}
}

/* Often with an end at the end of a page, where a stray access finds no other. */
static struct area store(struct board *board, const u8 *bytes, size_t size,
			 enum access access, bool aligned)
{
	struct tcv_random *random = &board->random;
	u32 lead = tcv_random_in(random, 0, PAGE - 1);

	if (tcv_random_chance(random, 3))
		lead = -size % PAGE;
	if (aligned || tcv_random_chance(random, 4))
		lead = 0;
	return memory_store(&board->memory, random, bytes, size, lead, access);
}

void board_load(struct board *board, const struct tcv_sample *sample,
		bool aligned)
{
	struct drm_tinycv_op *op = &board->task.op;
	size_t size = sample->dst_size;
	struct area src;

	free(board->src);
	board->src = malloc(sample->src_size + 3 * size);
	if (!board->src)
		err(EXIT_FAILURE, "no memory for a job");
	board->before = board->src + sample->src_size;
	board->want = board->before + size;
	board->got = board->want + size;

	tcv_sample_fill(sample, &board->random, board->src);
	tcv_random_bytes(&board->random, board->before, size);
	memcpy(board->want, board->before, size);
	reference_run(sample, board->src, board->want);

	memory_clear(&board->memory);
	tcv_sample_bind(sample, NULL, NULL, &board->task);
	src = store(board, board->src, sample->src_size, READ_ONLY, aligned);
	board->dst = store(board, board->before, size, READ_WRITE, aligned);
	list_planes(board, &op->src, tcv_src_planes(op), &src, board->lists.src,
		    aligned);
	list_planes(board, &op->dst, tcv_planes(&op->dst), &board->dst,
		    board->lists.dst, aligned);
	board->strays = 0;
	board->walks = 0;
	board_begin(board);
}

void board_begin(struct board *board)
{
	board->predicted = 0;
	board->limit = U64_MAX;
	tinycv_lower_begin(&board->lowering, &board->logic, &board->task,
			   &board->lists);
}

struct tinycv_hw_command *board_claim(struct board *board)
{
	return (void *)board->memory.bytes[board->tail++ % board->ring_size];
}

void board_kick(struct board *board)
{
	bus_write(&board->bus, TINYCV_REG_TAIL, board->tail);
}

static u32 budget_of(const struct board *board)
{
	return min_t(u64, board->limit - min(board->predicted, board->limit),
		     U32_MAX);
}

static bool is_fed(const struct board *board)
{
	return tinycv_lower_is_done(&board->lowering) ||
	       !(budget_of(board) || tinycv_lower_is_in_row(&board->lowering));
}

static void feed(struct board *board, u32 head)
{
	while (board->tail - head < board->ring_size && !is_fed(board)) {
		struct tinycv_hw_command *command = board_claim(board);
		bool half = board->tail % DIV_ROUND_UP(board->ring_size, 2) ==
			    0;

		board->predicted +=
			tinycv_lower_next(&board->lowering, command,
					  half ? TINYCV_HW_NOTIFY : 0,
					  budget_of(board));
	}
	board_kick(board);
}

/* It looks only after an interrupt, so a core that forgets one is seen to hang. */
u32 board_run(struct board *board, u64 cycles)
{
	struct bus *bus = &board->bus;
	u64 end = bus->cycles + cycles;

	for (;;) {
		u32 head, status;

		acknowledge(bus);
		head = bus_read(bus, TINYCV_REG_HEAD);
		status = bus_read(bus, TINYCV_REG_STATUS);
		if (status || (head == board->tail && is_fed(board)))
			return status;

		feed(board, head);
		while (!bus->out.irq) {
			if (bus->cycles >= end)
				return BOARD_RUNNING;
			bus_run(bus, min(end - bus->cycles, RUN_CYCLES));
		}
	}
}

const char *board_compare(struct board *board, bool finished)
{
	static char text[80];

	if (board->strays)
		return "a burst went astray";
	if (!bus_is_idle(&board->bus))
		return "a burst is still in flight";
	if (!memory_load(&board->memory, &board->dst, board->got))
		return "a byte outside the destination was written";

	for (size_t i = 0; i < board->dst.size; i++) {
		if (board->got[i] == board->want[i] ||
		    (!finished && board->got[i] == board->before[i]))
			continue;
		snprintf(text, sizeof(text), "byte %zu is %#x, not %#x", i,
			 board->got[i], board->want[i]);
		return text;
	}
	return NULL;
}
