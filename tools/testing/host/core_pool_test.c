// SPDX-License-Identifier: MIT
/* Pooling against its definition, followed tap by tap in doubles. */
#include <math.h>

#include "pool/method.h"
#include "pool/window.h"
#include "trial.h"

static struct trial trial;

struct number_format {
	u32 size;
	bool is_signed;
	int fraction_bits;
	int min_exponent;
};

static const struct number_format formats[] = {
	[DRM_TINYCV_TYPE_U8] = { 1, false, 0, 0 },
	[DRM_TINYCV_TYPE_S8] = { 1, true, 0, 0 },
	[DRM_TINYCV_TYPE_U16] = { 2, false, 0, 0 },
	[DRM_TINYCV_TYPE_S16] = { 2, true, 0, 0 },
	[DRM_TINYCV_TYPE_F16] = { 2, true, 10, -14 },
	[DRM_TINYCV_TYPE_F32] = { 4, true, 23, -126 },
};

static u32 sign_of(const struct number_format *f)
{
	return 1U << (8 * f->size - 1);
}

static double decode(const struct number_format *f, const u8 *element)
{
	u32 one = 1U << f->fraction_bits, sign = sign_of(f), bits = 0;
	int exponent;
	double value;

	memcpy(&bits, element, f->size);
	if (!f->fraction_bits)
		return f->is_signed && bits >= sign ? bits - 2.0 * sign : bits;

	exponent = bits % sign / one;
	value = ldexp(bits % one + (exponent ? one : 0),
		      max(exponent - 1, 0) + f->min_exponent -
			      f->fraction_bits);
	if (bits % sign >= sign - one)
		value = bits % one ? NAN : INFINITY;
	return bits >= sign ? -value : value;
}

static int exponent_of(const struct number_format *f, double value)
{
	return max(ilogb(value), f->min_exponent);
}

static u32 encode(const struct number_format *f, double value)
{
	u32 one = 1U << f->fraction_bits, sign = sign_of(f);
	u32 bits = sign - one;

	if (!f->fraction_bits)
		return lround(f->is_signed ? fmin(value, sign - 1) : value);
	if (isnan(value))
		return bits + one / 2;
	if (isfinite(value)) {
		int exponent = exponent_of(f, value);

		bits = (exponent - f->min_exponent) * one +
		       lrint(ldexp(fabs(value), f->fraction_bits - exponent));
	}
	return bits | (signbit(value) ? sign : 0);
}

#define MOST_TAPS 1000000

struct window {
	double values[MOST_TAPS];
	u32 count;
	u32 padded_count;
};

static double largest(const struct window *w)
{
	double best = w->values[0];

	for (u32 i = 1; i < w->count; i++) {
		double value = w->values[i];

		if (isnan(value) || value > best ||
		    (value == best && !signbit(value)))
			best = value;
	}
	return best;
}

/* Cuts the values to 2^-@bits of the largest power of two among them. */
static void cut_to_peak(const struct number_format *f, struct window *w,
			int bits)
{
	int peak = f->min_exponent;

	for (u32 i = 0; i < w->count; i++)
		if (isfinite(w->values[i]))
			peak = max(peak, exponent_of(f, w->values[i]));
	for (u32 i = 0; i < w->count; i++)
		w->values[i] = ldexp(trunc(ldexp(w->values[i], bits - peak)),
				     peak - bits);
}

static double reduce(const struct number_format *f,
		     const struct drm_tinycv_pool *pool, struct window *w)
{
	long double sum = 0;
	bool l2 = pool->mode == DRM_TINYCV_POOL_L2;

	if (pool->mode == DRM_TINYCV_POOL_MAX)
		return largest(w);
	if (f->fraction_bits && (l2 || f->size == 4))
		cut_to_peak(f, w, l2 ? 27 : 30);

	for (u32 i = 0; i < w->count; i++)
		sum += (long double)w->values[i] * (l2 ? w->values[i] : 1);
	sum /= pool->flags & DRM_TINYCV_POOL_COUNT_PAD ? w->padded_count :
							 w->count;
	return l2 ? sqrtl(sum) : sum;
}

static void collect(struct window *w, u32 index, u32 x, u32 y, u32 channel)
{
	const struct drm_tinycv_image *src = &trial.sample.op.src;
	const struct drm_tinycv_pool *p = &trial.sample.op.pool;

	w->count = 0;
	w->padded_count = 0;
	for (u32 tap = 0; tap < p->kernel_x * p->kernel_y; tap++) {
		int column = x * p->stride_x - p->padding.left +
			     tap % p->kernel_x * p->dilation_x;
		int row = y * p->stride_y - p->padding.top +
			  tap / p->kernel_x * p->dilation_y;

		w->padded_count +=
			column < (int)(src->width + p->padding.right) &&
			row < (int)(src->height + p->padding.bottom);
		if ((u32)column < src->width && (u32)row < src->height)
			w->values[w->count++] =
				decode(&formats[src->type],
				       element_at(src, trial.src, index, column,
						  row, channel));
	}
}

