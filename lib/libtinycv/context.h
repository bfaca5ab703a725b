/* SPDX-License-Identifier: MIT */
#ifndef TCVL_CONTEXT_H
#define TCVL_CONTEXT_H

#include <pthread.h>
#include <stdatomic.h>
#include <sys/queue.h>

#include "argument.h"
#include "node.h"
#include "queue.h"
#include "workers.h"

#define TCVL_MAX_FENCES 64U

/* The limit of a buffer in process memory, where no driver sets one. */
#define TCVL_MAX_BUFFER min_t(u64, 1ULL << 36, PTRDIFF_MAX)

/*
 * A context.
 * @node: Its node, if any. Only fork() changes it, in the child.
 * @workers: The user engine's threads, other than the caller.
 * @queue: Its background jobs, which keep it from being freed.
 * @refs: The caller's, and one for each object and batch.
 * @scratch: Working memory that no job is using, or NULL.
 * @maps: The buffers of positions that it keeps. Each holds a reference to it.
 * @drop_maps: Releases those, when the caller closes it; or NULL.
 * @closed: The caller has closed it, so it keeps no more of them.
 * @lock: Guards those three, @shared, and what &struct tcvl_object says.
 * @link: In the list of open contexts, for fork().
 * @shared: The objects that have a dma-buf.
 */
struct tinycv {
	struct tcvl_node node;
	const struct tcv_kernels *kernels;
	u32 threads;
	struct tcvl_workers workers;
	struct tcvl_queue queue;
	atomic_uint engine;
	atomic_uint refs;
	struct tcvl_scratch *_Atomic scratch;
	atomic_ulong user_jobs;
	atomic_ulong redone_jobs;
	struct tcvl_kept_map *maps;
	void (*drop_maps)(struct tinycv *ctx);
	bool closed;
	pthread_mutex_t lock;

	LIST_ENTRY(tinycv) link;
	LIST_HEAD(, tcvl_object) shared;
};

static inline struct tinycv *tcvl_context_get(struct tinycv *ctx)
{
	atomic_fetch_add(&ctx->refs, 1);
	return ctx;
}

void tcvl_context_put(struct tinycv *ctx);

#endif /* TCVL_CONTEXT_H */
