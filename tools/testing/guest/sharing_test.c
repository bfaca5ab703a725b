// SPDX-License-Identifier: MIT
/* Buffers from and for other drivers, and those that may only be read. */
#include <sys/mman.h>

#include "exporter.h"
#include "rig.h"

/* Noise goes from one dma-buf to the other, through their own mappings. */
static void rotate_between(int node, int from, int to, u32 engine)
{
	struct buffer src = buffer_import(node, from);
	struct buffer dst = buffer_import(node, to);
	struct drm_tinycv_op op = rotation(src.handle, dst.handle, src.size);

	/* The second time, the driver has its mappings already. */
	for (u32 round = 0; round < 2; round++) {
		dmabuf_begin(from);
		fill_noise(&src);
		dmabuf_end(from);

		submit_op(node, &op, engine);
		dmabuf_begin(to);
		assert_rotated(dst.map, src.map, src.size, 1);
		dmabuf_end(to);
	}
}

/* It takes the heap more than one size of page to make this. */
static void the_system_heap_is_read_and_written(void **state)
{
	const size_t size = MIB + 17 * PAGE;

	rotate_between(rig.node, heap_dmabuf(size, O_RDWR),
		       heap_dmabuf(size, O_RDWR), rig_engine);
}

static void udmabuf_is_read_and_written(void **state)
{
	skip_unless(rig_engine != CPU || !kernel_is_before("6.2"),
		    "this kernel's udmabuf has no vmap");
	rotate_between(rig.node, udmabuf_dmabuf(5 * PAGE),
		       udmabuf_dmabuf(5 * PAGE), rig_engine);
}

/* Some kernels map these wrongly for the CPU, which must then refuse. */
static void huge_pages_give_the_right_bytes_or_a_refusal(void **state)
{
	struct drm_tinycv_submit args;
	struct drm_tinycv_op op;
	struct buffer huge;

	huge = buffer_import(rig.node, huge_dmabuf());
	memset(huge.map, BLANK, huge.size);

	op = rotation(rig.src.handle, huge.handle, PAGE);
	op.dst.planes[0].offset = 3 * PAGE;
	args = submit_of(&op, 1, rig_engine);
	if (rig_engine == CPU && try_submit(rig.node, &args)) {
		assert_refused(rig.node, &args, -ENXIO,
			       DRM_TINYCV_REASON_UNMAPPABLE,
			       "dst.planes[0].handle");
	} else {
		assert_int_equal(run_op(rig.node, &op, rig_engine), 0);
		assert_rotated(huge.map + 3 * PAGE, rig.src.map, PAGE, 1);
	}
	assert_blank(huge.map, 3 * PAGE);
}

static void a_camera_frame_becomes_a_tensor(void **state)
{
	static struct tcv_sample sample = {
		.op.kind = DRM_TINYCV_OP_LETTERBOX,
		.op.dst = { .planes[0].stride = 3 * 32,
			    .batch = 1,
			    .width = 32,
			    .height = 32,
			    .format = DRM_TINYCV_FORMAT_RGB },
		.op.letterbox.content = { 0, 7, 32, 18 },
		.dst_size = PAGE,
	};
	int dmabuf = camera_dmabuf(&sample.op.src, O_RDONLY);
	struct buffer frame = buffer_import(rig.node, dmabuf);
	struct drm_tinycv_op op =
		sample_op(&sample, frame.handle, rig.dst.handle);
	const size_t middle = 3 * 32 * 16;
	static u8 want[PAGE];

	sample.src_size = frame.size;
	memset(want, BLANK, PAGE);
	reference_run(&sample, frame.map, want);
	/* Colour bars, and so not an empty buffer. */
	assert_memory_not_equal(want + middle, want + middle + 3 * 16, 3);

	assert_int_equal(run_op(rig.node, &op, rig_engine), 0);
	assert_memory_equal(rig.dst.map, want, PAGE);
}

static void a_camera_buffer_is_written(void **state)
{
	struct drm_tinycv_image image;
	struct buffer frame =
		buffer_import(rig.node, camera_dmabuf(&image, O_RDWR));
	struct drm_tinycv_op op = rotation(rig.src.handle, frame.handle, PAGE);

	op.dst.planes[0].offset = frame.size - PAGE;
	assert_int_equal(run_op(rig.node, &op, rig_engine), 0);
	assert_rotated(frame.map + frame.size - PAGE, rig.src.map, PAGE, 1);
}

static void exports_of_one_node_work_on_the_other(void **state)
{
	struct pair other = pair_new(node_open(CPU_DRIVER));

	rotate_between(rig.node,
		       buffer_export(other.node, &other.src, DRM_RDWR),
		       buffer_export(other.node, &other.dst, DRM_RDWR),
		       rig_engine);
	assert_pair_done(&other);

	rotate_between(other.node, buffer_export(rig.node, &rig.src, DRM_RDWR),
		       buffer_export(rig.node, &rig.dst, DRM_RDWR), CPU);
	assert_pair_done(&rig);
}

