// SPDX-License-Identifier: MIT
/*
 * Each way in which bytes pass between the CPU, the accelerator and another device.
 * They can go wrong only with --dma noncoherent or with swiotlb=force.
 */
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>

#include "camera.h"
#include "exporter.h"
#include "importer.h"
#include "rig.h"

#define BYTES (3 * PAGE)
#define ROUNDS 3
/* A gray frame. DMA debugging holds vivid to segments of 64 KiB. */
#define FRAME_BYTES (15 * PAGE)
/* The rows of a frame in which vivid writes its time and number. */
#define CAPTION_BYTES (6 * PAGE)

/* One of the driver's buffers, and its export. */
struct shared {
	struct buffer buffer;
	int dmabuf;
};

/* What the buffer under test should hold. */
static u8 truth[BYTES];

static const u8 *next_truth(void)
{
	fill_noise(&(struct buffer){ .size = BYTES, .map = truth });
	return truth;
}

static void assert_true_bytes(const u8 *bytes)
{
	assert_rotated(bytes, truth, BYTES, 0);
}

static struct shared shared_new(int node, size_t size)
{
	struct buffer buffer = buffer_new(node, size);

	return (struct shared){ buffer,
				buffer_export(node, &buffer, DRM_RDWR) };
}

static void assert_cpu_reads_truth(const struct shared *shared)
{
	dmabuf_begin_reading(shared->dmabuf);
	assert_true_bytes(shared->buffer.map);
	dmabuf_end_reading(shared->dmabuf);
}

static void assert_importer_reads_truth(int importer)
{
	u8 seen[BYTES];

	importer_read(importer, seen, BYTES);
	assert_true_bytes(seen);
}

static void copy(u32 from, u32 to, size_t size, u32 engine)
{
	struct drm_tinycv_op op = rotation(from, to, size);

	op.rotl.bits = 0;
	assert_int_equal(run_op(rig.node, &op, engine), 0);
}

static void assert_job_reads(u32 handle, const u8 *want, size_t size,
			     u32 engine)
{
	struct buffer out = blank_new(rig.node, size);

	copy(handle, out.handle, size, engine);
	assert_rotated(out.map, want, size, 0);
}

static void job_writes_truth(u32 handle, u32 engine)
{
	struct buffer in = buffer_new(rig.node, BYTES);

	memcpy(in.map, next_truth(), BYTES);
	copy(in.handle, handle, BYTES, engine);
}

/* The accelerator refuses an import that would bounce. */
static u32 engine_for_imports(void)
{
	return bounce_is_forced() ? CPU : rig_engine;
}

static void assert_each_frame_is_seen(enum camera_allocator allocator)
{
	struct camera camera = camera_open(allocator, false);
	struct buffer frames[CAMERA_BUFFERS];
	static u8 last[CAPTION_BYTES];

	camera_start(&camera, NULL);
	for (u32 i = 0; i < CAMERA_BUFFERS; i++)
		frames[i] = buffer_import(rig.node,
					  camera_export(&camera, i, O_RDONLY));

	for (u32 i = 0; i < ROUNDS * CAMERA_BUFFERS; i++) {
		u32 index = camera_dequeue(&camera);

		assert_memory_not_equal(frames[index].map, last, sizeof(last));
		memcpy(last, frames[index].map, sizeof(last));
		assert_job_reads(frames[index].handle, last, sizeof(last),
				 engine_for_imports());
		camera_queue(&camera, index);
	}
}

static void each_frame_of_a_usb_camera_is_seen(void **state)
{
	assert_each_frame_is_seen(CAMERA_VMALLOC);
}

static void each_frame_of_an_uncached_camera_is_seen(void **state)
{
	assert_each_frame_is_seen(CAMERA_DMA_CONTIG);
}

static void results_survive_a_fresh_udmabufs_dirty_lines(void **state)
{
	struct buffer fresh;

	skip_unless(!bounce_is_forced(),
		    "the accelerator takes no import here");
	fresh = buffer_import(rig.node, untouched_udmabuf(BYTES));
	job_writes_truth(fresh.handle, ACCEL);
	assert_true_bytes(fresh.map);
}

