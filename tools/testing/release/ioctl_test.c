// SPDX-License-Identifier: MIT
/*
 * The ioctls of release 1.1.0, with every structure and array element at the
 * size that it has in that release.
 */
#include <drm/tinycv_accel.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>

#include "checks.h"

#define NODES 2
#define ALL_OPS 0xff
/* The core in logic runs the operations that come before warp. */
#define ACCEL_KINDS DRM_TINYCV_OP_WARP
#define ACCEL_OPS ((1 << ACCEL_KINDS) - 1)
#define SLOT 8

#define ARRAY_AT_EDGE(array)                                   \
	((struct drm_tinycv_array){                            \
		(uintptr_t)copy_to_edge(array, sizeof(array)), \
		ARRAY_SIZE(array), sizeof((array)[0]) })

/* The source lies in the buffer's first slot, and result n in slot n + 1. */
static const uint8_t pixels[SLOT] = { 1, 201 };
static const uint8_t results[][SLOT] = {
	[DRM_TINYCV_OP_RESIZE] = { 1, 51, 151, 201 },
	[DRM_TINYCV_OP_POOL] = { 101 },
	[DRM_TINYCV_OP_BORDER] = { 7, 1, 201, 7 },
	[DRM_TINYCV_OP_LETTERBOX] = { 54, 54, 54, 254, 254, 254 },
	[DRM_TINYCV_OP_ORIENT] = { 201, 1 },
	[DRM_TINYCV_OP_ROTL] = { 0x10, 0x9c },
	[DRM_TINYCV_OP_WARP] = { 101, 105 },
	[DRM_TINYCV_OP_BLUR] = { 51, 151 },
};

static uint32_t handle;
static uint8_t *memory;
static int node;

static void *query(uint32_t type, uint32_t size)
{
	static const uint8_t zeros[256];
	void *answer = copy_to_edge(zeros, size);
	struct drm_tinycv_query *args =
		AT_EDGE(drm_tinycv_query, type, size, (uintptr_t)answer);

	assert_ok(ioctl(node, DRM_IOCTL_TINYCV_QUERY, args));
	assert_true(args->size >= size);
	return answer;
}

static int open_accelerator(void **state)
{
	for (int i = 0; i < NODES; i++) {
		const struct drm_tinycv_info *info;
		char path[32];

		snprintf(path, sizeof(path), "/dev/accel/accel%d", i);
		node = open(path, O_RDWR | O_CLOEXEC);
		if (node < 0)
			continue;
		info = query(DRM_TINYCV_QUERY_INFO, sizeof(*info));
		if (info->accel_state == DRM_TINYCV_ACCEL_UP)
			return 0;
		close(node);
	}
	fail_msg("no accelerator is bound");
	return -1;
}

static void make_buffer(void)
{
	struct drm_tinycv_bo_create *bo = AT_EDGE(drm_tinycv_bo_create, 100);
	struct drm_tinycv_bo_mmap_offset *map;

	assert_ok(ioctl(node, DRM_IOCTL_TINYCV_BO_CREATE, bo));
	assert_int_equal(bo->size, sysconf(_SC_PAGESIZE));
	handle = bo->handle;

	map = AT_EDGE(drm_tinycv_bo_mmap_offset, handle);
	assert_ok(ioctl(node, DRM_IOCTL_TINYCV_BO_MMAP_OFFSET, map));
	memory = mmap(NULL, bo->size, PROT_READ | PROT_WRITE, MAP_SHARED, node,
		      map->offset);
	assert_ptr_not_equal(memory, MAP_FAILED);
}

static void access_buffer(uint32_t flags)
{
	assert_ok(ioctl(node, DRM_IOCTL_TINYCV_BO_ACCESS,
			AT_EDGE(drm_tinycv_bo_access, handle, flags,
				INT64_MAX)));
}

static struct drm_tinycv_image row(uint32_t slot, uint32_t width,
				   uint32_t channels)
{
	return (struct drm_tinycv_image){
		.planes[0] = { handle, SLOT, slot * SLOT },
		.batch = 1,
		.width = width,
		.height = 1,
		.channels = channels,
	};
}

