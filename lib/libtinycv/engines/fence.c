// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <poll.h>

#include "../socket_fence.h"
#include "../watch.h"
#include "fence.h"

static int get_status(int fence, int *status)
{
	if (!tcvl_sync_file_status(fence, status) ||
	    !tcvl_socket_fence_status(fence, status))
		return 0;

	/* Under qemu-user the ioctl fails in the same way for every descriptor. */
	if (fcntl(fence, F_GETFD) < 0)
		return tcvl_fail(-EBADF, "descriptor %d is not open", fence);
	return tcvl_fail(-EINVAL, "descriptor %d is not a fence", fence);
}

int tcvl_fence_result(int fence, int timeout_ms, int *result)
{
	s64 deadline = tcvl_deadline(timeout_ms);
	int status, err;

	while (!(err = get_status(fence, &status)) && status == TCVL_PENDING) {
		err = tcvl_poll(fence, POLLIN, deadline);
		if (err == -ETIME)
			return tcvl_fail(err, "the job has not ended yet");
		if (err)
			return tcvl_fail_with(err, "cannot wait for the fence");
	}
	if (!err)
		*result = min(status, 0);
	return err;
}

static const struct {
	int result;
	const char *message;
} failures[] = {
	{ -ETIMEDOUT, "the accelerator made no progress, and was stopped" },
	{ -EIO, "the accelerator faulted, and was stopped" },
	{ -ENODEV, "the engine is gone or retired" },
	{ -ECANCELED, "the job did not run, because one before it failed" },
	{ -ENOTRECOVERABLE, "the accelerator would not stop, and is retired" },
	{ -EOWNERDEAD, "the process that had the job is gone" },
	{ -EREMOTEIO, "a buffer of the job could not be accessed" },
};

int tcvl_fence_explain(int result)
{
	for (size_t i = 0; i < ARRAY_SIZE(failures); i++)
		if (failures[i].result == result)
			return tcvl_fail(result, "%s", failures[i].message);
	return result ? tcvl_fail_with(result, "the job failed") : 0;
}

int tinycv_fence_wait(int fence, int timeout_ms)
{
	int result;
	int err = tcvl_fence_result(fence, timeout_ms, &result);

	if (err)
		return err;

	tcvl_watch_tidy();
	return tcvl_fence_explain(result);
}

int tcvl_fence_copy(int fence, int *copy)
{
	int status;
	int err = get_status(fence, &status);

	*copy = -1;
	if (err || status == TCVL_SIGNALLED)
		return err;

	*copy = fcntl(fence, F_DUPFD_CLOEXEC, 0);
	return *copy < 0 ? tcvl_fail_errno("cannot keep the fence") : 0;
}

bool tcvl_is_sync_file(int fence)
{
	int status;

	return !tcvl_sync_file_status(fence, &status);
}

static int signalled_sync_file(const struct tcvl_node *node)
{
	struct drm_syncobj_handle export = {
		.flags = DRM_SYNCOBJ_HANDLE_TO_FD_FLAGS_EXPORT_SYNC_FILE,
	};
	int err = tcvl_syncobj_create(node, DRM_SYNCOBJ_CREATE_SIGNALED,
				      &export.handle);

	if (err)
		return err;
	err = tcvl_node_ioctl(node, DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD, &export);
	tcvl_syncobj_destroy(node, export.handle);
	return err ?: export.fd;
}

int tcvl_fence_signalled(const struct tcvl_node *node)
{
	int fence = signalled_sync_file(node);

	if (fence == -ENODEV)
		fence = tcvl_socket_fence_signalled();
	return fence < 0 ? tcvl_fail_with(fence, "cannot make a fence") : fence;
}
