// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "guest_rig.h"

#define MAX_KEPT 16
#define MAX_DESCRIPTOR 128

struct tinycv *ctx;
enum tinycv_engine engine;
struct tinycv_batch *batch;
struct page src, dst;

static struct tinycv_buffer *kept[MAX_KEPT];
static size_t kept_count;
static struct rlimit usual_limit;

struct tinycv_buffer *keep_buffer(size_t size, u8 **data)
{
	void *mapping;

	assert_true(kept_count < MAX_KEPT);
	assert_works(tinycv_buffer_create(ctx, size, &kept[kept_count]));
	assert_works(tinycv_buffer_map(kept[kept_count], &mapping));
	*data = mapping;
	return kept[kept_count++];
}

struct page page_new(void)
{
	struct page page;

	page.buffer = keep_buffer(PAGE, &page.data);
	page.image = gray_in(page.buffer, SIDE, SIDE);
	memset(page.data, BLANK, PAGE);
	return page;
}

struct tinycv_image page_in_dmabuf(int dmabuf)
{
	struct tinycv_image image = gray_at(NULL, SIDE, SIDE);

	image.planes[0].flags = TINYCV_PLANE_DMABUF;
	image.planes[0].fd = dmabuf;
	return image;
}

void queue_rotation(const struct tinycv_image *from,
		    const struct tinycv_image *to)
{
	assert_works(tinycv_batch_rotl(batch, from, to, 1));
	assert_works(tinycv_batch_submit(batch, 0, NULL));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_ACCEL);
	tinycv_batch_reset(batch);
}

void limit_descriptors(unsigned int limit)
{
	struct rlimit lower = { limit, usual_limit.rlim_max };

	must(setrlimit(RLIMIT_NOFILE, &lower));
}

int library_setup(void **state)
{
	must(getrlimit(RLIMIT_NOFILE, &usual_limit));
	unsetenv("TINYCV_ENGINE");
	rig_setup(state);
	engine = (uintptr_t)*state;
	assert_works(tinycv_open(&ctx, NULL));
	assert_works(tinycv_set_engine(ctx, engine));
	assert_works(tinycv_batch_create(ctx, &batch));
	src = page_new();
	dst = page_new();
	fill_noise(&(struct buffer){ .size = PAGE, .map = src.data });
	return 0;
}

int library_teardown(void **state)
{
	must(setrlimit(RLIMIT_NOFILE, &usual_limit));
	tinycv_batch_destroy(batch);
	while (kept_count)
		tinycv_buffer_destroy(kept[--kept_count]);
	tinycv_close(ctx);
	return rig_teardown(state);
}

struct tinycv_counters counters(void)
{
	struct tinycv_counters now = { .sz = sizeof(now) };

	assert_works(tinycv_get_counters(ctx, &now));
	return now;
}

int count_descriptors(void)
{
	int count = 0;

	for (int fd = 0; fd < MAX_DESCRIPTOR; fd++)
		count += fcntl(fd, F_GETFD) >= 0;
	return count;
}
