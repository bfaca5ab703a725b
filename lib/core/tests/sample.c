// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The shapes and parameters of random operations. */
#include "../pixels/packer.h"
#include "../pool/window.h"
#include "sample.h"
#include "sample_parts.h"

#define MOST_IMAGES 4

static const u8 pool_types[] = {
	DRM_TINYCV_TYPE_U8,  DRM_TINYCV_TYPE_S8,  DRM_TINYCV_TYPE_U16,
	DRM_TINYCV_TYPE_S16, DRM_TINYCV_TYPE_F16, DRM_TINYCV_TYPE_F32,
};

static struct tcv_windows random_windows(struct tcv_random *r, u32 size)
{
	struct tcv_windows axis = { .stride = 1, .dilation = 1 };
	u32 most = min(size + 2, TCV_MAX_WINDOW);

	axis.kernel = tcv_random_chance(r, 8) ? size :
						tcv_sample_length(r, most);
	if (tcv_random_chance(r, 3))
		axis.kernel = tcv_random_in(r, 1, 5);
	if (tcv_random_chance(r, 2))
		axis.stride =
			tcv_random_size(r, tcv_random_chance(r, 4) ? most : 4);
	if (tcv_random_chance(r, 4))
		axis.dilation = tcv_random_size(r, most / axis.kernel + 1);
	if (tcv_random_chance(r, 2)) {
		most = min(tcv_window_extent(&axis), most);
		axis.before = tcv_random_in(r, 0, most);
		axis.after = tcv_random_in(r, 0, most);
	}
	return axis;
}

/* Whether the windows that were drawn are valid, and not too many. */
static bool try_windows(struct drm_tinycv_op *op, struct tcv_random *r,
			u32 elements)
{
	struct tcv_windows x = random_windows(r, op->src.width);
	struct tcv_windows y = random_windows(r, op->src.height);
	struct drm_tinycv_pool *pool = &op->pool;
	struct drm_tinycv_refusal why;
	u64 results, taps = 1;

	pool->kernel_x = x.kernel;
	pool->kernel_y = y.kernel;
	pool->stride_x = x.stride;
	pool->stride_y = y.stride;
	pool->dilation_x = x.dilation;
	pool->dilation_y = y.dilation;
	pool->padding = (struct drm_tinycv_edges){ y.before, x.after, y.after,
						   x.before };
	if (tcv_pool_size(pool, op->src.width, op->src.height, &op->dst.width,
			  &op->dst.height, &why))
		return false;

	/* Float windows cost their area. */
	if (op->src.type >= DRM_TINYCV_TYPE_F16 &&
	    pool->mode != DRM_TINYCV_POOL_MAX)
		taps = DIV_ROUND_UP(x.kernel * y.kernel, 32);
	results = (u64)op->dst.width * op->dst.height * tcv_channels(&op->dst);
	return results * taps <= max(elements, tcv_channels(&op->dst));
}

static void make_pool(struct drm_tinycv_op *op, struct tcv_random *r,
		      u32 elements)
{
	tcv_sample_pixel(&op->src, r, tcv_random_of(r, pool_types), elements);
	tcv_sample_size(&op->src, r, elements);
	op->dst = op->src;
	op->pool.mode = tcv_random_in(r, 0, DRM_TINYCV_POOL_L2);
	op->pool.flags =
		tcv_random_in(r, 0,
			      DRM_TINYCV_POOL_CEIL | DRM_TINYCV_POOL_COUNT_PAD);
	while (!try_windows(op, r, elements))
		;
}

/* Takes a border, which can be far wider than the rest, out of @length. */
static u32 take_border(struct tcv_random *r, u32 *length)
{
	u32 size = tcv_sample_length(r, *length) - 1;

	*length -= size;
	return size;
}

static void make_border(struct drm_tinycv_op *op, struct tcv_random *r,
			u32 elements)
{
	struct drm_tinycv_border *border = &op->border;
	u32 channels, bits;

	tcv_sample_pixel(&op->dst, r, tcv_random_in(r, 0, TCV_LAST_TYPE),
			 elements);
	tcv_sample_size(&op->dst, r, elements);
	op->src = op->dst;
	border->size.top = take_border(r, &op->src.height);
	border->size.bottom = take_border(r, &op->src.height);
	border->size.left = take_border(r, &op->src.width);
	border->size.right = take_border(r, &op->src.width);
	border->mode = tcv_random_in(r, 0, DRM_TINYCV_BORDER_WRAP);

	if (tcv_random_chance(r, 2)) {
		border->flags = DRM_TINYCV_BORDER_IN_PLACE;
		memset(&op->src, 0, sizeof(op->src));
	}
	if (border->mode != DRM_TINYCV_BORDER_CONSTANT)
		return;

	channels = tcv_channels(&op->dst);
	bits = 8 * tcv_type_size(op->dst.type);
	for (u32 i = 0; i < (channels > 4 ? 1 : channels); i++)
		border->value[i] = tcv_random_bits(r) >> (64 - bits);
}

static void make_same_size(struct drm_tinycv_op *op, struct tcv_random *r,
			   u32 elements)
{
	tcv_sample_pixel(&op->src, r, tcv_random_in(r, 0, TCV_LAST_TYPE),
			 elements);
	tcv_sample_size(&op->src, r, elements);
	op->dst = op->src;
}

