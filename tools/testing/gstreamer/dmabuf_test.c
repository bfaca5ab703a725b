// SPDX-License-Identifier: MIT
/* Both elements on dma-bufs. This needs a guest with an accelerator. */
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "../mock/mock.h"
#include "rig.h"

#define NV12 RAW "format=NV12,width=64,height=48"
#define SMALL RAW "format=RGB,width=32,height=24"
#define LARGE RAW "format=NV12,width=1280,height=720"
#define FRAMES 6
#define OWN_BUFFERS 4
#define RESTARTS 50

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

static guint count_descriptors(void)
{
	g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
	guint count = 0;

	while (g_dir_read_name(folder))
		count++;
	return count;
}

/* A frame in a dma-buf that no element has made. */
static GstBuffer *own_frame(struct tinycv *ctx, guint32 seed)
{
	g_autoptr(GstAllocator) allocator = gst_dmabuf_allocator_new();
	g_autoptr(GstBuffer) pixels = noise(NV12, seed);
	gsize size = gst_buffer_get_size(pixels);
	GstBuffer *frame = gst_buffer_new();
	struct tinycv_buffer *buffer;
	GstMapInfo map;
	int fd;

	assert_int_equal(tinycv_buffer_create(ctx, size, &buffer), 0);
	assert_int_equal(tinycv_buffer_export(buffer, TINYCV_ACCESS_RW, &fd),
			 0);
	tinycv_buffer_destroy(buffer);
	gst_buffer_append_memory(frame, gst_dmabuf_allocator_alloc(allocator,
								   fd, size));
	assert_true(gst_buffer_map(frame, &map, GST_MAP_WRITE));
	gst_buffer_extract(pixels, 0, map.data, size);
	gst_buffer_unmap(frame, &map);
	return frame;
}

static void drm_caps_lead_to_the_accelerator(void **state)
{
	g_autofree char *drm = drm_caps(NV12, "NV12");
	struct tinycv *ctx;

	assert_int_equal(tinycv_open(&ctx, NULL), 0);
	for (guint kind = 0; kind < G_N_ELEMENTS(elements); kind++) {
		GstHarness *harness =
			element(elements[kind][0], drm, elements[kind][1]);
		g_autoptr(GstBuffer) in = own_frame(ctx, 1);
		GstVideoInfo info = info_of(NV12);

		gst_buffer_add_video_meta_full(in, 0, DRM_META_FORMAT,
					       info.width, info.height, 2,
					       info.offset, info.stride);
		imports = 0;
		for (guint i = 0; i < FRAMES; i++) {
			GstBuffer *out = through(harness, gst_buffer_ref(in));

			assert_int_equal(tinycv_last_engine(),
					 TINYCV_ENGINE_ACCEL);
			assert_same(out, reference(kind, 1));
		}
		assert_int_equal(imports, 1);
		gst_harness_teardown(harness);
	}
	tinycv_close(ctx);
}

static void restarts_leak_no_descriptors(void **state)
{
	GstBuffer *own[OWN_BUFFERS];
	struct tinycv *ctx;

	assert_int_equal(tinycv_open(&ctx, NULL), 0);
	for (guint i = 0; i < OWN_BUFFERS; i++)
		own[i] = own_frame(ctx, i);

	for (guint kind = 0; kind < G_N_ELEMENTS(elements); kind++) {
		GstHarness *harness = running(kind);
		guint stopped;

		gst_element_set_state(harness->element, GST_STATE_NULL);
		stopped = count_descriptors();
		for (guint round = 0; round < RESTARTS; round++) {
			restart(harness, NV12);
			imports = 0;
			for (guint i = 0; i < OWN_BUFFERS; i++)
				gst_buffer_unref(through(
					harness, gst_buffer_ref(own[i])));
			assert_int_equal(imports, OWN_BUFFERS);
			gst_element_set_state(harness->element, GST_STATE_NULL);
			assert_int_equal(count_descriptors(), stopped);
		}
		restart(harness, NV12);
		assert_same(through(harness, gst_buffer_ref(own[1])),
			    reference(kind, 1));
		gst_harness_teardown(harness);
	}

	for (guint i = 0; i < OWN_BUFFERS; i++)
		gst_buffer_unref(own[i]);
	tinycv_close(ctx);
}

static void a_freed_memory_leaves_no_import(void **state)
{
	GstHarness *harness = running(0);
	struct tinycv *ctx;
	guint before;

	assert_int_equal(tinycv_open(&ctx, NULL), 0);
	before = count_descriptors();
	for (guint i = 0; i < FRAMES; i++)
		gst_buffer_unref(through(harness, own_frame(ctx, i)));
	assert_int_equal(count_descriptors(), before);
	gst_harness_teardown(harness);
	tinycv_close(ctx);
}

