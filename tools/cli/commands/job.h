/* SPDX-License-Identifier: MIT */
/* A request as buffers and a batch, which are made once and run for each frame. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "common/failure.h"
#include "common/tensor.h"
#include "files/frames.h"

#define ENGINE_COUNT (TINYCV_ENGINE_USER + 1)

/*
 * Zeros, then job_create(); job_destroy() is safe at any point.
 * @heap_allowed: The engine is auto or user, so a tensor that gets no buffer
 *	may stay on the heap, where the user engine reaches it.
 * @frame: Describes @in if that is a video frame, and is otherwise zero.
 * @format: The format of @out; none if channels have no meaning.
 * @fields: Of @out, if a resize scales each field alone.
 * @matrix: Of @out, if it is YUV.
 * @range: Of @out, if it is YUV.
 * @in: What is read: a file's pixels, or one video frame. The shape of a frame
 *	is that of its RGB form.
 * @rgb: A frame after conversion, if the operation cannot convert.
 * @out: What is written. If that happens in place, it has only a shape.
 * @reduced: The recipe for @in, if that was decoded at a fraction of its size.
 * @regroups: @out is to be planar, but the operation writes it interleaved.
 * @result: Which of the three holds the result.
 * @info: Of a letterbox's tensor, and otherwise zero.
 * @rounds: How often the batch runs. Tiles are cut from one image at a time, so
 *	an array of several needs a round for each.
 * @src: The source of the first round.
 * @dst: Its destination.
 */
struct job {
	struct tinycv_batch *batch;
	bool heap_allowed;
	struct tinycv_image frame;
	size_t frame_bytes;
	uint32_t format;
	uint32_t fields;
	uint32_t matrix;
	uint32_t range;
	struct tensor in;
	struct tensor rgb;
	struct tensor out;
	struct tinycv_recipe *reduced;
	bool regroups;
	struct tensor *result;
	size_t result_bytes;
	struct tinycv_geometry geometry;
	struct tinycv_tensor_info info;
	uint32_t rounds;
	struct tinycv_image src;
	struct tinycv_image dst;
	uint64_t runs[ENGINE_COUNT];
	double milliseconds[ENGINE_COUNT];
};

/* Gets the limits of the most capable engine that the job may use. */
int job_get_limits(struct job *job, struct tinycv *ctx,
		   struct tinycv_limits *limits);

/* Works out the output's shape. Allocates nothing. @frames is zeros for pictures. */
int job_plan(struct job *job, const struct request *request,
	     const struct frames *frames, const struct tinycv_limits *limits);
int job_create(struct job *job, struct tinycv *ctx,
	       const struct request *request);
int job_run(struct job *job);

/* Writes the result as bare elements, with @marker before each frame of YUV. */
int job_write(const struct job *job, FILE *file, const char *marker);

/* @skipped counts the frames that the job never got. @tags are the input's. */
void job_report(const struct job *job, const struct request *request,
		const struct tags *tags, uint64_t skipped);

/* Keeps the shape of @in and the times, so that the job may be made anew. */
void job_destroy(struct job *job);

#endif /* CLI_JOB_H */
