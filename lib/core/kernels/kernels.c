// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "kernels.h"

#define OVERRIDE(entry, type) table->entry = back_end->entry ?: table->entry;

void tcv_kernels_override(struct tcv_kernels *table,
			  const struct tcv_kernels *back_end)
{
	table->name = back_end->name;
	if (back_end->window) {
		table->window = back_end->window;
		table->granule = back_end->granule;
		table->block_order = back_end->block_order;
	}
	table->estimate = back_end->estimate;
	if (back_end->dot_h)
		table->dot_shape = back_end->dot_shape;
	TCV_EACH_KERNEL(OVERRIDE)
}
