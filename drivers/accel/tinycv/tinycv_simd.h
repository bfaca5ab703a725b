/* SPDX-License-Identifier: GPL-2.0-only */
/* Running lib/core inside the kernel. */
#ifndef TINYCV_SIMD_H
#define TINYCV_SIMD_H

#include "core.h"

/* The SIMD row kernels, or NULL if this CPU cannot run any. */
const struct tcv_kernels *tinycv_simd_kernels(void);

/*
 * Runs one piece of a plan that was made with @kernels. Preemption may be off
 * for that long. Returns true once the plan is done.
 */
bool tinycv_run_piece(struct tcv_plan *plan, const struct tcv_kernels *kernels);

#endif /* TINYCV_SIMD_H */
