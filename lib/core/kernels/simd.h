/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The compiler's intrinsics, for the files of the SIMD back ends alone. */
#ifndef TCV_KERNELS_SIMD_H
#define TCV_KERNELS_SIMD_H

#include "base.h"

#if defined(__x86_64__)

#ifdef __KERNEL__
/* Keeps out the one part of immintrin.h that needs the C library. */
#define _MM_MALLOC_H_INCLUDED
#define __MM_MALLOC_H
#endif
#include <immintrin.h>

#elif defined(__KERNEL__) && defined(__aarch64__)

#include <asm/neon-intrinsics.h>

#else

#ifdef __KERNEL__
/* It brings in stdint.h, which has to agree with the kernel's intptr_t. */
#undef __INTPTR_TYPE__
#define __INTPTR_TYPE__ long
#endif
#include <arm_neon.h>

#endif

#endif /* TCV_KERNELS_SIMD_H */
