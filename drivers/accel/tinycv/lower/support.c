// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * What the lowering takes. Every enumerator and flag is listed by name, so one
 * that is added to the interface is declined until it is added here too.
 */
#include "cycles.h"
#include "pool/window.h"
#include "support.h"
#include "tinycv_hw.h"

#define ONE_OF(group, name) BIT_ULL(DRM_TINYCV_##group##_##name)
#define FORMAT(name) ONE_OF(FORMAT, name)

#define INTERLEAVED                                                \
	(FORMAT(NONE) | FORMAT(GRAY) | FORMAT(RGB) | FORMAT(BGR) | \
	 FORMAT(RGBA) | FORMAT(BGRA))
#define DST_FORMATS (INTERLEAVED | FORMAT(RGB_PLANAR) | FORMAT(BGR_PLANAR))
#define PLANAR_YUV                                                   \
	(FORMAT(I420) | FORMAT(YV12) | FORMAT(I422) | FORMAT(I444) | \
	 FORMAT(I440))
#define SEMI_PLANAR_YUV                                              \
	(FORMAT(NV12) | FORMAT(NV21) | FORMAT(NV16) | FORMAT(NV61) | \
	 FORMAT(NV24) | FORMAT(NV42) | FORMAT(P010))
#define PACKED_YUV                                                   \
	(FORMAT(YUYV) | FORMAT(UYVY) | FORMAT(YVYU) | FORMAT(VYUY) | \
	 FORMAT(AYUV) | FORMAT(VUYA))
#define SRC_FORMATS                                               \
	(DST_FORMATS | FORMAT(ARGB) | FORMAT(ABGR) | PLANAR_YUV | \
	 SEMI_PLANAR_YUV | PACKED_YUV)
#define SRC_TYPES (ONE_OF(TYPE, U8) | ONE_OF(TYPE, S8))
#define TENSOR_TYPES                                         \
	(SRC_TYPES | ONE_OF(TYPE, S16) | ONE_OF(TYPE, F16) | \
	 ONE_OF(TYPE, BF16) | ONE_OF(TYPE, F32))
#define MATRICES (ONE_OF(MATRIX, BT601) | ONE_OF(MATRIX, BT709))
#define RANGES (ONE_OF(RANGE, LIMITED) | ONE_OF(RANGE, FULL))
#define FILTERS (ONE_OF(FILTER, LINEAR) | ONE_OF(FILTER, NEAREST))
#define PILLOW_FILTERS                                               \
	(ONE_OF(FILTER, PILLOW_BILINEAR) | ONE_OF(FILTER, BICUBIC) | \
	 ONE_OF(FILTER, LANCZOS))
#define COORDS                                                        \
	(ONE_OF(COORDS, HALF_PIXEL) | ONE_OF(COORDS, ALIGN_CORNERS) | \
	 ONE_OF(COORDS, ASYMMETRIC))
#define BORDER_MODES                                            \
	(ONE_OF(BORDER, CONSTANT) | ONE_OF(BORDER, REPLICATE) | \
	 ONE_OF(BORDER, REFLECT) | ONE_OF(BORDER, REFLECT101) | \
	 ONE_OF(BORDER, WRAP))

#define FLIPS (DRM_TINYCV_ORIENT_FLIP_H | DRM_TINYCV_ORIENT_FLIP_V)
#define LETTERBOX_FLAGS                                                  \
	(DRM_TINYCV_LETTERBOX_PAD_CROP | DRM_TINYCV_LETTERBOX_OVERHANG | \
	 DRM_TINYCV_LETTERBOX_ZERO_FILL)
#define POOL_FLAGS (DRM_TINYCV_POOL_CEIL | DRM_TINYCV_POOL_COUNT_PAD)

/*
 * The core keeps a row's totals, so no other job can run between its passes. This
 * many take about three million cycles, and allow a window of 128 by 128.
 */
#define MAX_ROW_PASSES 8192

/* All the copies of a row have to be in one command. */
#define MAX_REPEAT 64

/* No window of a source this small can take long. */
#define FEW_PIXELS 4096

