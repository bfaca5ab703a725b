// SPDX-License-Identifier: MIT
/*
 * Cuts crops of each frame into one tensor, as for the second stage of a
 * detector. Two frames are in flight, and poll() tells when one is done.
 */
#include <err.h>
#include <poll.h>
#include <stdio.h>
#include <tinycv.h>
#include <unistd.h>

#define SLOTS 2
#define FRAMES 4
#define WIDTH 200
#define HEIGHT 120
#define CROPS 3
#define SIDE 32

static const struct tinycv_rect crops[CROPS] = {
	{ 10, 10, 32, 32 },
	{ 50, 20, 96, 96 },
	{ 120, 0, 64, 100 },
};

struct slot {
	struct tinycv_buffer *frame;
	struct tinycv_buffer *tensor;
	struct tinycv_batch *batch;
	int number;
};

static void check(int result)
{
	if (result)
		errx(1, "%s", tinycv_last_error());
}

/* The batch is described once, and submitted for every frame. */
static void prepare(struct slot *slot, struct tinycv *ctx)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts,
		    .flags = TINYCV_LETTERBOX_STRETCH);
	struct tinycv_image frame = { .width = WIDTH,
				      .height = HEIGHT,
				      .format = TINYCV_FORMAT_GRAY };
	struct tinycv_image tensor = { .width = SIDE,
				       .height = SIDE,
				       .format = TINYCV_FORMAT_RGB,
				       .batch = CROPS };

	check(tinycv_buffer_create(ctx, WIDTH * HEIGHT, &slot->frame));
	check(tinycv_buffer_create(ctx, CROPS * SIDE * SIDE * 3,
				   &slot->tensor));
	frame.planes[0].buffer = slot->frame;
	tensor.planes[0].buffer = slot->tensor;
	check(tinycv_batch_create(ctx, &slot->batch));
	check(tinycv_batch_letterbox_crops(slot->batch, &frame, &tensor, &opts,
					   crops, CROPS, NULL));
}

/* In place of a camera, each pixel is its column plus the frame's number. */
static int start(struct slot *slot, int number)
{
	void *data;
	int fence;

	check(tinycv_buffer_map(slot->frame, &data));
	check(tinycv_buffer_begin(slot->frame, TINYCV_ACCESS_WRITE));
	for (int i = 0; i < WIDTH * HEIGHT; i++)
		((uint8_t *)data)[i] = i % WIDTH + number;
	check(tinycv_buffer_end(slot->frame, TINYCV_ACCESS_WRITE));

	slot->number = number;
	check(tinycv_batch_submit(slot->batch, 0, &fence));
	return fence;
}

/* In place of a network, prints the first value of each crop. */
static void finish(struct slot *slot, int fence)
{
	void *data;

	check(tinycv_fence_wait(fence, 0));
	close(fence);

	check(tinycv_buffer_map(slot->tensor, &data));
	check(tinycv_buffer_begin(slot->tensor, TINYCV_ACCESS_READ));
	printf("frame %d on %s:", slot->number,
	       tinycv_engine_name(tinycv_last_engine()));
	for (int i = 0; i < CROPS; i++)
		printf(" %d", ((uint8_t *)data)[i * SIDE * SIDE * 3]);
	printf("\n");
	check(tinycv_buffer_end(slot->tensor, TINYCV_ACCESS_READ));
}

int main(void)
{
	struct pollfd fences[SLOTS];
	struct slot slots[SLOTS];
	int started = 0, finished = 0;
	struct tinycv *ctx;

	check(tinycv_open(&ctx, NULL));
	for (int i = 0; i < SLOTS; i++) {
		prepare(&slots[i], ctx);
		fences[i].fd = start(&slots[i], started++);
		fences[i].events = POLLIN;
	}

	while (finished < FRAMES) {
		if (poll(fences, SLOTS, -1) < 0)
			err(1, "poll");

		for (int i = 0; i < SLOTS; i++) {
			if (!fences[i].revents)
				continue;
			finish(&slots[i], fences[i].fd);
			finished++;
			fences[i].fd = -1;
			if (started < FRAMES)
				fences[i].fd = start(&slots[i], started++);
		}
	}

	for (int i = 0; i < SLOTS; i++) {
		tinycv_batch_destroy(slots[i].batch);
		tinycv_buffer_destroy(slots[i].tensor);
		tinycv_buffer_destroy(slots[i].frame);
	}
	tinycv_close(ctx);
	return 0;
}
