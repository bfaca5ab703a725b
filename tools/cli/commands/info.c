// SPDX-License-Identifier: MIT
/* tinycv info: one "name: value" to a line, for people and for scripts. */
#include <inttypes.h>

#include "common/failure.h"
#include "files/format.h"
#include "options/request.h"

static void show(const char *name, uint64_t number)
{
	printf("  %s: %" PRIu64 "\n", name, number);
}

static void show_ops(uint64_t ops)
{
	printf(", operations");
	for (int op = 0; tinycv_op_name(op); op++)
		if (ops >> op & 1)
			printf(" %s", tinycv_op_name(op));
	printf("\n");
}

static void show_accel(const struct tinycv_info *info)
{
	if (info->accel_state == TINYCV_ACCEL_ABSENT) {
		printf("  accel: absent\n");
		return;
	}
	printf("  accel: %s, hardware %u.%u",
	       info->accel_state == TINYCV_ACCEL_UP ? "up" : "retired",
	       info->accel_version >> 16, info->accel_version & UINT16_MAX);
	show_ops(info->accel_ops);
}

static void show_processor(const char *name, const char *simd, uint64_t ops)
{
	if (!ops) {
		printf("  %s: absent\n", name);
		return;
	}
	printf("  %s: up, SIMD %s", name, simd);
	show_ops(ops);
}

static void show_engines(const struct tinycv_info *info, const char *problem)
{
	printf("library: %s\n", tinycv_version());
	printf("node: %s\n", info->node ?: "none");
	if (problem)
		printf("problem: %s\n", problem);
	if (info->node)
		printf("driver: %u.%u\n", info->driver_major,
		       info->driver_minor);
	printf("engine: %s\n", tinycv_engine_name(info->engine));

	printf("engines:\n");
	show_accel(info);
	show_processor("cpu", info->cpu_simd, info->cpu_ops);
	show_processor("user", info->user_simd, info->user_ops);
}

static void show_limits(const struct tinycv_limits *limits, bool node)
{
	printf("limits:\n");
	show("size", limits->size);
	show("channels", limits->channels);
	show("batch", limits->batch);
	show("stride", limits->stride);
	show("batch_stride", limits->batch_stride);
	show("window", limits->window);
	show("ops", limits->ops);
	show("fences", limits->fences);
	show("threads", limits->threads);
	show("buffer_bytes", limits->buffer_bytes);
	show("scratch_bytes", limits->scratch_bytes);
	show("work", limits->work);
	if (node) {
		show("user_bytes", limits->user_bytes);
		show("user_jobs", limits->user_jobs);
	}
}

/* The context's own counters are left out: this one has run nothing. */
static void show_counters(const struct tinycv_counters *counters,
			  const struct tinycv_info *info)
{
	printf("counters:\n");
	show("accel_jobs", counters->accel_jobs);
	show("cpu_jobs", counters->cpu_jobs);
	show("simd_jobs", counters->simd_jobs);
	show("failed_jobs", counters->failed_jobs);
	show("fallbacks", counters->fallbacks);
	show("resets", counters->resets);
	show("interrupts", counters->interrupts);
	show("lost_interrupts", counters->lost_interrupts);
	if (info->accel_state != TINYCV_ACCEL_ABSENT)
		show("busy cycles", counters->busy_cycles);
}

static void show_frames(const char *name, uint32_t flag)
{
	printf("%s:", name);
	for (uint32_t i = TINYCV_FORMAT_GRAY; tinycv_describe_format(i).name;
	     i++)
		if (tinycv_describe_format(i).flags & flag)
			printf(" %s", tinycv_describe_format(i).name);
	printf("\n");
}

int show_info(struct tinycv *ctx)
{
	struct tinycv_counters counters = { .sz = sizeof(counters) };
	struct tinycv_limits limits = { .sz = sizeof(limits) };
	struct tinycv_info info = { .sz = sizeof(info) };

	if (tinycv_get_info(ctx, &info) || tinycv_get_limits(ctx, &limits) ||
	    tinycv_get_counters(ctx, &counters))
		return fail_library();

	show_engines(&info, tinycv_node_problem(ctx));
	printf("formats:");
	print_formats();
	printf("\n");
	show_frames("frames in", TINYCV_FORMAT_IS_SOURCE);
	show_frames("frames out", TINYCV_FORMAT_IS_RESIZE_DST);
	show_limits(&limits, info.node);
	if (info.node)
		show_counters(&counters, &info);
	return 0;
}
