/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The interface that each operation implements. */
#ifndef TCV_OP_H
#define TCV_OP_H

#include "core.h"

/* The alignment of a plan, a cursor and their tables: a cache line. */
#define TCV_ALIGN 64

/**
 * struct tcv_needs - What an operation needs, whichever row kernels run
 * @work: Units of work for one image of the batch.
 * @plan: Bytes of its plan.
 * @cursor: Bytes of each of its cursors.
 */
struct tcv_needs {
	u64 work;
	u64 plan;
	u64 cursor;
};

#define TCV_POSITIONS_PLANE DRM_TINYCV_MAX_PLANES

/**
 * struct tcv_band - Output rows of one image of the batch
 * @src: The first row of each source plane, and then of a remap's positions.
 * @dst: The first row of each destination plane.
 * @first: The first destination row to make.
 * @end: One past the last row. Always more than @first.
 */
struct tcv_band {
	const u8 *src[TCV_POSITIONS_PLANE + 1];
	u8 *dst[DRM_TINYCV_MAX_PLANES];
	u32 first;
	u32 end;
};

/**
 * struct tcv_op - An operation
 * @params_size: Size of its member of the parameter union.
 * @table_at: Where in &struct drm_tinycv_op the address of its table is.
 * @table_size: Gives the bytes of that table, for an unchecked operation. NULL
 *	if it takes none.
 * @check: Checks the parameters, and that the images suit them and each other.
 *	By then each image is valid in itself, and the batches are equal.
 * @plan: Allocates the plan from the arena, and fills it in. The plan keeps no
 *	pointer to the task.
 * @open: Binds a cursor to the plan, and to the band that @start will read.
 * @start: Moves to the first row of the band. Bands are independent.
 * @run: Continues the band, subtracting its work from the budget, until the
 *	budget is no longer positive. Returns true once the band is done.
 *
 * Only @run may call the row kernels of the table.
 */
struct tcv_op {
	size_t params_size;
	size_t table_at;
	size_t (*table_size)(const struct drm_tinycv_op *op);
	int (*check)(const struct tcv_task *task, struct tcv_needs *needs,
		     struct drm_tinycv_refusal *why);
	void (*plan)(const struct tcv_task *task,
		     const struct tcv_kernels *kernels, u64 *arena);
	void (*open)(void *cursor, const void *plan,
		     const struct tcv_band *band);
	void (*start)(void *cursor);
	bool (*run)(void *cursor, s32 *budget);
};

extern const struct tcv_op tcv_resize_op;
extern const struct tcv_op tcv_pool_op;
extern const struct tcv_op tcv_border_op;
extern const struct tcv_op tcv_letterbox_op;
extern const struct tcv_op tcv_orient_op;
extern const struct tcv_op tcv_rotl_op;
extern const struct tcv_op tcv_warp_op;
extern const struct tcv_op tcv_blur_op;

/*
 * Allocates @bytes from the address in @arena, which stays aligned. With a
 * member of &struct tcv_needs as the arena, the same layout code measures its
 * own size.
 */
static inline void *tcv_alloc(u64 *arena, u64 bytes)
{
	uintptr_t start = *arena;

	*arena += (bytes + TCV_ALIGN - 1) & -(u64)TCV_ALIGN;
	return (void *)start;
}

/* The address that the next tcv_alloc() will return. */
static inline void *tcv_arena_next(const u64 *arena)
{
	return (void *)(uintptr_t)*arena;
}

/* A row stride for scratch blocks. A power of two would cause cache conflicts. */
static inline u32 tcv_block_stride(u32 bytes)
{
	return ALIGN(bytes, TCV_ALIGN) | TCV_ALIGN;
}

#define TCV_BORDER_SIDES 4

/* The parts of its destination that a border in place writes. Some may be empty. */
void tcv_border_sides(const struct drm_tinycv_op *op,
		      struct drm_tinycv_rect *sides);

/* NULL if there is no such operation. */
const struct tcv_op *tcv_find_op(u32 kind);

/* Adds what tcv_plan() and tcv_open() need for themselves. */
void tcv_add_own_needs(struct tcv_needs *needs);

/* Refuses the format of @image unless it has all the TCV_USE_* flags in @uses. */
static inline int tcv_check_use(struct drm_tinycv_refusal *why,
				const char *field,
				const struct drm_tinycv_image *image, u32 uses)
{
	if (!tcv_usable_as(image, uses))
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED, field,
				  image->format, 0);
	return 0;
}

/* Checks that both images are interleaved, with one type and channel count. */
int tcv_check_same_pixels(const struct drm_tinycv_op *op,
			  struct drm_tinycv_refusal *why);

int tcv_check_dst_size(const struct drm_tinycv_op *op, u64 width, u64 height,
		       struct drm_tinycv_refusal *why);

/* Whether @rect is all zero, and so stands for its whole image. */
static inline bool tcv_means_all(const struct drm_tinycv_rect *rect)
{
	return !(rect->x | rect->y | rect->width | rect->height);
}

/* Checks that @rect is a part of @image, and not empty. */
int tcv_check_inside(const struct drm_tinycv_rect *rect,
		     const struct drm_tinycv_image *image,
		     struct drm_tinycv_refusal *why);

/* Checks that the source can be converted to an interleaved u8 destination. */
int tcv_check_conversion(const struct drm_tinycv_op *op,
			 struct drm_tinycv_refusal *why);

/*
 * Checks that the source can become a tensor. @table names the table's field,
 * and @src_types has a bit for each type that the operation reads.
 */
int tcv_check_tensor(const struct tcv_task *task, const char *table,
		     u64 src_types, struct drm_tinycv_refusal *why);

/* As &tcv_op.table_size, for a tensor. */
size_t tcv_tensor_table_size(const struct drm_tinycv_op *op);

#endif /* TCV_OP_H */
