// SPDX-License-Identifier: MIT
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include "socket_fence.h"

/*
 * A fence's SO_RCVLOWAT tells it from other sockets. The option follows the
 * socket to other processes, and does not affect how a fence is polled or read.
 */
enum tag {
	TAG_HAS_PEER = 0x74637630,
	TAG_SUCCEEDED,
};

/* Held while a signaller is opened or closed, so that fork() sees each one. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, tcvl_signaller) signallers;

static int set_tag(int fence, int tag)
{
	return setsockopt(fence, SOL_SOCKET, SO_RCVLOWAT, &tag, sizeof(tag));
}

/* Closes @fence after a system call has failed, and returns that -errno. */
static int discard(int fence)
{
	int err = -errno;

	close(fence);
	return err;
}

int tcvl_socket_fence_new(struct tcvl_signaller *signaller)
{
	int ends[2], err = 0;

	pthread_mutex_lock(&lock);
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) {
		err = -errno;
	} else {
		signaller->fd = ends[1];
		LIST_INSERT_HEAD(&signallers, signaller, link);
	}
	pthread_mutex_unlock(&lock);
	if (err || !set_tag(ends[0], TAG_HAS_PEER))
		return err ?: ends[0];

	err = discard(ends[0]);
	tcvl_socket_fence_signal(signaller, err);
	return err;
}

static void close_locked(struct tcvl_signaller *signaller)
{
	LIST_REMOVE(signaller, link);
	close(signaller->fd);
	signaller->fd = -1;
}

/* Other errors could be mistaken for a failure of the wait itself. */
static int status_of(int result)
{
	if (result == -ECANCELED || result == -ENOMEM ||
	    result == -ENOTRECOVERABLE)
		return result;
	return result ? -EREMOTEIO : TCVL_SIGNALLED;
}

void tcvl_socket_fence_signal(struct tcvl_signaller *signaller, int result)
{
	int status = status_of(result), state;

	if (signaller->fd < 0)
		return;

	/* A thread that was cancelled here would never unlock. */
	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
	/* This fails with EPIPE if the program has closed the fence. */
	send(signaller->fd, &status, sizeof(status), MSG_NOSIGNAL);
	pthread_mutex_lock(&lock);
	close_locked(signaller);
	pthread_mutex_unlock(&lock);
	pthread_setcancelstate(state, NULL);
}

/* A socket that is shut down for reading is always readable. */
int tcvl_socket_fence_signalled(void)
{
	int fence = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);

	if (fence < 0)
		return -errno;
	if (set_tag(fence, TAG_SUCCEEDED) || shutdown(fence, SHUT_RD))
		return discard(fence);
	return fence;
}

/* Peeking leaves the status in place for every other waiter. */
static int peek_status(int fence)
{
	int status;
	ssize_t size =
		recv(fence, &status, sizeof(status), MSG_PEEK | MSG_DONTWAIT);

	if (size == sizeof(status))
		return status;
	return size < 0 && errno == EAGAIN ? TCVL_PENDING : -EOWNERDEAD;
}

int tcvl_socket_fence_status(int fence, int *status)
{
	socklen_t size = sizeof(int);
	int tag;

	if (getsockopt(fence, SOL_SOCKET, SO_RCVLOWAT, &tag, &size) ||
	    (tag != TAG_HAS_PEER && tag != TAG_SUCCEEDED))
		return -EINVAL;

	*status = tag == TAG_SUCCEEDED ? TCVL_SIGNALLED : peek_status(fence);
	return 0;
}

void tcvl_socket_fence_lock(void)
{
	pthread_mutex_lock(&lock);
}

/* A child that kept a signaller open would hide its parent's death. */
void tcvl_socket_fence_unlock(bool in_child)
{
	while (in_child && !LIST_EMPTY(&signallers))
		close_locked(LIST_FIRST(&signallers));
	pthread_mutex_unlock(&lock);
}
