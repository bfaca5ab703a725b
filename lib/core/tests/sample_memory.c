// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Where the images of a sample lie, and what they hold. */
#include "sample.h"
#include "sample_parts.h"

#define LONGEST_GAP 67U

/* Often none; never if there is no @random. */
static u32 gap(struct tcv_random *random, u32 longest)
{
	if (!random || tcv_random_chance(random, 3))
		return 0;
	return tcv_random_in(random, 1, min(longest, LONGEST_GAP));
}

/* Goes on from @end, and returns the new one. Any plane can come first or last. */
static size_t lay_out(struct drm_tinycv_image *image, struct tcv_random *random,
		      u64 end)
{
	u32 planes = tcv_planes(image);
	u32 first = random ? tcv_random_in(random, 0, planes - 1) : 0;
	u64 start = 0;

	image->batch = image->batch ?: 1;
	for (u32 i = 0; i < planes; i++) {
		u32 index = (first + i) % planes;
		struct drm_tinycv_plane *plane = &image->planes[index];
		struct tcv_region region = tcv_region(image, index);

		plane->offset = end + gap(random, LONGEST_GAP);
		plane->stride =
			region.row_bytes + gap(random, region.row_bytes + 4);
		end = plane->offset + (u64)(region.rows - 1) * plane->stride +
		      region.row_bytes;
		if (!i)
			start = plane->offset;
	}

	image->batch_stride = 0;
	if (image->batch > 1)
		image->batch_stride = end - start + gap(random, LONGEST_GAP);
	return end + (image->batch - 1) * image->batch_stride;
}

static size_t lay_out_positions(struct drm_tinycv_op *op,
				struct tcv_random *random, u64 end)
{
	struct tcv_region region = tcv_positions_region(op);

	region.offset = end + gap(random, LONGEST_GAP);
	region.stride = region.row_bytes + gap(random, region.row_bytes);
	op->warp.positions.offset = region.offset;
	op->warp.positions.stride = region.stride;
	return region.offset + tcv_region_extent(&region);
}

/* Whatever comes first or last lies next to a guard page. */
static size_t lay_out_sources(struct drm_tinycv_op *op,
			      struct tcv_random *random)
{
	if (!tcv_has_positions(op))
		return tcv_in_place(op) ? 0 : lay_out(&op->src, random, 0);
	if (random && tcv_random_chance(random, 2))
		return lay_out(&op->src, random,
			       lay_out_positions(op, random, 0));
	return lay_out_positions(op, random, lay_out(&op->src, random, 0));
}

void tcv_sample_lay_out(struct tcv_sample *sample, struct tcv_random *random)
{
	sample->src_size = lay_out_sources(&sample->op, random);
	sample->dst_size = lay_out(&sample->op.dst, random, 0);
}

void tcv_sample_pack(struct tcv_sample *sample)
{
	tcv_sample_lay_out(sample, NULL);
}

enum pattern {
	NOISE,
	EXTREMES,
	ONE_EXTREME,
	CLOSE,
	SPECIAL,
	PATTERNS
};

struct painter {
	struct tcv_random *random;
	u8 *buffer;
	enum pattern pattern;
	u32 size;
	u32 fraction_bits;
	u32 typical;
};

/* Where sums overflow, and where signs and classes of floats change. */
static u32 extreme(const struct painter *p, u32 choice)
{
	u32 sign = (u32)(BIT_ULL(8 * p->size) / 2);
	u32 infinity = sign - (1U << p->fraction_bits);
	const u32 magnitudes[] = {
		0,	  sign - 1,	infinity - 1, 1,
		infinity, infinity + 1, sign - 1,     1U << p->fraction_bits,
	};

	return magnitudes[choice / 2 % ARRAY_SIZE(magnitudes)] ^
	       (choice % 2 ? sign : 0);
}

/* Floats of either sign, a few powers of two apart, so that all bits count. */
static u32 close_to_typical(const struct painter *p, u32 noise)
{
	u32 sign = (u32)(BIT_ULL(8 * p->size) / 2);
	u32 spread = (8U << p->fraction_bits) - 1;

	return p->typical ^ (noise & (spread | sign));
}

static u32 element(const struct painter *p, u64 noise)
{
	u32 choice = noise >> 32;

	if (p->pattern == ONE_EXTREME)
		return extreme(p, p->typical);
	if (p->pattern == EXTREMES)
		return extreme(p, choice % 8);
	if (p->pattern == SPECIAL && choice < U32_MAX / 16)
		return extreme(p, choice);
	return close_to_typical(p, noise);
}

static int paint(void *context, u64 offset, u64 bytes)
{
	const struct painter *p = context;

	for (u8 *at = p->buffer + offset; bytes; bytes -= p->size) {
		u32 value = element(p, tcv_random_bits(p->random));

		for (u32 i = 0; i < p->size; i++, value >>= 8)
			*at++ = value;
	}
	return 0;
}

void tcv_sample_fill(const struct tcv_sample *sample, struct tcv_random *random,
		     u8 *src)
{
	const struct drm_tinycv_image *image = &sample->op.src;
	struct painter p = {
		.random = random,
		.buffer = src,
		.size = tcv_type_size(image->type),
	};

	if (image->type == DRM_TINYCV_TYPE_F16)
		p.fraction_bits = 10;
	if (image->type == DRM_TINYCV_TYPE_F32)
		p.fraction_bits = 23;
	p.typical = tcv_random_bits(random);
	p.pattern = tcv_random_in(random, 0, PATTERNS - 1);

	tcv_random_bytes(random, src, sample->src_size);
	if (tcv_has_positions(&sample->op))
		tcv_sample_positions(&sample->op, random, src);
	if (p.pattern == NOISE || (p.pattern >= CLOSE && !p.fraction_bits))
		return;

	for (u32 i = 0; i < tcv_src_planes(&sample->op); i++) {
		struct tcv_region region = tcv_region(image, i);

		tcv_walk_spans(&region, paint, &p);
	}
}

void tcv_sample_bind(const struct tcv_sample *sample, const void *src,
		     void *dst, struct tcv_task *task)
{
	task->op = sample->op;
	task->table = sample->table_size ? sample->table : NULL;
	for (u32 i = 0; i < DRM_TINYCV_MAX_PLANES; i++) {
		task->src[i] = (struct tcv_buffer){ (uintptr_t)src,
						    sample->src_size,
						    task->src };
		task->dst[i] = (struct tcv_buffer){ (uintptr_t)dst,
						    sample->dst_size,
						    task->dst };
	}
	task->positions = task->src[0];
}
