// SPDX-License-Identifier: MIT
/* What a recipe makes of a frame. */
#include <stdio.h>

#include "../ops/layout.h"
#include "calls.h"
#include "pixels/encoder.h"
#include "plan.h"

#define ALL_TYPES (BIT(TCV_LAST_TYPE + 1) - 1)
#define MOVED_TYPES \
	(BIT(TINYCV_TYPE_U32) | BIT(TINYCV_TYPE_S32) | BIT(TINYCV_TYPE_BF16))
#define HALF_TURN 180

static bool makes_tensors(const struct tinycv_recipe *recipe)
{
	return recipe->op == TINYCV_OP_LETTERBOX || tcvl_is_warp(recipe);
}

static bool converts_frames(const struct tinycv_recipe *recipe)
{
	return makes_tensors(recipe) || recipe->op == TINYCV_OP_RESIZE ||
	       tcvl_out_format(recipe);
}

/* The types of a source that a warp's options leave as it is. */
static u32 kept_types(const struct tinycv_recipe *recipe)
{
	u32 types = BIT(TINYCV_TYPE_U8) | BIT(TINYCV_TYPE_U16) |
		    BIT(TINYCV_TYPE_F32);

	if (!tcvl_is_warp(recipe))
		return 0;
	for (u32 id = OPT_RESIZE_FORMAT; id <= OPT_ZERO_POINT; id++)
		if (id != OPT_TYPE && tcvl_has(recipe, id))
			return 0;

	if (tcvl_number(recipe, OPT_WARP_FILTER, 0) == TINYCV_FILTER_NEAREST)
		types = ALL_TYPES;
	if (tcvl_has(recipe, OPT_TYPE))
		types &= BIT(tcvl_number(recipe, OPT_TYPE, 0));
	return types;
}

static bool keeps(const struct tinycv_recipe *recipe, u32 type)
{
	return kept_types(recipe) & BIT(type);
}

static bool needs_colours(const struct tinycv_recipe *recipe)
{
	for (u32 id = OPT_RESIZE_FORMAT; id <= OPT_ZERO_POINT; id++)
		if (id == OPT_TYPE ?
			    tcvl_number(recipe, id, 0) != TINYCV_TYPE_U8 :
			    tcvl_has(recipe, id))
			return true;
	return recipe->op == TINYCV_OP_LETTERBOX;
}

static u32 source_types(const struct tinycv_recipe *recipe, bool converts)
{
	if (makes_tensors(recipe))
		return BIT(TINYCV_TYPE_U8) | BIT(TINYCV_TYPE_U16) |
		       kept_types(recipe);
	if (converts)
		return BIT(TINYCV_TYPE_U8);
	if (recipe->op == TINYCV_OP_RESIZE)
		return tcv_filter(tcvl_number(recipe, OPT_FILTER, 0))->types;
	if (recipe->op == TINYCV_OP_BLUR)
		return BIT(TINYCV_TYPE_U8) | BIT(TINYCV_TYPE_F32);
	return recipe->op == TINYCV_OP_POOL ? ALL_TYPES & ~MOVED_TYPES :
					      ALL_TYPES;
}

/* The option "value" of a border or a warp. */
static const struct tinycv_value *constant(const struct tinycv_recipe *recipe)
{
	return &recipe->values[tcvl_is_warp(recipe) ? OPT_WARP_VALUE :
						      OPT_VALUE];
}

static bool is_uniform(const struct tinycv_value *value)
{
	return value->count < 2 ||
	       !memcmp((const u8 *)value->at, (const u8 *)&value->at[1],
		       (value->count - 1) * sizeof(*value->at));
}

static u32 interleaved(u32 format)
{
	const struct drm_tinycv_image image = { .format = format };

	if (tcv_planes(&image) == 1)
		return format;
	return tcv_is_blue_first(&image) ? TINYCV_FORMAT_BGR :
					   TINYCV_FORMAT_RGB;
}

