// SPDX-License-Identifier: GPL-2.0-only
/* No element has grown yet, so this plays a later driver in which one has. */
#include <kunit/test.h>
#include <linux/mman.h>
#include <linux/uaccess.h>

#include "tinycv_job.h"

struct grown_sync {
	struct drm_tinycv_sync first;
	u64 added;
};

static const struct drm_tinycv_sync syncs[] = { { 1, 2, 3 }, { 4, 5, 6 } };

static void an_old_element_is_extended_with_zeros(struct kunit *test)
{
	struct drm_tinycv_array array = { .count = ARRAY_SIZE(syncs),
					  .stride = sizeof(*syncs) };
	struct drm_tinycv_refusal why = {};

	array.pointer = kunit_vm_mmap(test, NULL, 0, PAGE_SIZE,
				      PROT_READ | PROT_WRITE,
				      MAP_ANONYMOUS | MAP_PRIVATE, 0);
	KUNIT_ASSERT_EQ(test,
			copy_to_user(u64_to_user_ptr(array.pointer), syncs,
				     sizeof(syncs)),
			0);
	KUNIT_ASSERT_EQ(test,
			tinycv_array_check(&array, "syncs", array.count,
					   DRM_TINYCV_SYNC_MIN_STRIDE, &why),
			0);

	for (u32 i = 0; i < array.count; i++) {
		struct grown_sync sync = { .added = U64_MAX };

		KUNIT_EXPECT_EQ(test,
				tinycv_array_get(&array, i, &sync, sizeof(sync),
						 &why),
				0);
		KUNIT_EXPECT_MEMEQ(test, &sync.first, &syncs[i],
				   sizeof(*syncs));
		KUNIT_EXPECT_EQ(test, sync.added, 0);
	}
}

static struct kunit_case tinycv_array_cases[] = {
	KUNIT_CASE(an_old_element_is_extended_with_zeros),
	{}
};

static struct kunit_suite tinycv_array_suite = {
	.name = "tinycv_array",
	.test_cases = tinycv_array_cases,
};

kunit_test_suite(tinycv_array_suite);
