/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * lib/core, as the driver and the library see it. It allocates
 * nothing, and has floats only in SIMD row kernels. Check a task, plan it into
 * scratch memory, open a cursor on the plan, and run that piece by piece.
 *
 * Throughout lib/core, unless a member's comment says otherwise: "channels" is
 * the elements in a pixel, "size" the bytes in an element, "pixel" the bytes of
 * a pixel in one plane, a "stride" the bytes between rows, and "end" one past
 * the last. "type", "filter" and "coords" hold the uapi's enumerators.
 */
#ifndef TCV_CORE_H
#define TCV_CORE_H

#include "base.h"
#include "image.h"
#include "kernels/kernels.h"
#include "refusal.h"
#include "resize/filters/filter.h"
#include "work.h"

#define TCV_MAX_SIZE 16384U
#define TCV_MAX_CHANNELS 4096U
#define TCV_MAX_BATCH (1U << 20)
#define TCV_MAX_STRIDE (1U << 30)
#define TCV_MAX_BATCH_STRIDE (1ULL << 40)
#define TCV_MAX_WINDOW 16384U
#define TCV_MAX_OPS 256U
#define TCV_MAX_SCRATCH (65U << 20)
#define TCV_MAX_WORK (1ULL << 37)

/* The largest offset, on either axis, of a rectangle that may leave its image. */
#define TCV_MAX_OFFSET (1 << 20)

/* The longest side of a picture that overhangs its destination. */
#define TCV_MAX_CONTENT 65536U

/* The largest table: three channels of f32. */
#define TCV_MAX_TABLE (3 * DRM_TINYCV_TABLE_ENTRIES * 4)

/**
 * struct tcv_buffer - The memory that a plane lies in
 * @address: Where it is mapped. Not needed for checking.
 * @size: Its bytes.
 * @id: Equal for buffers that are the same memory.
 *
 * For plain pointers, describe the whole address space (address 0, one id) and
 * put the pointer in the plane's offset.
 */
struct tcv_buffer {
	uintptr_t address;
	u64 size;
	const void *id;
};

/**
 * struct tcv_task - One operation, bound to memory
 * @op: The operation. Its handles and its table address are ignored.
 * @src: The buffer of each source plane.
 * @dst: The buffer of each destination plane.
 * @positions: The buffer of a remap's positions, if tcv_has_positions().
 * @table: tcv_table_size() bytes, or NULL for none.
 */
struct tcv_task {
	struct drm_tinycv_op op;
	struct tcv_buffer src[DRM_TINYCV_MAX_PLANES];
	struct tcv_buffer dst[DRM_TINYCV_MAX_PLANES];
	struct tcv_buffer positions;
	const void *table;
};

/**
 * struct tcv_cost - What the tasks of a job need
 * @work: The total, in units of work.
 * @scratch: Bytes for the plan and one cursor of any one task.
 * @cursor: Bytes for one cursor of any one task.
 * @plans: Bytes for all the plans, each placed at tcv_plan_end() of the last.
 */
struct tcv_cost {
	u64 work;
	size_t scratch;
	size_t cursor;
	u64 plans;
};

struct tcv_cursor;
struct tcv_plan;

/* Bit n is set for each operation n that exists. */
u64 tcv_ops_mask(void);

/* Fills in the limits that hold on every engine, and leaves the others. */
void tcv_get_limits(struct drm_tinycv_limits *limits);

/* Bytes of the table that @op takes, or 0. Safe on an unchecked operation. */
size_t tcv_table_size(const struct drm_tinycv_op *op);

/* The member of @op that holds its table's address. @op must take a table. */
u64 *tcv_table_address(struct drm_tinycv_op *op);

/* Whether @op reads warp.positions. Safe on an unchecked operation. */
static inline bool tcv_has_positions(const struct drm_tinycv_op *op)
{
	return op->kind == DRM_TINYCV_OP_WARP &&
	       op->warp.geometry == DRM_TINYCV_GEOMETRY_REMAP;
}

/* The bytes of its positions that a checked remap reads. */
static inline struct tcv_region
tcv_positions_region(const struct drm_tinycv_op *op)
{
	return (struct tcv_region){
		.offset = op->warp.positions.offset,
		.batch = 1,
		.stride = op->warp.positions.stride,
		.rows = op->warp.content.height,
		.row_bytes = op->warp.content.width *
			     (u32)sizeof(struct drm_tinycv_position),
	};
}

/* Calls @fn for exactly the bytes that a checked @op writes in a plane. */
int tcv_walk_written_spans(const struct drm_tinycv_op *op, u32 plane,
			   tcv_span_fn fn, void *context);

/* The part of tcv_check() that validates an image, except for its planes. */
int tcv_check_shape(const struct drm_tinycv_image *image,
		    struct drm_tinycv_refusal *why);

/* The part of tcv_check() that validates both images, any positions, and their memory. */
int tcv_check_memory(const struct tcv_task *task,
		     struct drm_tinycv_refusal *why);

/*
 * The only validator. Adds the task to @cost, which starts as zeros and which
 * the tasks of one job share. On a refusal returns -errno and fills in @why,
 * all but its index.
 */
int tcv_check(const struct tcv_task *task, struct tcv_cost *cost,
	      struct drm_tinycv_refusal *why);

/*
 * Plans a checked task in @scratch, which may have any alignment and contents.
 * Nothing writes to a plan afterwards, so threads can share it, and it can be
 * kept for as long as the task's table stays in place.
 */
const struct tcv_plan *tcv_plan(const struct tcv_task *task,
				const struct tcv_kernels *kernels,
				void *scratch);

/* The first byte after a plan. */
void *tcv_plan_end(const struct tcv_plan *plan);

/*
 * Creates a cursor in @memory, of &tcv_cost.cursor bytes, for the whole output.
 *
 * @task is checked, and stays in place until the cursor is done. It may differ
 * from the task that was planned in its buffers, offsets and batch.
 */
struct tcv_cursor *tcv_open(const struct tcv_plan *plan,
			    const struct tcv_task *task, void *memory);

/* Does tcv_plan() and tcv_open() in &tcv_cost.scratch bytes. */
struct tcv_cursor *tcv_begin(const struct tcv_task *task,
			     const struct tcv_kernels *kernels, void *scratch);

/* The rows of a task's output, counted through all images of its batch. */
static inline u64 tcv_rows(const struct tcv_task *task)
{
	return (u64)task->op.dst.batch * task->op.dst.height;
}

/*
 * Restarts a cursor on the rows from @first up to @end. Its task's buffers and
 * offsets may have changed since it last ran. Cursors on different rows may run
 * at the same time. A transposed letterbox writes a different share of the same
 * size, and two rows that share their chroma go with the first. So the output is
 * complete only once every row has been run.
 */
void tcv_seek(struct tcv_cursor *cursor, u64 first, u64 end);

/*
 * Does about @budget units of work, and always makes progress. Returns true
 * once the cursor is done. In the kernel this is the only call that runs SIMD
 * code, so the caller makes SIMD usable around it.
 */
bool tcv_run(struct tcv_cursor *cursor, s32 budget);

#endif /* TCV_CORE_H */
