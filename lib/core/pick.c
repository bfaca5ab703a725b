// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "op.h"
#include "pick.h"

/* Pixels up to this size are copied without a call. */
#define SHORT_PIXEL 64

void tcv_pick_carve(struct tcv_pick *pick, u32 count, u32 size,
		    uintptr_t *arena)
{
	size_t groups = size <= TCV_GROUP_BYTES ? count : 0;

	pick->size = size;
	pick->groups.taps = tcv_carve(arena, groups * TCV_GROUP_BYTES);
	pick->groups.windows = tcv_carve(arena, groups * sizeof(u32));
}

static u32 offset_of(const struct tcv_pick *pick, u32 i)
{
	return (pick->columns[i] >> pick->shift) * pick->pitch;
}

static bool is_adjacent(const struct tcv_pick *pick)
{
	u32 start = offset_of(pick, 0);

	for (u32 i = 1; i < pick->count; i++)
		if (offset_of(pick, i) != start + i * pick->size)
			return false;
	return true;
}

/* Taps that are left over reach the output for a moment, so they are set. */
static void plan_group(const struct tcv_pick *pick, u32 first, u32 end,
		       u32 window, u8 *taps)
{
	__builtin_memset(taps, 0, TCV_GROUP_BYTES);
	for (u32 i = first; i < end; i++) {
		u32 tap = offset_of(pick, i) - window;

		for (u32 byte = 0; byte < pick->size; byte++)
			*taps++ = tap + byte;
	}
}

static bool groups_suit(const struct tcv_pick *pick, u32 pixels)
{
	u32 bytes = pixels * pick->size;

	if (bytes > TCV_GROUP_BYTES / 2 && bytes % pick->shuffle->granule)
		return false;

	for (u32 i = 0; i < pick->count; i += pixels) {
		u32 last = min(i + pixels, pick->count) - 1;

		if (offset_of(pick, last) + pick->size - offset_of(pick, i) >
		    pick->shuffle->window)
			return false;
	}
	return true;
}

static void plan_groups(const struct tcv_pick *pick, u32 last_window,
			struct tcv_groups *groups)
{
	u32 pixels = TCV_GROUP_BYTES / pick->size;
	size_t n = 0;

	while (pixels > 1 && !groups_suit(pick, pixels))
		pixels--;

	for (u32 i = 0; i < pick->count; i += pixels, n++) {
		u32 window = offset_of(pick, i);

		groups->windows[n] = min(window, last_window);
		plan_group(pick, i, min(i + pixels, pick->count),
			   groups->windows[n],
			   groups->taps + n * TCV_GROUP_BYTES);
	}
	groups->count = n;
	groups->bytes = pixels * pick->size;
}

void tcv_pick_choose(struct tcv_pick *pick, const u32 *columns, u32 count)
{
	u32 row_bytes = (pick->width - 1) * pick->pitch + pick->size;
	struct tcv_pick copy;

	pick->columns = columns;
	pick->count = count;
	pick->adjacent = is_adjacent(pick);
	pick->groups.count = 0;
	if (pick->adjacent || !pick->shuffle || pick->size > TCV_GROUP_BYTES ||
	    row_bytes < pick->shuffle->window)
		return;

	/* The compiler knows that stores to the taps leave a copy alone. */
	copy = *pick;
	plan_groups(&copy, row_bytes - pick->shuffle->window, &pick->groups);
}

static __always_inline void copy_sized(const struct tcv_pick *pick,
				       const u8 *row, u32 first, u32 count,
				       u8 *restrict out, size_t size)
{
	for (u32 i = first; i < first + count; i++, out += size) {
		if (size <= SHORT_PIXEL)
			tcv_copy_short(out, row + offset_of(pick, i), size);
		else
			memcpy(out, row + offset_of(pick, i), size);
	}
}

static void copy_pixels(const struct tcv_pick *pick, const u8 *row, u32 first,
			u32 count, u8 *restrict out)
{
	if (pick->size == 1)
		copy_sized(pick, row, first, count, out, 1);
	else if (pick->size == sizeof(u32))
		copy_sized(pick, row, first, count, out, sizeof(u32));
	else
		copy_sized(pick, row, first, count, out, pick->size);
}

static void run_groups(const struct tcv_pick *pick, const u8 *row, size_t first,
		       u32 end, u8 *out)
{
	struct tcv_groups groups = {
		.taps = pick->groups.taps + first * TCV_GROUP_BYTES,
		.windows = pick->groups.windows + first,
		.count = end - first,
		.bytes = pick->groups.bytes,
		.ahead = pick->ahead,
	};

	if (groups.count)
		pick->shuffle->pick(&groups, row, out);
}

/* The groups that would write past the end go by way of a buffer. */
static void copy_groups(const struct tcv_pick *pick, const u8 *row, u8 *out)
{
	u32 bytes = pick->count * pick->size, each = pick->groups.bytes;
	u8 spill[2 * TCV_GROUP_BYTES];
	u32 direct = 0, done;

	if (bytes >= TCV_GROUP_BYTES)
		direct = (bytes - TCV_GROUP_BYTES) / each + 1;
	done = direct * each;

	run_groups(pick, row, 0, direct, out);
	run_groups(pick, row, direct, pick->groups.count, spill);
	tcv_copy_short(out + done, spill, bytes - done);
}

void tcv_pick_copy(const struct tcv_pick *pick, const u8 *row, u8 *out)
{
	if (pick->adjacent)
		memcpy(out, row + offset_of(pick, 0),
		       (size_t)pick->count * pick->size);
	else if (pick->groups.count)
		copy_groups(pick, row, out);
	else
		copy_pixels(pick, row, 0, pick->count, out);
}

const u8 *tcv_pick_read(const struct tcv_pick *pick, const u8 *row, u32 first,
			u32 count, u8 *buffer)
{
	u32 each;

	if (pick->adjacent)
		return row + offset_of(pick, first);
	if (!pick->groups.count) {
		copy_pixels(pick, row, first, count, buffer);
		return buffer;
	}

	each = pick->groups.bytes;
	run_groups(pick, row, first / each, DIV_ROUND_UP(first + count, each),
		   buffer);
	return buffer + first % each;
}
