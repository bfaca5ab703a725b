// SPDX-License-Identifier: MIT
/*
 * Trials of the kernels of the area and antialias filters. Their weights and
 * ranges come from real plans, since the kernels may rely on those bounds.
 */
#include "resize/filters/convolve_plan.h"
#include "trial.h"

/* Below this ratio, 8-bit pixels are narrow; above the next, they are wide. */
#define NARROW_RATIO 60
#define WIDE_RATIO 130

/* Some loops take only rows of at least this many elements. */
#define LONG_ROW 256

struct filter {
	struct tcv_pass pass;
	struct tcv_convolve_plan plan;
	bool wide;
	u64 white;
};

/* A source size for @size outputs, often a whole multiple. */
static u32 source_size(struct trial *t, u32 size, u32 most_ratio)
{
	u32 ratio = tcv_random_size(&t->random, most_ratio);

	return one_in(t, 3) ? size * ratio : pick(t, 1, size * ratio);
}

static void choose_shape(struct trial *t, struct tcv_geometry *geom, bool wide,
			 bool grows)
{
	bool pairs = wide && !one_in(t, 4), is_signed = one_in(t, 2);

	if (pairs)
		geom->type = is_signed ? DRM_TINYCV_TYPE_S16 :
					 DRM_TINYCV_TYPE_U16;
	else
		geom->type = is_signed ? DRM_TINYCV_TYPE_S8 :
					 DRM_TINYCV_TYPE_U8;

	geom->height = pick(t, 2, 9);
	geom->src_height = grows ? pick(t, 1, geom->height - 1) :
				   source_size(t, geom->height, NARROW_RATIO);
	geom->src_width = source_size(t, geom->width, NARROW_RATIO);
	if (wide && !pairs && grows)
		geom->src_width += geom->width * WIDE_RATIO;
	else if (wide && !pairs)
		geom->src_height += geom->height * WIDE_RATIO;
	geom->scaled_width = geom->width;
	geom->scaled_height = geom->height;
	geom->part.width = geom->src_width;
	geom->part.height = geom->src_height;
}

static void plan_filter(struct trial *t, struct filter *f, u32 width,
			u32 channels, bool wide, bool grows)
{
	struct tcv_convolve_plan *plan;
	u32 filter = one_in(t, 2) ? DRM_TINYCV_FILTER_ANTIALIAS :
				    DRM_TINYCV_FILTER_AREA;
	struct tcv_needs needs = {};
	u64 arena;

	*f = (struct filter){
		.pass.geom = { .width = width, .channels = channels },
		.pass.filter = filter,
		.pass.source.direct = true,
		.pass.kernels = t->kernels,
		.wide = wide,
	};
	choose_shape(t, &f->pass.geom, wide, grows);
	f->white = BIT(8 * tcv_type_size(f->pass.geom.type)) - 1;

	tcv_convolve_needs(&f->pass, &needs);
	plan = take_aligned(t, needs.plan, TCV_ALIGN);
	arena = (uintptr_t)plan;
	tcv_convolve_plan(&f->pass, &arena);
	f->plan = *plan;
	forget(plan, sizeof(*plan));
}

/* Values up to @high, with the slack that scratch memory has at each end. */
static u8 *take_values(struct trial *t, size_t count, size_t size, u64 high)
{
	u8 *values = take_aligned(t, (count + 2UL * TCV_CONVOLVE_SLACK) * size,
				  size);

	values += TCV_CONVOLVE_SLACK * size;
	for (size_t i = 0; i < count; i++)
		tcv_store_sized(values + i * size, pick_up_to(t, high), size);
	return values;
}

static u8 *take_sums(struct trial *t, const struct filter *f, u32 count,
		     u64 high)
{
	return take_values(t, count, 2UL * f->plan.term_size, high);
}

/* Forgets the sums that may be spoilt after the first @count. */
static void forget_slack(const struct filter *f, u8 *sums, size_t count)
{
	size_t size = 2UL * f->plan.term_size;

	forget(sums + count * size, TCV_CONVOLVE_SLACK * size);
}

/* The weights of one of the output rows. */
static struct tcv_weights start_row(struct trial *t, const struct filter *f)
{
	struct tcv_weights taps;

	tcv_weights_start(&taps, &f->plan.y, pick(t, 0, f->plan.y.dst - 1));
	return taps;
}

