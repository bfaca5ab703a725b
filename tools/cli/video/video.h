/* SPDX-License-Identifier: MIT */
/* Videos, as upright frames in a format of the library. */
#ifndef CLI_VIDEO_H
#define CLI_VIDEO_H

#include "files/format.h"
#include "files/frames.h"

/* From video_open(): the file is in no format that FFmpeg knows. */
#define NOT_A_VIDEO 1

#define Y4M_MAX_LINE 1024
#define Y4M_HEADER_ROOM (Y4M_MAX_LINE + sizeof("YUV4MPEG2 "))

struct video;

/*
 * A build without video_format has none of these functions.
 *
 * video_open() decodes the first frame, to fill in @frames. The caller closes
 * *@video even after a failure.
 */
int video_open(struct video **video, FILE *file, const struct request *request,
	       const struct tinycv_limits *limits,
	       struct frames *frames) OPTIONAL;

/* Returns 1, 0 at the end, or FRAMES_CHANGED with nothing written to @to. */
int video_read(struct video *video, struct frames *frames,
	       uint8_t *to) OPTIONAL;

/* Waits until it is known whether there is another frame. */
bool video_has_ended(struct video *video) OPTIONAL;

/* How many frames --skip-broken has passed over. */
uint64_t video_skipped(const struct video *video) OPTIONAL;

void video_close(struct video *video) OPTIONAL;

/*
 * What a Y4M stream starts with.
 * @text: The part of it that FFmpeg needs.
 * @rate: Frames a second, as a fraction; or zeros.
 * @bt709: It has the word that we write for that matrix.
 */
struct y4m_header {
	char text[Y4M_HEADER_ROOM];
	struct size rate;
	bool bt709;
};

/* Reads and checks the header into @header, which starts as zeros. */
int y4m_read_header(FILE *file, const struct value *options,
		    const struct tinycv_limits *limits,
		    struct y4m_header *header);

#endif /* CLI_VIDEO_H */
