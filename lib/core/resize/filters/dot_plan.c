// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "dot_plan.h"

/* With more taps a batch of the horizontal pass would outlast a piece. */
#define MOST_TAPS 512U
#define MOST_TIER_BYTES (8U << 20)

/* A ring of this size leaves room in the first cache for the others and the weights. */
#define RING_BYTES 8192U

/* Two panels stay in the second cache: the one in use and the one prefetched. */
#define PANEL_PIXELS 16384U

/* The fewest columns that a ring takes at once. */
#define STRIP_COLUMNS 64U

bool tcv_dot_takes(const struct tcv_pass *pass)
{
	const struct tcv_geometry *geom = &pass->geom;
	struct tcv_resample_axis x, y;

	/* From one column, the general resampler computes one and repeats it. */
	if (!tcv_filters[pass->filter].weights ||
	    tcv_type_size(geom->type) > 1 || geom->src_width == 1)
		return false;

	x = tcv_resample_axis_of(geom, pass->filter, false);
	y = tcv_resample_axis_of(geom, pass->filter, true);
	return max(tcv_resample_taps(&x), tcv_resample_taps(&y)) <= MOST_TAPS &&
	       x.src <= MOST_TAPS * x.dst &&
	       (u64)tcv_dot_held_rows(tcv_resample_taps(&y)) * geom->width *
			       geom->channels <=
		       MOST_TIER_BYTES;
}

/* Columns whose bytes are readable as whole tiles, of the @bytes from the first. */
static u32 whole_tiles(u32 bytes, u32 pitch)
{
	const u32 slack = pitch == 3 ? 4 : 0;

	return (max(bytes, slack) - slack) / pitch / TCV_DOT_TILE *
	       TCV_DOT_TILE;
}

/* Components that lie side by side, as those of BGRx do, are loaded together. */
static bool feed_neighbours(struct tcv_dot_plan *plan)
{
	const struct tcv_source *source = &plan->pass->source;
	const struct tcv_component *all = source->frame.components;
	const u32 pitch = tcv_plane_pitch(source);
	ptrdiff_t first = all[0].offset, last = first;

	for (u32 c = 1; c < source->planes; c++) {
		if (all[c].plane != all[0].plane)
			return false;
		first = min(first, all[c].offset);
		last = max(last, all[c].offset);
	}
	if (pitch > TCV_MAX_PLANAR_CHANNELS || last - first >= (ptrdiff_t)pitch)
		return false;

	for (u32 c = 0; c < source->planes; c++)
		plan->ring_of[c] = all[c].offset - first;
	plan->streams = 1;
	plan->pitch = pitch;
	plan->last_pixel = last - first + 1;
	return true;
}

static enum tcv_dot_feed choose_feed(struct tcv_dot_plan *plan)
{
	const struct tcv_source *source = &plan->pass->source;
	const struct tcv_frame *frame = &source->frame;
	const bool plain = tcv_source_has_plain_planes(source);

	if (source->direct || (plain && (tcv_plane_pitch(source) == 1 ||
					 feed_neighbours(plan)))) {
		const u32 steps = source->crop.width - plan->left - 1;

		plan->readable = steps * plan->pitch + plan->last_pixel;
		plan->in_place = whole_tiles(plan->readable, plan->pitch);
		return TCV_DOT_FEED_BYTES;
	}
	if (!source->packing || source->padded || tcv_frame_is_copied(frame))
		return TCV_DOT_FEED_STAGED;

	/* Start where chroma does, so that it is converted once for four pixels. */
	plan->left -= (source->crop.x + plan->left) & 1;
	plan->top -= (source->crop.y + plan->top + frame->y_phase) &
		     frame->y_shift;
	plan->in_place =
		whole_tiles(frame->width - source->crop.x - plan->left, 1);
	return TCV_DOT_FEED_YUV;
}

static void describe_feed(struct tcv_dot_plan *plan, u64 *arena)
{
	const struct tcv_source *source = &plan->pass->source;

	/* An orienter's blocks start at row 0. */
	plan->top = tcv_source_is_oriented(source) ? 0 : plan->y.first;
	plan->left = plan->x.first;
	plan->readable = 0;
	plan->in_place = 0;
	plan->streams = source->planes;
	plan->pitch = source->pixel;
	plan->last_pixel = source->pixel;
	for (u32 c = 0; c < TCV_MAX_PLANAR_CHANNELS; c++)
		plan->ring_of[c] = c;

	plan->feed = choose_feed(plan);
	plan->columns = plan->x.end - plan->left;
	if (plan->feed != TCV_DOT_FEED_BYTES && plan->in_place < plan->columns)
		tcv_selection_alloc(&plan->selection, source,
				    plan->columns - plan->in_place, arena);
}

