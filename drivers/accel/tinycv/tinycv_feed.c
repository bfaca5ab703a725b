// SPDX-License-Identifier: GPL-2.0-only
#include "tinycv_dma.h"
#include "tinycv_feed.h"
#include "tinycv_job.h"

/* Refill one half of the ring while the device runs the other. */
#define NOTIFY_EVERY (TINYCV_RING_SIZE / 2)

void tinycv_feed_begin(struct tinycv_feed *feed, const struct tinycv_job *job)
{
	feed->job = job;
	feed->begun = 0;
	feed->commands = 0;
	feed->partial = false;
}

static void tinycv_feed_begin_op(struct tinycv_feed *feed,
				 const struct tinycv_logic *logic)
{
	const struct tinycv_op *op = &feed->job->ops[feed->begun++];
	struct tinycv_lists lists = {};

	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES; i++) {
		if (op->src[i])
			lists.src[i] = tinycv_dma_list(op->src[i]);
		if (op->dst[i])
			lists.dst[i] = tinycv_dma_list(op->dst[i]);
	}
	tinycv_lower_begin(&feed->lowering, logic, &op->task, &lists);
}

static void tinycv_feed_command(struct tinycv_feed *feed,
				struct tinycv_ring *ring)
{
	bool notify = ++feed->commands % NOTIFY_EVERY == 0;

	tinycv_lower_next(&feed->lowering, tinycv_ring_claim(ring),
			  notify ? TINYCV_HW_NOTIFY : 0);
}

static bool tinycv_feed_is_done(const struct tinycv_feed *feed)
{
	return feed->begun == feed->job->num_ops && !feed->partial;
}

bool tinycv_feed_ring(struct tinycv_feed *feed,
		      const struct tinycv_logic *logic,
		      struct tinycv_ring *ring)
{
	u32 before = feed->commands;

	while (!tinycv_feed_is_done(feed) &&
	       tinycv_ring_used(ring) < TINYCV_RING_SIZE) {
		if (feed->partial)
			tinycv_feed_command(feed, ring);
		else
			tinycv_feed_begin_op(feed, logic);
		/* An operation may have no command at all. */
		feed->partial = !tinycv_lower_is_done(&feed->lowering);
	}

	if (feed->commands != before)
		tinycv_ring_kick(ring);
	return tinycv_feed_is_done(feed);
}
