/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Feeds a job into the ring. Its commands are made as the ring has room, on a
 * fence-signalling path, and so with no allocation.
 */
#ifndef TINYCV_FEED_H
#define TINYCV_FEED_H

#include "lower/lower.h"
#include "tinycv_ring.h"

struct tinycv_job;

/**
 * struct tinycv_feed - How much of a job has gone into the ring
 * @job: The job.
 * @begun: Operations that are in the ring, in whole or in part.
 * @commands: Commands written so far.
 * @partial: The last operation begun has more commands to come.
 * @lowering: The state of that operation.
 */
struct tinycv_feed {
	const struct tinycv_job *job;
	u32 begun;
	u32 commands;
	bool partial;
	struct tinycv_lowering lowering;
};

void tinycv_feed_begin(struct tinycv_feed *feed, const struct tinycv_job *job);

/* Fills the ring's free entries. True once the whole job has been written. */
bool tinycv_feed_ring(struct tinycv_feed *feed,
		      const struct tinycv_logic *logic,
		      struct tinycv_ring *ring);

#endif /* TINYCV_FEED_H */