/* A ring holds the taps of a batch, and a strip after them. */
static u32 ring_columns(const struct tcv_dot_plan *plan, u32 rows)
{
	const u32 batch =
		DIV_ROUND_UP(TCV_DOT_BATCH * plan->x.src, plan->x.dst);
	const u32 strip = plan->feed == TCV_DOT_FEED_STAGED ? TCV_DOT_STAGED :
							      STRIP_COLUMNS;
	u32 columns = max(batch + plan->x.taps + strip, RING_BYTES / rows);

	columns = min(columns, ALIGN(plan->columns, TCV_DOT_TILE));
	return BIT(fls64(columns - 1));
}

static u32 ring_stride(const struct tcv_dot_plan *plan, u32 rows)
{
	return ring_columns(plan, rows) * rows + 3 * TCV_ALIGN;
}

u64 tcv_dot_ring_room(const struct tcv_dot_plan *plan)
{
	return (u64)plan->streams * plan->pitch *
	       ring_stride(plan, TCV_DOT_MAX_ROWS);
}

u64 tcv_dot_tier_room(const struct tcv_dot_plan *plan)
{
	return (u64)tcv_dot_held_rows(plan->y.taps) *
	       (plan->planes * plan->plane_bytes / plan->shape.group +
		TCV_ALIGN);
}

static u64 weight_bytes(const struct tcv_resample_axis *axis)
{
	return (u64)axis->count * sizeof(s32) *
	       (axis->taps + 2 * TCV_DOT_MAX_GROUP);
}

static size_t table_entries(const struct tcv_dot_picks *picks)
{
	return picks->table_stride * (1 + 3 * picks->groups);
}

/* Sets &tcv_dot_plan.picks if a back end could pick, and else leaves it no groups. */
static void describe_picks(struct tcv_dot_plan *plan)
{
	const struct tcv_resample_axis *x = &plan->x;
	const u32 pixels = DIV_ROUND_UP(TCV_DOT_BATCH, plan->pixel);
	const u32 span =
		(DIV_ROUND_UP((pixels - 1) * x->src, x->dst) + x->taps) *
		plan->pitch;
	struct tcv_dot_picks *picks = &plan->picks;

	*picks = (struct tcv_dot_picks){
		.readable = plan->readable,
		.window = TCV_DOT_WINDOW / (span > TCV_DOT_WINDOW / 2 ? 1 : 2),
		.pitch = plan->pitch,
		.channels = plan->pixel,
		.table_stride = x->count + 2 * TCV_DOT_BATCH,
	};
	memcpy(picks->bytes, plan->ring_of, sizeof(picks->bytes));
	if (plan->feed == TCV_DOT_FEED_BYTES && span <= picks->window &&
	    plan->readable >= picks->window &&
	    x->taps <= 4 * TCV_DOT_PICKED_GROUPS &&
	    (plan->streams == 1 || plan->pixel == 1))
		picks->groups = DIV_ROUND_UP(x->taps, 4);
}

static void describe_shape(struct tcv_dot_plan *plan)
{
	struct tcv_dot_shape *shape = &plan->shape;
	u32 panels = 1;

	*shape = plan->pass->kernels->dot_shape;
	plan->flip = tcv_small_int_sign(plan->pass->geom.type) ^
		     tcv_dot_centre(*shape);
	if (!shape->picks || plan->flip)
		plan->picks.groups = 0;
	if (plan->picks.groups)
		shape->rows = TCV_DOT_TILE;
	else
		panels =
			DIV_ROUND_UP(plan->columns * shape->rows, PANEL_PIXELS);

	plan->ring_columns = ring_columns(plan, shape->rows);
	plan->ring_stride = ring_stride(plan, shape->rows);
	plan->panel = DIV_ROUND_UP(plan->columns, panels);
	plan->panel_batches = DIV_ROUND_UP(plan->planes * plan->elements,
					   panels * TCV_DOT_BATCH);
	plan->plane_bytes =
		ALIGN(plan->elements, TCV_DOT_MAX_ROWS) * shape->group;
	plan->tiers =
		DIV_ROUND_UP(plan->y.taps - 1 + shape->rows, shape->group);
}

