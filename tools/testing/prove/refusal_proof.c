// SPDX-License-Identifier: MIT
/* refusal.c, whose results decide whether a chain of checks goes on. */
#include "cbmc.h"

/* A refusal is never taken for success, whatever its reason. */
void prove_refusal(void)
{
	struct drm_tinycv_refusal why = nondet_refusal();
	int err = nondet_int();

	prove(tcv_errno(&why) < 0);
	prove(tcv_refuse(&why, nondet_int(), "stride", nondet_u64(),
			 nondet_u64()) < 0);
	prove(tcv_refuse_within(&why, "src", err) == err);
	reachable(err && why.field[0] == 's');
}
