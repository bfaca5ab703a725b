// SPDX-License-Identifier: MIT
/*
 * The recipe file. A refusal has to name a line of it; what is accepted has to
 * come back from a saved file unchanged, and fill just the output it declares,
 * in the shape that it reports.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tinycv_recipe.h>

#include "fuzzer.h"

#define MOST_OUTPUT (1 << 14)
#define MOST_PIXELS (10 * 12)

static void require(int condition)
{
	if (!condition)
		abort();
}

static void check_refusal(const uint8_t *data, size_t size)
{
	const struct tinycv_refusal *refusal = tinycv_last_refusal();
	size_t lines = 1;

	for (size_t i = 0; i < size; i++)
		lines += data[i] == '\n' || data[i] == '\r';
	require(refusal && refusal->line && refusal->line <= lines);
	require(!strpbrk(tinycv_last_error_as(TINYCV_SPELL_FLAGS), "\n\r\033"));
}

static void round_trip(const struct tinycv_recipe *recipe)
{
	struct tinycv_recipe *again;
	char *first, *second;

	require(!tinycv_recipe_text(recipe, &first));
	require(!tinycv_recipe_parse(first, strlen(first), TINYCV_ANY_OP,
				     &again));
	if (tinycv_recipe_get_map(recipe))
		require(!tinycv_recipe_set_map(again,
					       tinycv_recipe_get_map(recipe)));
	require(!tinycv_recipe_text(again, &second));
	require(!strcmp(first, second));
	free(second);
	free(first);
	tinycv_recipe_destroy(again);
}

static void check_tensor(const struct tinycv_recipe *recipe,
			 const struct tinycv_image *src,
			 const struct tinycv_image *dst, uint64_t size)
{
	uint64_t bytes = tinycv_describe_type(dst->type).size;
	struct tinycv_geometry geometry;
	struct tinycv_tensor_info info;
	uint32_t images;

	require(!tinycv_recipe_tensor(recipe, src, &info));
	for (uint32_t i = 0; i < info.rank; i++)
		bytes *= info.shape[i];
	require(bytes == size);
	require(info.valid.x + info.valid.width <= info.width &&
		info.valid.y + info.valid.height <= info.height);

	images = info.tiles_x * info.tiles_y + !!info.overview;
	require(images == (dst->batch ?: 1));
	for (uint32_t i = 0; i <= images; i++)
		require(!tinycv_recipe_geometry(recipe, src, i, &geometry) ==
			(i < images));
}

static struct tinycv *context(void)
{
	const struct tinycv_open_opts opts = { .sz = sizeof(opts),
					       .engine = TINYCV_ENGINE_USER };
	static struct tinycv *ctx;

	require(ctx || !tinycv_open(&ctx, &opts));
	return ctx;
}

/* Returns false if the job is refused. */
static bool run(const struct tinycv_recipe *recipe,
		const struct tinycv_image *src, struct tinycv_image dst,
		uint8_t *out)
{
	int err;

	dst.planes[0].data = out;
	err = tinycv_recipe_run(context(), recipe, src, &dst, NULL);
	require(!err || tinycv_last_refusal());
	return !err;
}

static bool is_small(const struct tinycv_recipe *recipe,
		     const struct tinycv_image *src, struct tinycv_image *dst,
		     uint64_t *size)
{
	return !tinycv_recipe_output(recipe, src, dst) &&
	       !tinycv_image_size(dst, size) && *size <= MOST_OUTPUT;
}

/* Whether @line of a saved file has a say in the size of the step @last. */
static const char *line_for(const char *line, char last)
{
	static const char *const on_frame[] = { "crop", "pad-crop", "rotate" };
	char step;

	if (sscanf(line, "step%c.", &step) == 1 && step <= last)
		return step < last ? line : strchr(line, '.') + 1;
	for (size_t i = 0; i < sizeof(on_frame) / sizeof(*on_frame); i++)
		if (!strncmp(line, on_frame[i], strlen(on_frame[i])))
			return line;
	return NULL;
}

/* No call tells the size of an earlier step, so make a recipe that ends with it. */
static bool step_is_small(const struct tinycv_recipe *recipe,
			  const struct tinycv_image *src, char last)
{
	char name[sizeof("step1.fit")], *text, *lines, *end;
	struct tinycv_recipe *part;
	struct tinycv_value value;
	struct tinycv_image dst;
	uint64_t size;
	bool small;

	snprintf(name, sizeof(name), "step%c.fit", last);
	if (tinycv_recipe_get(recipe, name, &value) || !value.count)
		return true;

	require(!tinycv_recipe_text(recipe, &text));
	lines = malloc(strlen(text) + 1);
	end = lines;
	for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
		if (line_for(line, last))
			end = stpcpy(stpcpy(end, line_for(line, last)), "\n");
	require(!tinycv_recipe_parse(lines, end - lines, TINYCV_ANY_OP, &part));
	small = is_small(part, src, &dst, &size);
	tinycv_recipe_destroy(part);
	free(lines);
	free(text);
	return small;
}

