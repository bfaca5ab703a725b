/* SPDX-License-Identifier: MIT */
/* The accelerator itself. It needs nothing but lib/core and a board. */
#ifndef DEVICE_FIRMWARE_H
#define DEVICE_FIRMWARE_H

#include "core.h"
#include "tinycv_hw.h"

/**
 * struct board - What the firmware runs on
 * @context: Passed to @read, @write and @pace.
 * @read: DMA from a bus address. False if any of the bytes is not memory.
 * @write: DMA to a bus address, likewise.
 * @alloc: Local memory with any contents, or NULL.
 * @free: Gives it back. Takes NULL too.
 * @pace: Called between pieces of work.
 * @regs: The register page.
 * @kernels: The row kernels to use.
 */
struct board {
	void *context;
	bool (*read)(void *context, u64 address, void *to, size_t bytes);
	bool (*write)(void *context, u64 address, const void *from,
		      size_t bytes);
	void *(*alloc)(size_t bytes);
	void (*free)(void *memory);
	void (*pace)(void *context);
	void *regs;
	const struct tcv_kernels *kernels;
};

/* The firmware keeps its own state, and never reads it back from registers. */
struct firmware {
	const struct board *board;
	u32 ops;
	u32 dma_bits;
	u32 generation;
	u32 head;
	u32 progress;
	enum tinycv_hw_status status;
};

static inline u32 firmware_read(const struct firmware *fw, u32 reg)
{
	const u32 *regs = fw->board->regs;

	return __atomic_load_n(&regs[reg / sizeof(u32)], __ATOMIC_ACQUIRE);
}

static inline void firmware_write(const struct firmware *fw, u32 reg, u32 value)
{
	u32 *regs = fw->board->regs;

	__atomic_store_n(&regs[reg / sizeof(u32)], value, __ATOMIC_RELEASE);
}

/*
 * At each doorbell a board answers a reset if one is wanted, runs commands
 * while there are any, and raises the interrupt if it ran some.
 */
void firmware_init(struct firmware *fw, const struct board *board);
bool firmware_reset_wanted(const struct firmware *fw);
void firmware_reset(struct firmware *fw, u32 ops, u32 dma_bits);
bool firmware_has_command(const struct firmware *fw);

/* Halts the device until the next reset. */
void firmware_fault(struct firmware *fw, enum tinycv_hw_status status);

/* Reports a step of work. False if the command has to be given up. */
bool firmware_advance(struct firmware *fw);

/* DMA within the device's address width. */
bool firmware_dma_read(const struct firmware *fw, u64 address, void *to,
		       size_t bytes);
bool firmware_dma_write(const struct firmware *fw, u64 address,
			const void *from, size_t bytes);

#endif /* DEVICE_FIRMWARE_H */
