// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "weights.h"

/* About this many weights are computed at once, which spreads a filter's set-up. */
#define BLOCK_WEIGHTS 1024U

void tinycv_filter_init(struct tinycv_filter *filter,
			const struct tcv_resample_weights *weights,
			const struct tinycv_walk *walk,
			struct tinycv_run visible)
{
	const s32 length = walk->crop.length, start = walk->crop.start;
	/* Pixels of fill before the frame, and up to its end, as the crop is taken. */
	s32 before = walk->mirror ? start + length - (s32)walk->size : -start;
	u32 origin = clamp(before - 1, 0, length - 1);
	u32 end = clamp(before + (s32)walk->size + 1, 1, length);

	/* At the same size every filter is a copy, and this one has the fewest taps. */
	if (walk->crop.length == walk->content.length)
		weights = &tcv_triangle_weights;

	*filter = (struct tinycv_filter){
		.axis = { .filter = weights,
			  .src = length,
			  .dst = walk->content.length,
			  .origin = origin,
			  .readable = end - origin,
			  .x = visible.start,
			  .count = visible.length },
		.start = start + (walk->mirror ? length - 1 - origin : origin),
		.step = walk->mirror ? -1 : 1,
		.size = walk->size,
	};
	filter->axis.taps = tcv_resample_taps(&filter->axis);
}

static bool are_alike(const struct tcv_resample_axis *a,
		      const struct tcv_resample_axis *b)
{
	return a->filter == b->filter && a->src == b->src && a->dst == b->dst &&
	       a->origin == b->origin && a->readable == b->readable &&
	       a->x == b->x && a->count == b->count;
}

void tinycv_weights_select(struct tinycv_weights *cache,
			   const struct tinycv_filter *filter)
{
	if (are_alike(&cache->axis, &filter->axis))
		return;
	cache->axis = filter->axis;
	memset(cache->reach, 0, cache->axis.count * sizeof(*cache->reach));
}

static void weigh_block(struct tinycv_weights *cache, u32 n)
{
	struct tcv_resample_axis block = cache->axis;
	u32 outputs = DIV_ROUND_UP(BLOCK_WEIGHTS, block.taps);
	u32 first = n - n % outputs;
	u64 unused = 0;

	block.x += first;
	block.count = min(block.count - first, outputs);
	tcv_resample_describe_axis(&block, &unused);
	block.reach = cache->reach + first;
	block.weights = cache->values + (size_t)first * block.taps;
	tcv_resample_weigh_axis(&block, false);
}

struct tinycv_window tinycv_weights_of(struct tinycv_weights *cache, u32 n)
{
	const struct tcv_resample_reach *reach = &cache->reach[n];

	if (!reach->count)
		weigh_block(cache, n);
	return (struct tinycv_window){
		.first = reach->first,
		.count = reach->count,
		.weights = cache->values + (size_t)n * cache->axis.taps,
	};
}
