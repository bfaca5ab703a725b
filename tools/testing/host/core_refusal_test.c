// SPDX-License-Identifier: MIT
/* One wrong field in a sound task is refused, by its name and with its limit. */
#include "trial.h"

static struct tcv_sample sample;
static struct tcv_task task;

/* Sound tasks to start from. The first eight are the kinds of operation. */
enum {
	RESIZE,
	POOL,
	BORDER,
	LETTERBOX,
	ORIENT,
	ROTL,
	WARP,
	BLUR,
	LOOSE,
	PACKED,
	ZEROED,
	TO_YUV,
	IN_PLACE,
	BATCH,
	FROM_YUV,
	FROM_PLAIN,
	PERSPECTIVE,
	REMAP,
	LABELS
};

#define DOUBLE_ONE (1023ULL << 52)

static u32 kind_of(u32 base)
{
	switch (base) {
	case IN_PLACE:
		return BORDER;
	case BATCH:
		return ROTL;
	case FROM_YUV:
	case TO_YUV:
		return RESIZE;
	case FROM_PLAIN:
	case LOOSE:
	case PACKED:
	case ZEROED:
		return LETTERBOX;
	case PERSPECTIVE:
	case REMAP:
	case LABELS:
		return WARP;
	default:
		return base;
	}
}

static void bind_packed(void)
{
	memset(sample.op.src.planes, 0, sizeof(sample.op.src.planes));
	memset(sample.op.dst.planes, 0, sizeof(sample.op.dst.planes));
	tcv_sample_pack(&sample);
	tcv_sample_bind(&sample, NULL, NULL, &task);
}

/* A source of 8x6x3 u8, unless @base needs YUV or none. */
static void start_from(u32 base)
{
	struct drm_tinycv_op *op = &sample.op;

	*op = (struct drm_tinycv_op){
		.kind = kind_of(base),
		.src = { .width = 8,
			 .height = 6,
			 .channels = 3,
			 .batch = base == BATCH ? 2 : 1 },
	};
	op->dst = op->src;

	if (base == POOL) {
		op->pool = (struct drm_tinycv_pool){ 0, 0, 3,
						     3, 1, 1,
						     1, 1, { 1, 1, 1, 1 } };
	} else if (base == LETTERBOX) {
		op->src.format = DRM_TINYCV_FORMAT_NV12;
		op->dst.format = DRM_TINYCV_FORMAT_RGB_PLANAR;
		op->letterbox.content = (struct drm_tinycv_rect){ 1, 1, 4, 4 };
	} else if (base == RESIZE) {
		op->resize.crop = (struct drm_tinycv_rect){ 1, 1, 4, 4 };
		op->resize.filter = DRM_TINYCV_FILTER_AREA;
	} else if (base == IN_PLACE) {
		memset(&op->src, 0, sizeof(op->src));
		op->border.flags = DRM_TINYCV_BORDER_IN_PLACE;
		op->border.size = (struct drm_tinycv_edges){ 1, 1, 1, 1 };
	} else if (base == FROM_YUV) {
		op->src.format = DRM_TINYCV_FORMAT_NV12;
	} else if (base == FROM_PLAIN) {
		op->dst.format = DRM_TINYCV_FORMAT_RGB;
		op->dst.channels = 0;
	} else if (base == TO_YUV) {
		op->src.format = DRM_TINYCV_FORMAT_NV21;
		op->dst.format = DRM_TINYCV_FORMAT_I420;
	} else if (base == LOOSE) {
		op->letterbox.flags = DRM_TINYCV_LETTERBOX_PAD_CROP |
				      DRM_TINYCV_LETTERBOX_OVERHANG;
		op->letterbox.content =
			(struct drm_tinycv_rect){ -1, -1, 9, 9 };
		op->letterbox.resize.crop = op->letterbox.content;
	} else if (base == PACKED) {
		op->dst.channels = 4000;
		op->letterbox.packing =
			(struct drm_tinycv_packing){ DRM_TINYCV_FORMAT_GRAY, 3,
						     1, 2, 1 };
		op->letterbox.content =
			(struct drm_tinycv_rect){ 0, 0, 12, 12 };
	} else if (base == ZEROED) {
		op->letterbox.flags = DRM_TINYCV_LETTERBOX_ZERO_FILL;
	} else if (base == PERSPECTIVE) {
		op->warp.geometry = DRM_TINYCV_GEOMETRY_PERSPECTIVE;
		op->warp.map[0] = DOUBLE_ONE;
		op->warp.map[4] = DOUBLE_ONE;
		op->warp.divisor[2] = DOUBLE_ONE;
	} else if (base == REMAP) {
		op->warp.geometry = DRM_TINYCV_GEOMETRY_REMAP;
		op->warp.content = (struct drm_tinycv_rect){ 1, 1, 4, 4 };
	} else if (base == LABELS) {
		op->src.type = DRM_TINYCV_TYPE_S16;
		op->dst.type = DRM_TINYCV_TYPE_S16;
		op->warp.filter = DRM_TINYCV_FILTER_NEAREST;
		op->warp.content = (struct drm_tinycv_rect){ 0, 0, 8, 6 };
	} else if (base == BLUR) {
		const u32 weights[] = { DRM_TINYCV_BLUR_UNIT,
					DRM_TINYCV_BLUR_UNIT };

		op->blur = (struct drm_tinycv_blur){ .kernel_x = 1,
						     .kernel_y = 1 };
		memcpy(sample.table, weights, sizeof(weights));
	}
	sample.table_size = base == BLUR ? sizeof(sample.table) : 0;
	bind_packed();
}

