// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "example.h"

#define U8 DRM_TINYCV_TYPE_U8
#define S8 DRM_TINYCV_TYPE_S8
#define U16 DRM_TINYCV_TYPE_U16
#define S16 DRM_TINYCV_TYPE_S16
#define U32 DRM_TINYCV_TYPE_U32
#define F16 DRM_TINYCV_TYPE_F16
#define F32 DRM_TINYCV_TYPE_F32

#define RESIZE(name)                                      \
	{                                                 \
		.kind = DRM_TINYCV_OP_RESIZE,             \
		.resize.filter = DRM_TINYCV_FILTER_##name \
	}

/* Windows of @taps that lie side by side in a row. */
#define POOL(name, taps)                              \
	{                                             \
		.kind = DRM_TINYCV_OP_POOL, .pool = { \
			DRM_TINYCV_POOL_##name,       \
			0,                            \
			taps,                         \
			1,                            \
			taps,                         \
			1,                            \
			1,                            \
			1,                            \
			{}                            \
		}                                     \
	}

/* Three columns on the left, and five on the right. */
#define BORDER(name)                                      \
	{                                                 \
		.kind = DRM_TINYCV_OP_BORDER, .border = { \
			DRM_TINYCV_BORDER_##name,         \
			0,                                \
			{ 0, 5, 0, 3 },                   \
			{}                                \
		}                                         \
	}

#define ORIENT(turns, flags)                                             \
	{                                                                \
		.kind = DRM_TINYCV_OP_ORIENT, .orient = { turns, flags } \
	}
#define ROTL(bits)                                           \
	{                                                    \
		.kind = DRM_TINYCV_OP_ROTL, .rotl = { bits } \
	}

