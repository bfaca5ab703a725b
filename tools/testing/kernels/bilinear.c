// SPDX-License-Identifier: MIT
/* Trials of the kernels of bilinear sampling. */
#include "resize/filters/axis.h"
#include "resize/filters/blocks.h"
#include "trial.h"

/* Makes up the rest of @columns. Returns the bytes in a source row. */
static u32 place_columns(struct trial *t, struct tcv_columns *columns,
			 u32 least_bytes)
{
	u32 pixel = columns->channels * columns->size;
	u32 bits = columns->size * TCV_WEIGHT_BITS;
	u32 width = pick(t, 1, columns->count * pick(t, 1, 9));
	u32 coords = pick(t, 0, DRM_TINYCV_COORDS_ASYMMETRIC);
	struct tcv_axis axis;

	width = max(width, DIV_ROUND_UP(least_bytes, pixel));
	columns->sign = one_in(t, 2) ? BIT(bits - 1) : 0;
	columns->positions =
		take_aligned(t, columns->count * sizeof(u32), sizeof(u32));
	tcv_axis_init(&axis, width, columns->count, coords, bits);
	tcv_axis_list(&axis, 0, columns->count, columns->positions);
	return width * pixel;
}

static struct tcv_row_pair take_rows(struct trial *t, u32 bytes, u32 size)
{
	struct tcv_row_pair rows = {
		.weight = pick_up_to(t, BIT(size * TCV_WEIGHT_BITS) - 1),
	};

	rows.top = take(t, bytes);
	rows.bottom = rows.weight ? take(t, bytes) : rows.top;
	return rows;
}

/* The vectors of these kernels lie along the channels of one pixel. */
static void try_pixels(struct trial *t, u32 size)
{
	struct tcv_columns columns = {
		.count = pick(t, 1, 5),
		.channels = t->width,
		.size = size,
	};
	struct tcv_row_pair rows =
		take_rows(t, place_columns(t, &columns, 1), size);
	u8 *out = take(t, (size_t)columns.count * columns.channels * size);

	if (size == 1)
		CALL(t, bilinear8, &columns, &rows, out);
	else
		CALL(t, bilinear16, &columns, &rows, out);
}

void try_bilinear8(struct trial *t)
{
	try_pixels(t, 1);
}

void try_bilinear16(struct trial *t)
{
	try_pixels(t, 2);
}

void try_halve(struct trial *t)
{
	u32 channels = pick(t, 1, TCV_HALVE_CHANNELS);
	size_t count = (size_t)t->width * channels;
	struct tcv_row_pair rows = { .weight = TCV_WEIGHT_ONE / 2 };
	u8 *out = take(t, count);

	rows.top = take(t, 2 * count);
	rows.bottom = take(t, 2 * count);
	CALL(t, halve, &rows, channels, out, count);
}

/* Plans the shuffles of a row, and returns the bytes in a source row. */
static u32 plan_row(struct trial *t, struct tcv_block_row *row, u32 size)
{
	struct tcv_columns columns = {
		.count = t->width,
		.channels = pick(t, 1, TCV_GROUP_PAIRS / size),
		.size = size,
	};
	u32 bytes = place_columns(t, &columns, t->kernels->window);
	u32 pitch = columns.channels * size;
	u64 arena = 0;

	/* The samples of packed YUV lie apart. */
	if (pitch == 1) {
		pitch = BIT(pick(t, 0, 2));
		bytes = (bytes - 1) * pitch + 1;
	}

	tcv_blocks_alloc(row, columns.count, &arena);
	arena = (uintptr_t)take_aligned(t, arena, TCV_ALIGN);
	tcv_blocks_alloc(row, columns.count, &arena);
	tcv_blocks_plan(row, t->kernels, &columns, pitch, bytes);
	return bytes;
}

/* Of the bytes that the blocks may write, @wanted belong to the row. */
static void run_blocks(struct trial *t, const struct tcv_blocks *blocks,
		       const struct tcv_row_pair *rows, bool summed, u32 wanted)
{
	u32 room;
	u8 *out;

	if (!blocks->count)
		return;
	room = tcv_blocks_room(blocks);
	out = take(t, room);
	if (summed)
		CALL(t, shuffle_v, blocks, rows, out);
	else if (blocks->size == 1)
		CALL(t, shuffle8, blocks, rows, out);
	else
		CALL(t, shuffle16, blocks, rows, out);
	forget(out + wanted, room - wanted);
}

static void run_row(struct trial *t, const struct tcv_block_row *row,
		    const struct tcv_row_pair *rows, bool summed)
{
	run_blocks(t, &row->direct, rows, summed, row->direct_bytes);
	run_blocks(t, &row->tail, rows, summed, row->tail_bytes);
}

static void try_shuffle(struct trial *t, u32 size)
{
	struct tcv_block_row row;
	struct tcv_row_pair rows = take_rows(t, plan_row(t, &row, size), size);

	run_row(t, &row, &rows, false);
}

void try_shuffle8(struct trial *t)
{
	try_shuffle(t, 1);
}

void try_shuffle8_rows(struct trial *t)
{
	struct tcv_row_pair rows[4];
	struct tcv_block_row row;
	u32 bytes = plan_row(t, &row, 1), count = pick(t, 1, ARRAY_SIZE(rows));
	size_t room = tcv_blocks_room(&row.all), pitch = room + pick(t, 0, 9);
	size_t wanted = row.direct_bytes + row.tail_bytes;
	u8 *out = take(t, (count - 1) * pitch + room);

	for (u32 i = 0; i < count; i++)
		rows[i] = take_rows(t, bytes, 1);
	CALL(t, shuffle8_rows, &row.all, rows, count, out, pitch);
	for (u32 i = 0; i < count; i++)
		forget(out + i * pitch + wanted, room - wanted);
}

void try_shuffle8_planes(struct trial *t)
{
	struct tcv_plane_rows rows = { .weight = pick_up_to(t, TCV_WEIGHT_ONE -
								       1) };
	struct tcv_block_row row;
	u32 bytes = plan_row(t, &row, 1), room = tcv_blocks_room(&row.all);
	size_t wanted = row.direct_bytes + row.tail_bytes;

	row.all.sign = 0;
	for (u32 p = 0; p < TCV_BLOCK_PLANES; p++) {
		rows.top[p] = take(t, bytes);
		rows.bottom[p] = rows.weight ? take(t, bytes) : rows.top[p];
		rows.out[p] = take(t, room);
	}
	CALL(t, shuffle8_planes, &row.all, &rows);
	for (u32 p = 0; p < TCV_BLOCK_PLANES; p++)
		forget(rows.out[p] + wanted, room - wanted);
}

void try_shuffle16(struct trial *t)
{
	try_shuffle(t, 2);
}

/* The sums between the two halves are in the back end's own form. */
void try_shuffle_h(struct trial *t)
{
	struct tcv_block_row row;
	struct tcv_row_pair rows = take_rows(t, plan_row(t, &row, 1), 1);
	size_t bytes = row.all.count * TCV_BLOCK_SUMS_BYTES;
	u8 *top = take_aligned(t, bytes, TCV_ALIGN);
	u8 *bottom = take_aligned(t, bytes, TCV_ALIGN);

	CALL(t, shuffle_h, &row.all, rows.top, 0, top);
	CALL(t, shuffle_h, &row.all, rows.bottom, 0, bottom);
	rows.top = top;
	rows.bottom = rows.weight ? bottom : top;
	run_row(t, &row, &rows, true);
	forget(top, bytes);
	forget(bottom, bytes);
}

void try_shuffle_v(struct trial *t)
{
	try_shuffle_h(t);
}
