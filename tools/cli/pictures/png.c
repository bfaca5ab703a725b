// SPDX-License-Identifier: MIT
/* PNG and APNG, through libpng, which reports errors by longjmp(). */
#include <endian.h>
#include <stdlib.h>
#include <sys/param.h>

#include <png.h>

#include "canvas.h"
#include "colours.h"
#include "common/failure.h"
#include "files/format.h"
#include "png_file.h"

#define BLENDED_INDICES \
	"unsupported: --indices of a frame that is blended; --page reads an earlier one"
#define BLENDED_PALETTE \
	"unsupported: a frame that blends translucent colours of a palette; --page reads an earlier one"

/*
 * A file that is being read.
 * @fed: How much of &png_file.stream libpng has had.
 * @has_key: There is a tRNS chunk.
 * @zero: The pixel that stored zeros decode to.
 */
struct reader {
	struct png_file file;
	size_t fed;
	bool has_key;
	bool has_palette;
	uint8_t zero[RGBA_CHANNELS * sizeof(uint16_t)];
	struct canvas canvas;
};

static const int colour_types[] = {
	[1] = PNG_COLOR_TYPE_GRAY,
	[2] = PNG_COLOR_TYPE_GRAY_ALPHA,
	[3] = PNG_COLOR_TYPE_RGB,
	[4] = PNG_COLOR_TYPE_RGB_ALPHA,
};

static void on_error(png_structp png, png_const_charp message)
{
	if (strstr(message, "Not enough image data"))
		failure_set("truncated: fewer pixels than the header says");
	else
		failure_set("bad PNG: %s", message);
	png_longjmp(png, 1);
}

/* Warnings are about ancillary chunks, which do not change the pixels. */
static void on_warning(png_structp png, png_const_charp message)
{
}

static void on_read(png_structp png, png_bytep to, size_t size)
{
	struct reader *reader = png_get_io_ptr(png);
	const struct bytes *stream = &reader->file.stream;
	size_t held = MIN(size, stream->size - reader->fed);

	memcpy(to, stream->data + reader->fed, held);
	reader->fed += held;
	if (read_exactly(reader->file.file, to + held, size - held, "a chunk"))
		png_longjmp(png, 1);
}

static void on_write(png_structp png, png_bytep from, size_t size)
{
	if (write_exactly(png_get_io_ptr(png), from, size))
		png_longjmp(png, 1);
}

static int read_pixels(png_structp png, png_infop info,
		       const struct source *source, struct tensor *tensor)
{
	struct shape *shape = &tensor->shape;
	size_t row_bytes;
	int passes;

	/* First with one channel: libpng is about to allocate whole rows. */
	*shape = shape_of_image(png_get_image_width(png, info),
				png_get_image_height(png, info), 1,
				png_get_bit_depth(png, info) == 16 ?
					TINYCV_TYPE_U16 :
					TINYCV_TYPE_U8);
	if (shape_check(shape, source->limits))
		return FAILED;

	if (source->wants_indices)
		png_set_packing(png);
	else
		png_set_expand(png);
	png_set_swap(png);
	passes = png_set_interlace_handling(png);
	png_read_update_info(png, info);
	shape->channels = png_get_channels(png, info);
	if (shape_check(shape, source->limits))
		return FAILED;

	row_bytes = shape_row_bytes(shape);
	while (passes--) {
		for (size_t y = 0; y < shape->height; y++) {
			if (tensor_reserve(tensor, (y + 1) * row_bytes))
				return FAILED;
			png_read_row(png, tensor->data + y * row_bytes, NULL);
		}
	}
	return 0;
}

