// SPDX-License-Identifier: GPL-2.0-only
/* The checks of lib/core that a 32-bit kernel could get wrong by overflow. */
#include <kunit/test.h>
#include <linux/sizes.h>

#include "core.h"

/* Copies a batch of two images, of 4 bytes by 5 rows, from one buffer. */
static const struct placement {
	const char *name;
	u64 offset;
	u32 stride;
	u64 batch_stride;
	u64 buffer_size;
	enum drm_tinycv_reason reason;
} placements[] = {
	{ "the last byte may end the buffer", 1, 4, 20, 41,
	  DRM_TINYCV_REASON_NONE },
	{ "one byte more may not", 2, 4, 20, 41,
	  DRM_TINYCV_REASON_OUT_OF_BOUNDS },
	{ "a buffer may exceed 4 GiB", SZ_4G, SZ_1G, SZ_4G, SZ_16G,
	  DRM_TINYCV_REASON_NONE },
	{ "the offset is not cut to 32 bits", SZ_4G, 4, 20, SZ_1M,
	  DRM_TINYCV_REASON_OUT_OF_BOUNDS },
	{ "the offset does not wrap", U64_MAX - 3, 4, 20, SZ_1M,
	  DRM_TINYCV_REASON_OUT_OF_BOUNDS },
	{ "rows times stride do not wrap", 0, SZ_1G, 0, SZ_1M,
	  DRM_TINYCV_REASON_OUT_OF_BOUNDS },
	{ "the batch stride is not cut", 0, 4, SZ_4G, SZ_1M,
	  DRM_TINYCV_REASON_OUT_OF_BOUNDS },
	{ "rows may not overlap", 0, 3, 20, SZ_1M,
	  DRM_TINYCV_REASON_TOO_SMALL },
};

KUNIT_ARRAY_PARAM_DESC(placement, placements, name);

static void begin_task(struct tcv_task *task, enum drm_tinycv_op_kind kind)
{
	task->op.kind = kind;
	task->op.dst = (struct drm_tinycv_image){
		.planes[0].stride = 4,
		.batch_stride = 20,
		.batch = 2,
		.width = 4,
		.height = 5,
		.channels = 1,
	};
	task->dst[0] = (struct tcv_buffer){ .size = 40, .id = task->dst };
	task->op.src = task->op.dst;
}

static void expect_reason(struct kunit *test, const struct tcv_task *task,
			  enum drm_tinycv_reason reason, const char *field)
{
	struct drm_tinycv_refusal why = {};
	struct tcv_cost cost = {};

	KUNIT_EXPECT_EQ(test, tcv_check(task, &cost, &why),
			reason ? -EINVAL : 0);
	KUNIT_EXPECT_EQ(test, why.reason, reason);
	if (reason)
		KUNIT_EXPECT_TRUE(test, strstarts(why.field, field));
}

static void source_has_to_lie_in_its_buffer(struct kunit *test)
{
	const struct placement *p = test->param_value;
	struct tcv_task *task = kunit_kzalloc(test, sizeof(*task), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, task);
	begin_task(task, DRM_TINYCV_OP_ORIENT);
	task->op.src.planes[0].offset = p->offset;
	task->op.src.planes[0].stride = p->stride;
	task->op.src.batch_stride = p->batch_stride;
	task->src[0].size = p->buffer_size;
	expect_reason(test, task, p->reason, "src.planes[0]");
}

/* A remap of 4 by 5 pixels, whose rows of positions have 32 bytes. */
static const struct placement maps[] = {
	{ "the last byte may end the buffer", 1, 32, 0, 161,
	  DRM_TINYCV_REASON_NONE },
	{ "one byte more may not", 2, 32, 0, 161,
	  DRM_TINYCV_REASON_OUT_OF_BOUNDS },
	{ "the offset is not cut to 32 bits", SZ_4G, 32, 0, SZ_1M,
	  DRM_TINYCV_REASON_OUT_OF_BOUNDS },
	{ "the offset does not wrap", U64_MAX - 3, 32, 0, SZ_1M,
	  DRM_TINYCV_REASON_OUT_OF_BOUNDS },
	{ "rows times stride do not wrap", 0, SZ_1G, 0, SZ_1M,
	  DRM_TINYCV_REASON_OUT_OF_BOUNDS },
	{ "rows may not overlap", 0, 31, 0, SZ_1M,
	  DRM_TINYCV_REASON_TOO_SMALL },
};

KUNIT_ARRAY_PARAM_DESC(map, maps, name);

static void positions_have_to_lie_in_their_buffer(struct kunit *test)
{
	const struct placement *p = test->param_value;
	struct tcv_task *task = kunit_kzalloc(test, sizeof(*task), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, task);
	begin_task(task, DRM_TINYCV_OP_WARP);
	task->src[0].size = task->dst[0].size;

	task->op.warp.geometry = DRM_TINYCV_GEOMETRY_REMAP;
	task->op.warp.content.width = task->op.dst.width;
	task->op.warp.content.height = task->op.dst.height;
	task->op.warp.positions.offset = p->offset;
	task->op.warp.positions.stride = p->stride;
	task->positions.size = p->buffer_size;
	expect_reason(test, task, p->reason, "warp.positions");
}

static struct kunit_case cases[] = {
	KUNIT_CASE_PARAM(source_has_to_lie_in_its_buffer, placement_gen_params),
	KUNIT_CASE_PARAM(positions_have_to_lie_in_their_buffer, map_gen_params),
	{}
};

static struct kunit_suite core_check_suite = {
	.name = "tinycv_core_check",
	.test_cases = cases,
};

kunit_test_suite(core_check_suite);
