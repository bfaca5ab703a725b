// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Any filter at an equal size, from a direct source to a direct sink. */
#include "sampler.h"

/* @abuts: Rows are contiguous in both images. */
struct plan {
	const struct tcv_pass *pass;
	u32 bytes;
	bool abuts;
};

/* @done: Bytes of row @y that have been copied. */
struct cursor {
	const struct plan *plan;
	struct tcv_io *io;
	u32 y;
	u32 end;
	u32 done;
};

/* A vector moves many bytes in the time of one element. */
#define BYTES_PER_WORK 2U
#define STEP_BYTES (BYTES_PER_WORK * TCV_STEP)

static void describe(struct plan *plan, const struct tcv_pass *pass)
{
	plan->pass = pass;
	plan->bytes = pass->geom.width * pass->source.pixel;
	plan->abuts = tcv_source_stride(&pass->source) == (s32)plan->bytes &&
		      pass->sink.target.stride[0] == plan->bytes &&
		      plan->bytes <= STEP_BYTES;
}

static void copy_needs(const struct tcv_pass *pass, struct tcv_needs *needs)
{
	u64 rows = pass->geom.height;
	struct plan plan;

	describe(&plan, pass);
	tcv_alloc(&needs->plan, sizeof(plan));
	tcv_alloc(&needs->cursor, sizeof(struct cursor));
	needs->work += tcv_work(plan.abuts ? 2 : 2 * rows,
				rows * plan.bytes / BYTES_PER_WORK);
}

static void copy_plan(const struct tcv_pass *pass, u64 *arena)
{
	describe(tcv_alloc(arena, sizeof(struct plan)), pass);
}

static void copy_open(const void *plan, struct tcv_io *io, u64 *arena)
{
	struct cursor *at = tcv_alloc(arena, sizeof(*at));

	at->plan = plan;
	at->io = io;
}

static void copy_start(void *cursor, u32 first, u32 end)
{
	struct cursor *at = cursor;

	at->y = first;
	at->end = end;
	at->done = 0;
}

static bool copy_run(void *cursor, s32 *budget)
{
	struct cursor *at = cursor;
	const struct plan *plan = at->plan;
	const struct tcv_pass *pass = plan->pass;
	const size_t skip = (size_t)pass->geom.x * pass->source.pixel;
	const u32 most_rows = plan->abuts ? STEP_BYTES / plan->bytes : 1;

	while (*budget > 0 && at->y < at->end) {
		const u8 *from =
			tcv_source_row(&at->io->reader, pass->geom.y + at->y);
		u8 *to = tcv_target_at(&at->io->writer, 0, at->y, 0);
		u32 rows = min(at->end - at->y, most_rows);
		u32 left = rows * plan->bytes - at->done;
		u32 bytes = min(left, STEP_BYTES);

		pass->kernels->copy(to + at->done, from + skip + at->done,
				    bytes);
		at->done = bytes < left ? at->done + bytes : 0;
		at->y += bytes < left ? 0 : rows;
		*budget -= tcv_work(2, bytes / BYTES_PER_WORK);
	}
	return at->y == at->end;
}

const struct tcv_sampler tcv_copy_sampler = {
	.needs = copy_needs,
	.plan = copy_plan,
	.open = copy_open,
	.start = copy_start,
	.run = copy_run,
};