/* Pillow clears a frame's rectangle to stored zeros, whatever those stand for. */
static void note_colours(png_structp png, png_infop info, struct reader *reader,
			 bool wants_indices)
{
	uint8_t type = png_get_color_type(png, info);
	size_t size = png_get_bit_depth(png, info) == 16 ? 2 : 1;
	png_color_16p key = NULL;
	png_bytep alphas = NULL;
	png_colorp palette;
	int count;

	reader->has_key = png_get_tRNS(png, info, &alphas, &count, &key);
	reader->has_palette = type == PNG_COLOR_TYPE_PALETTE;
	if (wants_indices)
		return;

	if (reader->has_palette) {
		if (png_get_PLTE(png, info, &palette, &count))
			memcpy(reader->zero, palette, RGB_CHANNELS);
		reader->zero[RGB_CHANNELS] = alphas ? *alphas : UINT8_MAX;
	} else if (key && type == PNG_COLOR_TYPE_GRAY && key->gray) {
		memset(reader->zero + size, UINT8_MAX, size);
	} else if (key && type == PNG_COLOR_TYPE_RGB &&
		   (key->red || key->green || key->blue)) {
		memset(reader->zero + RGB_CHANNELS * size, UINT8_MAX, size);
	}
}

static int try_decode(png_structp png, png_infop info, struct source *source,
		      struct tensor *tensor)
{
	struct reader *reader = source->state;

	if (setjmp(png_jmpbuf(png)))
		return FAILED;

	reader->fed = 0;
	png_set_read_fn(png, reader, on_read);
	png_set_sig_bytes(png, strlen(PNG_MAGIC));
	if (reader->canvas.picture.data)
		png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
	/* shape_check() gives the better message. */
	png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
	png_read_info(png, info);
	note_colours(png, info, reader, source->wants_indices);
	return read_pixels(png, info, source, tensor);
}

static int decode(struct source *source, struct tensor *tensor)
{
	png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL,
						 on_error, on_warning);
	png_infop info = png_create_info_struct(png);
	int err;

	err = info ? try_decode(png, info, source, tensor) :
		     fail("out of memory");
	png_destroy_read_struct(&png, &info, NULL);
	return err;
}

static int apply_orientation(const struct png_file *file, struct tensor *tensor)
{
	return turn_upright(tensor,
			    file->exif_orientation ?: file->xmp_orientation);
}

static int begin_frame(struct reader *reader,
		       const struct frame_control *control, bool first)
{
	struct patch patch = {
		.rect = { be32toh(control->x), be32toh(control->y),
			  be32toh(control->width), be32toh(control->height) },
		.disposal = control->disposal,
	};

	if (first && patch.disposal == DISPOSAL_RESTORE)
		patch.disposal = DISPOSAL_CLEAR;
	memcpy(patch.clear, reader->zero, sizeof(patch.clear));
	return canvas_begin_frame(&reader->canvas, &patch);
}

/* As in Pillow, alpha itself is blended as the colours are. */
static void blend_row(uint8_t *to, const uint8_t *from,
		      const struct shape *shape)
{
	size_t channels = shape->channels, count = shape->width * channels;
	const uint16_t *wide_from = (const uint16_t *)from;
	uint16_t *wide_to = (uint16_t *)to;

	for (size_t first = 0; first < count; first += channels) {
		size_t alpha = first + channels - 1;

		for (size_t i = first; i <= alpha; i++)
			if (shape->type == TINYCV_TYPE_U16)
				wide_to[i] = blend(wide_to[i], wide_from[i],
						   wide_from[alpha],
						   UINT16_MAX);
			else
				to[i] = blend(to[i], from[i], from[alpha],
					      UINT8_MAX);
	}
}

/* Pillow would blend the indices of a palette as if they were levels. */
static int check_blending(const struct source *source,
			  const struct tensor *frame)
{
	const struct reader *reader = source->state;
	size_t size = shape_bytes(&frame->shape);

	if (!reader->has_key)
		return 0;
	if (source->wants_indices)
		return fail(BLENDED_INDICES);
	for (size_t i = RGB_CHANNELS; reader->has_palette && i < size;
	     i += RGBA_CHANNELS)
		if (frame->data[i] && frame->data[i] != UINT8_MAX)
			return fail(BLENDED_PALETTE);
	return 0;
}

