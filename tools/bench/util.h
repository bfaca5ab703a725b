/* SPDX-License-Identifier: MIT */
#ifndef BENCH_UTIL_H
#define BENCH_UTIL_H

#include <stddef.h>
#include <stdint.h>
#include <time.h>

/* Ends the program on failure. */
void *allocate(size_t size);

/* In a guest that counts instructions, each of them is a nanosecond. */
uint64_t clock_ns(clockid_t clock);

static inline uint64_t now_ns(void)
{
	return clock_ns(CLOCK_MONOTONIC);
}

/* Prints a line of results: the four, with tabs between. */
void record(const char *group, const char *row, const char *column,
	    double value);

#endif /* BENCH_UTIL_H */
