// SPDX-License-Identifier: MIT
/*
 * A letterbox equals its steps, one after another on whole pictures: convert,
 * crop, orient, resize, place, and map the values. A resize that converts equals
 * its steps too. YUV destinations have a test of their own.
 */
#include <fenv.h>
#include <stdlib.h>

#include "picture.h"

static struct trial trial;
static const struct drm_tinycv_op *const op = &trial.sample.op;

static struct drm_tinycv_image image_of(const struct picture *picture)
{
	return (struct drm_tinycv_image){ .width = picture->width,
					  .height = picture->height,
					  .channels = picture->channels,
					  .type = picture->type };
}

/* Runs a plain operation, which other tests vouch for. */
static struct picture apply(struct drm_tinycv_op step, struct picture from,
			    u32 width, u32 height)
{
	struct picture to =
		picture_new(width, height, from.channels, from.type);
	static struct tcv_sample sample;

	sample.op = step;
	sample.op.src = image_of(&from);
	sample.op.dst = image_of(&to);
	tcv_sample_pack(&sample);
	reference_run(&sample, from.bytes, to.bytes);
	free(from.bytes);
	return to;
}

static struct drm_tinycv_rect or_whole(struct drm_tinycv_rect rect,
				       const struct drm_tinycv_image *image)
{
	if (rect.width)
		return rect;
	return (struct drm_tinycv_rect){ 0, 0, image->width, image->height };
}

/* Restates an operation as a letterbox, with both of its rectangles given. */
static struct drm_tinycv_letterbox parameters(void)
{
	struct drm_tinycv_letterbox box = { .resize = op->resize };
	const struct drm_tinycv_image canvas = canvas_of(&trial);

	if (op->kind == DRM_TINYCV_OP_LETTERBOX)
		box = op->letterbox;
	box.resize.crop = or_whole(box.resize.crop, &op->src);
	box.content = or_whole(box.content, &canvas);
	return box;
}

/* The fill stands where @rect leaves the picture. */
static struct picture cut(struct picture from, struct drm_tinycv_rect rect)
{
	struct picture to =
		picture_new(rect.width, rect.height, from.channels, from.type);
	u16 rgba[] = { 0, 0, 0, UINT16_MAX };
	u8 fill[sizeof(rgba)];

	for (u32 c = 0; c < 3; c++)
		rgba[c] =
			parameters().fill_high[c] * 256 + parameters().fill[c];
	pixel_from_rgba(&trial, rgba, fill);
	for (u32 y = 0; y < to.height; y++) {
		for (u32 x = 0; x < to.width; x++) {
			u32 column = rect.x + x, row = rect.y + y;
			bool inside = column < from.width && row < from.height;

			memcpy(picture_at(&to, x, y),
			       inside ? picture_at(&from, column, row) : fill,
			       picture_pixel(&to));
		}
	}
	free(from.bytes);
	return to;
}

static struct picture scale(struct picture picture, struct drm_tinycv_rect crop,
			    u32 width, u32 height)
{
	const struct drm_tinycv_letterbox box = parameters();
	bool swaps = box.orient & DRM_TINYCV_ORIENT_TRANSPOSE;
	struct drm_tinycv_op orient = { .kind = DRM_TINYCV_OP_ORIENT,
					.params = {} };
	struct drm_tinycv_op resize = { .params = {} };

	orient.orient.flags = box.orient;
	resize.resize.filter = box.resize.filter;
	resize.resize.coords = box.resize.coords;
	picture = apply(orient, cut(picture, crop),
			swaps ? crop.height : crop.width,
			swaps ? crop.width : crop.height);
	return apply(resize, picture, width, height);
}

static struct picture scaled_plane(u32 index, u32 which)
{
	const struct drm_tinycv_letterbox box = parameters();
	struct drm_tinycv_rect crop = box.resize.crop;
	u32 across = which && chroma_x_shift(op->src.format) ? 2 : 1;
	u32 down = which && chroma_y_shift(op->src.format) ? 2 : 1;

	crop.width =
		DIV_ROUND_UP(crop.x + crop.width, across) - crop.x / across;
	crop.height = DIV_ROUND_UP(crop.y + crop.height, down) - crop.y / down;
	crop.x /= across;
	crop.y /= down;
	return scale(picture_of_plane(&trial, index, which), crop,
		     DIV_ROUND_UP(box.content.width, across),
		     DIV_ROUND_UP(box.content.height, down));
}

static bool scales_first(const struct drm_tinycv_letterbox *box)
{
	const struct drm_tinycv_rect *crop = &box->resize.crop;

	return (box->flags & DRM_TINYCV_LETTERBOX_SCALE_FIRST) &&
	       tcv_is_yuv(&op->src) &&
	       (u64)crop->x + crop->width <= op->src.width &&
	       (u64)crop->y + crop->height <= op->src.height;
}

static void model_tensor(u32 index)
{
	const struct drm_tinycv_letterbox box = parameters();
	const struct drm_tinycv_rect seen = { -box.content.x, -box.content.y,
					      canvas_of(&trial).width,
					      canvas_of(&trial).height };
	struct picture picture;

	if (scales_first(&box)) {
		const struct picture planes[] = { scaled_plane(index, 0),
						  scaled_plane(index, 1),
						  scaled_plane(index, 2) };

		picture = picture_from_yuv(&trial, planes);
	} else {
		picture = scale(picture_converted(&trial, index),
				box.resize.crop, box.content.width,
				box.content.height);
	}
	picture_to_tensor(&trial, index, cut(picture, seen));
}