bool tinycv_logic_is_sound(const struct tinycv_logic *logic)
{
	return (logic->modes & BIT(TINYCV_HW_MODE_BLEND)) &&
	       logic->line_bytes >= TINYCV_HW_MIN_LINE &&
	       logic->line_bytes <= TINYCV_HW_MAX_LINE;
}

static u32 pool_modes(const struct tinycv_logic *logic)
{
	u32 modes = 0;

	if (logic->modes & BIT(TINYCV_HW_MODE_MAX))
		modes |= BIT(DRM_TINYCV_POOL_MAX);
	if (logic->modes & BIT(TINYCV_HW_MODE_MEAN))
		modes |= BIT(DRM_TINYCV_POOL_AVG);
	return modes;
}

u32 tinycv_logic_ops(const struct tinycv_logic *logic)
{
	return BIT(DRM_TINYCV_OP_RESIZE) | BIT(DRM_TINYCV_OP_LETTERBOX) |
	       BIT(DRM_TINYCV_OP_BORDER) | BIT(DRM_TINYCV_OP_ORIENT) |
	       BIT(DRM_TINYCV_OP_ROTL) |
	       (pool_modes(logic) ? BIT(DRM_TINYCV_OP_POOL) : 0);
}

static int check_most(struct drm_tinycv_refusal *why, const char *field,
		      u32 value, u32 most)
{
	if (value > most)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED, field,
				  value, most);
	return 0;
}

static int check_flags(struct drm_tinycv_refusal *why, const char *field,
		       u32 value, u32 taken)
{
	if (value & ~taken)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED, field,
				  value, 0);
	return 0;
}

/* A border in place has a source of zeros, which passes. */
static int check_images(const struct drm_tinycv_op *op,
			struct drm_tinycv_refusal *why)
{
	bool tensor = op->kind == DRM_TINYCV_OP_LETTERBOX;

	if (tcv_check_supported(why, "src.format", op->src.format,
				SRC_FORMATS) ||
	    tcv_check_supported(why, "src.type", op->src.type, SRC_TYPES) ||
	    tcv_check_supported(why, "src.matrix", op->src.matrix, MATRICES) ||
	    tcv_check_supported(why, "src.range", op->src.range, RANGES) ||
	    tcv_check_supported(why, "dst.format", op->dst.format,
				DST_FORMATS) ||
	    tcv_check_supported(why, "dst.type", op->dst.type,
				tensor ? TENSOR_TYPES : SRC_TYPES))
		return tcv_errno(why);
	return 0;
}

static int check_sampling(const struct tinycv_logic *logic,
			  const struct drm_tinycv_resize *params,
			  const char *name, struct drm_tinycv_refusal *why)
{
	u64 filters = FILTERS;

	if (logic->modes & BIT(TINYCV_HW_MODE_RESAMPLE))
		filters |= PILLOW_FILTERS;
	if (tcv_check_supported(why, "filter", params->filter, filters) ||
	    tcv_check_supported(why, "coords", params->coords, COORDS))
		return tcv_refuse_within(why, name, tcv_errno(why));
	return 0;
}

/* The core keeps the totals of an output, so all of its source is read in one turn. */
static int check_window(const struct tinycv_logic *logic,
			const struct drm_tinycv_op *op,
			const struct drm_tinycv_resize *params,
			const char *crop_height, struct drm_tinycv_refusal *why)
{
	u32 most;

	if (!(BIT_ULL(params->filter) & PILLOW_FILTERS) ||
	    op->src.width * op->src.height <= FEW_PIXELS)
		return 0;

	most = tinycv_window_limit(logic, op);
	if (most && params->crop.height)
		return check_most(why, crop_height, params->crop.height, most);
	return most ? check_most(why, "src.height", op->src.height, most) : 0;
}

/* Both bilinear taps of a channel have to fit in a line together. */
static int check_resize(const struct tinycv_logic *logic,
			const struct drm_tinycv_op *op,
			struct drm_tinycv_refusal *why)
{
	if (check_sampling(logic, &op->resize, "resize", why) ||
	    check_window(logic, op, &op->resize, "resize.crop.height", why) ||
	    (op->resize.filter == DRM_TINYCV_FILTER_LINEAR &&
	     check_most(why, "src.channels", tcv_channels(&op->src),
			logic->line_bytes - TINYCV_HW_LANES)))
		return tcv_errno(why);
	return 0;
}

