// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dma-mapping.h>
#include <linux/io.h>
#include <linux/iopoll.h>

#include "tinycv_ring.h"

#define RING_BYTES (TINYCV_RING_SIZE * sizeof(struct tinycv_hw_command))

#define RESET_POLL_US 200

static_assert(sizeof(struct tinycv_hw_command) == TINYCV_HW_PAGE_SIZE);

int tinycv_ring_identify(struct device *dev, const void __iomem *regs)
{
	u32 version;

	if (readl(regs + TINYCV_REG_MAGIC) != TINYCV_HW_MAGIC)
		return -ENODEV;

	version = readl(regs + TINYCV_REG_VERSION);
	if (upper_16_bits(version) == TINYCV_HW_VERSION_MAJOR)
		return 0;

	dev_err(dev,
		"hardware version %u.%u is not supported: this driver needs %u.x\n",
		upper_16_bits(version), lower_16_bits(version),
		TINYCV_HW_VERSION_MAJOR);
	return -ENODEV;
}

struct tinycv_caps tinycv_ring_caps(const struct tinycv_ring *ring)
{
	return (struct tinycv_caps){
		.version = readl(ring->regs + TINYCV_REG_VERSION),
		.dma_bits = readl(ring->regs + TINYCV_REG_DMA_BITS),
		.logic.modes = readl(ring->regs + TINYCV_REG_MODES),
		.logic.line_bytes = readl(ring->regs + TINYCV_REG_LINE_BYTES),
	};
}

static void tinycv_ring_doorbell(const struct tinycv_ring *ring)
{
	if (ring->doorbell)
		writel(TINYCV_HW_DOORBELL, ring->doorbell);
}

int tinycv_ring_alloc(struct tinycv_ring *ring, struct device *dev)
{
	ring->commands =
		dma_alloc_coherent(dev, RING_BYTES, &ring->dma, GFP_KERNEL);
	return ring->commands ? 0 : -ENOMEM;
}

void tinycv_ring_free(struct tinycv_ring *ring, struct device *dev)
{
	dma_free_coherent(dev, RING_BYTES, ring->commands, ring->dma);
}

int tinycv_ring_stop(struct tinycv_ring *ring, unsigned int timeout_ms)
{
	void __iomem *regs = ring->regs;
	u32 ack = readl(regs + TINYCV_REG_RESET_ACK);

	/* Skip a value that the device would seem to have acknowledged. */
	do {
		ring->generation++;
	} while (ring->generation == ack);
	writel(ring->generation, regs + TINYCV_REG_RESET);
	writel(~ring->generation, regs + TINYCV_REG_ENABLE);
	tinycv_ring_doorbell(ring);

	return readl_poll_timeout(regs + TINYCV_REG_RESET_ACK, ack,
				  ack == ring->generation, RESET_POLL_US,
				  (u64)timeout_ms * USEC_PER_MSEC);
}

void tinycv_ring_start(struct tinycv_ring *ring)
{
	void __iomem *regs = ring->regs;

	ring->head = 0;
	ring->tail = 0;

	writel(TINYCV_RING_SIZE, regs + TINYCV_REG_RING_SIZE);
	writel(0, regs + TINYCV_REG_TAIL);
	writel(lower_32_bits(ring->dma), regs + TINYCV_REG_COMMANDS_LO);
	writel(upper_32_bits(ring->dma), regs + TINYCV_REG_COMMANDS_HI);
	tinycv_ring_acknowledge(ring);
	writel(ring->generation, regs + TINYCV_REG_ENABLE);
}

struct tinycv_hw_command *tinycv_ring_claim(struct tinycv_ring *ring)
{
	return &ring->commands[ring->tail++ % TINYCV_RING_SIZE];
}

void tinycv_ring_kick(struct tinycv_ring *ring)
{
	/* writel() orders the commands before the tail. */
	writel(ring->tail, ring->regs + TINYCV_REG_TAIL);
	tinycv_ring_doorbell(ring);
}

int tinycv_ring_reap(struct tinycv_ring *ring)
{
	/* readl() orders the head before the pixels. */
	u32 count = readl(ring->regs + TINYCV_REG_HEAD) - ring->head;

	if (count > tinycv_ring_used(ring) ||
	    readl(ring->regs + TINYCV_REG_STATUS) != TINYCV_HW_OK)
		return -EIO;

	ring->head += count;
	return count;
}

u32 tinycv_ring_progress(const struct tinycv_ring *ring)
{
	return readl(ring->regs + TINYCV_REG_PROGRESS) + ring->head;
}

u32 tinycv_ring_busy_cycles(const struct tinycv_ring *ring)
{
	return readl(ring->regs + TINYCV_REG_BUSY);
}

bool tinycv_ring_is_drained(const struct tinycv_ring *ring)
{
	return readl(ring->regs + TINYCV_REG_HEAD) == ring->tail;
}

bool tinycv_ring_acknowledge(struct tinycv_ring *ring)
{
	void __iomem *regs = ring->regs;
	u32 events = readl(regs + TINYCV_REG_EVENTS);

	if (events == readl(regs + TINYCV_REG_EVENTS_ACK))
		return false;

	writel(events, regs + TINYCV_REG_EVENTS_ACK);
	tinycv_ring_doorbell(ring);
	/* Flush the posted write, or the line stays high after the handler. */
	readl(regs + TINYCV_REG_EVENTS_ACK);
	return true;
}
