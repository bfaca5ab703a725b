// SPDX-License-Identifier: MIT
/*
 * A stand-in is readable once its job has ended. Its F_SETSIG signal tells it
 * from any other eventfd, and gives the job's result. Its F_SETOWN process has
 * the job. An eventfd never sends a signal, and both settings survive dup(),
 * fork() and a socket.
 */
#include <fcntl.h>
#include <linux/magic.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "stand_in.h"

static const struct {
	int mark;
	int status;
} ends[] = {
	{ SIGWINCH, TCVL_SIGNALLED }, { SIGTTIN, -ECANCELED },
	{ SIGTTOU, -ENOMEM },	      { SIGXCPU, -ENOTRECOVERABLE },
	{ SIGXFSZ, -EREMOTEIO },
};

/*
 * Written before each signal and read after it. The kernel orders a job's writes
 * before its fence, but only this shows it to C and to ThreadSanitizer.
 */
static atomic_uint signalled;

int tcvl_stand_in_new(void)
{
	int fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	int err;

	if (fd < 0)
		return -errno;
	if (!fcntl(fd, F_SETSIG, ends[0].mark) &&
	    !fcntl(fd, F_SETOWN, getpid()))
		return fd;

	err = -errno;
	close(fd);
	return err;
}

void tcvl_stand_in_signal(int fence, int result)
{
	size_t i = 1;

	while (i + 1 < ARRAY_SIZE(ends) && ends[i].status != result)
		i++;
	if (result)
		fcntl(fence, F_SETSIG, ends[i].mark);
	signalled++;
	eventfd_write(fence, 1);
}

static bool has_owner(int fence)
{
	pid_t owner = fcntl(fence, F_GETOWN);

	return owner > 0 && (!kill(owner, 0) || errno != ESRCH);
}

int tcvl_stand_in_status(int fence, int *status)
{
	/* In the reverse of the order in which they change. */
	bool owned = has_owner(fence);
	bool ended = !tcvl_poll(fence, POLLIN, 0);
	int mark = fcntl(fence, F_GETSIG);
	struct statfs fs;

	(void)atomic_load(&signalled);
	if (fstatfs(fence, &fs) || fs.f_type != ANON_INODE_FS_MAGIC)
		return -EINVAL;

	for (size_t i = 0; i < ARRAY_SIZE(ends); i++) {
		if (ends[i].mark != mark)
			continue;
		if (ended)
			*status = ends[i].status;
		else
			*status = owned ? TCVL_PENDING : -EOWNERDEAD;
		return 0;
	}
	return -EINVAL;
}

bool tcvl_stand_in_is_foreign(int fence)
{
	return fcntl(fence, F_GETSIG) > 0 && fcntl(fence, F_GETOWN) != getpid();
}
