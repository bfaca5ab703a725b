// SPDX-License-Identifier: MIT
/* The checks that work by formula, against brute force. */
#include "pool/window.h"
#include "trial.h"

#define ARENA 1024

static struct tcv_region random_region(struct tcv_random *random,
				       const struct tcv_region *like)
{
	struct tcv_region region = {
		.offset = tcv_random_in(random, 0, 60),
		.batch_stride = tcv_random_in(random, 0, 80),
		.batch = like ? like->batch : tcv_random_in(random, 1, 3),
		.stride = tcv_random_in(random, 1, 16),
		.rows = tcv_random_in(random, 1, 4),
	};

	/* Regions can interleave only if their strides agree. */
	if (like && !tcv_random_chance(random, 4))
		region.stride = like->stride;
	if (tcv_random_chance(random, 2))
		region.batch_stride =
			(u64)region.stride * tcv_random_in(random, 0, 5);
	if (like && tcv_random_chance(random, 2))
		region.batch_stride = like->batch_stride;
	region.row_bytes = tcv_random_size(random, region.stride);
	return region;
}

static void mark(u8 *arena, const struct tcv_region *region, u8 bit)
{
	for (u32 image = 0; image < region->batch; image++)
		for (u32 row = 0; row < region->rows; row++)
			for (u32 i = 0; i < region->row_bytes; i++)
				arena[region->offset +
				      image * region->batch_stride +
				      (size_t)row * region->stride + i] |= bit;
}

static void no_overlap_goes_unnoticed(void **state)
{
	struct tcv_random random = { .seed = 1 };
	u32 interleaved = 0;

	for (u32 i = 0; i < trial_count(200000); i++) {
		struct tcv_region a = random_region(&random, NULL);
		struct tcv_region b = random_region(&random, &a);
		bool said = tcv_regions_may_overlap(&a, &b);
		u8 arena[ARENA] = {};

		mark(arena, &a, 1);
		mark(arena, &b, 2);
		assert_true(said || !memchr(arena, 3, ARENA));
		assert_int_equal(said, tcv_regions_may_overlap(&b, &a));

		interleaved += !said && a.offset < b.offset &&
			       b.offset < a.offset + tcv_region_extent(&a);
	}
	assert_true(interleaved > 1000);
}

static struct tcv_region tile_of(const struct drm_tinycv_rect *rect, u32 stride)
{
	return (struct tcv_region){ rect->y * stride + rect->x,
				    0,
				    1,
				    stride,
				    rect->height,
				    rect->width };
}

static void overlap_of_rectangles_is_exact(void **state)
{
	struct tcv_random random = { .seed = 2 };
	const u32 side = 12;

	for (u32 i = 0; i < trial_count(50000); i++) {
		struct tcv_region regions[2];
		u8 arena[ARENA] = {};

		for (u32 n = 0; n < 2; n++) {
			struct drm_tinycv_rect rect = {
				.x = tcv_random_in(&random, 0, side - 1),
				.y = tcv_random_in(&random, 0, side - 1),
			};

			rect.width = tcv_random_in(&random, 1, side - rect.x);
			rect.height = tcv_random_in(&random, 1, side - rect.y);
			regions[n] = tile_of(&rect, side);
			mark(arena, &regions[n], BIT(n));
		}
		assert_int_equal(tcv_regions_may_overlap(&regions[0],
							 &regions[1]),
				 !!memchr(arena, 3, ARENA));
	}
}

/* Slides a window along. Gives their number, or -1 - n if window n is empty. */
static int slide(const struct drm_tinycv_pool *pool, int size)
{
	int extent = (pool->kernel_x - 1) * pool->dilation_x + 1;
	int end = size + pool->padding.right, windows = 0;
	bool ceil = pool->flags & DRM_TINYCV_POOL_CEIL;
	int stride = pool->stride_x;

	if (ceil)
		end += stride - 1;
	for (int start = -pool->padding.left; start + extent <= end;
	     start += stride) {
		bool last = start + stride + extent > end, real = false;

		if (ceil && last && start >= size)
			break;
		for (int at = start; at < start + extent;
		     at += pool->dilation_x)
			real |= at >= 0 && at < size;
		if (!real)
			return -1 - windows;
		windows++;
	}
	return windows;
}

static void pool_sizes_and_empty_windows_are_exact(void **state)
{
	struct tcv_random random = { .seed = 3 };

	for (u32 i = 0; i < trial_count(300000); i++) {
		struct drm_tinycv_pool pool = {
			0, i % 2, 1, 1, 1, 1, 1, 1, {}
		};
		u32 size = tcv_random_size(&random, 20), width = 0, height;
		struct drm_tinycv_refusal why = {};
		int windows, err;

		pool.kernel_x = tcv_random_size(&random, 8);
		pool.stride_x = tcv_random_size(&random, 12);
		pool.dilation_x = tcv_random_size(&random, 12);
		pool.padding.left = tcv_random_size(&random, 24) - 1;
		pool.padding.right = tcv_random_size(&random, 24) - 1;

		windows = slide(&pool, size);
		err = tcv_pool_size(&pool, size, 1, &width, &height, &why);
		assert_int_equal(err, windows > 0 ? 0 : -EINVAL);
		assert_int_equal(width, max(windows, 0));
		assert_int_equal(why.reason == DRM_TINYCV_REASON_EMPTY_WINDOW,
				 windows < 0);
		if (windows < 0)
			assert_int_equal(why.value, -1 - windows);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(no_overlap_goes_unnoticed),
		cmocka_unit_test(overlap_of_rectangles_is_exact),
		cmocka_unit_test(pool_sizes_and_empty_windows_are_exact),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
