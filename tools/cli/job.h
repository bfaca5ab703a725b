/* SPDX-License-Identifier: MIT */
/* A request as buffers and a batch, which are made once and run for each frame. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "failure.h"
#include "request.h"
#include "tensor.h"

#define ENGINE_COUNT (TINYCV_ENGINE_USER + 1)

/**
 * struct job - Zeros, then job_create(); job_destroy() is safe at any point
 * @batch: The operations.
 * @heap_allowed: The engine is auto or user, so a tensor that gets no buffer
 *	may stay on the heap, where the user engine reaches it.
 * @in: What is read: a file's pixels, or one raw frame. The shape of a raw frame
 *	is that of its RGB form.
 * @rgb: A raw frame after conversion, if the operation cannot convert.
 * @out: What is written. If that happens in place, it has only a shape.
 * @result: Which of the three holds the result.
 * @placement: What a letterbox applied.
 * @runs: How often each engine ran the batch.
 * @milliseconds: How long that took.
 */
struct job {
	struct tinycv_batch *batch;
	bool heap_allowed;
	struct tensor in;
	struct tensor rgb;
	struct tensor out;
	struct tensor *result;
	struct tinycv_placement placement;
	uint64_t runs[ENGINE_COUNT];
	double milliseconds[ENGINE_COUNT];
};

/**
 * struct operation - A subcommand's part in a job
 * @converts: It takes raw frames as they are.
 * @reshape: Turns the input's shape into the output's. NULL if they are equal.
 * @add: Adds it to the job's batch. Returns what the library does.
 */
struct operation {
	bool converts;
	int (*reshape)(const struct value *options, struct shape *shape);
	int (*add)(struct job *job, const struct value *options,
		   const struct tinycv_image *src,
		   const struct tinycv_image *dst);
};

extern const struct operation operations[COMMAND_COUNT];

/* The description, with no memory yet, of the raw frames that @options name. */
struct tinycv_image raw_image(const struct value *options);

/* Gets the limits of the most capable engine that the job may use. */
int job_get_limits(struct job *job, struct tinycv *ctx,
		   struct tinycv_limits *limits);

/* Works out the output's shape from the input's. Allocates nothing. */
int job_plan(struct job *job, const struct request *request,
	     const struct tinycv_limits *limits);
int job_create(struct job *job, struct tinycv *ctx,
	       const struct request *request);
int job_run(struct job *job);
void job_report(const struct job *job, const struct request *request);
void job_destroy(struct job *job);

#endif /* CLI_JOB_H */
