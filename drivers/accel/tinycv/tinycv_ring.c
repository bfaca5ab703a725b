// SPDX-License-Identifier: GPL-2.0-only
#include <linux/dma-mapping.h>
#include <linux/io.h>
#include <linux/iopoll.h>

#include "tinycv_ring.h"

#define COMMANDS_BYTES (TINYCV_RING_SIZE * sizeof(union tinycv_command))
#define RINGS_BYTES       \
	(COMMANDS_BYTES + \
	 TINYCV_RING_SIZE * sizeof(struct tinycv_hw_completion))

#define RESET_POLL_US 200

static_assert(sizeof(struct tinycv_hw_command) == TINYCV_HW_PAGE_SIZE);
static_assert(sizeof(struct tinycv_hw2_command) == TINYCV_HW_PAGE_SIZE);

u32 tinycv_ring_identify(const void __iomem *regs)
{
	u32 version;

	if (readl(regs + TINYCV_REG_MAGIC) != TINYCV_HW_MAGIC)
		return 0;

	version = readl(regs + TINYCV_REG_VERSION);
	if (upper_16_bits(version) == TINYCV_HW_VERSION_MAJOR ||
	    tinycv_version_is_2(version))
		return version;
	return 0;
}

struct tinycv_caps tinycv_ring_caps(const struct tinycv_ring *ring)
{
	void __iomem *regs = ring->regs;
	struct tinycv_caps caps = {
		.version = ring->version,
		.dma_bits = readl(regs + TINYCV_REG_DMA_BITS),
	};

	if (tinycv_version_is_2(caps.version)) {
		caps.logic.modes = readl(regs + TINYCV_HW2_REG_MODES);
		caps.logic.line_bytes = readl(regs + TINYCV_HW2_REG_LINE_BYTES);
		caps.ops = tinycv_logic_ops(&caps.logic);
		caps.features = TINYCV_LOGIC_FEATURES;
		return caps;
	}

	caps.ops = readl(regs + TINYCV_REG_OPS);
	if (lower_16_bits(caps.version))
		caps.features = readl(regs + TINYCV_REG_FEATURES);
	return caps;
}

static void tinycv_ring_doorbell(const struct tinycv_ring *ring)
{
	if (ring->doorbell)
		writel(TINYCV_HW_DOORBELL, ring->doorbell);
}

int tinycv_ring_alloc(struct tinycv_ring *ring, struct device *dev)
{
	void *memory;

	memory = dma_alloc_coherent(dev, RINGS_BYTES, &ring->dma, GFP_KERNEL);
	if (!memory)
		return -ENOMEM;

	ring->commands = memory;
	ring->completions = memory + COMMANDS_BYTES;
	return 0;
}

void tinycv_ring_free(struct tinycv_ring *ring, struct device *dev)
{
	dma_free_coherent(dev, RINGS_BYTES, ring->commands, ring->dma);
}

int tinycv_ring_stop(struct tinycv_ring *ring, unsigned int timeout_ms)
{
	void __iomem *regs = ring->regs;
	u32 ack = readl(regs + TINYCV_REG_RESET_ACK);

	/* A value that looks neither acknowledged nor enabled already. */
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
	dma_addr_t completions = ring->dma + COMMANDS_BYTES;
	void __iomem *regs = ring->regs;

	ring->cookie_base += ring->tail + 1;
	WRITE_ONCE(ring->reported, 0);
	ring->head = 0;
	ring->tail = 0;

	writel(TINYCV_RING_SIZE, regs + TINYCV_REG_RING_SIZE);
	writel(0, regs + TINYCV_REG_TAIL);
	writel(lower_32_bits(ring->dma), regs + TINYCV_REG_COMMANDS_LO);
	writel(upper_32_bits(ring->dma), regs + TINYCV_REG_COMMANDS_HI);
	if (tinycv_version_is_2(ring->version)) {
		tinycv_ring_acknowledge(ring);
	} else {
		writel(lower_32_bits(completions),
		       regs + TINYCV_REG_COMPLETIONS_LO);
		writel(upper_32_bits(completions),
		       regs + TINYCV_REG_COMPLETIONS_HI);
	}
	writel(ring->generation, regs + TINYCV_REG_ENABLE);
}

union tinycv_command *tinycv_ring_claim(struct tinycv_ring *ring)
{
	union tinycv_command *command =
		&ring->commands[ring->tail % TINYCV_RING_SIZE];

	if (!tinycv_version_is_2(ring->version))
		command->v1.cookie =
			cpu_to_le32(ring->cookie_base + ring->tail);
	ring->tail++;
	return command;
}

void tinycv_ring_kick(struct tinycv_ring *ring)
{
	/* writel() orders the commands before the tail. */
	writel(ring->tail, ring->regs + TINYCV_REG_TAIL);
	tinycv_ring_doorbell(ring);
}

/* Whether the command at the head has a completion that says it succeeded. */
static bool tinycv_ring_has_completion(const struct tinycv_ring *ring)
{
	const struct tinycv_hw_completion *done =
		&ring->completions[ring->head % TINYCV_RING_SIZE];

	return le32_to_cpu(READ_ONCE(done->cookie)) ==
		       ring->cookie_base + ring->head &&
	       le32_to_cpu(READ_ONCE(done->status)) == TINYCV_HW_OK;
}

int tinycv_ring_reap(struct tinycv_ring *ring)
{
	/* readl() orders the head before the completions and the pixels. */
	u32 count = readl(ring->regs + TINYCV_REG_HEAD) - ring->head;

	if (count > tinycv_ring_used(ring) ||
	    readl(ring->regs + TINYCV_REG_STATUS) != TINYCV_HW_OK)
		return -EIO;

	for (u32 i = 0; i < count; i++, ring->head++) {
		if (!tinycv_version_is_2(ring->version) &&
		    !tinycv_ring_has_completion(ring))
			return -EIO;
	}
	return count;
}

u32 tinycv_ring_progress(const struct tinycv_ring *ring)
{
	return readl(ring->regs + TINYCV_REG_PROGRESS) + ring->head;
}

u32 tinycv_ring_busy_cycles(const struct tinycv_ring *ring)
{
	if (!tinycv_version_is_2(ring->version))
		return 0;
	return readl(ring->regs + TINYCV_HW2_REG_BUSY);
}

bool tinycv_ring_is_drained(const struct tinycv_ring *ring)
{
	return readl(ring->regs + TINYCV_REG_HEAD) == ring->tail;
}

/*
 * Interface 1 has nothing to acknowledge. Disowning an interrupt that brings no
 * news lets the kernel see a line that is wrongly wired as a level.
 */
static bool tinycv_ring_has_news(struct tinycv_ring *ring)
{
	u32 now = readl(ring->regs + TINYCV_REG_HEAD) +
		  readl(ring->regs + TINYCV_REG_STATUS);

	return xchg(&ring->reported, now) != now;
}

bool tinycv_ring_acknowledge(struct tinycv_ring *ring)
{
	void __iomem *regs = ring->regs;
	u32 events;

	if (!tinycv_version_is_2(ring->version))
		return tinycv_ring_has_news(ring);

	events = readl(regs + TINYCV_HW2_REG_EVENTS);
	if (events == readl(regs + TINYCV_HW2_REG_EVENTS_ACK))
		return false;

	writel(events, regs + TINYCV_HW2_REG_EVENTS_ACK);
	tinycv_ring_doorbell(ring);
	/* Were the write still posted, the line would stay high past the handler. */
	readl(regs + TINYCV_HW2_REG_EVENTS_ACK);
	return true;
}
