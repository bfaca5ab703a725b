// SPDX-License-Identifier: MIT
/* The library's calls describe to lib/core what the caller meant. */
#include <math.h>

#include "host_rig.h"

#define SAMPLES 150
#define ELEMENTS 2000

static struct trial trial;

static void samples_give_the_reference_bytes(void **state)
{
	for (u32 seed = 0; seed < trial_count(SAMPLES); seed++) {
		struct call call = call_begin(&trial, ctx, (uintptr_t)*state,
					      seed, ELEMENTS);

		reference_run(&trial.sample, trial.src, trial.want);
		assert_works(call_sample(&call, &trial.sample));
		assert_int_equal(tinycv_last_engine(), TINYCV_ENGINE_USER);
		trial_compare(&trial);

		/* A batch has a table of its own. */
		assert_works(tinycv_batch_create(ctx, &call.batch));
		assert_works(call_sample(&call, &trial.sample));
		memset(trial.sample.table, 0, sizeof(trial.sample.table));
		assert_works(tinycv_batch_run(call.batch));
		trial_compare(&trial);
		tinycv_batch_destroy(call.batch);
		trial_end(&trial);
	}
}

static u64 size_of(struct tinycv_image image)
{
	uint64_t size = 0;

	assert_works(tinycv_image_size(&image, &size));
	return size;
}

static void sizes_follow_the_defaults(void **state)
{
	struct tinycv_image image = { .width = 5, .height = 3, .channels = 3 };
	uint64_t size;

	assert_int_equal(size_of(image), 45);
	image.format = TINYCV_FORMAT_YUYV;
	assert_int_equal(size_of(image), 3 * 12);
	image.format = TINYCV_FORMAT_NV12;
	assert_int_equal(size_of(image), 15 + 2 * 6);
	image.format = TINYCV_FORMAT_I420;
	assert_int_equal(size_of(image), 15 + 2 * 2 * 3);
	image.planes[0].stride = 16;
	assert_int_equal(size_of(image), 48 + 2 * 2 * 8);
	image.format = TINYCV_FORMAT_RGB_PLANAR;
	image.type = TINYCV_TYPE_F16;
	image.batch = 7;
	assert_int_equal(size_of(image), 7 * 3 * 48);

	image.planes[0].stride = 9;
	assert_fails(tinycv_image_size(&image, &size), -EINVAL,
		     "stride is 9; the least is 10");
	image.width = 0;
	assert_fails(tinycv_image_size(&image, &size), -EINVAL, "width is 0");
}

static void planes_follow_one_another(void **state)
{
	enum {
		WIDTH = 6,
		HEIGHT = 4,
		STRIDE = 8,
		CHROMA = STRIDE * HEIGHT
	};
	u8 frames[2][CHROMA + CHROMA / 2], out[2][2][WIDTH * HEIGHT * 3];
	struct tinycv_image src = gray_at(frames, WIDTH, HEIGHT);
	struct tinycv_image dst = gray_at(out[0], WIDTH, HEIGHT);

	fill_with_noise(frames, sizeof(frames), 2);
	src.planes[0].stride = STRIDE;
	src.format = TINYCV_FORMAT_I420;
	src.channels = 0;
	dst.channels = 3;
	src.batch = 2;
	dst.batch = 2;
	assert_works(tinycv_resize(ctx, &src, &dst, NULL));

	src.batch = 0;
	dst.batch = 0;
	for (int i = 0; i < 2; i++) {
		src.planes[0].data = frames[i];
		src.planes[1] = (struct tinycv_plane){
			.data = frames[i] + CHROMA,
			.stride = STRIDE / 2,
		};
		src.planes[2].offset = CHROMA / 4;
		dst.planes[0].data = out[1][i];
		assert_works(tinycv_resize(ctx, &src, &dst, NULL));
	}
	assert_memory_equal(out[0], out[1], sizeof(out[0]));
}

