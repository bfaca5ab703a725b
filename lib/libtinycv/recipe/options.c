// SPDX-License-Identifier: MIT
#include <float.h>
#include <stdio.h>

#include "../workers.h"
#include "options.h"

#define RESIZE BIT(TINYCV_OP_RESIZE)
#define POOL BIT(TINYCV_OP_POOL)
#define BORDER BIT(TINYCV_OP_BORDER)
#define LETTERBOX BIT(TINYCV_OP_LETTERBOX)
#define ORIENT BIT(TINYCV_OP_ORIENT)
#define ROTL BIT(TINYCV_OP_ROTL)
#define WARP BIT(TINYCV_OP_WARP)
#define BLUR BIT(TINYCV_OP_BLUR)
#define REMAP BIT(TINYCV_OP_REMAP)
#define UNDISTORT BIT(TINYCV_OP_UNDISTORT)
#define WARPS (WARP | REMAP | UNDISTORT)
#define TENSORS (LETTERBOX | WARPS)
#define LENSES (LETTERBOX | UNDISTORT)
#define SIZED (RESIZE | LETTERBOX | WARP)

#define MAX_MERGE 16
#define MAX_REPEAT 16

#define ONE BIT(1)
#define ONE_OR(count) (ONE | BIT(count))
#define UP_TO(count) (BIT((count) + 1) - 2)
#define BOUNDED (TCVL_OPTIONAL | TCVL_LIMITED)

#define OPTION(id, its_name, its_ops, its_help, ...) \
	[OPT_##id] = { .info.name = its_name,        \
		       .info.ops = (its_ops),        \
		       .info.help = its_help,        \
		       __VA_ARGS__ }
#define NUMBERS(its_kind, its_counts, low, high)                            \
	.info.kind = TINYCV_OPTION_##its_kind, .info.counts = (its_counts), \
	.info.least = (low), .info.most = (high)
#define FLAG NUMBERS(FLAG, ONE, 0, 1), .list = TCVL_TRUTHS
#define CHOICE(its_list) \
	NUMBERS(CHOICE, ONE, 0, U32_MAX), .list = TCVL_##its_list
#define SIZE(most) NUMBERS(SIZE, ONE_OR(2), 1, most), .form = "WxH"
#define RECT(most) NUMBERS(RECT, BIT(4), 1, most), .form = "WxH+X+Y"
#define WHOLE(least, most) NUMBERS(INTEGERS, ONE, least, most)
#define REALS(counts) NUMBERS(REALS, counts, -DBL_MAX, DBL_MAX)