/* The caller's rounding mode changes no byte. Soft floats have only one. */
static void run_rounding_upwards(void)
{
#ifdef FE_UPWARD
	fesetround(FE_UPWARD);
#endif
	trial_run(&trial, tcv_best_kernels(), TCV_PIECE, 0, 1);
	fesetround(FE_TONEAREST);
}

static void compare_with_model(void)
{
	for (u32 index = 0; index < op->dst.batch; index++)
		model_tensor(index);
	run_rounding_upwards();
	trial_compare(&trial);
}

/* The model resizes the whole content, which a plain resize has to hold. */
static bool has_model(void)
{
	const struct drm_tinycv_rect content = parameters().content;

	return !tcv_is_yuv(&op->dst) &&
	       max(content.width, content.height) <= TCV_MAX_SIZE &&
	       (op->kind == DRM_TINYCV_OP_LETTERBOX || tcv_is_yuv(&op->src) ||
		op->src.format != op->dst.format);
}

static void it_equals_its_steps(void **state)
{
	for (u32 seed = 0; seed < trial_count(2500); seed++) {
		trial_begin_random(&trial, (uintptr_t)*state, seed,
				   seed % 16 ? 2000 : 60000);
		if (has_model())
			compare_with_model();
		trial_end(&trial);
	}
}

/* The crop is as long as any can be, and the frame lies anywhere along it. */
static void begin_long_crop(u32 seed)
{
	struct drm_tinycv_op *made = &trial.sample.op;
	struct tcv_random *r = &trial.random;
	u32 across = tcv_random_in(r, 1, 12), down = TCV_MAX_SIZE;
	struct drm_tinycv_rect *crop = &made->letterbox.resize.crop;

	*made = (struct drm_tinycv_op){
		.kind = DRM_TINYCV_OP_LETTERBOX,
		.src = { .width = tcv_random_size(r, 300),
			 .height = tcv_random_size(r, 300),
			 .channels = 1,
			 .type = seed % 4 ? DRM_TINYCV_TYPE_U8 :
					    DRM_TINYCV_TYPE_U16 },
		.dst = { .width = tcv_random_size(r, 200),
			 .height = tcv_random_size(r, 20),
			 .type = DRM_TINYCV_TYPE_F32,
			 .format = DRM_TINYCV_FORMAT_GRAY },
		.letterbox = { .resize.filter =
				       DRM_TINYCV_FILTER_AREA + seed % 3,
			       .flags = DRM_TINYCV_LETTERBOX_PAD_CROP,
			       .orient = tcv_random_in(r, 0, 7) },
	};
	if (made->src.type == DRM_TINYCV_TYPE_U8)
		made->dst.type = DRM_TINYCV_TYPE_U8;
	memset(made->letterbox.fill, seed % 5 ? 255 : 0, 3);
	crop->width = tcv_random_chance(r, 2) ? across : down;
	crop->height = across + down - crop->width;
	crop->x = -tcv_random_in(r, 0, crop->width - 1);
	crop->y = -tcv_random_in(r, 0, crop->height - 1);
	trial.sample.table_size = 0;
	tcv_sample_pack(&trial.sample);
	trial_begin(&trial);
}

static void a_long_crop_of_a_small_frame_equals_its_steps(void **state)
{
	for (u32 seed = 0; seed < trial_count(60); seed++) {
		trial.random.seed = seed;
		begin_long_crop(seed);
		compare_with_model();
		trial_end(&trial);
	}
}

/* Only the end of the picture is seen, which only the end of the row makes. */
static void the_longest_content_ends_with_its_source(void **state)
{
	for (u32 filter = 0; filter < tcv_filter_count; filter++) {
		trial.sample.op = (struct drm_tinycv_op){
			.kind = DRM_TINYCV_OP_LETTERBOX,
			.src = { .width = TCV_MAX_SIZE,
				 .height = 1,
				 .channels = 1 },
			.dst = { .width = 40,
				 .height = 1,
				 .format = DRM_TINYCV_FORMAT_GRAY },
			.letterbox = { .resize.filter = filter,
				       .content = { 40 - TCV_MAX_CONTENT, 0,
						    TCV_MAX_CONTENT, 1 },
				       .flags = DRM_TINYCV_LETTERBOX_OVERHANG },
		};
		trial.sample.table_size = 0;
		tcv_sample_pack(&trial.sample);
		trial_begin(&trial);
		memset(trial.src + TCV_MAX_SIZE - 13, 201, 13);
		memset(trial.want, 201, 40);
		trial_run(&trial, tcv_best_kernels(), TCV_PIECE, 0, 1);
		trial_compare(&trial);
		trial_end(&trial);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST_OF("a letterbox equals its steps", it_equals_its_steps,
			DRM_TINYCV_OP_LETTERBOX),
		TEST_OF("a resize equals its steps", it_equals_its_steps,
			DRM_TINYCV_OP_RESIZE),
		cmocka_unit_test(a_long_crop_of_a_small_frame_equals_its_steps),
		cmocka_unit_test(the_longest_content_ends_with_its_source),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
