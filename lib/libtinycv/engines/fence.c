// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <poll.h>
#include <xf86drm.h>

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

	for (;;) {
		err = get_status(fence, &status);
		if (err)
			return err;
		if (status != TCVL_PENDING)
			break;

		err = tcvl_poll(fence, POLLIN, deadline);
		if (err == -ETIME)
			return tcvl_fail(err, "the job has not ended yet");
		if (err)
			return tcvl_fail_with(err, "cannot wait for the fence");
	}

	*result = min(status, 0);
	return 0;
}

int tcvl_fence_explain(int result)
{
	switch (result) {
	case 0:
		break;
	case -ETIMEDOUT:
		tcvl_say("the accelerator made no progress, and was stopped");
		break;
	case -EIO:
		tcvl_say("the accelerator faulted, and was stopped");
		break;
	case -ENODEV:
		tcvl_say("the engine is gone or retired");
		break;
	case -ECANCELED:
		tcvl_say("the job did not run, because one before it failed");
		break;
	case -ENOTRECOVERABLE:
		tcvl_say("the accelerator would not stop, and is retired");
		break;
	case -EOWNERDEAD:
		tcvl_say("the process that had the job is gone");
		break;
	case -EREMOTEIO:
		tcvl_say("a buffer of the job could not be accessed");
		break;
	default:
		tcvl_say_errno(result, "the job failed");
	}
	return result;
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

static int signalled_sync_file(int node)
{
	u32 syncobj;
	int fence;

	if (drmSyncobjCreate(node, DRM_SYNCOBJ_CREATE_SIGNALED, &syncobj))
		return -errno;
	if (drmSyncobjExportSyncFile(node, syncobj, &fence))
		fence = -errno;
	drmSyncobjDestroy(node, syncobj);
	return fence;
}

int tcvl_fence_signalled(const struct tcvl_node *node)
{
	int fence = node->fd >= 0 ? signalled_sync_file(node->fd) : -ENODEV;

	if (fence == -ENODEV)
		fence = tcvl_socket_fence_signalled();
	return fence < 0 ? tcvl_fail_with(fence, "cannot make a fence") : fence;
}
