/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What lies past the edge of an image, in each &enum drm_tinycv_border_mode. */
#ifndef TCV_EDGE_H
#define TCV_EDGE_H

#include "base.h"

static inline u32 tcv_modulo(s32 at, s32 period)
{
	s32 rest = at % period;

	return rest < 0 ? rest + period : rest;
}

/* Maps position @at into 0..@length - 1. The caller handles the constant mode. */
static inline u32 tcv_edge_source(u32 mode, s32 at, u32 length)
{
	u32 phase;

	if ((u32)at < length)
		return at;
	if (length == 1)
		return 0;

	switch (mode) {
	case DRM_TINYCV_BORDER_REFLECT:
		phase = tcv_modulo(at, 2 * length);
		return min(phase, 2 * length - 1 - phase);
	case DRM_TINYCV_BORDER_REFLECT101:
		phase = tcv_modulo(at, 2 * length - 2);
		return min(phase, 2 * length - 2 - phase);
	case DRM_TINYCV_BORDER_WRAP:
		return tcv_modulo(at, length);
	default:
		return at < 0 ? 0 : length - 1;
	}
}

#endif /* TCV_EDGE_H */
