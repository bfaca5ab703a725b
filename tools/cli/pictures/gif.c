// SPDX-License-Identifier: MIT
/* GIF, through giflib. Frames are put together as Pillow does it. */
#include <stdlib.h>
#include <sys/param.h>

#include <gif_lib.h>

#include "canvas.h"
#include "colours.h"
#include "common/failure.h"
#include "files/format.h"

#define OTHER_PALETTE \
	"its palette differs from the first frame's, which %s; --page 1 reads that one"

/*
 * A file that is being read.
 * @transparent: The index that the coming frame does not draw, or -1.
 * @disposal: The last method that a frame named, in GIF's numbers.
 * @palette: Of the coming frame.
 * @colours: How many entries of @palette the file has set.
 * @first_palette: Of the first frame.
 * @indexed: The canvas holds indices of @first_palette, and not colours.
 * @has_alpha: The first frame has a transparent index.
 */
struct gif {
	GifFileType *lib;
	int transparent;
	int disposal;
	struct palette palette;
	int colours;
	struct palette first_palette;
	bool indexed;
	bool has_alpha;
	struct canvas canvas;
};

static int on_read(GifFileType *lib, GifByteType *to, int size)
{
	return fread(to, 1, size, lib->UserData);
}

static int explain(FILE *file, int code)
{
	if (ferror(file))
		return fail_errno();
	if (feof(file))
		return fail("truncated: the file ends inside a GIF");
	if (code == D_GIF_ERR_NOT_GIF_FILE)
		return fail("not in the GIF format");
	if (code == D_GIF_ERR_READ_FAILED || !GifErrorString(code))
		return fail("bad GIF: it is damaged");
	return fail("bad GIF: %s", GifErrorString(code));
}

static int failed(const struct gif *gif)
{
	return explain(gif->lib->UserData, gif->lib->Error);
}

static int read_extension(struct gif *gif)
{
	GraphicsControlBlock control;
	GifByteType *block;
	int code;

	if (!DGifGetExtension(gif->lib, &code, &block))
		return failed(gif);
	if (code == GRAPHICS_EXT_FUNC_CODE && block) {
		if (!DGifExtensionToGCB(block[0], block + 1, &control))
			return fail("bad GIF: a control block is damaged");
		gif->transparent = control.TransparentColor;
		gif->disposal = control.DisposalMode ?: gif->disposal;
	}
	while (block)
		if (!DGifGetExtensionNext(gif->lib, &block))
			return failed(gif);
	return 0;
}

/* Returns 1, or 0 at the end. Writers leave stray bytes, and omit the trailer. */
static int find_frame(struct gif *gif)
{
	gif->transparent = NO_TRANSPARENT_COLOR;

	while (!at_end(gif->lib->UserData)) {
		GifRecordType type = UNDEFINED_RECORD_TYPE;

		if (!DGifGetRecordType(gif->lib, &type) &&
		    gif->lib->Error != D_GIF_ERR_WRONG_RECORD)
			return failed(gif);
		if (type == TERMINATE_RECORD_TYPE)
			break;
		/* DGifGetImageDesc() would keep a record of each frame. */
		if (type == IMAGE_DESC_RECORD_TYPE)
			return DGifGetImageHeader(gif->lib) ? 1 : failed(gif);
		if (type == EXTENSION_RECORD_TYPE && read_extension(gif))
			return FAILED;
	}
	return 0;
}

/* Returns whether the indices are levels of gray, as they are with no palette. */
static bool load_palette(struct gif *gif)
{
	const ColorMapObject *map = gif->lib->Image.ColorMap ?:
					    gif->lib->SColorMap;
	bool gray;

	gif->palette = (struct palette){};
	gif->colours = map ? map->ColorCount : 0;
	for (int i = 0; i < gif->colours; i++)
		memcpy(gif->palette.colours[i], &map->Colors[i], RGB_CHANNELS);

	gray = palette_is_ramp(&gif->palette, gif->colours);
	for (int i = 0; i < PALETTE_SIZE; i++) {
		uint8_t *colour = gif->palette.colours[i];

		if (gray)
			memset(colour, i, RGB_CHANNELS);
		colour[RGB_CHANNELS] = i == gif->transparent ? 0 : UINT8_MAX;
	}
	if (gray)
		gif->colours = PALETTE_SIZE;
	return gray;
}

static int read_indices(const struct gif *gif, struct tensor *indices)
{
	static const struct {
		size_t first, step;
	} passes[] = { { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 } };
	bool interlaced = gif->lib->Image.Interlace;
	size_t width = indices->shape.width;

	for (size_t i = 0; i < (interlaced ? ARRAY_SIZE(passes) : 1); i++) {
		for (size_t y = passes[i].first; y < indices->shape.height;
		     y += interlaced ? passes[i].step : 1) {
			if (tensor_reserve(indices, (y + 1) * width))
				return FAILED;
			if (!DGifGetLine(gif->lib, indices->data + y * width,
					 width))
				return failed(gif);
		}
	}
	return 0;
}

static void set_clear_pixel(const struct gif *gif, int index,
			    struct patch *patch)
{
	if (gif->indexed)
		patch->clear[0] = index;
	else
		memcpy(patch->clear, gif->palette.colours[index],
		       RGBA_CHANNELS);
}

