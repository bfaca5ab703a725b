/* SPDX-License-Identifier: MIT */
/*
 * The chunks of a PNG. libpng is given only those that describe pixels: it knows
 * no animation, and would inflate text to any size.
 */
#ifndef CLI_PNG_FILE_H
#define CLI_PNG_FILE_H

#include "common/bytes.h"

#define PNG_MAGIC "\x89PNG\r\n\x1a\n"

/* The data of an fcTL chunk, which is big-endian. */
struct frame_control {
	uint32_t sequence;
	uint32_t width;
	uint32_t height;
	uint32_t x;
	uint32_t y;
	uint16_t delay[2];
	uint8_t disposal;
	uint8_t blends;
} __attribute__((packed));

/*
 * Starts as zeros, apart from @file.
 * @stream: What libpng is to read before it goes on in @file.
 * @head_size: How much of @stream all frames share: IHDR, PLTE and tRNS.
 * @chunk: The data of the last chunk.
 * @exif_orientation: 0 if there is none.
 * @xmp_orientation: 0 if there is none.
 * @frames: How many frames of an animation have not been begun.
 * @sequence: The number that the animation's next chunk has to have.
 * @control: Of the coming frame, if @has_control.
 */
struct png_file {
	FILE *file;
	struct bytes stream;
	size_t head_size;
	struct bytes chunk;
	uint32_t exif_orientation;
	uint32_t xmp_orientation;
	uint32_t frames;
	uint32_t sequence;
	struct frame_control control;
	bool has_control;
};

/* Reads up to the data of the first IDAT chunk. */
int png_file_read_head(struct png_file *png);

/* Reads on from the last IDAT chunk, to the end or the next frame's control. */
int png_file_read_tail(struct png_file *png);

/* Hands @png->control over, if it comes in sequence. */
int png_file_take_control(struct png_file *png, struct frame_control *control);

/*
 * Makes @png->stream a picture of the frame that @control begins. Its checksums
 * have been verified, and are no longer right.
 */
int png_file_read_frame(struct png_file *png,
			const struct frame_control *control);

void png_file_free(struct png_file *png);

#endif /* CLI_PNG_FILE_H */
