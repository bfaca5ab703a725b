/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Splitting, merging and padding pixels. An instruction set's sink.c ends by including
 * this. Its split3() and split4() take the colours of a vector of pixels, and
 * if asked its alpha. Its merge3() takes at least a vector.
 */

static void split_others(const u8 *in, u32 channels, u8 *const *planes,
			 u32 kept, u32 count)
{
	if (channels != 2 || kept != 2 || count < VEC_BYTES) {
		tcv_scalar_split(in, channels, planes, kept, count);
		return;
	}
	for (size_t next = 0; next < count; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, count - VEC_BYTES);
		vec_u16 a = (vec_u16)vec_load(in + 2 * at);
		vec_u16 b = (vec_u16)vec_load(in + 2 * at + VEC_BYTES);

		vec_store_bytes(planes[0] + at, (vec)(a & 0xff),
				(vec)(b & 0xff));
		vec_store_bytes(planes[1] + at, (vec)(a >> 8), (vec)(b >> 8));
	}
}

void TCV_KERNEL(split)(const u8 *in, u32 channels, u8 *const *planes, u32 kept,
		       u32 count)
{
	u8 *out[RGB + 1];

	if (kept < RGB || count < VECTOR) {
		split_others(in, channels, planes, kept, count);
		return;
	}

	__builtin_memcpy(out, planes, RGB * sizeof(*out));
	out[RGB] = planes[kept - 1];
	for (size_t next = 0; next < count; next += VECTOR) {
		size_t at = min_t(size_t, next, count - VECTOR);

		if (channels == RGB)
			split3(in, out, at);
		else if (kept == RGB)
			split4(in, out, at, false);
		else
			split4(in, out, at, true);
	}
}

static __always_inline void merge_as(u8 *const *given, u8 *out, u32 count,
				     u32 channels)
{
	/* Stores to @out cannot alias these copies. */
	const u8 *const planes[] = { given[0], given[1], given[channels - 2],
				     given[channels - 1] };

	for (size_t next = 0; next < count; next += QUAD_BYTES) {
		size_t at = min_t(size_t, next, count - QUAD_BYTES);
		quad low[2], high[2], pixels[4];

		quad_zip(channels == 2 ? pixels : low,
			 quad_load(planes[0] + at), quad_load(planes[1] + at),
			 1);
		if (channels == 4) {
			quad_zip(high, quad_load(planes[2] + at),
				 quad_load(planes[3] + at), 1);
			quad_zip(pixels, low[0], high[0], 2);
			quad_zip(pixels + 2, low[1], high[1], 2);
		}
#pragma GCC unroll 4
		for (size_t i = 0; i < channels; i++)
			quad_store(out + at * channels + i * QUAD_BYTES,
				   pixels[i]);
	}
}

void TCV_KERNEL(merge)(u8 *const *planes, u32 channels, u8 *out, u32 count)
{
	if (channels == RGB && count >= VECTOR)
		merge3(planes, out, count);
	else if (channels % 2 || count < QUAD_BYTES)
		tcv_scalar_merge(planes, channels, out, count);
	else if (channels == 2)
		merge_as(planes, out, count, 2);
	else
		merge_as(planes, out, count, 4);
}

static void reorder_words(quad order, vec ones, const u8 *in, u8 *out,
			  size_t bytes)
{
	for (size_t next = 0; next < bytes; next += VEC_BYTES) {
		size_t at = min_t(size_t, next, bytes - VEC_BYTES);

		vec_prefetch_stream(in + at);
		vec_store(out + at,
			  vec_shuffle(vec_load(in + at), order) | ones);
	}
}

/* A quad makes four pixels. It may end in the next two, which are written again. */
#define QUAD_PIXELS 4U
#define QUAD_REACH 6U

void TCV_KERNEL(reorder)(const struct tcv_reordering *how, const u8 *in,
			 u8 *out, u32 count)
{
	const quad close_up = { 0x04020100, 0x09080605, 0x0e0d0c0a, 0 };
	const size_t from = how->in_pixel, to = how->out_pixel;
	const quad pixels = { 0, 0x01010101, 0x02020202, 0x03030303 };
	quad order = how->order + pixels * how->in_pixel;
	quad ones = (quad){} + how->ones;

	if (to == RGB) {
		order = quad_shuffle(order, close_up);
		ones = quad_shuffle(ones, close_up);
	} else if (from == to && count * to >= VEC_BYTES) {
		reorder_words(order, vec_splat(how->ones, 4), in, out,
			      count * to);
		return;
	}
#pragma GCC unroll 4
	for (; count >= QUAD_REACH; count -= QUAD_PIXELS) {
		vec_prefetch_stream(in);
		quad_store(out, quad_shuffle(quad_load(in), order) | ones);
		in += QUAD_PIXELS * from;
		out += QUAD_PIXELS * to;
	}
	tcv_scalar_reorder(how, in, out, count);
}

/* The shuffle that spreads pixels over a quad. Indices from 0x80 give zero. */
static quad padding_order(u32 in_pixel, u32 out_pixel)
{
	u8 order[QUAD_BYTES];

	for (u32 i = 0, byte = 0, next = 0; i < QUAD_BYTES; i++) {
		order[i] = byte < in_pixel ? next++ : 0x80;
		byte = byte + 1 < out_pixel ? byte + 1 : 0;
	}
	return quad_load(order);
}

static void pad_long(const u8 *in, u32 in_pixel, u8 *out, u32 out_pixel,
		     u32 count, quad order)
{
	const size_t last = out_pixel - QUAD_BYTES;

	for (; count; count--, in += in_pixel, out += out_pixel) {
		for (size_t at = QUAD_BYTES; at < last; at += QUAD_BYTES)
			quad_store(out + at, (quad){});
		quad_store(out + last, (quad){});
		quad_store(out, quad_shuffle(quad_load(in), order));
	}
}

void TCV_KERNEL(pad)(const u8 *in, u32 in_pixel, u8 *out, u32 out_pixel,
		     u32 count)
{
	const quad order = padding_order(in_pixel, out_pixel);
	const size_t group = QUAD_BYTES / out_pixel;
	const size_t spanned = DIV_ROUND_UP(QUAD_BYTES, out_pixel);
	size_t quads;

	if (!group) {
		pad_long(in, in_pixel, out, out_pixel, count, order);
		return;
	}
	quads = count < spanned ? 0 : (count - spanned) / group + 1;

	/* A quad may end in the next pixel, which the next store writes again. */
#pragma GCC unroll 4
	for (size_t left = quads; left; left--) {
		quad_store(out, quad_shuffle(quad_load(in), order));
		in += group * in_pixel;
		out += group * out_pixel;
	}
	if (count > quads * group)
		tcv_scalar_pad(in, in_pixel, out, out_pixel,
			       count - quads * group);
}
