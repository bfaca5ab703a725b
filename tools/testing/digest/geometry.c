// SPDX-License-Identifier: MIT
/* Seeded jobs with a perspective, a map, a lens, corners or a mask. */
#include "scale.h"

#define MOST_SIDE 90

/* From -1 to 1, in steps that are exact on every CPU. */
static double choose_share(struct dice *dice)
{
	return ((int32_t)between(dice, 0, 2048) - 1024) / 1024.0;
}

static void choose_sides(struct dice *dice, struct tinycv_image *image)
{
	image->width = between(dice, 1, MOST_SIDE);
	image->height = between(dice, 1, MOST_SIDE);
}

static uint32_t choose_filter(struct job *job)
{
	uint32_t filter = between(&job->dice, 0, TINYCV_FILTER_NEAREST);

	job_note(job, ", filter %u", filter);
	return filter;
}

/* Pixels that @filter keeps as they are. */
static void choose_kept(struct job *job, uint32_t filter)
{
	struct tinycv_image *src = &job->src.image;
	struct dice *dice = &job->dice;

	src->type = filter == TINYCV_FILTER_NEAREST ?
			    between(dice, TINYCV_TYPE_U8, TINYCV_TYPE_F32) :
			    ONE_OF(dice, TINYCV_TYPE_U8, TINYCV_TYPE_U16,
				   TINYCV_TYPE_F32);
	src->channels = between(dice, 1, 4);
	src->batch = ONE_OF(dice, 0, 0, 2);
	job->dst.image = *src;
}

/* Today's calls refuse a formula that makes no sense, as one for integers might. */
static void choose_tensor(struct job *job, struct tinycv_letterbox_opts *opts,
			  struct values *values)
{
	choose_any_source(job);
	choose_any_tensor(job, opts, values);
	opts->scale = NULL;
	opts->zero_point = 0;
	if (job->dst.image.type < TINYCV_TYPE_F16) {
		opts->mean = NULL;
		opts->stddev = NULL;
	}
	opts->rescale = opts->mean || opts->stddev;
}

/* Chooses both images, and all that a warp and a remap have in common. */
static struct tinycv_remap_opts choose_sampling(struct job *job,
						struct values *values)
{
	TINYCV_OPTS(tinycv_remap_opts, opts, .filter = choose_filter(job));
	TINYCV_OPTS(tinycv_letterbox_opts, mapping);
	struct dice *dice = &job->dice;

	if (one_in(dice, 2))
		choose_kept(job, opts.filter);
	else
		choose_tensor(job, &mapping, values);
	choose_sides(dice, &job->src.image);
	choose_sides(dice, &job->dst.image);

	opts.mode = between(dice, 0, TINYCV_BORDER_REPLICATE);
	for (size_t i = 0; i < ARRAY_SIZE(opts.constant); i++)
		opts.constant[i] = between(dice, 0, INT8_MAX);
	opts.mean = mapping.mean;
	opts.stddev = mapping.stddev;
	opts.table = mapping.table;
	opts.rescale = mapping.rescale;
	return opts;
}

static int perspective_job(struct job *job)
{
	struct values values;
	const struct tinycv_remap_opts like = choose_sampling(job, &values);

	TINYCV_OPTS(tinycv_warp_opts, opts, .filter = like.filter,
		    .mode = like.mode, .constant[0] = like.constant[0],
		    .mean = like.mean, .stddev = like.stddev,
		    .table = like.table, .rescale = like.rescale);

	opts.flags = choose_transform(job, opts.transform) |
		     TINYCV_WARP_PERSPECTIVE;
	opts.divisor[0] = choose_share(&job->dice) / 64;
	opts.divisor[1] = choose_share(&job->dice) / 64;
	opts.divisor[2] = 1;
	return job_lay_out(job, false) ?:
		       CALL(job, warp, &job->src.image, &job->dst.image, &opts);
}

static int remap_job(struct job *job)
{
	static float numbers[MOST_SIDE * MOST_SIDE][2];
	const struct tinycv_image *src = &job->src.image,
				  *dst = &job->dst.image;
	struct values values;
	const struct tinycv_remap_opts opts = choose_sampling(job, &values);
	const struct tinycv_image positions = { .planes[0].data = numbers,
						.width = dst->width,
						.height = dst->height,
						.channels = 2,
						.type = TINYCV_TYPE_F32 };
	struct tinycv_map *map = NULL;
	int err;

	for (uint32_t i = 0; i < dst->width * dst->height; i++) {
		numbers[i][0] =
			(0.5 + 0.625 * choose_share(&job->dice)) * src->width;
		numbers[i][1] =
			(0.5 + 0.625 * choose_share(&job->dice)) * src->height;
	}
	err = job_lay_out(job, false) ?:
					tinycv_map_create(&positions, NULL, &map);
	err = err ?: CALL(job, remap, src, dst, map, &opts);
	tinycv_map_destroy(map);
	return err;
}

static struct tinycv_lens choose_lens(struct job *job,
				      const struct tinycv_image *frame)
{
	struct dice *dice = &job->dice;
	struct tinycv_lens lens = { .model = one_in(dice, 3),
				    .width = frame->width,
				    .height = frame->height };
	uint32_t count = lens.model ? 4 : ONE_OF(dice, 4, 5, 8);

	lens.camera[0] = larger(frame->width, frame->height) *
			 (0.75 + choose_share(dice) / 4);
	lens.camera[1] = lens.camera[0] + choose_share(dice) / 4;
	lens.camera[2] = frame->width / 2.0 + choose_share(dice);
	lens.camera[3] = frame->height / 2.0 + choose_share(dice);
	for (uint32_t i = 0; i < count; i++)
		lens.distortion[i] = choose_share(dice) / (i ? 32 : 2);
	job_note(job, ", lens %u with k1 %g", lens.model, lens.distortion[0]);
	return lens;
}

