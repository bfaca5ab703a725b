/* SPDX-License-Identifier: MIT */
/* Samples as calls of the library's public interface. */
#ifndef CALLS_H
#define CALLS_H

#include <tinycv.h>

#include "reference.h"

/* As tcv_sample_make(), for samples that the public interface can express. */
void call_sample_make(struct tcv_sample *sample, struct tcv_random *random,
		      u32 kind, u32 elements);

/**
 * struct call - Where a sample goes
 * @ctx: Runs it at once, unless there is a @batch.
 * @batch: Receives it, or NULL.
 * @src: Names the memory of its source.
 * @dst: Names the memory of its destination.
 */
struct call {
	struct tinycv *ctx;
	struct tinycv_batch *batch;
	struct tinycv_plane src;
	struct tinycv_plane dst;
};

int call_sample(const struct call *call, const struct tcv_sample *sample);

/* Gives call @index of the batch, which was for @sample, the call's memory. */
int call_rebind(const struct call *call, u32 index,
		const struct tcv_sample *sample);

double f16_value(u16 bits);

/* A packed image of one u8 channel. */
static inline struct tinycv_image gray_at(void *data, u32 width, u32 height)
{
	return (struct tinycv_image){
		.planes[0].data = data,
		.width = width,
		.height = height,
		.channels = 1,
	};
}

static inline struct tinycv_image gray_in(struct tinycv_buffer *buffer,
					  u32 width, u32 height)
{
	struct tinycv_image image = gray_at(NULL, width, height);

	image.planes[0].buffer = buffer;
	return image;
}

/* These two are for tests that use cmocka, and show the library's message. */
#define assert_works(call)                                   \
	do {                                                 \
		if (call)                                    \
			fail_msg("%s", tinycv_last_error()); \
	} while (0)

#define assert_fails(call, err, words)                                \
	do {                                                          \
		assert_int_equal(call, err);                          \
		if (!strstr(tinycv_last_error(), words))              \
			fail_msg("it said: %s", tinycv_last_error()); \
	} while (0)

#endif /* CALLS_H */
