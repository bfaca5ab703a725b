/* SPDX-License-Identifier: MIT */
/* What a proof says to CBMC. */
#ifndef PROVE_CBMC_H
#define PROVE_CBMC_H

#include "base.h"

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

#endif /* PROVE_CBMC_H */
