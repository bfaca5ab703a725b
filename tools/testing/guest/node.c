// SPDX-License-Identifier: MIT
#include <glob.h>
#include <limits.h>
#include <linux/sync_file.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>

#include "node.h"

/* A kernel without accel nodes gets render nodes. */
#define NODES "/sys/bus/{pci,platform}/drivers/%s/*/{accel/*,drm/renderD*}"

int try_ioctl(int fd, unsigned long request, void *argument)
{
	return ioctl(fd, request, argument) ? -errno : 0;
}

int try_open(const char *driver)
{
	char path[PATH_MAX];
	const char *name;
	glob_t found;
	int node;

	snprintf(path, sizeof(path), NODES, driver);
	if (glob(path, GLOB_BRACE, NULL, &found))
		return -ENOENT;

	name = basename(found.gl_pathv[0]);
	snprintf(path, sizeof(path), "/dev/%s/%s",
		 strstr(name, "accel") ? "accel" : "dri", name);
	globfree(&found);
	node = open(path, O_RDWR | O_CLOEXEC);
	return node < 0 ? -errno : node;
}

int node_open(const char *driver)
{
	int node = try_open(driver);

	if (node < 0)
		fail_msg("no node of %s: %s", driver, strerror(-node));
	return node;
}

/* Only the real user changes, so that the node can still be opened. */
int node_open_as(const char *driver, uid_t uid)
{
	uid_t own = getuid();
	int node;

	must(setresuid(uid, -1, -1));
	node = try_open(driver);
	must(setresuid(own, -1, -1));
	assert_true(node >= 0);
	return node;
}

static void query(int node, u32 type, void *answer, u32 size)
{
	struct drm_tinycv_query args = { type, size, (uintptr_t)answer };

	must(ioctl(node, DRM_IOCTL_TINYCV_QUERY, &args));
	assert_int_equal(args.size, size);
}

struct drm_tinycv_info node_info(int node)
{
	struct drm_tinycv_info info = {};

	query(node, DRM_TINYCV_QUERY_INFO, &info, sizeof(info));
	return info;
}

struct drm_tinycv_limits node_limits(int node)
{
	struct drm_tinycv_limits limits = {};

	query(node, DRM_TINYCV_QUERY_LIMITS, &limits, sizeof(limits));
	return limits;
}

struct drm_tinycv_counters node_counters(int node)
{
	struct drm_tinycv_counters counters = {};

	query(node, DRM_TINYCV_QUERY_COUNTERS, &counters, sizeof(counters));
	return counters;
}

int try_create(int node, u64 size, u32 *handle)
{
	struct drm_tinycv_bo_create args = { .size = size };
	int err = try_ioctl(node, DRM_IOCTL_TINYCV_BO_CREATE, &args);

	*handle = args.handle;
	return err;
}

int try_mmap_offset(int node, u32 handle, u64 *offset)
{
	struct drm_tinycv_bo_mmap_offset args = { .handle = handle };
	int err = try_ioctl(node, DRM_IOCTL_TINYCV_BO_MMAP_OFFSET, &args);

	*offset = args.offset;
	return err;
}

int try_access(int node, u32 handle, u32 flags, s64 deadline_ns)
{
	struct drm_tinycv_bo_access args = { handle, flags, deadline_ns };

	return try_ioctl(node, DRM_IOCTL_TINYCV_BO_ACCESS, &args);
}

int try_import(int node, int dmabuf, u32 *handle)
{
	return drmPrimeFDToHandle(node, dmabuf, handle) ? -errno : 0;
}

struct buffer buffer_new(int node, size_t size)
{
	struct buffer buffer = { .size = size };
	u64 offset;

	assert_int_equal(try_create(node, size, &buffer.handle), 0);
	assert_int_equal(try_mmap_offset(node, buffer.handle, &offset), 0);
	buffer.map = map_shared(node, size, PROT_READ | PROT_WRITE, offset);
	return buffer;
}

