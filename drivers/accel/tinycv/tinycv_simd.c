// SPDX-License-Identifier: GPL-2.0-only
#include "tinycv_fpu.h"
#include "tinycv_simd.h"

const struct tcv_kernels *tinycv_simd_kernels(void)
{
	if (TINYCV_HAS_SIMD && tinycv_fpu_available())
		return &tcv_simd_kernels;
	return NULL;
}

bool tinycv_run_piece(struct tcv_plan *plan, const struct tcv_kernels *kernels)
{
	bool done;

	if (kernels == &tcv_scalar_kernels)
		return tcv_run(plan, TCV_PIECE);

	tinycv_fpu_begin();
	done = tcv_run(plan, TCV_PIECE);
	tinycv_fpu_end();
	return done;
}
