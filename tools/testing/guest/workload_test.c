// SPDX-License-Identifier: MIT
/* Jobs of real sizes on the accelerator, in buffers of single pages. */
#include <sys/mman.h>

#include "exporter.h"
#include "rig.h"
#include "workloads.h"

#define CROPS 64
#define CROP_SIDE 32
#define FRAME_WIDTH 640
#define FRAME_HEIGHT 360

static struct tcv_sample sample;
static struct tcv_random dice = { .seed = 1 };

static struct buffer scattered_noise(size_t size)
{
	struct buffer buffer =
		buffer_import(rig.node, scattered_dmabuf(ALIGN(size, PAGE)));

	fill_noise(&buffer);
	return buffer;
}

static u8 *copy_of(const struct buffer *buffer)
{
	return memcpy(map_shared(-1, buffer->size, PROT_READ | PROT_WRITE, 0),
		      buffer->map, buffer->size);
}

/* At odd offsets. Returns the cycles that it took. */
static u64 assert_equals_the_reference(const struct workload *workload)
{
	u64 before = node_counters(rig.node).busy_cycles;
	struct drm_tinycv_op op;
	struct buffer src, dst;
	u8 *want;

	workload_sample(workload, &sample, &dice);
	src = scattered_noise(sample.src_size);
	dst = scattered_noise(sample.dst_size);
	want = copy_of(&dst);
	reference_run(&sample, src.map, want);

	op = sample_op(&sample, src.handle, dst.handle);
	assert_int_equal(run_op(rig.node, &op, ACCEL), 0);
	if (memcmp(dst.map, want, dst.size))
		fail_msg("%s: " TCV_OP_FORMAT, workload->name,
			 TCV_OP_ARGS(&op));
	return node_counters(rig.node).busy_cycles - before;
}

static void workloads_equal_the_reference(void **state)
{
	for (size_t i = 0; i < num_workloads; i++) {
		const struct workload *workload = &workloads[i];

		if (!workload->large)
			assert_in_range(assert_equals_the_reference(workload),
					1, workload->cycles ?: U32_MAX);
	}
}

