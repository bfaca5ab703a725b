// SPDX-License-Identifier: MIT
/* The core's two AXI ports and its reset pin, in systems that are legal but awkward. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "board.h"
#include "workloads.h"

#define MOST_CYCLES 2000000
#define QUIET_CYCLES 30
#define LONGEST_RESET 3

static struct board board;
static struct bus *const bus = &board.bus;
static struct tcv_sample sample;

static int set_up(void **state)
{
	board_open(&board, 1);
	return 0;
}

static int tear_down(void **state)
{
	board_close(&board);
	return 0;
}

static void load_camera_job(u32 width, u32 height, bool aligned)
{
	const struct workload job = {
		.op = { .kind = DRM_TINYCV_OP_LETTERBOX,
			.src = { .width = width,
				 .height = height,
				 .format = DRM_TINYCV_FORMAT_NV12 },
			.dst = { .width = width * 3 / 4,
				 .height = height * 3 / 4,
				 .format = DRM_TINYCV_FORMAT_RGB_PLANAR },
			.letterbox.content = { 0, 1, width * 3 / 4,
					       height * 3 / 4 - 1 } },
	};

	workload_sample(&job, &sample, NULL);
	board_load(&board, &sample, aligned);
}

static void assert_finishes(void)
{
	const char *wrong;

	assert_int_equal(board_run(&board, MOST_CYCLES), TINYCV_HW_OK);
	wrong = board_compare(&board, true);
	if (wrong)
		fail_msg("%s", wrong);
}

static void restart(void)
{
	assert_true(board_stop(&board));
	board_start(&board);
}

static void strobes_choose_the_bytes_of_a_write(void **state)
{
	const struct {
		u32 reg, bits;
	} registers[] = {
		{ TINYCV_REG_ENABLE, U32_MAX },
		{ TINYCV_REG_RESET, U32_MAX },
		{ TINYCV_REG_RING_SIZE, 0xffff },
		{ TINYCV_REG_TAIL, U32_MAX },
		{ TINYCV_REG_COMMANDS_LO, U32_MAX - (PAGE - 1) },
		{ TINYCV_REG_COMMANDS_HI, board.memory.base >> 32 },
		{ TINYCV_REG_EVENTS_ACK, 0xffff },
	};

	for (size_t i = 0; i < ARRAY_SIZE(registers); i++) {
		for (u32 strobes = 0; strobes < BIT(sizeof(u32)); strobes++) {
			u32 reg = registers[i].reg, want = bus_read(bus, reg);
			u32 value = tcv_random_bits(&board.random);

			for (u32 b = 0; b < sizeof(u32); b++) {
				if (strobes & BIT(b))
					want ^= (want ^ value) & 0xffU << 8 * b;
			}
			bus_write_bytes(bus, reg, value, strobes);
			assert_int_equal(bus_read(bus, reg),
					 want & registers[i].bits);
		}
	}
}

static void any_master_can_drive_it(void **state)
{
	static const s8 skews[] = { 0, 1, -1, 2, -2, 30, -30 };

	for (size_t i = 0; i < 2 * ARRAY_SIZE(skews); i++) {
		bus->master = (struct bus_master){ skews[i / 2], i % 2 };
		restart();
		load_camera_job(16, 8, false);
		assert_finishes();
	}
}

static void any_slave_can_serve_it(void **state)
{
	static const u8 latencies[] = { 0, BUS_LATENCY };

	for (u32 slave = 0; slave < BUS_SLAVES; slave++) {
		for (size_t i = 0; i < ARRAY_SIZE(latencies); i++) {
			bus->slave = slave;
			bus->latency = latencies[i];
			load_camera_job(400, 24, false);
			assert_finishes();
		}
	}
}

/* In each cycle of a job in turn, until the job is over before the reset. */
static void a_reset_of_any_length_ends_all_bursts(void **state)
{
	bool over = false;

	bus->latency = 2;
	for (u32 cycle = 0; !over; cycle++) {
		for (u32 length = 1; length <= LONGEST_RESET; length++) {
			u64 before;

			load_camera_job(8, 4, true);
			over = board_run(&board, cycle) != BOARD_RUNNING;
			bus_hold_reset(bus, length);

			before = bus->bytes_read + bus->bytes_written;
			bus_run(bus, QUIET_CYCLES);
			assert_true(bus_is_idle(bus));
			assert_int_equal(bus->bytes_read + bus->bytes_written,
					 before);
			restart();
		}
	}
	load_camera_job(8, 4, true);
	assert_finishes();
}

/* Each read of a list may stall the core for the whole of memory's latency. */
static void one_read_of_a_list_serves_many_pages(void **state)
{
	const struct workload job = {
		.op = { .kind = DRM_TINYCV_OP_ORIENT,
			.src = { .width = 256, .height = 200, .channels = 4 },
			.dst = { .width = 256, .height = 200, .channels = 4 } },
	};
	u32 pages;

	workload_sample(&job, &sample, NULL);
	board_load(&board, &sample, true);
	assert_finishes();
	pages = (sample.src_size + sample.dst_size) / PAGE;
	print_message("# %u reads of lists for %u pages\n", board.walks, pages);
	assert_in_range(board.walks, 1, pages / 2);
}

#define BOARD_TEST(test) \
	cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		BOARD_TEST(strobes_choose_the_bytes_of_a_write),
		BOARD_TEST(any_master_can_drive_it),
		BOARD_TEST(any_slave_can_serve_it),
		BOARD_TEST(one_read_of_a_list_serves_many_pages),
		BOARD_TEST(a_reset_of_any_length_ends_all_bursts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