/* Checks every output if @most taps allow it, else some at random. */
static void check_outputs(u32 most)
{
	static struct window window;
	const struct drm_tinycv_op *op = &trial.sample.op;
	const struct drm_tinycv_image *dst = &op->dst;
	const struct number_format *f = &formats[dst->type];
	u32 channels = tcv_channels(dst);
	u32 outputs = dst->batch * dst->height * dst->width * channels;
	u32 checks = min(outputs,
			 most / (op->pool.kernel_x * op->pool.kernel_y) + 4);

	trial_run(&trial, &tcv_scalar_kernels, TCV_PIECE, 0, 1);
	memcpy(trial.want, trial.dst, trial.sample.dst_size);

	for (u32 i = 0; i < checks; i++) {
		u32 n = checks < outputs ?
				tcv_random_in(&trial.random, 0, outputs - 1) :
				i;
		u32 channel = n % channels, x = n / channels % dst->width;
		u32 row = n / channels / dst->width;
		u32 index = row / dst->height, y = row % dst->height, bits;

		collect(&window, index, x, y, channel);
		bits = encode(f, reduce(f, &op->pool, &window));
		memcpy(element_at(dst, trial.want, index, x, y, channel), &bits,
		       f->size);
	}
	trial_compare(&trial);

	/* The shapes below are too large for the random comparison to reach. */
	trial_run(&trial, tcv_best_kernels(), TCV_PIECE, 0, 1);
	trial_compare(&trial);
	trial_end(&trial);
}

static void random_pools_follow_the_definition(void **state)
{
	for (u32 seed = 0; seed < trial_count(2500); seed++) {
		trial_begin_random(&trial, DRM_TINYCV_OP_POOL, seed,
				   seed % 16 ? 2000 : 40000);
		check_outputs(4000);
	}
}

struct shape {
	u32 width, height, channels;
	struct drm_tinycv_pool pool;
};

static void begin_shape(const struct shape *shape, u32 type, u32 mode)
{
	struct drm_tinycv_op *op = &trial.sample.op;
	struct drm_tinycv_refusal why;

	*op = (struct drm_tinycv_op){
		.kind = DRM_TINYCV_OP_POOL,
		.src = { .width = shape->width,
			 .height = shape->height,
			 .channels = shape->channels,
			 .type = type },
		.pool = shape->pool,
	};
	op->pool.mode = mode;
	op->dst = op->src;
	assert_int_equal(tcv_pool_size(&op->pool, shape->width, shape->height,
				       &op->dst.width, &op->dst.height, &why),
			 0);
	trial.sample.table_size = 0;
	tcv_sample_lay_out(&trial.sample, &trial.random);
	trial_begin(&trial);
}

static void
with_each_type_and_mode(const struct shape *shape,
			void (*check)(const struct number_format *f))
{
	for (u32 type = 0; type < ARRAY_SIZE(formats); type++) {
		for (u32 mode = 0;
		     formats[type].size && mode <= DRM_TINYCV_POOL_L2; mode++) {
			begin_shape(shape, type, mode);
			check(&formats[type]);
		}
	}
}

static void check_as_filled(const struct number_format *f)
{
	check_outputs(20000);
}