/*
 * Frames that state a format become RGB, except that a resize does not convert
 * gray16. An array keeps its channels.
 */
static u32 output_format(const struct tinycv_recipe *recipe, u32 stated,
			 u32 taken)
{
	u32 format = tcvl_out_format(recipe);
	bool planar = tcvl_has(recipe, OPT_PLANAR);

	if (!converts_frames(recipe))
		return stated;
	if (!makes_tensors(recipe) && stated == TINYCV_FORMAT_GRAY16)
		return format ?: stated;

	if (tcvl_has(recipe, OPT_BGR))
		format = TINYCV_FORMAT_BGR;
	else if (!format && tcvl_has(recipe, OPT_INDICES))
		format = interleaved(taken);
	else if (!format && (stated || recipe->op == TINYCV_OP_LETTERBOX ||
			     (planar && tcv_format(taken)->alpha)))
		format = TINYCV_FORMAT_RGB;
	return planar ? tcvl_planar_format(format ?: taken) : format ?: taken;
}

static bool flattens(const struct tinycv_recipe *recipe)
{
	return recipe->values[OPT_BACKGROUND].at[0] != TCVL_NONE &&
	       !tcv_format(output_format(recipe, 0, TINYCV_FORMAT_RGBA))
			->alpha &&
	       needs_colours(recipe);
}

struct tinycv_recipe_info
tinycv_describe_recipe(const struct tinycv_recipe *recipe)
{
	struct tinycv_recipe_info info = {
		.op = recipe->op,
		.types = source_types(recipe, needs_colours(recipe))
	};

	if (converts_frames(recipe))
		info.flags |= TINYCV_RECIPE_CONVERTS;
	if (makes_tensors(recipe))
		info.flags |= TINYCV_RECIPE_TENSOR;
	if (needs_colours(recipe))
		info.flags |= TINYCV_RECIPE_COLOURS | TINYCV_RECIPE_PER_CHANNEL;
	if (!is_uniform(constant(recipe)))
		info.flags |= TINYCV_RECIPE_PER_CHANNEL;
	if (tcvl_has(recipe, OPT_PLANAR))
		info.flags |= TINYCV_RECIPE_PLANAR;
	if (tcvl_has(recipe, OPT_IN_PLACE))
		info.flags |= TINYCV_RECIPE_IN_PLACE;
	if (flattens(recipe))
		info.flags |= TINYCV_RECIPE_FLATTENS;
	if (tcvl_has(recipe, OPT_TILE) || tcvl_has(recipe, OPT_PATCH) ||
	    tcvl_has(recipe, OPT_PAD_CHANNELS))
		info.flags |= TINYCV_RECIPE_SHAPES;
	if (tcvl_sizes_itself(recipe))
		info.flags |= TINYCV_RECIPE_SIZES;
	return info;
}

/* @complaint has $ for @number, and may have %u for @limit. */
static int refuse_number(struct tcvl_fault fault, u32 number,
			 const char *complaint, u32 limit)
{
	char value_text[12], limit_text[12];

	snprintf(value_text, sizeof(value_text), "%u", number);
	snprintf(limit_text, sizeof(limit_text), "%u", limit);
	fault.value = value_text;
	fault.limit = limit ? limit_text : NULL;
	return tcvl_refuse(fault, complaint, limit);
}

static int name_colours(struct tinycv_image *frame)
{
	static const u8 formats[] = { [1] = TINYCV_FORMAT_GRAY,
				      [3] = TINYCV_FORMAT_RGB,
				      [4] = TINYCV_FORMAT_RGBA };

	if (frame->channels < ARRAY_SIZE(formats))
		frame->format = formats[frame->channels];
	if (frame->format)
		return 0;
	return refuse_number(TCVL_FAULT(UNSUPPORTED), frame->channels,
			     "the input has $ channels, not 1, 3 or 4", 0);
}