struct buffer buffer_import(int node, int dmabuf)
{
	bool writable = (must(fcntl(dmabuf, F_GETFL)) & O_ACCMODE) == O_RDWR;
	struct buffer buffer = { .size = must(lseek(dmabuf, 0, SEEK_END)) };

	assert_int_equal(try_import(node, dmabuf, &buffer.handle), 0);
	buffer.map = map_shared(dmabuf, buffer.size,
				PROT_READ | (writable ? PROT_WRITE : 0), 0);
	return buffer;
}

int buffer_export(int node, const struct buffer *buffer, u32 flags)
{
	int dmabuf;

	must(drmPrimeHandleToFD(node, buffer->handle, flags | DRM_CLOEXEC,
				&dmabuf));
	return dmabuf;
}

void buffer_close(int node, const struct buffer *buffer)
{
	must(drmCloseBufferHandle(node, buffer->handle));
}

struct drm_tinycv_submit submit_of(const struct drm_tinycv_op *ops, u32 count,
				   u32 engine)
{
	return (struct drm_tinycv_submit){
		.ops = { (uintptr_t)ops, count, sizeof(*ops) },
		.flags = DRM_TINYCV_SUBMIT_FENCE,
		.engine = engine,
	};
}

struct drm_tinycv_array array_of(const struct drm_tinycv_sync *sync)
{
	return (struct drm_tinycv_array){ (uintptr_t)sync, 1, sizeof(*sync) };
}

int try_submit(int node, struct drm_tinycv_submit *args)
{
	return try_ioctl(node, DRM_IOCTL_TINYCV_SUBMIT, args);
}

int submit(int node, struct drm_tinycv_submit *args)
{
	int err = try_submit(node, args);

	if (err)
		fail_msg("refused: %s (reason %u, field '%s')", strerror(-err),
			 args->refusal.reason, args->refusal.field);
	if (args->engine != DRM_TINYCV_ENGINE_AUTO)
		assert_int_equal(args->engine_used, args->engine);
	return args->fence_fd;
}

int submit_op(int node, const struct drm_tinycv_op *op, u32 engine)
{
	struct drm_tinycv_submit args = submit_of(op, 1, engine);

	return submit(node, &args);
}

int run_op(int node, const struct drm_tinycv_op *op, u32 engine)
{
	return fence_finish(submit_op(node, op, engine));
}

int fence_status(int fence)
{
	struct sync_file_info info = {};

	must(ioctl(fence, SYNC_IOC_FILE_INFO, &info));
	return info.status ? min(info.status, 0) : FENCE_PENDING;
}

int fence_wait(int fence)
{
	struct pollfd readable = { .fd = fence, .events = POLLIN };

	if (!must(TEMP_FAILURE_RETRY(poll(&readable, 1, PATIENCE_MS))))
		fail_msg("a fence is stuck after %d ms", PATIENCE_MS);
	return fence_status(fence);
}

int fence_finish(int fence)
{
	int status = fence_wait(fence);

	must(close(fence));
	return status;
}

s64 fence_time_ns(int fence)
{
	struct sync_fence_info part = {};
	struct sync_file_info info = {
		.num_fences = 1,
		.sync_fence_info = (uintptr_t)&part,
	};

	must(ioctl(fence, SYNC_IOC_FILE_INFO, &info));
	/* Newer kernels do not ask a signalled fence for its names. */
	if (strcmp(part.driver_name, "detached-driver") != 0)
		assert_string_equal(part.driver_name, "tinycv");
	return part.timestamp_ns;
}

u32 syncobj_new(int node, int fence)
{
	u32 syncobj;

	must(drmSyncobjCreate(node, 0, &syncobj));
	if (fence >= 0)
		must(drmSyncobjImportSyncFile(node, syncobj, fence));
	return syncobj;
}

int syncobj_fence(int node, u32 syncobj)
{
	int fence;

	must(drmSyncobjExportSyncFile(node, syncobj, &fence));
	return fence;
}

u64 syncobj_point(int node, u32 syncobj)
{
	uint64_t point = 0;

	must(drmSyncobjQuery(node, &syncobj, &point, 1));
	return point;
}
