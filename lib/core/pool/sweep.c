// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "sweep.h"

/* Source rows read together: few enough for the prefetcher to follow. */
#define VERTICAL_TAPS 8U

static u32 dst_size(const struct tcv_reduction *r, enum tcv_sweep_kind kind)
{
	return kind == TCV_SWEEP_FINISH ? r->size : r->width;
}

static u32 src_size(const struct tcv_reduction *r, enum tcv_sweep_kind kind)
{
	return kind == TCV_SWEEP_VERTICAL ? r->size : r->width;
}

static u32 value_work(const struct tcv_reduction *r, enum tcv_sweep_kind kind,
		      u32 taps)
{
	return kind == TCV_SWEEP_FINISH ? tcv_result_work(r, r->width) :
					  taps + 1;
}

/* The fixed cost of a run. */
static u32 run_work(enum tcv_sweep_kind kind, u32 taps)
{
	if (kind == TCV_SWEEP_HORIZONTAL)
		return 1;
	return (kind == TCV_SWEEP_VERTICAL ? taps : 1) * TCV_JUMP;
}

u64 tcv_sweep_work(const struct tcv_reduction *r, enum tcv_sweep_kind kind,
		   u64 runs, u64 length, u32 taps)
{
	u32 more = kind == TCV_SWEEP_VERTICAL && taps ?
			   (taps - 1) / VERTICAL_TAPS :
			   0;

	return runs * (length * (value_work(r, kind, taps) + more) +
		       run_work(kind, taps)) +
	       tcv_work(more + 1, 0);
}

void tcv_sweep_start(struct tcv_sweep *sweep, const struct tcv_reduction *r,
		     enum tcv_sweep_kind kind)
{
	struct tcv_pool_pass *pass = &sweep->pass;
	size_t length = pass->length;

	/* Runs with no gaps between them are one run. */
	if (!pass->factors && pass->dst_pitch == length * dst_size(r, kind) &&
	    pass->src_pitch == length * src_size(r, kind)) {
		pass->length *= pass->runs;
		pass->runs = 1;
	}
	sweep->kind = kind;
	sweep->run = 0;
	sweep->value = 0;
	sweep->tap = 0;
}

static tcv_pool_pass_fn *kernel_of(const struct tcv_kernels *kernels,
				   enum tcv_sweep_kind kind)
{
	if (kind == TCV_SWEEP_VERTICAL)
		return kernels->pool_v;
	return kind == TCV_SWEEP_HORIZONTAL ? kernels->pool_h :
					      kernels->pool_finish;
}

/* Sizes the next step: some whole runs, or a part of one. */
static void cut(const struct tcv_sweep *sweep, const struct tcv_reduction *r,
		struct tcv_pool_pass *step)
{
	u32 work = value_work(r, sweep->kind, step->taps);
	u64 whole_run =
		(u64)step->length * work + run_work(sweep->kind, step->taps);
	u32 values;

	step->runs -= sweep->run;
	step->length -= sweep->value;
	if (whole_run <= TCV_STEP) {
		if (step->runs * whole_run > TCV_STEP)
			step->runs = TCV_STEP / (u32)whole_run;
		return;
	}

	/* Whole vectors, if there is room for them. */
	values = max(TCV_STEP / work, 1U);
	if (values > TCV_POOL_SLACK)
		values -= values % TCV_POOL_SLACK;
	step->runs = 1;
	step->length = min(step->length, values);
}

static void advance(struct tcv_sweep *sweep, const struct tcv_pool_pass *step)
{
	sweep->tap += step->taps;
	if (sweep->tap < sweep->pass.taps)
		return;
	sweep->tap = 0;
	sweep->value += step->length;
	if (sweep->value < sweep->pass.length)
		return;
	sweep->value = 0;
	sweep->run += step->runs;
}

u32 tcv_sweep_step(struct tcv_sweep *sweep, const struct tcv_pool *pool)
{
	const struct tcv_reduction *r = &pool->reduction;
	enum tcv_sweep_kind kind = sweep->kind;
	struct tcv_pool_pass step = sweep->pass;
	size_t run = sweep->run, value = sweep->value;
	size_t dst_at = run * step.dst_pitch + value * dst_size(r, kind);
	size_t src_at = run * step.src_pitch + value * src_size(r, kind);

	/* Every slice of taps has to get the same values. */
	if (kind == TCV_SWEEP_VERTICAL)
		step.taps = min(step.taps, VERTICAL_TAPS);
	cut(sweep, r, &step);
	step.taps = min(step.taps, sweep->pass.taps - sweep->tap);

	step.dst += dst_at;
	step.src += src_at + sweep->tap * step.step;
	if (step.factors)
		step.factors += run;
	if (sweep->tap)
		step.base = step.dst;
	else if (step.base)
		step.base += kind == TCV_SWEEP_VERTICAL ? dst_at : src_at;

	kernel_of(pool->kernels, kind)(r, &step);
	advance(sweep, &step);
	return tcv_sweep_work(r, kind, step.runs, step.length, step.taps);
}
