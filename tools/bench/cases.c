// SPDX-License-Identifier: MIT
/* The jobs that are timed. tables.py knows the groups by name. */
#include "bench.h"

#define SIZE(w, h)                          \
	{                                   \
		.width = (w), .height = (h) \
	}

#define SCALE(set, filter, c, sw, sh, dw, dh, ...)                    \
	{                                                             \
		.group = (set), .kind = (filter), .channels = (c),    \
		.src = SIZE(sw, sh), .dst = SIZE(dw, dh), __VA_ARGS__ \
	}

#define POOL(set, mode, c, sw, sh, side, step, padding, ...)             \
	{                                                                \
		.group = (set), .kind = (mode), .channels = (c),         \
		.src = SIZE(sw, sh), .window = (side), .stride = (step), \
		.pad = (padding), __VA_ARGS__                            \
	}

#define FRAME(set, mode, sw, sh, ...)                          \
	{                                                      \
		.group = (set), .kind = (mode), .channels = 3, \
		.src = SIZE(sw, sh), .pad = 16, __VA_ARGS__    \
	}

#define GAUSS(c, sw, sh, side, ...) \
	SCALE("blur", BLUR, c, sw, sh, sw, sh, .window = (side), __VA_ARGS__)

#define BOXED(set, mode, yuv, sw, sh, side, ...)                               \
	SCALE(set, mode, 3, sw, sh, side, side, .format = TINYCV_FORMAT_##yuv, \
	      __VA_ARGS__)

#define CAMERA(yuv, sw, sh, side) BOXED("camera", LETTERBOX, yuv, sw, sh, side)
#define CAMERA_F32(yuv, sw, sh, side) \
	BOXED("camera", LETTERBOX_F32, yuv, sw, sh, side)

/* A case that is only compared with another of the library's. */
#define COMPARED .alone = true, .warm_only = true

/* bench-filters has the peers for these. */
#define FILTERED(set, mode, c, sw, sh, dw, dh) \
	SCALE(set, mode, c, sw, sh, dw, dh, .alone = true)
#define FILTERED_NV12(mode, sw, sh, dw, dh)                              \
	SCALE("filters", LETTERBOX, 3, sw, sh, dw, dh, .filter = (mode), \
	      .format = TINYCV_FORMAT_NV12, .alone = true)

#define HINTED(yuv, sw, sh, side, hint)                                 \
	BOXED("hinted", LETTERBOX, yuv, sw, sh, side, .hinted = (hint), \
	      COMPARED)

#define TURNED(sw, sh, side, quarters)                                      \
	BOXED("turned", LETTERBOX, NV12, sw, sh, side, .turns = (quarters), \
	      COMPARED)

#define FLOATS .type = TINYCV_TYPE_F32

