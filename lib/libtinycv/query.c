// SPDX-License-Identifier: MIT
/* What a context offers, its limits and its counters. */
#include <stdio.h>

#include "context.h"

/* With no node, the answer is all zero. */
static int ask(struct tinycv *ctx, enum drm_tinycv_query_type type,
	       void *answer, size_t size)
{
	int err = tcvl_need(ctx, "ctx");

	if (err)
		return err;

	err = tcvl_node_query(&ctx->node, type, answer, size);
	if (err && err != -ENODEV)
		return tcvl_fail_with(err, "cannot query the driver");
	return 0;
}

/* Zero the whole result, including members newer than this library. */
static int clear(const char *name, void *result, u64 size, size_t least)
{
	int err = tcvl_need(result, name) ?:
			  tcvl_check_struct_size(name, size, least);

	if (!err)
		memset(result, 0, size);
	return err;
}

/* To an engine, remap and undistort are warps. */
static u64 offered(u64 kinds)
{
	if (kinds & BIT_ULL(DRM_TINYCV_OP_WARP))
		kinds |= BIT_ULL(TINYCV_OP_REMAP) |
			 BIT_ULL(TINYCV_OP_UNDISTORT);
	return kinds;
}

const char *tinycv_node_problem(const struct tinycv *ctx)
{
	return ctx && *ctx->node.problem ? ctx->node.problem : NULL;
}

int tinycv_get_info(struct tinycv *ctx, struct tinycv_info *info)
{
	size_t size = info ? info->sz : 0;
	struct drm_tinycv_info node;
	int err = ask(ctx, DRM_TINYCV_QUERY_INFO, &node, sizeof(node));

	if (!err)
		err = clear("info", info, size, sizeof(*info));
	if (err)
		return err;

	*info = (struct tinycv_info){
		.sz = size,
		.node = node.version_major ? ctx->node.path : NULL,
		.accel_ops = offered(node.accel_ops),
		.cpu_ops = offered(node.cpu_ops),
		.user_ops = offered(tcv_ops_mask()),
		.engine = ctx->engine,
		.threads = ctx->threads,
		.driver_major = node.version_major,
		.driver_minor = node.version_minor,
		.accel_state = node.accel_state,
		.accel_version = node.accel_version,
	};
	snprintf(info->cpu_simd, sizeof(info->cpu_simd), "%.*s",
		 (int)sizeof(node.cpu_simd) - 1, node.cpu_simd);
	snprintf(info->user_simd, sizeof(info->user_simd), "%s",
		 ctx->kernels->name);
	return 0;
}

/* A job must meet both limits. @node is 0 if there is no driver. */
static u64 tighter(u64 own, u64 node)
{
	return node ? min(own, node) : own;
}

int tinycv_get_limits(struct tinycv *ctx, struct tinycv_limits *limits)
{
	u64 size = limits ? limits->sz : 0;
	struct drm_tinycv_limits own, node;
	int err = ask(ctx, DRM_TINYCV_QUERY_LIMITS, &node, sizeof(node));

	if (!err)
		err = clear("limits", limits, size, sizeof(*limits));
	if (err)
		return err;

	tcv_get_limits(&own);
	*limits = (struct tinycv_limits){
		.sz = size,
		.size = tighter(own.size, node.size),
		.channels = tighter(own.channels, node.channels),
		.batch = tighter(own.batch, node.batch),
		.stride = tighter(own.stride, node.stride),
		.window = tighter(own.window, node.window),
		.ops = tighter(own.ops, node.ops),
		.fences = tighter(TCVL_MAX_FENCES, node.syncs),
		.threads = TCVL_MAX_THREADS,
		.batch_stride = tighter(own.batch_stride, node.batch_stride),
		.buffer_bytes = tighter(TCVL_MAX_BUFFER, node.buffer_bytes),
		.scratch_bytes = tighter(own.scratch_bytes, node.scratch_bytes),
		.work = tighter(own.work, node.work),
		.user_bytes = node.user_bytes,
		.user_jobs = node.user_jobs,
	};
	return 0;
}

int tinycv_get_counters(struct tinycv *ctx, struct tinycv_counters *counters)
{
	u64 size = counters ? counters->sz : 0;
	struct drm_tinycv_counters node;
	int err = ask(ctx, DRM_TINYCV_QUERY_COUNTERS, &node, sizeof(node));

	if (!err)
		err = clear("counters", counters, size, sizeof(*counters));
	if (err)
		return err;

	*counters = (struct tinycv_counters){
		.sz = size,
		.user_jobs = ctx->user_jobs,
		.redone_jobs = ctx->redone_jobs,
		.accel_jobs = node.accel_jobs,
		.cpu_jobs = node.cpu_jobs,
		.simd_jobs = node.simd_jobs,
		.failed_jobs = node.failed_jobs,
		.fallbacks = node.fallbacks,
		.resets = node.resets,
		.interrupts = node.interrupts,
		.lost_interrupts = node.lost_interrupts,
		.busy_cycles = node.busy_cycles,
	};
	return 0;
}