static int check_count(const char *name, const struct tinycv_value *value,
		       u32 channels)
{
	if (value->count < 2 || value->count == channels ||
	    (channels == 1 && is_uniform(value)))
		return 0;
	return refuse_number(TCVL_FAULT(MISMATCH, .option = name), value->count,
			     channels > 1 ? "has $ numbers for %u channels" :
					    "has $ numbers for %u channel",
			     channels);
}

static u32 number_or(const struct tinycv_recipe *recipe, enum tcvl_option_id id,
		     u32 otherwise)
{
	return tcvl_has(recipe, id) ? tcvl_number(recipe, id, 0) : otherwise;
}

/* Ten bits would be a false promise where the way from more than 8 passes through 8. */
static int check_depth(const struct tinycv_recipe *recipe,
		       const struct tinycv_image *frame,
		       const struct tinycv_image *dst)
{
	const struct tcv_format *out = tcv_format(dst->format);
	const char *cause = NULL;

	if (!tcv_format_is_10_bit(out) || !tcvl_out_format(recipe))
		return 0;
	if (!tcv_format_is_10_bit(tcv_format(frame->format)))
		cause = frame->type == TINYCV_TYPE_U16 ? "from RGB or gray" :
							 NULL;
	else if (dst->matrix != frame->matrix || dst->range != frame->range)
		cause = "with another matrix or range";
	else if (tcvl_is_warp(recipe) || tcvl_has(recipe, OPT_CAMERA) ||
		 tcvl_earlier_steps(recipe))
		cause = "through a warp, a lens or several steps";
	if (!cause)
		return 0;

	tcvl_say_fault(TCVL_FAULT(UNSUPPORTED, .option = "out-format",
				  .value = out->name),
		       "$ would keep only 8 bits %s; choose a format of 8",
		       cause);
	return -EOPNOTSUPP;
}

/* An orient that converts is a letterbox, which would read only one field. */
static int check_fields(const struct tinycv_recipe *recipe,
			const struct tinycv_image *frame)
{
	if (recipe->op != TINYCV_OP_ORIENT || !tcvl_out_format(recipe) ||
	    !frame->fields)
		return 0;
	return tcvl_refuse(TCVL_FAULT(CONFLICT, .option = "out-format"),
			   "needs progressive frames in orient; %s",
			   "letterbox takes others");
}

static int choose_pixels(const struct tinycv_recipe *recipe,
			 struct tinycv_image *frame, struct tinycv_image *dst)
{
	const struct tcv_format *out;
	bool kept = keeps(recipe, frame->type);
	u32 stated = frame->format;

	if (!stated && !kept && needs_colours(recipe) && name_colours(frame))
		return -EINVAL;

	/* Only u8 is converted unasked. */
	dst->format = kept && frame->type != TINYCV_TYPE_U8 ?
			      stated :
			      output_format(recipe, stated, frame->format);
	out = tcv_format(dst->format);
	dst->channels = out->channels ?: frame->channels;
	dst->type = makes_tensors(recipe) && !kept ? tcvl_tensor_type(recipe) :
						     frame->type;
	if (recipe->op == TINYCV_OP_RESIZE)
		dst->fields = frame->fields;
	if (out->kind == TCV_KIND_YUV) {
		dst->matrix = number_or(recipe, OPT_OUT_MATRIX, frame->matrix);
		dst->range = number_or(recipe, OPT_OUT_RANGE, frame->range);
	}

	if (check_count("value", constant(recipe), dst->channels) ||
	    check_count("mean", &recipe->values[OPT_MEAN],
			min(dst->channels, 3U)) ||
	    check_count("std", &recipe->values[OPT_STD],
			min(dst->channels, 3U)))
		return -EINVAL;
	return 0;
}

