// SPDX-License-Identifier: MIT
/* The dma-buf core warns of this, so run it with --allow-warning dma_buf_vmap. */
#include <tinycv.h>

#include "importer.h"
#include "rig.h"

static void the_cpu_engine_refuses_what_it_can_never_map(void **state)
{
	struct buffer import = buffer_import(rig.node, carve_out_dmabuf(PAGE));
	struct drm_tinycv_op op = rotation(rig.src.handle, import.handle, PAGE);
	struct drm_tinycv_submit args = submit_of(&op, 1, CPU);

	assert_refused(rig.node, &args, -ENXIO, DRM_TINYCV_REASON_UNMAPPABLE,
		       "dst.planes[0].handle");
}

static void auto_then_takes_the_user_engine(void **state)
{
	struct tinycv_image from = { .width = SIDE,
				     .height = SIDE,
				     .channels = 1 };
	struct tinycv_image to = from;
	void *source, *result;
	struct tinycv *ctx;

	device_unbind();
	assert_int_equal(tinycv_open(&ctx, NULL), 0);
	assert_int_equal(tinycv_buffer_create(ctx, PAGE,
					      &from.planes[0].buffer),
			 0);
	assert_int_equal(tinycv_buffer_import(ctx, carve_out_dmabuf(PAGE),
					      &to.planes[0].buffer),
			 0);
	assert_int_equal(tinycv_buffer_map(from.planes[0].buffer, &source), 0);
	assert_int_equal(tinycv_buffer_map(to.planes[0].buffer, &result), 0);
	memcpy(source, rig.src.map, PAGE);

	assert_int_equal(tinycv_rotl(ctx, &from, &to, 1), 0);
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_USER);
	assert_rotated(result, source, PAGE, 1);
	tinycv_buffer_destroy(from.planes[0].buffer);
	tinycv_buffer_destroy(to.planes[0].buffer);
	tinycv_close(ctx);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(the_cpu_engine_refuses_what_it_can_never_map),
		RIG_TEST(auto_then_takes_the_user_engine),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
