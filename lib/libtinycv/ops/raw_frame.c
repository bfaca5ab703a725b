// SPDX-License-Identifier: MIT
/* Frames with no header, whose planes follow one another in one buffer. */
#include "../argument.h"
#include "layout.h"

int tinycv_raw_frame(struct tinycv_image *image, uint32_t rows, uint64_t *size)
{
	struct drm_tinycv_image laid = {};
	struct drm_tinycv_refusal why;
	struct tinycv_image tall;
	int err = tcvl_need(image, "image");

	if (!err && rows)
		err = tcvl_explain(tcv_check_range(&why, "rows", rows,
						   image->height, TCV_MAX_SIZE),
				   &why);
	if (err)
		return err;

	tall = (struct tinycv_image){
		.planes[0].stride = image->planes[0].stride,
		.width = image->width,
		.height = rows ?: image->height,
		.channels = image->channels,
		.type = image->type,
		.format = image->format,
	};
	err = tinycv_image_size(&tall, size);
	if (err)
		return err;

	tcvl_lay_out(&laid, &tall);
	for (u32 i = 0; i < tcv_planes(&laid); i++) {
		image->planes[i].offset = laid.planes[i].offset;
		image->planes[i].stride = laid.planes[i].stride;
	}
	return 0;
}
