// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "dot_feed.h"

/* The load kernel may read four bytes after a row. */
static size_t staged_stride(const struct tcv_dot_plan *plan)
{
	const u32 columns = plan->feed == TCV_DOT_FEED_STAGED ?
				    min(plan->columns, TCV_DOT_STAGED) :
				    2 * TCV_DOT_TILE;

	return tcv_block_stride(ALIGN(columns, TCV_DOT_TILE) * plan->pitch + 4);
}

void tcv_dot_feeder_alloc(struct tcv_dot_feeder *feeder,
			  const struct tcv_dot_plan *plan, u64 *arena)
{
	feeder->plan = plan;
	feeder->rings = tcv_alloc(arena, tcv_dot_ring_room(plan));
	feeder->staged = tcv_alloc(arena, (u64)plan->streams * TCV_DOT_TILE *
						  staged_stride(plan));
	feeder->rows = tcv_alloc(arena, plan->streams * sizeof(*feeder->rows));
}

/* Row @r of the block. One that has no weight repeats the nearest that has. */
static u32 source_row(const struct tcv_dot_feeder *feeder, s32 r)
{
	const struct tcv_resample_axis *y = &feeder->plan->y;

	return clamp_t(s32, feeder->top + r, y->first, y->end - 1);
}

/* The sample of component @c for a pixel of the frame. */
static const u8 *sample_at(const struct tcv_reader *reader, u32 c, size_t x,
			   u32 y)
{
	const struct tcv_frame *frame = &reader->source->frame;

	if (c) {
		x >>= frame->x_shift;
		y = tcv_chroma_row(frame, y);
	}
	return tcv_component_row(reader, c, y) + x * frame->components[c].pitch;
}

static void find_rows(struct tcv_dot_feeder *feeder, u32 stream)
{
	const struct tcv_dot_plan *plan = feeder->plan;
	const struct tcv_reader *reader = feeder->reader;
	const struct tcv_source *source = reader->source;
	const size_t back = plan->streams == 1 ? plan->ring_of[0] : 0;
	const u8 **rows = feeder->rows[stream];

	for (s32 r = 0; r < (s32)feeder->row_count; r++) {
		const u32 y = source_row(feeder, r);

		if (source->direct)
			rows[r] = tcv_source_row(reader, y) +
				  (size_t)plan->left * plan->pitch;
		else
			rows[r] = sample_at(reader, stream,
					    source->crop.x + plan->left,
					    source->crop.y + y) -
				  back;
	}
}

/* Aims at the next panel, which may be the first of the next block. */
static void aim(struct tcv_dot_feeder *feeder)
{
	const struct tcv_dot_plan *plan = feeder->plan;
	const bool wraps = feeder->aimed + plan->panel >= plan->columns;
	const s32 top = feeder->top + (wraps ? plan->shape.rows : 0);
	const u32 first = wraps ? 0 : feeder->aimed + plan->panel;
	const s32 left = plan->left + (s32)first;
	const struct tcv_source *source = feeder->reader->source;
	const struct tcv_frame *frame = &source->frame;
	const struct tcv_area *crop = &source->crop;
	const s32 bottom = min_t(s32, top + plan->shape.rows, plan->y.end);
	const s32 x = max(crop->x + left, 0), y = max(crop->y + top, 0);
	const s32 right =
		min_t(s32,
		      crop->x + min_t(s32, left + plan->panel, plan->x.end),
		      frame->width);
	const s32 end = min_t(s32, crop->y + bottom, frame->height);
	u32 planes = 0, bytes = 0;

	memset(feeder->ahead, 0, sizeof(feeder->ahead));
	feeder->aimed += plan->panel;
	if (x >= right || y >= end || tcv_frame_is_copied(frame) ||
	    tcv_source_is_oriented(source))
		return;

	for (u32 c = 0; c < frame->count; c++) {
		const struct tcv_component *component = &frame->components[c];
		struct tcv_dot_ahead *ahead = &feeder->ahead[c];

		if (planes & BIT(component->plane))
			continue;
		planes |= BIT(component->plane);
		ahead->at = sample_at(feeder->reader, c, x, y);
		ahead->end = sample_at(feeder->reader, c, right - 1, y) + 1;
		ahead->stride = component->stride;
		ahead->bytes = ahead->end - ahead->at;
		ahead->rows = (end - y) >> (c ? frame->y_shift : 0);
		bytes += ahead->bytes * ahead->rows;
	}
	/* A little early, so that the last rows have arrived in time. */
	feeder->pace = (bytes + bytes / 8) / plan->panel_batches;
}

