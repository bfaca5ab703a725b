// SPDX-License-Identifier: MIT
/* Batches that are planned once, and given new memory for each frame. */
#include <unistd.h>

#include "allocations.h"
#include "host_rig.h"
#include "../../../lib/libtinycv/ops/batch.h"

#define SAMPLES 40
#define ELEMENTS 2000
#define ROOM TCV_SAMPLE_BYTES(ELEMENTS)
#define FRAMES 6
#define SIDE 256
#define FRAME_BYTES (SIDE * SIDE * 3 / 2)
#define CROPS 16
#define CROP_SIDE 64
#define TENSOR_BYTES (sizeof(float) * CROPS * CROP_SIDE * CROP_SIDE * 3)

static struct tinycv_batch *batch;

static int setup(void **state)
{
	return tinycv_batch_create(ctx, &batch);
}

static int teardown(void **state)
{
	tinycv_batch_destroy(batch);
	return 0;
}

/* Frames 0 to 3 lie behind pointers, and the others in @buffer. */
static u8 *place(struct tinycv_plane *plane, struct tinycv_buffer *buffer,
		 u32 frame, size_t offset)
{
	u8 *data;

	assert_works(tinycv_buffer_map(buffer, (void **)&data));
	offset += frame;
	*plane = frame < 4 ? (struct tinycv_plane){ .data = data + offset } :
			     (struct tinycv_plane){ .buffer = buffer,
						    .offset = offset };
	return data + offset;
}

static void samples_follow_their_frames(void **state)
{
	static struct tcv_sample sample;
	struct call call = {};
	struct tinycv_buffer *buffer;
	static u8 want[ROOM];

	assert_works(tinycv_batch_create(ctx, &call.batch));
	assert_works(tinycv_buffer_create(ctx, 2 * (ROOM + FRAMES), &buffer));
	for (u32 seed = 0; seed < trial_count(SAMPLES); seed++) {
		struct tcv_random random = { .seed = seed };
		u32 before;

		call_sample_make(&sample, &random, (uintptr_t)*state, ELEMENTS);
		place(&call.src, buffer, 0, 0);
		place(&call.dst, buffer, 0, ROOM);
		tinycv_batch_reset(call.batch);
		before = allocations;
		assert_works(call_sample(&call, &sample));
		assert_works(tinycv_batch_prepare(call.batch));
		assert_true(allocations > before);

		for (u32 frame = 0; frame < FRAMES; frame++) {
			size_t half = frame % 2 * (ROOM + FRAMES);
			u8 *src = place(&call.src, buffer, frame, half);
			u8 *dst = place(&call.dst, buffer, frame,
					ROOM + FRAMES - half);

			tcv_sample_fill(&sample, &random, src);
			tcv_random_bytes(&random, dst, sample.dst_size);
			memcpy(want, dst, sample.dst_size);
			reference_run(&sample, src, want);

			before = allocations;
			assert_works(call_rebind(&call, 0, &sample));
			assert_works(tinycv_batch_run(call.batch));
			assert_int_equal(allocations, before);
			assert_memory_equal(dst, want, sample.dst_size);
		}
	}
	tinycv_batch_destroy(call.batch);
	tinycv_buffer_destroy(buffer);
}

static void run_in_background(struct tinycv_batch *own)
{
	int fence;

	assert_works(tinycv_batch_submit(own, TINYCV_SUBMIT_BACKGROUND,
					 &fence));
	assert_works(tinycv_fence_wait(fence, -1));
	close(fence);
}

static void crops_move_together(void **state)
{
	static const double turn[6] = { 0, 1, 0, 1, 0, 0 };
	static u8 frames[FRAMES][FRAME_BYTES], got[2][TENSOR_BYTES];
	static u8 want[TENSOR_BYTES];
	struct tinycv *threaded = open_with_threads(TINYCV_ENGINE_USER, 2);
	struct tinycv_image frame = { .planes[0].data = frames,
				      .width = SIDE,
				      .height = SIDE,
				      .format = TINYCV_FORMAT_NV12 };
	struct tinycv_image tensor = { .planes[0].data = got,
				       .width = CROP_SIDE,
				       .height = CROP_SIDE,
				       .format = TINYCV_FORMAT_RGB_PLANAR,
				       .type = TINYCV_TYPE_F32,
				       .batch = CROPS };
	/* The first is empty, and so gives the batch no operation. */
	struct tinycv_crop crops[CROPS] = { [1].transform = turn };
	struct tinycv_batch *own;

	for (u32 i = 2; i < CROPS; i++)
		crops[i].rect = (struct tinycv_rect){ 5 * i, i, 90 + i, 70 };
	fill_with_noise(frames, sizeof(frames), 1);
	assert_works(tinycv_batch_create(threaded, &own));
	assert_works(tinycv_batch_letterbox_each(own, &frame, &tensor, NULL,
						 crops, CROPS));
	assert_works(tinycv_batch_prepare(own));
	run_in_background(own);
	wait_for_library_threads(2);

	for (u32 i = 0; i < FRAMES; i++) {
		u32 before;

		frame.planes[0].data = frames[i];
		tensor.planes[0].data = want;
		assert_works(tinycv_letterbox_each(ctx, &frame, &tensor, NULL,
						   crops, CROPS));

		before = allocations;
		tensor.planes[0].data = got[i % 2];
		assert_works(tinycv_batch_rebind(own, 0, &frame, &tensor));
		if (i < FRAMES / 2)
			assert_works(tinycv_batch_run(own));
		else
			run_in_background(own);
		assert_int_equal(allocations, before);
		assert_int_equal(memcmp(got[i % 2], want, sizeof(want)), 0);
	}

	assert_fails(tinycv_batch_letterbox_each(own, &frame, &tensor, NULL,
						 crops, CROPS),
		     -EBUSY, "prepared");
	tinycv_batch_destroy(own);
	tinycv_close(threaded);
}

