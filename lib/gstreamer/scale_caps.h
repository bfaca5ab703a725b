/* SPDX-License-Identifier: MIT */
/* How tinycvscale negotiates. These are methods of GstBaseTransform. */
#ifndef TCVG_SCALE_CAPS_H
#define TCVG_SCALE_CAPS_H

#include <gst/base/gstbasetransform.h>

GstCaps *tcvg_scale_transform_caps(GstBaseTransform *base,
				   GstPadDirection direction, GstCaps *caps,
				   GstCaps *filter);
GstCaps *tcvg_scale_fixate_caps(GstBaseTransform *base,
				GstPadDirection direction, GstCaps *caps,
				GstCaps *other);

#endif /* TCVG_SCALE_CAPS_H */
