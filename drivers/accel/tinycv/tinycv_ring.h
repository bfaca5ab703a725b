/* SPDX-License-Identifier: GPL-2.0-only */
/* The accelerator's registers and rings. Callers serialise. */
#ifndef TINYCV_RING_H
#define TINYCV_RING_H

#include <linux/types.h>

#include "lower/support.h"
#include "tinycv_hw2.h"

#define TINYCV_RING_SIZE 32

union tinycv_command {
	struct tinycv_hw_command v1;
	struct tinycv_hw2_command v2;
};

/**
 * struct tinycv_ring - The driver's side of the hardware interface
 * @regs: The register page.
 * @doorbell: The doorbell register; for interface 2 it may be NULL.
 * @version: Of the hardware interface.
 * @commands: The command ring.
 * @completions: The completion ring, which only interface 1 writes.
 * @dma: Bus address of @commands, which @completions follows.
 * @generation: The last value of the RESET register.
 * @head: Completed commands seen since the reset.
 * @tail: Commands written since the reset.
 * @reported: HEAD plus STATUS at the last interrupt of interface 1.
 * @cookie_base: The cookie of the first command since the reset. It moves on
 *	at each reset, so that an old completion never looks new.
 */
struct tinycv_ring {
	void __iomem *regs;
	void __iomem *doorbell;
	u32 version;
	union tinycv_command *commands;
	struct tinycv_hw_completion *completions;
	dma_addr_t dma;
	u32 generation;
	u32 head;
	u32 tail;
	u32 reported;
	u32 cookie_base;
};

/**
 * struct tinycv_caps - What an accelerator says of itself
 * @version: Of the hardware interface.
 * @ops: Bit n is set if it runs operation n; for interface 2, some of them.
 * @features: Bit n is set if it has feature n.
 * @dma_bits: Width of its bus addresses.
 * @logic: The parameters of a device of interface 2.
 */
struct tinycv_caps {
	u32 version;
	u32 ops;
	u32 features;
	u32 dma_bits;
	struct tinycv_logic logic;
};

struct device;

static inline bool tinycv_version_is_2(u32 version)
{
	return version >> 16 == TINYCV_HW2_VERSION_MAJOR;
}

/* Only reads. The version, or 0 for anything that this driver cannot operate. */
u32 tinycv_ring_identify(const void __iomem *regs);
struct tinycv_caps tinycv_ring_caps(const struct tinycv_ring *ring);

int tinycv_ring_alloc(struct tinycv_ring *ring, struct device *dev);
void tinycv_ring_free(struct tinycv_ring *ring, struct device *dev);

/* Resets the device. On success it does no DMA until it is started. */
int tinycv_ring_stop(struct tinycv_ring *ring, unsigned int timeout_ms);
void tinycv_ring_start(struct tinycv_ring *ring);

static inline u32 tinycv_ring_used(const struct tinycv_ring *ring)
{
	return ring->tail - ring->head;
}

/* A command to fill in, with its cookie set if it has one. Needs a free entry. */
union tinycv_command *tinycv_ring_claim(struct tinycv_ring *ring);
/* Hands the claimed commands to the device. */
void tinycv_ring_kick(struct tinycv_ring *ring);

/* How many more commands have succeeded; -EIO for a fault or for nonsense. */
int tinycv_ring_reap(struct tinycv_ring *ring);
/* Changes while the device works through its commands. */
u32 tinycv_ring_progress(const struct tinycv_ring *ring);
/* A count that wraps, and that a loss of power clears; 0 for interface 1. */
u32 tinycv_ring_busy_cycles(const struct tinycv_ring *ring);
/* The device says that it has run every command, so an interrupt is due. */
bool tinycv_ring_is_drained(const struct tinycv_ring *ring);

/* For the interrupt handler, at any time. False if the device has raised none. */
bool tinycv_ring_acknowledge(struct tinycv_ring *ring);

#endif /* TINYCV_RING_H */
