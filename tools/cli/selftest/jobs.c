// SPDX-License-Identifier: MIT
#include "../failure.h"
#include "jobs.h"

/*
 * Rows start and end inside cache lines, which they share with bytes that only
 * the CPU writes. The margin is longer than any line.
 */
#define MARGIN 259
#define ROW_GAP 13

#define BORDER_X 5
#define BORDER_Y 3

static struct size same(struct size src)
{
	return src;
}

static struct size smaller(struct size src)
{
	return (struct size){ src.width * 3 / 5, src.height * 4 / 7 };
}

static struct size larger(struct size src)
{
	return (struct size){ src.width * 6 / 5, src.height * 8 / 7 };
}

static struct size square(struct size src)
{
	return (struct size){ src.width / 2, src.width / 2 };
}

static struct size halved(struct size src)
{
	return (struct size){ (src.width + 1) / 2, (src.height + 1) / 2 };
}

static struct size bordered(struct size src)
{
	return (struct size){ src.width + 2 * BORDER_X,
			      src.height + 2 * BORDER_Y };
}

static struct size turned(struct size src)
{
	return (struct size){ src.height, src.width };
}

static int resize(struct tinycv *ctx, const struct tinycv_image *src,
		  const struct tinycv_image *dst, enum tinycv_filter filter)
{
	TINYCV_OPTS(tinycv_resize_opts, opts, .filter = filter);

	return tinycv_resize(ctx, src, dst, &opts);
}

static int linear(struct tinycv *ctx, const struct tinycv_image *src,
		  const struct tinycv_image *dst)
{
	return resize(ctx, src, dst, TINYCV_FILTER_LINEAR);
}

static int nearest(struct tinycv *ctx, const struct tinycv_image *src,
		   const struct tinycv_image *dst)
{
	return resize(ctx, src, dst, TINYCV_FILTER_NEAREST);
}

static int area(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst)
{
	return resize(ctx, src, dst, TINYCV_FILTER_AREA);
}

static int antialias(struct tinycv *ctx, const struct tinycv_image *src,
		     const struct tinycv_image *dst)
{
	return resize(ctx, src, dst, TINYCV_FILTER_ANTIALIAS);
}

static int bicubic(struct tinycv *ctx, const struct tinycv_image *src,
		   const struct tinycv_image *dst)
{
	return resize(ctx, src, dst, TINYCV_FILTER_BICUBIC);
}

static int letterbox(struct tinycv *ctx, const struct tinycv_image *src,
		     const struct tinycv_image *dst)
{
	return tinycv_letterbox(ctx, src, dst, NULL, NULL);
}

static int normalise(struct tinycv *ctx, const struct tinycv_image *src,
		     const struct tinycv_image *dst)
{
	static const double mean[] = { 124, 116, 104 };
	static const double stddev[] = { 58.5, 57, 57.25 };
	struct tinycv_letterbox_opts opts = { .sz = sizeof(opts),
					      .mean = mean,
					      .stddev = stddev };

	return tinycv_letterbox(ctx, src, dst, &opts, NULL);
}

static int pool(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst, enum tinycv_pool_mode mode)
{
	TINYCV_OPTS(tinycv_pool_opts, opts, .mode = mode, .kernel_x = 3,
		    .kernel_y = 3, .stride_x = 2, .stride_y = 2,
		    .padding = { 1, 1, 1, 1 });

	return tinycv_pool(ctx, src, dst, &opts);
}

static int pool_max(struct tinycv *ctx, const struct tinycv_image *src,
		    const struct tinycv_image *dst)
{
	return pool(ctx, src, dst, TINYCV_POOL_MAX);
}

static int pool_avg(struct tinycv *ctx, const struct tinycv_image *src,
		    const struct tinycv_image *dst)
{
	return pool(ctx, src, dst, TINYCV_POOL_AVG);
}

static int border(struct tinycv *ctx, const struct tinycv_image *src,
		  const struct tinycv_image *dst)
{
	TINYCV_OPTS(tinycv_border_opts, opts, .mode = TINYCV_BORDER_REFLECT101,
		    .size = { BORDER_Y, BORDER_X, BORDER_Y, BORDER_X });

	return tinycv_border(ctx, src, dst, &opts);
}

