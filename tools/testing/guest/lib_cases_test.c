// SPDX-License-Identifier: MIT
/*
 * Single jobs of the kinds that scalers and runtimes get wrong, through the
 * public library, on every engine. Each image ends where its memory does.
 */
#include <unistd.h>

#include "calls.h"
#include "guarded.h"
#include "machine.h"

#define MAX_BLOCKS 8
#define PREFILL 0xa5
#define BARS 114

/* The user engine gets guard pages; the kernel's engines get buffers. */
struct block {
	struct guarded guarded;
	struct tinycv_buffer *buffer;
};

struct picture {
	struct tinycv_image image;
	uint8_t *data;
	size_t size;
};

static struct tinycv_open_opts open_opts = { .sz = sizeof(open_opts) };
static struct tinycv *ctx;
static struct block blocks[MAX_BLOCKS];
static unsigned int block_count;

static int open_engine(void **state)
{
	assert_works(tinycv_open(&ctx, &open_opts));
	return 0;
}

static int close_engine(void **state)
{
	for (; block_count; block_count--) {
		struct block *block = &blocks[block_count - 1];

		if (block->buffer)
			tinycv_buffer_destroy(block->buffer);
		else
			guarded_unmap(&block->guarded);
		*block = (struct block){};
	}
	tinycv_close(ctx);
	return 0;
}

/* The CPU holds the buffers except while a job runs. */
static void each_buffer(int (*call)(struct tinycv_buffer *, uint32_t))
{
	for (unsigned int i = 0; i < block_count; i++)
		if (blocks[i].buffer)
			assert_works(call(blocks[i].buffer, TINYCV_ACCESS_RW));
}

static void after_job(int err)
{
	assert_works(err);
	assert_int_equal(tinycv_last_engine(), open_opts.engine);
	each_buffer(tinycv_buffer_begin);
}

/* Whether this is the accel engine, which must then have refused the job. */
static bool accel_declined(int err, const char *obstacle)
{
	if (open_opts.engine != TINYCV_ENGINE_ACCEL) {
		after_job(err);
		return false;
	}
	assert_fails(err, -EOPNOTSUPP, obstacle);
	each_buffer(tinycv_buffer_begin);
	return true;
}

#define run(call) (each_buffer(tinycv_buffer_end), after_job(call))
#define run_unless_accel(call, obstacle) \
	(each_buffer(tinycv_buffer_end), !accel_declined(call, obstacle))

static struct picture place(struct tinycv_image image, size_t size)
{
	size_t page = getpagesize(), spare = (page - size % page) % page;
	struct block *block = &blocks[block_count];
	void *start;

	assert_true(block_count++ < MAX_BLOCKS);
	if (open_opts.engine == TINYCV_ENGINE_USER) {
		block->guarded = guarded_map(size);
		start = block->guarded.start;
		image.planes[0].data = start;
	} else {
		assert_works(tinycv_buffer_create(ctx, spare + size,
						  &block->buffer));
		assert_works(tinycv_buffer_map(block->buffer, &start));
		assert_works(tinycv_buffer_begin(block->buffer,
						 TINYCV_ACCESS_RW));
		image.planes[0].buffer = block->buffer;
	}

	image.planes[0].offset = spare;
	memset((uint8_t *)start + spare, PREFILL, size);
	return (struct picture){ image, (uint8_t *)start + spare, size };
}

static struct picture packed(struct tinycv_image image)
{
	uint64_t size;

	assert_works(tinycv_image_size(&image, &size));
	return place(image, size);
}

static struct tinycv_image shape(uint32_t format, uint32_t width,
				 uint32_t height)
{
	return (struct tinycv_image){ .format = format,
				      .width = width,
				      .height = height };
}

static struct picture gray(uint32_t width, uint32_t height)
{
	return packed(shape(TINYCV_FORMAT_GRAY, width, height));
}

