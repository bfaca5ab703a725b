/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The table of row kernels. The scalar back end has every entry and is the
 * reference. Another may lack any; those that it has give the same bytes, and
 * touch nothing outside the rows of an image.
 *
 * Unless its contract says otherwise, a kernel takes any count from 1 and any
 * alignment of an image, and its output overlaps none of its inputs. So it can
 * end a row with a vector that repeats part of the one before.
 */
#ifndef TCV_KERNELS_H
#define TCV_KERNELS_H

#include "bayer.h"
#include "bilinear.h"
#include "blur.h"
#include "box.h"
#include "convolve.h"
#include "dot.h"
#include "encode.h"
#include "floats.h"
#include "gather.h"
#include "move.h"
#include "pixels16.h"
#include "pool.h"
#include "resample.h"
#include "sink.h"
#include "warp.h"
#include "yuv.h"

/*
 * Each entry's name, and the type whose comment is its contract. A name that
 * ends in _h is a horizontal pass, and one in _v a vertical pass.
 */
/* clang-format off */
#define TCV_EACH_KERNEL(X) \
	X(gather, tcv_gather_fn) \
	X(gather_two, tcv_gather_two_fn) \
	X(yuv_to_rgb, tcv_yuv_to_rgb_fn) \
	X(yuv_blend, tcv_yuv_blend_fn) \
	X(subsampled_to_rgb, tcv_subsampled_fn) \
	X(subsampled_halve, tcv_subsampled_fn) \
	X(narrow10, tcv_narrow10_fn) \
	X(demosaic, tcv_demosaic_fn) \
	X(to_gray, tcv_to_gray_fn) \
	X(to_gray16, tcv_to_gray16_fn) \
	X(bilinear8, tcv_bilinear_fn) \
	X(bilinear16, tcv_bilinear_fn) \
	X(halve, tcv_halve_fn) \
	X(shuffle8, tcv_blocks_fn) \
	X(shuffle8_rows, tcv_blocks_rows_fn) \
	X(shuffle8_planes, tcv_blocks_planes_fn) \
	X(shuffle16, tcv_blocks_fn) \
	X(shuffle_h, tcv_blocks_h_fn) \
	X(shuffle_v, tcv_blocks_fn) \
	X(convolve_v, tcv_convolve_v_fn) \
	X(convolve_h, tcv_convolve_h_fn) \
	X(convolve_blend, tcv_convolve_blend_fn) \
	X(convolve_store, tcv_convolve_store_fn) \
	X(convolve_wide_v, tcv_convolve_v_fn) \
	X(convolve_wide_h, tcv_convolve_h_fn) \
	X(convolve_wide_blend, tcv_convolve_blend_fn) \
	X(convolve_wide_store, tcv_convolve_store_fn) \
	X(box, tcv_box_fn) \
	X(box_pixels, tcv_box_pixels_fn) \
	X(resample8, tcv_resample_fn) \
	X(resample16, tcv_resample_fn) \
	X(dot_load, tcv_dot_load_fn) \
	X(dot_load_yuv, tcv_dot_load_yuv_fn) \
	X(dot_h, tcv_dot_h_fn) \
	X(dot_pick, tcv_dot_pick_fn) \
	X(dot_v, tcv_dot_v_fn) \
	X(floats_h, tcv_floats_h_fn) \
	X(floats_weigh, tcv_floats_weigh_fn) \
	X(blur_v, tcv_blur_v_fn) \
	X(blur_h, tcv_blur_h_fn) \
	X(warp_project, tcv_warp_project_fn) \
	X(warp_locate, tcv_warp_locate_fn) \
	X(warp_travel, tcv_warp_travel_fn) \
	X(warp_offsets, tcv_warp_offsets_fn) \
	X(warp_pick, tcv_warp_pick_fn) \
	X(warp_demosaic, tcv_warp_demosaic_fn) \
	X(warp_blend8, tcv_warp_blend_fn) \
	X(warp_blend16, tcv_warp_blend_fn) \
	X(warp_blend_floats, tcv_warp_blend_fn) \
	X(split, tcv_split_fn) \
	X(merge, tcv_merge_fn) \
	X(reorder, tcv_reorder_fn) \
	X(map8, tcv_map8_fn) \
	X(map_wide, tcv_map_wide_fn) \
	X(map_ramp, tcv_map_ramp_fn) \
	X(map16, tcv_map16_fn) \
	X(fill, tcv_fill_fn) \
	X(pad, tcv_pad_fn) \
	X(encode, tcv_encode_fn) \
	X(unpack422, tcv_unpack422_fn) \
	X(move_chroma, tcv_move_chroma_fn) \
	X(deepen, tcv_deepen_fn) \
	X(pool_v, tcv_pool_pass_fn) \
	X(pool_h, tcv_pool_pass_fn) \
	X(pool_finish, tcv_pool_pass_fn) \
	X(pool_float_peak, tcv_float_fn) \
	X(pool_float_add, tcv_float_fn) \
	X(pool_float_finish, tcv_float_finish_fn) \
	X(copy, tcv_copy_fn) \
	X(reverse, tcv_reverse_fn) \
	X(transpose, tcv_transpose_fn) \
	X(rotl, tcv_rotl_fn)
/* clang-format on */

#define TCV_KERNEL_MEMBER(entry, type) typeof(type) *(entry);

/**
 * struct tcv_kernels - Row kernels, with a member for each of TCV_EACH_KERNEL()
 * @name: The last back end that was put in, as its folder is named.
 * @window: The bytes of a row that a shuffle can choose from. With 0, as in the
 *	scalar table, plans use neither gather nor the shuffle kernels. That
 *	keeps the reference independent of their tables.
 * @granule: A gather's stores of more than half a group are slow unless they
 *	are a multiple of this apart.
 * @block_order: How the shuffle kernels want their tables.
 * @estimate: A help for planning, or NULL. Only a back end that never runs in
 *	the kernel has it, since a plan is made with SIMD unusable there.
 * @dot_shape: How the dot kernels want their data.
 */
struct tcv_kernels {
	const char *name;
	u32 window;
	u32 granule;
	enum tcv_block_order block_order;
	tcv_estimate_fn *estimate;
	struct tcv_dot_shape dot_shape;

	TCV_EACH_KERNEL(TCV_KERNEL_MEMBER)
};

/* A back end's function for an entry is tcv_BACKEND_ENTRY(). */
#define TCV_SCALAR_PROTOTYPE(entry, type) type tcv_scalar_##entry;
TCV_EACH_KERNEL(TCV_SCALAR_PROTOTYPE)

extern const struct tcv_kernels tcv_scalar_kernels;

/*
 * Only for tcv_kernels_override(), and only on their own architectures. AVX-512
 * goes on top of AVX2, and Arm's dot products on top of NEON.
 */
extern const struct tcv_kernels tcv_avx2_kernels;
extern const struct tcv_kernels tcv_avx512_kernels;
extern const struct tcv_kernels tcv_neon_kernels;
extern const struct tcv_kernels tcv_dotprod_kernels;

/*
 * Puts the entries that @back_end has into @table, which starts as a copy of
 * the scalar one. The caller finds out whether the CPU can run them. A back end
 * has both of shuffle_h and shuffle_v, or neither, and all dot kernels or none.
 */
void tcv_kernels_override(struct tcv_kernels *table,
			  const struct tcv_kernels *back_end);

#endif /* TCV_KERNELS_H */