void tcv_dot_feeder_start(struct tcv_dot_feeder *feeder, s32 top)
{
	const struct tcv_dot_plan *plan = feeder->plan;

	feeder->top = top;
	feeder->row_count = min_t(u32, ALIGN(plan->y.end - top, TCV_DOT_TILE),
				  plan->shape.rows);
	feeder->loaded = 0;
	feeder->staged_rows = 0;
	for (u32 i = 0; plan->feed != TCV_DOT_FEED_STAGED && i < plan->streams;
	     i++)
		find_rows(feeder, i);
	feeder->aimed = 0;
	aim(feeder);
}

struct tcv_dot_ahead *tcv_dot_feeder_ahead(struct tcv_dot_feeder *feeder)
{
	struct tcv_dot_ahead *most = feeder->ahead;

	for (u32 c = 1; c < ARRAY_SIZE(feeder->ahead); c++)
		if (feeder->ahead[c].rows > most->rows)
			most = &feeder->ahead[c];
	return most;
}

/* Where the next column of row @r goes, in ring @ring. */
static u8 *ring_at(const struct tcv_dot_feeder *feeder, size_t ring, size_t r)
{
	const struct tcv_dot_plan *plan = feeder->plan;
	const size_t x = feeder->loaded & (plan->ring_columns - 1);

	return feeder->rings + ring * plan->ring_stride + x * plan->shape.rows +
	       r * plan->shape.group;
}

static struct tcv_dot_pixels pixels_of(const struct tcv_dot_feeder *feeder,
				       u32 stream, u32 r)
{
	const struct tcv_dot_plan *plan = feeder->plan;

	return (struct tcv_dot_pixels){
		.shape = plan->shape,
		.channels = plan->pitch,
		.flip = plan->flip,
		.out = ring_at(feeder, stream, r),
		.ring_stride = plan->ring_stride,
	};
}

static void load_bytes(const struct tcv_dot_feeder *feeder, u32 count)
{
	const struct tcv_dot_plan *plan = feeder->plan;

	for (u32 i = 0; i < plan->streams; i++) {
		struct tcv_dot_pixels job = pixels_of(feeder, i, 0);

		job.rows = feeder->rows[i];
		job.offset = (size_t)feeder->loaded * plan->pitch;
		job.row_count = feeder->row_count;
		plan->pass->kernels->dot_load(&job, count);
	}
}

static void load_yuv(const struct tcv_dot_feeder *feeder, u32 count)
{
	const struct tcv_dot_plan *plan = feeder->plan;
	const struct tcv_source *source = &plan->pass->source;
	u8 *const rings[] = { ring_at(feeder, 0, 0), ring_at(feeder, 1, 0),
			      ring_at(feeder, 2, 0) };
	struct tcv_dot_yuv job = {
		.shape = plan->shape,
		.matrix = source->frame.matrix,
		.packing = source->packing,
		.shared = source->frame.y_shift,
		.rows = { feeder->rows[0], feeder->rows[1], feeder->rows[2] },
		.x = feeder->loaded,
		.row_count = feeder->row_count,
	};

	tcv_rgb_planes(&source->conversion, rings, 0, job.out);
	plan->pass->kernels->dot_load_yuv(&job, count);
}

