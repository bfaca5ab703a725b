// SPDX-License-Identifier: MIT
/* A warp follows its formulas, as the hardware's floats work them out. */
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "picture.h"
#include "warp/doubles.h"
#include "warp/perspective.h"

#define FAR (1 << 21)

static struct trial trial;
static const struct drm_tinycv_op *const op = &trial.sample.op;

/* The trial's parameters, with its content spelt out. */
static struct drm_tinycv_warp warp;

/* In 32nds of a pixel, or for the nearest filter in whole ones. */
struct position {
	s64 of[2];
};

static double from_bits(u64 bits)
{
	double value;

	memcpy(&value, &bits, sizeof(value));
	return value;
}

static u64 to_bits(double value)
{
	u64 bits;

	memcpy(&bits, &value, sizeof(bits));
	return bits;
}

static bool is_nearest(void)
{
	return warp.filter == DRM_TINYCV_FILTER_NEAREST;
}

static s64 affine(const u64 *m, u32 x, u32 y)
{
	s64 sum = llrint(1024 * (from_bits(m[0]) * x)) +
		  llrint(1024 * (from_bits(m[1]) * y + from_bits(m[2])));

	return is_nearest() ? (sum + 512) >> 10 : (sum + 16) >> 5;
}

static struct position project(double m[3][3], float unit, s32 x, s32 y)
{
	struct position at = { { -FAR, -FAR } };
	double largest = 0;
	float sums[3];

	for (u32 i = 0; i < 9; i++)
		largest = fmax(largest, fabs(m[i / 3][i % 3]));
	for (u32 row = 0; row < 3; row++) {
		float f[3];

		for (u32 i = 0; i < 3; i++) {
			double entry = ldexp(m[row][i], -ilogb(largest));

			f[i] = fabs(entry) < ldexp(1, -60) ? 0 : (float)entry;
		}
		sums[row] = f[0] * (float)x + (f[1] * (float)y + f[2]);
	}
	for (u32 axis = 0; sums[2] > 0 && axis < 2; axis++)
		at.of[axis] = lrintf(clamp(unit * sums[axis] * (1 / sums[2]),
					   -FAR, FAR));
	return at;
}

static struct position perspective(s32 x, s32 y)
{
	const s32 x0 = warp.content.width / 2, y0 = warp.content.height / 2;
	const s64 last[] = { op->src.width - 1, op->src.height - 1 };
	const s32 unit = is_nearest() ? 1 : 32;
	struct position origin, at;
	double m[3][3];

	for (u32 i = 0; i < 9; i++)
		m[i / 3][i % 3] =
			from_bits(i < 6 ? warp.map[i] : warp.divisor[i - 6]);
	for (u32 row = 0; row < 3; row++)
		m[row][2] = m[row][2] + m[row][0] * x0 + m[row][1] * y0;
	origin = project(m, 1, 0, 0);
	for (u32 axis = 0; axis < 2; axis++) {
		origin.of[axis] = clamp(origin.of[axis], 0, last[axis]) / 2 * 2;
		for (u32 i = 0; i < 3; i++)
			m[axis][i] -= (double)origin.of[axis] * m[2][i];
	}
	at = project(m, (float)unit, x - x0, y - y0);
	for (u32 axis = 0; axis < 2; axis++)
		at.of[axis] += origin.of[axis] * unit;
	return at;
}

static s64 remap(size_t x, size_t y, size_t axis)
{
	s64 entry =
		(s32)tcv_load32(trial.src + warp.positions.offset +
				y * warp.positions.stride + 8 * x + 4 * axis);

	return is_nearest() ? (entry + 31) >> 6 : entry >> 1;
}

/* Always in 32nds. */
static struct position position_of(u32 x, u32 y)
{
	struct position at;

	if (warp.geometry == DRM_TINYCV_GEOMETRY_PERSPECTIVE)
		at = perspective(x, y);
	else if (warp.geometry == DRM_TINYCV_GEOMETRY_REMAP)
		at = (struct position){ { remap(x, y, 0), remap(x, y, 1) } };
	else
		at = (struct position){ { affine(warp.map, x, y),
					  affine(warp.map + 3, x, y) } };
	for (u32 axis = 0; is_nearest() && axis < 2; axis++)
		at.of[axis] *= 32;
	return at;
}

