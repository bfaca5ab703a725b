// SPDX-License-Identifier: MIT
/*
 * The core and the driver's lowering, against the scalar reference.
 * Usage: testbench [RANDOM_JOBS [SEED [PATTERN]]]
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "board.h"
#include "choice.h"
#include "lower/command.h"
#include "resize/filters/filter.h"
#include "workloads.h"

#define USUAL_JOBS 600
#define MOST_CYCLES 60000000
#define QUIET_CYCLES 300
#define SLACK_CYCLES 300
#define SMALL 1500
#define LARGE 40000

static struct board board;
static struct bus *const bus = &board.bus;
static struct tcv_sample sample;
static u32 jobs = USUAL_JOBS;
static u64 seed = 1;

static int set_up(void **state)
{
	board_open(&board, seed++);
	return 0;
}

static int tear_down(void **state)
{
	board_close(&board);
	return 0;
}

static bool is_supported(void)
{
	struct drm_tinycv_refusal why;

	return !tinycv_logic_check(&board.logic, &sample.op, &why);
}

static void load_quietly(u32 elements)
{
	/* Most of the core is for scaling. */
	static const u8 kinds[] = {
		DRM_TINYCV_OP_LETTERBOX, DRM_TINYCV_OP_LETTERBOX,
		DRM_TINYCV_OP_LETTERBOX, DRM_TINYCV_OP_RESIZE,
		DRM_TINYCV_OP_RESIZE,	 DRM_TINYCV_OP_POOL,
		DRM_TINYCV_OP_POOL,	 DRM_TINYCV_OP_POOL,
		DRM_TINYCV_OP_BORDER,	 DRM_TINYCV_OP_BORDER,
		DRM_TINYCV_OP_ORIENT,	 DRM_TINYCV_OP_ROTL,
	};
	u32 kind;

	do {
		kind = tcv_random_of(&board.random, kinds);
	} while (!(tinycv_logic_ops(&board.logic) & BIT(kind)));
	do {
		tcv_sample_make(&sample, &board.random, kind, elements);
	} while (!is_supported());

	board_load(&board, &sample, false);
}

static void load_random(u32 elements)
{
	load_quietly(elements);
	board_disturb(&board);
}

/* For tests that need the core to do something. */
static void load_some_work(void)
{
	do {
		load_random(SMALL);
	} while (tinycv_lower_is_done(&board.lowering));
}

static void assert_memory(bool finished)
{
	const char *wrong = board_compare(&board, finished);

	if (wrong)
		fail_msg("%s: " TCV_OP_FORMAT, wrong, TCV_OP_ARGS(&sample.op));
}

static void assert_finishes(void)
{
	u32 status = board_run(&board, MOST_CYCLES);

	if (status)
		fail_msg("status %u: " TCV_OP_FORMAT, status,
			 TCV_OP_ARGS(&sample.op));
	assert_memory(true);
}

static void assert_stays_off_the_bus(void)
{
	u64 before = bus->bytes_read + bus->bytes_written;

	assert_memory(false);
	bus_run(bus, QUIET_CYCLES);
	assert_true(bus_is_idle(bus));
	assert_int_equal(bus->bytes_read + bus->bytes_written, before);
}

/* After a reset, the same job runs whole. */
static void assert_recovers(void)
{
	assert_true(board_stop(&board));
	assert_stays_off_the_bus();
	assert_false(bus->out.irq);
	assert_int_equal(bus_read(bus, TINYCV_REG_HEAD), 0);
	assert_int_equal(bus_read(bus, TINYCV_REG_STATUS), TINYCV_HW_OK);

	board.doomed = 0;
	board.ring_size = 1U << tcv_random_in(&board.random, 0, 5);
	board_start(&board);
	board_begin(&board);
	assert_finishes();
}

static void assert_halts(u32 status)
{
	assert_int_equal(board_run(&board, MOST_CYCLES), status);
	assert_stays_off_the_bus();
}

static void random_jobs_equal_the_reference(void **state)
{
	for (u32 i = 0; i < jobs; i++) {
		load_random(i % 16 ? SMALL : LARGE);
		assert_finishes();
	}
	print_message("# %u jobs took %llu cycles\n", jobs, (u64)bus->cycles);
}

