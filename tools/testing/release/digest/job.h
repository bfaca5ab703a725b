/* SPDX-License-Identifier: MIT */
/* One seeded job: its images, their memory, and the digest of what it wrote. */
#ifndef JOB_H
#define JOB_H

#include <stdio.h>
#include <tinycv.h>

#include "dice.h"

/**
 * struct picture - An image and the memory that it lies in
 * @image: The image.
 * @buffer: A buffer that is lent to hold it, or NULL for the heap.
 * @bytes: The memory.
 * @size: Its size, up to the end of the last row.
 */
struct picture {
	struct tinycv_image image;
	struct tinycv_buffer *buffer;
	uint8_t *bytes;
	size_t size;
};

/**
 * struct job - A job
 * @dice: The source of all its choices.
 * @ctx: The context.
 * @batch: An empty batch to run it through, or NULL for the blocking call.
 * @src: What it reads.
 * @dst: What it writes.
 * @max_bytes: If not 0, job_lay_out() gives -EFBIG for a larger image.
 * @digest: Of its results so far.
 * @options: Its options in words, for the report of a failure.
 *
 * Neither @batch nor the kind of memory may change the digest.
 */
struct job {
	struct dice dice;
	struct tinycv *ctx;
	struct tinycv_batch *batch;
	struct picture src;
	struct picture dst;
	size_t max_bytes;
	uint64_t digest;
	char options[512];
};

uint32_t element_size(uint32_t type);

/*
 * Chooses strides and offsets for each picture that has a width, and fills its
 * memory. With @packed there are no gaps. Returns 0 or a negative errno.
 */
int job_lay_out(struct job *job, bool packed);

/* Adds the destination's memory to the digest, with the gaps between rows. */
int job_digest_output(struct job *job);
void job_digest(struct job *job, const void *data, size_t size);

void job_note(struct job *job, const char *format, ...)
	__attribute__((format(printf, 2, 3)));
void job_describe(const struct job *job, FILE *out);
void job_release(struct job *job);

#endif /* JOB_H */
