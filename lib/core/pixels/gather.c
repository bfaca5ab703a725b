// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "gather.h"
#include "kernels/prefetch.h"

/* Pixels up to this size are copied without a call. */
#define SHORT_PIXEL 64

/* A shuffle for each pixel pays only in longer rows, where it prefetches. */
#define FEW_PIXELS 128

void tcv_gather_alloc(struct tcv_gather *gather, const struct tcv_grid *grid,
		      u32 count, u64 *arena)
{
	u64 groups = grid->size <= TCV_GROUP_BYTES ? count : 0;

	gather->grid = *grid;
	gather->taps = tcv_alloc(arena, groups * TCV_GROUP_BYTES);
	gather->offsets = tcv_alloc(arena, count * sizeof(u32));
}

static u32 offset_of(const struct tcv_gather *gather, u32 i)
{
	return (gather->columns[i] >> gather->grid.shift) * gather->grid.pitch;
}

static bool is_adjacent(const struct tcv_gather *gather)
{
	u32 start = offset_of(gather, 0);

	for (u32 i = 1; i < gather->count; i++)
		if (offset_of(gather, i) != start + i * gather->grid.size)
			return false;
	return true;
}

/* Unused taps are zeroed, since their bytes briefly reach the output. */
static void plan_group(const struct tcv_gather *gather, u32 first, u32 end,
		       u32 window, u8 *taps)
{
	__builtin_memset(taps, 0, TCV_GROUP_BYTES);
	for (u32 i = first; i < end; i++, taps += gather->grid.size) {
		u32 tap = offset_of(gather, i) - window;

		/* Pixels of one or two bytes need no loop, which mispredicts. */
		taps[0] = tap;
		taps[gather->grid.size - 1] = tap + gather->grid.size - 1;
		for (u32 byte = 2; byte < gather->grid.size; byte++)
			taps[byte - 1] = tap + byte - 1;
	}
}

static bool groups_suit(const struct tcv_gather *gather,
			const struct tcv_kernels *kernels, u32 pixels)
{
	u32 bytes = pixels * gather->grid.size;

	if (bytes > TCV_GROUP_BYTES / 2 && bytes % kernels->granule)
		return false;

	for (u32 i = 0; i < gather->count; i += pixels) {
		u32 last = min(i + pixels, gather->count) - 1;

		if (offset_of(gather, last) + gather->grid.size -
			    offset_of(gather, i) >
		    kernels->window)
			return false;
	}
	return true;
}

/* @gather is passed by value, so that stores to the taps cannot alias it. */
static u32 plan_groups(struct tcv_gather gather, u32 pixels, u32 last_window)
{
	size_t n = 0;

	for (u32 i = 0; i < gather.count; i += pixels, n++) {
		u32 window = offset_of(&gather, i);

		gather.offsets[n] = min(window, last_window);
		plan_group(&gather, i, min(i + pixels, gather.count),
			   gather.offsets[n],
			   gather.taps + n * TCV_GROUP_BYTES);
	}
	return n;
}

/* Returns the pixels for a group, or 0 if shuffles would not help. */
static u32 group_pixels(const struct tcv_gather *gather,
			const struct tcv_kernels *kernels)
{
	u32 span = offset_of(gather, gather->count - 1) - offset_of(gather, 0);
	u32 pixels = TCV_GROUP_BYTES / gather->grid.size;

	/* Start from what the mean gap allows, so that few tries are needed. */
	if (span)
		pixels =
			min(pixels, kernels->window * gather->count / span + 1);
	while (pixels > 1 && !groups_suit(gather, kernels, pixels))
		pixels--;
	if (pixels == 1 && gather->count < FEW_PIXELS)
		return 0;
	return pixels;
}

void tcv_gather_plan(struct tcv_gather *gather,
		     const struct tcv_kernels *kernels, const u32 *columns,
		     u32 count)
{
	const struct tcv_grid *grid = &gather->grid;
	u32 row_bytes = (grid->width - 1) * grid->pitch + grid->size;
	u32 pixels = 0;

	gather->kernels = kernels;
	gather->columns = columns;
	gather->count = count;
	gather->adjacent = is_adjacent(gather);
	gather->groups = 0;
	if (gather->adjacent)
		return;

	if (kernels->window && row_bytes >= kernels->window)
		pixels = group_pixels(gather, kernels);
	if (pixels) {
		gather->groups = plan_groups(*gather, pixels,
					     row_bytes - kernels->window);
		gather->group_bytes = pixels * grid->size;
		return;
	}
	for (u32 i = 0; i < count; i++)
		gather->offsets[i] = offset_of(gather, i);
}