/* Whether the sample is resampled, with windows of at least this size. */
static bool has_windows_of(u32 columns, u32 rows)
{
	const struct tinycv_shape *shape = &board.lowering.shape;

	if (!is_supported())
		return false;
	tcv_sample_bind(&sample, NULL, NULL, &board.task);
	tinycv_shape_init(&board.lowering.shape, &board.logic, &board.task);
	return shape->across.axis.taps >= columns &&
	       shape->down.axis.taps >= rows &&
	       !tinycv_area_is_empty(&shape->areas[TINYCV_PICTURE_AREA]);
}

/* Windows that outgrow the ring, a pass and the table of steps are seldom drawn. */
static void large_windows_equal_the_reference(void **state)
{
	static const struct {
		u32 columns;
		u32 rows;
	} windows[] = {
		{ 1, 4 * TINYCV_HW_RING_PAIRS },
		{ 40, 4 * TINYCV_HW_RING_PAIRS },
		{ TINYCV_HW_MAX_PIXELS + 1, 3 },
		{ TINYCV_HW_MAX_STEPS * TINYCV_HW_BANKS + 1, 1 },
	};

	if (!(board.logic.modes & BIT(TINYCV_HW_MODE_RESAMPLE))) {
		print_message("# this core has no resampler\n");
		skip();
	}
	for (u32 i = 0; i < jobs / 25; i++) {
		u32 n = i % ARRAY_SIZE(windows);
		u32 kind = tcv_random_chance(&board.random, 3) ?
				   DRM_TINYCV_OP_RESIZE :
				   DRM_TINYCV_OP_LETTERBOX;

		do {
			tcv_sample_make(&sample, &board.random, kind,
					n ? LARGE : SMALL);
		} while (!has_windows_of(windows[n].columns, windows[n].rows));
		board_load(&board, &sample, false);
		if (!n)
			board_disturb(&board);
		assert_finishes();
	}
}

static bool is_default_core(void)
{
	return model_beat_bytes() == 8 &&
	       board.logic.modes == BIT(TINYCV_HW_MODE_RESAMPLE + 1) - 1;
}

/* The mode that a core needs for it. */
static u32 workload_mode(const struct workload *workload)
{
	const struct drm_tinycv_op *op = &workload->op;

	if (op->kind == DRM_TINYCV_OP_POOL)
		return TINYCV_HW_MODE_MEAN;
	if (op->kind != DRM_TINYCV_OP_BORDER &&
	    tcv_filter(op->resize.filter)->weights)
		return TINYCV_HW_MODE_RESAMPLE;
	return TINYCV_HW_MODE_BLEND;
}

static void workloads_equal_the_reference_in_time(void **state)
{
	for (size_t i = 0; i < num_workloads; i++) {
		const struct workload *workload = &workloads[i];
		u32 cycles = -bus_read(bus, TINYCV_REG_BUSY);
		bool timed = workload->cycles && is_default_core();

		workload_sample(workload, &sample,
				timed ? NULL : &board.random);
		if (!(board.logic.modes & BIT(workload_mode(workload))) ||
		    (workload->large && jobs <= USUAL_JOBS))
			continue;
		assert_true(is_supported());

		board_load(&board, &sample, timed);
		bus->latency = workload->latency ?: BUS_LATENCY;
		assert_finishes();
		cycles += bus_read(bus, TINYCV_REG_BUSY);
		if (timed)
			assert_in_range(cycles, 1, workload->cycles);
		if (model_beat_bytes() == 8 && !workload->latency &&
		    (board.predicted < cycles * 4ULL / 5 ||
		     board.predicted > cycles * 6ULL / 5 + 2ULL * SLACK_CYCLES))
			fail_msg("%s: %u cycles, not %llu", workload->name,
				 cycles, board.predicted);
	}
}

static void auto_gives_the_core_every_workload(void **state)
{
	for (size_t i = 0; i < num_workloads; i++) {
		struct drm_tinycv_refusal why;
		struct tcv_prediction job = {};
		struct tcv_cost cost = {};
		struct tcv_task task;

		workload_sample(&workloads[i], &sample, NULL);
		if (!is_supported())
			continue;
		tcv_sample_bind(&sample, NULL, NULL, &task);
		assert_int_equal(tcv_check(&task, &cost, &why), 0);
		job.work = cost.work;
		job.cycles = tinycv_task_cycles(&board.logic, &task);
		if (tcv_choose_engine(job) != TCV_CHOOSE_ACCEL)
			fail_msg("%s: %llu cycles for a work of %llu",
				 workloads[i].name, job.cycles, job.work);
	}
}

