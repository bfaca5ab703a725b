// SPDX-License-Identifier: MIT
#include "workloads.h"

/* clang-format off */
#define IMAGE(w, h, name) { .width = (w), .height = (h), .format = DRM_TINYCV_FORMAT_##name }
#define ARRAY(w, h, c) { .width = (w), .height = (h), .channels = (c) }

/* A 16:9 frame in a square. */
#define LETTERBOX(w, h, from, side, to, element) { \
	.kind = DRM_TINYCV_OP_LETTERBOX, .src = IMAGE(w, h, from), \
	.dst = { .width = (side), .height = (side), .format = DRM_TINYCV_FORMAT_##to, \
		 .type = DRM_TINYCV_TYPE_##element }, \
	.letterbox = { .content = { 0, (side) * 7 / 32, (side), (side) * 9 / 16 }, \
		       .fill = { 114, 114, 114 } } }

/* The whole of an NV12 frame, as three planes of u8. */
#define STRETCH(how, w, h, side) { \
	.kind = DRM_TINYCV_OP_LETTERBOX, .src = IMAGE(w, h, NV12), \
	.dst = IMAGE(side, side, RGB_PLANAR), \
	.letterbox.resize.filter = DRM_TINYCV_FILTER_##how }

/* The middle of a 720p frame, whose short side becomes the tensor's. */
#define CLIP { \
	.kind = DRM_TINYCV_OP_LETTERBOX, .src = IMAGE(1280, 720, NV12), \
	.dst = { .width = 224, .height = 224, .format = DRM_TINYCV_FORMAT_RGB_PLANAR, \
		 .type = DRM_TINYCV_TYPE_F32 }, \
	.letterbox = { .resize.filter = DRM_TINYCV_FILTER_BICUBIC, \
		       .content = { -87, 0, 398, 224 }, \
		       .flags = DRM_TINYCV_LETTERBOX_OVERHANG } }

/* 644x476 pixels, as blocks of 2x2 patches of 14x14 that are each written twice. */
#define PATCHES { \
	.kind = DRM_TINYCV_OP_LETTERBOX, .src = IMAGE(640, 480, NV12), \
	.dst = { .width = 92, .height = 17, .channels = 1176, .type = DRM_TINYCV_TYPE_F16 }, \
	.letterbox = { .resize.filter = DRM_TINYCV_FILTER_BICUBIC, \
		       .packing = { DRM_TINYCV_FORMAT_RGB_PLANAR, 14, 14, 2, 2 } } }

#define RESIZE(how, w, h, to_w, to_h) { \
	.kind = DRM_TINYCV_OP_RESIZE, .src = IMAGE(w, h, RGB), .dst = IMAGE(to_w, to_h, RGB), \
	.resize.filter = DRM_TINYCV_FILTER_##how }

#define POOL(how, side, c, kernel, stride, pad, to) { \
	.kind = DRM_TINYCV_OP_POOL, .src = ARRAY(side, side, c), .dst = ARRAY(to, to, c), \
	.pool = { DRM_TINYCV_POOL_##how, 0, kernel, kernel, stride, stride, 1, 1, \
		  { pad, pad, pad, pad } } }

#define BORDER(how, w, h, by) { \
	.kind = DRM_TINYCV_OP_BORDER, .src = IMAGE(w, h, RGB), \
	.dst = IMAGE((w) + 2 * (by), (h) + 2 * (by), RGB), \
	.border.mode = DRM_TINYCV_BORDER_##how, .border.size = { by, by, by, by } }

