// SPDX-License-Identifier: MIT
#include <sched.h>
#include <signal.h>

#include "harness.h"
#include "rewriter.h"

/* Positions of every magnitude, so that each goes in and out of the source. */
static void *rewrite(void *argument)
{
	struct rewriter *rewriter = argument;

	while (!rewriter->stop) {
		for (size_t at = 0; at + sizeof(s32) <= rewriter->size;
		     at += sizeof(s32)) {
			u64 bits = tcv_random_bits(&rewriter->dice);

			tcv_store32(rewriter->bytes + at,
				    (s32)bits >> (bits >> 32) % 32);
		}
		rewriter->running = true;
	}
	return NULL;
}

void rewriter_start(struct rewriter *rewriter, u8 *bytes, size_t size,
		    struct tcv_random *dice)
{
	sigset_t all, before;

	*rewriter = (struct rewriter){ .dice.seed = tcv_random_bits(dice),
				       .bytes = bytes,
				       .size = size };

	/* Signals are meant to interrupt the thread that submits. */
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	assert_false(pthread_create(&rewriter->thread, NULL, rewrite,
				    rewriter));
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	while (!rewriter->running)
		sched_yield();
}

bool rewriter_stop(struct rewriter *rewriter)
{
	if (!rewriter->running)
		return false;
	rewriter->stop = true;
	assert_false(pthread_join(rewriter->thread, NULL));
	rewriter->running = false;
	return true;
}
