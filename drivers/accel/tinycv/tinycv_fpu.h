/* SPDX-License-Identifier: GPL-2.0-only */
/* Borrowing the SIMD registers, on each architecture. */
#ifndef TINYCV_FPU_H
#define TINYCV_FPU_H

#include "kernels/kernels.h"

#if defined(CONFIG_X86_64)

#include <asm/fpu/api.h>
#include <linux/cpufeature.h>

#define TINYCV_SIMD_KERNELS (&tcv_avx2_kernels)

static inline bool tinycv_fpu_available(void)
{
	return boot_cpu_has(X86_FEATURE_AVX2) &&
	       cpu_has_xfeatures(XFEATURE_MASK_SSE | XFEATURE_MASK_YMM, NULL);
}

#define tinycv_fpu_begin kernel_fpu_begin
#define tinycv_fpu_end kernel_fpu_end

#elif defined(CONFIG_KERNEL_MODE_NEON)

#define TINYCV_SIMD_KERNELS (&tcv_neon_kernels)

#ifdef TINYCV_HAVE_FPU_H
/* linux/fpu.h would do, but for 32-bit Arm. */
#include <asm/fpu.h>
#define tinycv_fpu_available kernel_fpu_available
#define tinycv_fpu_begin kernel_fpu_begin
#define tinycv_fpu_end kernel_fpu_end
#else
#include <asm/neon.h>
#define tinycv_fpu_available cpu_has_neon
#define tinycv_fpu_begin kernel_neon_begin
#define tinycv_fpu_end kernel_neon_end
#endif

#else

#define TINYCV_SIMD_KERNELS NULL

static inline bool tinycv_fpu_available(void)
{
	return false;
}

static inline void tinycv_fpu_begin(void)
{
}

static inline void tinycv_fpu_end(void)
{
}

#endif

/* A back end that this processor can run on top of TINYCV_SIMD_KERNELS, or NULL. */
#if defined(CONFIG_ARM64) && defined(CONFIG_KERNEL_MODE_NEON)
#include <asm/cpufeature.h>

static inline const struct tcv_kernels *tinycv_further_kernels(void)
{
	return cpu_have_named_feature(ASIMDDP) ? &tcv_dotprod_kernels : NULL;
}
#else
static inline const struct tcv_kernels *tinycv_further_kernels(void)
{
	return NULL;
}
#endif

#endif /* TINYCV_FPU_H */
