/* SPDX-License-Identifier: MIT */
/* Writing Y4M: a line of tags, and then each planar frame after a marker. */
#ifndef CLI_Y4M_H
#define CLI_Y4M_H

#include "frames.h"

#define Y4M_FRAME_MARKER "FRAME\n"

/* Y4M has no tag for a matrix, and readers assume BT.601. Others skip this word. */
#define Y4M_BT709_WORD "XMATRIX=BT709"

bool is_y4m_name(const char *path);

/* Fails unless such a file can hold frames of @format. */
int y4m_holds(uint32_t format);

/* Tags the frames like @out that @request makes of @in, which is zeros for pictures. */
int y4m_write_header(FILE *file, const struct request *request,
		     const struct frames *in, const struct tinycv_image *out);

#endif /* CLI_Y4M_H */
