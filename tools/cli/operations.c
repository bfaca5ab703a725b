// SPDX-License-Identifier: MIT
#include <inttypes.h>

#include "failure.h"
#include "operations.h"
#include "refusal.h"

static uint32_t flag(const struct value *option, uint32_t bit)
{
	return option->given ? bit : 0;
}

static const double *numbers_or_null(const struct value *option)
{
	return option->given ? option->numbers.at : NULL;
}

/* To the library a zero point of 0 is none, which would leave s8 its mean. */
static const double *scale_or_null(const struct value *options)
{
	static const double one = 1;

	return numbers_or_null(&options[OPT_SCALE]) ?:
		       (options[OPT_ZERO_POINT].given ? &one : NULL);
}

/* The library reads a negative offset back from the same bits. */
static struct tinycv_rect rect_of(const struct value *option)
{
	return (struct tinycv_rect){
		.x = option->rect.x,
		.y = option->rect.y,
		.width = option->rect.width,
		.height = option->rect.height,
	};
}

static int check_offsets(const struct value *options, enum option option)
{
	const struct rect *rect = &options[option].rect;

	if (rect->x != (int32_t)rect->x || rect->y != (int32_t)rect->y)
		return fail("an offset of --%s is too large",
			    option_infos[option].name);
	return 0;
}

static int check_crop(const struct value *options, const struct shape *shape)
{
	const struct rect *crop = &options[OPT_CROP].rect;

	if (options[OPT_PAD_CROP].given)
		return check_offsets(options, OPT_CROP);
	if (crop->x >= 0 && crop->x + crop->width <= (int64_t)shape->width &&
	    crop->y >= 0 && crop->y + crop->height <= (int64_t)shape->height)
		return 0;
	return fail("--crop %ux%u%+" PRId64 "%+" PRId64
		    " leaves the input of %ux%u; %s",
		    crop->width, crop->height, crop->x, crop->y,
		    (unsigned int)shape->width, (unsigned int)shape->height,
		    "letterbox fills the rest with --pad-crop");
}

static int reshape_resize(const struct value *options, struct shape *shape)
{
	int err = check_crop(options, shape);

	shape->width = options[OPT_SIZE].size.width;
	shape->height = options[OPT_SIZE].size.height;
	return err;
}

static int add_resize(const struct value *options, const struct call *call)
{
	TINYCV_OPTS(tinycv_resize_opts, opts,
		    .crop = rect_of(&options[OPT_CROP]),
		    .filter = options[OPT_FILTER].number,
		    .coords = options[OPT_COORDS].number);

	return tinycv_batch_resize(call->batch, call->src, call->dst, &opts);
}

static struct tinycv_pool_opts pool_opts(const struct value *options)
{
	return (struct tinycv_pool_opts){
		.sz = sizeof(struct tinycv_pool_opts),
		.mode = options[OPT_OP].number,
		.flags = flag(&options[OPT_CEIL], TINYCV_POOL_CEIL) |
			 flag(&options[OPT_COUNT_PAD], TINYCV_POOL_COUNT_PAD) |
			 flag(&options[OPT_GLOBAL], TINYCV_POOL_GLOBAL),
		.kernel_x = options[OPT_KERNEL].size.width,
		.kernel_y = options[OPT_KERNEL].size.height,
		.stride_x = options[OPT_STRIDE].size.width,
		.stride_y = options[OPT_STRIDE].size.height,
		.dilation_x = options[OPT_DILATION].size.width,
		.dilation_y = options[OPT_DILATION].size.height,
		.padding = options[OPT_PAD].edges,
	};
}

static int reshape_pool(const struct value *options, struct shape *shape)
{
	struct tinycv_pool_opts opts = pool_opts(options);
	struct tinycv_image src = {
		.width = shape->width,
		.height = shape->height,
	};
	uint32_t width = 0, height = 0;
	int err = tinycv_pool_size(&src, &opts, &width, &height);

	shape->width = width;
	shape->height = height;
	return refusal(options, err);
}

