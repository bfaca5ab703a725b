// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* For each block of lines, the layers run in turn, and then the encoder does. */
#include "yuv.h"
#include "yuv_route.h"

struct tcv_yuv_plan {
	struct tcv_yuv_route route;
	const struct tcv_layer *layers[TCV_MAX_LAYERS];
	u32 width;
	u32 height;
};

/*
 * @block: The planes of a block in scratch memory.
 * @first: The first line of the current block.
 * @end: One past the last line of the band.
 * @part: The layer that is running, or one past the last for the encoder.
 */
struct tcv_yuv_cursor {
	const struct tcv_yuv_plan *plan;
	const struct tcv_band *band;
	struct tcv_layer_cursor *layers[TCV_MAX_LAYERS];
	struct tcv_encoder_cursor encoder;
	u8 *block[DRM_TINYCV_MAX_PLANES];
	u32 first;
	u32 end;
	u32 part;
};

static void alloc_cursor(struct tcv_yuv_cursor *at,
			 const struct tcv_yuv_route *route, u64 *arena)
{
	tcv_alloc(arena, sizeof(*at));
	for (u32 p = 0; p < DRM_TINYCV_MAX_PLANES; p++)
		at->block[p] =
			tcv_alloc(arena, (u64)route->block_rows[p] *
						 route->encoder.in_stride[p]);
	tcv_encoder_alloc(&at->encoder, &route->encoder, arena);
}

static u64 encoder_work(const struct tcv_yuv_route *route, u32 width,
			u32 height)
{
	const u32 strips = route->columns ? width / route->lines : 0;

	return strips *
		       tcv_encoder_work(&route->encoder, route->lines, height) +
	       tcv_encoder_work(&route->encoder, width - strips * route->lines,
				height);
}

void tcv_yuv_needs(const struct tcv_canvas *canvas,
		   const struct drm_tinycv_op *op, struct tcv_needs *needs)
{
	struct tcv_yuv_cursor cursor;
	struct tcv_yuv_route route;

	tcv_yuv_choose_route(&route, canvas, op);
	tcv_alloc(&needs->plan, sizeof(struct tcv_yuv_plan));
	alloc_cursor(&cursor, &route, &needs->cursor);
	for (u32 i = 0; i < route.layers; i++) {
		struct tcv_canvas layer = *canvas;

		tcv_yuv_describe_layer(&layer, &route, op, i);
		tcv_layer_needs(&layer, op, needs);
	}
	if (route.encodes)
		needs->work +=
			encoder_work(&route, canvas->width, canvas->height);
}

const struct tcv_yuv_plan *tcv_yuv_make_plan(const struct tcv_canvas *canvas,
					     const struct drm_tinycv_op *op,
					     const struct tcv_kernels *kernels,
					     u64 *arena)
{
	struct tcv_yuv_plan *plan = tcv_alloc(arena, sizeof(*plan));

	tcv_yuv_choose_route(&plan->route, canvas, op);
	plan->route.encoder.kernels = kernels;
	plan->width = canvas->width;
	plan->height = canvas->height;
	for (u32 i = 0; i < plan->route.layers; i++) {
		struct tcv_canvas layer = *canvas;

		tcv_yuv_describe_layer(&layer, &plan->route, op, i);
		plan->layers[i] = tcv_layer_plan(&layer, op, kernels, arena);
	}
	return plan;
}

struct tcv_yuv_cursor *tcv_yuv_open(const struct tcv_yuv_plan *plan,
				    const struct tcv_band *band, u64 *arena)
{
	struct tcv_yuv_cursor *at = tcv_arena_next(arena);

	alloc_cursor(at, &plan->route, arena);
	at->plan = plan;
	at->band = band;
	at->encoder.dst = band->dst;
	for (u32 i = 0; i < plan->route.layers; i++)
		at->layers[i] = tcv_layer_open(plan->layers[i], arena);
	return at;
}

static u32 block_end(const struct tcv_yuv_cursor *at)
{
	return min(at->first + at->plan->route.lines, at->end);
}

static void start_layer(struct tcv_yuv_cursor *at)
{
	const struct tcv_yuv_route *route = &at->plan->route;
	u8 *const *planes = route->encodes ? at->block : at->band->dst;
	const u8 *own = route->planes[at->part];
	const u32 shift = at->part ? route->shift : 0;
	const struct tcv_rows rows = {
		.planes = { planes[own[0]], planes[own[1]] },
		.top = route->encodes ? at->first >> shift : 0,
		.first = at->first >> shift,
		.end = (block_end(at) + shift) >> shift,
	};

	tcv_layer_start(at->layers[at->part], &rows);
}

static void start_encoder(struct tcv_yuv_cursor *at)
{
	const struct tcv_yuv_plan *plan = at->plan;
	const struct tcv_yuv_route *route = &plan->route;
	struct tcv_encoder_cursor *encoder = &at->encoder;
	const u32 lines = block_end(at) - at->first;

	memcpy(encoder->in, at->block, sizeof(encoder->in));
	for (u32 p = 0; !route->layers && p < DRM_TINYCV_MAX_PLANES; p++)
		if (route->encoder.in_stride[p])
			encoder->in[p] = at->band->src[p] + route->corners[p];
	if (!route->layers && route->encoder.input != TCV_INPUT_PLANES)
		encoder->in[0] += at->first * route->encoder.in_stride[0];
	encoder->rect =
		(struct drm_tinycv_rect){ 0, at->first, plan->width, lines };
	if (route->columns)
		encoder->rect = (struct drm_tinycv_rect){ at->first, 0, lines,
							  plan->height };
	encoder->x = 0;
	encoder->y = 0;
}

static void start_part(struct tcv_yuv_cursor *at)
{
	if (at->part < at->plan->route.layers)
		start_layer(at);
	else
		start_encoder(at);
}

/*
 * Where the share of the rows from @y on begins. Lines that share their chroma
 * belong to the band that has the first of them.
 */
static u32 line_at(const struct tcv_yuv_plan *plan, u32 y)
{
	const u32 lines = plan->route.columns ? plan->width : plan->height;
	const u32 line = y * lines / plan->height;

	return min(line + (line & plan->route.shift), lines);
}

void tcv_yuv_start(struct tcv_yuv_cursor *at)
{
	at->first = line_at(at->plan, at->band->first);
	at->end = line_at(at->plan, at->band->end);
	at->part = 0;
	for (u32 i = 0; i < at->plan->route.layers; i++)
		tcv_layer_bind(at->layers[i], at->band->src);
	if (at->first < at->end)
		start_part(at);
}

bool tcv_yuv_run(struct tcv_yuv_cursor *at, s32 *budget)
{
	const struct tcv_yuv_route *route = &at->plan->route;

	while (at->first < at->end) {
		if (!(at->part < route->layers ?
			      tcv_layer_run(at->layers[at->part], budget) :
			      tcv_encoder_run(&route->encoder, &at->encoder,
					      budget)))
			return false;
		if (++at->part == route->layers + route->encodes) {
			at->part = 0;
			at->first = block_end(at);
		}
		if (at->first < at->end)
			start_part(at);
	}
	return true;
}
