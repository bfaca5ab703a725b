// SPDX-License-Identifier: MIT
/* The ioctls other than submit, and mappings. */
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>
#include <xf86drm.h>

#include "rig.h"

#define READ DRM_TINYCV_ACCESS_READ
#define WRITE DRM_TINYCV_ACCESS_WRITE
#define BEGIN DRM_TINYCV_ACCESS_BEGIN
#define END DRM_TINYCV_ACCESS_END

static int try_query(u32 type, u32 size, void *to, u32 *full_size)
{
	struct drm_tinycv_query args = { type, size, (uintptr_t)to };
	int err = try_ioctl(rig.node, DRM_IOCTL_TINYCV_QUERY, &args);

	*full_size = args.size;
	return err;
}

static void nodes_say_what_they_offer(void **state)
{
	struct drm_tinycv_info accel = node_info(rig.node);
	struct drm_tinycv_info cpu = node_info(node_open(CPU_DRIVER));
	struct drm_tinycv_limits limits = node_limits(rig.node);
	drmVersionPtr version = drmGetVersion(rig.node);

	assert_string_equal(version->name, "tinycv");
	drmFreeVersion(version);

	assert_int_equal(accel.version_major, 1);
	assert_int_equal(accel.accel_state, DRM_TINYCV_ACCEL_UP);
	assert_int_equal(accel.cpu_ops, BIT(TCV_SAMPLE_KINDS) - 1);
	assert_int_equal(accel.accel_version >> 16, 3);
	assert_int_equal(accel.cpu_ops - accel.accel_ops,
			 BIT(DRM_TINYCV_OP_WARP) | BIT(DRM_TINYCV_OP_BLUR));
	assert_int_equal(cpu.accel_state, DRM_TINYCV_ACCEL_ABSENT);
	assert_int_equal(cpu.accel_ops, 0);
	assert_int_equal(cpu.cpu_ops, accel.cpu_ops);

	assert_int_equal(limits.size, 16384);
	assert_int_equal(limits.channels, 4096);
	assert_int_equal(limits.ops, 256);
}

static void a_query_writes_no_more_than_fits(void **state)
{
	struct drm_tinycv_limits limits = node_limits(rig.node);
	const u32 sizes[] = { 0, 5, sizeof(limits), PAGE };
	u8 *room = rig.dst.map;
	u32 full_size;

	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		size_t written = min(sizes[i], sizeof(limits));

		assert_int_equal(try_query(DRM_TINYCV_QUERY_LIMITS, sizes[i],
					   sizes[i] ? room : NULL, &full_size),
				 0);
		assert_int_equal(full_size, sizeof(limits));
		assert_memory_equal(room, &limits, written);
		assert_blank(room + written, PAGE - written);
	}
}

static void bad_queries_are_refused(void **state)
{
	u32 size;

	assert_int_equal(try_query(DRM_TINYCV_QUERY_COUNTERS + 1, PAGE,
				   rig.dst.map, &size),
			 -EINVAL);
	assert_blank(rig.dst.map, PAGE);
	assert_int_equal(try_query(DRM_TINYCV_QUERY_INFO, 8, NULL, &size),
			 -EFAULT);
	assert_int_equal(try_ioctl(rig.node, DRM_IO(DRM_COMMAND_END - 1), NULL),
			 -EINVAL);
}

static void a_new_buffer_is_whole_pages_of_zeros(void **state)
{
	struct drm_tinycv_bo_create args = { .size = PAGE + 1 };
	static const u8 zeros[2 * PAGE];

	must(ioctl(rig.node, DRM_IOCTL_TINYCV_BO_CREATE, &args));
	assert_int_equal(args.size, 2 * PAGE);
	assert_memory_equal(buffer_new(rig.node, sizeof(zeros)).map, zeros,
			    sizeof(zeros));
}