static int add_pool(const struct value *options, const struct call *call)
{
	struct tinycv_pool_opts opts = pool_opts(options);

	return tinycv_batch_pool(call->batch, call->src, call->dst, &opts);
}

static int reshape_border(const struct value *options, struct shape *shape)
{
	const struct tinycv_edges *pad = &options[OPT_PAD].edges;

	if (!options[OPT_IN_PLACE].given) {
		shape->width += (uint64_t)pad->left + pad->right;
		shape->height += (uint64_t)pad->top + pad->bottom;
	}
	return 0;
}

static int add_border(const struct value *options, const struct call *call)
{
	TINYCV_OPTS(tinycv_border_opts, opts, .size = options[OPT_PAD].edges,
		    .mode = options[OPT_MODE].number);

	memcpy(opts.value, options[OPT_VALUE].numbers.at, sizeof(opts.value));
	return tinycv_batch_border(call->batch, call->src, call->dst, &opts);
}

/* All but the fill. With --multiple, this shrinks @dst from --size. */
static int letterbox_opts(const struct value *options,
			  const struct tinycv_image *src,
			  struct tinycv_image *dst,
			  struct tinycv_letterbox_opts *opts)
{
	*opts = (struct tinycv_letterbox_opts){
		.sz = sizeof(*opts),
		.mean = numbers_or_null(&options[OPT_MEAN]),
		.stddev = numbers_or_null(&options[OPT_STD]),
		.scale = scale_or_null(options),
		.zero_point = options[OPT_ZERO_POINT].integer,
		.filter = options[OPT_FILTER].number,
		.coords = options[OPT_COORDS].number,
		.crop = rect_of(&options[OPT_CROP]),
		.content = rect_of(&options[OPT_CONTENT]),
		.short_side = options[OPT_SHORT_SIDE].number,
		.turns = options[OPT_ROTATE].number,
		.flips = options[OPT_FLIP].number,
		.flags =
			options[OPT_FIT].number | options[OPT_ALIGN].number |
			flag(&options[OPT_CONTENT], TINYCV_LETTERBOX_OVERHANG) |
			flag(&options[OPT_PAD_CROP],
			     TINYCV_LETTERBOX_PAD_CROP) |
			flag(&options[OPT_SCALE_FIRST],
			     TINYCV_LETTERBOX_SCALE_FIRST),
	};

	dst->width = options[OPT_SIZE].size.width;
	dst->height = options[OPT_SIZE].size.height;
	if (!options[OPT_MULTIPLE].given)
		return 0;
	return tinycv_letterbox_shrink(src, dst, opts,
				       options[OPT_MULTIPLE].number);
}

static int reshape_letterbox(const struct value *options, struct shape *shape)
{
	struct tinycv_image src = {
		.width = shape->width,
		.height = shape->height,
	};
	struct tinycv_letterbox_opts opts;
	struct tinycv_image dst = {};

	if (check_crop(options, shape) || check_offsets(options, OPT_CONTENT) ||
	    refusal(options, letterbox_opts(options, &src, &dst, &opts)))
		return FAILED;
	shape->width = dst.width;
	shape->height = dst.height;
	return 0;
}

static int add_letterbox(const struct value *options, const struct call *call)
{
	struct tinycv_image dst = *call->dst;
	struct tinycv_letterbox_opts opts;
	struct tinycv_geometry geometry;
	uint8_t fill[RGB_CHANNELS];
	int err;

	err = letterbox_opts(options, call->src, &dst, &opts) ?:
		      tinycv_letterbox_geometry(call->src, &dst, &opts,
						&geometry);
	if (err)
		return err;
	*call->content = geometry.placement.content;

	for (int i = 0; i < RGB_CHANNELS; i++)
		fill[i] = (uint8_t)options[OPT_FILL].numbers.at[i];
	opts.fill = options[OPT_FILL].given ? fill : NULL;
	return tinycv_batch_letterbox(call->batch, call->src, &dst, &opts,
				      NULL);
}

