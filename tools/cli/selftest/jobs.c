// SPDX-License-Identifier: MIT
#include <stdlib.h>
#include <sys/param.h>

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
#define I010	{ .format = TINYCV_FORMAT_I010 }
#define BAYER	{ .format = TINYCV_FORMAT_BAYER_GRBG }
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
	{ "warp perspective nv12", NV12, TINYCV_OP_WARP, smaller, 0x1bf035de,
	  "transform = 0.75,0.125,-4.5,-0.125,0.75,3.25,1/512,-1/1024,1" },
	{ "remap gray", GRAY, TINYCV_OP_REMAP, NULL, 0x4966da66,
	  "mode = replicate" },
	{ "undistort rgb", RGB, TINYCV_OP_UNDISTORT, NULL, 0x1bc92712,
	  "distortion = -0.25,0.125,1/256,-1/512" },
	{ "letterbox bayer", BAYER, TINYCV_OP_LETTERBOX, square, 0x337f3ada, "" },
	{ "letterbox i010 to nv12", I010, TINYCV_OP_LETTERBOX, square, 0x003ad830,
	  "out-format = nv12\nrotate = 90" },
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

/* It ripples the source, by fractions that a float holds exactly. */
static int set_map(struct tinycv_recipe *recipe, struct size size)
{
	float *positions = calloc((size_t)size.width * size.height,
				  2 * sizeof(*positions));
	const struct tinycv_image image = {
		.planes[0].data = positions,
		.width = size.width,
		.height = size.height,
		.channels = 2,
		.type = TINYCV_TYPE_F32,
	};
	struct tinycv_map *map;
	int err;

	for (uint32_t y = 0, i = 0; positions && y < size.height; y++) {
		for (uint32_t x = 0; x < size.width; x++) {
			positions[i++] = (float)(x * 32 + y * 7 % 160) / 32 - 2;
			positions[i++] = (float)(y * 32 + x * 5 % 96) / 32 - 1;
		}
	}
	err = tinycv_map_create(&image, NULL, &map) ?:
		      tinycv_recipe_set_map(recipe, map);
	tinycv_map_destroy(map);
	free(positions);
	return err;
}

static int make_recipe(const struct sample *sample,
		       const struct tinycv_image *src,
		       struct tinycv_recipe **recipe)
{
	struct size size = { src->width, src->height };
	uint32_t focus = MAX(size.width, size.height);
	char text[256], *end = stpcpy(text, sample->options);
	int err;

	if (sample->shape)
		sprintf(end, "\nsize = %ux%u", sample->shape(size).width,
			sample->shape(size).height);
	if (sample->op == TINYCV_OP_UNDISTORT)
		sprintf(end, "\ncamera = %u,%u,%u,%u", focus, focus,
			size.width / 2, size.height / 2);

	err = tinycv_recipe_parse(text, strlen(text), sample->op, recipe);
	if (err || sample->op != TINYCV_OP_REMAP)
		return err;
	return set_map(*recipe, size);
}

int make_sketch(const struct sample *sample, struct size size,
		struct sketch *sketch)
{
	struct tinycv_image *src = &sketch->images[SRC];

	*src = sample->src;
	src->width = size.width;
	src->height = size.height;
	tinycv_recipe_destroy(sketch->recipe);
	if (make_recipe(sample, src, &sketch->recipe) ||
	    tinycv_recipe_output(sketch->recipe, src, &sketch->images[DST]))
		return fail_library();
	return place(sketch, SRC) ?: place(sketch, DST);
}

int run_sketch(const struct sketch *sketch, struct tinycv *ctx,
	       double *milliseconds)
{
	double start = now_ms();
	int err = tinycv_recipe_run(ctx, sketch->recipe, &sketch->images[SRC],
				    &sketch->images[DST], NULL);

	*milliseconds = now_ms() - start;
	return err;
}
