// SPDX-License-Identifier: MIT
/* Blur, Pillow's filters and bilinear on floats stay close to their formulas. */
#include <math.h>
#include <stdlib.h>

#include "edge.h"
#include "trial.h"

static struct trial trial;
static struct drm_tinycv_op *const op = &trial.sample.op;

static double load(const u8 *at)
{
	u32 bits = tcv_load_sized(at, tcv_type_size(op->src.type));
	u32 sign = tcv_small_int_sign(op->src.type);
	float single;

	if (op->src.type <= DRM_TINYCV_TYPE_S16)
		return bits ^ sign;
	if (op->src.type == DRM_TINYCV_TYPE_F16)
		bits = tcv_f32_from_f16(bits);
	memcpy(&single, &bits, sizeof(single));
	return single;
}

/* These two count signed integers from their least value. */
static double source(u32 x, u32 y, u32 c)
{
	return load(element_at(&op->src, trial.src, 0, x, y, c));
}

static double result(u32 x, u32 y, u32 c)
{
	return load(element_at(&op->dst, trial.dst, 0, x, y, c));
}

/* Gives an element's real value, and how far off the result may be. */
typedef double model_fn(u32 x, u32 y, u32 c, double *tolerance);

static void compare_with(model_fn *model)
{
	u32 channels = tcv_channels(&op->dst), width = op->dst.width;

	trial_run(&trial, tcv_best_kernels(), TCV_PIECE, 0, 1);
	for (u32 i = 0; i < width * op->dst.height * channels; i++) {
		u32 c = i % channels, x = i / channels % width;
		u32 y = i / channels / width;
		double tolerance, want = model(x, y, c, &tolerance);

		if (isfinite(want) ?
			    !(fabs(result(x, y, c) - want) <= tolerance) :
			    isfinite(result(x, y, c)))
			fail_msg("%u, %u is %.9g, not %.9g: " TCV_OP_FORMAT, x,
				 y, result(x, y, c), want, TCV_OP_ARGS(op));
	}
}

static double blur_weight(s32 distance, bool down)
{
	size_t index = abs(distance) + (down ? op->blur.kernel_x / 2 + 1 : 0);

	return (double)tcv_load32(trial.sample.table + index * sizeof(u32)) /
	       DRM_TINYCV_BLUR_UNIT;
}

static double bordered(s32 x, s32 y, u32 c)
{
	u32 width = op->src.width, height = op->src.height,
	    mode = op->blur.mode;

	if (mode == DRM_TINYCV_BORDER_CONSTANT &&
	    ((u32)x >= width || (u32)y >= height))
		return 0;
	return source(tcv_edge_source(mode, x, width),
		      tcv_edge_source(mode, y, height), c);
}

static double blur_model(u32 x, u32 y, u32 c, double *tolerance)
{
	s32 across = op->blur.kernel_x / 2, down = op->blur.kernel_y / 2;
	double sum = 0, largest = 0;

	for (s32 j = -down; j <= down; j++) {
		for (s32 i = -across; i <= across; i++) {
			double tap = bordered(x + i, y + j, c);

			sum += tap * blur_weight(i, false) *
			       blur_weight(j, true);
			largest = fmax(largest, fabs(tap));
		}
	}
	*tolerance = op->src.type == DRM_TINYCV_TYPE_U8 ? 1 : largest / 1e5;
	return op->src.type == DRM_TINYCV_TYPE_U8 ? rint(sum) : sum;
}

static int paint_floats(void *context, u64 offset, u64 bytes)
{
	for (u64 at = offset; at < offset + bytes; at += sizeof(float)) {
		float value = (s32)tcv_random_bits(&trial.random) / 1e6f;

		memcpy(trial.src + at, &value, sizeof(value));
	}
	return 0;
}

static void blur_is_close(void **state)
{
	for (u32 seed = 0; seed < trial_count(300); seed++) {
		struct tcv_region region;

		trial_begin_random(&trial, DRM_TINYCV_OP_BLUR, seed, 1500);
		region = tcv_region(&op->src, 0);
		if (op->src.type == DRM_TINYCV_TYPE_F32)
			tcv_walk_spans(&region, paint_floats, NULL);
		compare_with(blur_model);
		trial_end(&trial);
	}
}

static void a_flat_image_stays_flat_under_any_blur(void **state)
{
	for (u32 seed = 0; seed < trial_count(500); seed++) {
		trial_begin_random(&trial, DRM_TINYCV_OP_BLUR, seed, 500);
		if (op->src.type == DRM_TINYCV_TYPE_U8 &&
		    op->blur.mode != DRM_TINYCV_BORDER_CONSTANT) {
			memset(trial.src, 255 - seed % 256,
			       trial.sample.src_size);
			trial_run(&trial, tcv_best_kernels(), TCV_PIECE, 0, 1);
			for (u32 x = 0; x < op->dst.width; x++)
				assert_int_equal(result(x, 0, 0),
						 255 - seed % 256);
		}
		trial_end(&trial);
	}
}

static void begin_resize(u32 filter, u32 type, u32 most)
{
	struct tcv_random *r = &trial.random;

	*op = (struct drm_tinycv_op){
		.src = { .width = tcv_random_size(r, most),
			 .height = tcv_random_size(r, most),
			 .channels = tcv_random_in(r, 1, filter ? 4 : 9),
			 .type = type },
		.resize.filter = filter,
	};
	op->dst = op->src;
	op->dst.width = tcv_random_size(r, 48);
	op->dst.height = tcv_random_size(r, 48);
	if (filter == DRM_TINYCV_FILTER_LINEAR)
		op->resize.coords =
			tcv_random_in(r, 0, DRM_TINYCV_COORDS_ASYMMETRIC);
	trial.sample.table_size = 0;
	tcv_sample_lay_out(&trial.sample, r);
	trial_begin(&trial);
}

