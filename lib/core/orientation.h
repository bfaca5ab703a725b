/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The eight rotations and mirrors, in the form that the operations use. */
#ifndef TCV_ORIENTATION_H
#define TCV_ORIENTATION_H

#include "base.h"

#define TCV_ORIENT_FLAGS                                       \
	(DRM_TINYCV_ORIENT_FLIP_H | DRM_TINYCV_ORIENT_FLIP_V | \
	 DRM_TINYCV_ORIENT_TRANSPOSE)

/* Every orientation is a mirroring of the source, then an optional transpose. */
struct tcv_orientation {
	bool mirror_x;
	bool mirror_y;
	bool transpose;
};

/* Converts the members of &struct drm_tinycv_orient. */
static inline struct tcv_orientation tcv_orientation(u32 turns, u32 flags)
{
	bool flip_h = flags & DRM_TINYCV_ORIENT_FLIP_H;
	bool flip_v = flags & DRM_TINYCV_ORIENT_FLIP_V;
	bool transpose = flags & DRM_TINYCV_ORIENT_TRANSPOSE;
	bool sideways = turns & 1;

	return (struct tcv_orientation){
		.mirror_x = (turns >= 2) ^ (sideways ? flip_v : flip_h),
		.mirror_y = (turns == 1 || turns == 2) ^
			    (sideways ? flip_h : flip_v),
		.transpose = sideways ^ transpose,
	};
}

#endif /* TCV_ORIENTATION_H */
