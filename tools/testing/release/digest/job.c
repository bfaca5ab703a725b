// SPDX-License-Identifier: MIT
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "job.h"

enum texture {
	NOISE,
	EXTREMES,
	NEARLY_FLAT,
	/* The rest are for floats, where noise is mostly NaN or one giant. */
	CLOSE,
	TINY,
	SPECIAL,
};

struct extent {
	uint32_t row_bytes;
	uint32_t rows;
};

uint32_t element_size(uint32_t type)
{
	static const uint8_t sizes[] = { 1, 1, 2, 2, 4, 4, 2, 4 };

	return sizes[type];
}

/* All zero for a plane that the format lacks. */
static struct extent plane_extent(const struct tinycv_image *image, int plane)
{
	uint32_t row = image->width * element_size(image->type);
	uint32_t pairs = (image->width + 1) / 2, rows = image->height;
	struct extent none = {};

	switch (image->format) {
	case TINYCV_FORMAT_NV12:
	case TINYCV_FORMAT_NV21:
		if (plane == 1)
			return (struct extent){ 2 * pairs, (rows + 1) / 2 };
		return plane ? none : (struct extent){ row, rows };
	case TINYCV_FORMAT_NV16:
		if (plane == 1)
			return (struct extent){ 2 * pairs, rows };
		return plane ? none : (struct extent){ row, rows };
	case TINYCV_FORMAT_NV24:
		return plane > 1 ? none : (struct extent){ row << plane, rows };
	case TINYCV_FORMAT_P010:
		if (plane == 1)
			return (struct extent){ 4 * pairs, (rows + 1) / 2 };
		return plane ? none : (struct extent){ 2 * row, rows };
	case TINYCV_FORMAT_I420:
	case TINYCV_FORMAT_YV12:
		if (plane)
			return (struct extent){ pairs, (rows + 1) / 2 };
		return (struct extent){ row, rows };
	case TINYCV_FORMAT_YUYV:
	case TINYCV_FORMAT_UYVY:
		return plane ? none : (struct extent){ 4 * pairs, rows };
	case TINYCV_FORMAT_RGB_PLANAR:
	case TINYCV_FORMAT_BGR_PLANAR:
		return (struct extent){ row, rows };
	default:
		return plane ? none :
			       (struct extent){ row * image->channels, rows };
	}
}

static uint32_t gap(struct dice *dice, bool packed)
{
	return packed || one_in(dice, 3) ? 0 : between(dice, 1, 37);
}

/* Sets every stride and offset, and returns the bytes that the image needs. */
static size_t place(struct dice *dice, struct tinycv_image *image, bool packed)
{
	size_t end = 0;

	for (int i = 0; i < TINYCV_MAX_PLANES; i++) {
		struct extent extent = plane_extent(image, i);
		struct tinycv_plane *plane = &image->planes[i];

		if (!extent.rows)
			break;
		plane->offset = end + gap(dice, packed);
		plane->stride = extent.row_bytes + gap(dice, packed);
		end = plane->offset + (extent.rows - 1) * plane->stride +
		      extent.row_bytes;
	}
	if (image->batch > 1) {
		image->batch_stride = end + gap(dice, packed);
		end += (image->batch - 1) * image->batch_stride;
	}
	return end;
}

/* What a packed image may leave to the library. */
static void leave_defaults(struct tinycv_image *image)
{
	for (int i = 0; i < TINYCV_MAX_PLANES; i++) {
		image->planes[i].stride = 0;
		image->planes[i].offset = 0;
	}
	image->batch_stride = 0;
	if (image->format)
		image->channels = 0;
}

static void fill_with_noise(struct dice *dice, uint8_t *bytes, size_t size)
{
	uint64_t noise;

	for (; size > sizeof(noise); size -= sizeof(noise)) {
		noise = roll(dice);
		memcpy(bytes, &noise, sizeof(noise));
		bytes += sizeof(noise);
	}
	noise = roll(dice);
	memcpy(bytes, &noise, size);
}

/* The bits of an element; those above its width do not matter. */
static uint32_t element(struct dice *dice, enum texture texture, uint32_t type,
			uint32_t base)
{
	uint32_t sign = 1U << (8 * element_size(type) - 1);
	uint32_t one = type == TINYCV_TYPE_F16 ? 1U << 10 : 1U << 23;
	uint32_t infinity = sign - one, noise = roll(dice);
	const uint32_t extremes[] = { 0, ~0U, sign, sign - 1 };
	const uint32_t specials[] = { 0, infinity, infinity + 1, infinity - 1 };

	if (texture == EXTREMES)
		return extremes[(base & 2) | (one_in(dice, 2 + base % 61) ^
					      (base >> 8 & 1))];
	if (texture == NEARLY_FLAT)
		return base + noise % 3;
	if (texture == TINY)
		return noise & (sign | (2 * one - 1) >> base % 10);
	if (texture == SPECIAL && one_in(dice, 16))
		return (noise & sign) | specials[noise % 4];
	return (noise & sign) |
	       (base % (infinity - 8 * one) + (noise & (8 * one - 1)));
}

