// SPDX-License-Identifier: MIT
#include <err.h>
#include <stdlib.h>

#include "memory.h"

#define MARGIN 0x5c
#define ENTRIES TINYCV_HW_BLOCK_ENTRIES

void memory_open(struct memory *memory, u32 dma_bits)
{
	u64 size = (u64)MEMORY_PAGES * PAGE;

	*memory = (struct memory){
		.base = (U64_MAX >> (64 - dma_bits)) - size + 1,
		.bytes = calloc(MEMORY_PAGES, PAGE),
	};
	if (!memory->bytes)
		err(EXIT_FAILURE, "no memory for the testbench");
	memset(memory->access, READ_ONLY, MEMORY_RING_PAGES);
	for (u32 i = 0; i < ARRAY_SIZE(memory->order); i++)
		memory->order[i] = MEMORY_RING_PAGES + i;
}

void memory_close(struct memory *memory)
{
	free(memory->bytes);
}

void memory_clear(struct memory *memory)
{
	while (memory->used)
		memory->access[memory->order[--memory->used]] = NO_ACCESS;
}

u8 *memory_find(const struct memory *memory, u64 address, size_t bytes,
		bool write)
{
	u64 page = (address - memory->base) / PAGE;

	if (page >= MEMORY_PAGES || address % PAGE + bytes > PAGE ||
	    memory->access[page] < (write ? READ_WRITE : READ_LIST))
		return NULL;
	return &memory->bytes[page][address % PAGE];
}

bool memory_is_list(const struct memory *memory, u64 address)
{
	u64 page = (address - memory->base) / PAGE;

	return page < MEMORY_PAGES && memory->access[page] == READ_LIST;
}

static u32 take_page(struct memory *memory, struct tcv_random *random,
		     enum access access, u8 contents)
{
	u32 pick, page;

	if (memory->used == ARRAY_SIZE(memory->order))
		errx(EXIT_FAILURE, "the job is too large for the testbench");

	pick = tcv_random_in(random, memory->used,
			     ARRAY_SIZE(memory->order) - 1);
	page = memory->order[pick];
	memory->order[pick] = memory->order[memory->used];
	memory->order[memory->used++] = page;
	memory->access[page] = access;
	memset(memory->bytes[page], contents, PAGE);
	return page;
}

static u8 *byte_at(const struct memory *memory, const struct area *area,
		   size_t at)
{
	return &memory->bytes[memory->order[area->first + at / PAGE]]
			     [at % PAGE];
}

/* Bytes from @done on that lie in one page. */
static size_t run_at(const struct area *area, size_t done)
{
	return min(area->size - done, PAGE - (area->lead + done) % PAGE);
}

struct area memory_store(struct memory *memory, struct tcv_random *random,
			 const u8 *bytes, size_t size, u32 lead,
			 enum access access)
{
	struct area area = { memory->used, DIV_ROUND_UP(lead + size, PAGE),
			     lead, size };

	for (u32 i = 0; i < area.pages; i++)
		take_page(memory, random, access, MARGIN);
	for (size_t done = 0; done < size; done += run_at(&area, done))
		memcpy(byte_at(memory, &area, lead + done), bytes + done,
		       run_at(&area, done));
	return area;
}

static bool is_margin(const struct memory *memory, const struct area *area,
		      size_t from, size_t to)
{
	while (from < to && *byte_at(memory, area, from) == MARGIN)
		from++;
	return from == to;
}

bool memory_load(const struct memory *memory, const struct area *area,
		 u8 *bytes)
{
	for (size_t done = 0; done < area->size; done += run_at(area, done))
		memcpy(bytes + done, byte_at(memory, area, area->lead + done),
		       run_at(area, done));

	return is_margin(memory, area, 0, area->lead) &&
	       is_margin(memory, area, area->lead + area->size,
			 (size_t)area->pages * PAGE);
}

static u64 address_of(const struct memory *memory, u32 page)
{
	return memory->base + (u64)page * PAGE;
}

static void set_entry(struct memory *memory, u32 table, size_t index, u32 page,
		      u64 kind)
{
	tcv_store_sized(&memory->bytes[table][index * sizeof(u64)],
			address_of(memory, page) | kind, sizeof(u64));
}

u64 memory_list(struct memory *memory, struct tcv_random *random,
		const struct area *area, u32 page)
{
	u32 blocks = DIV_ROUND_UP(page + area->pages, ENTRIES), block = 0;
	u32 directory = take_page(memory, random, READ_LIST, 0);
	u32 start = tcv_random_in(random, 0, ENTRIES - max(blocks, 1U));

	for (u32 i = 0; i < area->pages; i++, page++) {
		if (!i || page % ENTRIES == 0) {
			block = take_page(memory, random, READ_LIST, 0);
			set_entry(memory, directory, start + page / ENTRIES,
				  block, TINYCV_HW_ENTRY_BLOCK);
		}
		set_entry(memory, block, page % ENTRIES,
			  memory->order[area->first + i], TINYCV_HW_ENTRY_PAGE);
	}
	return address_of(memory, directory) + start * sizeof(u64);
}
