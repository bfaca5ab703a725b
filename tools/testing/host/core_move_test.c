// SPDX-License-Identifier: MIT
/* Border, orient and rotl against their definitions, element by element. */
#include "trial.h"

static struct trial trial;

/* Puts the right value of one destination element at @to. */
typedef void (*model_fn)(u8 *to, u32 index, u32 x, u32 y, u32 channel);

static void follow(u32 kind, model_fn model)
{
	const struct drm_tinycv_image *dst = &trial.sample.op.dst;

	for (u32 seed = 0; seed < trial_count(800); seed++) {
		u32 channels, elements;

		trial_begin_random(&trial, kind, seed,
				   seed % 32 ? 1000 : 50000);
		channels = tcv_channels(dst);
		elements = dst->batch * dst->height * dst->width * channels;

		for (u32 i = 0; i < elements; i++) {
			u32 x = i / channels % dst->width;
			u32 row = i / channels / dst->width;
			u32 index = row / dst->height, y = row % dst->height;

			model(element_at(dst, trial.want, index, x, y,
					 i % channels),
			      index, x, y, i % channels);
		}
		trial_run(&trial, &tcv_scalar_kernels, TCV_PIECE, 0, 1);
		trial_compare(&trial);
		trial_end(&trial);
	}
}

/* Bounces or wraps at the edges until it is inside; -1 for the constant. */
static int walk_inside(u32 mode, int at, int length)
{
	int skip = mode == DRM_TINYCV_BORDER_REFLECT101;

	while (at < 0 || at >= length) {
		if (mode == DRM_TINYCV_BORDER_CONSTANT)
			return -1;
		if (mode == DRM_TINYCV_BORDER_REPLICATE || length == 1)
			at = at < 0 ? 0 : length - 1;
		else if (mode == DRM_TINYCV_BORDER_WRAP)
			at += at < 0 ? length : -length;
		else
			at = at < 0 ? -at - 1 + skip :
				      2 * length - 1 - at - skip;
	}
	return at;
}

static void border_model(u8 *to, u32 index, u32 x, u32 y, u32 channel)
{
	const struct drm_tinycv_op *op = &trial.sample.op;
	const struct drm_tinycv_edges *size = &op->border.size;
	int column = walk_inside(op->border.mode, x - size->left,
				 op->dst.width - size->left - size->right);
	int row = walk_inside(op->border.mode, y - size->top,
			      op->dst.height - size->top - size->bottom);
	const void *from;

	if (column < 0 || row < 0)
		from = &op->border.value[tcv_channels(&op->dst) > 4 ? 0 :
								      channel];
	else if (tcv_in_place(op))
		from = element_at(&op->dst, trial.before, index,
				  column + size->left, row + size->top,
				  channel);
	else
		from = element_at(&op->src, trial.src, index, column, row,
				  channel);
	memcpy(to, from, tcv_type_size(op->dst.type));
}

struct position {
	u32 x, y, width, height;
};

/* Undoes the transposition, the flips and the turns, in that order. */
static void orient_model(u8 *to, u32 index, u32 x, u32 y, u32 channel)
{
	const struct drm_tinycv_op *op = &trial.sample.op;
	struct position p = { x, y, op->dst.width, op->dst.height };

	if (op->orient.flags & DRM_TINYCV_ORIENT_TRANSPOSE)
		p = (struct position){ p.y, p.x, p.height, p.width };
	if (op->orient.flags & DRM_TINYCV_ORIENT_FLIP_H)
		p.x = p.width - 1 - p.x;
	if (op->orient.flags & DRM_TINYCV_ORIENT_FLIP_V)
		p.y = p.height - 1 - p.y;
	for (u32 i = 0; i < op->orient.turns; i++)
		p = (struct position){ p.y, p.width - 1 - p.x, p.height,
				       p.width };

	memcpy(to, element_at(&op->src, trial.src, index, p.x, p.y, channel),
	       tcv_type_size(op->dst.type));
}

static void rotl_model(u8 *to, u32 index, u32 x, u32 y, u32 channel)
{
	const struct drm_tinycv_op *op = &trial.sample.op;
	u32 size = tcv_type_size(op->dst.type), width = 8 * size;
	u32 value = 0, rotated = 0;

	memcpy(&value, element_at(&op->src, trial.src, index, x, y, channel),
	       size);
	for (u64 bit = 0; bit < width; bit++)
		rotated |= (value >> bit & 1) << (bit + op->rotl.bits) % width;
	memcpy(to, &rotated, size);
}

static void border_follows_the_definition(void **state)
{
	follow(DRM_TINYCV_OP_BORDER, border_model);
}

static void orient_follows_the_definition(void **state)
{
	follow(DRM_TINYCV_OP_ORIENT, orient_model);
}

static void rotl_follows_the_definition(void **state)
{
	follow(DRM_TINYCV_OP_ROTL, rotl_model);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(border_follows_the_definition),
		cmocka_unit_test(orient_follows_the_definition),
		cmocka_unit_test(rotl_follows_the_definition),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
