/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
#ifndef TCV_KERNELS_H
#define TCV_KERNELS_H

/**
 * struct tcv_kernels - The row kernels of one instruction set
 * @name: "scalar", "avx2" or "neon".
 * @resize: Linear and nearest sampling, colour conversion, tensor output.
 * @filter: Area and antialias sampling.
 * @pool: Pooling.
 * @move: Border, orient and rotl.
 *
 * The scalar set is the reference. Every other gives the same bytes, and reads
 * and writes nothing outside the rows of an image.
 */
struct tcv_kernels {
	const char *name;
	const struct tcv_resize_kernels *resize;
	const struct tcv_filter_kernels *filter;
	const struct tcv_pool_kernels *pool;
	const struct tcv_move_kernels *move;
};

extern const struct tcv_kernels tcv_scalar_kernels;

/*
 * AVX2 on x86-64 and NEON on Arm; absent elsewhere. The caller finds out
 * whether the CPU can run them.
 */
extern const struct tcv_kernels tcv_simd_kernels;

#endif /* TCV_KERNELS_H */