static void a_second_import_is_the_same_buffer(void **state)
{
	int own = buffer_export(rig.node, &rig.src, DRM_RDWR);
	int foreign = udmabuf_dmabuf(PAGE);
	u32 handle = buffer_import(rig.node, foreign).handle;
	u64 offset;

	assert_int_equal(buffer_import(rig.node, own).handle, rig.src.handle);
	assert_int_equal(buffer_import(rig.node, foreign).handle, handle);
	assert_int_equal(try_mmap_offset(rig.node, handle, &offset), -EINVAL);
}

static void assert_cannot_be_mapped_for_writing(int dmabuf)
{
	void *map = map_shared(dmabuf, PAGE, PROT_READ, 0);

	assert_int_equal(mprotect(map, PAGE, PROT_READ | PROT_WRITE), -1);
	assert_ptr_equal(mmap(NULL, PAGE, PROT_WRITE, MAP_SHARED, dmabuf, 0),
			 MAP_FAILED);
}

/* Tries every way to write it, from a file that has not seen it before. */
static void assert_read_only(const char *driver, int dmabuf)
{
	struct pair pair = pair_new(node_open(driver));
	struct buffer buffer = buffer_import(pair.node, dmabuf);
	struct drm_tinycv_op op =
		rotation(buffer.handle, pair.dst.handle, PAGE);
	struct drm_tinycv_submit args = submit_of(&op, 1, AUTO);
	u32 engine = strcmp(driver, CPU_DRIVER) ? rig_engine : CPU;
	u8 before[PAGE];
	u64 offset;

	memcpy(before, buffer.map, PAGE);
	assert_int_equal(run_op(pair.node, &op, engine), 0);
	assert_rotated(pair.dst.map, before, PAGE, 1);

	op = rotation(pair.src.handle, buffer.handle, PAGE);
	args.engine = engine;
	assert_refused(pair.node, &args, -EACCES, DRM_TINYCV_REASON_READ_ONLY,
		       "dst.planes[0].handle");
	assert_int_equal(try_access(pair.node, buffer.handle, ACCESS_BOTH, 0),
			 -EACCES);
	assert_int_equal(try_mmap_offset(pair.node, buffer.handle, &offset),
			 -EINVAL);
	assert_cannot_be_mapped_for_writing(buffer_export(pair.node, &buffer,
							  DRM_RDWR));
	assert_memory_equal(buffer.map, before, PAGE);
}

static void a_read_only_import_is_never_written(void **state)
{
	assert_read_only(ACCEL_DRIVER, heap_dmabuf(PAGE, O_RDONLY));
}

static void a_read_only_export_is_never_written(void **state)
{
	int dmabuf = buffer_export(rig.node, &rig.src, 0);

	assert_cannot_be_mapped_for_writing(dmabuf);
	assert_read_only(ACCEL_DRIVER, dmabuf);
	assert_read_only(CPU_DRIVER, dmabuf);

	/* Nor once the original has no handle. */
	buffer_close(rig.node, &rig.src);
	assert_read_only(ACCEL_DRIVER, dmabuf);
}

static void a_read_only_export_keeps_its_fences(void **state)
{
	int dmabuf = buffer_export(rig.node, &rig.dst, 0);
	int node = node_open(ACCEL_DRIVER);
	struct buffer view = buffer_import(node, dmabuf);
	struct pair pair = pair_new(node);
	struct drm_tinycv_op op = rotation(view.handle, pair.dst.handle, PAGE);
	int fence;

	hold_device(rig.node);
	submit_op(rig.node, &rig.op, ACCEL);
	hold_release_soon();
	fence = submit_op(node, &op, rig_engine);
	assert_int_equal(fence_finish(fence), 0);
	assert_rotated(pair.dst.map, rig.src.map, PAGE, 2);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST_ON_BOTH(the_system_heap_is_read_and_written),
		RIG_TEST_ON_BOTH(udmabuf_is_read_and_written),
		RIG_TEST_ON_BOTH(huge_pages_give_the_right_bytes_or_a_refusal),
		RIG_TEST_ON_BOTH(a_camera_frame_becomes_a_tensor),
		RIG_TEST_ON_BOTH(a_camera_buffer_is_written),
		RIG_TEST_ON_BOTH(exports_of_one_node_work_on_the_other),
		RIG_TEST(a_second_import_is_the_same_buffer),
		RIG_TEST_ON_BOTH(a_read_only_import_is_never_written),
		RIG_TEST_ON_BOTH(a_read_only_export_is_never_written),
		RIG_TEST_ON_BOTH(a_read_only_export_keeps_its_fences),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
