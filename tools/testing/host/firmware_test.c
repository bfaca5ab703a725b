// SPDX-License-Identifier: MIT
/* The accelerator's firmware, given good commands and bad ones. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "board.h"
#include "reference.h"

#define ROUNDS 1200

static struct test_board board;
static struct tcv_sample sample;
static u8 src[BOARD_BUFFER], want[BOARD_BUFFER], got[BOARD_BUFFER];

/* Leaves the destination's first contents in want[]. */
static void queue_sample(struct tcv_random *random, u32 kind)
{
	tcv_sample_make(&sample, random, kind, BOARD_ELEMENTS);
	tcv_sample_fill(&sample, random, src);
	tcv_random_bytes(random, want, sample.dst_size);
	board_queue(&board, &sample, src, want);
}

static void start_with_a_resize(u32 ops, u32 dma_bits)
{
	struct tcv_random random = { .seed = 7 };

	board_start(&board, ops, dma_bits);
	queue_sample(&random, DRM_TINYCV_OP_RESIZE);
}

static int set_up(void **state)
{
	start_with_a_resize(U32_MAX, 64);
	return 0;
}

static void expect(u32 status)
{
	assert_int_equal(board_run(&board), status);
	board_read_dst(&board, got, sample.dst_size);
	assert_memory_equal(got, want, sample.dst_size);
	assert_false(firmware_has_command(&board.fw));
}

static void scattered_buffers_give_the_reference_bytes(void **state)
{
	struct tcv_random random = { .seed = 1 };

	board_start(&board, U32_MAX, 64);
	for (u32 i = 1; i <= ROUNDS; i++) {
		queue_sample(&random, i % TCV_SAMPLE_KINDS);
		reference_run(&sample, src, want);
		expect(TINYCV_HW_OK);
		assert_int_equal(firmware_read(&board.fw, TINYCV_REG_HEAD), i);
		assert_int_equal(board.ram.completion.cookie, ~i);
	}
}

static void a_source_outside_memory_is_a_fault(void **state)
{
	for (u32 i = 0; i < TINYCV_HW_BLOCK_SEGMENTS; i++)
		board.ram.src.blocks[0].segments[i].address = U64_MAX - 1;
	expect(TINYCV_HW_BAD_ADDRESS);
	assert_int_equal(board.ram.completion.status, TINYCV_HW_BAD_ADDRESS);
}

static void a_list_outside_memory_is_a_fault(void **state)
{
	board.ram.command.dst[0].first_block = 0;
	expect(TINYCV_HW_BAD_ADDRESS);
}

static void a_buffer_one_segment_short_is_refused(void **state)
{
	board.ram.command.dst[0].segments--;
	expect(TINYCV_HW_BAD_COMMAND);
}

static void an_unknown_parameter_is_refused(void **state)
{
	board.ram.command.op_space[sizeof(sample.op)] = 1;
	expect(TINYCV_HW_BAD_COMMAND);
}

static void an_operation_not_offered_is_refused(void **state)
{
	start_with_a_resize(BIT(DRM_TINYCV_OP_POOL), 64);
	expect(TINYCV_HW_BAD_COMMAND);
}

static void addresses_past_its_width_are_not_used(void **state)
{
	start_with_a_resize(U32_MAX, 32);
	expect(TINYCV_HW_BAD_RING);
}

static void a_tail_past_the_ring_is_a_fault(void **state)
{
	firmware_write(&board.fw, TINYCV_REG_TAIL, 2);
	expect(TINYCV_HW_BAD_RING);
}

static void nothing_runs_until_it_is_enabled(void **state)
{
	firmware_write(&board.fw, TINYCV_REG_ENABLE, 0);
	expect(TINYCV_HW_OK);
}

static void a_reset_ends_a_command_and_clears_the_fault(void **state)
{
	board.pieces = 0;
	expect(TINYCV_HW_INTERNAL);

	assert_true(firmware_reset_wanted(&board.fw));
	firmware_reset(&board.fw, U32_MAX, 64);
	expect(TINYCV_HW_OK);
	assert_int_equal(firmware_read(&board.fw, TINYCV_REG_HEAD), 0);
	assert_int_equal(firmware_read(&board.fw, TINYCV_REG_RESET_ACK), 2);
}

#define TEST(name) cmocka_unit_test_setup(name, set_up)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(scattered_buffers_give_the_reference_bytes),
		TEST(a_source_outside_memory_is_a_fault),
		TEST(a_list_outside_memory_is_a_fault),
		TEST(a_buffer_one_segment_short_is_refused),
		TEST(an_unknown_parameter_is_refused),
		TEST(an_operation_not_offered_is_refused),
		TEST(addresses_past_its_width_are_not_used),
		TEST(a_tail_past_the_ring_is_a_fault),
		TEST(nothing_runs_until_it_is_enabled),
		TEST(a_reset_ends_a_command_and_clears_the_fault),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
