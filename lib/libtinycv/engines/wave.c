// SPDX-License-Identifier: MIT
/*
 * Planes are compared by their addresses, from first byte to last. Neighbours
 * are joined, so a frame and a tensor are two spans however many crops they have.
 */
#include "wave.h"

/* A wave ends when its planes are more scattered than this. */
#define MAX_SPANS 128

struct span {
	u64 start;
	u64 end;
	u32 stride;
	bool written;
};

struct spans {
	u32 count;
	struct span list[MAX_SPANS];
};

static u32 list_planes(struct span *spans, const struct drm_tinycv_image *image,
		       const struct tcv_buffer *memory, bool written)
{
	u32 i;

	for (i = 0; i < DRM_TINYCV_MAX_PLANES && memory[i].size; i++) {
		struct tcv_region region = tcv_region(image, i);
		u64 start = memory[i].address + region.offset;

		spans[i] = (struct span){ start,
					  start + tcv_region_extent(&region),
					  region.stride, written };
	}
	return i;
}

static bool conflicts(const struct spans *spans, const struct span *span)
{
	for (u32 i = 0; i < spans->count; i++) {
		const struct span *other = &spans->list[i];

		if ((span->written || other->written) &&
		    span->start < other->end && other->start < span->end)
			return true;
	}
	return false;
}

/* The padding after a last row does not keep two images apart. */
static void add(struct spans *spans, const struct span *span)
{
	for (u32 i = 0; i < spans->count; i++) {
		struct span *other = &spans->list[i];

		if (span->written == other->written &&
		    span->start < other->end + span->stride &&
		    other->start < span->end + span->stride) {
			other->start = min(other->start, span->start);
			other->end = max(other->end, span->end);
			return;
		}
	}
	spans->list[spans->count++] = *span;
}

static bool try_to_add(struct spans *spans, const struct tcv_task *task)
{
	struct span own[TCVL_TASK_PLANES];
	u32 count = list_planes(own, &task->op.src, task->src, false);

	count += list_planes(own + count, &task->op.dst, task->dst, true);
	if (spans->count + count > MAX_SPANS)
		return false;

	for (u32 i = 0; i < count; i++)
		if (conflicts(spans, &own[i]))
			return false;
	for (u32 i = 0; i < count; i++)
		add(spans, &own[i]);
	return true;
}

u32 tcvl_wave_end(const struct tcvl_job *job, u32 first)
{
	struct spans spans;
	u32 end = first;

	spans.count = 0;
	while (end < job->count && try_to_add(&spans, &job->tasks[end]))
		end++;
	return end;
}
