// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* The shapes and parameters of random operations. */
#include "../pool/window.h"
#include "sample.h"

#define MOST_IMAGES 4

static const u8 pool_types[] = {
	DRM_TINYCV_TYPE_U8,  DRM_TINYCV_TYPE_S8,  DRM_TINYCV_TYPE_U16,
	DRM_TINYCV_TYPE_S16, DRM_TINYCV_TYPE_F16, DRM_TINYCV_TYPE_F32,
};

static const u8 tensor_types[] = {
	DRM_TINYCV_TYPE_U8,
	DRM_TINYCV_TYPE_S8,
	DRM_TINYCV_TYPE_F16,
	DRM_TINYCV_TYPE_F32,
};

/* A resize takes the first three, a letterbox all. */
static const u8 rgb_formats[] = {
	DRM_TINYCV_FORMAT_NONE,	      DRM_TINYCV_FORMAT_RGB,
	DRM_TINYCV_FORMAT_BGR,	      DRM_TINYCV_FORMAT_RGB_PLANAR,
	DRM_TINYCV_FORMAT_BGR_PLANAR,
};

static void set_format(struct drm_tinycv_image *image, struct tcv_random *r,
		       u32 format)
{
	image->format = format;
	image->channels = format == DRM_TINYCV_FORMAT_NONE ? 3 : 0;
	if (tcv_random_chance(r, 2))
		image->channels = tcv_channels(image);
	if (tcv_is_yuv(image)) {
		image->matrix = tcv_random_in(r, 0, DRM_TINYCV_MATRIX_BT709);
		image->range = tcv_random_in(r, 0, DRM_TINYCV_RANGE_FULL);
	}
}

/* Any interleaved pixel of @type. */
static void set_pixel(struct drm_tinycv_image *image, struct tcv_random *r,
		      u32 type, u32 elements)
{
	image->type = type;
	if (tcv_random_chance(r, 4))
		set_format(image, r,
			   tcv_random_in(r, 0, DRM_TINYCV_FORMAT_BGRA));
	else if (tcv_random_chance(r, 2))
		image->channels = tcv_random_in(r, 1, 4);
	else
		image->channels = tcv_random_size(r, clamp(elements / 16, 1U,
							   TCV_MAX_CHANNELS));
}

static u32 random_length(struct tcv_random *r, u32 most)
{
	most = clamp(most, 1U, TCV_MAX_SIZE);
	return tcv_random_chance(r, 2) ? tcv_random_in(r, 1, most) :
					 tcv_random_size(r, most);
}

static void set_size(struct drm_tinycv_image *image, struct tcv_random *r,
		     u32 elements)
{
	u32 pixels = max(elements / tcv_channels(image), 1U);
	u32 side = tcv_random_size(r, 2U << fls64(pixels) / 2);
	u32 other;

	side = max(min(side, min(pixels, TCV_MAX_SIZE)), 1U);
	other = random_length(r, pixels / side);
	image->width = tcv_random_chance(r, 4) ? side : other;
	image->height = side + other - image->width;
}

static struct drm_tinycv_rect random_rect(const struct drm_tinycv_image *image,
					  struct tcv_random *r)
{
	struct drm_tinycv_rect rect = {};

	if (!tcv_random_chance(r, 2))
		return rect;
	rect.width = tcv_random_in(r, 1, image->width);
	rect.height = tcv_random_in(r, 1, image->height);
	rect.x = tcv_random_in(r, 0, image->width - rect.width);
	rect.y = tcv_random_in(r, 0, image->height - rect.height);
	return rect;
}

/* Whole ratios have paths of their own, which chance would seldom reach. */
static void scale_by_whole_ratio(struct drm_tinycv_op *op, struct tcv_random *r)
{
	u32 across = tcv_random_in(r, 1, min(op->src.width, 4U));
	u32 down = min(across, op->src.height);

	op->dst.width = op->src.width / across;
	op->dst.height = op->src.height / down;
	op->src.width = op->dst.width * across;
	op->src.height = op->dst.height * down;
}