static void assert_within(const char *what, u64 predicted, u64 counted,
			  u32 factor)
{
	if (predicted > factor * (counted + SLACK_CYCLES) ||
	    counted > factor * (predicted + SLACK_CYCLES))
		fail_msg("%s: %llu cycles, not %llu: " TCV_OP_FORMAT, what,
			 counted, predicted, TCV_OP_ARGS(&sample.op));
}

/* One command at a time, on the bus that the prediction assumes. */
static void commands_take_their_predicted_cycles(void **state)
{
	u64 all_predicted = 0, all_counted = 0, commands = 0;

	for (u32 i = 0; i < jobs / 2; i++) {
		u64 counted = 0;

		load_quietly(i % 32 ? SMALL : LARGE / 4);
		for (; !tinycv_lower_is_done(&board.lowering); commands++) {
			u32 before = bus_read(bus, TINYCV_REG_BUSY), cycles;
			u32 predicted = tinycv_lower_next(&board.lowering,
							  board_claim(&board),
							  0,
							  TINYCV_TURN_CYCLES);

			board_kick(&board);
			while (bus_read(bus, TINYCV_REG_HEAD) != board.tail)
				assert_false(bus_read(bus, TINYCV_REG_STATUS));
			cycles = bus_read(bus, TINYCV_REG_BUSY) - before;
			assert_within("a command", predicted, cycles, 2);
			all_predicted += predicted;
			counted += cycles;
		}
		assert_within("the task",
			      tinycv_task_cycles(&board.logic, &board.task),
			      counted, 4);
		all_counted += counted;
	}
	print_message("# %llu commands took %llu cycles; %llu were predicted\n",
		      commands, all_counted, all_predicted);
	assert_in_range(all_predicted, all_counted * 9 / 10,
			all_counted * 3 / 2);
}

/* The predicted cycles of the first row of a strip. 0 if it is declined. */
static u64 first_row_cycles(const struct tinycv_logic *logic)
{
	static struct tinycv_hw_command command;
	struct drm_tinycv_refusal why;
	u64 cycles = 0;

	if (tinycv_logic_check(logic, &board.task.op, &why))
		return 0;
	tinycv_lower_begin(&board.lowering, logic, &board.task, &board.lists);
	do {
		cycles += tinycv_lower_next(&board.lowering, &command, 0, 0);
	} while (tinycv_lower_is_in_row(&board.lowering));
	return cycles;
}

/* With rows so far apart that each needs both levels of its scatter list. */
static void no_row_is_longer_than_three_turns(void **state)
{
	static const u32 kernels[] = { 1, 2, 33, 64, 127, 128, 129, 254, 255 };
	static const u32 channels[] = { 1, 3, 4, 16, 512, 4095, 4096 };
	struct tinycv_logic logic = { .modes = U32_MAX };
	struct drm_tinycv_op *op = &board.task.op;
	struct tcv_random *random = &board.random;
	u64 longest = 0, cycles;

	for (u32 i = 0; i < USUAL_JOBS; i++) {
		*op = (struct drm_tinycv_op){
			.kind = DRM_TINYCV_OP_POOL,
			.src = { .planes[0].stride = 4U << 20,
				 .batch = 1,
				 .width = 1024,
				 .height = 255,
				 .channels = tcv_random_of(random, channels) },
			.pool = { .kernel_x = tcv_random_of(random, kernels),
				  .kernel_y = tcv_random_of(random, kernels),
				  .stride_x = 1,
				  .stride_y = 1,
				  .dilation_x = 1,
				  .dilation_y = 1 },
		};
		op->dst = op->src;
		op->dst.width -= op->pool.kernel_x - 1;
		op->dst.height -= op->pool.kernel_y - 1;
		logic.line_bytes = TINYCV_HW_MIN_LINE
				   << tcv_random_in(random, 0, 7);
		cycles = first_row_cycles(&logic);
		longest = max(longest, cycles);
	}
	print_message("# the longest row takes %llu cycles\n", longest);
	assert_in_range(longest, TINYCV_TURN_CYCLES, TINYCV_ROW_CYCLES);
}

