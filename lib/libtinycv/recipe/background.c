// SPDX-License-Identifier: MIT
/* Showing a picture that has transparency over the recipe's background. */
#include "../ops/layout.h"
#include "recipe.h"

#define ALPHA 3

/* Rounds as Pillow's alpha_composite() does. */
static __always_inline void flatten_row(u8 *row, u32 width,
					const struct tinycv_value *background,
					bool wide)
{
	const u32 top = wide ? UINT16_MAX : UINT8_MAX;
	u32 behind[ALPHA];

	for (u32 c = 0; c < ALPHA; c++)
		behind[c] = (u32)background->at[c] * (top / UINT8_MAX);

	for (; width--; row += (ALPHA + 1) << wide) {
		u32 alpha = wide ? tcv_load16(row + 2 * ALPHA) : row[ALPHA];

		for (size_t c = 0; alpha < top && c <= ALPHA; c++) {
			u32 value = wide ? tcv_load16(row + 2 * c) : row[c];

			value = c == ALPHA ?
					top :
					(value * alpha +
					 behind[c] * (top - alpha) + top / 2) /
						top;
			if (wide)
				tcv_store16(row + 2 * c, value);
			else
				row[c] = value;
		}
	}
}

static bool is_rgba(const struct tinycv_image *image)
{
	return image->format ? image->format == TINYCV_FORMAT_RGBA :
			       image->channels == ALPHA + 1;
}

int tinycv_recipe_flatten(const struct tinycv_recipe *recipe,
			  const struct tinycv_image *picture)
{
	struct drm_tinycv_image laid = {};
	struct tinycv_value background;
	uint64_t size;
	int err = tcvl_need(recipe, "recipe") ?: tcvl_need(picture, "picture");

	if (err || !is_rgba(picture) ||
	    !(tinycv_describe_recipe(recipe).flags & TINYCV_RECIPE_FLATTENS))
		return err;

	err = tcvl_need(picture->planes[0].data, "picture.planes[0].data") ?:
		      tinycv_image_size(picture, &size);
	if (err)
		return err;
	if (picture->type != TINYCV_TYPE_U8 && picture->type != TINYCV_TYPE_U16)
		return tcvl_refuse(TCVL_FAULT(UNSUPPORTED,
					      .option = "background"),
				   "needs a picture of u8 or u16");

	tcvl_lay_out(&laid, picture);
	background = tcvl_effective(recipe, OPT_BACKGROUND);
	for (u32 n = 0; n < laid.batch; n++) {
		u8 *row = (u8 *)picture->planes[0].data +
			  laid.planes[0].offset + n * laid.batch_stride;

		for (u32 y = 0; y < laid.height; y++) {
			if (laid.type == TINYCV_TYPE_U16)
				flatten_row(row, laid.width, &background, true);
			else
				flatten_row(row, laid.width, &background,
					    false);
			row += laid.planes[0].stride;
		}
	}
	return 0;
}
