/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What all AVX-512 kernels share. They may use BW, VL, VBMI and VNNI, and run in
 * the user engine alone.
 */
#ifndef TCV_AVX512_H
#define TCV_AVX512_H

#include "kernels/kernels.h"
#include "kernels/simd.h"

/* The function for an entry of the table, as generic/ names it. */
#define TCV_KERNEL(entry) tcv_avx512_##entry

#define TCV_PROTOTYPE(entry, type) type TCV_KERNEL(entry);
TCV_EACH_KERNEL(TCV_PROTOTYPE)

#endif /* TCV_AVX512_H */