static int check_letterbox(const struct tinycv_logic *logic,
			   const struct drm_tinycv_op *op,
			   struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_letterbox *params = &op->letterbox;

	if (check_flags(why, "letterbox.flags", params->flags,
			LETTERBOX_FLAGS) ||
	    check_flags(why, "letterbox.orient", params->orient, FLIPS) ||
	    tcv_check_supported(why, "letterbox.packing.format",
				params->packing.format, DST_FORMATS) ||
	    check_most(why, "letterbox.packing.repeat", params->packing.repeat,
		       MAX_REPEAT) ||
	    check_sampling(logic, &params->resize, "letterbox.resize", why) ||
	    check_window(logic, op, &params->resize,
			 "letterbox.resize.crop.height", why))
		return tcv_errno(why);
	return 0;
}

static int check_border(const struct drm_tinycv_border *border,
			struct drm_tinycv_refusal *why)
{
	if (tcv_check_supported(why, "border.mode", border->mode,
				BORDER_MODES) ||
	    check_flags(why, "border.flags", border->flags,
			DRM_TINYCV_BORDER_IN_PLACE))
		return tcv_errno(why);
	return 0;
}

static u32 most_window_rows(const struct tinycv_logic *logic,
			    const struct drm_tinycv_op *op)
{
	if (!tinycv_pool_is_wide(logic, op))
		return TINYCV_HW_MAX_TAPS;
	return min_t(u32, MAX_ROW_PASSES / op->pool.kernel_x * 2,
		     TINYCV_HW_MAX_TAPS);
}

static int check_pool(const struct tinycv_logic *logic,
		      const struct drm_tinycv_op *op,
		      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_pool *pool = &op->pool;
	u32 between = (pool->kernel_x - 1) * tcv_channels(&op->src);

	if (tcv_check_supported(why, "pool.mode", pool->mode,
				pool_modes(logic)) ||
	    check_flags(why, "pool.flags", pool->flags, POOL_FLAGS) ||
	    check_most(why, "pool.kernel_x", pool->kernel_x,
		       TINYCV_HW_MAX_TAPS) ||
	    check_most(why, "pool.kernel_y", pool->kernel_y,
		       most_window_rows(logic, op)) ||
	    (between && check_most(why, "pool.dilation_x", pool->dilation_x,
				   TINYCV_HW_MAX_SKIP / between)))
		return tcv_errno(why);
	return 0;
}

/* The core cannot transpose, but an odd rotation and a transpose cancel out. */
static int check_orient(const struct drm_tinycv_orient *orient,
			struct drm_tinycv_refusal *why)
{
	if (orient->turns % 2 == 0)
		return check_flags(why, "orient.flags", orient->flags, FLIPS);
	if (!(orient->flags & DRM_TINYCV_ORIENT_TRANSPOSE))
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED,
				  "orient.turns", orient->turns, 0);
	return check_flags(why, "orient.flags", orient->flags,
			   FLIPS | DRM_TINYCV_ORIENT_TRANSPOSE);
}

int tinycv_logic_check(const struct tinycv_logic *logic,
		       const struct drm_tinycv_op *op,
		       struct drm_tinycv_refusal *why)
{
	if (tcv_check_supported(why, "kind", op->kind,
				tinycv_logic_ops(logic)) ||
	    check_images(op, why))
		return tcv_errno(why);

	switch (op->kind) {
	case DRM_TINYCV_OP_RESIZE:
		return check_resize(logic, op, why);
	case DRM_TINYCV_OP_LETTERBOX:
		return check_letterbox(logic, op, why);
	case DRM_TINYCV_OP_POOL:
		return check_pool(logic, op, why);
	case DRM_TINYCV_OP_BORDER:
		return check_border(&op->border, why);
	case DRM_TINYCV_OP_ORIENT:
		return check_orient(&op->orient, why);
	default:
		return 0;
	}
}
