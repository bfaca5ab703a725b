// SPDX-License-Identifier: MIT
#include <err.h>
#include <stdlib.h>

#include "reference.h"

void reference_run(const struct tcv_sample *sample, const void *src, void *dst)
{
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};
	struct tcv_cursor *cursor;
	struct tcv_task task;
	void *scratch;

	tcv_sample_bind(sample, src, dst, &task);
	task.op.hints = 0;
	if (tcv_check(&task, &cost, &why))
		errx(EXIT_FAILURE, "%s refused for reason %u: " TCV_OP_FORMAT,
		     why.field, why.reason, TCV_OP_ARGS(&task.op));

	scratch = malloc(cost.scratch);
	if (!scratch)
		err(EXIT_FAILURE, "no scratch memory");

	cursor = tcv_begin(&task, &tcv_scalar_kernels, scratch);
	while (!tcv_run(cursor, TCV_PIECE))
		;
	free(scratch);
}
