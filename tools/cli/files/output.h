/* SPDX-License-Identifier: MIT */
/*
 * A file that appears whole or not at all: it is written under a temporary name
 * and then renamed. Standard output, pipes and devices are written directly.
 * One may be open at a time.
 */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct output {
	FILE *file;
	bool seekable;
	char target[PATH_MAX];
};

/* "-" is standard output. */
int output_open(struct output *output, const char *path);

/* Keeps the file if @err is 0, else removes it. Returns the first failure. */
int output_close(struct output *output, int err);

#endif /* CLI_OUTPUT_H */