static int errno_for(u32 reason)
{
	if (reason == DRM_TINYCV_REASON_UNSUPPORTED)
		return -EOPNOTSUPP;
	return reason == DRM_TINYCV_REASON_OVER_LIMIT ? -E2BIG : -EINVAL;
}

static struct drm_tinycv_refusal refused(u32 reason, const char *field,
					 u64 limit)
{
	struct drm_tinycv_refusal why = { .field = "accepted" };
	struct tcv_cost cost = { .work = 1, .scratch = 2 };
	int err = tcv_check(&task, &cost, &why);

	assert_string_equal(why.field, field);
	if (why.reason != reason || why.limit != limit)
		fail_msg("%s: reason %u, limit %llu", field, why.reason,
			 why.limit);
	assert_int_equal(err, errno_for(reason));
	assert_true(cost.work == 1 && cost.scratch == 2);
	return why;
}

static void accepted(void)
{
	struct drm_tinycv_refusal why;
	struct tcv_cost cost = {};

	if (tcv_check(&task, &cost, &why))
		fail_msg("%s: reason %u", why.field, why.reason);
}

struct mistake {
	u32 base;
	size_t offset;
	size_t size;
	u64 value;
	u32 reason;
	u64 limit;
	const char *field;
};

/* Setting @member to @value is refused as a fault of @field. */
#define BLAMES(base, member, value, reason, limit, field)        \
	{                                                        \
		base, offsetof(struct drm_tinycv_op, member),    \
			sizeof(sample.op.member), value,         \
			DRM_TINYCV_REASON_##reason, limit, field \
	}
