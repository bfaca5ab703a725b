/* SPDX-License-Identifier: MIT */
/* What the tests of the library's user engine start with. */
#ifndef HOST_RIG_H
#define HOST_RIG_H

#include "calls.h"
#include "trial.h"

/* A context with no node, open while the tests of a program run. */
extern struct tinycv *ctx;

int library_setup(void **state);
int library_teardown(void **state);

#define run_library_tests(tests) \
	cmocka_run_group_tests(tests, library_setup, library_teardown)

/* The same noise for the same @seed. */
void fill_with_noise(void *bytes, size_t size, u64 seed);

/* Begins a trial of a seeded sample, and gives a call of it on @on. */
struct call call_begin(struct trial *trial, struct tinycv *on, u32 kind,
		       u32 seed, u32 elements);

struct tinycv *open_with_threads(enum tinycv_engine engine, u32 threads);

/* Runs @body in a child, where it has to pass its checks within a minute. */
void assert_child_passes(void (*body)(void));

/* Skips the test where a child of a process with threads cannot start one. */
void need_threads_in_child(void);

/* Waits until the library has @count threads, asleep with signals blocked. */
void wait_for_library_threads(u32 count);

#endif /* HOST_RIG_H */
