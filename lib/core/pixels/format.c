// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "format.h"

#define FOURCC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (u32)(d) << 24)

#define CONVERTED (TCV_USE_SOURCE | TCV_USE_DST)
#define ANY_USE (TCV_USE_INTERLEAVED | CONVERTED)

/* clang-format off */
const struct tcv_format tcv_formats[] = {
	[DRM_TINYCV_FORMAT_NONE] = {
		TCV_NAMES("none"),
		.kind = TCV_KIND_NONE, .uses = ANY_USE,
		.planes = 1,
	},
	[DRM_TINYCV_FORMAT_GRAY] = {
		TCV_NAMES("gray", "grey", "gray8"), .fourcc = FOURCC('R', '8', ' ', ' '),
		.kind = TCV_KIND_GRAY, .channels = 1, .uses = ANY_USE,
		.planes = 1, .layout = { { 1, 0, 0 } },
		.components = { { 0, 0, 1 } },
	},
	[DRM_TINYCV_FORMAT_RGB] = {
		TCV_NAMES("rgb", "rgb24"), .fourcc = FOURCC('B', 'G', '2', '4'),
		.kind = TCV_KIND_RGB, .channels = 3, .uses = ANY_USE,
		.planes = 1, .layout = { { 3, 0, 0 } },
		.components = { { 0, 0, 3 }, { 0, 1, 3 }, { 0, 2, 3 } },
	},
	[DRM_TINYCV_FORMAT_BGR] = {
		TCV_NAMES("bgr", "bgr24"), .fourcc = FOURCC('R', 'G', '2', '4'),
		.kind = TCV_KIND_RGB, .channels = 3, .uses = ANY_USE,
		.planes = 1, .layout = { { 3, 0, 0 } },
		.components = { { 0, 2, 3 }, { 0, 1, 3 }, { 0, 0, 3 } },
	},
	[DRM_TINYCV_FORMAT_RGBA] = {
		TCV_NAMES("rgba"), .fourcc = FOURCC('A', 'B', '2', '4'),
		.kind = TCV_KIND_RGB, .channels = 4, .alpha = true, .uses = ANY_USE,
		.planes = 1, .layout = { { 4, 0, 0 } },
		.components = { { 0, 0, 4 }, { 0, 1, 4 }, { 0, 2, 4 }, { 0, 3, 4 } },
	},
	[DRM_TINYCV_FORMAT_BGRA] = {
		TCV_NAMES("bgra"), .fourcc = FOURCC('A', 'R', '2', '4'),
		.kind = TCV_KIND_RGB, .channels = 4, .alpha = true, .uses = ANY_USE,
		.planes = 1, .layout = { { 4, 0, 0 } },
		.components = { { 0, 2, 4 }, { 0, 1, 4 }, { 0, 0, 4 }, { 0, 3, 4 } },
	},
	[DRM_TINYCV_FORMAT_NV12] = {
		TCV_NAMES("nv12"), .fourcc = FOURCC('N', 'V', '1', '2'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 2, .layout = { { 1, 0, 0 }, { 2, 1, 1 } },
		.components = { { 0, 0, 1 }, { 1, 0, 2 }, { 1, 1, 2 } },
	},
	[DRM_TINYCV_FORMAT_NV21] = {
		TCV_NAMES("nv21"), .fourcc = FOURCC('N', 'V', '2', '1'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 2, .layout = { { 1, 0, 0 }, { 2, 1, 1 } },
		.components = { { 0, 0, 1 }, { 1, 1, 2 }, { 1, 0, 2 } },
	},
	[DRM_TINYCV_FORMAT_I420] = {
		TCV_NAMES("i420", "yuv420p", "yu12"), .fourcc = FOURCC('Y', 'U', '1', '2'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 3, .layout = { { 1, 0, 0 }, { 1, 1, 1 }, { 1, 1, 1 } },
		.components = { { 0, 0, 1 }, { 1, 0, 1 }, { 2, 0, 1 } },
	},
	[DRM_TINYCV_FORMAT_YUYV] = {
		TCV_NAMES("yuyv", "yuyv422", "yuy2"), .fourcc = FOURCC('Y', 'U', 'Y', 'V'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 1, .layout = { { 4, 1, 0 } },
		.components = { { 0, 0, 2 }, { 0, 1, 4 }, { 0, 3, 4 } },
	},
	[DRM_TINYCV_FORMAT_UYVY] = {
		TCV_NAMES("uyvy", "uyvy422"), .fourcc = FOURCC('U', 'Y', 'V', 'Y'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 1, .layout = { { 4, 1, 0 } },
		.components = { { 0, 1, 2 }, { 0, 0, 4 }, { 0, 2, 4 } },
	},
	[DRM_TINYCV_FORMAT_RGB_PLANAR] = {
		TCV_NAMES("rgb-planar", "rgbp"),
		.kind = TCV_KIND_RGB, .channels = 3, .uses = CONVERTED,
		.planes = 3, .layout = { { 1, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 } },
		.components = { { 0, 0, 1 }, { 1, 0, 1 }, { 2, 0, 1 } },
	},
	[DRM_TINYCV_FORMAT_BGR_PLANAR] = {
		TCV_NAMES("bgr-planar", "bgrp"),
		.kind = TCV_KIND_RGB, .channels = 3, .uses = CONVERTED,
		.planes = 3, .layout = { { 1, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 } },
		.components = { { 2, 0, 1 }, { 1, 0, 1 }, { 0, 0, 1 } },
	},
	[DRM_TINYCV_FORMAT_NV16] = {
		TCV_NAMES("nv16"), .fourcc = FOURCC('N', 'V', '1', '6'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 2, .layout = { { 1, 0, 0 }, { 2, 1, 0 } },
		.components = { { 0, 0, 1 }, { 1, 0, 2 }, { 1, 1, 2 } },
	},
	[DRM_TINYCV_FORMAT_NV24] = {
		TCV_NAMES("nv24"), .fourcc = FOURCC('N', 'V', '2', '4'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 2, .layout = { { 1, 0, 0 }, { 2, 0, 0 } },
		.components = { { 0, 0, 1 }, { 1, 0, 2 }, { 1, 1, 2 } },
	},
	[DRM_TINYCV_FORMAT_YV12] = {
		TCV_NAMES("yv12"), .fourcc = FOURCC('Y', 'V', '1', '2'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 3, .layout = { { 1, 0, 0 }, { 1, 1, 1 }, { 1, 1, 1 } },
		.components = { { 0, 0, 1 }, { 2, 0, 1 }, { 1, 0, 1 } },
	},
	/* The components are the high bytes of 16-bit samples. */
	[DRM_TINYCV_FORMAT_P010] = {
		TCV_NAMES("p010", "p010le", "p010_10le"), .fourcc = FOURCC('P', '0', '1', '0'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 2, .layout = { { 2, 0, 0 }, { 4, 1, 1 } },
		.components = { { 0, 1, 2 }, { 1, 1, 4 }, { 1, 3, 4 } },
	},
	[DRM_TINYCV_FORMAT_GRAY16] = {
		TCV_NAMES("gray16", "gray16_le", "gray16le", "y16"),
		.fourcc = FOURCC('R', '1', '6', ' '), .type = DRM_TINYCV_TYPE_U16,
		.kind = TCV_KIND_GRAY, .channels = 1, .uses = TCV_USE_INTERLEAVED | TCV_USE_SOURCE,
		.planes = 1, .layout = { { 1, 0, 0 } },
		.components = { { 0, 0, 1 } },
	},
	[DRM_TINYCV_FORMAT_I422] = {
		TCV_NAMES("i422", "yuv422p", "y42b", "yu16"),
		.fourcc = FOURCC('Y', 'U', '1', '6'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 3, .layout = { { 1, 0, 0 }, { 1, 1, 0 }, { 1, 1, 0 } },
		.components = { { 0, 0, 1 }, { 1, 0, 1 }, { 2, 0, 1 } },
	},
	[DRM_TINYCV_FORMAT_I444] = {
		TCV_NAMES("i444", "yuv444p", "y444", "yu24"),
		.fourcc = FOURCC('Y', 'U', '2', '4'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 3, .layout = { { 1, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 } },
		.components = { { 0, 0, 1 }, { 1, 0, 1 }, { 2, 0, 1 } },
	},
	[DRM_TINYCV_FORMAT_I440] = {
		TCV_NAMES("i440", "yuv440p"),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 3, .layout = { { 1, 0, 0 }, { 1, 0, 1 }, { 1, 0, 1 } },
		.components = { { 0, 0, 1 }, { 1, 0, 1 }, { 2, 0, 1 } },
	},
	[DRM_TINYCV_FORMAT_I010] = {
		TCV_NAMES("i010", "yuv420p10le", "i420_10le"),
		.fourcc = FOURCC('S', '0', '1', '0'),
		.kind = TCV_KIND_YUV, .channels = 3, .deep = true, .uses = CONVERTED,
		.planes = 3, .layout = { { 2, 0, 0 }, { 2, 1, 1 }, { 2, 1, 1 } },
		.components = { { 0, 0, 2 }, { 1, 0, 2 }, { 2, 0, 2 } },
	},
	[DRM_TINYCV_FORMAT_I210] = {
		TCV_NAMES("i210", "yuv422p10le", "i422_10le"),
		.fourcc = FOURCC('S', '2', '1', '0'),
		.kind = TCV_KIND_YUV, .channels = 3, .deep = true, .uses = CONVERTED,
		.planes = 3, .layout = { { 2, 0, 0 }, { 2, 1, 0 }, { 2, 1, 0 } },
		.components = { { 0, 0, 2 }, { 1, 0, 2 }, { 2, 0, 2 } },
	},
	[DRM_TINYCV_FORMAT_I410] = {
		TCV_NAMES("i410", "yuv444p10le", "y444_10le"),
		.fourcc = FOURCC('S', '4', '1', '0'),
		.kind = TCV_KIND_YUV, .channels = 3, .deep = true, .uses = CONVERTED,
		.planes = 3, .layout = { { 2, 0, 0 }, { 2, 0, 0 }, { 2, 0, 0 } },
		.components = { { 0, 0, 2 }, { 1, 0, 2 }, { 2, 0, 2 } },
	},
	[DRM_TINYCV_FORMAT_NV61] = {
		TCV_NAMES("nv61"), .fourcc = FOURCC('N', 'V', '6', '1'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 2, .layout = { { 1, 0, 0 }, { 2, 1, 0 } },
		.components = { { 0, 0, 1 }, { 1, 1, 2 }, { 1, 0, 2 } },
	},
	[DRM_TINYCV_FORMAT_NV42] = {
		TCV_NAMES("nv42"), .fourcc = FOURCC('N', 'V', '4', '2'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 2, .layout = { { 1, 0, 0 }, { 2, 0, 0 } },
		.components = { { 0, 0, 1 }, { 1, 1, 2 }, { 1, 0, 2 } },
	},
	[DRM_TINYCV_FORMAT_YVYU] = {
		TCV_NAMES("yvyu", "yvyu422"), .fourcc = FOURCC('Y', 'V', 'Y', 'U'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 1, .layout = { { 4, 1, 0 } },
		.components = { { 0, 0, 2 }, { 0, 3, 4 }, { 0, 1, 4 } },
	},
	[DRM_TINYCV_FORMAT_VYUY] = {
		TCV_NAMES("vyuy"), .fourcc = FOURCC('V', 'Y', 'U', 'Y'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 1, .layout = { { 4, 1, 0 } },
		.components = { { 0, 1, 2 }, { 0, 2, 4 }, { 0, 0, 4 } },
	},
	/* The components are the high bytes of 16-bit samples. */
	[DRM_TINYCV_FORMAT_Y210] = {
		TCV_NAMES("y210", "y210le"), .fourcc = FOURCC('Y', '2', '1', '0'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 1, .layout = { { 8, 1, 0 } },
		.components = { { 0, 1, 4 }, { 0, 3, 8 }, { 0, 7, 8 } },
	},
	[DRM_TINYCV_FORMAT_AYUV] = {
		TCV_NAMES("ayuv"),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 1, .layout = { { 4, 0, 0 } },
		.components = { { 0, 1, 4 }, { 0, 2, 4 }, { 0, 3, 4 } },
	},
	[DRM_TINYCV_FORMAT_VUYA] = {
		TCV_NAMES("vuya", "vuyx"), .fourcc = FOURCC('A', 'Y', 'U', 'V'),
		.kind = TCV_KIND_YUV, .channels = 3, .uses = CONVERTED,
		.planes = 1, .layout = { { 4, 0, 0 } },
		.components = { { 0, 2, 4 }, { 0, 1, 4 }, { 0, 0, 4 } },
	},
	[DRM_TINYCV_FORMAT_ARGB] = {
		TCV_NAMES("argb"), .fourcc = FOURCC('B', 'A', '2', '4'),
		.kind = TCV_KIND_RGB, .channels = 4, .alpha = true, .uses = CONVERTED,
		.planes = 1, .layout = { { 4, 0, 0 } },
		.components = { { 0, 1, 4 }, { 0, 2, 4 }, { 0, 3, 4 }, { 0, 0, 4 } },
	},
	[DRM_TINYCV_FORMAT_ABGR] = {
		TCV_NAMES("abgr"), .fourcc = FOURCC('R', 'A', '2', '4'),
		.kind = TCV_KIND_RGB, .channels = 4, .alpha = true, .uses = CONVERTED,
		.planes = 1, .layout = { { 4, 0, 0 } },
		.components = { { 0, 3, 4 }, { 0, 2, 4 }, { 0, 1, 4 }, { 0, 0, 4 } },
	},
	[DRM_TINYCV_FORMAT_BAYER_RGGB] = {
		TCV_NAMES("bayer-rggb", "bayer_rggb8", "rggb"),
		.kind = TCV_KIND_BAYER, .channels = 3, .red_row = 0, .uses = TCV_USE_SOURCE,
		.planes = 1, .layout = { { 1, 0, 0 } },
		.components = { { 0, 0, 2 } },
	},
	[DRM_TINYCV_FORMAT_BAYER_BGGR] = {
		TCV_NAMES("bayer-bggr", "bayer_bggr8", "bggr"),
		.kind = TCV_KIND_BAYER, .channels = 3, .red_row = 1, .uses = TCV_USE_SOURCE,
		.planes = 1, .layout = { { 1, 0, 0 } },
		.components = { { 0, 1, 2 } },
	},
	[DRM_TINYCV_FORMAT_BAYER_GRBG] = {
		TCV_NAMES("bayer-grbg", "bayer_grbg8", "grbg"),
		.kind = TCV_KIND_BAYER, .channels = 3, .red_row = 0, .uses = TCV_USE_SOURCE,
		.planes = 1, .layout = { { 1, 0, 0 } },
		.components = { { 0, 1, 2 } },
	},
	[DRM_TINYCV_FORMAT_BAYER_GBRG] = {
		TCV_NAMES("bayer-gbrg", "bayer_gbrg8", "gbrg"),
		.kind = TCV_KIND_BAYER, .channels = 3, .red_row = 1, .uses = TCV_USE_SOURCE,
		.planes = 1, .layout = { { 1, 0, 0 } },
		.components = { { 0, 0, 2 } },
	},
};

/* clang-format on */

const u32 tcv_format_count = ARRAY_SIZE(tcv_formats);
