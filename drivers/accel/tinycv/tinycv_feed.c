// SPDX-License-Identifier: GPL-2.0-only
#include "tinycv_dma.h"
#include "tinycv_feed.h"
#include "tinycv_job.h"

/* The ring is then filled again while the device runs its other half. */
#define NOTIFY_EVERY (TINYCV_RING_SIZE / 2)

static_assert(sizeof_field(struct tinycv_hw_command, table) >= TCV_MAX_TABLE);

int tinycv_feed_check(const struct tinycv_caps *caps,
		      const struct drm_tinycv_op *op,
		      struct drm_tinycv_refusal *why)
{
	if (tinycv_version_is_2(caps->version))
		return tinycv_logic_check(&caps->logic, op, why);
	return tcv_check_engine(op, caps->ops, caps->features, why);
}

void tinycv_feed_begin(struct tinycv_feed *feed, const struct tinycv_job *job)
{
	feed->job = job;
	feed->begun = 0;
	feed->commands = 0;
	feed->partial = false;
}

/* Interface 1 takes an operation as it is. */
static void tinycv_feed_whole(struct tinycv_feed *feed,
			      struct tinycv_ring *ring)
{
	const struct tinycv_op *op = &feed->job->ops[feed->begun++];
	struct tinycv_hw_command *command = &tinycv_ring_claim(ring)->v1;
	const struct tcv_task *task = &op->task;

	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES; i++) {
		if (op->src[i])
			tinycv_dma_describe(op->src[i], &command->src[i]);
		if (op->dst[i])
			tinycv_dma_describe(op->dst[i], &command->dst[i]);
	}
	command->op = task->op;
	command->op.hints = 0; /* They are about the CPU. */
	command->flags = cpu_to_le32(task->table ? TINYCV_HW_COMMAND_TABLE : 0);
	if (task->table)
		memcpy(command->table, task->table, tcv_table_size(&task->op));
	feed->commands++;
}

static void tinycv_feed_begin_lowering(struct tinycv_feed *feed,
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

/* Begins an operation or makes one command of it, since it may have none. */
static void tinycv_feed_lowered(struct tinycv_feed *feed,
				const struct tinycv_logic *logic,
				struct tinycv_ring *ring)
{
	if (feed->partial) {
		bool notify = ++feed->commands % NOTIFY_EVERY == 0;

		tinycv_lower_next(&feed->lowering, &tinycv_ring_claim(ring)->v2,
				  notify ? TINYCV_HW2_NOTIFY : 0);
	} else {
		tinycv_feed_begin_lowering(feed, logic);
	}
	feed->partial = !tinycv_lower_is_done(&feed->lowering);
}

static bool tinycv_feed_is_done(const struct tinycv_feed *feed)
{
	return feed->begun == feed->job->num_ops && !feed->partial;
}

bool tinycv_feed_ring(struct tinycv_feed *feed, const struct tinycv_caps *caps,
		      struct tinycv_ring *ring)
{
	u32 before = feed->commands;

	while (!tinycv_feed_is_done(feed) &&
	       tinycv_ring_used(ring) < TINYCV_RING_SIZE) {
		if (tinycv_version_is_2(caps->version))
			tinycv_feed_lowered(feed, &caps->logic, ring);
		else
			tinycv_feed_whole(feed, ring);
	}

	if (feed->commands != before)
		tinycv_ring_kick(ring);
	return tinycv_feed_is_done(feed);
}