static double linear_position(double x, double src, double dst)
{
	double at = x * src / dst;

	if (op->resize.coords == DRM_TINYCV_COORDS_HALF_PIXEL)
		at = (x + 0.5) * src / dst - 0.5;
	else if (op->resize.coords == DRM_TINYCV_COORDS_ALIGN_CORNERS)
		at = x * (src - 1) / fmax(dst - 1, 1);
	return fmin(fmax(at, 0), src - 1);
}

/* A tap with no weight does not count, even if it is not finite. */
static double linear_model(u32 x, u32 y, u32 c, double *tolerance)
{
	double across = linear_position(x, op->src.width, op->dst.width);
	double down = linear_position(y, op->src.height, op->dst.height);
	double sum = 0, largest = 0;

	for (u32 j = down; j <= ceil(down); j++) {
		for (u32 i = across; i <= ceil(across); i++) {
			sum += source(i, j, c) * (1 - fabs(across - i)) *
			       (1 - fabs(down - j));
			largest = fmax(largest, fabs(source(i, j, c)));
		}
	}
	*tolerance = op->src.type == DRM_TINYCV_TYPE_F16 ?
			     largest / 2000 + ldexp(1, -24) :
			     largest / 1e6 + ldexp(1, -147);
	/* Between the largest floats, rounding may go either way. */
	if (largest > 3.4e38 && isfinite(sum) && isinf(result(x, y, c)))
		return INFINITY;
	return sum;
}

static void bilinear_on_floats_is_close(void **state)
{
	trial.random.seed = 1;
	for (u32 i = 0; i < trial_count(400); i++) {
		begin_resize(DRM_TINYCV_FILTER_LINEAR,
			     i % 2 ? DRM_TINYCV_TYPE_F16 : DRM_TINYCV_TYPE_F32,
			     100);
		compare_with(linear_model);
		trial_end(&trial);
	}
}

static double sinc(double t)
{
	return t ? sin(M_PI * t) / (M_PI * t) : 1;
}

static double pillow_weight(double t)
{
	t = fabs(t);
	if (op->resize.filter == DRM_TINYCV_FILTER_PILLOW_BILINEAR)
		return fmax(1 - t, 0);
	if (op->resize.filter == DRM_TINYCV_FILTER_LANCZOS)
		return t < 3 ? sinc(t) * sinc(t / 3) : 0;
	if (t < 1)
		return (1.5 * t - 2.5) * t * t + 1;
	return t < 2 ? ((2.5 - 0.5 * t) * t - 4) * t + 2 : 0;
}

static double top_value(void)
{
	return BIT(8 * tcv_type_size(op->src.type)) - 1;
}

/* One pass: across row @y of the source, or else down the results of that. */
static double pillow_pass(bool down, u32 x, u32 y, u32 c)
{
	u32 length = down ? op->src.height : op->src.width;
	double ratio = (double)length / (down ? op->dst.height : op->dst.width);
	double centre = ((down ? y : x) + 0.5) * ratio - 0.5;
	double width = fmax(ratio, 1), sum = 0, total = 0;

	for (u32 i = fmax(centre - 3 * width, 0);
	     i < length && i < centre + 3 * width; i++) {
		double weight = pillow_weight((i - centre) / width);

		sum += weight *
		       (down ? pillow_pass(false, x, i, c) : source(i, y, c));
		total += weight;
	}
	return fmin(fmax(sum / total, 0), top_value());
}

/* Both passes round, and weights have 22 bits. */
static double pillow_model(u32 x, u32 y, u32 c, double *tolerance)
{
	*tolerance = 1.3 + top_value() / 100000;
	return pillow_pass(true, x, y, c);
}

static void pillows_filters_are_close(void **state)
{
	static const u32 filters[] = { DRM_TINYCV_FILTER_BICUBIC,
				       DRM_TINYCV_FILTER_PILLOW_BILINEAR,
				       DRM_TINYCV_FILTER_LANCZOS };

	trial.random.seed = 2;
	for (u32 i = 0; i < trial_count(300); i++) {
		begin_resize(filters[i % 3], i % 4, i % 20 ? 70 : 700);
		compare_with(pillow_model);
		trial_end(&trial);
	}
}

/* Its source rows, once scaled across, are more than are kept. */
static void bicubic_is_close_where_rows_are_scaled_again(void **state)
{
	*op = (struct drm_tinycv_op){
		.src = { .width = 1, .height = 300, .channels = 4 },
		.dst = { .width = 8192, .height = 2, .channels = 4 },
		.resize.filter = DRM_TINYCV_FILTER_BICUBIC,
	};
	trial.sample.table_size = 0;
	tcv_sample_pack(&trial.sample);
	trial_begin(&trial);
	assert_true(trial.cost.scratch < 8192 * 4 * 300);
	trial_run(&trial, tcv_best_kernels(), TCV_PIECE, 0, 1);
	for (u32 i = 0; i < 8; i++)
		assert_true(fabs(result(8191, i / 4, i % 4) -
				 pillow_pass(true, 8191, i / 4, i % 4)) < 1);
	trial_end(&trial);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(blur_is_close),
		cmocka_unit_test(a_flat_image_stays_flat_under_any_blur),
		cmocka_unit_test(bilinear_on_floats_is_close),
		cmocka_unit_test(pillows_filters_are_close),
		cmocka_unit_test(bicubic_is_close_where_rows_are_scaled_again),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