static int check_type(const struct tinycv_recipe *recipe, u32 type,
		      bool converts)
{
	u32 filter = tcvl_number(recipe, OPT_FILTER, 0);
	struct tcvl_fault fault =
		TCVL_FAULT(UNSUPPORTED, .member = "src.type",
			   .value = tcvl_choice(TCVL_TYPES, type).name);

	if (source_types(recipe, converts) & BIT(type))
		return 0;

	if (tcvl_is_warp(recipe) && !kept_types(recipe))
		tcvl_say_fault(fault, "is $; tensors are made from u8 and u16");
	else if (tcvl_is_warp(recipe))
		tcvl_say_fault(fault, "is $, which needs %s",
			       tcvl_has(recipe, OPT_TYPE) ? "no other {type}" :
							    "{filter} nearest");
	else if (makes_tensors(recipe) || !converts_frames(recipe))
		tcvl_say_fault(fault, "is $, which %s does not take",
			       tinycv_op_name(recipe->op));
	else if (converts || recipe->op == TINYCV_OP_ORIENT)
		tcvl_say_fault(fault, "is $; colours are converted in u8 only");
	else
		tcvl_say_fault(fault, "is $, which {filter} %s does not take",
			       tcv_filter(filter)->name);
	return -EOPNOTSUPP;
}

static int check_fill(const struct tinycv_recipe *recipe, u32 type)
{
	for (u32 c = 0; c < 3 && type == TINYCV_TYPE_U8; c++)
		if (tcvl_number(recipe, OPT_FILL, c) > UINT8_MAX)
			return refuse_number(TCVL_FAULT(TOO_LARGE,
							.option = "fill"),
					     tcvl_number(recipe, OPT_FILL, c),
					     "has $; for 8 bits the most is %u",
					     UINT8_MAX);
	return 0;
}

/* Colours that are converted hold no labels, and the high byte of one is another. */
static int check_indices(const struct tinycv_recipe *recipe,
			 const struct tinycv_image *frame)
{
	const struct tcv_format *format = tcv_format(frame->format);

	if (!tcvl_has(recipe, OPT_INDICES))
		return 0;
	if (format->kind == TCV_KIND_YUV || format->kind == TCV_KIND_BAYER)
		return tcvl_refuse(TCVL_FAULT(CONFLICT, .option = "indices"),
				   "needs gray or RGB, and the input is %s",
				   format->name);
	if (!makes_tensors(recipe) || frame->type != TINYCV_TYPE_U16 ||
	    keeps(recipe, frame->type) ||
	    tcvl_tensor_type(recipe) == TINYCV_TYPE_F32)
		return 0;
	return tcvl_refuse(TCVL_FAULT(CONFLICT, .option = "indices"),
			   "of 16 bits need {type} f32");
}

/* Checked here, before the caller allocates the output, and with advice. */
static int check_crop(const struct tinycv_recipe *recipe,
		      const struct tinycv_image *src)
{
	s64 x = (s32)tcvl_number(recipe, OPT_CROP, 0);
	s64 y = (s32)tcvl_number(recipe, OPT_CROP, 1);
	struct drm_tinycv_refusal why;

	if (tcvl_has(recipe, OPT_PAD_CROP) ||
	    !(tcv_check_signed(&why, "opts.crop.x", x, 0, src->width - 1) ||
	      tcv_check_signed(&why, "opts.crop.y", y, 0, src->height - 1) ||
	      tcv_check_range(&why, "opts.crop.width",
			      tcvl_number(recipe, OPT_CROP, 2), 0,
			      src->width - x) ||
	      tcv_check_range(&why, "opts.crop.height",
			      tcvl_number(recipe, OPT_CROP, 3), 0,
			      src->height - y)))
		return 0;

	tcvl_say_refusal(&why);
	stpcpy(strchr(tcvl_last_failure()->text, '\0'),
	       ", except for letterbox with {pad-crop}");
	return -EINVAL;
}

static int add_border(const struct tinycv_recipe *recipe,
		      struct tinycv_image *dst)
{
	if (tcvl_has(recipe, OPT_IN_PLACE))
		return 0;