/* Every sweep of one output row; what they carry is in the kernel's own order. */
static void try_v(struct trial *t, bool wide)
{
	struct tcv_convolve_rows rows = { .weight = { 1 }, .count = 1 };
	size_t count = t->width + (one_in(t, 2) ? LONG_ROW : 0);
	struct tcv_weights taps;
	struct filter f;
	u8 *carry, *line;

	plan_filter(t, &f, 1, 1, wide, one_in(t, 8));
	taps = start_row(t, &f);
	rows.type = f.pass.geom.type;
	rows.drop = f.plan.horizontal_first ? 0 : f.plan.drop;
	rows.plain = rows.type == DRM_TINYCV_TYPE_U8 && !rows.drop &&
		     f.plan.y.taps <= TCV_CONVOLVE_ROWS;
	for (u32 i = 0; i < tcv_convolve_sweep_rows(&f.plan); i++)
		rows.row[i] = take(t, count * f.plan.element_size);
	carry = take_sums(t, &f, count, 0);
	line = take_values(t, count, f.plan.term_size, 0);

	for (; !rows.finish; rows.resume = true) {
		if (!f.plan.horizontal_first)
			rows.count = tcv_weights_take(&taps, &f.plan.y,
						      rows.weight,
						      TCV_CONVOLVE_ROWS);
		rows.finish = f.plan.horizontal_first || taps.next == taps.end;
		if (wide)
			CALL(t, convolve_wide_v, &rows, carry, line, count);
		else
			CALL(t, convolve_v, &rows, carry, line, count);
	}
	forget(carry, count * 2 * f.plan.term_size);
	forget_slack(&f, carry, count);
}

static void sum_span(struct trial *t, const struct filter *f,
		     struct tcv_convolve_span span, const u8 *line, u8 *sums)
{
	if (span.x == span.end || span.tap == span.tap_end)
		return;
	if (f->wide)
		CALL(t, convolve_wide_h, &f->plan.columns, &span, line, sums);
	else
		CALL(t, convolve_h, &f->plan.columns, &span, line, sums);
}

/* A row in two spans of pixels, and then its last pixel in two of taps. */
static void try_h(struct trial *t, bool wide)
{
	bool deep = one_in(t, 3);
	u32 width = deep ? pick(t, 1, 5) : t->width;
	u32 channels = deep ? t->width : pick(t, 1, TCV_CONVOLVE_SHALLOW + 1);
	bool by_blocks = !wide && channels <= TCV_CONVOLVE_SHALLOW;
	u32 end = by_blocks ? width : width - 1, cut = pick(t, 0, end);
	u32 taps, tap_cut;
	struct filter f;
	u8 *line, *sums;
	u64 high;

	plan_filter(t, &f, width, channels, wide, one_in(t, 8));
	taps = f.plan.x.taps;
	tap_cut = pick(t, 0, taps) / TCV_CONVOLVE_BLOCK * TCV_CONVOLVE_BLOCK;
	if (by_blocks)
		cut -= cut % TCV_CONVOLVE_BLOCK;
	high = f.plan.horizontal_first ? f.white :
					 f.white * f.plan.y.unit >> f.plan.drop;
	line = take_values(t,
			   (size_t)(f.plan.x.src + TCV_CONVOLVE_BLOCK - 1) *
				   channels,
			   f.plan.term_size, high);
	sums = take_sums(t, &f, width * channels, 0);

	sum_span(t, &f, (struct tcv_convolve_span){ 0, cut, 0, taps }, line,
		 sums);
	sum_span(t, &f, (struct tcv_convolve_span){ cut, end, 0, taps }, line,
		 sums);
	sum_span(t, &f, (struct tcv_convolve_span){ end, width, 0, tap_cut },
		 line, sums);
	sum_span(t, &f, (struct tcv_convolve_span){ end, width, tap_cut, taps },
		 line, sums);
	forget_slack(&f, sums, (size_t)width * channels);
}

static void try_blend(struct trial *t, bool wide)
{
	struct tcv_convolve_blend blend = {};
	struct tcv_weights taps;
	struct filter f;
	u8 *sums;

	plan_filter(t, &f, 1, 1, wide, true);
	taps = start_row(t, &f);
	tcv_weights_take(&taps, &f.plan.y, blend.weight, 2);
	blend.drop = f.plan.drop;
	for (u32 i = 0; i < ARRAY_SIZE(blend.sums); i++)
		blend.sums[i] =
			take_sums(t, &f, t->width, f.white * f.plan.x.unit);
	sums = take_sums(t, &f, t->width, 0);

	if (wide)
		CALL(t, convolve_wide_blend, &blend, sums, t->width);
	else
		CALL(t, convolve_blend, &blend, sums, t->width);
	forget_slack(&f, sums, t->width);
}

static void try_store(struct trial *t, bool wide)
{
	const struct tcv_convolve_output *output;
	struct filter f;
	u8 *sums, *pixels;

	plan_filter(t, &f, 1, 1, wide, one_in(t, 8));
	output = &f.plan.output;
	sums = take_sums(t, &f, t->width, f.white * output->divisor);
	pixels = take(t, (size_t)t->width * f.plan.element_size);

	if (wide)
		CALL(t, convolve_wide_store, output, sums, pixels, t->width);
	else
		CALL(t, convolve_store, output, sums, pixels, t->width);
}

#define BOTH_PRECISIONS(pass)                          \
	void try_convolve_##pass(struct trial *t)      \
	{                                              \
		try_##pass(t, false);                  \
	}                                              \
	void try_convolve_wide_##pass(struct trial *t) \
	{                                              \
		try_##pass(t, true);                   \
	}

BOTH_PRECISIONS(v)
BOTH_PRECISIONS(h)
BOTH_PRECISIONS(blend)
BOTH_PRECISIONS(store)
