/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The fastest row kernels that this processor can run. Not for the kernel. */
#ifndef TCV_DETECT_H
#define TCV_DETECT_H

#include <sys/auxv.h>

#include "kernels.h"

static inline const struct tcv_kernels *tcv_best_kernels(void)
{
#if defined(__x86_64__)
	__builtin_cpu_init();
	if (__builtin_cpu_supports("avx2"))
		return &tcv_simd_kernels;
#elif defined(__aarch64__)
	if (getauxval(AT_HWCAP) & HWCAP_ASIMD)
		return &tcv_simd_kernels;
#elif defined(__arm__)
	if (getauxval(AT_HWCAP) & HWCAP_ARM_NEON)
		return &tcv_simd_kernels;
#endif
	return &tcv_scalar_kernels;
}

#endif /* TCV_DETECT_H */
