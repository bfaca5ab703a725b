// SPDX-License-Identifier: MIT
/* Trials of the kernels of the resampler for bytes. */
#include "trial.h"

#define MOST_TAPS (4 * TCV_DOT_PICKED_GROUPS)
#define WEIGHT_ROOM ((MOST_TAPS + 2 * TCV_DOT_MAX_GROUP) / 4 * 4 * sizeof(s32))
#define RING_COLUMNS 32U
#define RINGS 2U

static u32 pick_rows(struct trial *t)
{
	return pick(t, 1, t->kernels->dot_shape.rows / TCV_DOT_TILE) *
	       TCV_DOT_TILE;
}

static u32 columns(const struct trial *t)
{
	return DIV_ROUND_UP(t->width, 2 * TCV_DOT_TILE) * TCV_DOT_TILE;
}

/* Points @rows into one image, each at the same place as the next with @shift. */
static void take_rows(struct trial *t, const u8 **rows, u32 count, size_t bytes,
		      u32 shift)
{
	const size_t stride = bytes + pick_up_to(t, 5);
	const u8 *image = take(t, ((count - 1) >> shift) * stride + bytes);

	for (size_t r = 0; r < count; r++)
		rows[r] = image + (r >> shift) * stride;
}

void try_dot_load(struct trial *t)
{
	const u8 *rows[TCV_DOT_MAX_ROWS];
	struct tcv_dot_pixels job = { .shape = t->kernels->dot_shape,
				      .rows = rows };

	job.offset = pick_up_to(t, 9);
	job.row_count = pick_rows(t);
	job.channels = pick(t, 1, TCV_MAX_PLANAR_CHANNELS);
	job.flip = one_in(t, 2) ? BIT(7) : 0;
	job.ring_stride = (size_t)columns(t) * job.shape.rows + TCV_ALIGN;
	job.out = take_aligned(t, job.channels * job.ring_stride, TCV_ALIGN);
	take_rows(t, rows, job.row_count,
		  job.offset + (size_t)columns(t) * job.channels +
			  (job.channels == 3 ? 4 : 0),
		  0);
	CALL(t, dot_load, &job, columns(t));
}

/* Has the largest weights of any standard, and a black to take off. */
static const struct tcv_matrix matrix = { 16,	   1220945, 1879825,
					  -409993, -852492, 2215014 };

void try_dot_load_yuv(struct trial *t)
{
	const u8 *rows[TCV_YUV_COMPONENTS][TCV_DOT_MAX_ROWS];
	struct tcv_dot_yuv job = { .shape = t->kernels->dot_shape,
				   .matrix = &matrix,
				   .rows = { rows[0], rows[1], rows[2] } };
	const u32 y = pick(t, 0, 1), u = pick(t, 0, 1);
	size_t width;

	job.packing = pick(t, TCV_PACKING_PLANAR, TCV_PACKING_PACKED);
	job.shared = job.packing != TCV_PACKING_PACKED && one_in(t, 2);
	job.x = 2 * pick_up_to(t, 5);
	job.row_count = pick_rows(t);
	width = job.x + columns(t);
	take_rows(t, rows[0], job.row_count,
		  width * tcv_luma_pitch(job.packing), 0);
	for (u32 c = 1; c < TCV_YUV_COMPONENTS; c++)
		take_rows(t, rows[c], job.row_count,
			  width / 2 * tcv_chroma_pitch(job.packing),
			  job.shared);
	for (u32 r = 0; r < job.row_count; r++) {
		if (job.packing == TCV_PACKING_SEMI_PLANAR) {
			rows[2][r] = rows[1][r] + !u;
			rows[1][r] += u;
		} else if (job.packing == TCV_PACKING_PACKED) {
			rows[1][r] = rows[0][r] + !y + (u ? 2 : 0);
			rows[2][r] = rows[0][r] + !y + (u ? 0 : 2);
			rows[0][r] += y;
		}
	}
	for (u32 c = 0; c < TCV_YUV_COMPONENTS; c++)
		job.out[c] = take_aligned(t,
					  (size_t)columns(t) * job.shape.rows,
					  TCV_ALIGN);
	CALL(t, dot_load_yuv, &job, columns(t));
}

/* They add up to about one, and overshoot both ways. */
static void pick_weights(struct trial *t, s32 *weights, u32 count)
{
	const u32 most = BIT(21) / MOST_TAPS;
	s32 rest = (1 << TCV_RESAMPLE_BITS) - 20;

	for (u32 i = 0; i < count; i++) {
		weights[i] = (s32)pick(t, 0, 2 * most) - (s32)most;
		rest -= weights[i];
	}
	rest += (s32)pick(t, 0, 40);
	weights[pick_up_to(t, count - 1)] += rest;
}

/* Returns their groups. */
static u32 make_weights(struct trial *t, u8 *out)
{
	const struct tcv_dot_shape shape = t->kernels->dot_shape;
	const u32 count = pick(t, 1, MOST_TAPS);
	s32 weights[MOST_TAPS];

	pick_weights(t, weights, count);
	return tcv_dot_pack(shape, weights, count, pick(t, 0, shape.group - 1),
			    out);
}

/* Points @tiers into one buffer, with @bytes in each. */
static void take_tiers(struct trial *t, u8 **tiers, u32 count, size_t bytes)
{
	u8 *memory = take_aligned(t, count * bytes, sizeof(u16));

	for (size_t i = 0; i < count; i++)
		tiers[i] = memory + (count - 1 - i) * bytes;
}

