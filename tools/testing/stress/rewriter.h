/* SPDX-License-Identifier: MIT */
/* A thread that keeps changing the positions of a remap, while a job reads them. */
#ifndef REWRITER_H
#define REWRITER_H

#include <pthread.h>
#include <stdatomic.h>

#include "tests/sample.h"

/* All zero is one that does not run. */
struct rewriter {
	pthread_t thread;
	struct tcv_random dice;
	u8 *bytes;
	size_t size;
	atomic_bool running;
	atomic_bool stop;
};

/* Returns once all of the @size bytes have been rewritten for the first time. */
void rewriter_start(struct rewriter *rewriter, u8 *bytes, size_t size,
		    struct tcv_random *dice);

/* Returns whether it was running. */
bool rewriter_stop(struct rewriter *rewriter);

#endif /* REWRITER_H */