/* @gather is passed by value, so that stores to @out cannot alias it. */
static __always_inline void copy_sized(const struct tcv_gather gather,
				       const u8 *row, u32 first, u32 count,
				       u8 *restrict out, size_t size)
{
#pragma GCC unroll 4
	for (size_t i = first; i < first + count; i++, out += size) {
		if (__builtin_constant_p(size))
			__builtin_memcpy(out, row + gather.offsets[i], size);
		else if (size <= SHORT_PIXEL)
			tcv_copy_short(out, row + gather.offsets[i], size);
		else
			memcpy(out, row + gather.offsets[i], size);
	}
}

static void copy_pixels(const struct tcv_gather *gather, const u8 *row,
			u32 first, u32 count, u8 *restrict out)
{
	if (gather->grid.size == 1)
		copy_sized(*gather, row, first, count, out, 1);
	else if (gather->grid.size == 2)
		copy_sized(*gather, row, first, count, out, 2);
	else if (gather->grid.size == 3)
		copy_sized(*gather, row, first, count, out, 3);
	else if (gather->grid.size == 4)
		copy_sized(*gather, row, first, count, out, 4);
	else if (gather->grid.size == 6)
		copy_sized(*gather, row, first, count, out, 6);
	else if (gather->grid.size == 8)
		copy_sized(*gather, row, first, count, out, 8);
	else
		copy_sized(*gather, row, first, count, out, gather->grid.size);
}

static void run_groups(const struct tcv_gather *gather, const u8 *row,
		       ptrdiff_t ahead, size_t first, u32 end, u8 *out)
{
	struct tcv_groups groups = {
		.taps = gather->taps + first * TCV_GROUP_BYTES,
		.windows = gather->offsets + first,
		.count = end - first,
		.bytes = gather->group_bytes,
		.ahead = ahead,
	};

	if (groups.count)
		gather->kernels->gather(&groups, row, out);
}

/* Groups that would write past the end of the row go through a buffer. */
static void copy_groups(const struct tcv_gather *gather, const u8 *row,
			ptrdiff_t ahead, u8 *out)
{
	u32 bytes = gather->count * gather->grid.size,
	    each = gather->group_bytes;
	u8 spill[2 * TCV_GROUP_BYTES];
	u32 direct = 0, done;

	if (bytes >= TCV_GROUP_BYTES)
		direct = (bytes - TCV_GROUP_BYTES) / each + 1;
	done = direct * each;

	run_groups(gather, row, ahead, 0, direct, out);
	run_groups(gather, row, ahead, direct, gather->groups, spill);
	tcv_copy_short(out + done, spill, bytes - done);
}

void tcv_gather_copy(const struct tcv_gather *gather, const u8 *row,
		     ptrdiff_t ahead, u8 *out)
{
	if (gather->adjacent)
		memcpy(out, row + offset_of(gather, 0),
		       (size_t)gather->count * gather->grid.size);
	else if (gather->groups)
		copy_groups(gather, row, ahead, out);
	else
		copy_pixels(gather, row, 0, gather->count, out);
}

void tcv_gather_copy_over(const struct tcv_gather *gather, const u8 *row,
			  ptrdiff_t ahead, u8 *out)
{
	if (gather->groups)
		run_groups(gather, row, ahead, 0, gather->groups, out);
	else
		tcv_gather_copy(gather, row, ahead, out);
}

const u8 *tcv_gather_read(const struct tcv_gather *gather, const u8 *row,
			  ptrdiff_t ahead, u32 first, u32 count, u8 *buffer)
{
	u32 each;

	if (gather->adjacent) {
		row += offset_of(gather, first);
		if (ahead)
			tcv_prefetch_run(row + ahead, count);
		return row;
	}
	if (!gather->groups) {
		copy_pixels(gather, row, first, count, buffer);
		return buffer;
	}

	each = gather->group_bytes;
	run_groups(gather, row, ahead, first / each,
		   DIV_ROUND_UP(first + count, each), buffer);
	return buffer + first % each;
}

void tcv_gather_read_two(const struct tcv_gather *gather,
			 const u8 *const rows[2], ptrdiff_t ahead,
			 u8 *const buffers[2], const u8 *chosen[2])
{
	const struct tcv_groups groups = { gather->taps, gather->offsets,
					   gather->groups, gather->group_bytes,
					   ahead };

	if (!gather->groups) {
		for (u32 r = 0; r < 2; r++)
			chosen[r] = tcv_gather_read(gather, rows[r], ahead, 0,
						    gather->count, buffers[r]);
		return;
	}
	gather->kernels->gather_two(&groups, rows, buffers);
	chosen[0] = buffers[0];
	chosen[1] = buffers[1];
}
