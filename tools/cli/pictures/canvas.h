/* SPDX-License-Identifier: MIT */
/* What the frames of a GIF or an APNG are drawn on. */
#ifndef CLI_CANVAS_H
#define CLI_CANVAS_H

#include "common/tensor.h"

/* What becomes of a frame's rectangle before the next frame is drawn. */
enum disposal {
	DISPOSAL_KEEP,
	DISPOSAL_CLEAR,
	DISPOSAL_RESTORE,
};

/* @clear is the pixel that DISPOSAL_CLEAR fills with, in the canvas's type. */
struct patch {
	struct tinycv_rect rect;
	enum disposal disposal;
	uint8_t clear[RGBA_CHANNELS * sizeof(uint16_t)];
};

/*
 * Zeros, and then the reader fills @picture.
 * @patch: The frame that was begun last.
 * @covered: What lay under it, for DISPOSAL_RESTORE.
 */
struct canvas {
	struct tensor picture;
	struct patch patch;
	struct tensor covered;
};

/* The first pixel in row @y of the last frame's rectangle. */
uint8_t *canvas_row(const struct canvas *canvas, size_t y);

/* Disposes of the last frame, and fails unless @patch lies on the canvas. */
int canvas_begin_frame(struct canvas *canvas, const struct patch *patch);

void canvas_free(struct canvas *canvas);

#endif /* CLI_CANVAS_H */