/* Takes @buffer over. The mock device has no IOMMU, and refuses scattered memory. */
static void assert_contiguous(GstBuffer *buffer)
{
	GstMemory *memory = gst_buffer_peek_memory(buffer, 0);
	struct mock_import import = { .flags = MOCK_CONTIGUOUS };
	int mock = open("/dev/" MOCK_NAME, O_RDWR | O_CLOEXEC);

	assert_true(mock >= 0);
	assert_true(gst_is_dmabuf_memory(memory));
	import.dmabuf = gst_dmabuf_memory_get_fd(memory);
	assert_int_equal(ioctl(mock, MOCK_IMPORT, &import), 0);
	close(mock);
	gst_buffer_unref(buffer);
}

static GstPadProbeReturn offer_a_pool(GstPad *pad, GstPadProbeInfo *info,
				      gpointer unused)
{
	GstQuery *query = GST_PAD_PROBE_INFO_QUERY(info);
	g_autoptr(GstBufferPool) pool = NULL;

	if (GST_QUERY_TYPE(query) != GST_QUERY_ALLOCATION)
		return GST_PAD_PROBE_OK;
	pool = gst_buffer_pool_new();
	gst_query_add_allocation_pool(query, pool, info_of(LARGE).size, 2, 0);
	return GST_PAD_PROBE_HANDLED;
}

/* Even for frames that could pass through, and if downstream has a pool. */
static void both_pools_may_be_contiguous(void **state)
{
	static const char *const launches[] = {
		"tinycvscale contiguous=true", "tinycvtensor contiguous=true"
	};

	for (guint kind = 0; kind < G_N_ELEMENTS(launches); kind++) {
		GstHarness *harness = element(launches[kind], LARGE, NULL);
		g_autoptr(GstBufferPool) pool = NULL;
		g_autoptr(GstQuery) query = NULL;
		GstBuffer *in;

		assert_contiguous(through(harness, noise(LARGE, 1)));
		gst_pad_add_probe(harness->sinkpad,
				  GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
				  offer_a_pool, NULL, NULL);
		gst_harness_push_upstream_event(harness,
						gst_event_new_reconfigure());
		assert_contiguous(through(harness, noise(LARGE, 1)));

		query = ask_for_a_pool(harness, LARGE);
		gst_query_parse_nth_allocation_pool(query, 0, &pool, NULL, NULL,
						    NULL);
		assert_true(gst_buffer_pool_set_active(pool, TRUE));
		assert_int_equal(gst_buffer_pool_acquire_buffer(pool, &in,
								NULL),
				 GST_FLOW_OK);
		assert_contiguous(in);
		gst_buffer_pool_set_active(pool, FALSE);
		gst_harness_teardown(harness);
	}
}

static void contiguous_memory_has_no_substitute(void **state)
{
	assert_error(
		element("tinycvtensor contiguous=true width=4096 height=4096 type=f32",
			NV12, NULL),
		noise(NV12, 1), "cma=");
}

static void assert_same_square(const char *one, const char *other)
{
	const char *square = RAW
		"format=I420,width=40,height=40,pixel-aspect-ratio=1/1";

	assert_same(once(one, NV12, square, noise(NV12, 3)),
		    once(other, NV12, square, noise(NV12, 3)));
}

static void yuv_is_rotated_in_dmabufs_too(void **state)
{
	assert_same_square("tinycvscale rotate=90 engine=cpu",
			   "tinycvscale rotate=90 engine=user");
}

static void bars_are_drawn_in_dmabufs_too(void **state)
{
	assert_same_square("tinycvscale engine=cpu", "tinycvscale engine=user");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(its_pool_leads_to_the_accelerator),
		cmocka_unit_test(foreign_memory_is_imported_once),
		cmocka_unit_test(drm_caps_lead_to_the_accelerator),
		cmocka_unit_test(restarts_leak_no_descriptors),
		cmocka_unit_test(a_freed_memory_leaves_no_import),
		cmocka_unit_test(both_pools_may_be_contiguous),
		cmocka_unit_test(contiguous_memory_has_no_substitute),
		cmocka_unit_test(yuv_is_rotated_in_dmabufs_too),
		cmocka_unit_test(bars_are_drawn_in_dmabufs_too),
	};

	return cmocka_run_group_tests(tests, start_gstreamer, stop_gstreamer);
}