/* The model warns of a sync, where a board would oops. */
static void a_carve_out_is_never_synced(void **state)
{
	struct buffer memory;

	skip_unless(!bounce_is_forced(),
		    "the accelerator takes no import here");
	memory = buffer_import(rig.node, carve_out_dmabuf(BYTES));
	memcpy(memory.map, next_truth(), BYTES);
	assert_job_reads(memory.handle, truth, BYTES, ACCEL);
	job_writes_truth(memory.handle, ACCEL);
	assert_true_bytes(memory.map);
}

static u64 references(int dmabuf)
{
	return fdinfo_number(dmabuf, "count:");
}

/* The driver lets go of the import in the middle of the CPU's access. */
static void assert_unmapping_spares_writes(int dmabuf)
{
	struct shared shared = { .dmabuf = dmabuf };
	u64 idle;

	shared.buffer.map =
		map_shared(dmabuf, BYTES, PROT_READ | PROT_WRITE, 0);
	idle = references(dmabuf);
	for (u32 i = 0; i < 4; i++) {
		bool written = i & 1, unbind = i & 2;
		u32 *handle = &shared.buffer.handle;

		assert_int_equal(try_import(rig.node, dmabuf, handle), 0);
		if (written)
			job_writes_truth(*handle, engine_for_imports());
		else
			copy(*handle, rig.dst.handle, PAGE,
			     engine_for_imports());

		dmabuf_begin(dmabuf);
		memcpy(shared.buffer.map, next_truth(), BYTES);
		if (unbind) {
			device_rebind();
			rig = pair_new(node_open(ACCEL_DRIVER));
		} else {
			buffer_close(rig.node, &shared.buffer);
			wait_until(references(dmabuf) == idle);
		}
		dmabuf_end(dmabuf);
		assert_cpu_reads_truth(&shared);
	}
}

static void unmapping_spares_writes_to_a_heap(void **state)
{
	assert_unmapping_spares_writes(heap_dmabuf(BYTES, O_RDWR));
}

static void unmapping_spares_writes_to_a_camera_buffer(void **state)
{
	struct drm_tinycv_image image;

	assert_unmapping_spares_writes(camera_dmabuf(&image, O_RDWR));
}

static void an_importer_sees_what_the_cpu_wrote(void **state)
{
	struct shared shared = shared_new(rig.node, BYTES);
	int importer;

	memcpy(shared.buffer.map, next_truth(), BYTES);
	importer = importer_new(shared.dmabuf, MOCK_READS);
	assert_importer_reads_truth(importer);

	dmabuf_begin(shared.dmabuf);
	memcpy(shared.buffer.map, next_truth(), BYTES);
	dmabuf_end(shared.dmabuf);
	assert_importer_reads_truth(importer);
}

static void an_importer_sees_what_a_job_wrote(void **state)
{
	struct shared shared = shared_new(rig.node, BYTES);
	int importer = importer_new(shared.dmabuf, MOCK_READS);

	for (u32 i = 0; i < ROUNDS; i++) {
		job_writes_truth(shared.buffer.handle, rig_engine);
		assert_importer_reads_truth(importer);
	}
}

static void the_cpu_sees_what_an_importer_wrote(void **state)
{
	struct shared shared = shared_new(rig.node, BYTES);
	int importer = importer_new(shared.dmabuf, MOCK_WRITES);

	for (u32 i = 0; i < ROUNDS; i++) {
		importer_write(importer, next_truth(), BYTES);
		assert_cpu_reads_truth(&shared);
	}
}

static void access_buffer(const struct shared *shared, u32 phase)
{
	assert_int_equal(try_access(rig.node, shared->buffer.handle,
				    ACCESS_BOTH | phase, INT64_MAX),
			 0);
}