const struct bench_case bench_cases[] = {
	SCALE("bilinear", LINEAR, 3, 1920, 1080, 416, 234),
	SCALE("bilinear", LINEAR, 3, 1280, 720, 640, 360),
	SCALE("bilinear", LINEAR, 3, 640, 480, 224, 224),
	SCALE("bilinear", LINEAR, 3, 640, 480, 1024, 768),
	SCALE("bilinear", LINEAR, 1, 1920, 1080, 1280, 720),
	SCALE("bilinear", LINEAR, 4, 1920, 1080, 1280, 720),
	SCALE("bilinear", LINEAR, 3, 500, 375, 341, 256),
	SCALE("bilinear", LINEAR, 3, 1920, 1080, 1282, 722),
	SCALE("bilinear", LINEAR, 3, 3840, 2160, 608, 342),
	SCALE("bilinear", LINEAR, 3, 97, 131, 224, 224),
	SCALE("bilinear", LINEAR, 1, 1280, 720, 300, 300),
	SCALE("bilinear", LINEAR, 1, 640, 480, 1000, 750),
	SCALE("bilinear", LINEAR, 4, 1280, 720, 513, 289),

	SCALE("area", AREA, 3, 1920, 1080, 224, 224),
	SCALE("area", AREA, 3, 1920, 1080, 640, 360),
	SCALE("area", AREA, 1, 1280, 720, 300, 300),
	SCALE("area", AREA, 4, 1280, 720, 416, 234),

	FILTERED("filters", PILLOW_BILINEAR, 3, 1920, 1080, 398, 224),
	FILTERED("filters", PILLOW_BILINEAR, 3, 500, 375, 341, 256),
	FILTERED_NV12(PILLOW_BILINEAR, 1920, 1080, 398, 224),
	FILTERED_NV12(PILLOW_BILINEAR, 640, 480, 384, 288),
	FILTERED("filters", BICUBIC, 3, 1920, 1080, 398, 224),
	FILTERED("filters", BICUBIC, 3, 500, 375, 341, 256),
	FILTERED_NV12(BICUBIC, 1920, 1080, 398, 224),
	FILTERED_NV12(BICUBIC, 640, 480, 384, 288),
	FILTERED("filters", LANCZOS, 3, 1920, 1080, 398, 224),
	FILTERED("filters", LANCZOS, 3, 500, 375, 341, 256),
	FILTERED_NV12(LANCZOS, 1920, 1080, 398, 224),
	FILTERED_NV12(LANCZOS, 640, 480, 384, 288),

	FILTERED("resampling", ANTIALIAS, 3, 1920, 1080, 224, 224),
	FILTERED("resampling", ANTIALIAS, 3, 500, 375, 341, 256),
	FILTERED("resampling", ANTIALIAS, 1, 1920, 1080, 1280, 720),
	FILTERED("resampling", BICUBIC, 3, 500, 375, 298, 224),
	FILTERED("resampling", BICUBIC, 3, 97, 131, 224, 302),
	FILTERED("resampling", BICUBIC, 1, 1280, 720, 300, 300),
	FILTERED("resampling", BICUBIC, 4, 1280, 720, 416, 234),

	SCALE("floats", LINEAR, 21, 65, 65, 513, 513, FLOATS),
	SCALE("floats", LINEAR, 1, 160, 160, 640, 640, FLOATS),
	SCALE("floats", LINEAR, 3, 640, 480, 224, 224, FLOATS),
	SCALE("floats", LINEAR, 1, 1280, 720, 300, 300, FLOATS),

	SCALE("warp", WARP, 3, 250, 250, 112, 112, .degrees = 10),
	SCALE("warp", WARP, 3, 1280, 720, 1280, 720, .degrees = 30),
	SCALE("warp", WARP, 1, 1280, 720, 640, 360, .degrees = 5),
	SCALE("warp", WARP, 4, 640, 480, 1024, 768, .degrees = 80),

	GAUSS(3, 1280, 720, 3),
	GAUSS(1, 1920, 1080, 5),
	GAUSS(3, 640, 480, 15),
	GAUSS(1, 640, 480, 61),
	GAUSS(1, 640, 480, 7, FLOATS),
	GAUSS(3, 320, 240, 21, FLOATS),

	POOL("pooling", MAX_POOL, 64, 112, 112, 3, 2, 1),
	POOL("pooling", MAX_POOL, 3, 224, 224, 2, 2, 0),
	POOL("pooling", AVG_POOL, 192, 35, 35, 3, 1, 1),
	POOL("pooling", AVG_POOL, 1280, 7, 7, 0, 0, 0,
	     .pool_flags = TINYCV_POOL_GLOBAL),

	SCALE("copies", NEAREST, 3, 1920, 1080, 416, 234),
	SCALE("copies", LINEAR, 3, 640, 480, 640, 480),
	SCALE("copies", TURN, 3, 1280, 720, 720, 1280, .turns = 1),
	FRAME("copies", BORDER, 1920, 1080),

	CAMERA(NV12, 640, 480, 224),
	CAMERA_F32(NV12, 640, 480, 320),
	CAMERA_F32(YUYV, 640, 480, 416),
	CAMERA(NV12, 640, 480, 512),
	CAMERA(I420, 640, 480, 640),
	CAMERA_F32(I420, 1280, 720, 224),
	CAMERA(NV12, 1280, 720, 416),
	CAMERA(YUYV, 1280, 720, 416),
	CAMERA(NV12, 1280, 720, 640),
	CAMERA(NV12, 1280, 720, 768),
	CAMERA_F32(NV12, 1600, 1200, 416),
	CAMERA(I420, 1600, 1200, 640),
	CAMERA(YUYV, 1920, 1080, 224),
	CAMERA(I420, 1920, 1080, 320),
	CAMERA(NV12, 1920, 1080, 416),
	CAMERA(NV12, 1920, 1080, 640),
	CAMERA_F32(NV12, 1920, 1080, 640),
	CAMERA(NV12, 2592, 1944, 640),
	CAMERA_F32(NV12, 3840, 2160, 224),
	CAMERA(I420, 3840, 2160, 416),

	/* In fours, of which the first is upright. */
	TURNED(1920, 1080, 640, 0),
	TURNED(1920, 1080, 640, 1),
	TURNED(1920, 1080, 640, 2),
	TURNED(1920, 1080, 640, 3),
	TURNED(1280, 720, 416, 0),
	TURNED(1280, 720, 416, 1),
	TURNED(1280, 720, 416, 2),
	TURNED(1280, 720, 416, 3),

	SCALE("threads", ANTIALIAS, 3, 3840, 2160, 1920, 1080, COMPARED,
	      .threads = true),
	BOXED("threads", LETTERBOX, NV12, 1920, 1080, 416, COMPARED,
	      .threads = true),
	BOXED("threads", LETTERBOX_F32, NV12, 1920, 1080, 640, COMPARED,
	      .threads = true),
	BOXED("threads", LETTERBOX, NV12, 1920, 1080, 112, .crops = MOST_CROPS,
	      COMPARED, .threads = true),

	HINTED(NV12, 1280, 720, 416, false),
	HINTED(NV12, 1280, 720, 416, true),
	HINTED(YUYV, 1920, 1080, 224, false),
	HINTED(YUYV, 1920, 1080, 224, true),

	/* In pairs, of which the second has ten times the pixels. */
	SCALE("growth", LINEAR, 3, 640, 360, 400, 225, COMPARED),
	SCALE("growth", LINEAR, 3, 2024, 1138, 1265, 711, COMPARED),
	SCALE("growth", ANTIALIAS, 3, 640, 360, 400, 225, COMPARED),
	SCALE("growth", ANTIALIAS, 3, 2024, 1138, 1265, 711, COMPARED),
	BOXED("growth", LETTERBOX, NV12, 640, 360, 400, COMPARED),
	BOXED("growth", LETTERBOX, NV12, 2024, 1138, 1265, COMPARED),
	POOL("growth", AVG_POOL, 16, 160, 160, 3, 1, 1, COMPARED),
	POOL("growth", AVG_POOL, 16, 506, 506, 3, 1, 1, COMPARED),
	FRAME("growth", BORDER_IN_PLACE, 640, 360, COMPARED),
	FRAME("growth", BORDER_IN_PLACE, 2024, 1138, COMPARED),

	/* In pairs, of which the second has a hundred times the window. */
	POOL("windows", MAX_POOL, 4, 512, 512, 11, 1, 5, COMPARED),
	POOL("windows", MAX_POOL, 4, 512, 512, 111, 1, 55, COMPARED),
	POOL("windows", AVG_POOL, 4, 512, 512, 11, 1, 5, COMPARED),
	POOL("windows", AVG_POOL, 4, 512, 512, 111, 1, 55, COMPARED),
};

const size_t bench_case_count = ARRAY_SIZE(bench_cases);
