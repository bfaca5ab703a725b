// SPDX-License-Identifier: MIT
/*
 * The recipe file. A refusal has to name a line of it; what is accepted has to
 * come back from a saved file unchanged, and stay within the output it declares.
 */
#include <stdlib.h>
#include <string.h>
#include <tinycv_recipe.h>

#include "fuzzer.h"

#define MOST_OUTPUT (1 << 14)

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
	require(!tinycv_recipe_text(again, &second));
	require(!strcmp(first, second));
	free(second);
	free(first);
	tinycv_recipe_destroy(again);
}

static void apply(const struct tinycv_recipe *recipe)
{
	static uint8_t pixels[7 * 9 * 3];
	static struct tinycv *ctx;
	const struct tinycv_open_opts opts = { .sz = sizeof(opts),
					       .engine = TINYCV_ENGINE_USER };
	struct tinycv_image dst, src = {
		.planes[0].data = pixels, .width = 9, .height = 7, .channels = 3
	};
	uint64_t size;

	require(ctx || !tinycv_open(&ctx, &opts));
	if (tinycv_recipe_output(recipe, &src, &dst) ||
	    tinycv_image_size(&dst, &size) || size > MOST_OUTPUT)
		return;

	dst.planes[0].data = malloc(size);
	require(!tinycv_recipe_run(ctx, recipe, &src, &dst, NULL) ||
		tinycv_last_refusal());
	free(dst.planes[0].data);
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

	if (!tinycv_recipe_check(recipe)) {
		round_trip(recipe);
		apply(recipe);
	}
	tinycv_recipe_destroy(recipe);
	return 0;
}
