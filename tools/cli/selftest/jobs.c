// SPDX-License-Identifier: MIT
#include "common/clock.h"
#include "common/failure.h"
#include "jobs.h"

/*
 * Rows start and end inside cache lines, which they share with bytes that only
 * the CPU writes. The margin is longer than any line.
 */
#define MARGIN 259
#define ROW_GAP 13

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

/* clang-format off */
#define GRAY	{ .format = TINYCV_FORMAT_GRAY }
#define RGB	{ .format = TINYCV_FORMAT_RGB }
#define RGBA	{ .format = TINYCV_FORMAT_RGBA }
#define NV12	{ .format = TINYCV_FORMAT_NV12 }
#define YUYV	{ .format = TINYCV_FORMAT_YUYV }
#define S8	{ .channels = 4, .type = TINYCV_TYPE_S8 }
#define U16	{ .channels = 1, .type = TINYCV_TYPE_U16 }

const struct sample samples[SAMPLE_COUNT] = {
	{ "resize linear rgb", RGB, TINYCV_OP_RESIZE, smaller, 0xe35035ab,
	  "filter = linear" },
	{ "resize nearest gray", GRAY, TINYCV_OP_RESIZE, larger, 0xed7ceef4,
	  "filter = nearest\nout-format = gray" },
	{ "resize area rgba", RGBA, TINYCV_OP_RESIZE, smaller, 0xdc412217,
	  "filter = area\nout-format = rgba" },
	{ "resize antialias u16", U16, TINYCV_OP_RESIZE, smaller, 0xb700d14c,
	  "filter = antialias" },
	{ "resize bicubic gray", GRAY, TINYCV_OP_RESIZE, larger, 0x7ab49f84,
	  "filter = bicubic\nout-format = gray" },
	{ "letterbox rgb", RGB, TINYCV_OP_LETTERBOX, square, 0x7ce1c76d, "" },
	{ "letterbox yuyv to rgb", YUYV, TINYCV_OP_LETTERBOX, square, 0xb41edf72, "" },
	{ "letterbox nv12 to f32", NV12, TINYCV_OP_LETTERBOX, square, 0xd416e931,
	  "type = f32\nplanar = true\nmean = 124,116,104\nstd = 58.5,57,57.25" },
	{ "pool max s8", S8, TINYCV_OP_POOL, NULL, 0x4e4c18dc,
	  "op = max\nkernel = 3\nstride = 2\npad = 1" },
	{ "pool avg gray", GRAY, TINYCV_OP_POOL, NULL, 0x89c63c70,
	  "op = avg\nkernel = 3\nstride = 2\npad = 1" },
	{ "border gray", GRAY, TINYCV_OP_BORDER, NULL, 0x33a103f6,
	  "mode = reflect101\npad = 3,5,3,5" },
	{ "orient flip rgb", RGB, TINYCV_OP_ORIENT, NULL, 0x8ca685f3,
	  "flip = hv" },
	{ "orient rotate gray", GRAY, TINYCV_OP_ORIENT, NULL, 0xb43ee062,
	  "rotate = 90" },
	{ "rotl u16", U16, TINYCV_OP_ROTL, NULL, 0xba66a6e5,
	  "bits = 3" },
	{ "warp rgb", RGB, TINYCV_OP_WARP, smaller, 0x567c4c7c,
	  "transform = 0.625,0.125,-4.5,-0.125,0.625,3.25\nvalue = 40,80,120" },
	{ "blur gray", GRAY, TINYCV_OP_BLUR, NULL, 0x05dccfd1,
	  "kernel = 5x3" },
};

/* clang-format on */

static int place(struct sketch *sketch, enum side side)
{
	struct tinycv_image *image = &sketch->images[side];
	uint32_t height = image->height;
	uint64_t bytes;

	/* An image of one row is at least as large as a row of any plane. */
	image->height = 1;
	if (tinycv_image_size(image, &bytes))
		return fail_library();

	image->height = height;
	image->planes[0].offset = MARGIN;
	image->planes[0].stride = bytes + ROW_GAP;
	if (tinycv_image_size(image, &bytes))
		return fail_library();

	sketch->bytes[side] = bytes + MARGIN;
	return 0;
}

static int make_recipe(const struct sample *sample,
		       const struct tinycv_image *src,
		       struct tinycv_recipe **recipe)
{
	struct size size;
	char text[256];

	if (sample->shape) {
		size = sample->shape((struct size){ src->width, src->height });
		snprintf(text, sizeof(text), "size = %ux%u\n%s", size.width,
			 size.height, sample->options);
	} else {
		snprintf(text, sizeof(text), "%s", sample->options);
	}
	return tinycv_recipe_parse(text, strlen(text), sample->op, recipe);
}

int make_sketch(const struct sample *sample, struct size size,
		struct sketch *sketch)
{
	struct tinycv_image *src = &sketch->images[SRC];
	struct tinycv_recipe *recipe;
	int err;

	*src = sample->src;
	src->width = size.width;
	src->height = size.height;
	if (make_recipe(sample, src, &recipe))
		return fail_library();

	err = tinycv_recipe_output(recipe, src, &sketch->images[DST]);
	tinycv_recipe_destroy(recipe);
	if (err)
		return fail_library();
	return place(sketch, SRC) ?: place(sketch, DST);
}

int run_sample(const struct sample *sample, struct tinycv *ctx,
	       const struct sketch *sketch, double *milliseconds)
{
	const struct tinycv_image *images = sketch->images;
	struct tinycv_recipe *recipe;
	int err = make_recipe(sample, &images[SRC], &recipe);
	double start = now_ms();

	if (err)
		return err;

	err = tinycv_recipe_run(ctx, recipe, &images[SRC], &images[DST], NULL);
	*milliseconds = now_ms() - start;
	tinycv_recipe_destroy(recipe);
	return err;
}
