// SPDX-License-Identifier: MIT
#include <math.h>
#include <stdlib.h>

#include "picture.h"
#include "pixels/frame.h"
#include "pixels/mapping.h"

#define IS(image, name) ((image)->format == DRM_TINYCV_FORMAT_##name)

struct picture picture_new(u32 width, u32 height, u32 channels, u32 type)
{
	struct picture picture = { NULL, width, height, channels, type };

	picture.bytes = calloc((size_t)width * height, picture_pixel(&picture));
	assert_non_null(picture.bytes);
	return picture;
}

/* NULL if the trial has none. */
static const struct drm_tinycv_packing *packing_of(const struct trial *trial)
{
	const struct drm_tinycv_op *op = &trial->sample.op;

	if (op->kind != DRM_TINYCV_OP_LETTERBOX || !op->letterbox.packing.merge)
		return NULL;
	return &op->letterbox.packing;
}

struct drm_tinycv_image canvas_of(const struct trial *trial)
{
	const struct drm_tinycv_packing *packing = packing_of(trial);
	struct drm_tinycv_image image = trial->sample.op.dst;

	if (packing) {
		image.width =
			image.width * packing->patch_width / packing->merge;
		image.height *= packing->patch_height * packing->merge;
		image.format = packing->format;
		image.channels = 3;
	}
	return image;
}

static u32 channels_made(const struct trial *trial)
{
	const struct drm_tinycv_image canvas = canvas_of(trial);

	return tcv_channels(&canvas);
}

/*
 * Formats are read from these spellings, and not from lib/core's table.
 * @planes: What repeats in a row of each plane, with a letter for each sample.
 *	A mosaic has its two rows.
 * @across: Chroma is halved across.
 * @down: Chroma is halved down.
 * @low_bits: If samples have two bytes, how many bits lie below the eight that count.
 */
static const struct spelling {
	const char *planes[3];
	u8 across;
	u8 down;
	u8 low_bits;
} spellings[] = {
	[DRM_TINYCV_FORMAT_NV12] = { { "Y", "UV" }, 1, 1, 0 },
	[DRM_TINYCV_FORMAT_NV21] = { { "Y", "VU" }, 1, 1, 0 },
	[DRM_TINYCV_FORMAT_NV16] = { { "Y", "UV" }, 1, 0, 0 },
	[DRM_TINYCV_FORMAT_NV61] = { { "Y", "VU" }, 1, 0, 0 },
	[DRM_TINYCV_FORMAT_NV24] = { { "Y", "UV" }, 0, 0, 0 },
	[DRM_TINYCV_FORMAT_NV42] = { { "Y", "VU" }, 0, 0, 0 },
	[DRM_TINYCV_FORMAT_P010] = { { "Y", "UV" }, 1, 1, 8 },
	[DRM_TINYCV_FORMAT_I420] = { { "Y", "U", "V" }, 1, 1, 0 },
	[DRM_TINYCV_FORMAT_YV12] = { { "Y", "V", "U" }, 1, 1, 0 },
	[DRM_TINYCV_FORMAT_I422] = { { "Y", "U", "V" }, 1, 0, 0 },
	[DRM_TINYCV_FORMAT_I444] = { { "Y", "U", "V" }, 0, 0, 0 },
	[DRM_TINYCV_FORMAT_I440] = { { "Y", "U", "V" }, 0, 1, 0 },
	[DRM_TINYCV_FORMAT_I010] = { { "Y", "U", "V" }, 1, 1, 2 },
	[DRM_TINYCV_FORMAT_I210] = { { "Y", "U", "V" }, 1, 0, 2 },
	[DRM_TINYCV_FORMAT_I410] = { { "Y", "U", "V" }, 0, 0, 2 },
	[DRM_TINYCV_FORMAT_YUYV] = { { "YUYV" }, 1, 0, 0 },
	[DRM_TINYCV_FORMAT_UYVY] = { { "UYVY" }, 1, 0, 0 },
	[DRM_TINYCV_FORMAT_YVYU] = { { "YVYU" }, 1, 0, 0 },
	[DRM_TINYCV_FORMAT_VYUY] = { { "VYUY" }, 1, 0, 0 },
	[DRM_TINYCV_FORMAT_Y210] = { { "YUYV" }, 1, 0, 8 },
	[DRM_TINYCV_FORMAT_AYUV] = { { "AYUV" }, 0, 0, 0 },
	[DRM_TINYCV_FORMAT_VUYA] = { { "VUYA" }, 0, 0, 0 },
	[DRM_TINYCV_FORMAT_BAYER_RGGB] = { { "RG", "GB" }, 0, 0, 0 },
	[DRM_TINYCV_FORMAT_BAYER_BGGR] = { { "BG", "GR" }, 0, 0, 0 },
	[DRM_TINYCV_FORMAT_BAYER_GRBG] = { { "GR", "BG" }, 0, 0, 0 },
	[DRM_TINYCV_FORMAT_BAYER_GBRG] = { { "GB", "RG" }, 0, 0, 0 },
};