static void make_orient(struct drm_tinycv_op *op, struct tcv_random *r,
			u32 elements)
{
	struct drm_tinycv_orient *orient = &op->orient;

	make_same_size(op, r, elements);
	orient->turns = tcv_random_in(r, 0, 3);
	orient->flags =
		tcv_random_in(r, 0, 2 * DRM_TINYCV_ORIENT_TRANSPOSE - 1);
	if (orient->turns % 2 ==
	    !(orient->flags & DRM_TINYCV_ORIENT_TRANSPOSE)) {
		op->dst.width = op->src.height;
		op->dst.height = op->src.width;
	}
}

static void make_rotl(struct drm_tinycv_op *op, struct tcv_random *r,
		      u32 elements)
{
	make_same_size(op, r, elements);
	op->rotl.bits =
		tcv_random_in(r, 0, tcv_random_chance(r, 4) ? U32_MAX : 32);
}

static u32 random_taps(struct tcv_random *r, u32 most)
{
	return (tcv_random_size(r, most) - 1) | 1;
}

/* The cost of a blur is its taps, so a large one gets a small image. */
static void make_blur(struct drm_tinycv_op *op, struct tcv_random *r,
		      u32 elements)
{
	struct drm_tinycv_blur *blur = &op->blur;
	u32 most = tcv_random_chance(r, 4) ? DRM_TINYCV_BLUR_MAX_KERNEL : 15;

	blur->kernel_x = random_taps(r, most);
	blur->kernel_y = random_taps(r, most);
	blur->mode = tcv_random_in(r, 0, DRM_TINYCV_BORDER_WRAP);
	elements /= DIV_ROUND_UP(blur->kernel_x + blur->kernel_y, 8);
	tcv_sample_pixel(&op->src, r,
			 tcv_random_chance(r, 3) ? DRM_TINYCV_TYPE_F32 :
						   DRM_TINYCV_TYPE_U8,
			 elements);
	tcv_sample_size(&op->src, r, elements);
	op->dst = op->src;
}

/* Returns where the next axis goes. */
static u8 *make_weights(u8 *table, struct tcv_random *r, u32 taps)
{
	u32 left = DRM_TINYCV_BLUR_UNIT / 2;

	for (size_t i = taps / 2; i; i--) {
		u32 weight = tcv_random_in(r, 0, left / (u32)i);

		tcv_store32(table + i * sizeof(u32), weight);
		left -= weight;
	}
	tcv_store32(table, 2 * left);
	return table + (taps / 2 + 1) * sizeof(u32);
}

static void make_mappings(struct tcv_sample *sample, struct tcv_random *r)
{
	struct drm_tinycv_mapping mapping;

	if (tcv_random_chance(r, 3))
		sample->table_size = 0;
	for (size_t at = 0; at < sample->table_size; at += sizeof(mapping)) {
		mapping = tcv_sample_mapping(r, sample->op.dst.type);
		memcpy(sample->table + at, &mapping, sizeof(mapping));
	}
}

static void make_table(struct tcv_sample *sample, struct tcv_random *r)
{
	const struct drm_tinycv_op *op = &sample->op;
	bool colours = op->kind == DRM_TINYCV_OP_LETTERBOX ||
		       tcv_is_packed(op) || op->dst.format ||
		       op->dst.channels == 3;

	sample->table_size = tcv_is_yuv(&op->dst) ? 0 : tcv_table_size(op);
	if (op->kind == DRM_TINYCV_OP_BLUR) {
		make_weights(make_weights(sample->table, r, op->blur.kernel_x),
			     r, op->blur.kernel_y);
		return;
	}
	if (op->kind == DRM_TINYCV_OP_WARP && op->src.type == op->dst.type &&
	    op->src.type != DRM_TINYCV_TYPE_U8)
		sample->table_size = 0;
	if (op->src.type == DRM_TINYCV_TYPE_U16) {
		make_mappings(sample, r);
		return;
	}
	if (op->dst.type == DRM_TINYCV_TYPE_U8 &&
	    (!colours || tcv_random_chance(r, 2)))
		sample->table_size = 0;
	tcv_random_bytes(r, sample->table, sample->table_size);
}

static tcv_maker_fn *const makers[TCV_SAMPLE_KINDS] = {
	[DRM_TINYCV_OP_RESIZE] = tcv_make_resize,
	[DRM_TINYCV_OP_POOL] = make_pool,
	[DRM_TINYCV_OP_BORDER] = make_border,
	[DRM_TINYCV_OP_LETTERBOX] = tcv_make_letterbox,
	[DRM_TINYCV_OP_ORIENT] = make_orient,
	[DRM_TINYCV_OP_ROTL] = make_rotl,
	[DRM_TINYCV_OP_WARP] = tcv_make_warp,
	[DRM_TINYCV_OP_BLUR] = make_blur,
};

void tcv_sample_make(struct tcv_sample *sample, struct tcv_random *random,
		     u32 kind, u32 elements)
{
	struct drm_tinycv_op *op = &sample->op;
	u32 batch = 1;

	if (tcv_random_chance(random, 4))
		batch = tcv_random_in(random, 2, MOST_IMAGES);

	memset(op, 0, sizeof(*op));
	op->kind = kind;
	makers[kind](op, random, elements / batch);
	op->dst.batch = batch;
	op->src.batch = tcv_in_place(op) ? 0 : batch;
	tcv_sample_lay_out(sample, random);
	make_table(sample, random);
	if (!tcv_in_place(op) && tcv_random_chance(random, 6))
		op->hints = DRM_TINYCV_HINT_UNCACHED;
}
