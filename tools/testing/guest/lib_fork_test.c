// SPDX-License-Identifier: MIT
/* What a child of fork() can do, and that its parent does not notice. */
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "guest_rig.h"

#define THREADS 3
#define FORKS 60
#define DEBUG_FORKS 10

static int shared;
static atomic_bool stop;

static void destroy_everything(void *unused)
{
	tinycv_batch_destroy(batch);
	tinycv_buffer_destroy(src.buffer);
	tinycv_buffer_destroy(dst.buffer);
	tinycv_close(ctx);
}

/* New buffers would be given any handles that the child had closed. */
static void a_child_cannot_destroy_its_parents_buffers(void **state)
{
	struct page first, second;

	child_succeeds(child_start(destroy_everything, NULL));
	first = page_new();
	second = page_new();

	assert_works(tinycv_rotl(ctx, &src.image, &dst.image, 1));
	assert_rotated(dst.data, src.data, PAGE, 1);
	assert_blank(first.data, PAGE);
	assert_blank(second.data, PAGE);
}

static void use_inherited_buffers(void *unused)
{
	void *data;
	int fd;

	assert_int_not_equal(tinycv_rotl(ctx, &src.image, &dst.image, 1), 0);
	assert_non_null(strstr(tinycv_last_error(), "fork()"));
	assert_int_not_equal(tinycv_batch_run(batch), 0);
	assert_non_null(strstr(tinycv_last_error(), "fork()"));

	assert_fails(tinycv_buffer_map(dst.buffer, &data), -ESTALE, "fork()");
	assert_fails(tinycv_buffer_begin(dst.buffer, TINYCV_ACCESS_READ),
		     -ESTALE, "fork()");
	assert_fails(tinycv_buffer_export(dst.buffer, TINYCV_ACCESS_RW, &fd),
		     -ESTALE, "fork()");
	assert_fails(tinycv_set_engine(ctx, TINYCV_ENGINE_CPU), -ENODEV,
		     "fork()");
}

static void a_child_is_told_why_it_cannot_use_them(void **state)
{
	assert_works(tinycv_batch_rotl(batch, &src.image, &dst.image, 1));
	child_succeeds(child_start(use_inherited_buffers, NULL));
	assert_blank(dst.data, PAGE);
}

static void rotate_shared(struct tinycv *context, enum tinycv_engine used)
{
	struct tinycv_image from = page_in_dmabuf(shared), to;
	struct tinycv_buffer *buffer;
	void *data;

	assert_works(tinycv_buffer_create(context, PAGE, &buffer));
	assert_works(tinycv_buffer_map(buffer, &data));
	to = gray_in(buffer, SIDE, SIDE);
	assert_works(tinycv_rotl(context, &from, &to, 1));
	assert_int_equal(tinycv_last_engine(), used);
	assert_rotated(data, src.data, PAGE, 1);
	tinycv_buffer_destroy(buffer);
}

static void use_inherited_context(void *unused)
{
	rotate_shared(ctx, TINYCV_ENGINE_USER);
}

static void a_dmabuf_crosses_a_fork(void **state)
{
	assert_works(tinycv_buffer_export(src.buffer, TINYCV_ACCESS_READ,
					  &shared));
	child_succeeds(child_start(use_inherited_context, NULL));
	rotate_shared(ctx, TINYCV_ENGINE_ACCEL);
}

/* Spends most of its time with the context's lock held. */
static void *import_again_and_again(void *argument)
{
	struct tinycv_buffer *buffer;

	while (!stop)
		if (!tinycv_buffer_import(ctx, shared, &buffer))
			tinycv_buffer_destroy(buffer);
	return NULL;
}

static void start_afresh(void *unused)
{
	struct tinycv *own;

	tinycv_buffer_destroy(dst.buffer);
	assert_works(tinycv_open(&own, NULL));
	rotate_shared(own, TINYCV_ENGINE_ACCEL);
	tinycv_close(own);
}

static pthread_t threads[THREADS];

static void busy_threads_hang_no_fork(void **state)
{
	memcpy(rig.src.map, src.data, PAGE);
	shared = buffer_export(rig.node, &rig.src, 0);
	for (int i = 0; i < THREADS; i++)
		assert_int_equal(pthread_create(&threads[i], NULL,
						import_again_and_again, NULL),
				 0);

	for (int i = kernel_is_debug() ? DEBUG_FORKS : FORKS; i; i--)
		child_succeeds(child_start(start_afresh, NULL));
}

static int stop_threads(void **state)
{
	stop = true;
	for (int i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	return library_teardown(state);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST_ON_ALL(a_child_cannot_destroy_its_parents_buffers),
		LIB_TEST_ON_ALL(a_child_is_told_why_it_cannot_use_them),
		LIB_TEST(a_dmabuf_crosses_a_fork),
		cmocka_unit_test_setup_teardown(busy_threads_hang_no_fork,
						library_setup, stop_threads),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
