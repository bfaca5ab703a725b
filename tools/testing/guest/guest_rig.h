/* SPDX-License-Identifier: MIT */
/*
 * What a test of the library starts with, on top of the rig. Afterwards what it
 * made here is destroyed for it.
 */
#ifndef GUEST_RIG_H
#define GUEST_RIG_H

#include "calls.h"
#include "exporter.h"
#include "rig.h"

/**
 * struct page - A buffer of one page
 * @buffer: The buffer.
 * @data: Its mapping.
 * @image: All of it.
 */
struct page {
	struct tinycv_buffer *buffer;
	u8 *data;
	struct tinycv_image image;
};

/* On auto, or on the engine that a test of LIB_TEST_ON_ALL() is run for. */
extern struct tinycv *ctx;
extern enum tinycv_engine engine;
/* An empty batch, a page of noise and a page of BLANK. */
extern struct tinycv_batch *batch;
extern struct page src, dst;

int library_setup(void **state);
int library_teardown(void **state);

#define LIB_TEST_ON(test, name, engine)                        \
	((struct CMUnitTest){ #test name, test, library_setup, \
			      library_teardown, (void *)(uintptr_t)(engine) })
#define LIB_TEST(test) LIB_TEST_ON(test, "", TINYCV_ENGINE_AUTO)
#define LIB_TEST_ON_ALL(test)                                    \
	LIB_TEST_ON(test, " on accel", TINYCV_ENGINE_ACCEL),     \
		LIB_TEST_ON(test, " on cpu", TINYCV_ENGINE_CPU), \
		LIB_TEST_ON(test, " on user", TINYCV_ENGINE_USER)

/* These last until the test ends. */
struct tinycv_buffer *keep_buffer(size_t size, u8 **data);
struct page page_new(void);

/* The image of a page that is named by its descriptor. */
struct tinycv_image page_in_dmabuf(int dmabuf);

/* Queues a rotation by one bit, asks for no fence, and empties the batch. */
void queue_rotation(const struct tinycv_image *from,
		    const struct tinycv_image *to);

struct tinycv_counters counters(void);

/* How many descriptors are open. */
int count_descriptors(void);

/* Sets the soft limit on descriptors until the test ends. */
void limit_descriptors(unsigned int limit);

#endif /* GUEST_RIG_H */