static void paint(struct dice *dice, struct picture *picture)
{
	const struct tinycv_image *image = &picture->image;
	struct extent extent = plane_extent(image, 0);
	uint32_t size = element_size(image->type), base = roll(dice);
	enum texture texture = image->type >= TINYCV_TYPE_F16 ?
				       ONE_OF(dice, NOISE, NEARLY_FLAT, CLOSE,
					      CLOSE, TINY, SPECIAL) :
				       ONE_OF(dice, NOISE, NOISE, NOISE, NOISE,
					      EXTREMES, NEARLY_FLAT);

	for (uint32_t y = 0; texture != NOISE && y < extent.rows; y++) {
		uint8_t *row = picture->bytes + image->planes[0].offset +
			       y * image->planes[0].stride;

		for (uint32_t x = 0; x < extent.row_bytes; x += size) {
			uint32_t bits =
				element(dice, texture, image->type, base);

			for (uint32_t i = 0; i < size; i++)
				row[x + i] = bits >> 8 * i;
		}
	}
}

static int allocate(struct picture *picture)
{
	struct tinycv_plane *first = &picture->image.planes[0];
	void *bytes = NULL;
	int err;

	if (!picture->buffer) {
		picture->bytes = malloc(picture->size);
		first->data = picture->bytes;
		return picture->bytes ? 0 : -ENOMEM;
	}

	if (picture->size > tinycv_buffer_size(picture->buffer))
		return -ENOSPC;
	err = tinycv_buffer_map(picture->buffer, &bytes) ?:
		      tinycv_buffer_begin(picture->buffer, TINYCV_ACCESS_WRITE);
	picture->bytes = bytes;
	first->buffer = picture->buffer;
	return err;
}

static int lay_out(struct job *job, struct picture *picture, bool packed)
{
	int err;

	if (picture->image.width)
		picture->size = place(&job->dice, &picture->image, packed);
	if (!picture->size)
		return 0;
	if (job->max_bytes && picture->size > job->max_bytes)
		return -EFBIG;

	err = allocate(picture);
	if (err)
		return err;

	fill_with_noise(&job->dice, picture->bytes, picture->size);
	if (picture == &job->src)
		paint(&job->dice, picture);
	if (packed)
		leave_defaults(&picture->image);
	if (!picture->buffer)
		return 0;
	return tinycv_buffer_end(picture->buffer, TINYCV_ACCESS_WRITE);
}

int job_lay_out(struct job *job, bool packed)
{
	return lay_out(job, &job->src, packed || one_in(&job->dice, 4)) ?:
		       lay_out(job, &job->dst, packed || one_in(&job->dice, 4));
}

/* Each step is one to one, so one changed word always changes the result. */
void job_digest(struct job *job, const void *data, size_t size)
{
	uint64_t word, digest = job->digest + size;
	const uint8_t *bytes = data;

	for (; size > sizeof(word); size -= sizeof(word)) {
		memcpy(&word, bytes, sizeof(word));
		digest = scramble(digest ^ word);
		bytes += sizeof(word);
	}
	word = 0;
	memcpy(&word, bytes, size);
	job->digest = scramble(digest ^ word);
}

int job_digest_output(struct job *job)
{
	struct tinycv_buffer *buffer = job->dst.buffer;
	int err = buffer ? tinycv_buffer_begin(buffer, TINYCV_ACCESS_READ) : 0;

	if (err)
		return err;
	job_digest(job, job->dst.bytes, job->dst.size);
	return buffer ? tinycv_buffer_end(buffer, TINYCV_ACCESS_READ) : 0;
}

void job_note(struct job *job, const char *format, ...)
{
	size_t used = strlen(job->options);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(job->options + used, sizeof(job->options) - used, format,
		  arguments);
	va_end(arguments);
}

static void describe_image(const struct tinycv_image *image, FILE *out)
{
	static const char *const types[] = { "u8",  "s8",  "u16", "s16",
					     "u32", "s32", "f16", "f32" };
	static const char *const formats[] = {
		"none",	      "gray", "rgb",  "bgr",  "rgba", "bgra",
		"nv12",	      "nv21", "i420", "yuyv", "uyvy", "planar rgb",
		"planar bgr", "nv16", "nv24", "yv12", "p010",
	};

	fprintf(out, "%ux%ux%u %s %s (batch %u, stride %u, offset %u)",
		image->width, image->height, image->channels,
		types[image->type], formats[image->format], image->batch,
		image->planes[0].stride, (uint32_t)image->planes[0].offset);
}

void job_describe(const struct job *job, FILE *out)
{
	describe_image(&job->src.image, out);
	fputs(" to ", out);
	describe_image(&job->dst.image, out);
	fputs(job->options, out);
}

void job_release(struct job *job)
{
	free(job->src.image.planes[0].data);
	free(job->dst.image.planes[0].data);
}
