// SPDX-License-Identifier: MIT
/*
 * bench-rtl-trace
 *
 * Runs each workload on the CPU's best kernels, between two calls of trace_mark(),
 * for an emulator to trace. Prints its name. As with the core, whose weights are
 * kept from frame to frame, the plan is made beforehand.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels/detect.h"
#include "workloads.h"

void trace_mark(void);

void __attribute__((noinline)) trace_mark(void)
{
	__asm__ volatile("" ::: "memory");
}

static void *zeros(size_t size)
{
	void *bytes = calloc(size, 1);

	if (!bytes)
		err(EXIT_FAILURE, "no memory for a job");
	return bytes;
}

static void trace(const struct workload *workload)
{
	static struct tcv_sample sample;
	struct drm_tinycv_refusal why;
	void *src, *dst, *scratch;
	struct tcv_cost cost = {};
	struct tcv_cursor *cursor;
	struct tcv_task task;

	workload_sample(workload, &sample, NULL);
	src = zeros(sample.src_size);
	dst = zeros(sample.dst_size);
	tcv_sample_bind(&sample, src, dst, &task);
	if (tcv_check(&task, &cost, &why))
		errx(EXIT_FAILURE, "%s: %s is refused", workload->name,
		     why.field);
	scratch = zeros(cost.scratch);
	cursor = tcv_begin(&task, tcv_best_kernels(), scratch);

	trace_mark();
	while (!tcv_run(cursor, TCV_PIECE))
		;
	trace_mark();

	puts(workload->name);
	free(scratch);
	free(dst);
	free(src);
}

int main(void)
{
	for (size_t i = 0; i < num_workloads; i++)
		trace(&workloads[i]);
	return EXIT_SUCCESS;
}