/* One image of interleaved elements. */
struct view {
	const u8 *first;
	size_t stride;
	size_t size;
	size_t channels;
};

/* The elements that count, in order and the border last, and their weights. */
struct taps {
	const u8 *at[5];
	u32 weights[5];
	u32 count;
};

static void add_tap(struct taps *taps, const u8 *at, u32 weight)
{
	u32 n = 0;

	while (n < taps->count && taps->at[n] != at)
		n++;
	taps->count += weight && n == taps->count;
	taps->at[n] = at;
	taps->weights[n] += weight;
}

static struct taps taps_of(const struct view *from, struct position at,
			   size_t c)
{
	const size_t entry = from->channels > 4 ? 0 : c;
	const s32 a = at.of[0] & 31, b = at.of[1] & 31;
	struct taps taps = {};
	u32 outside = 0;

	for (u32 t = 0; t < 4; t++) {
		s64 x = (at.of[0] >> 5) + t % 2, y = (at.of[1] >> 5) + t / 2;
		s64 column = clamp_t(s64, x, 0, op->src.width - 1);
		s64 row = clamp_t(s64, y, 0, op->src.height - 1);
		u32 weight = (t % 2 ? a : 32 - a) * (t / 2 ? b : 32 - b);

		if (warp.mode == DRM_TINYCV_BORDER_CONSTANT &&
		    (column != x || row != y))
			outside += weight;
		else
			add_tap(&taps,
				from->first + row * from->stride +
					(column * from->channels + c) *
						from->size,
				weight);
	}
	add_tap(&taps,
		op->src.type == DRM_TINYCV_TYPE_U8 ?
			&warp.value[entry] :
			(const u8 *)&warp.wide_value[entry],
		outside);
	return taps;
}

static u32 blend_floats(const struct taps *taps)
{
	float sum = 0, value;

	for (u32 n = 0; n < taps->count; n++) {
		memcpy(&value, taps->at[n], sizeof(value));
		sum += value * ((float)taps->weights[n] / 1024);
	}
	return isnan(sum) ? 0x7fc00000 : tcv_load32(&sum);
}

static u32 blend(const struct taps *taps, u32 size)
{
	u64 sum = 512;

	if (op->src.type == DRM_TINYCV_TYPE_F32 && !is_nearest())
		return blend_floats(taps);
	for (u32 n = 0; n < taps->count; n++)
		sum += tcv_load_sized(taps->at[n], size) * taps->weights[n];
	return sum >> 10;
}

static void make_pixel(const struct view *from, u32 x, u32 y, u8 *to)
{
	const bool in_bar = x - warp.content.x >= warp.content.width ||
			    y - warp.content.y >= warp.content.height;
	struct position at;

	if (!in_bar)
		at = position_of(x - warp.content.x, y - warp.content.y);
	for (size_t c = 0; c < from->channels; c++, to += from->size) {
		struct taps taps;

		if (in_bar) {
			tcv_store_sized(to,
					warp.flags ? warp.zero_point :
						     warp.fill[c],
					from->size);
			continue;
		}
		taps = taps_of(from, at, c);
		tcv_store_sized(to, blend(&taps, from->size), from->size);
	}
}

static void model_kept_pixels(u32 index)
{
	const struct view from = {
		element_at(&op->src, trial.src, index, 0, 0, 0),
		op->src.planes[0].stride, tcv_type_size(op->src.type),
		tcv_channels(&op->src)
	};

	for (u32 y = 0; y < op->dst.height; y++)
		for (u32 x = 0; x < op->dst.width; x++)
			make_pixel(&from, x, y,
				   element_at(&op->dst, trial.want, index, x, y,
					      0));
}

static void model_tensor(u32 index)
{
	const struct drm_tinycv_image canvas = canvas_of(&trial);
	struct picture source = picture_converted(&trial, index);
	struct picture to = picture_new(canvas.width, canvas.height,
					source.channels, source.type);
	const struct view from = { source.bytes,
				   source.width * picture_pixel(&source),
				   tcv_type_size(source.type),
				   source.channels };

	for (u32 y = 0; y < to.height; y++)
		for (u32 x = 0; x < to.width; x++)
			make_pixel(&from, x, y, picture_at(&to, x, y));
	free(source.bytes);
	picture_to_tensor(&trial, index, to);
}

