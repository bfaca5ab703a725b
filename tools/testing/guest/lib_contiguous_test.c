// SPDX-License-Identifier: MIT
/* Buffers for importers that have no IOMMU. */
#include <unistd.h>

#include "guest_rig.h"
#include "importer.h"

/* Within the page allocator's largest block, and not a power of two. */
#define BYTES (3 * MIB + PAGE)

static int try_contiguous(struct tinycv *in, u64 size,
			  struct tinycv_buffer **buffer)
{
	return tinycv_buffer_create_with(in, size, TINYCV_BUFFER_CONTIGUOUS,
					 buffer);
}

static int export(struct tinycv_buffer *buffer)
{
	int dmabuf;

	assert_works(tinycv_buffer_export(buffer, TINYCV_ACCESS_RW, &dmabuf));
	return dmabuf;
}

static void an_ordinary_buffer_is_refused_as_scattered(void **state)
{
	u8 *data;

	/* More than the page allocator's largest block. */
	assert_int_equal(try_importer(export(keep_buffer(8 * MIB, &data)),
				      MOCK_CONTIGUOUS),
			 -EINVAL);
}

static void the_importer_reads_a_jobs_result(void **state)
{
	static u8 seen[BYTES];
	struct tinycv_buffer *buffer;
	struct tinycv_image image;
	int importer;
	void *data;

	assert_works(try_contiguous(ctx, BYTES, &buffer));
	importer = importer_new(export(buffer), MOCK_CONTIGUOUS | MOCK_READS);
	image = gray_in(buffer, SIDE, SIDE);
	image.planes[0].offset = BYTES - PAGE;
	assert_works(tinycv_rotl(ctx, &src.image, &image, 1));

	importer_read(importer, seen, BYTES);
	assert_rotated(seen + BYTES - PAGE, src.data, PAGE, 1);
	assert_works(tinycv_buffer_map(buffer, &data));
	assert_memory_equal(data, seen, BYTES);
	tinycv_buffer_destroy(buffer);
}

static void reused_memory_is_cleared(void **state)
{
	static const u8 zeros[BYTES];
	struct tinycv_buffer *buffer;
	void *data;

	for (u32 i = 0; i < 3; i++) {
		assert_works(try_contiguous(ctx, BYTES, &buffer));
		assert_works(tinycv_buffer_map(buffer, &data));
		assert_int_equal(memcmp(data, zeros, BYTES), 0);
		memset(data, BLANK, BYTES);
		tinycv_buffer_destroy(buffer);
	}
}

static void it_outlives_the_accelerator(void **state)
{
	struct tinycv_buffer *buffer;
	struct tinycv_image image;
	u8 seen[PAGE];
	int dmabuf;

	assert_works(try_contiguous(ctx, 2 * PAGE, &buffer));
	image = gray_in(buffer, SIDE, SIDE);
	assert_works(tinycv_rotl(ctx, &src.image, &image, 1));
	dmabuf = export(buffer);
	tinycv_buffer_destroy(buffer);

	device_rebind();
	importer_read(importer_new(dmabuf, MOCK_CONTIGUOUS), seen, PAGE);
	assert_rotated(seen, src.data, PAGE, 1);
}

static void it_is_charged_as_a_power_of_two(void **state)
{
	struct tinycv_buffer *first, *second;

	param_set("max_user_mb", 8);
	assert_works(try_contiguous(ctx, BYTES, &first));
	/* The rig's own pages leave less than another 4 MiB. */
	assert_fails(try_contiguous(ctx, BYTES, &second), -EDQUOT,
		     "max_user_mb");
	tinycv_buffer_destroy(first);
	assert_works(try_contiguous(ctx, BYTES, &second));
	tinycv_buffer_destroy(second);
}

static void it_is_as_large_as_cma_allows(void **state)
{
	const char *memory = file_read("/proc/meminfo");
	bool has_cma = strstr(memory, "CmaFree:") && dma_is_coherent() &&
		       file_number("/proc/meminfo", "CmaFree:") * KIB >=
			       32 * MIB;
	struct tinycv_buffer *buffer;
	int log = log_open();

	/* The default of a 32-bit kernel would refuse it first. */
	param_set("max_user_mb", 512);
	assert_fails(try_contiguous(ctx, 256 * MIB, &buffer), -ENOMEM, "cma=");
	assert_null(buffer);
	assert_log_is_quiet(log);
	if (!has_cma)
		return;

	assert_works(try_contiguous(ctx, 24 * MIB, &buffer));
	importer_new(export(buffer), MOCK_CONTIGUOUS);
	tinycv_buffer_destroy(buffer);
}

static void it_is_refused_with_no_node(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER);
	struct tinycv_buffer *buffer;
	struct tinycv *plain;

	assert_works(tinycv_open(&plain, &opts));
	assert_fails(try_contiguous(plain, PAGE, &buffer), -ENODEV, "driver");
	tinycv_close(plain);

	assert_fails(tinycv_buffer_create_with(ctx, PAGE, 2, &buffer), -EINVAL,
		     "flags");
	device_unbind();
	assert_fails(try_contiguous(ctx, PAGE, &buffer), -ENODEV, "driver");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		LIB_TEST(an_ordinary_buffer_is_refused_as_scattered),
		LIB_TEST_ON_ALL(the_importer_reads_a_jobs_result),
		LIB_TEST(reused_memory_is_cleared),
		LIB_TEST(it_outlives_the_accelerator),
		LIB_TEST(it_is_charged_as_a_power_of_two),
		LIB_TEST(it_is_as_large_as_cma_allows),
		LIB_TEST(it_is_refused_with_no_node),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