/* clang-format off */
const struct tcvl_option tcvl_options[OPT_COUNT] = {
	OPTION(SIZE, "size", SIZED, "Size of the output.",
	       SIZE(TCV_MAX_SIZE), .flags = BOUNDED, .info.required = SIZED),
	OPTION(FILTER, "filter", RESIZE | LETTERBOX,
	       "Default linear. All but linear and nearest smooth a reduction.",
	       CHOICE(FILTERS)),
	OPTION(CROP, "crop", RESIZE | LETTERBOX, "Take only this part of the input.",
	       RECT(TCV_MAX_SIZE), .flags = BOUNDED),
	OPTION(PAD_CROP, "pad-crop", LETTERBOX,
	       "Let the crop leave the input, which the fill surrounds.", FLAG),
	OPTION(COORDS, "coords", RESIZE | LETTERBOX,
	       "Where linear and nearest sample. Default half-pixel.", CHOICE(COORDS)),
	OPTION(FIT, "fit", LETTERBOX,
	       "Add bars, cut off the excess, or distort. Default contain.", CHOICE(FITS)),
	OPTION(SHORT_SIDE, "short-side", LETTERBOX,
	       "Scale the shorter side to N, and cut off the excess.",
	       WHOLE(1, TCV_MAX_CONTENT), .flags = BOUNDED),
	OPTION(CONTENT, "content", LETTERBOX,
	       "Scale to WxH and put that at X, Y, which may be negative.",
	       RECT(TCV_MAX_CONTENT), .flags = BOUNDED),
	OPTION(ALIGN, "align", LETTERBOX, "Where the picture goes. Default center.",
	       CHOICE(ALIGNMENTS)),
	OPTION(MULTIPLE, "multiple", LETTERBOX,
	       "Shrink the output by steps of N while the picture fits.",
	       WHOLE(1, INT32_MAX), .flags = TCVL_OPTIONAL),
	OPTION(NO_ENLARGE, "no-enlarge", LETTERBOX,
	       "Leave a picture at its size rather than enlarge it.", FLAG),
	OPTION(LET, "let", LETTERBOX,
	       "Formulas in width and height, for size.width, content.width and so on.",
	       .info.kind = TINYCV_OPTION_TEXT, .flags = TCVL_OPTIONAL, .form = "NAME=FORMULA;..."),
	OPTION(SCALE_FIRST, "scale-first", LETTERBOX,
	       "Scale YUV planes and then convert: faster, and other bytes.", FLAG),
	OPTION(TRANSFORM, "transform", WARP,
	       "Input (x, y) goes to (ax + by + c, dx + ey + f) / (gx + hy + i).",
	       REALS(BIT(6) | BIT(9)), .flags = TCVL_OPTIONAL, .form = "a,b,c,d,e,f[,g,h,i]",
	       .info.required = WARP),
	OPTION(INVERSE, "inverse", WARP, "The transform maps the output to the input.", FLAG),
	OPTION(MAP, "map", REMAP, "HxWx2 f32: the input's x and y for each output pixel.",
	       .info.kind = TINYCV_OPTION_MAP, .flags = TCVL_OPTIONAL, .form = "MAP.npy",
	       .info.required = REMAP),
	OPTION(CAMERA, "camera", LENSES, "Undistort, with this camera matrix, in pixels.",
	       REALS(BIT(4)), .flags = TCVL_OPTIONAL, .form = "fx,fy,cx,cy",
	       .info.required = UNDISTORT),
	OPTION(DISTORTION, "distortion", LENSES, "The lens's coefficients, in OpenCV's order.",
	       REALS((UP_TO(8) - UP_TO(3)) | BIT(12) | BIT(14)), .flags = TCVL_OPTIONAL,
	       .form = "k1,k2,p1,p2[,k3...]", .info.required = UNDISTORT),
	OPTION(FISHEYE, "fisheye", LENSES, "They are k1,k2,k3,k4 of OpenCV's fisheye model.", FLAG),
	OPTION(CAMERA_SIZE, "camera-size", LENSES,
	       "The size that was calibrated. Any other is refused.",
	       SIZE(TCV_MAX_SIZE), .flags = BOUNDED),
	OPTION(WARP_FILTER, "filter", WARPS, "Default linear. Nearest keeps labels, of any type.",
	       CHOICE(FILTERS), .taken = BIT(TINYCV_FILTER_LINEAR) | BIT(TINYCV_FILTER_NEAREST)),
	OPTION(BLUR_KERNEL, "kernel", BLUR,
	       "Taps across and down, both odd. Required, or else sigma.",
	       SIZE(DRM_TINYCV_BLUR_MAX_KERNEL), .flags = BOUNDED),
	OPTION(SIGMA, "sigma", BLUR, "Standard deviation. Default: from the kernel, as in OpenCV.",
	       REALS(ONE_OR(2)), .form = "S[,SY]"),
	OPTION(OP, "op", POOL, "What a window yields.",
	       CHOICE(POOL_MODES), .flags = TCVL_OPTIONAL, .info.required = POOL),
	OPTION(KERNEL, "kernel", POOL, "Taps in a window. Required, or else global.",
	       SIZE(TCV_MAX_WINDOW), .flags = BOUNDED),
	OPTION(GLOBAL, "global", POOL, "One window: the whole image.", FLAG),
	OPTION(STRIDE, "stride", POOL, "Distance between windows. Default: the kernel.",
	       SIZE(TCV_MAX_WINDOW), .flags = BOUNDED),
	OPTION(PAD, "pad", POOL | BORDER, "Pixels at the top, right, bottom and left.",
	       NUMBERS(INTEGERS, ONE_OR(4), 0, TCV_MAX_SIZE), .flags = TCVL_LIMITED,
	       .form = "T,R,B,L", .info.required = BORDER),
	OPTION(DILATION, "dilation", POOL, "Distance between taps. Default 1x1.",
	       SIZE(TCV_MAX_WINDOW), .flags = TCVL_LIMITED, .info.initial = 1),
	OPTION(CEIL, "ceil", POOL, "Round the size of the output up.", FLAG),
	OPTION(COUNT_PAD, "count-pad", POOL, "Count padding in the divisor of avg and l2.", FLAG),
	OPTION(MODE, "mode", BORDER, "What the border holds. Default constant.",
	       CHOICE(BORDER_MODES)),
	OPTION(WARP_MODE, "mode", WARPS, "What surrounds the input. Default constant.",
	       CHOICE(BORDER_MODES),
	       .taken = BIT(TINYCV_BORDER_CONSTANT) | BIT(TINYCV_BORDER_REPLICATE)),
	OPTION(BLUR_MODE, "mode", BLUR, "What surrounds the input. Default reflect101.",
	       CHOICE(BORDER_MODES), .taken = BIT(TINYCV_BORDER_WRAP) - 1,
	       .info.initial = TINYCV_BORDER_REFLECT101),
	OPTION(VALUE, "value", BORDER,
	       "The constant: one for all channels or one each. Default 0.",
	       REALS(UP_TO(4)), .flags = TCVL_ANY_FLOAT, .form = "V,..."),
	OPTION(WARP_VALUE, "value", WARPS,
	       "The constant: one for all channels or one each. Default 0.",
	       REALS(UP_TO(4)), .flags = TCVL_ANY_FLOAT, .form = "V,..."),
	OPTION(IN_PLACE, "in-place", BORDER,
	       "Overwrite the edges of the image, which keeps its size.", FLAG),
	OPTION(BACKGROUND, "background", RESIZE | ORIENT | TENSORS,
	       "Gray or R,G,B behind a picture whose alpha is dropped. Default 255.",
	       NUMBERS(INTEGERS, ONE_OR(3), 0, UINT8_MAX), .flags = TCVL_MAY_BE_OFF,
	       .form = "V,...|none", .info.initial = UINT8_MAX),
	OPTION(INDICES, "indices", RESIZE | TENSORS | BORDER | ORIENT,
	       "Read a palette picture's numbers, not its colours.", FLAG),
	OPTION(FAST_DECODE, "fast-decode", RESIZE | LETTERBOX,
	       "Decode a JPEG at down to 1/8 of its size: faster, and other bytes.", FLAG),
	OPTION(FILL, "fill", LETTERBOX,
	       "Gray or R,G,B of the bars, in input units. Default 114 of 255.",
	       NUMBERS(INTEGERS, ONE_OR(3), 0, UINT16_MAX), .flags = TCVL_OPTIONAL,
	       .form = "V,..."),
	OPTION(ZERO_FILL, "zero-fill", LETTERBOX,
	       "Make the bars 0 after values are mapped.", FLAG),
	OPTION(RESIZE_FORMAT, "out-format", RESIZE | ORIENT, "Convert to this.",
	       CHOICE(FORMATS), .flags = TCVL_OPTIONAL, .taken = TCV_USE_DST),
	OPTION(TENSOR_FORMAT, "out-format", TENSORS, "The channels of the output, or YUV.",
	       CHOICE(FORMATS), .flags = TCVL_OPTIONAL, .taken = TCV_USE_DST),
	OPTION(OUT_MATRIX, "out-matrix", RESIZE | ORIENT | TENSORS,
	       "Of a YUV output. Default: a YUV input's, else bt601.",
	       CHOICE(MATRICES), .flags = TCVL_OPTIONAL),
	OPTION(OUT_RANGE, "out-range", RESIZE | ORIENT | TENSORS,
	       "Of a YUV output. Default: a YUV input's, else limited.",
	       CHOICE(RANGES), .flags = TCVL_OPTIONAL),
	OPTION(BGR, "bgr", TENSORS, "Order the channels B, G, R.", FLAG),
	OPTION(PLANAR, "planar", TENSORS, "Write CxHxW, not HxWxC.", FLAG),
	OPTION(TYPE, "type", TENSORS, "Of the output. Default u8, or f32 if values are normalised.",
	       CHOICE(TYPES), .flags = TCVL_OPTIONAL,
	       .taken = BIT(TINYCV_TYPE_U8) | BIT(TINYCV_TYPE_S8) | BIT(TINYCV_TYPE_S16) |
			BIT(TINYCV_TYPE_F16) | BIT(TINYCV_TYPE_F32) | BIT(TINYCV_TYPE_BF16)),
	OPTION(RESCALE, "rescale", TENSORS,
	       "To multiply by first: 1/255 if mean and std are for 0..1.",
	       NUMBERS(REALS, ONE, 0, DBL_MAX), .flags = TCVL_OPTIONAL | TCVL_NOT_ZERO,
	       .form = "R"),
	OPTION(MEAN, "mean", TENSORS,
	       "To subtract next, in output order. Default 0; for s8, 128.",
	       REALS(ONE_OR(3)), .flags = TCVL_OPTIONAL, .form = "V,..."),
	OPTION(STD, "std", TENSORS, "To divide by after that, in the same units. Default 1.",
	       REALS(ONE_OR(3)), .flags = TCVL_OPTIONAL | TCVL_NOT_ZERO, .form = "V,..."),
	OPTION(SCALE, "scale", TENSORS, "Of a quantised integer tensor: to divide by last.",
	       NUMBERS(REALS, ONE, 0, DBL_MAX), .flags = TCVL_OPTIONAL | TCVL_NOT_ZERO,
	       .form = "S"),
	OPTION(ZERO_POINT, "zero-point", TENSORS,
	       "To add after rounding. With this or scale, mean defaults to 0.",
	       WHOLE(INT16_MIN, INT16_MAX), .flags = TCVL_OPTIONAL, .form = "Z"),
	OPTION(PAD_CHANNELS, "pad-channels", LETTERBOX,
	       "Give each pixel N channels, of which the last are zeros.",
	       WHOLE(1, TCV_MAX_CHANNELS), .flags = BOUNDED),
	OPTION(TILE, "tile", LETTERBOX, "Cut the output into tiles of this size.",
	       SIZE(TCV_MAX_SIZE), .flags = BOUNDED),
	OPTION(OVERVIEW, "overview", LETTERBOX,
	       "Add the whole picture at the size of a tile. Default none.", CHOICE(OVERVIEWS)),
	OPTION(PATCH, "patch", LETTERBOX, "Write a list of patches of this size.",
	       SIZE(TCV_MAX_CHANNELS), .flags = BOUNDED),
	OPTION(MERGE, "merge", LETTERBOX, "Keep blocks of NxN patches together. Default 1.",
	       WHOLE(1, MAX_MERGE), .flags = TCVL_LIMITED, .info.initial = 1),
	OPTION(REPEAT, "repeat", LETTERBOX, "Hold each patch N times, as frames. Default 1.",
	       WHOLE(1, MAX_REPEAT), .flags = TCVL_LIMITED, .info.initial = 1),
	OPTION(PATCH_COUNT, "patch-count", LETTERBOX, "Add patches of zeros, up to N in all.",
	       WHOLE(1, TCV_MAX_SIZE), .flags = BOUNDED),
	OPTION(ROTATE, "rotate", LETTERBOX | ORIENT, "Degrees clockwise.", CHOICE(ANGLES)),
	OPTION(FLIP, "flip", LETTERBOX | ORIENT, "h swaps left and right, v top and bottom.",
	       CHOICE(FLIPS)),
	OPTION(TRANSPOSE, "transpose", ORIENT, "Swap rows and columns.", FLAG),
	OPTION(BITS, "bits", ROTL, "By how many, modulo the width of an element.",
	       WHOLE(0, U32_MAX), .info.required = ROTL),

	OPTION(LAYOUT, "layout", 0, "The last three dimensions of an array. Default hwc; IDX nhw.",
	       CHOICE(LAYOUTS)),
	OPTION(IN_FORMAT, "in-format", 0, "Take the input as frames in this format.",
	       CHOICE(FORMATS), .taken = TCV_USE_SOURCE),
	OPTION(IN_SIZE, "in-size", 0, "Size of a raw frame.",
	       SIZE(TCV_MAX_SIZE), .flags = BOUNDED),
	OPTION(IN_STRIDE, "in-stride", 0,
	       "From row to row of a raw frame's first plane. Default: packed.",
	       WHOLE(1, TCV_MAX_STRIDE), .flags = BOUNDED, .form = "BYTES"),
	OPTION(IN_ROWS, "in-rows", 0, "Rows that this plane has room for. Default: the height.",
	       WHOLE(1, TCV_MAX_SIZE), .flags = BOUNDED),
	OPTION(IN_ASPECT, "in-aspect", 0,
	       "Shape of a frame's pixels. Default: what it says, else 1:1.",
	       NUMBERS(INTEGERS, BIT(2), 1, INT32_MAX), .flags = TCVL_OPTIONAL | TCVL_RATIO,
	       .form = "X:Y"),
	OPTION(IN_FIELDS, "in-fields", 0,
	       "Of frames. Default: what they say, else progressive.", CHOICE(FIELD_ORDERS)),
	OPTION(MATRIX, "matrix", 0, "Of YUV frames. Default: what they say, else bt601.",
	       CHOICE(MATRICES)),
	OPTION(RANGE, "range", 0, "Of YUV frames. Default: what they say, else limited.",
	       CHOICE(RANGES)),
	OPTION(ENGINE, "engine", 0, "Where jobs run. Default $TINYCV_ENGINE, else auto.",
	       CHOICE(ENGINES)),
	OPTION(THREADS, "threads", 0, "For the user engine. Default 1.",
	       WHOLE(1, TCVL_MAX_THREADS), .flags = TCVL_LIMITED, .info.initial = 1),
};

