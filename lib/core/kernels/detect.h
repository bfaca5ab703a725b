/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The row kernels that this processor can run. Not for the kernel. */
#ifndef TCV_KERNELS_DETECT_H
#define TCV_KERNELS_DETECT_H

#include <pthread.h>
#include <sys/auxv.h>

#include "kernels.h"

/* Each table is the one before it, with one more back end put in. */
static struct tcv_kernels tcv_detected[2];
static u32 tcv_detected_count;

static inline void tcv_detect_one(const struct tcv_kernels *back_end)
{
	struct tcv_kernels *table = &tcv_detected[tcv_detected_count++];

	*table = table == tcv_detected ? tcv_scalar_kernels : table[-1];
	tcv_kernels_override(table, back_end);
}

static inline void tcv_detect(void)
{
#if defined(__x86_64__)
	__builtin_cpu_init();
	if (!__builtin_cpu_supports("avx2"))
		return;
	tcv_detect_one(&tcv_avx2_kernels);
	if (__builtin_cpu_supports("avx512bw") &&
	    __builtin_cpu_supports("avx512vl") &&
	    __builtin_cpu_supports("avx512vbmi") &&
	    __builtin_cpu_supports("avx512vnni"))
		tcv_detect_one(&tcv_avx512_kernels);
#elif defined(__ARM_FP) && defined(__aarch64__)
	if (!(getauxval(AT_HWCAP) & HWCAP_ASIMD))
		return;
	tcv_detect_one(&tcv_neon_kernels);
	if (getauxval(AT_HWCAP) & HWCAP_ASIMDDP)
		tcv_detect_one(&tcv_dotprod_kernels);
#elif defined(__ARM_FP)
	if (getauxval(AT_HWCAP) & HWCAP_ARM_NEON)
		tcv_detect_one(&tcv_neon_kernels);
#endif
}

/* How many tables run here, the scalar one included. */
static inline u32 tcv_kernels_count(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, tcv_detect);
	return 1 + tcv_detected_count;
}

/* Table 0 is &tcv_scalar_kernels itself, and each after it is faster. */
static inline const struct tcv_kernels *tcv_kernels_at(u32 level)
{
	if (level >= tcv_kernels_count())
		return NULL;
	return level ? &tcv_detected[level - 1] : &tcv_scalar_kernels;
}

static inline const struct tcv_kernels *tcv_best_kernels(void)
{
	return tcv_kernels_at(tcv_kernels_count() - 1);
}

#endif /* TCV_KERNELS_DETECT_H */