static int flip(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst)
{
	return tinycv_orient(ctx, src, dst, 0,
			     TINYCV_ORIENT_FLIP_H | TINYCV_ORIENT_FLIP_V);
}

static int rotate(struct tinycv *ctx, const struct tinycv_image *src,
		  const struct tinycv_image *dst)
{
	return tinycv_orient(ctx, src, dst, 1, 0);
}

static int rotl(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst)
{
	return tinycv_rotl(ctx, src, dst, 3);
}

static int warp(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst)
{
	TINYCV_OPTS(tinycv_warp_opts, opts, .value = { 40, 80, 120 },
		    .transform = { 0.625, 0.125, -4.5, -0.125, 0.625, 3.25 });

	return tinycv_warp(ctx, src, dst, &opts);
}

static int blur(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst)
{
	TINYCV_OPTS(tinycv_blur_opts, opts, .kernel_x = 5, .kernel_y = 3,
		    .mode = TINYCV_BORDER_REFLECT101);

	return tinycv_blur(ctx, src, dst, &opts);
}

/* clang-format off */
#define GRAY	{ .format = TINYCV_FORMAT_GRAY }
#define RGB	{ .format = TINYCV_FORMAT_RGB }
#define RGBA	{ .format = TINYCV_FORMAT_RGBA }
#define NV12	{ .format = TINYCV_FORMAT_NV12 }
#define YUYV	{ .format = TINYCV_FORMAT_YUYV }
#define TENSOR	{ .format = TINYCV_FORMAT_RGB_PLANAR, .type = TINYCV_TYPE_F32 }
#define S8	{ .channels = 4, .type = TINYCV_TYPE_S8 }
#define U16	{ .channels = 1, .type = TINYCV_TYPE_U16 }

const struct sample samples[SAMPLE_COUNT] = {
	{ "resize linear rgb",     RGB,  RGB,    smaller,  linear,    0xe35035ab },
	{ "resize nearest gray",   GRAY, GRAY,   larger,   nearest,   0xed7ceef4 },
	{ "resize area rgba",      RGBA, RGBA,   smaller,  area,      0xdc412217 },
	{ "resize antialias u16",  U16,  U16,    smaller,  antialias, 0xb700d14c },
	{ "resize bicubic gray",   GRAY, GRAY,   larger,   bicubic,   0x7ab49f84 },
	{ "letterbox rgb",         RGB,  RGB,    square,   letterbox, 0x7ce1c76d },
	{ "letterbox yuyv to rgb", YUYV, RGB,    square,   letterbox, 0xb41edf72 },
	{ "letterbox nv12 to f32", NV12, TENSOR, square,   normalise, 0xd416e931 },
	{ "pool max s8",           S8,   S8,     halved,   pool_max,  0x4e4c18dc },
	{ "pool avg gray",         GRAY, GRAY,   halved,   pool_avg,  0x89c63c70 },
	{ "border gray",           GRAY, GRAY,   bordered, border,    0x33a103f6 },
	{ "orient flip rgb",       RGB,  RGB,    same,     flip,      0x8ca685f3 },
	{ "orient rotate gray",    GRAY, GRAY,   turned,   rotate,    0xb43ee062 },
	{ "rotl u16",              U16,  U16,    same,     rotl,      0xba66a6e5 },
	{ "warp rgb",              RGB,  RGB,    smaller,  warp,      0x567c4c7c },
	{ "blur gray",             GRAY, GRAY,   same,     blur,      0x05dccfd1 },
};

/* clang-format on */

static int place(struct sketch *sketch, enum side side, struct size size)
{
	struct tinycv_image *image = &sketch->images[side];
	uint64_t bytes;

	/* An image of one row is at least as large as a row of any plane. */
	image->width = size.width;
	image->height = 1;
	if (tinycv_image_size(image, &bytes))
		return fail_library();

	image->height = size.height;
	image->planes[0].offset = MARGIN;
	image->planes[0].stride = bytes + ROW_GAP;
	if (tinycv_image_size(image, &bytes))
		return fail_library();

	sketch->bytes[side] = bytes + MARGIN;
	return 0;
}

int make_sketch(const struct sample *sample, struct size size,
		struct sketch *sketch)
{
	*sketch = (struct sketch){ .images = { sample->src, sample->dst } };
	return place(sketch, SRC, size) ?:
					  place(sketch, DST, sample->shape(size));
}