/* A tensor is written as a letterbox's is, so the sample poses as one meanwhile. */
static void model(void)
{
	struct drm_tinycv_op *posing = &trial.sample.op;
	const struct drm_tinycv_op real = *op;
	const bool kept = !trial.sample.table_size &&
			  !real.warp.packing.merge &&
			  op->src.type == op->dst.type &&
			  op->src.format == op->dst.format &&
			  tcv_usable_as(&op->src, TCV_USE_INTERLEAVED) &&
			  tcv_channels(&op->src) == tcv_channels(&op->dst);

	warp = real.warp;
	posing->kind = DRM_TINYCV_OP_LETTERBOX;
	posing->letterbox = (struct drm_tinycv_letterbox){
		.content = warp.content,
		.flags = warp.flags ? DRM_TINYCV_LETTERBOX_ZERO_FILL : 0,
		.packing = warp.packing,
		.zero_point = warp.zero_point,
	};
	if (!warp.content.width) {
		warp.content.width = canvas_of(&trial).width;
		warp.content.height = canvas_of(&trial).height;
	}
	for (u32 index = 0; index < op->dst.batch; index++)
		(kept ? model_kept_pixels : model_tensor)(index);
	*posing = real;
}

static void pixels_follow_the_formula(void **state)
{
	for (u32 seed = 0; seed < trial_count(2500); seed++) {
		trial_begin_random(&trial, DRM_TINYCV_OP_WARP, seed, 3000);
		/* YUV destinations have a test of their own. */
		if (!tcv_is_yuv(&op->dst)) {
			model();
			trial_run(&trial, tcv_best_kernels(), TCV_PIECE, 0, 1);
			trial_compare(&trial);
		}
		trial_end(&trial);
	}
}

/* A plan keeps nothing of the positions, and no value of theirs leads astray. */
static void positions_may_change_under_a_running_job(void **state)
{
	for (u32 seed = 0; seed < trial_count(300); seed++) {
		struct tcv_cursor *cursor;

		trial_begin_random(&trial, DRM_TINYCV_OP_WARP, seed, 3000);
		if (tcv_has_positions(op) && !tcv_is_yuv(&op->dst)) {
			cursor = trial_open(&trial, tcv_best_kernels(), 0, 1);
			for (u32 step = 0; !tcv_run(cursor, 1); step++)
				if (step < 8)
					tcv_random_bytes(&trial.random,
							 trial.src,
							 trial.sample.src_size);

			tcv_sample_fill(&trial.sample, &trial.random,
					trial.src);
			model();
			tcv_seek(cursor, 0, tcv_rows(&trial.task));
			while (!tcv_run(cursor, TCV_PIECE))
				;
			trial_compare(&trial);
		}
		trial_end(&trial);
	}
}

#define SPARSE_ROWS 12ULL
#define SPARSE_BYTES (SPARSE_ROWS * TCV_MAX_STRIDE)

/* Moves the trial's only image to where its rows lie as far apart as they can. */
static void spread_out(u8 *memory)
{
	for (u32 p = 0; p < tcv_planes(&op->src); p++) {
		const struct tcv_region from = tcv_region(&op->src, p);
		struct drm_tinycv_plane *to = &trial.task.op.src.planes[p];

		to->stride = TCV_MAX_STRIDE;
		trial.task.src[p].address = (uintptr_t)memory;
		for (u64 y = 0; y < from.rows; y++)
			memcpy(memory + to->offset + y * to->stride,
			       trial.src + from.offset + y * from.stride,
			       from.row_bytes);
		trial.task.src[p].size = SPARSE_BYTES;
	}
}

