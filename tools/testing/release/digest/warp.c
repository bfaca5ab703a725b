// SPDX-License-Identifier: MIT
/* Warp jobs. */
#include <math.h>

#include "scale.h"

/* A multiple of 1/1024 from -@most to @most, which is exact on every CPU. */
static double choose_number(struct dice *dice, uint32_t most)
{
	return (int32_t)(between(dice, 0, 2048 * most) - 1024 * most) / 1024.0;
}

uint32_t choose_transform(struct job *job, double transform[6])
{
	struct dice *dice = &job->dice;
	bool inverse = !one_in(dice, 3);
	const struct tinycv_image *from = inverse ? &job->dst.image :
						    &job->src.image;
	const struct tinycv_image *to = inverse ? &job->src.image :
						  &job->dst.image;
	bool upright = one_in(dice, 4);
	double *t = transform;

	/* A small determinant would put the inverse out of range. */
	do {
		t[0] = choose_number(dice, 2);
		t[1] = upright ? 0 : choose_number(dice, 1);
		t[3] = upright ? 0 : choose_number(dice, 1);
		t[4] = choose_number(dice, 2);
	} while (fabs(t[0] * t[4] - t[1] * t[3]) < 0.125);

	/* Map centre near centre, to keep much of the source in view. */
	t[2] = choose_number(dice, 4) +
	       (to->width - t[0] * from->width - t[1] * from->height) / 2;
	t[5] = choose_number(dice, 4) +
	       (to->height - t[3] * from->width - t[4] * from->height) / 2;
	job_note(job, ", transform %g,%g,%g,%g,%g,%g", t[0], t[1], t[2], t[3],
		 t[4], t[5]);
	return inverse ? TINYCV_WARP_INVERSE : 0;
}

static int warp(struct job *job, struct tinycv_warp_opts *opts)
{
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;
	struct dice *dice = &job->dice;
	struct size from, to;

	choose_scaling(dice, 16, &from, &to);
	src->width = from.width;
	src->height = from.height;
	dst->width = to.width;
	dst->height = to.height;

	opts->flags = choose_transform(job, opts->transform);
	opts->mode = between(dice, 0, TINYCV_BORDER_REPLICATE);
	for (size_t i = 0; i < ARRAY_SIZE(opts->value); i++)
		opts->value[i] = roll(dice);
	job_note(job, ", flags %u, mode %u", opts->flags, opts->mode);
	return job_lay_out(job, false) ?: CALL(job, warp, src, dst, opts);
}

int warp_job(struct job *job)
{
	TINYCV_OPTS(tinycv_warp_opts, opts);

	job->src.image.channels = between(&job->dice, 1, 4);
	job->src.image.batch = ONE_OF(&job->dice, 0, 0, 0, 1, 2);
	job->dst.image = job->src.image;
	return warp(job, &opts);
}

int warp_tensor_job(struct job *job)
{
	TINYCV_OPTS(tinycv_letterbox_opts, mapping);
	TINYCV_OPTS(tinycv_warp_opts, opts);
	struct values values;

	choose_any_source(job);
	choose_any_tensor(job, &mapping, &values);
	opts.mean = mapping.mean;
	opts.stddev = mapping.stddev;
	opts.table = mapping.table;
	opts.scale = mapping.scale;
	opts.zero_point = mapping.zero_point;
	return warp(job, &opts);
}