static void no_resampled_row_is_longer_either(void **state)
{
	static const u32 from[] = { 2, 90, 1000, 2000, 4000, 4200, 16384 };
	static const u32 to[] = { 1, 2, 7, 30, 300, 16384 };
	static const u32 formats[] = { DRM_TINYCV_FORMAT_GRAY,
				       DRM_TINYCV_FORMAT_RGBA,
				       DRM_TINYCV_FORMAT_I420 };
	struct tinycv_logic logic = { .modes = U32_MAX };
	struct drm_tinycv_op *op = &board.task.op;
	struct tcv_random *random = &board.random;
	u64 longest = 0, cycles;

	for (u32 i = 0; i < jobs / 2; i++) {
		*op = (struct drm_tinycv_op){
			.kind = DRM_TINYCV_OP_RESIZE,
			.src = { .batch = 1,
				 .width = tcv_random_of(random, from),
				 .height = tcv_random_of(random, from),
				 .format = tcv_random_of(random, formats) },
			.dst = { .batch = 1,
				 .width = tcv_random_of(random, to),
				 .height = tcv_random_of(random, to),
				 .format = DRM_TINYCV_FORMAT_RGBA },
			.resize.filter = DRM_TINYCV_FILTER_BICUBIC,
		};
		for (u32 p = 0; p < DRM_TINYCV_MAX_PLANES; p++)
			op->src.planes[p].stride =
				TINYCV_HW_MAX_BUFFER / 4 / op->src.height;
		logic.line_bytes = TINYCV_HW_MIN_LINE
				   << tcv_random_in(random, 0, 7);
		cycles = first_row_cycles(&logic);
		longest = max(longest, cycles);
	}
	print_message("# the longest row takes %llu cycles\n", longest);
	assert_in_range(longest, TINYCV_TURN_CYCLES, TINYCV_ROW_CYCLES);
}

static void load_noise(u32 table, u32 fields, u32 count)
{
	struct tinycv_writer writer = { board_claim(&board), 1 };

	fields |= TINYCV_PUT(TINYCV_HW_SECTION_TARGET, table);
	tcv_random_bytes(&board.random,
			 (u8 *)tinycv_open_section(&writer, fields, count),
			 count * sizeof(u32));
	tinycv_end_command(&writer, 0);
}

/* A tile of every column that reads nothing, writes nothing, and keeps its totals. */
static void run_a_pass_of_fill(u32 mode)
{
	const struct tinycv_hw_header header = {
		.inputs = TINYCV_PUT(TINYCV_HW_INPUTS_COLUMNS,
				     TINYCV_HW_MAX_COLUMNS) |
			  TINYCV_PUT(TINYCV_HW_INPUTS_PASSES, 1),
		.outputs = TINYCV_PUT(TINYCV_HW_OUTPUTS_RUNS, 1),
		.sampling = TINYCV_PUT(TINYCV_HW_SAMPLING_MODE, mode),
		.fill = U32_MAX,
	};
	const struct tinycv_hw_pass pass = {
		TINYCV_HW_PAIR_UPPER_FILL | TINYCV_HW_PAIR_LOWER_FILL,
		TINYCV_HW_ACTION_FIRST,
	};
	struct tinycv_writer writer = { board_claim(&board), 1 };
	u32 columns[TINYCV_HW_MAX_COLUMNS];

	for (u32 i = 0; i < ARRAY_SIZE(columns); i++)
		columns[i] = TINYCV_PUT(TINYCV_HW_COLUMN_TAPS, 1);
	tinycv_write_table(&writer, TINYCV_HW_TABLE_HEADER, &header,
			   TINYCV_WORDS(header));
	tinycv_write_table(&writer, TINYCV_HW_TABLE_COLUMNS, columns,
			   TINYCV_WORDS(columns));
	tinycv_write_table(&writer, TINYCV_HW_TABLE_PASSES, &pass,
			   TINYCV_WORDS(pass));
	tinycv_end_command(&writer, TINYCV_HW_COMMAND_RUN);
}

