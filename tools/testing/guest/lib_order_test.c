// SPDX-License-Identifier: MIT
/* Jobs that share a buffer keep the order of their calls, with no fence. */
#include <unistd.h>

#include "guest_rig.h"

/* Time for a second job to overtake the first, if nothing kept it back. */
#define DELAY_MS 25

struct way {
	enum tinycv_engine engine;
	u32 flags;
};

static const struct way queued = { TINYCV_ENGINE_ACCEL, 0 };
static const struct way background = { TINYCV_ENGINE_USER,
				       TINYCV_SUBMIT_BACKGROUND };
static const struct way all_ways[] = {
	{ TINYCV_ENGINE_ACCEL, 0 },
	{ TINYCV_ENGINE_CPU, 0 },
	{ TINYCV_ENGINE_USER, 0 },
	{ TINYCV_ENGINE_USER, TINYCV_SUBMIT_BACKGROUND },
};

/* A context, and its view of three pages. */
struct view {
	struct tinycv *ctx;
	struct tinycv_image pages[3];
};

/* The first job rotates page 0 into page 1, by one bit. The second, by two. */
static const struct hazard {
	u32 from, to;
} hazards[] = { { 1, 2 }, { 2, 0 }, { 2, 1 } };

static int rotate(const struct view *view, struct way way, struct hazard pages,
		  u32 bits, int after)
{
	struct tinycv_batch *own;
	int fence;

	assert_works(tinycv_set_engine(view->ctx, way.engine));
	assert_works(tinycv_batch_create(view->ctx, &own));
	assert_works(tinycv_batch_rotl(own, &view->pages[pages.from],
				       &view->pages[pages.to], bits));
	if (after >= 0)
		assert_works(tinycv_batch_after(own, after));
	assert_works(tinycv_batch_submit(own, way.flags, &fence));
	tinycv_batch_destroy(own);
	return fence;
}

static void rotate_bytes(u8 *to, const u8 *from, u32 bits)
{
	for (size_t i = 0; i < PAGE; i++)
		to[i] = from[i] << bits | from[i] >> (8 - bits);
}

static void assert_in_order(struct page *pages, const struct view *views,
			    struct way first, struct way second,
			    struct hazard hazard)
{
	static u8 want[3][PAGE];
	int fences[3];

	for (size_t i = 0; i < ARRAY_SIZE(want); i++) {
		fill_noise(&(struct buffer){ .size = PAGE, .map = want[i] });
		assert_works(tinycv_buffer_begin(pages[i].buffer,
						 TINYCV_ACCESS_WRITE));
		memcpy(pages[i].data, want[i], PAGE);
		assert_works(tinycv_buffer_end(pages[i].buffer,
					       TINYCV_ACCESS_WRITE));
	}
	rotate_bytes(want[1], want[0], 1);
	rotate_bytes(want[hazard.to], want[hazard.from], 2);

	fences[0] = submit_op(rig.node, &rig.op, ACCEL);
	fences[1] =
		rotate(&views[0], first, (struct hazard){ 0, 1 }, 1, fences[0]);
	fences[2] = rotate(&views[1], second, hazard, 2, -1);
	for (size_t i = 0; i < ARRAY_SIZE(fences); i++) {
		assert_works(tinycv_fence_wait(fences[i], PATIENCE_MS));
		close(fences[i]);
	}
	for (size_t i = 0; i < ARRAY_SIZE(want); i++)
		assert_memory_equal(pages[i].data, want[i], PAGE);
}

/* The second job comes from @other, which names the pages by their dma-bufs. */
static void assert_all_follow(struct way first, struct tinycv *other)
{
	struct page pages[] = { src, dst, page_new() };
	struct view views[] = { { .ctx = ctx }, { .ctx = other } };

	for (size_t i = 0; i < ARRAY_SIZE(pages); i++) {
		int dmabuf;

		assert_works(tinycv_buffer_export(pages[i].buffer,
						  TINYCV_ACCESS_RW, &dmabuf));
		views[0].pages[i] = pages[i].image;
		views[1].pages[i] = page_in_dmabuf(dmabuf);
	}

	control_set("slow", DELAY_MS);
	for (size_t way = 0; way < ARRAY_SIZE(all_ways); way++) {
		for (size_t i = 0; i < ARRAY_SIZE(hazards); i++)
			assert_in_order(pages, views, first, all_ways[way],
					hazards[i]);
	}
}

static void every_engine_follows_a_queued_job(void **state)
{
	assert_all_follow(queued, ctx);
}

static void another_context_follows_a_queued_job(void **state)
{
	struct tinycv *other;

	assert_works(tinycv_open(&other, NULL));
	assert_all_follow(queued, other);
	tinycv_close(other);
}

static void every_engine_follows_a_background_job(void **state)
{
	assert_all_follow(background, ctx);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST(every_engine_follows_a_queued_job),
		LIB_TEST(another_context_follows_a_queued_job),
		LIB_TEST(every_engine_follows_a_background_job),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
