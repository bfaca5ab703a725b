/* SPDX-License-Identifier: GPL-2.0-only */
/* Running lib/core inside the kernel. */
#ifndef TINYCV_SIMD_H
#define TINYCV_SIMD_H

#include <linux/init.h>

#include "core.h"

void __init tinycv_simd_module_init(void);

/* The SIMD row kernels, or NULL if this CPU cannot run any. */
const struct tcv_kernels *tinycv_simd_kernels(void);

/*
 * Runs one piece, of a plan that was made with @kernels. Preemption may be off
 * for that long. Returns true once the cursor is done.
 */
bool tinycv_run_piece(struct tcv_cursor *cursor,
		      const struct tcv_kernels *kernels);

#endif /* TINYCV_SIMD_H */
