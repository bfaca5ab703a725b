/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The fastest row kernels that this processor can run. Not for the kernel. */
#ifndef TCV_KERNELS_DETECT_H
#define TCV_KERNELS_DETECT_H

#include <pthread.h>
#include <sys/auxv.h>

#include "kernels.h"

static struct tcv_kernels tcv_detected;

static inline void tcv_detect(void)
{
	tcv_detected = tcv_scalar_kernels;
#if defined(__x86_64__)
	__builtin_cpu_init();
	if (__builtin_cpu_supports("avx2"))
		tcv_kernels_override(&tcv_detected, &tcv_avx2_kernels);
#elif defined(__ARM_FP) && defined(__aarch64__)
	if (getauxval(AT_HWCAP) & HWCAP_ASIMD)
		tcv_kernels_override(&tcv_detected, &tcv_neon_kernels);
#elif defined(__ARM_FP)
	if (getauxval(AT_HWCAP) & HWCAP_ARM_NEON)
		tcv_kernels_override(&tcv_detected, &tcv_neon_kernels);
#endif
}

/* &tcv_scalar_kernels itself if no other back end runs here. */
static inline const struct tcv_kernels *tcv_best_kernels(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, tcv_detect);
	if (tcv_detected.name == tcv_scalar_kernels.name)
		return &tcv_scalar_kernels;
	return &tcv_detected;
}

#endif /* TCV_KERNELS_DETECT_H */
