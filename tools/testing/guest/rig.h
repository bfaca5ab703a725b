/* SPDX-License-Identifier: MIT */
/*
 * What a test starts with. Afterwards every file and mapping that it made is
 * closed for it, and the driver must then hold nothing.
 */
#ifndef RIG_H
#define RIG_H

#include "machine.h"
#include "node.h"
#include "reference.h"

#define AUTO DRM_TINYCV_ENGINE_AUTO
#define ACCEL DRM_TINYCV_ENGINE_ACCEL
#define CPU DRM_TINYCV_ENGINE_CPU

/* The width and height of a page, as an image. */
#define SIDE 64
/* What a destination holds until it is written. */
#define BLANK 0xa5

/**
 * struct pair - A job that is ready to go
 * @node: Its file.
 * @src: A page of noise.
 * @dst: A page of BLANK.
 * @op: Rotates each byte of @src by one bit into @dst.
 */
struct pair {
	int node;
	struct buffer src;
	struct buffer dst;
	struct drm_tinycv_op op;
};

/* On the accelerator's node. */
extern struct pair rig;
/* The engine that a test of RIG_TEST_ON_BOTH() is being run for. */
extern u32 rig_engine;

int rig_setup(void **state);
int rig_setup_cpu(void **state);
int rig_teardown(void **state);
/* Closes the files and mappings now. */
void rig_close(void);

#define RIG_TEST(test) \
	cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)
#define RIG_TEST_ON(test, engine, setup)                                      \
	((struct CMUnitTest){ #test " on " engine, test, setup, rig_teardown, \
			      NULL })
#define RIG_TEST_ON_BOTH(test)                 \
	RIG_TEST_ON(test, "accel", rig_setup), \
		RIG_TEST_ON(test, "cpu", rig_setup_cpu)

/* Noise that differs from call to call, and is the same in each run. */
void fill_noise(const struct buffer *buffer);
struct buffer blank_new(int node, size_t size);

/* The operation of @sample, on two buffers and with its table. */
struct drm_tinycv_op sample_op(const struct tcv_sample *sample, u32 src,
			       u32 dst);

/* Rotates @size bytes, in whole rows of SIDE, by one bit. */
struct drm_tinycv_op rotation(u32 src, u32 dst, size_t size);
void assert_rotated(const u8 *dst, const u8 *src, size_t size, u32 bits);
void assert_blank(const u8 *bytes, size_t size);

struct pair pair_new(int node);
/* Runs the job on a fresh source, and checks its output. */
void assert_pair_runs(const struct pair *pair, u32 engine);
void assert_pair_done(const struct pair *pair);

/* Submits @args, which has to be refused like this. */
void assert_refused(int node, struct drm_tinycv_submit *args, int err,
		    u32 reason, const char *field);

/*
 * Keeps the accelerator busy until hold_release(), with a job from @node that
 * has begun by the time that this returns. Returns its fence. Not for a guest
 * whose DMA bounces, where nothing shows until a job ends.
 */
int hold_device(int node);
void hold_release(void);
/* Calls hold_release() soon, from a signal that restarts system calls. */
void hold_release_soon(void);

/* Interrupts system calls with a signal again and again, or stops that. */
void interrupt_calls(bool on);
/* Starts the same, fast enough to catch short jobs. */
void interrupt_calls_often(void);

#endif /* RIG_H */
