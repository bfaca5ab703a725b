// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Checks of a destination against its source, which operations share. */
#include "op.h"

int tcv_check_same_pixels(const struct drm_tinycv_op *op,
			  struct drm_tinycv_refusal *why)
{
	const struct drm_tinycv_image *src = &op->src, *dst = &op->dst;

	if (tcv_check_use(why, "src.format", src, TCV_USE_INTERLEAVED) ||
	    tcv_check_use(why, "dst.format", dst, TCV_USE_INTERLEAVED) ||
	    tcv_check_equal(why, "dst.type", dst->type, src->type) ||
	    tcv_check_equal(why, "dst.channels", tcv_channels(dst),
			    tcv_channels(src)))
		return tcv_errno(why);
	return 0;
}

int tcv_check_dst_size(const struct drm_tinycv_op *op, u64 width, u64 height,
		       struct drm_tinycv_refusal *why)
{
	if (tcv_check_equal(why, "dst.width", op->dst.width, width) ||
	    tcv_check_equal(why, "dst.height", op->dst.height, height))
		return tcv_errno(why);
	return 0;
}
