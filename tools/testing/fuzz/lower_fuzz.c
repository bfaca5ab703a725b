// SPDX-License-Identifier: MIT
/*
 * Fuzzes the lowering. The core does whatever its commands say, so they have to
 * read only the source's rows, and write each byte of the result once. The core's
 * testbench checks what they compute.
 */
#include <asm/byteorder.h>
#include <stdlib.h>

#include "fuzzer.h"
#include "lower/lower.h"
#include "mutant.h"

#define MOST_WORK 400000
#define MOST_ROW_CYCLES (3 * TINYCV_TURN_CYCLES)
#define ROW_MASK (TINYCV_HW_ROW_FILL - 1)

/* These stand for the addresses of scatter lists. */
enum buffer {
	SOURCE = 1,
	RESULT = 2,
};

/* What is known of a byte. */
enum {
	READABLE = 1,
	DUE = 2,
};

static struct {
	u8 *bytes;
	size_t size;
} buffers[RESULT + 1];

static int mark_readable(void *bytes, u64 offset, u64 count)
{
	memset((u8 *)bytes + offset, READABLE, count);
	return 0;
}

static int mark_due(void *bytes, u64 offset, u64 count)
{
	memset((u8 *)bytes + offset, DUE, count);
	return 0;
}

static void mark_buffers(const struct drm_tinycv_op *op)
{
	const struct drm_tinycv_image *read = tcv_in_place(op) ? &op->dst :
								 &op->src;

	buffers[SOURCE].size = sample.src_size;
	buffers[RESULT].size = sample.dst_size;
	for (u32 i = SOURCE; i <= RESULT; i++)
		buffers[i].bytes =
			memset(allocate(buffers[i].size), 0, buffers[i].size);

	for (u32 i = 0; i < tcv_planes(read); i++) {
		struct tcv_region region = tcv_region(read, i);

		tcv_walk_spans(&region, mark_readable,
			       buffers[tcv_in_place(op) ? RESULT : SOURCE]
				       .bytes);
	}
	for (u32 i = 0; i < tcv_planes(&op->dst); i++)
		tcv_walk_written_spans(op, i, mark_due, buffers[RESULT].bytes);
}

/* Requires each byte of a span to be @before, and makes it @after. */
static void touch(const struct tinycv_hw_plane *plane, u32 row, u32 skip,
		  u32 count, u8 before, u8 after)
{
	u64 which = __le64_to_cpu(plane->directory);
	u32 offset = __le32_to_cpu(plane->offset) + skip +
		     row * __le32_to_cpu(plane->stride);

	require(which == SOURCE || which == RESULT, "a plane has no buffer");
	require((u64)offset + count <= buffers[which].size,
		"a span leaves its buffer");
	for (u8 *at = buffers[which].bytes + offset; count--; *at++ = after)
		require(*at == before,
			before == DUE ? "a stray write" : "a stray read");
}

static void fetch(const struct tinycv_hw_header *header, u32 row, u32 skip,
		  u32 line_bytes)
{
	u32 flags = 0;

	for (u32 p = 0; !(flags & TINYCV_HW_SPAN_LAST); p++) {
		u32 bytes;

		require(p < TINYCV_HW_PLANES, "no span is the last");
		flags = __le16_to_cpu(header->spans[p].flags);
		bytes = __le16_to_cpu(header->spans[p].bytes);
		require(bytes && bytes <= line_bytes, "a span fits no line");
		touch(&header->src[p], row >> !!(flags & TINYCV_HW_SPAN_HALVE),
		      skip, bytes, READABLE, READABLE);
	}
}

static void follow_tile(const struct tinycv_hw_command *command, u32 line_bytes)
{
	const struct tinycv_hw_header *header = &command->header;
	u32 columns = __le16_to_cpu(header->columns);
	u32 passes = __le16_to_cpu(header->passes);
	const __le32 *words = command->words + columns;
	u32 made = 0;

	require(columns && columns <= TINYCV_HW_MAX_COLUMNS, "wrong columns");
	require(passes && passes <= TINYCV_HW_MAX_PASSES, "wrong passes");
	for (; passes--; words += 2) {
		u32 rows = __le32_to_cpu(words[0]);
		u32 control = __le32_to_cpu(words[1]);
		u32 skip = control >> TINYCV_HW_PASS_SKIP_SHIFT;

		if (control & TINYCV_HW_PASS_FETCH) {
			fetch(header, rows & ROW_MASK, skip, line_bytes);
			fetch(header,
			      rows >> TINYCV_HW_ROW_LOWER_SHIFT & ROW_MASK,
			      skip, line_bytes);
		}
		if (!(control & (TINYCV_HW_PASS_LAST | TINYCV_HW_PASS_REPEAT)))
			continue;
		for (u32 p = 0; p < tcv_planes(&sample.op.dst); p++)
			touch(&header->dst[p], made, 0,
			      __le16_to_cpu(header->row_bytes), DUE, 0);
		made++;
	}
}

/* In turns of @turn cycles, as the driver would. */
static void lower(const struct tinycv_logic *logic, const struct tcv_task *task,
		  u32 turn)
{
	static const struct tinycv_lists lists = {
		.src = { SOURCE, SOURCE, SOURCE },
		.dst = { RESULT, RESULT, RESULT },
	};
	static struct tinycv_hw_command command;
	static struct tinycv_lowering lowering;
	u32 used = 0;

	mark_buffers(&task->op);
	tinycv_lower_begin(&lowering, logic, task, &lists);
	while (!tinycv_lower_is_done(&lowering)) {
		struct tinycv_place place;

		used += tinycv_lower_next(&lowering, &command, 0,
					  turn - min(used, turn));
		require(used <= turn + MOST_ROW_CYCLES, "a turn is too long");
		if (__le32_to_cpu(command.header.control) !=
		    TINYCV_HW_KIND_TILE)
			continue;
		follow_tile(&command, logic->line_bytes);
		if (used < turn || tinycv_lower_is_done(&lowering) ||
		    tinycv_lower_is_in_row(&lowering))
			continue;

		place = tinycv_lower_place(&lowering);
		tinycv_lower_begin(&lowering, logic, task, &lists);
		tinycv_lower_seek(&lowering, &place);
		used = 0;
	}
	require(!memchr(buffers[RESULT].bytes, DUE, buffers[RESULT].size),
		"a byte is not written");

	free(buffers[RESULT].bytes);
	free(buffers[SOURCE].bytes);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct tcv_random random = { size, data, size };
	struct tinycv_logic logic = {
		.modes = BIT(TINYCV_HW_MODE_MEAN + 1) - 1,
		.line_bytes = TINYCV_HW_MIN_LINE
			      << tcv_random_in(&random, 0, 7),
	};
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};
	struct tcv_task task;

	make_mutant(&random);
	tcv_sample_bind(&sample, NULL, NULL, &task);
	if (tcv_check(&task, &cost, &why) ||
	    tinycv_logic_check(&logic, &task.op, &why))
		return 0;

	require(tinycv_task_cycles(&logic, &task) < BIT_ULL(56),
		"a job's cycles could overflow");
	if (cost.work <= MOST_WORK)
		lower(&logic, &task, 1000U << tcv_random_in(&random, 0, 10));
	return 0;
}
