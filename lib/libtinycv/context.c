// SPDX-License-Identifier: MIT
/* Opening and closing contexts, and keeping them safe across fork(). */
#include <stdio.h>
#include <stdlib.h>

#include "context.h"
#include "kernels/detect.h"
#include "socket_fence.h"
#include "watch.h"

/* Guards the list. It is taken before every other lock of the library. */
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, tinycv) contexts;
static int install_error;

/*
 * The handlers hold the library's locks across a fork(), so that the child never
 * finds one held by a thread that does not exist there. The child then drops what
 * belongs to the parent: each context's node, threads and background jobs, and
 * the jobs' ends of their fences.
 */
static void before_fork(void)
{
	struct tinycv *ctx;

	pthread_mutex_lock(&list_lock);
	for (ctx = LIST_FIRST(&contexts); ctx; ctx = LIST_NEXT(ctx, link))
		pthread_mutex_lock(&ctx->lock);
	tcvl_watch_lock();
	tcvl_socket_fence_lock();
}

static void after_fork(bool in_child)
{
	struct tinycv *ctx = LIST_FIRST(&contexts);

	tcvl_socket_fence_unlock(in_child);
	tcvl_watch_unlock(in_child);
	for (; ctx; ctx = LIST_NEXT(ctx, link)) {
		if (in_child) {
			tcvl_node_leave_to_parent(&ctx->node);
			tcvl_workers_init(&ctx->workers);
			tcvl_queue_init(&ctx->queue);
		}
		pthread_mutex_unlock(&ctx->lock);
	}
	pthread_mutex_unlock(&list_lock);
}

static void in_parent(void)
{
	after_fork(false);
}

static void in_child(void)
{
	after_fork(true);
}

/* At load time, because doing it on first use would itself race with fork(). */
__attribute__((constructor)) static void install_handlers(void)
{
	install_error = -pthread_atfork(before_fork, in_parent, in_child);
}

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

#define NO_SUCH_SIMD "TINYCV_SIMD is '%.40s'; this processor takes auto%s"

static int choose_kernels(const struct tcv_kernels **kernels, u32 flags)
{
	const char *value = getenv("TINYCV_SIMD");
	char names[64] = "";
	u32 level = 0;

	if (!value || !*value || !strcmp(value, "auto"))
		value = tcv_best_kernels()->name;
	for (; (*kernels = tcv_kernels_at(level)); level++) {
		size_t used = strlen(names);

		if (!strcmp(value, (*kernels)->name))
			break;
		snprintf(names + used, sizeof(names) - used, ", %s",
			 (*kernels)->name);
	}
	if (!*kernels)
		return tcvl_fail(-EINVAL, NO_SUCH_SIMD, value, names);
	if (flags & TINYCV_OPEN_SCALAR)
		*kernels = &tcv_scalar_kernels;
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
	return err;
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
	const struct tcv_kernels *kernels;
	struct tinycv_open_opts all;
	struct tinycv *made;
	int err = tcvl_need(ctx, "ctx");

	if (err)
		return err;

	*ctx = NULL;
	err = gather_opts(&all, opts) ?: choose_kernels(&kernels, all.flags);
	if (err)
		return err;

	made = malloc(sizeof(*made));
	if (!made)
		return tcvl_no_memory();

	*made = (struct tinycv){
		.node.fd = -1,
		.kernels = kernels,
		.threads = all.threads ?: 1,
		.engine = all.engine,
		.refs = 1,
		.lock = PTHREAD_MUTEX_INITIALIZER,
	};
	tcvl_workers_init(&made->workers);
	tcvl_queue_init(&made->queue);
	err = open_node(&made->node, &all);
	if (!err && install_error)
		err = tcvl_fail_with(install_error,
				     "cannot prepare for fork()");
	if (err) {
		tcvl_queue_fini(&made->queue, free_context, made);
		return err;
	}

	pthread_mutex_lock(&list_lock);
	LIST_INSERT_HEAD(&contexts, made, link);
	pthread_mutex_unlock(&list_lock);
	*ctx = made;
	return 0;
}

static void release_context(void *arg)
{
	struct tinycv *ctx = arg;

	tcvl_watch_forget(ctx);
	pthread_mutex_lock(&list_lock);
	LIST_REMOVE(ctx, link);
	pthread_mutex_unlock(&list_lock);
	free_context(ctx);
}

void tcvl_context_put(struct tinycv *ctx)
{
	if (atomic_fetch_sub(&ctx->refs, 1) == 1)
		tcvl_queue_fini(&ctx->queue, release_context, ctx);
}

void tinycv_close(struct tinycv *ctx)
{
	if (!ctx)
		return;

	pthread_mutex_lock(&ctx->lock);
	ctx->closed = true;
	pthread_mutex_unlock(&ctx->lock);
	if (ctx->drop_maps)
		ctx->drop_maps(ctx);
	tcvl_context_put(ctx);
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
