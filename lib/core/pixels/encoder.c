// SPDX-License-Identifier: GPL-2.0-only OR MIT
/*
 * A step makes a part of one row of chroma, with its luma. The row kernels write
 * planes of bytes, so other layouts go through line buffers.
 */
#include "encoder.h"
#include "target.h"

#define STEP_COLUMNS 2048U

#define ONE (1 << TCV_ENCODE_BITS)
#define BLACK 16
#define LIMITED_LUMA 219
#define LIMITED_CHROMA 224

enum {
	TOP_LINE,
	BOTTOM_LINE,
	U_LINE,
	V_LINE,
	SPARE_LINE
};

/* The standards' shares of red and blue in luma, in ten thousandths. */
#define WHOLE 10000
static const struct {
	u32 red;
	u32 blue;
} shares[] = {
	[DRM_TINYCV_MATRIX_BT601] = { 2990, 1140 },
	[DRM_TINYCV_MATRIX_BT709] = { 2126, 722 },
};

/* The weight that takes 255 to @part / @whole of @span, in 10-bit codes. */
static s32 weight(u32 span, u32 part, u32 whole)
{
	const u32 divisor = 255 * whole << (TCV_DEEP_BITS - 8);

	return (s32)div_u64((u64)ONE * span * part + divisor / 2, divisor);
}

/* Green takes what rounding leaves, so that gray has no chroma and white is exact. */
static void weigh_rgb(s32 weights[][TCV_YUV_COMPONENTS],
		      const struct drm_tinycv_image *dst, bool deep)
{
	const u32 red = shares[dst->matrix].red,
		  blue = shares[dst->matrix].blue;
	const u32 full = deep ? TCV_DEEP_MOST : 4 * 255;
	const u32 luma = dst->range ? full : 4 * LIMITED_LUMA;
	const u32 chroma = dst->range ? full : 4 * LIMITED_CHROMA;
	s32 *y = weights[0], *u = weights[1], *v = weights[2];

	y[0] = weight(luma, red, WHOLE);
	y[2] = weight(luma, blue, WHOLE);
	y[1] = weight(luma, 1, 1) - y[0] - y[2];
	u[0] = -weight(chroma, red, 2 * (WHOLE - blue));
	u[2] = weight(chroma, 1, 2);
	u[1] = -u[0] - u[2];
	v[0] = u[2];
	v[2] = -weight(chroma, blue, 2 * (WHOLE - red));
	v[1] = -v[0] - v[2];
}

static void describe_encoding(struct tcv_encoder *encoder,
			      const struct drm_tinycv_image *dst, bool deep)
{
	const struct tcv_component_layout *from = encoder->from;
	/* Deep results are rounded later, to ten bits. */
	const u32 half = deep ? 0 : BIT(TCV_ENCODE_FRACTION - 1);
	s32 weights[][TCV_YUV_COMPONENTS] = { { ONE },
					      { 0, ONE },
					      { 0, 0, ONE } };
	struct tcv_encoding *how = &encoder->how;

	*how = (struct tcv_encoding){
		.luma_bias = half,
		.chroma_bias = half,
		.pixel = from[0].pitch,
		.skip = min(from[0].offset, from[2].offset),
		.x_shift = encoder->x_shift,
		.deep = deep,
	};
	if (!encoder->is_yuv) {
		weigh_rgb(weights, dst, deep);
		how->luma_bias += dst->range ? 0 : BLACK << TCV_ENCODE_FRACTION;
		how->chroma_bias += TCV_CHROMA_ZERO << TCV_ENCODE_FRACTION;
	}
	for (u32 to = 0; to < TCV_YUV_COMPONENTS; to++) {
		s16 *row = how->weights[to && encoder->swaps ? 3 - to : to];

		for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
			row[from[c].offset - how->skip] = (s16)weights[to][c];
	}
}

void tcv_yuv_of(const u8 *rgb, const struct drm_tinycv_image *dst, u32 bits,
		u16 *yuv)
{
	const bool deep = bits == TCV_DEEP_BITS;
	const struct tcv_yuv_row row = {
		.in = { rgb },
		.luma = { (u8 *)yuv },
		.chroma = { (u8 *)(yuv + 1), (u8 *)(yuv + 2) },
	};
	struct tcv_encoder encoder = {
		.from = { { 0, 0, 3 }, { 0, 1, 3 }, { 0, 2, 3 } },
	};

	describe_encoding(&encoder, dst, deep);
	encoder.how.deep = true;
	tcv_scalar_encode(&encoder.how, &row, 1);
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		yuv[c] = deep ? tcv_round_deep(yuv[c]) :
				yuv[c] >> TCV_ENCODE_FRACTION;
}