/* clang-format on */

/* tolower() would follow the locale, and in Turkish I is not the capital of i. */
static char folded(char c)
{
	if (c >= 'A' && c <= 'Z')
		return c - 'A' + 'a';
	return c == '_' ? '-' : c;
}

bool tcvl_same_word(const char *text, const char *name)
{
	for (; folded(*text) == folded(*name); text++, name++)
		if (!*text)
			return true;
	return false;
}

u32 tcvl_skip_step(const char **name)
{
	static const char word[] = "step";
	const char *at = *name;

	for (size_t i = 0; word[i]; i++)
		if (folded(*at++) != word[i])
			return 0;
	if (*at < '1' || *at >= '0' + TCVL_MAX_STEPS || at[1] != '.')
		return 0;

	*name = at + 2;
	return *at - '0';
}

const struct tinycv_option *tinycv_option_at(uint32_t index)
{
	return index < OPT_COUNT ? &tcvl_options[index].info : NULL;
}

const struct tinycv_option *tinycv_option_find(int op, const char *name)
{
	u32 bit = (u32)op < 32 ? BIT(op) : 0;
	bool in_step = name && op == TINYCV_OP_LETTERBOX &&
		       tcvl_skip_step(&name);

	for (u32 i = 0; name && i < OPT_COUNT; i++) {
		const struct tinycv_option *option = &tcvl_options[i].info;

		if ((op == TINYCV_ANY_OP || option->ops & bit) &&
		    tcvl_same_word(name, option->name))
			return !in_step || tcvl_is_per_step(i) ? option : NULL;
	}
	return NULL;
}

