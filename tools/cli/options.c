// SPDX-License-Identifier: MIT
/* The subcommands and options, as the parser and --help know them. */
#include "request.h"
#include "shape.h"

#define INFO (1U << COMMAND_INFO)
#define RESIZE (1U << COMMAND_RESIZE)
#define POOL (1U << COMMAND_POOL)
#define BORDER (1U << COMMAND_BORDER)
#define LETTERBOX (1U << COMMAND_LETTERBOX)
#define ORIENT (1U << COMMAND_ORIENT)
#define ROTL (1U << COMMAND_ROTL)
#define WARP (1U << COMMAND_WARP)
#define BLUR (1U << COMMAND_BLUR)
#define SELFTEST (1U << COMMAND_SELFTEST)
#define JOBS (RESIZE | POOL | BORDER | LETTERBOX | ORIENT | ROTL | WARP | BLUR)
#define NO_COMMAND (1U << COMMAND_COUNT)

const struct command_info command_infos[COMMAND_COUNT] = {
	[COMMAND_INFO] = {
		.name = "info",
		.summary = "Show the node, engines, limits and counters",
	},
	[COMMAND_RESIZE] = {
		.name = "resize",
		.summary = "Scale an image, or a part of it",
		.example = "photo.jpg small.png --size 320x240 --filter area",
	},
	[COMMAND_POOL] = {
		.name = "pool",
		.summary = "Reduce windows to their maximum, mean or root mean square",
		.example = "in.npy out.npy --op max --kernel 3x3 --stride 2x2",
	},
	[COMMAND_BORDER] = {
		.name = "border",
		.summary = "Surround an image",
		.example = "photo.jpg framed.png --pad 8,8,8,8 --value 255,0,0",
	},
	[COMMAND_LETTERBOX] = {
		.name = "letterbox",
		.summary = "Crop, turn, scale and place a frame, as a model's input",
		.example = "photo.jpg in.npy --size 640x640 --planar --type f32 --std 255",
	},
	[COMMAND_ORIENT] = {
		.name = "orient",
		.summary = "Rotate, then flip, then transpose",
		.example = "photo.jpg turned.png --rotate 90",
	},
	[COMMAND_ROTL] = {
		.name = "rotl",
		.summary = "Rotate the bits of each element to the left",
		.example = "sensor.npy aligned.npy --bits 4",
	},
	[COMMAND_WARP] = {
		.name = "warp",
		.summary = "Apply an affine transform",
		.example = "photo.jpg face.png --size 112x112 --transform 0.5,0.1,-40,-0.1,0.5,-8",
	},
	[COMMAND_BLUR] = {
		.name = "blur",
		.summary = "Apply a Gaussian filter",
		.example = "photo.jpg soft.png --kernel 5x5 --sigma 1.2",
	},
	[COMMAND_SELFTEST] = {
		.name = "selftest",
		.summary = "Check and time each engine with each kind of memory",
	},
};

static const struct choice filters[] = {
	{ "linear", TINYCV_FILTER_LINEAR },
	{ "nearest", TINYCV_FILTER_NEAREST },
	{ "area", TINYCV_FILTER_AREA },
	{ "antialias", TINYCV_FILTER_ANTIALIAS },
	{ "bicubic", TINYCV_FILTER_BICUBIC },
	{},
};

static const struct choice coords[] = {
	{ "half-pixel", TINYCV_COORDS_HALF_PIXEL },
	{ "align-corners", TINYCV_COORDS_ALIGN_CORNERS },
	{ "asymmetric", TINYCV_COORDS_ASYMMETRIC },
	{},
};

static const struct choice fits[] = {
	{ "contain", 0 },
	{ "cover", TINYCV_LETTERBOX_COVER },
	{ "stretch", TINYCV_LETTERBOX_STRETCH },
	{},
};