/* Leaves other tables and totals in the core, and changes no memory. */
static void run_a_stranger(void)
{
	if (board.logic.modes & BIT(TINYCV_HW_MODE_MAX))
		run_a_pass_of_fill(TINYCV_HW_MODE_MAX);
	if (board.logic.modes & BIT(TINYCV_HW_MODE_RESAMPLE))
		load_noise(TINYCV_HW_TABLE_STEPS, 0, TINYCV_HW_VALUES);
	load_noise(TINYCV_HW_TABLE_VALUES, TINYCV_HW_SECTION_LANES,
		   TINYCV_HW_VALUES);
	load_noise(TINYCV_HW_TABLE_DIRECTORIES, 0, TINYCV_HW_DIRECTORY_WORDS);
	load_noise(TINYCV_HW_TABLE_RUNS, 0, 2);
}

static void a_job_can_be_set_aside_between_rows(void **state)
{
	u32 turns = 0;

	for (u32 i = 0; i < jobs / 5; i++) {
		u32 share;

		load_quietly(SMALL);
		share = tinycv_task_cycles(&board.logic, &board.task) / 2;
		for (;; turns++) {
			struct tinycv_place place;

			board.limit =
				1 + tcv_random_in(&board.random, 0, share);
			assert_int_equal(board_run(&board, MOST_CYCLES), 0);
			if (tinycv_lower_is_done(&board.lowering))
				break;

			place = tinycv_lower_place(&board.lowering);
			run_a_stranger();
			board_begin(&board);
			tinycv_lower_seek(&board.lowering, &place);
		}
		assert_memory(true);
	}
	assert_true(turns > jobs / 5);
}

static void a_reset_in_a_job_finishes_its_bursts(void **state)
{
	u32 caught = 0;

	for (u32 i = 0; i < jobs / 5 || !caught; i++) {
		load_some_work();
		board_run(&board, tcv_random_size(&board.random, 4000));
		caught += bus->writes_in != bus->writes_out;
		assert_recovers();
	}
}

static void the_reset_pin_ends_a_job(void **state)
{
	for (u32 i = 0; i < 10 + jobs / 50; i++) {
		load_some_work();
		board_run(&board, tcv_random_size(&board.random, 4000));
		bus_reset(bus);
		assert_stays_off_the_bus();
		assert_recovers();
	}
}

static void a_reset_waits_for_a_stalled_bus(void **state)
{
	load_some_work();
	board.frozen = BIT(BUS_B);
	board.thaw = U64_MAX;
	while (bus->writes_in == bus->writes_out)
		assert_int_equal(board_run(&board, 100), BOARD_RUNNING);
	assert_false(board_stop(&board));

	board.thaw = 0;
	assert_recovers();
}

static void a_bus_error_halts_it_with_no_wrong_byte(void **state)
{
	u32 caught = 0;

	for (u32 i = 0; i < jobs / 5 || !caught; i++) {
		u32 status;

		load_some_work();
		board.doomed = tcv_random_size(&board.random, 200);
		status = board_run(&board, MOST_CYCLES);
		assert_int_equal(status, board.doomed ? TINYCV_HW_OK :
							TINYCV_HW_BAD_ADDRESS);
		caught += !!status;
		assert_stays_off_the_bus();
		assert_recovers();
	}
}

static void a_page_that_is_not_listed_halts_it(void **state)
{
	static const u32 beyond[] = { PAGE, TINYCV_HW_BLOCK_ENTRIES * PAGE };
	const struct workload small = {
		.op = { .kind = DRM_TINYCV_OP_ORIENT,
			.src = { .width = 8, .height = 8, .channels = 1 },
			.dst = { .width = 8, .height = 8, .channels = 1 } },
	};

	workload_sample(&small, &sample, NULL);
	for (u32 i = 0; i < 2 * ARRAY_SIZE(beyond); i++) {
		struct drm_tinycv_op *op = &board.task.op;
		struct drm_tinycv_image *image = i % 2 ? &op->dst : &op->src;

		board_load(&board, &sample, true);
		image->planes[0].offset += beyond[i / 2];
		assert_halts(TINYCV_HW_BAD_ADDRESS);
		image->planes[0].offset = 0;
		assert_recovers();
	}
}

#define WORDS(count) TINYCV_PUT(TINYCV_HW_COMMAND_WORDS, count)
#define SECTION(table, first, count)                   \
	(TINYCV_PUT(TINYCV_HW_SECTION_TARGET, table) | \
	 TINYCV_PUT(TINYCV_HW_SECTION_FIRST, first) |  \
	 TINYCV_PUT(TINYCV_HW_SECTION_COUNT, count))
