// SPDX-License-Identifier: MIT
/* The subcommands and options, as the parser and --help know them. */
#include "request.h"

#define INFO (1U << COMMAND_INFO)
#define RESIZE (1U << COMMAND_RESIZE)
#define POOL (1U << COMMAND_POOL)
#define BORDER (1U << COMMAND_BORDER)
#define LETTERBOX (1U << COMMAND_LETTERBOX)
#define ORIENT (1U << COMMAND_ORIENT)
#define ROTL (1U << COMMAND_ROTL)
#define JOBS (RESIZE | POOL | BORDER | LETTERBOX | ORIENT | ROTL)
#define NO_COMMAND (1U << COMMAND_COUNT)

const struct command_info command_infos[COMMAND_COUNT] = {
	[COMMAND_INFO] = {
		"info", "Show the node, engines, limits and counters",
		"",
	},
	[COMMAND_RESIZE] = {
		"resize", "Scale an image, or a part of it",
		" photo.jpg small.png --size 320x240 --filter area",
	},
	[COMMAND_POOL] = {
		"pool", "Reduce windows to their maximum, mean or root mean square",
		" in.npy out.npy --op max --kernel 3x3 --stride 2x2",
	},
	[COMMAND_BORDER] = {
		"border", "Surround an image",
		" photo.jpg framed.png --pad 8,8,8,8 --value 255,0,0",
	},
	[COMMAND_LETTERBOX] = {
		"letterbox", "Fit a frame into a tensor, keeping its aspect ratio",
		" photo.jpg in.npy --size 640x640 --planar --type f32 --std 255",
	},
	[COMMAND_ORIENT] = {
		"orient", "Rotate, then flip, then transpose",
		" photo.jpg turned.png --rotate 90",
	},
	[COMMAND_ROTL] = {
		"rotl", "Rotate the bits of each element to the left",
		" sensor.npy aligned.npy --bits 4",
	},
};

static const struct choice filters[] = {
	{ "linear", TINYCV_FILTER_LINEAR },
	{ "nearest", TINYCV_FILTER_NEAREST },
	{ "area", TINYCV_FILTER_AREA },
	{ "antialias", TINYCV_FILTER_ANTIALIAS },
	{},
};

static const struct choice coords[] = {
	{ "half-pixel", TINYCV_COORDS_HALF_PIXEL },
	{ "align-corners", TINYCV_COORDS_ALIGN_CORNERS },
	{ "asymmetric", TINYCV_COORDS_ASYMMETRIC },
	{},
};

static const struct choice pool_modes[] = {
	{ "max", TINYCV_POOL_MAX },
	{ "avg", TINYCV_POOL_AVG },
	{ "l2", TINYCV_POOL_L2 },
	{},
};

static const struct choice border_modes[] = {
	{ "constant", TINYCV_BORDER_CONSTANT },
	{ "replicate", TINYCV_BORDER_REPLICATE },
	{ "reflect", TINYCV_BORDER_REFLECT },
	{ "reflect101", TINYCV_BORDER_REFLECT101 },
	{ "wrap", TINYCV_BORDER_WRAP },
	{},
};

static const struct choice tensor_types[] = {
	{ "u8", TINYCV_TYPE_U8 },
	{ "s8", TINYCV_TYPE_S8 },
	{ "f16", TINYCV_TYPE_F16 },
	{ "f32", TINYCV_TYPE_F32 },
	{},
};

static const struct choice turns[] = {
	{ "90", 1 },
	{ "180", 2 },
	{ "270", 3 },
	{},
};

static const struct choice flips[] = {
	{ "h", TINYCV_ORIENT_FLIP_H },
	{ "v", TINYCV_ORIENT_FLIP_V },
	{ "hv", TINYCV_ORIENT_FLIP_H | TINYCV_ORIENT_FLIP_V },
	{},
};

static const struct choice raw_formats[] = {
	{ "nv12", TINYCV_FORMAT_NV12 },
	{ "nv21", TINYCV_FORMAT_NV21 },
	{ "i420", TINYCV_FORMAT_I420 },
	{ "yuyv", TINYCV_FORMAT_YUYV },
	{ "uyvy", TINYCV_FORMAT_UYVY },
	{ "gray", TINYCV_FORMAT_GRAY },
	{ "rgb", TINYCV_FORMAT_RGB },
	{ "bgr", TINYCV_FORMAT_BGR },
	{ "rgba", TINYCV_FORMAT_RGBA },
	{ "bgra", TINYCV_FORMAT_BGRA },
	{},
};

static const struct choice matrices[] = {
	{ "bt601", TINYCV_MATRIX_BT601 },
	{ "bt709", TINYCV_MATRIX_BT709 },
	{},
};

static const struct choice ranges[] = {
	{ "limited", TINYCV_RANGE_LIMITED },
	{ "full", TINYCV_RANGE_FULL },
	{},
};

static const struct choice engines[] = {
	{ "auto", TINYCV_ENGINE_AUTO },
	{ "accel", TINYCV_ENGINE_ACCEL },
	{ "cpu", TINYCV_ENGINE_CPU },
	{ "user", TINYCV_ENGINE_USER },
	{},
};