#define WRONG(base, member, value, reason, limit) \
	BLAMES(base, member, value, reason, limit, #member)

static const struct mistake mistakes[] = {
	WRONG(ROTL, kind, 8, UNKNOWN, 0),
	WRONG(ROTL, kind, U32_MAX, UNKNOWN, 0),
	WRONG(ROTL, hints, 2, UNKNOWN, 1),
	BLAMES(ROTL, params[4], 1, NOT_ZERO, 0, "params"),
	BLAMES(POOL, params[183], 1, NOT_ZERO, 0, "params"),

	WRONG(ROTL, src.type, 9, UNKNOWN, 8),
	WRONG(ROTL, dst.format, 64, UNKNOWN, DRM_TINYCV_FORMAT_BAYER_GBRG),
	WRONG(ROTL, src.width, 0, TOO_SMALL, 1),
	WRONG(ROTL, src.width, 16385, TOO_LARGE, 16384),
	WRONG(ROTL, dst.height, 0, TOO_SMALL, 1),
	WRONG(ROTL, dst.height, 16385, TOO_LARGE, 16384),
	WRONG(ROTL, src.channels, 0, TOO_SMALL, 1),
	WRONG(ROTL, src.channels, 4097, TOO_LARGE, 4096),
	WRONG(ROTL, src.matrix, 1, MISMATCH, 0),
	WRONG(ROTL, dst.range, 1, MISMATCH, 0),
	WRONG(ROTL, src.batch, 0, TOO_SMALL, 1),
	WRONG(ROTL, src.batch, BIT(20) + 1, TOO_LARGE, BIT(20)),
	WRONG(ROTL, src.batch_stride, BIT_ULL(40) + 1, TOO_LARGE, BIT_ULL(40)),
	WRONG(ROTL, dst.pad, BIT_ULL(63), NOT_ZERO, 0),
	WRONG(LETTERBOX, src.channels, 1, MISMATCH, 3),
	WRONG(LETTERBOX, src.type, DRM_TINYCV_TYPE_S8, UNSUPPORTED, 0),
	WRONG(LETTERBOX, src.matrix, 2, UNKNOWN, 1),
	WRONG(LETTERBOX, src.range, 2, UNKNOWN, 1),

	WRONG(ROTL, src.planes[0].stride, 23, TOO_SMALL, 24),
	WRONG(ROTL, dst.planes[0].stride, BIT(30) + 1, TOO_LARGE, BIT(30)),
	WRONG(LETTERBOX, src.planes[1].stride, 7, TOO_SMALL, 8),
	BLAMES(ROTL, src.planes[1].handle, 1, NOT_ZERO, 0, "src.planes[1]"),
	BLAMES(ROTL, dst.planes[2].offset, 1, NOT_ZERO, 0, "dst.planes[2]"),
	BLAMES(ROTL, src.planes[0].offset, 1, OUT_OF_BOUNDS, 144,
	       "src.planes[0]"),
	BLAMES(ROTL, dst.planes[0].offset, U64_MAX, OUT_OF_BOUNDS, 144,
	       "dst.planes[0]"),
	BLAMES(ROTL, dst.planes[0].offset, BIT_ULL(32), OUT_OF_BOUNDS, 144,
	       "dst.planes[0]"),
	BLAMES(ROTL, dst.planes[0].stride, 858993460, OUT_OF_BOUNDS, 144,
	       "dst.planes[0]"),
	BLAMES(LETTERBOX, src.planes[1].offset, 49, OUT_OF_BOUNDS, 72,
	       "src.planes[1]"),
	BLAMES(LETTERBOX, dst.planes[2].offset, 95, OVERLAP, 0,
	       "dst.planes[2]"),
	BLAMES(BATCH, src.batch, 3, OUT_OF_BOUNDS, 288, "src.planes[0]"),
	WRONG(BATCH, dst.batch, 1, MISMATCH, 2),
	WRONG(BATCH, dst.batch_stride, 143, TOO_SMALL, 144),

	WRONG(ROTL, dst.type, DRM_TINYCV_TYPE_S8, MISMATCH, 0),
	WRONG(ROTL, dst.channels, 2, MISMATCH, 3),
	WRONG(ROTL, dst.width, 7, MISMATCH, 8),
	WRONG(ROTL, dst.height, 5, MISMATCH, 6),
	WRONG(ROTL, src.format, DRM_TINYCV_FORMAT_YUYV, UNSUPPORTED, 0),
	WRONG(ROTL, dst.format, DRM_TINYCV_FORMAT_UYVY, UNSUPPORTED, 0),

	WRONG(RESIZE, resize.crop.x, 8, TOO_LARGE, 7),
	WRONG(RESIZE, resize.crop.x, U32_MAX, TOO_LARGE, 7),
	WRONG(RESIZE, resize.crop.y, U32_MAX, TOO_LARGE, 5),
	WRONG(RESIZE, resize.crop.width, 0, TOO_SMALL, 1),
	WRONG(RESIZE, resize.crop.width, 8, TOO_LARGE, 7),
	WRONG(RESIZE, resize.crop.height, 0, TOO_SMALL, 1),
	WRONG(RESIZE, resize.crop.height, 6, TOO_LARGE, 5),
	WRONG(RESIZE, resize.filter, 7, UNKNOWN, 6),
	WRONG(RESIZE, resize.coords, 3, UNKNOWN, 2),
	WRONG(RESIZE, resize.coords, 1, UNSUPPORTED, 0),
	WRONG(RESIZE, dst.type, DRM_TINYCV_TYPE_S8, MISMATCH, 0),
	WRONG(LETTERBOX, letterbox.resize.filter, 7, UNKNOWN, 6),
	WRONG(LETTERBOX, letterbox.content.width, 8, TOO_LARGE, 7),
	WRONG(LETTERBOX, letterbox.content.width, 0, TOO_SMALL, 1),
	WRONG(LETTERBOX, letterbox.content.height, 6, TOO_LARGE, 5),
	BLAMES(LETTERBOX, letterbox.fill_high[2], 1, NOT_ZERO, 0,
	       "letterbox.fill_high"),
	BLAMES(LETTERBOX, letterbox.pad[1], 1, NOT_ZERO, 0, "letterbox.pad"),
	BLAMES(LETTERBOX, dst.type, DRM_TINYCV_TYPE_S8, TOO_SMALL, 1,
	       "letterbox.table"),

	WRONG(PACKED, letterbox.packing.format, 64, UNKNOWN,
	      DRM_TINYCV_FORMAT_BAYER_GBRG),
	WRONG(PACKED, letterbox.packing.format, DRM_TINYCV_FORMAT_NV12,
	      UNSUPPORTED, 0),
	WRONG(PACKED, letterbox.packing.patch_width, 0, TOO_SMALL, 1),
	WRONG(PACKED, letterbox.packing.patch_height, BIT(31), TOO_LARGE, 4096),
	WRONG(PACKED, letterbox.packing.merge, BIT(16), TOO_LARGE, 16384),
	WRONG(PACKED, letterbox.packing.repeat, 0, TOO_SMALL, 1),
	WRONG(PACKED, letterbox.content.width, 13, TOO_LARGE, 12),
	WRONG(PACKED, letterbox.content.height, 13, TOO_LARGE, 12),
	WRONG(PACKED, dst.width, 7, MISMATCH, 8),
	BLAMES(PACKED, letterbox.packing.repeat, 1334, TOO_SMALL, 4002,
	       "dst.channels"),
	BLAMES(PACKED, letterbox.packing.merge, 3, MISMATCH, 9, "dst.width"),
	BLAMES(LETTERBOX, letterbox.packing.merge, 1, TOO_SMALL, 1,
	       "letterbox.packing.patch_width"),
	WRONG(LETTERBOX, letterbox.zero_point, 1, NOT_ZERO, 0),
	WRONG(ZEROED, letterbox.zero_point, 256, TOO_LARGE, 255),
	WRONG(ZEROED, letterbox.flags, 9, MISMATCH, 8),
	BLAMES(ZEROED, letterbox.fill[1], 1, NOT_ZERO, 0, "letterbox.fill"),

	WRONG(LOOSE, letterbox.flags, 16, UNKNOWN, 15),
	WRONG(LOOSE, letterbox.orient, 8, UNKNOWN, 7),
	WRONG(LOOSE, letterbox.content.x, BIT(31), TOO_SMALL, -(1LL << 20)),
	WRONG(LOOSE, letterbox.content.y, BIT(20) + 1, TOO_LARGE, BIT(20)),
	WRONG(LOOSE, letterbox.content.width, BIT(31), TOO_LARGE, 65536),
	WRONG(LOOSE, letterbox.content.height, 0, TOO_SMALL, 1),
	WRONG(LOOSE, letterbox.resize.crop.width, 16385, TOO_LARGE, 16384),
	BLAMES(LOOSE, letterbox.flags, DRM_TINYCV_LETTERBOX_OVERHANG, TOO_LARGE,
	       7, "letterbox.resize.crop.x"),
	BLAMES(LOOSE, letterbox.flags, DRM_TINYCV_LETTERBOX_PAD_CROP, TOO_LARGE,
	       7, "letterbox.content.x"),

	WRONG(WARP, warp.mode, 5, UNKNOWN, 4),
	WRONG(WARP, warp.mode, DRM_TINYCV_BORDER_WRAP, UNSUPPORTED, 0),
	BLAMES(WARP, warp.value[3], 1, NOT_ZERO, 0, "warp.value"),
	BLAMES(WARP, warp.map[4], 0x7ffULL << 52, UNKNOWN, 0, "warp.map"),
	BLAMES(WARP, warp.map[0], 0xffeULL << 52, TOO_LARGE, BIT(20),
	       "warp.map"),
	BLAMES(WARP, warp.map[4], 0x411ULL << 52, TOO_LARGE, BIT(20),
	       "warp.map"),
	BLAMES(WARP, dst.type, DRM_TINYCV_TYPE_S8, TOO_SMALL, 1, "warp.table"),
	WRONG(WARP, warp.geometry, 3, UNKNOWN, 2),
	WRONG(WARP, warp.filter, 64, UNKNOWN, DRM_TINYCV_FILTER_LANCZOS),
	WRONG(WARP, warp.filter, DRM_TINYCV_FILTER_AREA, UNSUPPORTED, 0),
	WRONG(WARP, warp.flags, 2, UNKNOWN, 1),
	WRONG(WARP, warp.zero_point, 1, NOT_ZERO, 0),
	WRONG(WARP, warp.pad, 1, NOT_ZERO, 0),
	BLAMES(WARP, warp.divisor[2], DOUBLE_ONE, NOT_ZERO, 0, "warp.divisor"),
	BLAMES(WARP, warp.positions.handle, 1, NOT_ZERO, 0, "warp.positions"),
	BLAMES(WARP, warp.wide_value[0], 1, NOT_ZERO, 0, "warp.wide_value"),
	BLAMES(WARP, warp.fill[2], 256, TOO_LARGE, 255, "warp.fill"),
	BLAMES(WARP, warp.fill[3], 1, NOT_ZERO, 0, "warp.fill"),
	BLAMES(WARP, warp.packing.merge, 1, TOO_SMALL, 1,
	       "warp.packing.patch_width"),
	BLAMES(PERSPECTIVE, warp.map[5], U64_MAX, UNKNOWN, 0, "warp.map"),
	BLAMES(PERSPECTIVE, warp.divisor[0], 0x7ffULL << 52, UNKNOWN, 0,
	       "warp.divisor"),
	BLAMES(PERSPECTIVE, warp.divisor[2], 0, TOO_SMALL, 1,
	       "warp.determinant"),
	BLAMES(REMAP, warp.map[0], DOUBLE_ONE, NOT_ZERO, 0, "warp.map"),
	WRONG(REMAP, warp.content.width, 0, TOO_SMALL, 1),
	WRONG(REMAP, warp.content.height, TCV_MAX_SIZE + 1, TOO_LARGE,
	      TCV_MAX_SIZE),
	BLAMES(REMAP, warp.content.x, 5, TOO_LARGE, 3, "warp.content.width"),
	WRONG(REMAP, warp.positions.stride, 31, TOO_SMALL, 32),
	BLAMES(REMAP, warp.content.height, 5, OUT_OF_BOUNDS, 272,
	       "warp.positions"),
	BLAMES(REMAP, warp.positions.offset, U64_MAX, OUT_OF_BOUNDS, 272,
	       "warp.positions"),
	BLAMES(LABELS, warp.filter, DRM_TINYCV_FILTER_LINEAR, UNSUPPORTED, 0,
	       "src.type"),
	BLAMES(LABELS, warp.value[0], 1, NOT_ZERO, 0, "warp.value"),
	BLAMES(LABELS, warp.wide_value[1], BIT(16), TOO_LARGE, BIT(16) - 1,
	       "warp.wide_value"),
	BLAMES(LABELS, warp.fill[0], 1, NOT_ZERO, 0, "warp.fill"),
	WRONG(LABELS, warp.content.height, 5, MISMATCH, 6),

	WRONG(BLUR, blur.kernel_x, 0, TOO_SMALL, 1),
	WRONG(BLUR, blur.kernel_x, 2, MISMATCH, 3),
	WRONG(BLUR, blur.kernel_y, U32_MAX, TOO_LARGE, 511),
	BLAMES(BLUR, blur.kernel_x, 3, MISMATCH, BIT(30), "blur.weights"),
	WRONG(BLUR, blur.mode, 5, UNKNOWN, 4),
	WRONG(BLUR, blur.pad, 1, NOT_ZERO, 0),
	WRONG(BLUR, dst.width, 7, MISMATCH, 8),

	WRONG(POOL, pool.mode, 3, UNKNOWN, 2),
	WRONG(POOL, pool.flags, 4, UNKNOWN, 3),
	WRONG(POOL, pool.kernel_x, 0, TOO_SMALL, 1),
	WRONG(POOL, pool.kernel_x, 11, TOO_LARGE, 10),
	WRONG(POOL, pool.kernel_y, 9, TOO_LARGE, 8),
	WRONG(POOL, pool.kernel_y, 16385, TOO_LARGE, 16384),
	WRONG(POOL, pool.stride_x, 0, TOO_SMALL, 1),
	WRONG(POOL, pool.stride_y, 16385, TOO_LARGE, 16384),
	WRONG(POOL, pool.dilation_x, U32_MAX, TOO_LARGE, 16384),
	WRONG(POOL, pool.dilation_y, 0, TOO_SMALL, 1),
	BLAMES(POOL, pool.dilation_x, 5, TOO_LARGE, 2, "pool.kernel_x"),
	WRONG(POOL, pool.padding.top, 16385, TOO_LARGE, 16384),
	WRONG(POOL, pool.padding.right, U32_MAX, TOO_LARGE, 16384),
	WRONG(POOL, pool.padding.left, 3, EMPTY_WINDOW, 0),
	WRONG(POOL, pool.padding.bottom, 3, EMPTY_WINDOW, 0),
	BLAMES(POOL, pool.stride_x, 2, MISMATCH, 4, "dst.width"),
	BLAMES(POOL, pool.stride_y, 2, MISMATCH, 3, "dst.height"),
	WRONG(POOL, dst.channels, 1, MISMATCH, 3),

	WRONG(BORDER, border.mode, 5, UNKNOWN, 4),
	WRONG(BORDER, border.flags, 2, UNKNOWN, 1),
	WRONG(BORDER, border.value[2], 256, TOO_LARGE, 255),
	WRONG(BORDER, border.value[3], 1, NOT_ZERO, 0),
	WRONG(BORDER, dst.channels, 1, MISMATCH, 3),
	BLAMES(BORDER, border.size.left, U32_MAX, MISMATCH, 8ULL + U32_MAX,
	       "dst.width"),
	BLAMES(BORDER, border.size.bottom, 1, MISMATCH, 7, "dst.height"),
	BLAMES(IN_PLACE, src.width, 6, NOT_ZERO, 0, "src"),
	WRONG(IN_PLACE, dst.format, DRM_TINYCV_FORMAT_YUYV, UNSUPPORTED, 0),
	WRONG(IN_PLACE, border.size.top, 6, TOO_LARGE, 5),
	WRONG(IN_PLACE, border.size.bottom, 5, TOO_LARGE, 4),
	WRONG(IN_PLACE, border.size.left, U32_MAX, TOO_LARGE, 7),
	WRONG(IN_PLACE, border.size.right, 7, TOO_LARGE, 6),

	WRONG(ORIENT, orient.turns, 4, TOO_LARGE, 3),
	WRONG(ORIENT, orient.flags, 8, UNKNOWN, 7),
	WRONG(ORIENT, dst.channels, 1, MISMATCH, 3),
	BLAMES(ORIENT, orient.turns, 1, MISMATCH, 6, "dst.width"),
};

static void each_mistake_is_named(void **state)
{
	for (size_t i = 0; i < ARRAY_SIZE(mistakes); i++) {
		const struct mistake *m = &mistakes[i];

		start_from(m->base);
		accepted();
		memcpy((u8 *)&task.op + m->offset, &m->value, m->size);
		refused(m->reason, m->field, m->limit);
	}
}

/* These change the size of a pixel, so the images are laid out afterwards. */
static const struct mistake wrong_pixels[] = {
	WRONG(RESIZE, dst.channels, 4, MISMATCH, 3),
	WRONG(FROM_YUV, dst.channels, 1, MISMATCH, 3),
	WRONG(FROM_YUV, dst.type, DRM_TINYCV_TYPE_F32, UNSUPPORTED, 0),
	WRONG(FROM_YUV, dst.format, DRM_TINYCV_FORMAT_BAYER_RGGB, UNSUPPORTED,
	      0),
	BLAMES(FROM_PLAIN, dst.format, DRM_TINYCV_FORMAT_GRAY16, MISMATCH,
	       DRM_TINYCV_TYPE_U16, "dst.type"),
	WRONG(FROM_PLAIN, src.channels, 2, UNSUPPORTED, 0),
	WRONG(FROM_PLAIN, src.channels, 5, UNSUPPORTED, 0),
	WRONG(FROM_PLAIN, src.type, DRM_TINYCV_TYPE_S16, UNSUPPORTED, 0),
	WRONG(FROM_PLAIN, dst.type, DRM_TINYCV_TYPE_U16, UNSUPPORTED, 0),
	WRONG(FROM_PLAIN, dst.format, DRM_TINYCV_FORMAT_BAYER_RGGB, UNSUPPORTED,
	      0),
	WRONG(TO_YUV, dst.type, DRM_TINYCV_TYPE_F32, UNSUPPORTED, 0),
	WRONG(WARP, src.channels, 2, UNSUPPORTED, 0),
	WRONG(WARP, src.type, DRM_TINYCV_TYPE_S16, UNSUPPORTED, 0),
	WRONG(LABELS, dst.channels, 4, MISMATCH, 3),
};

static void pixels_that_cannot_be_converted_are_named(void **state)
{
	for (size_t i = 0; i < ARRAY_SIZE(wrong_pixels); i++) {
		const struct mistake *m = &wrong_pixels[i];

		start_from(m->base);
		accepted();
		memcpy((u8 *)&sample.op + m->offset, &m->value, m->size);
		bind_packed();
		refused(m->reason, m->field, m->limit);
	}
}

static void set_type(u32 type)
{
	sample.op.src.type = type;
	sample.op.dst.type = type;
	bind_packed();
}

static void types_that_an_operation_lacks_are_refused(void **state)
{
	start_from(POOL);
	set_type(DRM_TINYCV_TYPE_U32);
	refused(DRM_TINYCV_REASON_UNSUPPORTED, "src.type", 0);
	set_type(DRM_TINYCV_TYPE_BF16);
	refused(DRM_TINYCV_REASON_UNSUPPORTED, "src.type", 0);
	set_type(DRM_TINYCV_TYPE_S32);
	refused(DRM_TINYCV_REASON_UNSUPPORTED, "src.type", 0);

	start_from(RESIZE);
	set_type(DRM_TINYCV_TYPE_F16);
	refused(DRM_TINYCV_REASON_UNSUPPORTED, "src.type", 0);
	sample.op.resize.filter = DRM_TINYCV_FILTER_LINEAR;
	set_type(DRM_TINYCV_TYPE_U32);
	refused(DRM_TINYCV_REASON_UNSUPPORTED, "src.type", 0);

	start_from(BLUR);
	set_type(DRM_TINYCV_TYPE_F16);
	refused(DRM_TINYCV_REASON_UNSUPPORTED, "src.type", 0);
}

/* Starts a letterbox of u16 to @type, whose last colour has @mapping. */
static void map_to(u32 type, struct drm_tinycv_mapping mapping)
{
	const struct drm_tinycv_mapping sound = { .gain = TCV_F32_POWER(0) };
	const struct drm_tinycv_mapping table[] = { sound, sound, mapping };

	start_from(FROM_PLAIN);
	sample.op.src.type = DRM_TINYCV_TYPE_U16;
	sample.op.dst.type = type;
	sample.table_size = tcv_table_size(&sample.op);
	assert_int_equal(sample.table_size, sizeof(table));
	memcpy(sample.table, table, sizeof(table));
	bind_packed();
}

/* Uses the variables "sound" and "bad". */
#define BAD_MAPPING(type, member, value, reason, limit)     \
	do {                                                \
		bad = sound;                                \
		bad.member = value;                         \
		map_to(DRM_TINYCV_TYPE_##type, bad);        \
		refused(DRM_TINYCV_REASON_##reason,         \
			"letterbox.table." #member, limit); \
	} while (0)

static void a_mapping_out_of_bounds_is_named(void **state)
{
	const u32 least = 0x21800000, most = 0x5d800000;
	struct drm_tinycv_mapping sound = { .gain = TCV_F32_POWER(0) }, bad;

	BAD_MAPPING(F32, centre, (1 << 23) + 1, TOO_LARGE, 1 << 23);
	BAD_MAPPING(F32, centre, INT32_MIN, TOO_SMALL, -(1LL << 23));
	BAD_MAPPING(F32, offset, TCV_F32_SIGN, TOO_SMALL, least);
	BAD_MAPPING(F32, offset, least - 1, TOO_SMALL, least);
	BAD_MAPPING(F32, offset, TCV_F32_NAN, TOO_LARGE, most);
	BAD_MAPPING(F32, gain, 0, TOO_SMALL, least);
	BAD_MAPPING(F32, gain, TCV_F32_SIGN | (most + 1), TOO_LARGE, most);
	BAD_MAPPING(F16, zero_point, 1, TOO_LARGE, 0);
	BAD_MAPPING(U8, zero_point, -1, TOO_SMALL, 0);
	BAD_MAPPING(U8, zero_point, 256, TOO_LARGE, 255);
	BAD_MAPPING(S8, zero_point, -129, TOO_SMALL, -128LL);
	BAD_MAPPING(S8, zero_point, 128, TOO_LARGE, 127);
}

static void only_a_constant_border_takes_a_value(void **state)
{
	start_from(BORDER);
	task.op.border.value[0] = 255;
	accepted();
	task.op.border.mode = DRM_TINYCV_BORDER_WRAP;
	refused(DRM_TINYCV_REASON_NOT_ZERO, "border.value[0]", 0);
}

static void a_plane_one_byte_short_is_named(void **state)
{
	start_from(LETTERBOX);
	task.src[1].size--;
	assert_int_equal(refused(DRM_TINYCV_REASON_OUT_OF_BOUNDS,
				 "src.planes[1]", 71)
				 .value,
			 72);
}

static void images_may_share_a_buffer_but_no_byte(void **state)
{
	start_from(ROTL);
	task.src[0].size *= 2;
	task.dst[0] = task.src[0];
	task.op.dst.planes[0].offset = sample.src_size;
	accepted();
	task.op.dst.planes[0].offset--;
	refused(DRM_TINYCV_REASON_OVERLAP, "dst.planes[0]", 0);
}

static void a_destination_may_not_overlap_the_positions(void **state)
{
	start_from(REMAP);
	task.dst[0] = task.positions;
	task.dst[0].size = U64_MAX;
	task.op.dst.planes[0].offset = sample.src_size;
	accepted();
	task.op.dst.planes[0].offset--;
	refused(DRM_TINYCV_REASON_OVERLAP, "dst.planes[0]", 0);
}

/* The products of such numbers are rounded, so their sum need not be 0. */
static void a_matrix_with_two_like_rows_is_singular(void **state)
{
	const double rows[] = { 0.7, 0.3, 11.1, 0.1, 1.3, 5.9 };

	start_from(PERSPECTIVE);
	memcpy(task.op.warp.map, rows, sizeof(rows));
	accepted();
	memcpy(task.op.warp.divisor, rows, sizeof(task.op.warp.divisor));
	refused(DRM_TINYCV_REASON_TOO_SMALL, "warp.determinant", 1);
}

static void too_much_work_is_refused(void **state)
{
	struct tcv_cost cost = { .work = TCV_MAX_WORK - 1 };
	struct drm_tinycv_refusal why;

	/* By the tasks that came before. */
	start_from(ROTL);
	assert_int_equal(tcv_check(&task, &cost, &why), -E2BIG);
	assert_string_equal(why.field, "work");

	/* By the largest pooling there is, whose work has some 70 bits. */
	start_from(POOL);
	task.op.pool = (struct drm_tinycv_pool){
		DRM_TINYCV_POOL_L2,	   0, 16383, 16383, 1, 1, 1, 1,
		{ 8191, 8191, 8191, 8191 }
	};
	task.op.src = (struct drm_tinycv_image){
		.planes[0].stride = TCV_MAX_STRIDE,
		.batch = 1,
		.width = TCV_MAX_SIZE,
		.height = TCV_MAX_SIZE,
		.channels = TCV_MAX_CHANNELS,
		.type = DRM_TINYCV_TYPE_F32,
	};
	task.op.dst = task.op.src;
	task.src[0].size = U64_MAX;
	task.dst[0].size = U64_MAX;
	refused(DRM_TINYCV_REASON_OVER_LIMIT, "work", TCV_MAX_WORK);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_mistake_is_named),
		cmocka_unit_test(pixels_that_cannot_be_converted_are_named),
		cmocka_unit_test(types_that_an_operation_lacks_are_refused),
		cmocka_unit_test(a_mapping_out_of_bounds_is_named),
		cmocka_unit_test(only_a_constant_border_takes_a_value),
		cmocka_unit_test(a_plane_one_byte_short_is_named),
		cmocka_unit_test(images_may_share_a_buffer_but_no_byte),
		cmocka_unit_test(a_destination_may_not_overlap_the_positions),
		cmocka_unit_test(a_matrix_with_two_like_rows_is_singular),
		cmocka_unit_test(too_much_work_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