/* Whether an output is planar is a matter of its layout, not of its colours. */
static bool takes_format(u32 uses, const struct tcv_format *format)
{
	if (format->kind == TCV_KIND_RGB && format->planes > 1)
		return uses == TCV_USE_SOURCE;
	return format->kind != TCV_KIND_NONE && (format->uses & uses) == uses;
}

static bool takes(const struct tcvl_option *option, u32 index)
{
	if (option->list == TCVL_FORMATS)
		return takes_format(option->taken, tcv_format(index));
	return !option->taken || option->taken & BIT(index);
}

struct tinycv_choice tinycv_option_choice(const struct tinycv_option *option,
					  uint32_t index)
{
	const struct tcvl_option *row = tcvl_option_of(option);

	for (u32 i = 0;; i++) {
		struct tinycv_choice choice = tcvl_choice(row->list, i);

		if (!choice.name || (takes(row, i) && !index--))
			return choice;
	}
}

const char *tcvl_choice_name(const struct tcvl_option *option, double value)
{
	for (u32 i = 0;; i++) {
		struct tinycv_choice choice = tcvl_choice(option->list, i);

		if (!choice.name || (choice.value == value && takes(option, i)))
			return choice.name;
	}
}

const char *tinycv_option_form(const struct tinycv_option *option)
{
	static _Thread_local char form[200];
	size_t used = 0;

	if (!tcvl_option_of(option)->list)
		return tcvl_option_of(option)->form ?: "N";

	for (u32 i = 0; used < sizeof(form); i++) {
		const char *name = tinycv_option_choice(option, i).name;

		if (!name)
			break;
		used += snprintf(form + used, sizeof(form) - used, "%s%s",
				 i ? "|" : "", name);
	}
	return form;
}
