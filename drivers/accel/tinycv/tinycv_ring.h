/* SPDX-License-Identifier: GPL-2.0-only */
/* The accelerator's registers and command ring. Callers serialise. */
#ifndef TINYCV_RING_H
#define TINYCV_RING_H

#include <linux/types.h>

#include "lower/support.h"
#include "tinycv_hw.h"

#define TINYCV_RING_SIZE 32

/*
 * The driver's side of the hardware interface.
 * @doorbell: The doorbell register, or NULL if the device needs none.
 * @dma: Bus address of @commands.
 * @generation: The last value of the RESET register.
 * @head: Completed commands seen since the reset.
 * @tail: Commands written since the reset.
 */
struct tinycv_ring {
	void __iomem *regs;
	void __iomem *doorbell;
	struct tinycv_hw_command *commands;
	dma_addr_t dma;
	u32 generation;
	u32 head;
	u32 tail;
};

/**
 * struct tinycv_caps - An accelerator's read-only registers
 * @version: Of the hardware interface, as major << 16 | minor.
 * @dma_bits: Width of its bus addresses.
 * @logic: The parameters that decide which operations it can run.
 */
struct tinycv_caps {
	u32 version;
	u32 dma_bits;
	struct tinycv_logic logic;
};

struct device;

/*
 * 0 if this driver can operate the device behind @regs, which it only reads.
 * Otherwise -ENODEV, with a message if it is an accelerator of another version.
 */
int tinycv_ring_identify(struct device *dev, const void __iomem *regs);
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

/* The next command to fill in. The ring must have a free entry. */
struct tinycv_hw_command *tinycv_ring_claim(struct tinycv_ring *ring);
/* Hands the claimed commands to the device. */
void tinycv_ring_kick(struct tinycv_ring *ring);

/* Newly completed commands, or -EIO for a fault or an impossible HEAD. */
int tinycv_ring_reap(struct tinycv_ring *ring);
/* Changes while the device works through its commands. */
u32 tinycv_ring_progress(const struct tinycv_ring *ring);
/* The count wraps, and a loss of power clears it. */
u32 tinycv_ring_busy_cycles(const struct tinycv_ring *ring);
/* The device says that it has run every command, so an interrupt is due. */
bool tinycv_ring_is_drained(const struct tinycv_ring *ring);

/* For the interrupt handler, at any time. False if the device has raised none. */
bool tinycv_ring_acknowledge(struct tinycv_ring *ring);

#endif /* TINYCV_RING_H */
