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
#define WORD_BYTES 4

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

/* The core's tables, as far as they lead to memory. */
static struct {
	struct tinycv_hw_header header;
	__le64 directories[2][TINYCV_HW_DIRECTORY_WORDS / 4];
	struct tinycv_hw_source sources[TINYCV_HW_PLANES];
	struct tinycv_hw_target targets[TINYCV_HW_PLANES];
	struct tinycv_hw_pass passes[TINYCV_HW_MAX_PASSES];
	struct tinycv_hw_run runs[TINYCV_HW_MAX_RUNS];
	__le32 rows[TINYCV_HW_MAX_ROWS];
} core;

#define GET(field, word) TINYCV_GET(TINYCV_HW_##field, __le32_to_cpu(word))
#define KEPT(member)                                           \
	{                                                      \
		&core.member, sizeof(core.member) / WORD_BYTES \
	}

static void load(const struct tinycv_hw_command *command)
{
	static const struct {
		void *kept;
		u32 words;
	} tables[TINYCV_HW_TABLE_SUMS + 1] = {
		[TINYCV_HW_TABLE_HEADER] = KEPT(header),
		[TINYCV_HW_TABLE_DIRECTORIES] = KEPT(directories),
		[TINYCV_HW_TABLE_SOURCES] = KEPT(sources),
		[TINYCV_HW_TABLE_TARGETS] = KEPT(targets),
		[TINYCV_HW_TABLE_PASSES] = KEPT(passes),
		[TINYCV_HW_TABLE_RUNS] = KEPT(runs),
		[TINYCV_HW_TABLE_ROWS] = KEPT(rows),
		[TINYCV_HW_TABLE_COLUMNS].words = TINYCV_HW_MAX_COLUMNS,
		[TINYCV_HW_TABLE_VALUES].words = TINYCV_HW_VALUES,
		[TINYCV_HW_TABLE_SWEEPS].words = TINYCV_HW_MAX_PASSES,
		[TINYCV_HW_TABLE_STEPS].words =
			TINYCV_HW_MAX_STEPS * TINYCV_HW_BANKS,
		[TINYCV_HW_TABLE_SUMS].words =
			TINYCV_HW_MAX_SUMS * TINYCV_HW_BANKS,
	};
	const u32 words = GET(COMMAND_WORDS, command->words[0]);

	require(words <= TINYCV_HW_MAX_WORDS, "a command is too long");
	for (u32 at = 1; at < words;) {
		__le32 section = command->words[at++];
		u32 table = GET(SECTION_TARGET, section);
		u32 first = GET(SECTION_FIRST, section);
		u32 count = GET(SECTION_COUNT, section);

		require(count && at + count <= words, "a section is cut short");
		require(table < ARRAY_SIZE(tables), "a section has no table");
		require(first + count <= tables[table].words,
			"a section leaves its table");
		if (tables[table].kept)
			memcpy((__le32 *)tables[table].kept + first,
			       command->words + at, count * sizeof(__le32));
		at += count;
	}
}

/* Requires each byte of a span to be @before, and makes it @after. */
static void touch(__le64 directory, u32 offset, u32 count, u8 before, u8 after)
{
	u64 which = __le64_to_cpu(directory);

	require(which == SOURCE || which == RESULT, "a plane has no buffer");
	require(count && count <= TINYCV_HW_MAX_SPAN,
		"a span's length is wrong");
	require((u64)offset + count <= buffers[which].size,
		"a span leaves its buffer");
	for (u8 *at = buffers[which].bytes + offset; count--; *at++ = after)
		require(*at == before,
			before == DUE ? "a stray write" : "a stray read");
}

static void fetch(u32 row, u32 skip, u32 line_bytes)
{
	for (u32 p = 0; !p || !GET(SPAN_LAST, core.sources[p - 1].span); p++) {
		const struct tinycv_hw_source *source;
		u32 offset;

		require(p < TINYCV_HW_PLANES, "no span is the last");
		source = &core.sources[p];
		offset = __le32_to_cpu(source->offset) +
			 (skip >> GET(SPAN_HALVE, source->span)
					  << GET(SPAN_SCALE, source->span)) +
			 (row >> GET(SPAN_SUBSAMPLED, source->span)) *
				 __le32_to_cpu(source->stride);
		require(GET(SPAN_BYTES, source->span) <= line_bytes,
			"a span fits no line");
		touch(core.directories[0][p], offset,
		      GET(SPAN_BYTES, source->span), READABLE, READABLE);
	}
}

static void store(u32 plane, u32 row)
{
	const struct tinycv_hw_target *target = &core.targets[plane];
	u32 offset = __le32_to_cpu(target->offset) +
		     row * __le32_to_cpu(target->stride) +
		     GET(ROW_OFFSET, core.rows[row]);

	for (u32 i = 0; i < GET(OUTPUTS_RUNS, core.header.outputs); i++)
		touch(core.directories[1][plane],
		      offset + __le32_to_cpu(core.runs[i].offset),
		      __le32_to_cpu(core.runs[i].bytes), DUE, 0);
}

static void follow_tile(u32 line_bytes)
{
	const struct tinycv_hw_header *header = &core.header;
	const u32 planes = GET(STORING_PLANAR, header->storing) ?
				   GET(STORING_LANES, header->storing) :
				   1;

	for (u32 i = 0; i < GET(INPUTS_PASSES, header->inputs); i++) {
		const struct tinycv_hw_pass *pass = &core.passes[i];
		u32 skip = GET(ACTION_SKIP, pass->action);

		if (!GET(ACTION_FETCH, pass->action))
			continue;
		fetch(GET(PAIR_UPPER, pass->pair), skip, line_bytes);
		fetch(GET(PAIR_LOWER, pass->pair), skip, line_bytes);
	}
	for (u32 row = 0; row < GET(OUTPUTS_ROWS, header->outputs); row++)
		for (u32 p = 0; p < planes; p++)
			store(p, row);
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
		require(used <= turn + TINYCV_ROW_CYCLES, "a turn is too long");
		load(&command);
		if (GET(COMMAND_RUN, command.words[0]))
			follow_tile(logic->line_bytes);
		if (used < turn || tinycv_lower_is_done(&lowering) ||
		    tinycv_lower_is_in_row(&lowering))
			continue;

		place = tinycv_lower_place(&lowering);
		memset(&core, 0, sizeof(core));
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
		.modes = BIT(TINYCV_HW_MODE_RESAMPLE + 1) - 1,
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