static void set_scaling(struct drm_tinycv_op *op,
			struct drm_tinycv_resize *resize, struct tcv_random *r,
			u32 elements)
{
	bool any_type = op->src.type > DRM_TINYCV_TYPE_S16;

	set_size(&op->src, r, elements);
	if (tcv_random_chance(r, 6))
		scale_by_whole_ratio(op, r);
	else
		set_size(&op->dst, r, elements);

	resize->crop = random_rect(&op->src, r);
	resize->filter =
		any_type ? DRM_TINYCV_FILTER_NEAREST :
			   tcv_random_in(r, 0, DRM_TINYCV_FILTER_ANTIALIAS);
	if (resize->filter <= DRM_TINYCV_FILTER_NEAREST)
		resize->coords =
			tcv_random_in(r, 0, DRM_TINYCV_COORDS_ASYMMETRIC);
}

static void make_resize(struct drm_tinycv_op *op, struct tcv_random *r,
			u32 elements)
{
	u32 last_type = tcv_random_chance(r, 4) ? TCV_LAST_TYPE :
						  DRM_TINYCV_TYPE_S16;

	if (tcv_random_chance(r, 3)) {
		set_format(&op->src, r,
			   tcv_random_in(r, DRM_TINYCV_FORMAT_GRAY,
					 DRM_TINYCV_FORMAT_UYVY));
		set_format(&op->dst, r,
			   rgb_formats[tcv_random_in(r, !tcv_is_yuv(&op->src),
						     2)]);
	} else {
		set_pixel(&op->src, r, tcv_random_in(r, 0, last_type),
			  elements);
		op->dst = op->src;
	}
	set_scaling(op, &op->resize, r, elements);
}

static void make_letterbox(struct drm_tinycv_op *op, struct tcv_random *r,
			   u32 elements)
{
	static const u8 plain_channels[] = { 1, 3, 4 };

	set_format(&op->src, r, tcv_random_in(r, 0, DRM_TINYCV_FORMAT_UYVY));
	if (op->src.format == DRM_TINYCV_FORMAT_NONE)
		op->src.channels = tcv_random_of(r, plain_channels);
	set_format(&op->dst, r, tcv_random_of(r, rgb_formats));
	op->dst.type = tcv_random_of(r, tensor_types);

	set_scaling(op, &op->letterbox.resize, r, elements);
	op->letterbox.content = random_rect(&op->dst, r);
	tcv_random_bytes(r, op->letterbox.fill, sizeof(op->letterbox.fill));
}

static struct tcv_windows random_windows(struct tcv_random *r, u32 size)
{
	struct tcv_windows axis = { .stride = 1, .dilation = 1 };
	u32 most = min(size + 2, TCV_MAX_WINDOW);

	axis.kernel = tcv_random_chance(r, 8) ? size : random_length(r, most);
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
	set_pixel(&op->src, r, tcv_random_of(r, pool_types), elements);
	set_size(&op->src, r, elements);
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
	u32 size = random_length(r, *length) - 1;

	*length -= size;
	return size;
}

static void make_border(struct drm_tinycv_op *op, struct tcv_random *r,
			u32 elements)
{
	struct drm_tinycv_border *border = &op->border;
	u32 channels, bits;

	set_pixel(&op->dst, r, tcv_random_in(r, 0, TCV_LAST_TYPE), elements);
	set_size(&op->dst, r, elements);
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
	set_pixel(&op->src, r, tcv_random_in(r, 0, TCV_LAST_TYPE), elements);
	set_size(&op->src, r, elements);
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

static void (*const makers[TCV_SAMPLE_KINDS])(struct drm_tinycv_op *op,
					      struct tcv_random *r,
					      u32 elements) = {
	[DRM_TINYCV_OP_RESIZE] = make_resize,
	[DRM_TINYCV_OP_POOL] = make_pool,
	[DRM_TINYCV_OP_BORDER] = make_border,
	[DRM_TINYCV_OP_LETTERBOX] = make_letterbox,
	[DRM_TINYCV_OP_ORIENT] = make_orient,
	[DRM_TINYCV_OP_ROTL] = make_rotl,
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

	sample->table_size = tcv_table_size(op);
	if (op->dst.type == DRM_TINYCV_TYPE_U8 && tcv_random_chance(random, 2))
		sample->table_size = 0;
	tcv_random_bytes(random, sample->table, sample->table_size);
}
