// SPDX-License-Identifier: MIT
#include "workloads.h"

#define CAMERA_CYCLES 750000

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

#define RESIZE(w, h, to_w, to_h) { \
	.kind = DRM_TINYCV_OP_RESIZE, .src = IMAGE(w, h, RGB), .dst = IMAGE(to_w, to_h, RGB) }

#define POOL(how, side, c, kernel, stride, pad, to) { \
	.kind = DRM_TINYCV_OP_POOL, .src = ARRAY(side, side, c), .dst = ARRAY(to, to, c), \
	.pool = { DRM_TINYCV_POOL_##how, 0, kernel, kernel, stride, stride, 1, 1, \
		  { pad, pad, pad, pad } } }

#define BORDER(how, w, h, by) { \
	.kind = DRM_TINYCV_OP_BORDER, .src = IMAGE(w, h, RGB), \
	.dst = IMAGE((w) + 2 * (by), (h) + 2 * (by), RGB), \
	.border.mode = DRM_TINYCV_BORDER_##how, .border.size = { by, by, by, by } }

const struct workload workloads[] = {
	{ "NV12 1080p to 640x640, planar u8",
	  LETTERBOX(1920, 1080, NV12, 640, RGB_PLANAR, U8), CAMERA_CYCLES },
	{ "NV12 1080p to 416x416, planar u8",
	  LETTERBOX(1920, 1080, NV12, 416, RGB_PLANAR, U8), CAMERA_CYCLES },
	{ "NV12 720p to 640x640, planar u8",
	  LETTERBOX(1280, 720, NV12, 640, RGB_PLANAR, U8), CAMERA_CYCLES },
	{ "NV12 1080p to 640x640, planar f32",
	  LETTERBOX(1920, 1080, NV12, 640, RGB_PLANAR, F32), 0 },
	{ "YUYV 720p to 320x320, packed s8", LETTERBOX(1280, 720, YUYV, 320, RGB, S8), 0 },
	{ "RGB 320x240 to 512x384", RESIZE(320, 240, 512, 384), 0 },
	{ "RGB 4001x37 to 5003x91", RESIZE(4001, 37, 5003, 91), 0 },
	{ "RGB 16384x2 to 3x5", RESIZE(16384, 2, 3, 5), 0 },
	{ "RGB 1x1 to 300x200", RESIZE(1, 1, 300, 200), 0 },
	{ "max pool 3x3 of 56x56x64", POOL(MAX, 56, 64, 3, 1, 1, 56), 0 },
	{ "average pool 3x3 of 56x56x64", POOL(AVG, 56, 64, 3, 1, 1, 56), 0 },
	{ "max pool 2x2, stride 2, of 26x26x256", POOL(MAX, 26, 256, 2, 2, 0, 13), 0 },
	{ "global average of 7x7x1280", POOL(AVG, 7, 1280, 7, 1, 0, 1), 0 },
	{ "global average of 112x112x32", POOL(AVG, 112, 32, 112, 1, 0, 1), 0 },
	{ "constant border of 50 on RGB 31x17", BORDER(CONSTANT, 31, 17, 50), 0 },
	{ "replicate border of 50 on RGB 31x17", BORDER(REPLICATE, 31, 17, 50), 0 },
	{ "reflect border of 50 on RGB 31x17", BORDER(REFLECT, 31, 17, 50), 0 },
	{ "reflect101 border of 50 on RGB 31x17", BORDER(REFLECT101, 31, 17, 50), 0 },
	{ "wrap border of 50 on RGB 31x17", BORDER(WRAP, 31, 17, 50), 0 },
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