static void a_plane_may_span_more_than_32_bits(void **state)
{
	u8 *memory;

	if (SIZE_MAX < SPARSE_BYTES) {
		print_message("this machine's addresses are too short\n");
		skip();
	}
	memory = mmap(NULL, (size_t)SPARSE_BYTES, PROT_READ | PROT_WRITE,
		      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	assert_ptr_not_equal(memory, MAP_FAILED);
	for (u32 seed = 0; seed < trial_count(500); seed++) {
		trial_begin_random(&trial, DRM_TINYCV_OP_WARP, seed, 1000);
		if (op->src.batch == 1 && op->src.height <= SPARSE_ROWS &&
		    !tcv_is_yuv(&op->dst)) {
			model();
			spread_out(memory);
			trial_run(&trial, tcv_best_kernels(), TCV_PIECE, 0, 1);
			trial_compare(&trial);
		}
		trial_end(&trial);
	}
	munmap(memory, (size_t)SPARSE_BYTES);
}

/* The share of a perspective's positions that are those of doubles, per mille. */
static u32 share_as_doubles(const double *m, u32 side, u32 width, u32 height)
{
	struct drm_tinycv_op job = { .src = { .width = side, .height = side } };
	struct tcv_random random = { .seed = 1 };
	struct tcv_perspective plan;
	u32 equal = 0;

	for (u32 i = 0; i < 9; i++)
		*(i < 6 ? &job.warp.map[i] : &job.warp.divisor[i - 6]) =
			to_bits(m[i]);
	tcv_perspective_plan(&plan, &job, width, height);
	for (u32 n = 0; n < 20000; n++) {
		s32 x = tcv_random_in(&random, 0, width - 1);
		s32 y = tcv_random_in(&random, 0, height - 1), at[2];
		double scale = 32 / (m[6] * x + m[7] * y + m[8]);
		struct tcv_projection row = plan.corner;

		row.x += x;
		row.y += y;
		tcv_scalar_warp_project(&row, at, 1);
		equal += at[0] + 32 * (s32)plan.origin[0] ==
				 lrint((m[0] * x + m[1] * y + m[2]) * scale) &&
			 at[1] + 32 * (s32)plan.origin[1] ==
				 lrint((m[3] * x + m[4] * y + m[5]) * scale);
	}
	return equal / 20;
}

static void a_large_perspective_is_close_to_doubles(void **state)
{
	const double whole[] = { 1.0713,     0.0839,	 -91.37,
				 -0.0307,    1.1309,	 40.11,
				 0.00001173, 0.00001931, 1 };
	const double plate[] = { 8.2417,   3.1293,    15301.37,	 7.1031, 4.0479,
				 14877.93, 0.0004713, 0.0002171, 1 };

	assert_in_range(share_as_doubles(whole, 4096, 4096, 4096), 993, 1000);
	assert_in_range(share_as_doubles(plate, 16384, 256, 64), 998, 1000);
}

static u64 random_finite(struct tcv_random *random)
{
	u64 exponent = tcv_random_chance(random, 8) ?
			       tcv_random_in(random, 0, 1900) :
			       tcv_random_in(random, 1000, 1060);
	u32 dropped = tcv_random_in(random, 0, 52);

	return (tcv_random_bits(random) >> 12 >> dropped << dropped) |
	       exponent << 52 | (u64)tcv_random_chance(random, 2) << 63;
}

/* An offset that nearly cancels the product shows its last bits. */
static void terms_are_those_of_doubles(void **state)
{
	struct tcv_random random = { .seed = 1 };

	for (u32 i = 0; i < trial_count(300000); i++) {
		u64 slope = random_finite(&random),
		    offset = random_finite(&random);
		u32 n = tcv_random_size(&random, TCV_MAX_SIZE) - 1;
		double opposite = -from_bits(slope) * n, want;
		s32 bits = tcv_random_in(&random, 0, 60);

		if (i % 2 && opposite != 0) {
			memcpy(&offset, &opposite, sizeof(offset));
			offset ^= tcv_random_size(&random, U32_MAX) - 1;
		}
		want = rint(ldexp(from_bits(slope) * n + from_bits(offset),
				  bits));
		want = fmin(fmax(want, -TCV_DOUBLE_FAR), TCV_DOUBLE_FAR);
		if (tcv_double_term(slope, n, offset, bits) != (s64)want)
			fail_msg("%a * %u + %a", from_bits(slope), n,
				 from_bits(offset));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(pixels_follow_the_formula),
		cmocka_unit_test(positions_may_change_under_a_running_job),
		cmocka_unit_test(a_large_perspective_is_close_to_doubles),
		cmocka_unit_test(a_plane_may_span_more_than_32_bits),
		cmocka_unit_test(terms_are_those_of_doubles),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
