// SPDX-License-Identifier: GPL-2.0-only
#include <linux/cache.h>

#include "tinycv_fpu.h"
#include "tinycv_simd.h"

static struct tcv_kernels simd_kernels __ro_after_init;

void __init tinycv_simd_module_init(void)
{
	if (!tinycv_fpu_available())
		return;

	simd_kernels = tcv_scalar_kernels;
	tcv_kernels_override(&simd_kernels, TINYCV_SIMD_KERNELS);
}

const struct tcv_kernels *tinycv_simd_kernels(void)
{
	return simd_kernels.name ? &simd_kernels : NULL;
}

bool tinycv_run_piece(struct tcv_cursor *cursor,
		      const struct tcv_kernels *kernels)
{
	bool done;

	if (kernels == &tcv_scalar_kernels)
		return tcv_run(cursor, TCV_PIECE);

	tinycv_fpu_begin();
	done = tcv_run(cursor, TCV_PIECE);
	tinycv_fpu_end();
	return done;
}
