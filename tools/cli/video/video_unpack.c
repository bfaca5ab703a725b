// SPDX-License-Identifier: MIT
/*
 * YUV and gray of any depth and layout. Samples are rounded and chroma is repeated,
 * as the library repeats it. libswscale would dither, and mix the fields.
 */
#include <math.h>

#include "common/failure.h"
#include "video_pixels.h"

#define LIMITED_BLACK 16
#define LIMITED_SPAN 219
#define NEUTRAL_CHROMA 128
#define ALPHA_CHANNEL 3
#define DEEP_BITS 10
#define WORD_BITS 16

/* Sample @from becomes @to, and each step from there counts @gain. */
struct ramp {
	double from;
	double to;
	double gain;
};

static int make_levels(uint16_t **levels, unsigned int depth, struct ramp ramp,
		       unsigned int most)
{
	if (most == (1U << depth) - 1 && ramp.gain == 1)
		return 0;

	*levels = malloc(sizeof(**levels) << depth);
	if (!*levels)
		return fail("out of memory");
	for (unsigned int v = 0; v < 1U << depth; v++)
		(*levels)[v] =
			av_clip(lrint((v - ramp.from) * ramp.gain + ramp.to), 0,
				most);
	return 0;
}

/* YUV keeps its range. Gray has none in the library, so it becomes full. */
static int make_all_levels(struct unpacker *unpacker,
			   const struct meaning *meaning)
{
	unsigned int most = (1U << unpacker->bits) - 1;
	unsigned int depth = unpacker->format->comp[0].depth;
	bool limited = meaning->range == TINYCV_RANGE_LIMITED;
	double unit = 1U << (depth - CHAR_BIT);
	double new_unit = 1U << (unpacker->bits - CHAR_BIT);
	struct ramp full = { .gain = most / ((1U << depth) - 1.0) };
	struct ramp luma = { .gain = limited ? new_unit / unit : full.gain };
	struct ramp chroma = { NEUTRAL_CHROMA * unit, NEUTRAL_CHROMA * new_unit,
			       luma.gain };
	uint16_t **levels = unpacker->levels;

	if (meaning->family == FAMILY_GRAY && limited)
		luma = (struct ramp){ LIMITED_BLACK * unit, 0,
				      most / (LIMITED_SPAN * unit) };
	return make_levels(&levels[LEVELS_LUMA], depth, luma, most) ?:
		       make_levels(&levels[LEVELS_CHROMA], depth, chroma, most) ?:
		       make_levels(&levels[LEVELS_ALPHA], depth, full, most);
}

/* The smallest of the library's planar formats that holds every chroma sample. */
static uint32_t yuv_format(const AVPixFmtDescriptor *format, bool deep)
{
	bool across = format->log2_chroma_w, down = format->log2_chroma_h;

	if (across && down)
		return deep ? TINYCV_FORMAT_I010 : TINYCV_FORMAT_I420;
	if (across)
		return deep ? TINYCV_FORMAT_I210 : TINYCV_FORMAT_I422;
	if (deep)
		return TINYCV_FORMAT_I410;
	return down ? TINYCV_FORMAT_I440 : TINYCV_FORMAT_I444;
}

int unpacker_init(struct unpacker *unpacker, const struct meaning *meaning,
		  uint32_t out_format, struct tinycv_image *image)
{
	const AVPixFmtDescriptor *format =
		ff.av_pix_fmt_desc_get(meaning->pixels);
	int depth = format->comp[0].depth;
	bool wide = depth > CHAR_BIT;

	/* The descriptors of the last three do not tell where or what samples are. */
	if (depth < CHAR_BIT || depth > 2 * CHAR_BIT ||
	    meaning->pixels == AV_PIX_FMT_UYYVYY411 ||
	    meaning->pixels == AV_PIX_FMT_XYZ12LE ||
	    meaning->pixels == AV_PIX_FMT_XYZ12BE)
		return fail("unsupported pixel format %s", format->name);

	if (meaning->family == FAMILY_YUV) {
		/* For an output of 8 bits the library would truncate, and this rounds. */
		wide = wide && is_deep_yuv(out_format);
		unpacker->bits = wide ? DEEP_BITS : CHAR_BIT;
		image->format = yuv_format(format, wide);
		image->range = meaning->range;
		if (meaning->matrix == AVCOL_SPC_BT709)
			image->matrix = TINYCV_MATRIX_BT709;
	} else {
		unpacker->bits = wide ? WORD_BITS : CHAR_BIT;
		image->format = wide ? TINYCV_FORMAT_GRAY16 :
				       TINYCV_FORMAT_GRAY;
	}

	unpacker->format = format;
	unpacker->interlaced = meaning->tags.fields;
	unpacker->line = calloc(image->width, sizeof(*unpacker->line));
	if (!unpacker->line)
		return fail("out of memory");
	return make_all_levels(unpacker, meaning);
}

/*
 * One component's way into a plane.
 * @width, @height: Its samples in the frame.
 * @x_shift, @y_shift: The plane has 1 << this samples for each of them.
 */