static void the_access_ioctl_syncs_both_ways(void **state)
{
	struct shared shared = shared_new(rig.node, BYTES);
	int importer = importer_new(shared.dmabuf, MOCK_READS | MOCK_WRITES);

	importer_write(importer, next_truth(), BYTES);
	access_buffer(&shared, DRM_TINYCV_ACCESS_BEGIN);
	assert_true_bytes(shared.buffer.map);
	memcpy(shared.buffer.map, next_truth(), BYTES);
	access_buffer(&shared, DRM_TINYCV_ACCESS_END);
	assert_importer_reads_truth(importer);
}

/* The import is the node's own buffer, and then another node's. */
static void a_job_sees_what_an_importer_wrote(void **state)
{
	int owners[] = { rig.node, node_open(CPU_DRIVER) };

	for (u32 i = 0; i < 2 * ROUNDS; i++) {
		struct shared shared = shared_new(owners[i % 2], BYTES);
		u32 handle = buffer_import(rig.node, shared.dmabuf).handle;
		u32 engine = i % 2 ? engine_for_imports() : rig_engine;
		int importer = importer_new(shared.dmabuf, MOCK_WRITES);

		for (u32 frame = 0; frame < 2; frame++) {
			importer_write(importer, next_truth(), BYTES);
			assert_job_reads(handle, truth, BYTES, engine);
		}
	}
}

static void what_an_importer_wrote_outlasts_its_mapping(void **state)
{
	struct shared shared = shared_new(rig.node, BYTES);
	int importer = importer_new(shared.dmabuf, MOCK_WRITES);

	importer_write(importer, next_truth(), BYTES);
	close(importer);
	assert_cpu_reads_truth(&shared);
	assert_job_reads(shared.buffer.handle, truth, BYTES, rig_engine);
}

static void an_importer_comes_and_goes_under_the_cpus_writes(void **state)
{
	struct shared shared = shared_new(rig.node, BYTES);
	int importer;

	memcpy(shared.buffer.map, next_truth(), BYTES);
	importer = importer_new(shared.dmabuf, MOCK_WRITES);
	assert_cpu_reads_truth(&shared);

	dmabuf_begin(shared.dmabuf);
	memcpy(shared.buffer.map, next_truth(), BYTES);
	close(importer);
	dmabuf_end(shared.dmabuf);
	assert_cpu_reads_truth(&shared);
}

static void an_importer_may_write_with_the_cpu(void **state)
{
	struct shared shared = shared_new(rig.node, BYTES);
	int importer = importer_new(shared.dmabuf, MOCK_WRITES | MOCK_BY_CPU);

	for (u32 i = 0; i < ROUNDS; i++) {
		importer_write(importer, next_truth(), BYTES);
		assert_cpu_reads_truth(&shared);
		importer_write(importer, next_truth(), BYTES);
		assert_job_reads(shared.buffer.handle, truth, BYTES,
				 rig_engine);
	}
	importer_write(importer, next_truth(), BYTES);
	close(importer);
	assert_cpu_reads_truth(&shared);
}

/* As an encoder does, whose driver writes a header in front of the stream. */
static void an_importer_may_write_in_both_ways(void **state)
{
	struct shared shared = shared_new(rig.node, BYTES);
	int device = importer_new(shared.dmabuf, MOCK_WRITES);
	const size_t header = 256;

	for (u32 i = 0; i < ROUNDS; i++) {
		next_truth();
		memcpy(shared.buffer.map, truth, header);
		assert_int_equal(pwrite(device, truth + header, BYTES - header,
					header),
				 BYTES - header);
		assert_cpu_reads_truth(&shared);
	}
}

static void an_idle_importer_hides_nothing(void **state)
{
	struct shared shared = shared_new(rig.node, BYTES);
	int importers[] = { importer_new(shared.dmabuf, MOCK_WRITES),
			    importer_new(shared.dmabuf, MOCK_WRITES) };

	for (u32 i = 0; i < 2 * ROUNDS; i++) {
		importer_write(importers[i % 2], next_truth(), BYTES);
		assert_cpu_reads_truth(&shared);
		assert_importer_reads_truth(importers[1 - i % 2]);
	}
}