u32 chroma_x_shift(u32 format)
{
	return spellings[format].across;
}

u32 chroma_y_shift(u32 format)
{
	return spellings[format].down;
}

static u8 *row_of(const struct drm_tinycv_image *image, u8 *buffer, u32 index,
		  u32 plane, size_t y)
{
	return buffer + image->planes[plane].offset +
	       index * image->batch_stride + y * image->planes[plane].stride;
}

static u8 yuv_sample(const struct trial *trial, u32 index, size_t which,
		     size_t x, u32 y)
{
	const struct drm_tinycv_image *src = &trial->sample.op.src;
	const struct spelling *spelt = &spellings[src->format];
	const char letter = "YUV"[which], *unit, *at;
	u32 plane = 0;
	const u8 *row;

	while (!strchr(spelt->planes[plane], letter))
		plane++;
	unit = spelt->planes[plane];
	at = strchr(unit, letter);
	x = x * (strlen(unit) >> (at != strrchr(unit, letter))) + (at - unit);
	row = row_of(src, trial->src, index, plane, y);
	return spelt->low_bits ? tcv_load16(row + 2 * x) >> spelt->low_bits :
				 row[x];
}

/* The mean of the nearest samples of @colour. The edges repeat the inner pixels. */
static u8 demosaiced(const struct trial *trial, u32 index, u32 x, u32 y,
		     char colour)
{
	const struct drm_tinycv_image *src = &trial->sample.op.src;
	const char *const *tile = spellings[src->format].planes;
	const u32 width = src->width, height = src->height;
	u32 sum = 0, count = 0;

	x = width > 2 ? clamp(x, 1U, width - 2) : x;
	y = height > 2 ? clamp(y, 1U, height - 2) : y;
	if (tile[y % 2][x % 2] == colour)
		return row_of(src, trial->src, index, 0, y)[x];
	for (u32 i = 0; i < 9; i++) {
		u32 column = x + i % 3 - 1, row = y + i / 3 - 1;

		if (tile[row % 2][column % 2] != colour)
			continue;
		sum += row_of(src, trial->src, index, 0,
			      (row + height) %
				      height)[(column + width) % width];
		count++;
	}
	return (sum + count / 2) / max(count, 1U);
}

struct picture picture_of_plane(const struct trial *trial, u32 index, u32 which)
{
	const struct drm_tinycv_image *src = &trial->sample.op.src;
	u32 across = which && chroma_x_shift(src->format);
	u32 down = which && chroma_y_shift(src->format);
	struct picture plane = picture_new((src->width + across) >> across,
					   (src->height + down) >> down, 1,
					   src->type);

	for (u32 y = 0; y < plane.height; y++)
		for (u32 x = 0; x < plane.width; x++)
			*picture_at(&plane, x, y) =
				yuv_sample(trial, index, which, x, y);
	return plane;
}

void pixel_from_rgba(const struct trial *trial, const u16 *rgba, u8 *pixel)
{
	const struct drm_tinycv_image canvas = canvas_of(trial), *dst = &canvas;
	size_t size = tcv_type_size(trial->sample.op.src.type);
	u32 gray = 9798 * rgba[0] + 19235 * rgba[1] + 3735 * rgba[2];

	for (size_t c = 0; c < tcv_channels(dst); c++) {
		u16 value = rgba[tcv_is_blue_first(dst) && c < 3 ? 2 - c : c];

		tcv_store_sized(pixel + c * size,
				IS(dst, GRAY) ? (gray + 16384) >> 15 : value,
				size);
	}
}

static u8 descale(s32 sum)
{
	return clamp(sum >> 20, 0, 255);
}

static void pixel_from_yuv(const struct trial *trial,
			   const struct tcv_matrix *m, s32 luma, s32 u, s32 v,
			   u8 *pixel)
{
	s32 y = max(luma - m->black, 0) * m->y + (1 << 19);
	const u16 rgba[] = { descale(y + m->rv * v),
			     descale(y + m->gu * u + m->gv * v),
			     descale(y + m->bu * u), 255 };

	if (canvas_of(trial).format == DRM_TINYCV_FORMAT_GRAY)
		*pixel = descale(y);
	else
		pixel_from_rgba(trial, rgba, pixel);
}

