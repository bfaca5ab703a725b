/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What an operation gives to lib/core. */
#ifndef TCV_OP_H
#define TCV_OP_H

#include "core.h"

/* The alignment of an operation's state: a cache line. */
#define TCV_ALIGN 64

/**
 * struct tcv_needs - What an operation needs for one image of the batch
 * @work: Units of work.
 * @state: Bytes of state, whichever row kernels run.
 */
struct tcv_needs {
	u64 work;
	u64 state;
};

/**
 * struct tcv_band - Output rows of one image of the batch
 * @src: The first row of each source plane.
 * @dst: The first row of each destination plane.
 * @first: The first destination row to make.
 * @end: Just past the last. Always more than @first.
 */
struct tcv_band {
	const u8 *src[DRM_TINYCV_MAX_PLANES];
	u8 *dst[DRM_TINYCV_MAX_PLANES];
	u32 first;
	u32 end;
};

/**
 * struct tcv_op - An operation
 * @params_size: Size of its member of the parameter union.
 * @check: Checks the parameters, and that the images suit them and each other.
 *	Each image is sound in itself by then, and the batches are equal.
 * @plan: Fills in the state, without SIMD.
 * @start: Points the state at a band, without SIMD. Bands do not depend on one
 *	another, and the structure stays valid until the band is done.
 * @run: Goes on with the band, taking the work done from the budget, until the
 *	budget is no longer positive. A step is small beside TCV_PIECE, whatever
 *	the shape of the images. Returns true once the band is done.
 */
struct tcv_op {
	size_t params_size;
	int (*check)(const struct tcv_task *task, struct tcv_needs *needs,
		     struct drm_tinycv_refusal *why);
	void (*plan)(void *state, const struct tcv_task *task,
		     const struct tcv_kernels *kernels);
	void (*start)(void *state, const struct tcv_band *band);
	bool (*run)(void *state, s32 *budget);
};

extern const struct tcv_op tcv_resize_op;
extern const struct tcv_op tcv_pool_op;
extern const struct tcv_op tcv_border_op;
extern const struct tcv_op tcv_letterbox_op;
extern const struct tcv_op tcv_orient_op;
extern const struct tcv_op tcv_rotl_op;

/*
 * Cuts @bytes off the memory at @arena, and keeps that aligned. A layout that
 * starts from 0 measures itself.
 */
static inline void *tcv_carve(uintptr_t *arena, size_t bytes)
{
	uintptr_t start = *arena;

	*arena += ALIGN(bytes, TCV_ALIGN);
	return (void *)start;
}

/* NULL if there is no such operation. */
const struct tcv_op *tcv_find_op(u32 kind);

/* Scratch memory for a plan whose operation has @state bytes of its own. */
u64 tcv_scratch_size(u64 state);

/* Checks that both images are interleaved, with one type and channel count. */
int tcv_check_same_pixels(const struct drm_tinycv_op *op,
			  struct drm_tinycv_refusal *why);

int tcv_check_dst_size(const struct drm_tinycv_op *op, u64 width, u64 height,
		       struct drm_tinycv_refusal *why);

#endif /* TCV_OP_H */
