/* SPDX-License-Identifier: MIT */
/* What a proof says to CBMC. */
#ifndef PROVE_CBMC_H
#define PROVE_CBMC_H

#include "core.h"

/* For other tools that read the proofs. */
#ifndef __CPROVER__
void __CPROVER_assume(bool condition);
void __CPROVER_assert(bool condition, const char *text);
void *__CPROVER_allocate(size_t size, bool zero);
#endif

#define assume(condition) __CPROVER_assume(condition)
#define prove(condition) __CPROVER_assert(condition, #condition)

/*
 * Guards against a proof that holds because nothing gets this far. CBMC has to
 * find an input that arrives here with @condition true.
 */
#define reachable(condition) \
	__CPROVER_assert(!(condition), "reachable: " #condition)

/* A function with no body whose name starts with nondet_ returns any value. */
bool nondet_bool(void);
int nondet_int(void);
u32 nondet_u32(void);
u64 nondet_u64(void);
struct drm_tinycv_image nondet_image(void);
struct drm_tinycv_refusal nondet_refusal(void);
struct tcv_task nondet_task(void);
struct tcv_cost nondet_cost(void);

/* CBMC knows only that these give equal results for equal arguments. */
u32 __CPROVER_uninterpreted_rows(u32 format, u32 plane, u32 height);
u32 __CPROVER_uninterpreted_row_bytes(u32 format, u32 plane, u32 width,
				      u32 channels, u32 type);
u64 __CPROVER_uninterpreted_extent(u32 batch, u64 batch_stride, u32 rows,
				   u32 stride, u32 row_bytes);

#endif /* PROVE_CBMC_H */
