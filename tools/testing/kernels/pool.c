// SPDX-License-Identifier: MIT
/* Trials of the kernels of pooling. */
#include "pool/method.h"
#include "trial.h"

/* The arithmetic for windows of up to @taps, which is at least 8. */
static struct tcv_reduction choose_separable(struct trial *t, u32 *taps)
{
	static const u32 types[] = {
		DRM_TINYCV_TYPE_U8,  DRM_TINYCV_TYPE_S8,  DRM_TINYCV_TYPE_U16,
		DRM_TINYCV_TYPE_S16, DRM_TINYCV_TYPE_F16, DRM_TINYCV_TYPE_F32,
	};
	u32 mode = pick(t, DRM_TINYCV_POOL_MAX, DRM_TINYCV_POOL_L2);
	u32 type = types[pick(t, 0, mode == DRM_TINYCV_POOL_MAX ? 5 : 3)];

	*taps = BIT(pick(t, 3, 28));
	return tcv_pool_reduction(type, mode, *taps);
}

/* Either one long run or many short ones. */
static struct tcv_pool_pass choose_runs(struct trial *t)
{
	bool many = one_in(t, 3);
	u32 few = pick(t, 1, many ? 9 : 2);

	return (struct tcv_pool_pass){ .runs = many ? t->width : few,
				       .length = many ? few : t->width };
}

static size_t extent(const struct tcv_pool_pass *pass, size_t pitch,
		     size_t size)
{
	return (pass->runs - 1) * pitch + pass->length * size;
}

static size_t choose_pitch(struct trial *t, const struct tcv_pool_pass *pass,
			   size_t size)
{
	return (pass->length + pick_up_to(t, 3)) * size;
}

void try_pool_v(struct trial *t)
{
	u32 window;
	struct tcv_reduction r = choose_separable(t, &window);
	struct tcv_pool_pass pass = choose_runs(t);
	size_t row, line;

	pass.taps = pick(t, 0, 8);
	pass.src_pitch = choose_pitch(t, &pass, r.size);
	pass.dst_pitch = choose_pitch(t, &pass, r.width);
	row = extent(&pass, pass.src_pitch, r.size);
	line = extent(&pass, pass.dst_pitch, r.width);
	pass.step = row + pick_up_to(t, 3);
	pass.src = take(t, pass.taps ? (pass.taps - 1) * pass.step + row : 0);
	pass.dst = take_aligned(t, line, r.width);
	if (one_in(t, 2))
		pass.base = one_in(t, 2) ? pass.dst :
					   take_aligned(t, line, r.width);
	CALL(t, pool_v, &r, &pass);
}

void try_pool_h(struct trial *t)
{
	u32 window;
	struct tcv_reduction r = choose_separable(t, &window);
	struct tcv_pool_pass pass = choose_runs(t);
	size_t first_taps, line;

	pass.taps = pick(t, 1, 9);
	pass.dst_pitch = (size_t)pass.length * r.width;
	pass.src_pitch = pass.dst_pitch * pick(t, 1, 3);
	pass.step = pass.dst_pitch * pick(t, 1, 2);
	first_taps = extent(&pass, pass.src_pitch, r.width) + TCV_POOL_SLACK;
	line = pass.runs * pass.dst_pitch;
	pass.src = take_aligned(t, (pass.taps - 1) * pass.step + first_taps,
				r.width);
	pass.dst = take_aligned(t, line + TCV_POOL_SLACK, r.width);
	if (one_in(t, 2))
		pass.base = take_aligned(t, first_taps, r.width);

	CALL(t, pool_h, &r, &pass);
	forget(pass.dst + line, TCV_POOL_SLACK);
}

/* Accumulators of windows of @count taps, which hold two different elements. */
static void accumulate(struct trial *t, const struct tcv_reduction *r, u8 *run,
		       u32 length, u32 count)
{
	for (size_t i = 0; i < length; i++) {
		u64 elements = pick_up_to(t, U64_MAX - 1);
		u64 share = pick_up_to(t, count), total;
		u8 terms[2 * sizeof(u64)];
		struct tcv_pool_pass pass = {
			.dst = terms,
			.src = (u8 *)&elements,
			.runs = 1,
			.length = 2,
			.taps = 1,
		};

		tcv_scalar_pool_v(r, &pass);
		total = tcv_load_sized(terms, r->width);
		if (r->mode != DRM_TINYCV_POOL_MAX)
			total = total * share +
				tcv_load_sized(terms + r->width, r->width) *
					(count - share);
		tcv_store_sized(run + i * r->width, total, r->width);
	}
}

