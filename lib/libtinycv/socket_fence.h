/* SPDX-License-Identifier: MIT */
/*
 * Only a driver can make a sync_file, so the fence of any other job is a Unix
 * socket. The job holds its peer, sends its result through it, and closes it.
 * If the job's process exits or calls exec first, the kernel closes the peer,
 * which also makes the fence readable. These functions record no message.
 */
#ifndef TCVL_SOCKET_FENCE_H
#define TCVL_SOCKET_FENCE_H

#include <sys/queue.h>

#include "thread.h"

/**
 * struct tcvl_signaller - The job's end of a socket fence
 * @fd: The socket, or -1 once it is closed.
 * @link: In the list of those that are open, which a forked child closes.
 */
struct tcvl_signaller {
	int fd;

	LIST_ENTRY(tcvl_signaller) link;
};

/* Returns a fence, or -errno. Do not move @signaller until it has signalled. */
int tcvl_socket_fence_new(struct tcvl_signaller *signaller);

/*
 * An error that tinycv_fence_wait() does not list becomes -EREMOTEIO. Does
 * nothing if @signaller is closed.
 */
void tcvl_socket_fence_signal(struct tcvl_signaller *signaller, int result);

/* Returns a fence that has succeeded, or -errno. Needs only one descriptor. */
int tcvl_socket_fence_signalled(void);

/* As tcvl_sync_file_status(). Gives -EINVAL for any other descriptor. */
int tcvl_socket_fence_status(int fence, int *status);

/* For fork(). No other lock is taken under this one. */
void tcvl_socket_fence_lock(void);
void tcvl_socket_fence_unlock(bool in_child);

#endif /* TCVL_SOCKET_FENCE_H */
