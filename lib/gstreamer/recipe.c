// SPDX-License-Identifier: MIT
#include <math.h>

#include "formats.h"
#include "recipe.h"

#define NO_ZERO_POINT G_MININT
#define QUARTER_TURN 90

static const GEnumValue out_formats[] = {
	{ TINYCV_FORMAT_GRAY, "GRAY8", "gray" },
	{ TINYCV_FORMAT_RGB, "RGB", "rgb" },
	{ TINYCV_FORMAT_BGR, "BGR", "bgr" },
	{ TINYCV_FORMAT_RGBA, "RGBA", "rgba" },
	{ TINYCV_FORMAT_BGRA, "BGRA", "bgra" },
	{},
};

const GEnumValue tcvg_tensor_types[] = {
	{ TINYCV_TYPE_U8, "uint8", "u8" },
	{ TINYCV_TYPE_S8, "int8", "s8" },
	{ TINYCV_TYPE_F16, "float16", "f16" },
	{ TINYCV_TYPE_F32, "float32", "f32" },
	{},
};

static const GEnumValue fits[] = {
	{ 0, "Add bars", "contain" },
	{ TINYCV_LETTERBOX_STRETCH, "Distort", "stretch" },
	{ TINYCV_LETTERBOX_COVER, "Cut off the excess", "cover" },
	{},
};

static const GEnumValue alignments[] = {
	{ 0, "centre", "center" },
	{ TINYCV_LETTERBOX_TOP_LEFT, "top_left", "top-left" },
	{},
};

static const GEnumValue rotations[] = {
	{ 0, "None", "0" },
	{ 90, "Clockwise", "90" },
	{ 180, "Upside down", "180" },
	{ 270, "Anticlockwise", "270" },
	{},
};

static const GEnumValue flips[] = {
	{ 0, "Neither", "none" },
	{ TINYCV_ORIENT_FLIP_H, "Swap left and right", "h" },
	{ TINYCV_ORIENT_FLIP_V, "Swap top and bottom", "v" },
	{ TINYCV_ORIENT_FLIP_H | TINYCV_ORIENT_FLIP_V, "Both", "hv" },
	{},
};

#define MEMBER(name) .offset = offsetof(struct tcvg_tensor_settings, name)

const struct tcvg_property tcvg_tensor_properties[] = {
	{ "width", "Of the tensor; 0 for that of the picture", TCVG_INT,
	  MEMBER(width), .most = TCVG_MAX_SIZE },
	{ "height", "Of the tensor; 0 for that of the picture", TCVG_INT,
	  MEMBER(height), .most = TCVG_MAX_SIZE },
	{ "out-format", "The channels", TCVG_CHOICE, MEMBER(out_format),
	  .initial = TINYCV_FORMAT_RGB, .choices = out_formats },
	{ "bgr", "Short for out-format=bgr", TCVG_BOOLEAN, MEMBER(bgr) },
	{ "planar", "Write CxHxW, not HxWxC", TCVG_BOOLEAN, MEMBER(planar) },
	{ "type", "The elements", TCVG_CHOICE, MEMBER(type),
	  .choices = tcvg_tensor_types },
	{ "mean", "To subtract: V or V,V,V in units of 0..255 and output order",
	  TCVG_TEXT, MEMBER(mean) },
	{ "std", "To divide by then, likewise", TCVG_TEXT, MEMBER(std) },
	{ "scale", "Of a quantised tensor: to divide by last; 0 for none",
	  TCVG_DOUBLE, MEMBER(scale) },
	{ "zero-point", "To add after rounding; the least value for none",
	  TCVG_INT, MEMBER(zero_point), .initial = NO_ZERO_POINT,
	  .least = G_MININT, .most = G_MAXINT },
	{ "fit", "What to do about another aspect ratio", TCVG_CHOICE,
	  MEMBER(fit), .choices = fits },
	{ "short-side", "If not 0, scale the shorter side to this", TCVG_INT,
	  MEMBER(short_side), .most = G_MAXINT },
	{ "content", "WxH+X+Y of the picture in the tensor", TCVG_TEXT,
	  MEMBER(content) },
	{ "align", "Where the picture goes", TCVG_CHOICE, MEMBER(align),
	  .choices = alignments },
	{ "multiple", "If not 0, trim the bars by steps of this", TCVG_INT,
	  MEMBER(multiple), .most = TCVG_MAX_SIZE },
	{ "fill", "Gray or R,G,B of the bars; 114 by default", TCVG_TEXT,
	  MEMBER(fill) },
	{ "crop", "WxH+X+Y of the part of the picture to take", TCVG_TEXT,
	  MEMBER(crop) },
	{ "pad-crop", "Let the crop leave the picture", TCVG_BOOLEAN,
	  MEMBER(pad_crop) },
	{ "rotate", "Degrees clockwise", TCVG_CHOICE, MEMBER(rotate),
	  .choices = rotations },
	{ "flip", "A mirror, after the rotation", TCVG_CHOICE, MEMBER(flip),
	  .choices = flips },
	{ "scale-first", "Scale YUV, then convert: faster, and other bytes",
	  TCVG_BOOLEAN, MEMBER(scale_first) },
	{},
};