/* A recipe that ran has a view, which leads boxes and a whole mask to the frame. */
static void check_view(const struct tinycv_recipe *recipe,
		       const struct tinycv_image *src)
{
	TINYCV_OPTS(tinycv_mask_opts, opts, .filter = TINYCV_FILTER_NEAREST,
		    .fill = 1);
	uint8_t label = 2, labels[MOST_PIXELS] = {};
	const struct tinycv_image mask = {
		.planes[0].data = &label, .width = 1, .height = 1, .channels = 1
	};
	struct tinycv_image frame = mask;
	struct tinycv_box box = { -3, -3, 9, 9 };
	struct tinycv_view view;

	require(!tinycv_recipe_view(recipe, src, TINYCV_ALL_TILES, &view));
	/* A transform that was just finite may not be so for points. */
	if (tinycv_view_boxes(&view, &box, 1))
		return;
	require(box.x0 >= 0 && box.x0 <= box.x1 && box.x1 <= src->width &&
		box.y0 >= 0 && box.y0 <= box.y1 && box.y1 <= src->height);

	frame.planes[0].data = labels;
	frame.width = src->width;
	frame.height = src->height;
	if (tinycv_view_mask(context(), &view, &mask, &frame, &opts))
		require(!labels[0]);
	else
		require(!memchr(labels, 0, frame.width * frame.height));
}

/* Two runs over other bytes agree only if each writes all of its output. */
static void apply(const struct tinycv_recipe *recipe,
		  const struct tinycv_image *src)
{
	const struct tinycv_recipe_info info = tinycv_describe_recipe(recipe);
	struct tinycv_image dst;
	uint8_t *first, *second;
	uint64_t size;

	if (!is_small(recipe, src, &dst, &size))
		return;
	for (const char *step = "123"; *step; step++)
		if (!step_is_small(recipe, src, *step))
			return;

	first = calloc(1, size);
	second = memset(malloc(size), UINT8_MAX, size);
	if (run(recipe, src, dst, first)) {
		require(run(recipe, src, dst, second));
		require(!memcmp(first, second, size));
		if (info.op == TINYCV_OP_LETTERBOX)
			check_tensor(recipe, src, &dst, size);
		if (info.flags & TINYCV_RECIPE_TENSOR &&
		    info.op != TINYCV_OP_REMAP)
			check_view(recipe, src);
	}
	free(second);
	free(first);
}

/* What is decoded at a fraction of its size makes a result of the same shape. */
static void check_reduced(const struct tinycv_recipe *recipe)
{
	struct tinycv_image picture = { .width = 803,
					.height = 610,
					.channels = 3 };
	struct tinycv_recipe *asking, *reduced = NULL;
	struct tinycv_image full, fast;
	uint32_t divisor = 1;

	require(!tinycv_recipe_copy(recipe, &asking));
	if (!tinycv_recipe_set(asking, "fast-decode", "true"))
		tinycv_recipe_reduce(asking, &picture, TINYCV_ORIENT_FLIP_H,
				     &divisor, &reduced);
	tinycv_recipe_destroy(asking);
	if (!reduced)
		return;

	require(!tinycv_recipe_output(recipe, &picture, &full));
	picture.width = (picture.width + divisor - 1) / divisor;
	picture.height = (picture.height + divisor - 1) / divisor;
	require(!tinycv_recipe_output(reduced, &picture, &fast));
	require(fast.width == full.width && fast.height == full.height &&
		fast.channels == full.channels && fast.batch == full.batch);
	tinycv_recipe_destroy(reduced);
}

static void apply_to_frames(const struct tinycv_recipe *recipe)
{
	static uint8_t pixels[MOST_PIXELS * 3];
	const struct tinycv_image frames[] = {
		{ .width = 9, .height = 7, .channels = 3 },
		{ .width = 10,
		  .height = 12,
		  .format = TINYCV_FORMAT_NV12,
		  .aspect_x = 4,
		  .aspect_y = 3,
		  .fields = TINYCV_FIELDS_TOP_FIRST },
		{ .width = 11,
		  .height = 6,
		  .format = TINYCV_FORMAT_BGR_PLANAR },
	};
	bool letterbox = tinycv_describe_recipe(recipe).op ==
			 TINYCV_OP_LETTERBOX;

	for (size_t i = 0; i < sizeof(pixels); i++)
		pixels[i] = i * i;
	for (int i = 0; i < (letterbox ? 3 : 1); i++) {
		struct tinycv_image src = frames[i];

		src.planes[0].data = pixels;
		apply(recipe, &src);
	}
	check_reduced(recipe);
}

/* No file holds a map. */
static void give_map(struct tinycv_recipe *recipe)
{
	float positions[] = { 0, 0, 2.5F, 1.25F, -0.5F, 6.5F, 1e30F, 3 };
	const struct tinycv_image image = { .planes[0].data = positions,
					    .width = 2,
					    .height = 2,
					    .channels = 2,
					    .type = TINYCV_TYPE_F32 };
	struct tinycv_map *map;

	require(!tinycv_map_create(&image, NULL, &map));
	require(!tinycv_recipe_set_map(recipe, map));
	tinycv_map_destroy(map);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct tinycv_recipe *recipe;

	if (tinycv_recipe_parse(size ? (const char *)data : "", size,
				TINYCV_ANY_OP, &recipe)) {
		require(!recipe);
		check_refusal(data, size);
		return 0;
	}

	if (tinycv_describe_recipe(recipe).op == TINYCV_OP_REMAP)
		give_map(recipe);
	if (!tinycv_recipe_check(recipe)) {
		round_trip(recipe);
		apply_to_frames(recipe);
	}
	tinycv_recipe_destroy(recipe);
	return 0;
}