static struct picture rgb(uint32_t width, uint32_t height)
{
	return packed(shape(TINYCV_FORMAT_RGB, width, height));
}

static struct picture noisy(struct picture frame)
{
	struct tcv_random random = { .seed = 1 };

	tcv_random_bytes(&random, frame.data, frame.size);
	return frame;
}

static struct picture flat(struct picture frame, uint8_t value)
{
	memset(frame.data, value, frame.size);
	return frame;
}

static struct picture resize(struct picture src, struct picture dst)
{
	run(tinycv_resize(ctx, &src.image, &dst.image, NULL));
	return dst;
}

static void assert_all(const uint8_t *data, size_t size, uint8_t value)
{
	assert_int_equal(data[0], value);
	assert_int_equal(memcmp(data, data + 1, size - 1), 0);
}

static void assert_flat(struct picture frame, uint8_t value)
{
	assert_all(frame.data, frame.size, value);
}

static void assert_rows(const uint8_t *a, size_t a_stride, const uint8_t *b,
			size_t b_stride, size_t row_bytes, size_t rows)
{
	for (size_t y = 0; y < rows; y++)
		if (memcmp(a + y * a_stride, b + y * b_stride, row_bytes))
			fail_msg("row %zu differs", y);
}

static void assert_same(struct picture a, struct picture b)
{
	assert_int_equal(a.size, b.size);
	assert_rows(a.data, 0, b.data, 0, a.size, 1);
}

static void sources_one_pixel_thin(void **state)
{
	assert_flat(resize(flat(gray(1, 1), 77), gray(4, 4)), 77);
	assert_flat(resize(flat(gray(1, 5), 77), gray(4, 4)), 77);
	assert_flat(resize(flat(gray(5, 1), 77), gray(4, 4)), 77);
}

static void check_row(const uint8_t *from, uint32_t from_width,
		      const uint8_t *want, uint32_t width)
{
	struct picture src = gray(from_width, 1), dst = gray(width, 1);

	memcpy(src.data, from, from_width);
	assert_memory_equal(resize(src, dst).data, want, width);
}

static void pixel_centres_line_up(void **state)
{
	check_row((uint8_t[]){ 0, 200 }, 2, (uint8_t[]){ 0, 50, 150, 200 }, 4);
	check_row((uint8_t[]){ 0, 40, 80, 120 }, 4, (uint8_t[]){ 20, 100 }, 2);
}

static void only_antialias_sees_a_thin_line(void **state)
{
	TINYCV_OPTS(tinycv_resize_opts, opts,
		    .filter = TINYCV_FILTER_ANTIALIAS);
	static const uint8_t line[8] = { [3] = 240 }, want[] = { 43, 26 };
	struct picture src = gray(8, 1), dst = gray(2, 1);

	check_row(line, 8, (uint8_t[]){ 0, 0 }, 2);
	memcpy(src.data, line, sizeof(line));
	if (run_unless_accel(tinycv_resize(ctx, &src.image, &dst.image, &opts),
			     "filter"))
		assert_memory_equal(dst.data, want, sizeof(want));
}

/* A packed RGB image that starts @offset bytes into a page. */
static struct picture rgb_at(uint32_t width, uint32_t height, size_t offset)
{
	size_t size = 3 * width * height, page = getpagesize();
	struct picture frame = place(shape(TINYCV_FORMAT_RGB, width, height),
				     (size / page + 2) * page - offset);

	assert_int_equal(frame.image.planes[0].offset, offset);
	frame.image.planes[0].stride = 3 * width;
	frame.size = size;
	return frame;
}

static void an_odd_offset_and_stride(void **state)
{
	assert_same(resize(noisy(rgb_at(510, 4, 1)), rgb_at(333, 7, 3)),
		    resize(noisy(rgb_at(510, 4, 0)), rgb_at(333, 7, 0)));
}