void try_pool_finish(struct trial *t)
{
	u32 window;
	struct tcv_reduction r = choose_separable(t, &window);
	struct tcv_pool_pass pass = choose_runs(t);
	u16 *factors = take_aligned(t, pass.runs * sizeof(u16), sizeof(u16));
	u32 most_factor = one_in(t, 2) ? 8 : 1;
	u8 *line;

	pass.factors = most_factor > 1 ? factors : NULL;
	pass.divisor = 1 + pick_up_to(t, window / most_factor - 1);
	pass.src_pitch = (size_t)pass.length * r.width;
	pass.dst_pitch = choose_pitch(t, &pass, r.size);
	line = take_aligned(t, pass.runs * pass.src_pitch, r.width);
	pass.src = line;
	pass.dst = take(t, extent(&pass, pass.dst_pitch, r.size));
	for (size_t run = 0; run < pass.runs; run++) {
		factors[run] = pick(t, 1, most_factor);
		accumulate(t, &r, line + run * pass.src_pitch, pass.length,
			   tcv_run_divisor(&pass, run));
	}
	CALL(t, pool_finish, &r, &pass);
}

/* Random bits alone would seldom have exponents close enough to add up. */
static void crowd_exponents(struct trial *t, const struct tcv_reduction *r,
			    u8 *floats, size_t bytes)
{
	u32 loose = (BIT(pick(t, 0, 4)) - 1) << r->fraction_bits;
	u32 fixed = tcv_infinity(r) & ~loose;
	u32 exponent = pick_up_to(t, U32_MAX) & fixed;

	for (u8 *at = floats; at < floats + bytes; at += r->size)
		tcv_store_sized(at,
				(tcv_load_sized(at, r->size) & ~fixed) |
					exponent,
				r->size);
}

static struct tcv_float_block take_block(struct trial *t,
					 const struct tcv_reduction *r)
{
	struct tcv_float_block block = { .lanes = t->width };
	size_t bytes;
	u8 *floats;

	block.rows = pick(t, 1, 3);
	block.columns = pick(t, 1, 3);
	block.column_step = (size_t)r->size * pick(t, 1, t->width);
	block.row_step = block.column_step * pick(t, 1, 4);
	bytes = (block.rows - 1) * block.row_step +
		(block.columns - 1) * block.column_step +
		(size_t)block.lanes * r->size;
	floats = take(t, bytes);
	if (!one_in(t, 4))
		crowd_exponents(t, r, floats, bytes);
	block.src = floats;
	return block;
}

/* Windows of one or two blocks, through all three kernels. */
void try_pool_float_finish(struct trial *t)
{
	u32 type = one_in(t, 2) ? DRM_TINYCV_TYPE_F16 : DRM_TINYCV_TYPE_F32;
	u32 mode = pick(t, DRM_TINYCV_POOL_AVG, DRM_TINYCV_POOL_L2);
	struct tcv_reduction r = tcv_pool_reduction(type, mode, 1);
	struct tcv_float_lanes *lanes =
		take_aligned(t, sizeof(*lanes), TCV_ALIGN);
	u8 *dst = take(t, (size_t)t->width * r.size);
	u32 count = pick(t, 1, 2), divisor = 0;
	struct tcv_float_block blocks[2];

	for (u32 i = 0; i < count; i++) {
		blocks[i] = take_block(t, &r);
		blocks[i].fresh = !i;
		divisor += blocks[i].rows * blocks[i].columns;
		CALL(t, pool_float_peak, &r, lanes, &blocks[i]);
	}
	for (u32 i = 0; i < count; i++)
		CALL(t, pool_float_add, &r, lanes, &blocks[i]);

	/* Padding may count too. */
	if (one_in(t, 2))
		divisor += tcv_random_size(&t->random, BIT(27));
	CALL(t, pool_float_finish, &r, dst, lanes, t->width, divisor);

	for (size_t i = t->width; i < TCV_FLOAT_LANES; i++) {
		lanes->positive[i] = 0;
		lanes->any[i] = 0;
		for (u32 word = 0; word < ARRAY_SIZE(lanes->sum); word++)
			lanes->sum[word][i] = 0;
	}
}

void try_pool_float_peak(struct trial *t)
{
	try_pool_float_finish(t);
}

void try_pool_float_add(struct trial *t)
{
	try_pool_float_finish(t);
}
