// SPDX-License-Identifier: MIT
/* The checks that operations share, and the size of a table: check_pair.c. */
#include "op.h"
#include "spec.h"

/* The driver copies a table before it checks the operation. */
void prove_table_size(void)
{
	struct tcv_task task = nondet_task();
	size_t size = tcv_tensor_table_size(&task.op);

	prove(size <= TCV_MAX_TABLE);
	reachable(size == TCV_MAX_TABLE);
}

/* Nothing overflows, and nothing is read past a table of that size. */
void prove_pair(void)
{
	struct tcv_task task = nondet_task();
	struct drm_tinycv_op *op = &task.op;
	struct drm_tinycv_refusal why;
	int err;

	assume(spec_is_known(&op->src) && spec_is_known(&op->dst));
	task.table = NULL;
	if (nondet_bool())
		task.table =
			__CPROVER_allocate(tcv_tensor_table_size(op), false);

	tcv_check_same_pixels(op, &why);
	tcv_check_dst_size(op, nondet_u64(), nondet_u64(), &why);
	tcv_check_conversion(op, &why);
	err = tcv_check_tensor(&task, "table", nondet_u64(), &why);
	reachable(!err && task.table && op->src.type == DRM_TINYCV_TYPE_U16);
}
