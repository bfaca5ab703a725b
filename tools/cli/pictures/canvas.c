// SPDX-License-Identifier: MIT
#include "canvas.h"
#include "common/failure.h"

#define OFF_CANVAS \
	"the frame is empty, or leaves the picture; --page reads an earlier one"

static size_t pixel_bytes(const struct canvas *canvas)
{
	const struct shape *shape = &canvas->picture.shape;

	return shape->channels * tinycv_describe_type(shape->type).size;
}

uint8_t *canvas_row(const struct canvas *canvas, size_t y)
{
	const struct tinycv_rect *rect = &canvas->patch.rect;
	size_t first = (rect->y + y) * canvas->picture.shape.width + rect->x;

	return canvas->picture.data + first * pixel_bytes(canvas);
}

static void dispose(const struct canvas *canvas)
{
	const struct patch *patch = &canvas->patch;
	size_t pixel = pixel_bytes(canvas), size = patch->rect.width * pixel;

	for (size_t y = 0; y < patch->rect.height; y++) {
		uint8_t *row = canvas_row(canvas, y);

		if (patch->disposal == DISPOSAL_RESTORE)
			memcpy(row, canvas->covered.data + y * size, size);
		else if (patch->disposal == DISPOSAL_CLEAR)
			for (size_t at = 0; at < size; at += pixel)
				memcpy(row + at, patch->clear, pixel);
	}
}

int canvas_begin_frame(struct canvas *canvas, const struct patch *patch)
{
	const struct shape *shape = &canvas->picture.shape;
	const struct tinycv_rect *rect = &patch->rect;
	size_t size = rect->width * pixel_bytes(canvas);

	if (!rect->width || !rect->height ||
	    (uint64_t)rect->x + rect->width > shape->width ||
	    (uint64_t)rect->y + rect->height > shape->height)
		return fail(OFF_CANVAS);

	dispose(canvas);
	canvas->patch = *patch;
	if (patch->disposal != DISPOSAL_RESTORE)
		return 0;

	if (tensor_reserve(&canvas->covered, rect->height * size))
		return FAILED;
	for (size_t y = 0; y < rect->height; y++)
		memcpy(canvas->covered.data + y * size, canvas_row(canvas, y),
		       size);
	return 0;
}

void canvas_free(struct canvas *canvas)
{
	tensor_free(&canvas->picture);
	tensor_free(&canvas->covered);
}
