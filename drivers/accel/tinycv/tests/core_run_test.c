// SPDX-License-Identifier: GPL-2.0-only
/* lib/core as the kernel builds and runs it. */
#include <kunit/test.h>
#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/vmalloc.h>

#include "tests/example.h"
#include "tinycv_cpu.h"

#define SAMPLES 60
#define ELEMENTS 4000
#define BUFFER_BYTES PAGE_ALIGN(TCV_SAMPLE_BYTES(ELEMENTS))

static const struct kind {
	const char *name;
	u32 value;
} kinds[TCV_SAMPLE_KINDS] = {
	{ "resize", DRM_TINYCV_OP_RESIZE },
	{ "pool", DRM_TINYCV_OP_POOL },
	{ "border", DRM_TINYCV_OP_BORDER },
	{ "letterbox", DRM_TINYCV_OP_LETTERBOX },
	{ "orient", DRM_TINYCV_OP_ORIENT },
	{ "rotl", DRM_TINYCV_OP_ROTL },
	{ "warp", DRM_TINYCV_OP_WARP },
	{ "blur", DRM_TINYCV_OP_BLUR },
};

KUNIT_ARRAY_PARAM_DESC(kind, kinds, name);
KUNIT_ARRAY_PARAM_DESC(example, tcv_examples, name);

/* Each buffer is a vmalloc area, and so has a guard page after it. */
struct fixture {
	struct tcv_sample sample;
	struct tcv_task task;
	struct tcv_random random;
	u8 *src;
	u8 *dst;
	u8 *want;
};

KUNIT_DEFINE_ACTION_WRAPPER(free_area, vfree, const void *);

static u8 *allocate_area(struct kunit *test, size_t size)
{
	u8 *area = vmalloc(size);

	KUNIT_ASSERT_NOT_NULL(test, area);
	KUNIT_ASSERT_EQ(test, kunit_add_action_or_reset(test, free_area, area),
			0);
	return area;
}

static int set_up(struct kunit *test)
{
	struct fixture *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);

	if (!f)
		return -ENOMEM;
	f->src = allocate_area(test, BUFFER_BYTES);
	f->dst = allocate_area(test, BUFFER_BYTES);
	f->want = allocate_area(test, BUFFER_BYTES);
	test->priv = f;
	return 0;
}

static u8 *end_of(u8 *area, size_t size)
{
	return area + BUFFER_BYTES - size;
}

static void run(struct kunit *test, u8 *area, const struct tcv_kernels *kernels,
		u32 parts)
{
	struct fixture *f = test->priv;
	struct drm_tinycv_refusal why = {};
	struct tcv_cost cost = {};
	const struct tcv_plan *plan;
	u8 *scratch;
	int err;

	tcv_sample_bind(&f->sample, end_of(f->src, f->sample.src_size),
			end_of(area, f->sample.dst_size), &f->task);
	err = tcv_check(&f->task, &cost, &why);
	KUNIT_ASSERT_EQ_MSG(test, err, 0, "%s is refused", why.field);

	scratch = kvmalloc(cost.scratch + cost.cursor, GFP_KERNEL);
	KUNIT_ASSERT_NOT_NULL(test, scratch);
	memset(scratch, tcv_random_bits(&f->random),
	       cost.scratch + cost.cursor);

	plan = tcv_plan(&f->task, kernels, scratch);
	for (u32 part = 0; part < parts; part++) {
		struct tcv_cursor *cursor =
			tcv_open_share(plan, &f->task, part, parts,
				       scratch + cost.scratch);

		while (!tinycv_run_piece(cursor, kernels))
			cond_resched();
	}
	kvfree(scratch);
}

static void assert_wanted(struct kunit *test)
{
	struct fixture *f = test->priv;
	size_t size = f->sample.dst_size;
	bool same = !memcmp(end_of(f->dst, size), end_of(f->want, size), size);

	KUNIT_ASSERT_TRUE_MSG(test, same, TCV_OP_FORMAT,
			      TCV_OP_ARGS(&f->sample.op));
}

static void compare_with_scalar(struct kunit *test,
				const struct tcv_kernels *kernels, u32 parts)
{
	const struct kind *kind = test->param_value;
	struct fixture *f = test->priv;
	struct tcv_sample *sample = &f->sample;

	f->random.seed = parts;
	for (u32 i = 0; i < SAMPLES; i++) {
		u8 *dst;

		tcv_sample_make(sample, &f->random, kind->value, ELEMENTS);
		tcv_sample_fill(sample, &f->random,
				end_of(f->src, sample->src_size));
		dst = end_of(f->dst, sample->dst_size);
		tcv_random_bytes(&f->random, dst, sample->dst_size);
		memcpy(end_of(f->want, sample->dst_size), dst,
		       sample->dst_size);

		run(test, f->want, &tcv_scalar_kernels, 1);
		run(test, f->dst, kernels, parts);
		assert_wanted(test);
	}
}

static void simd_equals_scalar(struct kunit *test)
{
	const struct tcv_kernels *simd = tinycv_simd_kernels();

	if (!simd)
		kunit_skip(test, "this CPU has neither AVX2 nor NEON");
	compare_with_scalar(test, simd, 1);
}

static void shares_equal_the_whole(struct kunit *test)
{
	compare_with_scalar(test, tinycv_simd_kernels() ?: &tcv_scalar_kernels,
			    3);
}

static void example_gives_its_result(struct kunit *test)
{
	u8 src[TCV_EXAMPLE_ELEMENTS * sizeof(u32)], want[sizeof(src)];
	struct fixture *f = test->priv;
	struct tcv_sample *sample = &f->sample;

	tcv_example_load(test->param_value, sample, src, want);
	memcpy(end_of(f->src, sample->src_size), src, sample->src_size);
	memcpy(end_of(f->want, sample->dst_size), want, sample->dst_size);
	memset(end_of(f->dst, sample->dst_size), 0xa5, sample->dst_size);

	run(test, f->dst, tinycv_simd_kernels() ?: &tcv_scalar_kernels, 1);
	assert_wanted(test);
}

static struct kunit_case cases[] = {
	KUNIT_CASE_PARAM(example_gives_its_result, example_gen_params),
	KUNIT_CASE_PARAM(simd_equals_scalar, kind_gen_params),
	KUNIT_CASE_PARAM(shares_equal_the_whole, kind_gen_params),
	{}
};

static struct kunit_suite core_run_suite = {
	.name = "tinycv_core_run",
	.init = set_up,
	.test_cases = cases,
};

kunit_test_suite(core_run_suite);
