// SPDX-License-Identifier: MIT
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "harness.h"

#define POLL_MS 5
#define MAX_MAPPINGS 256
#define NOT_EXECUTED 127

static struct iovec mappings[MAX_MAPPINGS];
static size_t num_mappings;

s64 now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 * NS_PER_MS + now.tv_nsec;
}

void sleep_ms(unsigned int ms)
{
	struct timespec left = { ms / 1000, ms % 1000 * NS_PER_MS };

	while (nanosleep(&left, &left))
		;
}

void keep_waiting(s64 since_ns, const char *what)
{
	if (now_ns() - since_ns > PATIENCE_MS * NS_PER_MS)
		fail_msg("gave up waiting until %s", what);
	sleep_ms(POLL_MS);
}

void skip_unless(bool condition, const char *reason)
{
	if (condition)
		return;
	print_message("# skipped: %s\n", reason);
	skip();
}

long must_succeed(long result, const char *call)
{
	if (result == -1)
		fail_msg("%s: %s", call, strerror(errno));
	return result;
}

pid_t child_start(void (*body)(void *), void *argument)
{
	pid_t child;

	fflush(NULL);
	child = must(fork());
	if (child)
		return child;

	/* Otherwise the child would go on to run its parent's other tests. */
	setenv("CMOCKA_TEST_ABORT", "1", 1);
	signal(SIGSEGV, SIG_DFL);
	signal(SIGBUS, SIG_DFL);
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	body(argument);
	_exit(EXIT_SUCCESS);
}

static int child_status(pid_t child)
{
	int status = 0;

	wait_until(must(waitpid(child, &status, WNOHANG)));
	return status;
}

void child_succeeds(pid_t child)
{
	assert_int_equal(child_status(child), 0);
}

void child_kill(pid_t child)
{
	must(kill(child, SIGKILL));
	assert_int_equal(child_status(child), W_EXITCODE(0, SIGKILL));
}

static void execute(void *argument)
{
	char **words = argument;

	execvp(words[0], words);
	_exit(NOT_EXECUTED);
}

int spawn(const char *program, const char *argument)
{
	const char *words[3] = { program, argument, NULL };
	int status = child_status(child_start(execute, words));

	assert_true(WIFEXITED(status));
	assert_int_not_equal(WEXITSTATUS(status), NOT_EXECUTED);
	return WEXITSTATUS(status);
}

void *map_shared(int fd, size_t size, int protection, off_t offset)
{
	int flags = MAP_SHARED | (fd < 0 ? MAP_ANONYMOUS : 0);
	void *map = mmap(NULL, size, protection, flags, fd, offset);

	if (map == MAP_FAILED)
		fail_msg("cannot map %zu bytes: %s", size, strerror(errno));
	assert_true(num_mappings < MAX_MAPPINGS);
	mappings[num_mappings++] = (struct iovec){ map, size };
	return map;
}

void unmap_all(void)
{
	for (; num_mappings; num_mappings--)
		munmap(mappings[num_mappings - 1].iov_base,
		       mappings[num_mappings - 1].iov_len);
}
