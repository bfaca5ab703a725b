/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The vertical and horizontal passes; scalar/pool.c explains the arithmetic. A
 * back end gives sum_long_run(), which may sum two or more taps of u8 for the
 * first values of a run. It returns how many it made.
 */
#include "kernels/kernels.h"
#include "kernels/prefetch.h"

/* Vectors that go through the taps together. */
#define GROUP 4U

/* Taps that are loaded together. */
#define MOST_TAPS 3U

/* What a tap adds to an accumulator. The plain forms spare u8 its sign. */
enum term {
	PLAIN_KEY,
	KEY,
	FLOAT_KEY,
	PLAIN_VALUE,
	VALUE,
	SQUARE
};

/*
 * All of it is constant, and selects one compiled loop.
 * @image: The taps lie in the source, and not in a line.
 */
struct form {
	enum term term;
	u32 size;
	u32 width;
	bool image;
};

struct constants {
	vec sign;
	vec fraction_mask;
};

static __always_inline bool is_plain(enum term term)
{
	return term == PLAIN_KEY || term == PLAIN_VALUE;
}

static __always_inline vec term_of(vec bits, struct form f, struct constants c)
{
	if (is_plain(f.term))
		return bits;
	if (f.term == KEY)
		return bits ^ c.sign;
	if (f.term == FLOAT_KEY)
		return vec_sub(bits ^ (vec_negative(bits, f.width) | c.sign),
			       c.fraction_mask, f.width);
	if (f.term == VALUE)
		return vec_sub(bits ^ c.sign, c.sign, f.width);

	/* Every square fits 32 bits, and the top half of a wider lane stays 0. */
	bits = (bits ^ c.sign) - c.sign;
	return bits * bits;
}

static __always_inline vec combine(vec a, vec b, struct form f)
{
	return f.term <= FLOAT_KEY ? vec_max(a, b, f.width) :
				     vec_add(a, b, f.width);
}

/* As take(), for sums of u8, which some back ends widen as they add. */
static __always_inline void take_bytes(vec *totals, u32 count, bool fresh,
				       const u8 *src, u32 taps, size_t step)
{
	vec_bytes bytes[MOST_TAPS * GROUP];

#pragma GCC unroll 16
	for (size_t i = 0; i < (size_t)taps * count; i++)
		bytes[i] = vec_load_bytes(src + i / count * step +
					  i % count * (VEC_BYTES / 2));
	vec_after_loads();
#pragma GCC unroll 16
	for (size_t i = 0; i < (size_t)taps * count; i++) {
		if (!fresh || i / count > 1)
			totals[i % count] =
				vec_add_bytes(totals[i % count], bytes[i]);
		else if (i < count)
			totals[i] = vec_sum_bytes(bytes[i], bytes[count + i]);
	}
}

/* The first of three rows has usually been read, for the window above. */
static __always_inline void prefetch_tap(const u8 *row, u32 tap, u32 taps,
					 size_t bytes)
{
	if (tap + MOST_TAPS == taps)
		return;
	tcv_prefetch_along(row);
	if (bytes > TCV_CACHE_LINE)
		tcv_prefetch_along(row + TCV_CACHE_LINE);
}

/* Takes a constant number of @taps into @count totals. @fresh ones take two or more. */
static __always_inline void take(vec *totals, u32 count, bool fresh,
				 const u8 *src, u32 taps, size_t step,
				 struct form f, struct constants c)
{
	const size_t bytes = (size_t)VEC_BYTES / f.width * f.size;
	vec bits[MOST_TAPS * GROUP];
	const u8 *rows[MOST_TAPS];

#pragma GCC unroll 3
	for (size_t tap = 0; tap < taps; tap++) {
		rows[tap] = src + tap * step;
		if (f.image && count == GROUP) {
			vec_keep_base(rows[tap]);
			prefetch_tap(rows[tap], tap, taps, count * bytes);
		}
	}
	if (f.term == PLAIN_VALUE && f.size == 1) {
		take_bytes(totals, count, fresh, src, taps, step);
		return;
	}

#pragma GCC unroll 16
	for (size_t i = 0; i < (size_t)taps * count; i++) {
		const u8 *from = rows[i / count] + i % count * bytes;

		bits[i] = f.size == f.width ?
				  vec_load_alone(from) :
				  vec_load_wide(from, f.size, f.width);
	}
	vec_after_loads();
#pragma GCC unroll 16
	for (size_t i = 0; i < (size_t)taps * count; i++) {
		vec term = term_of(bits[i], f, c);

		totals[i % count] = fresh && i < count ?
					    term :
					    combine(totals[i % count], term, f);
	}
}