static int draw_frame(struct source *source, struct tensor *frame)
{
	struct reader *reader = source->state;
	const struct shape *shape = &frame->shape;
	struct frame_control control;

	if (png_file_take_control(&reader->file, &control) ||
	    begin_frame(reader, &control, false) ||
	    png_file_read_frame(&reader->file, &control) ||
	    decode(source, frame))
		return FAILED;
	if (control.blends && check_blending(source, frame))
		return FAILED;

	for (size_t y = 0, size = shape_row_bytes(shape); y < shape->height;
	     y++) {
		uint8_t *to = canvas_row(&reader->canvas, y);

		if (control.blends && shape->channels % 2 == 0)
			blend_row(to, frame->data + y * size, shape);
		else
			memcpy(to, frame->data + y * size, size);
	}
	return 0;
}

static int next_png(struct source *source, struct tensor *tensor)
{
	struct reader *reader = source->state;
	struct tensor frame = {};
	int err;

	if (!reader->file.frames)
		return 0;
	err = draw_frame(source, &frame);
	tensor_free(&frame);
	if (err || tensor_copy(tensor, &reader->canvas.picture))
		return FAILED;
	return apply_orientation(&reader->file, tensor) ?: 1;
}

/* With no control of its own, the first picture comes before the frames. */
static int start_animation(struct reader *reader, const struct tensor *first)
{
	struct frame_control control;

	if (tensor_copy(&reader->canvas.picture, first))
		return FAILED;
	if (!reader->file.has_control)
		return 0;
	return png_file_take_control(&reader->file, &control) ?:
		       begin_frame(reader, &control, true);
}

static int read_png(struct source *source, struct tensor *tensor)
{
	struct reader *reader = calloc(1, sizeof(*reader));

	if (!reader)
		return fail("out of memory");
	source->state = reader;
	reader->file.file = source->file;

	if (png_file_read_head(&reader->file) || decode(source, tensor) ||
	    (reader->file.frames && start_animation(reader, tensor)) ||
	    png_file_read_tail(&reader->file))
		return FAILED;
	return apply_orientation(&reader->file, tensor);
}

static void close_png(struct source *source)
{
	struct reader *reader = source->state;

	png_file_free(&reader->file);
	canvas_free(&reader->canvas);
	free(reader);
}

static int holds_png(const struct shape *shape)
{
	if (shape->type != TINYCV_TYPE_U8 && shape->type != TINYCV_TYPE_U16)
		return fail("PNG holds u8 or u16 elements, not %s: use .npy",
			    tinycv_describe_type(shape->type).name);
	if (shape->channels >= ARRAY_SIZE(colour_types))
		return fail("PNG holds 1 to 4 channels, not %u: use .npy",
			    (unsigned int)shape->channels);
	return holds_picture(shape, "PNG");
}

static void write_pixels(png_structp png, png_infop info,
			 const struct tensor *tensor)
{
	const struct shape *shape = &tensor->shape;

	png_set_IHDR(png, info, shape->width, shape->height,
		     shape->type == TINYCV_TYPE_U16 ? 16 : 8,
		     colour_types[shape->channels], PNG_INTERLACE_NONE,
		     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
	png_write_info(png, info);
	png_set_swap(png);
	for (size_t y = 0; y < shape->height; y++)
		png_write_row(png, tensor->data + y * shape_row_bytes(shape));
	png_write_end(png, NULL);
}

static int encode(png_structp png, png_infop info, FILE *file,
		  const struct tensor *tensor)
{
	if (setjmp(png_jmpbuf(png)))
		return FAILED;

	png_set_write_fn(png, file, on_write, NULL);
	write_pixels(png, info, tensor);
	return 0;
}

static int write_png(FILE *file, struct tensor *tensor)
{
	png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL,
						  on_error, on_warning);
	png_infop info = png_create_info_struct(png);
	int err;

	err = info ? encode(png, info, file, tensor) : fail("out of memory");
	png_destroy_write_struct(&png, &info);
	return err;
}

const struct format png_format = {
	.first_byte = 0x89,
	.read = read_png,
	.next = next_png,
	.close = close_png,
	.holds = holds_png,
	.write = write_png,
};
