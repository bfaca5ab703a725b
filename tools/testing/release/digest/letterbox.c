// SPDX-License-Identifier: MIT
/* Letterbox jobs. Each family always uses its option, and sometimes others. */
#include "scale.h"

#define MAX_CROPS 5

enum option {
	QUANTISE = 1 << 0,
	COVER = 1 << 1,
	SHORT_SIDE = 1 << 2,
	OVERHANG = 1 << 3,
	TOP_LEFT = 1 << 4,
	PAD_CROP = 1 << 5,
	SCALE_FIRST = 1 << 6,
	TURN = 1 << 7,
	SHRINK = 1 << 8,
	LARGE = 1 << 9,
};

/* At most one of these can be in a job. */
#define FITS (COVER | SHORT_SIDE | OVERHANG | SHRINK)

static void quantise(struct job *job, struct tinycv_letterbox_opts *opts,
		     struct values *values)
{
	struct dice *dice = &job->dice;

	opts->table = NULL;
	values->scale = ONE_OF(dice, 1, 19, 512, 1024, 1500, 2048) / 1024.0;
	if (!one_in(dice, 4))
		opts->scale = &values->scale;
	if (!one_in(dice, 4)) {
		opts->zero_point = between(dice, 0, 255);
		if (job->dst.image.type == TINYCV_TYPE_S8)
			opts->zero_point -= 128;
	}
	job_note(job, ", scale %g, zero point %d",
		 opts->scale ? values->scale : 1, opts->zero_point);
}

static void choose_tensor(struct job *job, struct tinycv_letterbox_opts *opts,
			  struct values *values, bool quantised)
{
	struct tinycv_image *dst = &job->dst.image;
	struct dice *dice = &job->dice;

	set_format(dst, ONE_OF(dice, TINYCV_FORMAT_GRAY, TINYCV_FORMAT_RGB,
			       TINYCV_FORMAT_BGR, TINYCV_FORMAT_RGBA,
			       TINYCV_FORMAT_BGRA, TINYCV_FORMAT_RGB_PLANAR,
			       TINYCV_FORMAT_BGR_PLANAR));
	dst->batch = job->src.image.batch;
	if (quantised || one_in(dice, 2))
		dst->type = between(dice, TINYCV_TYPE_U8, TINYCV_TYPE_S8);
	else
		dst->type = ONE_OF(dice, TINYCV_TYPE_U8, TINYCV_TYPE_F16,
				   TINYCV_TYPE_F32);
	choose_values(job, opts, values);
	if (quantised)
		quantise(job, opts, values);
}

void choose_any_tensor(struct job *job, struct tinycv_letterbox_opts *opts,
		       struct values *values)
{
	choose_tensor(job, opts, values, one_in(&job->dice, 5));
}

static uint32_t add_options(struct dice *dice, uint32_t options)
{
	if (!(options & FITS))
		options |= ONE_OF(dice, 0, 0, 0, COVER, SHORT_SIDE, OVERHANG);
	options |= ONE_OF(dice, 0, 0, 0, 0, QUANTISE);
	options |= ONE_OF(dice, 0, 0, 0, 0, TOP_LEFT);
	options |= ONE_OF(dice, 0, 0, 0, 0, PAD_CROP);
	options |= ONE_OF(dice, 0, 0, 0, 0, 0, SCALE_FIRST);
	options |= ONE_OF(dice, 0, 0, 0, 0, TURN);
	return options;
}

/* Sides of at most a few hundred pixels keep covering within its limits. */
static void choose_sides(struct dice *dice, struct tinycv_image *image)
{
	image->width = between(dice, 1, ONE_OF(dice, 8, 40, 70, 70, 200));
	image->height = between(dice, 1, ONE_OF(dice, 8, 40, 40, 70));
}

/* A rectangle that may cross any edge of @image, or miss it. */
static struct tinycv_rect choose_loose_part(struct dice *dice,
					    const struct tinycv_image *image)
{
	struct tinycv_rect rect;

	rect.width = between(dice, 1, image->width + 20);
	rect.height = between(dice, 1, image->height + 20);
	rect.x = between(dice, 0, image->width + 2) - rect.width / 2 - 1;
	rect.y = between(dice, 0, image->height + 2) - rect.height / 2 - 1;
	return rect;
}

static void choose_fit(struct job *job, struct tinycv_letterbox_opts *opts,
		       uint32_t options)
{
	struct dice *dice = &job->dice;

	if (options & COVER) {
		opts->flags |= TINYCV_LETTERBOX_COVER;
	} else if (options & SHORT_SIDE) {
		opts->short_side = between(dice, 1, job->dst.image.height + 20);
		job_note(job, ", short side %u", opts->short_side);
	} else if (options & OVERHANG) {
		opts->flags |= TINYCV_LETTERBOX_OVERHANG;
		opts->content = choose_loose_part(dice, &job->dst.image);
		note_rect(job, "content", opts->content);
	} else if (one_in(dice, 4)) {
		opts->flags |= TINYCV_LETTERBOX_STRETCH;
	}
}

