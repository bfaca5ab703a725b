// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Any filter at an equal size, from a direct source to a direct sink. */
#include "pixels/copier.h"
#include "sampler.h"

struct plan {
	const struct tcv_pass *pass;
};

struct cursor {
	const struct tcv_pass *pass;
	struct tcv_io *io;
	struct tcv_copier copier;
};

static struct tcv_copier rows_of(const struct tcv_pass *pass, u32 rows)
{
	return (struct tcv_copier){
		.to_stride = pass->sink.target.stride[0],
		.from_stride = tcv_source_stride(&pass->source),
		.bytes = (size_t)pass->geom.width * pass->source.pixel,
		.rows = rows,
	};
}

static void copy_needs(const struct tcv_pass *pass, struct tcv_needs *needs)
{
	tcv_alloc(&needs->plan, sizeof(struct plan));
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	needs->work += tcv_copier_work(rows_of(pass, pass->geom.height));
}

static void copy_plan(const struct tcv_pass *pass, u64 *arena)
{
	struct plan *plan = tcv_alloc(arena, sizeof(*plan));

	plan->pass = pass;
}

static void copy_open(const void *own_plan, struct tcv_io *io, u64 *arena)
{
	const struct plan *plan = own_plan;
	struct cursor *at = tcv_alloc(arena, sizeof(*at));

	at->pass = plan->pass;
	at->io = io;
}

static void copy_start(void *cursor, u32 first, u32 end)
{
	struct cursor *at = cursor;
	const struct tcv_pass *pass = at->pass;

	at->copier = rows_of(pass, end - first);
	at->copier.to = tcv_target_at(&at->io->writer, 0, first, 0);
	at->copier.from =
		tcv_source_row(&at->io->reader, pass->geom.y + first) +
		(size_t)pass->geom.x * pass->source.pixel;
}

static bool copy_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;

	return tcv_copier_run(&at->copier, budget);
}

const struct tcv_sampler tcv_copy_sampler = {
	.needs = copy_needs,
	.plan = copy_plan,
	.open = copy_open,
	.start = copy_start,
	.run = copy_run,
};