/* clang-format off */
const struct tcv_example tcv_examples[] = {
	{ "linear enlarges about pixel centres", U8, { 2, 1, 4, 1 },
	  RESIZE(LINEAR), { 0, 200 }, { 0, 50, 150, 200 } },
	{ "linear reduces about pixel centres", U8, { 4, 1, 2, 1 },
	  RESIZE(LINEAR), { 0, 40, 80, 120 }, { 20, 100 } },
	{ "linear spreads a single pixel", U8, { 1, 1, 2, 2 },
	  RESIZE(LINEAR), { 77 }, { 77, 77, 77, 77 } },
	{ "linear can miss a pixel", U8, { 8, 1, 2, 1 },
	  RESIZE(LINEAR), { 0, 0, 0, 240 }, { 0, 0 } },
	{ "antialias misses none", U8, { 8, 1, 2, 1 },
	  RESIZE(ANTIALIAS), { 0, 0, 0, 240 }, { 43, 26 } },
	{ "area rounds half up", U8, { 4, 1, 2, 1 },
	  RESIZE(AREA), { 1, 2, 254, 255 }, { 2, 255 } },
	{ "nearest takes the pixel under the centre", U32, { 4, 1, 2, 1 },
	  RESIZE(NEAREST), { 1, 2, 3, 0xffffffff }, { 2, 0xffffffff } },

	{ "max orders signed elements", S8, { 4, 1, 2, 1 },
	  POOL(MAX, 2), { 0x80, 0xff, 0xff, 1 }, { 0xff, 1 } },
	{ "max prefers +0, and gives one NaN", F16, { 8, 1, 4, 1 },
	  POOL(MAX, 2),
	  { 0x8000, 0, 0xfc01, 0x7c00, 0xfc00, 0xfc00, 0xbc00, 0xc000 },
	  { 0, 0x7e00, 0xfc00, 0xbc00 } },
	{ "avg rounds half away from zero", S16, { 4, 1, 2, 1 },
	  POOL(AVG, 2), { 1, 2, 0xffff, 0xfffe }, { 2, 0xfffe } },
	{ "f16 avg loses nothing to cancellation", F16, { 3, 1, 1, 1 },
	  POOL(AVG, 3), { 0x7bff, 3, 0xfbff }, { 1 } },
	{ "f16 avg ties to even, and keeps the sign", F16, { 8, 1, 4, 1 },
	  POOL(AVG, 2), { 0x3c00, 0x3c01, 1, 2, 0x8001, 0, 0x8000, 0x8000 },
	  { 0x3c00, 2, 0x8000, 0 } },
	{ "f32 avg follows infinities", F32, { 6, 1, 3, 1 }, POOL(AVG, 2),
	  { 0x7f800000, 0xff800000, 0xff800000, 0x7f7fffff, 0x7f7fffff,
	    0x7f7fffff },
	  { 0x7fc00000, 0xff800000, 0x7f7fffff } },
	{ "f32 avg keeps 2^-30 of the peak", F32, { 8, 1, 2, 1 }, POOL(AVG, 4),
	  { 0x3f800000, 0xbf800000, 0x30800000, 0,
	    0x3f800000, 0xbf800000, 0x307fffff, 0 },
	  { 0x2f800000, 0 } },
	{ "l2 rounds half up, and saturates", S8, { 8, 1, 2, 1 },
	  POOL(L2, 4), { 1, 0, 0, 0, 0x80, 0x80, 0x80, 0x80 }, { 1, 127 } },
	{ "f32 l2 of 1 and -7 is 5", F32, { 2, 1, 1, 1 },
	  POOL(L2, 2), { 0x3f800000, 0xc0e00000 }, { 0x40a00000 } },
	{ "ceil drops a window that starts in the padding", U8, { 9, 1, 3, 1 },
	  { .kind = DRM_TINYCV_OP_POOL,
	    .pool = { DRM_TINYCV_POOL_MAX, DRM_TINYCV_POOL_CEIL, 4, 1, 4, 1,
		      1, 1, { 0, 2, 0, 2 } } },
	  { 1, 2, 3, 4, 5, 6, 7, 8, 9 }, { 2, 6, 9 } },
	{ "count-pad leaves out the overhang of ceil", U16, { 4, 4, 3, 3 },
	  { .kind = DRM_TINYCV_OP_POOL,
	    .pool = { DRM_TINYCV_POOL_AVG,
		      DRM_TINYCV_POOL_CEIL | DRM_TINYCV_POOL_COUNT_PAD, 3, 3,
		      2, 2, 1, 1, { 1, 1, 1, 1 } } },
	  { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 },
	  { 2, 3, 2, 6, 11, 6, 5, 8, 4 } },

	{ "constant border", U8, { 3, 1, 11, 1 },
	  BORDER(CONSTANT), { 1, 2, 3 }, { 0, 0, 0, 1, 2, 3, 0, 0, 0, 0, 0 } },
	{ "replicate border", U8, { 3, 1, 11, 1 },
	  BORDER(REPLICATE), { 1, 2, 3 }, { 1, 1, 1, 1, 2, 3, 3, 3, 3, 3, 3 } },
	{ "reflect border", U8, { 3, 1, 11, 1 },
	  BORDER(REFLECT), { 1, 2, 3 }, { 3, 2, 1, 1, 2, 3, 3, 2, 1, 1, 2 } },
	{ "reflect101 border", U8, { 3, 1, 11, 1 },
	  BORDER(REFLECT101), { 1, 2, 3 },
	  { 2, 3, 2, 1, 2, 3, 2, 1, 2, 3, 2 } },
	{ "wrap border", U8, { 3, 1, 11, 1 },
	  BORDER(WRAP), { 1, 2, 3 }, { 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2 } },

	{ "a turn is clockwise", U8, { 3, 2, 2, 3 },
	  ORIENT(1, 0), { 1, 2, 3, 4, 5, 6 }, { 4, 1, 5, 2, 6, 3 } },
	{ "the flip follows the turn", U8, { 3, 2, 2, 3 },
	  ORIENT(1, DRM_TINYCV_ORIENT_FLIP_H),
	  { 1, 2, 3, 4, 5, 6 }, { 1, 4, 2, 5, 3, 6 } },
	{ "rotl swaps bytes", U16, { 1, 1, 1, 1 },
	  ROTL(8), { 0x1234 }, { 0x3412 } },
	{ "rotl counts modulo the width", U32, { 1, 1, 1, 1 },
	  ROTL(36), { 0x12345678 }, { 0x23456781 } },
};

/* clang-format on */

void tcv_example_load(const struct tcv_example *example,
		      struct tcv_sample *sample, u8 *src, u8 *want)
{
	struct drm_tinycv_op *op = &sample->op;
	size_t size = tcv_type_size(example->type) ?: 1;

	*op = example->op;
	op->src.type = example->type;
	op->src.channels = 1;
	op->dst = op->src;
	op->src.width = example->size[0];
	op->src.height = example->size[1];
	op->dst.width = example->size[2];
	op->dst.height = example->size[3];
	sample->table_size = 0;
	tcv_sample_pack(sample);

	for (size_t at = 0; at < sample->src_size; at++)
		src[at] = example->src[at / size] >> at % size * 8;
	for (size_t at = 0; at < sample->dst_size; at++)
		want[at] = example->want[at / size] >> at % size * 8;
}
