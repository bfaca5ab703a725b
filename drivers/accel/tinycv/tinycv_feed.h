/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A job as the commands of either hardware interface. They are made as the ring
 * has room, with no allocation, on a fence-signalling path.
 */
#ifndef TINYCV_FEED_H
#define TINYCV_FEED_H

#include "lower/lower.h"
#include "tinycv_ring.h"

struct tinycv_job;

/**
 * struct tinycv_feed - How much of a job has gone into the ring
 * @job: The job.
 * @begun: How many of its operations have, in whole or in part.
 * @commands: How many commands that has taken.
 * @partial: The last of those operations has more commands in @lowering.
 * @lowering: For interface 2.
 */
struct tinycv_feed {
	const struct tinycv_job *job;
	u32 begun;
	u32 commands;
	bool partial;
	struct tinycv_lowering lowering;
};

/* Takes a checked @op, and names what keeps it off the device. */
int tinycv_feed_check(const struct tinycv_caps *caps,
		      const struct drm_tinycv_op *op,
		      struct drm_tinycv_refusal *why);

void tinycv_feed_begin(struct tinycv_feed *feed, const struct tinycv_job *job);

/* Hands the device as much more as fits. True once it has been handed all. */
bool tinycv_feed_ring(struct tinycv_feed *feed, const struct tinycv_caps *caps,
		      struct tinycv_ring *ring);

#endif /* TINYCV_FEED_H */
