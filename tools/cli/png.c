// SPDX-License-Identifier: MIT
/* PNG, through libpng, which reports errors by longjmp(). */
#include <png.h>

#include "failure.h"
#include "format.h"

#define MAGIC "\x89PNG\r\n\x1a\n"
#define MAGIC_SIZE (sizeof(MAGIC) - 1)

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
	if (read_exactly(png_get_io_ptr(png), to, size, "a chunk"))
		png_longjmp(png, 1);
}

static void on_write(png_structp png, png_bytep from, size_t size)
{
	if (write_exactly(png_get_io_ptr(png), from, size))
		png_longjmp(png, 1);
}

static int read_pixels(png_structp png, png_infop info,
		       const struct tinycv_limits *limits,
		       struct tensor *tensor)
{
	struct shape *shape = &tensor->shape;
	size_t row_bytes;
	int passes, err;

	/* First with one channel: libpng is about to allocate whole rows. */
	*shape = shape_of_image(png_get_image_width(png, info),
				png_get_image_height(png, info), 1,
				png_get_bit_depth(png, info) == 16 ?
					TINYCV_TYPE_U16 :
					TINYCV_TYPE_U8);
	err = shape_check(shape, limits);
	if (err)
		return err;

	png_set_expand(png);
	png_set_swap(png);
	passes = png_set_interlace_handling(png);
	png_read_update_info(png, info);
	shape->channels = png_get_channels(png, info);
	err = shape_check(shape, limits);
	if (err)
		return err;

	row_bytes = shape_row_bytes(shape);
	while (passes--) {
		for (size_t y = 0; y < shape->height; y++) {
			err = tensor_reserve(tensor, (y + 1) * row_bytes);
			if (err)
				return err;
			png_read_row(png, tensor->data + y * row_bytes, NULL);
		}
	}
	return 0;
}

/* The chunk may come before the pixels or after them. */
static int apply_orientation(png_structp png, png_infop info,
			     struct tensor *tensor)
{
	png_unknown_chunkp exif;

	png_read_end(png, info);
	if (!png_get_unknown_chunks(png, info, &exif) || !exif->size)
		return 0;
	return exif_apply(exif->data, exif->size, tensor);
}

static int decode(png_structp png, png_infop info, FILE *file,
		  const struct tinycv_limits *limits, struct tensor *tensor)
{
	if (setjmp(png_jmpbuf(png)))
		return FAILED;

	png_set_read_fn(png, file, on_read);
	png_set_sig_bytes(png, MAGIC_SIZE);
	/* shape_check() gives the better message. */
	png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
	/* Skip text and profiles, which may unpack to any size. */
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
	/* Kept raw: libpng's own handler allocates any size that is claimed. */
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS,
				    (png_const_bytep) "eXIf", 1);
	png_read_info(png, info);
	return read_pixels(png, info, limits, tensor) ?:
		       apply_orientation(png, info, tensor);
}

static int read_png(struct source *source, struct tensor *tensor)
{
	png_structp png;
	png_infop info;
	int err;

	err = read_magic(source->file, MAGIC, MAGIC_SIZE, "PNG");
	if (err)
		return err;

	source->may_continue = true;
	png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error,
				     on_warning);
	info = png_create_info_struct(png);
	err = info ? decode(png, info, source->file, source->limits, tensor) :
		     fail("out of memory");
	png_destroy_read_struct(&png, &info, NULL);
	return err;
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
	.holds = holds_png,
	.write = write_png,
};