static void pooling_has_defaults(void **state)
{
	TINYCV_OPTS(tinycv_pool_opts, opts, .kernel_x = 2, .kernel_y = 1);
	u8 in[] = { 1, 5, 3, 2, 9, 4, 8, 0 }, out[4];
	struct tinycv_image src = gray_at(in, 4, 2), dst = gray_at(out, 0, 0);

	assert_works(tinycv_pool_size(&src, &opts, &dst.width, &dst.height));
	assert_works(tinycv_pool(ctx, &src, &dst, &opts));
	assert_memory_equal(out, "\5\3\11\10", 4);

	opts.mode = TINYCV_POOL_AVG;
	opts.flags = TINYCV_POOL_GLOBAL;
	assert_fails(tinycv_pool(ctx, &src, &dst, &opts), -EINVAL, "global");
	opts.kernel_x = 0;
	opts.kernel_y = 0;
	assert_works(tinycv_pool_size(&src, &opts, &dst.width, &dst.height));
	assert_int_equal(dst.width * dst.height, 1);
	assert_works(tinycv_pool(ctx, &src, &dst, &opts));
	assert_int_equal(out[0], 4);

	opts.flags = 0;
	assert_fails(tinycv_pool_size(&src, &opts, &dst.width, &dst.height),
		     -EINVAL, "kernel_x is 0");
	assert_fails(tinycv_pool(ctx, &src, &dst, NULL), -EINVAL, "opts");
}

/* The bits that a constant border of @value is made of, or -1 if refused. */
static s64 border_bits(u32 type, double value)
{
	TINYCV_OPTS(tinycv_border_opts, opts, .size.left = 1,
		    .value = { value });
	u32 pixels[2] = {};
	struct tinycv_image image = gray_at(pixels, 2, 1);

	image.type = type;
	return tinycv_border(ctx, NULL, &image, &opts) ? -1 : (s64)pixels[0];
}