const struct workload workloads[] = {
	{ "linear, NV12 720p to 640x640",
	  .op = LETTERBOX(1280, 720, NV12, 640, RGB_PLANAR, U8), 400000 },
	{ "linear, NV12 1080p to 608x608",
	  .op = LETTERBOX(1920, 1080, NV12, 608, RGB_PLANAR, U8), 550000, .latency = 200 },
	{ "linear, NV12 1080p to 640x640, f32",
	  .op = LETTERBOX(1920, 1080, NV12, 640, RGB_PLANAR, F32), .large = true },
	{ "linear, YUYV 720p to 320x320, packed s8",
	  .op = LETTERBOX(1280, 720, YUYV, 320, RGB, S8) },
	{ "pillow-bilinear, NV12 1080p to 448x448", .op = STRETCH(PILLOW_BILINEAR, 1920, 1080, 448),
	  .large = true },
	{ "bicubic, NV12 1080p to 448x448", .op = STRETCH(BICUBIC, 1920, 1080, 448), 1400000 },
	{ "lanczos, NV12 1080p to 448x448", .op = STRETCH(LANCZOS, 1920, 1080, 448), 2400000,
	  .large = true },
	{ "bicubic, NV12 640x480 to 896x896", .op = STRETCH(BICUBIC, 640, 480, 896), 1200000,
	  .large = true },
	{ "CLIP, NV12 720p to 224x224, f32", .op = CLIP },
	{ "Qwen2-VL, NV12 640x480 to patches, f16", .op = PATCHES, .large = true },
	{ "linear, RGB 320x240 to 512x384", .op = RESIZE(LINEAR, 320, 240, 512, 384) },
	{ "linear, RGB 4001x37 to 5003x91", .op = RESIZE(LINEAR, 4001, 37, 5003, 91) },
	{ "linear, RGB 16384x2 to 3x5", .op = RESIZE(LINEAR, 16384, 2, 3, 5) },
	{ "linear, RGB 1x1 to 300x200", .op = RESIZE(LINEAR, 1, 1, 300, 200) },
	{ "lanczos, RGB 4001x37 to 5003x91", .op = RESIZE(LANCZOS, 4001, 37, 5003, 91),
	  .large = true },
	{ "lanczos, RGB 16384x2 to 3x5", .op = RESIZE(LANCZOS, 16384, 2, 3, 5) },
	{ "lanczos, RGB 2x16384 to 5x3", .op = RESIZE(LANCZOS, 2, 16384, 5, 3), .large = true },
	{ "lanczos, RGB 2000x2000 to 1x1", .op = RESIZE(LANCZOS, 2000, 2000, 1, 1), .large = true },
	{ "lanczos, RGB 1x1 to 300x200", .op = RESIZE(LANCZOS, 1, 1, 300, 200) },
	{ "max pool 3x3 of 56x56x64", .op = POOL(MAX, 56, 64, 3, 1, 1, 56) },
	{ "average pool 3x3 of 56x56x64", .op = POOL(AVG, 56, 64, 3, 1, 1, 56) },
	{ "max pool 2x2, stride 2, of 26x26x256", .op = POOL(MAX, 26, 256, 2, 2, 0, 13) },
	{ "global average of 7x7x1280", .op = POOL(AVG, 7, 1280, 7, 1, 0, 1) },
	{ "global average of 112x112x32", .op = POOL(AVG, 112, 32, 112, 1, 0, 1) },
	{ "constant border of 50 on RGB 31x17", .op = BORDER(CONSTANT, 31, 17, 50) },
	{ "replicate border of 50 on RGB 31x17", .op = BORDER(REPLICATE, 31, 17, 50) },
	{ "reflect border of 50 on RGB 31x17", .op = BORDER(REFLECT, 31, 17, 50) },
	{ "reflect101 border of 50 on RGB 31x17", .op = BORDER(REFLECT101, 31, 17, 50) },
	{ "wrap border of 50 on RGB 31x17", .op = BORDER(WRAP, 31, 17, 50) },
};

/* clang-format on */

const size_t num_workloads = ARRAY_SIZE(workloads);

void workload_sample(const struct workload *workload, struct tcv_sample *sample,
		     struct tcv_random *random)
{
	struct tcv_random noise = { .seed = 1 };
	struct drm_tinycv_op *op = &sample->op;

	*op = workload->op;
	tcv_sample_lay_out(sample, random);
	sample->table_size =
		op->dst.type == DRM_TINYCV_TYPE_U8 ? 0 : tcv_table_size(op);
	tcv_random_bytes(&noise, sample->table, sample->table_size);
}