static void padding_between_rows_is_untouched(void **state)
{
	const size_t stride = 3904, row = 3 * 1282, rows = 720;
	struct tinycv_image image = shape(TINYCV_FORMAT_RGB, 1282, rows);
	struct picture src = noisy(rgb(1920, 1080));
	struct picture want = resize(src, packed(image));
	struct picture dst;

	image.planes[0].stride = stride;
	dst = resize(src, packed(image));
	assert_rows(dst.data, stride, want.data, row, row, rows);
	for (size_t y = 0; y < rows; y++)
		assert_all(dst.data + y * stride + row, stride - row, PREFILL);
}

static void a_source_ends_at_a_guard_page(void **state)
{
	assert_same(resize(noisy(rgb(2598, 4)), rgb(2592, 4)),
		    resize(noisy(rgb_at(2598, 4, 0)), rgb(2592, 4)));
}

static void no_limit_on_the_ratio(void **state)
{
	static const uint8_t corners[] = { 10, 20, 30, 40 };
	struct picture src = flat(gray(64, 64), 0), dst;

	assert_flat(resize(flat(gray(1000, 1000), 9), gray(84, 84)), 9);

	src.data[31 * 64 + 31] = 200;
	assert_flat(resize(src, gray(1, 1)), 50);

	src = gray(2, 2);
	memcpy(src.data, corners, sizeof(corners));
	dst = resize(src, gray(224, 224));
	for (size_t i = 0; i < sizeof(corners); i++)
		assert_int_equal(dst.data[i / 2 * 223 * 224 + i % 2 * 223],
				 corners[i]);
}

static void nv12_as_a_decoder_lays_it_out(void **state)
{
	const size_t stride = 2304, width = 1920, rows = 1080, chroma = 1088;
	struct tinycv_image image = shape(TINYCV_FORMAT_NV12, width, rows);
	struct picture tight = noisy(packed(image));
	struct picture dst = rgb(641, 361), src;

	image.planes[0].stride = stride;
	src = place(image, (chroma + rows / 2 - 1) * stride + width);
	src.image.planes[1].offset =
		src.image.planes[0].offset + chroma * stride;
	for (size_t y = 0; y < rows * 3 / 2; y++)
		memcpy(src.data + (y < rows ? y : y - rows + chroma) * stride,
		       tight.data + y * width, width);
	assert_same(resize(src, dst), resize(tight, rgb(641, 361)));

	/* Only a buffer has a size, so the user engine gets one here too. */
	assert_works(tinycv_buffer_create(ctx, src.size - 1,
					  &image.planes[0].buffer));
	blocks[block_count++].buffer = image.planes[0].buffer;
	image.planes[1].offset = chroma * stride;
	assert_fails(tinycv_resize(ctx, &image, &dst.image, NULL), -EINVAL,
		     "src.planes[1]");
}

static void nv12_of_odd_size(void **state)
{
	struct picture src = packed(shape(TINYCV_FORMAT_NV12, 3, 3));

	assert_int_equal(src.size, 3 * 3 + 2 * 2 * 2);
	assert_flat(resize(flat(src, 128), rgb(3, 3)), 130);
}

static void an_odd_crop_keeps_its_chroma_phase(void **state)
{
	TINYCV_OPTS(tinycv_resize_opts, opts, .crop = { 7, 7, 71, 71 });
	struct tinycv_image image = shape(TINYCV_FORMAT_NV12, 1280, 768);
	struct picture src = noisy(packed(image));
	struct picture whole = resize(src, rgb(1280, 768));
	struct picture part = rgb(71, 71);

	run(tinycv_resize(ctx, &src.image, &part.image, &opts));
	assert_rows(part.data, 3 * 71, whole.data + 3 * (7 * 1280 + 7),
		    3 * 1280, 3 * 71, 71);
}