void tcv_dot_describe(struct tcv_dot_plan *plan, const struct tcv_pass *pass,
		      u64 *arena)
{
	const struct tcv_geometry *geom = &pass->geom;
	u64 x_bytes;

	tcv_alloc(arena, sizeof(*plan));
	plan->pass = pass;
	plan->x = tcv_resample_axis_of(geom, pass->filter, false);
	plan->y = tcv_resample_axis_of(geom, pass->filter, true);
	tcv_resample_describe_axis(&plan->x, arena);
	tcv_resample_describe_axis(&plan->y, arena);
	plan->planes = pass->sink.in_planes;
	plan->pixel = geom->channels / plan->planes;
	plan->elements = ALIGN(geom->width * plan->pixel, TCV_DOT_BATCH);
	describe_feed(plan, arena);
	describe_picks(plan);

	x_bytes = max_t(u64, weight_bytes(&plan->x),
			table_entries(&plan->picks) * sizeof(u32));
	plan->x_dots = tcv_alloc(arena, plan->elements * sizeof(*plan->x_dots));
	plan->y_dots = tcv_alloc(arena, geom->height * sizeof(*plan->y_dots));
	plan->x_weights = tcv_alloc(arena, x_bytes);
	plan->y_weights = tcv_alloc(arena, weight_bytes(&plan->y));
	describe_shape(plan);
}

/* Packs the weights of each output, and describes it in every @step-th of @dots. */
static void pack_axis(struct tcv_dot_shape shape,
		      const struct tcv_resample_axis *axis, s32 origin,
		      struct tcv_dot *dots, size_t step, u8 *weights)
{
	const u32 bits = __builtin_ctz(shape.group);
	u32 used = 0;

	for (u32 n = 0; n < axis->count; n++, dots += step) {
		const u32 first = axis->reach[n].first - origin;
		const u32 groups =
			tcv_dot_pack(shape, tcv_resample_weights(axis, n),
				     axis->reach[n].count,
				     first & (shape.group - 1), weights + used);

		*dots = (struct tcv_dot){ used, 0, first >> bits, groups };
		used += groups * shape.group * sizeof(s32);
	}
}

static void plan_picks(struct tcv_dot_plan *plan)
{
	const struct tcv_resample_axis *x = &plan->x;
	const size_t stride = plan->picks.table_stride;
	u32 *table = (u32 *)plan->x_weights;

	plan->picks.table = table;
	memset(table, 0, table_entries(&plan->picks) * sizeof(*table));
	for (u32 n = 0; n < x->count; n++) {
		table[n] = (x->reach[n].first - plan->left) * plan->pitch;
		tcv_dot_pack_picked(tcv_resample_weights(x, n),
				    x->reach[n].count, table + n, stride);
	}
	for (size_t n = x->count; n < stride; n++)
		table[n] = table[n - 1];
}

static void plan_rings(struct tcv_dot_plan *plan)
{
	const size_t pixel = plan->pixel, count = plan->x.count * pixel;
	struct tcv_dot *dots = plan->x_dots;

	pack_axis(plan->shape, &plan->x, plan->left, dots, pixel,
		  plan->x_weights);
	for (u32 c = 0; pixel > 1 && c < pixel; c++) {
		const u32 ring = plan->ring_of[c] * plan->ring_stride;

		for (size_t at = 0; at < count; at += pixel) {
			dots[at + c] = dots[at];
			dots[at + c].ring = ring;
		}
	}
	for (size_t at = count; at < plan->elements; at++)
		dots[at] = dots[count - 1];

	if (plan->feed != TCV_DOT_FEED_BYTES && plan->in_place < plan->columns)
		tcv_source_select_run(&plan->pass->source, &plan->selection,
				      plan->left + plan->in_place,
				      plan->columns - plan->in_place);
}

void tcv_dot_weigh(struct tcv_dot_plan *plan)
{
	tcv_resample_estimate(&plan->x, plan->pass->kernels);
	tcv_resample_estimate(&plan->y, plan->pass->kernels);
	tcv_resample_weigh_axis(&plan->x, false);
	tcv_resample_weigh_axis(&plan->y, false);
	if (plan->picks.groups)
		plan_picks(plan);
	else
		plan_rings(plan);
	pack_axis(plan->shape, &plan->y, plan->top, plan->y_dots, 1,
		  plan->y_weights);
}