static const struct choice alignments[] = {
	{ "center", 0 },
	{ "top-left", TINYCV_LETTERBOX_TOP_LEFT },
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

static const struct choice warp_modes[] = {
	{ "constant", TINYCV_BORDER_CONSTANT },
	{ "replicate", TINYCV_BORDER_REPLICATE },
	{},
};

static const struct choice blur_modes[] = {
	{ "constant", TINYCV_BORDER_CONSTANT },
	{ "replicate", TINYCV_BORDER_REPLICATE },
	{ "reflect", TINYCV_BORDER_REFLECT },
	{ "reflect101", TINYCV_BORDER_REFLECT101 },
	{},
};

static const struct choice out_formats[] = {
	{ "gray", TINYCV_FORMAT_GRAY }, { "rgb", TINYCV_FORMAT_RGB },
	{ "bgr", TINYCV_FORMAT_BGR },	{ "rgba", TINYCV_FORMAT_RGBA },
	{ "bgra", TINYCV_FORMAT_BGRA }, { "nv12", TINYCV_FORMAT_NV12 },
	{ "i420", TINYCV_FORMAT_I420 }, {},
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

static const struct choice layouts[] = {
	{ "hwc", LAYOUT_HWC },
	{ "chw", LAYOUT_CHW },
	{ "nhw", LAYOUT_NHW },
	{},
};

static const struct choice raw_formats[] = {
	{ "nv12", TINYCV_FORMAT_NV12 },
	{ "nv21", TINYCV_FORMAT_NV21 },
	{ "i420", TINYCV_FORMAT_I420 },
	{ "yv12", TINYCV_FORMAT_YV12 },
	{ "p010", TINYCV_FORMAT_P010 },
	{ "nv16", TINYCV_FORMAT_NV16 },
	{ "nv24", TINYCV_FORMAT_NV24 },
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

const struct option_info option_infos[OPT_COUNT] = {
	[OPT_SIZE] = {
		.name = "size",
		.help = "Size of the output.",
		.commands = RESIZE | LETTERBOX | WARP,
		.required = RESIZE | LETTERBOX | WARP,
		.form = "WxH",
		.parse = parse_size,
	},
	[OPT_FILTER] = {
		.name = "filter",
		.help = "Default linear. The last three smooth a reduction.",
		.commands = RESIZE | LETTERBOX,
		.choices = filters,
	},
	[OPT_CROP] = {
		.name = "crop",
		.help = "Take only this part of the input.",
		.commands = RESIZE | LETTERBOX,
		.form = "WxH+X+Y",
		.parse = parse_rect,
	},
	[OPT_PAD_CROP] = {
		.name = "pad-crop",
		.help = "Let the crop leave the input, which the fill surrounds.",
		.commands = LETTERBOX,
	},
	[OPT_COORDS] = {
		.name = "coords",
		.help = "Where linear and nearest sample. Default half-pixel.",
		.commands = RESIZE | LETTERBOX,
		.choices = coords,
	},
	[OPT_FIT] = {
		.name = "fit",
		.help = "Add bars, cut off the excess, or distort. Default contain.",
		.commands = LETTERBOX,
		.choices = fits,
	},
	[OPT_SHORT_SIDE] = {
		.name = "short-side",
		.help = "Scale the shorter side to N, and cut off the excess.",
		.commands = LETTERBOX,
		.form = "N",
		.parse = parse_count,
	},
	[OPT_CONTENT] = {
		.name = "content",
		.help = "Scale to WxH and put that at X, Y, which may be negative.",
		.commands = LETTERBOX,
		.form = "WxH+X+Y",
		.parse = parse_rect,
	},
	[OPT_ALIGN] = {
		.name = "align",
		.help = "Where the picture goes. Default center.",
		.commands = LETTERBOX,
		.choices = alignments,
	},
	[OPT_MULTIPLE] = {
		.name = "multiple",
		.help = "Shrink the output by steps of N while the picture fits.",
		.commands = LETTERBOX,
		.form = "N",
		.parse = parse_count,
	},
	[OPT_SCALE_FIRST] = {
		.name = "scale-first",
		.help = "Scale YUV planes and then convert: faster, and other bytes.",
		.commands = LETTERBOX,
	},
	[OPT_TRANSFORM] = {
		.name = "transform",
		.help = "Input (x, y) goes to (ax + by + c, dx + ey + f).",
		.commands = WARP,
		.required = WARP,
		.form = "a,b,c,d,e,f",
		.parse = parse_transform,
	},
	[OPT_INVERSE] = {
		.name = "inverse",
		.help = "The transform maps the output to the input.",
		.commands = WARP,
	},
	[OPT_BLUR_KERNEL] = {
		.name = "kernel",
		.help = "Taps across and down, both odd. Required, or else --sigma.",
		.commands = BLUR,
		.form = "WxH",
		.parse = parse_size,
	},
	[OPT_SIGMA] = {
		.name = "sigma",
		.help = "Standard deviation. Default: from the kernel, as in OpenCV.",
		.commands = BLUR,
		.form = "S[,SY]",
		.parse = parse_sigmas,
	},
	[OPT_OP] = {
		.name = "op",
		.help = "What a window yields.",
		.commands = POOL,
		.required = POOL,
		.choices = pool_modes,
	},
	[OPT_KERNEL] = {
		.name = "kernel",
		.help = "Taps in a window. Required, or else --global.",
		.commands = POOL,
		.form = "WxH",
		.parse = parse_size,
	},
	[OPT_GLOBAL] = {
		.name = "global",
		.help = "One window: the whole image.",
		.commands = POOL,
	},
	[OPT_STRIDE] = {
		.name = "stride",
		.help = "Distance between windows. Default: the kernel.",
		.commands = POOL,
		.form = "WxH",
		.parse = parse_size,
	},
	[OPT_PAD] = {
		.name = "pad",
		.help = "Pixels at the top, right, bottom and left.",
		.commands = POOL | BORDER,
		.required = BORDER,
		.form = "T,R,B,L",
		.parse = parse_edges,
	},
	[OPT_DILATION] = {
		.name = "dilation",
		.help = "Distance between taps. Default 1x1.",
		.commands = POOL,
		.form = "WxH",
		.parse = parse_size,
	},
	[OPT_CEIL] = {
		.name = "ceil",
		.help = "Round the size of the output up.",
		.commands = POOL,
	},
	[OPT_COUNT_PAD] = {
		.name = "count-pad",
		.help = "Count padding in the divisor of avg and l2.",
		.commands = POOL,
	},
	[OPT_MODE] = {
		.name = "mode",
		.help = "What the border holds. Default constant.",
		.commands = BORDER,
		.choices = border_modes,
	},
	[OPT_WARP_MODE] = {
		.name = "mode",
		.help = "What surrounds the input. Default constant.",
		.commands = WARP,
		.choices = warp_modes,
	},
	[OPT_BLUR_MODE] = {
		.name = "mode",
		.help = "What surrounds the input. Default reflect101.",
		.commands = BLUR,
		.choices = blur_modes,
	},
	[OPT_VALUE] = {
		.name = "value",
		.help = "The constant: one for all channels or one each. Default 0.",
		.commands = BORDER | WARP,
		.form = "V,...",
		.parse = parse_constants,
	},
	[OPT_IN_PLACE] = {
		.name = "in-place",
		.help = "Overwrite the edges of the image, which keeps its size.",
		.commands = BORDER,
	},
	[OPT_FILL] = {
		.name = "fill",
		.help = "Gray or R,G,B of the bars, before --mean. Default 114.",
		.commands = LETTERBOX,
		.form = "V,...",
		.parse = parse_colour,
	},
	[OPT_OUT_FORMAT] = {
		.name = "out-format",
		.help = "Convert to this. Only resize writes nv12 and i420.",
		.commands = RESIZE | LETTERBOX | WARP,
		.choices = out_formats,
	},
	[OPT_BGR] = {
		.name = "bgr",
		.help = "Order the channels B, G, R.",
		.commands = LETTERBOX | WARP,
	},
	[OPT_PLANAR] = {
		.name = "planar",
		.help = "Write CxHxW, not HxWxC.",
		.commands = LETTERBOX | WARP,
	},
	[OPT_TYPE] = {
		.name = "type",
		.help = "Elements of the output. Default u8.",
		.commands = LETTERBOX | WARP,
		.choices = tensor_types,
	},
	[OPT_MEAN] = {
		.name = "mean",
		.help = "To subtract, in 0..255 units and output order. Default 0; s8 128.",
		.commands = LETTERBOX | WARP,
		.form = "V,...",
		.parse = parse_means,
	},
	[OPT_STD] = {
		.name = "std",
		.help = "To divide by then, likewise. Default 1.",
		.commands = LETTERBOX | WARP,
		.form = "V,...",
		.parse = parse_divisors,
	},
	[OPT_SCALE] = {
		.name = "scale",
		.help = "Of a quantised u8 or s8 tensor: to divide by last.",
		.commands = LETTERBOX | WARP,
		.form = "S",
		.parse = parse_scale,
	},
	[OPT_ZERO_POINT] = {
		.name = "zero-point",
		.help = "To add after rounding. With either, --mean defaults to 0.",
		.commands = LETTERBOX | WARP,
		.form = "Z",
		.parse = parse_integer,
	},
	[OPT_ROTATE] = {
		.name = "rotate",
		.help = "Degrees clockwise.",
		.commands = LETTERBOX | ORIENT,
		.choices = turns,
	},
	[OPT_FLIP] = {
		.name = "flip",
		.help = "h swaps left and right, v top and bottom.",
		.commands = LETTERBOX | ORIENT,
		.choices = flips,
	},
	[OPT_TRANSPOSE] = {
		.name = "transpose",
		.help = "Swap rows and columns.",
		.commands = ORIENT,
	},
	[OPT_BITS] = {
		.name = "bits",
		.help = "By how many, modulo the width of an element.",
		.commands = ROTL,
		.required = ROTL,
		.form = "N",
		.parse = parse_number,
	},
	[OPT_LAYOUT] = {
		.name = "layout",
		.help = "The last three dimensions of an array. Default hwc; IDX nhw.",
		.commands = JOBS,
		.choices = layouts,
	},
	[OPT_IN_FORMAT] = {
		.name = "in-format",
		.help = "Read IN as raw frames, and convert them to RGB.",
		.commands = JOBS,
		.choices = raw_formats,
	},
	[OPT_IN_SIZE] = {
		.name = "in-size",
		.help = "Size of a raw frame.",
		.commands = JOBS,
		.form = "WxH",
		.parse = parse_size,
	},
	[OPT_IN_STRIDE] = {
		.name = "in-stride",
		.help = "From row to row of a raw frame's first plane. Default: packed.",
		.commands = JOBS,
		.form = "BYTES",
		.parse = parse_count,
	},
	[OPT_IN_ROWS] = {
		.name = "in-rows",
		.help = "Rows that this plane has room for. Default: the height.",
		.commands = JOBS,
		.form = "N",
		.parse = parse_count,
	},
	[OPT_MATRIX] = {
		.name = "matrix",
		.help = "Of YUV frames. Default bt601.",
		.commands = JOBS,
		.choices = matrices,
	},
	[OPT_RANGE] = {
		.name = "range",
		.help = "Of YUV frames. Default limited, or what a Y4M stream says.",
		.commands = JOBS,
		.choices = ranges,
	},
	[OPT_TEST_SIZE] = {
		.name = "size",
		.help = "Size of each job's source. Default 131x75.",
		.commands = SELFTEST,
		.form = "WxH",
		.parse = parse_size,
	},
	[OPT_ROUNDS] = {
		.name = "rounds",
		.help = "How often each job runs, on other bytes. Default 4.",
		.commands = SELFTEST,
		.form = "N",
		.parse = parse_count,
	},
	[OPT_SEED] = {
		.name = "seed",
		.help = "Decides those bytes. Default 1.",
		.commands = SELFTEST,
		.form = "N",
		.parse = parse_number,
	},
	[OPT_ENGINE] = {
		.name = "engine",
		.help = "Where jobs run. Default $TINYCV_ENGINE, else auto.",
		.commands = JOBS | INFO | SELFTEST,
		.choices = engines,
	},
	[OPT_NODE] = {
		.name = "node",
		.help = "Use this device node, not the best one.",
		.commands = JOBS | INFO | SELFTEST,
		.form = "PATH",
		.parse = parse_text,
	},
	[OPT_THREADS] = {
		.name = "threads",
		.help = "For the user engine. Default 1.",
		.commands = JOBS,
		.form = "N",
		.parse = parse_count,
	},
	[OPT_QUIET] = {
		.name = "quiet",
		.help = "Report failures only.",
		.commands = JOBS,
	},
	[OPT_HELP] = {
		.name = "help",
		.help = "Show this text.",
		.commands = JOBS | INFO | SELFTEST | NO_COMMAND,
	},
	[OPT_VERSION] = {
		.name = "version",
		.help = "Show the version.",
		.commands = NO_COMMAND,
	},
};