static void border_values_have_to_fit(void **state)
{
	static const struct {
		u32 type;
		double value;
		s64 bits;
	} cases[] = {
		{ TINYCV_TYPE_U8, 255, 255 },
		{ TINYCV_TYPE_U8, 256, -1 },
		{ TINYCV_TYPE_U8, -1, -1 },
		{ TINYCV_TYPE_U8, 0.5, -1 },
		{ TINYCV_TYPE_S8, -128, 0x80 },
		{ TINYCV_TYPE_S8, 128, -1 },
		{ TINYCV_TYPE_S16, NAN, -1 },
		{ TINYCV_TYPE_U32, 4294967295.0, 0xffffffff },
		{ TINYCV_TYPE_S32, -2147483649.0, -1 },
		{ TINYCV_TYPE_F16, 65519.9, 0x7bff },
		{ TINYCV_TYPE_F16, 65520, -1 },
		{ TINYCV_TYPE_F16, 1e300, -1 },
		{ TINYCV_TYPE_F16, -1 / 1e300, 0x8000 },
		{ TINYCV_TYPE_F16, -INFINITY, 0xfc00 },
		{ TINYCV_TYPE_F16, NAN, 0x7e00 },
		{ TINYCV_TYPE_F32, 0.1, 0x3dcccccd },
		{ TINYCV_TYPE_F32, 1e39, -1 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		assert_int_equal(border_bits(cases[i].type, cases[i].value),
				 cases[i].bits);
}

/* Just beside a tie is where going through a float would be wrong. */
static void every_f16_is_rounded_once(void **state)
{
	for (u32 low = 0; low < 0x7bff; low++) {
		double tie = (f16_value(low) + f16_value(low + 1)) / 2;
		const double near[] = { f16_value(low), nextafter(tie, 0), tie,
					nextafter(tie, INFINITY) };
		const u32 want[] = { low, low, low + (low & 1), low + 1 };

		for (size_t i = 0; i < ARRAY_SIZE(near); i++)
			assert_int_equal(border_bits(TINYCV_TYPE_F16, near[i]),
					 want[i]);
	}
}

static void refusals_name_the_field(void **state)
{
	u8 in[16] = { 1 }, out[16] = {};
	const struct tinycv_image good = gray_at(out, 4, 4);
	struct tinycv_image src = gray_at(in, 4, 4), dst;

#define REFUSED(member, value, words)                                          \
	do {                                                                   \
		dst = good;                                                    \
		dst.member = (value);                                          \
		assert_fails(tinycv_rotl(ctx, &src, &dst, 0), -EINVAL, words); \
	} while (0)

	REFUSED(width, 20000, "dst.width is 20000; the most is 16384");
	REFUSED(width, U32_MAX, "dst.width");
	REFUSED(height, 3, "dst.height is 3; it has to be 4");
	REFUSED(format, 99, "dst.format is 99");
	REFUSED(type, 99, "dst.type is 99");
	REFUSED(type, TINYCV_TYPE_S8, "dst.type is s8; it has to be u8");
	REFUSED(batch, 2, "dst.");
	REFUSED(reserved[2], 1, "dst.reserved");
	REFUSED(planes[0].stride, 3,
		"dst.planes[0].stride is 3; the least is 4");
	REFUSED(planes[0].data, NULL, "dst.planes[0] needs one of");
	REFUSED(planes[0].data, in + 3, "dst.planes[0] overlaps");
	REFUSED(planes[0].flags, TINYCV_PLANE_DMABUF, "needs one of");
	REFUSED(planes[0].flags, 4, "unknown flags");
	REFUSED(planes[0].fd, 5, "TINYCV_PLANE_DMABUF");
	REFUSED(planes[0].offset, U64_MAX, "too large an offset");
	REFUSED(planes[1].stride, 4, "dst.planes[1] is unused");
	assert_fails(tinycv_rotl(ctx, NULL, &good, 0), -EINVAL, "src is NULL");
	assert_fails(tinycv_rotl(ctx, &src, NULL, 0), -EINVAL, "dst is NULL");
	assert_fails(tinycv_rotl(NULL, &src, &good, 0), -EINVAL, "ctx is NULL");
	assert_int_equal(out[0], 0);
}

static void spare_bits_of_options_are_refused(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, open, .flags = 8);
	TINYCV_OPTS(tinycv_pool_opts, pool, .flags = 8);
	TINYCV_OPTS(tinycv_letterbox_opts, box, .flags = 8000);
	TINYCV_OPTS(tinycv_border_opts, border, .reserved = 1);
	const char *flags = "flags is 8", *reserved = "opts.reserved";
	const struct tinycv_image any = {};
	struct tinycv *opened;

	assert_fails(tinycv_open(&opened, &open), -EINVAL, flags);
	assert_fails(tinycv_pool(ctx, &any, &any, &pool), -EINVAL, flags);
	assert_fails(tinycv_letterbox(ctx, &any, &any, &box, NULL), -EINVAL,
		     "opts.flags is 8000");
	assert_fails(tinycv_batch_submit(NULL, 8, NULL), -EINVAL, flags);

	open.reserved = 1;
	box.flags = 0;
	box.reserved = 1;
	assert_fails(tinycv_open(&opened, &open), -EINVAL, reserved);
	assert_fails(tinycv_border(ctx, &any, &any, &border), -EINVAL,
		     reserved);
	assert_fails(tinycv_letterbox(ctx, &any, &any, &box, NULL), -EINVAL,
		     reserved);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST_EACH_KIND(samples_give_the_reference_bytes),
		cmocka_unit_test(sizes_follow_the_defaults),
		cmocka_unit_test(planes_follow_one_another),
		cmocka_unit_test(pooling_has_defaults),
		cmocka_unit_test(border_values_have_to_fit),
		cmocka_unit_test(every_f16_is_rounded_once),
		cmocka_unit_test(refusals_name_the_field),
		cmocka_unit_test(spare_bits_of_options_are_refused),
	};

	return run_library_tests(tests);
}