static void each_call_has_an_index(void **state)
{
	u8 in[2] = { 1, 3 }, middle, out[2] = {};
	struct tinycv_image src = gray_at(in, 1, 1), dst = gray_at(out, 1, 1);
	struct tinycv_image between = gray_at(&middle, 1, 1);

	assert_works(tinycv_batch_rotl(batch, &src, &between, 1));
	assert_fails(tinycv_batch_rotl(batch, &src, &src, 1), -EINVAL,
		     "overlaps");
	assert_works(tinycv_batch_rotl(batch, &between, &dst, 1));
	src.planes[0].data = &in[1];
	dst.planes[0].offset = 1;
	assert_works(tinycv_batch_rebind(batch, 0, &src, NULL));
	assert_works(tinycv_batch_rebind(batch, 1, NULL, &dst));
	assert_fails(tinycv_batch_rebind(batch, 2, &src, &dst), -EINVAL,
		     "made by 2 calls");
	assert_works(tinycv_batch_run(batch));
	assert_memory_equal(out, "\0\14", 2);
}

static void submitted_jobs_keep_their_memory(void **state)
{
	u8 in = 1, out[FRAMES] = {};
	struct tinycv_image src = gray_at(&in, 1, 1), dst = gray_at(out, 1, 1);
	int fence = -1;

	assert_works(tinycv_batch_rotl(batch, &src, &dst, 1));
	assert_works(tinycv_batch_prepare(batch));
	for (u32 i = 0; i < FRAMES; i++) {
		close(fence);
		dst.planes[0].data = &out[i];
		assert_works(tinycv_batch_rebind(batch, 0, NULL, &dst));
		assert_works(tinycv_batch_submit(batch,
						 TINYCV_SUBMIT_BACKGROUND,
						 &fence));
	}
	tinycv_batch_reset(batch);
	assert_works(tinycv_fence_wait(fence, -1));
	assert_memory_equal(out, "\2\2\2\2\2\2", FRAMES);
	close(fence);
}

static void assert_rebind_fails(struct tinycv_image dst, const char *words)
{
	assert_fails(tinycv_batch_rebind(batch, 0, NULL, &dst), -EINVAL, words);
}

static void a_refusal_changes_nothing(void **state)
{
	u8 bytes[8] = { 1, 2, 3, 4 };
	struct tinycv_image src = gray_at(bytes, 2, 2);
	struct tinycv_image dst = gray_at(bytes + 4, 2, 2), other = dst;
	struct tinycv_buffer *small;

	assert_fails(tinycv_batch_prepare(NULL), -EINVAL, "batch is NULL");
	assert_fails(tinycv_batch_prepare(batch), -EINVAL, "no operation");
	assert_works(tinycv_batch_rotl(batch, &src, &dst, 1));
	assert_works(tinycv_batch_prepare(batch));
	assert_works(tinycv_batch_prepare(batch));
	assert_fails(tinycv_batch_rotl(batch, &src, &dst, 1), -EBUSY,
		     "reset it");
	assert_works(tinycv_batch_rebind(batch, 0, &src, &dst));

	assert_works(tinycv_buffer_create(ctx, 3, &small));
	assert_rebind_fails(gray_in(small, 2, 2), "needs 4 bytes");
	tinycv_buffer_destroy(small);
	assert_rebind_fails(gray_at(bytes + 3, 2, 2), "overlaps");
	assert_rebind_fails(gray_at(NULL, 2, 2), "needs one of");
	assert_rebind_fails(gray_at((void *)(UINTPTR_MAX - 2), 2, 2),
			    "dst.planes[0]");
	assert_rebind_fails(gray_at(bytes + 4, 1, 2), "dst.width");
	other.planes[0].stride = 3;
	assert_rebind_fails(other, "dst.planes[0].stride");

	assert_works(tinycv_batch_run(batch));
	assert_memory_equal(bytes, "\1\2\3\4\2\4\6\10", sizeof(bytes));
}

/* A hint changes no byte, so this looks at what the engines are given. */
static void a_hint_stays_with_its_operation(void **state)
{
	u8 bytes[12];
	struct tinycv_image src = gray_at(bytes, 2, 2);
	struct tinycv_image dst = gray_at(bytes + 4, 2, 2);

	dst.planes[0].flags = TINYCV_PLANE_UNCACHED;
	assert_works(tinycv_batch_resize(batch, &src, &dst, NULL));
	assert_works(tinycv_batch_resize(batch, &dst, &src, NULL));
	assert_works(tinycv_batch_prepare(batch));
	dst = gray_at(bytes + 8, 2, 2);
	assert_works(tinycv_batch_rebind(batch, 1, &dst, NULL));

	assert_int_equal(batch->job.tasks[0].op.hints, 0);
	assert_int_equal(batch->job.tasks[1].op.hints,
			 DRM_TINYCV_HINT_UNCACHED);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST_EACH_KIND(samples_follow_their_frames),
		TEST(crops_move_together),
		TEST(each_call_has_an_index),
		TEST(submitted_jobs_keep_their_memory),
		TEST(a_refusal_changes_nothing),
		TEST(a_hint_stays_with_its_operation),
	};

	return run_library_tests(tests);
}