void tcv_encoder_describe(struct tcv_encoder *encoder,
			  const struct drm_tinycv_image *dst)
{
	const struct tcv_format *format = tcv_format_of(dst);
	const struct tcv_component_layout *to = format->components;
	const bool deep = tcv_format_is_10_bit(format);

	encoder->format = format;
	encoder->x_shift = tcv_chroma_layout(format).x_shift;
	encoder->y_shift = tcv_chroma_layout(format).y_shift;
	encoder->swaps = to[1].plane == to[2].plane &&
			 to[2].offset < to[1].offset;
	encoder->direct = tcv_yuv_is_plain(format);
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++) {
		u32 other = c && encoder->swaps ? 3 - c : c;

		encoder->to[c] = to[other];
		encoder->to[c].offset &= deep ? ~1 : ~0;
		encoder->offsets[c] = encoder->from[other].offset;
		encoder->stride[c] = dst->planes[c].stride;
	}
	if (encoder->input == TCV_INPUT_PIXELS)
		describe_encoding(encoder, dst, deep);
}

void tcv_encoder_alloc(struct tcv_encoder_cursor *at,
		       const struct tcv_encoder *encoder, u64 *arena)
{
	for (u32 i = 0; !encoder->direct && i < ARRAY_SIZE(at->lines); i++)
		at->lines[i] = tcv_alloc(arena, STEP_COLUMNS * sizeof(u16));
}

/* Each sample is read and written, and once more if it goes through a line. */
static u64 steps_work(const struct tcv_encoder *encoder, u64 steps, u64 pixels)
{
	u32 passes = (encoder->input != TCV_INPUT_SAMPLES) + !encoder->direct;

	return tcv_work(steps * 2 * (2 + encoder->y_shift),
			pixels * passes * 2 *
				(TCV_YUV_COMPONENTS - encoder->x_shift));
}

u64 tcv_encoder_work(const struct tcv_encoder *encoder, u32 width, u32 height)
{
	u64 rows = (height + encoder->y_shift) >> encoder->y_shift;

	return steps_work(encoder, rows * DIV_ROUND_UP(width, STEP_COLUMNS),
			  (u64)width * height);
}

/* Where component @c of the step starts in the destination, @below rows down. */
static u8 *dst_at(const struct tcv_encoder *encoder,
		  const struct tcv_encoder_cursor *at, u32 c, u32 below)
{
	const struct tcv_component_layout *to = &encoder->to[c];
	size_t x = (at->rect.x + at->x) >> (c ? encoder->x_shift : 0);
	size_t y = (at->rect.y + at->y + below) >> (c ? encoder->y_shift : 0);

	return at->dst[to->plane] + y * encoder->stride[to->plane] +
	       x * to->pitch + to->offset;
}

/* Where input component @c of the step starts. Samples are in scratch memory. */
static u8 *samples_at(const struct tcv_encoder *encoder,
		      const struct tcv_encoder_cursor *at, u32 c, u32 below)
{
	const struct tcv_component_layout *from = &encoder->from[c];
	size_t x = at->x >> (c ? encoder->x_shift : 0);
	size_t y = (at->y + below) >> (c ? encoder->y_shift : 0);

	return (u8 *)at->in[from->plane] + y * encoder->in_stride[from->plane] +
	       x * from->pitch + from->offset;
}

/* Says where the planes of the step lie, or are to be made. */
static void locate(const struct tcv_encoder *encoder,
		   const struct tcv_encoder_cursor *at, struct tcv_yuv_row *row,
		   u32 rows)
{
	if (encoder->input == TCV_INPUT_SAMPLES) {
		for (u32 r = 0; r < rows; r++)
			row->luma[r] = samples_at(encoder, at, 0, r);
		row->chroma[encoder->swaps] = samples_at(encoder, at, 1, 0);
		row->chroma[!encoder->swaps] = samples_at(encoder, at, 2, 0);
	} else if (encoder->direct) {
		for (u32 r = 0; r < rows; r++)
			row->luma[r] = dst_at(encoder, at, 0, r);
		row->chroma[0] = dst_at(encoder, at, 1, 0);
		if (encoder->to[1].plane != encoder->to[2].plane)
			row->chroma[1] = dst_at(encoder, at, 2, 0);
	} else {
		memcpy(row->luma, at->lines + TOP_LINE, sizeof(row->luma));
		memcpy(row->chroma, at->lines + U_LINE, sizeof(row->chroma));
	}
}

