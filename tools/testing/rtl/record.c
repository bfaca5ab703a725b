// SPDX-License-Identifier: MIT
/*
 * Runs one small job from power-on, checks it, and prints the core's pins in every
 * cycle, for tinycv_replay.sv. Usage: record JOB
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "board.h"
#include "workloads.h"

#define MOST_CYCLES 20000

/* clang-format off */
#define CAMERA_JOB(how, element) { \
	.kind = DRM_TINYCV_OP_LETTERBOX, \
	.src = { .width = 20, .height = 10, .format = DRM_TINYCV_FORMAT_NV12 }, \
	.dst = { .width = 13, .height = 9, .format = DRM_TINYCV_FORMAT_RGB_PLANAR, \
		 .type = DRM_TINYCV_TYPE_##element }, \
	.letterbox = { .content = { 0, 1, 13, 7 }, .resize.filter = DRM_TINYCV_FILTER_##how } }

static const struct workload jobs[] = {
	{ .name = "linear", .op = CAMERA_JOB(LINEAR, S8) },
	{ .name = "bicubic", .op = CAMERA_JOB(BICUBIC, U8) },
	{ .name = "pool",
	  .op = { .kind = DRM_TINYCV_OP_POOL,
		  .src = { .width = 6, .height = 6, .channels = 5 },
		  .dst = { .width = 4, .height = 4, .channels = 5 },
		  .pool = { DRM_TINYCV_POOL_AVG, 0, 3, 3, 1, 1, 1, 1, {} } } },
};

/* clang-format on */

static void print_beat(const uint8_t *bytes)
{
	putchar(' ');
	for (u32 i = model_beat_bytes(); i--;)
		printf("%02x", bytes[i]);
}

static void print_burst(const struct model_burst *burst)
{
	printf(" %d %llx %x", burst->valid, (u64)burst->address,
	       burst->beats - 1);
}

/* One line: the inputs at an edge, and then the outputs after it. */
static void print_pins(const struct model_inputs *in,
		       const struct model_outputs *out)
{
	printf("%d %d%d%d%d%d %x %x %x %d%d%d%d%d%d%d%d", in->reset,
	       in->s_awvalid, in->s_wvalid, in->s_bready, in->s_arvalid,
	       in->s_rready, in->s_address, in->s_wdata, in->s_wstrb,
	       in->awready, in->wready, in->bvalid, in->berror, in->arready,
	       in->rvalid, in->rerror, in->rlast);
	print_beat(in->rdata);

	printf(" %d%d%d%d%d%d%d%d %x", out->irq, out->s_awready, out->s_wready,
	       out->s_bvalid, out->s_arready, out->s_rvalid, out->bready,
	       out->rready, out->s_rdata);
	print_burst(&out->ar);
	print_burst(&out->aw);
	printf(" %d %d %x", out->wvalid, out->wlast, out->wstrb);
	print_beat(out->wdata);
	putchar('\n');
}

static void run(const struct workload *job)
{
	static struct tcv_sample sample;
	static struct board board;
	const char *wrong;

	board_open_watched(&board, 1, print_pins);
	board.bus.latency = 4;
	workload_sample(job, &sample, NULL);
	board_load(&board, &sample, false);
	wrong = board_run(&board, MOST_CYCLES) ? "it did not finish" :
						 board_compare(&board, true);
	if (wrong)
		errx(EXIT_FAILURE, "%s: %s", job->name, wrong);
	board_close(&board);
}

int main(int argc, char **argv)
{
	for (size_t i = 0; argc == 2 && i < ARRAY_SIZE(jobs); i++) {
		if (!strcmp(argv[1], jobs[i].name)) {
			run(&jobs[i]);
			return EXIT_SUCCESS;
		}
	}
	errx(EXIT_FAILURE, "usage: record JOB");
}
