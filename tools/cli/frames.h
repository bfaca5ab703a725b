/* SPDX-License-Identifier: MIT */
/* Video frames of one size and format, one after another: raw, or in Y4M. */
#ifndef CLI_FRAMES_H
#define CLI_FRAMES_H

#include "bytes.h"
#include "request.h"

/**
 * struct frames - What each frame is like
 * @image: Its description, with no memory.
 * @bytes: Its size, padding included.
 * @count: How many the file holds, or 0 if that is not known.
 * @hint: What to check if raw frames do not come out even. NULL for Y4M.
 */
struct frames {
	struct tinycv_image image;
	uint64_t bytes;
	uint64_t count;
	const char *hint;
};

/* These fill in @frames, which starts as zeros. */
int raw_open(FILE *file, const struct value *options,
	     const struct tinycv_limits *limits, struct frames *frames);
int y4m_open(FILE *file, const struct value *options,
	     const struct tinycv_limits *limits, struct frames *frames);

/* These read the frame after the first @done. They return 1, or 0 at the end. */
int raw_read(FILE *file, const struct frames *frames, uint64_t done,
	     uint8_t *to);
int y4m_read(FILE *file, const struct frames *frames, uint64_t done,
	     uint8_t *to);

#endif /* CLI_FRAMES_H */