/* One operation of each kind, in the order of their numbers. */
static struct drm_tinycv_array every_op(void)
{
	static uint8_t inverse[3 * DRM_TINYCV_TABLE_ENTRIES];
	static const uint32_t weights[] = { DRM_TINYCV_BLUR_UNIT / 2,
					    DRM_TINYCV_BLUR_UNIT / 4,
					    DRM_TINYCV_BLUR_UNIT };
	static const double half_right[6] = { 1, 0, 0.5, 0, 1, 0 };
	struct drm_tinycv_op ops[] = {
		{ .dst = row(1, 4, 1), .hints = DRM_TINYCV_HINT_UNCACHED },
		{ .dst = row(2, 1, 1),
		  .pool = { DRM_TINYCV_POOL_AVG, 0, 2, 1, 1, 1, 1, 1, {} } },
		{ .dst = row(3, 4, 1),
		  .border = { .size = { 0, 1, 0, 1 }, .value = { 7 } } },
		{ .dst = row(4, 2, 3),
		  .letterbox = { .table = (uintptr_t)inverse,
				 .orient = DRM_TINYCV_ORIENT_FLIP_H } },
		{ .dst = row(5, 2, 1), .orient.turns = 2 },
		{ .dst = row(6, 2, 1), .rotl.bits = 4 },
		{ .dst = row(7, 2, 1), .warp.value = { 9 } },
		{ .dst = row(8, 2, 1),
		  .blur = { (uintptr_t)weights, 3, 1,
			    DRM_TINYCV_BORDER_REPLICATE } },
	};

	memcpy(ops[DRM_TINYCV_OP_WARP].warp.map, half_right,
	       sizeof(half_right));
	for (size_t i = 0; i < sizeof(inverse); i++)
		inverse[i] = ~i;
	for (size_t i = 0; i < ARRAY_SIZE(ops); i++) {
		ops[i].kind = i;
		ops[i].src = row(0, 2, 1);
	}
	return ARRAY_AT_EDGE(ops);
}

static uint32_t make_syncobj(uint32_t flags)
{
	struct drm_syncobj_create args = { .flags = flags };

	assert_ok(ioctl(node, DRM_IOCTL_SYNCOBJ_CREATE, &args));
	return args.handle;
}

static void make_source(void)
{
	make_buffer();
	access_buffer(DRM_TINYCV_ACCESS_WRITE | DRM_TINYCV_ACCESS_BEGIN);
	memcpy(memory, pixels, SLOT);
	access_buffer(DRM_TINYCV_ACCESS_WRITE | DRM_TINYCV_ACCESS_END);
}

/* Runs the first @kinds operations. */
static void run_on(uint32_t engine, uint32_t kinds)
{
	const struct drm_tinycv_sync waits[] = {
		{ .handle = make_syncobj(DRM_SYNCOBJ_CREATE_SIGNALED) },
		{ .handle = make_syncobj(DRM_SYNCOBJ_CREATE_SIGNALED) },
	};
	const struct drm_tinycv_sync signals[] = {
		{ .handle = make_syncobj(0), .point = 5 },
		{ .handle = make_syncobj(0) },
	};
	struct drm_syncobj_wait signalled = {
		.handles = (uintptr_t)&signals[1].handle,
		.timeout_nsec = INT64_MAX,
		.count_handles = 1,
	};
	struct drm_tinycv_submit *args =
		AT_EDGE(drm_tinycv_submit, .engine = engine,
			.flags = DRM_TINYCV_SUBMIT_FENCE);
	struct pollfd fence = { .events = POLLIN };

	make_source();
	args->ops = every_op();
	args->ops.count = kinds;
	args->waits = ARRAY_AT_EDGE(waits);
	args->signals = ARRAY_AT_EDGE(signals);
	assert_ok(ioctl(node, DRM_IOCTL_TINYCV_SUBMIT, args));
	assert_int_equal(args->engine_used, engine);

	assert_ok(ioctl(node, DRM_IOCTL_SYNCOBJ_WAIT, &signalled));
	fence.fd = args->fence_fd;
	assert_int_equal(poll(&fence, 1, 0), 1);
	assert_int_equal(fence.revents, POLLIN);
	access_buffer(DRM_TINYCV_ACCESS_READ | DRM_TINYCV_ACCESS_BEGIN);
	assert_memory_equal(memory + SLOT, results, kinds * SLOT);
}

