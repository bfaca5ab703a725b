// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "orientation.h"
#include "support.h"
#include "tinycv_hw2.h"

#define TYPES (BIT(DRM_TINYCV_TYPE_U8) | BIT(DRM_TINYCV_TYPE_S8))
#define FILTERS (BIT(DRM_TINYCV_FILTER_LINEAR) | BIT(DRM_TINYCV_FILTER_NEAREST))

bool tinycv_logic_is_sound(const struct tinycv_logic *logic)
{
	return (logic->modes & BIT(TINYCV_HW2_MODE_BLEND)) &&
	       logic->line_bytes >= TINYCV_HW2_MIN_LINE &&
	       logic->line_bytes <= TINYCV_HW2_MAX_LINE;
}

static u32 pool_modes(const struct tinycv_logic *logic)
{
	u32 modes = 0;

	if (logic->modes & BIT(TINYCV_HW2_MODE_MAX))
		modes |= BIT(DRM_TINYCV_POOL_MAX);
	if (logic->modes & BIT(TINYCV_HW2_MODE_MEAN))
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

/* Both taps of a channel have to be in the line together. */
static int check_resize(const struct tinycv_logic *logic,
			const struct drm_tinycv_op *op,
			struct drm_tinycv_refusal *why)
{
	if (op->resize.filter == DRM_TINYCV_FILTER_LINEAR)
		return check_most(why, "src.channels", tcv_channels(&op->src),
				  logic->line_bytes - TINYCV_HW2_LANES);
	return tcv_check_supported(why, "resize.filter", op->resize.filter,
				   FILTERS);
}

static int check_letterbox(const struct drm_tinycv_letterbox *params,
			   struct drm_tinycv_refusal *why)
{
	if (params->orient & DRM_TINYCV_ORIENT_TRANSPOSE)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED, "feature",
				  DRM_TINYCV_FEATURE_ORIENT, 0);
	return tcv_check_supported(why, "letterbox.resize.filter",
				   params->resize.filter, FILTERS);
}

static int check_pool(const struct tinycv_logic *logic,
		      const struct drm_tinycv_op *op,
		      struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_pool *pool = &op->pool;
	u32 between = (pool->kernel_x - 1) * tcv_channels(&op->src);

	if (tcv_check_supported(why, "pool.mode", pool->mode,
				pool_modes(logic)) ||
	    check_most(why, "pool.kernel_x", pool->kernel_x,
		       TINYCV_HW2_MAX_TAPS) ||
	    check_most(why, "pool.kernel_y", pool->kernel_y,
		       TINYCV_HW2_MAX_TAPS) ||
	    (between && check_most(why, "pool.dilation_x", pool->dilation_x,
				   TINYCV_HW2_MAX_SKIP / between)))
		return tcv_errno(why);
	return 0;
}

/* The core makes each row from rows, and so cannot transpose. */
static int check_orient(const struct drm_tinycv_orient *orient,
			struct drm_tinycv_refusal *why)
{
	if (!tcv_orientation(orient->turns, orient->flags).transpose)
		return 0;
	if (orient->turns % 2)
		return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED,
				  "orient.turns", orient->turns, 0);
	return tcv_refuse(why, DRM_TINYCV_REASON_UNSUPPORTED, "orient.flags",
			  orient->flags, 0);
}

int tinycv_logic_check(const struct tinycv_logic *logic,
		       const struct drm_tinycv_op *op,
		       struct drm_tinycv_refusal *why)
{
	bool in_place = tcv_in_place(op);

	if (tcv_check_engine(op, tinycv_logic_ops(logic), TINYCV_LOGIC_FEATURES,
			     why) ||
	    tcv_check_supported(why, in_place ? "dst.type" : "src.type",
				in_place ? op->dst.type : op->src.type, TYPES))
		return tcv_errno(why);

	switch (op->kind) {
	case DRM_TINYCV_OP_RESIZE:
		return check_resize(logic, op, why);
	case DRM_TINYCV_OP_LETTERBOX:
		return check_letterbox(&op->letterbox, why);
	case DRM_TINYCV_OP_POOL:
		return check_pool(logic, op, why);
	case DRM_TINYCV_OP_ORIENT:
		return check_orient(&op->orient, why);
	default:
		return 0;
	}
}