/* Makes the last column of an odd width, which has its chroma to itself. */
static void encode_last(const struct tcv_encoding *how, struct tcv_yuv_row row,
			size_t x)
{
	const size_t size = how->deep ? sizeof(u16) : 1;

	for (u32 r = 0; r < 2 && row.in[r]; r++) {
		row.in[r] += x * how->pixel;
		row.luma[r] += x * size;
	}
	row.chroma[0] += row.chroma[1] ? x / 2 * size : x;
	if (row.chroma[1])
		row.chroma[1] += x / 2 * size;
	tcv_scalar_encode(how, &row, 1);
}

static void make_planes(const struct tcv_encoder *encoder,
			const struct tcv_encoder_cursor *at,
			struct tcv_yuv_row *row, u32 count, u32 rows)
{
	const size_t stride = encoder->in_stride[0];
	const u32 paired = count & ~encoder->x_shift;

	for (u32 r = 0; r < rows; r++)
		row->in[r] = at->in[0] + (at->y + r) * stride +
			     (size_t)at->x * encoder->from[0].pitch;
	row->ahead = (ptrdiff_t)(rows * stride);

	if (encoder->input == TCV_INPUT_422) {
		encoder->kernels->unpack422(encoder->offsets, row, count / 2);
		return;
	}
	if (paired)
		encoder->kernels->encode(&encoder->how, row, paired);
	if (paired < count)
		encode_last(&encoder->how, *row, paired);
}

static void store_deep(const struct tcv_encoder *encoder,
		       const struct tcv_encoder_cursor *at,
		       const struct tcv_yuv_row *row, u32 count, u32 rows)
{
	const bool given = encoder->input == TCV_INPUT_SAMPLES;
	struct tcv_deepening how = {
		.in_pitch = given ? encoder->from[0].pitch : sizeof(u16),
		.out_pitch = encoder->to[0].pitch,
		.size = given ? encoder->size : sizeof(u16),
		.up = encoder->format->deep ? 0 : TCV_DEEP_SPARE,
	};

	for (u32 r = 0; r < rows; r++) {
		how.in[0] = row->luma[r];
		how.out[0] = dst_at(encoder, at, 0, r);
		encoder->kernels->deepen(&how, count);
	}
	for (u32 c = 0; c < 2; c++) {
		how.in[c] = row->chroma[c];
		how.out[c] = dst_at(encoder, at, 1 + c, 0);
	}
	how.in_pitch = given ? encoder->from[1].pitch : sizeof(u16);
	how.out_pitch = encoder->to[1].pitch;
	encoder->kernels->deepen(&how, (count + encoder->x_shift) >>
					       encoder->x_shift);
}

/* Where the step starts in a destination of one plane. */
static u8 *packed_at(const struct tcv_encoder *encoder,
		     const struct tcv_encoder_cursor *at)
{
	return dst_at(encoder, at, 0, 0) - encoder->to[0].offset;
}

static void store_422(const struct tcv_encoder *encoder,
		      const struct tcv_encoder_cursor *at,
		      const struct tcv_yuv_row *row, u32 count)
{
	const struct tcv_chroma_move how = {
		.in = { row->chroma[0], row->chroma[1] },
		.luma = row->luma[0],
		.luma_offset = encoder->to[0].offset,
		.out = { packed_at(encoder, at) },
	};

	encoder->kernels->move_chroma(&how, count / 2);
}

static void store_444(const struct tcv_encoder *encoder,
		      const struct tcv_encoder_cursor *at,
		      const struct tcv_yuv_row *row, u32 count)
{
	const struct tcv_component_layout *to = encoder->to;
	u8 *const spare = at->lines[SPARE_LINE];
	u8 *planes[] = { spare, spare, spare, spare };

	memset(spare, TCV_OPAQUE, count);
	planes[to[0].offset] = row->luma[0];
	planes[to[1].offset] = row->chroma[0];
	planes[to[2].offset] = row->chroma[1];
	encoder->kernels->merge(planes, to[0].pitch, packed_at(encoder, at),
				count);
}

static void reorder_422(const struct tcv_encoder *encoder,
			const struct tcv_encoder_cursor *at, u32 count)
{
	struct tcv_reordering how = { .in_pixel = 4, .out_pixel = 4 };

	how.order = (encoder->offsets[0] + 2)
		    << 8 * (encoder->to[0].offset + 2);
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		how.order |= encoder->offsets[c] << 8 * encoder->to[c].offset;
	encoder->kernels->reorder(&how,
				  at->in[0] + at->y * encoder->in_stride[0] +
					  (size_t)at->x * 2,
				  packed_at(encoder, at), count / 2);
}