struct picture picture_from_yuv(const struct trial *trial,
				const struct picture *planes)
{
	const struct drm_tinycv_op *op = &trial->sample.op;
	struct picture picture = picture_new(planes->width, planes->height,
					     channels_made(trial),
					     op->src.type);
	u32 across = chroma_x_shift(op->src.format);
	u32 down = chroma_y_shift(op->src.format);
	struct tcv_frame frame;

	tcv_frame_of(&frame, &op->src);
	for (u32 y = 0; y < picture.height; y++)
		for (u32 x = 0; x < picture.width; x++)
			pixel_from_yuv(trial, frame.matrix,
				       *picture_at(&planes[0], x, y),
				       *picture_at(&planes[1], x >> across,
						   y >> down) -
					       128,
				       *picture_at(&planes[2], x >> across,
						   y >> down) -
					       128,
				       picture_at(&picture, x, y));
	for (u32 i = 0; i < 3; i++)
		free(planes[i].bytes);
	return picture;
}

static void convert_pixel(const struct trial *trial, const u8 *from, u8 *to)
{
	const struct drm_tinycv_op *op = &trial->sample.op;
	u32 channels = tcv_channels(&op->src);
	size_t size = tcv_type_size(op->src.type);
	u16 first = tcv_load_sized(from, size);
	u16 rgba[] = { first, first, first, UINT16_MAX };

	if (!canvas_of(trial).format && channels_made(trial) != 3) {
		memcpy(to, from, channels);
		return;
	}
	for (u32 c = 0; channels > 1 && c < channels; c++)
		rgba[tcv_is_blue_first(&op->src) && c < 3 ? 2 - c : c] =
			tcv_load_sized(from + c * size, size);
	pixel_from_rgba(trial, rgba, to);
}

/* Returns the colours side by side and then any alpha, in the source or in @room. */
static const u8 *source_pixel(const struct trial *trial, u32 index, u32 x,
			      u32 y, u8 *room)
{
	const struct drm_tinycv_image *src = &trial->sample.op.src;
	size_t size = tcv_type_size(src->type);

	if (tcv_format_of(src)->kind == TCV_KIND_BAYER) {
		for (u32 c = 0; c < 3; c++)
			room[c] = demosaiced(trial, index, x, y, "RGB"[c]);
		return room;
	}
	if (IS(src, ARGB) || IS(src, ABGR)) {
		for (u32 c = 0; c < 4; c++)
			room[c] = *element_at(src, trial->src, index, x, y,
					      (c + 1) % 4);
		return room;
	}
	if (tcv_planes(src) == 1)
		return element_at(src, trial->src, index, x, y, 0);
	for (u32 c = 0; c < 3; c++)
		memcpy(room + c * size,
		       row_of(src, trial->src, index, c, y) + x * size, size);
	return room;
}

struct picture picture_converted(const struct trial *trial, u32 index)
{
	const struct drm_tinycv_op *op = &trial->sample.op;
	u8 room[3 * sizeof(u16)];
	struct picture picture;

	if (tcv_is_yuv(&op->src)) {
		const struct picture planes[] = {
			picture_of_plane(trial, index, 0),
			picture_of_plane(trial, index, 1),
			picture_of_plane(trial, index, 2),
		};

		return picture_from_yuv(trial, planes);
	}

	picture = picture_new(op->src.width, op->src.height,
			      channels_made(trial), op->src.type);
	for (u32 y = 0; y < picture.height; y++)
		for (u32 x = 0; x < picture.width; x++)
			convert_pixel(trial,
				      source_pixel(trial, index, x, y, room),
				      picture_at(&picture, x, y));
	return picture;
}

/* Rounds to the nearest bf16. */
static u16 bfloat_bits(float number)
{
	int log = number ? ilogbf(number) : 0;
	float rounded = ldexpf(rintf(ldexpf(number, 7 - log)), log - 7);

	return tcv_load32(&rounded) >> 16;
}

static void store_alpha(u8 *to, u32 type, u8 alpha)
{
	float single = alpha;
	int log = ilogb(max(alpha, 1));

	if (type == DRM_TINYCV_TYPE_F32)
		memcpy(to, &single, sizeof(single));
	else if (type == DRM_TINYCV_TYPE_F16)
		tcv_store16(to,
			    alpha ? ((14 + log) << 10) + (alpha << (10 - log)) :
				    0);
	else if (type == DRM_TINYCV_TYPE_BF16)
		tcv_store16(to, bfloat_bits(alpha));
	else if (type == DRM_TINYCV_TYPE_S16)
		tcv_store16(to, alpha);
	else
		*to = type == DRM_TINYCV_TYPE_S8 ? alpha - 128 : alpha;
}

/* Rounds to the nearest finite f16. */
static u16 half_bits(float number)
{
	double magnitude = fminf(fabsf(number), 65504);
	int log = magnitude ? max(ilogb(magnitude), -14) : -14;

	return (signbit(number) ? 0x8000 : 0) + ((14 + log) << 10) +
	       (int)rint(ldexp(magnitude, 10 - log));
}

