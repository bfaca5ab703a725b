/* SPDX-License-Identifier: GPL-2.0-only */
/* The accelerator's registers and rings. Callers serialise. */
#ifndef TINYCV_RING_H
#define TINYCV_RING_H

#include <linux/types.h>

#include "tinycv_hw.h"

#define TINYCV_RING_SIZE 32

/**
 * struct tinycv_ring - The driver's side of the hardware interface
 * @regs: The register page.
 * @doorbell: The doorbell register.
 * @commands: The command ring.
 * @completions: The completion ring.
 * @dma: Bus address of @commands, which @completions follows.
 * @generation: The last value of the RESET register.
 * @head: Completions read since the reset.
 * @tail: Commands written since the reset.
 * @cookie_base: The cookie of the first command since the reset. It moves on
 *	at each reset, so that an old completion never looks new.
 */
struct tinycv_ring {
	void __iomem *regs;
	void __iomem *doorbell;
	struct tinycv_hw_command *commands;
	struct tinycv_hw_completion *completions;
	dma_addr_t dma;
	u32 generation;
	u32 head;
	u32 tail;
	u32 cookie_base;
};

/**
 * struct tinycv_caps - What an accelerator says of itself
 * @version: Of the hardware interface.
 * @ops: Bit n is set if it runs operation n.
 * @features: Bit n is set if it has feature n.
 * @dma_bits: Width of its bus addresses.
 */
struct tinycv_caps {
	u32 version;
	u32 ops;
	u32 features;
	u32 dma_bits;
};

struct device;

/* Only reads. False for anything that this driver cannot operate. */
bool tinycv_ring_identify(const void __iomem *regs);
struct tinycv_caps tinycv_ring_caps(const struct tinycv_ring *ring);

int tinycv_ring_alloc(struct tinycv_ring *ring, struct device *dev);
void tinycv_ring_free(struct tinycv_ring *ring, struct device *dev);

/* Resets the device. On success it does no DMA until it is started. */
int tinycv_ring_stop(struct tinycv_ring *ring, unsigned int timeout_ms);
void tinycv_ring_start(struct tinycv_ring *ring);

/* A command with its cookie set, for the caller to fill in; NULL if full. */
struct tinycv_hw_command *tinycv_ring_claim(struct tinycv_ring *ring);
/* Hands the claimed commands to the device. */
void tinycv_ring_kick(struct tinycv_ring *ring);

/* How many more commands have succeeded; -EIO for a fault or for nonsense. */
int tinycv_ring_reap(struct tinycv_ring *ring);
u32 tinycv_ring_progress(const struct tinycv_ring *ring);
/* The device says that it has run every command, so an interrupt is due. */
bool tinycv_ring_is_drained(const struct tinycv_ring *ring);

#endif /* TINYCV_RING_H */
