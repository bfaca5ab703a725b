// SPDX-License-Identifier: MIT
/* The families in the record of release 1.1.0. */
#include "families.h"

/* A family's index seeds its jobs, so new families go at the end. */
const struct family families[] = {
	{ "linear", linear_job, 16, 242, false },
	{ "nearest", nearest_job, 8, 86, false },
	{ "area", area_job, 12, 0, false },
	{ "antialias", antialias_job, 10, 0, false },
	{ "reduction", reduction_job, 2, 0, false },
	{ "convert", convert_job, 14, 211, false },
	{ "letterbox", letterbox_job, 20, 300, false },
	{ "crops", crops_job, 2, 30, false },
	{ "frame", frame_job, 1, 0, false },
	{ "integer-pool", integer_pool_job, 20, 141, false },
	{ "float-pool", float_pool_job, 12, 0, false },
	{ "large-pool", large_pool_job, 1, 0, false },
	{ "border", border_job, 8, 33, false },
	{ "orient", orient_job, 6, 16, false },
	{ "rotl", rotl_job, 2, 9, false },
	{ "megcc", megcc_job, 2, 0, true },
	{ "bicubic", bicubic_job, 4, 0, false },
	{ "float-linear", float_linear_job, 3, 0, false },
	{ "yuv-source", yuv_source_job, 4, 57, false },
	{ "gray-alpha", gray_alpha_job, 4, 46, false },
	{ "yuv-output", yuv_output_job, 3, 0, false },
	{ "quantise", quantise_job, 2, 20, false },
	{ "cover", cover_job, 2, 22, false },
	{ "short-side", short_side_job, 2, 20, false },
	{ "overhang", overhang_job, 2, 20, false },
	{ "top-left", top_left_job, 1, 12, false },
	{ "pad-crop", pad_crop_job, 3, 28, false },
	{ "scale-first", scale_first_job, 3, 0, false },
	{ "turn", turn_job, 4, 17, false },
	{ "shrink", shrink_job, 1, 11, false },
	{ "large-letterbox", large_letterbox_job, 1, 0, false },
	{ "each", each_job, 2, 19, false },
	{ "warp", warp_job, 3, 0, false },
	{ "warp-tensor", warp_tensor_job, 3, 0, false },
	{ "blur", blur_job, 4, 0, false },
	{ "megcc-colour", megcc_colour_job, 1, 0, true },
	{ "megcc-filter", megcc_filter_job, 3, 0, true },
};

const size_t family_count = ARRAY_SIZE(families);
