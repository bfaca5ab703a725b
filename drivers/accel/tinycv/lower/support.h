/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Which operations can be lowered to the accelerator's commands. */
#ifndef TINYCV_SUPPORT_H
#define TINYCV_SUPPORT_H

#include "core.h"
#include "logic.h"

/* False if no core can have these parameters. */
bool tinycv_logic_is_sound(const struct tinycv_logic *logic);

/* Bit n is set if the core runs some operations of kind n. */
u32 tinycv_logic_ops(const struct tinycv_logic *logic);

/*
 * Returns 0 if the core can run a checked @op, or else names the field that it
 * cannot.
 */
int tinycv_logic_check(const struct tinycv_logic *logic,
		       const struct drm_tinycv_op *op,
		       struct drm_tinycv_refusal *why);

#endif /* TINYCV_SUPPORT_H */
