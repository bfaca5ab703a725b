/* SPDX-License-Identifier: MIT */
/* cmocka, and the checks that it lacks. */
#ifndef HARNESS_H
#define HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include <cmocka.h>

#include "base.h"

#define KIB ((size_t)1024)
#define MIB (1024 * KIB)
#define PAGE (4 * KIB)
#define NS_PER_MS 1000000LL

/* Only a failing test waits this long, so a busy host cannot cause one. */
#define PATIENCE_MS 60000

s64 now_ns(void);
void sleep_ms(unsigned int ms);

/* Sleeps a little, or fails the test if it has waited too long for @what. */
void keep_waiting(s64 since_ns, const char *what);

#define wait_until(condition)                          \
	for (s64 since_ns = now_ns(); !(condition);) { \
		keep_waiting(since_ns, #condition);    \
	}

void skip_unless(bool condition, const char *reason);

/* Fails the test if a call into libc gave -1; else returns what it gave. */
long must_succeed(long result, const char *call);
#define must(call) must_succeed(call, #call)

/* Runs @body in a child. A check that fails there aborts the child. */
pid_t child_start(void (*body)(void *), void *argument);
void child_succeeds(pid_t child);
/* SIGKILL has to be what ends @child. */
void child_kill(pid_t child);

/* Runs a program from PATH, and returns its exit status. */
int spawn(const char *program, const char *argument);

/* A shared mapping that lasts until unmap_all(). With no file, @fd is -1. */
void *map_shared(int fd, size_t size, int protection, off_t offset);
void unmap_all(void);

#endif /* HARNESS_H */