/* Makes @count vectors of accumulators. There is at least one tap. */
static __always_inline void reduce(vec *totals, u32 count, const u8 *src,
				   const u8 *base, u32 taps, size_t step,
				   struct form f, struct constants c)
{
	if (__builtin_constant_p(taps) && taps > 1 && taps <= MOST_TAPS &&
	    !base) {
		take(totals, count, true, src, taps, step, f, c);
		return;
	}

#pragma GCC unroll 16
	for (size_t i = 0; i < count; i++)
		totals[i] = base ? vec_load(base + i * VEC_BYTES) : (vec){};
	for (; is_plain(f.term) && taps >= 2; taps -= 2, src += 2 * step)
		take(totals, count, false, src, 2, step, f, c);
	for (; taps; taps--, src += step)
		take(totals, count, false, src, 1, step, f, c);
}

/* Writes whole vectors until @length values are covered. */
static __always_inline void reduce_run(u8 *dst, const u8 *src, const u8 *base,
				       size_t length, u32 taps, size_t step,
				       struct form f, struct constants c)
{
	const size_t lanes = VEC_BYTES / f.width;
	vec totals[GROUP];
	size_t at = 0;

	if (f.term == PLAIN_VALUE && f.size == 1 && !base && taps > 1)
		at = sum_long_run(dst, src, length, taps, step);
	for (; at + GROUP * lanes <= length; at += GROUP * lanes) {
		reduce(totals, GROUP, src + at * f.size,
		       base ? base + at * f.width : NULL, taps, step, f, c);
#pragma GCC unroll 16
		for (size_t i = 0; i < GROUP; i++)
			vec_store(dst + at * f.width + i * VEC_BYTES,
				  totals[i]);
	}
	for (; at < length; at += lanes) {
		reduce(totals, 1, src + at * f.size,
		       base ? base + at * f.width : NULL, taps, step, f, c);
		vec_store(dst + at * f.width, totals[0]);
	}
}

static __always_inline void vertical_runs(const struct tcv_pool_pass p,
					  u32 taps, bool based, struct form f,
					  struct constants c)
{
	const size_t lanes = VEC_BYTES / f.width, last = p.length - lanes;

	for (size_t run = 0; run < p.runs; run++) {
		const u8 *base = based && p.base ? p.base + run * p.dst_pitch :
						   NULL;
		const u8 *src = p.src + run * p.src_pitch;
		u8 *dst = p.dst + run * p.dst_pitch;
		vec end;

		/* The last vector overlaps others, which may replace its base. */
		reduce(&end, 1, src + last * f.size,
		       base ? base + last * f.width : NULL, taps, p.step, f, c);
		reduce_run(dst, src, base, p.length - p.length % lanes, taps,
			   p.step, f, c);
		vec_store(dst + last * f.width, end);
	}
}

/* The usual windows on u8 have loops of their own. */
static __always_inline void vertical_as(const struct tcv_reduction *r,
					const struct tcv_pool_pass *p,
					enum term term, u32 size, u32 width)
{
	const struct form f = { term, size, width, true };
	const struct constants c = { vec_splat(r->sign, width),
				     vec_splat(tcv_fraction_mask(r), width) };

	if (is_plain(term) && p->taps == 2 && !p->base)
		vertical_runs(*p, 2, false, f, c);
	else if (is_plain(term) && p->taps == 3 && !p->base)
		vertical_runs(*p, 3, false, f, c);
	else if (is_plain(term) && p->taps == 1)
		vertical_runs(*p, 1, true, f, c);
	else
		vertical_runs(*p, p->taps, true, f, c);
}

static void vertical_max(const struct tcv_reduction *r,
			 const struct tcv_pool_pass *p)
{
	if (r->size == 4)
		vertical_as(r, p, FLOAT_KEY, 4, 4);
	else if (r->fraction_bits)
		vertical_as(r, p, FLOAT_KEY, 2, 2);
	else if (r->size == 2)
		vertical_as(r, p, KEY, 2, 2);
	else if (r->sign)
		vertical_as(r, p, KEY, 1, 1);
	else
		vertical_as(r, p, PLAIN_KEY, 1, 1);
}

static void vertical_avg(const struct tcv_reduction *r,
			 const struct tcv_pool_pass *p)
{
	if (r->width == 2 && !r->sign)
		vertical_as(r, p, PLAIN_VALUE, 1, 2);
	else if (r->width == 2)
		vertical_as(r, p, VALUE, 1, 2);
	else if (r->width == 4 && r->size == 1)
		vertical_as(r, p, VALUE, 1, 4);
	else if (r->width == 4)
		vertical_as(r, p, VALUE, 2, 4);
	else if (r->size == 1)
		vertical_as(r, p, VALUE, 1, 8);
	else
		vertical_as(r, p, VALUE, 2, 8);
}

static void vertical_l2(const struct tcv_reduction *r,
			const struct tcv_pool_pass *p)
{
	if (r->width == 4)
		vertical_as(r, p, SQUARE, 1, 4);
	else if (r->size == 1)
		vertical_as(r, p, SQUARE, 1, 8);
	else
		vertical_as(r, p, SQUARE, 2, 8);
}

