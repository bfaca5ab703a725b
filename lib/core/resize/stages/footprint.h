/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Which pixels matter to the filters that widen with the reduction. With these
 * two, such a filter costs what it reads of the frame and what it writes, however
 * far the crop leaves the frame or the picture its window.
 */
#ifndef TCV_FOOTPRINT_H
#define TCV_FOOTPRINT_H

#include "stage.h"

/*
 * Narrows the window of @job, perhaps to nothing, by outputs that weigh only the
 * fill. Each of those is exactly the fill, as the bars are.
 */
void tcv_trim_window(struct tcv_stage_job *job);

/**
 * struct tcv_footprint - The part of a crop that a sampler is given
 * @part: In the oriented crop, as in &struct tcv_geometry.
 * @crop: The same pixels, in the frame.
 * @merged: As in &struct tcv_geometry.
 */
struct tcv_footprint {
	struct drm_tinycv_rect part;
	struct tcv_area crop;
	bool merged;
};

/* The footprint of a trimmed window. It is the whole crop where less would not pay. */
struct tcv_footprint tcv_footprint(const struct tcv_stage_job *job);

#endif /* TCV_FOOTPRINT_H */