/* Copies or converts the next @count columns of row @r into @planes. */
static void stage_row(const struct tcv_dot_feeder *feeder, u32 r, u32 count,
		      u8 *const *planes)
{
	const struct tcv_dot_plan *plan = feeder->plan;
	const struct tcv_span span = {
		.selection = &plan->selection,
		.first = feeder->loaded - plan->in_place,
		.count = count,
		.y = source_row(feeder, (s32)r),
	};
	const size_t at = (size_t)feeder->loaded * plan->pitch;

	if (plan->feed != TCV_DOT_FEED_BYTES) {
		tcv_source_read(feeder->reader, &span, planes);
		return;
	}
	for (u32 i = 0; i < plan->streams; i++)
		memcpy(planes[i], feeder->rows[i][r] + at,
		       (count - 1) * plan->pitch + plan->last_pixel);
}

static u32 staging_work(const struct tcv_dot_plan *plan, u32 count)
{
	return plan->feed == TCV_DOT_FEED_BYTES ?
		       0 :
		       tcv_source_work(&plan->pass->source, count);
}

static u32 loading_work(const struct tcv_dot_plan *plan, u32 count)
{
	return count * plan->streams * plan->pitch;
}

/* Loads one tile of rows, of which only those that have weight are staged. */
static s32 load_staged(struct tcv_dot_feeder *feeder, u32 room)
{
	const struct tcv_dot_plan *plan = feeder->plan;
	const u32 count = min(plan->columns - feeder->loaded, room);
	const u32 top = feeder->staged_rows;
	const u32 wanted =
		min_t(u32, plan->y.end - feeder->top - top, TCV_DOT_TILE);
	const size_t stride = staged_stride(plan);
	const u8 *rows[TCV_DOT_TILE];

	for (size_t r = 0; r < TCV_DOT_TILE; r++) {
		u8 *planes[TCV_MAX_PLANAR_CHANNELS];

		for (size_t i = 0; i < plan->streams; i++)
			planes[i] = feeder->staged +
				    (i * TCV_DOT_TILE + r) * stride;
		if (r < wanted)
			stage_row(feeder, top + r, count, planes);
		rows[r] = feeder->staged + r * stride;
	}
	for (u32 i = 0; i < plan->streams; i++) {
		struct tcv_dot_pixels job = pixels_of(feeder, i, top);

		job.rows = rows;
		job.offset = i * stride * TCV_DOT_TILE;
		job.row_count = TCV_DOT_TILE;
		plan->pass->kernels->dot_load(&job, ALIGN(count, TCV_DOT_TILE));
	}

	feeder->staged_rows += TCV_DOT_TILE;
	if (feeder->staged_rows == feeder->row_count) {
		feeder->staged_rows = 0;
		feeder->loaded += ALIGN(count, TCV_DOT_TILE);
	}
	return wanted * staging_work(plan, count) +
	       tcv_work(1, TCV_DOT_TILE * loading_work(plan, count));
}

s32 tcv_dot_feed(struct tcv_dot_feeder *feeder, u32 oldest)
{
	const struct tcv_dot_plan *plan = feeder->plan;
	const u32 loaded = feeder->loaded, size = plan->ring_columns;
	const u32 free = oldest / TCV_DOT_TILE * TCV_DOT_TILE + size - loaded;
	u32 count = min(free, size - (loaded & (size - 1)));

	if (loaded >= feeder->aimed)
		aim(feeder);
	if (loaded >= plan->in_place)
		return load_staged(feeder, min(count, TCV_DOT_STAGED));

	count = min(count, TCV_STEP / plan->shape.rows);
	count = min(count, plan->in_place - loaded);
	count = min(count, ALIGN(plan->columns, TCV_DOT_TILE) - loaded);
	if (plan->feed == TCV_DOT_FEED_YUV)
		load_yuv(feeder, count);
	else
		load_bytes(feeder, count);
	feeder->loaded += count;
	return tcv_work(1, feeder->row_count * loading_work(plan, count));
}

u64 tcv_dot_feed_work(const struct tcv_dot_plan *plan)
{
	const u32 staged = plan->columns - min(plan->in_place, plan->columns);

	return loading_work(plan, plan->columns) +
	       DIV_ROUND_UP(staged, TCV_DOT_STAGED) *
		       (u64)staging_work(plan, min(staged, TCV_DOT_STAGED));
}
