/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Random valid operations, for every test that compares two engines. */
#ifndef TCV_SAMPLE_H
#define TCV_SAMPLE_H

#include "../core.h"
#include "random.h"

#define TCV_SAMPLE_KINDS (DRM_TINYCV_OP_BLUR + 1)

/**
 * struct tcv_sample - An operation on one source and one destination buffer
 * @op: All but its handles and the address of its table, which are 0.
 * @src_size: Bytes of the buffer that holds every source plane and a remap's
 *	positions; 0 for a border in place. The last of them belongs to a row, and
 *	often the first does.
 * @dst_size: Bytes of the buffer that holds every destination plane.
 * @table_size: Bytes of @table that the operation takes; 0 for none.
 * @table: Its table.
 *
 * This is too large for a kernel's stack.
 */
struct tcv_sample {
	struct drm_tinycv_op op;
	size_t src_size;
	size_t dst_size;
	size_t table_size;
	u8 table[TCV_MAX_TABLE];
};

/*
 * Makes up an operation of @kind, with any format, type, parameters, batch,
 * strides and offsets. Neither image has much more than @elements elements.
 */
void tcv_sample_make(struct tcv_sample *sample, struct tcv_random *random,
		     u32 kind, u32 elements);

/* Any value of an integer tensor of @type, or else 0. */
s32 tcv_sample_zero_point(struct tcv_random *random, u32 type);

/* Makes up a valid mapping to a tensor of @type. */
struct drm_tinycv_mapping tcv_sample_mapping(struct tcv_random *random,
					     u32 type);

/* No buffer of a sample of @elements is larger than this. */
#define TCV_SAMPLE_BYTES(elements) (32 * (size_t)(elements) + 4096)

/* Gives random strides and offsets to an operation that has only shapes. */
void tcv_sample_lay_out(struct tcv_sample *sample, struct tcv_random *random);

/*
 * Lays out an operation that has only shapes, with no gaps. A batch of 0
 * becomes 1.
 */
void tcv_sample_pack(struct tcv_sample *sample);

/*
 * Fills the source buffer: with noise, extreme values or, for floats, also
 * close magnitudes, zeros, subnormals, infinities and NaNs. Fill the
 * destination with tcv_random_bytes(), which a border in place needs.
 */
void tcv_sample_fill(const struct tcv_sample *sample, struct tcv_random *random,
		     u8 *src);

/* The task points into @sample for its table. */
void tcv_sample_bind(const struct tcv_sample *sample, const void *src,
		     void *dst, struct tcv_task *task);

/* One line about @op, for the message of a test that fails. */
#define TCV_OP_FORMAT                                                        \
	"kind %u, %u of %ux%ux%u type %u format %u to %ux%u type %u format " \
	"%u, parameters %u %u %u %u %u %u %u %u %u %u %u %u"
#define TCV_OP_ARGS(op)                                                      \
	(op)->kind, (op)->dst.batch, (op)->src.width, (op)->src.height,      \
		(op)->src.channels, (op)->src.type, (op)->src.format,        \
		(op)->dst.width, (op)->dst.height, (op)->dst.type,           \
		(op)->dst.format, tcv_op_word(op, 0), tcv_op_word(op, 1),    \
		tcv_op_word(op, 2), tcv_op_word(op, 3), tcv_op_word(op, 4),  \
		tcv_op_word(op, 5), tcv_op_word(op, 6), tcv_op_word(op, 7),  \
		tcv_op_word(op, 8), tcv_op_word(op, 9), tcv_op_word(op, 10), \
		tcv_op_word(op, 11)

static inline u32 tcv_op_word(const struct drm_tinycv_op *op, size_t index)
{
	return tcv_load32(op->params + index * sizeof(u32));
}

/* A cursor for one of @parts equal shares of the output. */
static inline struct tcv_cursor *tcv_open_share(const struct tcv_plan *plan,
						const struct tcv_task *task,
						u32 part, u32 parts,
						void *memory)
{
	struct tcv_cursor *cursor = tcv_open(plan, task, memory);
	u64 rows = tcv_rows(task);

	tcv_seek(cursor, div_u64(rows * part, parts),
		 div_u64(rows * (part + 1), parts));
	return cursor;
}

#endif /* TCV_SAMPLE_H */
