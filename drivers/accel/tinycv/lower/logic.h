/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef TINYCV_LOGIC_H
#define TINYCV_LOGIC_H

#include "base.h"

/**
 * struct tinycv_logic - The parameters of a core, from its registers
 * @modes: Bit n is set if it has &enum tinycv_hw_mode n.
 * @line_bytes: The most that it reads of a row at a time.
 */
struct tinycv_logic {
	u32 modes;
	u32 line_bytes;
};

#endif /* TINYCV_LOGIC_H */