#define TAKES(text, parser) .form = text, .parse = parser

const struct option_info option_infos[OPT_COUNT] = {
	[OPT_SIZE] = {
		"size", "Size of the output.", RESIZE | LETTERBOX,
		.required = RESIZE | LETTERBOX, TAKES("WxH", parse_size),
	},
	[OPT_FILTER] = {
		"filter", "Default linear. Area and antialias smooth a reduction.",
		RESIZE | LETTERBOX, .choices = filters,
	},
	[OPT_CROP] = {
		"crop", "Take only this part of the input.", RESIZE | LETTERBOX,
		TAKES("WxH+X+Y", parse_rect),
	},
	[OPT_COORDS] = {
		"coords", "Where linear and nearest sample. Default half-pixel.",
		RESIZE | LETTERBOX, .choices = coords,
	},
	[OPT_OP] = {
		"op", "What a window yields.", POOL, .required = POOL,
		.choices = pool_modes,
	},
	[OPT_KERNEL] = {
		"kernel", "Taps in a window. Required, or else --global.", POOL,
		TAKES("WxH", parse_size),
	},
	[OPT_GLOBAL] = { "global", "One window: the whole image.", POOL },
	[OPT_STRIDE] = {
		"stride", "Distance between windows. Default: the kernel.", POOL,
		TAKES("WxH", parse_size),
	},
	[OPT_PAD] = {
		"pad", "Pixels at the top, right, bottom and left.", POOL | BORDER,
		.required = BORDER, TAKES("T,R,B,L", parse_edges),
	},
	[OPT_DILATION] = {
		"dilation", "Distance between taps. Default 1x1.", POOL,
		TAKES("WxH", parse_size),
	},
	[OPT_CEIL] = { "ceil", "Round the size of the output up.", POOL },
	[OPT_COUNT_PAD] = {
		"count-pad", "Count padding in the divisor of avg and l2.", POOL,
	},
	[OPT_MODE] = {
		"mode", "What the border holds. Default constant.", BORDER,
		.choices = border_modes,
	},
	[OPT_VALUE] = {
		"value", "The constant: one for all channels or one each. Default 0.",
		BORDER, TAKES("V,...", parse_numbers),
	},
	[OPT_IN_PLACE] = {
		"in-place", "Overwrite the edges of the image, which keeps its size.",
		BORDER,
	},
	[OPT_FILL] = {
		"fill", "Gray or R,G,B of the bars, before --mean. Default 114.",
		LETTERBOX, TAKES("V,...", parse_colour),
	},
	[OPT_BGR] = { "bgr", "Order the channels B, G, R.", LETTERBOX },
	[OPT_PLANAR] = { "planar", "Write CxHxW, not HxWxC.", LETTERBOX },
	[OPT_TYPE] = {
		"type", "Elements of the output. Default u8.", LETTERBOX,
		.choices = tensor_types,
	},
	[OPT_MEAN] = {
		"mean", "To subtract, in 0..255 units and output order. Default 0; s8 128.",
		LETTERBOX, TAKES("V,...", parse_means),
	},
	[OPT_STD] = {
		"std", "To divide by then, likewise. Default 1.", LETTERBOX,
		TAKES("V,...", parse_divisors),
	},
	[OPT_ROTATE] = {
		"rotate", "Degrees clockwise.", ORIENT, .choices = turns,
	},
	[OPT_FLIP] = {
		"flip", "h swaps left and right, v top and bottom.", ORIENT,
		.choices = flips,
	},
	[OPT_TRANSPOSE] = { "transpose", "Swap rows and columns.", ORIENT },
	[OPT_BITS] = {
		"bits", "By how many, modulo the width of an element.", ROTL,
		.required = ROTL, TAKES("N", parse_number),
	},
	[OPT_IN_FORMAT] = {
		"in-format", "Read IN as packed raw frames, and convert them to RGB.",
		JOBS, .choices = raw_formats,
	},
	[OPT_IN_SIZE] = {
		"in-size", "Size of a raw frame.", JOBS, TAKES("WxH", parse_size),
	},
	[OPT_MATRIX] = {
		"matrix", "Of YUV frames. Default bt601.", JOBS, .choices = matrices,
	},
	[OPT_RANGE] = {
		"range", "Of YUV frames. Default limited.", JOBS, .choices = ranges,
	},
	[OPT_ENGINE] = {
		"engine", "Where jobs run. Default $TINYCV_ENGINE, else auto.",
		JOBS | INFO, .choices = engines,
	},
	[OPT_NODE] = {
		"node", "Use this node of /dev/accel, not the best one.",
		JOBS | INFO, TAKES("PATH", parse_text),
	},
	[OPT_THREADS] = {
		"threads", "For the user engine. Default 1.", JOBS,
		TAKES("N", parse_count),
	},
	[OPT_QUIET] = { "quiet", "Report failures only.", JOBS },
	[OPT_HELP] = { "help", "Show this text.", JOBS | INFO | NO_COMMAND },
	[OPT_VERSION] = { "version", "Show the version.", NO_COMMAND },
};