void TCV_KERNEL(pool_v)(const struct tcv_reduction *r,
			const struct tcv_pool_pass *p)
{
	if (!p->taps || p->length * r->width < VEC_BYTES)
		tcv_scalar_pool_v(r, p);
	else if (r->mode == DRM_TINYCV_POOL_MAX)
		vertical_max(r, p);
	else if (r->mode == DRM_TINYCV_POOL_AVG)
		vertical_avg(r, p);
	else
		vertical_l2(r, p);
}

/* Picks the runs that start in a quad, and says how many lie wholly in it. */
static u32 order_of_runs(u8 order[QUAD_BYTES], const struct tcv_pool_pass *p)
{
	u32 runs = 0;

	memset(order, 0, QUAD_BYTES);
	for (u32 at = 0; at + p->dst_pitch <= QUAD_BYTES; at += p->src_pitch) {
		for (u32 i = 0; i < p->dst_pitch; i++)
			*order++ = at + i;
		runs++;
	}
	return runs;
}

/* Makes %GROUP quads from two taps each. */
static __always_inline void close_pairs(u8 *dst, size_t dst_step, const u8 *src,
					size_t src_step, size_t step,
					quad order, struct form f)
{
	vec taps[2][GROUP];
	quad results[GROUP];

#pragma GCC unroll 4
	for (size_t i = 0; i < GROUP; i++, src += src_step) {
		taps[0][i] = vec_load(src);
		taps[1][i] = vec_load(src + step);
	}
	vec_after_loads();
#pragma GCC unroll 4
	for (size_t i = 0; i < GROUP; i++)
		results[i] = vec_first_quad(combine(taps[0][i], taps[1][i], f));
#pragma GCC unroll 4
	for (size_t i = 0; i < GROUP; i++)
		results[i] = quad_shuffle(results[i], order);
#pragma GCC unroll 4
	for (size_t i = 0; i < GROUP; i++)
		quad_store(dst + i * dst_step, results[i]);
}

/* Short runs that lie close: reduces at every position, and keeps theirs. */
static __always_inline void horizontal_close(const struct tcv_pool_pass *pass,
					     u32 taps, bool based,
					     struct form f)
{
	const struct tcv_pool_pass p = *pass;
	u8 bytes[QUAD_BYTES];
	u32 together = order_of_runs(bytes, pass);
	quad order = quad_load(bytes);
	size_t run = 0;

	for (; !based && taps == 2 && run + (GROUP - 1UL) * together < p.runs;
	     run += (size_t)GROUP * together)
		close_pairs(p.dst + run * p.dst_pitch, together * p.dst_pitch,
			    p.src + run * p.src_pitch, together * p.src_pitch,
			    p.step, order, f);
	for (; run < p.runs; run += together) {
		size_t at = run * p.src_pitch;
		vec total;

		reduce(&total, 1, p.src + at,
		       based && p.base ? p.base + at : NULL, taps, p.step, f,
		       (struct constants){});
		quad_store(p.dst + run * p.dst_pitch,
			   quad_shuffle(vec_first_quad(total), order));
	}
}

static __always_inline void horizontal_runs(const struct tcv_pool_pass p,
					    u32 taps, bool based, struct form f)
{
	for (size_t run = 0; run < p.runs; run++) {
		size_t at = run * p.src_pitch;

		reduce_run(p.dst + run * p.dst_pitch, p.src + at,
			   based && p.base ? p.base + at : NULL, p.length, taps,
			   p.step, f, (struct constants){});
	}
}

static __always_inline void horizontal_as(const struct tcv_pool_pass *p,
					  enum term term, u32 width)
{
	const struct form f = { term, width, width, false };
	const bool close = p->runs > 1 &&
			   p->src_pitch + p->dst_pitch <= QUAD_BYTES;

	if (close && p->taps == 2 && !p->base)
		horizontal_close(p, 2, false, f);
	else if (close)
		horizontal_close(p, p->taps, true, f);
	else if (p->taps == 2 && !p->base)
		horizontal_runs(*p, 2, false, f);
	else if (p->taps == 3 && !p->base)
		horizontal_runs(*p, 3, false, f);
	else if (p->taps == 1)
		horizontal_runs(*p, 1, true, f);
	else if (p->taps == 2)
		horizontal_runs(*p, 2, true, f);
	else
		horizontal_runs(*p, p->taps, true, f);
}

static void horizontal_max(const struct tcv_pool_pass *p, u32 width)
{
	if (width == 1)
		horizontal_as(p, PLAIN_KEY, 1);
	else if (width == 2)
		horizontal_as(p, PLAIN_KEY, 2);
	else
		horizontal_as(p, PLAIN_KEY, 4);
}

void TCV_KERNEL(pool_h)(const struct tcv_reduction *r,
			const struct tcv_pool_pass *p)
{
	if (r->mode == DRM_TINYCV_POOL_MAX)
		horizontal_max(p, r->width);
	else if (r->width == 2)
		horizontal_as(p, PLAIN_VALUE, 2);
	else if (r->width == 4)
		horizontal_as(p, PLAIN_VALUE, 4);
	else
		horizontal_as(p, PLAIN_VALUE, 8);
}