static void bad_creations_are_refused(void **state)
{
	struct drm_tinycv_bo_create flagged = { .size = PAGE, .flags = 2 };
	u64 largest = node_limits(rig.node).buffer_bytes;
	int log = log_open();
	u32 handle;

	assert_int_equal(try_create(rig.node, 0, &handle), -EINVAL);
	assert_int_equal(try_create(rig.node, largest + 1, &handle), -E2BIG);
	assert_int_equal(try_create(rig.node, BIT_ULL(32) + PAGE, &handle),
			 -E2BIG);
	assert_int_equal(try_create(rig.node, U64_MAX, &handle), -E2BIG);
	assert_int_equal(try_ioctl(rig.node, DRM_IOCTL_TINYCV_BO_CREATE,
				   &flagged),
			 -EINVAL);
	assert_log_is_quiet(log);
}

static void assert_mmap_fails(int node, size_t size, int flags, u64 offset,
			      int error)
{
	assert_ptr_equal(mmap(NULL, size, PROT_READ | PROT_WRITE, flags, node,
			      offset),
			 MAP_FAILED);
	assert_int_equal(errno, error);
}

static void bad_mappings_are_refused(void **state)
{
	struct drm_tinycv_bo_mmap_offset flagged = { rig.src.handle, 1, 0 };
	int log = log_open();
	u64 offset;

	assert_int_equal(try_ioctl(rig.node, DRM_IOCTL_TINYCV_BO_MMAP_OFFSET,
				   &flagged),
			 -EINVAL);
	assert_int_equal(try_mmap_offset(rig.node, NO_HANDLE, &offset),
			 -ENOENT);

	assert_int_equal(try_mmap_offset(rig.node, rig.src.handle, &offset), 0);
	assert_mmap_fails(rig.node, PAGE, MAP_SHARED, 0, EINVAL);
	assert_mmap_fails(rig.node, 2 * PAGE, MAP_SHARED, offset, EINVAL);
	assert_mmap_fails(rig.node, PAGE, MAP_PRIVATE, offset, EINVAL);
	assert_mmap_fails(node_open(ACCEL_DRIVER), PAGE, MAP_SHARED, offset,
			  EACCES);
	assert_log_is_quiet(log);
}

static void part_of_a_mapping_shows_the_right_pages(void **state)
{
	struct buffer whole = buffer_new(rig.node, 3 * PAGE);
	int dmabuf = buffer_export(rig.node, &whole, DRM_RDWR);
	u8 *again = map_shared(dmabuf, whole.size, PROT_READ, 0);

	fill_noise(&whole);
	must(mprotect(again, PAGE, PROT_NONE));
	assert_memory_equal(again + PAGE, whole.map + PAGE, 2 * PAGE);
	assert_memory_equal(map_shared(dmabuf, PAGE, PROT_READ, 2 * PAGE),
			    whole.map + 2 * PAGE, PAGE);
}

/* The file is the host's, where 9p hands the device the caller's own pages. */
static void a_mapping_takes_direct_io(void **state)
{
	struct buffer from = buffer_new(rig.node, 64 * PAGE);
	struct buffer to = blank_new(rig.node, from.size);
	int dmabuf = buffer_export(rig.node, &to, DRM_RDWR);
	u8 *shared = map_shared(dmabuf, to.size, PROT_READ | PROT_WRITE, 0);
	int file = must(open(control_path("direct"),
			     O_RDWR | O_CREAT | O_DIRECT, 0600));

	fill_noise(&from);
	assert_int_equal(write(file, from.map, from.size), from.size);
	assert_int_equal(pread(file, to.map, to.size, 0), to.size);
	assert_memory_equal(to.map, from.map, to.size);

	memset(to.map, BLANK, to.size);
	assert_int_equal(pread(file, shared, to.size, 0), to.size);
	assert_memory_equal(to.map, from.map, to.size);
}

