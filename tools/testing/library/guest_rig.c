// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <stdlib.h>

#include "guest_rig.h"

#define MAX_KEPT 16
#define MAX_DESCRIPTOR 128

struct tinycv *ctx;
enum tinycv_engine engine;
struct tinycv_batch *batch;
struct page src, dst;

static struct tinycv_buffer *kept[MAX_KEPT];
static size_t kept_count;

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

int library_setup(void **state)
{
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
