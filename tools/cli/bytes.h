/* SPDX-License-Identifier: MIT */
/* Reading and writing, of files and pipes alike. */
#ifndef CLI_BYTES_H
#define CLI_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* glibc and musl both take this many bytes back. */
#define MAX_PEEK 4

/* Bytes that are still to be read, or UINT64_MAX for a pipe. */
uint64_t bytes_left(FILE *file);

/* Shows the next bytes and leaves them unread. Returns how many there are. */
int peek(FILE *file, uint8_t head[MAX_PEEK]);

/* Waits until it is known whether there is another byte. */
bool at_end(FILE *file);

/* Fails if the file ends first, and says that it ends in @part. */
int read_exactly(FILE *file, void *to, size_t size, const char *part);

/* Reads the signature of the format @name. */
int read_magic(FILE *file, const void *magic, size_t size, const char *name);

/*
 * These return a descriptor of all of @file, which has not been read from yet,
 * for a library that seeks. The first always copies it to memory, and the second
 * only if it is not a regular file. A copy stops at @limit bytes.
 */
int open_copy(FILE *file, uint64_t limit);
int open_seekable(FILE *file, uint64_t limit);

int write_exactly(FILE *file, const void *from, size_t size);

#endif /* CLI_BYTES_H */