static void odd_padding_goes_below(void **state)
{
	static const struct tinycv_rect want = { 0, 373, 1280, 533 };
	struct picture src = flat(rgb(3775, 1571), 200), dst = rgb(1280, 1280);
	struct tinycv_placement placement;
	const size_t row = 3 * 1280;

	run(tinycv_letterbox(ctx, &src.image, &dst.image, NULL, &placement));
	assert_memory_equal(&placement.content, &want, sizeof(want));
	assert_all(dst.data, 373 * row, BARS);
	assert_all(dst.data + 373 * row, 533 * row, 200);
	assert_all(dst.data + (373 + 533) * row, 374 * row, BARS);
}

static void a_letterbox_of_equal_size_copies(void **state)
{
	struct picture src = noisy(rgb(320, 320)), dst = rgb(320, 320);

	run(tinycv_letterbox(ctx, &src.image, &dst.image, NULL, NULL));
	assert_same(src, dst);
}

static struct picture pool_3x3(struct picture src,
			       const struct tinycv_pool_opts *opts)
{
	struct tinycv_image image = { .channels = 1 };
	struct picture dst;

	assert_works(tinycv_pool_size(&src.image, opts, &image.width,
				      &image.height));
	assert_int_equal(image.width, 3);
	assert_int_equal(image.height, 3);
	dst = packed(image);
	run(tinycv_pool(ctx, &src.image, &dst.image, opts));
	return dst;
}

static void ceil_mode_drops_a_window_of_padding(void **state)
{
	TINYCV_OPTS(tinycv_pool_opts, opts, .flags = TINYCV_POOL_CEIL,
		    .kernel_x = 4, .kernel_y = 4, .padding = { 2, 2, 2, 2 });
	static const uint8_t want[] = { 10, 14, 17, 46, 50, 53, 73, 77, 80 };
	struct picture src = gray(9, 9);

	for (size_t i = 0; i < src.size; i++)
		src.data[i] = i;
	assert_memory_equal(pool_3x3(src, &opts).data, want, sizeof(want));
}

static void ceil_overhang_is_not_counted(void **state)
{
	TINYCV_OPTS(tinycv_pool_opts, opts, .mode = TINYCV_POOL_AVG,
		    .flags = TINYCV_POOL_CEIL | TINYCV_POOL_COUNT_PAD,
		    .kernel_x = 3, .kernel_y = 3, .stride_x = 2, .stride_y = 2,
		    .padding = { 1, 1, 1, 1 });
	struct picture src = gray(4, 4);

	for (size_t i = 0; i < src.size; i++)
		src.data[i] = i + 1;
	assert_int_equal(pool_3x3(src, &opts).data[8], 4);
}

#define CASE(name) \
	cmocka_unit_test_setup_teardown(name, open_engine, close_engine)

static int run_on(const char *name, enum tinycv_engine engine, uint32_t flags)
{
	static const struct CMUnitTest cases[] = {
		CASE(sources_one_pixel_thin),
		CASE(pixel_centres_line_up),
		CASE(only_antialias_sees_a_thin_line),
		CASE(an_odd_offset_and_stride),
		CASE(padding_between_rows_is_untouched),
		CASE(a_source_ends_at_a_guard_page),
		CASE(no_limit_on_the_ratio),
		CASE(nv12_as_a_decoder_lays_it_out),
		CASE(nv12_of_odd_size),
		CASE(an_odd_crop_keeps_its_chroma_phase),
		CASE(odd_padding_goes_below),
		CASE(a_letterbox_of_equal_size_copies),
		CASE(ceil_mode_drops_a_window_of_padding),
		CASE(ceil_overhang_is_not_counted),
	};

	open_opts.engine = engine;
	open_opts.flags = flags;
	return cmocka_run_group_tests_name(name, cases, NULL, NULL);
}

int main(void)
{
	return run_on("user", TINYCV_ENGINE_USER, 0) +
	       run_on("user-scalar", TINYCV_ENGINE_USER, TINYCV_OPEN_SCALAR) +
	       run_on("cpu", TINYCV_ENGINE_CPU, 0) +
	       run_on("accel", TINYCV_ENGINE_ACCEL, 0);
}
