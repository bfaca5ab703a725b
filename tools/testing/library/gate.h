/* SPDX-License-Identifier: MIT */
/* A fence that the test itself signals, to hold a job back. */
#ifndef GATE_H
#define GATE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "../../../lib/libtinycv/engines/stand_in.h"

struct gate {
	int fence;
};

/* @gate has to stay in place until gate_open(). The caller closes its fence. */
static inline void gate_init(struct gate *gate)
{
	gate->fence = tcvl_stand_in_new();
	assert_true(gate->fence >= 0);
}

/* Signals the fence with @result. */
static inline void gate_open(struct gate *gate, int result)
{
	tcvl_stand_in_signal(gate->fence, result);
}

#endif /* GATE_H */