/*
 * Finds the chroma for row @y in input planes. A change of its height is that of the
 * linear filter: the mean of two rows, or the nearer at three to one.
 */
static void find_chroma(const struct tcv_encoder *encoder,
			const struct tcv_encoder_cursor *at, u32 y,
			struct tcv_chroma_move *how)
{
	const bool pairs = encoder->from[1].plane == encoder->from[2].plane;
	ptrdiff_t other = 0;

	if (encoder->in_y_shift < encoder->y_shift) {
		how->quarters = 2;
		other = 1;
	} else if (encoder->in_y_shift > encoder->y_shift && y &&
		   y + 1 < encoder->height) {
		how->quarters = 1;
		other = y % 2 ? 1 : -1;
	}
	how->swap = encoder->offsets[1];
	for (u32 c = 0; c < (pairs ? 1U : 2U); c++) {
		const struct tcv_component_layout *from =
			&encoder->from[1 + (c ^ encoder->swaps)];
		const size_t stride = encoder->in_stride[from->plane];

		how->in[c] = at->in[from->plane] +
			     (y >> encoder->in_y_shift) * stride +
			     (size_t)(at->x >> encoder->x_shift) * from->pitch;
		how->other[c] = other * (ptrdiff_t)stride;
	}
}

static void move_planes(const struct tcv_encoder *encoder,
			const struct tcv_encoder_cursor *at, u32 count,
			u32 rows)
{
	const size_t stride = encoder->in_stride[0], y = at->rect.y + at->y;
	const u8 *luma = at->in[0] + y * stride + at->x;
	struct tcv_chroma_move how = {};
	struct tcv_yuv_row row = {};

	find_chroma(encoder, at, y, &how);
	if (encoder->direct) {
		locate(encoder, at, &row, rows);
		for (u32 r = 0; r < rows; r++)
			encoder->kernels->copy(row.luma[r], luma + r * stride,
					       count);
		how.out[0] = row.chroma[0];
		how.out[1] = row.chroma[1];
	} else {
		how.luma = luma;
		how.luma_offset = encoder->to[0].offset;
		how.out[0] = packed_at(encoder, at);
	}
	encoder->kernels->move_chroma(&how, count >> encoder->x_shift);
}

/* Packed 4:2:2 ends with a whole pair, so an odd width repeats its last luma. */
static void repeat_last(const struct tcv_encoder *encoder, u8 *luma,
			size_t count)
{
	size_t pitch = tcv_format_is_10_bit(encoder->format) ? sizeof(u16) : 1;

	if (encoder->input == TCV_INPUT_SAMPLES)
		pitch = encoder->from[0].pitch;
	memcpy(luma + count * pitch, luma + (count - 1) * pitch,
	       min(pitch, sizeof(u16)));
}

static void step(const struct tcv_encoder *encoder,
		 const struct tcv_encoder_cursor *at, u32 count, u32 rows)
{
	struct tcv_yuv_row row = {};

	if (encoder->input == TCV_INPUT_PLANES) {
		move_planes(encoder, at, count, rows);
		return;
	}
	if (encoder->input == TCV_INPUT_422 && !encoder->direct) {
		reorder_422(encoder, at, count);
		return;
	}

	locate(encoder, at, &row, rows);
	if (encoder->input != TCV_INPUT_SAMPLES)
		make_planes(encoder, at, &row, count, rows);
	if (encoder->direct)
		return;

	if (encoder->format->planes == 1 && (count & encoder->x_shift))
		repeat_last(encoder, row.luma[0], count++);
	if (tcv_format_is_10_bit(encoder->format))
		store_deep(encoder, at, &row, count, rows);
	else if (encoder->x_shift)
		store_422(encoder, at, &row, count);
	else
		store_444(encoder, at, &row, count);
}

bool tcv_encoder_run(const struct tcv_encoder *encoder,
		     struct tcv_encoder_cursor *at, s32 *budget)
{
	while (*budget > 0 && at->y < at->rect.height) {
		u32 count = min(at->rect.width - at->x, STEP_COLUMNS);
		u32 rows = encoder->y_shift && at->y + 1 < at->rect.height ? 2 :
									     1;

		step(encoder, at, count, rows);
		*budget -= steps_work(encoder, 1, (u64)count * rows);
		at->x += count;
		if (at->x == at->rect.width) {
			at->x = 0;
			at->y += rows;
		}
	}
	return at->y == at->rect.height;
}