void try_dot_h(struct trial *t)
{
	const struct tcv_dot_shape shape = t->kernels->dot_shape;
	const u32 count =
		DIV_ROUND_UP(t->width, 4 * TCV_DOT_BATCH) * TCV_DOT_BATCH;
	const u32 ring = RING_COLUMNS * shape.rows;
	struct tcv_dot *dots =
		take_aligned(t, count * sizeof(*dots), sizeof(u32));
	u8 *weights = take_aligned(t, count * WEIGHT_ROOM, TCV_ALIGN);
	u8 *rings = take_aligned(t, (size_t)(RINGS + 1) * ring, TCV_ALIGN);
	struct tcv_dot_ahead ahead = { rings, rings + 100, -300, 100, 3 };
	u8 *tiers[TCV_DOT_MAX_ROWS / 2], *groups[2 * RING_COLUMNS];
	const struct tcv_dot_columns job = {
		.shape = shape,
		.groups = groups,
		.ring = pick(t, 0, 1) * ring,
		.weights = weights,
		.dots = dots,
		.row_count = pick_rows(t),
		.tiers = tiers,
		.offset = pick_up_to(t, 2) * TCV_DOT_BATCH * shape.group,
		.ahead = &ahead,
		.pace = 70,
	};

	take_tiers(t, tiers, shape.rows / shape.group,
		   job.offset + (size_t)count * shape.group);
	for (size_t i = 0; i < ARRAY_SIZE(groups); i++)
		groups[i] = rings + i * shape.group % RING_COLUMNS * shape.rows;
	for (u32 i = 0; i < count; i++) {
		dots[i].weights = i * WEIGHT_ROOM;
		dots[i].ring = pick(t, 0, RINGS - 1) * ring;
		dots[i].first = pick(t, 0, RING_COLUMNS);
		dots[i].groups = make_weights(t, weights + dots[i].weights);
	}
	CALL(t, dot_h, &job, count);
	for (u32 r = job.row_count; r < shape.rows; r += shape.group)
		forget(tiers[r / shape.group] + job.offset,
		       (size_t)count * shape.group);
}

/* Outputs are up to a pixel apart, which keeps a batch within the wide window. */
static const u32 *make_picks(struct trial *t, struct tcv_dot_picks *job,
			     u32 taps, u32 pixels)
{
	const size_t bytes =
		job->table_stride * (1 + 3 * job->groups) * sizeof(u32);
	u32 *table = memset(take_aligned(t, bytes, sizeof(u32)), 0, bytes);
	s32 weights[MOST_TAPS];

	for (u32 n = 0; n < pixels; n++) {
		const u32 count = pick(t, 1, taps);

		table[n] = (n ? table[n - 1] : 0) + pick(t, 0, 1) * job->pitch;
		pick_weights(t, weights, count);
		tcv_dot_pack_picked(weights, count, table + n,
				    job->table_stride);
	}
	job->readable = max(table[pixels - 1] + taps * job->pitch, job->window);
	return table;
}

void try_dot_pick(struct trial *t)
{
	const u32 count =
		DIV_ROUND_UP(t->width, 2 * TCV_DOT_BATCH) * TCV_DOT_BATCH;
	const u32 taps = pick(t, 1, MOST_TAPS);
	const u8 *rows[TCV_DOT_TILE];
	struct tcv_dot_ahead ahead = {};
	u8 *tiers[TCV_DOT_TILE / 4];
	struct tcv_dot_picks job = { .rows = rows,
				     .groups = DIV_ROUND_UP(taps, 4),
				     .tiers = tiers,
				     .ahead = &ahead };
	u32 pixels;

	job.pitch =
		pick(t, 1, min(TCV_DOT_WINDOW / (TCV_DOT_BATCH + taps), 4U));
	job.channels = pick(t, 1, job.pitch);
	for (u32 c = 0; c < job.channels; c++)
		job.bytes[c] = pick(t, 0, job.pitch - 1);
	job.window = TCV_DOT_WINDOW;
	if ((TCV_DOT_BATCH + taps) * job.pitch <= TCV_DOT_WINDOW / 2)
		job.window /= 2;
	job.first = pick(t, 0, 2) * TCV_DOT_BATCH;
	job.offset = pick_up_to(t, 2) * TCV_ALIGN;
	for (pixels = 1; pixels * job.channels < job.first + count;)
		pixels++;
	job.table_stride = pixels + TCV_DOT_BATCH;
	job.table = make_picks(t, &job, taps, pixels);
	take_rows(t, rows, TCV_DOT_TILE, job.readable, 0);
	take_tiers(t, tiers, ARRAY_SIZE(tiers),
		   job.offset + 4 * (size_t)(job.first + count));
	CALL(t, dot_pick, &job, count);
}

void try_dot_v(struct trial *t)
{
	u8 *weights = take_aligned(t, WEIGHT_ROOM, TCV_ALIGN);
	u8 *out = take(t, t->width), *tiers[MOST_TAPS] = {};
	struct tcv_dot_rows job = { .shape = t->kernels->dot_shape,
				    .tiers = tiers,
				    .weights = weights };

	job.groups = make_weights(t, weights);
	job.offset = pick_up_to(t, 5) * job.shape.group;
	job.flip = one_in(t, 2) ? BIT(7) : 0;
	take_tiers(t, tiers, job.groups,
		   job.offset + (size_t)max(t->width, TCV_DOT_MAX_ROWS) *
					job.shape.group);
	CALL(t, dot_v, &job, out, t->width);
}