static void long_rows_follow_the_definition(void **state)
{
	static const struct shape shapes[] = {
		/* Lines that hold only some of the channels. */
		{ 300, 2, 1001, { 0, 0, 2, 2, 7, 1, 1, 1, { 0, 1, 0, 1 } } },
		{ 3, 2, 37, { 0, 0, 2, 1, 1, 1, 9000, 1, { 0, 0, 0, 9000 } } },
		{ 2,
		  40,
		  21,
		  { 0, 0, 2, 20, 1, 1, 9000, 1, { 9, 0, 3, 9000 } } },
		/* More taps across than a step takes. */
		{ 16384, 1, 3, { 0, 0, 16384, 1, 1, 1, 1, 1, {} } },
		{ 1, 16384, 3, { 0, 0, 1, 16384, 1, 1, 1, 1, {} } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(shapes); i++)
		with_each_type_and_mode(&shapes[i], check_as_filled);
}

/* The element of the greatest finite magnitude, in every tap. */
static void check_at_full_scale(const struct number_format *f)
{
	const struct drm_tinycv_image *src = &trial.sample.op.src;
	u32 bits = f->is_signed ? sign_of(f) : U32_MAX;

	if (f->fraction_bits)
		bits = ~(1U << f->fraction_bits);
	for (u32 y = 0; y < src->height; y++) {
		u8 *row = element_at(src, trial.src, 0, 0, y, 0);

		for (size_t i = 0; i < (size_t)src->width * src->channels; i++)
			memcpy(row + i * f->size, &bits, f->size);
	}
	check_outputs(0);
}

/* Each pair lies on both sides of a change in the accumulators' width. */
static void full_windows_do_not_overflow(void **state)
{
	static const u32 sizes[][3] = {
		{ 16, 16, 33 },	 { 257, 1, 33 },  { 258, 1, 33 },
		{ 128, 128, 1 }, { 256, 256, 1 }, { 256, 259, 1 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		const u32 *n = sizes[i];
		struct shape shape = {
			n[0], n[1], n[2], { 0, 0, n[0], n[1], 1, 1, 1, 1, {} }
		};

		with_each_type_and_mode(&shape, check_at_full_scale);
	}
}

/* 2^24 times the largest f16 needs 64 bits and a sign. */
/* Random windows are too small to be left unfinished by a piece. */
static void a_seek_forgets_half_a_window(void **state)
{
	static float src[200][200];
	struct drm_tinycv_op *op = &trial.sample.op;
	struct tcv_cursor *cursor;
	float mean;

	*op = (struct drm_tinycv_op){
		.kind = DRM_TINYCV_OP_POOL,
		.src = { .width = 200,
			 .height = 200,
			 .channels = 1,
			 .type = DRM_TINYCV_TYPE_F32 },
		.dst = { .width = 1,
			 .height = 1,
			 .channels = 1,
			 .type = DRM_TINYCV_TYPE_F32 },
		.pool = { DRM_TINYCV_POOL_AVG, 0, 200, 200, 1, 1, 1, 1, {} },
	};
	tcv_sample_pack(&trial.sample);
	trial_begin(&trial);
	src[0][0] = INFINITY;
	memcpy(trial.src, src, sizeof(src));

	cursor = trial_open(&trial, tcv_best_kernels(), 0, 1);
	assert_false(tcv_run(cursor, 1));
	src[0][0] = 80000;
	memcpy(trial.src, src, sizeof(src));
	tcv_seek(cursor, 0, 1);
	while (!tcv_run(cursor, TCV_PIECE))
		;
	memcpy(&mean, trial.dst, sizeof(mean));
	assert_true(mean == 2);
	trial_end(&trial);
}

static void huge_f16_mean_is_exact(void **state)
{
	static u16 row[4096];
	struct tcv_sample *sample = &trial.sample;
	struct drm_tinycv_op *op = &sample->op;
	struct guarded src;
	u16 mean;

	*op = (struct drm_tinycv_op){
		.kind = DRM_TINYCV_OP_POOL,
		.src = { .width = 4096,
			 .height = 4096,
			 .channels = 1,
			 .type = DRM_TINYCV_TYPE_F16 },
		.dst = { .width = 1,
			 .height = 1,
			 .channels = 1,
			 .type = DRM_TINYCV_TYPE_F16 },
		.pool = { DRM_TINYCV_POOL_AVG, 0, 4096, 4096, 1, 1, 1, 1, {} },
	};
	tcv_sample_pack(sample);
	src = guarded_map(sample->src_size);

	/* Halfway between -65472 and -65504, but for one element. */
	for (size_t x = 0; x < ARRAY_SIZE(row); x++)
		row[x] = 0xfbfe + x % 2;
	for (size_t y = 0; y < op->src.height; y++)
		memcpy(src.start + y * sizeof(row), row, sizeof(row));
	tcv_store16(src.start, 0xfbff);

	reference_run(sample, src.start, &mean);
	assert_int_equal(mean, 0xfbff);
	guarded_unmap(&src);
}

/* SIMD divides by a reciprocal, which could be wrong for a single sum. */
static void every_sum_of_bytes_has_its_mean(void **state)
{
	static u16 sums[BIT(16) + TCV_POOL_SLACK];
	static u8 means[BIT(16)];

	for (u32 sum = 0; sum < BIT(16); sum++)
		sums[sum] = sum;
	for (u32 taps = 1;; taps++) {
		const struct tcv_reduction r =
			tcv_pool_reduction(DRM_TINYCV_TYPE_U8,
					   DRM_TINYCV_POOL_AVG, taps);
		const struct tcv_pool_pass pass = { .dst = means,
						    .src = (u8 *)sums,
						    .runs = 1,
						    .length = 255 * taps + 1,
						    .divisor = taps };

		if (r.width > sizeof(*sums)) {
			assert_true(taps > 100);
			return;
		}
		trial_simd_kernels()->pool_finish(&r, &pass);
		for (u32 sum = 0; sum < pass.length; sum++)
			if (means[sum] != (sum + taps / 2) / taps)
				fail_msg("%u / %u gave %u", sum, taps,
					 means[sum]);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(random_pools_follow_the_definition),
		cmocka_unit_test(long_rows_follow_the_definition),
		cmocka_unit_test(full_windows_do_not_overflow),
		cmocka_unit_test(a_seek_forgets_half_a_window),
		cmocka_unit_test(huge_f16_mean_is_exact),
		cmocka_unit_test(every_sum_of_bytes_has_its_mean),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