#define TILE(columns, runs, mode)                                      \
	{                                                              \
		WORDS(5) | TINYCV_HW_COMMAND_RUN,                      \
			SECTION(TINYCV_HW_TABLE_HEADER, 0, 3),         \
			TINYCV_PUT(TINYCV_HW_INPUTS_COLUMNS, columns), \
			TINYCV_PUT(TINYCV_HW_OUTPUTS_RUNS, runs),      \
			TINYCV_PUT(TINYCV_HW_SAMPLING_MODE, mode)      \
	}

static void assert_refused(const u32 *words, size_t size)
{
	load_some_work();
	memcpy(board_claim(&board), words, size);
	assert_halts(TINYCV_HW_BAD_COMMAND);
	assert_recovers();
}

static void a_malformed_command_halts_it(void **state)
{
	static const u32 commands[][5] = {
		{ 0 },
		{ WORDS(2), SECTION(TINYCV_HW_TABLE_ROWS, 0, 1) },
		{ WORDS(TINYCV_HW_MAX_WORDS + 1),
		  SECTION(TINYCV_HW_TABLE_ROWS, 0, 1) },
		{ WORDS(3), SECTION(0, 0, 1) },
		{ WORDS(3), SECTION(TINYCV_HW_TABLE_SUMS + 1, 0, 1) },
		{ WORDS(3), SECTION(TINYCV_HW_TABLE_ROWS, 0, 0) },
		{ WORDS(3), SECTION(TINYCV_HW_TABLE_ROWS, 0, 2) },
		{ WORDS(4), SECTION(TINYCV_HW_TABLE_ROWS, 0, 1), 0,
		  SECTION(TINYCV_HW_TABLE_ROWS, 0, 1) },
		{ WORDS(3),
		  SECTION(TINYCV_HW_TABLE_ROWS, TINYCV_HW_MAX_ROWS, 1) },
		TILE(0, 1, 0),
		TILE(TINYCV_HW_MAX_COLUMNS + 1, 1, 0),
		TILE(1, 0, 0),
		TILE(1, TINYCV_HW_MAX_RUNS + 1, 0),
	};

	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		assert_refused(commands[i], sizeof(commands[i]));

	for (u32 mode = 0; mode <= TINYCV_HW_MODE_RESAMPLE; mode++) {
		const u32 words[] = TILE(1, 1, mode);

		if (!(board.logic.modes & BIT(mode)))
			assert_refused(words, sizeof(words));
	}
}

static void a_tail_past_the_ring_halts_it(void **state)
{
	load_some_work();
	board.tail += board.ring_size + 1;
	assert_halts(TINYCV_HW_BAD_RING);
	assert_recovers();
}

static void it_takes_nothing_until_it_is_enabled(void **state)
{
	load_some_work();
	assert_true(board_stop(&board));
	bus_write(bus, TINYCV_REG_TAIL, 1);
	assert_stays_off_the_bus();
	assert_recovers();
}

static void the_interrupt_is_a_level(void **state)
{
	u32 events = bus_read(bus, TINYCV_REG_EVENTS);

	load_some_work();
	tinycv_lower_next(&board.lowering, board_claim(&board), 0, U32_MAX);
	board_kick(&board);
	bus_run(bus, MOST_CYCLES);
	bus_run(bus, QUIET_CYCLES);
	assert_int_equal(bus_read(bus, TINYCV_REG_EVENTS), events + 1);
	assert_true(bus->out.irq);

	bus_write(bus, TINYCV_REG_EVENTS_ACK, events + 1);
	bus_run(bus, 1);
	assert_false(bus->out.irq);
}

/* With a command behind it, so that the ring has not run dry. */
static void a_command_can_ask_for_an_event(void **state)
{
	for (u32 notify = 0; notify <= TINYCV_HW_NOTIFY;
	     notify += TINYCV_HW_NOTIFY) {
		u32 events = bus_read(bus, TINYCV_REG_EVENTS);

		load_some_work();
		tinycv_lower_next(&board.lowering, board_claim(&board), notify,
				  U32_MAX);
		board_begin(&board);
		tinycv_lower_next(&board.lowering, board_claim(&board), 0,
				  U32_MAX);
		board_kick(&board);
		while (bus_read(bus, TINYCV_REG_HEAD) != board.tail)
			assert_false(bus_read(bus, TINYCV_REG_STATUS));
		bus_run(bus, QUIET_CYCLES);
		assert_int_equal(bus_read(bus, TINYCV_REG_EVENTS) - events,
				 notify ? 2 : 1);
	}
}