static int add_warp(const struct value *options, const struct call *call)
{
	struct tinycv_warp_opts opts = {
		.sz = sizeof(opts),
		.flags = flag(&options[OPT_INVERSE], TINYCV_WARP_INVERSE),
		.mode = options[OPT_WARP_MODE].number,
		.mean = numbers_or_null(&options[OPT_MEAN]),
		.stddev = numbers_or_null(&options[OPT_STD]),
		.scale = scale_or_null(options),
		.zero_point = options[OPT_ZERO_POINT].integer,
	};

	memcpy(opts.transform, options[OPT_TRANSFORM].numbers.at,
	       sizeof(opts.transform));
	for (size_t i = 0; i < ARRAY_SIZE(opts.value); i++)
		opts.value[i] = (uint8_t)options[OPT_VALUE].numbers.at[i];
	return tinycv_batch_warp(call->batch, call->src, call->dst, &opts);
}

static int add_blur(const struct value *options, const struct call *call)
{
	const struct value *mode = &options[OPT_BLUR_MODE];
	struct tinycv_blur_opts opts = {
		.sz = sizeof(opts),
		.kernel_x = options[OPT_BLUR_KERNEL].size.width,
		.kernel_y = options[OPT_BLUR_KERNEL].size.height,
		.sigma_x = options[OPT_SIGMA].numbers.at[0],
		.sigma_y = options[OPT_SIGMA].numbers.at[1],
		.mode = mode->given ? mode->number : TINYCV_BORDER_REFLECT101,
	};

	return tinycv_batch_blur(call->batch, call->src, call->dst, &opts);
}

static int reshape_orient(const struct value *options, struct shape *shape)
{
	uint64_t width = shape->width;

	if ((options[OPT_ROTATE].number + options[OPT_TRANSPOSE].given) % 2) {
		shape->width = shape->height;
		shape->height = width;
	}
	return 0;
}

static int add_orient(const struct value *options, const struct call *call)
{
	uint32_t flags = options[OPT_FLIP].number |
			 flag(&options[OPT_TRANSPOSE], TINYCV_ORIENT_TRANSPOSE);

	return tinycv_batch_orient(call->batch, call->src, call->dst,
				   options[OPT_ROTATE].number, flags);
}

static int add_rotl(const struct value *options, const struct call *call)
{
	return tinycv_batch_rotl(call->batch, call->src, call->dst,
				 options[OPT_BITS].number);
}

const struct operation operations[COMMAND_COUNT] = {
	[COMMAND_RESIZE] = { true, reshape_resize, add_resize },
	[COMMAND_POOL] = { false, reshape_pool, add_pool },
	[COMMAND_BORDER] = { false, reshape_border, add_border },
	[COMMAND_LETTERBOX] = { true, reshape_letterbox, add_letterbox },
	[COMMAND_ORIENT] = { false, reshape_orient, add_orient },
	[COMMAND_ROTL] = { false, NULL, add_rotl },
	[COMMAND_WARP] = { true, reshape_resize, add_warp },
	[COMMAND_BLUR] = { false, NULL, add_blur },
};

bool handles_colours(const struct request *request)
{
	static const enum option colour_options[] = {
		OPT_OUT_FORMAT, OPT_BGR, OPT_PLANAR, OPT_TYPE,
		OPT_MEAN,	OPT_STD, OPT_SCALE,  OPT_ZERO_POINT,
	};

	for (size_t i = 0; i < ARRAY_SIZE(colour_options); i++)
		if (request->options[colour_options[i]].given)
			return true;
	return request->command == COMMAND_LETTERBOX;
}

unsigned int widest_integer(const struct request *request)
{
	enum command command = request->command;

	if (handles_colours(request) || command == COMMAND_WARP ||
	    command == COMMAND_BLUR)
		return sizeof(uint8_t);
	if (command == COMMAND_POOL ||
	    (command == COMMAND_RESIZE &&
	     request->options[OPT_FILTER].number != TINYCV_FILTER_NEAREST))
		return sizeof(uint16_t);
	return sizeof(uint32_t);
}
