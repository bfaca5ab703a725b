/* SPDX-License-Identifier: MIT */
/* From each subcommand's options to its library call. */
#ifndef CLI_OPERATIONS_H
#define CLI_OPERATIONS_H

#include "request.h"
#include "shape.h"

/**
 * struct call - The arguments of an operation
 * @batch: What it is added to.
 * @src: What is read; NULL in place.
 * @dst: What is written.
 * @content: Receives where a letterbox puts the picture.
 */
struct call {
	struct tinycv_batch *batch;
	const struct tinycv_image *src;
	const struct tinycv_image *dst;
	struct tinycv_rect *content;
};

/**
 * struct operation - A subcommand's part in a job
 * @converts: It takes video frames as they are.
 * @reshape: Turns the input's width and height into the output's, and checks
 *	the options that depend on them. NULL if there is nothing to do.
 * @add: Adds it to a batch. Returns what the library does.
 */
struct operation {
	bool converts;
	int (*reshape)(const struct value *options, struct shape *shape);
	int (*add)(const struct value *options, const struct call *call);
};

extern const struct operation operations[COMMAND_COUNT];

/* Whether the channels of the input are taken as gray, RGB or RGBA. */
bool handles_colours(const struct request *request);

/* The size in bytes of the widest integers that the operation takes. */
unsigned int widest_integer(const struct request *request);

#endif /* CLI_OPERATIONS_H */
