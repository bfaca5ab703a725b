/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What all kernels share that use the dot products of Armv8.2, on arm64. */
#ifndef TCV_DOTPROD_H
#define TCV_DOTPROD_H

#include "kernels/kernels.h"
#include "kernels/simd.h"

/* The function for an entry of the table, as generic/ names it. */
#define TCV_KERNEL(entry) tcv_dotprod_##entry

#define TCV_PROTOTYPE(entry, type) type TCV_KERNEL(entry);
TCV_EACH_KERNEL(TCV_PROTOTYPE)

#endif /* TCV_DOTPROD_H */