	dst->height += tcvl_number(recipe, OPT_PAD, 0) +
		       tcvl_number(recipe, OPT_PAD, 2);
	dst->width += tcvl_number(recipe, OPT_PAD, 1) +
		      tcvl_number(recipe, OPT_PAD, 3);
	if (max(dst->width, dst->height) <= TCV_MAX_SIZE)
		return 0;

	refuse_number(TCVL_FAULT(TOO_LARGE, .option = "pad"),
		      max(dst->width, dst->height),
		      "makes a side of $; the most is %u", TCV_MAX_SIZE);
	return -E2BIG;
}

static int choose_size(const struct tinycv_recipe *recipe,
		       const struct tinycv_image *src, struct tinycv_image *dst)
{
	bool transposes = recipe->op == TINYCV_OP_ORIENT &&
			  !!(tcvl_number(recipe, OPT_ROTATE, 0) % HALF_TURN) !=
				  tcvl_has(recipe, OPT_TRANSPOSE);
	u32 size = recipe->op == TINYCV_OP_REMAP ? OPT_MAP : OPT_SIZE;
	struct tinycv_pool_opts pool;

	dst->width = tcvl_number(recipe, size, 0) ?:
			     (transposes ? src->height : src->width);
	dst->height = tcvl_number(recipe, size, 1) ?:
			      (transposes ? src->width : src->height);

	if (recipe->op == TINYCV_OP_BORDER)
		return add_border(recipe, dst);
	if (recipe->op != TINYCV_OP_POOL)
		return 0;

	pool = tcvl_pool_opts(recipe);
	return tinycv_pool_size(src, &pool, &dst->width, &dst->height);
}

static int check_source(const struct tinycv_image *src)
{
	struct drm_tinycv_refusal why;

	if (tcv_check_enum(&why, "src.format", src->format,
			   tcv_format_count - 1) ||
	    tcv_check_enum(&why, "src.type", src->type, TCV_LAST_TYPE) ||
	    tcv_check_range(&why, "src.width", src->width, 1, TCV_MAX_SIZE) ||
	    tcv_check_range(&why, "src.height", src->height, 1, TCV_MAX_SIZE))
		return tcvl_explain(tcv_errno(&why), &why);
	return 0;
}

int tcvl_output(const struct tinycv_recipe *recipe,
		const struct tinycv_image *src, struct tinycv_image *frame,
		struct tinycv_image *dst, struct tcvl_plan *plan)
{
	int err = tinycv_recipe_check(recipe) ?: tcvl_need(src, "src");

	if (err)
		return err;

	*frame = *src;
	frame->type = tcvl_type_of(src);
	*dst = (struct tinycv_image){ .batch = frame->batch };
	err = check_source(frame) ?: choose_pixels(recipe, frame, dst);
	if (!err)
		err = check_type(recipe, frame->type,
				 tcv_formats_differ(frame->format,
						    dst->format));
	if (!err)
		err = check_depth(recipe, frame, dst) ?:
			      check_fields(recipe, frame);
	if (!err)
		err = check_indices(recipe, frame);
	if (!err && !keeps(recipe, frame->type))
		err = check_fill(recipe, frame->type) ?:
			      tcvl_check_mapping(recipe, frame->type);
	if (!err)
		err = check_crop(recipe, frame);
	if (!err && recipe->op == TINYCV_OP_LETTERBOX)
		err = tcvl_plan_steps(plan, recipe, frame, dst->format) ?:
			      tcvl_shape_tensor(plan, dst);
	else if (!err)
		err = choose_size(recipe, frame, dst);
	return tcvl_blame(recipe, err);
}

int tinycv_recipe_output(const struct tinycv_recipe *recipe,
			 const struct tinycv_image *src,
			 struct tinycv_image *dst)
{
	struct tinycv_image frame;
	struct tcvl_plan plan;

	return tcvl_need(dst, "dst") ?:
		       tcvl_output(recipe, src, &frame, dst, &plan);
}