/* The first frame decides the channels, and may make the picture larger. */
static int create_canvas(struct gif *gif, const struct source *source,
			 bool gray)
{
	const GifImageDesc *frame = &gif->lib->Image;
	struct tensor *picture = &gif->canvas.picture;
	struct patch whole = { .disposal = DISPOSAL_CLEAR };

	gif->indexed = gray || source->wants_indices;
	gif->has_alpha = gif->transparent >= 0;
	gif->first_palette = gif->palette;

	whole.rect.width = MAX(gif->lib->SWidth, frame->Left + frame->Width);
	whole.rect.height = MAX(gif->lib->SHeight, frame->Top + frame->Height);
	set_clear_pixel(gif, MAX(gif->transparent, 0), &whole);
	picture->shape =
		shape_of_image(whole.rect.width, whole.rect.height,
			       gif->indexed ? 1 : RGB_CHANNELS + gif->has_alpha,
			       TINYCV_TYPE_U8);
	if (shape_check(&picture->shape, source->limits) ||
	    tensor_reserve(picture, shape_bytes(&picture->shape)))
		return FAILED;
	return canvas_begin_frame(&gif->canvas, &whole);
}

static struct patch patch_of_frame(const struct gif *gif, bool first)
{
	const GifImageDesc *frame = &gif->lib->Image;
	int background = gif->lib->SBackGroundColor;
	struct patch patch = {
		.rect = { frame->Left, frame->Top, frame->Width,
			  frame->Height },
	};

	if (gif->disposal == DISPOSE_BACKGROUND)
		patch.disposal = DISPOSAL_CLEAR;
	else if (gif->disposal >= DISPOSE_PREVIOUS &&
		 (!first || gif->has_alpha))
		patch.disposal = DISPOSAL_RESTORE;

	if (!gif->lib->SColorMap || (!first && background >= gif->colours))
		background = 0;
	set_clear_pixel(gif,
			gif->transparent >= 0 ? gif->transparent : background,
			&patch);
	return patch;
}

static void draw(const struct gif *gif, const struct tensor *indices)
{
	size_t channels = gif->canvas.picture.shape.channels;
	const uint8_t *from = indices->data;

	for (size_t y = 0; y < indices->shape.height; y++) {
		uint8_t *to = canvas_row(&gif->canvas, y);

		for (size_t x = 0; x < indices->shape.width; x++, from++)
			if (*from != gif->transparent)
				memcpy(to + x * channels,
				       gif->indexed ?
					       from :
					       gif->palette.colours[*from],
				       channels);
	}
}

static bool has_first_palette(const struct gif *gif)
{
	for (int i = 0; i < PALETTE_SIZE; i++)
		if (memcmp(gif->palette.colours[i],
			   gif->first_palette.colours[i], RGB_CHANNELS) != 0)
			return false;
	return true;
}

static int draw_frame(struct gif *gif, const struct source *source,
		      struct tensor *indices)
{
	bool first = !gif->canvas.picture.data, gray = load_palette(gif);
	struct patch patch;

	indices->shape = shape_of_image(gif->lib->Image.Width,
					gif->lib->Image.Height, 1,
					TINYCV_TYPE_U8);
	if (shape_check(&indices->shape, source->limits) ||
	    read_indices(gif, indices) ||
	    (first && create_canvas(gif, source, gray)))
		return FAILED;
	if (gif->indexed && !has_first_palette(gif))
		return fail(OTHER_PALETTE, source->wants_indices ?
						   "--indices goes by" :
						   "is gray");

	patch = patch_of_frame(gif, first);
	if (canvas_begin_frame(&gif->canvas, &patch))
		return FAILED;
	draw(gif, indices);
	return 0;
}

static int show(const struct gif *gif, const struct source *source,
		struct tensor *tensor)
{
	struct palette gray_alpha;

	if (tensor_copy(tensor, &gif->canvas.picture))
		return FAILED;
	if (!gif->indexed || !gif->has_alpha || source->wants_indices)
		return 0;

	for (int i = 0; i < PALETTE_SIZE; i++) {
		gray_alpha.colours[i][0] = i;
		gray_alpha.colours[i][1] =
			gif->first_palette.colours[i][RGB_CHANNELS];
	}
	return apply_palette(tensor, &gray_alpha, GRAY_ALPHA_CHANNELS);
}

static int next_gif(struct source *source, struct tensor *tensor)
{
	struct gif *gif = source->state;
	struct tensor indices = {};
	int got = find_frame(gif);

	if (got > 0)
		got = draw_frame(gif, source, &indices);
	else
		return got;
	tensor_free(&indices);
	return got ?: show(gif, source, tensor) ?: 1;
}

static int read_gif(struct source *source, struct tensor *tensor)
{
	struct gif *gif = calloc(1, sizeof(*gif));
	int code, got;

	if (!gif)
		return fail("out of memory");
	source->state = gif;
	gif->lib = DGifOpen(source->file, on_read, &code);
	if (!gif->lib)
		return explain(source->file, code);

	got = next_gif(source, tensor);
	return got ? MIN(got, 0) : fail("truncated: the GIF has no frame");
}

static void close_gif(struct source *source)
{
	struct gif *gif = source->state;

	if (gif->lib)
		DGifCloseFile(gif->lib, NULL);
	canvas_free(&gif->canvas);
	free(gif);
}

const struct format gif_format = {
	.first_byte = 'G',
	.read = read_gif,
	.next = next_gif,
	.close = close_gif,
};
