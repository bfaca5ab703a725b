/* SPDX-License-Identifier: MIT */
/* The testbench's memory: scattered pages, and lists that make buffers of them. */
#ifndef RTL_MEMORY_H
#define RTL_MEMORY_H

#include "tests/random.h"
#include "tinycv_hw.h"

#define PAGE TINYCV_HW_PAGE_SIZE
#define MEMORY_PAGES 8192U
#define MEMORY_RING_PAGES 32

enum access {
	NO_ACCESS,
	READ_LIST, /* part of a scatter list */
	READ_ONLY,
	READ_WRITE
};

/**
 * struct memory - Pages that are handed out in a random order
 * @base: The bus address of the first, where the ring is.
 * @bytes: All of them.
 * @access: What the core may do with each.
 * @order: The pages after the ring, those that are in use first.
 * @used: How many of those are in use.
 */
struct memory {
	u64 base;
	u8 (*bytes)[PAGE];
	u8 access[MEMORY_PAGES];
	u16 order[MEMORY_PAGES - MEMORY_RING_PAGES];
	u32 used;
};

/**
 * struct area - Bytes that lie in pages of a &struct memory
 * @first: Its pages start here in &memory.order.
 * @pages: How many.
 * @lead: Bytes of the first page before its own.
 * @size: Its bytes. The rest of its pages is a margin of one value.
 */
struct area {
	u32 first;
	u32 pages;
	u32 lead;
	size_t size;
};

/* The memory ends with the highest address of @dma_bits. */
void memory_open(struct memory *memory, u32 dma_bits);
void memory_close(struct memory *memory);
/* Gives back all pages but the ring. */
void memory_clear(struct memory *memory);

/* NULL unless all the bytes lie in one page that allows it. */
u8 *memory_find(const struct memory *memory, u64 address, size_t bytes,
		bool write);
bool memory_is_list(const struct memory *memory, u64 address);

struct area memory_store(struct memory *memory, struct tcv_random *random,
			 const u8 *bytes, size_t size, u32 lead,
			 enum access access);
/* False if a margin has changed. */
bool memory_load(const struct memory *memory, const struct area *area,
		 u8 *bytes);

/*
 * Makes a buffer that has @area from page @page on, and no other page. Returns
 * the address of its directory.
 */
u64 memory_list(struct memory *memory, struct tcv_random *random,
		const struct area *area, u32 page);

#endif /* RTL_MEMORY_H */