static int undistort_job(struct job *job)
{
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;
	struct values values;
	const struct tinycv_remap_opts opts = choose_sampling(job, &values);
	const struct tinycv_lens lens = choose_lens(job, src);

	dst->width = src->width;
	dst->height = src->height;
	return job_lay_out(job, false) ?:
		       CALL(job, undistort, src, dst, &lens, &opts);
}

static void choose_placing(struct job *job, struct tinycv_letterbox_opts *opts)
{
	struct dice *dice = &job->dice;

	opts->flags = ONE_OF(dice, 0, 0, TINYCV_LETTERBOX_TOP_LEFT,
			     TINYCV_LETTERBOX_STRETCH, TINYCV_LETTERBOX_COVER);
	opts->turns = ONE_OF(dice, 0, 0, 1, 2, 3);
	opts->flips = ONE_OF(dice, 0, 0, 1, 2);
	job_note(job, ", flags %u, turns %u, flips %u", opts->flags,
		 opts->turns, opts->flips);
}

static void choose_letterbox(struct job *job,
			     struct tinycv_letterbox_opts *opts,
			     struct values *values)
{
	choose_tensor(job, opts, values);
	choose_sides(&job->dice, &job->src.image);
	choose_sides(&job->dice, &job->dst.image);
	choose_placing(job, opts);
	opts->filter = choose_filter(job);
}

static int lens_job(struct job *job)
{
	const struct tinycv_image *src = &job->src.image,
				  *dst = &job->dst.image;
	struct tinycv_lens lens;

	TINYCV_OPTS(tinycv_letterbox_opts, opts, .lens = &lens);
	struct values values;

	choose_letterbox(job, &opts, &values);
	lens = choose_lens(job, src);
	if (one_in(&job->dice, 2))
		opts.crop = choose_part(&job->dice, src);
	return job_lay_out(job, false) ?:
		       CALL(job, letterbox, src, dst, &opts, NULL);
}

/* Each lies near a corner of the frame, so they go round a convex shape. */
static struct tinycv_crop choose_corners(struct dice *dice, double *corners,
					 const struct tinycv_image *frame)
{
	for (size_t i = 0; i < 4; i++) {
		corners[2 * i] = frame->width *
				 ((i == 1 || i == 2) + choose_share(dice) / 8);
		corners[2 * i + 1] =
			frame->height * ((i > 1) + choose_share(dice) / 8);
	}
	return (struct tinycv_crop){ .transform = corners,
				     .flags = TINYCV_CROP_CORNERS };
}

static int corners_job(struct job *job)
{
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;

	TINYCV_OPTS(tinycv_letterbox_opts, opts);
	struct tinycv_crop crops[2];
	double corners[ARRAY_SIZE(crops)][8];
	struct values values;
	int err;

	choose_letterbox(job, &opts, &values);
	src->batch = 1;
	dst->batch = ARRAY_SIZE(crops);
	for (size_t i = 0; i < ARRAY_SIZE(crops); i++)
		crops[i] = choose_corners(&job->dice, corners[i], src);
	err = job_lay_out(job, false) ?:
		      CALL(job, letterbox_each, src, dst, &opts, crops,
			   ARRAY_SIZE(crops));
	return err ?: crops[0].status ?: crops[1].status;
}

static const char *const kinds[] = { "corners", "the lens", "a crop",
				     "a crop" };

static int mask_job(struct job *job)
{
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;

	TINYCV_OPTS(tinycv_mask_opts, opts, .filter = choose_filter(job));
	TINYCV_OPTS(tinycv_letterbox_opts, placing);
	struct dice *dice = &job->dice;
	uint32_t kind = between(dice, 0, 3);
	struct tinycv_image tensor = {};
	struct tinycv_lens lens;
	struct tinycv_view view;
	struct tinycv_crop crop;
	double corners[8];
	int err;

	choose_kept(job, opts.filter);
	choose_sides(dice, src);
	choose_sides(dice, dst);
	choose_sides(dice, &tensor);
	choose_placing(job, &placing);
	opts.fill = between(dice, 0, INT8_MAX);
	crop = choose_corners(dice, corners, dst);
	lens = choose_lens(job, dst);
	job_note(job, ", through %s", kinds[kind]);
	if (kind == 1)
		placing.lens = &lens;
	if (kind > 1)
		placing.crop = choose_part(dice, dst);

	err = tinycv_letterbox_view(dst, &tensor, &placing, kind ? NULL : &crop,
				    &view);
	return err			       ?:
		       job_lay_out(job, false) ?:
		       CALL(job, view_mask, &view, src, dst, &opts);
}

/* A family's index seeds its jobs, so new families go at the end. */
const struct family families[] = {
	{ "perspective", perspective_job, 3, 0, false },
	{ "remap", remap_job, 3, 0, false },
	{ "undistort", undistort_job, 2, 0, false },
	{ "lens", lens_job, 3, 0, false },
	{ "corners", corners_job, 2, 0, false },
	{ "mask", mask_job, 3, 0, false },
};

const size_t family_count = ARRAY_SIZE(families);
