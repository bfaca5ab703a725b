// SPDX-License-Identifier: MIT
/* Both elements on dma-bufs. This needs a guest with an accelerator. */
#include "rig.h"

#define NV12 RAW "format=NV12,width=64,height=48"
#define SMALL RAW "format=RGB,width=32,height=24"
#define FRAMES 6

static const char *const elements[][2] = {
	{ "tinycvscale", SMALL },
	{ "tinycvtensor width=32 height=32 type=f32 planar=true", NULL },
};

static GstBuffer *reference(guint kind, guint32 seed)
{
	g_autofree char *launch =
		g_strconcat(elements[kind][0], " engine=user", NULL);

	return once(launch, NV12, elements[kind][1], noise(NV12, seed));
}

/* An element that has seen a frame, and so answers for its allocation. */
static GstHarness *running(guint kind)
{
	GstHarness *harness =
		element(elements[kind][0], NV12, elements[kind][1]);

	gst_buffer_unref(through(harness, noise(NV12, 0)));
	assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_USER);
	return harness;
}

static void its_pool_leads_to_the_accelerator(void **state)
{
	for (guint kind = 0; kind < G_N_ELEMENTS(elements); kind++) {
		GstHarness *harness = running(kind);
		g_autoptr(GstQuery) query = ask_for_a_pool(harness, NV12);
		g_autoptr(GstBuffer) frame = noise(NV12, 1);
		g_autoptr(GstBufferPool) pool = NULL;
		GstBuffer *in, *out;
		GstMapInfo map;

		gst_query_parse_nth_allocation_pool(query, 0, &pool, NULL, NULL,
						    NULL);
		assert_true(gst_buffer_pool_set_active(pool, TRUE));
		assert_int_equal(gst_buffer_pool_acquire_buffer(pool, &in,
								NULL),
				 GST_FLOW_OK);
		assert_true(gst_buffer_map(in, &map, GST_MAP_WRITE));
		gst_buffer_extract(frame, 0, map.data, map.size);
		gst_buffer_unmap(in, &map);

		imports = 0;
		out = through(harness, in);
		assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_ACCEL);
		assert_int_equal(imports, 0);
		assert_true(gst_is_dmabuf_memory(gst_buffer_peek_memory(out,
									0)));

		/* A result outlives its element. */
		gst_buffer_pool_set_active(pool, FALSE);
		gst_harness_teardown(harness);
		assert_same(out, reference(kind, 1));
	}
}

/* The memory of one element's pool is foreign to another. */
static void foreign_memory_is_imported_once(void **state)
{
	GstHarness *owner = running(0);
	g_autoptr(GstQuery) query = ask_for_a_pool(owner, NV12);
	g_autoptr(GstAllocator) allocator = NULL;
	g_autoptr(GstBuffer) in = NULL;

	gst_query_parse_nth_allocation_param(query, 0, &allocator, NULL);
	in = embedded(noise(NV12, 2), NV12, 6, 4, allocator);
	gst_harness_teardown(owner);

	for (guint kind = 0; kind < G_N_ELEMENTS(elements); kind++) {
		GstHarness *harness = running(kind);

		imports = 0;
		for (guint i = 0; i < FRAMES; i++) {
			GstBuffer *out = through(harness, gst_buffer_copy(in));

			assert_int_equal(tinycv_last_engine(),
					 TINYCV_ENGINE_ACCEL);
			assert_same(out, reference(kind, 2));
		}
		assert_int_equal(imports, 1);
		gst_harness_teardown(harness);
	}
}

static void bars_are_drawn_in_dmabufs_too(void **state)
{
	const char *square = RAW
		"format=I420,width=40,height=40,pixel-aspect-ratio=1/1";

	assert_same(once("tinycvscale engine=cpu", NV12, square,
			 noise(NV12, 3)),
		    once("tinycvscale engine=user", NV12, square,
			 noise(NV12, 3)));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(its_pool_leads_to_the_accelerator),
		cmocka_unit_test(foreign_memory_is_imported_once),
		cmocka_unit_test(bars_are_drawn_in_dmabufs_too),
	};

	return cmocka_run_group_tests(tests, start_gstreamer, stop_gstreamer);
}