static void a_cpu_job_lets_an_exporter_sync_its_other_devices(void **state)
{
	int dmabuf = heap_dmabuf(BYTES, O_RDWR);
	int importer = importer_new(dmabuf, MOCK_READS | MOCK_WRITES);
	u32 handle = buffer_import(rig.node, dmabuf).handle;

	importer_write(importer, next_truth(), BYTES);
	assert_job_reads(handle, truth, BYTES, CPU);
	job_writes_truth(handle, CPU);
	assert_importer_reads_truth(importer);
}

static void vivid_captures_into_contiguous_buffers(void **state)
{
	struct camera camera = camera_open(CAMERA_DMA_CONTIG, true);
	struct buffer frames[CAMERA_BUFFERS];
	int dmabufs[CAMERA_BUFFERS];
	static u8 first[FRAME_BYTES];

	for (u32 i = 0; i < CAMERA_BUFFERS; i++) {
		struct drm_tinycv_bo_create args = {
			.size = FRAME_BYTES, .flags = DRM_TINYCV_BO_CONTIGUOUS
		};

		assert_int_equal(try_ioctl(rig.node, DRM_IOCTL_TINYCV_BO_CREATE,
					   &args),
				 0);
		frames[i].handle = args.handle;
		dmabufs[i] = buffer_export(rig.node, &frames[i], DRM_RDWR);
		frames[i] = buffer_import(rig.node, dmabufs[i]);
	}

	camera_start(&camera, dmabufs);
	for (u32 i = 0; i < ROUNDS * CAMERA_BUFFERS; i++) {
		u32 index = camera_dequeue(&camera);

		/* vivid writes through the cache, so this is the true frame. */
		assert_memory_not_equal(frames[index].map, first, FRAME_BYTES);
		memcpy(first, frames[index].map, FRAME_BYTES);
		dmabuf_begin_reading(dmabufs[index]);
		assert_rotated(frames[index].map, first, FRAME_BYTES, 0);
		dmabuf_end_reading(dmabufs[index]);
		camera_queue(&camera, index);
	}
}

/* An eviction could do by luck what a missing sync should have done. */
static int stop_evictions(void **state)
{
	cache_evicts(false);
	return 0;
}

static int resume_evictions(void **state)
{
	cache_evicts(true);
	return 0;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST_ON_BOTH(each_frame_of_a_usb_camera_is_seen),
		RIG_TEST(each_frame_of_an_uncached_camera_is_seen),
		RIG_TEST(results_survive_a_fresh_udmabufs_dirty_lines),
		RIG_TEST(a_carve_out_is_never_synced),
		RIG_TEST(unmapping_spares_writes_to_a_heap),
		RIG_TEST(unmapping_spares_writes_to_a_camera_buffer),
		RIG_TEST(an_importer_sees_what_the_cpu_wrote),
		RIG_TEST_ON_BOTH(an_importer_sees_what_a_job_wrote),
		RIG_TEST(the_cpu_sees_what_an_importer_wrote),
		RIG_TEST(the_access_ioctl_syncs_both_ways),
		RIG_TEST_ON_BOTH(a_job_sees_what_an_importer_wrote),
		RIG_TEST(what_an_importer_wrote_outlasts_its_mapping),
		RIG_TEST(an_importer_comes_and_goes_under_the_cpus_writes),
		RIG_TEST_ON_BOTH(an_importer_may_write_with_the_cpu),
		RIG_TEST(an_importer_may_write_in_both_ways),
		RIG_TEST(an_idle_importer_hides_nothing),
		RIG_TEST(a_cpu_job_lets_an_exporter_sync_its_other_devices),
		RIG_TEST(vivid_captures_into_contiguous_buffers),
	};

	return cmocka_run_group_tests(tests, stop_evictions, resume_evictions);
}
