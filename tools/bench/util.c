// SPDX-License-Identifier: MIT
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util.h"

#define CACHE_LINE 64

void *allocate(size_t size)
{
	void *memory;

	if (posix_memalign(&memory, CACHE_LINE, size))
		errx(EXIT_FAILURE, "no memory for %zu bytes", size);
	/* Untouched pages would all be the one page of zeros. */
	return memset(memory, 1, size);
}

uint64_t clock_ns(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

void record(const char *group, const char *row, const char *column,
	    double value)
{
	printf("%s\t%s\t%s\t%.0f\n", group, row, column, value);
	if (fflush(stdout))
		err(EXIT_FAILURE, "standard output");
}