/* Chooses both images and every option but the crop. */
static void choose_options(struct job *job, struct tinycv_letterbox_opts *opts,
			   struct values *values, uint32_t options)
{
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;
	struct dice *dice = &job->dice;

	if (options & SCALE_FIRST)
		choose_yuv_source(job);
	else
		choose_any_source(job);
	if (options & LARGE) {
		src->batch = 1;
		src->width = between(dice, 400, 640);
		src->height = 240;
		dst->width = ONE_OF(dice, 160, 224, 300);
		dst->height = 160;
	} else {
		choose_sides(dice, src);
		choose_sides(dice, dst);
	}
	choose_tensor(job, opts, values, options & QUANTISE);
	opts->filter = choose_any_filter(dice);
	opts->coords = choose_coords(job, opts->filter);

	choose_fit(job, opts, options);
	if (options & TOP_LEFT)
		opts->flags |= TINYCV_LETTERBOX_TOP_LEFT;
	if (options & PAD_CROP)
		opts->flags |= TINYCV_LETTERBOX_PAD_CROP;
	if (options & SCALE_FIRST)
		opts->flags |= TINYCV_LETTERBOX_SCALE_FIRST;
	if (options & TURN) {
		opts->turns = between(dice, 0, 3);
		opts->flips = between(dice, 0, 7);
	}
	job_note(job, ", flags %#x, turns %u, flips %u", opts->flags,
		 opts->turns, opts->flips);
}

static int letterbox(struct job *job, uint32_t options)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts);
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;
	struct tinycv_geometry geometry;
	struct dice *dice = &job->dice;
	struct values values;
	int err = 0;

	options = add_options(dice, options);
	choose_options(job, &opts, &values, options);
	if (options & PAD_CROP)
		opts.crop = choose_loose_part(dice, src);
	else if (one_in(dice, 3))
		opts.crop = choose_part(dice, src);
	note_rect(job, "crop", opts.crop);

	if (options & SHRINK)
		err = tinycv_letterbox_shrink(src, dst, &opts,
					      ONE_OF(dice, 1, 2, 5, 8, 32));
	if (!err)
		err = tinycv_letterbox_geometry(src, dst, &opts, &geometry);
	if (err)
		return err;

	job_digest(job, &geometry, sizeof(geometry));
	return job_lay_out(job, false) ?:
		       CALL(job, letterbox, src, dst, &opts, NULL);
}

int quantise_job(struct job *job)
{
	return letterbox(job, QUANTISE);
}

int cover_job(struct job *job)
{
	return letterbox(job, COVER);
}

int short_side_job(struct job *job)
{
	return letterbox(job, SHORT_SIDE);
}

int overhang_job(struct job *job)
{
	return letterbox(job, OVERHANG);
}

int top_left_job(struct job *job)
{
	return letterbox(job, TOP_LEFT);
}

int pad_crop_job(struct job *job)
{
	return letterbox(job, PAD_CROP);
}

int scale_first_job(struct job *job)
{
	return letterbox(job, SCALE_FIRST);
}

int turn_job(struct job *job)
{
	return letterbox(job, TURN);
}

int shrink_job(struct job *job)
{
	return letterbox(job, SHRINK);
}

/* Enough work to be split into pieces, and among threads. */
int large_letterbox_job(struct job *job)
{
	return letterbox(job, LARGE | ONE_OF(&job->dice, 0, SCALE_FIRST, TURN));
}

/* The first crop is always valid, so that an engine gets a job. */
static void choose_crop(struct job *job, struct tinycv_crop *crop,
			double *transform, bool first)
{
	struct dice *dice = &job->dice;

	if (one_in(dice, 6)) {
		crop->flags = choose_transform(job, transform);
		crop->transform = transform;
	} else if (first || one_in(dice, 2)) {
		crop->rect = choose_part(dice, &job->src.image);
	} else if (!one_in(dice, 4)) {
		crop->rect = choose_loose_part(dice, &job->src.image);
	}
	note_rect(job, "crop", crop->rect);
}

int each_job(struct job *job)
{
	TINYCV_OPTS(tinycv_letterbox_opts, opts);
	struct tinycv_crop crops[MAX_CROPS] = {};
	double transforms[MAX_CROPS][6];
	struct dice *dice = &job->dice;
	uint32_t count = between(dice, 1, MAX_CROPS);
	struct values values;
	int err;

	choose_options(job, &opts, &values, add_options(dice, 0));
	job->src.image.batch = 1;
	job->dst.image.batch = count + between(dice, 0, 1);
	for (uint32_t i = 0; i < count; i++)
		choose_crop(job, &crops[i], transforms[i], !i);

	err = job_lay_out(job, false) ?:
					CALL(job, letterbox_each, &job->src.image,
					     &job->dst.image, &opts, crops, count);
	for (uint32_t i = 0; i < count; i++) {
		job_digest(job, &crops[i].status, sizeof(crops[i].status));
		if (!crops[i].status)
			job_digest(job, &crops[i].geometry,
				   sizeof(crops[i].geometry));
	}
	return err;
}