/* Uses the processor's floats, or the compiler's, and none of lib/core's. */
static void store_mapped(const struct tcv_sample *sample, u8 *to, size_t c,
			 u16 value)
{
	const u32 type = sample->op.dst.type;
	const int least = type == DRM_TINYCV_TYPE_S8 ? -128 : 0;
	double whole = type == DRM_TINYCV_TYPE_S16 ? value - 32768 :
						     (value >> 8) + least;
	float number = value, offset, gain;

	if (sample->table_size && c < 3) {
		struct drm_tinycv_mapping by = tcv_mapping_at(sample->table, c);

		memcpy(&offset, &by.offset, sizeof(offset));
		memcpy(&gain, &by.gain, sizeof(gain));
		number = (float)(value - by.centre) + offset;
		number *= gain;
		whole = (double)rintf(number) + by.zero_point;
	}
	if (type == DRM_TINYCV_TYPE_F32)
		memcpy(to, &number, sizeof(number));
	else if (type == DRM_TINYCV_TYPE_F16)
		tcv_store16(to, half_bits(number));
	else if (type == DRM_TINYCV_TYPE_BF16)
		tcv_store16(to, bfloat_bits(number));
	else if (type == DRM_TINYCV_TYPE_S16)
		tcv_store16(to, (int)clamp(whole, -32768, 32767));
	else
		*to = (int)clamp(whole, least, least + 255);
}

static void store_element(struct trial *trial, u8 *to, size_t c,
			  const u8 *pixel)
{
	const struct tcv_sample *sample = &trial->sample;
	size_t size = tcv_type_size(sample->op.dst.type);
	u8 value = pixel[c];

	if (sample->op.src.type == DRM_TINYCV_TYPE_U16)
		store_mapped(sample, to, c, tcv_load16(pixel + 2 * c));
	else if (!sample->table_size)
		*to = value;
	else if (c == 3)
		store_alpha(to, sample->op.dst.type, value);
	else
		memcpy(to, sample->table + (c * 256 + value) * size, size);
}

/* Where channel @c of pixel (@x, @y) of the canvas lies, in its @copy-th repeat. */
static u8 *place_of(const struct trial *trial, u32 index, u32 x, u32 y, u32 c,
		    u32 copy)
{
	const struct drm_tinycv_image *dst = &trial->sample.op.dst;
	const struct drm_tinycv_packing *p = packing_of(trial);
	const struct drm_tinycv_image canvas = canvas_of(trial);
	bool planar = tcv_planes(&canvas) > 1;
	u32 column, row, at;

	if (!p && planar)
		return row_of(dst, trial->want, index, c, y) +
		       (size_t)x * tcv_type_size(dst->type);
	if (IS(dst, ARGB) || IS(dst, ABGR))
		c = (c + 1) % 4;
	if (!p)
		return element_at(dst, trial->want, index, x, y, c);

	column = x / p->patch_width;
	row = y / p->patch_height;
	at = (planar ? c * p->repeat : 0) + copy;
	at = at * p->patch_height + y % p->patch_height;
	at = at * p->patch_width + x % p->patch_width;
	return element_at(dst, trial->want, index,
			  column / p->merge * p->merge * p->merge +
				  row % p->merge * p->merge + column % p->merge,
			  row / p->merge,
			  planar ? at : at * tcv_channels(&canvas) + c);
}

static bool is_zero_filled(const struct drm_tinycv_op *op, u32 x, u32 y)
{
	const struct drm_tinycv_rect *content = &op->letterbox.content;

	return op->kind == DRM_TINYCV_OP_LETTERBOX && content->width &&
	       (op->letterbox.flags & DRM_TINYCV_LETTERBOX_ZERO_FILL) &&
	       (x - content->x >= content->width ||
		y - content->y >= content->height);
}

static void store_pixel(struct trial *trial, u32 index,
			const struct picture *picture, u32 x, u32 y)
{
	const struct drm_tinycv_op *op = &trial->sample.op;
	u32 copies = packing_of(trial) ? packing_of(trial)->repeat : 1;

	for (u32 i = 0; i < copies * picture->channels; i++) {
		u8 *to = place_of(trial, index, x, y, i / copies, i % copies);

		if (is_zero_filled(op, x, y))
			tcv_store_sized(to, op->letterbox.zero_point,
					tcv_type_size(op->dst.type));
		else
			store_element(trial, to, i / copies,
				      picture_at(picture, x, y));
	}
}

void picture_to_tensor(struct trial *trial, u32 index, struct picture picture)
{
	const struct drm_tinycv_image *dst = &trial->sample.op.dst;

	for (u32 y = 0; packing_of(trial) && y < dst->height; y++)
		memset(row_of(dst, trial->want, index, 0, y), 0,
		       tcv_region(dst, 0).row_bytes);
	for (u32 y = 0; y < picture.height; y++)
		for (u32 x = 0; x < picture.width; x++)
			store_pixel(trial, index, &picture, x, y);
	free(picture.bytes);
}
