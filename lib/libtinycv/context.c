// SPDX-License-Identifier: MIT
/* Opening and closing contexts. */
#include <stdlib.h>

#include "context.h"
#include "kernels/detect.h"
#include "watch.h"

static int read_engine_variable(u32 *engine)
{
	const char *value = getenv("TINYCV_ENGINE");

	if (!value || !*value)
		return 0;

	for (*engine = 0; tinycv_engine_name(*engine); ++*engine)
		if (!strcmp(value, tinycv_engine_name(*engine)))
			return 0;
	tcvl_say("TINYCV_ENGINE is '%.40s'; use auto, accel, cpu or user",
		 value);
	return -EINVAL;
}

static int read_simd_variable(u32 *flags)
{
	const char *value = getenv("TINYCV_SIMD");

	if (!value || !*value || !strcmp(value, "auto"))
		return 0;
	if (strcmp(value, "scalar"))
		return tcvl_fail(-EINVAL,
				 "TINYCV_SIMD is '%.40s'; use auto or scalar",
				 value);
	*flags |= TINYCV_OPEN_SCALAR;
	return 0;
}

static int check_opts(const struct tinycv_open_opts *opts)
{
	struct drm_tinycv_refusal why;
	int err = tcvl_check_opts(opts, opts->sz, sizeof(*opts));

	if (!err)
		err = tcvl_check_reserved("opts", opts->reserved);
	if (!err)
		err = tcvl_check_flags("opts.flags", opts->flags,
				       TINYCV_OPEN_SCALAR);
	if (err)
		return err;

	err = tcv_check_enum(&why, "opts.engine", opts->engine,
			     TINYCV_ENGINE_USER);
	if (!err)
		err = tcv_check_range(&why, "opts.threads", opts->threads, 0,
				      TCVL_MAX_THREADS);
	return tcvl_explain(err, &why);
}

/* Joins the caller's options, which may be NULL, with the environment. */
static int gather_opts(struct tinycv_open_opts *all,
		       const struct tinycv_open_opts *opts)
{
	int err = opts ? check_opts(opts) : 0;

	if (err)
		return err;

	*all = opts ? *opts : (struct tinycv_open_opts){};
	if (all->engine == TINYCV_ENGINE_AUTO)
		err = read_engine_variable(&all->engine);
	return err ?: read_simd_variable(&all->flags);
}

static int open_node(struct tcvl_node *node,
		     const struct tinycv_open_opts *opts)
{
	if (opts->node)
		return tcvl_node_open(node, opts->node) ?:
			       tcvl_node_check_engine(node, opts->engine);
	if (opts->engine == TINYCV_ENGINE_USER)
		return 0;
	return tcvl_node_find(node, opts->engine);
}

static void free_context(void *arg)
{
	struct tinycv *ctx = arg;

	tcvl_workers_fini(&ctx->workers);
	tcvl_node_close(&ctx->node);
	pthread_mutex_destroy(&ctx->lock);
	free(ctx->scratch);
	free(ctx);
}

int tinycv_open(struct tinycv **ctx, const struct tinycv_open_opts *opts)
{
	struct tinycv_open_opts all;
	struct tinycv *made;
	int err = tcvl_need(ctx, "ctx");

	if (err)
		return err;

	*ctx = NULL;
	err = gather_opts(&all, opts);
	if (err)
		return err;

	made = malloc(sizeof(*made));
	if (!made)
		return tcvl_no_memory();

	*made = (struct tinycv){
		.node.fd = -1,
		.kernels = all.flags & TINYCV_OPEN_SCALAR ?
				   &tcv_scalar_kernels :
				   tcv_best_kernels(),
		.threads = all.threads ?: 1,
		.engine = all.engine,
		.refs = 1,
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.fork_guard = { .lock = &made->lock,
				.node = &made->node,
				.workers = &made->workers,
				.queue = &made->queue },
	};
	tcvl_workers_init(&made->workers);
	tcvl_queue_init(&made->queue);
	err = open_node(&made->node, &all);
	if (!err)
		err = tcvl_fork_guard_add(&made->fork_guard);
	if (err) {
		tcvl_queue_fini(&made->queue, free_context, made);
		return err;
	}

	*ctx = made;
	return 0;
}

static void release_context(void *arg)
{
	struct tinycv *ctx = arg;

	tcvl_watch_forget(ctx);
	tcvl_fork_guard_remove(&ctx->fork_guard);
	free_context(ctx);
}

void tinycv_close(struct tinycv *ctx)
{
	if (ctx && atomic_fetch_sub(&ctx->refs, 1) == 1)
		tcvl_queue_fini(&ctx->queue, release_context, ctx);
}

int tinycv_set_engine(struct tinycv *ctx, enum tinycv_engine engine)
{
	struct drm_tinycv_refusal why;
	int err = tcv_check_enum(&why, "engine", engine, TINYCV_ENGINE_USER);

	err = tcvl_explain(err, &why);
	if (!err)
		err = tcvl_need(ctx, "ctx");
	if (!err)
		err = tcvl_node_check_engine(&ctx->node, engine);
	if (!err)
		ctx->engine = engine;
	return err;
}
