/* SPDX-License-Identifier: MIT */
/* Reading and writing, of files and pipes alike. */
#ifndef CLI_BYTES_H
#define CLI_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* glibc takes any number of bytes back, and musl those that getc() has buffered. */
#define MAX_PEEK 12

/* Memory that grows; all zero is empty. The owner frees @data. */
struct bytes {
	uint8_t *data;
	size_t size;
	size_t room;
};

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

int bytes_add(struct bytes *bytes, const void *from, size_t size);

/*
 * These add @size bytes of @file, as read_exactly() reads them, or the rest of it.
 * Memory grows as they arrive, so that a header's claim alone takes none.
 */
int bytes_read(struct bytes *bytes, FILE *file, uint64_t size,
	       const char *part);
int bytes_read_rest(struct bytes *bytes, FILE *file, uint64_t limit);

/*
 * Returns a descriptor of all of @file, which has not been read from yet, for a
 * library that seeks. A pipe is copied to memory, up to @limit bytes.
 */
int open_seekable(FILE *file, uint64_t limit);

int write_exactly(FILE *file, const void *from, size_t size);

#endif /* CLI_BYTES_H */
