// SPDX-License-Identifier: MIT
/*
 * older_test ENGINE
 *
 * For a guest whose device or driver is that of release 1.0.0. What they lack
 * goes to ENGINE, and the engines before that say why they do not take it.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "calls.h"

#define ELEMENTS 1500
#define ROOM TCV_SAMPLE_BYTES(ELEMENTS)

static struct tcv_random choices = { .seed = 1 };
static struct tcv_sample sample;
static const char *next_engine;
static struct call call;
static u8 *src, *dst;

static void make_buffer(struct tinycv_plane *plane, u8 **data)
{
	assert_works(tinycv_buffer_create(call.ctx, ROOM, &plane->buffer));
	assert_works(tinycv_buffer_map(plane->buffer, (void **)data));
}

static void check_sample(void)
{
	enum tinycv_engine engine = TINYCV_ENGINE_ACCEL;
	static u8 want[ROOM];

	tcv_sample_fill(&sample, &choices, src);
	memcpy(want, dst, ROOM);
	for (; strcmp(tinycv_engine_name(engine), next_engine); engine++) {
		assert_works(tinycv_set_engine(call.ctx, engine));
		assert_fails(call_sample(&call, &sample), -EOPNOTSUPP,
			     "support");
		assert_memory_equal(dst, want, ROOM);
	}

	reference_run(&sample, src, want);
	assert_works(tinycv_set_engine(call.ctx, TINYCV_ENGINE_AUTO));
	assert_works(call_sample(&call, &sample));
	assert_int_equal(tinycv_last_engine(), engine);
	assert_memory_equal(dst, want, ROOM);
}

/* The library leaves out the flags of a rectangle that stays in its image. */
static bool needs_only(u32 feature)
{
	const struct drm_tinycv_op *op = &sample.op;

	if (tcv_features(op) != BIT(feature))
		return false;
	if (feature == DRM_TINYCV_FEATURE_PAD_CROP)
		return (s32)op->letterbox.resize.crop.x < 0;
	return feature != DRM_TINYCV_FEATURE_OVERHANG ||
	       (s32)op->letterbox.content.x < 0;
}

static int open_context(void **state)
{
	assert_works(tinycv_open(&call.ctx, NULL));
	make_buffer(&call.src, &src);
	make_buffer(&call.dst, &dst);
	return 0;
}

static int close_context(void **state)
{
	tinycv_buffer_destroy(call.src.buffer);
	tinycv_buffer_destroy(call.dst.buffer);
	tinycv_close(call.ctx);
	return 0;
}

static void what_they_lack_goes_to_the_next_engine(void **state)
{
	for (u32 feature = 0; TCV_FEATURES >> feature; feature++) {
		do {
			call_sample_make(&sample, &choices,
					 tcv_random_chance(&choices, 2) ?
						 DRM_TINYCV_OP_RESIZE :
						 DRM_TINYCV_OP_LETTERBOX,
					 ELEMENTS);
		} while (!needs_only(feature));
		check_sample();
	}
	for (u32 kind = DRM_TINYCV_OP_WARP; kind < TCV_SAMPLE_KINDS; kind++) {
		call_sample_make(&sample, &choices, kind, ELEMENTS);
		check_sample();
	}
}

static void a_hint_keeps_a_job_on_the_accelerator(void **state)
{
	do {
		call_sample_make(&sample, &choices, DRM_TINYCV_OP_RESIZE,
				 ELEMENTS);
	} while (tcv_features(&sample.op) || !sample.op.hints);

	assert_works(tinycv_set_engine(call.ctx, TINYCV_ENGINE_AUTO));
	assert_works(call_sample(&call, &sample));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_ACCEL);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(what_they_lack_goes_to_the_next_engine),
		cmocka_unit_test(a_hint_keeps_a_job_on_the_accelerator),
	};

	next_engine = argv[argc - 1];
	return cmocka_run_group_tests(tests, open_context, close_context);
}
