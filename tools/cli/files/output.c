// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/failure.h"
#include "output.h"

#define TEMPORARY_NAME ".tinycv-XXXXXX"
/* As many as Linux follows. */
#define MAX_LINKS 40

static char temporary[PATH_MAX];
static atomic_bool temporary_exists;

static void remove_temporary(void)
{
	if (temporary_exists)
		unlink(temporary);
	temporary_exists = false;
}

static void on_signal(int number)
{
	remove_temporary();
	raise(number);
}

static void catch_signals(void)
{
	static const int fatal[] = {
		SIGHUP,	 SIGINT,  SIGQUIT, SIGTERM,
		SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU,
	};
	struct sigaction action = {
		.sa_handler = on_signal,
		.sa_flags = SA_RESETHAND,
	};

	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++) {
		struct sigaction old;

		/* One that nohup ignores stays ignored. */
		sigaction(fatal[i], NULL, &old);
		if (old.sa_handler != SIG_IGN)
			sigaction(fatal[i], &action, NULL);
	}
}

/* Replaces the last part of @path, or all of it if @name is absolute. */
static int replace_name(char path[PATH_MAX], const char *name)
{
	char *slash = *name == '/' ? NULL : strrchr(path, '/');
	size_t kept = slash ? slash + 1 - path : 0;

	if (kept + strlen(name) >= PATH_MAX)
		return fail("%s", strerror(ENAMETOOLONG));
	memcpy(path + kept, name, strlen(name) + 1);
	return 0;
}

/* Unlike realpath(), this also follows a link to a file that is yet to be. */
static int follow_links(char path[PATH_MAX])
{
	for (int links = 0; links <= MAX_LINKS; links++) {
		char name[PATH_MAX] = {};
		int err;

		if (readlink(path, name, sizeof(name) - 1) < 0)
			return 0;
		err = replace_name(path, name);
		if (err)
			return err;
	}
	return fail("%s", strerror(ELOOP));
}

static int create_temporary(const char target[PATH_MAX])
{
	sigset_t all, old;
	int fd;

	memcpy(temporary, target, sizeof(temporary));
	if (replace_name(temporary, TEMPORARY_NAME))
		return FAILED;

	catch_signals();
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &old);
	fd = mkostemp(temporary, O_CLOEXEC);
	temporary_exists = fd >= 0;
	if (fd < 0)
		fd = fail("cannot create a file there: %s", strerror(errno));
	sigprocmask(SIG_SETMASK, &old, NULL);
	return fd;
}

/*
 * As far as the caller's rights and the file system go. What fails here leaves
 * the file more private, never less.
 */
static void set_permissions(int fd, const struct stat *old)
{
	mode_t mask = umask(0);

	umask(mask);
	if (!old)
		fchmod(fd, 0666 & ~mask);
	else if (!fchown(fd, old->st_uid, old->st_gid) ||
		 !fchown(fd, -1, old->st_gid))
		fchmod(fd, old->st_mode & 0777);
	else
		fchmod(fd, old->st_mode & 0707);
}

static int open_temporary(struct output *output, const char *path,
			  const struct stat *old)
{
	int fd, err;

	/* A rename would bypass a file's own write protection. */
	if (old && access(path, W_OK))
		return fail_errno();

	memset(output->target, 0, sizeof(output->target));
	if (replace_name(output->target, path) || follow_links(output->target))
		return FAILED;
	fd = create_temporary(output->target);
	if (fd < 0)
		return fd;

	set_permissions(fd, old);
	output->seekable = true;
	output->file = fdopen(fd, "wb");
	if (output->file)
		return 0;

	err = fail_errno();
	close(fd);
	remove_temporary();
	return err;
}

int output_open(struct output *output, const char *path)
{
	struct stat old;

	if (!strcmp(path, "-")) {
		output->file = stdout;
		return 0;
	}
	if (stat(path, &old))
		return errno == ENOENT ? open_temporary(output, path, NULL) :
					 fail_errno();
	if (S_ISREG(old.st_mode))
		return open_temporary(output, path, &old);

	output->file = fopen(path, "wbe");
	return output->file ? 0 : fail_errno();
}

int output_close(struct output *output, int err)
{
	FILE *file = output->file;

	if (!err && (fflush(file) || (temporary_exists && fsync(fileno(file)))))
		err = fail_errno();
	if (file != stdout && fclose(file) && !err)
		err = fail_errno();
	if (!err && temporary_exists && rename(temporary, output->target))
		err = fail_errno();

	if (err)
		remove_temporary();
	temporary_exists = false;
	return err;
}