struct route {
	int component;
	const uint16_t *levels;
	uint32_t width;
	uint32_t height;
	unsigned int x_shift;
	unsigned int y_shift;
	struct tinycv_image plane;
	unsigned int channel;
};

/* A field's rows come from that field, even the spare one past its end. */
static uint32_t source_row(const struct route *route, bool interlaced,
			   uint32_t y)
{
	uint32_t row;

	if (!interlaced)
		return y >> route->y_shift;
	row = (y / 2 >> route->y_shift) * 2 + y % 2;
	return row < route->height ? row : FFMAX(row, 2) - 2;
}

static void store_line(const struct unpacker *unpacker, uint8_t *to,
		       const struct route *route)
{
	const uint16_t *levels = route->levels, *line = unpacker->line;
	size_t width = route->plane.width, step = route->plane.channels;
	unsigned int most = (1U << unpacker->format->comp[0].depth) - 1;
	bool wide = unpacker->bits > CHAR_BIT;
	unsigned int shift = route->x_shift;

	for (size_t x = 0; x < width; x++) {
		uint16_t sample = line[x >> shift] & most;

		if (levels)
			sample = levels[sample];
		if (wide)
			memcpy(to + x * sizeof(sample), &sample,
			       sizeof(sample));
		else
			to[x * step] = sample;
	}
}

static void copy_bytes(uint8_t *to, size_t to_step, const uint8_t *from,
		       size_t from_step, size_t count)
{
	if (to_step == 1 && from_step == 1) {
		memcpy(to, from, count);
		return;
	}
	for (size_t x = 0; x < count; x++)
		to[x * to_step] = from[x * from_step];
}

/* Whether a row of the component is an array of little-endian words. */
static bool has_plain_words(const AVPixFmtDescriptor *format,
			    const AVComponentDescriptor *at)
{
	return at->depth > CHAR_BIT && at->step == sizeof(uint16_t) &&
	       !at->shift && !(format->flags & AV_PIX_FMT_FLAG_BE);
}

static void unpack_row(const struct unpacker *unpacker, const AVFrame *frame,
		       const struct route *route, ptrdiff_t row, uint8_t *to)
{
	const AVComponentDescriptor *at =
		&unpacker->format->comp[route->component];
	const uint8_t *from = frame->data[at->plane] + at->offset +
			      row * frame->linesize[at->plane];
	bool unchanged = !route->levels && !route->x_shift;
	bool words = has_plain_words(unpacker->format, at);

	if (unchanged && at->depth == CHAR_BIT) {
		copy_bytes(to, route->plane.channels, from, at->step,
			   route->width);
		return;
	}
	if (words)
		memcpy(unchanged ? (void *)to : unpacker->line, from,
		       route->width * sizeof(uint16_t));
	else
		ff.av_read_image_line(unpacker->line,
				      (const uint8_t **)frame->data,
				      frame->linesize, unpacker->format, 0, row,
				      route->component, route->width, 0);
	if (!words || !unchanged)
		store_line(unpacker, to, route);
}

static void unpack_component(const struct unpacker *unpacker,
			     const AVFrame *frame, const struct route *route)
{
	const struct tinycv_plane *plane = route->plane.planes;
	uint8_t *to = (uint8_t *)plane->data + route->channel;

	for (uint32_t y = 0; y < route->plane.height; y++, to += plane->stride)
		unpack_row(unpacker, frame, route,
			   source_row(route, unpacker->interlaced, y), to);
}

void unpack_colours(const struct unpacker *unpacker, const AVFrame *frame,
		    const struct tinycv_image *dst)
{
	struct tinycv_format_info to = tinycv_describe_format(dst->format);
	const AVPixFmtDescriptor *from = unpacker->format;

	for (unsigned int i = 0; i < to.planes; i++) {
		unsigned int x_shift = i ? from->log2_chroma_w : 0;
		unsigned int y_shift = i ? from->log2_chroma_h : 0;
		struct route route = {
			.component = i,
			.levels = unpacker->levels[i ? LEVELS_CHROMA :
						       LEVELS_LUMA],
			.width = AV_CEIL_RSHIFT(frame->width, x_shift),
			.height = AV_CEIL_RSHIFT(frame->height, y_shift),
			.x_shift = x_shift - to.x_shift[i],
			.y_shift = y_shift - to.y_shift[i],
			.plane = plane_of(dst, i),
		};

		unpack_component(unpacker, frame, &route);
	}
}

void unpack_alpha(const struct unpacker *unpacker, const AVFrame *frame,
		  const struct tinycv_image *dst)
{
	struct route route = {
		.component = unpacker->format->nb_components - 1,
		.levels = unpacker->levels[LEVELS_ALPHA],
		.width = frame->width,
		.height = frame->height,
		.plane = plane_of(dst, 0),
		.channel = ALPHA_CHANNEL,
	};

	unpack_component(unpacker, frame, &route);
}

void unpacker_free(struct unpacker *unpacker)
{
	for (int i = 0; i < LEVELS_COUNT; i++)
		free(unpacker->levels[i]);
	free(unpacker->line);
}