/* One finite number for all colours, or one for each. */
static bool parse_colours(const char *text, guint colours, double *numbers)
{
	g_auto(GStrv) words = g_strsplit(text, ",", TCVG_COLOURS + 1);
	guint count = g_strv_length(words);

	if (count != 1 && count != colours)
		return false;

	for (guint i = 0; i < TCVG_COLOURS; i++) {
		char *word = g_strstrip(words[i % count]), *end;

		numbers[i] = g_ascii_strtod(word, &end);
		if (end == word || *end || !isfinite(numbers[i]))
			return false;
	}
	return true;
}

static bool parse_fill(const char *text, uint8_t *fill)
{
	double numbers[TCVG_COLOURS];

	if (!parse_colours(text, TCVG_COLOURS, numbers))
		return false;

	for (guint i = 0; i < TCVG_COLOURS; i++) {
		fill[i] = (uint8_t)CLAMP(numbers[i], 0, UINT8_MAX);
		if (fill[i] != numbers[i])
			return false;
	}
	return true;
}

#define RECT_FORM "^[1-9]\\d{0,8}x[1-9]\\d{0,8}([+-]\\d{1,9}){2}$"

static bool parse_rect(const char *text, struct tinycv_rect *rect)
{
	uint32_t *parts[] = { &rect->width, &rect->height, &rect->x, &rect->y };
	char *at = (char *)text;
	static GRegex *form;

	if (!*text)
		return true;
	if (g_once_init_enter(&form))
		g_once_init_leave(&form, g_regex_new(RECT_FORM, 0, 0, NULL));
	if (!g_regex_match(form, text, 0, NULL))
		return false;

	for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
		*parts[i] = g_ascii_strtoll(at + (*at == 'x'), &at, 10);
	return true;
}

static const char *choose_pixels(struct tinycv_image *tensor,
				 const struct tcvg_tensor_settings *settings)
{
	uint32_t format = settings->out_format;

	if (settings->bgr && format != TINYCV_FORMAT_RGB &&
	    format != TINYCV_FORMAT_BGR)
		return "bgr excludes out-format";
	if (settings->bgr)
		format = TINYCV_FORMAT_BGR;

	tensor->type = settings->type;
	tensor->format = format;
	tensor->channels = TCVG_COLOURS;
	if (format == TINYCV_FORMAT_GRAY)
		tensor->channels = 1;
	else if (format == TINYCV_FORMAT_RGBA || format == TINYCV_FORMAT_BGRA)
		tensor->channels++;
	else if (settings->planar)
		tensor->format = format == TINYCV_FORMAT_RGB ?
					 TINYCV_FORMAT_RGB_PLANAR :
					 TINYCV_FORMAT_BGR_PLANAR;

	if (settings->planar && tensor->channels > TCVG_COLOURS)
		return "planar is for out-format gray, rgb and bgr";
	return NULL;
}

