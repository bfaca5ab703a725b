// SPDX-License-Identifier: MIT
/* Blur jobs. */
#include "families.h"
#include "shapes.h"

/* Either number may be 0, and then follows from the other. */
static void choose_axis(struct dice *dice, uint32_t *kernel, double *sigma)
{
	*kernel = ONE_OF(dice, 0, 0, 1, 3, 3, 5, 5, 7, 9, 15, 33);
	if (!*kernel || one_in(dice, 2))
		*sigma = between(dice, 1, 48) / 16.0;
}

int blur_job(struct job *job)
{
	TINYCV_OPTS(tinycv_blur_opts, opts);
	struct tinycv_image *src = &job->src.image, *dst = &job->dst.image;
	struct dice *dice = &job->dice;
	struct size size;

	choose_pixels(dice, src,
		      ONE_OF(dice, TINYCV_TYPE_U8, TINYCV_TYPE_U8,
			     TINYCV_TYPE_F32));
	src->channels = smaller(src->channels, 33);
	size = choose_size(dice, 24 * src->channels);
	src->width = size.width;
	src->height = size.height;
	*dst = *src;

	choose_axis(dice, &opts.kernel_x, &opts.sigma_x);
	choose_axis(dice, &opts.kernel_y, &opts.sigma_y);
	/* The longest kernel, where it is cheap. */
	if (size.width * size.height * src->channels < 200 && one_in(dice, 3))
		*(one_in(dice, 2) ? &opts.kernel_x : &opts.kernel_y) = 511;
	opts.mode = between(dice, 0, TINYCV_BORDER_WRAP);
	job_note(job, ", kernel %ux%u, sigma %g,%g, mode %u", opts.kernel_x,
		 opts.kernel_y, opts.sigma_x, opts.sigma_y, opts.mode);
	return job_lay_out(job, false) ?: CALL(job, blur, src, dst, &opts);
}
