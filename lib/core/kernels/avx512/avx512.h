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
tcv_estimate_fn tcv_avx512_estimate;

#define VEC_BYTES 64U

#include "kernels/generic/types.h"

static __always_inline vec vec_load(const void *from)
{
	return (vec)_mm512_loadu_si512(from);
}

static __always_inline void vec_store(void *to, vec value)
{
	_mm512_storeu_si512(to, (__m512i)value);
}

#endif /* TCV_AVX512_H */
