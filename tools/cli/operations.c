// SPDX-License-Identifier: MIT
/* From each subcommand's options to its library call. */
#include "job.h"

static uint32_t flag(const struct value *option, uint32_t bit)
{
	return option->given ? bit : 0;
}

static int reshape_resize(const struct value *options, struct shape *shape)
{
	shape->width = options[OPT_SIZE].size.width;
	shape->height = options[OPT_SIZE].size.height;
	return 0;
}

static int add_resize(struct job *job, const struct value *options,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst)
{
	TINYCV_OPTS(tinycv_resize_opts, opts, .crop = options[OPT_CROP].rect,
		    .filter = options[OPT_FILTER].number,
		    .coords = options[OPT_COORDS].number);

	return tinycv_batch_resize(job->batch, src, dst, &opts);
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
	int err = library(tinycv_pool_size(&src, &opts, &width, &height));

	shape->width = width;
	shape->height = height;
	return err;
}

static int add_pool(struct job *job, const struct value *options,
		    const struct tinycv_image *src,
		    const struct tinycv_image *dst)
{
	struct tinycv_pool_opts opts = pool_opts(options);

	return tinycv_batch_pool(job->batch, src, dst, &opts);
}

static int reshape_border(const struct value *options, struct shape *shape)
{
	const struct tinycv_edges *pad = &options[OPT_PAD].edges;
	unsigned int values = options[OPT_VALUE].numbers.count;

	if (values > 1 && values != shape->channels)
		return misuse("--value has %u numbers for %u channels", values,
			      (unsigned int)shape->channels);

	if (!options[OPT_IN_PLACE].given) {
		shape->width += (uint64_t)pad->left + pad->right;
		shape->height += (uint64_t)pad->top + pad->bottom;
	}
	return 0;
}

static int add_border(struct job *job, const struct value *options,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst)
{
	TINYCV_OPTS(tinycv_border_opts, opts, .size = options[OPT_PAD].edges,
		    .mode = options[OPT_MODE].number);

	memcpy(opts.value, options[OPT_VALUE].numbers.at, sizeof(opts.value));
	return tinycv_batch_border(job->batch, src, dst, &opts);
}

static int reshape_letterbox(const struct value *options, struct shape *shape)
{
	shape->channels = RGB_CHANNELS;
	shape->type = options[OPT_TYPE].number;
	shape->planar = options[OPT_PLANAR].given;
	return reshape_resize(options, shape);
}

static const double *numbers_or_null(const struct value *option)
{
	return option->given ? option->numbers.at : NULL;
}

static int add_letterbox(struct job *job, const struct value *options,
			 const struct tinycv_image *src,
			 const struct tinycv_image *dst)
{
	static const uint32_t formats[2][2] = {
		{ TINYCV_FORMAT_RGB, TINYCV_FORMAT_BGR },
		{ TINYCV_FORMAT_RGB_PLANAR, TINYCV_FORMAT_BGR_PLANAR },
	};
	struct tinycv_image tensor = *dst;
	uint8_t fill[RGB_CHANNELS];
	struct tinycv_letterbox_opts opts = {
		.sz = sizeof(opts),
		.fill = options[OPT_FILL].given ? fill : NULL,
		.mean = numbers_or_null(&options[OPT_MEAN]),
		.stddev = numbers_or_null(&options[OPT_STD]),
		.filter = options[OPT_FILTER].number,
		.coords = options[OPT_COORDS].number,
		.crop = options[OPT_CROP].rect,
	};

	for (int i = 0; i < RGB_CHANNELS; i++)
		fill[i] = (uint8_t)options[OPT_FILL].numbers.at[i];
	tensor.format =
		formats[options[OPT_PLANAR].given][options[OPT_BGR].given];
	return tinycv_batch_letterbox(job->batch, src, &tensor, &opts,
				      &job->placement);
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

static int add_orient(struct job *job, const struct value *options,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst)
{
	uint32_t flags = options[OPT_FLIP].number |
			 flag(&options[OPT_TRANSPOSE], TINYCV_ORIENT_TRANSPOSE);

	return tinycv_batch_orient(job->batch, src, dst,
				   options[OPT_ROTATE].number, flags);
}

static int add_rotl(struct job *job, const struct value *options,
		    const struct tinycv_image *src,
		    const struct tinycv_image *dst)
{
	return tinycv_batch_rotl(job->batch, src, dst,
				 options[OPT_BITS].number);
}

const struct operation operations[COMMAND_COUNT] = {
	[COMMAND_RESIZE] = { true, reshape_resize, add_resize },
	[COMMAND_POOL] = { false, reshape_pool, add_pool },
	[COMMAND_BORDER] = { false, reshape_border, add_border },
	[COMMAND_LETTERBOX] = { true, reshape_letterbox, add_letterbox },
	[COMMAND_ORIENT] = { false, reshape_orient, add_orient },
	[COMMAND_ROTL] = { false, NULL, add_rotl },
};