static void every_op_runs_on_the_cpu(void **state)
{
	run_on(DRM_TINYCV_ENGINE_CPU, ARRAY_SIZE(results));
}

static void the_accelerator_runs_its_ops(void **state)
{
	const struct drm_tinycv_counters *before, *after;

	before = query(DRM_TINYCV_QUERY_COUNTERS, sizeof(*before));
	run_on(DRM_TINYCV_ENGINE_ACCEL, ACCEL_KINDS);
	after = query(DRM_TINYCV_QUERY_COUNTERS, sizeof(*after));
	assert_int_equal(after->accel_jobs, before->accel_jobs + 1);
	assert_int_equal(after->resets, before->resets);
	assert_true(after->busy_cycles > before->busy_cycles);
}

static void a_submit_can_wait_for_its_job(void **state)
{
	struct drm_tinycv_submit *args =
		AT_EDGE(drm_tinycv_submit, .flags = DRM_TINYCV_SUBMIT_WAIT);

	make_source();
	args->ops = every_op();
	args->ops.count = ACCEL_KINDS;
	assert_ok(ioctl(node, DRM_IOCTL_TINYCV_SUBMIT, args));
	assert_int_equal(args->engine_used, DRM_TINYCV_ENGINE_ACCEL);

	/* A deadline of 0 fails if the job is still running. */
	assert_ok(ioctl(node, DRM_IOCTL_TINYCV_BO_ACCESS,
			AT_EDGE(drm_tinycv_bo_access, handle,
				DRM_TINYCV_ACCESS_READ |
					DRM_TINYCV_ACCESS_BEGIN,
				0)));
	assert_memory_equal(memory + SLOT, results, ACCEL_KINDS * SLOT);
}

static void nothing_on_offer_is_withdrawn(void **state)
{
	const struct drm_tinycv_limits *limits =
		query(DRM_TINYCV_QUERY_LIMITS, sizeof(*limits));
	const struct drm_tinycv_info *info =
		query(DRM_TINYCV_QUERY_INFO, sizeof(*info));

	assert_int_equal(info->version_major, 1);
	assert_true(info->version_minor >= 1);
	assert_true(info->accel_version >> 16 >= 2);
	assert_int_equal(info->accel_ops & ACCEL_OPS, ACCEL_OPS);
	assert_int_equal(info->cpu_ops & ALL_OPS, ALL_OPS);
	assert_true(limits->size >= 16384 && limits->channels >= 4096);
	assert_true(limits->ops >= 256 && limits->work >= 1ULL << 36);
}

static void a_refusal_names_its_field(void **state)
{
	struct drm_tinycv_submit *args = AT_EDGE(drm_tinycv_submit);
	struct drm_tinycv_op ops[2] = {};

	make_buffer();
	for (size_t i = 0; i < ARRAY_SIZE(ops); i++) {
		ops[i].src = row(0, 2, 1);
		ops[i].dst = row(1, 4, 1);
	}
	ops[1].dst.planes[0].stride = 3;
	args->ops = ARRAY_AT_EDGE(ops);

	assert_int_equal(ioctl(node, DRM_IOCTL_TINYCV_SUBMIT, args), -1);
	assert_int_equal(errno, EINVAL);
	assert_int_equal(args->refusal.reason, DRM_TINYCV_REASON_TOO_SMALL);
	assert_int_equal(args->refusal.index, 1);
	assert_int_equal(args->refusal.value, 3);
	assert_int_equal(args->refusal.limit, 4);
	assert_string_equal(args->refusal.field, "dst.planes[0].stride");
}

int main(void)
{
	static const struct CMUnitTest tests[] = {
		cmocka_unit_test(nothing_on_offer_is_withdrawn),
		cmocka_unit_test(every_op_runs_on_the_cpu),
		cmocka_unit_test(the_accelerator_runs_its_ops),
		cmocka_unit_test(a_submit_can_wait_for_its_job),
		cmocka_unit_test(a_refusal_names_its_field),
	};

	return cmocka_run_group_tests(tests, open_accelerator, NULL);
}
