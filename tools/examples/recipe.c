// SPDX-License-Identifier: MIT
/*
 * Applies any recipe file to raw frames, from standard input to standard output:
 *
 *	recipe model.recipe nv12 1280x720 <frames.yuv >tensors.raw
 *
 * A letterbox's shape, and what a model needs beside it, go to standard error.
 */
#include <stdio.h>
#include <stdlib.h>
#include <tinycv_recipe.h>

static void check(int err)
{
	if (err) {
		fprintf(stderr, "recipe: %s\n", tinycv_last_error());
		exit(1);
	}
}

static struct tinycv_value parse(const char *option, const char *text)
{
	struct tinycv_value value;

	check(tinycv_option_parse(tinycv_option_find(TINYCV_ANY_OP, option),
				  text, &value));
	return value;
}

static size_t allocate(struct tinycv_image *image)
{
	uint64_t size;

	check(tinycv_image_size(image, &size));
	image->planes[0].data = malloc(size);
	if (!image->planes[0].data) {
		perror("recipe");
		exit(1);
	}
	return size;
}

static void report(const struct tinycv_recipe *recipe,
		   const struct tinycv_image *frame)
{
	struct tinycv_tensor_info it;

	check(tinycv_recipe_tensor(recipe, frame, &it));
	for (uint32_t i = 0; i < it.rank; i++)
		fprintf(stderr, "%s%u", i ? "x" : "shape ", it.shape[i]);
	fprintf(stderr, ", valid %ux%u+%u+%u, tiles %ux%u, patches %ux%u\n",
		it.valid.width, it.valid.height, it.valid.x, it.valid.y,
		it.tiles_x, it.tiles_y, it.patches_x, it.patches_y);
}

int main(int argc, char **argv)
{
	struct tinycv_image frame = {}, tensor;
	size_t frame_bytes, tensor_bytes, got;
	struct tinycv_recipe *recipe;
	struct tinycv *ctx;

	if (argc != 4) {
		fprintf(stderr, "usage: recipe FILE FORMAT WxH <IN >OUT\n");
		return 2;
	}
	frame.format = (uint32_t)parse("in-format", argv[2]).at[0];
	frame.width = (uint32_t)parse("in-size", argv[3]).at[0];
	frame.height = (uint32_t)parse("in-size", argv[3]).at[1];

	check(tinycv_recipe_load(argv[1], TINYCV_ANY_OP, &recipe));
	check(tinycv_recipe_output(recipe, &frame, &tensor));
	if (tinycv_describe_recipe(recipe).op == TINYCV_OP_LETTERBOX)
		report(recipe, &frame);
	check(tinycv_open(&ctx, NULL));
	frame_bytes = allocate(&frame);
	tensor_bytes = allocate(&tensor);

	while ((got = fread(frame.planes[0].data, 1, frame_bytes, stdin)) ==
	       frame_bytes) {
		check(tinycv_recipe_run(ctx, recipe, &frame, &tensor, NULL));
		fwrite(tensor.planes[0].data, 1, tensor_bytes, stdout);
	}

	free(tensor.planes[0].data);
	free(frame.planes[0].data);
	tinycv_close(ctx);
	tinycv_recipe_destroy(recipe);
	if (!got && !ferror(stdin) && !fflush(stdout) && !ferror(stdout))
		return 0;
	fprintf(stderr, "recipe: a frame was not read or written whole\n");
	return 1;
}