static void it_counts_only_while_it_works(void **state)
{
	u64 start = bus->cycles;
	u32 busy = bus_read(bus, TINYCV_REG_BUSY), progress;

	progress = bus_read(bus, TINYCV_REG_PROGRESS);
	bus_run(bus, QUIET_CYCLES);
	assert_int_equal(bus_read(bus, TINYCV_REG_BUSY), busy);
	assert_int_equal(bus_read(bus, TINYCV_REG_PROGRESS), progress);

	workload_sample(&workloads[num_workloads - 1], &sample, NULL);
	board_load(&board, &sample, true);
	assert_finishes();
	assert_in_range(bus_read(bus, TINYCV_REG_BUSY) - busy,
			bus->cycles - start - 2 * (u64)QUIET_CYCLES,
			bus->cycles - start - QUIET_CYCLES);
	assert_int_not_equal(bus_read(bus, TINYCV_REG_PROGRESS), progress);
}

static void each_register_has_one_writer(void **state)
{
	static const u32 own[] = {
		TINYCV_REG_RESET, TINYCV_REG_ENABLE,	  TINYCV_REG_RING_SIZE,
		TINYCV_REG_TAIL,  TINYCV_REG_COMMANDS_LO, TINYCV_REG_EVENTS_ACK,
	};

	assert_int_equal(bus_read(bus, TINYCV_REG_MAGIC), TINYCV_HW_MAGIC);
	assert_int_equal(bus_read(bus, TINYCV_REG_VERSION) >> 16,
			 TINYCV_HW_VERSION_MAJOR);
	assert_int_equal(bus_read(bus, TINYCV_REG_COMMANDS_HI),
			 board.memory.base >> 32);
	assert_true(tinycv_logic_is_sound(&board.logic));

	for (u32 reg = 0; reg < PAGE; reg += sizeof(u32)) {
		u32 value = bus_read(bus, reg);

		if (reg >= TINYCV_REG_RESET && reg <= TINYCV_REG_EVENTS_ACK)
			continue;
		bus_write(bus, reg, ~value);
		assert_int_equal(bus_read(bus, reg), value);
	}
	for (u32 i = 0; i < ARRAY_SIZE(own); i++) {
		bus_write(bus, own[i], PAGE * (i + 1));
		assert_int_equal(bus_read(bus, own[i]), PAGE * (i + 1));
	}
}

#define BOARD_TEST(test) \
	cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		BOARD_TEST(each_register_has_one_writer),
		BOARD_TEST(random_jobs_equal_the_reference),
		BOARD_TEST(large_windows_equal_the_reference),
		BOARD_TEST(workloads_equal_the_reference_in_time),
		BOARD_TEST(auto_gives_the_core_every_workload),
		BOARD_TEST(commands_take_their_predicted_cycles),
		BOARD_TEST(no_row_is_longer_than_three_turns),
		BOARD_TEST(no_resampled_row_is_longer_either),
		BOARD_TEST(a_job_can_be_set_aside_between_rows),
		BOARD_TEST(a_reset_in_a_job_finishes_its_bursts),
		BOARD_TEST(the_reset_pin_ends_a_job),
		BOARD_TEST(a_reset_waits_for_a_stalled_bus),
		BOARD_TEST(a_bus_error_halts_it_with_no_wrong_byte),
		BOARD_TEST(a_page_that_is_not_listed_halts_it),
		BOARD_TEST(a_malformed_command_halts_it),
		BOARD_TEST(a_tail_past_the_ring_halts_it),
		BOARD_TEST(it_takes_nothing_until_it_is_enabled),
		BOARD_TEST(the_interrupt_is_a_level),
		BOARD_TEST(a_command_can_ask_for_an_event),
		BOARD_TEST(it_counts_only_while_it_works),
	};

	if (argc > 1)
		jobs = strtoul(argv[1], NULL, 0);
	if (argc > 2)
		seed = strtoull(argv[2], NULL, 0);
	if (argc > 3)
		cmocka_set_test_filter(argv[3]);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