static const char *choose_values(struct tcvg_recipe *recipe,
				 const struct tcvg_tensor_settings *settings)
{
	guint colours = MIN(recipe->tensor.channels, TCVG_COLOURS);
	struct tinycv_letterbox_opts *opts = &recipe->opts;

	opts->mean = *settings->mean ? recipe->mean : NULL;
	if (opts->mean && !parse_colours(settings->mean, colours, recipe->mean))
		return "mean is neither one number, nor one for each colour";

	opts->stddev = *settings->std ? recipe->std : NULL;
	if (opts->stddev && !parse_colours(settings->std, colours, recipe->std))
		return "std is neither one number, nor one for each colour";

	opts->fill = *settings->fill ? recipe->fill : NULL;
	if (opts->fill && !parse_fill(settings->fill, recipe->fill))
		return "fill is not one or three whole numbers from 0 to 255";

	/* To the library a zero point of 0 is none, which leaves s8 its mean. */
	recipe->scale = settings->scale ?: 1;
	if (settings->zero_point != NO_ZERO_POINT)
		opts->zero_point = settings->zero_point;
	if (settings->scale || settings->zero_point != NO_ZERO_POINT)
		opts->scale = &recipe->scale;
	return NULL;
}

static const char *choose_placing(struct tinycv_letterbox_opts *opts,
				  const struct tcvg_tensor_settings *settings)
{
	opts->turns = settings->rotate / QUARTER_TURN;
	opts->flips = settings->flip;
	opts->short_side = settings->short_side;
	opts->flags = settings->fit | settings->align;
	if (*settings->content)
		opts->flags |= TINYCV_LETTERBOX_OVERHANG;
	if (settings->pad_crop)
		opts->flags |= TINYCV_LETTERBOX_PAD_CROP;
	if (settings->scale_first)
		opts->flags |= TINYCV_LETTERBOX_SCALE_FIRST;

	if (!parse_rect(settings->crop, &opts->crop))
		return "crop is not like 640x480+0+0";
	if (!parse_rect(settings->content, &opts->content))
		return "content is not like 640x480+0+0";
	return NULL;
}

static const char *choose_size(struct tcvg_recipe *recipe,
			       const struct tcvg_tensor_settings *settings,
			       guint width, guint height)
{
	struct tinycv_image frame = { .width = width, .height = height };
	struct tinycv_image *tensor = &recipe->tensor;
	bool turned = recipe->opts.turns % 2;

	width = recipe->opts.crop.width ?: width;
	height = recipe->opts.crop.height ?: height;
	tensor->width = (guint)settings->width ?: (turned ? height : width);
	tensor->height = (guint)settings->height ?: (turned ? width : height);

	if (settings->multiple &&
	    tinycv_letterbox_shrink(&frame, tensor, &recipe->opts,
				    settings->multiple))
		return tinycv_last_error();
	return NULL;
}

bool tcvg_recipe_needs_size(const struct tcvg_tensor_settings *settings)
{
	return !settings->width || !settings->height || settings->multiple;
}

const char *tcvg_recipe_make(struct tcvg_recipe *recipe,
			     const struct tcvg_tensor_settings *settings,
			     guint width, guint height)
{
	const char *why;

	*recipe = (struct tcvg_recipe){ .opts.sz = sizeof(recipe->opts) };
	why = choose_pixels(&recipe->tensor, settings);
	if (!why)
		why = choose_values(recipe, settings);
	if (!why)
		why = choose_placing(&recipe->opts, settings);
	return why ?: choose_size(recipe, settings, width, height);
}