static void a_pinned_page_outlives_its_buffer(void **state)
{
	struct iovec page = { rig.src.map, PAGE };
	u8 want[PAGE], seen[PAGE];
	int ends[2];

	memcpy(want, rig.src.map, PAGE);
	must(pipe(ends));
	assert_int_equal(vmsplice(ends[1], &page, 1, 0), PAGE);
	unmap_all();
	close(rig.node);
	assert_driver_is_empty();

	assert_int_equal(read(ends[0], seen, PAGE), PAGE);
	assert_memory_equal(seen, want, PAGE);
}

static void bad_accesses_are_refused(void **state)
{
	const u32 flags[] = { 0, BEGIN, END, READ | BEGIN | END,
			      READ | END << 1 };

	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		assert_int_equal(try_access(rig.node, rig.src.handle, flags[i],
					    0),
				 -EINVAL);
	assert_int_equal(try_access(rig.node, NO_HANDLE, READ, 0), -ENOENT);
}

static void an_access_waits_only_for_what_it_must(void **state)
{
	u32 src = rig.src.handle, dst = rig.dst.handle;
	s64 deadline;

	hold_device(rig.node);
	submit_op(rig.node, &rig.op, ACCEL);

	assert_int_equal(try_access(rig.node, src, READ | BEGIN, 0), 0);
	assert_int_equal(try_access(rig.node, src, WRITE, 0), -ETIME);
	assert_int_equal(try_access(rig.node, dst, READ, INT64_MIN), -ETIME);
	assert_int_equal(try_access(rig.node, dst, WRITE | END, INT64_MAX), 0);

	deadline = now_ns() + 50 * NS_PER_MS;
	assert_int_equal(try_access(rig.node, dst, READ, deadline), -ETIME);
	assert_true(now_ns() >= deadline - 10 * NS_PER_MS);

	interrupt_calls(true);
	assert_int_equal(try_access(rig.node, dst, READ, INT64_MAX), -EINTR);
	hold_release_soon();
	assert_int_equal(try_access(rig.node, dst, READ | BEGIN, INT64_MAX), 0);
	assert_pair_done(&rig);
}

static void bad_dmabufs_are_refused(void **state)
{
	int dmabuf;
	u32 handle;

	assert_int_equal(try_import(rig.node, -1, &handle), -EBADF);
	assert_int_equal(try_import(rig.node, rig.node, &handle), -EINVAL);
	assert_int_equal(drmPrimeHandleToFD(rig.node, NO_HANDLE, 0, &dmabuf),
			 -1);
	assert_int_equal(errno, ENOENT);
}

/* The rest of DRM's ioctls are for displays, and some expect a master. */
static void only_render_ioctls_are_offered(void **state)
{
	static const unsigned long requests[] = {
		DRM_IOCTL_GET_UNIQUE, DRM_IOCTL_GET_MAGIC,
		DRM_IOCTL_SET_MASTER, DRM_IOCTL_SET_VERSION,
		DRM_IOCTL_GEM_FLINK,  DRM_IOCTL_GEM_OPEN,
	};

	for (size_t i = 0; i < ARRAY_SIZE(requests); i++) {
		u64 zeros[8] = {};

		assert_int_equal(try_ioctl(rig.node, requests[i], zeros),
				 -EACCES);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(nodes_say_what_they_offer),
		RIG_TEST(a_query_writes_no_more_than_fits),
		RIG_TEST(bad_queries_are_refused),
		RIG_TEST(a_new_buffer_is_whole_pages_of_zeros),
		RIG_TEST(bad_creations_are_refused),
		RIG_TEST(bad_mappings_are_refused),
		RIG_TEST(part_of_a_mapping_shows_the_right_pages),
		RIG_TEST(a_mapping_takes_direct_io),
		RIG_TEST(a_pinned_page_outlives_its_buffer),
		RIG_TEST(bad_accesses_are_refused),
		RIG_TEST(an_access_waits_only_for_what_it_must),
		RIG_TEST(bad_dmabufs_are_refused),
		RIG_TEST(only_render_ioctls_are_offered),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