/* Gray keeps the largest of them short. */
static void pillows_filters_take_any_ratio(void **state)
{
	static const u32 filters[] = { DRM_TINYCV_FILTER_PILLOW_BILINEAR,
				       DRM_TINYCV_FILTER_BICUBIC,
				       DRM_TINYCV_FILTER_LANCZOS };
	static const struct {
		u32 width, height, to_width, to_height, channels;
	} shapes[] = {
		{ 4001, 37, 5003, 91, 3 },
		{ 16384, 2, 3, 5, 4 },
		{ 2000, 2000, 1, 1, 1 },
		{ 1, 1, 300, 200, 3 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(filters) * ARRAY_SIZE(shapes); i++) {
		struct workload job = { .name = "a resize",
					.op.kind = DRM_TINYCV_OP_RESIZE };
		size_t n = i / ARRAY_SIZE(filters);

		job.op.resize.filter = filters[i % ARRAY_SIZE(filters)];
		job.op.src.width = shapes[n].width;
		job.op.src.height = shapes[n].height;
		job.op.src.channels = shapes[n].channels;
		job.op.dst.width = shapes[n].to_width;
		job.op.dst.height = shapes[n].to_height;
		job.op.dst.channels = shapes[n].channels;
		assert_true(assert_equals_the_reference(&job) > 0);
	}
}

static void many_crops_go_in_one_submit(void **state)
{
	static struct drm_tinycv_op ops[CROPS];
	struct drm_tinycv_submit args = submit_of(ops, CROPS, ACCEL);
	struct drm_tinycv_rect *crop = &sample.op.letterbox.resize.crop;
	struct buffer src, dst;
	u8 *want;

	sample = (struct tcv_sample){ .op.kind = DRM_TINYCV_OP_LETTERBOX };
	sample.op.src.width = FRAME_WIDTH;
	sample.op.src.height = FRAME_HEIGHT;
	sample.op.src.format = DRM_TINYCV_FORMAT_NV12;
	sample.op.dst.width = CROP_SIDE;
	sample.op.dst.height = CROP_SIDE;
	sample.op.dst.format = DRM_TINYCV_FORMAT_RGB;
	sample.op.letterbox.content.width = CROP_SIDE;
	sample.op.letterbox.content.height = CROP_SIDE;
	tcv_sample_lay_out(&sample, &dice);
	src = scattered_noise(sample.src_size);
	dst = scattered_noise(CROPS * sample.dst_size);
	want = copy_of(&dst);

	for (u32 i = 0; i < CROPS; i++) {
		crop->width = tcv_random_in(&dice, 1, FRAME_WIDTH / 2);
		crop->height = tcv_random_in(&dice, 1, FRAME_HEIGHT / 2);
		crop->x = tcv_random_in(&dice, 0, FRAME_WIDTH / 2);
		crop->y = tcv_random_in(&dice, 0, FRAME_HEIGHT / 2);
		reference_run(&sample, src.map, want + i * sample.dst_size);
		ops[i] = sample_op(&sample, src.handle, dst.handle);
		ops[i].dst.planes[0].offset += i * sample.dst_size;
	}
	assert_int_equal(fence_finish(submit(rig.node, &args)), 0);
	assert_memory_equal(dst.map, want, dst.size);
}

/* Sizes at which the directory fits in the last block, or needs a new one. */
static void lists_around_the_size_of_a_block_are_followed(void **state)
{
	for (size_t pages = 510; pages <= 513; pages++) {
		struct buffer src = scattered_noise(pages * PAGE);
		struct drm_tinycv_op op = rig.op;

		op.src.planes[0].handle = src.handle;
		op.src.planes[0].offset = src.size - PAGE;
		assert_int_equal(run_op(rig.node, &op, ACCEL), 0);
		assert_rotated(rig.dst.map, src.map + src.size - PAGE, PAGE, 1);
	}
}

static void a_border_of_nothing_ends(void **state)
{
	struct drm_tinycv_op op = { .kind = DRM_TINYCV_OP_BORDER };

	op.dst = rig.op.dst;
	op.border.flags = DRM_TINYCV_BORDER_IN_PLACE;
	assert_int_equal(run_op(rig.node, &op, ACCEL), 0);
	assert_blank(rig.dst.map, PAGE);
	assert_pair_runs(&rig, ACCEL);
}

static void the_core_names_what_it_cannot_do(void **state)
{
	struct drm_tinycv_op ops[2] = { rig.op, rig.op };
	struct drm_tinycv_submit args = submit_of(ops, 2, ACCEL);

	/* At an equal size, area is a copy. */
	ops[1].kind = DRM_TINYCV_OP_RESIZE;
	ops[1].resize = (struct drm_tinycv_resize){
		.filter = DRM_TINYCV_FILTER_AREA,
	};
	assert_refused(rig.node, &args, -EOPNOTSUPP,
		       DRM_TINYCV_REASON_UNSUPPORTED, "resize.filter");
	assert_int_equal(args.refusal.index, 1);
	assert_blank(rig.dst.map, PAGE);

	args = submit_of(ops, 2, AUTO);
	assert_int_equal(fence_finish(submit(rig.node, &args)), 0);
	assert_int_equal(args.engine_used, CPU);
	assert_memory_equal(rig.dst.map, rig.src.map, PAGE);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(workloads_equal_the_reference),
		RIG_TEST(pillows_filters_take_any_ratio),
		RIG_TEST(many_crops_go_in_one_submit),
		RIG_TEST(lists_around_the_size_of_a_block_are_followed),
		RIG_TEST(a_border_of_nothing_ends),
		RIG_TEST(the_core_names_what_it_cannot_do),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
