/* SPDX-License-Identifier: MIT */
/* Which pixel formats a job's images get, and so how its channels are laid out. */
#ifndef CLI_COLOURS_H
#define CLI_COLOURS_H

#include "request.h"
#include "shape.h"

/* Each is TINYCV_FORMAT_NONE if channels pass through with no meaning. */
struct colours {
	uint32_t in;
	uint32_t out;
};

/*
 * @frame_format is that of video frames, or TINYCV_FORMAT_NONE. @shape is the
 * input's, and gets the output's channels, type and layout.
 */
int choose_colours(const struct request *request, uint32_t frame_format,
		   struct colours *colours, struct shape *shape);

bool is_planar(uint32_t format);
bool is_yuv(uint32_t format);

#endif /* CLI_COLOURS_H */
